"""Un utilisateur devant la page, dans Chromium."""

from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from lanceur import RACINE

AXE = RACINE / ".venv/node_modules/axe-core/axe.min.js"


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

    def ecrire(self, texte):
        """Remplace le texte de l'éditeur."""
        self.page.focus("#source")
        self.taper("Control+a", "Delete")
        self.page.keyboard.insert_text(texte)

    def suivre(self, bouton):
        """Clique sur un bouton qui mène à une autre partie, et attend qu'elle soit là."""
        avant = self.page.query_selector(".place")
        self.page.click(bouton)
        if avant:
            avant.wait_for_element_state("hidden")
        self.page.wait_for_selector(".place")

    def regler(self):
        """Ouvre les réglages, et déplie ceux qui sont cachés."""
        self.page.click("#regler")
        if self.page.is_hidden("#graine"):
            self.page.click("#plus summary")

    def attendre(self, secondes):
        self.page.clock.run_for(int(1000 * secondes))

    def oublier(self, plainte):
        self.plaintes[:] = [texte for texte in self.plaintes if plainte not in texte]

    def obstacles(self):
        """Ce qu'axe-core reproche à l'écran affiché."""
        if not AXE.exists():
            pytest.skip("axe-core n'est pas installé dans .venv/node_modules")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        rapport = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [(v["id"], noeud["target"]) for v in rapport["violations"] for noeud in v["nodes"]]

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


@contextmanager
def hors_ligne(chromium, bataille_html, ecran="", genre=Visiteur, **appareil):
    """Un visiteur qui vient d'ouvrir bataille.html sur cet écran : « #verifier », par exemple."""
    with chromium.new_context(offline=True, reduced_motion="reduce", **appareil) as contexte:
        contexte.set_default_timeout(180_000)
        visiteur = genre(contexte.new_page(), bataille_html.as_uri())
        visiteur.page.goto(visiteur.racine + ecran)
        yield visiteur
