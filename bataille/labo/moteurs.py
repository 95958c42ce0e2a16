"""Les deux moteurs, qui rendent exactement les mêmes totaux, et le choix entre eux.

Le moteur python joue les parties à deux avec `duel`, et laisse les autres au cœur.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from time import perf_counter

from ..coeur.erreurs import ErreurBataille
from ..coeur.evenements import Bataille
from ..coeur.regles import Regles
from ..outils.extras import est_installe, exiger
from .cache import deja_compile
from .criteres import Criteres, Fiche
from .duel.parties import jouer_a_deux
from .duel.table import sait_jouer
from .experience import Experience
from .noyau import PENURIES_JOUEES, RAMASSAGES_JOUES
from .totaux import Totaux

MOTEURS = ("auto", "python", "rapide")

# Ce que le cœur joue de plis le temps de charger le noyau, et celui de le compiler.
_PLIS_PAR_CHARGEMENT, _PLIS_PAR_COMPILATION = 100_000, 1_200_000
_GAIN_DU_DUEL = 15  # sur le cœur
_BOUCLENT_SOUVENT = ("pose", "joueurs")


def rapide_disponible() -> bool:
    return est_installe("numba", "numpy")


def restreindre(moteur: str, experiences: Sequence[Experience]) -> str:
    """Une règle que les noyaux ne connaissent pas ne leur est jamais confiée."""
    regles = [experience.regles for experience in experiences]
    inconnues = [r.ramassage for r in regles if r.ramassage not in RAMASSAGES_JOUES]
    inconnues += [r.penurie for r in regles if r.penurie not in PENURIES_JOUEES]
    if inconnues and moteur == "rapide":
        raise ErreurBataille(f"le moteur rapide ne sait pas jouer la règle « {inconnues[0]} »")
    return "python" if inconnues else moteur


def choisir(moteur: str, experiences: Sequence[Experience]) -> str:
    if moteur == "rapide":
        exiger("labo", "le moteur rapide", "numba", "numpy")
    if moteur != "auto":
        return moteur
    seuil = _PLIS_PAR_CHARGEMENT if deja_compile() else _PLIS_PAR_COMPILATION
    if sum(map(_cout, experiences)) <= seuil or not rapide_disponible():
        return "python"
    return "python" if _vite_trouvees(experiences[0], seuil // 4) else "rapide"


def _vite_trouvees(experience: Experience, plis: int) -> bool:
    """Une recherche facile s'arrête bien avant son dernier essai : on la tente sur tant de plis."""
    if not experience.criteres or experience.criteres.detail:
        return False
    essais = int(experience.parties * plis / _cout(experience))
    return experience.suffisent(_jouer_une_a_une(experience, 0, essais).retenues)


def vaut_une_compilation(experiences: Sequence[Experience]) -> bool:
    return sum(map(_cout, experiences)) > _PLIS_PAR_COMPILATION


def se_passe_du_coeur(regles: Regles, criteres: Criteres | None) -> bool:
    """Le moteur python jouera-t-il presque toutes les parties avec `duel` ?"""
    au_pli_pres = criteres and criteres.mesure_les_boucles
    return sait_jouer(regles) and not (au_pli_pres and regles.ramassage in _BOUCLENT_SOUVENT)


def _cout(experience: Experience) -> float:
    """Le temps du moteur python, en plis du cœur : il croît comme le carré du nombre de cartes."""
    plis = len(experience.cartes) ** 2 / 10
    if experience.regles.ramassage in _BOUCLENT_SOUVENT:
        plis *= len(experience.cartes) / 2  # une boucle est longue à prouver
    gain = _GAIN_DU_DUEL if se_passe_du_coeur(experience.regles, experience.criteres) else 1
    return experience.parties * (10 + min(plis, experience.regles.max_plis)) / gain


def echauffer(moteur: str, experience: Experience) -> None:
    """Importe et compile ce qu'il faut, pour que le chronomètre ne compte que le jeu."""
    if moteur == "rapide":
        from .noyau import lot

        lot.echauffer(experience)


def jouer_lot(moteur: str, experience: Experience, debut: int, fin: int) -> tuple[Totaux, float]:
    """Les totaux des parties de `debut` à `fin` exclu, et le temps passé, en secondes."""
    depart = perf_counter()
    if moteur == "rapide":
        from .noyau import lot

        totaux = lot.jouer_lot(experience, debut, fin)
    else:
        totaux = _jouer_une_a_une(experience, debut, fin)
    return totaux, perf_counter() - depart


def _jouer_une_a_une(experience: Experience, debut: int, fin: int) -> Totaux:
    totaux, criteres, numeros = Totaux(), experience.criteres, range(debut, fin)
    fiches = jouer_a_deux(experience, numeros) if sait_jouer(experience.regles) else repeat(None)
    for k, fiche in zip(numeros, fiches):
        fiche = fiche or _jouer_par_le_coeur(experience, k)
        totaux.compter(fiche)
        if criteres and criteres.retient(fiche):
            totaux.retenues.append(fiche)
            if experience.suffisent(totaux.retenues):
                break
    return totaux


def _jouer_par_le_coeur(experience: Experience, k: int) -> Fiche:
    """Les batailles de suite ne sont exactes que si la partie est retenue : il faut la rejouer."""
    partie, criteres = experience.partie(k), experience.criteres
    resultat = partie.jouer()
    ses_as = sum(i == experience.valeur_de_l_as for i, _j in partie.donne.mains[0])
    au_plus = min(resultat.batailles, 1 + resultat.enchainees)
    fiche = Fiche(k, resultat.issue, resultat.gagnant, ses_as, au_plus, *resultat[2:6])
    if au_plus > 2 and criteres and criteres.retient(fiche):
        par_pli = Counter(e.pli for e in partie if isinstance(e, Bataille))
        return fiche._replace(batailles_de_suite=max(par_pli.values()))
    return fiche
