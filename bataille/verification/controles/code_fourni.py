"""Le code que fournit le devoir n'est jamais reproché à l'élève, même quand il est faux."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ...devoir.devoir import ETAPE_DE_LA_CLASSE
from ..constats import CLASSE_FOURNIE_FAUSSE, MODULE_FOURNI_EN_ECHEC, Constat, Nature, doute
from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.syntaxe import blocs

_CLASSE_DE_L_ETAPE = {etape: classe for classe, etape in ETAPE_DE_LA_CLASSE.items()}


def disculper(constats: Sequence[Constat], programme: Programme) -> list[Constat]:
    """Les mêmes, où une faute du code fourni n'est qu'un doute, et où il n'a aucune ligne."""
    return [_disculper(constat, programme) for constat in constats]


def classe_fautive(classe: str, fichier: str) -> Constat:
    return doute(CLASSE_FOURNIE_FAUSSE, nom=classe, fichier=fichier)


def _disculper(constat: Constat, programme: Programme) -> Constat:
    if constat.nature not in (Nature.FAUTE, Nature.A_FAIRE):
        return constat
    appels = constat.fin.appels if constat.fin else ()
    for appel in appels:
        if appel.fichier in programme.fournis and _s_execute_a_l_importation(appel, programme):
            return doute(MODULE_FOURNI_EN_ECHEC, fichier=appel.fichier, ligne=appel.ligne)
    siennes = programme.a_l_eleve(constat.lieux)
    if len(siennes) == len(constat.lieux):
        return constat
    if not siennes and constat.etape in _CLASSE_DE_L_ETAPE:
        return classe_fautive(_CLASSE_DE_L_ETAPE[constat.etape], constat.lieux[0].fichier)
    return constat._replace(lieux=siennes or programme.a_l_eleve(appels)[:1])


def _s_execute_a_l_importation(lieu: Lieu, programme: Programme) -> bool:
    autour = blocs(programme.sources[lieu.fichier], lieu.ligne)
    return not any(isinstance(bloc, ast.FunctionDef) for bloc in autour)
