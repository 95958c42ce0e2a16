"""L'éditeur ne change que ce que l'élève a voulu changer."""

import json

import pytest

from bataille.page.eleve.sujet import squelette

SQUELETTE = {fichier["nom"]: fichier["texte"] for fichier in squelette("32")}
ANDROID = {
    "user_agent": "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 Chrome/112.0 Safari/537.36",
    "has_touch": True,
}


def textes_gardes(page):
    stockage = page.evaluate("Object.entries(localStorage)")
    versions = [json.loads(valeur) for cle, valeur in stockage if ":version:" in cle]
    derniere = max(versions, key=lambda version: version["date"])
    return {fichier["nom"]: fichier.get("texte") for fichier in derniere["fichiers"]}


def lacher(page, cible, *chemins):
    """Un vrai glisser-déposer, tel que le navigateur le reçoit du bureau."""
    page.locator(cible).scroll_into_view_if_needed()
    boite = page.locator(cible).bounding_box()
    charge = {"items": [], "files": list(map(str, chemins)), "dragOperationsMask": 1}
    glisse = {"x": boite["x"] + 10, "y": boite["y"] + 10, "data": charge}
    pilote = page.context.new_cdp_session(page)
    for geste in ("dragEnter", "dragOver", "drop"):
        pilote.send("Input.dispatchDragEvent", {"type": geste, **glisse})


def repondre(page, libelle):
    page.locator("#question").get_by_role("button", name=libelle).click()


@pytest.mark.parametrize("depot", ["main.py", "main.py notes.txt photo.png", "images main.py"])
def test_un_depot_annule_ne_laisse_rien_ou_qu_il_tombe(ouvrir, tmp_path, depot):
    (tmp_path / "images").mkdir()
    for nom in ("main.py", "notes.txt", "photo.png", "images/carte.png"):
        (tmp_path / nom).write_text("intrus = 1\n")
    page = ouvrir()
    page.fill("#source", "a = 1")
    page.click("[data-volet=verdict]")
    for volet in ("Vérifier un affichage collé", "Aider la vérification"):
        page.get_by_text(volet).click()
    champs = {"#nom-du-fichier": "main.py", "#texte-colle": "", "#option-reponses": ""}
    for cible in (".cm-line", ".cm-gutters", *champs):
        lacher(page, cible, *(tmp_path / nom for nom in depot.split()))
        repondre(page, "Annuler")
    assert textes_gardes(page) == {"main.py": "a = 1"}
    assert {champ: page.input_value(champ) for champ in champs} == champs


def test_un_fichier_lache_sur_le_texte_ne_fait_que_s_ajouter(ouvrir, tmp_path):
    (tmp_path / "jeu.py").write_text("b = 2")
    page = ouvrir()
    page.fill("#source", "a = 1")
    lacher(page, ".cm-line", tmp_path / "jeu.py")
    repondre(page, "Ajouter au projet")
    page.wait_for_selector("#fichiers button:has-text('jeu.py')")
    assert textes_gardes(page) == {"main.py": "a = 1", "jeu.py": "b = 2"}


def test_un_texte_selectionne_se_deplace_a_la_souris(ouvrir):
    page = ouvrir()
    page.fill("#source", "premier\nsecond_")
    lignes = page.locator(".cm-line")
    lignes.first.dblclick(position={"x": 20, "y": 10})
    page.mouse.down()
    boite = lignes.last.bounding_box()
    page.mouse.move(boite["x"] + 100, boite["y"] + 10, steps=30)  # un saut sélectionnerait
    page.mouse.up()
    assert textes_gardes(page) == {"main.py": "\nsecond_premier"}


@pytest.mark.parametrize("appareil", [{}, ANDROID], ids=["ordinateur", "android"])
@pytest.mark.parametrize("nom", ["jeu.py", "rapport.md"])
def test_des_lignes_inserees_d_un_coup_ne_changent_rien_ailleurs(ouvrir, nom):
    """Ainsi font les claviers des tablettes, pour une dictée ou un collage."""
    page = ouvrir("delete window.EditContext")  # comme dans Chrome 112
    page.set_viewport_size({"width": 1000, "height": 500})
    page.fill("#nom-du-fichier", nom)
    page.keyboard.press("Enter")
    texte, ajout = SQUELETTE[nom] * 3, "\na = 1\nb = 2"
    page.set_input_files(
        "#choix-du-programme", {"name": nom, "mimeType": "text/plain", "buffer": texte.encode()}
    )
    page.wait_for_selector(".cm-gap")
    page.focus("#source")
    page.keyboard.press("Control+End")
    page.keyboard.press("Backspace")
    page.wait_for_selector(".cm-gap:first-child")  # le début du texte n'est plus dessiné
    page.keyboard.insert_text(ajout)
    page.wait_for_function("() => Object.values(localStorage).join().includes('b = 2')")
    assert textes_gardes(page) == {nom: texte[:-1] + ajout}
