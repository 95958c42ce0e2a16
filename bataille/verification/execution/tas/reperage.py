"""Choisir les deux tas : les deux suites qui se partagent un jeu, puis qui changent le plus."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..cartes import Acces, Traits
from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import Tas
from ..observateur import Suite
from .candidats import paires_possibles, sont_numerotes
from .defausses import trouver_les_defausses
from .donne import exemplaires_permis
from .ecarts import PLACES, reunir
from .lectures import lectures
from .paires import PaireDeSuites, contenus_apres, histoire_de_la_main
from .sens import sens_de_la_defausse, sens_de_la_main

_JEU_EN_VUE_MIN = 16  # une main du jeu de 32 ; une table des valeurs est plus courte
# Pendant la donne, le jeu et une main n'ont jamais que les deux tiers des cartes ; il peut en
# manquer quelques-unes aux vrais tas (partie_recursive.py, dans le corpus des tests).
_PART_DU_JEU_MIN = 0.8
_CHANGEMENTS_UTILES = 8  # au-delà, les premières servies sont les tas, et les autres leurs copies
# Une suite qui change peu, ou qui reste aussi petite qu'un tapis, n'est pas une partie d'un tas.
_CHANGEMENTS_D_UNE_SUITE_ACTIVE = 11
_CARTES_D_UNE_SUITE_ACTIVE = 8


class _Vraisemblance(NamedTuple):
    """Ce qui départage deux paires, dans cet ordre : la plus grande l'emporte."""

    distinctes: bool  # deux chemins peuvent finir par mener aux mêmes cartes
    valeurs_lues: bool
    n_est_pas_une_defausse: bool
    mains_gardees: int
    changements_de_chacune: int
    changements_des_deux: int
    anciennete: int


def jeu_en_vue(histoires: Histoires, traits: Sequence[Traits]) -> Tas:
    """Le plus grand jeu de cartes que le programme a formé, s'il en a formé un."""
    jeux = []
    for histoire in histoires.values():
        plein = max((tas for _moment, tas in histoire), key=len)
        if len(plein) >= _JEU_EN_VUE_MIN and lectures(traits, plein):
            jeux.append(plein)
    return max(jeux, key=lambda jeu: len(set(jeu)), default=())


def reperer(
    histoires: Histoires, traits: Sequence[Traits], nommes: Sequence[str], a_compare: bool
) -> list[list[list[Suite]]]:
    """Les deux tas possibles, les plus vraisemblables d'abord ; `nommes` impose leurs variables."""
    paires = _avec_tout_le_jeu(list(paires_possibles(histoires, traits, nommes)))
    if not (a_compare or nommes):
        paires = [paire for paire in paires if _sont_des_tas_sans_avoir_joue(paire, histoires)]
    defausses = {paire: trouver_les_defausses(paire, histoires) for paire in paires}
    toutes = {chemin for chemins in defausses.values() for chemin in chemins}
    paires.sort(key=lambda paire: _vraisemblance(paire, histoires, traits, toutes), reverse=True)
    return [_suites_des_joueurs(paire, defausses[paire], histoires) for paire in paires]


def _avec_tout_le_jeu(paires: Sequence[PaireDeSuites]) -> list[PaireDeSuites]:
    """Celles qui ont presque autant de cartes que la mieux servie."""
    jeu = max(map(_taille, paires), default=0)
    return [paire for paire in paires if _taille(paire) >= _PART_DU_JEU_MIN * jeu]


def _taille(paire: PaireDeSuites) -> int:
    """Le nombre de ses cartes, sans celles qui sont en double."""
    cartes = reunir(paire.donne)
    permis = exemplaires_permis(cartes)
    return sum(min(fois, permis) for fois in Counter(cartes).values())


def _sont_des_tas_sans_avoir_joue(paire: PaireDeSuites, histoires: Histoires) -> bool:
    """Si rien n'est comparé, il faut que leurs noms le disent, et qu'elles gardent leurs cartes."""
    return sont_numerotes(*paire.chemins) and _mains_gardees(paire, histoires) == len(PLACES)


def _vraisemblance(
    paire: PaireDeSuites, histoires: Histoires, traits: Sequence[Traits], defausses: set[Chemin]
) -> _Vraisemblance:
    changements = [len(contenus_apres(histoires, chemin, paire.moment)) for chemin in paire.chemins]
    gauche, droite = (histoire_de_la_main(histoires, paire, place)[-1] for place in PLACES)
    return _Vraisemblance(
        distinctes=gauche != droite,
        valeurs_lues=bool(lectures(traits, reunir(paire.donne))),
        n_est_pas_une_defausse=defausses.isdisjoint(paire.chemins),
        mains_gardees=_mains_gardees(paire, histoires),
        changements_de_chacune=min(*changements, _CHANGEMENTS_UTILES),
        changements_des_deux=min(sum(changements), 2 * _CHANGEMENTS_UTILES),
        anciennete=-paire.moment,
    )


def _mains_gardees(paire: PaireDeSuites, histoires: Histoires) -> int:
    return sum(not _passe_dans_une_autre_suite(paire, place, histoires) for place in PLACES)


def _passe_dans_une_autre_suite(paire: PaireDeSuites, place: int, histoires: Histoires) -> bool:
    """Vrai si cette main se retrouve tout entière ailleurs, et ne reçoit plus rien."""
    # Une fois vide, elle peut servir à une autre donne.
    tailles = [len(tas) for tas in takewhile(bool, histoire_de_la_main(histoires, paire, place))]
    if tailles != sorted(tailles, reverse=True):
        return False
    main = sorted(paire.donne[place])
    return any(
        len(tas) == len(main) and sorted(tas) == main
        for chemin in histoires
        if chemin != paire.chemins[place]
        for tas in contenus_apres(histoires, chemin, paire.moment)
    )


def _suites_des_joueurs(
    paire: PaireDeSuites, defausses: Sequence[Chemin], histoires: Histoires
) -> list[list[Suite]]:
    """Pour chacun, sa main, puis sa défausse s'il en a une."""
    joueurs = []
    for place, main in enumerate(paire.chemins):
        suites = [Suite(main, sens_de_la_main(histoires, paire, place))]
        if defausses:
            suites.append(Suite(defausses[place], sens_de_la_defausse(histoires, defausses[place])))
        joueurs.append(suites)
    return joueurs


def a_une_autre_suite(tas: Sequence[Sequence[Suite]], histoires: Histoires) -> bool:
    """Vrai si l'objet qui tient un tas a une autre suite active : ce n'en est qu'une partie."""
    suivis = [suite.chemin for suites in tas for suite in suites]
    main, autre_main = (suites[0].chemin for suites in tas)
    return any(
        chemin not in suivis and _est_au_meme_joueur(chemin, main, autre_main)
        for chemin, histoire in histoires.items()
        if _est_active(histoire)
    )


def _est_active(histoire: Sequence[tuple[int, Tas]]) -> bool:
    if len(histoire) < _CHANGEMENTS_D_UNE_SUITE_ACTIVE:
        return False
    return any(len(tas) >= _CARTES_D_UNE_SUITE_ACTIVE for _moment, tas in histoire)


def _est_au_meme_joueur(chemin: Chemin, main: Chemin, autre_main: Chemin) -> bool:
    """Vrai si ce chemin passe par l'objet qui tient `main`."""
    if chemin.fonction != main.fonction or chemin.variable != main.variable:
        return False
    acces = _acces_au_joueur(main, autre_main)
    return chemin.acces[: len(acces)] == acces


def _acces_au_joueur(main: Chemin, autre_main: Chemin) -> tuple[Acces, ...]:
    """Le début du chemin de `main`, jusque-là où il se sépare de l'autre."""
    ecarts = (k for k, (un, autre) in enumerate(zip(main.acces, autre_main.acces)) if un != autre)
    longueur = next(ecarts, 0)
    if main.variable == autre_main.variable:
        longueur += 1  # c'est cet accès qui désigne le joueur : « joueurs[0] »
    return main.acces[:longueur]
