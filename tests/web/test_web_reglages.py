"""Le panneau des réglages et l'adresse, dans Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest
from lanceur import lancer_json

from bataille.coeur.cartes import JOUEURS_MAX
from bataille.coeur.regles import CACHEES_MAX, PENURIES, RAMASSAGES
from bataille.notation.exemples import lire_exemple


def parametres(visiteur):
    return parse_qs(urlsplit(visiteur.page.url).query)


def noms(visiteur):
    return visiteur.page.locator(".nom").all_text_contents()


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
    visiteur.regler()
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
    page.select_option("#paquet", "54")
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
    page.press("#plus summary", "Enter")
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
    visiteur.oublier("400")


def test_corriger_une_adresse_refusee_garde_tous_les_joueurs(visiteur):
    visiteur.ouvrir(noms=["A", "B", "C"], jeu="33")
    visiteur.page.fill("#jeu", "6x4")
    visiteur.suivre("#distribuer")
    assert noms(visiteur) == ["A", "B", "C"]
    visiteur.ouvrir(noms=["A", "B", "C"], joueurs=2)
    assert visiteur.page.get_by_label("Nom du joueur 3").is_visible()
    visiteur.page.select_option("#joueurs", "3")
    visiteur.suivre("#distribuer")
    assert noms(visiteur) == ["A", "B", "C"]
    visiteur.oublier("400")


def test_les_noms_d_une_donne_gardent_leur_main(visiteur):
    visiteur.ouvrir(noms=["Nord", "Sud", "Est", "Ouest"], jeu=52)
    visiteur.regler()
    visiteur.page.fill("#donne", "Sud : A A K\nNord : 7 8 9")
    visiteur.suivre("#distribuer")
    assert (noms(visiteur), visiteur.cartes(".tas")[0]) == (["Sud", "Nord"], ["A", "A", "K"])
    visiteur.suivre("#nouvelle")
    assert (noms(visiteur), len(visiteur.cartes(".tas")[0])) == (["Sud", "Nord"], 26)


def test_une_donne_sans_noms_garde_ceux_qu_il_lui_faut_et_dit_comment_elle_est_lue(visiteur):
    visiteur.ouvrir(noms=["Nord", "Sud", "Est", "Ouest"])
    visiteur.regler()
    visiteur.page.fill("#donne", "X : A / Y : 7")
    visiteur.page.wait_for_selector("#noms-imposes")
    visiteur.page.fill("#donne", "as de pique, roi de cœur / dame de carreau")
    visiteur.page.wait_for_selector("#noms-imposes", state="hidden")
    assert visiteur.lire("#lue") == "Donne lue : A♠ K♥ / Q♦"
    visiteur.suivre("#distribuer")
    assert noms(visiteur) == ["Nord", "Sud"]


def test_une_saisie_abandonnee_ne_revient_pas(visiteur):
    page = visiteur.page
    visiteur.ouvrir(graine=1, noms=["Zoé"])
    visiteur.regler()
    page.get_by_label("Nom du joueur 1").fill("Léo")
    page.select_option("#joueurs", "5")
    page.fill("#donne", "Z")
    page.wait_for_selector("#erreur-donne:not(:empty)")
    visiteur.taper("Escape")
    visiteur.regler()
    champs = ["#noms .joueur1", "#joueurs", "#donne", "#graine"]
    assert [page.input_value(champ) for champ in champs] == ["Zoé", "2", "", "1"]
    assert page.locator(".erreur:not(:empty)").count() == 0


def test_distribuer_sans_deplier_ne_rend_pas_les_cartes_deja_jouees(visiteur):
    visiteur.ouvrir(graine=1)
    visiteur.taper("End")
    visiteur.page.click("#regler")
    visiteur.suivre("#distribuer")
    assert parametres(visiteur)["graine"] != ["1"]


def test_un_numero_tape_puis_replie_est_garde(visiteur):
    visiteur.ouvrir(graine=1)
    visiteur.taper("End")
    visiteur.regler()
    visiteur.page.fill("#graine", "42")
    visiteur.page.click("#plus summary")
    visiteur.suivre("#distribuer")
    assert parametres(visiteur)["graine"] == ["42"]


def test_une_seule_main_nommee_laisse_nommer_l_autre(visiteur):
    visiteur.ouvrir(donne="Zoé : A K / 7 8")
    assert (noms(visiteur), list(parametres(visiteur))) == (["Zoé", "Joueur 2"], ["donne"])
    visiteur.regler()
    visiteur.page.get_by_label("Nom du joueur 2").fill("Léo")
    visiteur.suivre("#distribuer")
    assert noms(visiteur) == ["Zoé", "Léo"]


def test_un_exemple_se_choisit_sans_perdre_la_donne_tapee(visiteur):
    visiteur.ouvrir(graine=1)
    visiteur.regler()
    visiteur.page.fill("#donne", "A K / 7")
    for choix in ("triple bataille", "nulle", "aucun"):
        visiteur.page.select_option("#exemple", label=choix)
    assert visiteur.page.input_value("#donne") == "A K / 7"
    visiteur.page.select_option("#exemple", label="boucle")
    visiteur.suivre("#distribuer")
    assert visiteur.cartes(".tas") == [["10♠", "J♥", "K♦"], ["Q♣", "A♠"]]
    visiteur.regler()
    assert visiteur.page.text_content("#exemple :checked") == "boucle"


def test_precedent_ramene_a_la_partie_d_avant(visiteur):
    visiteur.ouvrir(donne="9 8 / 1 2")
    visiteur.suivre("#nouvelle")
    visiteur.page.go_back()
    visiteur.page.wait_for_selector('[data-carte="1"]', state="attached")
    assert visiteur.cartes(".tas") == [["9", "8"], ["1", "2"]]


def test_un_serveur_arrete_est_signale_et_la_partie_reste(visiteur):
    visiteur.ouvrir(graine=1)
    visiteur.taper("b")
    tapis = visiteur.cartes(".tapis")
    visiteur.page.context.set_offline(True)
    visiteur.page.click("#nouvelle")
    visiteur.page.wait_for_selector("#alerte:has-text('ne répond plus')")
    visiteur.page.click("#regler")
    visiteur.page.click("#distribuer")
    visiteur.page.wait_for_selector("#erreur-adresse:has-text('ne répond plus')")
    assert (visiteur.cartes(".tapis"), parametres(visiteur)) == (tapis, {"graine": ["1"]})
    visiteur.oublier("net::")


def test_un_nom_reste_du_texte(visiteur):
    pieges = ["</script><img src=x> :$script", "<!--<script> \"'&amp;"]
    visiteur.ouvrir(donne="2 / 1", noms=pieges)
    visiteur.taper("f", "End")
    assert noms(visiteur) == pieges
    assert visiteur.lire("#verdict") == f"{pieges[0]} remporte la partie"
    assert visiteur.page.locator("img:not(.carte img)").count() == 0


def test_un_exemple_apporte_ses_regles(visiteur):
    visiteur.ouvrir(donne=lire_exemple("sans-fin"))
    visiteur.taper("End")
    visiteur.page.press("#rompre", "Enter")
    visiteur.page.wait_for_url("**ramassage=hasard**")
    visiteur.regler()
    assert visiteur.page.text_content("#exemple :checked") == "aucun"  # il peut donc se choisir
    visiteur.page.select_option("#cachees", "3")
    visiteur.page.select_option("#penurie", "nul")
    visiteur.page.fill("#max-plis", "5")
    visiteur.page.select_option("#exemple", label="sans fin")
    visiteur.suivre("#distribuer")
    visiteur.taper("End")
    assert (visiteur.lire("#verdict"), list(parametres(visiteur))) == ("Partie infinie", ["donne"])


def test_renoncer_a_un_exemple_rend_les_regles_d_avant(visiteur):
    visiteur.ouvrir(jeu=52, cachees=3, graine=1)
    visiteur.regler()
    for choix in ("boucle", "nulle", "aucun"):
        visiteur.page.select_option("#exemple", label=choix)
    visiteur.suivre("#distribuer")
    assert parametres(visiteur) == {"jeu": ["52"], "cachees": ["3"], "graine": ["1"]}


@pytest.mark.parametrize("jeu", ["32", "52"])
def test_choisir_un_jeu_remplace_la_donne(visiteur, jeu):
    visiteur.ouvrir(donne="Zoé : A K / Léo : 7 8")
    visiteur.regler()
    assert visiteur.lire("#paquet :checked") == "celui de la donne"
    assert visiteur.page.is_disabled("#graine")  # elle non plus ne changerait rien
    visiteur.page.select_option("#paquet", jeu)
    visiteur.page.select_option("#paquet", label="celui de la donne")
    assert visiteur.page.input_value("#donne") == "Zoé : A K / Léo : 7 8"
    visiteur.page.select_option("#paquet", jeu)
    visiteur.suivre("#distribuer")
    assert sum(map(len, visiteur.cartes(".tas"))) == int(jeu)
