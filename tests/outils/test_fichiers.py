import os
import shlex
import stat
import subprocess

import pytest
from lanceur import MAIN, RACINE, lancer, refus

from bataille import ErreurBataille
from bataille.cli import main
from bataille.outils.fichiers import (
    creer_fichier,
    declarer_entree,
    ecrire_fichier,
    proteger_les_entrees,
    verifier_destination,
)

DONNE = b"A K / 7 8\n"
REPRISE = (RACINE / "tests" / "projet" / "publie" / "reprise-v1.json").read_bytes()
unix = pytest.mark.skipif(os.name == "nt", reason="il faut les liens et les droits d'Unix")


@pytest.fixture(autouse=True)
def dans_un_dossier_vide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("nom", "contenu", "genre"),
    [
        ("jeu.py", b"print('<!doctype html>')", "html"),
        ("lecon.ipynb", b'{"cells": []}', "reprise"),
        ("r.json", REPRISE, "csv"),
        ("r.csv", REPRISE, "csv"),
        ("donne.txt", b"as,roi\r\ndame,valet\r\n", "csv"),
        ("rapport.html", b"%PDF-1.7", "html"),
        ("page.svg", b"<!DOCTYPE html><svg>", "svg"),
        ("rapport.docx", b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml", "zip"),
    ],
)
def test_un_fichier_d_un_autre_genre_reste_intact(tmp_path, nom, contenu, genre):
    (tmp_path / nom).write_bytes(contenu)
    with pytest.raises(ErreurBataille, match="existe et n'est pas"):
        verifier_destination(nom, genre)
    with pytest.raises(ErreurBataille, match="existe et n'est pas"):
        ecrire_fichier(nom, b"nouveau", genre)
    assert [fichier.read_bytes() for fichier in tmp_path.iterdir()] == [contenu]


@pytest.mark.parametrize(
    ("nom", "contenu", "genre"),
    [
        ("vide.py", b"", "html"),
        ("PAGE.HTM", b"ancienne", "html"),
        ("page", b"<!doctype html>\n", "html"),
        ("durees.txt", "plis;parties\r\n".encode("utf-8-sig"), "csv"),
        ("detail.txt", b"graine;issue;plis;batailles\r\n", "csv"),
        ("r.csv", REPRISE.decode().encode("utf-16"), "reprise"),
    ],
)
def test_un_fichier_du_meme_genre_est_remplace(tmp_path, nom, contenu, genre):
    (tmp_path / nom).write_bytes(contenu)
    ecrire_fichier(nom, b"nouveau", genre)
    assert [fichier.read_bytes() for fichier in tmp_path.iterdir()] == [b"nouveau"]


@unix
@pytest.mark.parametrize("lier", [os.symlink, os.link])
def test_une_entree_n_est_remplacee_sous_aucun_nom(tmp_path, lier):
    (tmp_path / "d.html").write_bytes(DONNE)
    lier("d.html", "lien.html")
    assert "la commande lit ce fichier" in refus("--fichier", "d.html", "--html", "lien.html")
    redirigee = f"{shlex.join(MAIN)} --fichier - --html lien.html < d.html"
    assert subprocess.run(redirigee, shell=True, capture_output=True).returncode == 2
    assert (tmp_path / "lien.html").read_bytes() == DONNE


def test_une_entree_est_oubliee_a_la_fin_de_la_commande(tmp_path):
    (tmp_path / "d.html").write_bytes(DONNE)
    with proteger_les_entrees(), pytest.raises(ErreurBataille, match="lit ce fichier"):
        declarer_entree(tmp_path / "d.html")
        verifier_destination("d.html", "html")
    assert main(["--fichier", "d.html"]) == main(["--html", "d.html"]) == 0


@unix
def test_le_lien_et_les_droits_sont_gardes(tmp_path):
    (tmp_path / "p.html").write_bytes(b"avant")
    (tmp_path / "p.html").chmod(0o640)
    os.symlink("p.html", "lien")
    ecrire_fichier("lien", b"apres", "html")
    assert (tmp_path / "p.html").read_bytes() == b"apres" and os.path.islink("lien")
    assert stat.S_IMODE(os.stat("p.html").st_mode) == 0o640


@unix
def test_un_tube_s_ecrit_tel_quel():
    assert lancer("--html", "/dev/stdout").stdout.startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("chemin", "cause"),
    [("", "un dossier"), ("absent/p.html", "dossier n'existe pas"), ("p" * 300, "trop long")],
)
def test_une_destination_impossible_est_refusee_d_avance(tmp_path, chemin, cause):
    with pytest.raises(ErreurBataille, match=cause):
        verifier_destination(chemin, "html")
    assert not list(tmp_path.iterdir())


def test_une_ecriture_ratee_ne_perd_rien_et_ne_laisse_rien(tmp_path, monkeypatch):
    def disque_plein(_descripteur):
        raise OSError(28, "No space left on device")

    creer_fichier("p.html", b"avant")
    with pytest.raises(ErreurBataille, match="existe déjà"):
        creer_fichier("p.html", b"perdu")
    monkeypatch.setattr(os, "fsync", disque_plein)
    with pytest.raises(ErreurBataille, match="le disque est plein"):
        ecrire_fichier("p.html", b"perdu", "html")
    with pytest.raises(ErreurBataille, match="le disque est plein"):
        creer_fichier("modele.md", b"perdu")
    assert [fichier.read_bytes() for fichier in tmp_path.iterdir()] == [b"avant"]
