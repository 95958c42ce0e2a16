from collections import Counter
from itertools import permutations

import pytest

from bataille import (
    CARTES,
    ErreurBataille,
    Partie,
    Pile,
    Regles,
    distribuer,
    ecrire_donne,
    melanger,
)
from bataille.coeur.cartes import cartes_du_jeu
from bataille.coeur.hasard import PAS, brasser


def test_les_jeux():
    assert cartes_du_jeu("32") == CARTES
    assert (len(CARTES), CARTES[22]) == (32, (5, 2))
    assert len(set(cartes_du_jeu("52"))) == 52
    assert cartes_du_jeu("54")[-3:] == [(12, 3), (13, 0), (13, 1)]
    assert [valeur for valeur, _ in cartes_du_jeu("3x2")] == [1, 1, 2, 2, 3, 3]


def test_distribuer_depile_tour_a_tour():
    jeu = Pile("abcde")
    assert distribuer(jeu) == [Pile("eca"), Pile("db")]
    assert jeu.est_vide()
    assert distribuer(Pile("abcd"), 3) == [Pile("da"), Pile("c"), Pile("b")]


def test_le_generateur_est_splitmix64():
    # Les premières sorties de SplitMix64 à partir de l'état 0.
    sorties = [brasser(k * PAS % 2**64) for k in (1, 2, 3)]
    assert sorties == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_le_sens_des_graines_est_fige():
    assert ecrire_donne(Partie(graine=1224).donne) == (
        "7♦ 8♣ A♥ 10♥ Q♦ J♣ 9♦ 8♥ J♦ 10♠ K♦ 10♣ K♥ K♠ Q♣ 7♥ / "
        "7♠ 9♥ A♣ 8♠ Q♠ A♠ 10♦ K♣ J♠ 8♦ 9♣ 9♠ 7♣ A♦ Q♥ J♥"
    )
    regles = Regles(jeu=54, joueurs=3, ramassage="hasard")
    assert Partie(None, regles, 2**53 - 1).jouer()[:5] == ("victoire", 1, 654, 736, 42)


def test_le_melange_est_uniforme():
    comptes = Counter(tuple(melanger("abcd", graine)) for graine in range(24_000))
    khi_deux = sum((comptes[ordre] - 1000) ** 2 / 1000 for ordre in permutations("abcd"))
    assert khi_deux < 49.7  # le seuil à 0,1 % pour 23 degrés de liberté


@pytest.mark.parametrize(
    ("essai", "cause"),
    [
        (lambda: Regles(jeu=33), "32, 52, 54"),
        (lambda: Regles(jeu="0x4"), "32, 52, 54"),
        (lambda: Regles(jeu="1001x2"), "2000 cartes"),
        (lambda: Regles(joueurs=9), "de 2 à 8"),
        (lambda: Regles(cachees=-1), "de 0 à 5"),
        (lambda: Regles(cachees=True), "de 0 à 5"),
        (lambda: Regles(ramassage="vrac"), "naturel, decroissant"),
        (lambda: Regles(penurie="gagne"), "perd, nul, derniere"),
        (lambda: Regles(max_plis=0), "max_plis"),
        (lambda: Partie(graine=2**53), "graine"),
        (lambda: Partie(regles=Regles(jeu="3x1", joueurs=4)), "chacun des 4 joueurs"),
        (lambda: Partie([[(0, 0)], [(8, 0)]]), "pas une carte"),
        (lambda: Partie([[(0, 0)], [(1, 0)]], Regles(joueurs=3)), "2 mains pour 3"),
        (lambda: Partie("1 / 2"), "lire_donne"),
        (lambda: Partie(Regles()), "regles="),
        (lambda: Partie(42), "graine="),
    ],
)
def test_refus(essai, cause):
    with pytest.raises(ErreurBataille, match=cause):
        essai()
