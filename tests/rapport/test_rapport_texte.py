"""Les règles qui ne demandent pas de PDF : la typographie et l'en-tête."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bataille.rapport.entete import lire_entete
from bataille.rapport.typographie import FINE, INSECABLE, composer


@pytest.mark.parametrize(
    ("tape", "compose"),  # ~ : espace insécable ; ^ : espace fine ; | : changement de style
    [
        ("Bataille! Encore ? Oui; voici: rien", "Bataille^! Encore^? Oui^; voici~: rien"),
        ("l'as, l'|autre|, l'\"as\"", "l’as, l’|autre|, l’«~as~»"),
        ('il dit "|bataille| !" et «fin »', "il dit «~|bataille|^!~» et «~fin~»"),
        ("|Pile|: 1 000 000, soit 50 %...", "|Pile|~: 1^000^000, soit 50^%…"),
        ("quoi ?!", "quoi^?!"),
    ],
)
def test_la_ponctuation_devient_francaise(tape, compose):
    attendu = compose.replace("~", INSECABLE).replace("^", FINE)
    assert composer(tape.split("|")) == attendu.split("|")


@pytest.mark.parametrize(
    "texte",
    ["12:30", "a != b", "tas[1:]", 'print("a")', "x = 'A'", "http://a.b/?c=d;e", "&amp; x", "../a"],
)
def test_ce_qui_n_est_pas_de_la_ponctuation_reste_tel_quel(texte):
    assert composer([texte]) == [texte]


@given(st.lists(st.text("aé1 '\"«»:;!?.%()"), min_size=1))
def test_la_typographie_ne_perd_aucun_signe(morceaux):
    def signes(texte):
        return "".join(texte.translate(str.maketrans("’«»", '\'""')).split()).replace("…", "...")

    assert list(map(signes, composer(morceaux))) == list(map(signes, morceaux))


@pytest.mark.parametrize(
    "entete",
    [
        "# Le jeu\n\nAuteur : A\nGroupe : A, B",
        "\nLe jeu\n======\nNOM:A\n\ngroupe\u00a0: A, B  ",
        "# Le jeu #\n- **Autrice :** A\n- **Groupe** : A, B",
        '---\ntitle: "Le jeu"\nauthor: A\ngroupe:\n  - A\n  - B\n---',
        "#Le jeu\nÉlève : A\\\nGroupe : A, B",
    ],
)
def test_un_entete_s_ecrit_de_plusieurs_facons(entete):
    champs, hauteur = lire_entete(f"{entete}\n\nRemarque : une phrase.\n## Partie".split("\n"))
    lus = [(champ.role, champ.valeur) for champ in champs]
    assert lus == [("titre", "Le jeu"), ("auteur", "A"), ("groupe", "A, B")]
    assert hauteur == entete.count("\n") + 1


def test_un_champ_libre_est_garde_avec_ses_voisins():
    champs, _hauteur = lire_entete(["# Jeu", "", "Lycée : L", "Auteur : A", "Option : NSI"])
    assert [champ.nom for champ in champs] == ["Titre", "Lycée", "Auteur", "Option"]


@pytest.mark.parametrize("texte", ["# Jeu\nUne phrase.\nDate : hier", "## Partie\nGroupe : A", ""])
def test_le_corps_du_rapport_n_est_pas_un_entete(texte):
    assert lire_entete(texte.split("\n")) == ([], 0)
