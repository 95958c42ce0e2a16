"""Ce que reçoivent les élèves suit les réglages du professeur."""

import io
import json
import re
import sys
from zipfile import ZipFile

import pytest
from lanceur import RACINE, lancer, refus
from sujets import COURS, NOMS_DU_COURS, devoir_de, ecrire_le_sujet

from bataille import Donne, Regles
from bataille.coeur.cartes import cartes_du_jeu
from bataille.coeur.table import Table
from bataille.devoir.carnets import lecon
from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir
from bataille.devoir.enonce import enonce, enonce_a_imprimer
from bataille.devoir.fichier_ini import lire_le_fichier
from bataille.devoir.squelette import code_de_depart
from bataille.devoir.sujet import fichiers_du_sujet
from bataille.devoir.transport import devoir_de_l_eleve
from bataille.outils.cellules import cellules_de_code
from bataille.rapport.exigences import parties_absentes

COMMUNS = {"sujet.html", "lecon.ipynb", "bataille.pyz"}
D_ORIGINE = {"jeu.py", "main.py", "verifier.py", "reunir.py", "rapport.md"}
EXEMPLES = sorted((RACINE / "exemples/devoirs").iterdir())


def lire(html):
    return " ".join(re.sub(r"<[^>]*>|&nbsp;", " ", html).split())


@pytest.mark.parametrize(
    ("reglages", "fichiers"),
    [
        ("", D_ORIGINE),
        ("structures = fournies", {*D_ORIGINE, "structures.py"}),
        ("exige = file", {*D_ORIGINE, "structures.py"}),
        ("structures = cours.py" + NOMS_DU_COURS, {*D_ORIGINE, "cours.py"}),
        ("forme = carnet", {"projet.ipynb", "rapport.md"}),
        ("forme = libre", {"card.py", "verifier.py", "reunir.py", "rapport.md"}),
        ("forme = libre\nexige = file\n[rapport]\npages = 0", {"verifier.py", "reunir.py"}),
    ],
)
def test_le_dossier_porte_son_devoir_et_pas_le_corrige(reglages, fichiers, tmp_path):
    devoir = devoir_de(f"[devoir]\n{reglages}")
    ecrire_le_sujet(tmp_path, devoir)
    assert {chemin.name for chemin in tmp_path.iterdir()} == COMMUNS | fichiers
    assert devoir_de_l_eleve(tmp_path) == devoir
    with ZipFile(tmp_path / "bataille.pyz") as archive:
        contenus = [archive.read(nom) for nom in archive.namelist()]
    contenus += [(tmp_path / nom).read_bytes() for nom in fichiers]
    assert not any(re.search(rb"def ramasser\(tas1|visible = 1 - visible", un) for un in contenus)


def test_l_archive_d_un_devoir_ne_le_passe_pas_au_suivant(tmp_path):
    pyz = ecrire_le_sujet(tmp_path / "a", devoir_de("[devoir]\ncachees = 0")) / "bataille.pyz"
    depuis_l_archive = {"commande": [sys.executable, "-IS", pyz]}
    assert lancer("sujet", tmp_path / "b", **depuis_l_archive).returncode == 0
    assert devoir_de_l_eleve(tmp_path / "b") == Devoir()
    assert "le corrigé n'est pas" in refus("sujet", tmp_path / "c", "--corrige", **depuis_l_archive)


@pytest.mark.parametrize(
    ("reglages", "present", "absent"),
    [
        ("cachees = 0", "aucune carte face cachée", "visible=0"),
        ("cachees = 3", "trois cartes face cachée", "une carte face cachée"),
        ("jeu = 54", "puis les deux jokers", "32"),
        ("exige = pile file", "Montrez les cartes comme vous voulez", "Card"),
        ("structures = fournies", "from structures import File, Pile", "facultative"),
        ("forme = carnet", "dernière cellule du carnet", "jeu.py"),
        ("forme = libre", "au moins deux fichiers", "jouer_pli"),
        ("forme = libre\nexige = file", "Pile (facultative)", "deux fichiers"),
        ("forme = libre\nexige = file", "joueurs, à l'aide de files.", "de piles"),
        ("forme = libre\nexige =", "deux joueurs. Personne", "à l'aide"),
        ("forme = carnet\nstructures = fournies", "joignez structures.py au carnet", "jeu.py"),
        ("[noms]\nlongueur = __len__", "len(tas) compte ses cartes", "__len__"),
        ("[rapport]\npages = 0", "pas de rapport", "PDF"),
        (
            "[rapport]\npages = 1\nparties = Nos tests",
            "pas 1 page, sous ces titres : Nos",
            "tâches",
        ),
        ("[bareme]\nPile = 1,5 équipe 1 2\nOral = 3 élève", "2) l'équipe 1,5 Oral chaque", "@"),
        (NOMS_DU_COURS, "tas1.ajouter(carte)", "enfiler"),
    ],
)
def test_l_enonce_suit_chaque_reglage(reglages, present, absent):
    texte = lire(enonce(devoir_de(f"[devoir]\n{reglages}")))
    assert present in texte and absent not in texte


def test_les_textes_du_professeur_restent_du_texte():
    pytest.importorskip("markdown_it")
    piege = "<img src=x> $jeu @fin"
    devoir = devoir_de(
        f"[devoir]\ntitre = {piege}\ntexte = t.md\nforme = carnet\n[rapport]\nparties = {piege}\n"
        f"[bareme]\n{piege.replace('=', '')} = 1 élève",
        {"t.md": f"# Dates\n\n**Lundi** {piege}\n@fin\n\n[a](javascript:alert(1)) ![b](c.png)"},
    )
    html = enonce_a_imprimer(devoir).decode()
    assert "<img" not in html and 'href="javascript' not in html
    assert html.count("$jeu @fin") == 5 and "<h2>Dates</h2>\n<p><strong>Lundi" in html
    assert "<img" not in code_de_depart(devoir)["projet.ipynb"]


def test_le_carnet_a_le_code_des_fichiers():
    def lignes(*textes):
        sans_presentation = [re.sub(r'(?s)\A""".*?"""', "", texte) for texte in textes]
        return sorted(filter(None, "\n".join(sans_presentation).split("\n")))

    for source in (code_de_depart, corrige):
        fichiers = source(devoir_de("[devoir]\njeu = 52" + NOMS_DU_COURS))
        carnet = source(devoir_de("[devoir]\njeu = 52\nforme = carnet" + NOMS_DU_COURS))
        *cellules, verification = cellules_de_code(carnet["projet.ipynb"], "")
        attendues = [ligne for ligne in lignes(*fichiers.values()) if "from jeu" not in ligne]
        assert lignes(*cellules) == attendues and len(cellules) == 7
        assert verification.endswith("\nverifier_le_carnet()")


def test_les_exemples_sont_ceux_du_devoir_d_origine():
    assert lecon(Devoir()) == (RACINE / "exemples/lecon.ipynb").read_text("utf-8")
    for nom, texte in corrige(Devoir()).items():
        exemple = (RACINE / "exemples/corrige" / nom).read_text("utf-8")
        assert texte.split('"""', 2)[2] == exemple.split('"""', 2)[2]


@pytest.mark.parametrize("cachees", [0, 2, 5])
def test_le_corrige_joue_comme_le_moteur(cachees, monkeypatch, capsys):
    monkeypatch.setattr("random.shuffle", lambda _cartes: None)
    jeu = {}
    exec(corrige(Devoir(cachees_imposees=cachees))["jeu.py"], jeu)
    cartes = cartes_du_jeu("32")
    for taille in range(1, 17):  # `taille` égalités de suite, puis le joueur 1 est plus fort
        mains = (*cartes[0 : 2 * taille : 2], *cartes[: 2 * taille - 1 : -1][:8]), cartes[1::2]
        table = Table(Donne(mains, "32"), Regles(cachees=cachees, ramassage="pose"), 0)
        list(table.jouer_pli())
        tas = [jeu["File"](), jeu["File"]()]
        tas[0].elements, tas[1].elements = map(list, mains)
        jeu["jouer_pli"](*tas)
        assert [sorted(un.elements) for un in tas] == [sorted(un) for un in table.tas.values()]
    assert ("///" in capsys.readouterr().out) == bool(cachees)


def test_la_lecon_a_les_noms_et_les_regles_du_devoir(tmp_path):
    devoir = devoir_de("[devoir]\njeu = 52\ncachees = 0" + NOMS_DU_COURS)
    code = "\n".join(cellules_de_code(lecon(devoir), ""))
    assert "tas1.retirer()" in code and 'Regles(jeu="52", cachees=0, ramassage="pose")' in code
    code = re.sub(r"simuler\(\d+", "simuler(2", code) + "\nprint(tas1.taille() + tas2.taille())"
    fini = lancer("-c", code, commande=[sys.executable], dossier=ecrire_le_sujet(tmp_path, devoir))
    assert fini.stdout.startswith("sorti : 3\nsorti : 1") and fini.stdout.endswith(("50\n", "52\n"))


def test_le_module_du_professeur_est_donne_tel_quel():
    devoir = devoir_de("[devoir]\nstructures = cours" + NOMS_DU_COURS)
    fichiers = fichiers_du_sujet(devoir)
    assert fichiers["cours.py"].decode() == COURS
    assert b"from cours import File, Pile" in fichiers["jeu.py"]
    assert b"class File" not in fichiers["jeu.py"]


@pytest.mark.parametrize(
    ("titre", "annoncee"),
    [
        ("2. Les difficultés", "Difficultés rencontrées"),
        ("Problèmes", "Difficultés rencontrées"),
        ("Un test de notre code", "Tests du code"),
        ("Mon code", None),
    ],
)
def test_un_titre_annonce_une_partie_du_professeur(titre, annoncee):
    parties = ["Difficultés rencontrées", "Tests du code"]
    assert parties_absentes([titre], parties) == [une for une in parties if une != annoncee]


def test_le_rapport_suit_le_devoir_de_son_dossier(tmp_path):
    pytest.importorskip("typst")
    devoir = devoir_de("[rapport]\npages = 1\nparties = Répartition | Nos *tests*")
    modele = ecrire_le_sujet(tmp_path, devoir) / "rapport.md"
    texte = modele.read_text("utf-8")
    assert re.findall("(?m)^## (.*)", texte) == ["Répartition", r"Nos \*tests\*"]
    fini = lancer("rapport", modele)
    assert fini.returncode == 0 and "il manque une partie" not in fini.stderr
    modele.write_text(texte.replace("## Nos", "## Suite\n\nNos") + "\nDu texte.\n" * 40, "utf-8")
    assert "l'énoncé en permet 1" in refus("rapport", modele)


@pytest.mark.parametrize("dans_la_page", [False, True])
@pytest.mark.parametrize("reglages", [None, *EXEMPLES], ids=lambda un: getattr(un, "stem", "vide"))
def test_l_enonce_s_imprime_sur_deux_pages_sans_couper_un_dessin(reglages, dans_la_page, chromium):
    pypdf = pytest.importorskip("pypdf")
    devoir = lire_le_fichier(str(reglages)) if reglages else Devoir()
    with chromium.new_page() as page:
        page.set_content(enonce_a_imprimer(devoir, dans_la_page).decode())
        pdf = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    textes = [page.extract_text() for page in pdf.pages]
    assert len(textes) == 2 and round(pdf.pages[0].mediabox.height) in (842, 843)
    assert ["┌" in texte for texte in textes] == ["Cartes: 17" in texte for texte in textes]


def test_les_carnets_sont_valides():
    nbformat = pytest.importorskip("nbformat")
    fichiers = fichiers_du_sujet(devoir_de("[devoir]\nforme = carnet"))
    for nom in ("lecon.ipynb", "projet.ipynb"):
        assert nbformat.validate(json.loads(fichiers[nom])) is None


def test_les_signes_de_python_ne_sont_pas_du_markdown():
    pytest.importorskip("markdown_it")
    html = enonce(Devoir(texte="__init__ et __len__, 2*3*4, **gras**"))
    assert "__init__ et __len__, 2*3*4, <strong>gras</strong>" in html


@pytest.mark.parametrize(("etapes", "signale"), [("1 2", True), ("1 2 3", False), ("", False)])
def test_des_points_pour_des_etapes_fournies_sont_signales(etapes, signale, tmp_path):
    reglages = f"[devoir]\nstructures = fournies\n[bareme]\nPile = 4 equipe {etapes}"
    (tmp_path / "d.ini").write_text(reglages)
    fini = lancer("sujet", "kit", "--devoir", "d.ini", dossier=tmp_path)
    assert fini.returncode == 0 and ("qui sont fournies : « Pile »" in fini.stderr) == signale
