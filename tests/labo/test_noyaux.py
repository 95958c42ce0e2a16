"""Les deux noyaux rendent, partie par partie, le résultat du cœur."""

from collections import Counter
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest
import strategies as tirage
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import Bataille, ErreurBataille, Regles, lire_donne
from bataille.coeur.regles import PENURIES, RAMASSAGES, Ordre
from bataille.labo import moteurs, simuler
from bataille.labo.criteres import Criteres
from bataille.labo.experience import enumeration, simulation
from bataille.labo.main_imposee import completer

np = pytest.importorskip("numpy", reason="l'extra « labo » manque")
pytest.importorskip("numba", reason="l'extra « labo » manque")
from bataille.labo.noyau import enregistrements, general, lot  # noqa: E402

ISSUES = {
    "nulle": enregistrements.NULLE,
    "infinie": enregistrements.INFINIE,
    "interrompue": enregistrements.INTERROMPUE,
}
COMPTEURS = ("plis", "poses", "batailles", "enchainees")


def fiches(experience, debut, fin, de_front):
    toutes = np.concatenate([f.copy() for _, f in lot.tranches(experience, debut, fin, de_front)])
    if not experience.criteres:  # ce que l'on ne demande pas n'est pas garanti
        toutes["de_suite"] = 0
    if not experience.criteres or not experience.criteres.detail:
        for compteur in COMPTEURS:
            toutes[compteur][toutes["issue"] == enregistrements.INFINIE] = 0
    return toutes


def comparer_au_coeur(experience, debut, fin, de_front=False):
    attendues = []
    for k in range(debut, fin):
        partie = experience.partie(k)
        resultat = partie.jouer()
        ses_as = sum(i == experience.valeur_de_l_as for i, _ in partie.donne.mains[0])
        issue = resultat.gagnant - 1 if resultat.gagnant else ISSUES[resultat.issue]
        batailles = Counter(e.pli for e in partie if isinstance(e, Bataille))
        attendues.append((issue, ses_as, max(batailles.values(), default=0), *resultat[2:6]))
    en_bref = [
        (*a[:2], 0, *([0] * 4 if a[0] == enregistrements.INFINIE else a[3:])) for a in attendues
    ]
    en_detail = replace(experience, criteres=Criteres(fin, detail=True))
    assert fiches(experience, debut, fin, de_front).tolist() == en_bref
    assert fiches(en_detail, debut, fin, de_front).tolist() == attendues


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
    comparer_au_coeur(simulation(10**14, regles, graine, None), debut, debut + 4)


@settings(max_examples=150)
@given(tirage.donnes | tirage.donnes_de_nombres, tirage.regles(), tirage.graines, st.booleans())
def test_mains_imposees(donne, regles, graine, main_seule):
    comparer_au_coeur(simulation(6, regles, graine, donne, main_seule), 0, 6)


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
    comparer_au_coeur(experience, debut, debut + 12)


def comparer_les_noyaux(experience, debut, fin):
    assert lot._forme(lot._planifier(experience))
    with patch.object(general, "jouer", wraps=general.jouer) as recours:
        de_front = fiches(experience, debut, fin, True)
    assert (de_front == fiches(experience, debut, fin, False)).all()
    return recours.called


# Le noyau vectoriel se compile pour chaque forme : on les choisit, au lieu de les tirer au sort.
# Avec peu de valeurs, les batailles s'enchaînent et les joueurs sont souvent à sec.
JEUX_A_DEUX = [("32", 1), ("2x15", 1), ("3x4", 2), ("7x3", 0), ("4x6", 3)]
JEUX_A_PLUSIEURS = [("3x7", 3, 1), ("4x5", 4, 0), ("2x9", 4, 1), ("3x6", 3, 2)]


@pytest.mark.parametrize(("rang", "regles"), list(enumerate(product(RAMASSAGES, PENURIES))))
def test_le_noyau_vectoriel_suit_le_noyau_general(rang, regles):
    jeu, cachees = JEUX_A_DEUX[rang % len(JEUX_A_DEUX)]
    for debut in ((jeu, 2, cachees), JEUX_A_PLUSIEURS[rang % len(JEUX_A_PLUSIEURS)]):
        experience = simulation(3000, Regles(*debut, *regles), 5, None)
        comparer_les_noyaux(replace(experience, criteres=Criteres(1)), 0, 3000)


@pytest.mark.parametrize(
    ("experience", "n"),
    [
        (simulation(10**14, Regles(max_plis=200), 5, None), 30_000),  # plus d'une tranche
        (simulation(10**14, Regles("16x4", ramassage="pose", max_plis=20_000), 5, None), 100),
        (simulation(10**14, Regles("54", cachees=5, ramassage="hasard"), 5, None), 300),
        (simulation(10**14, Regles("1x64", 4, cachees=0), 5, None), 10),
        (simulation(10**14, Regles(), 5, lire_donne("A A K 7 7 / 8 8 9 10 J J Q K")), 500),
        (simulation(10**14, Regles(), 5, completer("A A K", Regles("32", 3)), True), 500),
        (enumeration(Regles("3x3", 3)), 1000),
        (enumeration(Regles("3x4", cachees=2)), 30_000),
    ],
)
def test_le_noyau_vectoriel_a_ses_limites(experience, n):
    comparer_les_noyaux(experience, experience.parties - n, experience.parties)


@pytest.mark.parametrize(
    "regles", [Regles(), Regles(ramassage="pose"), Regles(penurie="derniere"), Regles(joueurs=4)]
)
def test_les_regles_courantes_se_passent_du_noyau_general(regles):
    assert not comparer_les_noyaux(simulation(5000, regles, 5, None), 0, 5000)


@pytest.mark.parametrize("joueurs", [2, 3])
def test_la_frontiere_de_max_plis(joueurs):
    experience = simulation(40, Regles("4x3", joueurs, ramassage="joueurs"), 1, None)
    retours = {sum(r.cycle) for k in range(40) if (r := experience.partie(k).jouer()).cycle}
    assert retours
    for max_plis in retours | {plis - 1 for plis in retours}:
        regles = replace(experience.regles, max_plis=max_plis)
        comparer_au_coeur(replace(experience, regles=regles), 0, 40, de_front=True)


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
    rapide, python = (moteurs.jouer_lot(m, experience, 0, n)[0] for m in ("rapide", "python"))
    assert rapide == python


def test_un_ramassage_inconnu_des_noyaux_ne_leur_est_pas_confie(monkeypatch):
    monkeypatch.setitem(RAMASSAGES, "croissant", Ordre("", lambda p, gagnant: p.carte[0]))
    regles = Regles(jeu="3x2", ramassage="croissant")
    monkeypatch.setattr(moteurs, "_cout", lambda _experience: 10**12)
    assert simuler(30, regles, graine=1).moteur == "python"
    with pytest.raises(ErreurBataille, match="ne sait pas jouer la règle « croissant »"):
        simuler(30, regles, moteur="rapide")
