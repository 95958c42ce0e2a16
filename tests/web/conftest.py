"""Un vrai serveur et un vrai navigateur, pour les tests de la table."""

from functools import lru_cache
from threading import Thread

import pytest
from visiteur import Visiteur

from bataille.web.serveur import ouvrir


@pytest.fixture(scope="module")
def serveur_web():
    with ouvrir(0) as serveur:
        Thread(target=serveur.serve_forever, args=(0.05,), daemon=True).start()
        yield serveur
        serveur.shutdown()


@pytest.fixture(scope="module")
def visiteurs(chromium, serveur_web):
    """Un onglet coûte plus cher qu'un test : il y en a deux par module, dont un au temps figé."""

    @lru_cache(maxsize=None)
    def trouver(fige):
        page = chromium.new_page(has_touch=True)
        page.set_default_timeout(120_000)
        if fige:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        return Visiteur(page, f"http://127.0.0.1:{serveur_web.port}/")

    return trouver


def accueillir(visite):
    """Tout test échoue si la page se plaint dans la console ou s'adresse à un autre serveur."""
    visite.page.context.set_offline(False)
    visite.page.set_viewport_size({"width": 1280, "height": 720})
    visite.page.emulate_media(reduced_motion="reduce")
    visite.plaintes.clear()
    visite.requetes.clear()
    yield visite
    visite.page.evaluate("sessionStorage.clear()")
    assert not visite.plaintes, visite.plaintes
    assert all(url.startswith((visite.racine, "file:", "data:")) for url in visite.requetes)


@pytest.fixture
def visiteur(visiteurs):
    yield from accueillir(visiteurs(fige=False))


@pytest.fixture
def patient(visiteurs):
    """Un visiteur pour qui le temps ne passe qu'avec `attendre`."""
    yield from accueillir(visiteurs(fige=True))
