"""Léa et Hugo ont chacun écrit une aide du même nom."""

import pytest
from moities import (
    ETAPES,
    ORIGINE,
    ajouter,
    changer,
    ecrire,
    en_carnet,
    executer,
    remplir,
    reunis,
    titres,
)

from bataille.reunion import reunir

VIDE = ecrire(())
CLE = "jeu.py#ramasser"


def avec_une_aide(fonction, appel, aide):
    return ajouter(remplir(VIDE, fonction, f"return {appel}"), "jeu.py", f"\n\n{aide}\n")


LEA = avec_une_aide("creer_jeu", "ramasser()", "def ramasser():\n    return 'Léa'")
HUGO = avec_une_aide("en_file", "ramasser(pile)", "def ramasser(n):\n    return 'Hugo'")


def resultats(textes):
    jeu = executer(textes["jeu.py"])
    return jeu["creer_jeu"](), jeu["en_file"](1)


@pytest.mark.parametrize("forme", [dict, en_carnet])
@pytest.mark.parametrize(
    ("appel", "aide"),
    [
        ("ramasser(pile)", "def ramasser(n):\n    return ramasser(n - 1) if n else 'Hugo'"),
        ("f'{\"é\" and ramasser}'", "ramasser = 'Hugo'"),
        (
            "ramasser().ramasser('ramasser')",
            "class ramasser:\n    def ramasser(self, ramasser):\n"
            "        return 'Hugo' * (ramasser == 'ramas' + 'ser')",
        ),
    ],
)
def test_chacun_garde_son_aide(appel, aide, forme):
    hugo = forme(avec_une_aide("en_file", appel, aide))
    (desaccord,) = reunir(LEA, hugo, ORIGINE).desaccords
    assert (desaccord.cle, desaccord.autre_nom) == (CLE, "ramasser_2")
    textes, reunion = reunis(LEA, hugo, doubles=[CLE])
    assert resultats(textes) == ("Léa", "Hugo") and reunion.desaccords == [desaccord]
    assert titres(reunion.apports) == ["en_file", "ramasser_2"]


def test_reunir_encore_ne_demande_ni_ne_copie_rien():
    lea, _reunion = reunis(LEA, HUGO, doubles=[CLE])
    hugo, reunion = reunis(HUGO, lea)
    assert resultats(hugo) == ("Léa", "Hugo") and reunion.desaccords == []
    assert hugo["jeu.py"].count("def ramasser") == 2
    for miens, siens in [(lea, HUGO), (lea, hugo), (hugo, lea), (lea, LEA), (hugo, LEA)]:
        reunion = reunir(miens, siens, ORIGINE)
        assert (reunion.textes, reunion.desaccords) == ({}, [])


def test_son_aide_corrigee_depuis_se_compare_a_sa_copie():
    lea, _reunion = reunis(LEA, HUGO, doubles=[CLE])
    textes, reunion = reunis(lea, changer(HUGO, "'Hugo'", "'H'"), choisis=[CLE + "_2"])
    assert [(un.titre, un.autre_nom) for un in reunion.desaccords] == [("ramasser_2", "")]
    assert resultats(textes) == ("Léa", "H")


@pytest.mark.parametrize(
    ("importation", "appel", "attendu"),
    [
        ("from jeu import ramasser", "ramasser(1)", "jouer_pli, ramasser_2\n"),
        ("import jeu", "jeu.ramasser(1)", "jeu.ramasser_2(1)"),
    ],
)
def test_son_programme_principal_suit_le_nouveau_nom(importation, appel, attendu):
    hugo = changer(remplir(HUGO, "la partie", appel), "\nMAX_PLIS =", f"{importation}\nMAX_PLIS =")
    assert attendu in reunis(LEA, hugo, doubles=[CLE])[0]["main.py"]


def test_garder_les_deux_n_est_propose_que_si_c_est_utile():
    tout = ecrire(ETAPES)
    for miens, siens in [
        (LEA, changer(LEA, "'Léa'", "'Hugo'")),
        (tout, changer(tout, "    file = File()", "    file = File() or File()")),
    ]:
        assert [un.autre_nom for un in reunir(miens, siens, ORIGINE).desaccords] == [""]
