"""La page fabriquée sans Pyodide : le Python des tests y répond, et la recharger ne coûte rien."""

import json

import pytest
from correcteur import Correcteur
from visiteur import hors_ligne

from bataille.page.api import repondre
from bataille.page.fabrication.assemblage import fabriquer

FAUX_OUVRIER = """window.Worker = class extends EventTarget {
  terminate() {}
  async postMessage({ question, valeurs, depot = [] }, [canal]) {
    const lire = async ({ nom, fichier }) => [nom, await fichier.text()];
    const fichiers = await Promise.all(depot.map(lire));
    const utile = !["demarrer", "juger"].includes(question);
    const json = utile ? await repondre(question, JSON.stringify(valeurs), fichiers) : "{}";
    canal.postMessage({ fait: JSON.parse(json) });
  }
};"""


@pytest.fixture(scope="session")
def page_sans_pyodide(extra_page, tmp_path_factory):
    chemin = tmp_path_factory.mktemp("sans_pyodide") / "bataille.html"
    chemin.write_text(fabriquer({}), "utf-8")
    return chemin


@pytest.fixture
def professeur(chromium, bataille_html):
    """Lui a la vraie page."""
    with hors_ligne(chromium, bataille_html, "#corriger", Correcteur) as correcteur:
        yield correcteur
        assert correcteur.plaintes == []


@pytest.fixture
def appareil():
    """Les réglages du navigateur ; un test les change par un paramètre de ce nom."""
    return {}


@pytest.fixture
def ouvrir(chromium, page_sans_pyodide, appareil, tmp_path_factory):
    """Ouvre un onglet de plus sur l'écran de l'élève, où `script` passe avant la page."""

    def python(question, valeurs, depot):
        if depot:
            dossier = tmp_path_factory.mktemp("depot")
            for nom, contenu in depot:
                (dossier / nom).parent.mkdir(parents=True, exist_ok=True)
                (dossier / nom).write_bytes(contenu.encode())
            valeurs = json.dumps([str(dossier)])
        return repondre(question, valeurs, print)

    def onglet(script=""):
        page = contexte.new_page()
        page.on("pageerror", lambda erreur: erreurs.append(erreur))
        page.add_init_script(FAUX_OUVRIER + script)
        page.goto(f"{page_sans_pyodide.as_uri()}#verifier")
        return page

    erreurs = []
    with chromium.new_context(offline=True, reduced_motion="reduce", **appareil) as contexte:
        contexte.set_default_timeout(60_000)
        contexte.expose_function("repondre", python)
        yield onglet
    assert erreurs == []
