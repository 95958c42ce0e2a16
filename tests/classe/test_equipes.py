import pytest
from groupes import (
    BATAILLES,
    corriger,
    ecrire,
    eleve,
    examiner,
    former_la_classe,
    pdf,
    programme,
    ranger,
    recevoir,
    zipper,
)
from lanceur import RACINE
from sujets import squelette_d_origine

from bataille.classe import decisions
from bataille.classe.equipes import doute

UN, DEUX, TROIS = map(programme, BATAILLES)


def dossiers(**rendus):
    return {c: texte for nom, siens in rendus.items() for c, texte in ranger(nom, siens).items()}


def equipes(classe):
    return {eleve.nom: eleve.equipe for eleve in classe.eleves}


def test_le_meme_programme_fait_une_equipe_verifiee_une_fois(tmp_path):
    windows = {nom: f"\ufeff{code}".replace("\n", "\r\n") for nom, code in UN.items()}
    correction, examens = corriger(
        tmp_path,
        dossiers(
            Ana={**UN, "rapport.md": "moi", "capture.png": "1"},
            Bob=DEUX,
            Cleo={"projet.zip": zipper(ranger("bataille", windows)), "r.pdf": pdf([])},
            Dan={"r.pdf": pdf([])},
        ),
    )
    assert equipes(correction.classe) == {"Ana": 1, "Bob": 2, "Cleo": 1, "Dan": 3}
    assert len(correction.verifications.a_verifier()) == 2
    assert not any(examen.proches for examen in examens.values())


@pytest.mark.parametrize(
    ("avant", "apres", "ensemble"),
    [
        ("def jouer_pli", "# Bob Li, TG1\ndef jouer_pli", True),
        ("carte1 = tas1.defiler()", 'carte1 = tas1.defiler()  # l\'autre dit "non"', True),
        ("def en_file(pile):", 'def en_file(pile):\n    """Écrite par Bob."""', True),
        ('print("Bataille !")', 'print("Bataille ! # Bob")', False),
        ("carte1[0] > carte2[0]", "carte1[0] >= carte2[0]", False),
    ],
)
def test_des_commentaires_ne_separent_pas_une_equipe(avant, apres, ensemble, tmp_path):
    retouche = {**UN, "jeu.py": UN["jeu.py"].replace(avant, apres)}
    correction, examens = corriger(tmp_path, dossiers(Ana=UN, Bob=retouche))
    assert equipes(correction.classe) == {"Ana": 1, "Bob": 1 if ensemble else 2}
    assert bool(examens["Ana"].proches) != ensemble
    # Les numéros de ligne d'un verdict sont ceux du fichier de chacun.
    assert len(correction.verifications.a_verifier()) == 2


def test_des_donnees_differentes_sont_verifiees_a_part(tmp_path):
    code = {"main.py": "open('cartes.txt')"}
    fichiers = dossiers(Ana={**code, "cartes.txt": "1"}, Bob={**code, "cartes.txt": "2"})
    assert len(corriger(tmp_path, fichiers)[0].verifications.a_verifier()) == 2


def test_le_squelette_intact_ne_fait_pas_une_equipe(tmp_path):
    intact = {nom: squelette_d_origine(nom) for nom in UN}
    signe = {nom: f"# Cléo\n{code}" for nom, code in intact.items()}
    correction, examens = corriger(tmp_path, dossiers(Ana=intact, Bob=intact, Cleo=signe))
    assert equipes(correction.classe) == {"Ana": 1, "Bob": 2, "Cleo": 3}
    assert not examens["Ana"].proches


def test_un_squelette_deja_distribue_non_plus(tmp_path):
    """Ses docstrings et ses commentaires ne sont pas ceux d'aujourd'hui."""
    publie = {nom: (RACINE / f"tests/projet/publie/sujet/{nom}.txt").read_bytes() for nom in UN}
    actuel = {nom: squelette_d_origine(nom) for nom in UN}
    correction, examens = corriger(tmp_path, dossiers(Ana=publie, Bob=publie, Cleo=actuel))
    assert equipes(correction.classe) == {"Ana": 1, "Bob": 2, "Cleo": 3}
    assert not any(examen.proches for examen in examens.values())
    verifications = correction.verifications
    assert all(e <= verifications.empreinte_fournie for e in verifications.empreintes.values())


def test_le_professeur_corrige_les_equipes(tmp_path):
    classe = former_la_classe(tmp_path, dossiers(Ana=UN, Bob=UN, Cleo=UN, Dan={"r.pdf": pdf([])}))
    decisions.changer_d_equipe(classe, eleve(classe, "Cleo"), 9)
    decisions.changer_d_equipe(classe, eleve(classe, "Dan"), 1)
    recevoir(classe, tmp_path / "rendus")
    assert equipes(classe) == {"Ana": 1, "Bob": 1, "Cleo": 9, "Dan": 1}
    ana, _bob, cleo, dan = examiner(classe).examens.values()
    assert dan.code is ana.code
    assert cleo.proches == [("Ana", 1), ("Bob", 1)]
    decisions.changer_d_equipe(classe, eleve(classe, "Cleo"), None)
    assert equipes(classe)["Cleo"] == 1


def test_une_equipe_garde_son_numero_quand_la_classe_change(tmp_path):
    classe = former_la_classe(tmp_path, dossiers(Bob=UN, Cleo=DEUX))
    recevoir(classe, ecrire(tmp_path / "rendus", dossiers(Ana=DEUX, Abel=UN, Bob=TROIS)))
    assert equipes(classe) == {"Abel": 3, "Ana": 2, "Bob": 1, "Cleo": 2}


def test_on_ne_quitte_pas_une_equipe_notee_en_changeant_son_programme(tmp_path):
    classe = former_la_classe(tmp_path, dossiers(Ana=UN, Bob=UN, Cleo=DEUX))
    decisions.noter(classe, classe.equipes[1], "14")
    recevoir(classe, ecrire(tmp_path / "rendus", dossiers(Bob=TROIS)), reponse="remplacer")
    lignes = [(ligne.note.texte, ligne.a_revoir) for ligne in examiner(classe).lignes]
    assert lignes == [("14", True), ("14", True), ("", False)]


def test_le_programme_d_une_equipe_notee_ne_donne_pas_sa_note_en_silence(tmp_path):
    classe = former_la_classe(tmp_path, dossiers(Ana=UN, Bob=DEUX))
    decisions.noter(classe, classe.equipes[1], "14")
    recevoir(classe, ecrire(tmp_path / "Zoé Petit", UN))
    zoe = examiner(classe).lignes[-1]
    assert (zoe.nom, zoe.note.texte, zoe.a_revoir) == ("Zoé Petit", "14", True)


@pytest.mark.parametrize(
    ("noms", "attendu"),
    [
        (["Ana", "Bob", "Cléo"], ""),
        (["Ana", "Bob", "Cléo", "Dan"], "4 élèves"),
        (["Groupe 1", "Groupe 2"], "2 groupes"),
    ],
)
def test_une_equipe_trop_grande_est_a_regarder(noms, attendu, tmp_path):
    classe = former_la_classe(tmp_path, dossiers(**dict.fromkeys(noms, UN)))
    assert doute(classe.membres(1)).partition(" pour")[0] == attendu
