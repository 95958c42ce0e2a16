"""La liste des élèves, telle qu'un professeur l'a sous la main."""

import pytest
from professeur import Professeur, colonne, deposer, en_ods, en_xlsx, notes, rendre, taper

from bataille import ErreurBataille
from bataille.classe.listes import ELEVES_MAX, lire_la_liste

NOMS = ["ROY Ana", "LE GALL Zoé"]


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    return Professeur(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    "texte",
    [
        "ROY Ana\nLE GALL Zoé",
        "\ufeff\r\n  ROY\u00a0Ana \r\n\r\nLE  GALL Zoé\r\n",
        "ROY Ana\rLE GALL Zoé\r",
        "ROY Ana\nLE GALL Zoe\u0301",
        "Nom;Prénom;DS1\nROY;Ana;12\nLE GALL;Zoé;14\nMoyenne de la classe;;13",
        "1. ROY Ana\n2) LE GALL Zoé",
        "- ROY Ana\n• LE GALL Zoé\n-----",
        "ROY\tAna\nLE GALL\tZoé",
        "ROY, Ana\nLE GALL, Zoé",
        "ROY Ana\tF\nLE GALL Zoé\tF",
        "1;ROY;Ana\n2;LE GALL;Zoé",
        "ROY Ana;12/03/2009;ana@example.org\nLE GALL Zoé;01/04/2009;zoe@example.org",
        "ROY Ana;TG1\nLE GALL Zoé;TG2",
        "Élève\nROY Ana\nLE GALL Zoé",
        "Élève;Né(e) le;Sexe\nROY Ana;12/03/2009;F\nLE GALL Zoé;01/04/2009;F",
        "Nom;Prénom\nROY;Ana\nLE GALL;Zoé",
        "Nom;Prénom\nROY;Ana\nLE GALL;Zoé\n---;\n2;",
        "Nom, prénom\nROY Ana\nLE GALL Zoé",
        "sep=,\nClasse,NOM DE FAMILLE,PRENOM\nTG1,ROY,Ana\n,,\nTG1,LE GALL,Zoé",
        "Liste de la TG1;;\n\nN°;Nom;Prénom\n1;ROY;Ana\n2;LE GALL;Zoé",
        "Élèves;\nNom;Prénom\nROY;Ana\nLE GALL;Zoé",
        "Nom;Prénom\nROY;Ana\nNom;Prénom\nLE GALL;Zoé",
        "Nom;Note\nROY Ana;12,5\nLE GALL Zoé;",
    ],
)
def test_les_formes_d_une_liste(texte):
    assert lire_la_liste(texte.encode(), "liste.txt") == NOMS


@pytest.mark.parametrize("encodage", ["cp1252", "utf-16"])
def test_une_liste_du_bloc_notes(encodage):
    assert lire_la_liste("\r\n".join(NOMS).encode(encodage), "liste.txt") == NOMS


@pytest.mark.parametrize(
    ("texte", "noms"),
    [
        ("Nom;Prénom;Profil\nROY;Ana;Élève", ["ROY Ana"]),
        ("Groupe 1\nGroupe 2", ["Groupe 1", "Groupe 2"]),
        ("Léa Martin\nLéa Martin", ["Léa Martin", "Léa Martin"]),
        ("Prénom,Nom de famille\nAna,Roy", ["Ana Roy"]),
    ],
)
def test_d_autres_listes(texte, noms):
    assert lire_la_liste(texte.encode(), "liste.csv") == noms


@pytest.mark.parametrize(("nom", "enregistrer"), [("l.xlsx", en_xlsx), ("l.ODS", en_ods)])
@pytest.mark.parametrize("titres", [[], [["TG1"], ["N°", "Nom", "Prénom"]]])
def test_une_liste_dans_un_classeur(nom, enregistrer, titres):
    pytest.importorskip("python_calamine", reason="demande l'extra « classe »")
    contenu = enregistrer([*titres, [1, "ROY", "Ana"], [2, "LE GALL", "Zoé"]])
    assert lire_la_liste(contenu, nom) == NOMS


def test_un_classeur_peut_avoir_un_onglet_par_trimestre_mais_pas_par_classe():
    pytest.importorskip("python_calamine", reason="demande l'extra « classe »")
    onglet = [["Élève"], *([nom] for nom in NOMS)]
    assert lire_la_liste(en_ods(onglet, onglet), "l.ods") == NOMS
    with pytest.raises(ErreurBataille, match="pas les mêmes élèves"):
        lire_la_liste(en_ods(onglet, [["Élève"], ["PETIT Tom"]]), "l.ods")


@pytest.mark.parametrize(
    ("texte", "cause"),
    [
        ("LE GALL;Zoé\nLE GOFF;Noé", "rien ne dit où sont les noms"),
        ("", "aucun nom"),
        ("Nom;Prénom\n", "aucun nom"),
        ("12\n13", "aucun nom"),
        ("ROY;Ana;externe\nPETIT;Tom;interne", "titrez"),
        ("ROY Ana\nLE GALL, Zoé", "un par ligne"),
        ("Ana Roy;Tom Petit\nZoé Le Gall;Noé Blanc", "un par ligne"),
        ("Groupe 1\nGroupe 2, absent\nGroupe 3", "un par ligne"),
        ("Ana Roy, Tom Petit, Zoé Le Gall", "un par ligne"),
        ("%PDF-1.4\0\0", "n'est pas un tableau"),
        ("Ana Roy\n" * (ELEVES_MAX + 1), "dépasse la limite"),
    ],
    ids=lambda texte: texte[:20].replace("\0", ""),
)
def test_ce_qui_n_est_pas_une_liste_est_refuse(texte, cause):
    with pytest.raises(ErreurBataille, match=cause):
        lire_la_liste(texte.encode(), "liste.txt")


@pytest.mark.parametrize("nom", ["LE GALL Zoé", "Zoé Le Gall", "zoe le gall", "LE GALL ZOE"])
def test_le_nom_de_famille_est_devant_ou_derriere_dans_toute_casse(nom, prof):
    deposer({"liste.txt": f"Noé Absent\n{nom}"})
    rendre("r", "Zoé Le Gall_4_assignsubmission_file")
    prof.reussir("r", "--eleves", "liste.txt")
    assert [(e["nom"], e["identifiant"], e["rendus"]) for e in prof.eleves] == [
        ("Noé Absent", None, []),
        (nom, "4", ["Zoé Le Gall"]),
    ]


def test_une_liste_donnee_apres_les_notes_les_laisse_a_leur_eleve(prof):
    rendre("r", "Simon Martin", "ana_roy")
    prof.reussir("r")
    taper({"Simon Martin": {"Note": "1"}, "ana_roy": {"Note": "3"}})
    deposer({"liste.txt": "MARTIN Simon\nABSENT Noé\nROY Ana"})
    prof.reussir("r", "--eleves", "liste.txt")
    assert [(eleve["nom"], eleve["note"]) for eleve in prof.eleves] == [
        ("MARTIN Simon", 1),
        ("ABSENT Noé", None),
        ("ROY Ana", 3),
    ]


def test_une_nouvelle_liste_change_l_ordre_et_ne_perd_aucune_note(prof):
    rendre("r", "Ana Roy", "Bob Petit")
    deposer({"a.txt": "Ana Roy\nBob Petit\nNoé Absent", "b.txt": "LENOIR Zoé\nROY Ana"})
    prof.reussir("r", "--eleves", "a.txt")
    taper({"Ana Roy": {"Note": "12"}, "Bob Petit": {"Note": "9"}})
    assert "à moins de les renommer : Bob Petit." in prof.reussir("r", "--eleves", "b.txt")
    assert [eleve["nom"] for eleve in prof.eleves] == ["LENOIR Zoé", "ROY Ana", "Bob Petit"]
    assert notes() == ["", "12", "9"]


def test_un_eleve_sorti_de_la_liste_ne_cede_pas_sa_note_avec_son_rendu(prof):
    rendre("r", "Ana Roy", "Bob Petit")
    deposer({"a.txt": "Ana Roy\nBob Petit", "b.txt": "Ana Roy\nZoé Lenoir"})
    prof.reussir("r", "--eleves", "a.txt")
    taper({"Bob Petit": {"Note": "9"}})
    prof.reussir("r", "--eleves", "b.txt", "--attribuer", "Bob Petit", "Zoé Lenoir")
    assert colonne("Note") == {"Ana Roy": "", "Zoé Lenoir": "", "Bob Petit": "9"}


def test_la_liste_d_une_autre_classe_demande_un_accord(prof):
    rendre("r", "Ana Roy", "Bob Petit")
    deposer({"a.txt": "Ana Roy\nBob Petit", "b.txt": "Zoé Lenoir\nTom Blanc"})
    prof.reussir("r", "--eleves", "a.txt")
    taper({"Ana Roy": {"Note": "12"}})
    assert "aucun élève de la classe" in prof.echouer("r", "--eleves", "b.txt")


def noter_deux_homonymes(prof):
    """Leurs noms dans la feuille. La première a 5, et la seconde 15."""
    rendre("r", "Ana Roy")
    deposer({"liste.txt": "Léa Martin\nAna Roy\nLéa Martin"})
    prof.reussir("r", "--eleves", "liste.txt")
    premiere, seconde = (nom for nom in colonne("Note") if "Léa" in nom)
    taper({premiere: {"Note": "5"}, seconde: {"Note": "15"}})
    return premiere, seconde


def test_des_homonymes_gardent_chacun_leur_note_quand_la_liste_est_redonnee(prof):
    noter_deux_homonymes(prof)
    for _ in range(2):
        prof.reussir("r", "--eleves", "liste.txt")
        assert notes() == ["5", "", "15"]


def test_un_homonyme_qui_quitte_la_liste_ne_laisse_pas_sa_note_a_l_autre(prof):
    rendre("r", "Ana Roy")
    deposer({"m/Léa Martin_7_assignsubmission_file/r.odt": "de la première"})
    formulaire = "Identifiant,Nom complet,Note\nParticipant7,Léa Martin,\nParticipant8,Léa Martin,"
    deposer({"Notes.csv": formulaire})
    deposer({"a.txt": "Léa Martin\nAna Roy\nLéa Martin", "b.txt": "Ana Roy\nLéa Martin"})
    prof.reussir("r", "m", "--eleves", "a.txt", "--moodle", "Notes.csv")
    premiere, seconde = (nom for nom in colonne("Note") if "Léa" in nom)
    taper({premiere: {"Note": "5"}, seconde: {"Note": "15"}})
    prof.reussir("r", "--eleves", "b.txt")
    assert notes() == ["", "", "5", "15"]
    taper({seconde: {"Groupe": "Léa Martin"}})
    prof.reussir("r", "--eleves", "b.txt")
    assert notes() == ["", "15", "5"]


def test_avec_leur_numero_des_homonymes_changent_de_place_ou_de_nom(prof):
    premiere, seconde = noter_deux_homonymes(prof)
    deposer({"liste.txt": f"{seconde}\nAna Roy\n{premiere.replace('Martin', 'Martin B.')}"})
    prof.reussir("r", "--eleves", "liste.txt")
    lues = [(eleve["nom"], eleve["note"]) for eleve in prof.eleves]
    assert lues == [("Léa Martin", 15), ("Ana Roy", None), ("Léa Martin B.", 5)]


@pytest.mark.parametrize(
    ("option", "attendues"), [("--remplacer", ["", "12"]), ("--ajouter", ["", "", "12"])]
)
def test_une_faute_corrigee_dans_la_liste_apres_la_note(prof, option, attendues):
    rendre("r", "Ana Roy")
    deposer({"a.txt": "Ana Roy\nTom Petti", "b.txt": "Ana Roy\nTom Petit"})
    prof.reussir("r", "--eleves", "a.txt")
    taper({"Tom Petti": {"Note": "12"}})
    assert "Tom Petit à la place de Tom Petti" in prof.echouer("r", "--eleves", "b.txt")
    prof.reussir("r", "--eleves", "b.txt", option)
    assert notes() == attendues


def test_renomme_comme_un_eleve_de_la_liste_un_rendu_note_prend_sa_place(prof):
    rendre("r", "Ana Roy", "Groupe 3")
    prof.reussir("r")
    taper({"Groupe 3": {"Note": "12"}})
    deposer({"liste.txt": "ROSE Lou\nROY Ana"})
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"Groupe 3": {"Groupe": "Lou Rose"}})
    prof.reussir("r", "--eleves", "liste.txt")
    lus = [(eleve["nom"], eleve["rendus"], eleve["note"]) for eleve in prof.eleves]
    assert lus == [("ROSE Lou", ["Groupe 3"], 12), ("ROY Ana", ["Ana Roy"], None)]


def test_un_eleve_renomme_le_reste_quand_la_liste_est_redonnee(prof):
    rendre("r", "Ana Roy")
    deposer({"liste.txt": "Ana Roy\nBob Ptit"})
    prof.reussir("r", "--eleves", "liste.txt")
    taper({"Bob Ptit": {"Groupe": "Bob Petit", "Note": "9"}})
    prof.reussir("r", "--eleves", "liste.txt")
    assert colonne("Note") == {"Ana Roy": "", "Bob Petit": "9"}
