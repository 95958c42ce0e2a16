"""Ce que Python répond dans bataille.html, essayé ici sans navigateur."""

import json
from zipfile import ZipFile

import pytest
from essais_de_page import JEU, ecrire_le_programme

from bataille.page.api import repondre
from bataille.page.professeur.bureau import Bureau

PIEGE = '"><img src=x>\ud800'
LIEU = {"fichier": PIEGE, "ligne": 1}
FAUTE = dict.fromkeys(["cause", "fichier", "fonction", "resume", "explication"], PIEGE)
FORGEE = {
    **dict.fromkeys(["resume", "principal", "methode"], PIEGE),
    "verdict": "fautive",
    "parties": 1,
    "fautes": [{**FAUTE, "ligne": 1, "parties": 1, "aussi": [LIEU], "etape": 1}],
    "arrets": [LIEU],
    "etape": None,
    "etapes": [PIEGE] * 6,
    "remarques": [PIEGE],
    "enonce": {"pile": PIEGE},
    "sources": {PIEGE: PIEGE},
}


@pytest.fixture
def depot(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("bataille.page.api._bureau", Bureau())
    monkeypatch.chdir(tmp_path)
    return ecrire_le_programme(tmp_path / "depot", JEU)


def demander(question, *valeurs):
    return json.loads(repondre(question, json.dumps(valeurs), lambda *_: None))


def ouvrir_la_classe(depot):
    """Ce que la page en montre."""
    demander("classe.recevoir", str(depot))
    return demander("classe.montrer")


@pytest.mark.parametrize(
    ("reponse", "verdict"),
    [
        (None, "absente"),
        ({**FORGEE, "verdict": PIEGE}, "absente"),
        ({**FORGEE, "parties": PIEGE}, "absente"),
        ({**FORGEE, "arrets": [{**LIEU, "ligne": PIEGE}]}, "absente"),
        ({**FORGEE, "fautes": [{**FORGEE["fautes"][0], "etape": PIEGE}]}, "absente"),
        ({"erreur": PIEGE}, "absente"),
        (FORGEE, "fautive"),
    ],
)
def test_la_reponse_d_un_programme_ne_touche_que_sa_ligne(depot, reponse, verdict):
    etat = ouvrir_la_classe(depot)
    demander("classe.retenir", etat["courante"], etat["programmes"][0], reponse or [])
    for html in (
        demander("classe.montrer")["blocs"][0][1],
        demander("rediger", reponse)["html"],
    ):
        assert f'data-verdict="{verdict}"' in html and "<img" not in html
    tout = demander("classe.exporter", "correction.zip")["piece_jointe"]
    with ZipFile(tout) as archive:
        pages = [archive.read(nom) for nom in archive.namelist() if nom.endswith(".html")]
    assert [b"<img" in page for page in pages] == [False] * 4


def test_un_programme_ne_recoit_ni_les_autres_rendus_ni_les_rapports(depot):
    for nom in ("a", "b"):
        (depot / "classe" / nom).mkdir(parents=True)
        for fichier in (f"{nom}.py", "cartes.txt", "rapport.pdf"):
            (depot / "classe" / nom / fichier).write_text("1")
    programmes = ouvrir_la_classe(depot / "classe")["programmes"]
    _dossier, contenus, _devoir = demander("classe.extraire", programmes[1])
    assert list(contenus) == ["b.py", "cartes.txt"]


def test_un_fichier_du_bloc_notes_s_ouvre_avec_ses_accents(depot):
    (depot / "jeu.py").write_bytes("# été\r\nx = 1\r\n".encode("cp1252"))
    textes = {fichier["nom"]: fichier["texte"] for fichier in demander("ouvrir", str(depot))}
    assert textes["jeu.py"] == "# été\nx = 1\n"


@pytest.mark.parametrize(
    ("texte", "tas", "cause"), [(" ", "", "déposez d'abord"), (JEU, "tas1", "les deux tas")]
)
def test_une_demande_incomplete_est_expliquee(depot, texte, tas, cause):
    options = {"cachees": "", "reponses": "", "tas1": tas, "tas2": ""}
    assert cause in demander("juger", [{"nom": "main.py", "texte": texte}], options)["refus"]
