"""Le fichier d'une classe, que le professeur emporte, copie, et parfois abîme."""

import io
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from professeur import Professeur, colonne, deposer, lire_un_csv, rendre, taper

from bataille import ErreurBataille
from bataille.classe import sauvegarde

CLASSE = Path("correction/classe.bataille")
CODE = b"print('le programme de Bob')"


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    prof = Professeur(tmp_path, monkeypatch, capsys)
    rendre("r", "Ana")
    deposer({"r/Bob/main.py": CODE})
    prof.reussir("r")
    taper({"Ana": {"Note": "12"}, "Bob": {"Note": "équipe : 9", "Commentaire": "Très bien"}})
    prof.reussir("r")
    return prof


def changer(entrees):
    """Le fichier de la classe, avec ces entrées ; None en ôte une."""
    contenu = io.BytesIO()
    with ZipFile(CLASSE) as ancien, ZipFile(contenu, "w") as nouveau:
        for nom, texte in {**{n: ancien.read(n) for n in ancien.namelist()}, **entrees}.items():
            if texte is not None:
                nouveau.writestr(nom, texte)
    return contenu.getvalue()


def decrire(**champs):
    with ZipFile(CLASSE) as archive:
        description = json.loads(archive.read("classe.json"))
    return changer({"classe.json": json.dumps({**description, **champs})})


@pytest.mark.usefixtures("prof")
def test_une_classe_rouverte_redonne_le_meme_fichier():
    contenu = CLASSE.read_bytes()
    assert sauvegarde.en_fichier(sauvegarde.ouvrir(contenu, "c")) == contenu


def test_le_fichier_suffit_pour_continuer_ailleurs(prof):
    shutil.move(CLASSE, "tg1.bataille")
    shutil.rmtree("r")
    shutil.rmtree("correction")
    prof.reussir("tg1.bataille")
    assert lire_un_csv("correction-tg1/notes.csv")[1:] == [["Ana", "12"], ["Bob", "9"]]
    assert "le programme de Bob" in Path("correction-tg1/lecture/Bob/code.html").read_text("utf-8")
    assert "Très bien" in Path("correction-tg1/retours/Bob.html").read_text("utf-8")


def test_le_dossier_d_une_classe_n_en_recoit_pas_une_autre(prof):
    rendre("s", "Ana", "Bob")
    prof.reussir("s", "-o", "autre")
    messages = prof.echouer("autre/classe.bataille", "-o", "correction")
    assert "le dossier d'une autre classe" in messages


def test_un_fichier_deplace_est_reclame(prof):
    shutil.move(CLASSE, "tg1.bataille")
    prof.reussir("tg1.bataille", "-o", "correction")
    shutil.move("tg1.bataille", "ailleurs.bataille")
    assert "qui n'y est plus" in prof.echouer("r")


@pytest.mark.parametrize(
    "abimer",
    [
        lambda: b"",
        lambda: b"\0" * 2000,
        lambda: CLASSE.read_bytes()[:-100],
        lambda: changer({"classe.json": None}),
        lambda: changer({"classe.json": "{"}),
        lambda: changer({"classe.json": "[]"}),
        lambda: changer({"classe.json": b"\xff"}),
        lambda: decrire(version="1"),
        lambda: decrire(eleves=[{"nom": "Ana"}]),
        lambda: decrire(equipes={}),
    ],
)
def test_un_fichier_abime_est_refuse_et_laisse_tel_quel(abimer, prof):
    CLASSE.write_bytes(abimer())
    assert "abîmé" in prof.echouer("r")


def test_un_fichier_d_une_version_plus_recente_est_refuse_et_laisse_tel_quel(prof):
    CLASSE.write_bytes(decrire(version=sauvegarde.VERSION + 1, nouveaute=1))
    assert "version plus récente" in prof.echouer("r")


@pytest.mark.parametrize("resultats", [None, "{", "3"])
def test_des_resultats_abimes_ne_coutent_aucune_note(resultats, prof):
    CLASSE.write_bytes(changer({"resultats.json": resultats}))
    prof.reussir(CLASSE)
    assert colonne("Note") == {"Ana": "12", "Bob": "9"}


def test_un_rendu_abime_dans_le_fichier_ne_coute_aucune_note_et_se_redonne(prof):
    CLASSE.write_bytes(CLASSE.read_bytes().replace(CODE, CODE.upper()))
    prof.reussir(CLASSE)
    assert colonne("Note") == {"Ana": "12", "Bob": "9"}
    assert "redonnez ce rendu" in colonne("Constats")["Bob"]
    prof.reussir("r")
    assert CODE in CLASSE.read_bytes() and not colonne("À revoir")["Bob"]


@pytest.mark.usefixtures("prof")
def test_aucun_octet_abime_ne_change_une_note_ni_ne_fait_planter():
    contenu = CLASSE.read_bytes()
    attendue = sauvegarde.decrire(sauvegarde.ouvrir(contenu, "c"))
    for rang, octet in enumerate(contenu):
        try:
            classe = sauvegarde.ouvrir(
                contenu[:rang] + bytes([octet ^ 0xFF]) + contenu[rang + 1 :], "c"
            )
        except ErreurBataille as erreur:
            assert "abîmé" in str(erreur) or "ne s'ouvre pas" in str(erreur)
        else:
            assert (
                sauvegarde.decrire(sauvegarde.ouvrir(sauvegarde.en_fichier(classe), "c"))
                == attendue
            )
