"""Un vrai serveur et un vrai navigateur, pour les tests de la table."""

import shutil
from threading import Thread
from urllib.parse import urlencode

import pytest

from bataille.web.serveur import ouvrir


@pytest.fixture(scope="module")
def serveur_web():
    with ouvrir(0) as serveur:
        Thread(target=serveur.serve_forever, args=(0.05,), daemon=True).start()
        yield serveur
        serveur.shutdown()


# Par module et non par session : tant qu'il vit, Playwright occupe la boucle d'asyncio.
@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright n'est pas installé")
    chemins = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chemin = next(filter(None, chemins), None)
    if not chemin:
        pytest.skip("chromium n'est pas dans le PATH")
    with playwright.sync_playwright() as pilote:
        yield pilote.chromium.launch(executable_path=chemin)


@pytest.fixture
def visiteur(chromium, serveur_web):
    """Tout test échoue si la page se plaint dans la console ou s'adresse à un autre serveur."""
    with chromium.new_context(reduced_motion="reduce", has_touch=True) as contexte:
        contexte.set_default_timeout(120_000)
        visite = Visiteur(contexte.new_page(), f"http://127.0.0.1:{serveur_web.port}/")
        yield visite
    assert not visite.plaintes, visite.plaintes
    assert all(url.startswith((visite.racine, "file:", "data:")) for url in visite.requetes)


class Visiteur:
    def __init__(self, page, racine):
        self.page, self.racine = page, racine
        self.plaintes, self.requetes = [], []
        page.on("console", lambda message: self.plaintes.append(message.text))
        page.on("pageerror", lambda erreur: self.plaintes.append(str(erreur)))
        page.on("request", lambda requete: self.requetes.append(requete.url))

    def ouvrir(self, **parametres):
        return self.page.goto(f"{self.racine}?{urlencode(parametres, doseq=True)}")

    def taper(self, *touches):
        for touche in touches:
            self.page.keyboard.press(touche)

    def suivre(self, bouton):
        """Clique sur un bouton qui mène à une autre partie, et attend qu'elle soit là."""
        with self.page.expect_navigation():
            self.page.click(bouton)

    def lire(self, selecteur):
        """Le texte d'un élément, toutes ses espaces ramenées à des espaces ordinaires."""
        return " ".join(self.page.inner_text(selecteur).split())

    def cartes(self, zone):
        """Pour chaque joueur, les cartes de son « .tas » (tête d'abord) ou de son « .tapis »."""
        return self.page.eval_on_selector_all(
            zone,
            "zones => zones.map(z => [...z.querySelectorAll('.carte')].map(c => c.dataset.carte))",
        )

    def appels(self):
        return self.page.locator("#appels [aria-current]").all_text_contents()
