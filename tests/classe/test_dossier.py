"""Dans le dossier d'une correction, on ne remplace et on n'efface que ce qu'on y a écrit."""

import shutil
from pathlib import Path

import pytest
from professeur import Professeur, colonne, deposer, rendre, retour, taper

from bataille.classe.dossier import Dossier


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    prof = Professeur(tmp_path, monkeypatch, capsys)
    rendre("r", "Ana", "Bob", "Cléo")
    assert prof.corriger("r") == (0, "")
    return prof


def pages(dossier="correction/retours"):
    return sorted(page.stem for page in Path(dossier).iterdir())


def test_relancer_ne_change_aucun_fichier(prof):
    taper({"Ana": {"Note": "équipe : 12", "Commentaire": "Bien"}})
    prof.reussir("r")
    avant = {f: f.read_bytes() for f in Path("correction").rglob("*.*")}
    prof.reussir("r")
    assert {f: f.read_bytes() for f in Path("correction").rglob("*.*")} == avant


def test_une_page_retouchee_reste_puis_est_mise_de_cote(prof):
    deposer({"correction/retours/Ana.html": "à Ana", "correction/retours/Bob.html": "à Bob"})
    assert "retours.html n'a pas vos retouches de retours/Ana.html et" in prof.reussir("r")
    assert retour("Ana") == "à Ana"
    taper({"Ana": {"Commentaire": "Bravo"}})
    shutil.rmtree("r/Bob")
    messages = prof.reussir("r")
    assert str(Path("correction/anciens/retours/Bob.html")) in messages
    assert str(Path("correction/retours/Ana (ancien).html")) in messages
    assert prof.reussir("r") == ""
    assert pages() == ["Ana", "Ana (ancien)", "Cléo"]
    assert retour("Ana (ancien)") == "à Ana" and "Bravo" in retour("Ana")
    assert Path("correction/anciens/retours/Bob.html").read_text("utf-8") == "à Bob"


def test_une_page_retouchee_ne_va_pas_a_un_homonyme(prof):
    deposer({f"{d}/Léa_{n}_assignsubmission_file/r.odt": "" for d, n in (("s", 7), ("t", 5))})
    shutil.rmtree("correction")
    prof.reussir("s")
    deposer({"correction/retours/Léa.html": "pour la 7"})
    prof.reussir("s", "t")
    assert pages() == ["Léa (n° 5)", "Léa (n° 7)"]
    assert "pour la 7" not in retour("Léa (n° 5)")
    assert Path("correction/anciens/retours/Léa.html").read_text("utf-8") == "pour la 7"


def test_une_page_retouchee_ne_va_pas_a_l_homonyme_qui_prend_sa_place(prof):
    deposer({"s/Léa_7_assignsubmission_file/r.odt": ""})
    deposer({"t/Léa_5_assignsubmission_file/r.odt": ""})
    shutil.rmtree("correction")
    prof.reussir("s")
    deposer({"correction/retours/Léa.html": "pour la 7"})
    prof.reussir("s", "--ecarter", "Léa")
    prof.reussir("t")
    assert [eleve["identifiant"] for eleve in prof.eleves] == ["5"]
    assert "pour la 7" not in retour("Léa")


def test_un_fichier_inconnu_n_est_mis_de_cote_que_s_il_gene(prof):
    page = "<p>Ce retour est automatique, et ce n'est pas une note.</p>"
    siens = {"index.html": "mon site", "retours/Ana.html": page, "retours/Luc.html": page}
    deposer({f"site/{nom}": texte for nom, texte in {**siens, "retours/Bob.html": ""}.items()})
    premier, second = prof.reussir("r", "-o", "site").splitlines()
    assert "index (ancien).html" in premier and "Ana (ancien).html" in second
    assert prof.reussir("r", "-o", "site") == ""
    assert "Correction de la bataille" in Path("site/index.html").read_text("utf-8")
    assert Path("site/index (ancien).html").read_text() == "mon site"
    assert Path("site/retours/Ana (ancien).html").read_text() == page
    assert Path("site/retours/Luc.html").read_text() == page


@pytest.mark.parametrize(
    "sienne", ["Nom;Note\nAna;12", "Nom;Commentaire\nAna;Bien", "Groupe;Note\nAna;12", "\0" * 9]
)
def test_une_feuille_que_nous_n_avons_pas_ecrite_est_mise_de_cote(prof, sienne):
    deposer({"notes/correction.csv": sienne})
    assert "correction (ancien).csv" in prof.reussir("r", "-o", "notes")
    assert Path("notes/correction (ancien).csv").read_text() == sienne
    assert prof.reussir("r", "-o", "notes") == ""


def test_apres_un_arret_brutal_nos_pages_ne_passent_pas_pour_les_siennes(prof, monkeypatch):
    taper({"Ana": {"Commentaire": "Premier"}, "Bob": {"Commentaire": "Premier"}})
    rendre("r", "Dan")
    with monkeypatch.context() as tuee:
        tuee.setattr(Dossier, "ranger", lambda *_: None)  # elle n'a pas dit ce qu'elle a écrit
        prof.reussir("r")
    deposer({"correction/retours/Bob.html": "à Bob"})
    taper({"Ana": {"Commentaire": "Second"}, "Bob": {"Commentaire": "Second"}})
    shutil.rmtree("r/Dan")
    (message,) = prof.reussir("r").splitlines()
    assert "Bob (ancien).html" in message
    assert pages() == ["Ana", "Bob", "Bob (ancien)", "Cléo"]
    assert "Second" in retour("Ana") and not Path("correction/anciens").exists()


@pytest.mark.parametrize("abime", [b"", b"\0" * 9, b'{"cle'])
def test_les_notes_survivent_a_une_memoire_abimee(abime, prof):
    taper({"Ana": {"Note": "12"}})
    prof.reussir("r")
    for garde in Path("correction/resultats-gardes").glob("*.json"):
        garde.write_bytes(abime)
    prof.reussir("r")
    assert colonne("Note") == {"Ana": "12", "Bob": "", "Cléo": ""}
