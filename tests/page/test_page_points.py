"""Le devoir et les points, dans « Corriger une classe »."""

from base64 import b64decode
from pathlib import Path

import pytest
from classe.baremes import code, verdict
from classe.groupes import ecrire, programme, ranger, zipper
from professeur import en_csv, lire_un_csv
from sujets import devoir_de

from bataille.classe.questions import Question
from bataille.coeur.erreurs import ErreurBataille
from bataille.devoir.transport import emballer
from bataille.page.preparation import fichiers
from bataille.page.professeur.bureau import Bureau

BAREME = "[bareme]\nLes structures = 4 équipe étapes 1 2\nOral <b> = 6 élève\n"
NOTE = emballer(devoir_de(BAREME))
RENOMME = emballer(devoir_de(BAREME.replace("Oral <b>", "Soutenance")))


@pytest.fixture
def bureau(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return Bureau()


@pytest.fixture
def rendus(tmp_path):
    travaux = {"Ana/main.py": code("ffaaaa"), "Bob/main.py": code("faaaaa")}
    return str(ecrire(tmp_path / "depot", {"rendus.zip": zipper(travaux)}))


def points(bureau):
    lignes = lire_un_csv(bureau.exporter("notes.csv")["piece_jointe"])
    return [ligne[1:] for ligne in lignes[1:]]


def test_une_nouvelle_classe_prend_le_devoir_prepare_et_le_garde(bureau, rendus, tmp_path):
    bureau.preparer("", "son barème est faux")
    assert "son barème est faux" in bureau.montrer()["devoir"]["resume"]
    with pytest.raises(ErreurBataille, match="son barème est faux"):
        bureau.recevoir(rendus)
    bureau.preparer(RENOMME, "")
    bureau.recevoir(str(ecrire(tmp_path / "liste", {"liste.txt": "Ana\nBob"})))  # puis il annule
    bureau.preparer(NOTE, "")
    assert "barème sur 10" in bureau.montrer()["devoir"]["resume"]
    bureau.recevoir(rendus)
    fichier = Path(bureau.enregistrer(bureau.courante.id)["piece_jointe"]).read_bytes()
    bureau.preparer("", "son barème est faux")
    bureau.inscrire("Ana\nBob")
    assert bureau.devoir() == NOTE
    bureau.fermer()
    bureau.recevoir(str(ecrire(tmp_path / "classe", {"tg1.bataille": fichier})))
    assert bureau.devoir() == NOTE


@pytest.mark.parametrize("choisi", ["", RENOMME])
def test_le_devoir_donne_a_une_classe_vide_passe_avant_celui_de_la_page(bureau, rendus, choisi):
    bureau.preparer(NOTE, "")
    bureau.modifier_le_devoir(bureau.courante.id, choisi)
    bureau.recevoir(rendus)
    assert bureau.devoir() == choisi


def test_une_feuille_deposee_apres_un_changement_de_bareme_ne_perd_rien(bureau, rendus, tmp_path):
    bureau.preparer(NOTE, "")
    bureau.recevoir(rendus)
    for cle, a_verifier in bureau.courante.verifications.a_verifier().items():
        assert bureau.extraire(cle)[2] == ""  # le barème n'y change rien
        bureau.retenir(bureau.courante.id, cle, verdict(a_verifier.sources["main.py"]))
    feuille = lire_un_csv(bureau.exporter("correction.csv")["piece_jointe"])
    feuille[1][feuille[0].index("Oral <b>")] = "5"
    assert bureau.modifier_le_devoir(bureau.courante.id, RENOMME) == []
    bureau.accepter("classe", "")
    bureau.recevoir(str(ecrire(tmp_path / "feuille", {"correction.csv": en_csv(feuille)})))
    assert [garde[0] for garde in bureau.montrer()["devoir"]["gardes"]] == ["Oral <b>"]
    with pytest.raises(Question, match="renommé"):
        bureau.reporter_les_points("Oral <b>")
    bureau.reporter_les_points("Oral <b>", "Soutenance")
    assert points(bureau) == [["9", "4", "5"], ["", "2", ""]]


def test_seul_le_critere_qui_a_son_pareil_est_dit_renomme(bureau, rendus):
    bureau.preparer(NOTE, "")
    bureau.recevoir(rendus)
    for saisie in bureau.classe.equipes.values():
        saisie.mettre_les_points("Les structures", "3")
    bureau.classe.eleves[0].saisie.mettre_les_points("Oral <b>", "5")
    seul = emballer(devoir_de("[bareme]\nSoutenance = 6 élève"))
    assert bureau.modifier_le_devoir(bureau.courante.id, seul) == ["Oral <b>"]


@pytest.mark.parametrize("quoi", ["dossier", "reglages"])
def test_le_devoir_depose_parmi_les_rendus_n_est_pas_un_eleve(quoi, bureau, rendus, tmp_path):
    bureau.recevoir(rendus)
    fichier = fichiers.exporter(NOTE, quoi)
    depot = str(ecrire(tmp_path / "devoir", {fichier["nom"]: b64decode(fichier["base64"])}))
    with pytest.raises(Question, match="est-il le devoir") as question:
        bureau.recevoir(depot)
    oui, *non = question.value.reponses
    if non:
        bureau.recevoir(depot, *non)
    assert (bureau.devoir(), len(bureau.classe.rendus)) == ("", 2 + len(non))
    bureau.recevoir(depot, oui)
    assert (bureau.devoir(), len(bureau.classe.rendus)) == (NOTE, 2 + len(non))


def test_du_bareme_aux_notes(professeur, tmp_path):
    page = professeur.page
    rendus = {**ranger("Ana et Tom", programme()), "Zoé/main.py": "1 / 0"}
    ecrire(tmp_path, {"rendus.zip": zipper(rendus), "a/devoir.ini": BAREME})
    ecrire(tmp_path, {"b/devoir.ini": BAREME.replace("Oral <b>", "Soutenance")})

    def modifier(dossier, critere):
        page.click("#modifier-le-devoir")
        page.wait_for_selector("#appliquer-le-devoir")
        page.set_input_files("#choix-du-devoir", tmp_path / dossier / "devoir.ini")
        professeur.voir("#apercu-du-devoir", critere)
        page.click("#appliquer-le-devoir")

    professeur.voir("#devoir-en-vigueur", "le devoir d'origine")
    modifier("a", "Oral")
    professeur.voir("#devoir-en-vigueur", "barème sur 10")
    professeur.inscrire("Ana", "Tom", "Zoé")
    professeur.deposer(tmp_path / "rendus.zip")
    page.click("#tout-verifier")
    equipe, ana = professeur.equipe_de("Ana"), professeur.eleve("Ana")
    structures = equipe.get_by_role("textbox", name="Les structures")
    professeur.voir(".critere .propose", "4")
    page.wait_for_selector("#abandonner", state="hidden")
    professeur.voir(".critere .propose", "rien de proposé")
    assert structures.input_value() == "" and page.locator(".avancee tbody tr").count() == 2

    ana.get_by_label("Oral <b>", exact=True).fill("7")
    professeur.voir(".critere .erreur", "plus que 6")
    assert professeur.obstacles() == []
    ana.get_by_label("Oral <b>", exact=True).fill("5,5")
    equipe.get_by_role("button", name="Accepter les points proposés").press("Enter")
    professeur.voir(".total", "9,5 sur 10")
    assert structures.input_value() == "4"
    assert structures.evaluate("champ => champ === document.activeElement")
    assert page.is_hidden("#tout-accepter")

    page.get_by_label("Les points par critère").check()
    modifier("b", "Soutenance")
    professeur.repondre("Soutenance")
    professeur.voir(".total", "9,5 sur 10")
    page.reload()
    assert ana.get_by_label("Soutenance", exact=True).input_value() == "5,5"
    assert page.is_hidden("#tout-verifier") and page.locator("#groupes b").count() == 0
    assert professeur.exporter("notes.csv").decode().splitlines()[1:3] == [
        "Ana;9,5;4;5,5",
        "Tom;;4;",
    ]
    ana.get_by_role("button", name="Son retour").click()
    professeur.voir("#document .points", "Soutenance")
