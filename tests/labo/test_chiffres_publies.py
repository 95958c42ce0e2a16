"""Les chiffres publiés par d'autres ; docs/labo.md donne leurs sources."""

import pytest

from bataille import Regles
from bataille.labo import enumerer, simuler


def test_trois_valeurs_en_quatre_exemplaires():
    bilan = enumerer(Regles(jeu="3x4", cachees=0))
    assert (bilan.parties, bilan.infinies, bilan.nulles, bilan.plis.max) == (34_650, 720, 772, 37)
    assert bilan.exemple_infini.jouer().cycle.periode == 19


@pytest.mark.parametrize(
    ("jeu", "ramassage", "infinies"),
    [
        ("5x1", "naturel", 30),  # OEIS A400411
        ("7x1", "naturel", 2304),
        ("5x1", "perdant", 64),  # OEIS A400868
        ("6x1", "perdant", 72),
        ("7x1", "perdant", 3363),
    ],
)
def test_donnes_infinies(jeu, ramassage, infinies):
    assert enumerer(Regles(jeu=jeu, ramassage=ramassage)).infinies == infinies


@pytest.mark.parametrize(("jeu", "moyenne", "mediane"), [(32, 126.5, 96), (52, 441.4, 334)])
def test_les_durees_de_paternault_a_un_pour_cent(jeu, moyenne, mediane):
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    plis = simuler(300_000, Regles(jeu=jeu, ramassage="hasard"), graine=1).plis
    assert (plis.moyenne, plis.mediane) == pytest.approx((moyenne, mediane), rel=0.011)


def test_les_chiffres_du_manuel():
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    assert simuler(10**6, graine=1).plis.moyenne == pytest.approx(82.3, abs=0.2)
    for ramassage, part in (("pose", 0.35), ("joueurs", 0.71)):
        bilan = simuler(10**5, Regles(ramassage=ramassage), graine=1)
        assert bilan.infinies / bilan.parties == pytest.approx(part, abs=0.01)
