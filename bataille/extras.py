"""Les bibliothèques facultatives, et la commande qui installe celles qui manquent."""

from __future__ import annotations

import os
import sys
from importlib.util import find_spec

from .commandes import proteger
from .erreurs import ErreurBataille


def est_installe(*modules: str) -> bool:
    try:
        return all(find_spec(module) for module in modules)
    except (ImportError, ValueError):
        return False


def exiger(extra: str, usage: str, *modules: str) -> None:
    """`usage` est le sujet de la phrase : « un graphique », « le rapport »."""
    if not est_installe(*modules):
        raise ErreurBataille(f"{usage} demande l'extra « {extra} » : {installation(extra)}")


def installation(extra: str) -> str:
    """Le projet n'est dans aucun index : il s'installe d'où il vient, jamais par son nom seul."""
    python, ensuite = proteger(sys.executable or "python3"), ""
    if _python_du_systeme():
        python, ensuite = (
            f"{python} -m venv .venv && .venv/bin/python",
            " (lancez ensuite .venv/bin/bataille)",
        )
    racine = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if os.path.isfile(os.path.join(racine, "pyproject.toml")):
        projet = proteger(f"{racine}[{extra}]")
    elif origine := _origine():
        projet = proteger(f"bataille[{extra}] @ {origine}")
    else:
        projet = f'".[{extra}]" (depuis le dossier du projet)'
    return f"{python} -m pip install {projet}{ensuite}"


def _python_du_systeme() -> bool:
    """Debian et Homebrew interdisent à pip d'installer hors d'un environnement (PEP 668)."""
    import sysconfig

    marque = os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
    return sys.prefix == sys.base_prefix and os.path.exists(marque)


def _origine() -> str | None:
    """L'adresse que pip a notée en installant le projet (PEP 610)."""
    import json
    from importlib import metadata

    try:
        source = json.loads(metadata.distribution("bataille").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    depot = source.get("vcs_info")
    if not depot:
        return str(source["url"])
    # Un pip un peu ancien (23.2) refuse ici l'adresse d'un dépôt qui ne nomme aucune machine.
    adresse = source["url"].replace("file:///", "file://localhost/")
    return f"{depot['vcs']}+{adresse}@{depot['commit_id']}"
