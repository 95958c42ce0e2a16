"""Ce que le professeur tape dans correction.csv, d'une exécution de `corriger` à la suivante."""

import shutil
from pathlib import Path

import pytest
from professeur import (
    FEUILLE,
    Professeur,
    colonne,
    deposer,
    en_csv,
    en_ods,
    en_xlsx,
    feuille,
    notes,
    remplir,
    rendre,
    retour,
    taper,
)

ANA, BOB, LUCJA = NOMS = ["Ana", "Bob", "Łucja Été"]
COMMENTAIRE = '- Bien ; "très" <b>bien</b>,\nmais l\'été\\n'
COPIE = Path("correction/correction (ancien).csv")


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    """Il a déjà corrigé trois rendus venus de Moodle, et n'a rien tapé."""
    prof = Professeur(tmp_path, monkeypatch, capsys)
    rendre("r", *(f"{nom}_{n}_assignsubmission_file" for n, nom in enumerate(NOMS, 11)))
    assert prof.corriger("r") == (0, "")
    return prof


def equipes():
    """Les noms des membres de chacune."""
    numeros = colonne("Équipe")
    return sorted(sorted(n for n in numeros if numeros[n] == e) for e in set(numeros.values()))


@pytest.mark.parametrize(
    ("encodage", "separateur"),
    [("utf-8-sig", ";"), ("cp1252", ";"), ("utf-8", ","), ("utf-16", "\t")],
)
def test_la_feuille_est_relue_quel_que_soit_le_tableur(encodage, separateur, prof):
    cases = {ANA: {"Note": "12,5", "Commentaire": COMMENTAIRE}, LUCJA: {"Note": "9"}}
    FEUILLE.write_bytes(en_csv(remplir(cases), encodage, separateur))
    for _ in range(2):
        assert prof.reussir("r") == "Pas de note : Bob.\n"
        assert colonne("Note") == {ANA: "12,5", BOB: "", LUCJA: "9"}
        assert colonne("Commentaire")[ANA] == f"'{COMMENTAIRE}"
    assert ">- Bien ; &quot;très&quot; &lt;b&gt;" in retour(ANA)
    assert "Bien" not in retour(BOB)
    assert not COPIE.exists()


def test_une_feuille_aux_accents_abimes_est_refusee(prof):
    FEUILLE.write_bytes(en_csv(remplir({ANA: {"Commentaire": "Très bien"}}), "mac_roman"))
    assert "CSV UTF-8" in prof.echouer("r")


def test_un_numero_peut_revenir_du_tableur_avec_des_decimales(prof):
    taper({BOB: {"Identifiant": "12.0", "Équipe": "1,00", "Note": "10,0"}})
    prof.reussir("r")
    assert (equipes(), notes()) == ([[ANA, BOB], [LUCJA]], ["", "10", ""])


def test_un_titre_et_des_colonnes_deplacees(prof):
    tableau = remplir({BOB: {"Note": "11", "Commentaire": "Bien"}})
    FEUILLE.write_bytes(en_csv([["Notes de la TG1"], [], *(ligne[::-1] for ligne in tableau)]))
    assert COPIE.name in prof.reussir("r")
    assert (notes(), colonne("Commentaire")[BOB]) == (["", "11", ""], "Bien")
    assert "Notes de la TG1" in COPIE.read_text("utf-8")


@pytest.mark.parametrize("titre", ["Note /20", "NOTE", "note sur 20", "Note (/20)", "Notes"])
def test_la_colonne_des_notes_peut_etre_renommee(titre, prof):
    titres, *lignes = remplir({BOB: {"Note": "11"}})
    FEUILLE.write_bytes(en_csv([[titre if t == "Note" else t for t in titres], *lignes]))
    prof.reussir("r")
    assert notes() == ["", "11", ""]


def test_le_titre_des_notes_donne_leur_maximum(prof):
    titres, *lignes = remplir({ANA: {"Note": "35"}, BOB: {"Note d'équipe": "41"}})
    FEUILLE.write_bytes(en_csv([[f"{t} /40" if "Note" in t else t for t in titres], *lignes]))
    assert "Note impossible : Bob (41)." in prof.reussir("r")
    assert notes() == ["35", "41", ""]
    FEUILLE.write_bytes(FEUILLE.read_bytes().replace(b'"Note"', b'"Note /20"'))
    assert "les notes sont sur 20, et la classe sur 40" in prof.echouer("r")


def test_deux_colonnes_de_notes_renommees_sont_refusees(prof):
    titres, *lignes = remplir({BOB: {"Note": "11", "Note d'oral": "3"}})
    FEUILLE.write_bytes(en_csv([["Note /20" if t == "Note" else t for t in titres], *lignes]))
    assert "titrez « Note »" in prof.echouer("r")


@pytest.mark.parametrize(("extension", "enregistrer"), [(".xlsx", en_xlsx), (".ods", en_ods)])
def test_la_feuille_peut_devenir_un_classeur(extension, enregistrer, prof):
    pytest.importorskip("python_calamine", reason="demande l'extra « classe »")
    ouverte, classeur = feuille(), FEUILLE.with_suffix(extension)
    cases = {ANA: {"Note": 12.5, "Commentaire": COMMENTAIRE}, BOB: {"Équipe": 1, "Identifiant": 12}}
    classeur.write_bytes(enregistrer([["TG1"], *remplir(cases, ouverte)]))
    prof.reussir("r")
    assert (notes(), equipes()) == (["12,5", "", ""], [[ANA, BOB], [LUCJA]])
    assert colonne("Commentaire")[ANA] == f"'{COMMENTAIRE}"

    taper({ANA: {"Note": "13"}})
    prof.reussir("r")
    classeur.write_bytes(enregistrer(remplir({**cases, LUCJA: {"Note": 8}}, ouverte)))
    prof.reussir("r")
    assert notes() == ["13", "", "8"]  # son ancien 12,5 ne revient pas


def test_un_classeur_abime_est_signale(prof):
    taper({ANA: {"Note": "12"}})
    deposer({"correction/correction.xlsx": "abîmé"})
    assert "xlsx » n'est pas lu" in prof.reussir("r")
    assert notes() == ["12", "", ""]


@pytest.mark.parametrize("contenu", [b"\0" * 900, en_xlsx([["Groupe", "Note"]]), b"\x89PNG\0\1\2"])
def test_une_feuille_illisible_est_mise_de_cote_sans_perdre_les_notes(contenu, prof):
    taper({ANA: {"Note": "12"}})
    prof.reussir("r")
    FEUILLE.write_bytes(contenu)
    messages = prof.reussir("r")
    assert COPIE.name in messages and "illisible" in messages
    assert (COPIE.read_bytes(), colonne("Note")[ANA]) == (contenu, "12")


def test_une_feuille_effacee_ou_videe_est_refaite(prof):
    taper({ANA: {"Note": "12"}})
    prof.reussir("r")
    for perdre in (FEUILLE.unlink, lambda: FEUILLE.write_bytes(b"")):
        perdre()
        prof.reussir("r")
        assert colonne("Note") == {ANA: "12", BOB: "", LUCJA: ""}


def test_ce_qui_n_est_pas_repris_reste_dans_une_copie(prof):
    taper({ANA: {"Note": "12", "Oral": "très bien"}})
    assert COPIE.name in prof.reussir("r")
    assert "très bien" in COPIE.read_text("utf-8")
    assert notes() == ["12", "", ""]


def test_une_ligne_qui_n_est_a_personne_est_signalee_et_gardee(prof):
    FEUILLE.write_bytes(FEUILLE.read_bytes() + b"Dan" + b";" * 15 + b"17\r\n")
    assert "aucun élève ne correspond à Dan" in prof.reussir("r")
    assert notes() == ["", "", ""] and b"17" in COPIE.read_bytes()


@pytest.mark.parametrize(
    ("cases", "cause"),
    [
        ({BOB: {"Équipe": "avec Ana"}}, "doit être un numéro"),
        ({BOB: {"Groupe": ANA, "Identifiant": "11", "Note": "3"}}, "la clé d'un autre élève"),
        ({BOB: {"Groupe": ANA, "Identifiant": "11", "Note": "3", "Clé": ""}}, "deux lignes"),
        ({BOB: {"Équipe": "1", "Note": "équipe : 1"}, ANA: {"Note": "équipe : 2"}}, "deux notes"),
    ],
)
def test_une_feuille_ambigue_est_refusee_et_laissee_telle_quelle(cases, cause, prof):
    taper(cases)
    assert cause in prof.echouer("r")


def test_sans_sa_classe_le_dossier_reprend_les_notes_de_sa_feuille(prof):
    taper({BOB: {"Équipe": "avec Ana", "Note": "12"}})
    shutil.rmtree("correction/resultats-gardes")
    Path("correction/classe.bataille").unlink()
    assert "doit être un numéro" in prof.echouer("r")
    taper({BOB: {"Équipe": "1"}})
    prof.reussir("r")
    assert (notes(), equipes()) == (["", "12", ""], [[ANA, BOB], [LUCJA]])


def test_une_case_vaut_pour_l_equipe_que_le_professeur_a_faite(prof):
    taper(
        {
            ANA: {"Note": "équipe : 14", "Commentaire": "Équipe: bravo"},
            BOB: {"Équipe": "1", "Commentaire": "et toi aussi"},
        }
    )
    for _ in range(2):
        prof.reussir("r")
        assert (equipes(), notes()) == ([[ANA, BOB], [LUCJA]], ["14", "14", ""])
        assert colonne("Commentaire d'équipe") == {ANA: "bravo", BOB: "bravo", LUCJA: ""}
        assert colonne("Commentaire") == {ANA: "", BOB: "et toi aussi", LUCJA: ""}
    assert "bravo" in retour(BOB) and "et toi aussi" not in retour(ANA)
    taper({BOB: {"Équipe": "", "Note": ""}})
    prof.reussir("r")
    assert (equipes(), notes()) == ([[ANA], [BOB], [LUCJA]], ["14", "", ""])
    assert "bravo" not in retour(BOB)


@pytest.mark.parametrize(
    "cases", [{"Commentaire": "équipe : Bon travail."}, {"Commentaire d'équipe": "Bon travail."}]
)
def test_un_commentaire_d_equipe_recrit_ne_laisse_rien_de_l_ancien(cases, prof):
    taper({ANA: {"Commentaire": "équipe : Code copié."}, BOB: {"Équipe": "1", "Commentaire": "Vu"}})
    prof.reussir("r")
    assert "Code copié." in retour(BOB)
    taper({ANA: cases})
    prof.reussir("r")
    assert "Bon travail." in retour(ANA) and "Bon travail." in retour(BOB) and "Vu" in retour(BOB)
    ecrits = [*Path("correction").rglob("*.html"), FEUILLE]
    assert [c for c in ecrits if "Code copié." in c.read_text("utf-8")] == []


def test_une_note_d_equipe_se_corrige_sauf_chez_qui_a_la_sienne(prof):
    taper({ANA: {"Note": "équipe : 10"}, BOB: {"Équipe": "1"}, LUCJA: {"Équipe": "1"}})
    prof.reussir("r")
    taper({ANA: {"Note": "équipe : 15"}, LUCJA: {"Note": "12"}})
    assert f"remplace celle de l'équipe : {LUCJA}" in prof.reussir("r")
    assert notes() == ["15", "15", "12"]
    taper({LUCJA: {"Note": ""}})
    assert "a celle de son équipe" in prof.reussir("r")
    assert notes() == ["15", "15", "15"]


def test_une_note_d_equipe_remplace_celle_que_ses_membres_avaient_en_commun(prof):
    taper({nom: {"Équipe": "1", "Note": "10" if nom != LUCJA else "8"} for nom in NOMS})
    prof.reussir("r")
    taper({ANA: {"Note": "équipe : 15"}})
    prof.reussir("r")
    assert notes() == ["15", "15", "8"]


def test_une_feuille_ancienne_ne_defait_ni_une_equipe_ni_une_note(prof):
    ancienne = feuille()
    taper({BOB: {"Équipe": "1", "Note": "9"}})
    prof.reussir("r")
    taper({ANA: {"Commentaire": "Bien"}})
    prof.reussir("r")
    taper({LUCJA: {"Note": "16"}})
    prof.reussir("r")
    taper({}, ancienne)
    assert "Bob (Note : rien au lieu de « 9 »)" in prof.echouer("r", "--remplacer")
    taper({BOB: {"Équipe": "1", "Note": "10"}}, ancienne)  # elle était restée ouverte
    prof.reussir("r")
    assert (equipes(), notes()) == ([[ANA, BOB], [LUCJA]], ["", "10", "16"])
    assert colonne("Commentaire")[ANA] == "Bien"


@pytest.mark.parametrize(
    ("option", "note"), [("--prendre-la-feuille", "15"), ("--garder-la-classe", "9")]
)
def test_deux_feuilles_qui_se_contredisent_demandent_laquelle_a_raison(prof, option, note):
    ancienne = feuille()
    taper({ANA: {"Note": "8"}})
    prof.reussir("r")
    taper({BOB: {"Note": "9"}})
    prof.reussir("r")
    taper({ANA: {"Note": "8"}, BOB: {"Note": "15"}, LUCJA: {"Note": "3"}}, ancienne)
    assert option in prof.echouer("r")
    prof.reussir("r", option)
    assert notes() == ["8", note, "3"]


@pytest.mark.parametrize("avec_la_cle", [True, False])
def test_une_feuille_redonnee_ne_met_personne_dans_l_equipe_d_un_nouveau_venu(avec_la_cle, prof):
    ancienne = feuille()
    rendre("r", "Abel_14_assignsubmission_file")
    prof.reussir("r")
    cases = {"Équipe": colonne("Équipe")["Abel"]}  # un numéro que l'ancienne feuille n'avait pas
    tableau = remplir({BOB: cases, LUCJA: cases}, ancienne)
    FEUILLE.write_bytes(en_csv(ligne if avec_la_cle else ligne[:-1] for ligne in tableau))
    prof.reussir("r")
    assert equipes() == [["Abel"], [ANA], [BOB, LUCJA]]


def test_un_nouveau_numero_d_equipe_n_apporte_pas_la_note_d_une_equipe_defaite(prof):
    taper({LUCJA: {"Note": "équipe : 5"}})
    prof.reussir("r")
    taper({LUCJA: {"Équipe": "1"}})
    prof.reussir("r")
    taper({BOB: {"Équipe": "3"}})
    prof.reussir("r")
    assert colonne("Note")[BOB] == ""


def test_une_feuille_sans_cle_ne_defait_pas_une_equipe_corrigee(prof):
    ancienne = feuille()
    taper({BOB: {"Équipe": "1"}})
    prof.reussir("r")
    FEUILLE.write_bytes(en_csv(ligne[:-1] for ligne in remplir({BOB: {"Note": "9"}}, ancienne)))
    prof.reussir("r")
    assert (equipes(), notes()) == ([[ANA, BOB], [LUCJA]], ["", "9", ""])


def test_la_feuille_d_une_autre_classe_ne_donne_pas_ses_notes_sans_accord(prof):
    for classe in ("tg1", "tg2"):
        rendre(classe, "Groupe 1", "Groupe 2")
    shutil.rmtree("correction")
    prof.reussir("tg1")
    taper({"Groupe 1": {"Note": "5", "Commentaire": "Copié"}})
    prof.reussir("tg2", "-o", "autre")
    shutil.copy(FEUILLE, "autre")
    assert "n'a pas été écrite pour cette classe" in prof.echouer("tg2", "-o", "autre")


def test_un_eleve_se_renomme_dans_la_feuille(prof):
    taper({BOB: {"Groupe": "Robert Petit", "Note": "9"}})
    for _ in range(2):
        prof.reussir("r")
        assert colonne("Note") == {ANA: "", "Robert Petit": "9", LUCJA: ""}


def test_effacer_a_revoir_confirme_la_note(prof):
    taper({BOB: {"Note": "9"}})
    prof.reussir("r")
    deposer({"r/Bob_12_assignsubmission_file/r.odt": "récrit"})
    assert "Le travail a changé depuis la note : Bob." in prof.reussir("r")
    assert colonne("À revoir")[BOB]
    taper({BOB: {"À revoir": ""}})
    assert "a changé" not in prof.reussir("r")
    assert notes() == ["", "9", ""]
