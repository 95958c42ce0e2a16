"""Les commandes proposées se collent telles quelles."""

import json
import os
import sys
import venv

import pytest
from lanceur import RACINE, lancer, refus, trouver_programme

from bataille.outils.invocation import proteger

pytestmark = pytest.mark.skipif(os.name == "nt", reason="ces tests passent par un shell Unix")

ARGUMENTS = ["A♠ 10 / 7", "le rapport d'été.md", "bataille (1).pyz", r"C:\Mes documents\jeu.py"]
_REPETER = "import json, sys; print(json.dumps(sys.argv[1:]))"


def test_un_argument_traverse_sh():
    arguments = [*ARGUMENTS, "", "prix$HOME.md", 'a"b`date`!']
    ligne = " ".join(map(proteger, [sys.executable, "-c", _REPETER, *arguments]))
    assert json.loads(lancer(ligne, commande=["sh", "-c"]).stdout) == arguments


def test_un_argument_de_windows_traverse_powershell(monkeypatch, tmp_path):
    with monkeypatch.context() as sous_windows:
        sous_windows.setattr(sys, "platform", "win32")
        ligne = " ".join(map(proteger, ["python3", "-c", _REPETER, *ARGUMENTS]))
    env = {
        "HOME": str(tmp_path),
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    }
    pwsh = trouver_programme("pwsh", env=env)
    recus = json.loads(lancer(ligne, commande=[pwsh, "-NoProfile", "-c"], env=env).stdout)
    assert recus == ARGUMENTS


@pytest.mark.parametrize(
    "lancement",
    [
        "python3 -m bataille",
        "python3 'mon jeu.py'",
        "env/bin/python 'mon jeu.py'",
        "env/bin/bataille",
        "PATH=$PWD/env/bin; bataille",
    ],
)
def test_la_commande_proposee_rejoue_la_partie(tmp_path, lancement):
    venv.create(tmp_path / "env", symlinks=True)
    principal = (RACINE / "main.py").read_text("utf-8")
    (tmp_path / "mon jeu.py").write_text(principal, "utf-8")
    (tmp_path / "env/bin/bataille").write_text(f"#!{tmp_path}/env/bin/python\n{principal}", "utf-8")
    (tmp_path / "env/bin/bataille").chmod(0o755)
    ici = {"commande": ["sh", "-c"], "dossier": tmp_path, "env": {"PYTHONPATH": str(RACINE)}}
    fin = lancer(f"{lancement} --donne 'A♠ 8♠ / 7♥ K♥'", **ici).stdout
    commande = fin.split("Pour rejouer cette partie : ")[1]
    assert lancer(commande, **ici).stdout == fin


def test_pip_installe_dans_le_python_qui_tourne(tmp_path):
    venv.create(tmp_path / "mon env", symlinks=True)
    python = tmp_path / "mon env/bin/python"
    message = refus("simuler", "--moteur", "rapide", commande=[python, RACINE / "main.py"])
    assert f"'{python}' -m pip install" in message


def test_le_programme_d_un_eleve_n_est_pas_pris_pour_le_notre(tmp_path, archive):
    (tmp_path / "main.py").write_text("from bataille.cli import main; main(['--graine', '7'])")
    ici = {"commande": [sys.executable, "main.py"], "dossier": tmp_path}
    for paquet, nom in [
        (RACINE, "bataille"),
        (archive, f"{os.path.basename(sys.executable)} {archive}"),
    ]:
        fin = lancer(env={"PYTHONPATH": str(paquet)}, **ici).stdout
        assert fin.endswith(f" : {nom} jouer --graine 7\n")
