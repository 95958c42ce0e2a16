"""L'aperçu du rapport : ce que propose « Insérer », et ce qui reste quand une insertion échoue."""

import json
import re
from base64 import b64encode
from html import unescape
from unicodedata import normalize

import pytest

for module in ("mdit_py_plugins", "html5lib", "latex2mathml"):
    pytest.importorskip(module, reason="demande l'extra « rapport »")

from bataille.page.api import repondre  # noqa: E402
from bataille.page.eleve.rapport import markdown_de_l_image  # noqa: E402

JEU = "def juste():\n    return 1\n"
CASSE = "def avant():\n    pass\n\ndef casse(:\n    pass\n\nclass File:\n    def tete(self): ...\n"


@pytest.fixture(autouse=True)
def _disque(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def en_base64(texte):
    return b64encode(texte.encode()).decode()


def composer(texte, autres, illisibles=()):
    """`texte` est à la ligne 5 du rapport, entre deux paragraphes."""
    textes = {"rapport.md": f"# Titre\n\nAvant.\n\n{texte}\n\nAprès.", **autres}
    fichiers = [{"nom": nom, "octets": en_base64(contenu)} for nom, contenu in textes.items()]
    return json.loads(repondre("rapport", json.dumps([fichiers, illisibles]), print))


@pytest.mark.parametrize(
    "nom",
    [
        *("a.png", "Capture d’écran (2).PNG", "images/essai n°1/#3.jpg", "a).png", "((a.gif"),
        *("jeu.py#f.png", "a%20b.png", "50% [x] {y}.webp", "a =400x200 b.png", "$a$ `b` &amp;.png"),
        *('a "b" <c>: d|e?.png', "à 10\u202fh.png", "♠\ufe0f.png", "_a_/__b__.jpeg"),
        *(normalize("NFD", "été/écran.png"), "été/" + normalize("NFD", "écran.png")),
    ],
)
def test_inserer_propose_un_texte_qui_insere_l_image(nom):
    projet = {nom: "la bonne", "a b.png": "une autre"}
    proposes = {un["libelle"]: un["texte"] for un in composer("", projet)["extraits"]}
    texte = proposes[f"{nom} (image)"]
    assert texte.strip() == markdown_de_l_image(nom)
    apercu = composer(texte, projet)
    assert re.findall(r'base64,(.*?)"', apercu["html"]) == [en_base64("la bonne")]


def test_un_nom_ordinaire_reste_lisible():
    assert markdown_de_l_image("images/écran (1).png") == "![](images/écran (1).png)"


def test_un_extrait_s_insere_quel_que_soit_le_nom_de_son_fichier():
    projet = {"partie #2)/jeu.py": JEU}
    (extrait,) = composer("", projet)["extraits"]
    apercu = composer(extrait["texte"], projet)
    assert "return" in apercu["html"]


def test_une_erreur_de_syntaxe_n_ote_du_menu_que_sa_fonction():
    libelles = [un["libelle"] for un in composer("", {"jeu.py": CASSE})["extraits"]]
    assert libelles == ["avant (jeu.py)", "File (jeu.py)", "File.tete (jeu.py)"]


@pytest.mark.parametrize(
    ("insertion", "cause"),
    [
        ("![](absente.png)", "« absente.png » est introuvable"),
        ("![[absente.png]]", "« absente.png » est introuvable"),
        ('<img src="absente.png">', "« absente.png » est introuvable"),
        ("![](abimee.png)", "est illisible"),
        ("![](../a.png)", "hors du projet"),
        ("![](absent.py)", "« absent.py » est introuvable"),
        ("![](jeu.py#<b>)", "n'existe pas dans « jeu.py »"),
        ("![](jeu.py#L8-L9)", "vont de L1 à L2"),
        ("![](casse.py#casse)", "erreur de syntaxe à sa ligne 4"),
        ("![](notes.docx)", "il faut une image"),
        ("| a |\n|-|\n| **![](absente.png)** |", "est introuvable"),
    ],
)
def test_une_insertion_manquee_ne_gate_que_sa_place(insertion, cause):
    projet = {"jeu.py": JEU, "casse.py": CASSE, "abimee.png": "?"}
    illisibles = [f"data:image/png;base64,{en_base64('?')}"]
    apercu = composer(f"{insertion}\n\n![](jeu.py#juste)", projet, illisibles)
    place = re.search(r'Avant.*class="manque">([^<]*)</span>.*return.*Après', apercu["html"])
    assert cause in unescape(place[1])
    assert re.match(rf"ligne [57] : .*{cause}", apercu["avertissements"][0])
    assert apercu["html"].count('class="manque"') == 1


def test_toutes_les_places_gatees_sont_montrees():
    apercu = composer("![](a.png) " * 12, {})
    assert apercu["html"].count('class="manque"') == 12 and "Après" in apercu["html"]
