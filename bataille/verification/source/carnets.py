"""Un carnet mis à plat : ses cellules de code bout à bout, chacune sous une ligne de titre."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from pathlib import PurePosixPath

from ...outils.cellules import CELLULE, cellules_de_code

ECRIT_UN_MODULE = re.compile(r"%%writefile (\w+\.py)\s*?\n")
# Ce que Jupyter comprend en plus de Python, redit sur la même ligne.
_MAGIES = (
    (r"%run +(?:-\w +)*[\"']?(?:\./)?([\w/-]+)(?:\.py)?[\"']?.*", r"from \2 import *"),
    (r"%(?:time|timeit|prun) +(?:-\w ?\d* +)*(.+)", r"\2"),
    (r"(?:%%?[a-z]|! *[a-zA-Z]|pip3? install|(?:ls|pwd)$|\?+\w).*|[\w.]+\?+ *", "pass"),
)
# Ce que l'on attend dans un carnet qui tourne dans le navigateur, et qui n'attend pas ici.
_ATTENTES = (
    (r"\bawait +(?=input\b)", ""),
    (r"\bawait +(?:asyncio\.)?sleep\b", "__import__('time').sleep"),
    (r"\bawait +(?:micropip|piplite)\.install\(.*\)", "None"),
)
_CELLULES_GARDEES = 256  # une borne de mémoire ; chaque partie redemande les mêmes


def mettre_a_plat(carnet: str, nom: str) -> dict[str, str]:
    """Le texte du carnet, et celui des modules qu'il écrit avec %%writefile."""
    sources = {nom: ""}
    for rang, cellule in enumerate(cellules_de_code(carnet, nom), 1):
        if module := ECRIT_UN_MODULE.match(cellule):
            sources[str(PurePosixPath(nom).with_name(module[1]))] = cellule[module.end() :]
        else:
            sources[nom] += f"{CELLULE}{rang}]\n{cellule}\n"
    return sources


def cellules(texte: str) -> list[str]:
    """Le Python de chaque cellule, ou tout un fichier ; chaque ligne y garde son numéro."""
    if not texte.startswith(CELLULE):
        return [texte]
    debuts = [titre.start() for titre in re.finditer(f"(?m)^{re.escape(CELLULE)}", texte)]
    fins = [*debuts[1:], len(texte)]
    return [
        "\n" * texte.count("\n", 0, debut) + _sans_magie(texte[debut:fin])
        for debut, fin in zip(debuts, fins)
    ]


@lru_cache(maxsize=_CELLULES_GARDEES)
def _sans_magie(cellule: str) -> str:
    """La cellule, où les commandes « magiques » de Jupyter sont redites en Python."""
    for attente, python in _ATTENTES:
        cellule = re.sub(attente, python, cellule)
    if _est_du_python(cellule):
        return cellule
    titre, _saut, code = cellule.partition("\n")
    cellule = f"{titre}\n{_sans_le_retrait(code)}"
    for magie, python in _MAGIES:
        cellule = re.sub(f"(?m)^( *)(?:{magie})$", rf"\1{python}", cellule)
    return cellule


def _est_du_python(cellule: str) -> bool:
    try:
        # « ls » et « pwd » passeraient pour des variables : « % » en fait des erreurs de syntaxe.
        ast.parse(re.sub(r"(?m)^(?:ls|pwd)$", "%", cellule))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True


def _sans_le_retrait(code: str) -> str:
    """Jupyter ôte à chaque ligne le retrait de la première."""
    debut = code.lstrip("\n")
    retrait = " " * (len(debut) - len(debut.lstrip(" ")))
    return re.sub(f"(?m)^{retrait}", "", code)
