"""Le corrigé autonome joue comme le moteur."""

import runpy
import shutil
import sys

import pytest
from lanceur import RACINE, lancer

from bataille import Card, Partie, Regles, lire_donne
from bataille.coeur.cartes import cartes_du_jeu
from bataille.notation.exemples import lire_exemple

CORRIGE = RACINE / "exemples" / "corrige"
jeu = runpy.run_path(str(CORRIGE / "jeu.py"))


@pytest.fixture
def jeu_de_54():
    source = (CORRIGE / "jeu.py").read_text("utf-8").replace("CARTES = 32", "CARTES = 54")
    espace = {}
    exec(source, espace)
    return espace


def test_le_jeu_de_54(jeu_de_54, capsys):
    assert jeu_de_54["CARTES"] == cartes_du_jeu("54")
    comparer(jeu_de_54, [Partie(regles=Regles(jeu=54), graine=g) for g in range(20)], capsys)


def test_memes_parties_que_le_moteur(capsys):
    parties = [Partie(graine=graine) for graine in range(150)]
    parties += [Partie(lire_donne(lire_exemple(nom))) for nom in ("nulle", "triple-bataille")]
    comparer(jeu, parties, capsys)


def test_un_vrai_jeu_de_32_cartes_peut_ne_jamais_finir(capsys):
    partie = Partie(lire_donne(lire_exemple("sans-fin")))
    assert sorted(sum(partie.donne.mains, ())) == cartes_du_jeu("32")
    resultat = partie.jouer()
    assert (resultat.cycle, resultat.batailles) == ((0, 72), 12)
    assert valeurs(resultat.tas) == valeurs(partie.donne.mains)
    comparer(jeu, [partie], capsys)


def valeurs(mains):
    return [[valeur for valeur, _couleur in main] for main in mains]


def comparer(jeu, parties, capsys):
    for partie in parties:
        tas = [jeu["File"](), jeu["File"]()]
        for file, main in zip(tas, partie.donne.mains):
            for carte in main:
                file.enfiler(carte)
        resultat = partie.jouer()
        max_plis = resultat.plis if resultat.cycle else 10_000
        assert jeu["jouer_partie"](*tas, max_plis) == resultat.plis
        assert tuple(tuple(file.elements) for file in tas) == resultat.tas
        assert capsys.readouterr().out.count("Bataille !") == resultat.batailles


@pytest.mark.parametrize("visible", [-1, 0, 1])
def test_memes_dessins(visible, capsys):
    dessins = []
    for classe in (Card, jeu["Card"]):
        classe(3, 1).affiche_bataille(classe(7, 3), visible)
        dessins.append([ligne.rstrip() for ligne in capsys.readouterr().out.splitlines()])
    assert dessins[0] == dessins[1]


def test_les_deux_fichiers_suffisent(tmp_path):
    copie = shutil.copytree(CORRIGE, tmp_path / "rendu")
    fini = lancer(commande=[sys.executable, "-S", "main.py"], dossier=copie)
    assert fini.returncode == 0
    assert fini.stdout.endswith(" plis.\n")
