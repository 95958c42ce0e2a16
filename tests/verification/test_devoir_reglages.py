"""Le corrigé tient son propre devoir, et chaque réglage fait prendre ce qui s'en écarte."""

import json
import re

import pytest
from devoirs import NOMS, juger_pour, ligne_citee, renommer, retoucher
from lanceur import lancer
from squelettes import lettres, squelette
from sujets import devoir_de, ecrire_le_sujet
from test_etapes_fausses import FAUTES

from bataille import ErreurBataille, verifier
from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir
from bataille.verification import vue_des_etapes, vue_html
from bataille.verification.lancement import conduire
from bataille.verification.options import Options
from bataille.verification.serialisation import emballer, relire

TOUT = "deux_fichiers pile file card"
# Les noms, les cartes face cachée, le jeu, la forme, les structures, et ce qui est exigé.
COMBINAISONS = [
    ("nôtres", 0, 32, "fichiers", "a_ecrire", TOUT),
    ("nôtres", 1, 52, "carnet", "fournies", "pile file"),
    ("nôtres", 2, 54, "libre", "fournies", TOUT),
    ("nôtres", 5, 32, "carnet", "a_ecrire", "file card"),
    ("communs", 0, 52, "libre", "cours.py", "file"),
    ("communs", 1, 54, "fichiers", "cours.py", TOUT),
    ("communs", 2, 32, "carnet", "cours.py", "pile file card"),
    ("communs", 5, 32, "fichiers", "cours.py", "deux_fichiers card"),
    ("communs", 5, 52, "fichiers", "a_ecrire", "pile file"),
    ("listes", 0, 54, "carnet", "fournies", "card"),
    ("listes", 1, 32, "libre", "a_ecrire", TOUT),
    ("listes", 2, 52, "fichiers", "a_ecrire", "deux_fichiers file"),
    ("listes", 5, 32, "libre", "fournies", "pile file"),
    ("accents", 0, 32, "fichiers", "fournies", "pile file"),
    ("accents", 1, 52, "carnet", "a_ecrire", "pile file card"),
    ("accents", 2, 32, "libre", "a_ecrire", "file"),
    ("accents", 5, 54, "fichiers", "fournies", TOUT),
]
LIBRE = """\
import random

valeurs = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]  #!
jeu = [(valeur, couleur) for valeur in valeurs for couleur in "PCKT"]
random.shuffle(jeu)
tas1, tas2, tapis = jeu[::2], jeu[1::2], []
while tas1 and tas2:
    a, b = tas1.pop(0), tas2.pop(0)
    tapis += [a, b]
    if len(tapis) // 2 % 2 == 1 % 2 and a[0] != b[0]:
        random.shuffle(tapis)
        (tas1 if a[0] > b[0] else tas2).extend(tapis)
        tapis = []
print("Joueur 1 gagne" if tas1 else "Joueur 2 gagne" if tas2 else "Match nul")
"""


def libre(cachees=1, question=""):
    texte = LIBRE.replace("% 2 == 1 % 2", f"% {cachees + 1} == 1 % {cachees + 1}")
    return {"programme.py": texte.replace("jeu = [", f"{question}\njeu = [")}


def devoir_de_la_combinaison(noms, cachees, jeu, forme, structures, exige):
    return devoir_de(
        f"[devoir]\ncachees = {cachees}\njeu = {jeu}\nforme = {forme}\n"
        f"structures = {structures}\nexige = {exige}\n{NOMS[noms]}"
    )


@pytest.mark.parametrize("combinaison", COMBINAISONS, ids=str)
def test_le_squelette_attend_sa_premiere_etape_puis_le_corrige_est_correct(combinaison, tmp_path):
    devoir = devoir_de_la_combinaison(*combinaison)
    ecrire_le_sujet(tmp_path, devoir)
    if devoir.forme == "libre":
        with pytest.raises(ErreurBataille, match="écrivez d'abord votre programme"):
            verifier(tmp_path)
    else:
        vierge = verifier(tmp_path)
        attendues = "".join("v" if n in devoir.etapes_fournies else "-" for n in range(1, 7))
        assert (lettres(vierge), vierge.etape) == (attendues, attendues.index("-") + 1), vierge
        assert vierge.resume.startswith("Aucune étape n'est encore faite") and not vierge.fautes
    verification = juger_pour(devoir, tmp_path)
    assert (verification.verdict, lettres(verification)) == ("correcte", "vvvvvv"), verification
    assert list(verification.fournies) == devoir.etapes_fournies and not verification.remarques
    assert verification.enonce == {cle: cle in devoir.exige or None for cle in TOUT.split()}


@pytest.mark.parametrize("noms", ["communs", "listes", "accents"])
@pytest.mark.parametrize("faute", ["mauvais bout", "tas vide", "mauvais tas"])
def test_une_faute_se_dit_avec_les_noms_du_devoir(noms, faute, tmp_path):
    devoir = devoir_de(NOMS[noms])
    etape, _mot, *retouches = FAUTES[faute]
    fichiers = {nom: renommer(texte, devoir.noms) for nom, texte in squelette(*retouches).items()}
    verification = juger_pour(devoir, tmp_path, fichiers)
    assert verification.etape == etape and ligne_citee(verification).endswith("#!"), verification
    assert not re.search(r"(enfiler|defiler|empiler|depiler|est_vide)\(", str(verification))


@pytest.mark.parametrize(
    ("retouche", "conseil"),
    [
        (("tas1.ajouter(h1)", "tas1.enfiler(h1)"), "employez ajouter"),
        (("tas1.ajouter(h1)", "tas1.append(h1)"), "sa méthode ajouter"),
        (("h1 = tas1.retirer()", "h1 = tas1[0]"), "comme vide() ou taille()"),
        (("    jouer_pli(tas1, tas2)", "    jouer_pli(pile1, pile2)"), "reçoit une Pile"),
        (("self.elements.pop(0)", "self.elements.retirer()"), "écrivez self.elements.pop(0)."),
    ],
)
def test_une_meprise_s_explique_avec_les_noms_du_devoir(retouche, conseil, tmp_path):
    devoir = devoir_de(NOMS["communs"])
    fichiers = {nom: renommer(texte, devoir.noms) for nom, texte in squelette().items()}
    assert conseil in str(juger_pour(devoir, tmp_path, retoucher(fichiers, retouche)))


@pytest.mark.parametrize("noms", ["communs", "listes"])
def test_un_programme_juste_qui_a_d_autres_noms_est_verifie_en_entier(noms, tmp_path):
    devoir = devoir_de(NOMS[noms])
    siens = devoir.noms._replace(enfiler="enqueue", defiler="dequeue")
    fichiers = {nom: renommer(texte, siens) for nom, texte in squelette().items()}
    verification = juger_pour(devoir, tmp_path, fichiers)
    assert verification.verdict == "correcte" and "a été modifié" in str(verification)


@pytest.mark.parametrize(("voulues", "posees"), [(0, 1), (0, 2), (1, 2), (2, 0), (2, 1), (5, 3)])
@pytest.mark.parametrize("est_libre", [False, True])
def test_un_autre_nombre_de_cachees_est_une_faute(voulues, posees, est_libre, tmp_path):
    fichiers = libre(posees) if est_libre else corrige(Devoir(cachees_imposees=posees))
    for nom, texte in fichiers.items():
        (tmp_path / nom).write_text(texte, "utf-8")
    (tmp_path / "devoir.ini").write_text(f"[devoir]\ncachees = {voulues}")
    verification = verifier(tmp_path, devoir=tmp_path / "devoir.ini", parties=4)
    faute = verification.fautes[0]
    assert (faute.etape, faute.cause) == (5, "cartes_cachees"), verification
    assert "cachees=" not in str(verification)
    assert voulues or "cachée" not in faute.resume + faute.explication.split("\n")[-1]
    assert voulues < 2 or f"en poser {voulues}," in faute.explication


@pytest.mark.parametrize("cachees", [0, 2, 5])
def test_un_programme_libre_tient_la_regle_du_devoir(cachees, tmp_path):
    verification = juger_pour(Devoir(cachees_imposees=cachees), tmp_path, libre(cachees))
    assert verification.verdict == "correcte" and "maison" not in str(verification), verification


def test_l_option_l_emporte_sur_le_devoir(tmp_path):
    verification = juger_pour(Devoir(cachees_imposees=0), tmp_path, squelette(), cachees=1)
    assert verification.verdict == "correcte"


@pytest.mark.parametrize("est_libre", [False, True])
def test_un_autre_jeu_est_une_faute_de_l_etape_3(est_libre, tmp_path):
    fichiers = libre() if est_libre else corrige(Devoir(jeu_impose="52"))
    verification = juger_pour(Devoir(jeu_impose="32"), tmp_path, fichiers)
    assert lettres(verification)[2:5] == "xvv", verification
    assert "52 cartes, et le devoir en demande 32" in verification.fautes[0].resume
    assert re.match("CARTES|valeurs", ligne_citee(verification))
    assert juger_pour(Devoir(), tmp_path, fichiers).verdict == "correcte"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ('if input("52 ou 32 cartes ? ") == "32": del valeurs[:5]', "correcte"),
        ('if input("1. 52 cartes\\n2. 32 cartes\\n") == "2": del valeurs[:5]', "correcte"),
        ('if input("Jouer à 52 cartes ? (o/n) ") == "n": del valeurs[:5]', "correcte"),
        ('if input("Votre choix : ") == "belote" + "!": del valeurs[:5]', "incomplete"),
    ],
)
def test_qui_demande_le_jeu_recoit_celui_du_devoir(question, verdict, tmp_path):
    verification = juger_pour(Devoir(jeu_impose="32"), tmp_path, libre(question=question))
    assert verification.verdict == verdict, verification


SANS_CARD = devoir_de("[devoir]\nexige = deux_fichiers pile file")


def sans_card(affichage):
    """Le squelette complété, où Card est effacée, et chaque dessin remplacé."""
    fichiers = squelette()
    jeu = re.sub(r"(?s)class Card:.*?(?=# Étape 1)", "", fichiers["jeu.py"])
    dessin = r"Card\(\*?(\w+).*affiche_bataille\(Card\(\*?(\w+).*"
    return {**fichiers, "jeu.py": re.sub(dessin, affichage, jeu)}


EN_LETTRES = r'print(VALEURS[\1[0]] + COULEURS[\1[1]], "contre", VALEURS[\2[0]] + COULEURS[\2[1]])'


@pytest.mark.parametrize("affichage", ["pass", r"print(\1, \2)", EN_LETTRES])
def test_sans_card_les_cartes_se_montrent_comme_on_veut(affichage, tmp_path):
    verification = juger_pour(SANS_CARD, tmp_path, sans_card(affichage))
    assert verification.verdict == "correcte" and verification.enonce["card"] is None, verification
    assert "Card" not in str(verification) + vue_html.detail(verification, None)


@pytest.mark.parametrize(
    "retouches",
    [
        [('"Joueur 2 gagne"', '"Joueur 1 gagne"')],
        [('"Joueur 2 gagne"', ""), ('"Le pli est pour le premier joueur"', "")],
    ],
)
def test_sans_card_le_gagnant_doit_encore_etre_bien_annonce(retouches, tmp_path):
    verification = juger_pour(SANS_CARD, tmp_path, retoucher(sans_card(EN_LETTRES), *retouches))
    assert lettres(verification) == "vvvxvv", verification


def test_contourner_une_file_qui_n_est_pas_exigee_ne_se_remarque_pas(tmp_path):
    fichiers = squelette(("h1 = tas1.defiler()", "h1 = tas1.elements.pop(0)"))
    assert "contourne" in str(juger_pour(Devoir(), tmp_path, fichiers))
    assert "contourne" not in str(juger_pour(Devoir(exige=("card",)), tmp_path, fichiers))


def test_ce_qui_est_exige_ou_fourni_survit_au_json(tmp_path):
    devoir = devoir_de("[devoir]\nstructures = fournies\nexige = file")
    paquet = json.loads(json.dumps(emballer(juger_pour(devoir, tmp_path))))
    relue, _erreur = relire(paquet)
    assert (relue.exige, relue.fournies, paquet["etapes"][0]) == (("file",), (1, 2), "faite")
    assert vue_des_etapes.en_texte(relue) == "Étapes 1 et 2 fournies ; étapes 3, 4, 5 et 6 faites."
    assert "Étape 1, la Pile : fournie" in str(relue)
    del paquet["exige"], paquet["fournies"]
    ancienne, _erreur = relire(paquet)
    assert (ancienne.exige, ancienne.fournies) == (tuple(TOUT.split()), ())


def test_la_correction_ne_lit_pas_le_devoir_d_un_rendu(tmp_path):
    ecrire_le_sujet(tmp_path, Devoir(cachees_imposees=0), corrige_inclus=True)
    assert verifier(tmp_path / "main.py", parties=2).verdict == "correcte"
    assert conduire(tmp_path, Options(parties=2)).verdict == "fautive"


def test_la_commande_qui_rejoue_une_faute_cite_le_devoir(tmp_path):
    (tmp_path / "programme.py").write_text(libre()["programme.py"], "utf-8")
    (tmp_path / "devoir.ini").write_text("[devoir]\ncachees = 0")
    fini = lancer("verifier", tmp_path, "--devoir", tmp_path / "devoir.ini", "--parties", "2")
    assert re.search(r"rejouer la faute .* --devoir \S*devoir.ini", fini.stdout), fini.stdout
    assert "--cachees" not in fini.stdout
