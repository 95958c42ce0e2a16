"""Des règles et des donnes tirées par Hypothesis."""

from hypothesis import strategies as st

from bataille import Donne, Regles
from bataille.coeur.hasard import GRAINE_MAX
from bataille.coeur.regles import PENURIES, RAMASSAGES

graines = st.integers(0, GRAINE_MAX)


def regles(**autres):
    choix = {
        "cachees": st.integers(0, 5),
        "ramassage": st.sampled_from(list(RAMASSAGES)),
        "penurie": st.sampled_from(PENURIES),
        "max_plis": st.integers(1, 60) | st.just(2000),
    }
    return st.builds(Regles, **{**choix, **autres})


def _donnes(cartes, jeu):
    main = st.lists(cartes, min_size=1, max_size=8).map(tuple)
    mains = st.lists(main, min_size=2, max_size=2) | st.lists(main, min_size=3, max_size=8)
    return st.builds(Donne, mains.map(tuple), st.just(jeu))


# Peu de valeurs : les batailles et les pénuries sont fréquentes.
donnes = _donnes(st.tuples(st.integers(0, 4), st.integers(0, 3)), "32")
donnes_de_nombres = _donnes(st.tuples(st.integers(0, 20), st.none()), "nombres")
