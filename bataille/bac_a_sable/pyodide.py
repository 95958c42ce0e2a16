"""Obtenir Pyodide, un Python en WebAssembly, dans la seule version avec laquelle on teste."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import Callable

from ..coeur.erreurs import ErreurBataille
from ..outils.pyz import archiver
from . import deno

# Pour en changer, comparer page/fabrication/licences.txt à ses Makefile.envs et Setup.local.
VERSION = "314.0.8"
_EMPREINTES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}


def obtenir(signaler: Callable[[str], object]) -> deno.Fichiers:
    """Les fichiers avec lesquels fil.js démarre : ceux de Pyodide, et notre paquet."""

    def telecharger() -> deno.Fichiers:
        signaler(f"Téléchargement de Pyodide {VERSION} (une seule fois)...")
        with deno.installer({"pyodide": VERSION}, "Pyodide") as dossier:
            paquet = dossier / "node_modules" / "pyodide"
            recus = {nom: (paquet / nom).read_bytes() for nom in _EMPREINTES}
        if not _sont_intacts(recus):
            raise ErreurBataille(f"ce qui a été téléchargé n'est pas Pyodide {VERSION}")
        return recus

    fichiers = deno.une_seule_fois(f"pyodide-{VERSION}", telecharger, _sont_intacts)
    # Aucun des paquets que décrit ce catalogue n'est jamais chargé.
    catalogue = {**json.loads(fichiers["pyodide-lock.json"]), "packages": {}}
    return {
        **fichiers,
        "pyodide-lock.json": json.dumps(catalogue).encode(),
        "bataille.pyz": archiver(),
    }


def _sont_intacts(fichiers: deno.Fichiers) -> bool:
    return {nom: sha256(octets).hexdigest() for nom, octets in fichiers.items()} == _EMPREINTES
