"""Le code que fournit le devoir n'est jamais reproché à l'élève ; celui qu'il a changé, si."""

import re

import pytest
from devoirs import juger_pour, ligne_citee, renommer, retoucher
from squelettes import lettres, squelette
from sujets import COURS, NOMS_DU_COURS, devoir_de

from bataille import ErreurBataille
from bataille.verification.lancement import conduire
from bataille.verification.options import Options

FILE_A_L_ENVERS = COURS.replace("class File(Chaine):", "class File(Pile):\n    pass\n\n\nclass X:")
MODULES_FAUX = {
    "une file qui est une pile": FILE_A_L_ENVERS,
    "un essai qui échoue": COURS + "\nassert File().taille() == 1\n",
    "une méthode qui plante": COURS.replace("self.dernier.suivant", "self.fin.suivant"),
}
BAVARD = COURS.replace("self.nombre -= 1", 'self.nombre -= 1\n        print("Sorti :", valeur)')
BAVARD += '\nf = File()\nf.ajouter(1)\nassert f.retirer() == 1\nprint("Tests réussis")\n'


def avec_le_cours(cours=COURS, forme="fichiers"):
    reglages = f"[devoir]\nstructures = cours.py\nforme = {forme}\n{NOMS_DU_COURS}"
    return devoir_de(reglages, {"cours.py": cours})


def reponse(*retouches, forme="fichiers", faites="123456"):
    """Celle d'un groupe, qui importe les classes du cours. Sans squelette, elle a d'autres noms."""
    fichiers = squelette(*retouches, faites=faites)
    importation = "from cours import File, Pile\n\n\n"
    fichiers["jeu.py"] = re.sub(r"(?s)# Étape 1.*?(?=# Étape 3)", importation, fichiers["jeu.py"])
    if forme == "libre":
        fichiers = retoucher(fichiers, ("# Étape", "#"), ("jouer_pli", "tour"))
    return {nom: renommer(texte, avec_le_cours().noms) for nom, texte in fichiers.items()}


@pytest.mark.parametrize("forme", ["fichiers", "libre"])
@pytest.mark.parametrize("copie", [None, "\ufeff" + COURS.replace("\n", " \r\n"), BAVARD])
def test_la_copie_du_module_peut_manquer_ou_venir_de_windows(forme, copie, tmp_path):
    fichiers = {**reponse(forme=forme), **({"cours.py": copie} if copie else {})}
    devoir = avec_le_cours(BAVARD if copie == BAVARD else COURS, forme)
    verification = juger_pour(devoir, tmp_path, fichiers)
    assert (verification.verdict, verification.fournies) == ("correcte", (1, 2)), verification
    citent = [ligne for ligne in str(verification).split("\n") if "cours.py" in ligne]
    assert [ligne[:20] for ligne in citent] == ([] if copie else ["- Il manque cours.py"])


@pytest.mark.parametrize("forme", ["fichiers", "libre"])
@pytest.mark.parametrize("nom", MODULES_FAUX)
def test_un_module_faux_n_accuse_pas_l_eleve(nom, forme, tmp_path):
    fichiers = {**reponse(forme=forme), "cours.py": MODULES_FAUX[nom]}
    verification = juger_pour(avec_le_cours(MODULES_FAUX[nom], forme), tmp_path, fichiers)
    assert (verification.verdict, verification.fautes) == ("incomplete", []), verification
    assert "Le code fourni est en faute" in verification.resume
    assert lettres(verification) == ("vv...." if forme == "libre" else "vvvvvv")


def test_malgre_un_module_faux_l_eleve_sait_quoi_faire(tmp_path):
    devoir = avec_le_cours(FILE_A_L_ENVERS)
    en_cours = juger_pour(devoir, tmp_path, reponse(faites="123"))
    assert en_cours.resume.startswith("1 étape faite sur 4.") and "jouer_pli" in en_cours.a_la_fin
    fautive = juger_pour(devoir, tmp_path, reponse(("h1[0] > h2[0]:", "h1[0] >= h2[0]:  #!")))
    assert ligne_citee(fautive).endswith("#!") and "Le code fourni est en faute" in fautive.resume


@pytest.mark.parametrize("forme", ["fichiers", "libre"])
def test_un_module_que_l_eleve_a_change_est_a_lui(forme, tmp_path):
    change = COURS.replace("return valeur", "return None")
    fichiers = {**reponse(forme=forme), "cours.py": change}
    verification = juger_pour(avec_le_cours(forme=forme), tmp_path, fichiers)
    assert (verification.verdict, verification.fournies) == ("fautive", ()), verification
    assert verification.fautes[0].fichier == "cours.py"
    assert "Le code fourni a été modifié" in verification.remarques[-1]


def test_une_classe_que_l_eleve_a_recrite_est_a_lui(tmp_path):
    sienne = "class File(Pile):\n    pass\n\n\n# Étape 3"
    verification = juger_pour(
        avec_le_cours(), tmp_path, retoucher(reponse(), ("# Étape 3", sienne))
    )
    assert (lettres(verification), verification.fournies) == ("vxvvvv", (1,)), verification
    assert verification.fautes[0].fichier == "jeu.py" and "deux fois" not in str(verification)


@pytest.mark.parametrize("forme", ["fichiers", "libre"])
@pytest.mark.parametrize(
    "retouche",
    [
        ("conclure_a_court(tas1, tas2, tapis):  # de nouveau", "False:"),
        ("        tas1.enfiler(h2)\n", "        tas2.enfiler(h2)\n"),
        ("h2 = tas2.defiler()", "h2 = tas2.defiler(0)"),
    ],
)
def test_aucune_faute_n_a_de_ligne_dans_le_module(retouche, forme, tmp_path):
    fichiers = {**reponse(retouche, forme=forme), "cours.py": COURS}
    verification = juger_pour(avec_le_cours(forme=forme), tmp_path, fichiers)
    assert verification.fautes[0].fichier == "jeu.py", verification
    assert "cours.py" not in str(verification) + str(verification.arrets)


@pytest.mark.parametrize(
    ("muets", "etapes"), [(["main.py"], "vvvvv."), (["jeu.py", "main.py"], "vvv...")]
)
def test_sans_squelette_les_annonces_de_l_enonce_restent_dues(muets, etapes, tmp_path):
    fichiers = reponse(forme="libre")
    for nom in muets:
        fichiers[nom] = "def print(*textes, **options):\n    pass\n" + fichiers[nom]
    verification = juger_pour(avec_le_cours(forme="libre"), tmp_path, fichiers)
    assert (verification.verdict, lettres(verification)) == ("incomplete", etapes), verification


def test_une_importation_effacee_est_a_remettre(tmp_path):
    fichiers = retoucher(reponse(), ("from cours import File, Pile", ""))
    (faute,) = juger_pour(avec_le_cours(), tmp_path, fichiers).fautes
    assert "remettez « from cours import File, Pile »" in faute.explication


def test_les_classes_peuvent_etre_dans_deux_fichiers(tmp_path):
    pile, file = COURS.split("class File")
    modules = {"pile.py": pile, "file.py": f"from pile import Chaine, Maillon\nclass File{file}"}
    devoir = devoir_de(f"[devoir]\nstructures = pile.py file.py\n{NOMS_DU_COURS}", modules)
    verification = juger_pour(devoir, tmp_path)
    assert (verification.verdict, verification.fournies) == ("correcte", (1, 2)), verification


def test_un_module_fourni_n_est_ni_le_programme_ni_son_second_fichier(tmp_path):
    fichiers = reponse(forme="libre")
    seul = fichiers["jeu.py"] + re.sub("from jeu import .*", "", fichiers["main.py"])
    devoir = avec_le_cours(forme="libre")
    verification = juger_pour(devoir, tmp_path, {"a.py": seul, "cours.py": COURS})
    assert (verification.principal, verification.enonce["deux_fichiers"]) == ("a.py", False)
    with pytest.raises(ErreurBataille, match="est fourni avec le sujet"):
        conduire(tmp_path / "cours.py", Options(devoir=devoir))
