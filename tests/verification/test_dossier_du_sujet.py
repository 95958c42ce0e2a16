"""Le dossier du sujet tel qu'un élève le laisse : avec des copies, ou mal encodé."""

import pytest

from bataille import verifier
from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir
from bataille.devoir.squelette import mettre_en_forme, squelette
from bataille.verification.source.programme import classer, trouver

VIDE, FINI = squelette(Devoir()), corrige(Devoir())
D_UN_BLOC = FINI["jeu.py"] + FINI["main.py"].replace("from jeu import", "# from jeu import")
COPIES = {
    "main_hugo.py": FINI["main.py"].replace("# Étape", "# Fin"),
    "main (1).py": FINI["main.py"],
    "partie.py": FINI["main.py"],
    "hugo/main.py": FINI["main.py"],
    "jeu_hugo.py": D_UN_BLOC,
}


def principal(sources):
    return classer("projet", sources)[0].principal


@pytest.mark.parametrize("copie", COPIES)
@pytest.mark.parametrize("main", [VIDE["main.py"], FINI["main.py"][:-1]], ids=["vide", "écrit"])
def test_une_copie_ne_passe_pas_avant_main(copie, main):
    assert principal({**FINI, "main.py": main, copie: COPIES[copie]}) == "main.py"


def test_a_cote_d_un_squelette_intact_le_fichier_de_l_eleve_compte():
    assert principal({**VIDE, "main_lea.py": D_UN_BLOC}) == "main_lea.py"


def test_un_carnet_fini_passe_avant_un_main_reste_vide(tmp_path):
    textes = {**VIDE, "jeu.py": FINI["jeu.py"], **mettre_en_forme(FINI, Devoir(forme="carnet"))}
    for nom, texte in textes.items():
        (tmp_path / nom).write_text(texte, "utf-8")
    assert trouver(tmp_path)[0].principal == "projet.ipynb"


@pytest.mark.parametrize(
    ("entete", "encodage", "remarques"),
    [
        ("", "cp1252", 1),
        ("", "utf-16", 1),
        ("", "utf-8-sig", 0),
        ("# coding: cp1252\n", "cp1252", 0),
    ],
)
def test_un_fichier_que_python_ne_decode_pas_est_signale(entete, encodage, remarques, tmp_path):
    (tmp_path / "jeu.py").write_text(VIDE["jeu.py"], "utf-8")
    (tmp_path / "main.py").write_text(entete + VIDE["main.py"], encodage)
    verification = verifier(tmp_path)
    dites = [une for une in verification.remarques if "UTF-8" in une]
    assert [une.split()[0] for une in dites] == ["main.py"] * remarques
    assert not verification.fautes
