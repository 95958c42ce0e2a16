import json
import zipfile
from unicodedata import normalize

import pytest
from groupes import ecrire, ranger, recevoir, zipper
from hypothesis import given
from hypothesis import strategies as st

from bataille import ErreurBataille
from bataille.classe import archives
from bataille.classe.archives import Fichier
from bataille.classe.classe import Classe
from bataille.classe.programmes import lire_le_programme
from bataille.classe.reception import fournir
from bataille.classe.tri import sources
from bataille.classe.tri.dossiers import trier_les_fichiers
from bataille.classe.verifications import Verifications
from bataille.devoir.gabarit import lire_le_modele

JEU = "import random\n"
DEUX = {"main.py": "import jeu\n", "jeu.py": JEU}
NOMS = ["jeu.py", "main.py"]
CARNET = json.dumps({"cells": [{"cell_type": "code", "source": ["import jeu"]}]})
MORCEAUX = st.sampled_from(
    [
        *("main.py", "main (1).py", "jeu.py", "Ana_jeu.py", "Ana_main.py", "Bob.py", "Ana.pdf"),
        *("rapport.pdf", "Bob.txt", "Luc.rar", "Zoé_1_assignsubmission_file_a.py", "images.png"),
    ]
)
ECARTES = "(mis de côté)"


def contenus(*chemins, fournis=()):
    """Les fichiers de chaque rendu, ou la raison de ne pas le juger."""
    classe = Classe()
    fournir(classe, [Fichier(("f.py",), 0, texte.encode) for texte in fournis])
    recevoir(classe, *chemins)
    erreurs = Verifications(classe).erreurs
    trouves = {
        rendu.nom: erreurs.get(rendu.numero) or sorted(f.adresse for f in rendu.fichiers if f.nom)
        for rendu in classe.rendus_actifs
    }
    ecartes = sorted(rendu.nom for rendu in classe.rendus if rendu.ecarte)
    return {**trouves, ECARTES: ecartes} if ecartes else trouves


def depuis_un_zip(tmp_path, fichiers, **options):
    ecrire(tmp_path, {"rendus.zip": fichiers if isinstance(fichiers, bytes) else zipper(fichiers)})
    return contenus(tmp_path / "rendus.zip", **options)


class Doute(str):
    """Égal à tout message qui le contient."""

    def __eq__(self, message):
        return isinstance(message, str) and self in message


MOODLE = {
    **ranger("Zoé D'Été_12_assignsubmission_file", DEUX),
    "Zoé D'Été_12_assignsubmission_onlinetext/onlinetext.html": "",
    "Léa Roy_7_assignsubmission_file_/projet.zip": zipper({**DEUX, "__MACOSX/._jeu.py": ""}),
    "Léa Roy_8_assignsubmission_file/src/a.py": "",
}
SES_RENDUS = {
    "Léa Roy": ["projet.zip/jeu.py", "projet.zip/main.py"],
    "Léa Roy (2)": ["src/a.py"],
    "Zoé D'Été": [*NOMS, "onlinetext.html"],
}
CLASSE = {**ranger("Ana", DEUX), **ranger("Bob", DEUX)}
DISPOSITIONS = {
    "Moodle": (MOODLE, SES_RENDUS),
    "Moodle rezippé sur un Mac": (
        {normalize("NFD", f"{d}NSI/{n}"): c for n, c in MOODLE.items() for d in ("", "__MACOSX/")},
        SES_RENDUS,
    ),
    "le zip de Moodle dans un dossier": (
        {"NSI.zip": zipper(MOODLE), "notes.txt": "", "Luc/main.py": ""},
        {**SES_RENDUS, "Luc": ["main.py"], ECARTES: ["notes.txt"]},
    ),
    "Moodle sans dossiers, par groupes": (
        {
            f"{groupe}_assignsubmission_file_{nom}": code
            for groupe in ("Groupe 10_4", "Groupe 2_3", "Groupe par défaut")
            for nom, code in DEUX.items()
        },
        {"Groupe 2": NOMS, "Groupe 10": NOMS, "Groupe par défaut": NOMS},
    ),
    "Moodle, des noms composés et le même code": (
        {
            **ranger("Jean-Luc Roy_1_assignsubmission_file_", DEUX),
            **ranger("Jean-Paul Li_2_assignsubmission_file_", DEUX),
        },
        {"Jean-Luc Roy": NOMS, "Jean-Paul Li": NOMS},
    ),
    "Moodle anonyme": (
        {f"Participant_{n}_assignsubmission_file/a.py": "" for n in (13, 7)},
        {"Participant 7": ["a.py"], "Participant 13": ["a.py"]},
    ),
    "Moodle, deux classes": (
        {
            f"T{n}/{f}": ""
            for n in (1, 2)
            for f in (f"Léa_{n}_assignsubmission_file/a.py", "sujet.pdf")
        },
        {"Léa": ["a.py"], "Léa (2)": ["a.py"], ECARTES: ["T1/sujet.pdf", "T2/sujet.pdf"]},
    ),
    "un prénom qui ressemble à un mot du devoir": (
        {"TG1/Ana.py": JEU, "TG1/Bob.py": JEU, "TG2/Eve.py": JEU, "TG2/Max.py": JEU},
        {nom: [f"{nom[4:]}.py"] for nom in ("TG1/Ana", "TG1/Bob", "TG2/Eve", "TG2/Max")},
    ),
    "deux programmes du même nom dans un dossier": (
        {"Ana/main.py": JEU, "Retards/main.py": JEU, "Retards/main (1).py": f"{JEU}1"},
        {"Ana": ["main.py"], "Retards/main": ["main.py"], "Retards/main (1)": ["main (1).py"]},
    ),
    "Moodle, téléchargé deux fois": (
        {f"{n}.zip": zipper({"Léa_1_assignsubmission_file/a.py": n}) for n in "12"},
        {"Léa": Doute("deux versions"), ECARTES: ["Léa"]},
    ),
    "à plat": (
        {"Zoé.ipynb": "", "rapport_zoe.pdf": "", "Ana.py": "", "Luc.pdf": "", "README.md": ""},
        {
            "Ana": ["Ana.py"],
            "Luc": ["Luc.pdf"],
            "Zoé": ["Zoé.ipynb", "rapport_zoe.pdf"],
            ECARTES: ["README.md"],
        },
    ),
    "à plat, un nom dans un autre": (
        {"Luc.py": "", "Ana.py": "", "Jean-Luc.pdf": ""},
        {"Ana": ["Ana.py"], "Jean-Luc": ["Jean-Luc.pdf"], "Luc": ["Luc.py"]},
    ),
    "à plat, un seul a rendu du code": (
        {"Ana.py": JEU, "Luc.pdf": ""},
        {"Ana": ["Ana.py"], "Luc": ["Luc.pdf"]},
    ),
    "à plat, d'autres extensions": (
        {"Sud.py.txt": "", "Nord.pyw": "", "Est.rar": "", "Ouest.docx": ""},
        {
            "Est": Doute("zips"),
            "Nord": ["Nord.pyw"],
            "Ouest": ["Ouest.docx"],
            "Sud": ["Sud.py.txt"],
        },
    ),
    "à plat, avec un module et des données": (
        {"a.ipynb": CARNET, "b.py": "open('c.txt')", "jeu (1).py": "", "c.txt": ""},
        {"a": ["a.ipynb", "jeu (1).py"], "b": ["b.py", "c.txt"]},
    ),
    "à plat, chaque fichier signé": (
        {
            **{f"Ana_{nom}": code for nom, code in DEUX.items()},
            **{"mainBobRoy.py": "import jeu", "jeu - Bob Roy.py": "", "Bob_Roy_rapport.pdf": ""},
            **{"Luc_main.py": "import Luc_jeu", "Luc_jeu.py": ""},
        },
        {
            "Ana": ["Ana_jeu.py", "Ana_main.py"],
            "Bob Roy": ["Bob_Roy_rapport.pdf", "jeu - Bob Roy.py", "mainBobRoy.py"],
            "Luc_main": ["Luc_jeu.py", "Luc_main.py"],
        },
    ),
    "à plat, des numéros": (
        {
            f"{qui}_{nom}": code
            for qui in ("TG1_groupe2", "TG2_groupe1")
            for nom, code in DEUX.items()
        },
        {
            "TG 1 groupe 2": ["TG1_groupe2_jeu.py", "TG1_groupe2_main.py"],
            "TG 2 groupe 1": ["TG2_groupe1_jeu.py", "TG2_groupe1_main.py"],
        },
    ),
    "à plat, une signature mal écrite": (
        {"Ana_main.py": "import jeu", "Anna_jeu.py": ""},
        {"Ana_main": Doute("Anna_jeu.py"), "Anna_jeu": ["Anna_jeu.py"]},
    ),
    "à plat, téléchargés un à un": (
        {**DEUX, "main (1).py": "import jeu", "jeu (1).py": ""},
        {"main": Doute("lequel"), "main (1)": Doute("lequel"), ECARTES: ["jeu (1).py", "jeu.py"]},
    ),
    "à plat, un module pour deux": (
        {"Ana.py": "import jeu", "Bob.py": "import os, jeu", "jeu.py": ""},
        {"Ana": Doute("un autre"), "Bob": Doute("un autre"), ECARTES: ["jeu.py"]},
    ),
    "à plat, des programmes entiers sans nom": (
        {"bataille.py": JEU, "bataille (1).py": JEU},
        {"bataille": ["bataille.py"], "bataille (1)": ["bataille (1).py"]},
    ),
    "des dossiers et des zips": (
        {**ranger("T/a", DEUX), "T/b.zip": zipper(DEUX), "T/b.pdf": "", "T/c/.DS_Store": ""},
        {"a": NOMS, "b": ["b.pdf", *NOMS], "c": []},
    ),
    "le sujet à côté des rendus": (
        {
            **ranger("Rendus", CLASSE),
            "sujet.pdf": "",
            "verifier.py": lire_le_modele("verifier.py.txt"),
        },
        {"Ana": NOMS, "Bob": NOMS, ECARTES: ["sujet.pdf", "verifier.py"]},
    ),
    "le squelette à côté des rendus": (
        {**ranger("TG1", CLASSE), **DEUX},
        {"main": NOMS, "TG1/Ana": NOMS, "TG1/Bob": NOMS},
    ),
    "deux classes": (
        {**ranger("TG1", CLASSE), "TG2.zip": zipper({"Ana.py": JEU, "Zoé.py": JEU})},
        {"TG1/Ana": NOMS, "TG1/Bob": NOMS, "TG2/Ana": ["Ana.py"], "TG2/Zoé": ["Zoé.py"]},
    ),
    "deux classes, dont l'une a un seul programme": (
        {**ranger("TG1", CLASSE), "TG2/Luc/a.py": "", "TG2/Zoé/r.pdf": ""},
        {"TG1/Ana": NOMS, "TG1/Bob": NOMS, "TG2/Luc": ["a.py"], "TG2/Zoé": ["r.pdf"]},
    ),
    "les rapports à part": (
        {**ranger("Programmes", CLASSE), "Rapports/Ana.pdf": "", "Rapports/Luc.pdf": ""},
        {"Ana": ["Ana.pdf", *NOMS], "Bob": NOMS, "Luc": ["Luc.pdf"]},
    ),
    "un élève qui garde tout": (
        {
            **ranger("Ana", {**DEUX, "test_jeu.py": "import jeu", "ancien/main.py": JEU}),
            **{"Bob/src/main.py": JEU, "Bob/tests/test.py": "", "Bob/Bob.pdf": ""},
        },
        {
            "Ana": ["ancien/main.py", *NOMS, "test_jeu.py"],
            "Bob": ["Bob.pdf", "src/main.py", "tests/test.py"],
        },
    ),
    "un seul a rendu du code": ({**ranger("a", DEUX), "b/x.txt": ""}, {"a": NOMS, "b": ["x.txt"]}),
    "un zip dans un zip": ({"T.zip": zipper(CLASSE)}, {"Ana": NOMS, "Bob": NOMS}),
    "un seul rendu": (
        ranger("Ana", {**DEUX, "jeu.py": "import main", "r.pdf": ""}),
        {"Ana": [*NOMS, "r.pdf"]},
    ),
    "un seul rendu, venu de la page": (
        ranger("Ana", {"projet.zip": zipper(DEUX), "rapport.pdf": ""}),
        {"Ana": ["projet.zip/jeu.py", "projet.zip/main.py", "rapport.pdf"]},
    ),
}


@pytest.mark.parametrize("nom", DISPOSITIONS)
def test_chaque_disposition_en_zip_comme_en_dossier(nom, tmp_path):
    fichiers, attendu = DISPOSITIONS[nom]
    assert attendu == depuis_un_zip(tmp_path, fichiers)
    assert attendu == contenus(ecrire(tmp_path / "rendus", fichiers))


def test_l_ordre_est_celui_d_un_dictionnaire(tmp_path):
    noms = ["Émile", "groupe 2", "Groupe 10", "Zoé"]
    assert list(depuis_un_zip(tmp_path, {f"{nom}/a.py": "" for nom in sorted(noms)})) == noms


def test_un_module_fourni_sert_a_tous(tmp_path):
    fichiers = {"Ana.py": "import pile", "Bob.py": "import pile", "pile.py": "x = 1"}
    assert depuis_un_zip(tmp_path, fichiers, fournis=["x = 1\r\n"]) == {
        "Ana": ["Ana.py", "pile.py"],
        "Bob": ["Bob.py", "pile.py"],
    }


@given(st.lists(st.lists(MORCEAUX, min_size=1, max_size=3), min_size=1, max_size=8))
def test_chaque_fichier_est_dans_un_seul_rendu_ou_mis_de_cote(chemins):
    fichiers = {
        (*(nom.partition(".")[0] for nom in chemin[:-1]), chemin[-1]): rang
        for rang, chemin in enumerate(chemins)
    }
    code = "import random, jeu"
    tous = [Fichier(chemin, rang, code.encode) for chemin, rang in sorted(fichiers.items())]
    tri = trier_les_fichiers(tous, "classe")
    tailles = [fichier.taille for rendu in tri.rendus for fichier in rendu.fichiers]
    assert len(set(tailles)) == len(tailles) == len(fichiers) - len(tri.ecartes)


@pytest.mark.parametrize("encodage", ["cp850", "utf-8"])
def test_les_accents_d_un_zip_qui_ne_dit_pas_son_encodage(encodage, tmp_path):
    nom = "Éloïse À".encode(encodage)
    archive = zipper({"#" * len(nom) + "/a.py": "", "b/b.py": ""}).replace(b"#" * len(nom), nom)
    assert list(depuis_un_zip(tmp_path, archive)) == ["b", "Éloïse À"]


def test_rien_n_est_ecrit_ni_lu_hors_de_sa_place(tmp_path):
    noms = ["a/../../x.py", "/a/y.py", "a\\..\\..\\z.py", "a/C:/con.py", "b/b.py"]
    assert depuis_un_zip(tmp_path, dict.fromkeys(noms, "")) == {
        "a": ["C:/con.py", "x.py", "y.py", "z.py"],
        "b": ["b.py"],
    }
    programme = lire_le_programme(
        "a", [Fichier(("C:", "con.py"), 0, bytes), Fichier(("x.py",), 0, bytes)]
    )
    assert list(programme.contenus()) == ["C_/_con.py", "x.py"]
    classe = ecrire(tmp_path / "classe", {"a/a.py": "", "b/b.py": ""})
    (classe / "a" / "lien.py").symlink_to(tmp_path / "rendus.zip")
    assert "n'est pas suivi" in contenus(classe)["a"]


def test_trop_de_fichiers_a_plat(tmp_path):
    with pytest.raises(ErreurBataille, match="limite est de 1 000"):
        depuis_un_zip(tmp_path, {f"{n}.pdf": "" for n in range(1001)})


def emboiter(fois):
    return zipper({"z.zip": emboiter(fois - 1)} if fois > 1 else DEUX)


@pytest.mark.parametrize(
    ("fabriquer", "message"),
    [
        (lambda: b"PK pas un zip", "n'est pas un zip"),
        (lambda: zipper({"gros.py": bytes(sources.TAILLE_MAX + 1)}), "limite de 50 Mo"),
        (lambda: zipper({f"{n % 9}/{n}.txt": "" for n in range(1001)}), "limite de 1 000 fichiers"),
        (lambda: zipper({"d/" * 20 + "a.py": ""}), "limite de 20 sous-dossiers"),
        (lambda: emboiter(5), "limite de 4 zips emboîtés"),
    ],
)
def test_un_rendu_refuse_ne_gate_que_sa_ligne(fabriquer, message, tmp_path):
    trouves = depuis_un_zip(tmp_path, {"a/p.zip": fabriquer(), "b/p.zip": emboiter(3)})
    assert message in trouves["a"]
    assert trouves["b"] == [f"p.zip/z.zip/z.zip/{nom}" for nom in NOMS]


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
    trouves = contenus(tmp_path / "r.zip")
    assert message in trouves["a"] and trouves["b"] == ["b.py"]


@pytest.mark.parametrize(
    ("module", "limite"),
    [
        (archives, "ZIP_MAX"),
        (archives, "ENTREES_MAX"),
        (sources, "RENDUS_MAX"),
        (sources, "TOTAL_MAX"),
    ],
)
def test_les_limites_de_toute_la_classe(module, limite, tmp_path, monkeypatch):
    monkeypatch.setattr(module, limite, 2)
    with pytest.raises(ErreurBataille, match="limite"):
        depuis_un_zip(tmp_path, MOODLE)
