"""Ce que Python répond dans bataille.html, essayé ici sans navigateur."""

import io
import json
from base64 import b64decode
from zipfile import ZipFile

import pytest
from essais_de_page import JEU, ecrire_le_programme

from bataille.web.autonome.guichet import repondre

PIEGE = "<img src=x>\ud800"
FAUTE = dict.fromkeys(["cause", "fichier", "fonction", "resume", "explication"], PIEGE)
FORGEE = {
    **dict.fromkeys(["resume", "principal", "methode"], PIEGE),
    "verdict": "fautive",
    "parties": 1,
    "fautes": [{**FAUTE, "ligne": 1, "parties": 1}],
    "remarques": [PIEGE],
    "enonce": {"pile": PIEGE},
    "sources": {PIEGE: PIEGE},
}


@pytest.fixture
def depot(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return ecrire_le_programme(tmp_path / "depot", JEU)


def demander(question, *valeurs):
    return json.loads(repondre(question, json.dumps(valeurs), lambda *_: None))


@pytest.mark.parametrize(
    ("reponse", "verdict"),
    [
        (None, "absente"),
        ({**FORGEE, "verdict": PIEGE}, "absente"),
        ({**FORGEE, "parties": PIEGE}, "absente"),
        ({"erreur": PIEGE}, "absente"),
        (FORGEE, "fautive"),
    ],
)
def test_la_reponse_d_un_programme_ne_touche_que_sa_ligne(depot, reponse, verdict):
    demander("deballer", str(depot))
    assert demander("noter", 0, reponse)["verdict"] == verdict
    with ZipFile(io.BytesIO(b64decode(demander("conclure")["tout"]))) as archive:
        pages = [archive.read(nom) for nom in archive.namelist() if nom.endswith(".html")]
    assert [b"<img" in page for page in pages] == [False, False]


def test_un_programme_ne_recoit_ni_les_autres_rendus_ni_les_rapports(depot):
    for nom in ("a", "b"):
        (depot / "classe" / nom).mkdir(parents=True)
        for fichier in (f"{nom}.py", "cartes.txt", "rapport.pdf"):
            (depot / "classe" / nom / fichier).write_text("1")
    assert demander("deballer", str(depot / "classe")) == ["a", "b"]
    assert list(demander("extraire", 1)["fichiers"]) == ["b.py", "cartes.txt"]


def test_un_fichier_du_bloc_notes_s_ouvre_avec_ses_accents(depot):
    (depot / "jeu.py").write_bytes("# été\r\nx = 1\r\n".encode("cp1252"))
    textes = {fichier["nom"]: fichier["texte"] for fichier in demander("ouvrir", str(depot))}
    assert textes["jeu.py"] == "# été\nx = 1\n"


@pytest.mark.parametrize(
    ("texte", "tas", "cause"), [(" ", "", "collez d'abord"), (JEU, "tas1", "les deux tas")]
)
def test_une_demande_incomplete_est_expliquee(depot, texte, tas, cause):
    options = {"cachees": "", "reponses": "", "tas1": tas, "tas2": ""}
    assert cause in demander("juger", [{"nom": "main.py", "texte": texte}], options)["refus"]
