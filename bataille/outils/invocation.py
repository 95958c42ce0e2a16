"""Écrire les commandes que l'on propose à l'utilisateur, prêtes à être recopiées."""

from __future__ import annotations

import os
import sys

from ..coeur.regles import Regles


def programme() -> str:
    """Le programme, nommé comme l'utilisateur l'a lancé."""
    script = sys.argv[0] if sys.argv else ""
    python = "python" if os.name == "nt" else "python3"
    if os.path.basename(script) == "main.py" or script.endswith(".pyz"):
        return f"{python} {proteger(script)}"
    if script.endswith(os.path.join("bataille", "__main__.py")):
        return f"{python} -m bataille"
    return "bataille"


def proteger(argument: str) -> str:
    """Entoure un argument de guillemets, doubles si possible : Windows ne connaît qu'eux."""
    if all(c.isalnum() or c in "._-/:" + os.sep for c in argument):
        return argument
    if os.name == "nt" or not set(argument) & set('"$`\\!'):
        return f'"{argument}"'
    return "'" + argument.replace("'", "'\\''") + "'"


def ecarts(regles: Regles) -> dict[str, object]:
    """Les règles qui ne sont pas celles par défaut, sous le nom de leur option."""
    return {n.replace("_", "-"): v for n, v in vars(regles).items() if v != getattr(Regles, n)}


def commande_pour_rejouer(regles: Regles, graine: int, donne: str | None = None) -> str:
    """Sans `donne` (en notation), c'est la graine qui distribue."""
    mots = [programme(), "jouer", *(f"--{nom} {v}" for nom, v in ecarts(regles).items())]
    if donne:
        mots.append(f"--donne {proteger(donne)}")
    if not donne or regles.ramassage == "hasard":
        mots.append(f"--graine {graine}")
    return " ".join(mots)
