"""Tout le devoir dans bataille.html, au doigt, sur une tablette de 800 px."""

import re
from zipfile import ZipFile

import pytest
from classe.groupes import ETAPES, completer, programme
from essais_de_page import TEXTE
from lanceur import RACINE, lancer
from visiteur import hors_ligne

QUESTIONS = """\
import random
print("tirage", tirage := random.random())
while True:
    try:
        nom = input("Nom ? ")
        break
    except:
        pass
print("<b>", nom, tirage)
print([input() for _ in range(3)])
1 / 0
"""


@pytest.fixture
def eleve(chromium, bataille_html):
    ecran = {"viewport": {"width": 800, "height": 1100}, "has_touch": True, "is_mobile": True}
    with hors_ligne(chromium, bataille_html, "#verifier", **ecran) as eleve:
        yield eleve
    assert eleve.plaintes == []


def test_du_sujet_au_rendu(eleve, tmp_path):
    pytest.importorskip("markdown_it")
    pytest.importorskip("pypdf")
    page = eleve.page

    def ouvrir(nom):
        page.locator("#fichiers").get_by_role("button", name=nom).tap()

    def etapes_faites():
        page.tap("#lancer")
        page.wait_for_selector("#jugement[aria-busy=false]")
        return page.locator("#etapes [data-etat=faite]").count()

    page.wait_for_selector("#enonce:has-text('On mélange 32 cartes')")
    assert eleve.obstacles() == []
    page.tap("#commencer")
    page.wait_for_selector(".cm-line:has-text('import random')")
    eleve.ecrire(completer(*ETAPES[:2]))
    assert etapes_faites() == 2
    assert page.text_content("#jugement h2") == "étape 3 à écrire"
    image = {"name": "a.png", "mimeType": "image/png", "buffer": b"PNG"}
    page.set_input_files("#choix-du-programme", image)
    page.tap("#pieces button")
    assert not page.is_visible("#jugement.perime")
    page.tap("#retirer")
    page.locator("#question").get_by_role("button", name="Retirer").tap()

    ouvrir("main.py")
    avant = page.evaluate(TEXTE)
    page.tap("#defaire")  # la retouche de jeu.py n'est pas dans son historique
    assert page.evaluate(TEXTE) == avant
    eleve.ecrire("")
    page.keyboard.type("if 'a':\nx = \"b\"")
    assert page.evaluate(TEXTE) == "if 'a':\n    x = \"b\""
    assert page.is_visible("#jugement.perime")

    page.tap("#executer")  # ce main.py ressemble moins à un programme que jeu.py
    page.wait_for_selector("#affichage:has-text('terminé')")
    assert "python main.py" in eleve.lire("#affichage")

    eleve.ecrire(QUESTIONS)
    page.tap("#executer")
    for reponse, bouton in [("Léa", "Répondre"), ("o", "Toujours")]:
        page.wait_for_selector("#saisie[aria-busy=false]")
        page.fill("#reponse", reponse)
        page.locator("#saisie").get_by_role("button", name=bouton).tap()
    page.wait_for_selector("#affichage:has-text('terminé')")
    attendu = r"tirage (\S+) Nom \? Léa <b> Léa \1 o o o \['o', 'o', 'o'\] .*\"main.py\", line 11"
    assert re.search(attendu, eleve.lire("#affichage"))

    for nom, texte in programme().items():
        ouvrir(nom)
        eleve.ecrire(texte)
    page.tap("#executer")
    page.wait_for_selector("#affichage:has-text('terminé')")
    assert "Cartes" in eleve.lire("#affichage")
    assert etapes_faites() == 6
    assert not page.is_visible("#jugement.perime")
    page.get_by_text("Aider la vérification").tap()
    page.select_option("#option-cachees", "2")
    assert page.is_visible("#jugement.perime")

    page.tap("[data-volet=rapport]")
    parties = re.findall(r"(?m)^## .*", (RACINE / "bataille/rapport/modele.md").read_text("utf-8"))
    eleve.ecrire("# La bataille\n\n" + "".join(f"{p}\n\n{'Du texte. ' * 60}\n\n" for p in parties))
    page.get_by_label("Insérer du code").select_option(label="File.defiler (jeu.py)")
    page.wait_for_selector("#apercu-du-rapport .page:has-text('def defiler')")
    page.pdf(path=tmp_path / "rapport.pdf", prefer_css_page_size=True)
    page.set_input_files("#choix-du-programme", tmp_path / "rapport.pdf")
    page.wait_for_selector("#pieces button")

    page.tap("[data-volet=rendre]")
    with page.expect_download() as telechargement:
        page.tap("#telecharger")
    rendu = tmp_path / "classe/Léa_1_assignsubmission_file/projet.zip"
    telechargement.value.save_as(rendu)
    with ZipFile(rendu) as archive:
        assert archive.namelist() == ["jeu.py", "main.py", "rapport.md", "rapport.pdf"]
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#voir-les-versions")
    assert eleve.obstacles() == []

    lancer("corriger", tmp_path / "classe", "--oui", "-o", tmp_path / "correction")
    feuille = (tmp_path / "correction/correction.csv").read_text("utf-8-sig")
    assert re.search('"Léa";"correct";.*1 page, les trois parties', feuille)
