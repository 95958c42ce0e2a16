"""Après un changement du corrigé : python tests/classe/test_proximite.py"""

import json
import shutil
import textwrap
from pathlib import Path

import groupes
import pytest

from bataille.classe.empreintes import empreinte, empreinte_du_dossier
from bataille.classe.gabarit import modele
from bataille.classe.proximite import CORRIGE, rapprocher

RACINE = Path(__file__).resolve().parents[2]
REPONSE = [chemin.read_text("utf-8") for chemin in RACINE.glob("exemples/corrige/*.py")]


def empreinte_du_corrige():
    return textwrap.fill(" ".join(f"{n:08x}" for n in sorted(empreinte(REPONSE))), 99) + "\n"


def signales(**programmes):
    proches = rapprocher({nom: empreinte(codes) for nom, codes in programmes.items()})
    return {nom: [proche.nom for proche in siens] for nom, siens in proches.items() if siens}


def test_l_empreinte_livree_est_celle_du_corrige():
    assert modele("reponse.txt") == empreinte_du_corrige(), __doc__


@pytest.mark.parametrize("python", ["python3.8", "python-recent"])
def test_elle_ne_depend_pas_de_la_version_de_python(python):
    from lanceur import lancer

    if not shutil.which(python):
        pytest.skip(f"{python} n'est pas installé")
    code = "import bataille.classe.empreintes as e; print(sorted(e.empreinte_du_dossier(e.Path('exemples/corrige'))))"  # noqa: E501
    fini = lancer("-c", code, commande=[python], dossier=RACINE)
    assert json.loads(fini.stdout) == sorted(empreinte(REPONSE))


def test_le_squelette_et_ses_etapes_evidentes_ne_rapprochent_personne():
    finis = {f"fini{n}": groupes.programme(b).values() for n, b in enumerate(groupes.BATAILLES)}
    en_cours = {f"etape{n}": [groupes.completer(*groupes.ETAPES[:n])] for n in range(5)}
    assert signales(**finis, **en_cours, intact=en_cours["etape0"], pareil=en_cours["etape3"]) == {}


def test_les_copies_deguisees_sont_signalees():
    un, autre = (groupes.programme(bataille).values() for bataille in groupes.BATAILLES[:2])
    copie, triche = map(groupes.deguiser, un), map(groupes.deguiser, REPONSE)
    assert signales(un=un, autre=autre, copie=copie, triche=triche) == {
        "un": ["copie"],
        "copie": ["un"],
        "triche": [CORRIGE],
    }


def test_un_carnet_vaut_ses_fichiers_meme_avec_une_cellule_cassee(tmp_path):
    cellules = [{"cell_type": "code", "source": code} for code in ["!pip (", "'''\0", *REPONSE]]
    groupes.ecrire(tmp_path, {"a.ipynb": json.dumps({"cells": cellules}), "b.ipynb": "{"})
    assert empreinte_du_dossier(tmp_path) == empreinte(REPONSE)


if __name__ == "__main__":
    (RACINE / "bataille/classe/modeles/reponse.txt").write_text(empreinte_du_corrige())
