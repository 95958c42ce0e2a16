"""Ce qui arrive sur la page : tout le texte, à sa place, ou un message."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from outils_rapport import DEBUT, construire, ecrire, erreur, imprime, morceaux, pages, serrer

from bataille import ErreurBataille
from bataille.affichage.dessin import SUR_LE_PAQUET, cote_a_cote, dessiner


def test_la_page_ne_porte_que_les_mots_de_l_eleve(tmp_path):
    texte = (
        "# Jeu\nAuteur : A\nGroupe : A, B\nClasse : T3\nDate : hier\n\n## Partie\n"
        "**un** *deux* ~~trois~~ `quatre`\n\n- cinq\n  1. six\n  1. sept\n\n> huit\n\n"
        "32. neuf\n52. dix\n\n|a|b|\n|-|-:|\n|onze|douze \\| treize|\n"
    )
    pdf = construire(tmp_path, texte, debut="").pdf
    assert imprime(pdf).lower() == serrer(
        "jeu ♠♥♦♣ auteur a groupe a, b classe t3 date hier partie un deux trois quatre"
        " • cinq 1. six 2. sept huit 32. neuf 52. dix a b onze douze | treize a 1 / 1"
    )
    polices = {texte.strip(): police for _x, _y, police, texte in morceaux(pdf)}
    assert "Bold" in polices["un"] and "Italic" in polices["deux"] and "Mono" in polices["quatre"]


def test_ce_qui_ressemble_a_des_balises_reste_du_texte(tmp_path):
    phrases = [
        '#panic("a") #read("rapport.md") #pagebreak() ] ) }',
        "= titre @nom <etiquette> // note /* note */ a--b a~b",
        "List<int>, Pile<B>, a<b et c>d, <script>x</script>, <!-- jamais refermé",
        "$5, ou $6 ; 5 $ ou 6 $ ; de $5 à 10$ ; $HOME/$USER",
        "__init__ et __str__, tas_du_joueur, 2*3*4, a**2 + b**2, [0]*8 + [1]*4",
        "actions[0](carte), actions[1](), tas[0](self.carte), [1, 2](x), ![]()",
        "[cours]: https://exemple.invalid/cours",
        "[Joueur]: gagne",
        ">>> tas.est_vide()\nTrue",
        r"C:\Users\a\n",
    ]
    texte = imprime(construire(tmp_path, "\n\n".join(phrases)).pdf)
    assert [phrase for phrase in phrases if serrer(phrase) not in texte] == []


def test_les_marques_mal_tapees_sont_comprises_sauf_dans_le_code(tmp_path):
    code = "```\n##note\n• a\n```"
    attendu = construire(tmp_path, f"## A\n### B\n- c\n- d\n  - e\n- gh\n\n1. f\n{code}").pdf
    tape = f"##A\n###\u00a0B\n•\tc\n-\u00a0d\n  – e\n-gh\n\n1.\u00a0f\n{code}"
    assert construire(tmp_path, tape).pdf == attendu
    assert "##note•a" in imprime(attendu)


BRIBES = ["\n", "\n\n", " ", "    ", "- ", "> ", "## ", "```", "|", "\n|-|-|\n", "*", "**", "`"]
BRIBES += ["[", "]", "(", ")", "![", ":", '"', "\\", "---", "┌", "<", "_", "Date : ", "1. "]
BRIBES += ["$", "<br>", "<b>", "</b>", "<li>", "<table>", "<td>", "</p>", "if a:\n", "x = 1\n"]


@settings(max_examples=120)
@given(st.lists(st.sampled_from([*BRIBES, *["mot"] * 8]), min_size=8, max_size=40))
def test_aucun_mot_ne_disparait_sans_message(tmp_path, bribes):
    # Un mot accentué : il ne peut pas passer pour le nom d'un langage, après ```.
    mots = [f"é{n}é" if bribe == "mot" else bribe for n, bribe in enumerate(bribes)]
    try:
        texte = imprime(construire(tmp_path, "".join(mots), debut="# Titre\n").pdf).lower()
    except ErreurBataille as refus:
        assert re.match(r"ligne \d+ : ", str(refus))
    else:
        assert [mot for mot in mots if mot.startswith("é") and mot not in texte] == []


@pytest.mark.parametrize("cadre", ["```\n{}\n```", "Voici :\n{}", "![](cartes.txt)"])
@pytest.mark.parametrize("joueurs", [2, 8])
def test_les_cartes_restent_alignees(tmp_path, cadre, joueurs):
    lignes = cote_a_cote([dessiner("10", "♥", SUR_LE_PAQUET)] * joueurs)
    ecrire(tmp_path, "cartes.txt", "\n".join(lignes).encode("utf-16"))
    pdf = construire(tmp_path, cadre.format("\n".join(lignes))).pdf
    dessin = [m for m in morceaux(pdf) if re.search("[|─]", m[3])]
    assert [texte.strip("\n") for *_, texte in dessin] == lignes
    assert len({(round(x, 2), police) for x, _y, police, _texte in dessin}) == 1
    assert "Mono" in dessin[0][2]


def test_le_code_est_colore(tmp_path):
    def couleurs(langage):
        (page,) = pages(construire(tmp_path, f'```{langage}\nif x: f("a")\n```').pdf)
        return {str(valeurs) for valeurs, nom in page.get_contents().operations if nom == b"scn"}

    assert len(couleurs("python") - couleurs("")) >= 2


@pytest.mark.parametrize(
    "texte",
    [
        "a" * 300 + "Z",
        "`" + "a" * 300 + "Z`",
        "```python\n" + "a.b(1)." * 50 + "Z\n```",
        "|a" * 12 + "\n" + "|-" * 12 + "\n" + "|anticonstitutionnellement" * 12 + "Z",
        "|" + "mot " * 1500 + "|\n|-|\n|Z|",
        "```\n" + "ligne\n" * 90 + "Z\n```",
    ],
    ids=["mot", "code en ligne", "code", "colonnes", "en-tête", "lignes"],
)
def test_rien_ne_sort_de_la_page(tmp_path, texte):
    places = morceaux(construire(tmp_path, texte).pdf)
    assert any("Z" in texte for *_, texte in places)
    assert all(60 < x < 535 and 25 < y < 790 for x, y, *_ in places)
    assert max(len(mot) for *_, texte in places for mot in texte.split()) < 120


def test_cinq_pages_passent_et_six_sont_expliquees(tmp_path):
    def rapport(lignes):
        return DEBUT.replace("Un.", "a\n\n" * 30).replace("Deux.", "b\n\n" * lignes)

    cinq = construire(tmp_path, rapport(130), debut="")
    assert cinq.pages == 5
    assert [serrer(page.extract_text())[-3:] for page in pages(cinq.pdf)] == [
        f"{n}/5" for n in range(1, 6)
    ]
    message, premiere, seconde = erreur(tmp_path, rapport(160), debut="").split("\n")
    assert message.startswith("le rapport fait 6 pages, et l'énoncé en permet 5")
    assert re.fullmatch(r"  « Difficultés » : 4,\d pages", premiere)
    assert re.fullmatch(r"  « Répartition des tâches » : 0,\d page", seconde)


def test_un_caractere_absent_est_nomme_avec_ses_lignes_et_reste_visible(tmp_path):
    ecrire(tmp_path, "jeu.py", '# 🙂 hors de l\'extrait\n\ndef f():\n    print("🎉")\n')
    rapport = construire(tmp_path, "♠\ufe0f ★ → œ\net 🃏\n\n![](jeu.py#f)\n🃏")
    fin = "manque aux polices ; son numéro le remplace"
    assert rapport.avertissements == [
        f"ligne 11 et ligne 14 : le caractère « 🃏 » (U+1F0CF) {fin}",
        f"ligne 4 de « jeu.py » : le caractère « 🎉 » (U+1F389) {fin}",
    ]
    assert "♠★→œet[U+1F0CF]" in imprime(rapport.pdf)
    assert 'print("[U+1F389]")' in imprime(rapport.pdf)


def test_un_emoji_de_chiffre_garde_son_chiffre(tmp_path):
    rapport = construire(tmp_path, "1\ufe0f\u20e3 mélanger")
    assert "1[U+20E3]mélanger" in imprime(rapport.pdf)
    assert len(rapport.avertissements) == 1


def test_un_lien_se_clique_et_se_lit_sur_papier(tmp_path):
    pdf = construire(tmp_path, '[le cours](https://exemple.invalid/a "NSI")').pdf
    actions = [lien.get_object().get("/A", {}) for lien in pages(pdf)[0]["/Annots"]]
    assert "https://exemple.invalid/a" in [action.get("/URI") for action in actions]
    assert "lecours(NSI)" in imprime(pdf) and "https://exemple.invalid/a" in imprime(pdf)


@pytest.mark.parametrize(
    ("avant", "apres", "avertissement"),
    [
        ("## Difficultés", "## Bilan", "demande : « ## Difficultés rencontrées et solutions »"),
        ("Deux.", "### Rien", "la partie « Difficultés » est vide"),
        ("Deux.", "> A completer : pourquoi ?\nParce que.", "il reste à compléter la ligne 6"),
        ("Élève A", "", "il reste à compléter la ligne 2"),
        ("Auteur : Élève A", "", "le rapport n'est pas signé"),
        ("Trois.", "```python\nx = 1", "ligne 8 : ce bloc de code n'est pas refermé"),
        ("Trois.", "Voici :\n    if x:\n        f()", "ligne 9 : ce code perd son indentation"),
    ],
)
def test_un_oubli_est_un_avertissement(tmp_path, avant, apres, avertissement):
    (message,) = construire(tmp_path, DEBUT.replace(avant, apres), debut="").avertissements
    assert avertissement in message


@pytest.mark.parametrize(
    ("avant", "apres"),
    [
        ("## ", "# "),
        ("## Répartition des tâches", "## I. REPARTITION DU TRAVAIL"),
        ("## Difficultés", "## Nos problèmes\n### Le premier"),
        ("Deux.", "À compléter le programme, nous avons passé une heure."),
    ],
)
def test_un_rapport_complet_ne_s_attire_aucun_avertissement(tmp_path, avant, apres):
    assert construire(tmp_path, DEBUT.replace(avant, apres), debut="").avertissements == []


@pytest.mark.parametrize(
    ("texte", "message"),
    [
        (" \n", "est vide"),
        ("|a|b|\n|-|-|\n|1|2|\n|`x | y`|perdu|", "ligne 4 : plus de cases que le tableau"),
        ("|a" * 21 + "\n" + "|-" * 21, "ligne 1 : un tableau a au plus 20 colonnes"),
        ("a\n\n" + ">" * 200 + " perdu", "ligne 3 : trop de listes ou de styles imbriqués"),
        ("mot " * 80_000, "dépasse la limite de 5 000 lignes ou de 300 000 caractères"),
        ("".join(map(chr, range(0x4E00, 0x4F00))), "plus de 100 caractères différents"),
    ],
    ids=["vide", "cases", "colonnes", "imbrication", "taille", "polices"],
)
def test_ce_qui_ne_peut_pas_s_imprimer_est_refuse(tmp_path, texte, message):
    assert message in erreur(tmp_path, texte, debut="")
