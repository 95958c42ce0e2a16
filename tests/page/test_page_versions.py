"""Aucune retouche ne se perd."""

import random
import string
import uuid

import pytest
from essais_de_page import TEXTE

GARDE = "Object.values(localStorage).join()"
TOUS_LES_APERCUS = """() => {
  const [versions, fichiers, apercu] = ["", "fichier-de-la-", "apercu-de-la-"].map((debut) =>
    document.getElementById(`${debut}version`));
  const parcourir = (menu, lire) => [...menu.options].flatMap((option) => {
    option.selected = true;
    menu.dispatchEvent(new Event("change"));
    return lire();
  });
  return parcourir(versions, () => parcourir(fichiers, () => apercu.textContent.trimEnd()));
}"""
SANS_NOUVELLES = "addEventListener('storage', (nouvelle) => nouvelle.stopImmediatePropagation());"


def deposer(page, nom, texte):
    fichier = {"name": nom, "mimeType": "text/plain", "buffer": texte.encode()}
    page.set_input_files("#choix-du-programme", fichier)


def choisir(page, libelle):
    page.locator("#question").get_by_role("button", name=libelle).first.click()


def anciennes(page):
    return page.locator("#version option").all_text_contents()


def accorder(onglets):
    """Attend que chacun ait reçu ce que l'autre a écrit : un témoin, écrit après, arrive après."""
    for un, autre in (onglets, onglets[::-1]):
        temoin = uuid.uuid4()
        autre.evaluate("() => { onstorage = ({ newValue }) => (window.recu = newValue); }")
        un.evaluate(f"localStorage.setItem('temoin', '{temoin}')")
        autre.wait_for_function(f"() => window.recu === '{temoin}'")


@pytest.mark.parametrize("graine", range(2))
def test_aucune_suite_d_actions_ne_perd_un_texte(ouvrir, graine):
    hasard, onglets, ecrits = random.Random(graine), [ouvrir(), ouvrir()], []
    actions = ["taper", "taper", "deposer", "retirer", "recharger", "reprendre", "renommer"] * 3
    hasard.shuffle(actions)
    for rang, action in enumerate(actions):
        page, texte = hasard.choice(onglets), string.ascii_lowercase[rang] * 30
        accorder(onglets)
        page.bring_to_front()
        if action == "taper":
            page.fill("#source", texte)
            ecrits.append(texte)
        elif action == "deposer":
            deposer(page, hasard.choice(["main.py", "jeu.py", "main (1).py"]), texte)
            page.wait_for_function(f"() => question.open || {GARDE}.includes('{texte}')")
            if page.is_visible("#question"):
                boutons = page.locator("#question button").filter(has_not_text="Réunir").all()
                hasard.choice(boutons[:-1]).click()
            page.wait_for_function(f"() => {GARDE}.includes('{texte}')")
            ecrits.append(texte)
        elif action == "retirer":
            page.click("#retirer")
            if page.is_visible("#question"):
                choisir(page, "Retirer")
        elif action == "recharger":
            page.reload()
        elif action == "renommer":
            page.fill("#nom-du-fichier", f"f{rang}")
            page.keyboard.press("Enter")
        else:
            page.click("#voir-les-versions")
            if page.is_visible("#question"):  # il n'y en a pas encore
                choisir(page, "Annuler")
                continue
            page.select_option("#version", index=hasard.randrange(len(anciennes(page))))
            page.click(hasard.choice(["#reprendre-le-fichier", "#reprendre-la-version"]))
    accorder(onglets)
    page = ouvrir()
    retrouves = set()
    for onglet in page.locator("#fichiers button").all():
        onglet.click()
        retrouves.add(page.evaluate(TEXTE))
    page.click("#voir-les-versions")
    retrouves.update(page.evaluate(TOUS_LES_APERCUS))
    assert set(ecrits) <= retrouves


def test_les_versions_restent_peu_nombreuses_et_gardent_ce_qui_a_ete_ote(ouvrir):
    page = ouvrir()
    page.fill("#source", "une_fonction_effacee_par_erreur = 'il y a longtemps'")
    page.reload()  # deux versions l'auront : oublier l'une ne permet pas d'oublier l'autre
    page.focus("#source")
    page.keyboard.press("Control+End")
    page.keyboard.press("Enter")
    for visite in range(15):
        page.fill("#source", f"a = {visite}\nb = {visite}")
        page.reload()
    page.click("#voir-les-versions")
    assert len(anciennes(page)) == 7
    assert "avant\xa0: Effacement dans main.py" in anciennes(page)[-1]
    assert "effacee_par_erreur" in page.evaluate(TOUS_LES_APERCUS)[-1]


def test_l_etat_d_avant_un_depot_de_code_reste_sous_son_nom(ouvrir):
    page = ouvrir()
    page.fill("#source", "a = 1")
    deposer(page, "jeu.py", "b = 2")
    choisir(page, "Ajouter au projet")
    for rang in range(10):
        deposer(page, f"{rang}.csv", f"{rang}")
        page.wait_for_selector(f"#fichiers :text('{rang}.csv')")
    page.click("#voir-les-versions")
    assert len(anciennes(page)) == 7 and anciennes(page)[-1].endswith("Dépôt de jeu.py")
    for rang, libelle in enumerate(anciennes(page)[:-1]):
        page.select_option("#version", index=rang)
        depose = int(libelle[-len("0.csv")])
        assert page.locator("#fichier-de-la-version option").count() == 2 + depose


def test_un_seul_fichier_se_reprend_apres_son_apercu(ouvrir):
    page = ouvrir()
    page.click("#commencer")
    page.wait_for_selector(".cm-line:has-text('import random')")
    for nom in ("jeu.py", "main.py"):
        page.click(f"#fichiers :text('{nom}')")
        for texte in ("bon", "abîmé"):
            page.focus("#source")
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(f"# {nom}\n{texte * 20}")
        page.fill("#source", "")
    page.click("#voir-les-versions")
    page.select_option("#version", index=1)
    assert page.inner_text("#fichier-de-la-version :checked") == "main.py (a changé depuis)"
    page.select_option("#version", index=4)
    page.select_option("#fichier-de-la-version", index=0)
    assert page.locator("#versions mark").all_text_contents() == ["# jeu.py", "bon" * 20]
    page.click("#reprendre-le-fichier")
    assert page.evaluate(TEXTE) == "# jeu.py\n" + "bon" * 20
    page.click("#fichiers :text('main.py')")
    assert page.evaluate(TEXTE) == ""


def test_deux_onglets_qui_ecrivent_sans_se_voir_gardent_chacun_leur_texte(ouvrir):
    premier, second = ouvrir(SANS_NOUVELLES), ouvrir(SANS_NOUVELLES)
    premier.fill("#source", "premier = 1")
    second.fill("#source", "second = 2")
    assert premier.evaluate(TEXTE) == "premier = 1"
    for texte in ("premier = 1", "second = 2"):
        second.wait_for_function(f"() => {GARDE}.includes('{texte}')")


def test_un_projet_qui_change_pendant_la_question_d_un_depot_la_fait_reposer(ouvrir):
    premier, second = onglets = ouvrir(), ouvrir()
    premier.fill("#source", "a = 1")
    accorder(onglets)
    deposer(premier, "jeu.py", "b = 2")
    premier.wait_for_function("() => question.open")
    second.fill("#source", "a = 3")
    accorder(onglets)
    for _fois in range(2):
        choisir(premier, "Ajouter au projet")
    premier.wait_for_function(f"() => {GARDE}.includes('b = 2')")
    for nom, texte in (("main.py", "a = 3"), ("jeu.py", "b = 2")):
        premier.click(f"#fichiers button:has-text('{nom}')")
        assert premier.evaluate(TEXTE) == texte


def test_un_second_onglet_suit_le_premier_et_s_efface_avec_lui(ouvrir):
    premier, second = ouvrir(), ouvrir()
    premier.fill("#source", "code_prive = 1")
    second.wait_for_function(f"() => ({TEXTE})() === 'code_prive = 1'")
    second.click("[data-volet=rendre]")
    second.click("#tout-effacer")
    choisir(second, "Tout effacer")
    premier.wait_for_function(f"() => ({TEXTE})() === ''")
    assert premier.evaluate("localStorage.length") == 0
    for page in (premier, second):  # content() ne voit pas dans l'éditeur
        assert "code_prive" not in page.content() + page.evaluate("editeur.shadowRoot.innerHTML")


def test_un_stockage_plein_se_dit_et_les_anciennes_versions_lui_font_de_la_place(ouvrir):
    page = ouvrir()
    for lettre in "xy":
        deposer(page, f"{lettre}.csv", f"{lettre * 99}\n" * 25_000)
        page.click(f"#fichiers :text('{lettre}.csv')")
        page.click("#retirer")
        choisir(page, "Retirer")
    page.fill("#source", "a = 1")
    deposer(page, "z.csv", f"{'z' * 99}\n" * 25_000)
    page.wait_for_selector("#stockage:has-text('pleine')")
    page.click("#voir-les-versions")
    page.click("#effacer-les-versions")
    choisir(page, "Effacer les anciennes versions")
    page.wait_for_selector("#stockage:empty", state="attached")
    assert ouvrir().locator("#fichiers button").all_inner_texts() == ["main.py", "z.csv"]


def test_un_stockage_refuse_se_dit_et_les_versions_restent_dans_l_onglet(ouvrir):
    page = ouvrir("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    page.fill("#source", "a = 1")
    assert "refuse" in page.inner_text("#stockage")
    page.click("#retirer")
    choisir(page, "Retirer")
    page.click("#voir-les-versions")
    page.click("#reprendre-la-version")
    assert page.evaluate(TEXTE) == "a = 1"


def test_un_double_appui_ne_retire_rien_et_un_rechargement_garde_les_options(ouvrir):
    page = ouvrir()
    page.select_option("#jeu-du-sujet", "54")
    page.click("#commencer")
    page.click("#fichiers button:has-text('rapport.md')")
    assert "cm-lineWrapping" in page.get_attribute("#source", "class")
    page.dblclick("#retirer")
    choisir(page, "Annuler")
    assert page.locator("#fichiers button").count() == 3
    page.click("[data-volet=verdict]")
    page.get_by_text("Aider la vérification").click()
    page.fill("#option-reponses", "oui")
    page.reload()
    assert page.input_value("#option-reponses") == "oui"
    assert page.input_value("#jeu-du-sujet") == "54"
