"""Sans rien d'installé, les parties à deux sont, une à une, celles du cœur."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest
import strategies as tirage
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import Bataille, Partie, Regles
from bataille.coeur.hasard import Hasard
from bataille.coeur.regles import PENURIES, RAMASSAGES, Ordre
from bataille.labo import detailler, simuler
from bataille.labo.criteres import Criteres, Fiche
from bataille.labo.duel.parties import jouer_a_deux
from bataille.labo.duel.tirages import tirer
from bataille.labo.experience import enumeration, simulation
from bataille.labo.main_imposee import completer


def fiche_du_coeur(experience, k):
    partie = experience.partie(k)
    *evenements, resultat = partie
    de_suite = max(Counter(e.pli for e in evenements if isinstance(e, Bataille)).values() or [0])
    ses_as = sum(i == experience.valeur_de_l_as for i, _ in partie.donne.mains[0])
    return Fiche(k, *resultat[:2], ses_as, de_suite, *resultat[2:6])


def comparer_au_coeur(experience, debut, fin):
    """Rend les issues rencontrées."""
    numeros = range(debut, fin)
    attendues = [fiche_du_coeur(experience, k) for k in numeros]

    def garanti(fiche):
        return fiche[:5] if fiche.issue == "infinie" else fiche

    assert list(map(garanti, jouer_a_deux(experience, numeros))) == list(map(garanti, attendues))
    en_detail = replace(experience, criteres=Criteres(fin, detail=True))
    sans_les_boucles = [None if fiche.issue == "infinie" else fiche for fiche in attendues]
    assert list(jouer_a_deux(en_detail, numeros)) == sans_les_boucles
    return {fiche.issue for fiche in attendues}


@given(tirage.graines, st.integers(0, 2))
def test_les_tirages(graine, flux):
    hasard = Hasard(graine, flux)
    assert list(islice(tirer(graine, flux), 100)) == [hasard.entier(2**32) for _ in range(100)]


@pytest.mark.parametrize(("ramassage", "penurie"), list(product(RAMASSAGES, PENURIES)))
def test_chaque_regle(ramassage, penurie):
    # Avec peu de valeurs, les batailles s'enchaînent et les joueurs sont souvent à sec.
    jeux = [*product(["3x4", "3x5", "2x7"], range(6)), ("32", 1)]
    for jeu, cachees in jeux:
        regles = Regles(jeu, 2, cachees, ramassage, penurie)
        comparer_au_coeur(simulation(12, regles, cachees, None), 0, 12)


@settings(max_examples=100, deadline=None)
@given(
    tirage.regles(jeu=st.sampled_from(["32", "52", "54", "9x1", "17x1", "8x5", "1x9", "2x1"])),
    tirage.graines,
    st.integers(0, 10**13),
)
def test_simulation(regles, graine, debut):
    comparer_au_coeur(simulation(10**14, regles, graine, None), debut, debut + 3)


@settings(max_examples=150, deadline=None)
@given(tirage.donnes | tirage.donnes_de_nombres, tirage.regles(), tirage.graines, st.booleans())
def test_mains_imposees(donne, regles, graine, main_seule):
    a_deux = replace(donne, mains=donne.mains[:2])
    comparer_au_coeur(simulation(6, regles, graine, a_deux, main_seule), 0, 6)


def test_une_main_contre_le_reste_du_jeu():
    regles = Regles("54")
    comparer_au_coeur(simulation(30, regles, 1, completer("A A Joker 2", regles), True), 0, 30)


@pytest.mark.parametrize("regles", [Regles("5x1"), Regles("3x2", cachees=0), Regles("2x4")])
@pytest.mark.parametrize("debut", [0, 37])
def test_enumeration(regles, debut):
    experience = enumeration(regles)
    comparer_au_coeur(experience, debut, experience.parties)


def test_le_plus_grand_jeu():
    assert comparer_au_coeur(simulation(2, Regles("500x4", max_plis=300), 1, None), 0, 2) == {
        "interrompue"
    }


def test_la_frontiere_de_max_plis():
    experience = simulation(20, Regles("4x3", ramassage="joueurs"), 1, None)
    fins = {experience.partie(k).jouer().plis for k in range(20)}
    issues = set()
    for max_plis in {plis + ecart for plis in fins for ecart in (-1, 0, 1)} - {0}:
        regles = replace(experience.regles, max_plis=max_plis)
        issues |= comparer_au_coeur(replace(experience, regles=regles), 0, 20)
    assert issues >= {"victoire", "infinie", "interrompue"}


def test_a_deux_le_coeur_ne_joue_aucune_partie(monkeypatch):
    monkeypatch.delattr(Partie, "jouer")
    bilan = simuler(300, Regles("3x4", ramassage="pose", max_plis=30), graine=3, moteur="python")
    assert bilan.infinies and bilan.interrompues


@pytest.mark.parametrize("choix", [{"joueurs": 3}, {"ramassage": "croissant"}])
def test_le_coeur_joue_le_reste(monkeypatch, choix):
    monkeypatch.setitem(RAMASSAGES, "croissant", Ordre("", lambda p, gagnant: p.carte[0]))
    regles = Regles("3x6", **choix)
    colonnes = detailler(60, regles, graine=1, moteur="python")
    attendues = [fiche_du_coeur(simulation(60, regles, 1, None), k) for k in range(60)]
    assert list(zip(*(colonnes[nom] for nom in Fiche._fields[1:]))) == [f[1:] for f in attendues]
