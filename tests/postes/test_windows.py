"""Le programme sur un vrai Python pour Windows."""

import json
import os
import shutil
import subprocess

import pytest
from lanceur import RACINE, SANS_HASARD, WINDOWS, lancer
from pseudo_terminal import Terminal

WINE = [*SANS_HASARD, "wine"]
BATAILLE = "7♠ 8♠ 9♠ / 7♥ K♥ A♥"


@pytest.fixture
def poste(tmp_path, archive):
    """Le dossier d'un élève."""
    dossier = tmp_path / "Zoé Dupont"
    shutil.copytree(RACINE / "exemples" / "corrige", dossier / "mon jeu")
    shutil.copy(archive, dossier)
    return dossier


@pytest.fixture
def windows(wine, poste):
    def executer(*commande, **env):
        env = {**wine, **env}
        return lancer(*commande, commande=WINE, env=env, dossier=poste, encodage="cp1252")

    return executer


@pytest.fixture
def cmd(windows, poste):
    def taper(ligne, **env):
        (poste / "ligne.bat").write_text(f"@{ligne}\r\n", "cp850")
        return windows("cmd", "/c", "ligne.bat", **env)

    return taper


def test_jouer_puis_arbitrer(windows, cmd, poste):
    partie = windows("python", "bataille.pyz", "--graine", 7)
    assert "+-------+" in partie.stdout and "110 plis, 144 poses" in partie.stdout
    assert cmd("python bataille.pyz --graine 7 > partie.txt").returncode == 0
    assert (poste / "partie.txt").read_bytes().decode("cp1252") == partie.stdout
    for ligne in ("arbitrer partie.txt", "arbitrer < partie.txt"):
        assert "Verdict : correct" in cmd(f"python bataille.pyz {ligne}").stdout


def test_verifier(windows, poste):
    verifier = ["python", "bataille.pyz", "verifier", "mon jeu", "--parties", 3, "--format", "json"]
    juste = windows(*verifier)
    assert (juste.returncode, json.loads(juste.stdout)["verdict"]) == (0, "correcte")

    jeu = poste / "mon jeu" / "jeu.py"
    source = jeu.read_text("utf-8").replace("tapis.append(carte2)", "pass")
    jeu.write_bytes(source.replace("\n", "\r\n").encode())
    fautif = windows(*verifier)
    verdict = json.loads(fautif.stdout)
    assert (fautif.returncode, verdict["verdict"], verdict["methode"]) == (1, "fautive", "tas")
    assert verdict["fautes"][0]["fichier"] == "jeu.py"


def test_un_tube_ferme_ne_laisse_aucune_trace(wine, poste):
    commande = "wine python bataille.pyz --jeu 2000x1 --graine 1 | head -n 2"
    fini = subprocess.run(
        [*SANS_HASARD, "bash", "-o", "pipefail", "-c", commande],
        env={**os.environ, **wine},
        cwd=poste,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    assert (fini.returncode, len(fini.stdout.splitlines()), fini.stderr) == (0, 2, b"")


_ANTIVIRUS = """
import sys, threading
sys.path.insert(0, "bataille.pyz")
from bataille.cli import main
simuler = ["simuler", "--graine", "1", "--reprise", "r.json", "-n"]
main([*simuler, "5"])
threading.Timer(1, open("r.json").close).start()
sys.exit(main([*simuler, "10"]))
"""


def test_un_fichier_retenu_un_instant(windows, poste):
    fini = windows("python", "-c", _ANTIVIRUS)
    assert fini.returncode == 0, fini.stderr
    assert json.loads((poste / "r.json").read_bytes())["etapes"][0]["totaux"]["parties"] == 10
    assert not list(poste.glob("*.tmp"))


def test_une_entree_sous_un_autre_nom(windows, poste):
    (poste / "donne.html").write_text("A / 7")
    fini = windows("python", "bataille.pyz", "--fichier", "donne.html", "--html", "DONNE.HTML")
    assert "la commande lit ce fichier" in fini.stderr
    assert (fini.returncode, (poste / "donne.html").read_text()) == (2, "A / 7")


# Sous Wine, la console ne livre les touches une à une qu'après une première lecture.
_AMORCER = (
    "import msvcrt, runpy; print('touche', flush=True); msvcrt.getwch();"
    "runpy.run_path('bataille.pyz', run_name='__main__')"
)


@pytest.mark.parametrize("touche", ["\x1b[6~", "\x1b[18~", "à"], ids=["page suivante", "F7", "à"])
def test_les_touches(wine, poste, monkeypatch, touche):
    monkeypatch.chdir(poste)
    commande = [*WINE, "python", "-c", _AMORCER]
    with Terminal("--donne", BATAILLE, commande=commande, **wine) as terminal:
        etapes = [("touche", "x"), ("cachée", touche), ("cachée", "\r"), ("visible", "q")]
        for invite, reponse in etapes:
            terminal.attendre(invite)
            terminal.taper(reponse)
        code, ecran = terminal.finir()
    assert code == 0 and "abandonnée" in ecran


@pytest.mark.parametrize("installation", ["Python310", "Program Files"])
def test_la_commande_proposee_se_colle_dans_cmd(windows, cmd, poste, installation):
    (poste.parent / installation).symlink_to(WINDOWS)
    dossier = f"Z:{poste.parent / installation}".replace("/", "\\")
    python, chemins = f"{dossier}\\python.exe", f"{dossier}\\Library\\bin"
    debut = f'cmd /c call "{python}"' if " " in installation else python
    (poste / "bataille.pyz").rename(poste / "bataille (1).pyz")
    fin = windows(python, "bataille (1).pyz", "--donne", BATAILLE, WINEPATH=chemins).stdout
    commande = fin.split("Pour rejouer cette partie : ")[1].strip()
    assert commande.startswith(f'{debut} "bataille (1).pyz" jouer')
    assert cmd(commande, WINEPATH=chemins).stdout == fin
