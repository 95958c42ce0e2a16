"""Le squelette et l'énoncé de la page parlent de ses boutons. Le verdict n'en dépend pas."""

import re

import pytest
from sujets import devoir_de

from bataille.classe.empreintes import empreinte, sans_commentaires
from bataille.devoir.devoir import FORMES, Devoir
from bataille.devoir.enonce import enonce
from bataille.devoir.squelette import code_de_depart
from bataille.devoir.transport import emballer
from bataille.page.eleve import projet, sujet, verdict

DU_DOSSIER = re.compile(r"verifier\.py|reunir\.py|verifier_le|\.pyz|Thonny|Jupyter|Capytale|Maj \+")


@pytest.mark.parametrize("forme", FORMES)
def test_la_page_ne_parle_de_rien_qui_soit_propre_au_dossier(forme):
    reglages = emballer(devoir_de(f"[devoir]\nforme = {forme}\nstructures = fournies"))
    contenus = projet.contenus(sujet.squelette("32", reglages))
    squelette = b"\n".join(contenus.values()).decode()
    html = sujet.enonce("32", reglages)
    assert DU_DOSSIER.findall(squelette + html) == []
    assert ("« Vérifier »" in squelette) == (forme != "libre")
    assert {"Vérifier", "Ouvrir…", "Réunir", "Rendre"} <= set(re.findall("«&nbsp;(.*?)&", html))


@pytest.mark.parametrize("forme", FORMES)
def test_l_enonce_du_dossier_dit_comment_reunir(forme):
    html = enonce(Devoir(forme=forme))
    assert "Pour réunir vos parts" in html and "Ouvrir…" not in html
    assert ("reunir.py" in html) == (forme != "carnet")


def test_les_deux_squelettes_ont_le_meme_code_aux_memes_lignes():
    devoir = Devoir(cachees_imposees=2)
    du_dossier, de_la_page = (code_de_depart(devoir, page)["jeu.py"] for page in (False, True))
    assert sans_commentaires(du_dossier) == sans_commentaires(de_la_page)
    assert empreinte([du_dossier]) == empreinte([de_la_page])
    assert du_dossier.split("\n")[6:] == de_la_page.split("\n")[6:]


@pytest.mark.parametrize("forme", ["fichiers", "carnet"])
def test_les_deux_squelettes_ont_le_meme_verdict(forme, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    devoir = Devoir(forme=forme)
    options = dict.fromkeys(["cachees", "reponses", "tas1", "tas2"], "")

    def juger(dans_la_page):
        textes = code_de_depart(devoir, dans_la_page)
        fichiers = projet.lire({nom: texte.encode() for nom, texte in textes.items()})
        return verdict.rediger(verdict.juger(print, fichiers, options, emballer(devoir)))

    de_la_page = juger(True)
    assert de_la_page == juger(False)
    assert de_la_page["etapes"]["courante"] == 1
