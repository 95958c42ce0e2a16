"""Cinq pages : ce qui en est loin est refusé sans être composé, ce qui y tient ne l'est jamais."""

import pytest
from outils_rapport import SVG, construire, ecrire, erreur, imprime

from bataille.rapport.compilateur_typst import CompilateurTypst

PHRASE = "Le joueur retourne la carte du haut de son tas, et il la compare. "
TROP_LONGS = {
    "tableau": "|a|b|\n|-|-|\n" + "|une carte|une autre|\n" * 4000,
    "longues cases": "|a|b|\n|-|-|\n" + f"|{PHRASE * 15}|{PHRASE * 15}|\n" * 100,
    "tableau sans filet": "| une carte | une autre |\n" * 4000,
    "tableau html": "<table>\n" + "<tr><td>a</td><td>b</td></tr>\n" * 4000 + "</table>",
    "prose": PHRASE * 3000,
    "liste": "- a\n" * 1000,
    "liens": "[a](https://exemple.invalid) " * 1000,
    "code": "```\n" + "x = 1\n" * 1000 + "```",
    "extrait": "![](jeu.py)",
}


@pytest.mark.parametrize("texte", TROP_LONGS.values(), ids=list(TROP_LONGS))
def test_ce_qui_ne_peut_pas_tenir_est_refuse_sans_etre_compose(tmp_path, monkeypatch, texte):
    monkeypatch.setattr(
        CompilateurTypst, "mesurer", lambda *_: pytest.fail("le rapport a été composé")
    )
    ecrire(tmp_path, "jeu.py", "x = 1\n" * 1000)
    assert "l'énoncé en permet 5" in erreur(tmp_path, texte)


SERRES = {
    "prose": PHRASE * 380,
    "lettres étroites": "il lit ici. " * 2800,
    "lignes": f"{PHRASE}\n" * 230,
    "dessin": "```\n" + ("─── " * 40 + "\n") * 600 + "```",
    "code": "```\n" + ("x" * 105 + "\n") * 385 + "```",
    "tableau": "|a" * 9 + "\n" + "|-" * 9 + "\n" + "|b\n" * 205,
}


@pytest.mark.parametrize("texte", SERRES.values(), ids=list(SERRES))
def test_cinq_pages_bien_remplies_passent(tmp_path, texte):
    rapport = construire(tmp_path, texte)
    assert (rapport.pages, rapport.avertissements) == (5, [])


def test_un_long_commentaire_ne_compte_pas(tmp_path):
    assert construire(tmp_path, "<!--\n" + f"{PHRASE}\n\n" * 1000 + "-->").pages == 1


@pytest.mark.parametrize(
    ("texte", "prix"),
    [
        ("Une ligne.\n" * 300, "les lignes sont mises bout à bout"),
        ('<img src="a.svg" width="900">\n' * 25, "les images <img> réduites"),
        ("[le code](jeu.py) " * 330, "bout à bout"),
        ("<h2>Un titre</h2>\n" * 200, "imprimés comme du texte"),
        ("<b>" * 100 + "a" + "</b>" * 100, "trop de balises imbriquées"),
    ],
    ids=["lignes", "images", "liens", "titres", "imbrication"],
)
def test_une_source_qui_tient_telle_qu_elle_est_tapee_s_ouvre_en_entier(tmp_path, texte, prix):
    ecrire(tmp_path, "a.svg", SVG.format("").replace('height="50"', 'height="100"'))
    rapport = construire(tmp_path, f"{texte}\n\nFin.")
    (message,) = rapport.avertissements
    assert prix in message and "Fin." in imprime(rapport.pdf)
