"""Nommer ce qui est faux dans les tas que laisse un petit pli, d'après les gestes de l'élève."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...execution.trace import Geste
from ...source.lieux import Lieu
from .petits_plis import PliJoue, memes_cartes


def cause_des_tas(pli: PliJoue, cachees: int) -> str:
    if pli.trace.fin.appels and all(pli.prevision.apres):
        return "arret_en_plein_pli"
    if intrus := _intrus(pli):
        return "tapis_non_vide" if all(map(est_une_carte, intrus)) else "intrus"
    if pli.trace.gestes and (cause := _cause_des_tirages(pli, cachees)):
        return cause
    if cartes_en_trop(pli):
        return "carte_doublee"
    return _cause_de_la_penurie(pli) if pli.prevision.a_court else _cause_du_ramassage(pli)


def cause_de_l_arret(pli: PliJoue) -> str:
    """Rien, si l'arrêt s'explique seul."""
    fin, (gauche, droite) = pli.trace.fin, _tirages(pli)
    if pli.prevision.a_court:
        return "bataille_sans_fin" if fin.genre == "boucle" else ""
    dues = len(pli.prevision.poses)
    if dues == 1 and passe_par_la_bataille(fin.appels):
        return "bataille_sans_egalite"
    if max(gauche, droite) > dues:
        return "trop_de_cartes" if abs(gauche - droite) <= 1 and dues > 1 else "poses_inegales"
    return "bataille_sans_fin" if fin.genre == "boucle" and dues > 1 else ""


def _cause_des_tirages(pli: PliJoue, cachees: int) -> str:
    """Rien si chacun a posé ce qu'il devait."""
    (gauche, droite), dues = _tirages(pli), len(pli.prevision.poses)
    if not (gauche or droite):
        return "carte_non_defilee"
    if pli.prevision.a_court or gauche == droite == dues:
        return ""
    if gauche != droite:
        return "poses_inegales"
    if gauche > dues:
        return "bataille_sans_egalite" if dues == 1 else "trop_de_cartes"
    if gauche == 1:
        return _cause_sans_bataille(pli)
    if (gauche - 1) % (cachees + 1) == 0:
        return "bataille_unique"
    dos_dessines = any(dessin.visible == 0 for dessin in pli.trace.dessins)
    return "cachee_decide" if dos_dessines else "sans_carte_cachee"


def _cause_sans_bataille(pli: PliJoue) -> str:
    if passe_par_la_bataille(pli.trace.lignes()):
        ramassage = appels_des_gestes(gestes_du_pli(pli, ajoute=True)[:1])
        trop_tot = ramassage and not passe_par_la_bataille(ramassage) and cartes_en_trop(pli)
        return "egalite_ramassee" if trop_tot else "bataille_abandonnee"
    if _toutes(pli.avant) - _toutes(pli.apres):
        return "egalite_jetee"
    return "egalite_rendue" if all(map(memes_cartes, pli.avant, pli.apres)) else "egalite_tranchee"


def _cause_de_la_penurie(pli: PliJoue) -> str:
    gagnant = pli.prevision.gagnant
    if gagnant is None:
        return "nulle_gagnee"
    a_court = pli.apres[1 - gagnant]
    if len(a_court) > len(pli.avant[1 - gagnant]):
        return "penurie_gagnee"
    return "penurie_sans_perdant" if a_court else "penurie_sans_ramassage"


def _cause_du_ramassage(pli: PliJoue) -> str:
    gagnant, poses = pli.prevision.gagnant or 0, len(pli.prevision.poses)
    gains = [len(apres) - len(avant) + poses for avant, apres in zip(pli.avant, pli.apres)]
    if not any(gains):
        return "tapis_abandonne"
    if _toutes(pli.avant) - _toutes(pli.apres):
        return _cause_de_la_perte(pli)
    if all(gains):
        return "tapis_partage"
    return "dessus" if gains[gagnant] else "mauvais_gagnant"


def _cause_de_la_perte(pli: PliJoue) -> str:
    rang, perdus = qui_tenait_la_carte_perdue(pli), tirages_perdus(pli)
    if rang:
        return "tapis_non_transmis"
    de_la_bataille = perdus and perdus[0] not in gestes_du_pli(pli, ajoute=False)[:2]
    return "carte_hors_du_tapis" if rang is None and de_la_bataille else "cartes_perdues"


def tirages_perdus(pli: PliJoue) -> list[Geste]:
    perdues = _toutes(pli.avant) - _toutes(pli.apres)
    return [geste for geste in gestes_du_pli(pli, ajoute=False) if repr(geste.element) in perdues]


def qui_tenait_la_carte_perdue(pli: PliJoue) -> int | None:
    """Le rang, parmi les appels du ramassage, de la première fonction qui l'a dans une liste.

    0 est la fonction qui enfile ; None, si aucune ne l'a.
    """
    ajouts, perdus = gestes_du_pli(pli, ajoute=True), tirages_perdus(pli)
    for rang, elements in enumerate(ajouts[0].en_vue if ajouts and perdus else ()):
        if repr(perdus[0].element) in repr(elements):
            return rang
    return None


def _tirages(pli: PliJoue) -> list[int]:
    """Le nombre de cartes défilées de chaque tas, avant le premier ramassage."""
    tirages = [0, 0]
    for geste in pli.trace.gestes:
        if geste.ajoute and all(tirages):
            break
        tirages[geste.place] += not geste.ajoute
    return tirages


def _toutes(mains: Sequence[Sequence[object]]) -> Counter[str]:
    return Counter(repr(carte) for main in mains for carte in main)


def cartes_en_trop(pli: PliJoue) -> Counter[str]:
    return _toutes(pli.apres) - _toutes(pli.avant)


def _intrus(pli: PliJoue) -> list[object]:
    connues = _toutes(pli.avant)
    return [objet for tas in pli.apres for objet in tas if repr(objet) not in connues]


def est_une_carte(objet: object) -> bool:
    return isinstance(objet, tuple) and [type(un) for un in objet] == [int, int]


def gestes_du_pli(pli: PliJoue, ajoute: bool) -> list[Geste]:
    return [geste for geste in pli.trace.gestes if geste.ajoute == ajoute]


def appels_des_gestes(gestes: Sequence[Geste]) -> list[Lieu]:
    return [lieu for geste in gestes for lieu in geste.appels]


def passe_par_la_bataille(lieux: Sequence[Lieu]) -> bool:
    return any(lieu.fonction == "jouer_bataille" for lieu in lieux)
