"""Juger une transcription : avant d'accuser, on la relit sans chacune de ses phrases douteuses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from ..coeur.erreurs import ErreurBataille
from ..coeur.regles import Regles
from .diagnostic.verdicts import TexteIllisible, Verdict
from .interpretation import Interpretation, Reglages
from .transcription.filtre import Filtre
from .transcription.texte import TexteRelisible

_RELECTURES_MAX = 60
_COUPURES_MAX = 8  # les relectures où l'on cherche aussi un début manquant, ce qui coûte cher
_TITRES_MAX = 5
_ALENTOUR = 100  # les lignes d'après la contradiction dont les phrases sont aussi suspectes
_AVANCE = 4  # les paires qu'une relecture doit expliquer en plus pour que ce ne soit pas un hasard
_MAL_DECODE = (
    "les accents ou les symboles de ce texte sont abîmés : il est passé par le « > » ou le « | » "
    "de PowerShell 5, ou il mêle deux encodages.\n"
    'Sous Windows, refaites-le avec : cmd /c "py -X utf8 mon_jeu.py > partie.txt 2>&1"'
)


def arbitrer(
    lignes: Iterable[str],
    jeu: int | None = None,
    cachees: int | None = None,
    max_plis: int = Regles.max_plis,
    tout_lire: bool = False,
) -> Verdict:
    """Le verdict sur ces lignes. Sauf si `tout_lire`, on s'arrête quand la partie boucle."""
    texte = TexteRelisible(lignes)
    if texte.binaire:
        raise TexteIllisible("ce fichier n'est pas du texte (un PDF, une image, une archive ?).")
    if texte.mal_decode:
        raise TexteIllisible(_MAL_DECODE)
    reglages = Reglages(jeu, cachees, max_plis, tout_lire)
    try:
        interpretation = Interpretation(texte, Filtre(), reglages, en_entier=True)
    except TexteIllisible:
        # Des cartes en colonne sont un tas, à moins qu'elles ne jouent longtemps comme une partie.
        en_colonnes = _essayer(texte, Filtre(colonnes=True), reglages)
        if not (en_colonnes and en_colonnes.a_fait_ses_preuves()):
            raise
        interpretation = en_colonnes
    else:
        if not interpretation.faute:
            return interpretation.conclure()
        interpretation = _relire(texte, interpretation, reglages)
    if texte.depasse_la_memoire and not interpretation.faute:
        interpretation = Interpretation(texte, interpretation.filtre, reglages, en_entier=True)
    return interpretation.conclure()


def _essayer(texte: TexteRelisible, filtre: Filtre, reglages: Reglages) -> Interpretation | None:
    """L'interprétation sous ce filtre ; None si le texte ne peut pas être relu ainsi."""
    try:
        return Interpretation(texte, filtre, reglages, en_entier=False) if texte.relisible else None
    except ErreurBataille:  # il ne reste rien à lire
        return None


def _relire(texte: TexteRelisible, premiere: Interpretation, reglages: Reglages) -> Interpretation:
    """L'interprétation qui innocente le programme ou, à défaut, explique le mieux sa faute."""
    essais = {premiere.filtre}
    fautives = [premiere]
    meilleure, depart = premiere, None
    while meilleure is not depart:
        depart = meilleure
        for filtre in _autres_filtres(texte, depart):
            if len(essais) > _RELECTURES_MAX:
                break
            interpretation = None if filtre in essais else _essayer(texte, filtre, reglages)
            essais.add(filtre)
            if interpretation and interpretation.faute:
                fautives.append(interpretation)
                if interpretation.ligne > meilleure.ligne and interpretation.lues >= meilleure.lues:
                    meilleure = interpretation
            elif interpretation and interpretation.l_emporte_sur(premiere):
                return interpretation
    for interpretation in fautives[:_COUPURES_MAX]:
        if interpretation.debut_manquant:
            return interpretation
    if premiere.causes or not (meilleure.causes or meilleure.lues >= premiere.lues + _AVANCE):
        return premiere
    return meilleure


def _autres_filtres(texte: TexteRelisible, interpretation: Interpretation) -> Iterator[Filtre]:
    """Les filtres à essayer : sans une famille de phrases, avec elle seule, puis par deux…"""
    filtre = interpretation.filtre
    for autre in (filtre._replace(colonnes=True), filtre._replace(sans_la_premiere=True)):
        if texte.se_lit_autrement(filtre, autre):
            yield autre
    for titre, _dessins in interpretation.titres.most_common(_TITRES_MAX):
        if titre:
            yield filtre._replace(ignores=filtre.ignores | {titre})
    restantes = [
        nom for nom in texte.familles(interpretation.ligne + _ALENTOUR) if nom not in filtre.ignores
    ]
    for nombre in range(1, len(restantes) + bool(interpretation.titres)):
        for choix in combinations(restantes, nombre):
            yield filtre._replace(ignores=filtre.ignores.union(choix))
            yield filtre._replace(ignores=filtre.ignores.union(restantes).difference(choix))
