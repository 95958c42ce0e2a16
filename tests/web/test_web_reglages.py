"""Le panneau des réglages et l'adresse, dans Chromium."""

from urllib.parse import parse_qs, urlsplit

from lanceur import lancer_json

from bataille.coeur.cartes import JOUEURS_MAX
from bataille.coeur.regles import CACHEES_MAX, PENURIES, RAMASSAGES


def parametres(visiteur):
    return parse_qs(urlsplit(visiteur.page.url).query)


def test_recharger_rejoue_et_une_nouvelle_partie_garde_les_regles(visiteur):
    visiteur.ouvrir(jeu=52, noms=["Zoé", "Léo"])
    donne, avant = visiteur.cartes(".tas"), parametres(visiteur)
    visiteur.taper("f")
    visiteur.page.reload()
    assert visiteur.cartes(".tas") == donne
    visiteur.suivre("#nouvelle")
    assert visiteur.cartes(".tas") != donne
    assert {**parametres(visiteur), "graine": avant["graine"]} == avant
    assert visiteur.page.get_attribute("#voir-files", "aria-checked") == "true"


def test_les_reglages_menent_a_la_partie_demandee(visiteur):
    page = visiteur.page
    visiteur.ouvrir(graine=1)
    page.click("#regler")
    for champ, attendus in {
        "ramassage": RAMASSAGES,
        "penurie": PENURIES,
        "cachees": range(CACHEES_MAX + 1),
        "joueurs": range(2, JOUEURS_MAX + 1),
    }.items():
        offerts = page.eval_on_selector(f"#{champ}", "liste => [...liste].map(o => o.value)")
        assert offerts == list(map(str, attendus))
    page.select_option("#joueurs", "3")
    page.select_option("#ramassage", "gagnant")
    page.get_by_label("Nom du joueur 2").press_sequentially("Fab ba")  # des raccourcis, ailleurs
    page.fill("#jeu", "54")
    page.fill("#graine", "12")
    visiteur.suivre("#distribuer")
    assert page.locator(".nom").all_text_contents() == ["Joueur 1", "Fab ba", "Joueur 3"]
    attendu = lancer_json("--joueurs", 3, "--ramassage", "gagnant", "--jeu", 54, "--graine", 12)
    assert " / ".join(map(" ".join, visiteur.cartes(".tas"))) == attendu["donne"]
    visiteur.taper("End")
    assert visiteur.cartes(".tas") == attendu["tas"]


def test_une_mauvaise_donne_s_explique_puis_se_corrige_au_clavier(visiteur):
    page = visiteur.page
    visiteur.ouvrir(graine=1)
    visiteur.taper("Tab", "Tab", "Tab", "Enter")
    page.fill("#donne", "A K\n7 Z")
    page.press("#distribuer", "Enter")
    page.wait_for_selector("#donne:focus[aria-invalid=true]")
    assert visiteur.lire("#donne + .erreur").startswith("Ligne 2 : « Z » n'est pas une carte")
    assert parametres(visiteur) == {"graine": ["1"]}

    page.fill("#donne", "Ana : A♠ A♠\nBo : 7\nCy : 8")
    page.wait_for_selector("#avertissements:not(:empty)")
    assert "double" in visiteur.lire("#avertissements")
    assert (visiteur.lire("#erreur-donne"), page.input_value("#joueurs")) == ("", "3")
    visiteur.suivre("#distribuer")
    assert visiteur.cartes(".tas") == [["A♠", "A♠"], ["7"], ["8"]]
    assert page.locator(".nom").all_text_contents() == ["Ana", "Bo", "Cy"]


def test_une_mauvaise_adresse_ouvre_les_reglages_sur_ses_erreurs(visiteur):
    assert visiteur.ouvrir(joueurs=9, graine="sept").status == 400
    assert "de 2 à 8" in visiteur.lire("#erreur-joueurs")
    assert "« sept »" in visiteur.lire("#erreur-graine")
    visiteur.page.select_option("#joueurs", "4")
    visiteur.page.fill("#graine", "7")
    visiteur.suivre("#distribuer")
    assert parametres(visiteur) == {"joueurs": ["4"], "graine": ["7"]}
    visiteur.plaintes[:] = [plainte for plainte in visiteur.plaintes if "400" not in plainte]


def test_un_serveur_arrete_est_signale(visiteur):
    visiteur.ouvrir(graine=1)
    visiteur.page.context.set_offline(True)
    visiteur.page.click("#regler")
    visiteur.page.click("#distribuer")
    visiteur.page.wait_for_selector("#erreur-adresse:not(:empty)")
    assert "ne répond plus" in visiteur.lire("#erreur-adresse")
    visiteur.plaintes[:] = [plainte for plainte in visiteur.plaintes if "net::" not in plainte]


def test_un_nom_reste_du_texte(visiteur):
    noms = ["</script><img src=x> : $script", "<!--<script> \"'&amp;"]
    visiteur.ouvrir(donne="2 / 1", noms=noms)
    visiteur.taper("f", "End")
    assert visiteur.page.locator(".nom").all_text_contents() == noms
    assert visiteur.page.text_content("#verdict") == f"{noms[0]} remporte la partie"
    assert visiteur.page.locator("img").count() == 0
