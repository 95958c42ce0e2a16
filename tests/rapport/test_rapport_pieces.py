"""Les images et les fichiers insérés : où ils sont pris, et ce qui est refusé."""

import json
import struct
import unicodedata
import zlib

import pytest
from outils_rapport import SVG, construire, ecrire, erreur, imprime, pages

from bataille.rapport.dossier import IMAGES_MAX, LIGNES_MAX, MOT_MAX


def png(largeur=4, hauteur=2):
    def bloc(nom, donnees):
        controle = struct.pack(">I", zlib.crc32(nom + donnees))
        return struct.pack(">I", len(donnees)) + nom + donnees + controle

    entete = bloc(b"IHDR", struct.pack(">IIBBBBB", largeur, hauteur, 8, 0, 0, 0, 0))
    points = bloc(b"IDAT", zlib.compress(bytes((largeur + 1) * hauteur)))
    return b"\x89PNG\r\n\x1a\n" + entete + points + bloc(b"IEND", b"")


def images(pdf):
    """La taille imprimée de chaque image, en points."""
    tailles = []

    def noter(operateur, _operandes, matrice, _texte):
        if operateur == b"Do":
            tailles.append((round(abs(matrice[0])), round(abs(matrice[3]))))

    for page in pages(pdf):
        page.extract_text(visitor_operand_before=noter)
    return tailles


@pytest.mark.parametrize(
    ("nom", "ecrit"),
    [
        ("mes images/écran (1).png", "mes images/écran (1).png"),
        ("mes images/écran.png", "<mes images/écran.png>"),
        ("mes images/écran.png", "mes%20images/%C3%A9cran.png"),
        ("images/_a.PNG", r".\images\_a.PNG"),
        ("100%25 #1.png", "100%25 #1.png"),
        ("mal nommée.jpg", "mal nommée.jpg"),
        (unicodedata.normalize("NFD", "été.png"), "été.png"),
    ],
)
def test_une_image_se_nomme_comme_on_la_voit(tmp_path, nom, ecrit):
    ecrire(tmp_path, nom, png())
    rapport = construire(tmp_path, f"![Sa *légende*]({ecrit})")
    assert (len(images(rapport.pdf)), rapport.avertissements) == (1, [])
    assert "Salégende" in imprime(rapport.pdf)


def test_une_image_tient_dans_la_page_et_sa_largeur_se_regle(tmp_path):
    ecrire(tmp_path, "large.png", png(2000, 200))
    ecrire(tmp_path, "haute.png", png(200, 2000))
    pdf = construire(tmp_path, '![](large.png)![](large.png "50 %")![](haute.png "De haut")').pdf
    assert images(pdf) == [(465, 46), (232, 23), (26, 255)]  # 16,4 cm de large, 9 cm de haut
    assert "Dehaut" in imprime(pdf) and "50" not in imprime(pdf)


def test_toutes_les_pieces_manquantes_sont_nommees_avec_leur_ligne(tmp_path):
    ecrire(tmp_path, "Capture.png", png())
    ecrire(tmp_path, "jeu.py", "def jouer(): ...")
    texte = "Voir\n![](captur.png)\n\n- ![](jeu.py#perdre)\n\n|a|\n|-|\n|![](b.gif)|"
    assert erreur(tmp_path, texte).split("\n") == [
        "ligne 11 : « captur.png » est introuvable ; est-ce « Capture.png » ?",
        "ligne 13 : « perdre » n'existe pas dans « jeu.py » ; on y trouve jouer",
        "ligne 17 : « b.gif » est introuvable",
    ]


@pytest.mark.parametrize(
    ("nom", "contenu", "cause"),
    [
        ("a.png", png()[:40], "l'image « a.png » est illisible"),
        ("a.svg", "<svg", "l'image « a.svg » est illisible"),
        ("a.docx", "PK", "il faut une image"),
        ("a.txt", "\n", "est vide"),
        ("a.txt", "a\n" * LIGNES_MAX, "avec « a.txt », le rapport dépasse la limite de 5 000"),
        ("a.txt", "\n" + "a" * (MOT_MAX + 1), "ligne 2 de « a.txt » : un mot dépasse la limite"),
    ],
    ids=["png", "svg", "docx", "vide", "lignes", "mot"],
)
def test_une_piece_inutilisable_est_refusee(tmp_path, nom, contenu, cause):
    ecrire(tmp_path, nom, contenu)
    message = erreur(tmp_path, f"![]({nom})")
    assert message.startswith("ligne 10 : ") and cause in message


def test_la_limite_des_images_porte_sur_leur_total(tmp_path):
    ecrire(tmp_path, "a.png", png().ljust(IMAGES_MAX // 2 + 1, b"\0"))
    assert erreur(tmp_path, "![](a.png)\n![](a.png)") == (
        "ligne 11 : avec « a.png », les images dépassent la limite de 30 Mo"
    )


@pytest.mark.parametrize(
    "image",
    [
        "![état](https://exemple.invalid/badge/ok)",
        "[![état](https://exemple.invalid/a.svg?logo=" + "A" * 3000 + ")](https://exemple.invalid)",
        "![état][badge]\n\n[badge]: https://exemple.invalid/a.png",
        '<img alt="état" src="//exemple.invalid/a.png">',
    ],
    ids=["badge", "logo", "nommée", "img"],
)
def test_une_image_distante_laisse_sa_legende_et_un_avertissement(tmp_path, image):
    rapport = construire(tmp_path, image)
    (message,) = rapport.avertissements
    assert message.startswith("ligne 10 : ") and "est une adresse" in message
    assert "Trois.état" in imprime(rapport.pdf)


@pytest.mark.parametrize(
    "cible",
    [
        "/img/a.png",
        "img/a.png?raw=true",
        "https://github.com/nord/jeu/blob/main/img/a.png?raw=true",
    ],
)
def test_une_image_du_depot_est_prise_dans_le_dossier(tmp_path, cible):
    ecrire(tmp_path, "img/a.png", png())
    rapport = construire(tmp_path, f"![]({cible})")
    assert len(images(rapport.pdf)) == 1
    assert len(rapport.avertissements) == cible.startswith("https")


def test_une_balise_img_a_la_taille_demandee(tmp_path):
    ecrire(tmp_path, "a.png", png(400, 200))
    tailles = ['width="200"', "height=40px", 'style="width: 80px"', ', width="200"', 'width="50%"']
    pdf = construire(tmp_path, "\n".join(f'<img src="a.png" {t}>' for t in tailles)).pdf
    assert images(pdf) == [(150, 75), (60, 30), (60, 30), (150, 75), (228, 114)]


@pytest.mark.parametrize(
    ("cible", "cause"), [("b.png", "introuvable"), ("a.png", "illisible"), ("../a.png", "hors du")]
)
def test_une_balise_img_sans_image_n_empeche_pas_le_pdf(tmp_path, cible, cause):
    ecrire(tmp_path, "a.png", png())
    ecrire(tmp_path, "r/a.png", png()[:40])
    rapport = construire(tmp_path / "r", f'Voir\n<img src="{cible}" alt="ma capture">')
    (message,) = rapport.avertissements
    assert message.startswith("ligne 11 : ") and cause in message
    assert "macapture" in imprime(rapport.pdf) and not images(rapport.pdf)


def test_une_plage_garde_les_numeros_de_son_fichier(tmp_path):
    ecrire(tmp_path, "jeu.py", "\n" * 13 + "    a = (\n    b = 2\nc = 3\n")
    texte = imprime(construire(tmp_path, "![](jeu.py#L13-L15)").pdf)
    assert "jeu.py·L13-L1514a=(15b=2Élève" in texte


def test_un_carnet_s_insere_sans_ses_sorties(tmp_path):
    cellules = [
        {"cell_type": "markdown", "source": "# Cours"},
        {"cell_type": "code", "source": ["def f():\n", "    return 1"], "outputs": ["a" * 2**21]},
    ]
    ecrire(tmp_path, "jeu.ipynb", json.dumps({"cells": cellules}))
    texte = imprime(construire(tmp_path, "![](jeu.ipynb#f)\n![](jeu.ipynb)").pdf)
    assert "jeu.ipynb·f1deff():2return1jeu.ipynb1deff():2return1Élève" in texte


@pytest.mark.parametrize(
    "chemin", ["../r2/a.txt", "%2E%2E/r2/a.txt", r"..\r2\a.txt", "{}", "l.txt"]
)
def test_on_ne_sort_du_dossier_qu_avec_une_racine(tmp_path, chemin):
    dehors = ecrire(tmp_path, "r2/a.txt", "venu du dehors")
    dossier = tmp_path / "r"
    dossier.mkdir()
    if chemin == "l.txt":
        try:
            (dossier / chemin).symlink_to(dehors)
        except OSError:
            pytest.skip("ce système refuse les liens symboliques")
    texte = f"![]({chemin.format(dehors)})"
    assert "hors du dossier du rapport" in erreur(dossier, texte)
    assert "venududehors" in imprime(construire(dossier, texte, racine=str(dehors.parent)).pdf)


def test_un_svg_ne_fait_entrer_aucun_autre_fichier(tmp_path):
    dehors = ecrire(tmp_path, "a.png", png())
    for lien in ("../a.png", dehors.as_posix()):
        ecrire(tmp_path, "r/a.svg", SVG.format(f'<image width="9" height="9" href="{lien}"/>'))
        assert "liée à un autre fichier" in erreur(tmp_path / "r", "![](a.svg)")


def test_ce_qu_un_svg_perdra_est_signale(tmp_path):
    dessin = '<text y="20">as &#x1F0A1;&#x1F600;</text><foreignObject><p>a</p></foreignObject>'
    ecrire(tmp_path, "a.svg", SVG.format(dessin))
    incomplete, *absents = construire(tmp_path, "![](a.svg)").avertissements
    assert incomplete.startswith("ligne 10 : l'image « a.svg » risque d'être incomplète")
    assert absents[-1].startswith("ligne 10 : dans l'image « a.svg », le caractère « 😀 »")


def test_un_extrait_suit_son_fichier(tmp_path):
    for valeur in ("32", "52"):
        ecrire(tmp_path, "mon jeu.py", f"def a():\n\treturn {valeur}\n\ndef b(): ...\n")
        texte = imprime(construire(tmp_path, "![Légende](mon jeu.py#a())").pdf)
        assert f"Légendemonjeu.py·a1defa():2return{valeur}" in texte and "defb" not in texte
    assert "defb" in imprime(construire(tmp_path, "![](mon jeu.py)").pdf)


@pytest.mark.parametrize(
    ("ecriture", "equivalent"),
    [
        ("![[a b.svg]]", "![](a b.svg)"),
        ("![[a b.svg|La table|400]]", "![La table](a b.svg){width=300pt}"),
        ("![](a b.svg){ width=50% }", '![](a b.svg "50 %")'),
        ('![La](a b.svg "table" =400x200)', "![La table](a b.svg){width=400px}"),
        ("![](a b.svg =x100)", "![[a b.svg|400x100]]"),
    ],
)
def test_les_autres_ecritures_d_une_image(tmp_path, ecriture, equivalent):
    ecrire(tmp_path, "a b.svg", SVG.format("<text y='20'>dessin</text>"))
    rapport = construire(tmp_path, ecriture)
    assert rapport == construire(tmp_path, equivalent) and not rapport.avertissements
    assert "dessin" in imprime(rapport.pdf) and "svg" not in imprime(rapport.pdf)
    assert (rapport == construire(tmp_path, "![](a b.svg)")) == (ecriture == "![[a b.svg]]")


def test_une_image_ou_une_taille_perdue_est_signalee_avec_sa_ligne(tmp_path):
    ecrire(tmp_path, "a.svg", SVG.format(""))
    rapport = construire(tmp_path, "![[1, 2.5]]\n![[absente.png]]\n![](a.svg){width=large}")
    absente, taille = rapport.avertissements
    assert absente.startswith("ligne 11 : « absente.png » est introuvable")
    assert taille.startswith("ligne 12 : la taille « large » est ignorée")
    assert "![[1,2.5]]" in imprime(rapport.pdf)
