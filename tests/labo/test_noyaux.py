"""Les deux noyaux rendent, partie par partie, le résultat du moteur lisible."""

from dataclasses import replace
from itertools import product

import pytest
import strategies as tirage
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import ErreurBataille, Regles
from bataille.coeur.regles import PENURIES, RAMASSAGES, Ordre
from bataille.labo import moteurs, simuler
from bataille.labo.experience import enumeration, simulation

np = pytest.importorskip("numpy", reason="l'extra « labo » manque")
pytest.importorskip("numba", reason="l'extra « labo » manque")
from bataille.labo.noyau import formats, lot  # noqa: E402

ISSUES = {"nulle": formats.NULLE, "infinie": formats.INFINIE, "interrompue": formats.INTERROMPUE}


def fiches(experience, debut, fin, vectoriel):
    toutes = np.concatenate([f.copy() for _, f in lot.tranches(experience, debut, fin, vectoriel)])
    for compteur in ("plis", "poses", "batailles", "enchainees"):
        toutes[compteur][toutes["issue"] > formats.NULLE] = (
            0  # sans objet si la partie ne finit pas
        )
    return toutes


def comparer_au_moteur_lisible(experience, debut, fin):
    attendues = []
    for k in range(debut, fin):
        partie = experience.partie(k)
        resultat = partie.jouer()
        ses_as = sum(i == experience.valeur_de_l_as for i, _ in partie.donne.mains[0])
        issue = resultat.gagnant - 1 if resultat.gagnant else ISSUES[resultat.issue]
        attendues.append((issue, ses_as, *(resultat[2:6] if issue <= formats.NULLE else [0] * 4)))
    for vectoriel in (True, False):
        assert fiches(experience, debut, fin, vectoriel).tolist() == attendues


@settings(max_examples=150)
@given(
    tirage.regles(
        jeu=st.sampled_from(["32", "54", "3x4", "9x1", "2x7", "16x1", "17x1", "8x5", "1x9"]),
        joueurs=st.just(2) | st.integers(2, 8),
    ),
    tirage.graines,
    st.integers(0, 10**13),
)
def test_simulation(regles, graine, debut):
    comparer_au_moteur_lisible(simulation(10**14, regles, graine, None), debut, debut + 12)


@settings(max_examples=150)
@given(tirage.donnes | tirage.donnes_de_nombres, tirage.regles(), tirage.graines)
def test_mains_imposees(donne, regles, graine):
    comparer_au_moteur_lisible(simulation(12, regles, graine, donne), 0, 12)


@given(
    tirage.regles(
        jeu=st.sampled_from(["3x3", "5x4", "7x1", "2x20", "16x1"]),
        joueurs=st.integers(2, 4),
        ramassage=st.sampled_from(list(RAMASSAGES)[:-1]),
    ),
    st.floats(0, 1),
)
def test_enumeration(regles, place):
    experience = enumeration(regles)
    debut = int(place * (experience.parties - 12))
    comparer_au_moteur_lisible(experience, debut, debut + 12)


@pytest.mark.parametrize(("ramassage", "penurie"), list(product(RAMASSAGES, PENURIES)))
def test_le_noyau_vectoriel_suit_le_noyau_general(ramassage, penurie):
    for jeu, cachees, max_plis, n in (
        ("32", 1, 10**6, 3000),
        ("32", 0, 200, 3000),
        ("3x4", 2, 10**6, 40_000),
        ("31x1", 1, 100, 10),
        ("7x3", 3, 10**6, 2000),
        ("2x30", 1, 10**6, 2000),  # des batailles qui débordent du tapis
        ("16x4", 1, 20_000, 300),
        ("54", 5, 10**6, 300),
    ):
        experience = simulation(n, Regles(jeu, 2, cachees, ramassage, penurie, max_plis), 5, None)
        assert (fiches(experience, 0, n, True) == fiches(experience, 0, n, False)).all()


@pytest.mark.parametrize("joueurs", [2, 3])
def test_la_frontiere_de_max_plis(joueurs):
    experience = simulation(40, Regles("4x3", joueurs, ramassage="joueurs"), 1, None)
    retours = {sum(r.cycle) for k in range(40) if (r := experience.partie(k).jouer()).cycle}
    assert retours
    for max_plis in retours | {plis - 1 for plis in retours}:
        regles = replace(experience.regles, max_plis=max_plis)
        comparer_au_moteur_lisible(replace(experience, regles=regles), 0, 40)


@pytest.mark.parametrize(
    ("regles", "n"),
    [
        (Regles("3x4", ramassage="pose", max_plis=30), 500),
        (Regles("2x3", 3, penurie="nul"), 200),
        (Regles("500x4", max_plis=300), 2),
        (Regles("125x4", cachees=0), 3),  # des parties plus longues que l'histogramme du noyau
    ],
)
def test_memes_totaux(regles, n):
    experience = simulation(n, regles, 9, None)
    rapide, lisible = (moteurs.jouer_lot(m, experience, 0, n)[0] for m in ("rapide", "python"))
    assert rapide == lisible


def test_un_ramassage_inconnu_des_noyaux_ne_leur_est_pas_confie(monkeypatch):
    monkeypatch.setitem(RAMASSAGES, "croissant", Ordre("", lambda p, gagnant: p.carte[0]))
    regles = Regles(jeu="3x2", ramassage="croissant")
    monkeypatch.setattr(moteurs, "_plis_attendus", lambda _experience: 10**12)
    assert simuler(30, regles, graine=1).moteur == "python"
    with pytest.raises(ErreurBataille, match="ne sait pas jouer la règle « croissant »"):
        simuler(30, regles, moteur="rapide")
