"""Reporter dans un carnet ce que l'élève a changé à son texte mis à plat."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from ..outils.cellules import CELLULE
from ..outils.lecteur import decoder
from ..verification.source.carnets import ECRIT_UN_MODULE, mettre_a_plat

_VIDE = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}'
_TITRE = re.compile(rf"(?m)^{re.escape(CELLULE)}(\d{{1,6}})\]$\n?")


def retoucher(origine: bytes, nom: str, textes: Mapping[str, str]) -> bytes:
    """Le carnet, dont seules ont changé les cellules de code retouchées.

    `textes` donne, par nom, son texte à plat et ceux des modules qu'il écrit avec %%writefile.
    """
    lu = decoder(origine) or _VIDE
    if origine and all(textes.get(n, t) == t for n, t in mettre_a_plat(lu, nom).items()):
        return origine
    carnet = json.loads(lu)
    carnet["cells"] = _cellules_retouchees(carnet["cells"], nom, textes)
    return json.dumps(carnet, ensure_ascii=False, indent=1).encode(errors="replace")


def _cellules_retouchees(
    anciennes: list[dict[str, Any]], nom: str, textes: Mapping[str, str]
) -> list[dict[str, Any]]:
    a_placer = _decouper(textes[nom])
    cellules, rang = [], 0
    for cellule in anciennes:
        if cellule["cell_type"] != "code":
            cellules.append(cellule)
            continue
        rang += 1
        source = "".join(cellule["source"])
        if module := ECRIT_UN_MODULE.match(source):
            texte = textes.get(str(PurePosixPath(nom).with_name(module[1])), source[module.end() :])
            cellules.append(_avec(cellule, module[0] + texte))
        # Les cellules restent dans l'ordre du texte, même si leurs numéros ne se suivent plus.
        while not module and a_placer and a_placer[0][0] <= rang:
            numero, code = a_placer.pop(0)
            cellules.append(_avec(cellule if numero == rang else None, code))
    return cellules + [_avec(None, code) for _numero, code in a_placer]


def _decouper(texte: str) -> list[tuple[int, str]]:
    """Le numéro et le code de chaque cellule ; 0 pour ce qui précède le premier titre."""
    debut, *suite = _TITRE.split(texte)
    cellules = [(0, debut)] * bool(debut) + list(zip(map(int, suite[::2]), suite[1::2]))
    return [(numero, re.sub(r"\n\Z", "", code)) for numero, code in cellules]


def _avec(cellule: dict[str, Any] | None, code: str) -> dict[str, Any]:
    """Cette cellule, ou une neuve, avec ce code. Ses sorties partent s'il a changé."""
    if cellule and "".join(cellule["source"]) == code:
        return cellule
    neuve = {"cell_type": "code", "metadata": {}, **(cellule or {})}
    return {**neuve, "source": code.splitlines(True), "outputs": [], "execution_count": None}
