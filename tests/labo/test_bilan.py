import json
import statistics
from collections import Counter
from itertools import permutations

import pytest

from bataille import ErreurBataille, Regles, lire_donne
from bataille.labo import chercher, enumerer, simuler, tracer
from bataille.labo.bilan import wilson
from bataille.labo.experience import enumeration, simulation
from bataille.labo.moteurs import jouer_lot
from bataille.labo.totaux import Totaux

REGLES = Regles(jeu="3x4", ramassage="pose", max_plis=30)


def test_le_bilan_se_recalcule_partie_par_partie():
    bilan = simuler(400, REGLES, graine=3, moteur="python")
    parties = [simulation(400, REGLES, 3, None).partie(k) for k in range(400)]
    resultats = [partie.jouer() for partie in parties]
    issues = Counter(r.gagnant or r.issue for r in resultats)
    assert len(issues) == 5
    assert [*bilan.victoires, bilan.nulles, bilan.infinies, bilan.interrompues] == [
        issues[issue] for issue in (1, 2, "nulle", "infinie", "interrompue")
    ]
    finies = [r for r in resultats if r.issue in ("victoire", "nulle")]
    plis = [r.plis for r in finies]
    assert bilan.plis.repartition == Counter(plis)
    assert bilan.plis.moyenne == pytest.approx(statistics.mean(plis))
    assert bilan.plis.ecart_type == pytest.approx(statistics.stdev(plis))
    marge = 1.96 * statistics.stdev(plis) / len(plis) ** 0.5
    assert bilan.plis.ic95[1] - bilan.plis.moyenne == pytest.approx(marge, rel=1e-4)
    assert bilan.plis.mediane == statistics.median_low(plis)
    assert bilan.batailles == pytest.approx(statistics.mean(r.batailles for r in finies))
    assert bilan.enchainees == pytest.approx(statistics.mean(r.enchainees for r in finies))
    assert (
        bilan.plus_longue.graine == parties[resultats.index(finies[plis.index(max(plis))])].graine
    )
    assert (
        bilan.exemple_infini.graine == next(p for p, r in zip(parties, resultats) if r.cycle).graine
    )
    avec_deux_as = [r for p, r in zip(parties, resultats) if p.donne.mains[0].count((3, None)) == 2]
    assert bilan.par_as[2] == (len(avec_deux_as), sum(r.gagnant == 1 for r in avec_deux_as))


def test_le_decoupage_en_lots_ne_change_rien():
    experience = simulation(200, REGLES, 3, None)
    lots = [jouer_lot("python", experience, k, k + 5)[0] for k in range(0, 200, 5)]
    assert sum(lots, Totaux()) == jouer_lot("python", experience, 0, 200)[0]


def test_deux_processus_donnent_le_meme_bilan():
    un, deux = (simuler(300, REGLES, graine=1, moteur="python", coeurs=k) for k in (1, 2))
    assert un == deux


def test_les_graines_des_parties_sont_figees_et_sans_recouvrement():
    assert simulation(1, Regles(), 1, None).partie(0).graine == 544646703884602
    graines = [simulation(500, Regles(), g, None).graines(range(500)) for g in range(20)]
    assert len(set().union(*graines)) == 10_000


def test_une_enumeration_voit_chaque_suite_une_fois():
    experience = enumeration(Regles(jeu="3x2", joueurs=4))
    donnes = [experience.partie(k).donne.mains for k in range(experience.parties)]
    assert {tuple(map(len, mains)) for mains in donnes} == {(2, 2, 1, 1)}
    suites = [tuple(i for main in mains for i, _ in main) for mains in donnes]
    assert suites == sorted(set(permutations((1, 1, 2, 2, 3, 3))))


def test_avec_une_donne_chacun_garde_ses_cartes():
    donne = lire_donne("A A K / 7 8 9 10")
    parties = [simulation(30, Regles(), 1, donne).partie(k) for k in range(30)]
    assert {tuple(sorted(p.donne.mains[0])) for p in parties} == {tuple(sorted(donne.mains[0]))}
    assert len({partie.donne for partie in parties}) > 15
    assert simuler(30, donne=donne, moteur="python").par_as == {2: (30, 30)}


def test_aucune_partie_ne_finit():
    bilan = simuler(5, Regles(max_plis=1), graine=1, moteur="python")
    assert (bilan.interrompues, bilan.plis, bilan.plus_longue) == (5, None, None)
    assert bilan.en_json()["plis"]["moyenne"] is None
    assert "Interrompues" in str(bilan)


def test_des_appels_approximatifs_qui_n_ont_qu_un_sens():
    np = pytest.importorskip("numpy", reason="l'extra « labo » manque")
    assert enumerer("3x2") == enumerer(Regles(jeu="3x2"))
    bilan = simuler(2e1, "3x4", graine=np.int64(1), coeurs=np.uint8(1))
    assert bilan == simuler(np.int32(20), Regles("3x4"), graine=1.0)
    assert json.dumps(bilan.en_json()).startswith('{"parties": 20,')
    assert simuler(5, donne="A K / 7 8").victoires == (5, 0)


def test_wilson():
    assert wilson(0, 100) == pytest.approx((0, 0.037), abs=1e-4)
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(1, 4, exact=True) == (0.25, 0.25)


@pytest.mark.parametrize(
    ("essai", "cause"),
    [
        (lambda: simuler(0), "nombre de parties"),
        (lambda: simuler(1, moteur="turbo"), "auto, python, rapide"),
        (lambda: simuler(1, coeurs=0), "coeurs"),
        (lambda: simuler(2.5), "nombre de parties"),
        (lambda: simuler("100"), "nombre de parties"),
        (lambda: simuler(Regles()), "nombre de parties"),
        (lambda: simuler(1, "pose"), "regles doit être"),
        (lambda: simuler(1, {"jeu": 52}), "regles doit être"),
        (lambda: simuler(1, Regles), "regles doit être"),
        (lambda: simuler(1, graine="1"), "graine"),
        (lambda: simuler(1, donne=3), "liste de mains"),
        (lambda: simuler(1, main=3), "main doit être"),
        (lambda: simuler(1, main=["A"]), "pas une carte"),
        (lambda: simuler(1, main="A", donne="A / K"), "retirez"),
        (lambda: simuler(1, reprise=True), "nom d'un fichier"),
        (lambda: simuler(1, reprise=""), "impossible d'écrire"),
        (lambda: simuler(1, grappe=8786), "une adresse"),
        (lambda: chercher(gagnant="2"), "gagnant"),
        (lambda: chercher(issue="gagnée"), "victoire, nulle"),
        (lambda: chercher(combien=None), "combien"),
        (lambda: tracer("bilan", "g.png"), "ce que rend simuler"),
        (lambda: tracer(simuler(1), None), "nom d'un fichier"),
        (lambda: enumerer(Regles(jeu="3x1", ramassage="hasard")), "hasard"),
        (lambda: enumerer(Regles()), "2 390 461 829 733 887 910 000 000 donnes"),
        (lambda: enumerer(Regles(jeu="2000x1")), r"plus de 10\^5735 donnes"),
    ],
)
def test_refus(essai, cause):
    with pytest.raises(ErreurBataille, match=cause):
        essai()
