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


@pytest.mark.parametrize(
    ("faites", "courante"), [(0, ["la Pile "]), (2, ["la distribution "]), (6, [])]
)
def test_le_nombre_que_gardait_la_page_publiee_se_relit(ouvrir, faites, courante):
    page = ouvrir(f"if (self === top) sessionStorage['bataille:etapes'] = '{faites}';")
    page.wait_for_selector("#etapes [aria-current]")
    assert mots(page) == ["faite"] * faites + [""] * (6 - faites)
    assert page.locator(COURANTE).all_text_contents() == courante
