"""« Corriger une classe » dans Chromium, des rendus aux notes et aux retours."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from classe.groupes import chiffrer, ecrire, pdf, programme, ranger, recit, zipper
from essais_de_page import JEU_FAUTIF, MAIN
from lanceur import lancer

from bataille.classe.fiche_du_groupe import FicheDuGroupe, ecrire_la_fiche
from bataille.rapport.exigences import PARTIES

SANS_RETOUR = "import random\nsum(range(10**15))"
EMILE = "=Émile <b>"
FORMULAIRE = (
    "Identifiant,Nom complet,Note,Note maximale,Feedback par commentaires\n"
    f'Participant1,{EMILE},,"20,00",\nParticipant2,Léa,,"20,00",\nParticipant3,Luc,,"20,00",\n'
    'Participant4,Max,,"20,00",\n'
)


def pages_imprimees(page):
    pypdf = pytest.importorskip("pypdf")
    pages = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
    return [" ".join(feuille.extract_text().split()) for feuille in pages]


def test_de_moodle_a_moodle(professeur, tmp_path):
    page = professeur.page
    juste = programme()
    rendus = {
        **ranger(f"{EMILE}_1_assignsubmission_file", {"main.py": MAIN, "jeu.py": JEU_FAUTIF}),
        **ranger("Léa_2_assignsubmission_file", {**juste, "r.pdf": chiffrer(pdf(PARTIES), "")}),
        "Luc_3_assignsubmission_file/r.pdf": pdf(PARTIES, recit(1)),
        **ranger("Max_4_assignsubmission_file", {**juste, "main.py": juste["main.py"] + "x = 1"}),
    }
    ecrire(tmp_path, {"rendus.zip": zipper(rendus), "moodle.csv": FORMULAIRE, "faux.zip": "?"})
    professeur.deposer(tmp_path / "rendus.zip", tmp_path / "moodle.csv")
    professeur.voir("#avancement", "4 élèves, 4 équipes, 4 rendus")
    assert page.is_visible("#a-relire")

    # Il tape pendant que les verdicts arrivent.
    page.dblclick("#tout-verifier")
    professeur.commentaire(EMILE).click()
    commentaire = ""
    while page.is_visible("#abandonner") or not commentaire:
        page.keyboard.type(mot := f"<i>{len(commentaire)} ", delay=20)
        commentaire += mot
    assert professeur.commentaire(EMILE).input_value() == commentaire
    assert "à corriger : 1, correct : 2" in professeur.lire("#avancement")
    assert page.is_hidden("#a-relire")

    professeur.eleve("Luc").get_by_label("Équipe").fill("2")
    professeur.taper("Enter")
    page.get_by_label("Note de l'équipe").fill("155")
    professeur.voir(".erreur", "plus que 20")
    page.get_by_label("Note de l'équipe").fill("15,5")
    page.wait_for_selector(".eleve [placeholder='15,5']")
    assert page.locator("[aria-invalid=true]").count() == 0
    assert professeur.obstacles() == []

    professeur.deposer(tmp_path / "faux.zip")
    professeur.voir("#alerte", "pas un zip")
    page.reload()
    assert professeur.note("Luc").get_attribute("placeholder") == "15,5"
    assert page.is_hidden("#tout-verifier") and page.locator("#groupes b, #groupes i").count() == 0

    professeur.cliquer("Voir le code")
    professeur.voir("#document mark", "tas2.extend(tapis[-2:])")
    page.go_back()
    professeur.cliquer(re.compile(r"Max.:"))
    page.wait_for_selector(".comparaison mark")
    assert professeur.obstacles() == []
    professeur.cliquer("Revenir")

    # La commande, à qui l'on donne la classe, écrit les mêmes fichiers.
    ecrire(tmp_path, {"classe.bataille": professeur.telecharger("#telecharger-la-classe")})
    fini = lancer("corriger", "classe.bataille", "-o", "sortie", "--oui", dossier=tmp_path)
    assert "rendus :" not in fini.stderr  # elle n'a rien eu à vérifier
    for nom in ("moodle-retours.zip", "correction.csv", "notes.csv", "moodle-notes.csv"):
        assert professeur.exporter(nom) == (tmp_path / "sortie" / nom).read_bytes()
    assert (tmp_path / "sortie/moodle-notes.csv").read_bytes().count(b'"15.5"') == 2
    with ZipFile(tmp_path / "sortie/moodle-retours.zip") as archive:
        assert b"les trois parties" in archive.read("Léa_2_assignsubmission_file_/retour.html")

    # Un avis s'en va avec sa cause.
    professeur.voir("#avis", "Pas de note")
    professeur.note(EMILE).fill("8")
    professeur.note("Max").fill("12")
    page.wait_for_selector("#avis", state="hidden")

    professeur.commentaire("Max").fill("\n".join(recit(2, 80)) + "\nDernière ligne")
    page.get_by_label("La note figure").check()
    professeur.cliquer("Imprimer les retours")
    professeur.voir("#document", "Dernière ligne")
    imprimees = pages_imprimees(page)
    debuts = [re.match(r"(.*) Note : (\S+) / 20", texte) for texte in imprimees]
    notes = [debut.groups() for debut in debuts if debut]
    assert notes == [(EMILE, "8"), ("Léa", "15,5"), ("Luc", "15,5"), ("Max", "12")]
    assert "Dernière ligne" in "".join(imprimees[-2:])
    professeur.taper("Escape")
    assert "Dernière ligne" in "".join(pages_imprimees(page))


def test_des_zips_qui_disent_qui_les_rend_et_avec_qui(professeur, tmp_path):
    page = professeur.page
    groupes = {"Léa Martin": "hugo", "Hugo Petit": "Léa", "Max Roy": "Léa Martin"}
    for nom, partenaire in groupes.items():
        fiche = ecrire_la_fiche(FicheDuGroupe(nom, (partenaire,), {"1": nom}))
        siens = {**programme(), "groupe.json": fiche, f"rapport {nom}.pdf": pdf([nom])}
        ecrire(tmp_path, {f"{nom}.zip": zipper(siens)})
    ecrire(tmp_path, {"projet.zip": zipper({"main.py": MAIN})})

    professeur.deposer(tmp_path / "Léa Martin.zip")
    professeur.voir(".eleve", "figure dans le groupe de Léa Martin")
    professeur.deposer(tmp_path / "Hugo Petit.zip", tmp_path / "Max Roy.zip")
    professeur.voir("#avancement", "3 élèves, 2 équipes, 3 rendus")
    assert page.locator(".a-attribuer").count() == 0
    professeur.deposer(tmp_path / "projet.zip")
    professeur.voir(".a-attribuer", "projet")
    assert page.input_value("#nom-de-la-classe") == ""

    page.reload()
    professeur.voir(".equipe .alerte", "avec Léa Martin, qui cite Hugo Petit")
    assert "rapport Hugo Petit.pdf" in page.locator(".equipe").first.inner_text()
    assert professeur.obstacles() == []


def test_sauter_arreter_et_reprendre(professeur, tmp_path):
    page = professeur.page
    lents = {f"{nom}/main.py": f"{SANS_RETOUR} + {n}" for n, nom in enumerate(["Bob", "Cléo"])}
    classe = ecrire(tmp_path / "classe", {"Ana/main.py": "1 / 0", **lents})
    (classe / "Dan").mkdir()
    professeur.glisser(classe)
    page.click("#tout-verifier")
    assert page.locator(".eleve h3").all_text_contents() == ["Ana", "Bob", "Cléo", "Dan"]
    page.wait_for_selector("[data-verdict=fautive]")
    page.get_by_role("button", name="Ne pas vérifier").first.dblclick()
    professeur.voir("#groupes", "n'a pas été vérifié")
    page.click("#abandonner")
    page.reload()
    page.wait_for_selector("#tout-verifier")
    assert page.locator(".equipe", has_text="n'a pas été vérifié").count() == 1
    assert page.locator("[data-action=sauter]").count() == 1
    assert page.locator(".equipe [data-verdict=fautive]").count() == 1
    professeur.exporter("notes.csv")
    professeur.voir("#avis", re.compile("Programme non vérifié.: Bob et Cléo"))

    professeur.cliquer("Vérifier de nouveau")
    page.wait_for_selector("#abandonner")
    professeur.cliquer("Imprimer les retours")
    page.wait_for_selector("#document [data-verdict=fautive]")
    professeur.cliquer("Revenir")
    page.wait_for_selector("#abandonner", state="hidden")
    assert page.locator("[data-action=sauter]").count() == 1  # lui seul a été refait


def test_deux_classes_aux_memes_dossiers_dans_la_page_puis_avec_la_commande(professeur, tmp_path):
    page = professeur.page
    rapports = {f"rapport {nom}.pdf": pdf(recit(nom)) for nom in ("Ana", "Tom", "3")}
    premiere = {**ranger("Groupe 1", {"main.py": "1", **rapports}), "Groupe 2/main.py": "2"}
    fichiers = {
        "a/rendus.zip": zipper(premiere),
        "b/rendus.zip": zipper({"Groupe 1/main.py": "3", "Groupe 2/main.py": "4"}),
        "Luc Noir.zip": zipper({"TP bataille/main.py": "5"}),
        "repris/Groupe 2.zip": zipper({"main.py": "6"}),
        "liste.txt": "Nom;Prénom\nROY;Ana\nPETIT;Tom\nBLANC;Zoé\nGRIS;Max\nNOIR;Luc\nVERT;Éva\n",
    }
    ecrire(tmp_path, fichiers)
    professeur.deposer(tmp_path / "a/rendus.zip", tmp_path / "liste.txt")
    professeur.repondre("Valider")
    professeur.cliquer("À ROY Ana et PETIT Tom")
    professeur.cliquer("Attribuer…", dans=".attente:has-text('rapport 3.pdf, dans le rendu')")
    page.locator("dialog[open]").get_by_label("BLANC Zoé").check()
    professeur.repondre("Valider")
    professeur.equipe_de("ROY Ana").filter(has_text="BLANC Zoé").wait_for()
    page.get_by_label("Commentaire pour toute l'équipe").fill("Bon trio")
    page.get_by_label("Note de l'équipe").fill("14")
    professeur.note("PETIT Tom").fill("16")
    professeur.commentaire("PETIT Tom").fill("Beau rapport")
    professeur.cliquer("Attribuer…", dans=".a-attribuer")
    page.locator("dialog[open]").get_by_label("VERT Éva").check()  # il se trompe
    assert professeur.obstacles() == []
    professeur.repondre("Valider")
    page.wait_for_selector(".a-attribuer", state="detached")
    professeur.note("VERT Éva").fill("6")
    professeur.eleve("VERT Éva").get_by_role("button", name="Attribuer…").click()
    page.locator("dialog[open]").get_by_label("VERT Éva").uncheck()
    page.locator("dialog[open]").get_by_label("GRIS Max").check()
    professeur.repondre("Valider")
    professeur.repondre("Cela va avec ce rendu")
    professeur.eleve("GRIS Max").get_by_text("Groupe 2").wait_for()
    assert [professeur.note(nom).input_value() for nom in ("GRIS Max", "VERT Éva")] == ["6", ""]
    professeur.note("VERT Éva").fill("Abs")
    page.fill("#nom-de-la-classe", "TG1")

    professeur.deposer(tmp_path / "b/rendus.zip")
    professeur.repondre("C'est une autre classe")
    assert professeur.note("Groupe 1").input_value() == ""
    professeur.note("Groupe 1").fill("9")
    professeur.commentaire("Groupe 2").fill("Revoir la pile")
    professeur.eleve("Groupe 2").get_by_role("button", name="Renommer").click()
    page.fill("#une-ligne", "Lou Brun")
    professeur.taper("Enter")
    professeur.eleve("Lou Brun").wait_for()
    ecrire(tmp_path, {"TG2.bataille": professeur.telecharger("#telecharger-la-classe")})

    professeur.cliquer("TG1", dans="#classes")
    professeur.deposer(tmp_path / "Luc Noir.zip")
    professeur.voir(".eleve", "Luc Noir : TP bataille/main.py")
    professeur.note("NOIR Luc").fill("10")
    professeur.deposer(tmp_path / "repris/Groupe 2.zip")
    professeur.repondre("mettre leur rendu à jour")
    professeur.eleve("GRIS Max").get_by_text("le travail a changé").wait_for()
    professeur.note("GRIS Max").fill("11")
    professeur.eleve("GRIS Max").get_by_text("le travail a changé").wait_for(state="hidden")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    professeur.cliquer("Copier les notes")
    professeur.voir("#notes-copiees", "6 lignes")
    copiees = page.evaluate("navigator.clipboard.readText()")
    ecrire(tmp_path, {"TG1.bataille": professeur.telecharger("#telecharger-la-classe")})
    page.close()

    def corriger(nom):
        """Les notes, et les commentaires que chacun lit dans son retour."""
        fini = lancer("corriger", f"{nom}.bataille", "--oui", "--format", "json", dossier=tmp_path)
        lus = {}
        for eleve in json.loads(fini.stdout)["eleves"]:
            retour = (tmp_path / f"correction-{nom}/retours/{eleve['nom']}.html").read_text("utf-8")
            lus[eleve["nom"]] = [eleve["note"], *re.findall('"commentaire">(.*?)<', retour)]
        return lus

    assert corriger("TG1") == {
        "ROY Ana": [14, "Bon trio"],
        "PETIT Tom": [16, "Bon trio", "Beau rapport"],
        "BLANC Zoé": [14, "Bon trio"],
        "GRIS Max": [11],
        "NOIR Luc": [10],
        "VERT Éva": ["Abs"],
    }
    assert corriger("TG2") == {"Groupe 1": [9], "Lou Brun": [None, "Revoir la pile"]}
    notes = (tmp_path / "correction-TG1/notes.csv").read_text("utf-8-sig")
    assert notes == "Nom;Note\n" + copiees.replace("\t", ";")
