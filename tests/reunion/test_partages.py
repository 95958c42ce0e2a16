"""De quelque façon que deux élèves se partagent les étapes, leur réunion est le corrigé."""

from itertools import combinations

import pytest
from moities import DEVOIRS, ETAPES, ecrire, en_carnet, en_un_fichier, moitie, reunis, titres

from bataille.reunion import Apport

TOUS = [partage for taille in range(7) for partage in combinations(ETAPES, taille)]
QUELQUES_UNS = [(), (1, 2), (3, 4, 5, 6), (1, 3, 5), (2, 4, 6)]
FORMES = {"fichiers": dict, "carnet": en_carnet, "un fichier": en_un_fichier}


def le_reste(etapes):
    return [etape for etape in ETAPES if etape not in etapes]


@pytest.mark.parametrize("nom", DEVOIRS)
def test_deux_moities_donnent_le_corrige_au_signe_pres(nom):
    devoir = DEVOIRS[nom]
    for etapes in TOUS if nom == "origine" else QUELQUES_UNS:
        textes, reunion = reunis(moitie(etapes, devoir), moitie(le_reste(etapes), devoir), devoir)
        assert textes == moitie(ETAPES, devoir), etapes
        assert (reunion.desaccords, reunion.illisibles) == ([], [])
        assert reunion.mes_etapes == [une for une in etapes if une not in devoir.etapes_fournies]
        recues = {apport.etape for apport in reunion.apports} - {None}
        assert recues == set(le_reste(etapes)) - set(devoir.etapes_fournies)


@pytest.mark.parametrize("la_mienne", FORMES)
@pytest.mark.parametrize("la_sienne", FORMES)
def test_mon_projet_garde_sa_forme(la_mienne, la_sienne):
    for etapes in QUELQUES_UNS:
        miens = FORMES[la_mienne](ecrire(etapes))
        textes, reunion = reunis(miens, FORMES[la_sienne](ecrire(le_reste(etapes))))
        assert textes == FORMES[la_mienne](ecrire(ETAPES)), etapes
        assert reunion.desaccords == []


@pytest.mark.parametrize("nom", ["jeu (1).py", "jeu_lea.py", "Léa/jeu.py"])
def test_le_nom_de_son_fichier_ne_compte_pas(nom):
    textes, reunion = reunis(ecrire((3, 4, 5, 6)), {nom: ecrire((1, 2))["jeu.py"]})
    assert textes == ecrire(ETAPES)
    assert reunion.apports == [Apport("jeu.py", "Pile", 1), Apport("jeu.py", "File", 2)]


def test_ce_que_nous_avons_tous_deux_n_est_ni_pris_ni_demande():
    _textes, reunion = reunis(ecrire((1, 2, 3, 4)), ecrire((1, 4, 5, 6)))
    assert titres(reunion.apports) == ["jouer_bataille", "le programme principal"]
    assert reunion.desaccords == []
