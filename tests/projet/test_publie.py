"""Ce que montre le manuel d'une version publiée, et ce qu'elle a enregistré, reste valable.

`publie/` a été relevé sur ces versions : `interface-2.json` dit ce que la deuxième ajoute à
`interface.json`. Un nom qu'aucun manuel ne montre n'y a pas sa place.
"""

import csv
import inspect
import json
import shutil
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from lanceur import lancer, lancer_json

import bataille
from bataille.web.serveur import ouvrir

DOSSIER = Path(__file__).with_name("publie")
PUBLIE = json.loads((DOSSIER / "interface.json").read_text("utf-8"))
PUBLIE_2 = json.loads((DOSSIER / "interface-2.json").read_text("utf-8"))
# Les dossiers de rendus.zip : le squelette complété, puis le même, qui plante.
JUSTE, FAUTIF = "Alice_1_assignsubmission_file", "Basile_2_assignsubmission_file"
# D'une valeur que la formulation ou la méthode peut changer, seul le type est promis.
TYPES = {
    "…": lambda _: True,
    "<entier>": lambda valeur: isinstance(valeur, int),
    "<texte>": lambda valeur: isinstance(valeur, str),
    "<textes>": lambda valeur: isinstance(valeur, list) and all(isinstance(v, str) for v in valeur),
}


def releves(rubrique):
    return [*PUBLIE[rubrique].items(), *PUBLIE_2[rubrique].items()]


def trouver(nom):
    objet = import_module("bataille.labo") and bataille
    for attribut in nom.split("."):
        objet = getattr(objet, attribut)
    return objet


def parametres(fonction):
    return [
        "*" * (p.kind == p.KEYWORD_ONLY) + p.name + f"={p.default!r}" * (p.default is not p.empty)
        for p in inspect.signature(fonction).parameters.values()
    ]


def options(commande):
    analyseur = ArgumentParser()
    import_module(f"bataille.cli.{commande}").configurer(analyseur)
    return {
        f"{nom} {choix}".strip()
        for action in analyseur._actions
        for nom in action.option_strings
        for choix in action.choices or [""]
    }


def contient(obtenu, publie):
    """Un objet JSON peut gagner des clés."""
    if isinstance(publie, dict):
        return all(cle in obtenu and contient(obtenu[cle], v) for cle, v in publie.items())
    if isinstance(publie, list):
        return len(obtenu) == len(publie) and all(map(contient, obtenu, publie))
    return TYPES[publie](obtenu) if publie in TYPES else obtenu == pytest.approx(publie)


def colonnes(chemin):
    """Les couples (titre, cellules) d'un CSV, de gauche à droite."""
    assert chemin.read_bytes().startswith(b"\xef\xbb\xbf")  # sans quoi Excel lit du cp1252
    with chemin.open(encoding="utf-8-sig", newline="") as fichier:
        return [(titre, cellules) for titre, *cellules in zip(*csv.reader(fichier, delimiter=";"))]


@pytest.fixture
def rendus(tmp_path):
    """Un dossier où rendus.zip est copié, et extrait."""
    with ZipFile(shutil.copy(DOSSIER / "rendus.zip", tmp_path)) as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.mark.parametrize(("nom", "publies"), releves("signatures"))
def test_les_signatures(nom, publies):
    actuels = parametres(trouver(nom))
    ajoutes = [p for p in actuels if p not in publies]
    assert [p for p in actuels if p in publies] == publies
    assert all("=" in p for p in ajoutes)
    par_position = [p for p in publies if p[0] != "*"]
    assert actuels[: len(par_position)] == par_position


@pytest.mark.parametrize(("nom", "methodes"), PUBLIE["methodes"].items())
def test_les_methodes(nom, methodes):
    assert set(methodes) <= set(dir(trouver(nom)))


@pytest.mark.parametrize(("nom", "champs"), releves("champs"))
def test_les_champs(nom, champs):
    assert set(champs) <= set(inspect.signature(trouver(nom)).parameters)


def test_les_cartes_et_l_erreur():
    assert [divmod(k, 4) for k in range(32)] == bataille.CARTES
    assert issubclass(bataille.ErreurBataille, ValueError)


@pytest.mark.parametrize(("commande", "publiees"), releves("options"))
def test_les_options(commande, publiees):
    assert set(publiees) <= options(commande)


@pytest.mark.parametrize(("commande", "publie"), releves("json"))
def test_les_graines_les_fichiers_et_le_json(commande, publie):
    obtenu = json.loads(lancer(*commande.split(), "--format", "json", dossier=DOSSIER).stdout)
    assert contient(obtenu, publie), obtenu


def test_un_fichier_de_reprise(tmp_path):
    copie = tmp_path / "reprise.json"
    copie.write_bytes((DOSSIER / "reprise-v1.json").read_bytes())
    commande = PUBLIE["reprise"].split()
    repris = lancer(*commande, "--reprise", copie, "--format", "json")
    assert "Reprise après" in repris.stderr
    assert contient(json.loads(repris.stdout), {**lancer_json(*commande), "secondes": "…"})


def test_une_source_de_rapport(tmp_path):
    pytest.importorskip("typst", reason="demande l'extra « rapport »")
    pypdf = pytest.importorskip("pypdf")
    assert lancer("rapport", DOSSIER / "rapport.md", "-o", tmp_path / "r.pdf").returncode == 0
    imprime = "".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "r.pdf").pages)
    assert [mot for mot in PUBLIE["rapport"] if mot not in imprime] == []


def test_les_routes_et_les_adresses():
    with ouvrir(0) as serveur:
        Thread(target=serveur.serve_forever, daemon=True).start()
        for route, (code, publie) in PUBLIE["routes"].items():
            try:
                reponse = build_opener(ProxyHandler({})).open(
                    f"http://127.0.0.1:{serveur.port}{route}"
                )
            except HTTPError as refus:
                reponse = refus
            with reponse:
                assert reponse.status == code, route
                assert publie is None or contient(json.load(reponse), publie), route
        serveur.shutdown()


def test_le_detail_et_la_recherche(tmp_path):
    assert contient(trouver("labo.detailler")(3, graine=1), PUBLIE_2["detailler"])
    lancer("simuler", "-n", 3, "--graine", 1, "--detail", tmp_path / "detail.csv")
    publiees = colonnes(DOSSIER / "detail.csv")
    assert colonnes(tmp_path / "detail.csv")[: len(publiees)] == publiees

    recherche = trouver("labo.chercher")(n=300, graine=1, gagnant=2, plis_max=60, combien=2)
    publie = PUBLIE_2["json"]["chercher -n 300 --graine 1 --gagnant 2 --plis-max 60 --combien 2"]
    assert isinstance(recherche, trouver("labo.Recherche"))
    assert recherche.essais == recherche.en_json()["essais"] == publie["essais"]
    assert [p.graine for p in recherche.trouvees] == [p["graine"] for p in publie["trouvees"]]


@pytest.mark.parametrize(("commande", "publie"), PUBLIE_2["json_des_rendus"].items())
def test_le_json_et_le_code_de_sortie_d_une_verification(commande, publie, rendus):
    pytest.importorskip("pypdf", reason="demande l'extra « classe »")
    fini = lancer(*commande.split(), "--format", "json", dossier=rendus)
    assert contient([fini.returncode, json.loads(fini.stdout)], publie), fini.stdout


def test_ce_que_rend_verifier(rendus):
    _, publie = PUBLIE_2["json_des_rendus"][f"verifier {FAUTIF}"]
    verification = bataille.verifier(rendus / FAUTIF)
    (faute,) = verification.fautes
    assert (verification.verdict, faute.fichier, faute.ligne) == ("fautive", "main.py", 17)
    assert faute.cause and "ZeroDivisionError" in faute.explication
    assert contient(json.loads(json.dumps(verification.en_json())), publie)


def test_la_feuille_garde_ses_colonnes_et_l_ancienne_n_est_pas_perdue(rendus):
    pytest.importorskip("pypdf", reason="demande l'extra « classe »")
    sortie = rendus / "correction"
    sortie.mkdir()
    notee = (DOSSIER / "correction.csv").read_bytes().replace(b"\r\n", b";15\r\n")
    (sortie / "correction.csv").write_bytes(notee)
    lancer("corriger", "rendus.zip", "--oui", dossier=rendus)
    assert [nom for nom in PUBLIE_2["correction"] if not (sortie / nom).is_file()] == []
    assert notee in [feuille.read_bytes() for feuille in sortie.glob("*.csv")]

    publiees, actuelles = (dict(colonnes(d / "correction.csv")) for d in (DOSSIER, sortie))
    assert list(actuelles)[: len(publiees)] == list(publiees)
    formulees = {"Programme", "Constats", "Détail des rapports", "À comparer avec"}
    for titre in publiees.keys() - formulees:
        assert actuelles[titre] == publiees[titre], titre


def test_les_fichiers_du_sujet(tmp_path):
    assert lancer("sujet", tmp_path).returncode == 0
    assert [nom for nom in PUBLIE_2["sujet"] if not (tmp_path / nom).is_file()] == []


@pytest.fixture
def sujet_distribue(archive, tmp_path):
    """Le dossier qu'un groupe a reçu, où seul bataille.pyz est d'aujourd'hui."""
    dossier = tmp_path / "sujet"
    dossier.mkdir()
    for fichier in [*(DOSSIER / "sujet").iterdir(), archive]:
        shutil.copy(fichier, dossier / fichier.name.replace(".py.txt", ".py"))
    return dossier


def test_un_sujet_deja_distribue_guide_toujours(sujet_distribue, rendus):
    def guider():
        python = [sys.executable, "-IS", "-Xutf8"]  # sans le paquet installé
        fini = lancer("verifier.py", commande=python, dossier=sujet_distribue)
        assert (fini.returncode, fini.stderr) == (0, "")
        return fini.stdout

    assert "Pile" in guider()
    shutil.copy(rendus / JUSTE / "jeu.py", sujet_distribue)
    assert "main.py" in guider()
    shutil.copy(rendus / JUSTE / "main.py", sujet_distribue)
    assert "Verdict : correct" in guider()
    shutil.copy(rendus / FAUTIF / "main.py", sujet_distribue)
    assert "ZeroDivisionError" in guider()


def test_la_lecon_d_un_sujet_deja_distribue(sujet_distribue):
    cellules = json.loads((sujet_distribue / "lecon.ipynb").read_text("utf-8"))["cells"]
    code = "\n".join("".join(c["source"]) for c in cellules if c["cell_type"] == "code")
    python = [sys.executable, "-IS", "-Xutf8", "-"]
    assert lancer(entree=code, commande=python, dossier=sujet_distribue).returncode == 0


def test_le_modele_de_rapport_d_un_sujet_deja_distribue(sujet_distribue):
    pytest.importorskip("typst", reason="demande l'extra « rapport »")
    fini = lancer("rapport", "rapport.md", dossier=sujet_distribue)
    assert fini.returncode == 0, fini.stderr
