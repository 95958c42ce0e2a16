"""Obtenir CodeMirror, l'éditeur de la page : Deno le télécharge, et en fait un seul script."""

from __future__ import annotations

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ...bac_a_sable import deno
from ...outils.fichiers import ressource

# Les dépendances indirectes aussi sont épinglées : rien d'autre n'entre dans la page.
PAQUETS = {
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    # La 6.44.5 perd un saut de ligne plus haut quand un clavier insère plusieurs lignes d'un coup.
    "@codemirror/view": "6.43.15",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
_ASSEMBLER = ["bundle", "--quiet", "--minify", "--platform=browser", "--format=iife", "entree.mjs"]
_QUOI = "l'éditeur de la page"


class CodeMirror(NamedTuple):
    script: str
    licences: str  # le texte de celle de chaque paquet


def obtenir() -> CodeMirror:
    entree = ressource("page/eleve/codemirror.mjs")

    def telecharger() -> deno.Fichiers:
        with deno.installer(PAQUETS, _QUOI) as dossier:
            (dossier / "entree.mjs").write_bytes(entree)
            return {
                "script": deno.lancer(_ASSEMBLER, dossier, _QUOI),
                "licences": _licences(dossier / "node_modules").encode(),
            }

    version = sha256(repr((PAQUETS, _ASSEMBLER, entree)).encode()).hexdigest()[:16]
    fichiers = deno.une_seule_fois(f"codemirror-{version}", telecharger)
    return CodeMirror(fichiers["script"].decode(), fichiers["licences"].decode())


def _licences(modules: Path) -> str:
    """Chaque texte une seule fois, sous les noms des paquets qui le portent."""
    paquets: dict[str, list[str]] = {}
    for nom, version in PAQUETS.items():
        texte = (modules / nom / "LICENSE").read_text("utf-8")
        paquets.setdefault(texte, []).append(f"{nom} {version}")
    textes = (f"{', '.join(noms)}\n\n{texte}" for texte, noms in paquets.items())
    return "\n\n".join(["\n\n======== CodeMirror ========", *textes])
