"""Les deux carnets du sujet : le projet, coupé en étapes, et la leçon."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .devoir import Devoir, Noms
from .gabarit import remplir

_DEBUT_D_UNE_CELLULE = re.compile(r"(?m)^%% (code|markdown)\n")  # dans un modèle
_DEBUT_D_UNE_ETAPE = re.compile(r"(?m)^(?=# Étape \d : )")
_PRESENTATION = re.compile(r'\A""".*?"""\n+(?:from jeu import .*?\n\n)?', re.S)
_NOYAU = {"display_name": "Python 3", "language": "python", "name": "python3"}


class Cellule(NamedTuple):
    sorte: str  # « code » ou « markdown »
    source: str


def carnet_du_projet(code: Mapping[str, str], devoir: Devoir, dans_la_page: bool) -> str:
    """Le JSON d'un carnet qui a le code de jeu.py et de main.py, une cellule par étape."""
    jeu, principal = (_PRESENTATION.sub("", code[nom]) for nom in ("jeu.py", "main.py"))
    debut, partie = _DEBUT_D_UNE_ETAPE.split(principal)
    titre, _saut, suite = partie.partition("\n")
    morceaux = [*_DEBUT_D_UNE_ETAPE.split(jeu), f"{titre}\n\n{debut}{suite}"]
    cellules = "".join(f"%% code\n{morceau}" for morceau in morceaux).rstrip()
    titre_du_devoir = re.sub(r"[\\`*_<>\[\]$&#]", lambda signe: f"&#{ord(signe[0])};", devoir.titre)
    texte = remplir(
        "projet.txt", devoir, titre=titre_du_devoir, cellules=cellules, dans_la_page=dans_la_page
    )
    return _en_carnet(_decouper(texte))


def lecon(devoir: Devoir) -> str:
    """Le JSON de son carnet."""
    return _en_carnet(cellules_de_la_lecon(devoir, dans_la_page=False))


def cellules_de_la_lecon(devoir: Devoir, dans_la_page: bool) -> list[Cellule]:
    """Les classes de bataille.pyz y reçoivent les noms que le devoir leur donne."""
    alias = [
        f"{classe}.{sien} = {classe}.{notre}"
        for classe in ("Pile", "File")
        for notre, sien in zip(Noms().de(classe), devoir.noms.de(classe))
        if sien not in (notre, "__len__")
    ]
    regles = [f'jeu="{devoir.jeu}"'] if devoir.jeu != "32" else []
    regles += [f"cachees={devoir.cachees}"] if devoir.cachees != 1 else []
    return _decouper(
        remplir(
            "lecon.txt",
            devoir,
            dans_la_page=dans_la_page,
            alias="\n".join(alias),
            partie=f"regles=Regles({', '.join(regles)}), " if regles else "",
            regles="".join(f"{regle}, " for regle in regles),
            du_jeu=f", jeu={devoir.jeu}" if devoir.jeu != "32" else "",
        )
    )


def _decouper(texte: str) -> list[Cellule]:
    _rien, *morceaux = _DEBUT_D_UNE_CELLULE.split(texte)
    return [Cellule(sorte, source.strip()) for sorte, source in zip(morceaux[::2], morceaux[1::2])]


def _en_carnet(cellules: Iterable[Cellule]) -> str:
    carnet = {
        "cells": _cellules(cellules),
        "metadata": {"kernelspec": _NOYAU, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(carnet, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _cellules(sources: Iterable[Cellule]) -> list[dict[str, object]]:
    cellules = []
    for rang, (sorte, source) in enumerate(sources):
        cellule: dict[str, object] = {"cell_type": sorte, "id": f"c{rang}", "metadata": {}}
        cellule["source"] = source.splitlines(keepends=True)
        if sorte == "code":
            cellule.update(execution_count=None, outputs=[])
        cellules.append(cellule)
    return cellules
