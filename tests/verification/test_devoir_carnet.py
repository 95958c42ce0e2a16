"""Le projet.ipynb du sujet, vierge, à moitié fait ou fini : enregistré, ou dans son noyau."""

import json
import re

import pytest
from squelettes import lettres
from sujets import NOMS_DU_COURS, devoir_de, ecrire_le_sujet

from bataille import verifier
from bataille.devoir.corrige import corrige

DEVOIR = devoir_de(f"[devoir]\nforme = carnet\ncachees = 0\nstructures = cours.py\n{NOMS_DU_COURS}")
# Par étapes faites : leurs états, et un mot de la réponse.
AVANCEMENTS = {
    "": ("vv----", "étape 3 à écrire"),
    "36": ("vvv--v", "étape 4 à écrire"),
    "3456": ("vvvvvv", "Verdict : correct"),
}


def ecrire_le_projet(dossier, faites):
    """Le chemin du carnet, dans son sujet, où ces étapes sont celles du corrigé."""
    chemin = ecrire_le_sujet(dossier, DEVOIR) / "projet.ipynb"
    carnet = json.loads(chemin.read_text("utf-8"))
    for cellule, faite in zip(carnet["cells"], json.loads(corrige(DEVOIR)[chemin.name])["cells"]):
        if re.match(f"# Étape [0{faites}]", cellule["source"][0]):
            cellule["source"] = faite["source"]
    chemin.write_text(json.dumps(carnet), "utf-8")
    return chemin


def controler(texte, faites):
    assert AVANCEMENTS[faites][1] in texte and "Étape 2, la File : fournie" in texte, texte
    assert not re.search(r"(jeu|main|verifier)\.py|lecon|échoue", texte), texte


@pytest.mark.parametrize("faites", AVANCEMENTS)
def test_le_carnet_enregistre(faites, tmp_path):
    for programme in (ecrire_le_projet(tmp_path, faites), tmp_path):
        verification = verifier(programme, parties=2)
        assert lettres(verification) == AVANCEMENTS[faites][0], verification
        controler(str(verification), faites)


def test_sa_derniere_cellule_ne_cache_pas_une_fonction_bataille(tmp_path):
    chemin = ecrire_le_projet(tmp_path, "3456")
    texte = chemin.read_text("utf-8").replace(
        " jouer_bataille(tas1, tas2, [", " bataille(tas1, tas2, ["
    )
    aide = r"def bataille(*tout):\n    jouer_bataille(*tout)\n\ndef jouer_bataille("
    chemin.write_text(texte.replace("def jouer_bataille(", aide), "utf-8")
    assert verifier(chemin, parties=2).verdict == "correcte"


@pytest.mark.parametrize("faites", AVANCEMENTS)
def test_le_carnet_dans_son_noyau(faites, tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="nbclient n'est pas installé")
    import nbformat

    carnet = nbformat.read(ecrire_le_projet(tmp_path, faites), as_version=4)
    ressources = {"metadata": {"path": tmp_path}}
    nbclient.NotebookClient(carnet, resources=ressources, allow_errors=True).execute()
    (sortie,) = carnet.cells[-1].outputs
    controler(sortie.get("evalue") or sortie["data"]["text/plain"], faites)
