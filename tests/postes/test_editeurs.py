"""Thonny, Basthon et PyScripter n'ont pas de console, et un vieux Python ne lit pas le paquet."""

import ast
import io
import re
import sys

import pytest
from lanceur import RACINE, lancer, trouver_programme

from bataille.cli import main

THONNY = RACINE / ".venv/postes/thonny/thonny/plugins/cpython_backend/cp_launcher.py"
MODULES = RACINE / ".venv" / "node_modules"


def test_dans_thonny(tmp_path):
    """Le vrai moteur de Thonny, à qui l'on envoie les ordres de sa fenêtre."""
    if not THONNY.exists():
        pytest.skip("il faut Thonny dans .venv/postes/thonny : voir .ci/run")

    def executer(*arguments):
        return f"ToplevelCommand('Run', args={['main.py', *arguments]!a})"

    ordres = [
        executer("--graine", "7"),
        executer("--help"),
        executer("--graine", "sept"),
        executer("--fichier", "-", "--format", "resume"),
        "InputSubmission('Zo\\xe9 : A\\n')",
        "InputSubmission('L\\xe9o : 7\\n')",
        "EOFCommand()",
        executer("verifier", "exemples/corrige", "--parties", "2"),
        executer("--version"),
        "ToplevelCommand('execute_source', source='raise SystemExit')",
    ]
    fini = lancer(
        RACINE,
        "{}",
        commande=[sys.executable, THONNY],
        entree="".join(f"\x021 {ordre}\n" for ordre in ordres),
        env={"THONNY_USER_DIR": str(tmp_path), "THONNY_FRONTEND_SYS_PATH": "[]", "NO_COLOR": ""},
        dossier=tmp_path,
    )
    sorties = re.findall(r"""ProgramOutput.*data=('.*'|".*"), """, fini.stdout)
    fenetre = "".join(map(ast.literal_eval, sorties))
    assert fini.stdout.count("command_name='Run'") == 6, fini.stdout[-2000:]
    assert "user_exception" not in fini.stdout
    for attendu in (
        *("\x1b[31m   ♥", "%Run main.py jouer --graine 7", "usage : ", "Erreur : --graine"),
        *("Ctrl-D", "Zoé remporte", "Verdict : correct"),
    ):
        assert attendu in fenetre


_BASTHON = """
import sys
from pyodide.console import Console
sys.path.insert(0, "bataille.pyz")
fenetre = []
with Console(stdout_callback=fenetre.append, stderr_callback=fenetre.append).redirect_streams():
    from bataille.cli import main
    codes = [main(commande.split()) for commande in {commandes}]
print("".join(fenetre), codes)
"""


def test_dans_basthon(archive):
    """Basthon écrit dans la console de Pyodide."""
    if not (MODULES / "pyodide").exists():
        pytest.skip("il faut Pyodide : npm install --prefix .venv pyodide")
    commandes = ["--graine 7 --html p.html", "--graine 7", "--help", "simuler -n 20", "--jeu 40"]
    fini = lancer(
        archive,
        commande=[trouver_programme("node"), RACINE / "tests" / "pyodide.cjs"],
        entree=_BASTHON.format(commandes=[*commandes, "web"]),
        env={"NODE_PATH": str(MODULES)},
    )
    assert fini.stdout.endswith("[0, 0, 0, 0, 2, 2]\n"), fini.stdout[-1000:] + fini.stderr[-2000:]
    assert fini.stdout.count("\nPli ") == 110 and "\x1b" not in fini.stdout


class FenetreSommaire:
    """Ni `isatty`, ni `fileno`, ni `read` : PyScripter 3, et l'ancienne console de Pyodide."""

    encoding = None

    def __init__(self, saisie):
        self.texte = io.StringIO()
        self.write, self.flush = self.texte.write, self.texte.flush
        self.readline = io.StringIO(saisie).readline


@pytest.mark.parametrize("se_dit_terminal", [False, True])
@pytest.mark.parametrize(
    ("commande", "attendu"),
    [
        ("--auto --fichier -", "Joueur 1 remporte"),
        ("--help", "usage : "),
        ("simuler -n 5 --moteur python", "5 parties"),
        ("arbitrer", "Erreur : "),
    ],
)
def test_dans_une_fenetre_sommaire(monkeypatch, commande, attendu, se_dit_terminal):
    fenetre = FenetreSommaire("A / 7\n")
    if se_dit_terminal:
        fenetre.isatty = lambda: True
    for flux in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, flux, fenetre)
    main(commande.split())
    assert attendu in fenetre.texte.getvalue()


@pytest.mark.parametrize("lancement", ["main.py", "-m bataille", "archiver.py", "pyz", "import"])
def test_python_3_7_est_refuse_en_francais(lancement, archive):
    python = trouver_programme("python3.7")
    arguments = {"pyz": [archive], "import": ["-c", "import bataille.labo"]}
    fini = lancer(
        "-B", *arguments.get(lancement, lancement.split()), commande=[python], dossier=RACINE
    )
    assert fini.returncode == 2
    assert "Python 3.8" in fini.stderr and "Python 3.7" in fini.stderr
