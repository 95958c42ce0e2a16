"""`bataille rapport`, lancé comme le fait un élève."""

import codecs
import os
import shlex
import shutil
import sys
import zipfile

import pytest
from lanceur import RACINE, lancer, refus
from outils_rapport import DEBUT, SVG, ecrire, fabriquer, imprime, pages

from bataille.rapport.exigences import RapportDemande

ANCIEN = b"%PDF le rapport d'hier"


def test_le_modele_se_construit_tel_quel_et_dit_ce_qui_reste(tmp_path):
    fini = lancer("rapport", "--modele", "mon été.md", dossier=tmp_path)
    assert shlex.split(fini.stdout.splitlines()[-1])[-2:] == ["rapport", "mon été.md"]

    fini = lancer("rapport", "mon été.md", dossier=tmp_path)
    assert (fini.returncode, fini.stdout) == (0, "Rapport écrit dans « mon été.pdf » (1 page).\n")
    lignes = (tmp_path / "mon été.md").read_text("utf-8").lower().split("\n")
    *debut, fin = [str(n) for n, ligne in enumerate(lignes, 1) if "à compléter" in ligne]
    attendu = f"Attention : il reste à compléter les lignes {', '.join(debut)} et {fin}\n"
    assert fini.stderr == attendu
    (page,) = pages((tmp_path / "mon été.pdf").read_bytes())
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)


def test_un_pdf_fait_ailleurs_est_mis_de_cote_et_le_notre_remplace(tmp_path):
    ecrire(tmp_path, "r.pdf", ANCIEN)
    lancer("rapport", "--modele", "r.md", dossier=tmp_path)
    assert "« r (ancien).pdf »" in lancer("rapport", "r.md", dossier=tmp_path).stderr
    ecrire(tmp_path, "r.md", DEBUT + "Enfin.")
    assert lancer("rapport", "r.md", dossier=tmp_path).stderr == ""
    assert "Enfin" in imprime((tmp_path / "r.pdf").read_bytes())
    assert sorted(os.listdir(tmp_path)) == ["r (ancien).pdf", "r.md", "r.pdf"]
    assert (tmp_path / "r (ancien).pdf").read_bytes() == ANCIEN


def test_une_archive_sert_aussi_bien_que_le_dossier(tmp_path):
    with zipfile.ZipFile(tmp_path / "b.pyz", "w") as archive:
        archive.write(RACINE / "main.py", "__main__.py")
        for fichier in (RACINE / "bataille").rglob("*"):
            if "__pycache__" not in fichier.parts:
                archive.write(fichier, fichier.relative_to(RACINE))
    options = {"dossier": tmp_path, "commande": [sys.executable, "b.pyz"]}
    assert lancer("rapport", "--modele", "r.md", **options).returncode == 0
    assert lancer("rapport", "r.md", **options).returncode == 0
    assert "Répartitiondestâches" in imprime((tmp_path / "r.pdf").read_bytes())


@pytest.mark.parametrize(
    ("suite", "cause"),
    [("![](absente.png)", "introuvable"), ("Une ligne.\n\n" * 250, "l'énoncé en permet 5")],
    ids=["image", "longueur"],
)
def test_un_echec_laisse_le_pdf_precedent(tmp_path, suite, cause):
    ecrire(tmp_path, "r.md", DEBUT + suite)
    ecrire(tmp_path, "r.pdf", ANCIEN)
    assert cause in refus("rapport", "r.md", dossier=tmp_path)
    assert (tmp_path / "r.pdf").read_bytes() == ANCIEN
    assert sorted(fichier.name for fichier in tmp_path.iterdir()) == ["r.md", "r.pdf"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "ou commencez par --modele"),
        (["absent.md"], "n'existe pas"),
        (["r.pdf"], "est un PDF"),
        (["r.md", "-o", "r.md"], "doit finir par .pdf"),
        (["r.md", "-o", "ailleurs/r.pdf"], "son dossier n'existe pas"),
        (["r.md", "--racine", "ailleurs"], "n'est pas un dossier"),
        (["--modele", "m.md", "-o", "m.pdf"], "s'emploie seul"),
        (["-"], "demande -o"),
    ],
)
def test_une_commande_fautive_ne_touche_a_rien(tmp_path, arguments, cause):
    ecrire(tmp_path, "r.md", DEBUT)
    ecrire(tmp_path, "r.pdf", ANCIEN)
    assert cause in refus("rapport", *arguments, dossier=tmp_path)
    contenus = {fichier.name: fichier.read_bytes() for fichier in tmp_path.iterdir()}
    assert contenus == {"r.md": DEBUT.encode(), "r.pdf": ANCIEN}


def test_les_chemins_partent_du_rapport_et_le_pdf_va_ou_l_on_veut(tmp_path):
    shutil.copy(RACINE / "bataille/coeur/structures.py", tmp_path)
    ecrire(tmp_path, "à rendre/r.md", DEBUT + "![](../structures.py#File.defiler)")
    fini = lancer("rapport", "à rendre/r.md", "--racine", ".", "-o", "là.pdf", dossier=tmp_path)
    assert (fini.returncode, fini.stderr) == (0, "")
    assert "defdefiler(self)" in imprime((tmp_path / "là.pdf").read_bytes())


@pytest.mark.parametrize(
    ("marque", "encodage", "fin"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (b"", "cp1252", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-8", "\r"),
    ],
)
def test_le_bloc_notes_donne_le_meme_pdf_a_l_octet_pres(tmp_path, marque, encodage, fin):
    def enregistrer(encoder):
        ecrire(tmp_path, "jeu.py", encoder('def gagné():\n    return "cœur"\n'))
        source = ecrire(tmp_path, "r.md", encoder(DEBUT + "L’as de cœur.\n\n![](jeu.py#gagné)\n"))
        return fabriquer(str(source), None, RapportDemande())

    attendu = enregistrer(str.encode)
    assert 'return"cœur"' in imprime(attendu.pdf)
    assert enregistrer(lambda texte: marque + texte.replace("\n", fin).encode(encodage)) == attendu


@pytest.mark.parametrize("sortie", [["-o", "r.pdf"], []], ids=["-o", "par défaut"])
@pytest.mark.parametrize("cible", ["r.md", "a.svg"])
def test_le_pdf_ne_remplace_aucune_source_a_travers_un_lien(tmp_path, cible, sortie):
    contenus = {"r.md": DEBUT + "![](a.svg)", "a.svg": SVG.format("")}
    for nom, contenu in contenus.items():
        ecrire(tmp_path, nom, contenu)
    (tmp_path / "r.pdf").symlink_to(cible)
    assert "impossible d'écrire" in refus("rapport", "r.md", *sortie, dossier=tmp_path)
    assert {nom: (tmp_path / nom).read_text("utf-8") for nom in contenus} == contenus


def test_le_pdf_ne_remplace_pas_une_source_qui_a_deux_noms(tmp_path):
    os.link(ecrire(tmp_path, "r.md", DEBUT), tmp_path / "r.pdf")
    assert "la commande lit ce fichier" in refus("rapport", "r.md", dossier=tmp_path)
