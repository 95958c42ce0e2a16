"""Chercher la cause d'une faute : un bogue n'est cité que s'il explique aussi la suite du texte."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from ..cartes import VALEURS
from ..regles import CACHEES_MAX
from . import modeles
from .juge import Juge
from .observations import Observation
from .styles import A_LA_POSE, JAMAIS, Style

CONSEILS = {
    "dessus": "les cartes gagnées sont remises sur le dessus du tas. Un tas est une file : "
    "on défile la carte jouée, et on enfile les cartes gagnées, qui passent dessous.",
    "sans_carte_cachee": "la bataille se joue sans carte face cachée. Après une égalité, chacun "
    "défile une carte qui ne compte pas, puis une autre qui décide (si c'est voulu : --cachees 0).",
    "cartes_cachees": "le nombre de cartes face cachée par bataille n'est pas celui de la règle "
    "(si c'est voulu, indiquez-le avec --cachees).",
    "egalite_jetee": "en cas d'égalité, les deux cartes sont jetées. Gardez-les sur le tapis : "
    "elles reviennent au gagnant de la bataille.",
    "egalite_rendue": "en cas d'égalité, chacun reprend sa carte. Il faut les laisser sur le "
    "tapis et jouer la bataille.",
    "egalite_tranchee": "les égalités profitent toujours au même joueur. Distinguez trois cas, "
    "plus forte, plus faible et égale, au lieu d'un >= ou d'un simple else.",
    "couleur": "la couleur départage les égalités. Comparez les valeurs, carte[0], et non les "
    "couples (i, j) entiers : à valeur égale, il y a bataille.",
    "cartes_perdues": "des cartes sont perdues. Le gagnant doit enfiler toutes celles du pli : "
    "la sienne, celle de l'adversaire, et tout le tapis après une bataille.",
    "tapis_non_vide": "le tapis n'est pas vidé après le ramassage : ses cartes sont gagnées "
    "plusieurs fois. Repartez d'un tapis vide à chaque pli.",
    "mauvais_gagnant": "le mauvais gagnant est désigné. Vérifiez le sens de la comparaison, "
    "qu'elle porte sur la valeur i (l'as est le plus fort, et '10' < '7' entre textes), le tas "
    "qui reçoit les cartes et le joueur nommé dans le message.",
    "comptes": "les cartes circulent bien, mais les nombres affichés sont faux. Affichez la "
    "longueur de chaque tas, celle du joueur 1 d'abord.",
    "tas_vide": "le programme défile un tas vide. Testez est_vide() avant chaque carte, y "
    "compris au milieu d'une bataille : celui qui ne peut plus poser a perdu.",
}

_PAIRES_EXPLIQUEES = 60  # un second bogue peut finir par démentir le bon modèle
_CAUSES_MAX = 2


def chercher(juge: Juge, observations: Sequence[Observation]) -> list[str]:
    """Les clés de `CONSEILS` qui conviennent ; rien s'il y en a trop pour être utile."""
    assert juge.faute
    # Un modèle accommodant explique presque tout : il ne sert qu'à défaut d'un modèle précis.
    for famille in (_precis, _accommodants):
        causes = []
        for cause, modele in famille(juge.style):
            if cause not in causes and _explique(modele, observations, juge.faute.ligne):
                causes.append(cause)
        if causes:
            return causes if len(causes) <= _CAUSES_MAX else []
    return []


def _explique(modele: Juge, observations: Sequence[Observation], ligne: int) -> bool:
    lues_a_la_faute = 0
    for vue in observations:
        modele.observer(vue)
        if modele.faute or modele.penurie or modele.autre_partie:
            break
        if vue.ligne <= ligne:
            lues_a_la_faute = modele.lues
    else:
        return not modele.en_suspens
    if not modele.faute:
        return vue.ligne >= ligne
    return modele.lues - lues_a_la_faute >= _PAIRES_EXPLIQUEES


def _precis(style: Style) -> Iterator[tuple[str, Juge]]:
    # Les jokers n'ont pas de couleur visible : l'un ou l'autre peut l'emporter.
    for couleurs, favori in product(permutations(range(4)), (1, 2) if style.jeu == 54 else (1,)):
        yield "couleur", modeles.Departage(style, couleurs, favori)
    for favori in (1, 2):
        yield "egalite_tranchee", modeles.Departage(style, [0] * 4, favori)
    yield "egalite_jetee", modeles.EgaliteJetee(style)
    yield "egalite_rendue", modeles.EgaliteRendue(style)
    if style.cachees:
        yield "sans_carte_cachee", Juge(style._replace(cachees=0, devoilees=JAMAIS))

    noms = VALEURS["54"]
    for variante in _variantes(style):
        yield "dessus", modeles.SurLeDessus(variante)
        yield "mauvais_gagnant", modeles.AnnoncesFausses(variante)
        for toujours in (True, False):
            yield "mauvais_gagnant", modeles.PlusFaible(variante, toujours)
        for ordre in (sorted(noms), ["A", *noms]):
            yield "mauvais_gagnant", modeles.AutreOrdre(variante, ordre)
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
    """La faute a pu survenir avant qu'on sache comment le programme montre ses batailles."""
    return [style._replace(devoilees=moment) for moment in {style.devoilees, JAMAIS, A_LA_POSE}]
