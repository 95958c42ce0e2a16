"""Ce qu'une version publiée a gardé d'une correction s'ouvre en entier dans les suivantes.

`dossier-29e8f46.zip` a les rendus, et le dossier que cette version en a écrit, sans `lecture/`.
Dans sa feuille, le 18 de Léa, son commentaire et « équipe : 13 » sont tapés après la dernière
commande. `classe-v1.bataille` est un fichier de classe de la version 1, et `classe-v1.csv` sa
feuille. Aucun ne doit être refait.
"""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from professeur import FEUILLE, Professeur, colonne, deposer, lire_un_csv, retour, taper

from bataille.classe import sauvegarde

DOSSIER = Path(__file__).with_name("publie")
COMMANDE = ["rendus.zip", "Dan Morel.zip", "Zoé Lenoir.zip", "--remplacer"]
NOTES = {
    "Ana Roy": "14",
    "Bob Petit": "14",
    "Cléo Blanc": "14",
    "Dan Morel": "11",
    "Inès Faure": "13",
    "Noé Garnier": "13",
    "Léa Martin (n° 13)": "9,5",
    "Léa Martin (n° 14)": "18",
    "Zoé Lenoir": "8",
}


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    return Professeur(tmp_path, monkeypatch, capsys)


@pytest.fixture
def ancien(prof):
    with ZipFile(DOSSIER / "dossier-29e8f46.zip") as archive:
        archive.extractall()
    return prof


def equipiers(nom):
    equipes = colonne("Équipe")
    return [autre for autre in equipes if equipes[autre] == equipes[nom]]


def test_un_ancien_dossier_garde_tout(ancien):
    tapee, retouchee = FEUILLE.read_bytes(), retour("Bob Petit")
    for arguments in (COMMANDE, COMMANDE[:-1], COMMANDE[:1]):
        ancien.reussir(*arguments)
        assert colonne("Note") == NOTES
        assert {nom: texte for nom, texte in colonne("Commentaire").items() if texte} == {
            "Ana Roy": "Bon découpage.",
            "Bob Petit": "Bon découpage.\nRapport un peu court.",
            "Cléo Blanc": "Bon découpage.",
            "Léa Martin (n° 13)": "'- Revoir la file ;\n« defiler » plante.",
            "Léa Martin (n° 14)": "Tapé depuis.",
        }
        assert equipiers("Ana Roy") == ["Ana Roy", "Bob Petit", "Cléo Blanc"]
        assert equipiers("Inès Faure") == ["Inès Faure", "Noé Garnier"]
        assert not any(colonne("À revoir").values())
        assert "Dan, corrigé" in Path("correction/lecture/Dan Morel/code.html").read_text("utf-8")
    assert "Viens me voir." in retouchee
    gardes = {c.name: c.read_bytes() for c in Path("correction").rglob("*(ancien)*")}
    assert gardes == {
        "correction (ancien).csv": tapee,
        "Bob Petit (ancien).html": retouchee.encode(),
    }
    assert {page.stem for page in Path("correction/retours").iterdir()} == {
        *NOTES,
        "Bob Petit (ancien)",
    }


def test_une_ancienne_note_d_equipe_se_corrige_toujours_d_une_seule_case(ancien):
    ancien.reussir(*COMMANDE)
    taper({"Bob Petit": {"Note": "équipe : 15"}})
    ancien.reussir(*COMMANDE)
    assert colonne("Note") == {**NOTES, "Ana Roy": "15", "Bob Petit": "15", "Cléo Blanc": "15"}


def test_un_ancien_dossier_garde_la_note_d_un_retard_que_l_on_oublie_de_redonner(ancien):
    ancien.reussir("rendus.zip")
    assert colonne("Note") == NOTES
    ancien.reussir(*COMMANDE)
    assert colonne("Note") == NOTES
    assert [eleve["note"] for eleve in ancien.eleves if "Zoé Lenoir" in eleve["rendus"]] == [8]


def test_un_ancien_dossier_recoit_une_liste(ancien):
    noms = [*(nom.partition(" (")[0].upper() for nom in NOTES), "Ali Absent"]
    deposer({"liste.txt": "\n".join(noms)})
    ancien.reussir(*COMMANDE, "--eleves", "liste.txt")
    attendues = [list(paire) for paire in zip(noms, [*NOTES.values(), ""])]
    assert lire_un_csv("correction/notes.csv")[1:] == attendues


def test_un_ancien_dossier_ne_donne_pas_ses_notes_a_une_autre_classe(ancien):
    deposer({"autre/Tom/main.py": "print(1)", "autre/Eva/main.py": "print(2)"})
    assert "une autre classe" in ancien.echouer("autre")
    deposer({"autre/Ana Roy/main.py": "print(3)"})
    assert "Ana Roy" in ancien.echouer("autre")


def test_un_ancien_dossier_dont_la_feuille_est_illisible_garde_ses_notes(ancien):
    FEUILLE.write_bytes(b"\0" * 900)
    assert "illisible" in ancien.reussir(*COMMANDE)
    anterieures = {"Inès Faure": "12", "Noé Garnier": "12", "Léa Martin (n° 14)": "17"}
    assert colonne("Note") == {**NOTES, **anterieures}
    assert Path("correction/correction (ancien).csv").read_bytes() == b"\0" * 900


def test_une_ancienne_feuille_suffit_a_reprendre_les_notes_sur_un_autre_poste(ancien):
    tapee = FEUILLE.read_bytes()
    shutil.rmtree("correction")
    deposer({FEUILLE: tapee})
    assert "remplace celle de l'équipe : Noé Garnier" in ancien.reussir(*COMMANDE)
    assert colonne("Note") == {**NOTES, "Noé Garnier": "12"}
    assert equipiers("Ana Roy") == ["Ana Roy", "Bob Petit", "Cléo Blanc"]


@pytest.fixture
def classe_v1(prof):
    shutil.copy(DOSSIER / "classe-v1.bataille", "tg1.bataille")
    prof.reussir("tg1.bataille", "-o", "correction")
    return prof


def test_un_fichier_de_classe_garde_ses_eleves_et_leurs_notes(classe_v1):
    champs = ("nom", "identifiant", "equipe", "rendus", "note", "a_revoir")
    assert [tuple(eleve[champ] for champ in champs) for eleve in classe_v1.eleves] == [
        ("ROY Ana", "11", 1, ["Ana Roy"], 14, False),
        ("PETIT Robert", "12", 1, ["Bob Petit"], 12.5, False),
        ("BLANC Cléo", "13", 1, ["Cléo Blanc"], 14, False),
        ("MOREL Dan", "14", 3, ["Dan Morel"], 11, True),
        ("ABSENT Noé", "15", None, [], "Abs", False),
    ]
    assert all(texte in retour("PETIT Robert") for texte in ("Bon découpage.", "Court ♥", "12,5"))
    envoyees = lire_un_csv("correction/moodle-notes.csv", ",")[1:]
    assert [ligne[2] for ligne in envoyees] == ["70", "62.5", "70", "55"]


@pytest.mark.usefixtures("classe_v1")
def test_un_fichier_de_classe_garde_ses_rendus_et_ce_qui_en_a_ete_decide():
    classe = sauvegarde.ouvrir(Path("tg1.bataille").read_bytes(), "tg1.bataille")
    assert classe.nom == "TG1"
    assert [(f.nom, f.lire()) for f in classe.fournis] == [("outils.py", b"VALEURS = 8")]
    assert [
        (r.nom, bool(r.eleves), bool(r.ecarte), *(f.lire().decode() for f in r.fichiers))
        for r in classe.rendus
    ] == [
        ("Ana Roy", True, False, "print('Ana et Bob')"),
        ("Bob Petit", True, False, "print('Ana et Bob')"),
        ("Cléo Blanc", True, False, "Cléo"),
        ("Dan Morel", True, True, "print('Dan')"),
        ("brouillon", False, True, "print('brouillon')"),
        ("les as", False, False, "print('les as')"),
        ("Dan Morel", True, False, "print('Dan, corrigé')"),
    ]


def test_la_feuille_d_un_fichier_de_classe_se_relit(classe_v1):
    """Sa colonne « Clé » dit toujours qu'une seule case y a été tapée."""
    classe_v1.reussir("tg1.bataille", "-o", "correction", "--ecarter", "les as")
    taper({"MOREL Dan": {"Note": "13"}})
    classe_v1.reussir("tg1.bataille", "-o", "correction")
    ancienne = (DOSSIER / "classe-v1.csv").read_bytes()
    FEUILLE.write_bytes(ancienne.replace(b'"Abs"', b'"0"'))
    assert "(ancien)" not in classe_v1.reussir("tg1.bataille", "-o", "correction")
    assert [eleve["note"] for eleve in classe_v1.eleves] == [14, 12.5, 14, 13, 0]
