"""Avant toute étape : les fichiers que le squelette importe se chargent sans erreur."""

from __future__ import annotations

import ast

from ..constats import Constat, Nature
from ..execution.mouvements import Fin
from ..explication.erreurs import expliquer
from ..source.blocs import Bloc
from ..source.squelette import ETAPE_DE
from .appels.essais import Essais


def essayer(essais: Essais) -> list[Constat]:
    """La première erreur qui ne tient à aucune étape. Celles d'un carnet n'arrêtent rien."""
    squelette = essais.squelette
    des_etapes = [*squelette.blocs_de(*ETAPE_DE), *squelette.blocs_de_la_partie()]
    for bloc, fin in essais.erreurs_du_chargement.items():
        est_importe = bloc.fichier != squelette.programme.principal
        illisible = bool(fin.erreur and fin.erreur.est_de_syntaxe)
        if illisible and bloc not in des_etapes and (est_importe or bloc.nom):
            return [Constat(Nature.DOUTE, "syntaxe", fin=fin)]
        if (est_importe or bloc.nom) and not illisible and not _est_un_essai(bloc):
            return [_constater(fin, essais)]
    return []


def _est_un_essai(bloc: Bloc) -> bool:
    """Vrai s'il peut n'échouer que parce qu'une étape est fausse, ou reste à écrire."""
    return not bloc.nom and not isinstance(bloc.noeud, (ast.Import, ast.ImportFrom))


def _constater(fin: Fin, essais: Essais) -> Constat:
    explication = expliquer(fin.erreur, essais.squelette.programme) if fin.erreur else None
    if fin.genre != "plantage":
        return Constat(Nature.DOUTE, "empechee", fin=fin)
    if explication and explication.machine:
        return Constat(Nature.DOUTE, "machine", fin=fin)
    faute = Constat(Nature.FAUTE, "plantage", lieux=fin.appels[:1], fin=fin)
    if not explication:
        return faute
    lieux = [explication.lieu] if explication.lieu else faute.lieux
    return faute._replace(lieux=lieux, conseil=explication.texte)
