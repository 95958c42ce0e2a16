"""Ce que deux élèves écrivent vraiment : des désaccords, des notes, des aides, des essais."""

import re

import pytest
from lanceur import RACINE
from moities import (
    DEVOIRS,
    ETAPES,
    ORIGINE,
    ajouter,
    changer,
    ecrire,
    en_carnet,
    en_un_fichier,
    executer,
    remplir,
    reunis,
    titres,
)

from bataille.devoir.devoir import Devoir
from bataille.reunion import Illisible, reunir

VIDE, TOUT = ecrire(()), ecrire(ETAPES)
DEBUT, FIN = ecrire((1, 2)), ecrire((3, 4, 5, 6))
LIBRE = Devoir(forme="libre")
SES_ESSAIS = "jeu.py#des essais"


def partout(textes, avant, apres):
    return {nom: texte.replace(avant, apres) for nom, texte in textes.items()}


def test_un_desaccord_garde_le_mien_sauf_si_je_choisis_le_sien():
    miens = changer(DEBUT, "return self.elements.pop(0)", "return self.elements.pop(-1)  # à voir")
    siens = changer(TOUT, "    def defiler", "    # par la tête\n    def defiler")
    textes, reunion = reunis(miens, siens)
    (desaccord,) = reunion.desaccords
    assert (desaccord.fichier, desaccord.titre, desaccord.etape) == ("jeu.py", "File.defiler", 2)
    assert desaccord.mien.endswith("# à voir") and desaccord.sien.startswith("    # par la tête")
    assert textes == changer(TOUT, "elements.pop(0)", "elements.pop(-1)  # à voir")
    textes, choisie = reunis(miens, siens, choisis=[desaccord.cle])
    assert (textes, choisie.desaccords) == (siens, [desaccord])


def test_une_classe_se_reunit_methode_par_methode():
    miens = remplir(VIDE, "la classe Pile", "self.t = []")
    siens = remplir(
        miens, "Pile.depiler", "return self.t.pop()\n\n    def vider(self): self.t = []"
    )
    textes, reunion = reunis(remplir(miens, "Pile.empiler", "self.t.append(element)"), siens)
    assert textes == remplir(siens, "Pile.empiler", "self.t.append(element)")
    assert titres(reunion.apports) == ["Pile.depiler", "Pile.vider"]
    assert reunion.mes_etapes == [1]


def test_deux_classes_aux_attributs_differents_ne_se_melangent_pas():
    siens = partout(ecrire((1,)), "self.elements", "self.contenu")
    textes, reunion = reunis(DEBUT, siens)
    assert (textes, titres(reunion.desaccords)) == (DEBUT, ["Pile"])
    textes, _reunion = reunis(DEBUT, siens, choisis=[reunion.desaccords[0].cle])
    assert vars(executer(textes["jeu.py"])["Pile"]()) == {"contenu": []}
    assert "self.elements" not in textes["jeu.py"].partition("class File")[0]


def ancien_squelette():
    dossier = RACINE / "tests/projet/publie/sujet"
    return {nom: (dossier / f"{nom}.txt").read_text("utf-8") for nom in VIDE}


SANS_RIEN_DE_PLUS = {
    "des blancs": partout(partout(TOUT, ":\n", ":  \n\n"), "\n\n\n", "\n"),
    "des tabulations": partout(TOUT, "    ", "\t"),
    "un ancien squelette": ancien_squelette(),
    "52 cartes": ecrire((), Devoir(jeu_impose="52")),
    "54 cartes": ecrire((1,), Devoir(jeu_impose="54")),
    "pass": {nom: re.sub("raise Not.*", "pass", texte) for nom, texte in VIDE.items()},
    "...": {nom: re.sub("raise Not.*", "...", texte) for nom, texte in VIDE.items()},
    "des fonctions effacées": {"jeu.py": DEBUT["jeu.py"].partition("# Étape 3")[0]},
    "un encodage": {"jeu.py": "# -*- coding: cp1252 -*-\n" + DEBUT["jeu.py"]},
}


@pytest.mark.parametrize("cas", SANS_RIEN_DE_PLUS)
def test_ce_qui_n_est_pas_un_changement(cas):
    reunion = reunir(TOUT, SANS_RIEN_DE_PLUS[cas], ORIGINE)
    assert (reunion.textes, reunion.apports, reunion.desaccords) == ({}, [], [])
    assert reunir(SANS_RIEN_DE_PLUS[cas], TOUT, ORIGINE).desaccords == []


def test_une_fonction_que_j_ai_effacee_ne_revient_qu_ecrite():
    miens = {**DEBUT, "jeu.py": DEBUT["jeu.py"].partition("\n\n\ndef jouer_bataille")[0] + "\n"}
    assert reunis(miens, VIDE)[0] == miens
    assert reunis(miens, FIN)[0] == TOUT


def test_un_commentaire_qu_un_seul_ajoute_est_pris_sans_etre_annonce():
    commente = changer(TOUT, "    file = File()", "    file = File()  # vide au départ")
    textes, reunion = reunis(TOUT, commente)
    assert (textes, reunion.apports, reunion.desaccords) == (commente, [], [])
    assert reunis(commente, TOUT)[0] == commente
    autre = changer(TOUT, "    file = File()", "    file = File()  # la nouvelle")
    assert titres(reunis(commente, autre)[1].desaccords) == ["en_file"]


@pytest.mark.parametrize(
    ("avant", "apres"),
    [
        ("\n\nRemplacez", "\nNOTE\n\nRemplacez"),
        ("import random", "# NOTE\nimport random"),
        ("import random", "import random  # NOTE"),
        ("class Pile:", "# NOTE\nclass Pile:"),
        ('"""Crée une file vide."""', '"""Crée une file vide. NOTE"""'),
        ("    def depiler", "    # NOTE\n    def depiler"),
        ("\n\n\n# Étape 2", "\n    # NOTE\n\n\n# Étape 2"),
        ("# Étape 3", "# NOTE\n\n# Étape 3"),
        ("# Étape 3", "'''\nNOTE\n'''\n\n# Étape 3"),
        ("# Étape 3 : la distribution", "# Étape 3 : la distribution (NOTE)"),
        ("def distribuer(jeu):", "def distribuer(jeu):  # NOTE"),
        ("MAX_PLIS = 10000  #", "MAX_PLIS = 10000  # NOTE :"),
        ("# Jouez des plis", "# NOTE\n# Jouez des plis"),
    ],
)
def test_aucune_note_ne_se_perd(avant, apres):
    for les_miennes, les_siennes in [(DEBUT, FIN), (FIN, DEBUT)]:
        for textes, reunion in [
            reunis(changer(les_miennes, avant, apres), les_siennes),
            reunis(les_miennes, changer(les_siennes, avant, apres)),
        ]:
            assert "".join(textes.values()).count("NOTE") == 1
            assert reunion.desaccords == []
            assert reunir(textes, TOUT, ORIGINE).apports == []


AVEC_DES_AIDES = remplir(
    changer(
        VIDE,
        "import random\n",
        "import random\nfrom functools import lru_cache\n"
        "from math import sqrt  # pour la racine\n\n"
        "BASE = sqrt(16)\n\n\n@lru_cache()\ndef double():\n    return 2 * BASE\n",
    ),
    "creer_jeu",
    "return double()",
)


@pytest.mark.parametrize("forme", [dict, en_carnet])
def test_les_aides_et_les_importations_suivent_leur_code(forme):
    textes, reunion = reunis(DEBUT, forme(AVEC_DES_AIDES))
    assert executer(textes["jeu.py"])["creer_jeu"]() == 8
    assert "from math import sqrt  # pour la racine\n" in textes["jeu.py"]
    assert titres(reunion.apports) == ["creer_jeu", "BASE", "double"]


def test_les_aides_d_une_version_refusee_restent_chez_lui():
    siens = ajouter(AVEC_DES_AIDES, "jeu.py", "\nprint(double())\n")
    textes, reunion = reunis(TOUT, siens, choisis=[SES_ESSAIS])
    assert textes == ajouter(TOUT, "jeu.py", "\n# print(double())\n")
    textes, _reunion = reunis(TOUT, siens, choisis=[reunion.desaccords[0].cle])
    assert executer(textes["jeu.py"])["creer_jeu"]() == 8


@pytest.mark.parametrize("forme", [dict, en_carnet, en_un_fichier])
def test_main_importe_ce_dont_son_programme_se_sert(forme):
    siens = changer(FIN, "    plis += 1", "    plis += 1\n    time.sleep(comparer(*CARTES[:2]))")
    siens = changer(siens, "jouer_pli\n\nMAX", "jouer_pli, CARTES, comparer\n\nMAX")
    textes, _reunion = reunis(DEBUT, forme(changer(siens, "MAX_PLIS =", "import time\nMAX_PLIS =")))
    assert "en_file, jouer_pli, CARTES, comparer\nimport time\n\nMAX_PLIS" in textes["main.py"]
    assert textes["jeu.py"] == TOUT["jeu.py"]


def test_le_nom_de_son_module_ne_le_suit_pas():
    principal = "import jeu_lea as j\n\nwhile True:\n    j.jouer_pli(j.File(), j.File())\n"
    siens = {"jeu_lea.py": FIN["jeu.py"], "lancer.py": principal}
    textes, _reunion = reunis(DEBUT, siens)
    assert textes.keys() == DEBUT.keys()
    assert "en_file, jouer_pli, File\n" in textes["main.py"]
    assert textes["main.py"].endswith("while True:\n    jouer_pli(File(), File())\n")


def test_son_importation_ne_cache_pas_la_mienne():
    siens = changer(
        partout(ecrire((3,)), "random.shuffle(", "shuffle("),
        "import random",
        "from random import *",
    )
    jeu = executer(reunis(DEBUT, siens)[0]["jeu.py"])
    assert len(jeu["creer_jeu"]().elements) == 32 and jeu["random"].__name__ == "random"
    assert callable(jeu["random"].shuffle)


def test_deux_importations_du_meme_nom_sont_un_desaccord():
    miens, siens = (
        changer(VIDE, "import random", un) for un in ("import time", "from time import time")
    )
    textes, reunion = reunis(miens, siens)
    assert (textes, titres(reunion.desaccords)) == (miens, ["l'importation de time"])
    textes, _reunion = reunis(miens, siens, choisis=[reunion.desaccords[0].cle])
    assert callable(executer(textes["jeu.py"])["time"])


@pytest.mark.parametrize("le_mien", ["    ", "\t", "  "])
@pytest.mark.parametrize("le_sien", ["    ", "\t", "  ", "   "])
def test_son_code_prend_mon_retrait(le_mien, le_sien):
    def indenter(textes, retrait):
        return {
            n: re.sub(r"(?m)^(    )+", lambda r: retrait * (len(r[0]) // 4), t)
            for n, t in textes.items()
        }

    textes, _reunion = reunis(
        indenter(ecrire((1, 3)), le_mien), indenter(ecrire((2, 4, 5, 6)), le_sien)
    )
    assert textes == indenter(TOUT, le_mien)


def test_un_texte_de_plusieurs_lignes_garde_son_retrait():
    siens = remplir(partout(VIDE, "    ", "\t"), "creer_jeu", 'return """a\n\tb"""')
    assert executer(reunis(DEBUT, siens)[0]["jeu.py"])["creer_jeu"]() == "a\n\tb"


def test_les_essais_de_chacun_restent_au_bas_de_jeu():
    les_miens = "\n\np = Pile()\nprint(p.est_vide())\n"
    les_siens = '\nif __name__ == "__main__":\n    jouer_pli(File(), File())\n'
    miens, siens = ajouter(DEBUT, "jeu.py", les_miens), ajouter(FIN, "jeu.py", les_siens)
    textes, _reunion = reunis(miens, siens, choisis=[SES_ESSAIS])
    assert textes == ajouter(TOUT, "jeu.py", les_miens + les_siens)
    assert reunir(textes, siens, ORIGINE).desaccords == []


def test_ses_essais_font_une_question_par_fichier_et_restent_chez_lui():
    siens = changer(FIN, "# Étape 4", "print(3)  # pour voir\n\n# Étape 4")
    textes, reunion = reunis(DEBUT, ajouter(siens, "jeu.py", "print(4)\n"))
    assert textes == TOUT
    assert [(un.cle, un.mien, un.sien) for un in reunion.desaccords] == [
        (SES_ESSAIS, "", "print(3)  # pour voir\nprint(4)")
    ]


def test_ce_qui_prepare_les_variables_de_son_code_n_est_pas_un_essai():
    debut = "NOMS = {}\nfor v in VALEURS:\n    NOMS[v] = 1\nun, deux = 1, 2\nprint(NOMS)\n"
    siens = remplir(VIDE, "creer_jeu", "return len(NOMS) + deux")
    textes, reunion = reunis(DEBUT, changer(siens, "# Étape 3", debut + "# Étape 3"))
    assert executer(textes["jeu.py"])["creer_jeu"]() == 10
    assert [un.sien for un in reunion.desaccords] == ["print(NOMS)"]


@pytest.mark.parametrize("place", ["\n# Étape 6", "raise Not"])
def test_des_essais_autour_de_son_raise_ne_sont_pas_une_partie(place):
    siens = changer({"main.py": VIDE["main.py"]}, place, "print(tas1)\n" + place)
    textes, reunion = reunis(TOUT, siens)
    assert (textes, titres(reunion.desaccords)) == (TOUT, ["des essais"])
    assert reunion.desaccords[0].sien == "print(tas1)"
    principal = reunis(TOUT, siens, choisis=[reunion.desaccords[0].cle])[0]["main.py"]
    assert (
        principal.index("tas1, tas2 =") < principal.index("print(tas1)") < principal.index("while")
    )


def test_sa_partie_compte_meme_s_il_a_laisse_le_raise():
    siens = ajouter(VIDE, "main.py", "while True:\n    jouer_pli(tas1, tas2)\n")
    assert titres(reunis(TOUT, siens)[1].desaccords) == ["le programme principal"]


def test_le_code_fourni_qu_il_a_change_n_est_pas_pris_sans_question():
    abimes = {nom: t.encode("cp1252", "replace").decode("cp1252") for nom, t in FIN.items()}
    textes, reunion = reunis(DEBUT, abimes)
    assert textes == TOUT
    assert [(un.titre, un.autre_nom) for un in reunion.desaccords] == [
        ("COULEURS", ""),
        ("Card", ""),
    ]
    textes, _reunion = reunis(DEBUT, abimes, choisis=["jeu.py#COULEURS"])
    assert executer(textes["jeu.py"])["COULEURS"] == ["?"] * 4


def test_des_essais_allonges_ne_sont_pas_repetes():
    miens = ajouter(DEBUT, "jeu.py", "\n\np = Pile()\n")
    siens = ajouter(miens, "jeu.py", "print(p.est_vide())\n")
    assert reunis(miens, siens, choisis=[SES_ESSAIS])[0] == siens


def test_deux_programmes_principaux_sont_un_seul_desaccord():
    siens = partout(TOUT, "plis", "tours")
    textes, reunion = reunis(TOUT, {"main.py": partout(siens, "des tours", "des plis")["main.py"]})
    (desaccord,) = reunion.desaccords
    assert (desaccord.fichier, desaccord.titre, desaccord.etape) == (
        "main.py",
        "le programme principal",
        6,
    )
    assert "plis += 1" in desaccord.mien and "tours += 1" in desaccord.sien
    assert "tours += 1" not in textes["main.py"]


def test_son_programme_arrive_apres_la_fonction_qu_il_appelle():
    partie = "def main():\n    while MAX_PLIS:\n        jouer_pli(tas1, tas2)\n\n\n"
    partie += 'if __name__ == "__main__":\n    main()'
    siens = remplir(VIDE, "la partie", partie)
    textes, _reunion = reunis(DEBUT, en_un_fichier(siens))
    assert textes == {**DEBUT, "main.py": siens["main.py"]}


def test_d_une_fonction_definie_deux_fois_la_derniere_ecrite_compte():
    siens = ajouter(
        remplir(VIDE, "en_file", "return 1"), "jeu.py", "\n\ndef en_file(pile):\n    return 2\n"
    )
    textes, _reunion = reunis(ajouter(DEBUT, "jeu.py", "\n\ndef en_file(pile):\n    pass\n"), siens)
    assert executer(textes["jeu.py"])["en_file"](None) == 2
    assert "#     return 1\n" in textes["jeu.py"]


def test_les_magies_ne_restent_que_dans_un_carnet():
    siens = changer(en_carnet(FIN), "import random\n", "%matplotlib inline\n!ls\nimport random\n")
    siens = changer(siens, "    jeu = Pile()", "    !echo ici\n    jeu = Pile()")
    fichiers, _reunion = reunis(DEBUT, siens)
    assert len(executer(fichiers["jeu.py"])["creer_jeu"]().elements) == 32
    assert "# !ls\n" in fichiers["jeu.py"] and "verifier_le_carnet" not in str(fichiers)
    essais = ["projet.ipynb#des essais"]
    (carnet,) = reunis(en_carnet(DEBUT), siens, DEVOIRS["carnet"], essais)[0].values()
    assert "\n%matplotlib inline\n!ls\n" in carnet and "    !echo ici\n" in carnet


def test_un_module_que_je_n_ai_pas_est_ajoute():
    outils = "def double(n):\n    return 2 * n\n"
    siens = remplir(
        changer(VIDE, "import random", "import random\nimport outils"),
        "en_file",
        "return outils.double(2)",
    )
    textes, reunion = reunis(VIDE, {**siens, "outils.py": outils})
    assert textes == {**siens, "outils.py": outils}
    assert titres(reunion.apports) == ["en_file", "le fichier outils.py"]


def test_sa_classe_rangee_a_part_rejoint_la_mienne():
    pile = "class Pile" + DEBUT["jeu.py"].split("class Pile")[1].split("\n\n# Étape 2")[0]
    jeu = ecrire((3,))["jeu.py"]
    jeu = jeu[: jeu.index("class Pile")] + "from pile import Pile\n" + jeu[jeu.index("# Étape 2") :]
    assert reunis(VIDE, {"jeu.py": jeu, "pile.py": pile})[0] == ecrire((1, 3))


def test_son_ancienne_copie_est_gardee_a_part():
    copie = changer(DEBUT, "pop(0)", "pop(1)")["jeu.py"]
    textes, _reunion = reunis(FIN, {**DEBUT, "jeu (1).py": copie})
    assert textes == {**TOUT, "jeu (1).py": copie}


def test_sans_squelette_les_noms_suffisent():
    miens = {"a.py": "def un():\n    return 1\n\n\ndef deux():\n    pass\n"}
    siens = {"b.py": "def deux():\n    return 2\n\n\nwhile deux() < 2:\n    print(2)\n"}
    textes, reunion = reunis(miens, siens, LIBRE)
    assert textes == {"a.py": "def un():\n    return 1\n\n\n" + siens["b.py"]}
    assert titres(reunion.apports) == ["deux", "le programme principal"]


@pytest.mark.parametrize("miens", [{}, {"jeu.py": ""}])
def test_un_projet_vide_recoit_tout(miens):
    assert len(executer(reunis(miens, TOUT)[0]["jeu.py"])["creer_jeu"]().elements) == 32


def test_son_fichier_illisible_reste_dehors_et_le_reste_entre():
    siens = changer(FIN, "def en_file(pile):", "def en_file(pile)")
    ligne = siens["jeu.py"].split("\n").index("def en_file(pile)") + 1
    textes, reunion = reunis(DEBUT, siens)
    assert reunion.illisibles == [Illisible("jeu.py", ligne, False, "jeu.py")]
    assert textes == {**DEBUT, "main.py": TOUT["main.py"]}


def test_mon_fichier_illisible_ne_recoit_rien():
    miens = changer(DEBUT, "class File:", "class File")
    ligne = miens["jeu.py"].split("\n").index("class File") + 1
    textes, reunion = reunis(miens, en_carnet(FIN))
    assert (textes, reunion.illisibles) == (
        miens,
        [Illisible("jeu.py", ligne, True, "projet.ipynb")],
    )


def test_un_fichier_illisible_garde_a_cote_ne_gene_pas():
    garde = {"jeu_lea.py": FIN["jeu.py"] + "def (", "verifier.py": "'bataille.pyz'"}
    assert reunis({**garde, **DEBUT}, FIN)[0] == {**garde, **TOUT}


def test_sans_squelette_deux_parties_sont_un_desaccord_mais_pas_l_essai_d_une_pile():
    pile = "import random\n\n\nclass Pile(list):\n    vide = False\n\n\n"
    miens = {"a.py": pile + "p = Pile()\nrandom.shuffle(p)\nwhile p:\n    p.pop()\n"}
    siens = {"b.py": pile + "q = Pile()\nwhile q:\n    q.pop()\n"}
    assert titres(reunis(miens, siens, LIBRE)[1].desaccords) == ["des essais"]
    textes, reunion = reunis(miens, changer(siens, "while", "random.shuffle(q)\nwhile"), LIBRE)
    assert (textes, titres(reunion.desaccords)) == (miens, ["le programme principal"])


def test_mon_carnet_passe_avant_un_squelette_reste_vide():
    textes, _reunion = reunis({**VIDE, **en_carnet(DEBUT, "moi.ipynb")}, FIN)
    assert textes == {**VIDE, **en_carnet(TOUT, "moi.ipynb")}
