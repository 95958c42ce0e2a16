"""Les façons dont un programme peut raconter sa partie. Il est juste si l'une d'elles convient."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product, takewhile
from math import inf
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...coeur.regles import CACHEES_MAX, Regles
from ..observations import (
    COMMENTAIRE,
    DESSIN,
    DEUX_LIGNES,
    JEUX,
    NUMERO_DU_JOKER,
    Annonce,
    Compte,
    EnteteDeJouer,
    Observation,
    Paire,
    valeur,
)

# Quand voit-on les cartes posées face cachée ? Dessiner leur dos revient à ne jamais les montrer.
JAMAIS, A_LA_POSE, APRES_LA_VISIBLE, APRES_LE_PLI = range(4)

_DESSINS_MIN = 8
_EXEMPLE_DE_L_ENONCE = (4 * 10 + 2, 4 * 12)  # la dame de carreau et l'as de pique


class Style(NamedTuple):
    """Une hypothèse sur le jeu employé et sur la façon dont le programme l'affiche."""

    jeu: int
    tailles: tuple[int, int]  # celles des tas, au début du texte
    cachees: int
    devoilees: int
    sources: tuple[str, ...]  # celles des paires qui comptent ; la première est la principale
    preambule: int  # le nombre de paires montrées avant que la partie commence
    annonce_d_abord: bool  # le gagnant est-il nommé avant que ses cartes soient montrées ?


def styles_possibles(
    prelude: Sequence[Observation], jeu: int | None, cachees: int | None
) -> list[Style]:
    """Les styles que le début du texte rend possibles, du plus ordinaire au plus rare."""
    paires = [vue for vue in prelude if isinstance(vue, Paire)]
    entete = next((vue for vue in prelude if isinstance(vue, EnteteDeJouer)), None)
    jeux = [jeu] if jeu else [entete.cartes] if entete else list(JEUX)
    nombres = [Regles.cachees if cachees is None else cachees]
    if entete and cachees is None:  # `bataille jouer` a pu recevoir sa propre option --cachees
        nombres += [n for n in range(CACHEES_MAX + 1) if n != Regles.cachees]
    moments = [JAMAIS, A_LA_POSE] + [APRES_LA_VISIBLE, APRES_LE_PLI] * (not entete)
    batailles = [(n, moment) for n in nombres for moment in moments if n or moment == JAMAIS]
    departs = [(n, *depart) for n in jeux for depart in _departs(prelude, n)]

    styles = []
    for sources in _sources(paires):
        lues = [paire for paire in paires if paire.source in sources]
        annonces = [False, True] if _annonce_d_abord(prelude, lues) else [False]
        for preambule, d_abord, (n, tailles, entamees), bataille in product(
            _preambules(prelude, lues), annonces, departs, batailles
        ):
            styles.append(Style(n, tailles, *bataille, sources, max(preambule, entamees), d_abord))
    return styles


def jeu_probable(prelude: Sequence[Observation]) -> int:
    """32, 52 ou 54 : le jeu que citera le verdict, même si tous sont essayés."""
    compte = _premier_compte(prelude)
    if compte and sum(compte.tailles) in (32, 54):
        return sum(compte.tailles)
    cartes = {carte for vue in prelude if isinstance(vue, Paire) for carte in vue.cartes}
    if NUMERO_DU_JOKER in cartes:
        return 54
    # Une seule petite carte parmi beaucoup d'autres est plutôt une intruse.
    petites = sum(carte not in JEUX[32] for carte in cartes)
    return 52 if 10 * petites > len(cartes) or (compte and sum(compte.tailles) > 42) else 32


def _premier_compte(prelude: Sequence[Observation]) -> Compte | None:
    return next((vue for vue in prelude if isinstance(vue, Compte) and not vue.forme), None)


def source_principale(paires: list[Paire]) -> str:
    effectifs = Counter(paire.source for paire in paires)
    triees = {s for s in effectifs if _toujours_a_gauche([p for p in paires if p.source == s])}

    def poids(source: str) -> float:
        if source == DESSIN:  # quelques dessins ne sont peut-être qu'un décor
            return inf if effectifs[source] >= _DESSINS_MIN else 4 * effectifs[source]
        return effectifs[source] / (3 if source == COMMENTAIRE or source in triees else 1)

    return max(effectifs, key=poids)


def _sources(paires: list[Paire]) -> Iterator[tuple[str, ...]]:
    """Les combinaisons de sources à essayer, la principale en tête de chacune.

    Une source secondaire peut la compléter, la répéter ou parler d'autre chose.
    """
    principale = source_principale(paires)
    _verifier_les_places([paire for paire in paires if paire.source == principale])
    autres = dict.fromkeys(paire.source for paire in paires if paire.source != principale)
    for n in range(len(autres) + 1):
        for choix in combinations(autres, n):
            yield (principale, *choix)


def _toujours_a_gauche(paires: list[Paire]) -> bool:
    return all(valeur(paire.cartes[0]) >= valeur(paire.cartes[1]) for paire in paires)


def _verifier_les_places(paires: list[Paire]) -> None:
    duels = {p.cartes for p in paires if not p.est_egale}
    # Aucun joueur ne peut perdre d'affilée plus de plis qu'il n'a de cartes.
    main = 16 if all(carte in JEUX[32] for duel in duels for carte in duel) else 27
    if len(duels) > main and _toujours_a_gauche(paires):
        raise ErreurBataille(
            "la carte la plus forte est toujours montrée en premier, si bien qu'on ignore "
            "qui l'a posée : montrez toujours celle du joueur 1 d'abord"
        )


def _departs(prelude: Sequence[Observation], jeu: int) -> Iterator[tuple[tuple[int, int], int]]:
    """Les tailles des tas au début du texte, et le nombre de paires d'un pli déjà entamé.

    Les mains sont égales, à moins que le premier compte ne dise le contraire.
    """
    yield (jeu // 2, jeu // 2), 0
    compte = _premier_compte(prelude)
    if not compte or not jeu - 2 <= sum(compte.tailles) <= jeu:
        return
    avant = {vue.cartes for vue in prelude if isinstance(vue, Paire) and vue.ligne < compte.ligne}
    marge = 2 * len(avant) + 1
    partages = range(compte.tailles[0] - marge, compte.tailles[0] + marge + 1)
    bataille = any(valeur(gauche) == valeur(droite) for gauche, droite in avant)
    # Une première bataille mal jouée ne doit pas passer pour une donne inégale.
    if len(avant) > 5 or (bataille and jeu // 2 in partages):
        return
    yield from (((n, jeu - n), 0) for n in partages if 0 < n < jeu and 2 * n != jeu)
    if jeu // 2 not in partages and sum(compte.tailles) == jeu and all(compte.tailles):
        yield compte.tailles, len(avant)


def _preambules(prelude: Sequence[Observation], paires: list[Paire]) -> list[int]:
    """Les nombres de paires qui ont pu être montrées avant le début de la partie."""
    longueurs = {0}
    annonces = [vue.ligne for vue in prelude if isinstance(vue, Annonce) and vue.joueur]
    # Les essais de la classe Card, restés en haut du fichier.
    essais = len(list(takewhile(lambda paire: paire.cartes == _EXEMPLE_DE_L_ENONCE, paires)))
    if len(paires) > essais + 2:
        longueurs.add(essais)
    # Un écran de titre, que nul ne gagne, ou une présentation : « L'as de pique bat le roi ».
    if len(paires) > 6:
        premiere, *autres = paires
        gagnee = any(premiere.ligne <= ligne < autres[0].ligne for ligne in annonces)
        if not gagnee or all(paire.forme != premiere.forme for paire in autres):
            longueurs.add(1)
    # Le jeu entier, affiché une ou plusieurs fois à raison d'une carte par ligne.
    for jeu, cartes in JEUX.items():
        entier = [min(carte, NUMERO_DU_JOKER) for carte in cartes]
        for fin in range(jeu // 2, min(2 * jeu, len(paires)), jeu // 2):
            tranche = [p for p in paires[fin - jeu // 2 : fin] if p.source == DEUX_LIGNES]
            if sorted(carte for paire in tranche for carte in paire.cartes) != entier:
                break
            # Le premier tour d'une partie peut aussi montrer tout le jeu, mais il a des gagnants.
            if not any(tranche[0].ligne < ligne < tranche[-1].ligne for ligne in annonces):
                longueurs.add(fin)
    return sorted(longueurs)


def _annonce_d_abord(prelude: Sequence[Observation], paires: list[Paire]) -> bool:
    """Vrai si la plupart des annonces désignent le gagnant de la paire qui les suit."""
    lignes = [paire.ligne for paire in paires]
    accords = []
    for vue in prelude:
        if isinstance(vue, Annonce) and vue.joueur and vue.ligne < lignes[-1]:
            gauche, droite = paires[bisect(lignes, vue.ligne)].cartes
            accords.append(vue.joueur == (1 if gauche > droite else 2))
    return sum(accords) >= max(3, 0.8 * len(accords))
