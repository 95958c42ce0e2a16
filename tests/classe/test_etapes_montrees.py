"""L'état de chaque étape, dans tout ce qu'écrit la correction. Aucun programme n'est exécuté."""

import re
from dataclasses import replace
from pathlib import Path

import groupes
import pytest
from professeur import FEUILLE, Professeur, colonne, deposer, en_csv, feuille, remplir, retour

from bataille.classe import libelles, sauvegarde, verifications
from bataille.classe.correction import Correction
from bataille.classe.verifications import Verifications, cle_de
from bataille.cli import main
from bataille.cli.correction import execution
from bataille.verification import vue_html
from bataille.verification.resultat import Faute, Verification
from bataille.verification.serialisation import emballer

ENONCE = {"deux_fichiers": True, "pile": False, "file": True, "card": None}
LIBRE = Verification("correcte", "Aucune faute.", 30, "main.py", "tas", [], [], ENONCE)
A_CORRIGER = replace(
    LIBRE,
    verdict="fautive",
    fautes=[
        Faute("pile", "main.py", 1, None, 0, "depiler ne renvoie rien.", "", etape=1),
        Faute("pli", None, None, None, 0, "une carte est perdue.", "", etape=4),
    ],
    etape=1,
    etapes=["fausse", "faite", "faite", "fausse", "a_faire", None],
)
EN_COURS = replace(
    LIBRE,
    verdict="incomplete",
    resume="1 étape faite sur 6.",
    etape=1,
    etapes=["a_faire", "faite", "a_faire", "a_faire", None, None],
)
PAR_ELEVE = {"Ana": A_CORRIGER, "Bob": EN_COURS, "Zoé": LIBRE}
ETAPES_D_ANA = (
    "Étapes 1 et 4 à corriger ; étapes 2 et 3 faites ; étape 5 à écrire ; étape 6 non essayée."
)
FAUTES_D_ANA = [
    "Étape 1, main.py, ligne 1 : depiler ne renvoie rien.",
    "Étape 4 : une carte est perdue.",
]


def repondre(a_verifier, *_autres):
    for cle, code in a_verifier.a_verifier().items():
        nom = code.sources["main.py"].split()[0]
        a_verifier.classe.resultats[cle] = emballer(PAR_ELEVE[nom])


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    professeur = Professeur(tmp_path, monkeypatch, capsys)
    monkeypatch.setattr(execution, "tout_verifier", repondre)
    deposer({f"r/{nom}/main.py": f"{nom} = {rang}" for rang, nom in enumerate(PAR_ELEVE)})
    professeur.corriger("r")
    return professeur


def test_le_json_donne_les_etapes_et_celle_de_chaque_faute(prof):
    ana, _bob, zoe = (groupe["programme"] for groupe in prof.groupes)
    assert (ana["verdict"], ana["etapes"]) == ("fautive", A_CORRIGER.etapes)
    assert [faute["etape"] for faute in ana["fautes"]] == [1, 4]
    assert zoe["etapes"] == [None] * 6


def test_le_terminal_donne_les_etapes_avant_les_fautes(prof):
    assert main(["corriger", "r", "--oui"]) == 1
    sortie = prof.capsys.readouterr().out
    assert "\n    ".join(["Ana : à corriger", ETAPES_D_ANA, *FAUTES_D_ANA]) in sortie
    assert "Bob : étape 1 à écrire\n    Étapes 1, 3 et 4 à écrire ; étape 2 faite ;" in sortie
    assert "Zoé : correct\n\n" in sortie and "fauti" not in sortie


@pytest.mark.usefixtures("prof")
def test_la_feuille_met_les_etapes_dans_les_constats():
    assert colonne("Programme")["Ana"] == "à corriger"
    assert colonne("Constats")["Ana"] == " | ".join([ETAPES_D_ANA, *FAUTES_D_ANA])
    assert colonne("Constats")["Zoé"] == "Aucune faute."
    assert colonne("Étape") == {"Ana": "1", "Bob": "1", "Zoé": ""}
    assert colonne("Pile") == {"Ana": "", "Bob": "", "Zoé": "non"}


@pytest.mark.usefixtures("prof")
def test_la_vue_d_ensemble_a_six_marques_par_rendu_et_une_legende():
    index = Path("correction/index.html").read_text("utf-8")
    titres = re.findall(r'role="img" title="(.*?)"', index)
    assert len(titres) == 12
    assert titres[3:6] == [
        "Étape 4, un pli\u00a0: à corriger",
        "Étape 5, une bataille\u00a0: à écrire",
        "Étape 6, la partie\u00a0: non essayée",
    ]
    assert index.count("Chaque étape du sujet est") == index.count('class="exigences"') == 1


def test_sans_etape_essayee_il_n_y_a_pas_de_legende(prof):
    prof.reussir("r", "--ecarter", "Ana", "--ecarter", "Bob")
    assert 'class="marques' not in Path("correction/index.html").read_text("utf-8")


def test_une_pile_fausse_fait_taire_les_exigences_meme_hors_du_squelette():
    pile_fausse = replace(A_CORRIGER, etape=None)
    assert "Ce que demande l'énoncé" not in repr(pile_fausse)
    assert vue_html.exigences(pile_fausse) == ""
    assert "Ce que demande l'énoncé" in repr(LIBRE)
    assert vue_html.exigences(LIBRE)


@pytest.mark.usefixtures("prof")
def test_un_retour_donne_les_etapes_ou_les_exigences():
    mots = re.findall(r"<li data-etat.*?<span>(.*?)</span>", retour("Ana"))
    assert mots == ["à corriger", "faite", "faite", "à corriger", "à écrire", "non essayée"]
    assert "<h3>Étape 4\u00a0: une carte est perdue.</h3>" in retour("Ana")
    assert ['class="exigences"' in retour(nom) for nom in PAR_ELEVE] == [False, False, True]
    assert 'class="etapes"' not in retour("Zoé")


def test_le_retour_en_texte_donne_les_etapes(tmp_path):
    a_verifier = Verifications(groupes.former_la_classe(tmp_path, {"Ana/main.py": "Ana = 0"}))
    repondre(a_verifier)
    (examen,) = Correction(a_verifier).examens.values()
    assert libelles.verdict_pour_l_eleve(examen).splitlines() == [
        "Vérification automatique : à corriger.",
        ETAPES_D_ANA,
        *FAUTES_D_ANA,
    ]


def test_une_feuille_qui_disait_fautif_se_relit(prof, monkeypatch):
    with monkeypatch.context() as avant:
        avant.setitem(vue_html.VERDICTS, "fautive", "fautif")
        prof.corriger("r")
    assert colonne("Programme")["Ana"] == "fautif"
    FEUILLE.write_bytes(en_csv(remplir({"Ana": {"Note": "12"}})))
    _code, messages = prof.corriger("r")
    assert "(ancien)" not in messages
    assert (feuille()["Ana"]["Programme"], feuille()["Ana"]["Note"]) == ("à corriger", "12")


def test_un_resultat_garde_sans_les_etapes_est_refait(prof, monkeypatch):
    fichier = Path("correction/classe.bataille")
    classe = sauvegarde.ouvrir(fichier.read_bytes(), fichier.name)
    groupes.eleve(classe, "Ana").saisie.note = "12"
    ancien = emballer(LIBRE)
    del ancien["etapes"]
    with monkeypatch.context() as avant:
        avant.setattr(verifications, "_outil", lambda: "une version antérieure")
        classe.resultats = {cle_de(code): ancien for code in Verifications(classe).codes.values()}
    Path("tg1.bataille").write_bytes(sauvegarde.en_fichier(classe))
    prof.corriger("tg1.bataille")
    assert [eleve["note"] for eleve in prof.eleves] == [12, None, None]
    assert prof.groupes[0]["programme"]["etapes"] == A_CORRIGER.etapes
