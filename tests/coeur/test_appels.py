"""Un appel incorrect de l'interface publique dit, en français, ce qu'il fallait écrire."""

import re
from pathlib import Path

import pytest

import bataille
from bataille import CARTES, Card, Donne, ErreurBataille, Partie, Regles, lire_donne

NOMS = {
    **vars(bataille),
    "Path": Path,
    "donne": lire_donne("A K / 7 8"),
    "jeu": lambda: bataille.melanger(CARTES, 1),
}

# Pour chaque conseil, les appels qui doivent le recevoir.
APPELS = {
    'Regles(ramassage="pose")': [
        *('Partie(regles="pose")', "Partie(regles=52)", 'Partie(regles={"jeu": 52})'),
        'Partie(donne, "pose")',
    ],
    "Partie([main1, main2], regles, graine)": [
        *("Partie(*distribuer(jeu()))", "Partie(*distribuer(jeu(), 3))", "Partie(donne, 7)"),
        "Partie([(1, 2)], [(3, 1)])",
    ],
    "lire_donne(": [
        *('Partie(b"A / K")', 'Partie(Path("d.txt"))', 'Partie(["A K", "7 8"])', "Donne(None)"),
        *('Partie([["A♠"], ["10"]])', "Partie([[1, 2], [3, 4]])", "Partie([1, 2])"),
        *('Partie({"Zoé": [(1, 2)], "Léo": [(2, 2)]})', 'Donne("A / K")', "Donne([[1], [2]])"),
    ],
    "un couple d'entiers": [
        *("Partie([[Card(1, 2)], [Card(3, 1)]])", "Partie([[(1, [2])], [(3, 1)]])"),
        *("Partie([[(1.5, 2)], [(3, 1)]])", 'Partie([[("1", "2")], [(3, 1)]])'),
    ],
    "distribuer(melanger(CARTES))": ["Partie(CARTES)", "Partie(jeu())", "Partie([CARTES])"],
    "Regles(jeu=52)": ["Partie([[(12, 2)], [(3, 1)]])", "Partie(jeu=52)", "Partie(1, 2, 3, 4)"],
    "« seed » n'existe pas": ["Partie(seed=7)", "melanger(CARTES, seed=7)"],
    "attendus : jeu, joueurs, cachees": ["Regles(cachées=2)"],
    "Partie(graine=7).jouer()": ["Partie.jouer()", "Partie().jouer(10)"],
    "et non le texte « 7 »": ['Partie(graine="7")', 'Regles(joueurs="7")', 'Card("7", 0)'],
    "doit être un entier": [
        *("Partie(graine=1.5)", 'Partie(graine=float("nan"))', 'Regles(max_plis=float("inf"))'),
        *("Regles(max_plis=None)", "distribuer(jeu(), 16)", "Card(12, 0)", "Card(5, None)"),
        'Card(5, 2).affiche_bataille(Card(1, 1), "oui")',
    ],
    "au choix": [
        *('Regles("pose")', "Regles(jeu=CARTES)", 'Regles(ramassage=["pose"])'),
        *('Regles(penurie="dernière")', 'Card(5, 2, "4x4")', "Donne(donne.mains, 33)"),
    ],
    "ou un Path": ["lire_donne(None)", 'lire_donne(b"A / K")', 'lire_donne(["A K", "7 8"])'],
    "lire_donne(Path(...))": ['lire_donne("donne.txt")', 'lire_donne("exemples/donne.csv")'],
    "n'existe pas": ['lire_donne(Path("absent.txt"))'],
    'lire_donne("A K / 7 8")': ['lire_donne("A K", "7 8")'],
    "partie.donne": [
        *("ecrire_donne(Partie())", 'ecrire_donne("A / K")', "ecrire_donne(distribuer(jeu()))"),
        'ecrire_donne(donne, "d.txt")',
    ],
    "du jeu 32": ["ecrire_donne(Donne([[(12, 2)], [(3, 1)]]))"],
    "comme CARTES": ["melanger(32)", "melanger(None)", "melanger(donne)"],
    "Pile(CARTES)": ["distribuer(CARTES)", "distribuer(File(CARTES))", "distribuer(32)"],
    "[1, 2, 3]": ["Pile(10)", "File(None)", "Pile(1, 2)", "File(taille=10)"],
    "Card(*": ["Card((5, 2))", "Card(5, 2).affiche_bataille((7, 0))"],
    "affiche_bataille(carte2": ["Card(5, 2).affiche_bataille()"],
}


@pytest.mark.parametrize(("appel", "conseil"), [(a, c) for c in APPELS for a in APPELS[c]])
def test_un_appel_incorrect_recoit_un_conseil(appel, conseil):
    with pytest.raises(ErreurBataille, match=re.escape(conseil)):
        eval(appel, NOMS)


def test_une_erreur_venue_d_ailleurs_n_est_pas_deguisee():
    with pytest.raises(TypeError, match="unsupported operand"):
        bataille.Pile(1 + texte for texte in "ab")


def test_ce_dont_le_sens_est_clair_est_accepte(tmp_path):
    assert repr(Regles(52.0, max_plis=1e6)) == repr(Regles("52"))
    assert Regles("4 × 4") == Regles("4x4")
    assert repr(Card(5.0, 2, jeu=52.0)) == "Card(5, 2, jeu=52)"
    assert Partie(regles=Regles, graine=7.0).jouer() == Partie(graine=7).jouer()
    donne = lire_donne("Q♦ / A")
    assert {Donne([[[5, 2]], bataille.File([(7, None)])], 32), Partie(donne.mains).donne} == {donne}
    (tmp_path / "donne.txt").write_text("Q♦\nA", "utf-16")
    assert lire_donne(tmp_path / "donne.txt") == donne


def test_les_entiers_de_numpy_deviennent_de_vrais_entiers():
    np = pytest.importorskip("numpy", reason="demande l'extra « labo »")
    partie = Partie(None, Regles(np.int64(52), np.int8(3), np.uint8(2)), np.uint8(200))
    assert repr(partie) == repr(Partie(None, Regles(52, 3, 2), 200))
    mains = np.array(CARTES).reshape(2, 16, 2)
    assert repr(Partie(mains)) == repr(Partie([CARTES[:16], CARTES[16:]]))


def test_un_avertissement_designe_la_ligne_de_l_appel():
    with pytest.warns(UserWarning) as avertissements:
        lire_donne("A♠ / A♠")
    assert avertissements[0].filename == __file__
