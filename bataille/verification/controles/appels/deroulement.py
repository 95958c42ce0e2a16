"""Juger la boucle d'une partie : elle joue jusqu'à un tas vide ou à sa limite, et pas plus."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ...constats import Deroule
from ...source.blocs import Bloc, boucles_autour, instructions_autour, parmi
from ...source.lieux import Lieu
from ...source.syntaxe import nom_de
from .essais import Echec, Version
from .fins_choisies import MAUVAIS_TAS, SANS_FIN, PartieEssayee, limite_de, plis_prevus


def juger_le_deroulement(partie: PartieEssayee, version: Version) -> Echec | None:
    essais = version.essais
    if not partie.interrompue and partie.trace.fin.genre != "normale" and not partie.de_trop:
        return Echec("", partie.cas(), partie.trace)
    cause = _cause(partie, version)
    if not cause:
        return None
    sans_arret = partie.interrompue == "limite"
    prevus = plis_prevus(partie.fin, essais.cartes)
    cas = partie.cas()._replace(deroule=Deroule(prevus, partie.plis, partie.tailles, sans_arret))
    siens = essais.partie.blocs
    boucle = None if cause in MAUVAIS_TAS else _boucle(partie, siens)
    echec = Echec(cause, cas, partie.trace, [boucle] if boucle else partie.appel)
    if cause == "sans_limite" and boucle:
        echec = _avec_le_compteur(echec, boucle, siens)
    return echec


def _cause(partie: PartieEssayee, version: Version) -> str:
    """Rien si le déroulement est juste."""
    if partie.interrompue in MAUVAIS_TAS:
        return partie.interrompue
    if partie.de_trop and (partie.interrompue == "limite" or partie.trace.fin.genre != "normale"):
        return "pli_de_trop"
    if partie.interrompue == "limite":
        return "sans_limite"
    if not partie.plis:
        return "aucun_pli"
    if not all(partie.tailles):
        return ""
    if partie.fin != SANS_FIN:
        return "arret_premature"
    # Qui s'arrête dès les premiers plis a sans doute vu que rien ne bougeait plus.
    trop_tot = len(partie.donne[0]) <= partie.plis < limite_de(version.essais).minimum
    return "limite_trop_basse" if trop_tot else ""


def _boucle(partie: PartieEssayee, siens: Sequence[Bloc]) -> Lieu | None:
    """La ligne de la boucle qui appelle `jouer_pli`, s'il y en a une."""
    appels = parmi(partie.appel, siens) or [
        bloc.lieu(noeud.lineno)
        for bloc in siens
        for noeud in bloc.noeuds
        if isinstance(noeud, ast.expr) and nom_de(noeud) == "jouer_pli"
    ]
    for appel in appels:
        if boucles := boucles_autour(appel, siens):
            return appel._replace(ligne=boucles[0].lineno)
    return None


def _avec_le_compteur(echec: Echec, boucle: Lieu, siens: Sequence[Bloc]) -> Echec:
    """Cet échec, précisé si la boucle compare à MAX_PLIS un compteur qui n'avance pas."""
    noeuds = list(ast.walk(instructions_autour(boucle, siens)[0]))
    compteur = _compteur(noeuds)
    if not compteur:
        return echec
    simples = [n for n in noeuds if isinstance(n, (ast.Assign, ast.AugAssign, ast.Expr))]
    lieux = [
        boucle._replace(ligne=un.lineno)
        for un in simples
        if compteur in map(nom_de, ast.walk(un)) and not isinstance(un.value, ast.Call)
    ]
    return echec._replace(
        cause="compteur_immobile", lieux=[*lieux, boucle], details={"nom": compteur}
    )


def _compteur(noeuds: Sequence[ast.AST]) -> str:
    """Le nom de ce qui est comparé à MAX_PLIS ; sinon, rien."""
    for test in noeuds:
        if isinstance(test, ast.Compare):
            noms = [nom_de(test.left), nom_de(test.comparators[0])]
            if "MAX_PLIS" in noms:
                noms.remove("MAX_PLIS")
                return noms[0]
    return ""
