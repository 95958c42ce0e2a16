"""Écrire les commandes que l'on propose à l'utilisateur, prêtes à être recopiées."""

from __future__ import annotations

import os
import shlex
import shutil
import sys

from ..coeur.regles import Regles
from .editeur import THONNY, editeur

_script = ""  # reste vide quand le paquet est importé par un autre programme


def noter_le_lancement(script: str) -> None:
    global _script
    _script = script


def programme() -> str:
    """Le début d'une commande qui relance ce programme."""
    nom = os.path.basename(_script)
    if nom == "__main__.py":
        return f"{python()} -m bataille"
    if nom in ("bataille", "bataille.exe"):  # la commande qu'installe pip
        return _appeler(_script)
    if os.path.isfile(_script):
        lanceur = "%Run" if editeur() == THONNY else python()
        return f"{lanceur} {proteger(_script)}"
    # Un carnet a importé le paquet : sans doute depuis l'archive, qui se lance aussi.
    archive = getattr(globals()["__loader__"], "archive", None)
    if archive and sys.platform != "emscripten":
        return f"{python()} {proteger(os.path.abspath(archive))}"
    return "bataille"


def python() -> str:
    """Le début d'une commande qui lance le Python qui tourne, avec ses bibliothèques."""
    if sys.platform == "emscripten":
        return "python3"
    return _appeler(sys.executable.replace("pythonw.exe", "python.exe"))  # celui d'IDLE est muet


def _appeler(executable: str) -> str:
    nom = os.path.basename(executable)
    if shutil.which(nom) == executable:
        return nom
    # PowerShell veut « & » devant un programme entre guillemets, et cmd le refuse.
    if sys.platform == "win32" and " " in executable:
        return f"cmd /c call {proteger(executable)}"
    return proteger(executable)


def proteger(argument: str) -> str:
    """Ce chemin ou cette donne, entre guillemets s'il en faut."""
    if sys.platform == "win32":
        import subprocess  # une partie démarre plus vite sans lui

        return subprocess.list2cmdline([argument])
    return shlex.quote(argument)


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
