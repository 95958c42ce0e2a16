"""bataille.html dans Chromium, depuis file:// et hors ligne. Python n'y démarre qu'une fois."""

import json
from zipfile import ZipFile

import pytest
from essais_de_page import (
    JEU,
    JEU_FAUTIF,
    MAIN,
    SORTIES,
    TEXTE,
    ecrire_le_programme,
    en_ligne_de_commande,
)
from lanceur import RACINE
from recursions import RECURSIONS
from visiteur import Visiteur, hors_ligne

SANS_RETOUR = "sum(range(10**15))"  # un seul calcul, que rien n'interrompt de l'intérieur


@pytest.fixture(scope="module")
def onglet(chromium, bataille_html):
    with hors_ligne(chromium, bataille_html) as onglet:
        onglet.page.wait_for_selector("#demarrage", state="hidden")
        yield onglet


@pytest.fixture
def eleve(onglet):
    onglet.page.click("#vers-verifier")
    onglet.page.wait_for_selector("#verifier")
    onglet.page.click("[data-volet=rendre]")
    onglet.page.click("#tout-effacer")
    choisir(onglet, "Tout effacer")
    yield onglet
    assert onglet.plaintes == []
    assert [url for url in onglet.requetes if not url.startswith(("file:", "data:", "blob:"))] == []


def choisir(eleve, libelle):
    eleve.page.locator("#question").get_by_role("button", name=libelle).first.click()


def attendre_le_verdict(eleve, action):
    eleve.page.evaluate("document.getElementById('jugement').replaceChildren()")
    action()
    eleve.page.wait_for_selector("#jugement[aria-busy=false] .pastille, #alerte:not(:empty)")
    assert eleve.lire("#alerte") == ""
    return eleve.page.get_attribute("#jugement .pastille", "data-verdict")


def deposer(eleve, *chemins):
    """Un vrai glisser-déposer, que Playwright n'offre pas pour un dossier."""
    pilote = eleve.page.context.new_cdp_session(eleve.page)
    charge = {"items": [], "files": list(map(str, chemins)), "dragOperationsMask": 1}

    def glisser():
        for geste in ("dragEnter", "dragOver", "drop"):
            pilote.send(
                "Input.dispatchDragEvent", {"type": geste, "x": 200, "y": 300, "data": charge}
            )

    return attendre_le_verdict(eleve, glisser)


def taper(eleve, texte):
    eleve.ecrire(texte)
    return attendre_le_verdict(eleve, lambda: eleve.page.click("#lancer"))


def explications(eleve):
    return [texte.split() for texte in eleve.page.locator("article .explication").all_inner_texts()]


def lignes_marquees(eleve):
    nom, marques = eleve.page.input_value("#nom-du-fichier"), eleve.page.locator(".fautive").all()
    return [(nom, int(marque.get_attribute("data-ligne"))) for marque in marques]


def test_une_partie_se_joue_sans_attendre_python(chromium, bataille_html, tmp_path):
    page = bataille_html.read_text("utf-8")
    (tmp_path / "coupee.html").write_text(page[: len(page) // 2], "utf-8")
    with chromium.new_context(offline=True) as contexte:
        visiteur = Visiteur(contexte.new_page(), "")
        visiteur.page.goto((tmp_path / "coupee.html").as_uri())
        visiteur.page.wait_for_selector("#demarrage:has-text('incomplet')")
        visiteur.taper("End")
        graine = visiteur.page.url.partition("graine=")[2].partition("&")[0]
        assert visiteur.cartes(".tas") == en_ligne_de_commande("--graine", graine)["tas"]


def test_jouer_avec_tous_les_reglages(onglet):
    page = onglet.page
    page.click("#vers-jouer")
    onglet.suivre("#nouvelle")
    onglet.regler()
    page.fill("#graine", "sept")
    page.wait_for_selector("#erreur-graine:has-text('« sept »')")
    assert onglet.obstacles() == []
    choix = {"joueurs": "3", "cachees": "2", "ramassage": "hasard", "penurie": "derniere"}
    for nom, valeur in choix.items():
        page.select_option(f"#{nom}", valeur)
    page.fill("#graine", "12")
    onglet.suivre("#distribuer")
    onglet.taper("End")
    assert onglet.obstacles() == []
    page.click("#vers-corriger")
    page.wait_for_selector("#corriger")
    assert onglet.obstacles() == []
    page.click("#vers-jouer")  # la partie a attendu
    page.wait_for_selector("#fin")
    options = [f"--{nom}={valeur}" for nom, valeur in choix.items()]
    assert onglet.cartes(".tas") == en_ligne_de_commande("--graine", 12, *options)["tas"]


def test_de_la_faute_a_sa_correction(eleve, tmp_path):
    page = eleve.page
    assert eleve.obstacles() == []
    dossier = ecrire_le_programme(tmp_path / "projet", JEU_FAUTIF)
    attendu = en_ligne_de_commande("verifier", "projet", "--html", "releve.html", dossier=tmp_path)
    assert deposer(eleve, dossier) == "fautive"
    fautes = attendu["fautes"]
    assert explications(eleve) == [faute["explication"].split() for faute in fautes]
    assert (fautes[0]["fichier"], fautes[0]["ligne"]) in lignes_marquees(eleve)
    assert page.locator("#verifier b").count() == 0
    page.get_by_role("button", name="main.py").click()
    page.get_by_role("button", name=f"jeu.py, ligne {fautes[0]['ligne']}").click()
    assert ("jeu.py", fautes[0]["ligne"]) in lignes_marquees(eleve)
    for largeur in (360, 1280):
        page.set_viewport_size({"width": largeur, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth") == largeur
        assert eleve.obstacles() == []

    page.get_by_role("button", name="Rejouer", exact=True).click()
    page.wait_for_selector("#table.ouverte")
    with page.context.new_page() as autre:
        fichier = Visiteur(autre, "")
        autre.goto((tmp_path / "releve.html").as_uri())
        for visiteur in (eleve, fichier):
            visiteur.taper("End")
        assert eleve.cartes(".tas") == fichier.cartes(".tas")
        assert eleve.lire("#verdict") == fichier.lire("#verdict")
    assert eleve.obstacles() == []

    with page.context.new_page() as autre:  # le même onglet, rechargé
        session = page.evaluate("JSON.stringify(sessionStorage)")
        autre.add_init_script(f"Object.assign(sessionStorage, {session})")
        autre.goto(page.url)
        autre.wait_for_selector("#table.ouverte")

    page.click("#retour a")
    assert taper(eleve, JEU) in ("correcte", "infinie")
    assert page.locator(".cm-line.fautive").count() == 0
    with page.context.new_page() as autre:
        autre.goto(f"{eleve.racine}#verifier")
        autre.get_by_role("button", name="jeu.py").click()
        assert autre.evaluate(TEXTE) == JEU


def test_un_carnet_dans_un_zip_se_retouche(eleve, tmp_path):
    sources = [f"%%writefile jeu.py\n{JEU}", "%pip list", f"1 / 0\n{MAIN}"]
    carnet = json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]})
    with ZipFile(tmp_path / "rendu.zip", "w") as archive:
        archive.writestr("projet/été.ipynb", carnet)
        archive.writestr("__MACOSX/projet/._été.ipynb", "\0")

    def texte_marque():
        nom, ligne = lignes_marquees(eleve)[0]
        return nom, eleve.page.evaluate(TEXTE).split("\n")[ligne - 1]

    assert deposer(eleve, tmp_path / "rendu.zip") == "fautive"
    assert texte_marque() == ("été.ipynb", "1 / 0")
    retouche = eleve.page.evaluate(TEXTE).replace("1 / 0", "\nif 1 = 2:")
    assert taper(eleve, f"x = 1\n{retouche}") != "correcte"
    assert texte_marque() == ("été.ipynb", "if 1 = 2:")


def test_la_console_execute_un_carnet_qui_attend(eleve, tmp_path):
    source = "async def double(n):\n    return 2 * n\nprint('Réponse', await double(21))"
    carnet = json.dumps({"cells": [{"cell_type": "code", "source": source}]})
    (tmp_path / "jeu.ipynb").write_text(carnet)
    deposer(eleve, tmp_path / "jeu.ipynb")
    eleve.page.click("#executer")
    eleve.page.wait_for_selector("#affichage:has-text('terminé')")
    assert "Réponse 42" in eleve.lire("#affichage")


@pytest.mark.parametrize("nom", RECURSIONS)
def test_une_recursion_a_le_verdict_de_la_commande(eleve, nom, tmp_path):
    for fichier, code in RECURSIONS[nom].items():
        (tmp_path / fichier).write_text(code, "utf-8")
    (attendue,) = en_ligne_de_commande("verifier", "main.py", dossier=tmp_path)["fautes"]
    assert deposer(eleve, *tmp_path.glob("*.py")) == "fautive"
    assert attendue["resume"] in eleve.lire("#jugement")
    assert (attendue["fichier"], attendue["ligne"]) in lignes_marquees(eleve)


def test_un_texte_colle_est_arbitre(eleve):
    chemin = RACINE / "exemples/transcriptions/groupe2.txt"
    attendu = en_ligne_de_commande("arbitrer", chemin)
    eleve.page.set_input_files("#choix-du-programme", chemin)
    verdict = attendre_le_verdict(eleve, lambda: choisir(eleve, "Vérifier cet affichage"))
    assert verdict == attendu["verdict"] == "fautive"
    eleve.page.click("#jugement [data-ligne]")
    avant = eleve.page.eval_on_selector("#texte-colle", "z => z.value.slice(0, z.selectionStart)")
    assert avant.count("\n") + 1 == attendu["ligne"]
    # La commande ajoute une ligne, qui renvoie à `verifier`.
    assert explications(eleve) == [attendu["explication"].rpartition("\n")[0].split()]


def test_un_mauvais_depot_ne_fait_rien_perdre(eleve, tmp_path):
    eleve.page.fill("#source", "mon texte")
    for nom, cause in {"a.ipynb": "pas un carnet", "b.zip": "pas un zip"}.items():
        (tmp_path / nom).write_bytes(b"\x89PNG")
        eleve.page.set_input_files("#choix-du-programme", tmp_path / nom)
        eleve.page.wait_for_selector(f"#alerte:has-text('{cause}')")
    assert eleve.page.evaluate(TEXTE) == "mon texte"


def test_un_programme_s_arrete_a_la_demande(eleve):
    eleve.page.fill("#source", f"import random\n{SANS_RETOUR}")
    with eleve.page.expect_worker() as fil:
        eleve.page.click("#lancer")
    with fil.value.expect_event("close"):
        attendre_le_verdict(eleve, eleve.page.get_by_role("button", name="Arrêter").first.click)
    assert "arrêtée" in eleve.lire("#jugement")


def test_un_programme_muet_est_arrete_tout_seul(eleve):
    eleve.page.evaluate("""() => {
      const repeter = setInterval;
      window.setInterval = (suite, delai) => repeter(suite, delai / 50);
      window.retablir_le_temps = () => (window.setInterval = repeter);
    }""")
    verdict = taper(eleve, f"import random\n{SANS_RETOUR}")
    eleve.page.evaluate("() => void retablir_le_temps()")
    assert (verdict, "trop de temps" in eleve.lire("#jugement")) == ("absente", True)


def test_le_navigateur_coupe_le_worker_du_reseau_et_de_la_page(eleve, temoin):
    page = eleve.page
    page.context.set_offline(False)
    with page.context.new_page() as libre:  # sans notre politique, le témoin répond
        libre.evaluate(SORTIES, temoin.adresse)
        libre.evaluate("adresse => { location = adresse }", f"{temoin.adresse}/libre")
        while "/libre" not in temoin.visites:
            libre.wait_for_timeout(50)
    temoin.visites.clear()
    assert page.workers[0].evaluate(SORTIES, temoin.adresse) == ["null", []]
    assert taper(eleve, f"import js\njs.fetch('{temoin.adresse}/python')") != "correcte"
    page.context.set_offline(True)
    assert temoin.visites == []
    eleve.plaintes.clear()
    eleve.requetes.clear()
