"""Chercher la cause d'une faute : un bogue n'est cité que s'il explique aussi la suite du texte."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from operator import itemgetter
from typing import Callable

from ...coeur.cartes import VALEURS
from ...coeur.regles import CACHEES_MAX
from ..causes import dit_vide, peut_venir_d_un_tas_vide
from ..observations import Observation, Plantage, valeur
from ..preuve.juge import Juge
from ..preuve.styles import A_LA_POSE, JAMAIS, Style
from . import modeles, symptomes

_PAIRES_EXPLIQUEES = 60  # un second bogue peut finir par démentir le bon modèle
_CAUSES_MAX = 2
_INITIALES = {"J": "V", "Q": "D", "K": "R"}
_CARTES_DOUBLEES: Sequence[Callable[[tuple[int, int]], int]] = (
    itemgetter(0),
    itemgetter(1),
    min,
    max,
)


def chercher(juge: Juge, observations: Sequence[Observation]) -> dict[str, Style]:
    """Les causes qui conviennent, avec le style qu'elles supposent ; rien s'il y en a trop."""
    assert juge.faute
    style = juge.style
    if evidentes := symptomes.repetition(observations, style, juge.faute.ligne):
        return dict.fromkeys(evidentes, style)
    if isinstance(observations[-1], Plantage) and _bataille_sans_fin(style, observations):
        return {"bataille_sans_fin": style}
    # Un modèle accommodant explique presque tout : il ne sert qu'à défaut d'un modèle précis.
    for famille in (_precis(style, observations), _accommodants(style)):
        causes = {}
        for cause, modele in famille:
            if cause not in causes and _explique(modele, observations, juge.faute.ligne):
                causes[cause] = modele.style
        if causes:
            return causes if len(causes) <= _CAUSES_MAX else {}
    return {}


def un_bogue_explique_tout(style: Style, observations: Sequence[Observation]) -> bool:
    """Vrai si un modèle précis suit une longue partie, de la donne à la fin du texte."""
    for _cause, modele in _precis(style, observations):
        for vue in observations:
            modele.observer(vue)
            if modele.faute or modele.ne_suit_plus:
                break
        else:
            if modele.lues >= style.jeu:
                return True
    return False


def du_plantage(juge: Juge, plantage: Plantage, observations: Sequence[Observation]) -> list[str]:
    """Les causes d'un plantage que rien n'annonçait."""
    if plantage.exception == "RecursionError":
        return ["recursion"]
    vide = dit_vide(plantage.message)
    if not peut_venir_d_un_tas_vide(plantage.exception, plantage.message) or (
        juge.fin_annoncee and not vide
    ):
        return []
    if _bataille_sans_fin(juge.style, observations):
        return ["bataille_sans_fin"]
    if juge.a_sec:
        return ["tas_vide"]
    # Les tas ne devraient pas être vides : c'est un autre bogue qui les a épuisés.
    famille = _precis(juge.style, observations) if vide else ()
    causes = {cause: None for cause, modele in famille if _finit_a_sec(modele, observations)}
    return list(causes) if len(causes) <= _CAUSES_MAX else []


def _bataille_sans_fin(style: Style, observations: Sequence[Observation]) -> bool:
    for modele in map(modeles.BatailleSansFin, _variantes(style)):
        if _finit_a_sec(modele, observations):
            visibles = modele.poses[:: style.cachees + 1]
            if any(valeur(gauche) != valeur(droite) for gauche, droite in visibles):
                return True
    return False


def _finit_a_sec(modele: Juge, observations: Sequence[Observation]) -> bool:
    """Vrai si le texte s'arrête au moment même où ce modèle manque de cartes."""
    for vue in observations:
        modele.observer(vue)
        if modele.faute or modele.ne_suit_plus:
            return False
    return modele.a_sec


def _explique(modele: Juge, observations: Sequence[Observation], ligne: int) -> bool:
    """Vrai si ce modèle passe la ligne fautive, puis suit le texte en entier ou longtemps."""
    lues_a_la_faute = 0
    for vue in observations:
        modele.observer(vue)
        if modele.autre_partie and not modele.fin_annoncee:  # le jeu continue sans le modèle
            return modele.lues - lues_a_la_faute >= _PAIRES_EXPLIQUEES
        if modele.faute or modele.penurie or modele.autre_partie:
            break
        if vue.ligne <= ligne:
            lues_a_la_faute = modele.lues
    else:
        return not modele.en_suspens
    if not modele.faute:
        return vue.ligne >= ligne
    return modele.lues - lues_a_la_faute >= _PAIRES_EXPLIQUEES


def _departages(style: Style) -> Iterator[tuple[str, Juge]]:
    # Les jokers n'ont pas de couleur visible : l'un ou l'autre peut l'emporter.
    for couleurs, favori in product(permutations(range(4)), (1, 2) if style.jeu == 54 else (1,)):
        yield "couleur", modeles.Departage(style, couleurs, favori)
    for favori in (1, 2):
        yield "egalite_tranchee", modeles.Departage(style, [0] * 4, favori)


def _precis(style: Style, observations: Sequence[Observation]) -> Iterator[tuple[str, Juge]]:
    if not symptomes.egalite_sans_resultat(observations, style):
        yield from _departages(style)
    yield "egalite_jetee", modeles.EgaliteJetee(style)
    yield "egalite_rendue", modeles.EgaliteRendue(style)
    if style.cachees:
        yield "sans_carte_cachee", Juge(style._replace(cachees=0, devoilees=JAMAIS))

    noms = VALEURS["54"]
    en_francais = sorted(noms, key=lambda nom: _INITIALES.get(nom, nom))
    for variante in _variantes(style):
        yield "dessus", modeles.SurLeDessus(variante)
        yield "mauvais_gagnant", modeles.AnnoncesFausses(variante)
        for toujours in (True, False):
            yield "mauvais_gagnant", modeles.PlusFaible(variante, toujours)
        for ordre in (sorted(noms), en_francais, ["A", *noms]):
            yield "mauvais_gagnant", modeles.AutreOrdre(variante, ordre)
        for favori in (1, 2):
            yield "bataille_unique", modeles.BatailleUnique(variante, favori)
        for choisir in _CARTES_DOUBLEES:
            yield "carte_doublee", modeles.CarteDoublee(variante, choisir)
        for gardees in ((1, 1), (1, 3), (1, -1), (2, 2), (2, 4), (2, -2), (2, -4)):
            yield "cartes_perdues", modeles.CartesPerdues(variante, *gardees)


def _accommodants(style: Style) -> Iterator[tuple[str, Juge]]:
    for variante in _variantes(style):
        for recoit, a_chaque_pli in (
            *(("tout", True), ("batailles", True), ("batailles", False)),
            *(("enjeu", True), ("enjeu", False)),
        ):
            yield "tapis_non_vide", modeles.TapisGarde(variante, recoit, a_chaque_pli)
        for cachees in set(range(1, CACHEES_MAX + 1)) - {style.cachees}:
            yield "cartes_cachees", Juge(variante._replace(cachees=cachees))
        yield "comptes", modeles.ComptesFaux(variante)


def _variantes(style: Style) -> list[Style]:
    """Ce style, avec d'autres moments où se voient les cartes cachées.

    La faute a pu survenir avant qu'on sache comment le programme montre ses batailles.
    """
    return [style._replace(devoilees=moment) for moment in {style.devoilees, JAMAIS, A_LA_POSE}]
