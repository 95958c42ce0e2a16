import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from urllib.parse import unquote

import groupes
import pytest
from groupes import ecrire, pdf, ranger, zipper
from lanceur import MAIN, NU, RACINE, lancer, refus, trouver_programme
from sujets import squelette_d_origine

from bataille.classe.ressemblances import CORRIGE
from bataille.classe.vues.pages import Documents
from bataille.devoir.gabarit import lire_le_modele
from bataille.rapport.exigences import PARTIES

PIEGE = "=1+1 <img src=x onerror=alert(1)>"
JUSTE = groupes.programme()
OUBLI = "jouer_bataille(tas1, tas2, [(carte1, carte2)])"
RENDUS = {
    "Ana": {
        **JUSTE,
        "verifier.py": lire_le_modele("verifier.py.txt"),
        "Ana.pdf": pdf(PARTIES, ["Fin"]),
    },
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
    pytest.importorskip("deno", reason="l'extra « classe » n'est pas installé")
    tout = {}
    for numero, (nom, rendu) in enumerate(RENDUS.items()):
        tout.update(ranger(f"{nom}_{numero}_assignsubmission_file", rendu))
    dossier = ecrire(tmp_path_factory.mktemp("classe"), {"rendus.zip": zipper(tout)})
    fini = lancer("corriger", "rendus.zip", "--format", "json", dossier=dossier)
    assert (fini.returncode, re.sub("Téléchargement.*\n", "", fini.stderr)) == (1, "")
    assert sorted(os.listdir(dossier)) == ["correction", "rendus.zip"]
    return dossier / "correction", {g["nom"]: g for g in json.loads(fini.stdout)["groupes"]}


def test_chaque_groupe_a_son_verdict(corrigee):
    _, lignes = corrigee
    verdicts = {nom: g["programme"] and g["programme"]["verdict"] for nom, g in lignes.items()}
    attendus = ["correcte", "fautive", "correcte", None, "fautive"]
    assert verdicts == dict(zip(RENDUS, attendus))
    assert lignes["Bob"]["programme"]["fautes"][0]["cause"] == "egalite_jetee"
    assert "projet.rar" in lignes["Dan"]["erreur"]
    mots = dict(zip(PARTIES, (0, 0, 1)))
    assert lignes["Ana"]["rapports"] == [
        {"fichier": "Ana.pdf", "pages": 2, "parties_absentes": [], "mots": mots, "remarque": None}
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
    ensemble = Page(sortie / "index.html")
    retours = dict(
        zip(lignes, (Page(sortie / lien) for lien in ensemble.liens if "retours/" in lien))
    )
    for nom, retour in retours.items():
        assert [cite for cite in (*RENDUS, "corrigé") if cite in retour.texte] == [nom]
        assert not {"script", "img"} & (retour.balises | ensemble.balises)
    assert "appelez jouer_bataille" in retours["Bob"].texte
    assert "bataille-" not in json.dumps(lignes)
    assert "mark" in retours["Bob"].balises and "<script>" in retours[PIEGE].texte


def test_d_une_ligne_on_ouvre_le_code_le_pdf_et_la_comparaison(corrigee):
    sortie = corrigee[0]
    liens = Page(sortie / "index.html").liens
    assert all((sortie / lien).is_file() for lien in liens)
    assert {"lecture/Ana/Ana.pdf", "lecture/Ana/et Bob.html", "lecture/Bob/code.html"} < set(liens)
    assert (sortie / "lecture/Ana/Ana.pdf").read_bytes() == RENDUS["Ana"]["Ana.pdf"]
    code = Page(sortie / "lecture/Bob/code.html")
    assert "mark" in code.balises and "def creer_jeu" in code.texte
    assert not any({"script", "img"} & Page(page).balises for page in sortie.rglob("*.html"))


def test_deux_noms_voisins_ne_partagent_pas_un_retour(tmp_path):
    noms = ("a*b", "A:b", "nul")
    correction, _ = groupes.corriger(tmp_path, {f"{nom}/x.txt": "" for nom in noms})
    chemins = Documents(correction).retours.values()
    attendus = ("a_b (élève 4)", "A_b (élève 2)", "_nul")
    assert list(chemins) == [f"retours/{nom}.html" for nom in attendus]


def test_des_fichiers_signes_s_executent_sous_le_nom_qu_on_importe(tmp_path):
    fichiers = {f"Ana_{nom}": code for nom, code in JUSTE.items()}
    fichiers.update({f"Bob_{nom}.txt": code for nom, code in RENDUS["Bob"].items()})
    ecrire(tmp_path / "r", fichiers)
    fini = lancer("corriger", "r", "--oui", "--format", "json", commande=NU, dossier=tmp_path)
    verdicts = {g["nom"]: g["programme"]["verdict"] for g in json.loads(fini.stdout)["groupes"]}
    assert verdicts == {"Ana": "correcte", "Bob": "fautive"}


def test_le_tri_est_montre_avant_les_verdicts(tmp_path):
    ecrire(tmp_path / "r", {"Ana/a.py": "", "Bob.py": "", "sujet.pdf": ""})
    tri = lancer("corriger", "r", "--oui", commande=NU, dossier=tmp_path).stderr
    assert "Ana : a.py" in tri and "sujet.pdf : son nom ne dit pas à qui" in tri


def test_le_resume_montre_les_absents_et_ce_qui_reste_a_attribuer(tmp_path):
    ecrire(tmp_path, {"l.txt": "ROY Ana\nLI Bob", "r/Ana/r.odt": "a", "r/Groupe 2/r.odt": "g"})
    fini = lancer("corriger", "r", "--eleves", "l.txt", commande=NU, dossier=tmp_path)
    assert fini.stdout.splitlines()[:7] == [
        "Équipe 1",
        "  ROY Ana : non vérifié",
        "    le rendu ne contient aucun programme (.py ou .ipynb)",
        "Sans rendu",
        "  LI Bob",
        "À attribuer",
        "  Groupe 2 : non vérifié",
    ]
    assert '--attribuer "Groupe 2"' in fini.stderr


def test_un_travail_en_cours_montre_son_etape(tmp_path):
    squelette = {
        "main.py": squelette_d_origine("main.py"),
        "jeu.py": groupes.completer(*groupes.ETAPES[:2]),
    }
    ecrire(tmp_path / "r", {**ranger("Ana", squelette), "Bob/r.odt": ""})
    fini = lancer("corriger", "r", "--oui", commande=NU, dossier=tmp_path)
    assert (fini.returncode, "Ana : étape 3 à écrire" in fini.stdout) == (0, True)
    feuille = (tmp_path / "correction/correction.csv").read_text("utf-8-sig").splitlines()
    assert [ligne["Étape"] for ligne in csv.DictReader(feuille, delimiter=";")] == ["3", ""]


def test_ctrl_c_garde_ce_qui_est_fait_et_rien_n_est_refait(tmp_path):
    numero = "import os\nraise ValueError(os.getpid())"  # chaque exécution se reconnaît
    ecrire(tmp_path / "r", {"Ana/main.py": numero, "Zoé/main.py": "sum(range(10**15))"})
    memoire, ici = tmp_path / "correction/resultats-gardes", {"commande": NU, "dossier": tmp_path}
    with subprocess.Popen([*NU, "corriger", "r", "--oui"], cwd=tmp_path) as commande:
        while not any(b"ValueError" in fait.read_bytes() for fait in memoire.glob("*.json")):
            assert commande.poll() is None
            time.sleep(0.05)
        commande.send_signal(signal.SIGTERM)
    assert commande.returncode == 130
    assert "as encore vérifié" in Page(tmp_path / "correction/retours/Zoé.html").texte
    retour = tmp_path / "correction/retours/Ana.html"
    premier = retour.read_bytes()
    ecrire(tmp_path / "r", {"Zoé/main.py": "x = 1"})
    lancer("corriger", "r", "--oui", **ici)
    assert b"ValueError" in premier and retour.read_bytes() == premier
    assert lancer("corriger", "r", **ici).returncode == 1  # il n'y a plus rien à exécuter
    lancer("corriger", "r", "--oui", "--refaire", "ana", **ici)
    assert retour.read_bytes() != premier
    assert "aucun rendu" in refus("corriger", "r", "--oui", "--refaire", "Luc", **ici)


def test_sans_le_bac_a_sable_rien_n_est_execute(tmp_path):
    ecrire(tmp_path, {"r/a/main.py": f"open({str(tmp_path / 'preuve')!r}, 'w')", "vide.zip": ""})
    message = refus("corriger", "r", entree="o\n", commande=NU, dossier=tmp_path)
    assert re.search(r"(?s)pip install .*deno.*main.py page.*--oui", message)
    assert "n'existe pas" in refus("corriger", "absent", "--oui", dossier=tmp_path)
    assert "n'est pas un zip" in refus("corriger", "vide.zip", "--oui", dossier=tmp_path)
    assert "autre dossier" in refus("corriger", "r", "-o", "r", "--oui", dossier=tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["r", "vide.zip"]


def test_sans_pypdf_et_deux_fois_dans_le_dossier_des_rendus(archive, tmp_path):
    ecrire(tmp_path, {"Ana.pdf": pdf(PARTIES), "Bob/notes.txt": ""})
    nu = [trouver_programme("python3.8", sys.executable), "-S", archive]
    premiere = lancer("corriger", ".", "--oui", commande=nu, dossier=tmp_path)
    assert "2 rendus" in premiere.stdout and "PDF ne sont pas lus" in premiere.stderr
    ecrire(tmp_path, {"correction/correction.csv": "mes notes"})
    seconde = lancer("corriger", ".", "--oui", commande=nu, dossier=tmp_path)
    assert (seconde.returncode, seconde.stdout) == (0, premiere.stdout)
    assert (tmp_path / "correction" / "correction (ancien).csv").read_text() == "mes notes"


def test_au_terminal_la_progression_sans_question(tmp_path):
    from pseudo_terminal import Terminal

    pytest.importorskip("deno", reason="l'extra « classe » n'est pas installé")
    rendus = ecrire(tmp_path / "rendus", {"a.py": "", "b.py": "import sys\n1 / 0"})
    with Terminal("corriger", str(rendus), "-o", str(tmp_path / "sortie")) as terminal:
        terminal.attendre("1 sur 2")
        code, ecran = terminal.finir()
    assert (code, "?" in ecran) == (1, False)


def test_avec_l_extra_oui_ne_fait_pas_sortir_du_bac_a_sable(tmp_path):
    pytest.importorskip("deno", reason="l'extra « classe » n'est pas installé")
    ecrire(tmp_path / "r", {"Ana/main.py": "import sys\nraise ValueError(sys.platform)"})
    for commande, systeme in ((NU, sys.platform), (MAIN, "emscripten")):
        fini = lancer(
            "corriger", "r", "--oui", "--format=json", commande=commande, dossier=tmp_path
        )
        assert f"ValueError : {systeme}" in fini.stdout
