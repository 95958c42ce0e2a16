"""Le vérificateur prévoit un pli comme le moteur le joue."""

from hypothesis import example, given
from hypothesis import strategies as st

from bataille import Donne, Regles
from bataille.coeur.evenements import Penurie, Ramassage
from bataille.coeur.table import Table
from bataille.verification.execution.tas.ecarts import prevoir

# Peu de valeurs : les batailles et les pénuries sont fréquentes.
mains = st.lists(st.integers(0, 2), min_size=1, max_size=12)


@given(mains, mains, st.integers(0, 4))
@example([1, 0, 2], [1, 2, 0], 1)  # la dernière carte décide
@example([1, 0, 2], [1, 2], 1)  # il n'en manque qu'une
@example([1, 0, 2, 0, 0], [1, 2, 2, 0, 1], 1)  # une double bataille
def test_prevoir_s_accorde_avec_la_table(gauche, droite, cachees):
    donne = Donne(tuple(tuple((v, None) for v in main) for main in (gauche, droite)), "nombres")
    table = Table(donne, Regles(cachees=cachees), 0)
    issue = next(e for e in table.jouer_pli() if isinstance(e, (Penurie, Ramassage)))

    valeurs = dict(enumerate(gauche + droite))
    numeros = tuple(valeurs)
    poses, gagnant = prevoir((numeros[: len(gauche)], numeros[len(gauche) :]), valeurs, cachees)

    if isinstance(issue, Penurie):
        assert gagnant is None
        assert poses == 1 + table.batailles * (cachees + 1) > table.poses
    else:
        assert (poses, gagnant) == (table.poses, issue.gagnant - 1)
