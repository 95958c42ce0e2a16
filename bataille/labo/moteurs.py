"""Les deux moteurs, qui rendent exactement les mêmes totaux, et le choix entre eux."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter

from ..coeur.erreurs import ErreurBataille
from ..outils.extras import est_installe, exiger
from .cache import deja_compile
from .experience import Experience
from .noyau import PENURIES_JOUEES, RAMASSAGES_JOUES
from .totaux import Totaux

MOTEURS = ("auto", "python", "rapide")

# Ce que le moteur lisible joue de plis le temps de charger le noyau, et celui de le compiler.
_PLIS_PAR_CHARGEMENT, _PLIS_PAR_COMPILATION = 100_000, 1_200_000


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
    if sum(map(_plis_attendus, experiences)) <= seuil or not rapide_disponible():
        return "python"
    return "python" if _vite_trouvees(experiences[0], seuil // 4) else "rapide"


def _vite_trouvees(experience: Experience, plis: int) -> bool:
    """Une recherche facile s'arrête bien avant son dernier essai : on la tente sur tant de plis."""
    if not experience.criteres or experience.criteres.detail:
        return False
    essais = int(experience.parties * plis / _plis_attendus(experience))
    return experience.suffisent(_jouer_une_a_une(experience, 0, essais).retenues)


def _plis_attendus(experience: Experience) -> float:
    """Un ordre de grandeur : la durée croît comme le carré du nombre de cartes."""
    plis = len(experience.cartes) ** 2 / 10
    if experience.regles.ramassage in ("pose", "joueurs"):
        plis *= len(experience.cartes) / 2  # beaucoup de boucles, longues à prouver
    return experience.parties * (10 + min(plis, experience.regles.max_plis))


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
    totaux, criteres = Totaux(), experience.criteres
    for k in range(debut, fin):
        partie = experience.partie(k)
        resultat = partie.jouer()
        ses_as = sum(i == experience.valeur_de_l_as for i, _j in partie.donne.mains[0])
        totaux.compter(k, resultat, ses_as)
        if criteres and (fiche := criteres.retient(k, partie, resultat, ses_as)):
            totaux.retenues.append(fiche)
            if experience.suffisent(totaux.retenues):
                break
    return totaux
