"""Le dossier d'un élève, où reste ce que son partenaire lui a passé."""

import json

import pytest
from groupes import (
    BATAILLES,
    corriger,
    ecrire,
    former_la_classe,
    pdf,
    programme,
    ranger,
    recevoir,
    zipper,
)

from bataille.classe.classe import Classe
from bataille.classe.fiche_du_groupe import FicheDuGroupe, ecrire_la_fiche
from bataille.classe.listes import donner_la_liste
from bataille.devoir.devoir import Devoir
from bataille.devoir.gabarit import lire_le_modele
from bataille.devoir.squelette import code_de_depart

LEA, HUGO = "Léa Martin", "Hugo Petit"
DE_LEA, DE_HUGO = map(programme, BATAILLES[:2])
OUTILS = {"verifier.py": lire_le_modele("verifier.py.txt"), "sujet.html": ""}
SQUELETTE = code_de_depart(Devoir())


def fiche(eleve, *partenaires):
    return {"groupe.json": ecrire_la_fiche(FicheDuGroupe(eleve, partenaires))}


def carnet(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": [code["jeu.py"]]}]})


ZIP_DE_HUGO = zipper({**DE_HUGO, **fiche(HUGO, LEA), "rapport.pdf": pdf(["Par Hugo"])})
RESTES = {
    "un fichier": {"jeu_hugo.py": DE_HUGO["jeu.py"]},
    "deux fichiers": {
        "jeu_hugo.py": DE_HUGO["jeu.py"],
        "main_hugo.py": DE_HUGO["main.py"] + "print('Au revoir')\n",
    },
    "un dossier": ranger("hugo", DE_HUGO),
    "un zip": {f"{HUGO}.zip": ZIP_DE_HUGO},
    "un zip sans nom": {"projet.zip": ZIP_DE_HUGO},
}
EMBALLAGES = {
    "le dossier du sujet": lambda f: {f"{LEA}.zip": zipper(ranger("projet", {**f, **OUTILS}))},
    "le squelette seul": lambda f: ranger(LEA, f),
    "la page": lambda f: {f"{LEA}.zip": zipper({**f, **fiche(LEA, HUGO)})},
    "Moodle": lambda f: {f"{LEA}_1_assignsubmission_file/projet.zip": zipper(f)},
}


@pytest.mark.parametrize("liste", [[], [LEA, HUGO]], ids=["sans liste", "liste"])
@pytest.mark.parametrize("emballage", EMBALLAGES)
@pytest.mark.parametrize("reste", RESTES)
def test_chacun_a_son_programme_et_son_rapport(tmp_path, reste, emballage, liste):
    siens = {**DE_LEA, "rapport.pdf": pdf(["Par Léa"]), **RESTES[reste]}
    fichiers = {**EMBALLAGES[emballage](siens), f"{HUGO}.zip": ZIP_DE_HUGO}
    correction, examens = corriger(tmp_path, fichiers, liste)
    assert sorted(examens) == sorted(ligne.nom for ligne in correction.lignes) == [HUGO, LEA]
    assert (examens[LEA].code.sources, examens[HUGO].code.sources) == (DE_LEA, DE_HUGO)
    for ligne in correction.lignes:
        assert ligne.rendus == [examens[ligne.nom]] and len(ligne.rapports) == 1
    assert not correction.en_attente()
    assert not [une for une in correction.contradictions if une.cause.name == "FICHE_D_UN_AUTRE"]
    classe = correction.classe
    assert sum(len(rendu.fichiers) for rendu in classe.rendus if rendu.ecarte) >= len(RESTES[reste])
    avant = [(rendu.numero, rendu.ecarte) for rendu in classe.rendus]
    recevoir(classe, tmp_path / "rendus")
    assert [(rendu.numero, rendu.ecarte) for rendu in classe.rendus] == avant


def test_l_etape_qu_il_n_a_pas_ecrite_n_est_pas_prise_chez_un_autre(tmp_path):
    siens = {**DE_LEA, "main.py": SQUELETTE["main.py"]}
    fichiers = ranger(LEA, {**siens, **RESTES["deux fichiers"]})
    _correction, examens = corriger(tmp_path, fichiers, [LEA, HUGO])
    assert examens[LEA].code.sources == siens


def test_un_carnet_et_celui_du_partenaire(tmp_path):
    siens = {"projet.ipynb": carnet(DE_LEA), "projet_hugo.ipynb": carnet(DE_HUGO)}
    _correction, examens = corriger(tmp_path, ranger(LEA, siens), [LEA, HUGO])
    assert {nom: list(e.code.fichiers) for nom, e in examens.items()} == {LEA: ["projet.ipynb"]}


@pytest.mark.parametrize(
    "siens",
    [
        {**DE_LEA, "main.py": SQUELETTE["main.py"], "main_lea.py": DE_HUGO["main.py"]},
        {**DE_LEA, "main.py": "from jeu_hugo import *", "jeu_hugo.py": DE_HUGO["jeu.py"]},
        {**DE_LEA, "jeu_fini.py": DE_HUGO["jeu.py"], "main_lea.py": DE_HUGO["main.py"]},
        {"pile.py": "class Pile: ...", "bataille_hugo.py": "import random, pile"},
    ],
)
def test_ce_qui_est_peut_etre_son_programme_reste_dans_son_rendu(tmp_path, siens):
    _correction, examens = corriger(tmp_path, ranger(LEA, {**siens, **OUTILS}), [LEA, HUGO])
    assert {nom: set(e.code.sources) for nom, e in examens.items()} == {LEA: set(siens)}


def test_apprendre_le_nom_du_partenaire_ne_fait_pas_une_nouvelle_version(tmp_path):
    classe = former_la_classe(tmp_path, EMBALLAGES["Moodle"]({**DE_LEA, **RESTES["deux fichiers"]}))
    avant = classe.rendus_actifs
    donner_la_liste(classe, [LEA, HUGO])
    recevoir(classe, tmp_path / "rendus")
    assert classe.rendus_actifs == avant


@pytest.mark.parametrize(
    ("racine", "noms"),
    [
        ({**SQUELETTE, **OUTILS}, ["Ana"]),
        ({**DE_LEA, **OUTILS}, ["Ana", "Bob", "Eve"]),
        ({**DE_LEA, **fiche(LEA)}, ["Ana", "Bob", "Eve"]),
    ],
    ids=["le sujet", "le corrigé", "un rendu déballé"],
)
def test_une_classe_reste_une_classe(tmp_path, racine, noms):
    classe = Classe()
    zips = {f"{nom}.zip": zipper(DE_HUGO) for nom in noms}
    recevoir(classe, ecrire(tmp_path / "rendus", {**racine, **zips}))
    assert set(noms) <= {rendu.nom for rendu in classe.rendus_actifs}
