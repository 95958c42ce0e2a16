"""Recharger, revenir en arrière, se tromper d'adresse : la table servie, dans Chromium."""

from lanceur import lancer


def position(visiteur):
    return visiteur.lire("#compteur"), visiteur.cartes(".tas"), visiteur.cartes(".tapis")


def attendre_le_compteur(visiteur, texte):
    visiteur.page.wait_for_selector(f"#compteur strong:text-is('{texte}')")


def test_recharger_ramene_a_la_meme_etape_sans_devoiler_la_suite(visiteur):
    visiteur.ouvrir(graine=7)
    visiteur.taper("b", "b", "ArrowLeft")
    avant = position(visiteur), visiteur.page.get_attribute("#curseur", "max")
    visiteur.page.reload()
    assert (position(visiteur), visiteur.page.get_attribute("#curseur", "max")) == avant
    assert visiteur.page.url.endswith("/?graine=7")


def test_precedent_et_suivant_ramenent_chacun_a_son_pli(visiteur):
    visiteur.ouvrir(graine=7)
    visiteur.taper("f", *["Space"] * 7)
    premiere = position(visiteur)
    visiteur.regler()
    visiteur.suivre("#distribuer")  # la même adresse, depuis le début
    assert visiteur.lire("#compteur") == "Début"
    visiteur.suivre("#nouvelle")
    visiteur.taper("Space")
    derniere = position(visiteur)
    visiteur.page.go_back()
    attendre_le_compteur(visiteur, "Début")
    visiteur.page.go_back()
    attendre_le_compteur(visiteur, "Pli 3")
    assert position(visiteur) == premiere
    visiteur.page.evaluate("history.go(2)")
    attendre_le_compteur(visiteur, "Pli 1")
    assert position(visiteur) == derniere


def test_un_fichier_recharge_garde_son_pli_sauf_si_sa_partie_a_change(visiteur, tmp_path):
    fichier = tmp_path / "partie.html"
    lancer("jouer", "--graine", 7, "--html", fichier)
    visiteur.page.goto(fichier.as_uri())
    visiteur.taper("b")
    avant = position(visiteur)
    visiteur.page.reload()
    assert position(visiteur) == avant
    lancer("jouer", "--donne", "9 / 1", "--html", fichier)
    visiteur.page.reload()
    assert visiteur.lire("#compteur") == "Début"


def test_precedent_ferme_les_reglages(visiteur):
    visiteur.ouvrir(donne="9 8 / 1 2")
    visiteur.suivre("#nouvelle")
    visiteur.page.click("#regler")
    visiteur.page.go_back()
    visiteur.page.wait_for_selector('[data-carte="1"]', state="attached")
    assert visiteur.page.is_hidden("#reglages")


def test_une_adresse_refusee_dit_pourquoi_une_fois_les_reglages_fermes(visiteur):
    visiteur.ouvrir(joueurs=9, graine="<i>sept</i>")
    visiteur.taper("Escape")
    assert "de 2 à 8" in visiteur.lire("main") and "« <i>sept</i> »" in visiteur.lire("main")
    assert visiteur.obstacles() == []
    visiteur.page.click("#corriger-l-adresse")
    assert visiteur.page.input_value("#graine") == "<i>sept</i>"
    visiteur.taper("Escape")
    visiteur.suivre("#partie-au-hasard")
    assert visiteur.page.is_hidden("#refus")
    visiteur.page.go_back()
    visiteur.page.wait_for_selector("#refus")
    assert visiteur.page.is_hidden("#salle")
    visiteur.oublier("400")
