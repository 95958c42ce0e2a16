"""Les points par critère : leur somme, les propositions, et ce qui en sort."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from baremes import ANA, BAREME, JEU, LUC, ORAL, STRUCTURES, TOM, ZOE, Noteur, code, regler
from professeur import colonne, deposer, lire_un_csv, retour, taper

COMPLET = {ANA: {STRUCTURES: "4", JEU: "7,5", ORAL: "5"}, TOM: {ORAL: "2.5"}}


@pytest.fixture
def noteur(tmp_path, monkeypatch, capsys):
    return Noteur(tmp_path, monkeypatch, capsys)


@pytest.fixture
def prof(noteur):
    noteur.commencer()
    return noteur


def test_la_note_est_la_somme_quand_chaque_critere_a_ses_points(prof):
    taper({**COMPLET, ZOE: {ORAL: "0"}, LUC: {STRUCTURES: "0", JEU: "0", ORAL: "0"}})
    assert "Pas de note : Zoé Blanc." in prof.reussir("r")
    assert lire_un_csv("correction/notes.csv") == [
        ["Nom", "Note", STRUCTURES, JEU, ORAL],
        [ANA, "16,5", "4", "7,5", "5"],
        [TOM, "14", "4", "7,5", "2,5"],
        [ZOE, "", "", "", "0"],
        [LUC, "0", "0", "0", "0"],
    ]
    assert prof.eleves[2]["points"] == {STRUCTURES: None, JEU: None, ORAL: 0}
    assert (colonne("Total des points")[TOM], colonne("Note")[TOM]) == ("14 sur 20", "")
    taper({TOM: {JEU: "8"}})
    prof.reussir("r")
    assert prof.valeurs("note") == [17, 14.5, None, 0]


def test_une_note_tapee_l_emporte_sur_la_somme(prof):
    taper({ANA: {**COMPLET[ANA], "Note d'équipe": "12"}, TOM: {ORAL: "1", "Note": "Abs"}})
    prof.reussir("r")
    assert prof.valeurs("note")[:2] == [12, "Abs"]
    taper({ANA: {"Note d'équipe": ""}})
    prof.reussir("r")
    assert prof.valeurs("note")[:2] == [16.5, "Abs"]


@pytest.mark.parametrize(("tapes", "nombre"), [("7", 7), ("bien", None), ("=1+1", None)])
def test_des_points_impossibles_sont_gardes_et_ne_font_pas_de_somme(prof, tapes, nombre):
    taper({ANA: {**COMPLET[ANA], ORAL: tapes}})
    assert f"Points impossibles, donc pas de somme : {ANA} (Oral : {tapes})" in prof.reussir("r")
    assert (prof.eleves[0]["note"], prof.points(ORAL)[0]) == (None, nombre)
    assert colonne(ORAL)[ANA] == tapes.replace("=", "'=")


def test_une_proposition_ne_compte_qu_une_fois_acceptee(prof):
    assert prof.valeurs("proposes") == [*[{STRUCTURES: 4, JEU: 6.33}] * 2, {STRUCTURES: 2}, {}]
    taper({ANA: {ORAL: "5"}, TOM: {STRUCTURES: "3"}})
    assert "--accepter" in prof.reussir("r", "--points-dans-les-retours", "oui")
    assert prof.points(JEU) == prof.valeurs("note") == [None] * 4
    assert "6,33" not in retour(ANA) + Path("correction/notes.csv").read_text("utf-8")
    assert (colonne(JEU)[ANA], colonne("Points proposés")[ANA]) == ("", "Le jeu : 6,33 sur 9,5")
    assert "proposé\u00a0: 6,33" in Path("correction/index.html").read_text("utf-8")

    assert "n'est pas sur la liste" in prof.echouer("r", "--accepter", "Max")
    prof.reussir("r", "--accepter", "Zoé")
    assert (prof.points(STRUCTURES), prof.points(JEU)) == ([3, 3, 2, None], [None] * 4)
    assert "--accepter" not in prof.reussir("r", "--accepter")
    assert (prof.points(STRUCTURES), prof.valeurs("note")[0]) == ([3, 3, 2, None], 14.33)


def test_rien_n_est_propose_dans_le_doute(prof):
    deposer({f"r/{LUC}/main.py": code("")})
    taper({ZOE: {"Équipe": colonne("Équipe")[ANA]}})
    sortie = prof.reussir("r", *regler({**BAREME, "La pile": "2 élève étapes 1"}))
    assert "Des points restent à taper" in sortie
    assert prof.valeurs("proposes") == [*[{"La pile": 2}] * 3, {}]


def test_une_etape_fournie_ne_rapporte_rien(prof):
    bareme = {STRUCTURES: "4 équipe étapes 1 2", JEU: "6 équipe étapes 1 2 4 5"}
    sortie = prof.reussir("r", *regler(bareme, "[devoir]\nstructures = fournies"))
    assert "toutes leurs étapes : Zoé Blanc." in sortie  # et non ceux qui ont leur proposition
    assert prof.eleves[0]["proposes"] == {JEU: 3}


def test_sans_etapes_au_bareme_il_n_y_a_rien_a_accepter(prof):
    assert "rien à accepter" in prof.echouer("r", *regler({ORAL: "5 élève"}), "--accepter")


@pytest.mark.parametrize(
    ("moodle", "options", "note", "envoyee"),
    [(20, [], 7, "14"), (100, [], 7, "70"), (100, ["--sur", "20"], 14, "70")],
)
def test_la_somme_est_ramenee_au_maximum(noteur, moodle, options, note, envoyee):
    formulaire = f"Identifiant,Nom complet,Note,Note maximale\nParticipant1,{ANA},,{moodle}\n"
    deposer({f"r/{ANA}_1_assignsubmission_file/main.py": code("ffffff"), "m.csv": formulaire})
    noteur.reussir("r", "--moodle", "m.csv", *regler({ORAL: "10 élève"}), *options)
    taper({ANA: {ORAL: "7"}})
    noteur.reussir("r")
    assert noteur.valeurs("note") == [note]
    assert lire_un_csv("correction/moodle-notes.csv", ",")[1][2] == envoyee


def test_les_points_ne_sont_dans_les_retours_que_sur_demande(noteur):
    lignes = [f"Participant{n},{nom},G1,,20" for n, nom in enumerate([ANA, TOM], start=1)]
    formulaire = "\n".join(["Identifiant,Nom complet,Groupe,Note,Note maximale", *lignes])
    deposer({"r/G1_9_assignsubmission_file/main.py": code("ffffff"), "m.csv": formulaire})
    noteur.reussir("r", "--moodle", "m.csv", *regler())
    taper(COMPLET)
    noteur.reussir("r")
    assert ORAL not in retour(ANA)
    noteur.reussir("r", "--points-dans-les-retours", "oui")
    assert re.findall(r"<td>(\S+)\s/", retour(TOM)) == ["4", "7,5", "2,5"]
    with ZipFile("correction/moodle-retours.zip") as archive:
        commun = archive.read(archive.namelist()[0]).decode()
    assert re.findall(r"<td>(\S+)\s/", commun) == ["4", "7,5"] and ORAL not in commun


def test_qui_change_d_equipe_garde_ses_points_et_prend_ceux_de_l_autre(prof):
    taper({**COMPLET, ZOE: {STRUCTURES: "1"}})
    prof.reussir("r")
    taper({TOM: {"Équipe": colonne("Équipe")[ZOE]}})
    prof.reussir("r")
    assert (prof.points(STRUCTURES), prof.points(ORAL)) == ([4, 1, 1, None], [5, 2.5, None, None])


def test_les_points_d_une_equipe_suivent_son_programme(prof):
    taper({ZOE: {STRUCTURES: "1"}})
    prof.reussir("r", "--attribuer", ZOE, LUC)
    assert prof.points(STRUCTURES) == [None, None, None, 1]


@pytest.mark.parametrize("autres", [{}, {STRUCTURES: "3"}, {"Commentaire": "Bien"}])
def test_des_points_tapes_avant_la_liste_vont_a_chaque_eleve(noteur, autres):
    deposer({"r/Groupe 1/main.py": code("ffffff"), "r/Groupe 2/main.py": code("faaaaa")})
    noteur.reussir("r", *regler())
    taper({"Groupe 1": {ORAL: "5", **autres}})
    deposer({"liste.txt": f"{ANA}\n{TOM}"})
    noteur.reussir("r", "--eleves", "liste.txt", "--attribuer", "Groupe 1", ANA, TOM)
    taper({TOM: {ORAL: ""}})
    noteur.reussir("r")
    assert noteur.points(ORAL) == [5, None]
    assert noteur.points(STRUCTURES) == [3 if STRUCTURES in autres else None] * 2


def test_des_points_restent_a_revoir_jusqu_a_ce_qu_on_le_dise(prof):
    taper({ANA: {STRUCTURES: "4"}})
    prof.reussir("r")
    deposer({f"r/{ANA} et {TOM}/main.py": code("ffffff")})
    assert "--remplacer" in prof.echouer("r")
    prof.reussir("r", "--remplacer", "--accepter")
    assert prof.valeurs("a_revoir") == [True, True, False, False]
    prof.reussir("r", *regler({STRUCTURES: "4 élève", JEU: "9,5 élève"}))
    assert prof.valeurs("a_revoir") == [True, True, False, False]
    taper({ANA: {"À revoir": ""}, TOM: {"À revoir": ""}})
    prof.reussir("r")
    assert not any(prof.valeurs("a_revoir"))


def test_le_tableau_de_la_classe_dit_ou_en_est_chaque_equipe(prof):
    index = Path("correction/index.html").read_text("utf-8")
    tableau = re.search(r'<section class="avancee">.*?</section>', index)[0]
    _titres, ana, zoe, faites, fausses, a_ecrire = tableau.split("<tr>")[1:]
    assert f"{ANA}, {TOM}" in ana and "Étape 2 à écrire : la File." in zoe
    etats = re.findall(r'data-etat="(\w+)"', zoe)
    assert etats == ["faite", "a_faire", "faite", *["non_essayee"] * 3]
    comptes = ["".join(re.findall(r"<td>(\d)", ligne)) for ligne in (faites, fausses, a_ecrire)]
    assert comptes == ["212100", "000010", "010001"]
    assert f"Sans rendu\u00a0: {LUC}." in tableau
