"""Écrire les commandes que l'on propose à l'utilisateur, prêtes à être recopiées.

Rien ne dit si un utilisateur de Windows est dans cmd ou dans PowerShell : une commande
s'y écrit donc de façon que les deux la comprennent.
"""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ..coeur.regles import Regles
from .editeur import THONNY, editeur

_script = ""  # reste vide quand le paquet est importé par un autre programme


def noter_le_lancement(script: str) -> None:
    global _script
    _script = script


def programme() -> str:
    """Le programme, nommé comme l'utilisateur l'a lancé."""
    if not os.path.exists(_script) and not os.path.exists(f"{_script}.exe"):
        return _programme_importe()
    if os.path.basename(_script) == "__main__.py":
        return f"{python()} -m bataille"
    if os.path.basename(_script).lower() in ("bataille", "bataille.exe"):
        executable = _script if os.path.exists(_script) else f"{_script}.exe"
        return _appeler(executable, ["bataille"])
    return f"{'%Run' if editeur() == THONNY else python()} {proteger(_script)}"


def _programme_importe() -> str:
    """Un carnet ou un script a importé le paquet : sans doute depuis l'archive, qui se lance."""
    archive = getattr(globals()["__loader__"], "archive", None)
    if archive is None or sys.platform == "emscripten":
        return "bataille"
    return f"{python()} {proteger(os.path.abspath(archive))}"


def python() -> str:
    """Le Python qui tourne, avec ses bibliothèques, sous le nom le plus simple qui le lance."""
    executable = re.sub(r"(?i)pythonw\.exe$", "python.exe", sys.executable or "")  # IDLE
    if sys.platform == "emscripten" or not os.path.isfile(executable):
        return "python3"
    tape = getattr(sys, "orig_argv", [])[:1]  # depuis Python 3.10
    habituels = ["py", "python"] if sys.platform == "win32" else ["python3", "python"]
    noms = [nom for nom in tape if not os.path.isabs(nom)] + habituels
    return _appeler(executable, [*noms, os.path.basename(executable)])


def _appeler(executable: str, noms: Iterable[str]) -> str:
    """Le premier de ces noms qui lance cet exécutable ; à défaut, son chemin."""
    chemins = [executable]
    with suppress(ValueError, OSError):  # il est sur un autre disque
        chemins.append(os.path.join(os.curdir, os.path.relpath(executable)))
    for nom in [*noms, *chemins]:
        if proteger(nom) == nom and _lance(nom, executable):
            return nom
    # PowerShell veut « & » devant un programme entre guillemets, et cmd le refuse.
    return f"{'cmd /c call ' if sys.platform == 'win32' else ''}{proteger(executable)}"


def _lance(nom: str, executable: str) -> bool:
    trouve = shutil.which(nom)
    # Seul cmd cherche un simple nom dans le dossier courant.
    if not trouve or not (os.path.dirname(nom) or os.path.isabs(trouve)):
        return False
    if nom == "py" and sys.platform == "win32":
        trouve = _python_du_lanceur(trouve)
    try:  # le dossier compte : le Python d'un environnement est un lien vers celui du système
        dossiers = (os.path.dirname(os.path.abspath(chemin)) for chemin in (trouve, executable))
        return os.path.samefile(trouve, executable) and os.path.samefile(*dossiers)
    except OSError:
        return False


@lru_cache(maxsize=None)
def _python_du_lanceur(lanceur: str) -> str:
    """`py` choisit parmi les Python installés : lui seul sait lequel."""
    import subprocess

    question = [lanceur, "-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
    try:
        fini = subprocess.run(question, input=b"", capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return fini.stdout.decode(errors="replace").strip()


def proteger(argument: str) -> str:
    """Écrit un chemin ou une donne pour que le shell les transmette tels quels."""
    if argument and all(c.isalnum() or c in "._-/:" + os.sep for c in argument):
        return argument
    if sys.platform == "win32":
        return _proteger_sous_windows(argument)
    if not set(argument) & set('"$`\\!'):
        return f'"{argument}"'
    return "'" + argument.replace("'", "'\\''") + "'"


def _proteger_sous_windows(argument: str) -> str:
    if not re.search(r"\$[^\\/ ]|%.*%|\\$", argument):
        return f'"{argument}"'
    # Entre guillemets, PowerShell remplace $nom, cmd remplace %nom%, et \" ne les ferme pas.
    # On en sort donc le temps d'un $ ou d'un % ; PowerShell veut alors un début sans guillemets.
    chemin = argument.replace("\\", "/")
    trouve = re.match(r"\.*[\w/]", chemin)
    debut = trouve[0] if trouve else ""
    suite = re.sub(r"[^$%]+|(?<=\$)(?=\$)", r'"\g<0>"', chemin[len(debut) :])
    return (debut or "./") + suite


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
