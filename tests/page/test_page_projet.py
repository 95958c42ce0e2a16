"""Ce que l'élève dépose dans la page, et ce qu'il en sort, sans navigateur."""

import io
import json
import shutil
from base64 import b64decode
from zipfile import ZipFile

import pytest
from sujets import ecrire_le_sujet

from bataille.coeur.erreurs import ErreurBataille
from bataille.devoir.devoir import Devoir
from bataille.page.eleve import projet, sujet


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


def fichiers(*noms, texte):
    return [{"nom": nom, "texte": texte} for nom in noms]


@pytest.mark.parametrize("jeu", ["32", "54"])
def test_le_zip_du_sujet_donne_le_squelette(deposer, tmp_path, jeu):
    ecrire_le_sujet(tmp_path / "sujet", Devoir(jeu_impose=jeu))
    (tmp_path / "sujet/essai.py").write_bytes(b"print(1)")
    shutil.make_archive(str(tmp_path / "kit"), "zip", tmp_path, "sujet")
    ouverts = deposer({"kit.zip": (tmp_path / "kit.zip").read_bytes()})
    assert textes(ouverts) == {**textes(sujet.squelette(jeu)), "essai.py": "print(1)"}


def test_le_zip_rendu_se_rouvre_a_l_octet_pres(deposer):
    contenus = {"code/é.py": b"# \xe9\r\n", "images/a.png": b"\x89PNG\0", "rapport.pdf": b"%PDF"}
    archive = b64decode(projet.exporter(deposer(contenus), None))
    assert projet.contenus(deposer({"projet.zip": archive})) == contenus


def test_le_zip_d_une_classe_est_refuse(deposer):
    with ZipFile(flux := io.BytesIO(), "w") as archive:
        for eleve in ("Léa_1", "Zoé_2"):
            archive.writestr(f"{eleve}_assignsubmission_file/main.py", "print(1)")
    with pytest.raises(ErreurBataille, match="plusieurs rendus"):
        deposer({"classe.zip": flux.getvalue()})


@pytest.mark.parametrize(
    ("noms", "attendus"),
    [
        (["jeu.py"], [{"jeu.py": "neuf", "main.py": "vieux"}]),
        (["a.md"], [{"jeu.py": "vieux", "main.py": "vieux", "a.md": "neuf"}]),
        (["a.py"], [{"jeu.py": "vieux", "main.py": "vieux", "a.py": "neuf"}, {"a.py": "neuf"}]),
        (
            ["jeu (1).py"],
            [
                {"jeu.py": "neuf", "main.py": "vieux"},
                {"jeu.py": "vieux", "main.py": "vieux", "jeu (1).py": "neuf"},
            ],
        ),
    ],
)
def test_dans_le_doute_un_depot_pose_une_question(noms, attendus):
    anciens = [{**f, "octets": "dmlldXg="} for f in fichiers("jeu.py", "main.py", texte="vieux")]
    reponse = projet.proposer(anciens, fichiers(*noms, texte="neuf"))
    assert [textes(choix["fichiers"]) for choix in reponse["choix"]] == attendus
    assert bool(reponse["question"]) == (len(attendus) > 1)


def test_un_depot_ne_remplace_pas_sans_question_un_texte_ecrit_dans_la_page(deposer):
    anciens = fichiers("jeu.py", texte="vieux")
    assert not projet.proposer(anciens, anciens)["question"]
    reponse = projet.proposer(anciens, fichiers("jeu.py", "a.py", texte="neuf"))
    assert "Versions" in reponse["question"]
    assert [textes(choix["fichiers"]) for choix in reponse["choix"]] == [
        {"jeu.py": "neuf", "a.py": "neuf"},
        {"jeu.py": "vieux", "a.py": "neuf"},
    ]
    avant, apres = (
        deposer({"c.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": s}]}).encode()})
        for s in ("a = 1", "a = 2")
    )
    assert not projet.proposer(avant, apres)["question"]
    avant[0]["texte"] += "b = 1"
    assert projet.proposer(avant, apres)["question"]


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
    rendu = json.loads(b64decode(projet.exporter(ouverts, "c.ipynb")))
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
