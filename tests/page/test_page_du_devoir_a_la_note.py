"""Un professeur qui n'a que bataille.html : son devoir, la page d'une élève, puis les notes."""

import pytest
from correcteur import Correcteur
from sujets import devoir_de
from visiteur import hors_ligne

from bataille.devoir.corrige import corrige

pytest.importorskip("markdown_it")

REPONSE = corrige(devoir_de("[devoir]\ncachees = 0\n[noms]\nenfiler = ajouter\ndefiler = retirer"))
BAREME = [("Le jeu", "14", "équipe", "1 à 6"), ("Oral", "6", "élève", "")]


def preparer(professeur):
    """Rend la page des élèves."""
    page = professeur.page
    page.wait_for_selector("#apercu-du-devoir h2")
    page.fill("[name=texte]", "À rendre **lundi**.")
    page.fill("[name=enfiler]", "ajouter")
    page.fill("[name=defiler]", "retirer")
    page.select_option("#preparer [name=cachees]", label="aucune")
    page.fill("[name=pages]", "0")
    for nom, points, pour, etapes in BAREME:
        ligne = page.locator("#criteres > *").last
        ligne.get_by_label("Nom du critère").fill(nom)
        ligne.get_by_label("Points").fill(points)
        ligne.get_by_label("Noté pour").select_option(pour)
        ligne.get_by_label("Étapes").fill(etapes)
        page.click("#ajouter-un-critere")
    professeur.voir("#apercu-du-devoir[aria-busy=false]", "tas1.ajouter(carte)")
    assert professeur.obstacles() == []
    return professeur.telecharger("#page-des-eleves")


def faire_le_devoir(eleve):
    """Rend son zip."""
    page = eleve.page
    eleve.voir("#enonce:visible", "À rendre lundi")
    page.click("#commencer")
    page.wait_for_selector(".cm-line:has-text('import random')")
    page.click("[data-volet=rendre]")
    assert b"def retirer(self)" in eleve.telecharger("#telechargements :text('jeu.py')")
    for nom, texte in REPONSE.items():
        page.locator("#fichiers").get_by_role("button", name=nom).click()
        eleve.ecrire(texte)
    page.click("#lancer")
    page.wait_for_selector("#jugement[aria-busy=false]")
    assert page.text_content("#jugement .pastille") == "correct"
    page.click("[data-volet=rendre]")
    return eleve.telecharger("#telecharger")


def test_du_devoir_a_la_note(chromium, bataille_html, tmp_path):
    page_des_eleves, rendu = tmp_path / "bataille.html", tmp_path / "Ana Roy.zip"
    with hors_ligne(chromium, bataille_html, "#preparer", Correcteur) as professeur:
        page_des_eleves.write_bytes(preparer(professeur))
        with hors_ligne(chromium, page_des_eleves, "", Correcteur) as eleve:
            rendu.write_bytes(faire_le_devoir(eleve))
        professeur.page.click("#vers-corriger")
        professeur.voir("#devoir-en-vigueur", "sans carte cachée")
        professeur.deposer(rendu)
        professeur.cliquer("Lancer la vérification")
        professeur.voir(".propose", "14")
        professeur.page.locator(".critere", has_text="Oral").locator("input").fill("4,5")
        avant = professeur.exporter("notes.csv").decode("utf-8-sig").splitlines()
        professeur.page.click("#tout-accepter")
        professeur.page.wait_for_selector("#tout-accepter", state="hidden")
        apres = professeur.exporter("notes.csv").decode("utf-8-sig").splitlines()
    assert avant == ["Nom;Note;Le jeu;Oral", "Ana Roy;;;4,5"]
    assert apres[1] == "Ana Roy;18,5;14;4,5"
    assert professeur.plaintes == eleve.plaintes == []
