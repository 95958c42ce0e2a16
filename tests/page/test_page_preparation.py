"""« Préparer le devoir », et la page qu'en reçoivent les élèves."""

import base64
import io
import json
from zipfile import ZipFile

import pytest
from essais_de_page import TEXTE
from sujets import COURS, NOMS_DU_COURS, devoir_de

from bataille import ErreurBataille
from bataille.devoir.devoir import Devoir
from bataille.devoir.transport import deballer, emballer
from bataille.page import devoir_de_la_page
from bataille.page.fabrication.assemblage import fabriquer
from bataille.page.preparation import fichiers, formulaire

pytest.importorskip("markdown_it")

DEVOIR = devoir_de(
    "[devoir]\ntitre = </script> Duel\ntexte = t.md\njeu = 54\ncachees = 2\nforme = carnet\n"
    f"structures = cours\nexige = file{NOMS_DU_COURS}[rapport]\npages = 2\nparties = A b | C\n"
    "[bareme]\nPli = 1,5 équipe étapes 4 5\nOral = 3 élève",
    {"t.md": "Lundi <!--"},
)


def ouvrir_ces_fichiers(dossier, contenus):
    for nom, contenu in contenus.items():
        (dossier / nom).write_bytes(contenu)
    return fichiers.ouvrir(str(dossier))


@pytest.mark.parametrize("devoir", [Devoir(), DEVOIR])
def test_le_formulaire_garde_tout_le_devoir(devoir):
    assert deballer(formulaire.relire(formulaire.champs_de(devoir))["reglages"]) == devoir


@pytest.mark.parametrize("quoi", ["dossier", "reglages", "page"])
def test_ce_qui_est_telecharge_se_rouvre(quoi, extra_page, tmp_path):
    if quoi == "page":
        contenus = {"bataille (1).html": fabriquer({}, DEVOIR).encode()}
    else:
        fichier = fichiers.exporter(emballer(DEVOIR), quoi)
        contenus = {fichier["nom"]: base64.b64decode(fichier["base64"])}
    assert ouvrir_ces_fichiers(tmp_path, contenus) == formulaire.champs_de(DEVOIR)


@pytest.mark.parametrize(
    ("contenus", "cause"),
    [
        ({"d.ini": b"[devoir]\ntexte = t.md"}, "ligne 2 .* ouvrez-le en même temps"),
        ({"a.ini": b"", "b.ini": b""}, "un seul devoir"),
        ({"sujet.html": b"<p>"}, "n'est pas une page préparée"),
        ({"sujet.pdf": b"%PDF"}, "ouvrez une page"),
    ],
)
def test_ce_qui_n_est_pas_un_devoir_est_refuse(contenus, cause, tmp_path):
    with pytest.raises(ErreurBataille, match=cause):
        ouvrir_ces_fichiers(tmp_path, contenus)


def test_le_navigateur_retrouve_toujours_le_travail_sous_la_meme_cle():
    def cle(reglages):
        return json.loads(devoir_de_la_page.en_json(devoir_de(reglages)))["cle"]

    assert cle("[devoir]\njeu = 32\n[rapport]\npages = 2\n[bareme]\nOral = 2 élève") == ""
    assert cle("[devoir]\ncachees = 0") == "8d89f1067591"
    autres = ["titre = B", "jeu = 52", "forme = carnet", "structures = fournies", NOMS_DU_COURS]
    assert len({"", *(cle(f"[devoir]\n{autre}") for autre in autres)}) == len(autres) + 1


@pytest.fixture
def preparer(ouvrir):
    page = ouvrir()
    page.click("#vers-preparer")
    page.wait_for_selector("#apercu-du-devoir h2")
    return page


def page_des_eleves(page, chemin):
    with page.expect_download() as telechargement:
        page.click("#page-des-eleves")
    telechargement.value.save_as(chemin)
    return chemin


def test_une_erreur_est_montree_et_rien_n_est_telecharge(preparer):
    preparer.fill("[data-champ=nom]", "Oral")
    preparer.wait_for_selector(".ligne-du-bareme.faux")
    preparer.click("#page-des-eleves")
    preparer.wait_for_selector("#alerte:has-text('il manque ses points')")
    preparer.fill("[data-champ=points]", "6,5")
    preparer.wait_for_selector("#apercu-du-devoir .bareme:has-text('6,5')")
    assert preparer.locator(".faux").count() == 0
    assert preparer.text_content("#total-du-bareme") == ", sur 6,5"


def test_un_zip_abime_est_dit_abime(preparer):
    tronque = {"name": "sujet.zip", "mimeType": "application/zip", "buffer": b"PK\x03\x04"}
    preparer.set_input_files("#choix-du-devoir", tronque)
    preparer.wait_for_selector("#alerte:has-text('il est abîmé')")


def test_le_brouillon_survit_et_ne_se_remplace_pas_sans_question(preparer):
    preparer.fill("[name=titre]", "Duel")
    preparer.reload()
    preparer.wait_for_selector("#apercu-du-devoir h2:has-text('Duel')")
    preparer.select_option("#modele-de-devoir", "carnet")
    preparer.locator("#question").get_by_role("button", name="Annuler").click()
    assert preparer.input_value("[name=titre]") == "Duel"
    preparer.select_option("#modele-de-devoir", "carnet")
    preparer.locator("#question").get_by_role("button", name="Remplacer").click()
    preparer.wait_for_selector("#apercu-du-devoir:has-text('projet.ipynb')")
    assert preparer.is_hidden("#parties-du-rapport")


def test_le_brouillon_suit_un_autre_onglet(preparer, ouvrir):
    autre = ouvrir()
    autre.click("#vers-preparer")
    autre.wait_for_selector("#apercu-du-devoir h2")
    autre.fill("[name=texte]", "Pour lundi")
    preparer.wait_for_selector("#apercu-du-devoir:has-text('Pour lundi')")
    preparer.fill("[name=titre]", "Duel")
    autre.wait_for_selector("#apercu-du-devoir h2:has-text('Duel')")
    assert autre.input_value("[name=texte]") == "Pour lundi"


def test_le_module_du_professeur_est_essaye_puis_mis_dans_le_dossier(preparer):
    faux = COURS.replace("return valeur", "pass")
    module = {"name": "faux.py", "mimeType": "text/plain", "buffer": faux.encode()}
    preparer.set_input_files("#choix-du-devoir", module)
    preparer.wait_for_selector("#erreur-du-devoir:has-text('pas de méthode')")
    for role, nom in devoir_de(NOMS_DU_COURS).noms._asdict().items():
        preparer.fill(f"[name={role}]", nom)
    for bouton in ("#page-des-eleves", "[data-exporter=dossier]"):
        preparer.click(bouton)
        preparer.wait_for_selector("#alerte:has-text('ne renvoie rien')")
    module.update(name="cours.py", buffer=COURS.encode())
    preparer.set_input_files("#choix-du-devoir", module)
    preparer.wait_for_selector("#apercu-du-devoir:has-text('from cours import')")
    with preparer.expect_download() as telechargement:
        preparer.click("[data-exporter=dossier]")
    with ZipFile(io.BytesIO(telechargement.value.path().read_bytes())) as dossier:
        assert dossier.read("cours.py").decode() == COURS


def test_deux_devoirs_restent_a_part_dans_un_navigateur(preparer, tmp_path):
    page, adresses = preparer, [preparer.url.replace("#preparer", "#verifier")]
    for titre in ("Un", "Deux"):
        page.fill("[name=titre]", titre)
        adresses.append(page_des_eleves(page, tmp_path / f"{titre}.html").as_uri())
    for rang, adresse in enumerate(adresses):
        page.goto(adresse)
        page.wait_for_selector("#enonce h2")
        assert page.evaluate(TEXTE) == ""
        page.fill("#source", f"x = {rang}")
    assert page.text_content("#enonce h2") == "Deux"
    page.click("[data-volet=rendre]")
    page.click("#tout-effacer")
    page.locator("#question").get_by_role("button", name="Tout effacer").click()
    page.wait_for_selector(".cm-line:has-text('x = 2')", state="detached")
    for adresse, texte in zip(adresses, ["x = 0", "x = 1", ""]):
        page.goto(adresse)
        assert page.evaluate(TEXTE) == texte


def test_la_page_des_eleves_n_a_rien_de_ce_qu_affichait_la_sienne(preparer, tmp_path):
    preparer.click("#vers-verifier")
    preparer.fill("#source", "mon_secret = 1")
    preparer.click("#vers-preparer")
    preparer.select_option("#preparer [name=structures]", "fournies")
    preparer.fill("[name=pages]", "0")
    chemin = page_des_eleves(preparer, tmp_path / "bataille.html")
    assert "mon_secret" not in chemin.read_text("utf-8")
    preparer.goto(chemin.as_uri())
    preparer.click("#commencer")
    preparer.wait_for_selector("#fichiers :text('structures.py')")
    assert preparer.locator("#fichiers button").count() == 3
    assert preparer.is_hidden("[data-volet=rapport]") and preparer.is_hidden("#jeu-du-sujet")
    assert "la distribution" in preparer.text_content("#etapes [aria-current=step]")
