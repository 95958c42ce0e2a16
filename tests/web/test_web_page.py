"""Ce que Python prépare pour la page : l'adresse, le déroulé, le dessin des cartes."""

from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bataille import Partie, Regles, ecrire_donne, lire_donne
from bataille.affichage.svg import carte_svg, dos_svg
from bataille.coeur.cartes import cartes_du_jeu
from bataille.coeur.regles import PENURIES, RAMASSAGES
from bataille.notation import nommer_carte
from bataille.notation.demande import DemandeRefusee
from bataille.web import deroule
from bataille.web.adresse import PARAMETRES, adresse_suivante, ecrire_adresse, lire_adresse


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "jeu": st.sampled_from(["32", "54", "4X4"]),
            "cachees": st.integers(0, 5),
            "ramassage": st.sampled_from(list(RAMASSAGES)),
            "penurie": st.sampled_from(PENURIES),
            "max-plis": st.integers(1, 10**9),
            "graine": st.integers(0, 2**53 - 1),
            "donne": st.sampled_from(["A♠ 7♥ / 10♦", "Zoé : 3 1 # & =\nLéo : 2\nJo : 4"]),
            "noms": st.lists(st.text(), max_size=2),
        },
    )
)
@example({"noms": [""], "donne": "Zoé : 3 / Léo : 2"})
def test_l_adresse_ecrite_redonne_la_meme_partie(parametres):
    demande = lire_adresse(urlencode(parametres, doseq=True))
    relue = lire_adresse(ecrire_adresse(demande))
    assert (relue.partie.donne, relue.noms) == (demande.partie.donne, demande.noms)
    assert relue.partie.jouer() == demande.partie.jouer()


@given(st.sampled_from(PARAMETRES), st.text())
def test_un_parametre_est_accepte_ou_refuse_sous_son_nom(nom, texte):
    try:
        lire_adresse(urlencode({nom: texte}))
    except DemandeRefusee as refus:
        assert list(refus.erreurs) == [nom]


@pytest.mark.parametrize(
    ("requete", "parametre", "cause"),
    [
        ("grain=1", "adresse", "« grain »"),
        ("graine=1&graine=2", "adresse", "2 fois « graine »"),
        (f"graine={2**53}", "graine", f"de 0 à {2**53 - 1}"),
        ("jeu=2x1&joueurs=3", "jeu", "au moins une carte"),
        ("joueurs=2&noms=a&noms=b&noms=c", "noms", "3 noms pour 2 joueurs"),
        ("noms=a&" * 9, "noms", "de 2 à 8"),
    ],
)
def test_une_erreur_designe_son_parametre(requete, parametre, cause):
    with pytest.raises(DemandeRefusee) as refus:
        lire_adresse(requete)
    assert cause in refus.value.erreurs[parametre]


@pytest.mark.parametrize("nom", ["cachees", "max-plis", "graine", "penurie"])
@pytest.mark.parametrize("valeur", ["-1", "x"])
def test_un_refus_emploie_les_mots_de_la_page(nom, valeur):
    with pytest.raises(DemandeRefusee) as refus:
        lire_adresse(f"{nom}={valeur}")
    assert str(refus.value).startswith(("le ", "la "))
    assert nom not in str(refus.value).replace("_", "-")


@pytest.mark.parametrize(
    ("requete", "noms", "cartes"),
    [
        ("donne=Sud : A K / Nord : 7 8", ["Sud", "Nord"], 32),
        ("donne=A / K / Q", ["Joueur 1", "Joueur 2", "Joueur 3"], 32),
        ("donne=A♠ 2♠ / K♠", ["Joueur 1", "Joueur 2"], 52),
        ("donne=A / K&jeu=54&noms=Zoé", ["Zoé", "Joueur 2"], 54),
        ("jeu=4x4&graine=3", ["Joueur 1", "Joueur 2"], 16),
    ],
)
def test_la_partie_suivante_garde_les_joueurs_les_regles_et_le_jeu(requete, noms, cartes):
    demande = lire_adresse(f"{requete}&cachees=3")
    suivante = lire_adresse(adresse_suivante(demande))
    assert (suivante.noms, suivante.partie.regles.cachees) == (noms, 3)
    assert sum(map(len, suivante.partie.donne.mains)) == cartes
    assert suivante.partie.graine != demande.partie.graine


def test_la_plus_longue_donne_tient_dans_une_adresse():
    donne = " / ".join(["10♥ " * 250] * 8).strip()
    assert ecrire_donne(lire_adresse(urlencode({"donne": donne})).partie.donne).count("10♥") == 2000


@pytest.mark.parametrize(("limite", "valeur"), [("PLIS_MONTRES", 10), ("CARTES_POSEES", 20)])
def test_une_partie_trop_longue_est_tronquee_et_le_dit(monkeypatch, limite, valeur):
    monkeypatch.setattr(deroule, limite, valeur)
    vue = deroule.derouler(Partie(None, Regles(jeu="40x1"), graine=1), ["A", "B"])
    assert vue["fin"]["titre"] == "Partie tronquée"
    assert vue["fin"]["resume"].startswith("10 plis")
    assert vue["evenements"][-1][:2] == ["ramassage", 10]


def test_une_partie_qui_finit_a_la_limite_n_est_pas_tronquee(monkeypatch):
    monkeypatch.setattr(deroule, "PLIS_MONTRES", 2)
    monkeypatch.setattr(deroule, "CARTES_POSEES", 4)
    vue = deroule.derouler(Partie(lire_donne("3 4 / 1 2")), ["A", "B"])
    assert vue["fin"]["titre"] == "A remporte la partie"


def test_chaque_carte_a_son_dessin_qui_se_colle_n_importe_ou():
    noms = {nommer_carte(carte, "54") for carte in cartes_du_jeu("54")}
    noms |= {("K", ""), ("A", ""), ("7", ""), ("0", ""), ("9999999", "")}
    dessins = {nom: carte_svg(*nom) for nom in noms}
    assert len({*dessins.values(), dos_svg()}) == len(noms) + 1
    for dessin in [*dessins.values(), dos_svg()]:
        groupe = ElementTree.fromstring(dessin)
        assert groupe.tag == "g"
        assert not any({"id", "class", "style"} & set(element.attrib) for element in groupe.iter())
    for (valeur, couleur), dessin in dessins.items():
        groupe = ElementTree.fromstring(dessin)
        assert next(groupe.iter("text")).text == valeur.upper()
        if couleur and valeur.isdigit():  # autant de symboles que de points, plus les deux coins
            assert len(list(groupe.iter("path"))) == int(valeur) + 2
