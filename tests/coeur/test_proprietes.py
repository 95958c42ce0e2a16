"""Ce qui est vrai de toute partie, sous toutes les règles."""

from collections import Counter
from dataclasses import replace

import strategies as tirage
from hypothesis import given, settings

from bataille import Bataille, File, Partie, Pile, Pose, Ramassage, Regles, melanger
from bataille.coeur.table import Table


@settings(max_examples=300)
@given(tirage.donnes, tirage.regles(), tirage.graines)
def test_les_evenements_rendent_compte_de_chaque_carte(donne, regles, graine):
    partie = Partie(donne, regles, graine)
    *evenements, resultat = partie
    tas, tapis = [list(main) for main in donne.mains], Counter()
    for evenement in evenements:
        hash(evenement)  # immuable de part en part
        if isinstance(evenement, Pose):
            for joueur, carte in evenement.cartes:
                assert tas[joueur - 1].pop(0) == carte
                tapis[carte] += 1
        elif isinstance(evenement, Ramassage):
            assert Counter(evenement.cartes) == tapis
            tas[evenement.gagnant - 1] += evenement.cartes
            tapis = Counter()
            assert evenement.tailles == tuple(map(len, tas))
    assert resultat == partie.jouer()
    assert resultat.tas == tuple(map(tuple, tas))
    assert bool(tapis) == (resultat.issue == "nulle")
    assert resultat.poses == sum(isinstance(e, Pose) for e in evenements)
    assert resultat.batailles == sum(isinstance(e, Bataille) for e in evenements)


@given(tirage.donnes, tirage.regles(), tirage.graines)
def test_les_couleurs_ne_comptent_pas(donne, regles, graine):
    en_piques = replace(donne, mains=tuple(tuple((i, 0) for i, _ in m) for m in donne.mains))
    assert (
        Partie(donne, regles, graine).jouer()[:-1] == Partie(en_piques, regles, graine).jouer()[:-1]
    )


@given(tirage.regles(), tirage.graines)
def test_la_donne_et_la_graine_rejouent_la_partie(regles, graine):
    partie = Partie(None, regles, graine)
    assert Partie(partie.donne, regles, graine).jouer() == partie.jouer()


def test_la_partie_passe_par_les_methodes_du_cours(monkeypatch):
    appels = Counter()

    def compter(classe, nom):
        methode = getattr(classe, nom)
        monkeypatch.setattr(classe, nom, lambda *a: (appels.update([nom]), methode(*a))[1])

    for classe, nom in ((Pile, "depiler"), (Pile, "empiler"), (File, "defiler"), (File, "enfiler")):
        compter(classe, nom)
    partie = Partie(graine=7)
    assert appels == {"depiler": 32, "empiler": 32}
    table = Table(partie.donne, partie.regles, 7)
    list(table.jouer_pli())
    assert (appels["defiler"], appels["enfiler"]) == (2, 2)


def test_la_partie_n_affiche_rien_et_sa_repr_se_recolle(capsys):
    partie = Partie(regles=Regles(jeu=52), graine=3)
    evenements = list(partie)
    assert capsys.readouterr() == ("", "")
    espace = {}
    exec("from bataille import *", espace)
    assert list(eval(repr(partie), espace)) == evenements


def test_sans_graine_le_melange_change():
    assert melanger(range(30)) != melanger(range(30))
