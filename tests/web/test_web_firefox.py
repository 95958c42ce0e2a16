"""bataille.html dans Firefox, depuis file:// et hors ligne."""

import json
import os
import shutil
import subprocess
import time

import pytest
from essais_de_page import JEU_FAUTIF, SORTIES, ecrire_le_programme, en_ligne_de_commande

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
}


def attendre(condition):
    limite = time.monotonic() + 180
    while not (resultat := condition()):
        assert time.monotonic() < limite
        time.sleep(0.2)
    return resultat


@pytest.fixture
def firefox(tmp_path_factory):
    pilote = pytest.importorskip("marionette_driver.marionette")
    chemin = shutil.which("firefox-esr") or shutil.which("firefox")
    if not chemin:
        pytest.skip("firefox n'est pas dans le PATH")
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
            yield navigateur
            navigateur.delete_session()
        finally:
            processus.terminate()


def test_jouer_et_verifier_dans_firefox(page_autonome, firefox, temoin, tmp_path):
    def lire(selecteur, valeur):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => e.{valeur})"
        return firefox.execute_script(script, [selecteur])

    firefox.navigate(f"{page_autonome.as_uri()}#jeu=52&graine=99")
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

    # Marionette n'entre pas dans un ouvrier : on en lance un comme le fait la page.
    script = f"postMessage(await ({SORTIES})({json.dumps(temoin.adresse)}))"
    sorties = firefox.execute_async_script(
        """const [script, rendre] = arguments;
        new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" })
          .onmessage = ({ data }) => rendre(data);""",
        [script],
        sandbox=None,
    )
    assert (sorties, temoin.visites) == (["null", []], [])
    firefox.execute_script("location = arguments[0]", [f"{temoin.adresse}/libre"])
    assert attendre(lambda: temoin.visites) == ["/libre"]  # le témoin était bien joignable
