"""bataille.html dans Firefox, actuel et 115 ESR, depuis file:// et hors ligne."""

import json
import os
import re
import shutil
import subprocess

import pytest
from essais_de_page import JEU_FAUTIF, SORTIES, ecrire_le_programme, en_ligne_de_commande
from lanceur import RACINE, attendre, trouver_programme

PREFERENCES = {
    "marionette.port": 0,  # un port libre, que Firefox écrit dans son profil
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.manage-offline-status": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.newtabpage.enabled": False,
    "dom.push.connection.enabled": False,
    "app.update.disabledForTesting": True,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.server": "",
}
IMAGE_GARDEE = """const [rendre] = arguments;
indexedDB.open("bataille-pieces").onsuccess = ({ target: { result: base } }) => {
  base.transaction("octets").objectStore("octets").getAll().onsuccess = ({ target }) => {
    base.close();
    rendre(target.result.some((octets) => atob(octets).startsWith("<svg")));
  };
};"""


@pytest.fixture(params=["actuel", "115"])
def firefox(request, tmp_path_factory):
    pilote = pytest.importorskip("marionette_driver.marionette")
    noms = ["firefox-115"] if request.param == "115" else ["firefox-esr", "firefox"]
    chemin = trouver_programme(*noms)
    profil = tmp_path_factory.mktemp("firefox")
    lignes = [f"user_pref({json.dumps(n)}, {json.dumps(v)});" for n, v in PREFERENCES.items()]
    (profil / "user.js").write_text("\n".join(lignes))
    commande = [
        chemin,
        "--headless",
        "--offline",
        "--marionette",
        "--no-remote",
        "--profile",
        profil,
    ]
    env = {**os.environ, "HOME": str(profil), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    muet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(commande, env=env, **muet) as processus:
        try:
            annonce = profil / "MarionetteActivePort"
            port = attendre(lambda: annonce.exists() and annonce.read_text())
            navigateur = pilote.Marionette("127.0.0.1", int(port))
            navigateur.start_session({"strictFileInteractability": False})
            version = navigateur.session_capabilities["browserVersion"]
            assert request.param == "actuel" or version.startswith("115.")
            yield navigateur
            navigateur.delete_session()
        finally:
            processus.terminate()


def test_aucun_style_ni_script_n_emploie_has():
    """Firefox 115 ignore en silence toute règle qui contient :has()."""
    sources = [f for f in (RACINE / "bataille").rglob("*") if f.suffix in (".css", ".js")]
    assert sources
    assert [f.name for f in sources if ":has(" in f.read_text("utf-8")] == []


def test_jouer_et_faire_le_devoir_dans_firefox(bataille_html, firefox, temoin, tmp_path):
    def lire(selecteur, valeur):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => e.{valeur})"
        return firefox.execute_script(script, [selecteur])

    firefox.navigate(f"{bataille_html.as_uri()}#jeu=52&graine=99")
    attendre(lambda: lire(".place", "id") or any(lire("#alerte", "textContent")))
    firefox.find_element("id", "terminer").click()
    tas = en_ligne_de_commande("--jeu", 52, "--graine", 99)["tas"]
    assert lire(".tas .carte", "dataset.carte") == tas[0] + tas[1]

    dossier = ecrire_le_programme(tmp_path / "projet", JEU_FAUTIF)
    firefox.find_element("id", "vers-verifier").click()
    chemins = "\n".join(map(str, dossier.glob("*.py")))
    firefox.find_element("id", "choix-du-programme").send_keys(chemins)
    assert attendre(lambda: lire(".pastille", "dataset.verdict")) == ["fautive"]
    fautes = en_ligne_de_commande("verifier", "projet", dossier=tmp_path)["fautes"]
    explications = lire("article .explication", "innerText")
    assert [e.split() for e in explications] == [faute["explication"].split() for faute in fautes]

    from marionette_driver.keys import Keys  # la fixture a vérifié qu'il est installé

    def taper(texte):
        firefox.execute_script(
            """const editeur = document.getElementById("editeur");
            editeur.shadowRoot.querySelector(".cm-content").focus()"""
        )
        clavier = firefox.actions.sequence("key", "clavier")
        clavier.key_down(Keys.CONTROL).send_keys(Keys.END).key_up(Keys.CONTROL)
        clavier.send_keys(texte.replace("\n", Keys.RETURN)).perform()

    firefox.find_element("xpath", "//*[@id='fichiers']/*[contains(., 'main.py')]").click()
    taper("\nprint(input() * 2)")
    firefox.find_element("id", "executer").click()
    attendre(lambda: lire("#saisie", "hidden") == [False])
    firefox.find_element("id", "reponse").send_keys(f"é{Keys.RETURN}")
    attendre(lambda: "éé" in lire("#affichage", "textContent")[0])

    firefox.find_element("css selector", "[data-volet=rapport]").click()
    attendre(lambda: lire(".vue-du-rapport", "getAttribute('aria-busy')") == ["false"])
    taper("\n\nUn mot de la fin.")
    attendre(lambda: "Un mot de la fin." in lire(".feuilles", "shadowRoot.textContent")[0])
    assert re.search(r"\b[12]\spages?\b", lire(".bilan", "textContent")[0])

    firefox.find_element("xpath", "//*[@id='fichiers']/*[contains(., 'main.py')]").click()
    taper("\nlen(type('Tas', (), {'__len__': lambda tas: len(tas)})())")
    firefox.find_element("id", "executer").click()
    attendre(lambda: lire("#saisie", "hidden") == [False])
    firefox.find_element("id", "reponse").send_keys(Keys.RETURN)
    attendre(lambda: "RecursionError" in lire("#affichage", "textContent")[0])

    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="20"/>')
    firefox.find_element("id", "choix-du-programme").send_keys(str(tmp_path / "a.svg"))
    attendre(lambda: lire("#pieces button", "textContent") == ["a.svg"])
    attendre(lambda: firefox.execute_async_script(IMAGE_GARDEE, sandbox=None))

    firefox.find_element("id", "vers-corriger").click()
    rendu = shutil.make_archive(str(tmp_path / "Ana Roy"), "zip", dossier)
    firefox.find_element("id", "choix-de-la-classe").send_keys(rendu)
    attendre(lambda: lire("#tout-verifier", "hidden") == [False])
    firefox.find_element("id", "tout-verifier").click()
    attendre(lambda: lire("#groupes .pastille", "dataset.verdict") == ["fautive"])
    firefox.find_element("css selector", "[name=note]").send_keys("12")
    firefox.refresh()
    assert attendre(lambda: lire("[name=note]", "value")) == ["12"]
    assert lire("#groupes .pastille", "dataset.verdict") == ["fautive"]
    firefox.find_element("id", "vers-verifier").click()
    firefox.find_element("css selector", "#pieces button").click()
    assert attendre(lambda: lire("#piece img", "naturalWidth")) == [20]

    # Marionette n'entre pas dans un worker : on en lance un comme le fait la page.
    script = f"postMessage(await ({SORTIES})({json.dumps(temoin.adresse)}))"
    sorties = firefox.execute_async_script(
        """const [essai, rendre] = arguments;
        const script = JSON.parse(document.getElementById("donnees").textContent).fil + essai;
        new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" })
          .onmessage = ({ data }) => rendre(data);""",
        [script],
        sandbox=None,
    )
    assert (sorties, temoin.visites) == (["null", []], [])
    firefox.execute_script("location = arguments[0]", [f"{temoin.adresse}/libre"])
    assert attendre(lambda: temoin.visites) == ["/libre"]  # le témoin était bien joignable
