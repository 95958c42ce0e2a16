import json
import re
import shutil
import sys
from zipfile import ZipFile

import groupes
import pytest
from groupes import BATAILLE, DISTRIBUTION, ETAPES, FILE, PILE, PLI, completer, ecrire
from lanceur import RACINE, lancer, refus

from bataille import Card
from bataille.classe.etapes import prochain_obstacle
from bataille.classe.gabarit import modele
from bataille.classe.sujet import ROLES


@pytest.fixture(scope="module")
def sujet(archive, tmp_path_factory):
    """Écrit depuis l'archive, sans le projet ni aucune bibliothèque."""
    dossier = tmp_path_factory.mktemp("sujet") / "Élèves de TG2"
    assert lancer("sujet", dossier, commande=[sys.executable, "-IS", archive]).returncode == 0
    return dossier


def executer_dans_thonny(dossier, *arguments):
    python = shutil.which("python3.8") or sys.executable
    fini = lancer("-S", dossier / "verifier.py", *arguments, commande=[python])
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


def obstacle(dossier, *morceaux):
    ecrire(dossier, {"jeu.py": completer(*morceaux), "main.py": modele("main.py.txt")})
    return prochain_obstacle(dossier)


@pytest.mark.parametrize("faites", range(6))
def test_chaque_etape_mene_a_la_suivante(faites, tmp_path):
    etape, explication = obstacle(tmp_path, *ETAPES[:faites])
    assert etape == faites and "écrivez" in explication


@pytest.mark.parametrize(
    ("morceau", "avant", "apres", "message"),
    [
        (PILE, "pop()", "pop(0)", "attendu : [3, 2, 1]\n  obtenu :  [1, 2, 3]"),
        (PILE, "return self.contenu.pop", "self.contenu.pop", "un return oublié"),
        (PILE, "def est_vide(self):", "def est_vide(self)", "SyntaxError"),
        (FILE, "pop(0)", "pop()", "attendu : [1, 2, 3]"),
        (DISTRIBUTION, "random.shuffle(cartes)", "", "pas mélangées"),
        (DISTRIBUTION, "return jeu", "return cartes", "au lieu d'une Pile"),
        (DISTRIBUTION, "file.enfiler(pile.depiler())", "pass", "ne s'arrête pas"),
        (PLI, "tas2.enfiler(carte1)", "", "tas2 : 8♦ J♦ A♦ 9♠"),
        (BATAILLE, "while", "if", "Deux batailles de suite"),
        (BATAILLE, "if tas1.est_vide() or tas2.est_vide()", "if False", "IndexError"),
    ],
    ids=lambda valeur: valeur.strip()[:12],
)
def test_une_erreur_retient_a_son_etape(morceau, avant, apres, message, tmp_path):
    rang = ETAPES.index(morceau)
    etape, explication = obstacle(tmp_path, *ETAPES[:rang], morceau.replace(avant, apres))
    assert etape == rang and message in explication


def test_un_programme_juste_passe_meme_s_il_attend_ou_quitte_le_squelette(tmp_path):
    for bataille in groupes.BATAILLES:
        programme = groupes.programme(bataille + "import time\ninput()\ntime.sleep(600)\n")
        assert prochain_obstacle(ecrire(tmp_path, programme)) is None
    assert prochain_obstacle(RACINE / "exemples" / "corrige") is None


def test_du_squelette_au_programme_correct(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "Zoé et Léa")
    assert "Prochaine étape (1 sur 6) : la Pile" in executer_dans_thonny(dossier)
    ecrire(dossier, groupes.programme())
    verification = lancer("verifier", dossier, "--format", "json")
    resultat = json.loads(verification.stdout)
    assert (resultat["verdict"], resultat["principal"]) == ("correcte", "main.py")
    assert all(resultat["enonce"].values())
    ecrire(dossier, groupes.programme(BATAILLE.replace("while", "if")))
    texte = executer_dans_thonny(dossier)
    assert "Étape 4, un pli : c'est fait.\nProchaine étape (5 sur 6) : une bataille" in texte


def test_une_fois_tout_ecrit_verifier_prend_le_relais(sujet, tmp_path):
    dossier = shutil.copytree(sujet, tmp_path / "sujet")
    programme = groupes.programme()
    programme["main.py"] = programme["main.py"].replace("plis += 1", "plis += 1 / plis")
    texte = executer_dans_thonny(ecrire(dossier, programme))
    assert "Verdict : fautive" in texte and "ZeroDivisionError" in texte
    rejouer = re.search(r"verifier\.py (verifier .*)", texte)[1].split()
    assert "Verdict : fautive" in executer_dans_thonny(dossier, *rejouer)
