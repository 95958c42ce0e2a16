"""Un rendu qui arrive dans une classe déjà commencée : un retard, une autre version, ou celui
d'une autre classe."""

import io
import os
import shutil
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest
from groupes import ranger, zipper
from professeur import Professeur, colonne, deposer, notes, retour, taper

ANA, TOM = "Ana Roy_1_assignsubmission_file", "Tom Petit_2_assignsubmission_file"
ZOE = "Zoé Li_3_assignsubmission_file"
GROUPES = ["Groupe 1", "Groupe 2", "Groupe 3"]


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    professeur = Professeur(tmp_path, monkeypatch, capsys)
    deposer({"liste.txt": "ROY Ana\nPETIT Tom\nLI Zoé"})
    return professeur


def code(version):
    """Un programme, dont le nom dit la version."""
    return {f"{version}.py": f"import random\nprint({version!r})\n"}


def telecharger(nom, rendus):
    """Le zip de Moodle. Chaque rendu y a le jour de son dépôt, puis ses fichiers."""
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for dossier, (jour, fichiers) in rendus.items():
            for chemin, texte in ranger(dossier, fichiers).items():
                archive.writestr(ZipInfo(chemin, (2026, 1, jour, 8, 0, 0)), texte)
    deposer({nom: contenu.getvalue()})


def fichiers(prof):
    return {groupe["nom"]: groupe["fichiers"] for groupe in prof.groupes}


def lignes(prof):
    return [(eleve["note"], eleve["a_revoir"]) for eleve in prof.eleves]


def rendre_par_groupes(dossier, classe):
    for groupe in GROUPES:
        deposer({f"{dossier}/{groupe}/main.py": f"import random\nprint('{classe} {groupe}')"})


@pytest.mark.parametrize("seconde", ["TG2", "TG1"])
@pytest.mark.parametrize("notes_de", [GROUPES, GROUPES[:1]])
def test_une_autre_classe_aux_memes_dossiers_ne_prend_aucune_note(seconde, notes_de, prof):
    rendre_par_groupes("TG1", "première")
    prof.reussir("TG1")
    taper({groupe: {"Note": "14", "Commentaire": "Entre nous"} for groupe in notes_de})
    rendre_par_groupes(seconde, "seconde")
    message = prof.echouer(seconde)
    assert all(choix in message for choix in ("Groupe 1", "--remplacer", "--ajouter", "-o DOSSIER"))
    prof.reussir(seconde, "-o", "autre")
    assert lignes(prof) == [(None, False)] * 3
    assert not any(b"Entre nous" in page.read_bytes() for page in Path("autre").rglob("*.*"))
    rendre_par_groupes("TG1", "première")
    prof.reussir("TG1")
    assert lignes(prof) == [(14 if groupe in notes_de else None, False) for groupe in GROUPES]


def test_deux_classes_dans_une_seule_gardent_chacune_ses_notes(prof):
    rendre_par_groupes("TG1", "première")
    rendre_par_groupes("TG2", "seconde")
    prof.reussir("TG1")
    taper({groupe: {"Note": groupe[-1]} for groupe in GROUPES})
    for options in (["--ajouter"], []):
        prof.reussir("TG1", "TG2", *options)
        assert {eleve["rendus"][0]: eleve["note"] for eleve in prof.eleves} == {
            **{groupe: int(groupe[-1]) for groupe in GROUPES},
            **{f"{groupe} (2)": None for groupe in GROUPES},
        }


def test_une_classe_ou_rien_n_est_decide_laisse_sa_place(prof):
    rendre_par_groupes("TG1", "première")
    deposer({**ranger("TG2/Ana", code("a")), **ranger("TG2/Tom", code("t"))})
    prof.reussir("TG1")
    prof.reussir("TG2")
    assert list(fichiers(prof)) == ["Ana", "Tom"]


def test_la_liste_ne_se_perd_pas_quand_tous_les_rendus_changent(prof):
    for jour in ("lundi", "jeudi"):
        deposer({**ranger(f"{jour}/Ana", code(f"a{jour}")), **ranger(f"{jour}/Tom", code(jour))})
    prof.reussir("lundi", "--eleves", "liste.txt")
    assert "--remplacer" in prof.echouer("jeudi")
    prof.reussir("jeudi", "--remplacer")
    assert [eleve["rendus"] for eleve in prof.eleves] == [["Ana"], ["Tom"], []]


@pytest.mark.parametrize("options", [[], ["--eleves", "liste.txt"]])
def test_un_retard_porte_le_nom_de_son_zip_puis_arrive_par_moodle(options, prof):
    a_l_heure = {ANA: (1, code("ana")), TOM: (1, code("tom"))}
    telecharger("r.zip", a_l_heure)
    deposer({"Zoé Li.zip": zipper(ranger("TP bataille", code("zoe")))})
    prof.reussir("r.zip", *options)
    prof.reussir("r.zip", "Zoé Li.zip")
    assert [eleve["rendus"] for eleve in prof.eleves] == [["Ana Roy"], ["Tom Petit"], ["Zoé Li"]]
    taper({prof.eleves[2]["nom"]: {"Note": "12"}})
    telecharger("r.zip", {**a_l_heure, ZOE: (5, code("zoe"))})
    for sources in (["r.zip", "Zoé Li.zip"], ["r.zip"], ["Zoé Li.zip", "r.zip"]):
        prof.reussir(*sources)
        assert lignes(prof) == [(None, False), (None, False), (12, False)]
        assert (prof.eleves[2]["identifiant"], len(prof.groupes)) == ("3", 3)


@pytest.mark.parametrize("options", [[], ["--eleves", "liste.txt"]])
def test_un_retard_note_puis_refait_dans_moodle_demande_un_accord(options, prof):
    telecharger("r.zip", {ANA: (1, code("ana"))})
    deposer({"Zoé Li.zip": zipper(ranger("TP bataille", code("retard")))})
    prof.reussir("r.zip", "Zoé Li.zip", *options)
    taper({prof.eleves[-1]["nom"]: {"Note": "12"}})
    telecharger("r.zip", {ANA: (1, code("ana")), ZOE: (5, code("refait"))})
    assert "Zoé Li" in prof.echouer("r.zip", "Zoé Li.zip")
    for reponse in (["--remplacer"], [], ["--remplacer"]):
        prof.reussir("r.zip", "Zoé Li.zip", *reponse)
        assert fichiers(prof) == {"Ana Roy": ["ana.py"], "Zoé Li": ["refait.py"]}
        assert (lignes(prof)[-1], prof.eleves[-1]["identifiant"]) == ((12, True), "3")


@pytest.mark.parametrize("ana", [ANA, "Ana Roy"])
def test_un_remplacement_ne_se_defait_pas(ana, prof):
    rendus = {ana: (1, {**code("premier"), "r.pdf": "r"}), "Tom Petit": (1, code("tom"))}
    telecharger("r.zip", rendus)
    deposer({"Ana Roy.zip": zipper(code("second"))})
    prof.reussir("r.zip")
    assert "--remplacer" in prof.echouer("r.zip", "Ana Roy.zip")
    prof.reussir("r.zip", "Ana Roy.zip", "--remplacer")
    telecharger("nouveau.zip", {nom: (9, siens) for nom, (_jour, siens) in rendus.items()})
    for arguments in (
        ["r.zip"],
        ["r.zip", "Ana Roy.zip"],
        ["Ana Roy.zip", "r.zip", "--remplacer"],
        ["nouveau.zip"],
    ):
        prof.reussir(*arguments)
        assert fichiers(prof) == {"Ana Roy": ["second.py", "r.pdf"], "Tom Petit": ["tom.py"]}


def test_un_remplacement_tient_quand_l_ancien_dossier_est_seulement_complete(prof):
    deposer({**ranger("r/Ana Roy", code("premier")), **ranger("r/Tom Petit", code("tom"))})
    deposer({"Ana Roy.zip": zipper(code("second"))})
    prof.reussir("r", "Ana Roy.zip", "--remplacer")
    deposer({"r/Ana Roy/rapport.pdf": "r"})
    assert "Ana Roy" in prof.echouer("r", "Ana Roy.zip")


@pytest.mark.parametrize("ana", [ANA, "Ana Roy"])
def test_un_remplacement_survit_au_dossier_qui_l_a_apporte(ana, prof):
    telecharger("r.zip", {ana: (1, code("premier")), TOM: (1, code("tom"))})
    deposer(ranger("retards/Ana Roy", code("second")))
    prof.reussir("r.zip", "retards", "--remplacer")
    shutil.rmtree("retards/Ana Roy")
    deposer(ranger("retards/Zoé Li", code("zoe")))
    prof.reussir("r.zip", "retards")
    assert fichiers(prof)["Ana Roy"] == ["second.py"]


@pytest.mark.parametrize(
    "commandes",
    [
        [["t/lundi.zip", "t/jeudi.zip"]],
        [["t/jeudi.zip", "t/lundi.zip"]],
        [["t/jeudi.zip"], ["t/lundi.zip"]],
        [["t/lundi.zip"], ["t/jeudi.zip"], ["t/lundi.zip", "--remplacer"]],
        [["t"], ["t"]],
    ],
)
def test_le_telechargement_le_plus_ancien_ne_l_emporte_jamais(commandes, prof):
    telecharger("t/jeudi.zip", {ANA: (4, code("jeudi")), TOM: (1, code("tom"))})
    telecharger("t/lundi.zip", {ANA: (1, code("lundi")), TOM: (1, code("tom"))})
    os.utime("t/jeudi.zip", (10**9, 10**9))  # copié d'une clé avant l'autre
    for arguments in commandes:
        prof.reussir(*arguments)
    assert fichiers(prof) == {"Ana Roy": ["jeudi.py"], "Tom Petit": ["tom.py"]}
    assert "versions" not in prof.groupes[0]["erreur"]


@pytest.mark.parametrize("jours", [(1, 2, 3), (1, 3, 2), (3, 1, 2), (2, 1, 3)])
def test_un_eleve_peut_revenir_a_sa_premiere_version(jours, prof):
    for jour in jours:
        version = "essai" if jour == 2 else "premier"
        telecharger(f"{jour}.zip", {ANA: (jour, code(version)), TOM: (1, code("tom"))})
        prof.reussir(f"{jour}.zip")
    assert fichiers(prof)["Ana Roy"] == ["premier.py"]
    prof.reussir("1.zip", "2.zip", "3.zip")
    assert fichiers(prof)["Ana Roy"] == ["premier.py"]


def test_sous_son_numero_un_travail_refait_garde_sa_note_et_le_dit(prof):
    telecharger("r.zip", {ANA: (1, {**code("a"), "r.pdf": "r"}), TOM: (1, code("tom"))})
    prof.reussir("r.zip")
    taper({"Ana Roy": {"Note": "8"}, "Tom Petit": {"Note": "15"}})
    telecharger("r.zip", {ANA: (4, code("b")), TOM: (4, {**code("tom"), "capture.png": ""})})
    for _fois in range(2):
        assert "a changé depuis la note : Ana Roy." in prof.reussir("r.zip")
        assert lignes(prof) == [(8, True), (15, False)]
    assert fichiers(prof)["Ana Roy"] == ["b.py", "r.pdf"]
    assert "a changé" in Path("correction/index.html").read_text("utf-8")
    taper({"Ana Roy": {"Note": "13"}})
    prof.reussir("r.zip")
    assert lignes(prof) == [(13, False), (15, False)]


def test_sous_son_seul_nom_un_travail_note_n_est_remplace_qu_avec_un_accord(prof):
    deposer({"r/Ana/main.py": "import random", "r/Tom/main.py": "import random, os"})
    prof.reussir("r")
    taper({"Ana": {"Note": "8"}})
    deposer({"r/Tom/main.py": "import random, sys"})
    prof.reussir("r")  # il n'est pas noté
    deposer({"r/Ana/main.py": "import random, time"})
    message = prof.echouer("r")
    assert "Ana" in message and "Tom" not in message
    prof.reussir("r", "--remplacer")
    assert lignes(prof) == [(8, True), (None, False)]


def test_le_zero_d_un_absent_ne_va_pas_en_silence_a_son_retard(prof):
    telecharger("r.zip", {ANA: (1, code("ana")), TOM: (1, code("tom"))})
    prof.reussir("r.zip", "--eleves", "liste.txt")
    taper({"LI Zoé": {"Note": "0"}})
    deposer({"Zoé Li.zip": zipper(code("zoe"))})
    assert "Zoé Li" in prof.echouer("r.zip", "Zoé Li.zip")
    prof.reussir("r.zip", "Zoé Li.zip", "--remplacer")
    assert (prof.eleves[2]["rendus"], lignes(prof)[2]) == (["Zoé Li"], (0, True))


def test_un_rapport_en_retard_rejoint_le_programme_de_son_eleve(prof):
    telecharger("r.zip", {ANA: (1, code("ana")), TOM: (1, code("tom"))})
    deposer({"rapport Tom Petit.pdf": "t"})
    for _fois in range(2):
        prof.reussir("r.zip", "rapport Tom Petit.pdf")
        assert fichiers(prof)["Tom Petit"] == ["rapport Tom Petit.pdf", "tom.py"]
    telecharger("r.zip", {ANA: (1, code("ana")), TOM: (4, code("refait"))})
    prof.reussir("r.zip", "rapport Tom Petit.pdf")
    assert fichiers(prof)["Tom Petit"] == ["refait.py", "rapport Tom Petit.pdf"]


def test_un_rapport_en_retard_survit_au_changement_du_dossier_de_son_eleve(prof):
    deposer({"r/Ana Roy/main.py": "import random", "r/Tom Petit/main.py": "import random, os"})
    deposer({"rapport Tom Petit.pdf": "t"})
    prof.reussir("r", "rapport Tom Petit.pdf")
    for module in ("sys", "time"):
        deposer({"r/Tom Petit/main.py": f"import random, {module}"})
        prof.reussir("r", "rapport Tom Petit.pdf", "--remplacer")
        assert sorted(fichiers(prof)["Tom Petit"]) == ["main.py", "rapport Tom Petit.pdf"]


def test_un_rapport_en_retard_se_refait_sans_emporter_le_programme(prof):
    deposer({"r/Ana Roy/main.py": "import random", "r/Tom Petit/main.py": "import random, os"})
    for texte in ("brouillon", "au propre", "relu"):
        deposer({"rapport Tom Petit.pdf": texte})
        prof.reussir("r", "rapport Tom Petit.pdf")
        assert sorted(fichiers(prof)["Tom Petit"]) == ["main.py", "rapport Tom Petit.pdf"]


def test_le_rapport_refait_d_un_equipier_ne_remplace_que_le_sien(prof):
    telecharger("r.zip", {ANA: (1, {**code("ana"), "Ana.pdf": "a", "Tom.pdf": "t"})})
    prof.reussir("r.zip", "--eleves", "liste.txt")
    taper({"ROY Ana": {"Note": "14"}, "PETIT Tom": {"Note": "9"}})
    telecharger("r.zip", {ANA: (4, {**code("ana"), "Ana.pdf": "a", "Tom.pdf": "refait"})})
    prof.reussir("r.zip")
    assert lignes(prof) == [(14, False), (9, True), (None, False)]


def test_un_dossier_ote_quitte_la_classe_sauf_s_il_est_note(prof):
    rendre_par_groupes("r", "TG1")
    prof.reussir("r")
    taper({"Groupe 1": {"Note": "14", "Commentaire": "Bravo"}})
    shutil.rmtree("r/Groupe 1")
    shutil.rmtree("r/Groupe 2")
    prof.reussir("r")
    assert colonne("Note") == {"Groupe 1": "14", "Groupe 3": ""}
    rendre_par_groupes("r", "TG1")
    prof.reussir("r")
    assert notes() == ["14", "", ""] and "Bravo" in retour("Groupe 1")
