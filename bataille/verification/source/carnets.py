"""Un carnet mis à plat : ses cellules de code bout à bout, chacune sous une ligne de titre."""

from __future__ import annotations

import ast
import re
from pathlib import PurePosixPath

from ...outils.cellules import CELLULE, cellules_de_code

ECRIT_UN_MODULE = re.compile(r"%%writefile (\w+\.py)\s*?\n")
# Ce que Jupyter comprend en plus de Python, redit sur la même ligne.
_MAGIES = (
    (r"%run +(?:-\w +)*[\"']?(?:\./)?([\w/-]+)(?:\.py)?[\"']?.*", r"from \2 import *"),
    (r"%(?:time|timeit|prun) +(?:-\w ?\d* +)*(.+)", r"\2"),
    (r"(?:%%?[a-z]|! *[a-zA-Z]|pip3? install|(?:ls|pwd)$|\?+\w).*|[\w.]+\?+ *", "pass"),
)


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
    tranches = zip(debuts, [*debuts[1:], len(texte)])
    return ["\n" * texte.count("\n", 0, a) + _sans_magie(texte[a:b]) for a, b in tranches]


def _sans_magie(cellule: str) -> str:
    try:
        ast.parse(re.sub(r"(?m)^(?:ls|pwd)$", "%", cellule))
    except (SyntaxError, ValueError, RecursionError):
        titre, _saut, code = cellule.partition("\n")
        retrait = re.match(r"\n*( *)", code)  # Jupyter ôte à chaque ligne celui de la première
        cellule = f"{titre}\n" + re.sub(f"(?m)^{retrait[1] if retrait else ''}", "", code)
        for magie, python in _MAGIES:
            cellule = re.sub(f"(?m)^( *)(?:{magie})$", rf"\1{python}", cellule)
    return cellule
