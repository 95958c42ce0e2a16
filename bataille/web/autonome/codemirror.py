"""Obtenir CodeMirror, l'éditeur de la page : npm le télécharge, esbuild en fait un seul script."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..page import lire_statique
from . import npm

# Les dépendances indirectes aussi sont épinglées : rien d'autre n'entre dans la page.
PAQUETS = {
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    "@codemirror/view": "6.44.5",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
_ESBUILD = "0.28.2"
_ASSEMBLER = "exec --offline -- esbuild entree.mjs --bundle --minify --target=firefox115"


class CodeMirror(NamedTuple):
    script: str
    licences: str  # le texte de celle de chaque paquet


def obtenir() -> CodeMirror | None:
    """None si npm manque ou échoue : la page aura une simple zone de texte."""
    try:
        with npm.installer({**PAQUETS, "esbuild": _ESBUILD}) as dossier:
            (dossier / "entree.mjs").write_text(lire_statique("autonome/codemirror.mjs"), "utf-8")
            script = npm.lancer(_ASSEMBLER, dossier).decode()
            return CodeMirror(script, _licences(dossier / "node_modules"))
    except npm.ECHECS:
        return None


def _licences(modules: Path) -> str:
    """Chaque texte une seule fois, sous les noms des paquets qui le portent."""
    paquets: dict[str, list[str]] = {}
    for nom, version in PAQUETS.items():
        texte = (modules / nom / "LICENSE").read_text("utf-8")
        paquets.setdefault(texte, []).append(f"{nom} {version}")
    textes = (f"{', '.join(noms)}\n\n{texte}" for texte, noms in paquets.items())
    return "\n\n".join(["\n\n======== CodeMirror ========", *textes])
