import json
from xml.etree import ElementTree

import pytest
from lanceur import RACINE, lancer, lancer_json, trouver_programme
from sujets import ecrire_le_sujet

from bataille import CARTES, Card, File, Partie, Pile, Regles
from bataille.labo import simuler

LECON = RACINE / "exemples" / "lecon.ipynb"


@pytest.mark.parametrize(
    ("objet", "texte"),
    [
        (Card(13, 0, jeu=54), "J"),
        (Pile(), "pile vide"),
        (Pile(["<b>&\0", [1]]), "'<b>&\\x00'"),
        (Pile(CARTES), "(7, 3)"),
        (File(range(1000)), "et 946 de plus"),
        (File([(12, 0), (13, 1)]), "tête"),
        (Partie(None, Regles(jeu="500x4", joueurs=8, max_plis=700), 1), "interrompue"),
        (Partie([[(0, 0), (1, 0), (3, 0)], [(2, 0), (4, 0)]]), "la boucle"),
        (simuler(20, graine=1, moteur="python"), "20 parties"),
        (simuler(2, Regles(max_plis=1), graine=1, moteur="python"), "interrompues"),
    ],
    ids=lambda valeur: valeur if isinstance(valeur, str) else type(valeur).__name__,
)
def test_chaque_objet_a_son_image(objet, texte):
    assert texte in "".join(ElementTree.fromstring(objet._repr_svg_()).itertext())


@pytest.mark.parametrize("distribuee", [True, False], ids=["sujet", "depot"])
def test_la_lecon_tourne_la_ou_elle_est(distribuee, tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="nbclient n'est pas installé")
    import nbformat

    if distribuee:
        ecrire_le_sujet(tmp_path)
    dossier = tmp_path if distribuee else LECON.parent
    carnet = nbformat.read(dossier / LECON.name, as_version=4)
    # Le projet est peut-être installé : on le cache, pour que le carnet le trouve de lui-même.
    cacher = f"import sys\nsys.path[:] = [p for p in sys.path if p != {str(RACINE)!r}]"
    carnet.cells.insert(0, nbformat.v4.new_code_cell(cacher))
    carnet.cells[-1].source = "print(sys.modules['bataille'].__file__)"
    nbclient.NotebookClient(carnet, resources={"metadata": {"path": dossier}}).execute()
    sorties = [sortie for cellule in carnet.cells for sortie in cellule.get("outputs", ())]
    assert sum("image/svg+xml" in sortie.get("data", ()) for sortie in sorties) == 9
    chemin = "".join(sortie.text for sortie in carnet.cells[-1].outputs)  # parfois en deux morceaux
    assert ("bataille.pyz" if distribuee else "exemples/..") in chemin


def test_sous_pyodide(archive):
    modules = RACINE / ".venv" / "node_modules"
    if not (modules / "pyodide").exists():
        pytest.skip("il faut Pyodide : npm install --prefix .venv pyodide")
    cellules = json.loads(LECON.read_text("utf-8"))["cells"]
    programme = ["".join(c["source"]) for c in cellules if c["cell_type"] == "code"]
    options = ["--jeu", "54", "--ramassage", "hasard", "--graine", str(2**53 - 1)]
    programme += ["Partie()._repr_svg_(), simuler(9)._repr_svg_()", "from bataille.cli import main"]
    programme += ["main(['--graine', '7'])", f"main({[*options, '--format', 'json']})"]
    fini = lancer(
        archive,
        commande=[trouver_programme("node"), RACINE / "tests" / "pyodide.cjs"],
        entree="\n".join(programme),
        env={"NODE_PATH": str(modules)},
    )
    assert "110 plis, 144 poses" in fini.stdout, fini.stderr
    assert json.loads(fini.stdout.splitlines()[-1]) == lancer_json(*options)
