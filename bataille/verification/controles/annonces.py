"""Comparer ce que le programme affiche à ce que ses cartes ont fait.

Un texte écrit entre deux plis peut parler de l'un ou de l'autre : il n'est faux que pour les deux.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...arbitre.transcription.phrases import Phrase
from ..execution.tas.faits import Faits
from ..execution.tas.plis import Contradiction, PartieSuivie, PliSuivi
from .phrases import NULLE, RESULTAT, lire_la_ligne

_PARTIES_MIN = 2  # un seul écart dans des nombres peut venir d'une phrase mal comprise
_LIGNE_MAX, _PLIS_LUS = 250, 25
# À quelle place joue le joueur que le programme appelle 0, 1 ou 2.
_DANS_L_ORDRE, _A_L_ENVERS = ({1: 0, 2: 1}, {0: 0, 1: 1}), ({1: 1, 2: 0}, {0: 1, 1: 0})


class Ligne(NamedTuple):
    suivi: PartieSuivie
    ecrit: int
    texte: str
    plis: Sequence[PliSuivi]  # ceux dont elle peut parler
    phrase: Phrase = Phrase("", (), None, False, False, (), False, False)


class Affichage(NamedTuple):
    contradictions: list[tuple[PartieSuivie, Contradiction]]
    verifie: list[str]  # "gagnant", "comptes" ou "cartes"
    resultats: dict[int, bool]  # pour chaque place que l'on a vue gagner, si cela est annoncé


def verifier_l_affichage(
    suivis: Sequence[PartieSuivie], numerotes: bool, comptables: bool
) -> Affichage:
    """`numerotes` : le premier tas est au joueur 1 ; `comptables` : il n'y a pas de défausse."""
    lignes = [ligne for suivi in suivis for ligne in _lignes(suivi)]
    numerotations = _DANS_L_ORDRE + (() if numerotes else _A_L_ENVERS)
    annonces = [ligne for ligne in lignes if ligne.phrase.nette]
    comptes = _comptes(lignes) if comptables else []
    gagnants, nombres = min(
        (
            (
                [ligne for ligne in annonces if _annonce_a_tort(ligne, places)],
                [ligne for ligne in comptes if _compte_a_tort(ligne, places)],
            )
            for places in numerotations
        ),
        key=lambda fausses: (len(fausses[0]), len(fausses[1])),
    )
    dessins = [dessin for suivi in suivis for dessin in _dessins(suivi)]
    fausses = {
        "gagnant": [*gagnants, *(ligne for suivi in suivis for ligne in _nulle_a_tort(suivi))],
        "comptes": nombres + [ligne for ligne in lignes if "<bound method" in ligne.texte],
        "cartes": [ligne for ligne, juste in dessins if not juste] + _cartes_repetees(lignes),
    }
    contradictions = []
    for sorte, siennes in fausses.items():
        premieres = {ligne.suivi: ligne for ligne in reversed(siennes)}
        if len(premieres) >= (1 if sorte == "gagnant" else _PARTIES_MIN):
            contradictions += [(s, _contredire(ligne, sorte)) for s, ligne in premieres.items()]
    vues = {"gagnant": annonces, "comptes": comptes, "cartes": dessins}
    return Affichage(contradictions, [s for s in vues if vues[s]], _victoires_annoncees(suivis))


def _contredire(ligne: Ligne, sorte: str) -> Contradiction:
    suivi, pli = ligne.suivi, ligne.plis[0]
    numero = [*suivi.plis, pli].index(pli) + 1
    tas = pli.avant, suivi.positions[pli.fin]
    faits, fin = Faits(affichage=sorte), ligne.plis[-1].fin
    return Contradiction(faits, pli.debut, fin, *tas, numero, ligne.ecrit, ligne.texte)


def _situer(suivi: PartieSuivie) -> tuple[list[int], list[int]]:
    """Où en est l'écran au premier mouvement de chaque pli, et au dernier."""
    mouvements = suivi.partie.mouvements
    debuts = [mouvements[min(pli.debut + 1, pli.fin)].ecrit for pli in suivi.plis]
    if suivi.rang + 1 < len(mouvements):
        debuts.append(mouvements[suivi.rang + 1].ecrit)
    return debuts, [mouvements[pli.fin].ecrit for pli in suivi.plis]


def _plis_a(
    suivi: PartieSuivie, reperes: tuple[list[int], list[int]], ecrit: int
) -> Sequence[PliSuivi]:
    """Ceux dont peut parler un texte écrit là ; aucun si l'un d'eux n'a pas été vérifié."""
    finis, commences = bisect_right(reperes[1], ecrit), bisect_right(reperes[0], ecrit)
    if finis == len(suivi.plis) and _est_un_match(suivi):
        return ()
    if suivi.issue == "penurie" and ecrit >= suivi.partie.mouvements[-1].ecrit:
        return _dernier_pli(suivi)
    if finis == len(suivi.plis) and (suivi.issue != "victoire" or commences > finis):
        return ()
    plis = suivi.plis[finis if commences > finis else max(finis - 1, 0) : finis + 1]
    return plis if all(pli.poses for pli in plis) else ()


def _est_un_match(suivi: PartieSuivie) -> bool:
    """Vrai si les cartes ont été redonnées : le dernier mot peut être pour toutes les manches."""
    reprises = (suivi.positions[pli.fin] for pli in suivi.plis if not pli.poses)
    return any(len(gauche) == len(droite) for gauche, droite in reprises)


def _dernier_pli(suivi: PartieSuivie) -> Sequence[PliSuivi]:
    """Celui d'une pénurie, s'il est clair : le gagnant avait le plus de cartes, et les a encore."""
    avant, fin = suivi.positions[suivi.rang], len(suivi.positions) - 1
    avances = [len(droite) - len(gauche) for gauche, droite in (avant, suivi.positions[fin])]
    if avances[0] * avances[1] <= 0 or min(map(abs, avances)) < 8 or fin > suivi.rang + 60:
        return ()
    return [PliSuivi(suivi.rang, fin, avant, 0, int(avances[0] > 0))]


def _lignes(suivi: PartieSuivie) -> Iterator[Ligne]:
    """Celles des premiers plis et des derniers : tout lire serait long, et n'apprendrait rien."""
    _debuts, fins = reperes = _situer(suivi)
    ecrit = suivi.partie.mouvements[suivi.depart].ecrit
    milieu = range(fins[_PLIS_LUS], fins[-3]) if len(fins) > _PLIS_LUS else range(0)
    for octets in suivi.partie.ecran[ecrit:].split(b"\n") if suivi.plis else ():
        debut, ecrit = ecrit, ecrit + len(octets) + 1
        if debut not in milieu and len(octets) < _LIGNE_MAX and (lue := lire_la_ligne(octets)):
            # Une ligne écrite en plusieurs fois peut chevaucher deux plis.
            plis = _plis_a(suivi, reperes, ecrit - 1)
            if plis and bisect_right(fins, debut) == bisect_right(fins, ecrit - 1):
                yield Ligne(suivi, ecrit - 1, lue[0], plis, lue[1])


def _annonce_a_tort(ligne: Ligne, places: Mapping[int, int]) -> bool:
    gagnant = ligne.phrase.gagnant
    return all(pli.gagnant != places.get(gagnant or 0) for pli in ligne.plis)


def _texte_final(suivi: PartieSuivie) -> tuple[int, str]:
    """Ce qui s'affiche à partir du dernier pli d'une partie gagnée, et où cela commence."""
    if suivi.issue != "victoire" or suivi.partie.fin.genre != "normale" or not suivi.plis:
        return 0, ""
    if len(suivi.positions) > suivi.rang + 8 or _est_un_match(suivi):  # il parle d'autres parties
        return 0, ""
    debut = suivi.partie.mouvements[suivi.rang].ecrit
    return debut, suivi.partie.ecran[debut:].decode(errors="replace")


def _nulle_a_tort(suivi: PartieSuivie) -> Iterator[Ligne]:
    ecrit, texte = _texte_final(suivi)
    for ligne in texte.split("\n"):
        ecrit += len(ligne.encode()) + 1
        if NULLE.search(ligne) and suivi.plis[-1].poses and not re.search(r": *0\b", ligne):
            yield Ligne(suivi, ecrit - 1, ligne.strip(), suivi.plis[-1:])


def _victoires_annoncees(suivis: Sequence[PartieSuivie]) -> dict[int, bool]:
    annoncees: dict[int, bool] = {}
    for suivi in suivis:
        ecrit, texte = _texte_final(suivi)
        if ecrit or (suivi.issue == "victoire" and not suivi.partie.ecran):
            # Les lignes que tout pli affiche ne disent pas qui a gagné la partie.
            avant = set(suivi.partie.ecran[:ecrit].decode(errors="replace").split("\n"))
            dite = any(RESULTAT.search(ligne) for ligne in set(texte.split("\n")) - avant)
            place = int(len(suivi.positions[suivi.rang][1]) > len(suivi.positions[suivi.rang][0]))
            annoncees[place] = annoncees.get(place, False) or dite
    return annoncees


def _joueurs(phrase: Phrase) -> list[int]:
    return [int(numero) for numero in dict.fromkeys(re.findall(r"@(\d)", phrase.forme))]


def _comptes(lignes: Sequence[Ligne]) -> list[Ligne]:
    """Celles d'une forme qui, au début de chaque partie, montre des nombres proches de la donne."""
    par_forme: dict[str, list[Ligne]] = defaultdict(list)
    for ligne in lignes:
        phrase = ligne.phrase
        if phrase.nombres and not phrase.cartes:
            par_forme[phrase.forme].append(ligne)
    comptes = []
    for siennes in par_forme.values():
        phrase, joueurs = siennes[0].phrase, _joueurs(siennes[0].phrase)
        nombres = len(phrase.nombres)
        if phrase.gagnant is not None or (nombres, len(joueurs)) not in ((1, 1), (2, 2), (2, 0)):
            continue
        premieres = {ligne.suivi: ligne for ligne in reversed(siennes)}
        precoces = [ligne for s, ligne in premieres.items() if ligne.plis[0] in s.plis[:2]]
        if len(precoces) > _PARTIES_MIN and all(
            abs(nombre - len(ligne.suivi.donne[0]))
            <= 2 + sum(p.poses for p in ligne.suivi.plis[:2])
            for ligne in precoces
            for nombre in ligne.phrase.nombres
        ):
            comptes += siennes
    return comptes


def _compte_a_tort(ligne: Ligne, places: Mapping[int, int]) -> bool:
    positions = ligne.suivi.positions[ligne.plis[0].debut : ligne.plis[-1].fin + 1]
    joueurs = _joueurs(ligne.phrase) or sorted(places)
    return bool(ligne.plis[0].poses) and not any(
        all(j in places and len(tas[places[j]]) == n for j, n in zip(joueurs, ligne.phrase.nombres))
        for tas in reversed(positions)
    )


def _dessins(suivi: PartieSuivie) -> Iterator[tuple[Ligne, bool]]:
    """Chaque dessin de Card, et s'il montre une paire posée. Il faut des cartes (i, j)."""
    traits, reperes = suivi.regle.valeurs.traits, _situer(suivi)
    couples = {carte: traits[carte][:2] for carte in sum(suivi.donne, ())}
    connus = set(couples.values())
    muet = not suivi.plis or reperes[0][0] == len(suivi.partie.ecran)  # il écrit ailleurs
    if muet or not {(i, j) for i in range(8) for j in range(4)} <= connus:
        return
    for ecrit, cartes in suivi.partie.dessins:
        plis = _plis_a(suivi, reperes, ecrit)
        if (
            plis
            and plis[0].poses
            and ecrit >= reperes[0][0]
            and all(carte in connus for carte in cartes)
        ):
            poses = (
                (couples[gauche], couples[droite])
                for pli in plis
                for gauche, droite in zip(pli.avant[0][: pli.poses], pli.avant[1])
            )
            juste = any(cartes in (pose, pose[::-1]) for pose in poses)
            texte = " et ".join(f"Card{carte}" for carte in cartes) if not juste else ""
            yield Ligne(suivi, ecrit, texte, plis), juste


def _cartes_repetees(lignes: Sequence[Ligne]) -> list[Ligne]:
    """Celles qui opposent une carte à elle-même, ou qui la font jouer aux deux joueurs."""
    fausses = []
    jouees: dict[object, list[int]] = {}
    for ligne in lignes:
        phrase, cartes = ligne.phrase, ligne.phrase.cartes
        if not cartes or phrase.commente or not 0 <= cartes[0] < 52:
            continue
        cle = ligne.suivi, tuple(ligne.plis), cartes, re.sub(r"@\d", "@", phrase.forme)
        autre = len(cartes) == len(ligne.plis) == 1 and jouees.setdefault(
            cle, _joueurs(phrase)
        ) != _joueurs(phrase)
        if (autre or cartes == 2 * cartes[:1]) and len(set(sum(ligne.suivi.donne, ()))) > 30:
            fausses.append(ligne)
    return fausses
