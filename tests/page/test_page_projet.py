"""Les fichiers de l'élève, du dépôt au zip, sans navigateur."""

import io
import json
import shutil
from base64 import b64decode
from zipfile import ZipFile

import pytest
from sujets import ecrire_le_sujet

from bataille.coeur.erreurs import ErreurBataille
from bataille.devoir.devoir import Devoir
from bataille.page.eleve import projet, rendu, sujet


@pytest.fixture
def deposer(tmp_path_factory):
    def ouvrir(contenus):
        dossier = tmp_path_factory.mktemp("depot")
        for nom, contenu in contenus.items():
            (dossier / nom).parent.mkdir(parents=True, exist_ok=True)
            (dossier / nom).write_bytes(contenu)
        return projet.ouvrir(str(dossier))

    return ouvrir


def textes(fichiers):
    return {fichier["nom"]: fichier.get("texte") for fichier in fichiers}


def exporter(fichiers, nom):
    travail = {"fichiers": fichiers, "fiche": None, "jeu": "32", "reglages": ""}
    return b64decode(rendu.exporter(travail, nom)["octets"])


@pytest.mark.parametrize("jeu", ["32", "54"])
def test_le_zip_du_sujet_donne_le_squelette(deposer, tmp_path, jeu):
    ecrire_le_sujet(tmp_path / "sujet", Devoir(jeu_impose=jeu))
    (tmp_path / "sujet/essai.py").write_bytes(b"print(1)")
    shutil.make_archive(str(tmp_path / "kit"), "zip", tmp_path, "sujet")
    ouverts = deposer({"kit.zip": (tmp_path / "kit.zip").read_bytes()})
    du_kit = {nom: (tmp_path / "sujet" / nom).read_text("utf-8") for nom in textes(ouverts)}
    assert textes(ouverts) == du_kit
    assert du_kit.keys() == {*textes(sujet.squelette(jeu)), "essai.py"}


def test_le_zip_rendu_se_rouvre_a_l_octet_pres(deposer):
    contenus = {"code/é.py": b"# \xe9\r\n", "images/a.png": b"\x89PNG\0", "rapport.pdf": b"%PDF"}
    archive = exporter(deposer(contenus), None)
    assert projet.contenus(deposer({"projet.zip": archive})) == contenus


def test_le_zip_d_une_classe_est_refuse(deposer):
    with ZipFile(flux := io.BytesIO(), "w") as archive:
        for eleve in ("Léa_1", "Zoé_2"):
            archive.writestr(f"{eleve}_assignsubmission_file/main.py", "print(1)")
    with pytest.raises(ErreurBataille, match="plusieurs rendus"):
        deposer({"classe.zip": flux.getvalue()})


def test_un_carnet_retouche_garde_ses_cellules_de_texte(deposer):
    cellules = [
        {"cell_type": "markdown", "source": "# Titre"},
        {"cell_type": "code", "source": "%%writefile jeu.py\nx = 1\n"},
        {"cell_type": "code", "source": "a = 1", "outputs": ["gardée"]},
        {"cell_type": "code", "source": "b = 1"},
        {"cell_type": "markdown", "source": "Suite"},
        {"cell_type": "code", "source": "c = 1", "outputs": ["périmée"]},
    ]
    origine = json.dumps({"cells": cellules, "metadata": {"a": 1}}).encode()
    carnet, module = ouverts = deposer({"c.ipynb": origine})
    assert projet.contenus(ouverts)["c.ipynb"] == origine
    module["texte"] = "x = 2\n"
    retouche = carnet["texte"].replace("# [cellule 3]\nb = 1\n", "").replace("c = 1", "c = 2")
    carnet["texte"] = f"z = 0\n{retouche}# [cellule 9]\nd = 1\n"
    rendu = json.loads(exporter(ouverts, "c.ipynb"))
    assert [("".join(c["source"]), c.get("outputs")) for c in rendu["cells"]] == [
        ("# Titre", None),
        ("%%writefile jeu.py\nx = 2\n", []),
        ("z = 0", []),
        ("a = 1", ["gardée"]),
        ("Suite", None),
        ("c = 2", []),
        ("d = 1", []),
    ]
    assert rendu["metadata"] == {"a": 1}
    assert projet.contenus(projet.renumeroter(ouverts)) == projet.contenus(ouverts)


def test_le_sujet_de_la_page_ne_renvoie_a_aucun_autre_outil():
    enonce = sujet.enonce("32")
    assert "volet Rapport" in enonce
    assert [mot for mot in ("Thonny", ".pyz", ".ipynb", "verifier.py") if mot in enonce] == []
