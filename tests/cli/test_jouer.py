import os
import re
import shlex
import subprocess
import sys

import pytest
from lanceur import MAIN, RACINE, lancer, lancer_json, refus

from bataille import Partie, __version__
from bataille.cli import COMMANDES

BATAILLE = "7♠ 8♠ 9♠ / 7♥ K♥ A♥"


def test_sans_argument_une_partie_entiere():
    fini = lancer()
    graine = int(re.search(r"--graine (\d+)\n$", fini.stdout)[1])
    assert (fini.returncode, fini.stderr) == (0, "")
    assert fini.stdout.count("\nPli ") == Partie(graine=graine).jouer().plis


def test_le_recit_d_une_bataille():
    lignes = lancer("--donne", BATAILLE, "--noms", "Zoé", "Léo").stdout.splitlines()
    assert lignes[0].startswith("Zoé contre Léo (6 cartes")
    assert lignes[10:13] == [
        "Bataille !",
        " ┌───────┐        ┌───────┐",
        "┌|///////|       ┌|///////|",
    ]
    assert lignes[20] == "┌| 9     |       ┌| A     |"
    assert lignes[27:29] == ["Léo gagne", "Cartes: 0        Cartes: 6"]
    assert lignes[30].startswith("Léo remporte la partie")


def test_json():
    assert lancer_json("jouer", "--donne", BATAILLE, "--graine", 5) == {
        "issue": "victoire",
        "gagnant": 2,
        "plis": 1,
        "poses": 3,
        "batailles": 1,
        "cycle": None,
        "tas": [[], ["A♥", "9♠", "K♥", "8♠", "7♥", "7♠"]],
        "donne": BATAILLE,
        "graine": 5,
    }


def test_compact():
    ligne = lancer("--donne", BATAILLE, "--format", "compact").stdout.splitlines()[1]
    assert ligne == "Pli 1 : 7♠ - 7♥  Bataille !  (8♠ - K♥)  9♠ - A♥  Joueur 2 gagne [0 / 6]"


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        ('--donne "5 9 / 5 2 3"', ["Joueur 2 remporte", "Joueur 1 a manqué de cartes"]),
        ("--exemple nulle", ["Partie nulle", "1 pli, 16 poses, 8 batailles"]),
        (
            "--exemple boucle",
            ["après le pli 3 revient", "6 plis", "ramassage", "--ramassage hasard"],
        ),
        ("--exemple longue", ["1 202 plis"]),
        ("--exemple triple-bataille --max-plis 1", ["interrompue", "7 poses, 3 batailles"]),
        ("--jeu 54 --joueurs 5 --ramassage hasard --penurie derniere", ["remporte"]),
        (f'--donne "{BATAILLE} / 8 9 10" --ramassage hasard --ascii', ["remporte"]),
    ],
)
def test_la_fin_s_explique_et_se_rejoue(options, phrases):
    fin = lancer(*shlex.split(options), "--format", "resume").stdout
    assert all(phrase in fin for phrase in phrases), fin
    commande = shlex.split(fin.split("Pour rejouer cette partie : ")[1])[2:]
    style = ["--ascii"] * ("--ascii" in options)
    assert lancer(*commande, "--format", "resume", *style).stdout == fin


def test_huit_joueurs_tiennent_dans_la_largeur():
    sortie = lancer("--joueurs", 8, "--graine", 1, env={"COLUMNS": "50"}).stdout
    assert max(len(ligne) for ligne in sortie.splitlines() if re.search("[|┌]|Cartes", ligne)) <= 50
    assert sortie.count("est éliminé") == 7


@pytest.mark.parametrize("encodage", ["cp1252", "cp850", "ascii"])
def test_repli_en_ascii(encodage):
    sortie = lancer("--graine", 7, "--noms", "Zoé", "雪", encodage=encodage).stdout
    assert {len(ligne) for ligne in sortie.splitlines() if ligne.startswith("| ")} == {25}
    assert "+-------+" in sortie
    assert lancer_json("--donne", BATAILLE, encodage=encodage)["donne"] == BATAILLE
    assert lancer("--help", encodage=encodage).returncode == 0


@pytest.mark.parametrize("forme", ["dessin", "compact", "resume", "json"])
def test_ascii_sur_demande(forme):
    assert lancer("--exemple", "boucle", "--ascii", "--format", forme).stdout.isascii()


def test_la_couleur_ne_change_que_la_couleur():
    sobre = lancer("--graine", 7).stdout
    coloree = lancer("--graine", 7, "--couleur", "toujours").stdout
    assert "\x1b[31m   ♥   \x1b[0m" in coloree
    assert not re.search("31m[^\x1b]*[♠♣]", coloree)
    assert re.sub("\x1b.*?m", "", coloree) == sobre


def test_le_texte_de_l_utilisateur_reste_du_texte():
    assert "\x1b" not in lancer("--donne", "\x1bc : 2 / b : 3").stdout
    assert "\\x1b\\n[2J gagne" in lancer("--donne", "3 / 2", "--noms", "\x1b\n[2J", "b").stdout
    assert "\x1b" not in refus("--donne", "3 \x1bc / 2")


def test_fichier_et_entree_standard(tmp_path):
    octets = "Zoé : dame de cœur\r\nLéo : 7\r\n".encode("cp1252")
    (tmp_path / "donne").write_bytes(octets)
    assert "Zoé remporte" in lancer("--fichier", tmp_path / "donne").stdout
    assert lancer_json("--fichier", "-", entree=octets)["donne"] == "Q♥ / 7"


def test_une_carte_en_double_est_signalee():
    fini = lancer("--donne", "A♠ / A♠")
    assert (fini.returncode, fini.stderr) == (0, "Attention : carte en double dans la donne : A♠\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--format pdf", "au choix : dessin, compact, resume, json"),
        ("--graine -1", "un entier de 0 à"),
        ("--graine", "--graine : il manque la valeur"),
        ("--cachees 6", "de 0 à 5"),
        ("--jeu 40", "32, 52, 54"),
        ("--delai nan", "de 0 à 3 600"),
        ("--auto=oui", "ne prend pas de valeur"),
        ("--noms", "au moins une valeur"),
        ("--joueurs 2 --noms a b c", "3 noms pour 2 joueurs"),
        ("--vite", "options acceptées : --help"),
        ("danser", "au choix : jouer"),
        ("--donne 1/2 --fichier f", "incompatible avec --donne"),
        ("--donne 1/2/3 --joueurs 2", "3 mains pour 2 joueurs"),
        ("--donne ''", "est vide"),
        ("--fichier absent.txt", "n'existe pas"),
    ],
)
def test_refus(options, message):
    assert message in refus(*shlex.split(options))


@pytest.mark.parametrize("commande", COMMANDES)
def test_l_aide_est_en_francais(commande):
    aide = lancer(commande, "--help").stdout
    assert aide.startswith("usage : ")
    assert not re.search(r"\b(show|exit|optional|positional|default)\b", aide)


@pytest.mark.parametrize("option", ["-h", "--help"])
def test_le_sommaire_tient_dans_un_terminal(option):
    fini = lancer(option, commande=[sys.executable, "main.py"], dossier=RACINE)
    lignes = fini.stdout.splitlines()
    assert (fini.returncode, fini.stderr) == (0, "")
    assert len(lignes) <= 23 and max(map(len, lignes)) < 80
    assert [ligne.split()[0] for ligne in lignes if ligne.startswith(" ")] == COMMANDES
    assert "jouer --help" in lignes[-1]


def test_sans_commande_les_options_sont_celles_de_jouer():
    assert lancer_json("--graine", 7) == lancer_json("jouer", "--graine", 7)
    assert lancer("--graine", 7, "--help").stdout == lancer("jouer", "--help").stdout
    assert refus("--vite").endswith(" jouer --help\n")


def test_trois_facons_de_lancer():
    module = lancer("--version", commande=[sys.executable, "-m", "bataille"], dossier=RACINE)
    assert module.stdout == lancer("--version").stdout == f"bataille {__version__}\n"


@pytest.mark.skipif(os.name == "nt", reason="head n'existe pas sous Windows")
def test_head_ne_laisse_aucune_trace():
    commande = f"{shlex.join(MAIN)} --jeu 2000x1 --graine 1 | head -n 2"
    fini = subprocess.run(commande, shell=True, capture_output=True, text=True)
    assert (len(fini.stdout.splitlines()), fini.stderr) == (2, "")


@pytest.mark.parametrize(
    ("entree", "sortie"),
    [
        ("2\nAD\n10C\n2\nKH\n9S\n", "1 2\n"),
        ("2\r\n5D\r\nAC\r\n1\r\n5H", "PAT\n"),
        ("5 7D 2D 3D 4D 5C 5 7H 2C 3C 4C AS", "2 1\n"),
    ],
)
def test_codingame(entree, sortie):
    assert lancer("codingame", entree=entree).stdout == sortie


@pytest.mark.parametrize(
    ("entree", "message"),
    [
        ("", "il manque le nombre de cartes du joueur 1"),
        ("1\nAD\n2\nKH", "ligne 3 : « 2 » annonce plus"),
        ("1\nAD\nKH", "ligne 3 : « KH » devrait être un nombre"),
        ("1\nAD\n1\nZH", "ligne 4 : « ZH »"),
        ("1\nAD\n1\n15H", "ligne 4 : « 15H »"),
        ("1\nAD\n1\nKH\nQH", "ligne 5 : « QH » est en trop"),
    ],
)
def test_codingame_refuse(entree, message):
    assert message in refus("codingame", entree=entree)
