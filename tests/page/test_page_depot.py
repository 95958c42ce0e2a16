"""Un dépôt ne remplace rien sans question, et le rapport reste à son élève."""

import json
import time

import pytest
from classe.groupes import FILE, PILE, completer, zipper
from eleve_sans_navigateur import HUGO, LEA, MOITIE_D_HUGO, MOITIE_DE_LEA, Eleve, Refus, libelles

from bataille.page.eleve.sujet import squelette

PERSONNELS = ("rapport.md", "rapport.pdf", "capture.png")


def au_travail(nom, partenaire, moitie):
    eleve = Eleve(nom, partenaire).commencer(moitie)
    eleve.ecrire({"rapport.md": f"{eleve.textes['rapport.md']}\nÉcrit par {nom}."})
    eleve.deposer({"rapport.pdf": f"%PDF {nom}", "capture.png": f"image de {nom}"})
    return eleve


@pytest.fixture
def lea():
    return au_travail(LEA, HUGO, MOITIE_DE_LEA)


@pytest.fixture
def hugo():
    return au_travail(HUGO, LEA, MOITIE_D_HUGO)


def test_le_zip_d_un_partenaire_se_reunit_et_dit_qui_a_ecrit_quoi(lea, hugo):
    avant = lea.textes
    suite = lea.deposer(hugo.zip(), "Réunir")
    assert "NotImplementedError" not in lea.textes["jeu.py"] + lea.textes["main.py"]
    assert "jouer_pli" in suite["annonce"] and suite["a_verifier"] == "programme"
    assert list(lea.textes) == list(avant)
    assert [lea.textes[nom] for nom in PERSONNELS[1:]] == [avant[nom] for nom in PERSONNELS[1:]]
    assert lea.fiche["auteurs"] == {"1": LEA, "2": LEA, **dict.fromkeys("3456", HUGO)}
    rapport = lea.textes["rapport.md"]
    assert f"| {LEA} | la Pile et la File |" in rapport
    assert f"| {HUGO} | la distribution, un pli, une bataille et la partie |" in rapport
    assert f"Auteur : {LEA}\n" in rapport and rapport.endswith(f"Écrit par {LEA}.")

    hugo.deposer(lea.zip(), "Réunir")
    assert "NotImplementedError" not in hugo.textes["jeu.py"]
    assert hugo.fiche["auteurs"] == lea.fiche["auteurs"]


@pytest.mark.parametrize(("tapes", "attendus"), [([], [HUGO]), (["hugo"], ["hugo"])])
def test_le_partenaire_dont_on_prend_le_code_entre_une_fois_dans_la_fiche(hugo, tapes, attendus):
    lea = Eleve(LEA, *tapes).commencer(MOITIE_DE_LEA)
    lea.deposer(hugo.zip(), "Réunir")
    assert lea.fiche["partenaires"] == [lea.fiche["auteurs"]["4"]] == attendus


@pytest.mark.parametrize("signe", [True, False], ids=["zip signé", "zip sans nom"])
def test_seul_le_choix_qui_le_dit_touche_au_rapport(lea, hugo, signe):
    if not signe:
        hugo.fiche = lea.fiche = None
    depart = lea.fichiers
    possibles = libelles(lea.deposer(hugo.zip()))
    assert lea.fichiers == depart and "tout reprendre" in possibles[-1]
    for libelle in possibles[:-1]:
        lea.fichiers = depart
        lea.deposer(hugo.zip(), libelle)
        assert f"Écrit par {HUGO}" not in str(lea.textes)
        assert [contenu for contenu in lea.textes.values() if isinstance(contenu, bytes)] == [
            f"image de {LEA}".encode(),
            f"%PDF {LEA}".encode(),
        ]
    lea.deposer(hugo.zip(), possibles[-1])
    assert (lea.textes, lea.fiche) == (hugo.textes, hugo.fiche)


def test_sur_une_page_vide_chacun_dit_qui_il_est(hugo):
    assert libelles(Eleve().deposer(hugo.zip())) == [
        *(f"Je suis {HUGO}", f"Je suis {LEA}", "Quelqu'un d'autre")
    ]
    chez_lui, lea, inconnu = Eleve(), Eleve(), Eleve()
    chez_lui.deposer(hugo.zip(), f"Je suis {HUGO}")
    assert (chez_lui.textes, chez_lui.fiche) == (hugo.textes, hugo.fiche)
    lea.deposer(hugo.zip(), f"Je suis {LEA}")
    assert (lea.fiche["eleve"], lea.fiche["partenaires"]) == (LEA, [HUGO])
    assert lea.textes == Eleve(LEA, HUGO).commencer(MOITIE_D_HUGO).textes
    inconnu.deposer(hugo.zip(), "Quelqu'un")
    assert (inconnu.textes, inconnu.fiche) == (Eleve().commencer(MOITIE_D_HUGO).textes, None)


def test_sur_un_squelette_intact_dire_son_nom_suffit(hugo):
    chez_lui, lea = Eleve().commencer(), Eleve().commencer()
    chez_lui.deposer(hugo.zip(), f"Je suis {HUGO}")
    assert chez_lui.textes == hugo.textes
    lea.deposer(hugo.zip(), f"Je suis {LEA}", "Réunir")
    assert f"Auteur : {LEA}\nGroupe : {LEA}, {HUGO}\n" in lea.textes["rapport.md"]


def test_son_propre_zip_ne_remplace_un_autre_travail_que_sur_demande(lea):
    archive, avant = lea.zip(), lea.textes
    lea.fiche["eleve"] = "MARTIN Lea"
    lea.ecrire({"main.py": "print('plus récent')"}, date=1000 * time.time() + 60_000)
    assert "plus ancien que" in lea.deposer(archive)["question"]
    assert libelles(lea.deposer(archive))[0] == "Reprendre ce zip"
    lea.deposer(archive, "Reprendre")
    assert lea.textes == avant


def test_le_rapport_d_un_partenaire_depose_seul_ne_change_rien(lea, hugo):
    avant = lea.textes
    suite = lea.deposer({"rapport (1).md": hugo.textes["rapport.md"]})
    assert lea.textes == avant and f"{HUGO} ne sont pas repris" in suite["annonce"]


@pytest.mark.parametrize(
    ("depose", "remplace", "ajoute"),
    [
        ("capture.png", "capture.png", "capture_2.png"),
        ("Capture.PNG", "capture.png", "Capture_2.PNG"),
        ("capture (1).png", "capture.png", "capture (1).png"),
        ("rapport Léa.pdf", "rapport.pdf", "rapport Léa.pdf"),
        ("jeu.py", "jeu.py", "jeu_2.py"),
        ("jeu (2).py", "jeu.py", "jeu (2).py"),
        ("rapport.md", "rapport.md", "rapport_2.md"),
    ],
)
def test_un_fichier_n_en_remplace_un_autre_que_sur_demande(lea, depose, remplace, ajoute):
    depart, avant = lea.fichiers, lea.textes
    neuf = "neuf" if isinstance(avant[remplace], str) else b"neuf"
    assert "question" in lea.deposer({depose: "neuf"})
    lea.deposer({depose: "neuf"}, f"Remplacer {remplace}")
    assert lea.textes == {**avant, remplace: neuf}
    lea.fichiers = depart
    lea.deposer({depose: "neuf"}, "Garder les deux")
    assert lea.textes == {**avant, ajoute: neuf}


def test_un_fichier_depose_et_jamais_retouche_est_protege_aussi():
    eleve = Eleve()
    eleve.deposer({"jeu.py": "a = 1"})
    assert "question" in eleve.deposer({"jeu.py": "a = 2"})
    assert eleve.deposer({"jeu.py": "a = 1"})["annonce"] == "Rien de nouveau dans ce dépôt."


def test_le_squelette_intact_se_remplace_sans_question():
    eleve = Eleve(LEA).commencer()
    eleve.deposer({"jeu.py": "a = 1", "main.py": "b = 2"})
    assert (eleve.textes["jeu.py"], eleve.textes["main.py"]) == ("a = 1", "b = 2")


def test_un_programme_inconnu_s_ajoute_ou_remplace_le_code_mais_pas_le_rapport(lea):
    avant = lea.textes
    lea.deposer({"guerre.py": "a = 1"}, "Remplacer tout mon code")
    assert lea.textes == {**{nom: avant[nom] for nom in PERSONNELS}, "guerre.py": "a = 1"}


def test_ce_que_les_deux_ont_ecrit_se_choisit(lea):
    autre_pile = completer(PILE.replace("self.", "self._"))
    depot, avant = {"jeu (1).py": autre_pile}, lea.textes
    (desaccord,) = lea.deposer(depot, "Réunir")["desaccords"]
    assert desaccord["titre"] == "Pile (jeu.py)" and desaccord["mien"] != desaccord["sien"]
    lea.deposer(depot, "Réunir", siens_choisis=[])
    assert lea.textes["jeu.py"] == avant["jeu.py"]
    lea.deposer(depot, "Réunir", siens_choisis=[desaccord["cle"]])
    assert desaccord["sien"].strip() in lea.textes["jeu.py"]
    assert desaccord["mien"].strip() not in lea.textes["jeu.py"]
    assert FILE.strip() in lea.textes["jeu.py"]


def test_un_fichier_illisible_attend_a_cote_puis_se_reunit(lea, hugo):
    juste = hugo.textes["jeu.py"]
    hugo.ecrire({"jeu.py": juste.replace("def distribuer(jeu):", "def distribuer(jeu)")})
    ligne = juste.split("\n").index("def distribuer(jeu):") + 1
    assert f"ligne {ligne}" in lea.deposer(hugo.zip(), "Réunir")["question"]
    suite = lea.deposer(hugo.zip(), "Réunir", "Garder son code")
    assert suite["a_ouvrir"] == "jeu_hugo.py"
    assert (lea.textes["jeu.py"], lea.textes["jeu_hugo.py"]) == (
        MOITIE_DE_LEA["jeu.py"],
        hugo.textes["jeu.py"],
    )
    garde = lea.trouver("jeu_hugo.py")
    with pytest.raises(Refus, match=f"jeu_hugo.py, ligne {ligne}"):
        lea.recevoir([garde], action="reunir_un_fichier_garde")
    garde["texte"] = juste
    lea.recevoir([garde], action="reunir_un_fichier_garde")
    assert "jeu_hugo.py" not in lea.textes and "NotImplementedError" not in lea.textes["jeu.py"]
    assert lea.fiche["auteurs"]["3"] == HUGO


def test_un_carnet_se_reunit_a_des_fichiers(lea):
    sources = [MOITIE_D_HUGO["jeu.py"], MOITIE_D_HUGO["main.py"].replace("from jeu import", "#")]
    carnet = json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]})
    lea.deposer({"hugo.ipynb": carnet}, "Réunir")
    assert "hugo.ipynb" not in lea.textes
    assert "NotImplementedError" not in lea.textes["jeu.py"] + lea.textes["main.py"]


def test_les_images_qu_ouvre_le_code_le_suivent(lea, hugo):
    hugo.ecrire({"dessin.py": "open('cartes/as.gif')"}).deposer({"cartes/as.gif": "GIF"})
    lea.deposer(hugo.zip(), "Réunir")
    assert lea.textes["cartes/as.gif"] == b"GIF"


def test_deux_zips_a_la_fois_sont_refuses(lea, hugo):
    with pytest.raises(Refus, match="un par un"):
        Eleve().deposer({**lea.zip(), **hugo.zip()})


def test_le_zip_d_une_page_publiee_se_rouvre_en_entier():
    contenus = {fichier["nom"]: fichier["texte"] + "\n# fin" for fichier in squelette("32")}
    contenus["groupe.json"] = '{"eleve": "des données à lui"}'
    eleve = Eleve()
    eleve.deposer({"projet.zip": zipper(contenus)})
    assert eleve.textes == {**contenus, "groupe.json": contenus["groupe.json"].encode()}


def test_sur_un_poste_partage_un_autre_nom_ne_signe_pas_d_office_le_travail(lea):
    depart, fiche = lea.fichiers, lea.fiche
    zoe = {"eleve": "Zoé Roux", "partenaires": [], "auteurs": {}}
    assert "question" not in lea.se_presenter({**fiche, "eleve": "Léa Martinn"})
    lea.fichiers, lea.fiche = depart, fiche
    lea.se_presenter(zoe, "Commencer")
    assert (lea.textes, lea.fiche) == (Eleve("Zoé Roux").commencer().textes, zoe)
    lea.fichiers, lea.fiche = depart, fiche
    lea.se_presenter(zoe, "C'est le mien")
    assert "Auteur : Zoé Roux" in lea.textes["rapport.md"] and "capture.png" in lea.textes
