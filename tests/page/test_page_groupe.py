"""Le travail à deux dans la page, jusqu'à sa correction."""

import io
from contextlib import ExitStack
from zipfile import ZipFile

import pytest
from classe.groupes import recit
from correcteur import Correcteur
from eleve_sans_navigateur import HUGO, LEA, MOITIE_D_HUGO, MOITIE_DE_LEA
from essais_de_page import TEXTE
from visiteur import hors_ligne

from bataille.rapport.exigences import PARTIES

TABLETTE = {"viewport": {"width": 800, "height": 1100}, "has_touch": True}
FIREFOX = {"user_agent": "Mozilla/5.0 (Windows NT 10.0; rv:115.0) Gecko/20100101 Firefox/115.0"}


def se_presenter(page, nom, partenaire):
    page.get_by_label("Votre prénom et votre nom").fill(nom)
    page.get_by_label("Votre partenaire").fill(partenaire)
    page.get_by_role("button", name="Valider").click()


def test_le_nom_n_est_demande_qu_une_fois(ouvrir):
    page = ouvrir()
    assert page.is_hidden("#fiche-du-groupe")
    page.click("#commencer")
    page.click("#plus-tard")
    page.reload()
    page.click("[data-volet=rendre]")
    assert page.is_hidden("#fiche-du-groupe")
    page.get_by_role("button", name="Donner mon nom").click()
    se_presenter(page, f" {LEA}  ", HUGO)
    page.wait_for_selector(f"#a-controler .bon:has-text('au nom de {LEA}, avec {HUGO}')")
    page.click("#fichiers :text('rapport.md')")
    page.wait_for_selector(f".cm-line:text-is('Groupe : {LEA}, {HUGO}')")
    page.reload()
    assert page.inner_text("#groupe") == f"{LEA}, avec {HUGO}"
    page.click("[data-volet=rendre]")
    page.click("#tout-effacer")
    page.locator("#question").get_by_role("button", name="Tout effacer").click()
    page.wait_for_selector("#a-controler:has-text('Sans votre nom')")
    assert LEA not in page.content() + page.evaluate(
        "JSON.stringify([localStorage, sessionStorage])"
    )


def test_reprendre_la_version_d_un_autre_eleve_lui_rend_son_nom(ouvrir):
    page = ouvrir()
    page.click("#commencer")
    se_presenter(page, LEA, HUGO)
    page.wait_for_selector(f"#resume-du-groupe:has-text('{LEA}')")
    page.fill("#source", "de_lea = 1")
    page.click("#resume-du-groupe")
    se_presenter(page, "Zoé Roux", "")
    page.get_by_role("button", name="Commencer mon propre travail").click()
    page.wait_for_selector("#resume-du-groupe:text-is('Zoé Roux')")
    page.click("#voir-les-versions")
    page.click("#reprendre-la-version")
    assert page.inner_text("#groupe") == f"{LEA}, avec {HUGO}"
    assert page.evaluate(TEXTE) == "de_lea = 1"


def test_un_desaccord_se_tranche_et_un_geste_defait_tout(ouvrir):
    mien, sien = "def f():\n    return 1\n", "def f():\n    return 2\n\n\ndef g():\n    return 3\n"
    page = ouvrir()
    page.fill("#source", mien)
    for bouton in ("Annuler", "Réunir"):
        fichier = {"name": "main.py", "mimeType": "text/plain", "buffer": sien.encode()}
        page.set_input_files("#choix-du-programme", fichier)
        page.locator("#question").get_by_role("button", name="Réunir").click()
        page.wait_for_selector("#reunion[open]")
        assert page.locator("#reunion mark").all_text_contents() == ["    return 1", "    return 2"]
        page.locator("#reunion").get_by_role("button", name="Réunir").click()  # sans avoir choisi
        page.get_by_label("Prendre le code reçu").check()
        assert page.evaluate(TEXTE) == mien
        page.locator("#reunion").get_by_role("button", name=bouton).click()
    page.wait_for_selector("#depot-fait:has-text('Réuni')")
    assert page.evaluate(TEXTE).split() == sien.split()
    page.click("#annuler-le-depot")
    assert page.evaluate(TEXTE) == mien and page.is_hidden("#depot-fait")


def test_deux_aides_du_meme_nom_restent_et_les_essais_se_refusent(ouvrir):
    mien = "def aide(a):\n    return a\n\n\ndef f():\n    return aide(1)\n"
    sien = "def aide(a, b):\n    return b\n\n\ndef g():\n    return aide(1, 2)\n\n\nprint(g())\n"
    page = ouvrir()
    page.fill("#nom-du-fichier", "jeu.py")
    page.keyboard.press("Enter")
    page.fill("#source", mien)
    fichier = {"name": "jeu.py", "mimeType": "text/plain", "buffer": sien.encode()}
    page.set_input_files("#choix-du-programme", fichier)
    page.locator("#question").get_by_role("button", name="Réunir").click()
    page.get_by_label("Garder les deux").check()
    page.get_by_label("Ne pas les prendre").check()
    page.locator("#reunion").get_by_role("button", name="Réunir").click()
    page.wait_for_selector("#depot-fait:has-text('aide_2')")
    noms = {}
    exec(page.evaluate(TEXTE), noms)
    assert (noms["f"](), noms["g"]()) == (1, 2) and "print" not in page.evaluate(TEXTE)


def test_la_page_dit_de_quand_date_le_dernier_zip(ouvrir):
    page = ouvrir()
    page.fill("#source", "a = 1")
    assert "Aucun zip" in page.inner_text("#lieu-du-travail")
    page.click("[data-volet=rendre]")
    with page.expect_download():
        page.dblclick("#telecharger")
    page.reload()
    page.wait_for_selector("#lieu-du-travail:has-text('Dernier zip')")
    assert "modifié depuis" not in page.inner_text("#lieu-du-travail")
    page.fill("#source", "a = 2")
    assert "modifié depuis" in page.inner_text("#lieu-du-travail")


@pytest.mark.parametrize("appareil", [FIREFOX])
def test_un_second_telechargement_vide_dit_quel_fichier_rouvrir(
    ouvrir, page_sans_pyodide, tmp_path
):
    copie = tmp_path / "bataille(1).html"
    copie.write_bytes(page_sans_pyodide.read_bytes())
    page = ouvrir()
    page.goto(f"{copie.as_uri()}#verifier")
    assert "Rouvrez « bataille.html »" in " ".join(page.inner_text("#page-vide").split())
    page.fill("#source", "a")
    assert page.is_hidden("#page-vide")


def ecrire(eleve, textes):
    for nom, texte in textes.items():
        eleve.page.locator("#fichiers").get_by_role("button", name=nom).tap()
        eleve.ecrire(texte)


def etapes_faites(eleve):
    eleve.page.wait_for_selector("#jugement[aria-busy=false] .pastille")
    etats = eleve.page.locator("#etapes li").evaluate_all("l => l.map(e => e.dataset.etat)")
    return [numero for numero, etat in enumerate(etats, start=1) if etat == "faite"]


def telecharger_le_zip(eleve, dossier):
    eleve.page.tap("[data-volet=rendre]")
    with eleve.page.expect_download() as telechargement:
        eleve.page.tap("#telecharger")
    chemin = dossier / telechargement.value.suggested_filename
    telechargement.value.save_as(chemin)
    return chemin


def rediger_et_imprimer(eleve, dossier):
    """Garde l'en-tête et le tableau que la page a remplis, puis ajoute le PDF au projet."""
    page = eleve.page
    page.tap("[data-volet=rendre]")
    lignes = eleve.telecharger("#telechargements :text('rapport.md')").decode().split("\n")
    entete = "\n".join(lignes[:4])
    tableau = "\n".join(ligne for ligne in lignes if ligne.startswith("|"))
    parties = [f"## {partie}\n\n{' '.join(recit(entete + partie))}" for partie in PARTIES]
    texte = "\n\n".join(
        [entete, parties[0], tableau.replace("à compléter", "essais"), *parties[1:]]
    )
    ecrire(eleve, {"rapport.md": texte})
    page.locator(".vue-du-rapport[aria-busy=false] .feuilles").get_by_text(
        "essais"
    ).first.wait_for()
    page.evaluate("() => { window.print = () => (window.imprime = document.title); }")
    page.get_by_text("Imprimer en PDF").tap()
    chemin = dossier / f"{page.wait_for_function('() => window.imprime').json_value()}.pdf"
    page.pdf(path=chemin, prefer_css_page_size=True)
    page.tap("[data-volet=rendre]")
    with page.expect_file_chooser() as choix:
        page.get_by_role("button", name="Ajouter le PDF").tap()
    choix.value.set_files(chemin)
    page.wait_for_selector("#a-controler[aria-busy=false]:has-text('plus récent')")


def test_deux_tablettes_une_equipe_et_deux_rapports(chromium, bataille_html, tmp_path):
    pytest.importorskip("markdown_it")
    groupe = {LEA: (HUGO, MOITIE_DE_LEA, [1, 2]), HUGO: (LEA, MOITIE_D_HUGO, [3, 4, 5, 6])}
    moities, rendus, eleves = {}, [], {}
    with ExitStack() as tablettes:
        for nom, (partenaire, moitie, etapes) in groupe.items():
            tablette = hors_ligne(chromium, bataille_html, "#verifier", Correcteur, **TABLETTE)
            eleve = eleves[nom] = tablettes.enter_context(tablette)
            eleve.page.tap("#commencer")
            se_presenter(eleve.page, nom, partenaire)
            eleve.voir("#resume-du-groupe", nom)
            ecrire(eleve, moitie)
            eleve.page.tap("#lancer")
            assert etapes_faites(eleve) == etapes
            moities[nom] = telecharger_le_zip(eleve, tmp_path / "moities")
        for nom, eleve in eleves.items():
            eleve.page.set_input_files("#choix-du-programme", moities[groupe[nom][0]])
            eleve.repondre("Réunir")
            eleve.voir("#depot-fait", "Réuni")
            assert etapes_faites(eleve) == [1, 2, 3, 4, 5, 6]
            rediger_et_imprimer(eleve, tmp_path)
            assert eleve.page.locator("#a-controler li:not(.bon)").all_inner_texts() == []
            assert eleve.obstacles() == eleve.plaintes == []
            rendus.append(telecharger_le_zip(eleve, tmp_path / "rendus"))
    for nom, rendu in zip(groupe, rendus):
        assert rendu.name == f"{nom}.zip"
        assert sorted(ZipFile(io.BytesIO(rendu.read_bytes())).namelist()) == [
            *("groupe.json", "jeu.py", "main.py", f"rapport {nom}.pdf", "rapport.md")
        ]

    anonymes = [rendu.rename(rendu.with_stem(f"projet ({k})")) for k, rendu in enumerate(rendus, 1)]
    with hors_ligne(chromium, bataille_html, "#corriger", Correcteur) as professeur:
        professeur.inscrire("MARTIN Léa", "PETIT Hugo")
        professeur.deposer(*anonymes)
        professeur.cliquer("Lancer la vérification")
        professeur.voir(".equipe .pastille", "correct")
        for nom in groupe:
            professeur.voir(".equipe", f"rapport {nom}.pdf")
        assert professeur.page.locator(".equipe").count() == 1
        assert professeur.page.locator(".equipe .eleve").count() == 2
        ecran = professeur.lire("#corriger").lower()
        assert [mot for mot in ("à attribuer", "même texte", "ressembl") if mot in ecran] == []
