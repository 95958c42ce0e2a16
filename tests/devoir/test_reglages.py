"""Le fichier de réglages, tel qu'un professeur le tape."""

import pytest
from lanceur import RACINE, refus
from sujets import COURS, NOMS_DU_COURS, devoir_de

from bataille import ErreurBataille
from bataille.devoir import fichier_ini
from bataille.devoir.devoir import Critere, Devoir, Module, Noms
from bataille.devoir.transport import deballer, emballer
from bataille.rapport.exigences import RapportDemande

COMPLET = """\
[devoir]
titre = Projet n° 2 : 100 % « bataille » ; #1
# un commentaire
texte = consignes.md
jeu = 52
cachees = 0
forme = fichiers
structures = fournies
exige = pile file

[noms]
enfiler = ajouter
defiler = retirer

[rapport]
pages = 2
parties = Répartition | Nos tests

[bareme]
Étape 1 : les structures = 4 équipe étapes 1 2
Oral = 6,5 élève
"""
CONSIGNES = {"consignes.md": "À rendre **lundi**.\n"}
ATTENDU = Devoir(
    titre="Projet n° 2 : 100 % « bataille » ; #1",
    texte="À rendre **lundi**.",
    jeu_impose="52",
    cachees_imposees=0,
    structures_fournies=True,
    exige=("pile", "file"),
    noms=Noms(enfiler="ajouter", defiler="retirer"),
    rapport=RapportDemande(2, ("Répartition", "Nos tests")),
    bareme=(Critere("Étape 1 : les structures", 4, True, (1, 2)), Critere("Oral", 6.5, False)),
)
# Tel que la page, bataille.pyz et le fichier d'une classe le gardent : il doit toujours s'ouvrir.
VERSION_1 = (
    '{"version": 1, "reglages": [["devoir", "texte", "consignes.md"], ["devoir", "cachees", "0"], '
    '["noms", "enfiler", "ajouter"], ["bareme", "Oral", "6,5 \\u00e9l\\u00e8ve"]], '
    '"fichiers": {"consignes.md": "Lundi.\\n"}}'
)


@pytest.mark.parametrize("texte", ["", "\n# rien\n", "[devoir]\ntitre =\njeu =\n[noms]\nenfiler ="])
def test_un_fichier_vide_est_le_devoir_d_origine(texte):
    assert devoir_de(texte) == Devoir() and emballer(devoir_de(texte)) == ""


@pytest.mark.parametrize("encodage", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_chaque_cle_est_lue_dans_un_fichier_du_bloc_notes(encodage, tmp_path):
    for nom, texte in {"devoir.ini": COMPLET, **CONSIGNES}.items():
        (tmp_path / nom).write_bytes(texte.replace("\n", "\r\n").encode(encodage))
    assert fichier_ini.lire_le_fichier(str(tmp_path / "devoir.ini")) == ATTENDU


@pytest.mark.parametrize(
    ("avant", "apres"),
    [
        ("[bareme]", " [ Barème ]  # sur 10,5"),
        ("cachees = 0", "    Cachées\u00a0: 0  ; aucune"),
        ("jeu = 52", 'JEU="52 cartes" # pas 32'),
        ("fournies", "Fournies"),
        ("Répartition | Nos tests", '"Répartition | Nos tests"'),
        ("Répartition | Nos tests", '"Répartition | Nos tests"  # à changer'),
        ("pile file", "File ; pile,"),
        ("= ajouter", "= ajouter(self, x)"),
        ("4 équipe étapes 1 2", "4 points, Equipe, étapes 1 et 2"),
        ("4 équipe étapes 1 2", "4.0pts équipe 1-2"),
        ("4 équipe étapes 1 2", "4 équipe étape 1 à 2 # facile"),
        ("Oral = 6,5", "Oral : 6.5"),
        ("[rapport]", "[devoir]\n[rapport]"),
    ],
)
def test_d_autres_facons_de_le_taper(avant, apres):
    assert avant in COMPLET
    assert devoir_de(COMPLET.replace(avant, apres), CONSIGNES) == ATTENDU


@pytest.mark.parametrize(
    ("avant", "apres", "ligne", "cause"),
    [
        ("cachees", "cahcees", 6, "vouliez-vous écrire « cachees » ?"),
        ("; #1", "# 1", 2, "commence-t-il un commentaire ?"),
        ("[noms]", "[nom]", 11, "vouliez-vous écrire « noms » ?"),
        ("[noms]", "", 12, "« enfiler » doit être sous la ligne « [noms] »"),
        ("[devoir]", "", 2, "« titre » doit être sous la ligne « [devoir] »"),
        ("enfiler", "emfiler", 12, "« enfiler » ?"),
        ("jeu = 52", "jeu 52", 5, "il faut « clé = valeur »"),
        ("jeu = 52", "jeu = 52\nJeu = 32", 6, "il y a déjà une valeur, ligne 5"),
        ("= 52", "= 36", 5, "le plus proche est 32"),
        ("= 0", "= 7", 6, "le plus proche est 5"),
        ("= 0", "= aucune", 6, "un entier de 0 à 5"),
        ("= fichiers", "= carnets", 7, "« carnet » ?"),
        ("= fichiers", "= notebook", 7, "au choix : fichiers, carnet, libre"),
        ("pile file", "pile carde", 9, "« card » ?"),
        ("= ajouter", "= ajouter carte", 12, "« ajouter_carte » ?"),
        ("= ajouter", "= class", 12, "ne peut pas nommer une méthode"),
        ("= retirer", "= ajouter", 13, "nomme déjà une méthode de la File"),
        ("= retirer", "= est_vide", 13, "nomme déjà une méthode de la File"),
        ("pages = 2", "pages = -1", 16, "le plus proche est 0"),
        ("Nos tests", "répartition", 17, "y est deux fois"),
        ("6,5 élève", "6,5", 21, "écrivez « équipe » ou « élève »"),
        ("6,5 élève", "6,5 élèv", 21, "« élève » ?"),
        ("6,5 élève", "élève 6,5", 21, "il faut d'abord ses points"),
        ("6,5 élève", "6,555 élève", 21, "il faut d'abord ses points"),
        ("6,5 élève", "0 élève", 21, "il faut d'abord ses points"),
        ("6,5 élève", "6 élève\nORAL = 2 élève", 22, "un autre critère a déjà ce nom"),
        ("étapes 1 2", "étapes 1 7", 20, "le plus proche est 6"),
        ("étapes 1 2", "étaps 1 2", 20, "« étapes » ?"),
        ("étapes 1 2", "étapes", 20, "écrivez leurs numéros"),
    ],
)
def test_une_erreur_nomme_sa_ligne_et_le_plus_proche(avant, apres, ligne, cause):
    with pytest.raises(ErreurBataille) as erreur:
        devoir_de(COMPLET.replace(avant, apres), CONSIGNES)
    assert f"« devoir.ini », ligne {ligne} : " in str(erreur.value) and cause in str(erreur.value)


@pytest.mark.parametrize("commande", ["sujet", "page", "verifier", "corriger"])
def test_chaque_commande_refuse_des_reglages_faux_sans_rien_ecrire(commande, tmp_path):
    (tmp_path / "d.ini").write_text("[devoir]\n\nstructures = fourni\n")
    arguments = {"sujet": ["kit"], "page": []}.get(commande, [RACINE / "exemples/fautif"])
    message = refus(commande, *arguments, "--devoir", "d.ini", dossier=tmp_path)
    assert "ligne 3" in message and "« fournies » ?" in message
    assert [chemin.name for chemin in tmp_path.iterdir()] == ["d.ini"]


@pytest.mark.parametrize("commande", [["sujet", "kit"], ["page"]])
@pytest.mark.parametrize(
    ("cours", "cause"),
    [
        (COURS.replace("return valeur", "pass"), "ne renvoie rien"),
        (COURS + "\nassert File().taille() == 1\n", "empêche de l'importer"),
    ],
)
def test_un_module_faux_n_est_pas_distribue(commande, cours, cause, tmp_path):
    reglages = f"[devoir]\nstructures = cours.py\nforme = libre\n{NOMS_DU_COURS}"
    for nom, texte in {"d.ini": reglages, "cours.py": cours}.items():
        (tmp_path / nom).write_bytes(texte.encode())
    message = refus(*commande, "--devoir", "d.ini", dossier=tmp_path)
    assert cause in message and "À corriger : cours.py, ligne" in message
    assert sorted(chemin.name for chemin in tmp_path.iterdir()) == ["cours.py", "d.ini"]


def test_le_module_du_professeur_peut_tenir_en_deux_fichiers():
    pile = "class Pile(list):\n    pass\n"
    file = COURS.replace("class Pile", "class Autre")
    devoir = devoir_de(
        "[devoir]\nstructures = pile.py, file\n" + NOMS_DU_COURS.replace("longueur = taille", ""),
        {"pile.py": pile, "file.py": file},
    )
    assert devoir.modules == (
        Module("pile.py", pile, ("Pile",)),
        Module("file.py", file, ("File",)),
    )
    assert devoir.noms.longueur == "taille"


@pytest.mark.parametrize(
    ("fichier", "code", "cause"),
    [
        ("cours.py", COURS.replace("def vide", "def est_vide"), "Pile n'a pas de méthode « vide »"),
        ("cours.py", "def creer_pile(): ...", "ni « class Pile » ni « class File »"),
        ("cours.py", "x = 1\nclass Pile(", "erreur de syntaxe, ligne 2"),
        ("cours.py", COURS.replace("__init__(self)", "__init__(self, n)"), "valeur par défaut"),
        ("mon cours.py", COURS, "renommez-le"),
        ("jeu.py", COURS, "le sujet se sert déjà du nom « jeu »"),
    ],
    ids=["méthode", "classes", "syntaxe", "constructeur", "espace", "nom pris"],
)
def test_un_module_dont_le_squelette_ne_peut_pas_se_servir_est_refuse(fichier, code, cause):
    with pytest.raises(ErreurBataille, match="ligne 2") as erreur:
        devoir_de(f"[devoir]\nstructures = {fichier}" + NOMS_DU_COURS, {fichier: code})
    assert cause in str(erreur.value)


@pytest.mark.parametrize(
    "devoir",
    [
        ATTENDU,
        devoir_de(
            '[devoir]\ntitre = """Duel"" # 2"\nexige =\nforme = carnet\n[rapport]\nparties ='
        ),
        devoir_de("[devoir]\nstructures = cours\nforme = libre" + NOMS_DU_COURS),
    ],
)
def test_un_devoir_se_relit_tel_qu_il_est_parti(devoir):
    fichiers = fichier_ini.ecrire(devoir)
    assert devoir_de(fichiers["devoir.ini"], fichiers) == deballer(emballer(devoir)) == devoir


def test_un_devoir_garde_s_ouvre_toujours():
    bareme, noms = (Critere("Oral", 6.5, False),), Noms(enfiler="ajouter")
    attendu = Devoir(texte="Lundi.", cachees_imposees=0, noms=noms, bareme=bareme)
    assert deballer(VERSION_1) == attendu
    with pytest.raises(ErreurBataille, match="plus récente"):
        deballer(VERSION_1.replace(": 1,", ": 2,"))
    with pytest.raises(ErreurBataille, match="abîmés"):
        deballer(VERSION_1[:-9])


def test_les_trois_exemples_sont_sur_20():
    chemins = sorted((RACINE / "exemples/devoirs").iterdir())
    carnet, origine, fournies = (fichier_ini.lire_le_fichier(str(un)) for un in chemins)
    assert carnet.total == origine.total == fournies.total == 20
    assert origine == Devoir(bareme=origine.bareme)
    assert (carnet.forme, fournies.classes_fournies) == ("carnet", ["Pile", "File"])
