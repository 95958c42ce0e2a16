"""La leçon dans la page : celle du carnet, avec ses sorties, et des cellules à modifier."""

import json
import re
from base64 import b64decode

import pytest
from sujets import NOMS_DU_COURS, devoir_de
from visiteur import hors_ligne

from bataille.devoir.carnets import lecon as carnet_de_la_lecon
from bataille.devoir.transport import emballer
from bataille.outils.cellules import cellules_de_code
from bataille.page.eleve import lecon

pytest.importorskip("markdown_it", reason="demande l'extra « rapport »")


def codes_de(cellules):
    return [cellule["code"] for cellule in cellules if "code" in cellule]


def executer(*codes):
    sorties = {}
    lecon.executer(sorties.__setitem__, codes)
    return [json.loads(sorties[rang]) for rang in range(len(codes))]


def test_c_est_la_lecon_du_carnet_sans_ce_qui_tient_au_dossier():
    devoir = devoir_de("[devoir]\njeu = 52\ncachees = 0" + NOMS_DU_COURS)
    cellules = lecon.lire("32", emballer(devoir))
    _trouver_le_paquet, *du_carnet = cellules_de_code(carnet_de_la_lecon(devoir), "")
    assert codes_de(cellules) == du_carnet
    assert re.findall(r"pyz|Jupyter|Basthon|Capytale|carnet|dossier", str(cellules)) == []


@pytest.mark.parametrize("jeu", ["32", "54"])
def test_chaque_cellule_donne_sa_sortie(jeu):
    codes = [re.sub(r"simuler\(\d+", "simuler(2", code) for code in codes_de(lecon.lire(jeu))]
    sorties = executer(*codes)
    assert [sortie["erreur"] for sortie in sorties] == [""] * len(codes)
    assert [sortie["affichage"] for sortie in sorties[2:4]] == ["sorti : 3\n", "sorti : 1\n"]
    assert all(b64decode(sortie["dessin"]).startswith(b"<svg") for sortie in sorties[1:-1])


@pytest.mark.parametrize(
    ("code", "erreur"),
    [
        ("x = 1\n1 / 0", "Ligne 2 : ZeroDivisionError"),
        ("x = 1\nif x\n    pass", "Ligne 2 : SyntaxError"),
        ("while True:\n    print('pli')", "Ligne 2 : cette cellule affiche trop de texte"),
        ("input('Nom ?')", "Ligne 1 : la leçon ne lit pas le clavier"),
        ("raise SystemExit", "Ligne 1 : SystemExit"),
    ],
)
def test_une_erreur_reste_dans_sa_cellule(code, erreur):
    _avant, fautive, suivante = executer("n = 6", code, "n * 7")
    assert fautive["erreur"].startswith(erreur)
    assert suivante["valeur"] == "42"


def test_l_eleve_modifie_une_cellule_dans_la_vraie_page(chromium, bataille_html):
    with hors_ligne(chromium, bataille_html, "#verifier") as eleve:
        page = eleve.page
        page.click("[data-volet=lecon]")
        pile = page.locator(".lecon .cellule").nth(2)
        pile.get_by_text("sorti : 3").wait_for()
        pile.locator("img").wait_for()
        assert pile.locator("img").evaluate("i => i.decode().then(() => i.naturalWidth)") == 150

        pile.locator("textarea").fill("print('<b>' + 'gras')")
        page.locator(".lecon textarea").nth(3).fill("while True: pass")
        pile.get_by_text("Essayer").click()
        pile.get_by_text("<b>gras").wait_for()
        file = page.locator(".lecon .cellule").nth(3)
        file.get_by_text("Arrêter").click()
        file.get_by_text("essai est arrêté").wait_for()
        file.get_by_text("Rétablir").click()
        file.get_by_text("sorti : 1").wait_for()
        assert eleve.plaintes == []
