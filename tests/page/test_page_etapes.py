"""L'état de chaque étape sur l'écran de l'élève, d'après des vérifications écrites ici."""

import json

import pytest

from bataille.verification.resultat import Verification
from bataille.verification.serialisation import emballer

ETATS = ["faite", "a_faire", "faite", "fausse", None, None]
MOTS = ["faite", "à écrire", "faite", "à corriger", "non essayée", "non essayée"]
COURANTE = "#etapes [aria-current=step]"
SIGNES = "etats => etats.map((etat) => getComputedStyle(etat, '::before').content)"


def verifier(ouvrir, **champs):
    """La page, une fois que « Vérifier » a donné une vérification qui a ces champs."""
    programme = Verification("fautive", "Une faute.", 0, "main.py", None, [], [], {}, **champs)
    page = ouvrir(
        f"""window.Worker = class extends Worker {{
          postMessage(message, canaux) {{
            if (message.question !== "juger") return super.postMessage(message, canaux);
            canaux[0].postMessage({{ fait: {json.dumps(emballer(programme))} }});
          }}
        }};"""
    )
    page.click("#commencer")
    page.wait_for_selector(".cm-line:has-text('import random')")
    page.click("#lancer")
    page.wait_for_selector("#jugement[aria-busy=false] [data-verdict=fautive]")
    return page


def mots(page):
    return page.locator("#etapes span").all_text_contents()


def test_chaque_etape_montre_son_etat_meme_apres_un_rechargement(ouvrir):
    page = verifier(ouvrir, etape=2, etapes=ETATS)
    assert mots(page) == MOTS
    assert len(set(page.locator("#etapes span").evaluate_all(SIGNES))) == 4
    page.reload()
    page.wait_for_selector("#etapes [data-etat]")
    assert (mots(page), page.text_content(COURANTE)) == (MOTS, "la File à écrire")


def test_sans_etape_essayee_aucune_n_a_d_etat(ouvrir):
    page = verifier(ouvrir)
    assert (mots(page), page.locator(COURANTE).count()) == ([""] * 6, 0)


def test_les_etapes_d_un_code_qui_a_change_sont_grisees_puis_oubliees(ouvrir):
    page = verifier(ouvrir, etape=2, etapes=ETATS)
    page.click("#fichiers :text('rapport.md')")
    page.fill("#source", "Le rapport ne change pas le verdict.")
    assert page.is_hidden("#etapes-perimees")
    page.click("#fichiers :text('main.py')")
    page.fill("#source", "1 / 0")
    assert page.is_visible("#etapes-perimees") and page.is_visible("#etapes.perime")
    page.reload()
    page.wait_for_selector("#etapes [aria-current]")
    assert mots(page) == [""] * 6


@pytest.mark.parametrize("gardees", [2, {"etats": ETATS, "courante": 2}])
def test_les_etapes_que_gardait_une_page_publiee_ne_valent_pour_aucun_code(ouvrir, gardees):
    page = ouvrir(f"sessionStorage['bataille:etapes'] = '{json.dumps(gardees)}';")
    page.wait_for_selector("#etapes [aria-current]")
    assert mots(page) == [""] * 6


def test_rendre_verifie_le_code_tel_qu_il_est_sans_quitter_sa_liste(ouvrir):
    page = verifier(ouvrir, etape=2, etapes=ETATS)
    page.fill("#source", "a = 1")
    page.reload()
    page.click("[data-volet=rendre]")
    page.wait_for_selector("#a-controler[aria-busy=false] .a-revoir:has-text('étape 4 à corriger')")
    assert mots(page) == MOTS and page.is_visible("#telecharger")


def test_le_verdict_dit_qu_il_n_est_pas_celui_du_programme_ouvert(ouvrir):
    page = verifier(ouvrir, sources={"main.py": "", "jeu.py": ""})
    assert page.is_hidden("#autre-programme")
    page.click("#ajouter")
    page.fill("#source", "print('un autre jeu')")
    page.click("#lancer")
    page.wait_for_selector('#autre-programme:has-text("jeu2.py » n\'a pas été vérifié")')
    page.click("#fichiers :text('main.py')")
    assert page.is_hidden("#autre-programme")
