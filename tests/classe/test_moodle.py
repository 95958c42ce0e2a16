import csv
import io
from zipfile import ZipFile

import pytest
from groupes import corriger, ecrire
from lanceur import lancer, refus

from bataille.classe.equipes import Saisie
from bataille.classe.moodle import NOTES, RETOURS, FeuilleDeMoodle

TITRES = [
    *("Identifiant", "Nom complet", "Adresse de courriel", "Statut", "Groupe", "Note"),
    *("Note maximale", "La note peut être modifiée", "Dernière modification (note)"),
    "Feedback par commentaires",
]


def feuille(*eleves, titres=TITRES, maximum="20,00"):
    """Chaque élève est un numéro, un nom et un groupe."""
    lignes = [
        [f"Participant{n}", nom, "", "Remis", groupe, "7,00", maximum, "Oui", "-", "ancien"]
        for n, nom, groupe in eleves
    ]
    texte = io.StringIO()
    csv.writer(texte).writerows([titres, *(ligne[: len(titres)] for ligne in lignes)])
    return texte.getvalue().encode("utf-8-sig")


def remplir(tmp_path, contenu, saisies):
    """Les notes et commentaires, les dossiers du zip, et les avertissements."""
    dossiers = {nom: f"{nom}_assignsubmission_file" if "_" in nom else nom for nom in saisies}
    fichiers = {f"{dossier}/r.odt": "" for dossier in dossiers.values()}
    par_nom = {
        n.replace("Participant_", "Participant ").partition("_")[0]: s for n, s in saisies.items()
    }
    groupes = list(corriger(tmp_path, fichiers, par_nom)[1].values())
    retours = {groupe.rendu.cle: b"" for groupe in groupes}
    envoi, avertissements = FeuilleDeMoodle(contenu, "f.csv").remplir(groupes, retours)
    lignes = list(csv.reader(io.StringIO(envoi[NOTES].decode("utf-8-sig"))))[1:]
    prefixes = [n.partition("_assign")[0] for n in ZipFile(io.BytesIO(envoi[RETOURS])).namelist()]
    return [(ligne[5], ligne[-1]) for ligne in lignes], prefixes, " ".join(avertissements)


def test_de_la_feuille_du_professeur_a_celle_de_moodle(tmp_path):
    eleves = [(13, "Zoé Li", ""), (4, "Luc Roy", "")]
    ecrire(tmp_path, {"r/Zoé Li_13_assignsubmission_file/r.odt": "", "f.csv": feuille(*eleves)})
    lancer("corriger", "r", "--oui", dossier=tmp_path)
    notre = tmp_path / "correction/correction.csv"
    notre.write_bytes(notre.read_bytes().replace(b'"";""\r\n', b'"12,5";"=a<b\n\\n"\r\n'))
    assert lancer("corriger", "r", "--moodle", "f.csv", dossier=tmp_path).stderr == ""
    with (tmp_path / "correction" / NOTES).open(encoding="utf-8-sig", newline="") as flux:
        rendue = list(csv.reader(flux))
    attendue = list(csv.reader(io.StringIO(feuille(*eleves).decode("utf-8-sig"))))
    attendue[1][5], attendue[1][-1] = "12.5", "<p>=a&lt;b<br>&#92;n</p>"
    assert rendue == attendue
    with ZipFile(tmp_path / "correction" / RETOURS) as archive:
        assert b"=a&lt;b" in archive.read("Zoé Li_13_assignsubmission_file/retour.html")
    assert "--moodle" in lancer("corriger", "r", dossier=tmp_path).stderr
    assert (tmp_path / "correction" / NOTES).exists()
    assert "feuille d'évaluation" in refus("corriger", "r", "--moodle", notre, dossier=tmp_path)


@pytest.mark.parametrize(
    ("note", "maximum", "attendue"),
    [
        ("0", "20,00", "0"),
        ("15,5 / 20", "20.00", "15.5"),
        ("15/20", "100,00", None),
        ("21", "20", None),
        ("absent", "20,00", None),
        ("Acquis", "À revoir\nAcquis", "Acquis"),
    ],
)
def test_une_note_que_moodle_lirait_mal_n_est_pas_reportee(note, maximum, attendue, tmp_path):
    contenu = feuille((1, "Ana", ""), maximum=maximum)
    lignes, _, avertissements = remplir(tmp_path, contenu, {"Ana_1": Saisie(note)})
    assert lignes == [(attendue or "7,00", "ancien")]
    assert (note in avertissements) == (attendue is None)


def test_un_groupe_est_trouve_par_son_nom_et_non_par_son_numero(tmp_path):
    contenu = feuille((1, "Ana", "Les as"), (2, "Bob", "Les as"), (3, "Cléo", "Les rois"))
    lignes, prefixes, _ = remplir(tmp_path, contenu, {"Les as_3": Saisie("15")})
    assert ([note for note, _ in lignes], prefixes) == (["15", "15", "7,00"], ["Les as_3"])


def test_un_anonyme_un_retard_et_un_inconnu(tmp_path):
    contenu = feuille((1, "Ana", ""), (2, "Bob Roy", ""), (3, "Cléo", ""))
    saisies = {"Participant_1": Saisie("1"), "ROY bob": Saisie("2"), "Dan_3": Saisie("3")}
    lignes, prefixes, avertissements = remplir(tmp_path, contenu, saisies)
    assert [note for note, _ in lignes] == ["1", "2", "7,00"]
    assert prefixes == ["Participant_1", "ROY bob_2"] and "Dan" in avertissements


def test_sans_colonne_de_commentaires_aucune_autre_n_est_ecrasee(tmp_path):
    contenu = feuille((1, "Ana", ""), titres=TITRES[:-1])
    lignes, _, avertissements = remplir(tmp_path, contenu, {"Ana_1": Saisie("9", "Bien")})
    assert lignes == [("9", "-")] and "colonne de commentaires" in avertissements


def test_des_blancs_ajoutes_a_la_feuille_ne_changent_rien(tmp_path):
    contenu = feuille((1, "Ana", "")).replace(b',"', b', "') + b"  \r\n"
    assert remplir(tmp_path, contenu, {"Ana_1": Saisie("9")})[0] == [("9", "ancien")]


def test_un_homonyme_venu_d_ailleurs_ne_prend_pas_la_ligne_d_un_rendu_de_moodle(tmp_path):
    saisies = {"Ana Roy_1": Saisie("9"), "Roy Ana": Saisie("3")}
    lignes, prefixes, avertissements = remplir(tmp_path, feuille((1, "Ana Roy", "")), saisies)
    assert (lignes[0][0], prefixes) == ("9", ["Ana Roy_1"])
    assert "Roy Ana : ni note ni retour" in avertissements
