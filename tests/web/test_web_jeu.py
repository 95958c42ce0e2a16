"""La table est un jeu : un geste par pli, du suspense, et des commandes sans surprise."""

import pytest

COURTE = {"donne": "9 8 / 1 2"}


def test_la_premiere_visite_se_joue_contre_l_ordinateur_sans_jargon(visiteur):
    visiteur.ouvrir()
    assert visiteur.page.locator(".nom").all_text_contents() == ["Joueur 1", "Ordinateur"]
    visiteur.page.click("#regler")
    vu = visiteur.lire("body").lower()
    assert "nombre de joueurs" in vu
    assert [mot for mot in ("graine", "pénurie", "ramassage", "max-plis") if mot in vu] == []


def test_l_avenir_reste_cache_jusqu_a_ce_qu_on_le_demande(visiteur):
    pupitres = []
    for suite in ("2 / 1 5", "7 3 3 3 / 1 2 3 4 9"):  # même début, autre gagnant, autre durée
        visiteur.ouvrir(donne=f"9 {suite}")
        visiteur.taper("f", "Space")
        pupitres.append([visiteur.lire("#pupitre"), visiteur.page.get_attribute("#frise", "style")])
        assert visiteur.page.get_attribute("#curseur", "max") == "1"
        assert visiteur.page.text_content("#verdict") == ""
        visiteur.taper("f")
    assert pupitres[0] == pupitres[1]
    visiteur.page.click("#devoiler")
    assert visiteur.lire("#compteur").startswith("Pli 1 sur ")


def test_un_geste_joue_un_pli_et_une_bataille_va_carte_par_carte(patient):
    patient.ouvrir(donne="9 5 1 7 6 / 1 5 2 3 4")
    tapis = []
    for _ in range(4):
        patient.page.tap("#table")
        patient.attendre(5)
        tapis.append(patient.cartes(".tapis")[0])
    assert tapis == [[], ["5"], ["5", "1"], []]
    assert patient.cartes(".tas")[1] == ["4"]


def test_les_files_ouvertes_gardent_chaque_etape(patient):
    patient.ouvrir(**COURTE)
    patient.taper("Space", "f")
    patient.attendre(5)
    assert patient.cartes(".tapis") == [["9"], ["1"]]
    patient.taper("Space")
    assert patient.cartes(".tas") == [["8", "9", "1"], ["2"]]


def test_des_clics_de_trop_ne_cachent_pas_le_gagnant(patient):
    patient.page.set_viewport_size({"width": 360, "height": 640})
    patient.ouvrir(**COURTE)
    feutre = patient.page.locator("#table").bounding_box()
    for _ in range(12):
        patient.page.touchscreen.tap(180, 320)
        patient.attendre(1)
    assert patient.page.locator("#table").bounding_box() == feutre
    for bouton in ("#rejouer", "#revoir"):
        assert patient.page.locator(bouton).bounding_box()["y"] > feutre["y"] + feutre["height"]
    assert patient.lire("#verdict") == "Joueur 1 remporte la partie"
    assert not any("/partie" in url for url in patient.requetes)
    patient.attendre(2)
    patient.suivre("#rejouer")
    assert patient.page.is_hidden("#fin")


@pytest.mark.parametrize("cible", ["#avancer", "#table"])
def test_le_resultat_ferme_se_rouvre(visiteur, cible):
    visiteur.ouvrir(**COURTE)
    visiteur.taper("End")
    visiteur.page.press("#fermer-fin", "Enter")
    assert visiteur.page.is_hidden("#fin")
    visiteur.page.click(cible)
    assert visiteur.page.is_visible("#fin")


def test_auto_ne_relance_pas_une_partie_finie_et_attend_derriere_les_reglages(patient):
    patient.ouvrir(**COURTE)
    patient.taper("a")
    patient.attendre(0.5)
    patient.page.click("#regler")
    patient.attendre(5)
    assert patient.lire("#compteur") == "Pli 1"
    patient.taper("Escape", "a")
    patient.attendre(5)
    patient.taper("a")
    patient.attendre(1)
    assert patient.page.is_visible("#fin")


def test_la_frise_atteint_ses_deux_bouts(visiteur):
    visiteur.ouvrir(graine=7)
    visiteur.taper("End", "ArrowLeft")
    frise = visiteur.page.locator("#frise").bounding_box()
    visiteur.page.mouse.click(frise["x"] + frise["width"], frise["y"] + 9)
    assert visiteur.page.is_visible("#fin")
    visiteur.page.mouse.click(frise["x"], frise["y"] + 9)
    assert visiteur.lire("#compteur") == "Début"


@pytest.mark.parametrize("cible", ["#vitesse", "#curseur", "#regler", "#nouvelle", "#devoiler"])
def test_un_clic_ne_change_pas_le_sens_des_touches(visiteur, cible):
    visiteur.ouvrir(graine=7)
    visiteur.taper("f")
    (visiteur.suivre if cible == "#nouvelle" else visiteur.page.click)(cible)
    visiteur.taper("Escape")
    allure = visiteur.lire("#allure")
    visiteur.taper("Space", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert visiteur.page.input_value("#curseur") == "2"
    assert (visiteur.lire("#allure"), visiteur.page.is_hidden("#reglages")) == (allure, True)


def milieu(visiteur, bouton):
    boite = visiteur.page.locator(bouton).bounding_box()
    return boite["x"] + boite["width"] / 2, boite["y"] + boite["height"] / 2


def test_un_double_appui_sur_distribuer_ne_devoile_pas_le_gagnant(patient):
    patient.page.set_viewport_size({"width": 360, "height": 640})
    patient.ouvrir(graine=7)
    doigt = milieu(patient, "#terminer")
    patient.regler()
    patient.page.touchscreen.tap(*doigt)
    patient.page.wait_for_selector("#reglages", state="hidden")
    patient.attendre(0.3)
    patient.page.touchscreen.tap(*doigt)
    assert patient.lire("#compteur") == "Début"
    patient.attendre(1)
    patient.page.touchscreen.tap(*doigt)
    assert patient.page.is_visible("#fin")


def test_un_double_appui_ne_rouvre_pas_le_resultat_mais_joue_deux_fois(patient):
    patient.ouvrir(**COURTE)
    for _ in range(2):
        patient.page.touchscreen.tap(*milieu(patient, "#avancer"))
    assert patient.lire("#compteur") == "Pli 2"
    patient.attendre(2)
    patient.attendre(2)
    doigt = milieu(patient, "#fermer-fin")
    for _ in range(2):
        patient.page.touchscreen.tap(*doigt)
    assert patient.page.is_hidden("#fin")


def test_echap_ferme_les_reglages_puis_le_resultat(visiteur):
    visiteur.ouvrir(**COURTE)
    visiteur.taper("End")
    visiteur.page.click("#regler")
    visiteur.taper("Escape")
    assert visiteur.page.is_visible("#fin")
    visiteur.page.press("#curseur", "Escape")
    assert visiteur.page.is_hidden("#fin")
