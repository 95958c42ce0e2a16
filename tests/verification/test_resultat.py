"""Le résultat de `verifier` et ses vues, sans exécuter de programme."""

import re

from bataille.verification.resultat import Faute, Verification
from bataille.verification.source.lieux import Lieu, situer
from bataille.verification.vue_html import detail

SOURCES = {
    "jeu.py": "\n".join(f"x = {numero}  # <b>" for numero in range(1, 31)),
    "j.ipynb": "# [cellule 1]\na = 1\n# [cellule 3]\nb = 2\nc = 3\n",
}
AUSSI = (Lieu("jeu.py", 14), Lieu("j.ipynb", 5, "jouer"))
FAUTE = Faute("plantage", "jeu.py", 12, None, 0, "il plante.", "<i>Ici</i>", aussi=AUSSI)
ENONCE = {"deux_fichiers": True, "pile": False, "file": None, "card": None}
RESULTAT = Verification("fautive", "Une faute.", 30, "jeu.py", "tas", [FAUTE], [], ENONCE, SOURCES)


def test_le_json_d_une_faute_donne_ses_autres_lieux():
    assert RESULTAT.en_json()["fautes"][0]["aussi"][1] == {"fichier": "j.ipynb", "ligne": 5}
    assert RESULTAT.en_json()["etape"] is None


def test_une_ligne_de_carnet_se_compte_dans_sa_cellule():
    assert situer(SOURCES, "jeu.py", 12) == "jeu.py, ligne 12"
    assert situer(SOURCES, "j.ipynb", 5) == "j.ipynb, cellule 3, ligne 2"
    assert situer(SOURCES, None, None) == ""


def test_le_texte_ne_dit_que_ce_qui_est_etabli():
    assert "Faute : il plante." in repr(RESULTAT)
    assert "une pile : non ; des files : non établi" in repr(RESULTAT)


def test_le_html_marque_chaque_lieu_et_echappe_le_reste():
    retour, ecran = detail(RESULTAT, None), detail(RESULTAT, None, boutons=True)
    marquees = ["  12  x = 12  # &lt;b&gt;", "  14  x = 14  # &lt;b&gt;", "   2  c = 3"]
    assert re.findall("<mark>(.*?)</mark>", retour) == marquees
    assert "j.ipynb, cellule 3, ligne 2" in retour and "File\u00a0: non établi" in retour
    assert not re.search("<button|<[bi]>|sur 30", retour)
    boutons = re.findall(r'data-fichier="(.*?)" data-ligne="(\d+)"', ecran)
    assert boutons == [("jeu.py", "12"), ("jeu.py", "14"), ("j.ipynb", "5")]
