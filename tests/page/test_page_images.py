"""Les images de l'élève : collées, vues, renommées, et toujours là après un rechargement."""

import io
import json
from zipfile import ZipFile

import pytest
from essais_de_page import TEXTE

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50"><!--{}--></svg>'
PIECES = """async () => {
  const attendre = (requete) =>
    new Promise((tenir) => (requete.onsuccess = () => tenir(requete.result)));
  if (!(await indexedDB.databases()).length) return 0;
  const base = await attendre(indexedDB.open("bataille-pieces"));
  const nombre = await attendre(base.transaction("octets").objectStore("octets").count());
  base.close();
  return nombre;
}"""
COPIER_UNE_CAPTURE = """async (texte) => {
  const toile = new OffscreenCanvas(30, 20);
  toile.getContext("2d").fillRect(0, 0, 9, 9);
  const contenu = { "image/png": await toile.convertToBlob() };
  if (texte) contenu["text/plain"] = new Blob([texte], { type: "text/plain" });
  await navigator.clipboard.write([new ClipboardItem(contenu)]);
}"""


def deposer(page, nom, texte):
    fichier = {"name": nom, "mimeType": "text/plain", "buffer": texte.encode()}
    page.set_input_files("#choix-du-programme", fichier)
    page.wait_for_selector(f"#pieces :text('{nom}')")


def attendre_les_pieces(page, nombre):
    while page.evaluate(PIECES) != nombre:
        page.wait_for_timeout(50)


def le_zip(page):
    page.click("[data-volet=rendre]")
    with page.expect_download() as telechargement:
        page.click("#telecharger")
    archive = ZipFile(io.BytesIO(telechargement.value.path().read_bytes()))
    return {nom: archive.read(nom).decode() for nom in archive.namelist()}


def renommer(page, nom):
    page.fill("#nom-du-fichier", nom)
    page.keyboard.press("Enter")
    return page.input_value("#nom-du-fichier")


def test_plus_de_cinq_megaoctets_d_images_survivent_et_partent_avec_le_reste(ouvrir):
    page = ouvrir()
    images = {f"{lettre}.svg": SVG.format(lettre * 2_200_000) for lettre in "ab"}
    for nom, texte in images.items():
        deposer(page, nom, texte)
    attendre_les_pieces(page, 2)
    page.reload()
    page.click("#pieces :text('b.svg')")
    assert page.locator("#piece img").evaluate("image => image.naturalWidth") == 200
    assert le_zip(page) == {"main.py": "", **images}
    assert page.inner_text("#stockage") == ""
    page.click("#tout-effacer")
    page.locator("#question").get_by_role("button", name="Tout effacer").click()
    attendre_les_pieces(page, 0)


def test_les_images_d_une_page_publiee_quittent_localstorage(ouvrir):
    fichiers = [{"nom": "main.py", "texte": "a"}, {"nom": "a.png", "renvoi": "bataille:octets:1-2"}]
    stockage = {
        "bataille:version:3-4": json.dumps({"date": 5, "fichiers": fichiers, "colle": ""}),
        "bataille:octets:1-2": "aW1hZ2U=",
    }
    ouvrir().evaluate("stockage => void Object.assign(localStorage, stockage)", stockage)
    page = ouvrir()
    page.wait_for_function("() => localStorage.length === 1")
    page.reload()
    assert le_zip(page) == {"main.py": "a", "a.png": "image"}


def test_une_base_refusee_se_dit_et_l_image_reste_dans_le_zip(ouvrir):
    page = ouvrir("IDBFactory.prototype.open = () => { throw Error() };")
    deposer(page, "a.png", "image")
    page.wait_for_selector("#stockage:has-text('refuse de garder vos images')")
    assert le_zip(page)["a.png"] == "image"
    autre = ouvrir()
    autre.click("#pieces button")
    autre.wait_for_selector('#piece:has-text("n\'a plus ce fichier")')


@pytest.mark.parametrize("appareil", [{"permissions": ["clipboard-read", "clipboard-write"]}])
def test_une_capture_collee_entre_dans_le_rapport_et_y_suit_son_nom(ouvrir):
    pytest.importorskip("markdown_it")
    page = ouvrir()
    page.click("[data-volet=rapport]")
    page.wait_for_selector("#fichiers [aria-pressed=true]:text('rapport.md')")
    page.fill("#source", "Avant")
    page.evaluate(COPIER_UNE_CAPTURE, " copié dans Word")
    page.keyboard.press("Control+v")
    page.evaluate(COPIER_UNE_CAPTURE, "")
    for nom in ("capture.png", "capture2.png"):
        page.keyboard.press("Control+v")
        page.wait_for_selector(f".cm-line:has-text('{nom}')")
    page.click("#pieces :text('capture.png')")
    assert page.locator("#piece img").evaluate("image => image.naturalWidth") == 30
    assert renommer(page, "essai.jpg") == "essai.jpg.png"
    assert renommer(page, "la faute") == "la faute.png"
    page.click("#fichiers :text('rapport.md')")
    page.wait_for_selector(".cm-line:has-text('faute')")
    assert page.evaluate(TEXTE).split() == [
        *("Avant", "copié", "dans", "Word", "![](la", "faute.png)", "![](capture2.png)")
    ]
    page.locator(".vue-du-rapport[aria-busy=false] .feuilles img").nth(1).wait_for()
    assert renommer(page, "notes") == "notes.md"
