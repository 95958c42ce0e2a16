"""L'aller et le retour par Moodle. Formulaires et dossiers ont la forme de ceux de la 4.4."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from professeur import FEUILLE, Professeur, colonne, deposer, en_csv, lire_un_csv, rendre, taper

from bataille.classe.moodle.envoi import NOTES, RETOURS

COMMENTAIRE = "Feedback par commentaires"
ELEVES = {
    5: "Zoé D'Angelo",
    7: "Léa Martin",
    8: "Léa Martin",
    4: "Jean_Marc Éluard",
    2: "Noé Absent",
}
ZOE, LEA_7, LEA_8, JEAN = "Zoé D'Angelo", "Léa Martin (n° 7)", "Léa Martin (n° 8)", ELEVES[4]
NOE = ELEVES[2]
DOSSIERS = ["Zoé DAngelo_5", "Léa Martin_7", "Léa Martin_8", "Jean Marc Éluard_4"]
GROUPES = {5: "Léa & Tom", 7: "Léa & Tom", 8: "L'as/pique", 4: "Groupe par défaut"}
GROUPES[2] = GROUPES[4]
# Le numéro d'un groupe peut être celui d'un participant.
DOSSIERS_DES_GROUPES = ["Léa amp; Tom_4", "Laspique_5", "Groupe par défaut"]
SUR_20 = {"Note maximale": "20,00"}


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    return Professeur(tmp_path, monkeypatch, capsys)


def formulaire(notation=SUR_20, groupes=None, cases=None, sans=()):
    """Écrit Notes.csv. `cases` : ce qui est déjà dans Moodle, par participant."""
    lignes = [
        {
            "Identifiant": f"Participant{numero}",
            "Nom complet": nom,
            "Adresse de courriel": f"e{numero}@example.com",
            "Statut": "Remis pour évaluation",
            **({"Groupe": groupes[numero]} if groupes else {}),
            "Note": "",
            **notation,
            "La note peut être modifiée": "Oui",
            "Texte en ligne": "",
            "Dernière modification (note)": "-",
            COMMENTAIRE: "",
            **(cases or {}).get(numero, {}),
        }
        for numero, nom in ELEVES.items()
    ]
    titres = [titre for titre in lignes[0] if titre not in sans]
    tableau = [titres, *([ligne[titre] for titre in titres] for ligne in lignes)]
    deposer({"Notes.csv": en_csv(tableau, "utf-8-sig", ",")})


def noter(prof, cases, *options, dossiers=DOSSIERS):
    """Les messages sur Moodle, une fois ces cases tapées."""
    deposer({f"r/{d}_assignsubmission_file/main.py": f"print({d!r})" for d in dossiers})
    prof.reussir("r", "--moodle", "Notes.csv")
    taper(cases)
    return "\n".join(m for m in prof.reussir("r", *options).splitlines() if "Moodle" in m)


def envoye(titre="Note"):
    """Cette colonne du formulaire rempli, par participant."""
    titres, *lignes = lire_un_csv(f"correction/{NOTES}", ",")
    return {
        int(ligne[0][len("Participant") :]): dict(zip(titres, ligne)).get(titre) for ligne in lignes
    }


def retours():
    """Les pages du zip, par dossier. Sans le dernier « _ », Moodle 4.0 n'en prend aucune."""
    with ZipFile(f"correction/{RETOURS}") as archive:
        pages = {nom: archive.read(nom).decode() for nom in archive.namelist()}
    fin = "_assignsubmission_file_/retour.html"
    assert all(nom.endswith(fin) for nom in pages)
    return {nom[: -len(fin)]: page for nom, page in pages.items()}


def test_de_la_feuille_du_professeur_a_celle_de_moodle(prof):
    formulaire()
    cases = {LEA_8: {"Note": "12,5", "Commentaire": "=a<b\n\\n"}, NOE: {"Note": "0"}}
    assert noter(prof, cases) == ""
    titres, *recues = lire_un_csv("Notes.csv", ",")
    recues[2][4], recues[2][-1], recues[4][4] = "12.5", "<p>=a&lt;b<br>&#92;n</p>", "0"
    assert lire_un_csv(f"correction/{NOTES}", ",") == [titres, recues[2], recues[4]]
    pages = retours()
    assert list(pages) == ["Zoé D'Angelo_5", "Léa Martin_7", "Léa Martin_8", "Jean Marc Éluard_4"]
    assert [nom for nom, page in pages.items() if "=a&lt;b" in page] == ["Léa Martin_8"]


def test_le_formulaire_donne_la_liste_sauf_s_il_y_en_a_une(prof):
    formulaire()
    noter(prof, {JEAN: {"Note": "9"}})
    assert [(int(e["identifiant"]), e["nom"]) for e in prof.eleves] == list(ELEVES.items())
    noms = ["ABSENT Noé", "D'ANGELO Zoé", "ÉLUARD Jean-Marc", "MARTIN Léa", "MARTIN Léa"]
    deposer({"liste.txt": "\n".join(noms)})
    assert "ces homonymes" in prof.reussir("r", "--eleves", "liste.txt", "--moodle", "Notes.csv")
    assert ([eleve["nom"] for eleve in prof.eleves], envoye()) == (noms, {4: "9"})


def test_ce_qui_n_est_pas_le_formulaire_de_ce_devoir_est_refuse(prof):
    formulaire()
    noter(prof, {ZOE: {"Note": "9"}})
    assert "feuille d'évaluation" in prof.echouer("r", "--moodle", FEUILLE)
    deposer({"autre.csv": Path("Notes.csv").read_bytes().replace(b"Participant", b"Participant1")})
    assert "un autre devoir" in prof.echouer("r", "--moodle", "autre.csv")


def test_un_formulaire_en_anglais(prof):
    titres = "Identifier,Full name,Grade,Maximum grade,Feedback comments"
    deposer({"Notes.csv": f"{titres}\nParticipant 5,{ZOE},,20.00,\n"})
    noter(prof, {ZOE: {"Note": "9,5", "Commentaire": "Bien"}}, dossiers=DOSSIERS[:1])
    assert (envoye("Grade"), envoye("Feedback comments")) == ({5: "9.5"}, {5: "<p>Bien</p>"})


def test_des_blancs_ajoutes_au_formulaire_ne_changent_rien(prof):
    formulaire()
    deposer({"Notes.csv": Path("Notes.csv").read_bytes().replace(b',"', b', "') + b"  \r\n"})
    assert (noter(prof, {ZOE: {"Note": "9"}}), envoye()) == ("", {5: "9"})


@pytest.mark.parametrize(
    ("note", "maximum", "attendue"),
    [
        ("15,5 / 20", "20.00", "15.5"),
        ("15/20", "100,00", "75"),
        ("45", "100,00", "45"),
        ("21", "20", None),
        ("absent", "20,00", None),
    ],
)
def test_une_note_que_moodle_lirait_mal_n_est_pas_reportee(note, maximum, attendue, prof):
    formulaire({"Note maximale": maximum})
    messages = noter(prof, {ZOE: {"Note": note}})
    assert envoye() == ({5: attendue} if attendue else {})
    assert (note in messages) == (attendue is None)


@pytest.mark.parametrize(("sur", "attendue"), [("20", "70"), ("100", "14")])
def test_14_n_entre_pas_comme_14_sur_100_sans_qu_on_l_ait_dit(sur, attendue, prof):
    formulaire({"Note maximale": "100,00"})
    assert "--sur" in noter(prof, {ZOE: {"Note": "14"}})
    assert envoye() == {}
    assert "Moodle" not in prof.reussir("r", "--sur", sur)
    assert envoye() == {5: attendue}


@pytest.mark.parametrize("separateur", ["   ", "    ", "\n "])
def test_une_mention_du_bareme_est_reportee(separateur, prof):
    formulaire({"Barème": separateur.join(["Non acquis", "En cours", "Acquis"])})
    cases = {ZOE: {"Note": "en cours"}, LEA_7: {"Note": "Acquis"}, JEAN: {"Note": "14"}}
    assert "« 14 » n'est pas reporté" in noter(prof, cases)
    assert envoye() == {5: "En cours", 7: "Acquis"}


def test_une_note_deja_dans_moodle_se_voit_et_n_est_pas_remplacee_sans_un_mot(prof):
    formulaire(cases={5: {"Note": "14,50"}, 7: {"Note": "9,00"}})
    messages = noter(prof, {ZOE: {"Note": "12"}, LEA_7: {"Note": "9"}})
    assert "remplacera celle de Moodle" in messages and messages.endswith(f" : {ZOE}.")
    assert "Dans Moodle\u00a0: 14,50" in Path("correction/index.html").read_text("utf-8")


def test_des_homonymes_notes_ne_prennent_pas_les_lignes_de_moodle_dans_l_ordre(prof):
    formulaire()
    rendre("r", ZOE)
    deposer({"liste.txt": "\n".join(ELEVES.values())})
    prof.reussir("r", "--eleves", "liste.txt")
    premiere, _seconde = (nom for nom in colonne("Note") if "Léa" in nom)
    taper({premiere: {"Note": "9"}})
    assert f"renommé « {LEA_7} » ou « {LEA_8} »" in prof.reussir("r", "--moodle", "Notes.csv")
    assert envoye() == {}
    taper({premiere: {"Groupe": LEA_8}})
    prof.reussir("r", "--moodle", "Notes.csv")
    assert envoye() == {8: "9"}


def test_un_devoir_sans_note_recoit_commentaires_et_retours(prof):
    formulaire({})
    assert noter(prof, {ZOE: {"Commentaire": "Vu"}}) == ""
    messages = noter(prof, {ZOE: {"Note": "14", "Commentaire": "Bien"}, JEAN: {"Note": "9"}})
    assert "ce devoir n'en a pas" in messages
    assert (envoye(), envoye(COMMENTAIRE), len(retours())) == ({5: ""}, {5: "<p>Bien</p>"}, 4)


def test_une_ligne_ou_rien_n_est_tape_n_est_pas_renvoyee(prof):
    formulaire(cases={7: {"Note": "7,00", COMMENTAIRE: "Déjà dans Moodle"}})
    assert noter(prof, {ZOE: {"Note": "9", "Commentaire": "Bien"}}) == ""
    assert envoye() == {5: "9"}


def test_des_notes_seules_ne_touchent_pas_aux_commentaires_de_moodle(prof):
    formulaire(cases={7: {COMMENTAIRE: "Déjà dans Moodle"}})
    assert noter(prof, {LEA_7: {"Note": "9"}}) == ""
    assert (envoye(), envoye(COMMENTAIRE)) == ({7: "9"}, {7: None})


def test_le_professeur_sait_quel_commentaire_de_moodle_sera_touche(prof):
    # Moodle ôte les balises de ce qu'il exporte, sans rien mettre à la place d'un <br>.
    anciens = {5: "Ancien", 7: "1 < 2", 4: "Bien.À suivre.   "}
    formulaire(cases={numero: {COMMENTAIRE: texte} for numero, texte in anciens.items()})
    cases = {ZOE: {"Commentaire": "Neuf"}, JEAN: {"Commentaire": "Bien.\nÀ suivre."}}
    remplace, abime = noter(prof, {**cases, LEA_7: {"Note": "9"}}).splitlines()
    assert remplace.endswith(f"remplacera celui qui est dans Moodle : {ZOE}.")
    assert abime.endswith(f"perdra sa mise en forme : {LEA_7}.")
    assert envoye(COMMENTAIRE)[7] == "<p>1 &lt; 2</p>"


def test_sans_colonne_de_commentaires_aucune_autre_n_est_ecrasee(prof):
    formulaire(sans=[COMMENTAIRE])
    assert "colonne de commentaires" in noter(prof, {ZOE: {"Note": "9", "Commentaire": "Bien"}})
    assert (envoye(), envoye("Dernière modification (note)")) == ({5: "9"}, {5: "-"})


def test_le_commentaire_d_un_autre_correcteur_n_est_pas_renvoye(prof):
    formulaire({**SUR_20, "Commentaire du correcteur 1": "Le sien"})
    noter(prof, {ZOE: {"Commentaire": "Bien"}})
    assert envoye(COMMENTAIRE) == {5: "<p>Bien</p>"}
    assert envoye("Commentaire du correcteur 1") == {5: None}


def test_aucune_case_ne_finit_par_une_barre_inverse(prof):
    """Moodle y voit un guillemet échappé, et ne lit plus rien du formulaire."""
    formulaire(cases={5: {"Texte en ligne": "C:\\projet\\"}, 7: {COMMENTAIRE: "ancien \\"}})
    noter(prof, {ZOE: {"Commentaire": "Il manque un \\"}, LEA_7: {"Note": "9"}})
    assert b"\\" not in Path(f"correction/{NOTES}").read_bytes()
    assert envoye(COMMENTAIRE) == {5: "<p>Il manque un &#92;</p>", 7: "<p>ancien &#92;</p>"}


def test_un_anonyme_un_retard_et_un_inconnu(prof):
    formulaire()
    rendre("r", "Participant_7_assignsubmission_file", "ABSENT noe", "Dan_8_assignsubmission_file")
    prof.reussir("r")
    taper({"Participant 7": {"Note": "1"}, "ABSENT noe": {"Note": "2"}, "Dan": {"Note": "3"}})
    assert "faute d'une ligne dans le formulaire : Dan" in prof.reussir(
        "r", "--moodle", "Notes.csv"
    )
    assert (envoye(), list(retours())) == ({7: "1", 2: "2"}, ["Léa Martin_7", "Noé Absent_2"])


def test_un_homonyme_venu_d_ailleurs_ne_prend_pas_la_ligne_d_un_rendu_de_moodle(prof):
    formulaire()
    rendre("r", "Noé Absent_2_assignsubmission_file", "Absent Noé")
    prof.reussir("r")
    taper({nom: {"Note": "9" if "n° 2" in nom else "3"} for nom in colonne("Note")})
    assert "Ni note ni retour" in prof.reussir("r", "--moodle", "Notes.csv")
    assert (envoye(), list(retours())) == ({2: "9"}, ["Noé Absent_2"])


def test_un_retour_retouche_part_avec_ses_retouches_a_son_seul_eleve(prof):
    formulaire()
    noter(prof, {})
    deposer({f"correction/retours/{LEA_8}.html": "Viens me voir."})
    prof.reussir("r")
    assert [nom for nom, page in retours().items() if "Viens me voir." in page] == ["Léa Martin_8"]


def test_dans_un_groupe_chacun_peut_avoir_sa_note(prof):
    formulaire(groupes=GROUPES)
    cases = {
        ZOE: {"Note": "équipe : 15", "Commentaire": "équipe : Bravo"},
        LEA_7: {"Note": "11", "Commentaire": "Pour toi seule"},
        LEA_8: {"Note": "8"},
    }
    noter(prof, cases, dossiers=DOSSIERS_DES_GROUPES)
    assert envoye() == {5: "15", 7: "11", 8: "8"}
    assert envoye(COMMENTAIRE) == {5: "<p>Bravo</p>", 7: "<p>Bravo<br>Pour toi seule</p>", 8: ""}
    pages = retours()
    assert list(pages) == ["Léa & Tom_4", "L'as pique_5"]
    assert "Bravo" in pages["Léa & Tom_4"] and "toi seule" not in pages["Léa & Tom_4"]


def test_la_note_d_un_groupe_tapee_avant_le_formulaire_va_a_ses_membres(prof):
    formulaire(groupes=GROUPES)
    rendre("r", *(f"{dossier}_assignsubmission_file" for dossier in DOSSIERS_DES_GROUPES))
    prof.reussir("r")
    taper({"Léa amp; Tom": {"Note": "15"}, "Laspique": {"Note": "8"}})
    prof.reussir("r", "--moodle", "Notes.csv")
    assert (envoye(), len(prof.eleves)) == ({5: "15", 7: "15", 8: "8"}, len(ELEVES))


def test_le_professeur_sait_que_le_retour_d_un_groupe_n_a_pas_ses_retouches(prof):
    formulaire(groupes=GROUPES)
    noter(prof, {}, dossiers=DOSSIERS_DES_GROUPES)
    deposer({f"correction/retours/{LEA_7}.html": "Viens me voir."})
    assert f"{RETOURS} n'a pas vos retouches de retours/{LEA_7}.html" in prof.reussir("r")
    assert not any("Viens me voir." in page for page in retours().values())


def test_le_groupe_par_defaut_n_a_pas_de_fichier_mais_son_verdict_suit_sa_note(prof):
    formulaire(groupes=GROUPES)
    messages = noter(prof, {JEAN: {"Note": "9"}}, dossiers=DOSSIERS_DES_GROUPES)
    assert "groupe par défaut" in messages and "Moodle. Moodle" not in messages
    assert not any("défaut" in dossier for dossier in retours())
    assert envoye() == {4: "9"}  # Noé n'a ni note ni commentaire
    assert envoye(COMMENTAIRE)[4].startswith("<p>Vérification automatique : non vérifié.")
    assert NOE in messages


@pytest.mark.parametrize(("numero", "nom"), [(4, JEAN), (5, ZOE)])
def test_le_verdict_du_groupe_par_defaut_n_abime_aucun_commentaire_de_moodle(numero, nom, prof):
    formulaire(groupes=GROUPES, cases={numero: {COMMENTAIRE: "Déjà dans Moodle"}})
    noter(prof, {nom: {"Note": "9"}, NOE: {"Note": "5"}}, dossiers=DOSSIERS_DES_GROUPES)
    assert (envoye(), envoye(COMMENTAIRE)) == ({numero: "9", 2: "5"}, {numero: None, 2: None})
