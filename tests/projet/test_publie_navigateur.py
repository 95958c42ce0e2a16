"""Les fichiers qu'une page publiée a gardés dans le navigateur s'ouvrent dans celle d'aujourd'hui.

`localStorage.json` a été relevé après un dépôt (main.py, un carnet, une image que main.py relit),
puis la saisie de jeu.py.
"""

import json
from pathlib import Path

STOCKAGE = json.loads((Path(__file__).parent / "publie/localStorage.json").read_text("utf-8"))


def test_les_fichiers_gardes_s_ouvrent_et_s_executent(chromium, bataille_html):
    textes = {
        f["nom"]: f["texte"] for f in json.loads(STOCKAGE["bataille:fichiers"]) if "texte" in f
    }
    with chromium.new_context(offline=True) as contexte:
        contexte.set_default_timeout(180_000)
        contexte.add_init_script(
            f"if (self === top) Object.assign(localStorage, {json.dumps(STOCKAGE)})"
        )
        page = contexte.new_page()
        page.goto(f"{bataille_html.as_uri()}#verifier")
        page.wait_for_selector("#verifier")
        assert page.locator("#fichiers button").all_inner_texts() == list(textes)
        for nom, texte in textes.items():
            page.locator("#fichiers").get_by_role("button", name=nom).click()
            assert page.locator(".cm-line").all_text_contents() == texte.split("\n")
        page.click("#lancer")
        page.wait_for_selector("#jugement[aria-busy=false] > *")
        # main.py n'atteint cette erreur de jeu.py que si l'image est intacte.
        assert "ZeroDivisionError" in page.inner_text("#jugement")
