"""Une étape juste est dite faite, sans les autres, et de quelque façon qu'elle soit écrite."""

import itertools
import re

import pytest
from programmes import JEU, ecrire
from squelettes import en_carnet, en_un_fichier, juger, lettres, squelette

from bataille import verifier

TAILLES = '    print("Cartes :", tas1.longueur(), "et", tas2.longueur())'
APPEL = "    jouer_pli(tas1, tas2)\n"
BOUCLE = "while not tas1.est_vide() and not tas2.est_vide() and plis < MAX_PLIS:"
DOS = "    dos1, dos2 = tas1.defiler(), tas2.defiler()\n"
SEULES_OU_PAR_DEUX = [*itertools.combinations("123456", 1), *itertools.combinations("13456", 2)]


@pytest.mark.parametrize("faites", ["", *map("".join, SEULES_OU_PAR_DEUX), "12345", "23456"])
def test_les_etapes_s_ecrivent_dans_n_importe_quel_ordre(faites, tmp_path):
    verification = juger(tmp_path, squelette(faites=faites))
    attendues = "".join("v" if numero in faites else "-" for numero in "123456")
    assert (verification.verdict, lettres(verification)) == ("incomplete", attendues), verification
    assert verification.etape == attendues.index("-") + 1 and not verification.fautes
    assert "raise NotImplementedError" in str(verification).split("\n")[-1]
    assert "Ce que demande l'énoncé" not in str(verification)


LIBERTES = {
    "rien": [],
    "gagnant annoncé par main.py": [
        ('print("Joueur 2 gagne")', "pass"),
        (
            APPEL,
            f"    avant = tas1.longueur()\n{APPEL}    print('Gagné :', tas1.longueur() > avant)\n",
        ),
    ],
    "pause": [(TAILLES, f"{TAILLES}\n    input('Entrée pour continuer')")],
    "essais dans jeu.py": [
        ("# Étape 3", "p = Pile()\np.empiler(1)\nprint(p.depiler())\n# Étape 3")
    ],
    "couleurs absentes": [("from jeu", "from termcolor import colored\nfrom jeu")],
    "sa propre Card": [("self.i, self.j = i, j", "self.rang = i")],
    "range(16)": [("while not jeu.est_vide():", "for _ in range(16):")],
    "32 cartes supposées": [(TAILLES, "    print(tas1.longueur(), 32 - tas1.longueur())")],
    "boucle sur 32": [(BOUCLE, "while 0 < tas1.longueur() < 32 and plis < MAX_PLIS:")],
    "limite écrite en clair": [("plis < MAX_PLIS", "plis < 2000")],
    "for et break": [
        (
            BOUCLE,
            "for _ in range(MAX_PLIS):\n    if tas1.est_vide() or tas2.est_vide():\n        break",
        )
    ],
    "plis comptés par jouer_pli": [
        (
            "def jouer_pli(tas1, tas2):",
            "joues = [0]\ndef jouer_pli(tas1, tas2):\n    joues[0] += 1",
        ),
        ("from jeu import ", "from jeu import joues, "),
        ("plis < MAX_PLIS", "joues[0] < MAX_PLIS"),
    ],
    "tapis global": [
        ("def jouer_pli(tas1, tas2):", "mise = []\ndef jouer_pli(tas1, tas2):\n    mise.clear()"),
        (
            "jouer_bataille(tas1, tas2, [h1, h2])",
            "mise.extend([h1, h2])\n        jouer_bataille(tas1, tas2, mise)",
        ),
    ],
    "perdant nommé": [('"Le joueur 1 remporte la partie en"', '"Le joueur 2 n\'a pas gagné en"')],
    "tailles sans chiffres": [(TAILLES, "    print('#' * tas1.longueur(), '#' * tas2.longueur())")],
    "meneur d'une partie arrêtée": [
        ('"Partie arrêtée après"', '"Arrêt. Le joueur", 1 + (tas1.longueur() < 16), "menait après"')
    ],
    "tas remélangés": [(TAILLES, f"    random.shuffle(tas1.elements)\n{TAILLES}")],
}


@pytest.mark.parametrize("nom", LIBERTES)
def test_un_programme_juste_n_est_pas_accuse(nom, tmp_path):
    verification = juger(tmp_path, squelette(*LIBERTES[nom]))
    assert (verification.verdict, lettres(verification)) == ("correcte", "vvvvvv"), verification
    assert verification.parties == 4 and verification.etape is None


def test_plusieurs_cartes_cachees_sont_une_regle_maison(tmp_path):
    en_plus = f"{DOS}    tapis.extend([dos1, dos2])\n    if conclure_a_court(tas1, tas2, tapis):\n"
    fichiers = squelette((DOS, f"{en_plus}        return\n{DOS}"))
    verification = juger(tmp_path, fichiers)
    assert lettres(verification) == "vvvvvv" and "Règle maison : 2 cartes" in str(verification)
    assert lettres(juger(tmp_path, fichiers, cachees=1)) == "vvvvxv"


@pytest.mark.parametrize(("cachees", "mot"), [(0, "pose une seule carte"), (2, "en poser 2, puis")])
def test_le_conseil_donne_le_nombre_de_cartes_cachees_impose(cachees, mot, tmp_path):
    [faute] = juger(tmp_path, squelette(), cachees=cachees).fautes
    assert faute.cause == "cartes_cachees"
    assert mot in faute.explication.replace("\n", " ")


@pytest.mark.parametrize("faites", ["12", "45", "123456"])
def test_dans_un_seul_fichier_ou_dans_un_carnet(faites, tmp_path):
    fichiers = squelette(faites=faites)
    essais = ["p = Pile()\np.depiler()", "a, b = File(), File()\njouer_pli(a, b)", "du texte !"]
    attendues = "".join("v" if numero in faites else "-" for numero in "123456")
    for nom, texte in {
        "j.py": en_un_fichier(fichiers),
        "j.ipynb": en_carnet(fichiers, *essais),
    }.items():
        (tmp_path / nom).write_text(texte, "utf-8")
        verification = verifier(tmp_path / nom, parties=4)
        assert lettres(verification) == attendues and not verification.fautes, verification


def test_ce_que_seule_sa_file_peut_offrir_n_est_pas_essaye_sans_elle(tmp_path):
    dedans = ("h1 = tas1.defiler()", "h1 = tas1.elements.pop(0)")
    assert lettres(juger(tmp_path, squelette(dedans))) == "vvvvvv"
    verification = juger(tmp_path, squelette(dedans, faites="45"))
    assert lettres(verification) == "---.v-" and "emploie « elements »" in str(verification)


def test_une_erreur_de_syntaxe_n_arrete_que_son_etape(tmp_path):
    verification = juger(tmp_path, squelette(("def longueur(self):", "def longueur(self)")))
    assert (verification.verdict, lettres(verification)) == ("incomplete", "v.vvvv"), verification
    assert verification.etape == 2 and str(verification).endswith("« : » à la fin de cette ligne.")


@pytest.mark.parametrize(
    "retouche",
    [
        ("class Card:", "class Carte:"),
        ("        return lignes\n", ""),
        ("COULEURS = [", " COULEURS = ["),
        ("    def longueur", "def longueur"),
    ],
    ids=["Card effacée", "Card abîmée", "constante mal indentée", "classe coupée"],
)
def test_du_code_fourni_abime_n_accuse_aucune_etape(retouche, tmp_path):
    verification = juger(tmp_path, squelette(retouche, faites="12345"))
    assert (verification.verdict, verification.fautes) == ("incomplete", []), verification
    assert re.search("recopiez|syntaxe", str(verification))


def test_qui_compte_sur_le_none_de_sa_file_n_est_pas_juge_sans_elle(tmp_path):
    avec_none = "    dos1, dos2 = tas1.defiler(), tas2.defiler()\n    assert dos1 is not None\n"
    sans_garde = ('!")\n    if conclure_a_court(tas1, tas2, tapis):\n        return\n', '!")\n')
    assert (
        lettres(juger(tmp_path, squelette((DOS, avec_none), sans_garde, faites="45"))) == "---v.-"
    )


def test_un_raise_oublie_n_est_pas_une_faute(tmp_path):
    oubli = (TAILLES, f'{TAILLES}\n    raise NotImplementedError("étape 4 : écrivez jouer_pli")')
    verification = juger(tmp_path, squelette(oubli))
    assert lettres(verification) == "vvv-vv" and "Retirez cette ligne" in str(verification)


@pytest.mark.parametrize("noms", [{"en_file": "en_tas"}, {"defiler": "sortir", "empiler": "push"}])
def test_un_squelette_renomme_est_juge_comme_un_programme_libre(noms, tmp_path):
    def renommer(fichiers):
        motif = re.compile("|".join(noms))
        return {f: motif.sub(lambda nom: noms[nom[0]], texte) for f, texte in fichiers.items()}

    verification = juger(tmp_path, renommer(squelette()))
    assert (verification.verdict, verification.etape) == ("correcte", None), verification
    assert lettres(verification).endswith("vvvv") and "a été modifié" in str(verification)
    en_cours = juger(tmp_path, renommer(squelette(faites="123")))
    assert (en_cours.verdict, en_cours.fautes) == ("incomplete", []), en_cours


def test_un_nom_change_n_empeche_pas_d_essayer_les_autres_etapes(tmp_path):
    verification = juger(tmp_path, squelette(("def empiler", "def push"), faites="1245"))
    assert lettres(verification) == ".v-vv-" and "rendez-les-lui" in str(verification)


@pytest.mark.parametrize(
    ("retouche", "etat", "fin"),
    [
        ((TAILLES, f"{TAILLES}\n    raise NotImplementedError"), "----v-", "Retirez"),
        (("    else:\n        jouer_bataille(tas1, tas2, [h1, h2])\n", ""), "---v--", "appelez"),
        (("# Étape 5", "def jouer_pli(tas1, tas2):\n    pass\n# Étape 5"), "----v-", "deux fois"),
    ],
    ids=["raise oublié", "appel oublié", "doublon"],
)
def test_qui_a_ecrit_son_etape_apprend_ce_qui_lui_manque(retouche, etat, fin, tmp_path):
    verification = juger(tmp_path, squelette(retouche, faites="45"))
    assert lettres(verification) == etat and fin in str(verification).split("\n")[-3], verification


def test_un_essai_qui_joue_n_est_pas_une_faute(tmp_path):
    essai = ("# Étape 4", "essai = creer_jeu()\nprint(essai.est_vide())\n# Étape 4")
    assert juger(tmp_path, squelette(essai, faites="123")).fautes == []
    assert juger(tmp_path, squelette(essai)).verdict == "correcte"


def test_une_partie_que_rien_n_appelle(tmp_path):
    fichiers = squelette()
    debut, partie = fichiers["main.py"].split("plis = 0\n")
    fichiers["main.py"] = f"{debut}def partie():\n    plis = 0\n" + re.sub("(?m)^", "    ", partie)
    verification = juger(tmp_path, fichiers)
    assert lettres(verification) == "vvvvv-" and "Rien n'appelle partie" in str(verification)
    fichiers["main.py"] += "\npartie()\n"
    assert juger(tmp_path, fichiers).verdict == "correcte"


A_TROIS = """\
import random
jeu = [(valeur, couleur) for valeur in range(8) for couleur in range(4)]
random.shuffle(jeu)
main1, main2, main3 = jeu[:10], jeu[10:20], jeu[20:30]
for _ in range(500):
    en_jeu = [main for main in (main1, main2, main3) if main]
    posees = [main.pop(0) for main in en_jeu]
    en_jeu[posees.index(max(posees))].extend(posees)
"""


def test_une_partie_a_trois_n_est_pas_jugee(tmp_path):
    verification = juger(tmp_path, {"main.py": A_TROIS})
    assert verification.verdict == "incomplete" and "à deux joueurs" in verification.resume


@pytest.mark.parametrize(
    ("retouche", "verdict", "attendues"),
    [
        (("\npartie()", "\npartie()"), "correcte", ".vvvvv"),
        (("force(c1) > force(c2)", "force(c1) < force(c2)"), "fautive", ".vvx.."),
        (
            ("    while force(c1) == force(c2):", "    if force(c1) == force(c2):"),
            "fautive",
            ".vvvx.",
        ),
        (("    random.shuffle(cartes)\n", ""), "incomplete", ".v."),
    ],
    ids=["juste", "pli faux", "bataille fausse", "jeu non mélangé"],
)
def test_un_programme_libre_a_les_etapes_que_l_on_a_vues(retouche, verdict, attendues, tmp_path):
    verification = verifier(ecrire(tmp_path, retouche, jeu=JEU), parties=8)
    assert verification.verdict == verdict and verification.etape is None, verification
    assert lettres(verification).startswith(attendues), verification
