import json
import os
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from lanceur import MAIN, RACINE, lancer, refus

from bataille import ErreurBataille
from bataille.cli import main
from bataille.outils.cache import dossier_du_cache
from bataille.outils.fichiers import (
    creer_fichier,
    declarer_entree,
    ecrire_fichier,
    proteger_les_entrees,
    remplacer_fichier,
    verifier_destination,
)

DONNE = b"A K / 7 8\n"
unix = pytest.mark.skipif(os.name == "nt", reason="il faut les liens et les droits d'Unix")


@pytest.fixture(autouse=True)
def dans_un_dossier_vide(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


def contenus():
    return {fichier.name: fichier.read_bytes() for fichier in Path().iterdir() if fichier.is_file()}


@pytest.mark.parametrize(
    ("nom", "voisin"),
    [
        ("rapport.pdf", "rapport (ancien).pdf"),
        ("notes.1re.CSV", "notes.1re (ancien).CSV"),
        ("page", "page (ancien)"),
    ],
)
def test_un_fichier_qui_n_est_pas_de_nous_est_mis_de_cote(capsys, nom, voisin):
    Path(nom).write_bytes(b"le sien")
    verifier_destination(nom)
    assert contenus() == {nom: b"le sien"}
    ecrire_fichier(nom, iter([b"le ", b"notre"]))
    assert contenus() == {nom: b"le notre", voisin: b"le sien"}
    message = f"« {nom} » existait déjà : l'ancien fichier est gardé sous le nom « {voisin} ».\n"
    assert capsys.readouterr() == ("", message)


@pytest.mark.parametrize("ancien", [b"", b"premier"], ids=["vide", "identique"])
def test_ce_qui_ne_fait_rien_perdre_est_remplace_sans_un_mot(tmp_path, capsys, ancien):
    Path("r.pdf").write_bytes(ancien)
    ecrire_fichier("r.pdf", b"premier")
    ecrire_fichier(str(tmp_path / "r.pdf"), b"second")
    assert (contenus(), capsys.readouterr().err) == ({"r.pdf": b"second"}, "")


def test_un_fichier_de_nous_ne_l_est_plus_une_fois_retouche_ou_copie():
    ecrire_fichier("r.pdf", b"notre")
    Path("copie.pdf").write_bytes(b"notre")
    Path("r.pdf").write_bytes(b"NOTRE")
    ecrire_fichier("r.pdf", b"neuf")
    ecrire_fichier("copie.pdf", b"neuf")
    assert Path("r (ancien).pdf").read_bytes() == b"NOTRE"
    assert Path("copie (ancien).pdf").read_bytes() == b"notre"


@unix
def test_la_mise_de_cote_n_ecrase_rien(capsys):
    Path("r.pdf").write_bytes(b"le sien")
    Path("r (ancien).pdf").touch()
    Path("r (ancien 2).pdf").mkdir()
    Path("r (ancien 3).pdf").symlink_to("absent")
    ecrire_fichier("r.pdf", b"neuf")
    assert contenus() == {"r.pdf": b"neuf", "r (ancien).pdf": b"", "r (ancien 4).pdf": b"le sien"}
    assert "« r (ancien 4).pdf »" in capsys.readouterr().err


@pytest.mark.parametrize("panne", [KeyboardInterrupt(), OSError(5, "I/O error")], ids=repr)
@pytest.mark.parametrize("etape", [1, 2])
def test_une_panne_pendant_l_echange_laisse_le_fichier_a_sa_place(
    monkeypatch, capsys, panne, etape
):
    renommer, appels = os.replace, []

    def renommer_ou_echouer(source, destination):
        appels.append(source)
        if len(appels) == etape:
            raise panne
        renommer(source, destination)

    Path("r.pdf").write_bytes(b"le sien")
    monkeypatch.setattr(os, "replace", renommer_ou_echouer)
    with pytest.raises((KeyboardInterrupt, ErreurBataille)):
        ecrire_fichier("r.pdf", b"neuf")
    assert (contenus(), capsys.readouterr().err) == ({"r.pdf": b"le sien"}, "")


@pytest.mark.parametrize("cache", ["un fichier", "sans dossier personnel", "abîmé"])
def test_sans_cache_utilisable_on_met_de_cote(monkeypatch, cache):
    if cache == "un fichier":
        dossier_du_cache().touch()
    elif cache == "sans dossier personnel":
        monkeypatch.delenv("XDG_CACHE_HOME")
        monkeypatch.delenv("LOCALAPPDATA", raising=False)
        monkeypatch.setattr(os.path, "expanduser", str)
    ecrire_fichier("r.pdf", b"premier")
    if cache == "abîmé":
        (fiche,) = dossier_du_cache().glob("ecrits/*")
        fiche.write_bytes(b"\xff\0")
    ecrire_fichier("r.pdf", b"second")
    assert sorted(os.listdir()) == ["r (ancien).pdf", "r.pdf"]
    assert Path("r (ancien).pdf").read_bytes() == b"premier"


def test_remplacer_ne_garde_ni_ne_note_rien():
    Path("memoire.json").write_bytes(b"avant")
    remplacer_fichier("memoire.json", b"apres")
    assert contenus() == {"memoire.json": b"apres"}
    assert not dossier_du_cache().exists()


@pytest.mark.parametrize(
    "commande",
    [
        [*MAIN, "jouer", "--format", "json", "--html"],
        [*MAIN, "verifier", RACINE / "exemples/fautif", "--format", "json", "--html"],
        [*MAIN, "enumerer", "--jeu", "2x2", "--format", "json", "--csv"],
        [sys.executable, RACINE / "archiver.py"],
    ],
    ids=["jouer", "verifier", "enumerer", "archiver"],
)
def test_chaque_commande_suit_la_regle(commande):
    Path("cours.html").write_bytes(b"<!doctype html>mon cours")
    fini = lancer("cours.html", commande=commande)
    assert "« cours (ancien).html »" in fini.stderr
    assert "json" not in commande or json.loads(fini.stdout)
    assert "ancien" not in lancer("cours.html", commande=commande).stderr
    assert sorted(contenus()) == ["cours (ancien).html", "cours.html"]
    assert Path("cours (ancien).html").read_bytes() == b"<!doctype html>mon cours"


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
        verifier_destination("d.html")
    assert main(["--fichier", "d.html"]) == main(["--html", "d.html"]) == 0


@unix
def test_le_lien_et_les_droits_sont_gardes(tmp_path):
    (tmp_path / "p.html").write_bytes(b"avant")
    (tmp_path / "p.html").chmod(0o640)
    os.symlink("p.html", "lien")
    ecrire_fichier("lien", b"apres")
    assert (tmp_path / "p.html").read_bytes() == b"apres" and os.path.islink("lien")
    assert stat.S_IMODE(os.stat("p.html").st_mode) == 0o640
    ecrire_fichier("p.html", b"enfin")
    assert contenus() == {"lien": b"enfin", "p.html": b"enfin", "p (ancien).html": b"avant"}


@unix
def test_un_tube_s_ecrit_tel_quel():
    assert lancer("--html", "/dev/stdout").stdout.startswith("<!doctype html>")


@unix
@pytest.mark.parametrize("nom", ["/dev/stdout", "journal"])
def test_le_fichier_ou_va_deja_la_sortie_recoit_tout(nom):
    Path("journal").write_bytes(b"hier\n")
    commande = f"{shlex.join(MAIN)} enumerer --jeu 2x2 --format json --csv {nom} >> journal"
    subprocess.run(commande, shell=True, capture_output=True, check=True)
    hier, bilan, titres, *_ = Path("journal").read_text("utf-8").splitlines()
    assert (hier, json.loads(bilan)["parties"], titres) == ("hier", 6, "\ufeffplis;parties")
    assert os.listdir() == ["journal"]


@pytest.mark.parametrize(
    ("chemin", "cause"),
    [("", "un dossier"), ("absent/p.html", "dossier n'existe pas"), ("p" * 300, "trop long")],
)
def test_une_destination_impossible_est_refusee_d_avance(tmp_path, chemin, cause):
    with pytest.raises(ErreurBataille, match=cause):
        verifier_destination(chemin)
    assert not list(tmp_path.iterdir())


def test_une_ecriture_ratee_ne_perd_rien_et_ne_laisse_rien(tmp_path, monkeypatch):
    def disque_plein(_descripteur):
        raise OSError(28, "No space left on device")

    creer_fichier("p.html", b"avant")
    with pytest.raises(ErreurBataille, match="existe déjà"):
        creer_fichier("p.html", b"perdu")
    monkeypatch.setattr(os, "fsync", disque_plein)
    with pytest.raises(ErreurBataille, match="le disque est plein"):
        ecrire_fichier("p.html", b"perdu")
    with pytest.raises(ErreurBataille, match="le disque est plein"):
        creer_fichier("modele.md", b"perdu")
    assert [fichier.read_bytes() for fichier in tmp_path.iterdir()] == [b"avant"]
