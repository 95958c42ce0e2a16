"""Demander des paquets à npm, dans un dossier temporaire."""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ECHECS = (OSError, subprocess.SubprocessError)
_INSTALLER = "install --ignore-scripts --prefer-offline --no-audit --no-fund --fetch-retries=1"
_PATIENCE = 300  # secondes laissées à chaque commande


def lancer(arguments: str, dossier: Path | None = None) -> bytes:
    """Ce qu'affiche npm ; l'un des ECHECS s'il manque ou s'il échoue."""
    return subprocess.run(
        [shutil.which("npm") or "npm", *arguments.split()],  # npm.cmd, sous Windows
        cwd=dossier,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_PATIENCE,
        check=True,
    ).stdout


@contextmanager
def installer(versions: Mapping[str, str]) -> Iterator[Path]:
    """Un dossier dont le node_modules contient ces paquets."""
    with tempfile.TemporaryDirectory() as nom:
        Path(nom, "package.json").write_text(json.dumps({"dependencies": versions}), "utf-8")
        lancer(_INSTALLER, Path(nom))
        yield Path(nom)
