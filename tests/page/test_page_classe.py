"""« Corriger une classe » dans Chromium, du zip de Moodle à ce qu'on lui rend."""

import io
import re
from zipfile import ZipFile

import pytest
from classe.groupes import chiffrer, ecrire, pdf, programme, ranger, recit, zipper
from essais_de_page import JEU_FAUTIF, MAIN
from lanceur import lancer
from visiteur import hors_ligne

from bataille.rapport.exigences import PARTIES

SANS_RETOUR = "import random\nsum(range(10**15))"
EMILE = "=Émile <b>"
FEUILLE = (
    "Identifiant,Nom complet,Note,Note maximale,Feedback par commentaires\n"
    f'Participant1,{EMILE},,"20,00",\nParticipant2,Léa,,"20,00",\nParticipant3,Luc,,"20,00",\n'
)


@pytest.fixture
def professeur(chromium, bataille_html):
    with hors_ligne(chromium, bataille_html, "#corriger") as visiteur:
        yield visiteur
        assert visiteur.plaintes == []


def de(page, nom):
    return page.locator(".eleve").filter(has=page.get_by_role("heading", name=nom, exact=True))


def telecharger(page, nom):
    with page.expect_download() as telechargement:
        page.click(f"[data-exporter='{nom}']")
    return telechargement.value.path().read_bytes()


def choisir(page, libelle):
    page.locator("#question").get_by_role("button", name=libelle).click()


def test_de_moodle_a_moodle_sans_rien_perdre(professeur, tmp_path):
    pypdf = pytest.importorskip("pypdf")
    page = professeur.page
    juste = programme()
    rendus = {
        **ranger(f"{EMILE}_1_assignsubmission_file", {"main.py": MAIN, "jeu.py": JEU_FAUTIF}),
        **ranger("Léa_2_assignsubmission_file", {**juste, "r.pdf": chiffrer(pdf(PARTIES), "")}),
        "Luc_3_assignsubmission_file/r.pdf": pdf(PARTIES, recit(1)),
        **ranger("Max_4_assignsubmission_file", {**juste, "main.py": juste["main.py"] + "x = 1"}),
    }
    ecrire(tmp_path, {"rendus.zip": zipper(rendus), "moodle.csv": FEUILLE, "faux.zip": "?"})
    page.set_input_files("#choix-de-la-classe", [tmp_path / "rendus.zip", tmp_path / "moodle.csv"])
    page.wait_for_selector("#depots:has-text('moodle.csv')")
    assert professeur.lire("#avancement") == "4 rendus, 4 équipes (non vérifié : 4)"

    # Il tape pendant que les verdicts arrivent.
    page.dblclick("#tout-verifier")
    de(page, EMILE).locator("textarea").click()
    commentaire = ""
    while page.is_visible("#abandonner") or not commentaire:
        page.keyboard.type(mot := f"<i>{len(commentaire)} ", delay=20)
        commentaire += mot
    assert de(page, EMILE).locator("textarea").input_value() == commentaire
    assert "correct : 2, fautif : 1" in professeur.lire("#avancement")

    de(page, "Luc").get_by_label("Équipe").fill("2")
    professeur.taper("Enter")
    de(page, "Léa").get_by_label("Note").fill("15,5")
    de(page, "Léa").get_by_role("button", name="Copier").click()
    page.wait_for_function("() => document.querySelector('[data-cle=Luc_3] input').value")
    assert professeur.obstacles() == []

    page.set_input_files("#choix-de-la-classe", tmp_path / "faux.zip")
    page.wait_for_selector("#alerte:has-text('pas un zip')")
    page.reload()
    assert de(page, "Luc").get_by_label("Note").input_value() == "15,5"
    assert page.is_hidden("#tout-verifier") and page.locator("#groupes b, #groupes i").count() == 0

    page.get_by_role("button", name="Voir le code").first.click()
    page.wait_for_selector("#document mark:has-text('tas2.extend(tapis[-2:])')")
    page.get_by_role("button", name="Revenir").click()
    page.get_by_role("button", name=re.compile(r"Max.:")).click()
    page.wait_for_selector(".comparaison mark")
    assert professeur.obstacles() == []
    page.get_by_role("button", name="Revenir").click()

    # La commande, à qui l'on donne la même feuille, écrit les mêmes fichiers.
    lancer("corriger", "rendus.zip", "--oui", dossier=tmp_path)
    feuille = telecharger(page, "correction.csv")
    ecrire(tmp_path, {"correction/correction.csv": feuille})
    lancer("corriger", "rendus.zip", "--moodle", "moodle.csv", dossier=tmp_path)
    sortie = tmp_path / "correction"
    assert b'"15.5"' in (sortie / "moodle-notes.csv").read_bytes()
    assert telecharger(page, "moodle-notes.csv") == (sortie / "moodle-notes.csv").read_bytes()
    assert "Max" in professeur.lire("#avis")
    with ZipFile(io.BytesIO(telecharger(page, "moodle-retours.zip"))) as archive:
        retour = archive.read("Léa_2_assignsubmission_file/retour.html")
    assert retour == (sortie / "retours/Léa.html").read_bytes() and b"les trois parties" in retour
    assert (sortie / "correction.csv").read_bytes() == feuille

    de(page, "Max").locator("textarea").fill("\n".join(recit(2, 80)) + "\nDernière ligne")
    imprime = "".join(p.extract_text() for p in pypdf.PdfReader(io.BytesIO(page.pdf())).pages)
    assert "Dernière ligne" in imprime and "pas une preuve" in " ".join(imprime.split())

    # Effacée, la classe ne laisse rien ; la feuille rend ses notes à la suivante.
    page.click("#effacer-la-classe")
    choisir(page, "Effacer")
    page.wait_for_selector("#accueil:not(.entame)")
    assert page.evaluate("Object.keys(localStorage).filter((c) => c.includes('classe'))") == []
    page.reload()
    page.set_input_files(
        "#choix-de-la-classe", [tmp_path / "rendus.zip", sortie / "correction.csv"]
    )
    page.wait_for_selector("#avis:has-text('3 lignes')")
    assert professeur.lire("#avancement") == "4 rendus, 3 équipes (non vérifié : 4)"
    assert page.locator("#depots li").count() == 1


def test_passer_arreter_reprendre_et_ajouter_un_retard(professeur, tmp_path):
    page = professeur.page
    lents = {f"{nom}/main.py": f"{SANS_RETOUR} # {nom}" for nom in ("Bob", "Cléo")}
    classe = ecrire(tmp_path / "classe", {"Ana/main.py": "1 / 0", **lents})
    (classe / "Dan").mkdir()
    pilote = page.context.new_cdp_session(page)
    charge = {"items": [], "files": [str(classe)], "dragOperationsMask": 1}
    for geste in ("dragEnter", "dragOver", "drop"):
        pilote.send("Input.dispatchDragEvent", {"type": geste, "x": 200, "y": 300, "data": charge})
    page.click("#tout-verifier")
    assert page.locator(".eleve h3").all_text_contents() == ["Ana", "Bob", "Cléo", "Dan"]
    page.wait_for_selector("[data-verdict=fautive]")
    page.get_by_role("button", name="Passer").first.dblclick()
    page.wait_for_selector("#groupes:has-text('passé')")
    page.click("#abandonner")
    page.reload()
    page.wait_for_selector("#tout-verifier")
    assert professeur.lire("#groupes").count("passé") == page.locator("[data-passer]").count() == 1
    assert page.locator("[data-verdict=fautive]").count() == 1

    de(page, "Bob").get_by_label("Note").fill("4")
    ecrire(tmp_path, {"Bob.zip": zipper({"main.py": "1 / 0  # Bob"})})
    page.set_input_files("#choix-de-la-classe", tmp_path / "Bob.zip")
    choisir(page, "mettre à jour")
    page.wait_for_selector("#depots:has-text('Bob.zip')")
    assert de(page, "Bob").get_by_label("Note").input_value() == "4"
    assert page.locator("[data-passer]").count() == 2

    with page.context.new_page() as autre:
        autre.goto(page.url)
        de(autre, "Dan").get_by_label("Note").fill("0")
        page.wait_for_function("() => document.querySelector('[data-cle$=Dan] input').value")
    page.get_by_role("button", name="Vérifier de nouveau").click()
    page.wait_for_selector("#abandonner")
    page.wait_for_selector("#abandonner", state="hidden")
    assert page.locator("[data-passer]").count() == 2  # lui seul a été refait


def test_une_note_reste_a_son_rendu_quand_un_homonyme_est_retire(professeur, tmp_path):
    page = professeur.page
    ecrire(tmp_path, {"a/main.py": "# un", "b/main.py": "# deux"})
    page.set_input_files("#choix-de-la-classe", tmp_path / "a/main.py")
    de(page, "projet").get_by_label("Note").fill("non rendu à temps")
    page.set_input_files("#choix-de-la-classe", tmp_path / "b/main.py")
    choisir(page, "d'autres élèves")
    de(page, "projet (2)").get_by_label("Note").fill("18")
    page.locator("[data-retirer]").first.click()
    choisir(page, "Retirer")
    de(page, "projet (2)").wait_for(state="detached")
    assert de(page, "projet").get_by_label("Note").input_value() == "18"
    page.wait_for_selector("[data-retirer]:not(:disabled)")
    page.set_input_files("#choix-de-la-classe", tmp_path / "a/main.py")
    choisir(page, "d'autres élèves")
    page.emulate_media(media="print")
    assert "non rendu à temps" in de(page, "projet (2)").inner_text()
