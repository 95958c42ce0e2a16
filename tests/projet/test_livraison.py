"""Le programme tel qu'on le reçoit : une archive, un paquet installé, un autre Python."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
from urllib.request import ProxyHandler, build_opener

import pytest
from lanceur import RACINE, lancer, lancer_json, refus, trouver_programme

import bataille
import bataille.labo
from bataille.outils.extras import EXTRAS, installation


def essayer_le_programme_nu(commande, dossier):
    """Tout ce qui ne demande que la bibliothèque standard, loin du dépôt."""
    ici = {"commande": commande, "dossier": dossier}
    partie = ["--jeu", 54, "--ramassage", "hasard", "--graine", 12]
    assert lancer_json(*partie, **ici) == lancer_json(*partie)
    assert lancer_json("--exemple", "boucle", **ici)["cycle"] == {"debut": 3, "periode": 6}
    assert lancer_json("enumerer", "--jeu", "5x1", **ici)["infinies"] == 30
    assert lancer_json("simuler", "-n", 20, "--coeurs", 2, **ici)["parties"] == 20
    assert lancer("codingame", entree="1 AD 1 KD", **ici).stdout == "1 1\n"
    dessins = lancer(*partie, "--html", "p.html", "--format", "dessin", **ici)
    assert dessins.returncode == 0 and "<svg" in (dossier / "p.html").read_text("utf-8")
    assert (
        lancer_json("arbitrer", entree=lancer(*partie, **ici).stdout, **ici)["verdict"]
        == "correcte"
    )
    assert lancer("rapport", "--modele", "r.md", **ici).returncode == 0
    assert "l'extra « rapport »" in refus("rapport", "r.md", **ici)

    assert re.search(
        r"(?s)^usage : .*\noptions :\n.*affiche cette aide", lancer("jouer", "-h", **ici).stdout
    )
    assert "--format : « jsn » n'existe pas (au choix : dessin," in refus("--format", "jsn", **ici)
    assert "--graine : il manque la valeur" in refus("--graine", **ici)

    serveur = [*commande, "web", "--port", "0", "--sans-navigateur"]
    with subprocess.Popen(serveur, cwd=dossier, stdout=subprocess.PIPE, text=True) as processus:
        try:
            adresse = processus.stdout.readline().strip()
            with build_opener(ProxyHandler({})).open(adresse) as page:
                assert b"<title>" in page.read()
        finally:
            processus.kill()


@pytest.mark.parametrize("python", ["celui des tests", "python3.8", "python-recent"])
def test_l_archive_sur_un_python_nu(python, archive, tmp_path):
    chemin = sys.executable if " " in python else trouver_programme(python)
    essayer_le_programme_nu([chemin, "-S", "-W", "error", str(archive)], tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="les chemins de ce test sont ceux d'Unix")
def test_le_paquet_installe(tmp_path):
    for module in ("build", "hatchling", "typst", "matplotlib"):
        pytest.importorskip(module, reason=f"{module} n'est pas installé")
    construit = lancer("-m", "build", "-n", "-o", tmp_path, RACINE, commande=[sys.executable])
    assert construit.returncode == 0, construit.stderr
    (roue,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    pip = [tmp_path / "env" / "bin" / "pip"]
    assert lancer("install", "--no-index", roue, commande=pip).returncode == 0
    (installe,) = tmp_path.glob("env/lib/*/site-packages")
    assert (installe / "bataille" / "py.typed").exists()
    assert (installe / "bataille" / "exemples" / "lecon.ipynb").exists()

    ici = {"commande": [str(tmp_path / "env" / "bin" / "bataille")], "dossier": tmp_path}
    essayer_le_programme_nu(**ici)
    assert f"{tmp_path}/env/bin/python" in refus("rapport", "r.md", **ici)

    # On lui prête les extras de l'environnement des tests.
    (installe / "extras.pth").write_text(sysconfig.get_path("purelib"))
    assert lancer("rapport", "r.md", **ici).returncode == 0
    assert lancer("simuler", "-n", 20, "--graphique", "g.pdf", **ici).returncode == 0
    assert [(tmp_path / nom).read_bytes()[:4] for nom in ("r.pdf", "g.pdf")] == [b"%PDF"] * 2


def test_la_commande_d_installation_nomme_tout_l_extra():
    projet = (RACINE / "pyproject.toml").read_text("utf-8")
    for extra, bibliotheques in EXTRAS.items():
        (declarees,) = re.findall(rf"(?ms)^{extra} = \[(.*?)\]$", projet)
        assert re.findall(r'"(\w[\w-]*(?:==[\d.]+)?)', declarees) == bibliotheques.split()
        assert installation(extra).endswith(f"-m pip install -U {bibliotheques}")


def test_une_partie_ne_charge_que_le_necessaire():
    sonde = "import sys; from bataille.cli import main; main([]); print(*sys.modules)"
    modules = lancer("-c", sonde, commande=[sys.executable], dossier=RACINE).stdout.split("\n")[-2]
    assert "bataille.coeur.table" in modules
    assert not re.search(r"numpy|numba|http|bataille\.(labo|web|arbitre|rapport)", modules)


def test_l_interface_stable_est_documentee():
    manuel = (RACINE / "docs/reference/python.md").read_text("utf-8")
    noms = bataille.__all__ + bataille.labo.__all__
    assert [nom for nom in noms if f"`{nom}" not in manuel] == []
