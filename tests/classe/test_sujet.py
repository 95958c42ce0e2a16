import json
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import groupes
import pytest
from groupes import BATAILLE, DISTRIBUTION, ETAPES, FILE, PILE, PLI, completer, ecrire
from lanceur import RACINE, lancer, refus, trouver_programme

from bataille import Card, verifier
from bataille.devoir.sujet import ROLES, modele, modele_pour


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
    assert {chemin.name for chemin in tmp_path.iterdir()} == set(ROLES)
    for nom in set(ROLES) - {"bataille.pyz"}:
        assert (tmp_path / nom).read_bytes() == (sujet / nom).read_bytes()
    with ZipFile(tmp_path / "bataille.pyz") as archive:
        assert not any(b"def former_tas" in archive.read(nom) for nom in archive.namelist())


def test_rien_n_est_remplace(tmp_path):
    ecrire(tmp_path, {"main.py": "le mien"})
    assert "main.py » existe déjà" in refus("sujet", tmp_path)
    assert "impossible de créer" in refus("sujet", tmp_path / "main.py")
    assert [chemin.read_text() for chemin in tmp_path.iterdir()] == ["le mien"]


def test_card_dessine_comme_celle_du_projet_et_comme_l_enonce(capsys):
    jeu = {}
    exec(modele("jeu.py.txt"), jeu)
    dessins = []
    for classe in (jeu["Card"], Card):
        for visible in (-1, 0, 1):
            classe(3, 1).affiche_bataille(classe(6, 3), visible)
        dessins.append(capsys.readouterr().out)
    assert dessins[0] == dessins[1]
    assert "\n".join(dessins[0].splitlines()[:7]) in modele("sujet.html")


def verifier_les_etapes(dossier, *morceaux):
    ecrire(dossier, {"jeu.py": completer(*morceaux), "main.py": modele("main.py.txt")})
    return verifier(dossier, parties=4)


@pytest.mark.parametrize("faites", range(6))
def test_une_etape_a_ecrire_n_est_pas_une_faute(faites, tmp_path):
    verification = verifier_les_etapes(tmp_path, *ETAPES[:faites])
    assert (verification.verdict, verification.etape) == ("incomplete", faites + 1)
    assert verification.fautes == [] and "écrivez" in str(verification)


@pytest.mark.parametrize(
    ("morceau", "avant", "apres", "cause", "ligne", "mot"),
    [
        (PILE, "pop()", "pop(0)", "structure", "pop(0)", "le dernier entré"),
        (PILE, "return self.contenu.pop", "self.contenu.pop", "structure", ".pop()", "return"),
        (PILE, "(self, element)", "(element)", "plantage", "def empiler", "self"),
        (PILE, "__init__", "_init_", "plantage", "def _init_", "__init__"),
        (FILE, "pop(0)", "pop()", "structure", "pop()", "le premier entré"),
        (DISTRIBUTION, "random.shuffle(cartes)", "", "distribution", "return jeu", "mélangez"),
        (DISTRIBUTION, "return jeu", "return cartes", "distribution", "return", "une Pile"),
        (
            DISTRIBUTION,
            "random.shuffle(cartes)",
            "cartes = random.shuffle(cartes)",
            "plantage",
            "shuffle",
            "None",
        ),
        (DISTRIBUTION, "file.enfiler(pile.depiler())", "pass", "boucle_sans_fin", "while", ""),
        (DISTRIBUTION, "jeu.est_vide()", "jeu.est_vide", "distribution", "est_vide", "parenthèses"),
        (PLI, "tas2.enfiler(carte1)", "", "cartes_perdues", "tas2.enfiler(carte2)", "Il manque"),
        (BATAILLE, "tapis, tas2.est", "tapis, tas1.est", "mauvais_gagnant", "", "règle 4"),
        (BATAILLE, "while", "if", "bataille_unique", "tapis[-1][0][0]", "while"),
        (
            BATAILLE,
            "if tas1.est_vide() or tas2.est_vide()",
            "if False",
            "tas_vide",
            "",
            "IndexError",
        ),
    ],
    ids=lambda valeur: valeur.strip()[:12],
)
def test_une_etape_fausse_a_sa_cause_et_sa_ligne(
    morceau, avant, apres, cause, ligne, mot, tmp_path
):
    rang = ETAPES.index(morceau)
    verification = verifier_les_etapes(tmp_path, *ETAPES[:rang], morceau.replace(avant, apres))
    faute = verification.fautes[0]
    assert (verification.etape, faute.cause, faute.fichier) == (rang + 1, cause, "jeu.py")
    assert ligne in verification.sources["jeu.py"].split("\n")[faute.ligne - 1], verification
    assert mot in faute.explication and "<sujet>" not in str(verification)


def test_une_erreur_de_syntaxe_retient_a_son_etape(tmp_path):
    programme = groupes.programme()
    programme["jeu.py"] = programme["jeu.py"].replace("def longueur(self):", "def longueur(self)")
    verification = verifier(ecrire(tmp_path, programme))
    assert (verification.verdict, verification.etape) == ("incomplete", 2)
    assert "Il manque « : »" in str(verification) and all(verification.enonce.values())


def test_une_fonction_renommee_manque(tmp_path):
    programme = {nom: t.replace("en_file", "en_une_file") for nom, t in groupes.programme().items()}
    verification = verifier(ecrire(tmp_path, programme))
    assert (verification.verdict, verification.etape) == ("incomplete", 3)
    assert "Il manque en_file" in str(verification) and "en_une_file" in str(verification)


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
    debut = modele_pour("jeu.py.txt", jeu).partition("# Étape 1")[0]
    programme["jeu.py"] = debut + "".join(programme["jeu.py"].partition("# Étape 1")[1:])
    verification = verifier(ecrire(tmp_path, programme), parties=4)
    assert verification.fautes == [] and verification.verdict != "incomplete", verification
    assert len(sum(verification.releve.donne.mains, ())) == int(jeu)
    ecrire(tmp_path, {"jeu.py": programme["jeu.py"].replace("tas2.enfiler(carte1)", "")})
    assert verifier(tmp_path, parties=4).etape == 4


def test_du_squelette_au_programme_correct(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "Zoé et Léa")
    ecrire(dossier, dict.fromkeys(["copy.py", "string.py", "enum.py"], "x = 1"))
    assert "l'étape 1 sur 6, la Pile" in executer_dans_thonny(dossier)
    (dossier / "enum.py").unlink()
    ecrire(dossier, groupes.programme())
    assert "Verdict : correcte" in executer_dans_thonny(dossier)
    verification = lancer("verifier", dossier, "--format", "json")
    resultat = json.loads(verification.stdout)
    assert (resultat["verdict"], resultat["principal"]) == ("correcte", "main.py")
    assert all(resultat["enonce"].values())
    ecrire(dossier, groupes.programme(BATAILLE.replace("while", "if")))
    texte = executer_dans_thonny(dossier)
    assert "Étape 4, un pli : c'est fait." in texte and "l'étape 5 sur 6, une bataille" in texte


def test_l_eleve_ne_lit_ni_option_ni_chemin(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "sujet")
    programme = groupes.programme()
    programme["main.py"] = programme["main.py"].replace("plis += 1", "plis += 1 / plis")
    texte = executer_dans_thonny(ecrire(dossier, programme))
    assert "l'étape 6 sur 6" in texte and "ZeroDivisionError" in texte
    assert not re.search(r"--\w|bataille-|[/\\]tmp", texte)


def test_un_tube_ferme_ne_laisse_aucune_trace(sujet):
    tubes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, sujet / "verifier.py"], **tubes) as processus:
        processus.stdout.close()
        assert (processus.stderr.read(), processus.wait()) == (b"", 0)
