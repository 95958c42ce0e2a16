"""Où est une classe : dans son fichier, et dans le navigateur, où rien ne doit se lire."""

import pytest
from classe.groupes import ecrire

from bataille.classe import sauvegarde

# Tout ce qu'une autre page de l'ordinateur trouve dans le navigateur, en un texte.
TOUT_LIRE = """async () => {
  const attendre = (requete) =>
    new Promise((tenir) => (requete.onsuccess = () => tenir(requete.result)));
  const lus = [{ ...localStorage }, { ...sessionStorage }, history.state, window.name];
  for (const { name } of await indexedDB.databases()) {
    const base = await attendre(indexedDB.open(name));
    for (const nom of base.objectStoreNames) {
      for (const lire of ["getAllKeys", "getAll"]) {
        lus.push(await attendre(base.transaction(nom).objectStore(nom)[lire]()));
      }
    }
    base.close();
  }
  const enTexte = (_cle, v) => (v instanceof Uint8Array ? new TextDecoder().decode(v) : v);
  return JSON.stringify(lus, enTexte) + atob(JSON.parse(sessionStorage["bataille:classes"])[1]);
}"""
TOUT_EFFACER = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((tenir) => (indexedDB.deleteDatabase(name).onsuccess = tenir));
  }
}"""
# Aucun pilote n'atteint la fenêtre « Enregistrer sous » : ce fichier-ci reste en mémoire.
FAUX_FICHIER = """window.disque = { octets: [], lastModified: 1 };
window.showSaveFilePicker = async ({ suggestedName }) => ({
  name: suggestedName,
  getFile: async () => disque,
  createWritable: async () => ({
    write: async (octets) => (disque.octets = [...octets]),
    close: async () => disque.lastModified++,
  }),
});"""


@pytest.fixture
def page(professeur, tmp_path):
    """Celle du professeur, qui vient de déposer une classe et d'y noter Anatole."""
    rendus = {"Anatole/main.py": "code_d_anatole = 1", "Barnabe/main.py": "code_de_barnabe = 2"}
    professeur.glisser(ecrire(tmp_path / "Terminale", rendus))
    professeur.note("Anatole").fill("13")
    return professeur.page


def lire_le_code(professeur):
    professeur.cliquer("Voir le code")
    professeur.voir("#document", "code_d_anatole")
    professeur.cliquer("Revenir")


def test_le_fichier_html_d_un_eleve_ne_lit_rien_et_ne_fait_rien_perdre(professeur, page, tmp_path):
    intrus = (ecrire(tmp_path, {"intrus.html": "<p>Mon jeu"}) / "intrus.html").as_uri()
    professeur.commentaire("Anatole").fill("Commentaire confidentiel")
    page.click("#vers-jouer")
    page.wait_for_selector(".place")
    professeur.suivre("#nouvelle")
    page.click("#vers-corriger")
    page.goto(intrus)  # dans le même onglet, il voit aussi sessionStorage
    trouve = page.evaluate(TOUT_LIRE)
    assert "fichiers" in trouve  # il partage bien le stockage de la page
    # Un mot de trois lettres finirait par se former, par hasard, dans le texte chiffré.
    secrets = ("Anatole", "code_d_anatole", "confidentiel", "Terminale", '"secret"', "classe.json")
    assert [secret for secret in secrets if secret in trouve] == []
    page.go_back()
    assert professeur.commentaire("Anatole").input_value() == "Commentaire confidentiel"

    with page.context.new_page() as autre:
        autre.goto(intrus)
        autre.evaluate(TOUT_EFFACER)
        professeur.note("Barnabe").fill("25")  # la copie est refaite au premier changement
        professeur.voir(".erreur", "plus que 20")
        page.reload()
        lire_le_code(professeur)

        autre.evaluate(TOUT_EFFACER)
        page.reload()
        professeur.voir("#groupes", "redonnez ce rendu")
    professeur.glisser(tmp_path / "Terminale")
    lire_le_code(professeur)
    assert [professeur.note(nom).input_value() for nom in ("Anatole", "Barnabe")] == ["13", "25"]


def test_une_frappe_que_python_n_a_pas_encore_vue_survit_au_rechargement(professeur, page):
    page.evaluate("Worker.prototype.postMessage = () => {}")
    professeur.commentaire("Barnabe").fill("Tapé à l'instant")
    depart = []
    page.once("dialog", lambda boite: (depart.append(boite.type), boite.accept()))
    page.reload()
    assert professeur.commentaire("Barnabe").input_value() == "Tapé à l'instant"
    assert depart == ["beforeunload"] and "Pas enregistrée" in professeur.lire("#lieu")


def test_chaque_changement_va_dans_le_fichier_sauf_s_il_a_change_ailleurs(
    professeur, page, tmp_path
):
    def sur_le_disque():
        contenu = bytes(page.evaluate("disque.octets"))
        ecrire(tmp_path, {"Terminale.bataille": contenu})
        return [eleve.saisie.note for eleve in sauvegarde.ouvrir(contenu, "Terminale").eleves]

    page.evaluate(f"() => {{ {FAUX_FICHIER} }}")
    page.click("#enregistrer")
    professeur.voir("#lieu", "Enregistrée dans « Terminale.bataille »")
    professeur.note("Barnabe").fill("7")
    assert professeur.lire("#lieu") == "Enregistrement dans « Terminale.bataille »…"
    professeur.voir("#lieu", "Enregistrée dans")
    assert sur_le_disque() == ["13", "7"]

    page.evaluate("disque.lastModified++")
    professeur.note("Barnabe").fill("8")
    professeur.voir("#alerte", "modifié ailleurs")
    professeur.voir("#lieu", "Pas enregistrée")
    assert sur_le_disque() == ["13", "7"]

    professeur.deposer(tmp_path / "Terminale.bataille")
    professeur.repondre("Ouvrir les deux")
    professeur.voir("#lieu", "Enregistrée dans « Terminale.bataille »")
    assert professeur.note("Barnabe").input_value() == "7"
    page.click("#fermer-la-classe")
    professeur.voir("#lieu", "Pas enregistrée")
    assert professeur.note("Barnabe").input_value() == "8"
    page.click("#fermer-la-classe")
    professeur.repondre("Fermer sans enregistrer")
    page.wait_for_selector("#accueil:not(.entame)")
    assert "fichiers" not in page.evaluate(TOUT_LIRE)
