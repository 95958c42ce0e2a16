"""`bataille reunir`, et le reunir.py du sujet."""

import io
import json
import sys
from zipfile import ZipFile

import pytest
from lanceur import NU, lancer, refus, trouver_programme
from moities import DEVOIRS, ETAPES, ajouter, changer, ecrire
from sujets import ecrire_le_sujet

from bataille.classe.archives import lister_le_dossier
from bataille.classe.programmes import est_du_sujet
from bataille.cli.reunir import guider
from bataille.devoir.squelette import mettre_en_forme
from bataille.reunion.colonnes import cote_a_cote
from bataille.verification.source.programme import trouver

DEBUT, FIN, TOUT = ecrire((1, 2)), ecrire((3, 4, 5, 6)), ecrire(ETAPES)
AUTRE = changer(TOUT, "self.elements.pop(0)", "self.elements.pop(-len(self.elements))")


def poser(dossier, textes):
    dossier.mkdir(exist_ok=True)
    for nom, texte in textes.items():
        (dossier / nom).write_bytes(texte.encode())
    return dossier


def contenus(dossier):
    return {chemin.name: chemin.read_bytes() for chemin in dossier.iterdir() if chemin.is_file()}


def programmes(dossier):
    return {nom: (dossier / nom).read_bytes().decode() for nom in TOUT}


def zipper(chemin, textes):
    with ZipFile(chemin, "w") as archive:
        for nom, texte in textes.items():
            archive.writestr(f"projet/{nom}", texte)
    return chemin


def test_un_zip_donne_son_code_seul_et_un_geste_annule_tout(tmp_path):
    moi = poser(tmp_path / "moi", {**DEBUT, "rapport.md": "le mien"})
    avant = contenus(moi)
    autres = {
        "rapport.md": "le sien",
        "rapport.pdf": "%PDF",
        "ecran.png": "",
        "outils.py": "N = 1\n",
    }
    lea = zipper(tmp_path / "lea.zip", {**FIN, **autres})
    fini = lancer("reunir", moi / "jeu.py", lea, commande=NU)
    assert fini.returncode == 0 and "dans main.py : le programme principal." in fini.stdout
    assert programmes(moi) == TOUT and contenus(moi)["rapport.md"] == b"le mien"
    assert contenus(moi).keys() - avant.keys() == {"outils.py", ".avant-reunion.json"}
    assert "rien de plus" in lancer("reunir", moi, lea).stdout
    assert lancer("reunir", moi, "--annuler").returncode == 0
    assert contenus(moi) == avant
    assert "aucune réunion à annuler" in refus("reunir", moi, "--annuler")


def test_annuler_garde_ce_qui_a_ete_ecrit_depuis(tmp_path):
    moi, lea = poser(tmp_path / "moi", DEBUT), poser(tmp_path / "lea", FIN)
    lancer("reunir", moi, lea)
    poser(moi, AUTRE)
    assert "jeu_avant_annulation.txt" in lancer("reunir", moi, "--annuler").stdout
    assert programmes(moi) == DEBUT
    assert contenus(moi)["jeu_avant_annulation.txt"].decode() == AUTRE["jeu.py"]


@pytest.mark.parametrize(("entree", "attendus"), [("1\n", TOUT), ("\noui\n 2 \n", AUTRE)])
def test_un_desaccord_est_montre_et_demande(entree, attendus, tmp_path):
    fini = lancer(
        "reunir", poser(tmp_path / "moi", DEBUT), poser(tmp_path / "lea", AUTRE), entree=entree
    )
    assert "Choix 1 sur 1 : File.defiler (étape 2)" in fini.stdout
    assert programmes(tmp_path / "moi") == attendus


def test_sans_reponse_rien_ne_change(tmp_path):
    moi = poser(tmp_path / "moi", DEBUT)
    avant = contenus(moi)
    fini = lancer("reunir", moi, poser(tmp_path / "lea", AUTRE))
    assert (fini.returncode, contenus(moi)) == (2, avant) and "rien n'a changé" in fini.stderr


def test_les_colonnes_tiennent_dans_la_largeur():
    texte = cote_a_cote(("moi", "Léa"), "a\n\tb = une_ligne + trop_longue", "a\nc\x1b", 43)
    assert texte.split("\n")[2:] == [
        "a                    | a",
        "    b = une_ligne +  * c\\x1b",
        "        trop_longue  *",
    ]


def test_mes_fins_de_ligne_restent_et_son_encodage_ne_compte_pas(tmp_path):
    def de_windows(textes):
        return {nom: "\ufeff" + texte.replace("\n", "\r\n") for nom, texte in textes.items()}

    moi = poser(tmp_path / "moi", de_windows(ecrire((1, 2, 3, 4, 5))))
    (tmp_path / "lea.py").write_bytes(FIN["main.py"].encode("cp1252"))
    lancer("reunir", moi / "jeu.py", tmp_path / "lea.py")
    assert programmes(moi) == de_windows(TOUT)


def test_mon_carnet_garde_ses_cellules_de_texte(tmp_path):
    moi = poser(tmp_path / "moi", mettre_en_forme(DEBUT, DEVOIRS["carnet"]))
    lancer("reunir", moi / "projet.ipynb", poser(tmp_path / "lea", FIN))
    (attendu,) = mettre_en_forme(TOUT, DEVOIRS["carnet"]).values()
    assert json.loads(contenus(moi)["projet.ipynb"]) == json.loads(attendu)


def test_son_fichier_illisible_peut_rester_a_cote(tmp_path):
    moi, lea = poser(tmp_path / "moi", DEBUT), poser(tmp_path / "lea", {"jeu.py": "\ndef f(:\n"})
    fini = lancer("reunir", moi, lea, entree="oui\n")
    assert fini.returncode == 1 and "erreur de syntaxe (jeu.py, ligne 2)" in fini.stdout
    assert "\n    def f(:\n" in fini.stdout and "Corrigez-la dans son fichier" in fini.stdout
    assert (programmes(moi), contenus(moi)["jeu_2.py"]) == (DEBUT, b"\ndef f(:\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["jeu.py"], "ou bien --annuler"),
        (["jeu.py", "absent.py"], "n'existe pas"),
        (["jeu.py", "jeu.py"], "est à vous"),
        (["jeu.py", "main.py"], "est à vous"),
        (["rapport.md", "jeu.py"], "n'est ni un programme"),
        (["jeu.py", "abime.zip"], "n'est pas un zip"),
        (["jeu.py", "abime.ipynb"], "n'est pas un carnet"),
    ],
)
def test_ce_qui_est_refuse_ne_change_rien(arguments, cause, tmp_path):
    poser(tmp_path, {**DEBUT, "rapport.md": "", "abime.zip": "", "abime.ipynb": "{"})
    avant = contenus(tmp_path)
    assert cause in refus("reunir", *arguments, dossier=tmp_path)
    assert contenus(tmp_path) == avant


@pytest.mark.parametrize("python", [sys.executable, "python3.8"])
def test_le_reunir_py_du_sujet_mene_a_un_programme_correct(python, tmp_path):
    def executer(outil, entree=""):
        return lancer("-S", moi / outil, commande=[trouver_programme(python)], entree=entree).stdout

    moi = poser(ecrire_le_sujet(tmp_path / "moi"), DEBUT)
    assert "Mettez le zip ou les fichiers" in executer("reunir.py")
    zipper(moi / "lea.zip", FIN)
    assert "1  prendre le code de « lea.zip »\n  Q" in executer("reunir.py", "1\n")
    assert programmes(moi) == TOUT and "Verdict : correct" in executer("verifier.py")
    assert [programme.principal for programme in trouver(moi)] == ["main.py"]
    rendus = {un.nom for un in lister_le_dossier(moi) if un.nom and not est_du_sujet(un)}
    assert rendus == {*TOUT, "rapport.md", "lea.zip"}
    assert "annulée" in executer("reunir.py", "a\n") and programmes(moi) == DEBUT


@pytest.mark.parametrize(("reponse", "essais"), [("n", 0), ("o", 1)])
def test_le_terminal_propose_les_deux_aides_puis_les_essais(reponse, essais, tmp_path):
    moi = poser(tmp_path / "moi", ajouter(DEBUT, "jeu.py", "\ndef aide():\n    return 1\n"))
    suite = "\ndef aide():\n    return 2\n\nprint(aide())\n"
    lea = poser(tmp_path / "lea", ajouter(FIN, "jeu.py", suite))
    sortie = lancer("reunir", moi, lea, entree=f"3\n{reponse}\n").stdout
    assert "s'appellera aide_2" in sortie and "les prendre ? [O/N]" in sortie
    jeu = programmes(moi)["jeu.py"]
    assert (jeu.count("def aide"), jeu.count("print(aide_2())")) == (2, essais)


@pytest.mark.parametrize("modele", ["{}_hugo.py", "{} (1).py", "romain-{}.py"])
def test_ses_deux_fichiers_sont_un_seul_choix(modele, tmp_path, monkeypatch, capsys):
    jeu, main = modele.format("jeu"), modele.format("main")
    poser(tmp_path, {**DEBUT, jeu: FIN["jeu.py"], main: FIN["main.py"]})
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\na\n"))
    guider(tmp_path)
    sortie = " ".join(capsys.readouterr().out.split())
    assert f"1 prendre le code de « {jeu} » et « {main} » Q" in sortie
    assert f"retirez « {jeu} » et « {main} »" in sortie and programmes(tmp_path) == TOUT
    guider(tmp_path)
    assert programmes(tmp_path) == DEBUT
    lancer("reunir", tmp_path / "jeu.py", tmp_path / main)
    assert programmes(tmp_path) == TOUT
