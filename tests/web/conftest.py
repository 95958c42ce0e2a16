"""Un vrai serveur et un vrai navigateur, pour les tests de la table."""

import shutil
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from lanceur import lancer
from visiteur import MODULES, Visiteur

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


@pytest.fixture(scope="session")
def pyodide():
    if not (MODULES / "pyodide").is_dir():
        pytest.skip("Pyodide n'est pas installé dans .venv/node_modules")
    return MODULES / "pyodide"


@pytest.fixture(scope="session")
def page_autonome(pyodide, tmp_path_factory):
    dossier = tmp_path_factory.mktemp("page")
    assert lancer("page", "--pyodide", pyodide, dossier=dossier).returncode == 0
    return dossier / "bataille.html"


@pytest.fixture
def temoin():
    """Un serveur sur cette machine, qui note ce qu'on lui demande dans `visites`."""

    class Guichet(StreamRequestHandler):
        def handle(self):
            serveur.visites += self.rfile.readline().decode().split()[1:2]
            self.wfile.write(b"HTTP/1.0 204 No Content\r\n\r\n")

    with ThreadingTCPServer(("127.0.0.1", 0), Guichet) as serveur:
        serveur.daemon_threads, serveur.visites = True, []
        serveur.adresse = f"http://127.0.0.1:{serveur.server_address[1]}"
        Thread(target=serveur.serve_forever, args=(0.05,), daemon=True).start()
        yield serveur
        serveur.shutdown()
