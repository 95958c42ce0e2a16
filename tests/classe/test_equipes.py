import pytest
from groupes import BATAILLES, corriger, pdf, programme, ranger, zipper

from bataille.classe.equipes import Saisie
from bataille.classe.gabarit import modele

UN, DEUX, TROIS = map(programme, BATAILLES)


def classe(**rendus):
    return {c: texte for nom, siens in rendus.items() for c, texte in ranger(nom, siens).items()}


def equipes(groupes):
    return {nom: groupe.equipe for nom, groupe in groupes.items()}


def test_le_meme_programme_fait_une_equipe_verifiee_une_fois(tmp_path):
    windows = {nom: f"\ufeff{code}".replace("\n", "\r\n") for nom, code in UN.items()}
    correction, groupes = corriger(
        tmp_path,
        classe(
            Ana={**UN, "rapport.md": "moi", "capture.png": "1"},
            Bob=DEUX,
            Cleo={"projet.zip": zipper(ranger("bataille", windows)), "r.pdf": pdf([])},
            Dan={"r.pdf": pdf([])},
        ),
    )
    assert equipes(groupes) == {"Ana": 1, "Bob": 2, "Cleo": 1, "Dan": 3}
    assert len(correction.a_verifier()) == 2
    assert not any(groupe.proches or groupe.doute for groupe in groupes.values())


def test_des_donnees_differentes_sont_verifiees_a_part(tmp_path):
    code = {"main.py": "open('cartes.txt')"}
    fichiers = classe(Ana={**code, "cartes.txt": "1"}, Bob={**code, "cartes.txt": "2"})
    assert len(corriger(tmp_path, fichiers)[0].a_verifier()) == 2


def test_le_squelette_intact_ne_fait_pas_une_equipe(tmp_path):
    intact = {nom: modele(f"{nom}.txt") for nom in UN}
    _, groupes = corriger(tmp_path, classe(Ana=intact, Bob=intact))
    assert equipes(groupes) == {"Ana": 1, "Bob": 2} and not groupes["Ana"].proches


def test_le_professeur_corrige_les_equipes(tmp_path):
    fichiers = classe(Ana=UN, Bob=UN, Cleo=UN, Dan={"r.pdf": pdf([])})
    corriger(tmp_path, fichiers, memoire=(memoire := {}))
    _, groupes = corriger(
        tmp_path, fichiers, {"Cleo": Saisie(equipe="9"), "Dan": Saisie(equipe="1")}, memoire
    )
    assert equipes(groupes) == {"Ana": 1, "Bob": 1, "Cleo": 9, "Dan": 1}
    assert groupes["Dan"].code is groupes["Ana"].code
    assert groupes["Cleo"].proches == [("Ana", 1), ("Bob", 1)]


def test_une_equipe_garde_son_numero_quand_la_classe_change(tmp_path):
    memoire = {}
    corriger(tmp_path, classe(Bob=UN, Cleo=DEUX), memoire=memoire)
    _, groupes = corriger(tmp_path, classe(Ana=DEUX, Abel=UN, Bob=TROIS), memoire=memoire)
    assert equipes(groupes) == {"Abel": 3, "Ana": 2, "Bob": 1, "Cleo": 2}


@pytest.mark.parametrize(
    ("noms", "doute"),
    [
        (["Ana", "Bob", "Cléo"], ""),
        (["Ana", "Bob", "Cléo", "Dan"], "4 élèves"),
        (["Groupe 1", "Groupe 2"], "2 groupes"),
    ],
)
def test_une_equipe_trop_grande_est_a_regarder(noms, doute, tmp_path):
    _, groupes = corriger(tmp_path, classe(**dict.fromkeys(noms, UN)))
    assert {groupe.doute.partition(" pour")[0] for groupe in groupes.values()} == {doute}
