import json
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import groupes
import pytest
from groupes import BATAILLE, ecrire
from lanceur import RACINE, lancer, refus, trouver_programme
from sujets import squelette_d_origine

from bataille import Card, verifier
from bataille.devoir.devoir import Devoir
from bataille.devoir.enonce import enonce
from bataille.devoir.sujet import fichiers_du_sujet


@pytest.fixture(scope="module")
def sujet(archive, tmp_path_factory):
    """Écrit depuis l'archive, sans le projet ni aucune bibliothèque."""
    dossier = tmp_path_factory.mktemp("sujet") / "Élèves de TG2"
    assert lancer("sujet", dossier, commande=[sys.executable, "-IS", archive]).returncode == 0
    return dossier


def executer_dans_thonny(dossier):
    python = trouver_programme("python3.8", sys.executable)
    fini = lancer("-S", dossier / "verifier.py", commande=[python])
    assert (fini.returncode, fini.stderr) == (0, "")
    return fini.stdout


def test_le_dossier_est_le_meme_depuis_le_depot_et_n_a_pas_le_corrige(sujet, tmp_path):
    assert lancer("sujet", tmp_path).returncode == 0
    assert {chemin.name for chemin in tmp_path.iterdir()} == set(fichiers_du_sujet(Devoir()))
    for nom in set(fichiers_du_sujet(Devoir())) - {"bataille.pyz"}:
        assert (tmp_path / nom).read_bytes() == (sujet / nom).read_bytes()
    with ZipFile(tmp_path / "bataille.pyz") as archive:
        assert not any(b"def ramasser(tas1" in archive.read(nom) for nom in archive.namelist())


def test_rien_n_est_remplace(tmp_path):
    ecrire(tmp_path, {"main.py": "le mien"})
    assert "main.py » existe déjà" in refus("sujet", tmp_path)
    assert "impossible de créer" in refus("sujet", tmp_path / "main.py")
    assert [chemin.read_text() for chemin in tmp_path.iterdir()] == ["le mien"]


def test_card_dessine_comme_celle_du_projet_et_comme_l_enonce(capsys):
    jeu = {}
    exec(squelette_d_origine("jeu.py"), jeu)
    dessins = []
    for classe in (jeu["Card"], Card):
        for visible in (-1, 0, 1):
            classe(3, 1).affiche_bataille(classe(6, 3), visible)
        dessins.append(capsys.readouterr().out)
    assert dessins[0] == dessins[1]
    assert "\n".join(dessins[0].splitlines()[:7]) in enonce(Devoir())


@pytest.mark.parametrize("bataille", groupes.BATAILLES, ids=["boucle", "récursive", "piles"])
def test_un_programme_juste_passe_avec_les_noms_usuels(bataille, tmp_path):
    programme = groupes.programme(bataille + "import time\ninput()\ntime.sleep(600)\n")
    for long, court in {"longueur": "taille", "enfiler": "enfile", "defiler": "defile"}.items():
        programme = {nom: texte.replace(long, court) for nom, texte in programme.items()}
    verification = verifier(ecrire(tmp_path, programme), parties=4)
    assert (verification.verdict, verification.etape) == ("correcte", None), verification


def test_le_programme_de_l_eleve_passe_avant_le_squelette_intact(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "sujet")
    shutil.copy(RACINE / "exemples" / "fautif" / "mon_jeu.py", dossier)
    verification = verifier(dossier, parties=4)
    assert verification.principal == "mon_jeu.py" and "et non sur main.py" in str(verification)


@pytest.mark.parametrize("jeu", ["52", "54"])
def test_un_autre_jeu(jeu, tmp_path):
    assert lancer("sujet", tmp_path, "--jeu", jeu).returncode == 0
    enonce = (tmp_path / "sujet.html").read_text("utf-8")
    assert f"{jeu} cartes" in enonce and "32 cartes" not in enonce
    assert verifier(tmp_path).etape == 1
    programme = groupes.programme()
    debut = squelette_d_origine("jeu.py", jeu).partition("# Étape 1")[0]
    programme["jeu.py"] = debut + "".join(programme["jeu.py"].partition("# Étape 1")[1:])
    verification = verifier(ecrire(tmp_path, programme), parties=4)
    assert verification.fautes == [] and verification.verdict != "incomplete", verification
    assert len(sum(verification.releve.donne.mains, ())) == int(jeu)
    ecrire(tmp_path, {"jeu.py": programme["jeu.py"].replace("tas2.enfiler(carte1)", "")})
    assert verifier(tmp_path, parties=4).etape == 4


def test_du_squelette_au_programme_correct(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "Zoé et Léa")
    ecrire(dossier, dict.fromkeys(["copy.py", "string.py", "enum.py"], "x = 1"))
    assert "Verdict : étape 1 à écrire" in executer_dans_thonny(dossier)
    (dossier / "enum.py").unlink()
    ecrire(dossier, groupes.programme())
    assert "Verdict : correct " in executer_dans_thonny(dossier)
    verification = lancer("verifier", dossier, "--format", "json")
    resultat = json.loads(verification.stdout)
    assert (resultat["verdict"], resultat["principal"]) == ("correcte", "main.py")
    assert all(resultat["enonce"].values())
    ecrire(dossier, groupes.programme(BATAILLE.replace("while", "if")))
    texte = executer_dans_thonny(dossier)
    assert "Étape 4, un pli : faite\nÉtape 5, une bataille : à corriger" in texte


def test_l_eleve_ne_lit_ni_option_ni_chemin(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "sujet")
    programme = groupes.programme()
    programme["main.py"] = programme["main.py"].replace("plis += 1", "plis += 1 / plis")
    texte = executer_dans_thonny(ecrire(dossier, programme))
    assert "la partie : à corriger" in texte and "ZeroDivisionError" in texte
    assert not re.search(r"--\w|bataille-|[/\\]tmp", texte)


def test_un_tube_ferme_ne_laisse_aucune_trace(sujet):
    tubes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, sujet / "verifier.py"], **tubes) as processus:
        processus.stdout.close()
        assert (processus.stderr.read(), processus.wait()) == (b"", 0)
