"""Du téléphone au projecteur, tout se lit."""

import pytest

INFINIE = {"graine": 0, "ramassage": "pose"}


@pytest.mark.parametrize("joueurs", [2, 8])
def test_rien_ne_deborde_du_telephone_au_projecteur(visiteur, joueurs):
    visiteur.ouvrir(graine=3, jeu=52, joueurs=joueurs, noms="Un nom interminable " * 5)
    visiteur.taper("b", "Space")
    for largeur, hauteur in [(360, 640), (667, 375), (1024, 768), (1920, 1080)]:
        visiteur.page.set_viewport_size({"width": largeur, "height": hauteur})
        # Les files ouvertes peuvent défiler vers le bas ; tout le reste tient dans l'écran.
        for _ in ("tas fermés", "files ouvertes"):
            debordent = visiteur.page.eval_on_selector_all(
                "button, .carte, .plaque, #frise, #annonce, #code",
                """elements => elements.filter(element => {
                  const { left, right, bottom } = element.getBoundingClientRect();
                  const defile = element.closest(".ouverte #places");
                  return left < 0 || right > innerWidth || (bottom > innerHeight && !defile);
                }).map(element => element.id || element.className)""",
            )
            assert debordent == [], (largeur, hauteur)
            visiteur.taper("f")


# Les mots coupés par un passage à la ligne, et les textes que leur boîte ne montre pas en entier.
COUPES = """() => [...document.querySelectorAll(".nom, #annonce > *")].flatMap(element => {
  if (!element.checkVisibility()) return [];
  const texte = element.firstChild, zone = document.createRange();
  const boite = element.closest(".plaque, #annonce").getBoundingClientRect();
  return [...texte.data.matchAll(/\\p{L}+/gu)].filter(({ 0: mot, index }) => {
    zone.setStart(texte, index), zone.setEnd(texte, index + mot.length);
    const [ligne, suite] = zone.getClientRects();
    return suite || ligne.right > boite.right + 1 || ligne.bottom > boite.bottom + 5;
  }).map(([mot]) => mot);
})"""


@pytest.mark.parametrize(
    "parametres",
    [
        {"graine": 1224},
        {"graine": 3, "noms": ["Marie-Charlotte", "Maximilien", "Anne-Sophie de la Tour", "Bob"]},
    ],
)
def test_ni_les_noms_ni_les_annonces_ne_sont_coupes(visiteur, parametres):
    visiteur.ouvrir(**parametres)
    for largeur, hauteur in [(360, 640), (1280, 720)]:
        visiteur.page.set_viewport_size({"width": largeur, "height": hauteur})
        for _ in ("files ouvertes", "tas fermés"):
            visiteur.taper("f", "Home")
            for touche in ("b", "b", "b", "Space", "Space", "Space"):
                visiteur.taper(touche)
                assert visiteur.page.evaluate(COUPES) == [], (largeur, visiteur.lire("#annonce"))


def test_la_boucle_s_explique_d_abord_et_s_ecrit_comme_les_files(visiteur):
    visiteur.ouvrir(**INFINIE)
    visiteur.taper("f", "End")
    assert visiteur.page.locator("#explication .main").all_text_contents() == [
        f"Joueur {k} : → {' '.join(reversed(tas))} →"
        for k, tas in enumerate(visiteur.cartes(".tas"), start=1)
    ]
    for largeur, hauteur in [(360, 640), (1024, 600)]:
        visiteur.page.set_viewport_size({"width": largeur, "height": hauteur})
        cause = visiteur.page.get_by_text("pas un bogue").first.bounding_box()
        cadre = visiteur.page.locator("#explication").bounding_box()
        assert cause["y"] + cause["height"] <= cadre["y"] + cadre["height"]


def test_chaque_ecran_de_la_table_est_accessible(visiteur):
    visiteur.ouvrir(**INFINIE)
    for touches in (["b"], ["f"], ["End"]):
        visiteur.taper(*touches)
        assert visiteur.obstacles() == []
    visiteur.regler()
    assert visiteur.obstacles() == []


@pytest.mark.parametrize(
    ("parametres", "attendu"),
    [
        ({"jeu": 52}, "52 cartes"),
        ({"cachees": 0}, "32 cartes · aucune carte face cachée"),
        (
            {"cachees": 3, "ramassage": "joueurs", "penurie": "derniere", "max-plis": 5000},
            "32 cartes · 3 cartes face cachée · ramassage : dans l'ordre des places · "
            "sans carte, on se bat avec sa dernière carte · 5 000 plis au plus",
        ),
        ({"donne": "9 8 / 1 2"}, "donne imposée de 4 cartes"),
    ],
)
def test_les_regles_inhabituelles_se_lisent_sur_un_telephone(visiteur, parametres, attendu):
    visiteur.page.set_viewport_size({"width": 360, "height": 640})
    visiteur.ouvrir(graine=1, **parametres)
    assert attendu in visiteur.lire("body")
    assert visiteur.page.eval_on_selector("#regles", "e => e.scrollHeight <= e.clientHeight")


@pytest.mark.parametrize("parametres", [{"graine": 7}, INFINIE])
def test_le_resultat_laisse_voir_les_derniers_appels(visiteur, parametres):
    visiteur.ouvrir(**parametres)
    visiteur.taper("f")
    for largeur, hauteur in [(360, 640), (667, 375), (820, 1180), (1024, 600), (1280, 720)]:
        visiteur.page.set_viewport_size({"width": largeur, "height": hauteur})
        visiteur.taper("Home", "End")
        assert visiteur.page.is_visible("#verdict")
        assert visiteur.page.eval_on_selector_all(
            "#appels [aria-current]",
            """appels => appels.slice(-2).map(appel => {
              const { x, y, width, height } = appel.getBoundingClientRect();
              const dessus = document.elementFromPoint(x + width / 2, y + height / 2);
              const fin = document.getElementById("fin").getBoundingClientRect();
              return appel.contains(dessus) && (fin.bottom <= y || fin.right <= x);
            })""",
        ) == [True, True], (largeur, hauteur)
