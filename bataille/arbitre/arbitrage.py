"""Juger une transcription : avant d'accuser, on la relit sans chacune de ses phrases douteuses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from ..coeur.erreurs import ErreurBataille
from ..coeur.regles import Regles
from .diagnostic.verdicts import TexteIllisible, Verdict
from .lecture import Lecture, Reglages
from .transcription.texte import Texte
from .transcription.tri import Tri

_RELECTURES_MAX = 60
_COUPURES_MAX = 8  # les relectures où l'on cherche aussi un début manquant, ce qui coûte cher
_TITRES_MAX = 5
_ALENTOUR = 100  # les lignes d'après la contradiction dont les phrases sont aussi suspectes
_AVANCE = 4  # les paires qu'une relecture doit expliquer en plus pour que ce ne soit pas un hasard


def arbitrer(
    lignes: Iterable[str],
    jeu: int | None = None,
    cachees: int | None = None,
    max_plis: int = Regles.max_plis,
    tout_lire: bool = False,
) -> Verdict:
    """Juge une transcription. Sauf si `tout_lire`, la lecture s'arrête quand la partie boucle."""
    texte = Texte(lignes)
    if texte.binaire:
        raise TexteIllisible("ce fichier n'est pas du texte (un PDF, une image, une archive ?).")
    reglages = Reglages(jeu, cachees, max_plis, tout_lire)
    try:
        lecture = Lecture(texte, Tri(), reglages, en_entier=True)
    except TexteIllisible:
        # Des cartes en colonne sont un tas, à moins qu'elles ne jouent longtemps comme une partie.
        en_colonnes = _essayer(texte, Tri(colonnes=True), reglages)
        if not (en_colonnes and en_colonnes.a_fait_ses_preuves()):
            raise
        lecture = en_colonnes
    else:
        if not lecture.faute:
            return lecture.conclure()
        lecture = _relire(texte, lecture, reglages)
    if texte.depasse_la_memoire and not lecture.faute:
        lecture = Lecture(texte, lecture.tri, reglages, en_entier=True)
    return lecture.conclure()


def _essayer(texte: Texte, tri: Tri, reglages: Reglages) -> Lecture | None:
    try:
        return Lecture(texte, tri, reglages, en_entier=False) if texte.relisible else None
    except ErreurBataille:  # il ne reste rien à lire
        return None


def _relire(texte: Texte, premiere: Lecture, reglages: Reglages) -> Lecture:
    """La lecture qui innocente le programme ou, à défaut, celle qui explique le mieux sa faute."""
    essais = {premiere.tri}
    fautives = [premiere]
    meilleure, depart = premiere, None
    while meilleure is not depart:
        depart = meilleure
        for tri in _autres_tris(texte, depart):
            if len(essais) > _RELECTURES_MAX:
                break
            lecture = None if tri in essais else _essayer(texte, tri, reglages)
            essais.add(tri)
            if lecture and lecture.faute:
                fautives.append(lecture)
                if lecture.ligne > meilleure.ligne and lecture.lues >= meilleure.lues:
                    meilleure = lecture
            elif lecture and lecture.l_emporte_sur(premiere):
                return lecture
    for lecture in fautives[:_COUPURES_MAX]:
        if lecture.debut_manquant:
            return lecture
    if premiere.causes or not (meilleure.causes or meilleure.lues >= premiere.lues + _AVANCE):
        return premiere
    return meilleure


def _autres_tris(texte: Texte, lecture: Lecture) -> Iterator[Tri]:
    """Sans une famille de phrases, puis avec elle seule ; de même avec deux, avec trois..."""
    tri = lecture.tri
    for autre in (tri._replace(colonnes=True), tri._replace(sans_la_premiere=True)):
        if texte.se_lit_autrement(tri, autre):
            yield autre
    for titre, _dessins in lecture.titres.most_common(_TITRES_MAX):
        if titre:
            yield tri._replace(sans=tri.sans | {titre})
    restantes = [nom for nom in texte.familles(lecture.ligne + _ALENTOUR) if nom not in tri.sans]
    for nombre in range(1, len(restantes) + bool(lecture.titres)):
        for choix in combinations(restantes, nombre):
            yield tri._replace(sans=tri.sans.union(choix))
            yield tri._replace(sans=tri.sans.union(restantes).difference(choix))
