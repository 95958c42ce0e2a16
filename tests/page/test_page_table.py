"""La table dans bataille.html : son historique, qu'elle partage avec les autres écrans."""

import pytest
from visiteur import Visiteur

SANS_PYTHON = "Worker.prototype.postMessage = () => {};"  # il démarre sans fin
ECRANS = [(360, 640), (667, 375), (600, 900), (820, 1180), (1024, 768), (1280, 720)]


@pytest.fixture
def joueur(ouvrir):
    visiteur = Visiteur(ouvrir(), "")
    aller(visiteur, "graine=7")
    visiteur.page.wait_for_selector(".place")
    visiteur.taper("f", *["Space"] * 7)
    return visiteur


def aller(visiteur, adresse):
    visiteur.page.evaluate("adresse => { location.hash = adresse; }", adresse)


def attendre_le_compteur(visiteur, texte):
    visiteur.page.wait_for_selector(f"#compteur strong:text-is('{texte}')")


def test_recharger_et_precedent_ramenent_au_meme_pli(joueur):
    page, tas = joueur.page, joueur.cartes(".tas")
    page.reload()
    attendre_le_compteur(joueur, "Pli 3")
    joueur.regler()
    joueur.suivre("#distribuer")  # la même adresse, depuis le début
    joueur.suivre("#nouvelle")
    joueur.taper("Space")
    page.click("#vers-verifier")
    page.wait_for_selector("#verifier")
    page.reload()
    for texte in ("Pli 1", "Début", "Pli 3"):
        page.go_back()
        attendre_le_compteur(joueur, texte)
    assert joueur.cartes(".tas") == tas


def test_le_pli_et_la_cle_du_professeur_tiennent_ensemble_dans_l_historique(joueur):
    page = joueur.page
    page.evaluate("history.replaceState({ ...history.state, secret: Array(32).fill(7) }, '')")
    page.reload()
    attendre_le_compteur(joueur, "Pli 3")
    joueur.suivre("#nouvelle")
    assert page.evaluate("history.state.secret") == [7] * 32
    # Une entrée plus vieille que la clé la reçoit quand on y revient.
    page.go_back()
    attendre_le_compteur(joueur, "Pli 3")
    page.evaluate("history.replaceState({ ...history.state, secret: null }, '')")
    page.go_forward()
    attendre_le_compteur(joueur, "Début")
    page.go_back()
    attendre_le_compteur(joueur, "Pli 3")
    assert page.evaluate("history.state.secret") == [7] * 32


def test_une_adresse_refusee_s_explique_et_precedent_rend_la_partie(joueur):
    aller(joueur, "joueurs=9")
    joueur.page.click("#fermer-reglages")
    assert "de 2 à 8" in joueur.lire("main")
    joueur.page.click("#vers-verifier")
    joueur.page.wait_for_selector("#refus", state="hidden")
    joueur.page.go_back()
    joueur.page.wait_for_selector("#reglages")
    joueur.page.go_back()
    attendre_le_compteur(joueur, "Pli 3")
    assert joueur.page.is_hidden("#reglages") and joueur.page.is_hidden("#refus")


def test_les_onglets_se_touchent_et_le_demarrage_ne_couvre_aucun_bouton(ouvrir):
    page = ouvrir(SANS_PYTHON)
    for largeur, hauteur in ECRANS:
        page.set_viewport_size({"width": largeur, "height": hauteur})
        hauteurs = page.eval_on_selector_all(
            "nav a, #volets button, #fichiers button",
            "onglets => onglets.map(onglet => onglet.offsetHeight).filter(Boolean)",
        )
        assert min(hauteurs) >= 44, (largeur, hauteur)
        ecran, pastille = (page.locator(nom).bounding_box() for nom in ("#verifier", "#demarrage"))
        assert ecran["y"] + ecran["height"] <= pastille["y"], (largeur, hauteur)
