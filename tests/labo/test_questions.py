"""Chercher une partie, imposer une main, détailler les parties."""

import csv
import json
import re
import shlex
from collections import Counter

import pytest
from lanceur import lancer, lancer_json

from bataille import Bataille, ErreurBataille, Partie, Regles, ecrire_donne, lire_donne
from bataille.coeur.regles import PENURIES
from bataille.labo import chercher, detailler, simuler
from bataille.labo.criteres import Criteres
from bataille.labo.detail import ecrire_le_detail
from bataille.labo.experience import simulation
from bataille.labo.main_imposee import completer
from bataille.labo.recherche import recherche

REGLES = Regles(jeu="3x4", ramassage="pose", max_plis=30)  # toutes les issues y arrivent
OPTIONS = ["--jeu", "3x4", "--ramassage", "pose", "--max-plis", "30"]
N = 400


@pytest.fixture(params=["python", "rapide"])
def moteur(request):
    if request.param == "rapide":
        pytest.importorskip("numba", reason="l'extra « labo » manque")
    return request.param


@pytest.fixture(scope="module")
def lignes():
    """Le détail, recalculé avec le cœur seul."""
    lignes = []
    for partie in map(simulation(N, REGLES, 3, None).partie, range(N)):
        *evenements, resultat = partie
        par_pli = Counter(e.pli for e in evenements if isinstance(e, Bataille))
        lignes.append(
            {
                "graine": partie.graine,
                **dict(zip(resultat._fields[:6], resultat)),
                "batailles_de_suite": max(par_pli.values(), default=0),
                "as_du_joueur_1": partie.donne.mains[0].count((3, None)),
            }
        )
    return lignes


@pytest.mark.parametrize(
    ("criteres", "convient"),
    [
        ({"issue": "nulle"}, lambda p: p["issue"] == "nulle"),
        ({"issue": "infinie"}, lambda p: p["issue"] == "infinie"),
        ({"issue": "interrompue"}, lambda p: p["issue"] == "interrompue"),
        ({"issue": "victoire", "plis_min": 25}, lambda p: p["gagnant"] and p["plis"] >= 25),
        ({"plis_min": 12, "plis_max": 12}, lambda p: p["plis"] == 12),
        (
            {"gagnant": 2, "batailles_de_suite": 3},
            lambda p: p["gagnant"] == 2 and p["batailles_de_suite"] >= 3,
        ),
    ],
)
def test_chercher_rend_les_premieres_parties(lignes, moteur, criteres, convient):
    numeros = [k for k, ligne in enumerate(lignes) if convient(ligne)]
    for combien, essais in ((2, numeros[1] + 1), (N, N)):
        trouve = chercher(REGLES, n=N, graine=3, combien=combien, moteur=moteur, **criteres)
        assert (trouve.essais, trouve.partiel) == (essais, False)
        assert [(t["graine"], t["plis"]) for t in trouve.en_json()["trouvees"]] == [
            (lignes[k]["graine"], lignes[k]["plis"]) for k in numeros[:combien]
        ]


def test_chercher_donne_la_commande_qui_rejoue():
    texte = lancer("chercher", *OPTIONS, "--graine", 3, "--gagnant", 2, "--plis-min", 20).stdout
    plis, commande = re.search(r"gagne en (\d+) plis.*\n.* (jouer .*)", texte).groups()
    rejouee = lancer_json(*shlex.split(commande))
    assert (rejouee["gagnant"], rejouee["plis"]) == (2, int(plis))


def test_ne_rien_trouver_ne_prouve_rien():
    fini = lancer("chercher", "-n", 50, "--issue", "infinie")
    assert fini.returncode == 1
    assert "en 50 essais" in fini.stdout and "ne prouve rien" in fini.stdout
    fini = lancer("chercher", "-n", 50, "--plis-min", 5000, "--format", "json")
    assert (fini.returncode, json.loads(fini.stdout)["trouvees"]) == (1, [])


@pytest.mark.parametrize(
    ("regles", "essais"),
    [(Regles(), 10**6), (Regles(joueurs=3), 10**5), (Regles(ramassage="pose"), 10**5)],
)
def test_moins_d_essais_quand_le_coeur_doit_jouer(regles, essais):
    assert recherche(None, regles, 1, Criteres(1, plis_min=9000), "python").parties == essais


def test_une_recherche_se_reprend(tmp_path):
    criteres = {"graine": 3, "issue": "infinie", "combien": 8, "moteur": "python"}
    assert 0 < len(chercher(REGLES, n=50, reprise=tmp_path / "r", **criteres).trouvees) < 8
    reprise = chercher(REGLES, n=N, reprise=tmp_path / "r", **criteres)
    assert reprise == chercher(REGLES, n=N, **criteres)
    with pytest.raises(ErreurBataille, match="issue : infinie, et non nulle"):
        chercher(REGLES, reprise=tmp_path / "r", **{**criteres, "issue": "nulle"})


@pytest.mark.parametrize(
    "criteres",
    [
        {"gagnant": 3},
        {"gagnant": 1, "issue": "nulle"},
        {"plis_min": 9, "plis_max": 8},
        {"issue": "infinie", "regles": Regles(ramassage="hasard")},
    ],
)
def test_des_criteres_contradictoires(criteres):
    with pytest.raises(ErreurBataille, match="aucune partie ne peut convenir"):
        chercher(**criteres)


def test_le_detail_en_colonnes(lignes, moteur):
    colonnes = detailler(N, REGLES, graine=3, moteur=moteur)
    assert colonnes == {nom: [ligne[nom] for ligne in lignes] for nom in lignes[0]}


def test_le_detail_en_csv(lignes, tmp_path):
    fichier = tmp_path / "parties.csv"
    options = ["-n", N, "--graine", 3, "--comparer", "penurie", "--detail", fichier]
    assert lancer_json("simuler", *OPTIONS, *options)["variantes"]["perd"]["parties"] == N
    ecrites = list(csv.DictReader(fichier.read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert Counter(ligne.pop("penurie") for ligne in ecrites) == dict.fromkeys(PENURIES, N)
    assert ecrites[:N] == [
        {nom: "" if v is None else str(v) for nom, v in ligne.items()} for ligne in lignes
    ]


def test_un_detail_interrompu_laisse_l_ancien(tmp_path):
    fichier = tmp_path / "parties.csv"
    fichier.write_text("ancien")
    with pytest.raises(KeyboardInterrupt), ecrire_le_detail(str(fichier), None):
        raise KeyboardInterrupt
    assert [f.read_text() for f in tmp_path.iterdir()] == ["ancien"]


def test_le_joueur_1_garde_sa_main_et_les_autres_ont_le_reste():
    colonnes = detailler(20, Regles(joueurs=3), graine=1, main="A A♠ K♥ 10 7", moteur="python")
    donnes = list(map(lire_donne, colonnes["donne"]))
    assert {frozenset(donne.mains[0]) for donne in donnes} == {
        frozenset([(7, 0), (7, 1), (6, 1), (3, 0), (0, 0)])
    }
    assert {tuple(map(len, donne.mains)) for donne in donnes} == {(5, 14, 13)}
    assert {len(set().union(*donne.mains)) for donne in donnes} == {32}
    assert len({frozenset(donne.mains[1]) for donne in donnes}) == 20
    assert len({donne.mains[0] for donne in donnes}) > 10
    assert [Partie(donne).jouer().plis for donne in donnes] == colonnes["plis"]


@pytest.mark.parametrize(
    ("main", "jeu", "lue"),
    [
        ("as de pique, dame de cœur", "32", "A♠ Q♥"),
        ("7 # ma main\n8\n10", "32", "7♠ 8♠ 10♠"),
        ("1 7", "32", "A♠ 7♠"),
        ("A K", "52", "A♠ K♠"),
        ("Joker Joker 2", "54", "Joker Joker 2♠"),
        ("3 1 3", "3x4", "3 1 3"),
        ([(7, 2), (0, 1)], "32", "A♦ 7♥"),
    ],
)
def test_ecritures_d_une_main(main, jeu, lue):
    assert ecrire_donne(completer(main, Regles(jeu))).partition(" /")[0] == lue


@pytest.mark.parametrize(
    ("main", "jeu", "cause"),
    [
        ("A A A A A", "32", "trop de « A » : le jeu 32 en a 4"),
        ("A♠ A♠", "32", "trop de « A♠ »"),
        ("2 K", "32", "--jeu 52"),
        ("4", "3x4", "pas dans le jeu 3x4"),
        ("1 2", "2x1", "ne laisse que 0 carte"),
        ("A / K", "32", "--donne"),
        ("", "32", "seul joueur 1"),
    ],
)
def test_une_main_impossible(main, jeu, cause):
    with pytest.raises(ErreurBataille, match=cause):
        simuler(1, jeu, main=main)


def test_une_main_n_est_pas_reprise_pour_une_autre(tmp_path):
    options = ["simuler", "-n", 20, "--graine", 1, "--reprise", tmp_path / "r"]
    bilan = lancer_json(*options, "--main", "A K")
    assert (bilan["main"], bilan["par_as"][0]["as"]) == ("A♠ K♠", 1)
    for autre in ({"main": "A Q"}, {}):
        with pytest.raises(ErreurBataille, match="autre calcul"):
            simuler(20, graine=1, reprise=tmp_path / "r", **autre)
