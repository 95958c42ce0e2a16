"""Aucune retouche ne se perd, dans la page fabriquée sans CodeMirror.

Le Python de ce test y répond à la place de Pyodide : recharger la page ne coûte presque rien.
"""

import json
import random
import string
from base64 import b64decode

import pytest

from bataille.page.api import repondre
from bataille.page.fabrication.assemblage import fabriquer

FAUX_OUVRIER = """window.Worker = class extends EventTarget {
  terminate() {}
  async postMessage({ question, valeurs, depot = [] }, [canal]) {
    const lire = async ({ nom, fichier }) => [nom, btoa(await fichier.text())];
    const fichiers = await Promise.all(depot.map(lire));
    const utile = !["demarrer", "juger"].includes(question);
    const json = utile ? await repondre(question, JSON.stringify(valeurs), fichiers) : "{}";
    canal.postMessage({ fait: JSON.parse(json) });
  }
};"""
GARDE = "Object.values(localStorage).join()"


@pytest.fixture(scope="module")
def adresse(tmp_path_factory):
    chemin = tmp_path_factory.mktemp("simple") / "bataille.html"
    chemin.write_text(fabriquer({"pyodide-lock.json": b"{}"}), "utf-8")
    return f"{chemin.as_uri()}#verifier"


@pytest.fixture
def ouvrir(chromium, adresse, tmp_path_factory):
    def python(question, valeurs, depot):
        if depot:
            dossier = tmp_path_factory.mktemp("depot")
            for nom, contenu in depot:
                (dossier / nom).write_bytes(b64decode(contenu))
            valeurs = json.dumps([str(dossier)])
        return repondre(question, valeurs, print)

    def onglet(script=""):
        page = contexte.new_page()
        page.on("pageerror", lambda erreur: erreurs.append(erreur))
        page.add_init_script(FAUX_OUVRIER + script)
        page.goto(adresse)
        return page

    erreurs = []
    with chromium.new_context(offline=True, reduced_motion="reduce") as contexte:
        contexte.set_default_timeout(60_000)
        contexte.expose_function("repondre", python)
        yield onglet
    assert erreurs == []


def deposer(page, nom, texte):
    fichier = {"name": nom, "mimeType": "text/plain", "buffer": texte.encode()}
    page.set_input_files("#choix-du-programme", fichier)


def choisir(page, libelle):
    page.locator("#question").get_by_role("button", name=libelle).first.click()


@pytest.mark.parametrize("graine", range(2))
def test_aucune_suite_d_actions_ne_perd_un_texte(ouvrir, graine):
    hasard, onglets, ecrits = random.Random(graine), [ouvrir(), ouvrir()], []
    actions = ["taper", "taper", "deposer", "retirer", "recharger", "reprendre", "renommer"] * 3
    hasard.shuffle(actions)
    for rang, action in enumerate(actions):
        page, texte = hasard.choice(onglets), string.ascii_lowercase[rang] * 30
        page.bring_to_front()
        if action == "taper":
            page.fill("#source", texte)
            ecrits.append(texte)
        elif action == "deposer":
            deposer(page, hasard.choice(["main.py", "jeu.py", "main (1).py"]), texte)
            page.wait_for_function(f"() => question.open || {GARDE}.includes('{texte}')")
            if page.is_visible("#question"):
                hasard.choice(page.locator("#question button").all()[:-1]).click()
            page.wait_for_function(f"() => {GARDE}.includes('{texte}')")
            ecrits.append(texte)
        elif action == "retirer":
            page.click("#retirer")
            if page.is_visible("#question"):
                choisir(page, "Retirer")
        elif action == "recharger":
            page.reload()
        elif action == "renommer":
            page.fill("#nom-du-fichier", f"f{rang}")
            page.keyboard.press("Enter")
        else:
            page.click("#voir-les-versions")
            versions = page.locator("#question button", has_text="ligne").all()
            hasard.choice(versions or [page.locator("#question button").last]).click()
    page = ouvrir()
    retrouves = page.evaluate("""async () => {
      const textes = [], versions = () => document.querySelectorAll("#question button");
      const lister = () => document.getElementById("voir-les-versions").click();
      lister();
      // De la plus ancienne à la plus récente : en reprendre une en ajoute une en tête de liste.
      for (let k = 3, total = versions().length; k <= total; k++) {
        [...versions()].at(-k).click();
        await new Promise((tenir) => setTimeout(tenir));
        for (const onglet of document.querySelectorAll("#fichiers button")) {
          onglet.click();
          textes.push(document.getElementById("source").value);
        }
        lister();
      }
      return textes;
    }""")
    assert set(ecrits) <= set(retrouves)


def test_un_second_onglet_suit_le_premier_et_s_efface_avec_lui(ouvrir):
    premier, second = ouvrir(), ouvrir()
    premier.fill("#source", "secret = 1")
    second.wait_for_function("() => source.value === 'secret = 1'")
    second.click("[data-volet=rendre]")
    second.click("#tout-effacer")
    choisir(second, "Tout effacer")
    premier.wait_for_function("() => source.value === ''")
    assert premier.evaluate("localStorage.length") == 0
    assert "secret" not in premier.content() + second.content()


def test_un_stockage_plein_se_dit_et_garde_les_textes(ouvrir):
    page = ouvrir()
    deposer(page, "photo.png", "x" * 4_500_000)
    page.wait_for_selector("#stockage:has-text('pleine')")
    page.fill("#source", "a = 1")
    assert ouvrir().input_value("#source") == "a = 1"
    page.click("#pieces button")
    page.click("#retirer")
    choisir(page, "Retirer")
    page.click("#voir-les-versions")
    choisir(page, "Effacer les anciennes versions…")
    page.wait_for_selector("#question:has-text('Il ne restera')")
    choisir(page, "Effacer les anciennes versions")
    page.wait_for_function("() => localStorage.length === 1")
    assert (page.inner_text("#stockage"), page.input_value("#source")) == ("", "a = 1")


def test_un_stockage_refuse_se_dit_et_les_versions_restent_dans_l_onglet(ouvrir):
    page = ouvrir("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    page.fill("#source", "a = 1")
    assert "refuse" in page.inner_text("#stockage")
    page.click("#retirer")
    choisir(page, "Retirer")
    page.click("#voir-les-versions")
    page.locator("#question button").nth(1).click()
    assert page.input_value("#source") == "a = 1"


def test_un_double_appui_ne_retire_rien_et_un_rechargement_garde_les_options(ouvrir):
    page = ouvrir()
    page.select_option("#jeu-du-sujet", "54")
    page.click("#commencer")
    page.click("#fichiers button:has-text('rapport.md')")
    assert page.get_attribute("#source", "wrap") == "soft"
    page.dblclick("#retirer")
    choisir(page, "Annuler")
    assert page.locator("#fichiers button").count() == 3
    page.click("[data-volet=verdict]")
    page.get_by_text("Aider la vérification").click()
    page.fill("#option-reponses", "oui")
    page.reload()
    assert page.input_value("#option-reponses") == "oui"
    assert page.input_value("#jeu-du-sujet") == "54"
