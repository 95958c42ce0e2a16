"""La correction suit le devoir du professeur : verdicts, code fourni et rapports."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from baremes import ANA, BAREME, Noteur, code, regler
from groupes import ecrire, examiner, pdf, ranger, recevoir, recit
from professeur import colonne, deposer, retour
from sujets import NOMS_DU_COURS, devoir_de

from bataille.bac_a_sable import rendu
from bataille.classe import libelles, sauvegarde
from bataille.classe.classe import Classe
from bataille.classe.correction import Correction
from bataille.classe.criteres import changer_le_devoir
from bataille.classe.feuille.ecriture import ecrire_la_feuille
from bataille.classe.travaux import tout_examiner
from bataille.classe.verifications import Verifications
from bataille.coeur.erreurs import ErreurBataille
from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir
from bataille.devoir.squelette import code_de_depart
from bataille.devoir.sujet import rapport_de_depart
from bataille.devoir.transport import ranger_dans
from bataille.outils.pyz import archiver
from bataille.verification.resultat import Verification
from bataille.verification.serialisation import emballer

AVEC_LE_COURS = "[devoir]\nstructures = cours.py\ncachees = 0\n" + NOMS_DU_COURS


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    return Noteur(tmp_path, monkeypatch, capsys)


def classe_de(devoir, dossier, fichiers):
    classe = Classe()
    changer_le_devoir(classe, devoir)
    recevoir(classe, ecrire(dossier / "rendus", fichiers))
    return classe


def test_la_classe_retient_son_devoir_et_ne_reverifie_que_s_il_le_faut(prof):
    prof.commencer()
    prof.reussir("r")
    assert list(prof.eleves[0]["points"]) == list(BAREME)
    prof.reussir("r", *regler({}, "[devoir]\ntitre = Autre\n[rapport]\npages = 2"))
    assert (prof.verifies, prof.eleves[0]["points"]) == (2, {})
    prof.reussir("r", *regler({}, "[devoir]\ncachees = 0"))
    assert prof.verifies == 4
    assert "ligne 2" in prof.echouer("r", *regler({}, "[devoir]\ncache = 0"))


def test_le_verdict_suit_le_devoir_du_professeur_et_non_celui_du_rendu(tmp_path):
    devoir = devoir_de(AVEC_LE_COURS)
    sans_le_module = {nom: corrige(devoir)[nom] for nom in ("jeu.py", "main.py")}
    trompeurs = {"bataille.pyz": ranger_dans(archiver(), Devoir()), "devoir.ini": ""}
    classe = classe_de(devoir, tmp_path, ranger("Ana", {**sans_le_module, **trompeurs}))
    tout_examiner(Verifications(classe), rendu.examiner, classe.resultats.__setitem__, print)
    (examen,) = examiner(classe).examens.values()
    assert (examen.programme.verdict, examen.programme.fournies) == ("correcte", (1, 2))


@pytest.mark.parametrize("dans_la_page", [False, True])
@pytest.mark.parametrize("forme", ["fichiers", "carnet"])
def test_le_code_de_depart_ne_fait_ni_equipe_ni_ressemblance(tmp_path, forme, dans_la_page):
    devoir = replace(devoir_de(AVEC_LE_COURS), forme=forme)
    depart = code_de_depart(devoir, dans_la_page)
    classe = classe_de(devoir, tmp_path, {**ranger("Ana", depart), **ranger("Bob", depart)})
    assert [eleve.equipe for eleve in classe.eleves] == [1, 2]
    assert not any(examen.proches for examen in examiner(classe).examens.values())


@pytest.mark.parametrize("debut", ["", "from cours import Pile\n"])
def test_a_plat_un_module_fourni_n_est_le_programme_de_personne(tmp_path, debut):
    devoir = devoir_de(AVEC_LE_COURS)
    modules = dict.fromkeys(["cours.py", "cours (1).py"], devoir.modules[0].code)
    programmes = {f"{nom}.py": f"{debut}import random\n{nom} = 1" for nom in ("Ana", "Bob")}
    classe = classe_de(devoir, tmp_path, {**modules, **programmes})
    assert [(r.nom, r.erreur) for r in classe.rendus_actifs] == [("Ana", None), ("Bob", None)]


def test_un_rapport_est_lu_d_apres_le_devoir(tmp_path):
    pytest.importorskip("pypdf")
    parties = ["Nos choix", "Bilan : ce que nous avons appris."]
    devoir = devoir_de(f"[rapport]\npages = 1\nparties = {' | '.join(parties)}")
    complet = pdf([parties[0], *recit(1, 1)], [f"2. {parties[1]}", *recit(2, 1)])
    classe = classe_de(devoir, tmp_path, {"Ana/r.pdf": complet, "Bob/r.pdf": pdf(parties[:1])})
    ana, bob = (libelles.etat(ligne.rapports[0]) for ligne in examiner(classe).lignes)
    assert ana.startswith("2 pages (au plus 1 demandée), les deux parties")
    assert f"pas de titre trouvé pour « {parties[1]} »" in bob
    changer_le_devoir(classe, replace(devoir, rapport=devoir.rapport._replace(pages=3)))
    assert not Verifications(classe).a_lire()
    changer_le_devoir(classe, devoir_de("[rapport]\npages = 0"))
    assert libelles.etat(examiner(classe).lignes[0].rapports[0]) == "2 pages"


def test_le_modele_du_devoir_est_reconnu(tmp_path):
    pytest.importorskip("pypdf")
    devoir = devoir_de("[rapport]\nparties = Nos choix | Difficultés rencontrées")
    lignes = rapport_de_depart(devoir).encode("cp1252", "ignore").decode("cp1252").splitlines()
    classe = classe_de(devoir, tmp_path, {"Ana/r.pdf": pdf(lignes)})
    assert examiner(classe).lignes[0].rapports[0].modele == "c'est encore le modèle"


def test_sans_rapport_demande_rien_ne_dit_qu_il_manque(prof):
    deposer({f"r/{ANA}/main.py": code("ffffff")})
    prof.reussir("r", *regler({}, "[rapport]\npages = 0"))
    assert "Aucun rapport" not in Path("correction/index.html").read_text("utf-8")
    assert "PDF" not in retour(ANA) and colonne("Rapports") == {ANA: ""}


@pytest.mark.parametrize(("pile", "attendu"), [("faite", '"";"non";"oui";""'), ("fausse", '"oui"')])
def test_la_feuille_ne_dit_non_que_pour_ce_qui_est_exige_et_montre(tmp_path, pile, attendu):
    classe = classe_de(Devoir(), tmp_path, {"Ana/main.py": "x = 1"})
    enonce = {"deux_fichiers": False, "pile": False, "file": True, "card": None}
    verdict = Verification("fautive", "", 1, "main.py", None, [], [], enonce, etapes=[pile] * 6)
    (cle,) = Verifications(classe).a_verifier()
    classe.resultats[cle] = emballer(replace(verdict, exige=("pile", "file")))
    texte = ecrire_la_feuille(examiner(classe)).decode()
    assert attendu in texte and texte.count('"non"') == attendu.count('"non"')


def test_une_classe_de_la_version_1_s_ouvre_en_entier(tmp_path):
    classe = classe_de(Devoir(), tmp_path, {"Ana/main.py": "x = 1"})
    classe.eleves[0].saisie.note, classe.echelle.maximum = "7", 10
    champs = json.loads(sauvegarde.decrire(classe))
    for nouveau in ("devoir_emballe", "anciens_criteres", "points_dans_les_retours", "echelle"):
        del champs[nouveau]
    for saisie in (champs["eleves"][0]["saisie"], champs["equipes"]["1"]):
        del saisie["points"]
    champs.update(version=1, bareme={"maximum": 10, "maximum_de_moodle": None, "mentions": []})
    relue = sauvegarde.relire(json.dumps(champs), classe.contenus)
    assert sauvegarde.decrire(relue) == sauvegarde.decrire(classe)


def test_un_devoir_abime_est_dit_des_l_ouverture():
    with pytest.raises(ErreurBataille, match="réglages du devoir sont abîmés"):
        sauvegarde.ouvrir(sauvegarde.en_fichier(Classe(devoir_emballe="?")), "tg1.bataille")


@pytest.mark.parametrize(
    ("reglages", "signales"),
    [("", ["Ana"]), ("[devoir]\ncachees = 2", ["Ana"]), ("[devoir]\ntitre = B\ncachees = 0", [])],
)
def test_le_squelette_d_un_autre_devoir_est_signale(reglages, signales, tmp_path):
    donne = code_de_depart(Devoir(cachees_imposees=0))
    assert "# Devoir n° b8e724 " in donne["jeu.py"]  # celle des rendus déjà écrits
    fichiers = {**ranger("Ana", donne), **ranger("Bob", code_de_depart(Devoir()))}
    correction = Correction(Verifications(classe_de(devoir_de(reglages), tmp_path, fichiers)))
    assert libelles.d_un_autre_devoir(correction) == signales
    assert any("mal jugés" in une for une in libelles.reserves(correction)) == bool(signales)
