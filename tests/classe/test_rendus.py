import json
import os
import zipfile
from unicodedata import normalize

import pytest
from groupes import ecrire, ranger, zipper

from bataille import ErreurBataille
from bataille.classe import archives, rendus
from bataille.classe.rendus import deballer

DEUX = {"main.py": "import jeu\n", "jeu.py": "x = 1\n"}
NOMS = ["jeu.py", "main.py"]
CARNET = json.dumps({"cells": [{"cell_type": "code", "source": ["import jeu"]}]})


def contenus(source, travail):
    return {
        rendu.nom: rendu.erreur
        or sorted(c.relative_to(rendu.dossier).as_posix() for c in rendu.dossier.rglob("*.*"))
        for rendu in deballer(source, travail)
    }


def depuis_un_zip(tmp_path, fichiers):
    ecrire(tmp_path, {"rendus.zip": fichiers if isinstance(fichiers, bytes) else zipper(fichiers)})
    return contenus(tmp_path / "rendus.zip", tmp_path / "travail")


MOODLE = {
    **ranger("Zoé D'Été_12_assignsubmission_file", DEUX),
    "Zoé D'Été_12_assignsubmission_onlinetext/onlinetext.html": "",
    "Léa Roy_7_assignsubmission_file_/projet.zip": zipper({**DEUX, "__MACOSX/._jeu.py": ""}),
    "Léa Roy_8_assignsubmission_file/src/a.py": "",
}
SES_RENDUS = {
    "Léa Roy": ["projet/jeu.py", "projet/main.py"],
    "Léa Roy (2)": ["src/a.py"],
    "Zoé D'Été": [*NOMS, "onlinetext.html"],
}
DISPOSITIONS = {
    "Moodle": (MOODLE, SES_RENDUS),
    "Moodle rezippé sur un Mac": (
        {normalize("NFD", f"{d}NSI/{n}"): c for n, c in MOODLE.items() for d in ("", "__MACOSX/")},
        SES_RENDUS,
    ),
    "le zip de Moodle dans un dossier": ({"NSI.zip": zipper(MOODLE), "notes.txt": ""}, SES_RENDUS),
    "Moodle sans dossiers, par groupes": (
        {
            f"{groupe}_assignsubmission_file_{nom}": code
            for groupe in ("Groupe 10_4", "Groupe 2_3", "Groupe par défaut")
            for nom, code in DEUX.items()
        },
        {"Groupe 2": NOMS, "Groupe 10": NOMS, "Groupe par défaut": NOMS},
    ),
    "un ancien Moodle, par groupes": (
        {
            **ranger("T-1-Ana Lee_1_assignsubmission_file_", DEUX),
            **ranger("T-1-Jean-Luc Roy_2_assignsubmission_file_", DEUX),
            "T-2-Zoé Li_3_assignsubmission_file_/a.py": "",
        },
        {"T-1 (Ana Lee, Jean-Luc Roy)": NOMS, "T-2-Zoé Li": ["a.py"]},
    ),
    "à plat": (
        {"Zoé.ipynb": "", "rapport_zoe.pdf": "", "Ana.py": "", "Luc.pdf": "", "README.md": ""},
        {"Ana": ["Ana.py"], "Luc": ["Luc.pdf"], "Zoé": ["Zoé.ipynb", "rapport_zoe.pdf"]},
    ),
    "à plat, avec un module": (
        {"a.ipynb": CARNET, "b.ipynb": "", "jeu (1).py": ""},
        {"a": ["a.ipynb", "jeu (1).py"], "b": ["b.ipynb"]},
    ),
    "des dossiers et des zips": (
        {**ranger("T/a", DEUX), "T/b.zip": zipper(DEUX), "T/b.pdf": "", "T/c/.DS_Store": ""},
        {"a": NOMS, "b": ["b.pdf", "b/jeu.py", "b/main.py"], "c": []},
    ),
    "un seul a rendu du code": ({**ranger("a", DEUX), "b/x.txt": ""}, {"a": NOMS, "b": ["x.txt"]}),
    "un zip dans un zip": (
        {"T.zip": zipper({**ranger("a", DEUX), **ranger("b", DEUX)})},
        {"a": NOMS, "b": NOMS},
    ),
    "un seul rendu": (
        ranger("Ana", {**DEUX, "jeu.py": "import main", "r.pdf": ""}),
        {"Ana": [*NOMS, "r.pdf"]},
    ),
}


@pytest.mark.parametrize("nom", DISPOSITIONS)
def test_chaque_disposition_en_zip_comme_en_dossier(nom, tmp_path):
    fichiers, attendu = DISPOSITIONS[nom]
    assert list(depuis_un_zip(tmp_path, fichiers).items()) == list(attendu.items())
    assert contenus(ecrire(tmp_path / "rendus", fichiers), tmp_path / "autre") == attendu


@pytest.mark.parametrize("encodage", ["cp850", "utf-8"])
def test_les_accents_d_un_zip_qui_ne_dit_pas_son_encodage(encodage, tmp_path):
    nom = "Éloïse À".encode(encodage)
    archive = zipper({"#" * len(nom) + "/a.py": "", "b/b.py": ""}).replace(b"#" * len(nom), nom)
    assert list(depuis_un_zip(tmp_path, archive)) == ["b", "Éloïse À"]


def test_rien_n_est_ecrit_ni_lu_hors_de_sa_place(tmp_path):
    noms = ["a/../../x.py", "/a/y.py", "a\\..\\..\\z.py", "a/C:/con.py", "b/b.py"]
    assert depuis_un_zip(tmp_path, dict.fromkeys(noms, "")) == {
        "a": ["C_/_con.py", "x.py", "y.py", "z.py"],
        "b": ["b.py"],
    }
    assert sorted(os.listdir(tmp_path)) == ["rendus.zip", "travail"]
    classe = ecrire(tmp_path / "classe", {"a/a.py": "", "b/b.py": ""})
    (classe / "a" / "lien.py").symlink_to(tmp_path / "rendus.zip")
    assert contenus(classe, tmp_path / "autre")["a"] == ["a.py"]


def test_trop_de_fichiers_a_plat(tmp_path):
    with pytest.raises(ErreurBataille, match="limite est de 1 000"):
        depuis_un_zip(tmp_path, {f"{n}.pdf": "" for n in range(1001)})


def emboiter(fois):
    return zipper({"z.zip": emboiter(fois - 1)} if fois > 1 else DEUX)


@pytest.mark.parametrize(
    ("fabriquer", "message"),
    [
        (lambda: b"PK pas un zip", "n'est pas un zip"),
        (lambda: zipper({"gros.py": bytes(rendus.TAILLE_MAX)}), "limite de 50 Mo"),
        (lambda: zipper({f"{n}.py": "" for n in range(1000)}), "limite de 1 000 fichiers"),
        (lambda: zipper({"d/" * 20 + "a.py": ""}), "limite de 20 sous-dossiers"),
        (lambda: emboiter(4), "limite de 3 zips emboîtés"),
    ],
)
def test_un_rendu_refuse_ne_gate_que_sa_ligne(fabriquer, message, tmp_path):
    trouves = depuis_un_zip(tmp_path, {"a/p.zip": fabriquer(), "b/p.zip": emboiter(3)})
    assert message in trouves["a"]
    assert trouves["b"] == ["p/z/z/jeu.py", "p/z/z/main.py"]


@pytest.mark.parametrize(
    ("champ", "valeur", "message"),
    [
        ("file_size", 10, "abîmé"),
        ("flag_bits", 1, "mot de passe"),
        ("compress_type", 12, "compressé"),
    ],
)
def test_une_entree_illisible(champ, valeur, message, tmp_path):
    with zipfile.ZipFile(tmp_path / "r.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/a.py", bytes(10**6))
        archive.writestr("b/b.py", "")
        setattr(archive.getinfo("a/a.py"), champ, valeur)
    trouves = contenus(tmp_path / "r.zip", tmp_path / "travail")
    assert message in trouves["a"] and trouves["b"] == ["b.py"]


@pytest.mark.parametrize(
    ("module", "limite"),
    [
        (archives, "ZIP_MAX"),
        (archives, "ENTREES_MAX"),
        (rendus, "RENDUS_MAX"),
        (rendus, "TOTAL_MAX"),
    ],
)
def test_les_limites_de_toute_la_classe(module, limite, tmp_path, monkeypatch):
    monkeypatch.setattr(module, limite, 2)
    with pytest.raises(ErreurBataille, match="limite"):
        depuis_un_zip(tmp_path, MOODLE)
