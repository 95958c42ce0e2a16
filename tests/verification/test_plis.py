"""Le découpage d'une partie en plis, sur des mouvements écrits à la main."""

import pytest

from bataille.verification.execution.mouvements import Fin, Mouvement, PartieJouee
from bataille.verification.execution.tas.lectures import lectures
from bataille.verification.execution.tas.plis import Hypothese, PartieSuivie

# La carte numéro n vaut n // 4.
TRAITS = [divmod(numero, 4) for numero in range(32)]
REGLE = Hypothese(lectures(TRAITS, range(32))[0], cachees=1)
DONNE = (20, 1, 9, 13), (4, 24, 28, 16)
POSEES = (1, 9, 13), (24, 28, 16)


def suivre(*positions, battue=None, fin="normale"):
    mouvements = [Mouvement(tas, battu=tas == battue) for tas in positions]
    return PartieSuivie(PartieJouee(0, Fin(fin), b"", mouvements), REGLE, depart=0)


@pytest.mark.parametrize("gagnees", [(20, 4), (4, 20)])
def test_l_ordre_du_ramassage_est_libre(gagnees):
    suivi = suivre(DONNE, POSEES, ((1, 9, 13, *gagnees), (24, 28, 16)))
    assert suivi.contradiction is None
    assert [(pli.poses, pli.gagnant) for pli in suivi.plis] == [(1, 0)]


def test_une_carte_qui_n_est_pas_ramassee_est_perdue():
    suivi = suivre(DONNE, POSEES, ((1, 9, 13, 20), (24, 28, 16)), ((9, 13, 20), (28, 16)))
    assert suivi.contradiction.faits.perdues
    assert (suivi.contradiction.numero, suivi.contradiction.fin) == (1, 2)


@pytest.mark.parametrize("fin", ["coupee", "question", "empechee"])
@pytest.mark.parametrize("mouvements", range(1, 5))
def test_un_pli_interrompu_n_accuse_pas(fin, mouvements):
    """Celui-ci ramasse les deux cartes avant de les retirer."""
    pli = [
        DONNE,
        ((20, 1, 9, 13, 20), (4, 24, 28, 16)),
        ((20, 1, 9, 13, 20, 4), (4, 24, 28, 16)),
        ((1, 9, 13, 20, 4), (4, 24, 28, 16)),
    ]
    suivi = suivre(*pli[:mouvements], fin=fin)
    assert (suivi.contradiction, suivi.issue) == (None, "")


def test_seul_le_hasard_peut_changer_l_ordre_d_un_tas():
    rebattue = (9, 13, 20, 1), (4, 24, 28, 16)
    pli = [((13, 20, 1), (24, 28, 16)), ((13, 20, 1, 9, 4), (24, 28, 16))]
    assert suivre(DONNE, rebattue, *pli, battue=rebattue).verifies == 1
    assert suivre(DONNE, rebattue, *pli).contradiction.faits.desordre


def test_reprendre_sa_defausse_en_pleine_bataille_n_est_pas_ramasser():
    """Battues, ses cartes font une seconde égalité, et il en manque alors : le pli est libre."""
    donne = (20, 1, 9, 13, 28), (21, 2, 29, 24, 16)
    reste = 2, 29, 24, 16
    battue = (9, 28, 13, 1), reste
    positions = [donne, ((1, 9, 13, 28), reste), ((1,), reste), ((28, 13, 9, 1), reste), battue]
    suivi = suivre(*positions, ((13, 1), (24, 16)), ((), ()), battue=battue)
    assert (suivi.contradiction, suivi.issue) == (None, "penurie")


@pytest.mark.parametrize(
    ("derniere", "issue"),
    [(((1, 9), ()), "penurie"), (((1, 9, 20, 21), ()), "victoire")],
    ids=["le tapis reste", "le tapis est ramassé"],
)
def test_une_penurie_peut_finir_la_partie(derniere, issue):
    suivi = suivre(((20, 1, 9), (21,)), derniere, fin="normale")
    assert (suivi.contradiction, suivi.issue) == (None, issue)


def test_une_penurie_ne_dedouble_pas_de_carte():
    suivi = suivre(((20, 1, 9), (21,)), ((1, 9, 20, 20), ()), fin="normale")
    assert suivi.contradiction.faits.en_trop
