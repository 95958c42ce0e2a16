import csv
import json
import os
import pickle
import shutil
import sys
from html.parser import HTMLParser
from urllib.parse import unquote

import groupes
import pytest
from groupes import ecrire, pdf, ranger, zipper
from lanceur import RACINE, lancer, refus

from bataille.classe.correction import abandonner, rassembler
from bataille.classe.gabarit import modele
from bataille.classe.pages import fichiers
from bataille.classe.proximite import CORRIGE
from bataille.classe.rendus import Rendu
from bataille.rapport.relecture import PARTIES

PIEGE = "=1+1 <img src=x onerror=alert(1)>"
JUSTE = groupes.programme()
OUBLI = "jouer_bataille(tas1, tas2, [(carte1, carte2)])"
RENDUS = {
    "Ana": {**JUSTE, "verifier.py": modele("verifier.py.txt"), "Ana.pdf": pdf(PARTIES, ["Fin"])},
    "Bob": {**JUSTE, "jeu.py": JUSTE["jeu.py"].replace(OUBLI, "pass  # <script>")},
    "Chloé": {
        "projet.zip": zipper(
            {
                "main.py": (RACINE / "exemples/corrige/main.py").read_bytes(),
                "jeu (1).py": (RACINE / "exemples/corrige/jeu.py").read_bytes(),
            }
        )
    },
    "Dan": {"projet.rar": "", "rapport.odt": ""},
    PIEGE: {"main.py": "raise ValueError('<script>\\x1b[2J')"},
}


class Page(HTMLParser):
    def __init__(self, chemin):
        super().__init__()
        self.balises, self.liens, self.texte = set(), [], ""
        self.feed(chemin.read_text("utf-8"))

    def handle_starttag(self, balise, attributs):
        self.balises.add(balise)
        self.liens += [unquote(valeur) for nom, valeur in attributs if nom == "href"]

    def handle_data(self, texte):
        self.texte += texte


@pytest.fixture(scope="module")
def corrigee(tmp_path_factory):
    pytest.importorskip("pypdf", reason="l'extra « classe » n'est pas installé")
    tout = {}
    for numero, (nom, rendu) in enumerate(RENDUS.items()):
        tout.update(ranger(f"{nom}_{numero}_assignsubmission_file", rendu))
    dossier = ecrire(tmp_path_factory.mktemp("classe"), {"rendus.zip": zipper(tout)})
    fini = lancer("corriger", "rendus.zip", "--oui", "--format", "json", dossier=dossier)
    assert (fini.returncode, fini.stderr) == (1, "")
    assert sorted(os.listdir(dossier)) == ["correction", "rendus.zip"]
    return dossier / "correction", {g["nom"]: g for g in json.loads(fini.stdout)["groupes"]}


def test_chaque_groupe_a_son_verdict(corrigee):
    _, lignes = corrigee
    verdicts = {nom: g["programme"] and g["programme"]["verdict"] for nom, g in lignes.items()}
    attendus = ["correcte", "fautive", "correcte", None, "fautive"]
    assert verdicts == dict(zip(RENDUS, attendus))
    assert lignes["Bob"]["programme"]["fautes"][0]["cause"] == "egalite_jetee"
    assert "projet.rar" in lignes["Dan"]["erreur"]
    assert lignes["Ana"]["rapports"] == [
        {"fichier": "Ana.pdf", "pages": 2, "parties_absentes": [], "remarque": None}
    ]
    assert [lignes[nom]["proche_de"] for nom in RENDUS] == [["Bob"], ["Ana"], [CORRIGE], [], []]


def test_la_feuille_s_ouvre_en_colonnes_et_sans_formule(corrigee):
    contenu = (corrigee[0] / "correction.csv").read_bytes().decode()
    assert contenu.startswith("\ufeff") and "\x1b" not in contenu
    lignes = list(csv.DictReader(contenu[1:].splitlines(), delimiter=";"))
    assert [ligne["Groupe"] for ligne in lignes] == [f"'{PIEGE}", "Ana", "Bob", "Chloé", "Dan"]
    colonnes = ("Programme", "Fautes", "Pile", "Pages du plus long")
    assert [lignes[1][colonne] for colonne in colonnes] == ["correct", "0", "oui", "2"]


def test_un_retour_par_groupe_qui_n_en_nomme_aucun_autre(corrigee):
    sortie, lignes = corrigee
    assert sorted(os.listdir(sortie)) == ["correction.csv", "index.html", "retours"]
    ensemble = Page(sortie / "index.html")
    retours = dict(zip(lignes, (Page(sortie / lien) for lien in ensemble.liens[1:])))
    for nom, retour in retours.items():
        assert [cite for cite in (*RENDUS, "corrigé") if cite in retour.texte] == [nom]
        assert not {"script", "img"} & (retour.balises | ensemble.balises)
    assert "python bataille.pyz verifier main.py --graine" in retours["Bob"].texte
    assert ".rendus-" not in json.dumps(lignes)
    assert "mark" in retours["Bob"].balises and "<script>" in retours[PIEGE].texte


def test_deux_noms_voisins_ne_partagent_pas_un_retour(tmp_path):
    rendus = [Rendu(nom, tmp_path) for nom in ("a/b", "A:b", "..", "nul")]
    lignes = pickle.loads(pickle.dumps([abandonner(rendu, "trop long") for rendu in rendus]))
    noms = [chemin for chemin in fichiers(rassembler(lignes)) if chemin.startswith("retours/")]
    assert noms == [f"retours/{nom}.html" for nom in ("a_b", "A_b (2)", "_", "_nul")]


def test_rien_n_est_execute_sans_accord(tmp_path):
    ecrire(tmp_path, {"r/a/main.py": f"open({str(tmp_path / 'preuve')!r}, 'w')", "vide.zip": ""})
    assert "--oui" in refus("corriger", "r", entree="o\n", dossier=tmp_path)
    assert "n'existe pas" in refus("corriger", "absent", "--oui", dossier=tmp_path)
    assert "n'est pas un zip" in refus("corriger", "vide.zip", "--oui", dossier=tmp_path)
    assert "autre dossier" in refus("corriger", "r", "-o", "r", "--oui", dossier=tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["r", "vide.zip"]


def test_sans_pypdf_et_deux_fois_dans_le_dossier_des_rendus(archive, tmp_path):
    ecrire(tmp_path, {"Ana.pdf": pdf(PARTIES), "Bob/notes.txt": ""})
    nu = [shutil.which("python3.8") or sys.executable, "-S", archive]
    premiere = lancer("corriger", ".", "--oui", commande=nu, dossier=tmp_path)
    assert "2 rendus" in premiere.stdout and "PDF ne sont pas lus" in premiere.stderr
    ecrire(tmp_path, {"correction/correction.csv": "mes notes"})
    seconde = lancer("corriger", ".", "--oui", commande=nu, dossier=tmp_path)
    assert (seconde.returncode, seconde.stdout) == (0, premiere.stdout)
    assert (tmp_path / "correction" / "correction (2).csv").read_text() == "mes notes"


@pytest.mark.parametrize(("reponse", "code"), [("\n", 2), ("o\n", 0)])
def test_au_terminal_la_question_puis_la_progression(reponse, code, tmp_path):
    from pseudo_terminal import Terminal

    rendus = ecrire(tmp_path / "rendus", {"a.docx": "", "b.docx": ""})
    with Terminal("corriger", str(rendus), "-o", str(tmp_path / "sortie")) as terminal:
        terminal.attendre("Continuer ?")
        terminal.taper(reponse)
        rendu, ecran = terminal.finir()
    assert rendu == code
    assert ("1 sur 2" in ecran) == (tmp_path / "sortie").exists() == (code == 0)
