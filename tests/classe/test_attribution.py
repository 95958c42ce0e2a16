"""À quels élèves vont un rendu et ses rapports, et ce que le professeur en décide."""

from pathlib import Path

import pytest
from groupes import ranger, zipper
from professeur import Professeur, colonne, deposer, notes, retour, taper

from bataille.classe.classe import Eleve
from bataille.classe.designation import designer
from bataille.classe.equipes import doute

LISTE = ["ROY Ana", "PETIT Tom", "LI Bob", "D'ANGELO Zoé"]
LEAS = "Identifiant,Nom complet,Statut,Note,Note maximale\n" + "".join(
    f'Participant{numero},Léa Martin,,,"20,00"\n' for numero in (7, 8)
)


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    professeur = Professeur(tmp_path, monkeypatch, capsys)
    deposer({"liste.txt": "\n".join(LISTE)})
    return professeur


def code(marque):
    return {"main.py": f"import random\nprint({marque!r})\n"}


def rendus(prof):
    return {eleve["nom"]: eleve["rendus"] for eleve in prof.eleves}


def rapports():
    """Le nom de ceux de chaque élève qui en a."""
    return {
        nom: [rapport.partition(" : ")[0] for rapport in detail.split(" | ")]
        for nom, detail in colonne("Détail des rapports").items()
        if detail
    }


@pytest.mark.parametrize(
    ("texte", "noms", "sure"),
    [
        ("roy_ana", ["Ana Roy"], True),
        ("TP noté AnaRoy (1)", ["Ana Roy"], True),
        ("ZOE DANGELO", ["Zoé D'Angelo"], True),
        ("rapport de Zoé", ["Zoé D'Angelo"], True),
        ("Ana & Zoé TG1", ["Ana Roy", "Zoé D'Angelo"], True),
        ("Jean-Luc Petit", ["Jean-Luc Petit"], True),
        ("Luc Petit", ["Luc Petit"], True),
        ("Petit", ["Jean-Luc Petit", "Luc Petit"], False),
        ("Ana Durand", ["Ana Roy"], False),
        ("Ana Roy et Luc", ["Ana Roy", "Jean-Luc Petit", "Luc Petit"], False),
        ("Groupe 1", [], False),
        ("TP bataille", [], False),
    ],
)
def test_ce_que_designe_un_nom(texte, noms, sure):
    liste = ["Ana Roy", "Zoé D'Angelo", "Jean-Luc Petit", "Luc Petit"]
    designation = designer(texte, [Eleve(numero, nom) for numero, nom in enumerate(liste)])
    assert ([eleve.nom for eleve in designation.eleves], designation.sure) == (noms, sure)


def test_un_depot_et_trois_rapports_font_trois_lignes_et_l_absent_a_la_sienne(prof):
    trois = {"rapport.pdf": "a", "rapport_Tom.pdf": "t", "Bob LI.pdf": "b"}
    deposer({"r.zip": zipper(ranger("Ana Roy_13_assignsubmission_file", {**code(1), **trois}))})
    prof.reussir("r.zip", "--eleves", "liste.txt")
    assert rapports() == {nom: [rapport] for nom, rapport in zip(LISTE, trois)}
    assert colonne("Programme")["D'ANGELO Zoé"] == "aucun rendu"
    assert "Tom" not in retour("LI Bob") and "Aucun rendu" in retour("D'ANGELO Zoé")
    taper({"ROY Ana": {"Note": "équipe : 14"}, "LI Bob": {"Note": "11,5"}})
    assert "Pas de note : D'ANGELO Zoé" in prof.reussir("r.zip")
    assert notes() == ["14", "14", "11,5", ""]
    cles = ("nom", "identifiant", "equipe", "rendus", "points", "proposes", "note")
    assert [[eleve[cle] for cle in cles] for eleve in prof.eleves] == [
        ["ROY Ana", "13", 1, ["Ana Roy"], {}, {}, 14],
        ["PETIT Tom", None, 1, ["Ana Roy"], {}, {}, 14],
        ["LI Bob", None, 1, ["Ana Roy"], {}, {}, 11.5],
        ["D'ANGELO Zoé", None, None, [], {}, {}, None],
    ]
    assert [(g["nom"], g["identifiant"], g["equipe"]) for g in prof.groupes] == [
        ("Ana Roy", "13", 1)
    ]


def test_sans_liste_les_rapports_des_equipiers_attendent_le_professeur(prof):
    trois = {f"rapport_{nom}.pdf": nom for nom in ("Ana_Roy", "Tom_Petit", "Bob_Li")}
    deposer(ranger("r/Ana Roy", {**code(1), **trois}))
    messages = prof.reussir("r")
    assert "attribuer : Ana Roy/rapport_Bob_Li.pdf et Ana Roy/rapport_Tom_Petit.pdf" in messages
    prof.reussir("r", "--attribuer", "rapport_Tom_Petit.pdf", "Tom Petit")
    prof.reussir("r", "--ecarter", "Ana Roy/rapport_Bob_Li.pdf")
    assert "attribuer" not in prof.reussir("r")
    assert colonne("Équipe") == {"Ana Roy": "1", "Tom Petit": "1"}
    assert rapports() == {
        "Ana Roy": ["rapport_Ana_Roy.pdf"],
        "Tom Petit": ["rapport_Tom_Petit.pdf"],
    }


def test_un_pdf_mis_de_cote_le_reste_quand_le_rendu_change(prof):
    deposer(ranger("r/Ana Roy", {**code(1), "rapport.pdf": "a", "cours.pdf": "c"}))
    prof.reussir("r", "--ecarter", "cours.pdf")
    deposer(ranger("r/Ana Roy", code(2)))
    assert "attribuer" not in prof.reussir("r")
    assert rapports() == {"Ana Roy": ["rapport.pdf"]}


@pytest.mark.parametrize("nom", ["cours.pdf", "Ana Roy/cours.pdf", "Essais du prof", "essais"])
def test_la_commande_qui_met_de_cote_se_relance(nom, prof):
    deposer(ranger("r/Ana Roy", {**code(1), "rapport.pdf": "a", "cours.pdf": "c"}))
    deposer(ranger("r/Essais du prof", code(2)))
    prof.reussir("r", "--ecarter", nom)
    groupes = prof.groupes
    prof.reussir("r", "--ecarter", nom)
    assert prof.groupes == groupes


def test_mettre_un_rendu_de_cote_ne_cache_pas_le_suivant(prof):
    deposer({**ranger("r/Ana Roy", code(1)), **ranger("r/Tom Petit", code("un autre devoir"))})
    prof.reussir("r", "--ecarter", "Tom Petit")
    prof.reussir("r")
    assert list(rendus(prof)) == ["Ana Roy"]
    deposer(ranger("r/Tom Petit", code(2)))
    prof.reussir("r")
    assert list(rendus(prof)) == ["Ana Roy", "Tom Petit"]


def test_ce_qui_n_est_pas_sur_attend_et_chaque_decision_est_retenue(prof):
    for nom in ("Groupe 1", "Bob", "Ana Durand", "Essais"):
        deposer(ranger(f"r/{nom}", code(nom)))
    messages = prof.reussir("r", "--eleves", "liste.txt")
    assert "Reste à attribuer : Ana Durand, Essais et Groupe 1" in messages
    assert list(rendus(prof).values()) == [[], [], ["Bob"], []]
    gestes = ["--attribuer", "Groupe 1", "Ana Roy", "tom", "--attribuer", "Bob"]
    gestes += ["--attribuer", "Ana Durand", "Zoé", "--ecarter", "Essais"]
    for options in (gestes, [], gestes, ["--eleves", "liste.txt"]):
        assert "Reste à attribuer : Bob." in prof.reussir("r", *options)
        assert list(rendus(prof).values()) == [["Groupe 1"], ["Groupe 1"], [], ["Ana Durand"]]
    deposer(ranger("r/Groupe 1", code("la suite")))
    prof.reussir("r", "--attribuer", "Essais", "Bob Li")
    assert list(rendus(prof).values()) == [["Groupe 1"], ["Groupe 1"], ["Essais"], ["Ana Durand"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--attribuer", "Groupe 9", "Ana Roy"], "aucun rendu"),
        (["--attribuer", "Groupe", "Ana Roy"], "« Groupe 1 » et « Groupe 2 »"),
        (["--attribuer", "Groupe 1", "Luc Durand"], "pas sur la liste"),
        (["--attribuer", "Groupe 1/r.pdf", "Ana", "Tom"], "qu'un auteur"),
        (["--attribuer", "Groupe 1", "Ana", "--ecarter", "r.pdf"], "« Groupe 2/r.pdf »"),
        (["--refaire", "Luc"], "aucun rendu"),
        (["--sur", "vingt"], "vingt"),
    ],
)
def test_une_demande_refusee_ne_change_rien(options, cause, prof):
    for nom in ("Groupe 1", "Groupe 2"):
        deposer(ranger(f"r/{nom}", {**code(nom), "r.pdf": nom}))
    assert cause in prof.echouer("r", "--eleves", "liste.txt", *options)
    assert not Path("correction").exists()
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"LI Bob": {"Note": "0"}})
    assert cause in prof.echouer("r", *options)


def test_la_note_d_un_groupe_passe_a_ceux_a_qui_on_l_attribue(prof):
    deposer({**ranger("r/Groupe 1", code(1)), **ranger("r/Groupe 2", code(2))})
    prof.reussir("r")
    taper({"Groupe 1": {"Note": "14", "Commentaire": "Bravo"}, "Groupe 2": {"Note": "8"}})
    prof.reussir("r", "--eleves", "liste.txt", "--attribuer", "Groupe 1", "Ana", "Tom")
    assert notes() == ["14", "14", "", "", "8"]
    assert ["Bravo" in retour(nom) for nom in LISTE] == [True, True, False, False]
    assert not any(colonne("À revoir").values())


def test_dans_un_groupe_chacun_peut_avoir_sa_note_et_son_commentaire(prof):
    deposer({**ranger("r/Ana et Tom", code(1)), **ranger("r/Bob", code(2))})
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"ROY Ana": {"Note": "équipe : 14"}, "PETIT Tom": {"Note": "9", "Commentaire": "Court"}})
    prof.reussir("r")
    assert notes() == ["14", "9", "", ""]
    assert ["Court" in retour(nom) for nom in LISTE] == [False, True, False, False]


def test_un_rendu_repris_a_un_eleve_ne_lui_prend_pas_sa_note(prof):
    deposer({**ranger("r/Ana", code(1)), **ranger("r/Bob", code(2))})
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"ROY Ana": {"Note": "14"}})
    prof.reussir("r", "--attribuer", "Ana", "Tom Petit")
    assert [(e["note"], e["a_revoir"]) for e in prof.eleves[:2]] == [(14, True), (None, False)]


def attribuer(prof, *attributions):
    """Chacune a le numéro d'un groupe, puis des prénoms."""
    options = [
        mot
        for n, *noms in map(str.split, attributions)
        for mot in ("--attribuer", f"Groupe {n}", *noms)
    ]
    return prof.reussir("r", "--eleves", "liste.txt", *options)


@pytest.mark.parametrize(
    ("corrections", "attendues"),
    [
        (["1 Ana"], ["15", "", "6", ""]),
        (["1 Ana Zoé"], ["15", "", "6", "15"]),
        (["1", "1 Zoé"], ["", "", "6", "15"]),
        (["1 Ana Bob", "2 Tom"], ["15", "6", "15", ""]),
        (["2 Tom", "1 Ana Bob"], ["15", "6", "15", ""]),
        (["1 Bob", "2 Ana Tom"], ["6", "6", "15", ""]),
        (["2 Ana", "2 Zoé"], ["15", "15", "", "6"]),
        (["1 Ana", "1 Ana Tom"], ["15", "15", "6", ""]),
    ],
)
@pytest.mark.parametrize("rapports", [{}, {"r/Groupe 1/Tom.odt": "un", "r/Groupe 2/Bob.odt": "2"}])
def test_la_note_d_une_equipe_va_avec_son_programme(prof, corrections, attendues, rapports):
    deposer({**ranger("r/Groupe 1", code(1)), **ranger("r/Groupe 2", code(2)), **rapports})
    attribuer(prof, "1 Ana Tom", "2 Bob")
    commentee = {"Note d'équipe": "15", "Commentaire d'équipe": "Pour le premier"}
    taper({"ROY Ana": commentee, "LI Bob": {"Note d'équipe": "6"}})
    for correction in corrections:
        attribuer(prof, correction)
    assert notes() == attendues
    assert ["Pour le premier" in retour(nom) for nom in LISTE] == [n == "15" for n in attendues]


@pytest.mark.parametrize(
    ("attributions", "attendues"),
    [
        (["1 Ana", "1 Tom", "2 Ana"], ["6", "15", "", ""]),
        (["1 Ana", "2 Tom", "1 Tom", "2 Ana"], ["6", "15", "", ""]),
        (["1 Ana", "1 Ana Tom", "2 Bob"], ["15", "15", "6", ""]),
        (["1 Ana Tom", "2 Bob", "1 Ana Zoé"], ["15", "", "6", "15"]),
    ],
)
def test_une_note_tapee_avant_la_liste_suit_son_rendu(prof, attributions, attendues):
    deposer({**ranger("r/Groupe 1", code(1)), **ranger("r/Groupe 2", code(2))})
    prof.reussir("r")
    taper({"Groupe 1": {"Note": "15"}, "Groupe 2": {"Note": "6"}})
    for attribution in attributions:
        attribuer(prof, attribution)
    assert notes() == attendues


def test_un_rapport_repris_a_un_eleve_lui_ote_la_note_de_l_equipe(prof):
    deposer(ranger("r/Groupe 1", {**code(1), "Ana.odt": "un", "Tom.odt": "deux"}))
    attribuer(prof)
    taper({"ROY Ana": {"Note d'équipe": "15"}})
    prof.reussir("r", "--attribuer", "Ana.odt", "Zoé")
    assert notes() == ["15", "15", "", "15"]
    prof.reussir("r", "--attribuer", "Ana.odt", "Ana")
    assert notes() == ["15", "15", "", ""]


def test_une_equipe_videe_montre_sa_note_et_la_rend_a_ses_eleves(prof):
    deposer(ranger("r/Groupe 1", code(1)))
    attribuer(prof, "1 Ana Tom")
    numero = colonne("Équipe")["ROY Ana"]
    taper({"ROY Ana": {"Note d'équipe": "15", "Commentaire d'équipe": "Bon duo"}})
    prof.reussir("r")
    for retour_en_arriere in (numero, ""):
        taper({nom: {"Équipe": "20"} for nom in LISTE[:2]})
        assert f"aucun élève dans une équipe notée : équipe {numero}." in prof.reussir("r")
        assert "Bon duo" in Path("correction/index.html").read_text("utf-8")
        assert notes() == [""] * 4
        taper({nom: {"Équipe": retour_en_arriere} for nom in LISTE[:2]})
        prof.reussir("r")
        assert notes() == ["15", "15", "", ""]


def test_un_rendu_est_a_ceux_que_nomment_tous_ses_rapports(prof):
    rapports = {"rapport Ana.odt": "un", "Petit Tom.odt": "deux"}
    deposer(ranger("r/Groupe 1", {**code(1), **rapports}))
    deposer(ranger("r/Groupe 2", {**code(2), "Bob.odt": "trois", "rapport.odt": "quatre"}))
    prof.reussir("r")
    taper({"Groupe 1": {"Note": "15"}})
    assert "Reste à attribuer : Groupe 2." in prof.reussir("r", "--eleves", "liste.txt")
    assert notes() == ["15", "15", "", ""]
    assert not any(eleve["a_revoir"] for eleve in prof.eleves)


def test_des_absents_ne_sont_pas_une_equipe_douteuse():
    assert doute([Eleve(1, "Ana Roy"), Eleve(2, "Tom Petit")]) == ""


def test_une_equipe_commentee_dont_les_programmes_divergent_est_signalee(prof):
    deposer({**ranger("r/Ana", code(1)), **ranger("r/Tom", code(1))})
    prof.reussir("r")
    taper({"Ana": {"Commentaire d'équipe": "Bon début"}})
    deposer(ranger("r/Tom", code(2)))
    prof.reussir("r", "--remplacer")
    assert "n'ont plus le même programme" in colonne("À comparer avec")["Ana"]


def test_deux_programmes_au_nom_d_un_seul_eleve_attendent(prof):
    deposer({**ranger("r/Ana", code(1)), **ranger("r/Ana Roy", code(2))})
    assert "attribuer : Ana et Ana Roy" in prof.reussir("r", "--eleves", "liste.txt")
    assert not any(rendus(prof).values())


def test_un_prenom_ne_donne_pas_un_rapport_a_qui_a_rendu_un_autre_programme(prof):
    deposer(ranger("r/Ana Roy", {**code(1), "Ana.pdf": "a", "Tom.pdf": "t"}))
    deposer(ranger("r/Tom Petit", code(2)))
    assert "attribuer : Ana Roy/Tom.pdf" in prof.reussir("r", "--eleves", "liste.txt")
    assert rendus(prof)["PETIT Tom"] == ["Tom Petit"]


@pytest.mark.parametrize("options", [[], ["--moodle", "Notes.csv"]])
def test_des_homonymes_montrent_leur_numero_et_un_retard_demande_lequel(options, prof):
    deposer({"Notes.csv": LEAS, "Léa Martin.zip": zipper(code("retard"))})
    for numero in (7, 8):
        deposer(ranger(f"r/Léa Martin_{numero}_assignsubmission_file", code(numero)))
    prof.reussir("r", *options)
    taper({"Léa Martin (n° 7)": {"Note": "7"}, "Léa Martin (n° 8)": {"Note": "8"}})
    prof.reussir("r")
    for reponse in ([], ["--remplacer"]):
        message = prof.echouer("r", "Léa Martin.zip", *reponse)
        assert '"Léa Martin (n° 7)"' in message and '"Léa Martin (n° 8)"' in message
    choix = message.splitlines()[2].strip().split('"')[1::2]
    for geste in (["--attribuer", *choix], ["--attribuer", *choix], []):
        prof.reussir("r", "Léa Martin.zip", *geste)
        lignes = [(e["identifiant"], e["note"], e["a_revoir"]) for e in prof.eleves]
        assert lignes == [("7", 7, False), ("8", 8, True)]


def test_le_nom_d_un_zip_designe_son_rendu_et_non_celui_d_un_homonyme(prof):
    deposer({"Léa Martin.zip": zipper(code("retard")), "Notes.csv": LEAS})
    deposer(ranger("r/Léa Martin_7_assignsubmission_file", code(7)))
    geste = ["--moodle", "Notes.csv", "--attribuer", "Léa Martin.zip", "Léa Martin (n° 8)"]
    for _fois in range(2):
        prof.reussir("r", "Léa Martin.zip", *geste)
        assert [eleve["rendus"] for eleve in prof.eleves] == [["Léa Martin"], ["Léa Martin (2)"]]


@pytest.mark.parametrize(
    "fichiers",
    [
        {"Ana_main.py": "import jeu", "Bob_jeu.py": "import random"},
        {
            "Ana_main.py": "import jeu",
            "Bob_jeu.py": "",
            "Tom_jeu.py": "",
            "Bob_main.py": "import jeu",
        },
        {"Ana.py": "import Bob_jeu", "Bob.py": "import Bob_jeu", "Bob_jeu.py": ""},
    ],
)
def test_en_vrac_un_retour_ne_cite_pas_le_fichier_d_un_autre(fichiers, prof):
    deposer(ranger("r", fichiers))
    prof.reussir("r", "--eleves", "liste.txt")
    assert "Bob_jeu.py" in colonne("Constats")["ROY Ana"]
    assert "en vrac" in retour("ROY Ana") and "Bob" not in retour("ROY Ana")
    assert "Bob_jeu.py" not in Path("correction/retours.html").read_text("utf-8")


def test_un_pdf_sans_nom_s_attribue(prof):
    deposer({**ranger("r/Ana", code(1)), **ranger("r/Bob", code(2)), "r/rapport.pdf": "r"})
    assert "attribuer : rapport.pdf" in prof.reussir("r", "--eleves", "liste.txt")
    prof.reussir("r", "--attribuer", "rapport.pdf", "Ana")
    assert "attribuer" not in prof.reussir("r")
    assert (rapports(), colonne("Équipe")["ROY Ana"]) == ({"ROY Ana": ["rapport.pdf"]}, "1")
