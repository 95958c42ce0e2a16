"""La table dans Chromium : ce qu'elle montre doit être ce que Python a joué."""

import pytest
from lanceur import lancer, lancer_json

from bataille import Partie, Pose, Ramassage, Regles
from bataille.notation import ecrire_carte

BATAILLE = {"donne": "7♠ 8♠ 9♠ 10♠ / 7♥ K♥ A♥ Q♥", "noms": ["Alice", "Bob"]}
INFINIE = {"graine": 0, "ramassage": "pose"}

# Joue toute la partie dans la page, et note les tas après chaque ramassage.
TOUT_JOUER = """() => {
  const bouton = document.getElementById("avancer"), positions = [];
  while (bouton.textContent !== "Résultat") {
    const ramasse = bouton.textContent === "Ramasser";
    bouton.click();
    if (ramasse) positions.push([...document.querySelectorAll(".tas")].map(
      tas => [...tas.children].map(carte => carte.dataset.carte)));
  }
  return positions;
}"""


def en_options(parametres):
    return [mot for nom, valeur in parametres.items() for mot in (f"--{nom}", valeur)]


def positions(partie):
    tas = [list(main) for main in partie.donne.mains]
    for evenement in partie:
        if isinstance(evenement, Pose):
            for joueur, carte in evenement.cartes:
                tas[joueur - 1].remove(carte)
        elif isinstance(evenement, Ramassage):
            tas[evenement.gagnant - 1] += evenement.cartes
            yield [[ecrire_carte(carte, partie.donne.jeu) for carte in un] for un in tas]


@pytest.mark.parametrize(
    "regles",
    [
        {},
        {"jeu": "54", "joueurs": 8, "ramassage": "hasard", "max_plis": 20},
        {"jeu": "3x6", "joueurs": 3, "cachees": 3, "penurie": "derniere", "max_plis": 30},
        {"jeu": "2x6", "penurie": "nul"},
    ],
)
def test_une_partie_entiere_est_celle_de_la_ligne_de_commande(visiteur, regles):
    parametres = {"graine": 1, **{nom.replace("_", "-"): v for nom, v in regles.items()}}
    visiteur.ouvrir(**parametres)
    visiteur.taper("f")
    partie = Partie(None, Regles(**regles), graine=1)
    assert visiteur.page.evaluate(TOUT_JOUER) == list(positions(partie))
    assert visiteur.cartes(".tas") == lancer_json(*en_options(parametres))["tas"]
    bilan = lancer(*en_options(parametres), "--format", "resume").stdout
    assert bilan.startswith(visiteur.lire("#verdict") + " : ")
    assert visiteur.lire("#resume") in bilan


def test_une_bataille_se_construit_puis_se_defait_a_reculons(patient):
    patient.ouvrir(**BATAILLE)
    vues = []
    for _ in range(4):
        vues.append((patient.cartes(".tas"), patient.cartes(".tapis"), patient.lire("#annonce")))
        patient.taper("Space")
    assert vues[1][2].startswith("Bataille ! Alice et Bob")
    assert vues[3][1:] == (
        [["7♠", "8♠", "9♠"], ["7♥", "K♥", "A♥"]],
        "Bob gagne le pli 9♠ contre A♥",
    )
    assert patient.cartes(".tapis") == [["10♠"], ["Q♥"]]  # sans attendre le ramassage
    patient.taper("Home", "Space", "Space", "Space")
    patient.attendre(3)
    for vue in reversed(vues):
        patient.taper("ArrowLeft")
        assert (
            patient.cartes(".tas"),
            patient.cartes(".tapis"),
            patient.lire("#annonce"),
        ) == vue


def test_les_files_montrent_leurs_bouts_et_les_appels(visiteur):
    visiteur.ouvrir(**BATAILLE)
    assert visiteur.page.locator(".tas .cachee").count() == 8
    visiteur.page.get_by_role("switch").click()
    assert visiteur.page.locator(".cachee").count() == 0
    assert visiteur.appels() == []  # rien n'a encore été appelé
    visiteur.taper("Space")  # après un clic, Espace retourne les cartes
    assert visiteur.appels() == ["tas1.defiler() → 7♠", "tas2.defiler() → 7♥"]
    visiteur.taper("Space", "Space", "Space")
    assert visiteur.appels() == [f"tas2.enfiler({c})" for c in ("A♥", "9♠", "K♥", "8♠", "7♥", "7♠")]
    tete, queue = (visiteur.page.locator(f".joueur2 .{bout}") for bout in ("tete", "queue"))
    assert (tete.get_attribute("data-carte"), queue.get_attribute("data-carte")) == ("Q♥", "7♠")
    assert queue.bounding_box()["x"] < tete.bounding_box()["x"]  # le sens de File.affiche


def test_la_derniere_carte_est_retournee_sur_le_tapis(visiteur):
    visiteur.ouvrir(donne="7 A / 7 8 9", penurie="derniere")
    visiteur.taper("f", "Space", "Space", "Space")
    assert visiteur.appels() == ["tas1.est_vide() → True"]
    assert visiteur.page.locator(".joueur1 .tapis .cachee").count() == 1
    visiteur.taper("Space", "Space")
    assert visiteur.page.locator(".joueur1 .tapis .cachee").count() == 0
    assert visiteur.lire("#annonce") == "Joueur 1 gagne le pli Joueur 1 se bat avec A."


def test_cliquer_toucher_et_sauter(patient):
    patient.ouvrir(donne="9 8 5 1 2 / 1 2 5 3 4")
    patient.page.click("#table")
    assert patient.cartes(".tapis") == [["9"], ["1"]]
    patient.page.tap("#table")
    assert patient.cartes(".tapis") == [["8"], ["2"]]
    patient.page.click("#bataille")
    assert patient.cartes(".tapis") == [["5"], ["5"]]
    patient.page.click("#terminer")
    assert patient.page.is_visible("#fin")
    patient.page.click("#debut")
    assert not patient.page.is_visible("#fin")
    assert patient.lire("#compteur") == "Début"


def test_le_jeu_automatique_s_arrete_a_la_demande_et_a_la_fin(visiteur):
    visiteur.ouvrir(graine=7)
    visiteur.taper("a")
    assert visiteur.page.get_attribute("#auto", "aria-pressed") == "true"
    visiteur.taper("ArrowRight")
    assert visiteur.page.get_attribute("#auto", "aria-pressed") == "false"
    visiteur.page.press("#vitesse", "End")
    visiteur.taper("a")
    visiteur.page.wait_for_selector("#fin")
    assert visiteur.page.get_attribute("#auto", "aria-pressed") == "false"
    assert "remporte la partie" in visiteur.page.text_content("#direct")


def test_la_frise_parcourt_une_partie_de_plus_de_quinze_mille_plis(visiteur):
    visiteur.ouvrir(jeu="1200x1", ramassage="hasard", graine=2, **{"max-plis": 16_000})
    visiteur.page.click("#devoiler")
    visiteur.page.fill("#curseur", "30000")  # sans bataille, un pli a deux étapes
    assert visiteur.lire("#compteur") == "Pli 15 000 sur 16 000"
    regles = Regles(jeu="1200x1", ramassage="hasard", max_plis=15_000)
    for vus, tas in zip(visiteur.cartes(".tas"), Partie(None, regles, 2).jouer().tas):
        noms = [str(valeur) for valeur, _couleur in tas]
        assert vus == (noms if len(noms) <= 60 else noms[:30] + noms[-30:])
    assert visiteur.page.locator("*").count() < 2000  # la page ne grossit pas avec la partie


def test_une_partie_infinie_montre_sa_boucle(visiteur):
    debut, periode = Partie(None, Regles(ramassage="pose"), graine=0).jouer().cycle
    visiteur.ouvrir(**INFINIE)
    assert visiteur.page.is_hidden("#repere")
    visiteur.page.click("#devoiler")
    assert visiteur.lire("#repere") == f"↺ boucle de {periode} plis"
    frise, boucle = (visiteur.page.locator(nom).bounding_box() for nom in ("#frise", "#repere"))
    assert boucle["width"] / frise["width"] == pytest.approx(periode / (debut + periode), abs=0.02)

    def valeurs():
        return [[carte[:-1] for carte in tas] for tas in visiteur.cartes(".tas")]

    visiteur.taper("End")
    assert visiteur.lire("#verdict") == "Partie infinie"
    au_retour = valeurs()
    visiteur.page.click("#revoir")
    assert visiteur.lire("#compteur").startswith(f"Pli {debut} ")
    assert valeurs() == au_retour
    visiteur.taper("End")
    visiteur.suivre("#rompre")
    assert visiteur.page.url.endswith("?ramassage=hasard&graine=0")


def test_le_fichier_autonome_se_joue_hors_ligne(visiteur, tmp_path):
    fichier = tmp_path / "partie.html"
    assert lancer("jouer", "--graine", 7, "--html", fichier).returncode == 0
    visiteur.page.context.set_offline(True)
    visiteur.page.goto(fichier.as_uri())
    visiteur.taper("End")
    assert visiteur.cartes(".tas") == lancer_json("--graine", 7)["tas"]
    assert visiteur.page.get_by_role("button", name="Nouvelle partie").count() == 0
    visiteur.page.click("#regler")
    assert visiteur.page.input_value("#graine") == "7"
    assert visiteur.page.is_disabled("#graine")
    assert [url for url in visiteur.requetes if url.startswith("http")] == []


def test_un_lecteur_d_ecran_entend_le_pli(patient):
    patient.ouvrir(donne="Q♦ 7♣ / A♠ 8♥", noms=["Alice", "Bob"])
    patient.taper("Space")
    assert patient.lire("#direct") == (
        "Pli 1. Alice : dame de carreau, Bob : as de pique. Bob gagne le pli."
    )
    patient.attendre(2)
    assert patient.lire("#direct").endswith("Alice : 1 carte, Bob : 3 cartes.")


@pytest.mark.parametrize(("mouvement", "bougent"), [("reduce", False), ("no-preference", True)])
def test_les_cartes_ne_bougent_que_si_on_le_veut_bien(visiteur, mouvement, bougent):
    visiteur.page.emulate_media(reduced_motion=mouvement)
    visiteur.ouvrir(**BATAILLE)
    visiteur.taper("f")
    animees = visiteur.page.evaluate("""() => [1, 2, 3, 4].map(() => {
      document.getElementById("avancer").click();
      return document.querySelector('[data-carte="7♠"]').getAnimations().length > 0;
    })""")
    assert animees == [bougent] * 4
