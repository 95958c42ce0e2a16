"""Les commandes proposées se collent telles quelles."""

import json
import os
import re
import sys
import venv

import pytest
from lanceur import RACINE, lancer, trouver_programme

from bataille.outils.invocation import proteger

pytestmark = pytest.mark.skipif(os.name == "nt", reason="ces tests passent par un shell Unix")

ARGUMENTS = [
    *("A♠ 10 / 7", "l'été.md", "l’été.md", "a&b (1);c,d@e#f.md", "", r"\\serveur\eleves$\zoé"),
    *("prix$HOME.md", "$(date) $$.md", "a %PATH% b", "C:\\Mes documents\\", "1$a", "../$a"),
]
_REPETER = "import json, sys; print(json.dumps(sys.argv[1:]))"


def test_un_argument_traverse_sh():
    arguments = [*ARGUMENTS, 'a"b`date`!']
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
    assert [re.sub(r"^\./", "", recu.replace("\\", "/")) for recu in recus] == [
        argument.replace("\\", "/") for argument in ARGUMENTS
    ]


@pytest.mark.parametrize(
    ("lancement", "nom"),
    [
        ("python3 -m bataille", "python3 -m bataille"),
        ("python3 'mon jeu.py'", 'python3 "mon jeu.py"'),
        ("env/bin/python 'mon jeu.py'", 'env/bin/python "mon jeu.py"'),
        ("env/bin/bataille", "env/bin/bataille"),
        ("PATH=$PWD/env/bin; bataille", "bataille"),
    ],
)
def test_le_programme_garde_le_nom_qui_l_a_lance(tmp_path, lancement, nom):
    venv.create(tmp_path / "env", symlinks=True)
    principal = (RACINE / "main.py").read_text("utf-8")
    (tmp_path / "mon jeu.py").write_text(principal, "utf-8")
    (tmp_path / "env/bin/bataille").write_text(f"#!{tmp_path}/env/bin/python\n{principal}", "utf-8")
    (tmp_path / "env/bin/bataille").chmod(0o755)
    ici = {"commande": ["sh", "-c"], "dossier": tmp_path, "env": {"PYTHONPATH": str(RACINE)}}
    fin = lancer(f"{lancement} --graine 7 --format resume", **ici).stdout
    assert fin.endswith(f" : {nom} jouer --graine 7\n")


def test_le_programme_d_un_eleve_n_est_pas_pris_pour_le_notre(tmp_path, archive):
    (tmp_path / "main.py").write_text("from bataille.cli import main; main(['--graine', '7'])")
    ici = {"commande": [sys.executable, "main.py"], "dossier": tmp_path}
    for paquet, nom in [(RACINE, "bataille"), (archive, f"python3 {archive}")]:
        fin = lancer(env={"PYTHONPATH": str(paquet)}, **ici).stdout
        assert fin.endswith(f" : {nom} jouer --graine 7\n")
