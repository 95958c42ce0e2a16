"""Ce que le professeur tape ou retouche, d'une exécution de `corriger` à la suivante."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from groupes import ecrire

from bataille.cli import main

NOMS = ["Ana", "Bob", "Łucja Été"]
COMMENTAIRE = '- Bien ; "très" <b>bien</b>,\nmais l\'été\\n'


@pytest.fixture
def corriger(tmp_path, monkeypatch, capsys):
    """Corrige trois rendus sans programme. Rend le code de sortie et les messages."""
    monkeypatch.chdir(tmp_path)
    dossiers = (f"{nom}_{n}_assignsubmission_file" for n, nom in enumerate(NOMS, 11))
    ecrire(tmp_path / "r", {f"{dossier}/r.odt": "" for dossier in dossiers})

    def corriger(*options):
        code = main(["corriger", "r", "--oui", "--format", "json", *options])
        sortie, messages = capsys.readouterr()
        corriger.groupes = sortie and {g["nom"]: g for g in json.loads(sortie)["groupes"]}
        return code, messages

    assert corriger() == (0, "")
    return corriger


def lire():
    with open("correction/correction.csv", encoding="utf-8-sig", newline="") as flux:
        return {ligne["Groupe"]: ligne for ligne in csv.DictReader(flux, delimiter=";")}


def taper(cases, encodage="utf-8", separateur=";"):
    lignes = [{**ligne, **cases.get(nom, {})} for nom, ligne in lire().items()]
    titres = list(max(lignes, key=len))
    plume = csv.DictWriter(texte := io.StringIO(), titres, delimiter=separateur)
    plume.writeheader()
    plume.writerows(reversed(lignes))  # il a trié autrement
    with open("correction/correction.csv", "wb") as flux:
        flux.write(texte.getvalue().encode(encodage, "replace"))


def notes():
    return [ligne["Note"] for _nom, ligne in sorted(lire().items())]


@pytest.mark.parametrize(
    ("encodage", "separateur"),
    [("utf-8-sig", ";"), ("cp1252", ";"), ("utf-8", ","), ("utf-16", "\t")],
)
def test_la_feuille_est_relue_quel_que_soit_le_tableur(encodage, separateur, corriger, tmp_path):
    cases = {"Ana": {"Note": "12,5", "Commentaire": COMMENTAIRE}, NOMS[2]: {"Note": "9"}}
    taper(cases, encodage, separateur)
    for _ in range(2):
        assert corriger() == (0, "")
        assert notes() == ["12,5", "", "9"]
        assert lire()["Ana"]["Commentaire"] == f"'{COMMENTAIRE}"
    retour = (tmp_path / "correction/retours/Ana.html").read_text("utf-8")
    assert ">- Bien ; &quot;très&quot; &lt;b&gt;" in retour
    assert "Bien" not in (tmp_path / "correction/retours/Bob.html").read_text("utf-8")
    assert [feuille.name for feuille in tmp_path.glob("correction/*.csv")] == ["correction.csv"]


def test_un_numero_peut_revenir_du_tableur_avec_des_decimales(corriger):
    taper({"Bob": {"Identifiant": "12.0", "Équipe": "1,00", "Note": "10,0"}})
    assert corriger() == (0, "")
    assert (corriger.groupes["Bob"]["equipe"], notes()) == (1, ["", "10,0", ""])


def test_une_case_vaut_pour_l_equipe_que_le_professeur_a_faite(corriger):
    taper(
        {
            "Ana": {"Note": "équipe : 14", "Commentaire": "Équipe: bravo"},
            "Bob": {"Équipe": "1", "Commentaire": "et toi aussi"},
        }
    )
    for _ in range(2):
        corriger()
        assert [g["equipe"] for g in corriger.groupes.values()] == [1, 1, 3]
        assert notes() == ["14", "14", ""]
        assert lire()["Bob"]["Commentaire"] == "bravo\net toi aussi"
    taper({"Bob": {"Équipe": "", "Note": ""}})
    corriger()
    assert (corriger.groupes["Bob"]["equipe"], notes()) == (2, ["14", "", ""])


@pytest.mark.parametrize(
    ("cases", "cause"),
    [
        ({"Bob": {"Équipe": "avec Ana"}}, "doit être un numéro"),
        ({"Bob": {"Groupe": "Ana", "Identifiant": "11", "Note": "3"}}, "deux lignes"),
        (
            {"Bob": {"Équipe": "1", "Note": "équipe : 1"}, "Ana": {"Note": "équipe : 2"}},
            "deux notes",
        ),
    ],
)
def test_une_feuille_ambigue_est_refusee_et_laissee_telle_quelle(cases, cause, corriger, tmp_path):
    taper(cases)
    avant = (tmp_path / "correction/correction.csv").read_bytes()
    code, messages = corriger()
    assert (code, cause in messages) == (2, True)
    assert (tmp_path / "correction/correction.csv").read_bytes() == avant


def test_ce_qui_n_est_pas_repris_reste_dans_une_copie(corriger, tmp_path):
    taper({"Ana": {"Note": "12", "Oral": "très bien"}})
    (tmp_path / "correction/correction.xlsx").touch()
    _, messages = corriger()
    assert "correction (ancien).csv" in messages and "xlsx » n'est pas lu" in messages
    assert "très bien" in (tmp_path / "correction/correction (ancien).csv").read_text("utf-8")
    assert notes() == ["12", "", ""]


def test_un_rendu_qui_part_retrouve_sa_note_en_revenant(corriger, tmp_path):
    taper({"Bob": {"Note": "17"}})
    corriger()
    taper({"Bob": {"Note": "18"}})
    shutil.move("r/Bob_12_assignsubmission_file", "retard/Bob_12_assignsubmission_file")
    assert "il manque 1 rendu, dont Bob" in corriger()[1]
    assert not (tmp_path / "correction/retours/Bob.html").exists()
    assert main(["corriger", "r", "retard", "--oui"]) == 0
    assert notes() == ["", "18", ""]


def test_une_page_retouchee_reste_puis_est_mise_de_cote(corriger, tmp_path):
    retours = ecrire(tmp_path / "correction/retours", {"Ana.html": "à Ana", "Bob.html": "à Bob"})
    assert corriger() == (0, "")
    assert (retours / "Ana.html").read_text("utf-8") == "à Ana"
    taper({"Ana": {"Commentaire": "Bravo"}})
    shutil.rmtree("r/Bob_12_assignsubmission_file")
    messages = corriger()[1]
    assert str(Path("correction/anciens/retours/Bob.html")) in messages
    assert str(Path("correction/retours/Ana (ancien).html")) in messages
    assert corriger() == (0, "")
    assert sorted(p.stem for p in retours.iterdir()) == ["Ana", "Ana (ancien)", NOMS[2]]
    assert (retours / "Ana (ancien).html").read_text("utf-8") == "à Ana"
    assert (tmp_path / "correction/anciens/retours/Bob.html").read_text("utf-8") == "à Bob"
    assert "Bravo" in (retours / "Ana.html").read_text("utf-8")


def test_un_fichier_inconnu_n_est_mis_de_cote_que_s_il_gene(corriger, tmp_path):
    retour = "<p>Ce retour est automatique, et ce n'est pas une note.</p>"
    siens = {"index.html": "mon site", "retours/Ana.html": retour, "retours/Luc.html": retour}
    site = ecrire(tmp_path / "site", {**siens, "retours/Bob.html": ""})
    code, messages = corriger("-o", "site")
    assert (code, len(messages.splitlines())) == (0, 2)
    assert "index (ancien).html" in messages and "Ana (ancien).html" in messages
    assert corriger("-o", "site") == (0, "")
    assert "Correction de la bataille" in (site / "index.html").read_text("utf-8")
    assert (site / "index (ancien).html").read_text() == "mon site"
    assert (site / "retours/Ana (ancien).html").read_text() == retour
    assert (site / "retours/Luc.html").read_text() == retour


@pytest.mark.parametrize(
    "sienne", ["Nom;Note\nAna;12", "Nom;Commentaire\nAna;Bien", "Groupe;Note\nAna;12"]
)
def test_une_feuille_que_nous_n_avons_pas_ecrite_est_mise_de_cote(corriger, tmp_path, sienne):
    dossier = ecrire(tmp_path / "notes", {"correction.csv": sienne})
    code, messages = corriger("-o", "notes")
    assert (code, "correction (ancien).csv" in messages) == (0, True)
    assert (dossier / "correction (ancien).csv").read_text() == sienne
    assert corriger("-o", "notes") == (0, "")


def test_une_feuille_ambigue_venue_d_un_autre_dossier_est_refusee_aussi(corriger):
    taper({"Bob": {"Équipe": "avec Ana", "Note": "12"}})
    shutil.rmtree("correction/resultats-gardes")
    code, messages = corriger()
    assert (code, "doit être un numéro" in messages, notes()) == (2, True, ["", "12", ""])


def test_un_nouveau_telechargement_garde_notes_et_equipes(corriger, tmp_path, capsys):
    ecrire(tmp_path / "lundi", {"Ana/r.odt": "", "Bob/r.odt": "", "Cléo/r.odt": ""})
    shutil.rmtree("correction")
    main(["corriger", "lundi", "--oui"])
    taper({"Cléo": {"Équipe": "1", "Note": "8"}})
    main(["corriger", "lundi", "--oui"])
    shutil.move("lundi", "jeudi")
    main(["corriger", "jeudi", "--oui"])
    assert "une autre classe" in capsys.readouterr().err
    assert {nom: ligne["Équipe"] for nom, ligne in lire().items()} == {
        "Ana": "1",
        "Bob": "2",
        "Cléo": "1",
    }
    assert notes() == ["", "", "8"]


def relancer(capsys, *arguments):
    """Les messages, puis la note de chaque rendu."""
    main(["corriger", *arguments, "--oui"])
    return capsys.readouterr().err, {nom: ligne["Note"] for nom, ligne in lire().items()}


def test_une_note_suit_son_rendu_et_non_son_rang(corriger, tmp_path, capsys):
    ecrire(tmp_path, {f"{dossier}/main.py": f"# {dossier}" for dossier in "abc"})
    relancer(capsys, "b/main.py")
    taper({"projet": {"Note": "5"}})
    assert relancer(capsys, "c/main.py", "b/main.py")[1] == {"projet (b)": "5", "projet (c)": ""}
    taper({"projet (c)": {"Note": "18"}})
    assert relancer(capsys, "a/main.py", "c/main.py")[1] == {"projet (a)": "", "projet (c)": "18"}
    assert relancer(capsys, "b/main.py")[1] == {"projet": "5"}


def test_une_note_ne_passe_pas_a_un_eleve_d_une_autre_classe(corriger, tmp_path, capsys):
    taper({"Bob": {"Note": "5"}})
    ecrire(tmp_path, {"s/Tom_12_assignsubmission_file/r.odt": ""})
    assert relancer(capsys, "s")[1] == {"Tom": ""}
    ecrire(tmp_path, {f"{d}/r.odt": "" for d in ("t1/Ana", "t1/Bob", "t2/Ana", "t2/Dan")})
    relancer(capsys, "t1")
    taper({"Ana": {"Note": "7"}})
    assert relancer(capsys, "t2")[1] == {"Ana": "", "Dan": ""}
    assert relancer(capsys, "t1", "t2")[1]["Ana (t1)"] == "7"
    assert relancer(capsys, "r")[1]["Bob"] == "5"


def test_lever_l_anonymat_garde_les_notes(corriger, tmp_path, capsys):
    ecrire(tmp_path, {"s/Participant_12_assignsubmission_file/r.odt": ""})
    relancer(capsys, "s")
    taper({"Participant 12": {"Note": "16"}})
    assert relancer(capsys, "r")[1] == {"Ana": "", "Bob": "16", NOMS[2]: ""}


def test_un_retard_ne_remplace_son_homonyme_que_sur_demande(corriger, tmp_path, capsys):
    taper({"Bob": {"Note": "5"}})
    ecrire(tmp_path, {"Bob.py": ""})
    messages, lues = relancer(capsys, "r", "Bob.py")
    assert "--remplacer" in messages and (lues["Bob"], lues["Bob (projet)"]) == ("5", "")
    assert relancer(capsys, "r", "Bob.py", "--remplacer")[1] == {"Ana": "", "Bob": "5", NOMS[2]: ""}
    assert lire()["Bob"]["Programme"] == "sans conclusion"


def test_une_note_d_equipe_se_corrige_sauf_chez_qui_a_la_sienne(corriger):
    taper({nom: {"Équipe": "1"} for nom in NOMS[1:]})
    corriger()
    taper({"Ana": {"Note": "équipe : 10"}})
    corriger()
    taper({"Ana": {"Note": "équipe : 15"}, NOMS[2]: {"Note": "12"}})
    assert f"ne remplace pas celle de {NOMS[2]}" in corriger()[1]
    assert notes() == ["15", "15", "12"]


def test_une_feuille_aux_accents_abimes_est_refusee(corriger):
    taper({"Ana": {"Commentaire": "Très bien"}}, "mac_roman")
    code, messages = corriger()
    assert (code, "CSV UTF-8" in messages) == (2, True)
