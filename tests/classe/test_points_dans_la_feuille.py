"""Les points passent par le tableur, et survivent à un changement de barème."""

from pathlib import Path

import pytest
from baremes import ANA, BAREME, JEU, LUC, ORAL, STRUCTURES, TOM, ZOE, Noteur, regler
from professeur import (
    FEUILLE,
    colonne,
    en_csv,
    en_ods,
    en_xlsx,
    feuille,
    lire_un_csv,
    remplir,
    taper,
)

COMPLET = {ANA: {STRUCTURES: "4", JEU: "7,5", ORAL: "5"}, TOM: {ORAL: "2"}}
COPIE = Path("correction/correction (ancien).csv")
SANS_ORAL = {STRUCTURES: BAREME[STRUCTURES], JEU: BAREME[JEU]}


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    noteur = Noteur(tmp_path, monkeypatch, capsys)
    noteur.commencer()
    return noteur


@pytest.mark.parametrize(("extension", "enregistrer"), [(".xlsx", en_xlsx), (".ods", en_ods)])
def test_les_points_d_un_classeur_sont_lus(prof, extension, enregistrer):
    pytest.importorskip("python_calamine")
    cases = {ANA: {STRUCTURES: 4, ORAL: 5.25}, TOM: {JEU: 7.5}}
    FEUILLE.with_suffix(extension).write_bytes(enregistrer(remplir(cases)))
    prof.reussir("r")
    assert prof.valeurs("note") == [16.75, None, None, None]


def test_une_equipe_n_a_qu_une_valeur_par_critere(prof):
    taper({ANA: {JEU: "7,5"}, TOM: {JEU: "8"}})
    assert "ne gardez qu'une valeur" in prof.echouer("r")
    taper({ANA: {JEU: "7,5"}, TOM: {JEU: "7.50"}})
    prof.reussir("r")
    assert prof.points(JEU) == [7.5, 7.5, None, None]
    taper({TOM: {JEU: ""}})
    prof.reussir("r")
    assert prof.points(JEU) == [None] * 4 and not COPIE.exists()


def test_une_vieille_copie_n_efface_rien_et_un_conflit_fait_une_question(prof):
    vieille = feuille()
    prof.reussir("r", "--accepter")
    taper({ANA: {ORAL: "5"}}, vieille)
    prof.reussir("r")
    assert prof.valeurs("note")[0] == 15.33
    taper({ANA: {ORAL: "5"}, ZOE: {STRUCTURES: "3"}}, vieille)
    assert "Les structures : « 3 » au lieu de « 2 »" in prof.echouer("r")
    prof.reussir("r", "--prendre-la-feuille")
    assert prof.points(STRUCTURES) == [4, 4, 3, None]


def test_la_somme_de_notes_csv_ne_devient_pas_une_note_tapee(prof):
    taper(COMPLET)
    prof.reussir("r")
    titres, *lignes = lire_un_csv("correction/notes.csv")
    lignes[2] = [ZOE, "6", "1", "2", "3"]
    FEUILLE.write_bytes(en_csv([titres, *lignes]))
    prof.reussir("r")
    assert prof.valeurs("note") == [16.5, 13.5, 6, None]
    assert not any(colonne("Note").values())
    FEUILLE.write_bytes(en_csv([titres, *lignes]))
    prof.reussir("r", *regler({**BAREME, "Rapport": "5 élève"}))
    assert prof.valeurs("note") == [None] * 4


def test_un_critere_peut_porter_n_importe_quel_nom(prof):
    pris = ["Programme", "pile", "Note", "Nom", "Clé", "Programme (points)", "Total des points"]
    libres = ["Note d'oral", "Élève", "Appréciation", "Łukasiewicz ; <b>"]
    titres = [*(f"{nom} (points)" for nom in pris), *libres, "'+1", "'12"]
    noms = [*pris, *libres, "+1", "12"]
    prof.reussir("r", *regler(dict.fromkeys(noms, "20 élève")))
    assert lire_un_csv("correction/notes.csv")[0] == ["Nom", "Note", *titres]
    tableau = remplir({LUC: {titre: str(rang) for rang, titre in enumerate(titres)}})
    FEUILLE.write_bytes(en_csv(tableau, "cp1252"))
    prof.reussir("r")
    assert prof.eleves[3]["points"] == {nom: rang for rang, nom in enumerate(noms)}
    assert colonne("Note")[LUC] == "" and not COPIE.exists()
    assert "<b>" not in Path("correction/index.html").read_text("utf-8")


def test_une_colonne_inconnue_est_signalee(prof):
    taper({ANA: {"Orale": "5"}})
    assert "n'a pas ce critère : « Orale »" in prof.reussir("r")
    assert COPIE.exists()


def test_une_feuille_d_avant_le_bareme_se_relit(prof):
    prof.reussir("r", *regler({}))
    vieille = feuille()
    assert len(vieille[ANA]) == 22 and "t" not in vieille[ANA]["Clé"]
    taper({ANA: {"Note": "12"}}, vieille)
    prof.reussir("r", *regler())
    taper({ANA: {"Note": "12"}, TOM: {JEU: "3"}}, vieille)
    prof.reussir("r")
    assert (prof.valeurs("note")[0], prof.points(JEU)) == (12, [3, 3, None, None])


@pytest.mark.parametrize("deja_lue", [True, False])
def test_changer_l_ordre_la_casse_le_maximum_ou_le_genre_ne_perd_rien(prof, deja_lue):
    taper(COMPLET)
    if deja_lue:
        prof.reussir("r")
    bareme = {"ORAL": "8 équipe", JEU: "7 équipe", "les structurés": "5 élève"}
    messages = prof.reussir("r", *regler(bareme))
    assert [list(points.values()) for points in prof.valeurs("points")[:2]] == [
        [5, 7.5, 4],
        [2, 7.5, 4],
    ]
    assert "Points impossibles" in messages and "Points à part" in messages
    taper({ANA: {"les structurés": "1"}})
    assert f"critère d'équipe : {ANA} (Les structures : 1)" in prof.reussir("r", *regler())
    assert prof.valeurs("note")[:2] == [13.5, 13.5]
    taper({ANA: {STRUCTURES: "4"}})
    assert "à part" not in prof.reussir("r")
    assert prof.verifies == 2


def test_un_critere_ote_revient_avec_ses_points(prof):
    vieille = feuille()
    taper(COMPLET)
    messages = prof.reussir("r", *regler(SANS_ORAL))
    assert "« Oral » n'est plus au barème : ses points sont gardés" in messages
    assert prof.valeurs("note")[0] == 11.5 and ORAL not in feuille()[ANA]
    taper({**COMPLET, ZOE: {ORAL: "1"}}, vieille)
    prof.reussir("r")
    assert "plus au barème" not in prof.reussir("r", *regler())
    assert prof.points(ORAL) == [5, 2, 1, None]


def test_un_critere_renomme_garde_ses_points_si_on_le_dit(prof):
    vieille = feuille()
    taper(COMPLET)
    option = ("--renommer-le-critere", ORAL, "Soutenance")
    messages = prof.reussir("r", *regler({**SANS_ORAL, "Soutenance": "6,5 élève"}))
    assert '--renommer-le-critere "Oral" "Soutenance"' in messages
    assert prof.points("Soutenance") == [None] * 4
    assert "vouliez-vous écrire « Oral »" in prof.echouer("r", option[0], "Orale", "Soutenance")
    for _ in range(2):
        assert "plus au barème" not in prof.reussir("r", *option)
    taper({**COMPLET, ZOE: {ORAL: "1"}}, vieille)
    prof.reussir("r")
    assert prof.points("Soutenance") == [5, 2, 1, None]


def test_un_autre_total_ne_change_pas_le_sens_des_notes_tapees(prof):
    taper({ANA: {"Note": "12"}})
    taper({ZOE: {"Note": "18"}})
    sortie = prof.reussir("r", *regler(SANS_ORAL))
    assert "déjà tapées sur 20" in sortie and "impossible" not in sortie
