"""Trouver les lignes à regarder, une fois connue la cause d'un petit pli faux."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ....devoir.devoir import Noms
from ...execution.trace import Geste
from ...source.blocs import Bloc, instructions_autour, parmi
from ...source.lieux import Lieu
from ...source.noms_des_methodes import MESURER, noms_possibles
from ...source.syntaxe import nom_de
from .causes_du_pli import (
    appels_des_gestes,
    cartes_en_trop,
    est_une_carte,
    gestes_du_pli,
    passe_par_la_bataille,
    qui_tenait_la_carte_perdue,
    tirages_perdus,
)
from .essais import Version
from .petits_plis import PliJoue

# Ces causes viennent d'un test, plutôt que d'un geste.
_DECISIONS = (
    "mauvais_gagnant",
    "bataille_sans_egalite",
    "egalite_tranchee",
    "bataille_unique",
    "penurie_gagnee",
    "nulle_gagnee",
    "bataille_abandonnee",
    "penurie_sans_perdant",
    "penurie_sans_ramassage",
    "cachee_decide",
)


def lieux_de_la_cause(cause: str, pli: PliJoue, version: Version) -> list[Lieu]:
    """Les lignes à regarder, la plus probable d'abord."""
    siens = version.essais.squelette.blocs_du_pli()
    ajouts, retraits = gestes_du_pli(pli, ajoute=True), gestes_du_pli(pli, ajoute=False)
    if cause == "arret_en_plein_pli":
        return list(pli.trace.fin.appels)
    if cause == "tapis_abandonne":
        return _tests(pli, siens)[-1:] or appels_des_gestes(retraits[-1:])
    if cause in _DECISIONS:
        noms = version.essais.squelette.noms
        return [*_decision(pli, siens, noms), *appels_des_gestes(ajouts[:1])]
    if cause in ("intrus", "tapis_non_vide", "carte_doublee"):
        return _lieux_de_l_ajout(pli, ajouts, siens)
    if cause in ("cartes_perdues", "tapis_non_transmis", "carte_hors_du_tapis"):
        return _lieux_de_la_perte(pli, ajouts, retraits)
    if cause in ("poses_inegales", "trop_de_cartes", "sans_carte_cachee"):
        return appels_des_gestes(retraits[2:3] or retraits[-1:])  # le premier de la bataille
    if cause == "egalite_ramassee":
        # D'abord dans jouer_pli, qui devait s'en abstenir.
        return appels_des_gestes(ajouts[:1])[::-1]
    if cause == "carte_non_defilee":
        return parmi(pli.trace.lignes(), siens)[:1]
    return appels_des_gestes(ajouts[:1]) or dernier_test(pli, siens)


def _lieux_de_l_ajout(pli: PliJoue, ajouts: Sequence[Geste], siens: Sequence[Bloc]) -> list[Lieu]:
    """Là où un tas a reçu ce qu'il a en trop ; pour des cartes en paquet, là où il a été fait."""
    en_trop = [geste for geste in ajouts if repr(geste.element) in cartes_en_trop(pli)][-1:]
    paquets = [geste for geste in en_trop if isinstance(geste.element, (list, tuple))]
    if paquets and not est_une_carte(paquets[0].element):
        return [
            *_ligne_qui_groupe(parmi(pli.trace.lignes(), siens), siens),
            *appels_des_gestes(en_trop),
        ]
    return appels_des_gestes(en_trop)


def _ligne_qui_groupe(lignes: Sequence[Lieu], siens: Sequence[Bloc]) -> list[Lieu]:
    """La dernière qui passe pour seul argument une liste ou un couple qu'elle écrit."""
    for lieu in reversed(lignes):
        for noeud in ast.walk(instructions_autour(lieu, siens)[0]):
            arguments = noeud.args if isinstance(noeud, ast.Call) else ()
            groupe = any(isinstance(un, (ast.List, ast.Tuple)) for un in arguments)
            if groupe and getattr(noeud, "lineno", 0) == lieu.ligne and len(arguments) == 1:
                return [lieu]
    return []


def _lieux_de_la_perte(
    pli: PliJoue, ajouts: Sequence[Geste], retraits: Sequence[Geste]
) -> list[Lieu]:
    """Le ramassage, si la carte était à sa portée ; sinon, là où elle a été laissée."""
    perdus, rang = tirages_perdus(pli), qui_tenait_la_carte_perdue(pli)
    if rang:
        return [ajouts[0].appels[rang], ajouts[0].appels[0]]
    if rang == 0 or len(pli.prevision.poses) == 1 or not (ajouts and perdus):
        return appels_des_gestes(ajouts[-1:])
    if perdus[0] in retraits[:2]:  # la première paire n'est pas arrivée à la bataille
        return [*ajouts[0].appels[::-1], *perdus[0].appels]
    return [*perdus[0].appels[:1], *ajouts[0].appels]


def dernier_test(pli: PliJoue, siens: Sequence[Bloc]) -> list[Lieu]:
    """Le dernier `if` ou `while` exécuté dans la fonction qui a défilé la dernière carte."""
    dernier_tirage = appels_des_gestes(gestes_du_pli(pli, ajoute=False)[-1:])
    fonctions = [lieu.fonction for lieu in parmi(dernier_tirage, siens)]
    lignes = parmi(pli.trace.lignes(), siens)
    if passe_par_la_bataille(lignes):
        fonctions = ["jouer_bataille"]
    return [test for test in _tests(pli, siens) if test.fonction in fonctions][-1:] or lignes[-1:]


def _decision(pli: PliJoue, siens: Sequence[Bloc], noms: Noms) -> list[Lieu]:
    """Le test qui a décidé du pli : quand un joueur est à court, celui qui a mesuré un tas."""
    mesures = []
    for lieu in _tests(pli, siens) if pli.prevision.a_court else ():
        test = getattr(instructions_autour(lieu, siens)[0], "test", ast.Pass())
        if noms_possibles(noms, *MESURER) & set(map(nom_de, ast.walk(test))):
            mesures.append(lieu)
    return mesures[-1:] or dernier_test(pli, siens)


def _tests(pli: PliJoue, siens: Sequence[Bloc]) -> list[Lieu]:
    """Les `if` et les `while` exécutés, dans l'ordre."""
    tests = []
    for lieu in parmi(pli.trace.lignes(), siens):
        noeud = instructions_autour(lieu, siens)[0]
        if isinstance(noeud, (ast.If, ast.While)):
            tests.append(lieu._replace(ligne=noeud.lineno))
    return tests
