"""Un Python pour Windows, sous Wine, réglé comme un poste français."""

import os
import shutil
import subprocess

import pytest
from lanceur import SANS_HASARD, WINDOWS, trouver_programme


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """L'environnement dans lequel « wine python » lance ce Python."""
    if not (WINDOWS / "python.exe").exists():
        pytest.skip("il faut un Python pour Windows dans .venv/postes/windows : voir .ci/run")
    for programme in ("wine", "wineserver", "localedef"):
        trouver_programme(programme)
    if subprocess.run([trouver_programme("setarch"), "-R", "true"]).returncode:
        pytest.skip("« setarch -R » est refusé ici, et Wine ne démarre pas toujours sans lui")
    dossier = tmp_path_factory.mktemp("wine")
    subprocess.run(["localedef", "-i", "fr_FR", "-f", "UTF-8", dossier / "fr_FR.UTF-8"], check=True)
    env = {
        "WINEPREFIX": str(dossier),
        "WINEDEBUG": "-all,err+virtual",  # pour qu'il dise pourquoi il ne démarre pas
        "WINEPATH": f"Z:{WINDOWS};Z:{WINDOWS}/Library/bin".replace("/", "\\"),
        # Ni Mono ni Gecko à télécharger ; la bibliothèque C est celle de Microsoft.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        "LOCPATH": str(dossier),
        "LC_ALL": "fr_FR.UTF-8",
        "PYTHONIOENCODING": "",
        "PYTHONUTF8": "",
    }
    # Lancés par un test, les services de Wine garderaient son tube ouvert.
    a_part = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    a_part["env"] = {**os.environ, **env}
    subprocess.run(["wineserver", "-p"], check=True, **a_part)
    try:
        subprocess.run([*SANS_HASARD, "wineboot", "-i"], check=True, timeout=300, **a_part)
        yield env
    finally:
        subprocess.run(["wineserver", "-k"], **a_part)
        shutil.rmtree(dossier, ignore_errors=True)  # 700 Mo
