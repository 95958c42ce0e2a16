import sys

import pytest
from lanceur import RACINE, lancer, trouver_programme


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
def pyodide():
    dossier = RACINE / ".venv/node_modules/pyodide"
    if not dossier.is_dir():
        pytest.skip("Pyodide n'est pas installé dans .venv/node_modules")
    return dossier


@pytest.fixture(scope="session")
def page_autonome(pyodide, tmp_path_factory):
    dossier = tmp_path_factory.mktemp("page")
    assert lancer("page", "--pyodide", pyodide, dossier=dossier).returncode == 0
    return dossier / "bataille.html"
