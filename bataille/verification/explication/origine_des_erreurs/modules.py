"""Les erreurs d'une importation : oubliée, mal écrite ou circulaire."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ...execution.modules import USUELS, module_voisin
from ...source.lieux import Lieu
from ...source.programme import Programme, importations
from ...source.syntaxe import modules_nommes
from .contexte import Contexte, Details

_DE_RANDOM = ("shuffle", "randint", "choice", "sample")
_MASQUABLES = (*USUELS, "string", "queue", "operator", "numbers", "types")


def a_importer(contexte: Contexte) -> Details | None:
    """L'importation qui ferait connaître ce nom."""
    nom = contexte.nom
    if nom in USUELS or contexte.programme.module(nom):
        return Details(mot=f"import {nom}")
    if nom in _DE_RANDOM:
        return Details(mot=f"from random import {nom}")
    definition = re.compile(rf"(?m)^(?:(?:def|class) +{nom}\b|{nom} *=)")
    fichier_de_l_erreur = contexte.lieu.fichier if contexte.lieu else None
    for fichier, texte in contexte.programme.sources.items():
        if fichier != fichier_de_l_erreur and definition.search(texte):
            return Details(mot=f"from {PurePosixPath(fichier).stem} import {nom}")
    return None


def module_proche(contexte: Contexte) -> Details | None:
    """Le module de l'élève dont le nom ressemble à celui qui manque."""
    voisin = module_voisin(contexte.nom, contexte.programme)
    return Details(mot=voisin) if voisin else None


def module_ailleurs(contexte: Contexte) -> Details | None:
    """Le fichier du module qui manque, s'il est dans un autre dossier."""
    fichier = contexte.programme.module(contexte.nom)
    return Details(mot=fichier) if fichier else None


def module_masque(contexte: Contexte) -> Details | None:
    """Un fichier de l'élève qui a le nom d'un module de Python, et que l'erreur met en cause."""
    for nom in _MASQUABLES:
        fichier = contexte.programme.module(nom)
        if fichier and re.search(rf"\b{nom}\b", contexte.erreur.message):
            return Details(mot=fichier)
    return None


def importation_circulaire(contexte: Contexte) -> Details | None:
    """L'importation à retirer : celle d'un fichier qui est lui-même en train d'être importé."""
    programme, appels = contexte.programme, contexte.erreur.appels
    if len(appels) <= 1:  # aucune importation n'était en cours
        return None
    en_cours = {appel.fichier for appel in appels if not appel.fonction}
    main = programme.module("main")
    if main:
        en_cours.add(main)
    for lieu, importe in _importations_entre_fichiers(programme):
        a_retirer = lieu.fichier not in (programme.principal, importe) and importe in en_cours
        if a_retirer and _importe(importe, lieu.fichier, programme):
            return Details(lieu, f"{lieu.fichier} et {importe}")
    return None


def _importations_entre_fichiers(programme: Programme) -> Iterator[tuple[Lieu, str]]:
    """Chaque ligne qui importe un fichier de l'élève, avec ce fichier."""
    for fichier, noeud in programme.noeuds():
        if not isinstance(noeud, ast.stmt):
            continue
        for importe in map(programme.module, modules_nommes(noeud)):
            if importe:
                yield Lieu(fichier, noeud.lineno), importe


def _importe(fichier: str, autre: str, programme: Programme) -> bool:
    return autre in map(programme.module, importations(programme.sources[fichier], fichier))
