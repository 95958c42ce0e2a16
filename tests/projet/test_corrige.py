"""Le corrigé est le squelette complété, et il joue comme le moteur."""

import random
import re
import shutil
import sys
from types import ModuleType

import pytest
from lanceur import RACINE, lancer
from sujets import squelette_d_origine

from bataille import Partie, Regles, lire_donne
from bataille.coeur.cartes import cartes_du_jeu
from bataille.notation.exemples import lire_exemple

CORRIGE = RACINE / "exemples" / "corrige"
A_REMPLACER = re.compile(r" *raise NotImplementedError.*\n")


def lire(nom):
    return (CORRIGE / nom).read_text("utf-8")


def sans_en_tete(source):
    return source.split('"""', maxsplit=2)[2]


@pytest.mark.parametrize("nom", ["jeu.py", "main.py"])
def test_il_ne_change_du_squelette_que_ses_lignes_raise(nom):
    fournis = A_REMPLACER.split(sans_en_tete(squelette_d_origine(nom)))
    motif = ".+?".join(map(re.escape, fournis))
    corrige = sans_en_tete(lire(nom))
    assert [morceau for morceau in fournis if morceau not in corrige] == []
    assert re.fullmatch(motif, corrige, re.DOTALL)
    assert not A_REMPLACER.search(corrige)


@pytest.fixture
def jouer(monkeypatch, capsys):
    """Exécute main.py sur la donne d'une partie, et renvoie ses variables et son affichage."""

    def executer(partie, max_plis=10_000, jeu="32"):
        module = ModuleType("jeu")
        debut = squelette_d_origine("jeu.py", jeu).partition("# Étape 1")[0]
        exec(debut + "#" + lire("jeu.py").partition("# Étape 1")[2], vars(module))
        assert cartes_du_jeu(jeu) == module.CARTES
        piles = [module.Pile(), module.Pile()]
        for pile, main in zip(piles, partie.donne.mains):
            for carte in reversed(main):
                pile.empiler(carte)
        module.distribuer = lambda _jeu: piles
        monkeypatch.setitem(sys.modules, "jeu", module)
        variables = {}
        exec(lire("main.py").replace("= 10000", f"= {max_plis}"), variables)
        return variables, capsys.readouterr().out

    return executer


@pytest.fixture
def sans_melange(monkeypatch):
    """Le corrigé ramasse alors les cartes comme elles ont été posées."""
    monkeypatch.setattr(random, "shuffle", lambda _cartes: None)


@pytest.mark.usefixtures("sans_melange")
@pytest.mark.parametrize(("jeu", "parties"), [("32", 100), ("52", 10), ("54", 10)])
def test_memes_parties_que_le_moteur(jeu, parties, jouer):
    for graine in range(parties):
        partie = Partie(regles=Regles(jeu=jeu, ramassage="pose", max_plis=300), graine=graine)
        resultat = partie.jouer()
        variables, affichage = jouer(partie, resultat.plis, jeu)
        assert variables["plis"] == resultat.plis
        assert tuple(tuple(variables[tas].elements) for tas in ("tas1", "tas2")) == resultat.tas
        assert affichage.count("Bataille !") == resultat.batailles


@pytest.mark.usefixtures("sans_melange")
@pytest.mark.parametrize(
    ("donne", "tailles", "fin"),
    [
        ("A♠ / 7♥", [2, 0], "Le joueur 1 remporte la partie en 1 plis."),
        ("7♠ 8♠ 9♠ / 7♥ K♥ A♥", [0, 6], "Le joueur 2 remporte la partie en 1 plis."),
        ("7♠ 8♠ / 7♥", [3, 0], "Le joueur 1 remporte la partie en 1 plis."),
        ("7♠ A♠ / 7♥ 8♥ 9♥", [0, 5], "Le joueur 2 remporte la partie en 1 plis."),
        ("7♠ A♠ / 7♥ 8♥", [0, 0], "Partie nulle après 1 plis."),
        ("A♠ 7♥ / 8♣ K♦", [2, 2], "Partie arrêtée après 40 plis."),
    ],
)
def test_il_annonce_chaque_fin(donne, tailles, fin, jouer):
    variables, affichage = jouer(Partie(lire_donne(donne)), max_plis=40)
    assert [variables[tas].longueur() for tas in ("tas1", "tas2")] == tailles
    assert affichage.splitlines()[-1] == fin


def test_melanger_le_tapis_fait_finir_une_partie_qui_tournait_en_rond(jouer, monkeypatch):
    monkeypatch.setattr(random, "shuffle", random.Random(1).shuffle)
    _variables, affichage = jouer(Partie(lire_donne("A♠ 7♥ / 8♣ K♦")))
    assert "Le joueur 1 remporte la partie" in affichage


def test_un_vrai_jeu_de_32_cartes_peut_ne_jamais_finir():
    partie = Partie(lire_donne(lire_exemple("sans-fin")))
    assert sorted(sum(partie.donne.mains, ())) == cartes_du_jeu("32")
    resultat = partie.jouer()
    assert (resultat.cycle, resultat.batailles) == ((0, 72), 12)
    assert valeurs(resultat.tas) == valeurs(partie.donne.mains)


def valeurs(mains):
    return [[valeur for valeur, _couleur in main] for main in mains]


def test_les_deux_fichiers_suffisent(tmp_path):
    copie = shutil.copytree(CORRIGE, tmp_path / "rendu")
    commande = [sys.executable, "-S", "-X", "utf8", "main.py"]
    fini = lancer(commande=commande, dossier=copie)
    assert fini.returncode == 0
    assert fini.stdout.endswith(" plis.\n")
