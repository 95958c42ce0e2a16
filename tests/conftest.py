import sys
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from lanceur import RACINE, lancer, trouver_programme

from bataille.page.fabrication import bibliotheques


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    chemin = tmp_path_factory.mktemp("archive") / "bataille.pyz"
    assert lancer(RACINE / "archiver.py", chemin, commande=[sys.executable]).returncode == 0
    return chemin


# Par module et non par session : tant qu'il vit, Playwright occupe la boucle d'asyncio.
@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright n'est pas installé")
    chemin = trouver_programme("chromium", "chromium-browser", "google-chrome")
    with playwright.sync_playwright() as pilote:
        yield pilote.chromium.launch(executable_path=chemin)


@pytest.fixture(scope="session")
def extra_page():
    if not bibliotheques.sont_installees():
        pytest.skip("l'extra « page » n'est pas installé")


@pytest.fixture(scope="session")
def bataille_html(extra_page, tmp_path_factory):
    dossier = tmp_path_factory.mktemp("page")
    fini = lancer("page", dossier=dossier)
    assert fini.returncode == 0, fini.stderr
    return dossier / "bataille.html"


@pytest.fixture
def temoin():
    """Un serveur sur cette machine, qui note ce qu'on lui demande dans `visites`."""

    class Requete(StreamRequestHandler):
        def handle(self):
            serveur.visites += self.rfile.readline().decode().split()[1:2]
            self.wfile.write(b"HTTP/1.0 204 No Content\r\n\r\n")

    with ThreadingTCPServer(("127.0.0.1", 0), Requete) as serveur:
        serveur.daemon_threads, serveur.visites = True, []
        serveur.adresse = f"http://127.0.0.1:{serveur.server_address[1]}"
        Thread(target=serveur.serve_forever, args=(0.05,), daemon=True).start()
        yield serveur
        serveur.shutdown()
