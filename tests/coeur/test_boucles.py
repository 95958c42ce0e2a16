import tracemalloc
from dataclasses import replace

import pytest
import strategies as tirage
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import Donne, Partie, Pose, Ramassage, Regles, lire_donne
from bataille.coeur import boucles
from bataille.coeur.regles import RAMASSAGES
from bataille.coeur.table import Table
from bataille.notation.exemples import lire_exemple


def cycle_en_retenant_tout(partie):
    table, vues = Table(partie.donne, partie.regles, 0), {}
    while not table.est_finie() and table.plis <= partie.regles.max_plis:
        position = repr([[valeur for valeur, _ in tas] for tas in table.tas.values()])
        if position in vues:
            return vues[position], table.plis - vues[position]
        vues[position] = table.plis
        list(table.jouer_pli())
    return None


@settings(max_examples=300)
@given(tirage.donnes, tirage.regles(ramassage=st.sampled_from(list(RAMASSAGES)[:-1])))
def test_meme_cycle_qu_en_retenant_toutes_les_positions(donne, regles):
    partie = Partie(donne, regles)
    assert partie.jouer().cycle == cycle_en_retenant_tout(partie)


@pytest.mark.parametrize(
    ("jeu", "ramassage"),
    [("5x1", "naturel"), ("9x1", "perdant"), ("4x4", "pose"), ("32", "joueurs")],
)
def test_infinie_exactement_quand_le_retour_tient_dans_max_plis(jeu, ramassage):
    boucles_vues = 0
    for graine in range(25):
        partie = Partie(None, Regles(jeu=jeu, ramassage=ramassage, max_plis=1000), graine)
        cycle = cycle_en_retenant_tout(partie)
        if cycle:
            boucles_vues += 1
            for ecart, issue in ((-1, "interrompue"), (0, "infinie"), (1, "infinie")):
                regles = replace(partie.regles, max_plis=sum(cycle) + ecart)
                resultat = Partie(None, regles, graine).jouer()
                assert (resultat.issue, resultat.plis) == (issue, sum(cycle) + min(ecart, 0))
    assert boucles_vues


@pytest.mark.parametrize(("haut", "tours", "plis", "batailles"), [(0, 3, 18, 3), (8, 6, 36, 6)])
def test_les_deux_blocs_de_la_donne_sans_fin(haut, tours, plis, batailles):
    mains = lire_donne(lire_exemple("sans-fin")).mains
    *evenements, resultat = Partie(Donne(tuple(main[haut : haut + 8] for main in mains)))
    assert (resultat.cycle, resultat.poses, resultat.batailles) == ((0, plis), 8 * tours, batailles)
    poses, tailles = 0, {}
    for evenement in evenements:
        poses += isinstance(evenement, Pose)
        if isinstance(evenement, Ramassage):
            tailles[poses] = evenement.tailles
    assert [tailles[8 * (tour + 1)] for tour in range(tours)] == [(8, 8)] * tours


def test_une_empreinte_trompeuse_ne_fausse_rien(monkeypatch):
    monkeypatch.setattr(boucles, "hash", lambda position: 0, raising=False)
    assert Partie(graine=7).jouer().issue == "victoire"
    assert Partie(lire_donne("1 2 4 / 3 5")).jouer().cycle == (3, 6)


def test_au_hasard_une_position_revenue_ne_prouve_rien():
    regles = Regles(jeu="5x1", ramassage="hasard")
    assert {Partie(None, regles, g).jouer().issue for g in range(300)} == {"victoire"}


def test_une_longue_partie_se_deroule_d_un_seul_tenant():
    *evenements, resultat = Partie(None, Regles(jeu="500x2", max_plis=10_050), 1)
    assert (resultat.issue, resultat.plis) == ("interrompue", 10_050)
    assert sum(isinstance(e, Pose) for e in evenements) == resultat.poses


def test_la_memoire_ne_croit_pas_avec_la_partie():
    partie = Partie(None, Regles(jeu="2000x1", max_plis=20_000), 1)
    tracemalloc.start()
    issue, pic = partie.jouer().issue, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert issue == "interrompue"
    assert pic < 1_000_000  # un seul entier par pli en prendrait davantage
