"""Ce que vaut une note, à qui elle reste, et comment elle sort."""

import shutil
from pathlib import Path

import pytest
from professeur import (
    Professeur,
    colonne,
    deposer,
    feuille,
    lire_un_csv,
    notes,
    rendre,
    retour,
    taper,
)

from bataille import ErreurBataille
from bataille.classe.classe import Echelle
from bataille.classe.notes import lire_la_note, lire_le_maximum

MOODLE = ["Ana_11_assignsubmission_file", "Bob_12_assignsubmission_file"]


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    return Professeur(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    ("tapee", "texte", "valeur"),
    [
        ("0", "0", 0),
        (" 12.50 ", "12,5", 12.5),
        ("20", "20", 20),
        ("15,5 / 20", "15,5", 15.5),
        ("7 sur 10", "14", 14),
        ("", "", None),
        ("Abs", "Abs", None),
        ("non noté", "non noté", None),
    ],
)
def test_une_note_possible(tapee, texte, valeur):
    note = lire_la_note(tapee, Echelle())
    assert (note.texte, note.valeur, note.erreur) == (texte, valeur, "")


@pytest.mark.parametrize(
    "tapee", ["21", "145", "-1", "12,5,", "1e1", "nan", "11/10", "0/0", "14+", "bien", "20-déc"]
)
def test_une_note_impossible(tapee):
    note = lire_la_note(tapee, Echelle())
    assert (note.texte, note.valeur, bool(note.erreur)) == (tapee, None, True)


def test_le_maximum_du_professeur_passe_avant_celui_de_moodle():
    assert lire_la_note("45", Echelle(maximum_de_moodle=100)).valeur == 45
    assert lire_la_note("45", Echelle(20, 100)).erreur == "c'est plus que 20"


def test_une_mention_prend_l_orthographe_du_bareme():
    echelle = Echelle(mentions=["Non rendu", "À revoir", "Acquis"])
    assert lire_la_note("a  revoir", echelle) == ("À revoir", None, None, "")
    assert lire_la_note("non rendu", echelle) == ("Non rendu", None, None, "")
    assert not lire_la_note("Abs", echelle).erreur
    assert "« À revoir » et « Acquis »" in lire_la_note("14", echelle).erreur


@pytest.mark.parametrize("texte", ["0", "-5", "vingt", ""])
def test_un_maximum_impossible(texte):
    with pytest.raises(ErreurBataille, match="note maximale"):
        lire_le_maximum(texte)


def test_les_notes_suivent_la_liste_absents_compris(prof):
    deposer({"liste.txt": "ROY Ana\nABSENT Noé\nD'ANGELO Zoé\nPETIT Bob\n"})
    rendre("r", "bob petit", "Ana Roy", "zoe_dangelo")
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"ROY Ana": {"Note": "12.5"}, "PETIT Bob": {"Note": "7/10"}})
    assert prof.reussir("r") == "Pas de note : ABSENT Noé et D'ANGELO Zoé.\n"
    taper({"ABSENT Noé": {"Note": "Abs"}, "D'ANGELO Zoé": {"Note": "145"}})
    assert prof.reussir("r") == "Note impossible : D'ANGELO Zoé (145).\n"
    assert lire_un_csv("correction/notes.csv") == [
        ["Nom", "Note"],
        ["ROY Ana", "12,5"],
        ["ABSENT Noé", "Abs"],
        ["D'ANGELO Zoé", "145"],
        ["PETIT Bob", "14"],
    ]
    assert [eleve["note"] for eleve in prof.eleves] == [12.5, "Abs", "145", 14]


def test_rien_ne_devient_une_formule_dans_le_tableur(prof):
    rendre("r", "=1+1")
    prof.reussir("r")
    taper({"'=1+1": {"Note": "=2+2", "Commentaire": "@a"}})
    prof.reussir("r")
    assert lire_un_csv("correction/notes.csv")[1] == ["'=1+1", "'=2+2"]
    assert colonne("Commentaire") == {"'=1+1": "'@a"}


def test_un_programme_saute_ne_passe_pas_pour_juste(prof):
    deposer({"r/Ana/main.py": "print(1)"})
    assert prof.reussir("r") == "Programme non vérifié : Ana.\n"
    ligne = feuille()["Ana"]
    assert (ligne["Programme"], ligne["Fautes"], ligne["Pile"]) == ("non vérifié", "", "")
    assert 'data-verdict="absente">non vérifié' in retour("Ana")
    assert prof.groupes[0]["programme"] is None


def test_un_rendu_qui_ne_s_ouvre_pas_compte_parmi_les_programmes_non_verifies(prof):
    deposer({"r/Ana_11_assignsubmission_file/projet.zip": "abîmé"})
    rendre("r", MOODLE[1])
    assert prof.reussir("r") == "Programme non vérifié : Ana.\n"


def test_la_note_n_est_dans_les_retours_que_sur_demande(prof):
    rendre("r", *MOODLE)
    prof.reussir("r")
    taper({"Ana": {"Note": "13,75"}})
    for options, y_est in (([], False), (["--note-dans-les-retours", "oui"], True), ([], True)):
        prof.reussir("r", *options)
        a_imprimer = Path("correction/retours.html").read_text("utf-8")
        assert ("13,75" in retour("Ana"), "13,75" in a_imprimer) == (y_est, y_est)
        assert "13,75" not in retour("Bob")


def test_un_eleve_garde_sa_note_quand_son_rendu_change_de_dossier(prof):
    rendre("r", *MOODLE)
    prof.reussir("r")
    taper({"Bob": {"Note": "18"}})
    shutil.move(f"r/{MOODLE[1]}", f"retard/{MOODLE[1]}")
    for sources in (["r"], ["r", "retard"]):
        prof.reussir(*sources)
        assert colonne("Note") == {"Ana": "", "Bob": "18"}


def test_un_nouveau_telechargement_garde_notes_et_equipes(prof):
    rendre("lundi", "Ana", "Bob", "Cléo")
    prof.reussir("lundi")
    taper({"Cléo": {"Équipe": "1", "Note": "8"}})
    prof.reussir("lundi")
    shutil.move("lundi", "jeudi")
    prof.reussir("jeudi")
    assert (colonne("Équipe"), notes()) == ({"Ana": "1", "Bob": "2", "Cléo": "1"}, ["", "", "8"])


def test_une_note_suit_son_rendu_et_non_son_rang(prof):
    deposer({f"{dossier}/main.py": f"print('{dossier}')" for dossier in "ab"})
    prof.reussir("b/main.py", "--attribuer", "projet", "Bob")
    taper({"Bob": {"Note": "5"}})
    assert "--ajouter" in prof.echouer("a/main.py", "b/main.py")
    prof.reussir("a/main.py", "b/main.py", "--ajouter", "--attribuer", "projet (2)", "Ana")
    assert {e["rendus"][0]: e["note"] for e in prof.eleves} == {"projet": 5, "projet (2)": None}


def test_une_note_ne_passe_pas_a_un_eleve_d_une_autre_classe(prof):
    rendre("r", *MOODLE)
    prof.reussir("r")
    taper({"Bob": {"Note": "5"}})
    rendre("s", "Tom_12_assignsubmission_file", "Eva_11_assignsubmission_file")
    assert "une autre classe" in prof.echouer("s")
    prof.reussir("s", "--ajouter")
    assert colonne("Note") == {"Ana": "", "Bob": "5", "Eva": "", "Tom": ""}


def test_lever_l_anonymat_garde_les_notes(prof):
    deposer({"s/Participant_12_assignsubmission_file/r.odt": "", f"r/{MOODLE[1]}/r.odt": ""})
    prof.reussir("s")
    taper({"Participant 12": {"Note": "16"}})
    prof.reussir("r")
    assert colonne("Note") == {"Bob": "16"}


def test_un_retard_ne_prend_la_note_de_son_homonyme_que_sur_demande(prof):
    rendre("r", *MOODLE)
    prof.reussir("r")
    taper({"Bob": {"Note": "5"}})
    deposer({"Bob.py": "print(1)"})
    assert "--remplacer" in prof.echouer("r", "Bob.py")
    assert "Le travail a changé depuis la note : Bob." in prof.reussir("r", "Bob.py", "--remplacer")
    assert colonne("Note") == {"Ana": "", "Bob": "5"}
