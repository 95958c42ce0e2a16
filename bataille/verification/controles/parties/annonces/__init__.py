"""Comparer ce que le programme affiche à ce que ses cartes ont fait.

Un texte écrit entre deux plis peut parler de l'un ou de l'autre : il n'est faux que pour les deux.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ....execution.tas.faits import Faits
from ....execution.tas.plis import Contradiction, PartieSuivie
from .cartes import cartes_repetees, verifier_les_dessins
from .comptes import compte_a_tort, lignes_de_comptes, methodes_affichees
from .ecran import EcranLu, Ligne, Places, premiere_de_chaque_partie
from .gagnants import annonce_a_tort, nulles_a_tort, victoires_annoncees

# Il faut se tromper dans autant de parties pour être accusé : un seul écart dans des nombres ou
# des cartes peut venir d'une phrase mal comprise.
_PARTIES_FAUSSES_MIN = {"gagnant": 1, "comptes": 2, "cartes": 2}
# Le programme appelle ses joueurs 1 et 2, ou 0 et 1.
_DANS_L_ORDRE: list[Places] = [{1: 0, 2: 1}, {0: 0, 1: 1}]
_A_L_ENVERS: list[Places] = [{1: 1, 2: 0}, {0: 1, 1: 0}]


class Affichage(NamedTuple):
    contradictions: list[tuple[PartieSuivie, Contradiction]]
    verifie: list[str]  # "gagnant", "comptes" ou "cartes"
    resultats: dict[int, bool]  # pour chaque place que l'on a vue gagner, si cela est annoncé


def verifier_l_affichage(
    suivis: Sequence[PartieSuivie], numerotes: bool, comptables: bool
) -> Affichage:
    """`numerotes` : le premier tas est au joueur 1 ; `comptables` : il n'y a pas de défausse."""
    ecrans = [EcranLu(suivi) for suivi in suivis]
    lignes = [ligne for ecran in ecrans for ligne in ecran.lignes()]
    annonces = [ligne for ligne in lignes if ligne.phrase.nette]
    comptes = lignes_de_comptes(lignes) if comptables else []
    dessins = verifier_les_dessins(ecrans)
    annonces_fausses, comptes_faux = _lignes_fausses(annonces, comptes, numerotes)
    contradictions = [
        *_contradictions("gagnant", annonces_fausses + nulles_a_tort(ecrans)),
        *_contradictions("comptes", comptes_faux + methodes_affichees(lignes)),
        *_contradictions("cartes", dessins.faux + cartes_repetees(lignes)),
    ]
    vus = {"gagnant": len(annonces), "comptes": len(comptes), "cartes": dessins.vus}
    verifie = [sorte for sorte, nombre in vus.items() if nombre]
    return Affichage(contradictions, verifie, victoires_annoncees(ecrans))


def _lignes_fausses(
    annonces: Sequence[Ligne], comptes: Sequence[Ligne], numerotes: bool
) -> tuple[list[Ligne], list[Ligne]]:
    """Les annonces et les comptes faux, avec la numérotation des joueurs qui accuse le moins."""
    essais = []
    for places in _DANS_L_ORDRE if numerotes else _DANS_L_ORDRE + _A_L_ENVERS:
        annonces_fausses = [ligne for ligne in annonces if annonce_a_tort(ligne, places)]
        comptes_faux = [ligne for ligne in comptes if compte_a_tort(ligne, places)]
        if not annonces_fausses and not comptes_faux:
            return [], []
        essais.append((annonces_fausses, comptes_faux))
    return min(essais, key=lambda essai: [len(fausses) for fausses in essai])


def _contradictions(
    sorte: str, fausses: Sequence[Ligne]
) -> list[tuple[PartieSuivie, Contradiction]]:
    """Une par partie, s'il y a assez de parties pour accuser."""
    premieres = premiere_de_chaque_partie(fausses)
    if len(premieres) < _PARTIES_FAUSSES_MIN[sorte]:
        return []
    return [(ligne.suivi, _contredire(sorte, ligne)) for ligne in premieres]


def _contredire(sorte: str, ligne: Ligne) -> Contradiction:
    suivi, pli = ligne.suivi, ligne.plis[0]
    # La pénurie qui finit une partie n'est pas parmi ses plis.
    precedents = suivi.plis.index(pli) if pli in suivi.plis else len(suivi.plis)
    return Contradiction(
        Faits(affichage=sorte),
        debut=pli.debut,
        fin=ligne.plis[-1].fin,
        avant=pli.avant,
        apres=suivi.positions[pli.fin],
        numero=precedents + 1,
        ecrit=ligne.ecrit,
        texte=ligne.texte,
    )
