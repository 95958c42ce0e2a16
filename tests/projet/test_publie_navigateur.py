"""Les fichiers qu'une page publiée a gardés dans le navigateur s'ouvrent dans celle d'aujourd'hui.

`localStorage.json` a été relevé après un dépôt (main.py, un carnet, une image que main.py relit),
puis la saisie de jeu.py. `navigateur-2.json` l'a été dans la page 29e8f46, après le zip de Moodle,
deux retards dont l'un a été remplacé, le formulaire, un code fourni, des notes et une équipe.
"""

import json
from pathlib import Path

from correcteur import Correcteur
from visiteur import hors_ligne

STOCKAGE = json.loads((Path(__file__).parent / "publie/localStorage.json").read_text("utf-8"))
CLASSE = json.loads((Path(__file__).parent / "publie/navigateur-2.json").read_text("utf-8"))
REMETTRE_LA_CLASSE = """async ({ localStorage: saisies, depots, memoire }) => {
  Object.assign(localStorage, saisies);
  for (const f of depots.flatMap(({ fichiers }) => fichiers)) {
    f.fichier = new Blob([Uint8Array.from(atob(f.fichier), (lettre) => lettre.charCodeAt(0))]);
  }
  const ouverture = indexedDB.open("bataille-classe", 1);
  ouverture.onupgradeneeded = () => {
    const tables = [["depots", "date", depots], ["memoire", "cle", memoire]];
    for (const [nom, keyPath, lignes] of tables) {
      const table = ouverture.result.createObjectStore(nom, { keyPath });
      for (const ligne of lignes) table.put(ligne);
    }
  };
  await new Promise((tenir) => (ouverture.onsuccess = tenir));
  ouverture.result.close();
}"""
RESTES = """async () => [...Object.keys(localStorage), ...(await indexedDB.databases())
  .map(({ name }) => name)].filter((nom) => nom.startsWith("bataille-classe"))"""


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


def test_la_classe_gardee_s_ouvre_et_ne_quitte_le_navigateur_qu_enregistree(
    chromium, bataille_html
):
    with hors_ligne(chromium, bataille_html, "#corriger", Correcteur) as professeur:
        page = professeur.page
        page.wait_for_selector("#demarrage", state="hidden")
        page.evaluate(REMETTRE_LA_CLASSE, CLASSE)
        page.reload()
        professeur.note("Ana Blanc").fill("Abs")
        page.reload()
        professeur.voir("#lieu", "une ancienne page")
        assert page.locator("#classes-ouvertes button").count() == 1
        assert professeur.exporter("notes.csv").decode("utf-8-sig").splitlines() == [
            *("Nom;Note", "Léa Martin;11", "Léa Martin;12", "Luc Noir;13"),
            *("Ana Blanc;Abs", "Max Roy;15", "Zoé Petit;14,5"),
        ]
        assert professeur.commentaire("Léa Martin (n° 2)").input_value() == "Pour la seconde"
        assert professeur.commentaire("Zoé Petit").input_value() == "Deux\nlignes"
        assert "Léa Martin (n° 1)" in professeur.equipe_de("Luc Noir").inner_text()
        assert "card.py" in professeur.lire("#fournis")
        professeur.equipe_de("Max Roy").get_by_role("button", name="Voir le code").click()
        professeur.voir("#document", "print(6)")
        assert len(page.evaluate(RESTES)) == 6

        professeur.telecharger("#telecharger-la-classe")
        professeur.voir("#lieu", "Enregistrée dans vos téléchargements")
        page.reload()
        professeur.note("Max Roy").wait_for()
        assert page.evaluate(RESTES) == [] and professeur.plaintes == []
