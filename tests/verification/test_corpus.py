"""`verifier` dit vrai de chaque programme du corpus.

Ces programmes imitent des copies d'élèves. Un modèle de langage les a écrits et étiquetés, d'après
ce qu'ils font et non d'après ce qu'en dit le vérificateur. Chaque programme fautif n'a qu'une
faute, que nul commentaire ne trahit. Un fichier qui n'est pas du Python valide se range en
`.py.txt`.

Les colonnes de `corpus/attendus.csv`, où des espaces séparent les choix et où une case vide
n'exige rien :

programme   un fichier ou un dossier de `justes/`, de `fautifs/`, d'`erreurs/` (une erreur de Python
            à expliquer) ou d'`environnements/` (ce qui entoure le jeu, sans faute de l'élève)
verdicts    les verdicts vrais
causes      les causes acceptables pour la première faute
lieux       les `fichier:ligne` à corriger : la première faute en nomme un, fût-ce dans `aussi` ;
            sans faute, le programme s'arrête sur l'un d'eux
mot         un texte que la réponse doit contenir
options     d'autres arguments de `verifier`, en JSON ; `python` y nomme un autre interprète,
            et `devoir` un fichier de `corpus/`
"""

import csv
import json
import re
import shutil
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from lanceur import RACINE, lancer, trouver_programme

from bataille import verifier
from bataille.verification.explication.erreurs_connues import ERREURS_CONNUES

CORPUS = Path(__file__).parent / "corpus"
with open(CORPUS / "attendus.csv", encoding="utf-8", newline="") as table:
    ATTENDUS = list(csv.DictReader(table, delimiter=";"))
AUTOUR_DE_CARD = [
    attendu
    for attendu in ATTENDUS
    if attendu["programme"].startswith("erreurs/") and "Card" in attendu["mot"]
]
SOUS_UN_AUTRE_PYTHON = """
import json, sys, bataille
v = bataille.verifier(sys.argv[1], **json.loads(sys.argv[2]))
print(json.dumps([v.en_json(), str(v), [(a.fichier, a.ligne) for a in v.arrets]]))
"""


def copier(programme, dossier):
    """Renvoie une copie du programme, seule dans `dossier`, ses `.py.txt` renommés en `.py`."""
    (shutil.copytree if programme.is_dir() else shutil.copy)(programme, dossier / programme.name)
    for fichier in list(dossier.rglob("*.py.txt")):
        fichier.rename(fichier.with_suffix(""))
    (copie,) = dossier.iterdir()
    return copie


@lru_cache(maxsize=None)
def juger(programme, options):
    """La réponse en JSON, son texte, et les (fichier, ligne) où le programme s'est arrêté."""
    options = {"parties": 8, **json.loads(options or "{}")}
    if "devoir" in options:
        options["devoir"] = str(CORPUS / options["devoir"])
    with TemporaryDirectory() as dossier:
        chemin = copier(CORPUS / programme, Path(dossier))
        autre_python = options.pop("python", None)
        if autre_python:
            python = [trouver_programme(autre_python), "-c", SOUS_UN_AUTRE_PYTHON]
            fini = lancer(chemin, json.dumps(options), commande=python, dossier=RACINE)
            return json.loads(fini.stdout)
        verification = verifier(chemin, **options)
        arrets = [(arret.fichier, arret.ligne) for arret in verification.arrets]
        return verification.en_json(), str(verification), arrets


@pytest.mark.parametrize("attendu", ATTENDUS, ids=lambda attendu: attendu["programme"])
def test_le_jugement_est_celui_de_la_table(attendu):
    reponse, texte, lieux = juger(attendu["programme"], attendu["options"])

    assert reponse["verdict"] in attendu["verdicts"].split(), texte
    assert attendu["mot"] in texte, texte
    if reponse["verdict"] == "fautive":
        faute = reponse["fautes"][0]
        lieux = [(lieu["fichier"], lieu["ligne"]) for lieu in [faute, *faute["aussi"]]]
        if attendu["causes"]:
            assert faute["cause"] in attendu["causes"].split(), texte
    if attendu["lieux"]:
        cites = {f"{fichier}:{ligne}" for fichier, ligne in lieux}
        assert cites & set(attendu["lieux"].split()), texte


@pytest.mark.parametrize("attendu", AUTOUR_DE_CARD, ids=lambda attendu: attendu["programme"])
def test_la_premiere_ligne_citee_n_est_pas_dans_card(attendu):
    reponse, texte, _arrets = juger(attendu["programme"], attendu["options"])

    faute = reponse["fautes"][0]
    assert f"{faute['fichier']}:{faute['ligne']}" == attendu["lieux"], texte


def a_servi(connue, texte):
    """Vrai si cette réponse cite cette erreur connue, et donne son explication."""
    # D'une réponse à l'autre changent les mots entre accolades, et la version de Python.
    morceaux_fixes = re.split(r"\{\w+\}|(?<=Python 3\.)\d+", connue.texte)
    expliquee = re.search(".+".join(map(re.escape, morceaux_fixes)), texte)
    erreurs = re.findall(r"\w+Error: .*", texte.replace("Error :", "Error:"))
    return expliquee and any(re.search(connue.motif, erreur) for erreur in erreurs)


@pytest.mark.parametrize("connue", ERREURS_CONNUES, ids=lambda connue: connue.motif)
def test_chaque_erreur_expliquee_a_son_programme(connue):
    sautes = []
    for attendu in ATTENDUS:
        if not attendu["programme"].startswith("erreurs/"):
            continue
        try:
            _reponse, texte, _arrets = juger(attendu["programme"], attendu["options"])
        except pytest.skip.Exception as saut:
            sautes.append(saut)
            continue
        if a_servi(connue, texte):
            return
    if connue.machine and sautes:  # son programme demande peut-être ce Python qui manque
        raise sautes[0]
    pytest.fail(f"Aucun programme d'erreurs/ ne reçoit : {connue.texte}")


def test_chaque_programme_a_sa_ligne():
    programmes = [
        chemin.relative_to(CORPUS).as_posix()
        for chemin in CORPUS.glob("[a-z]*/*")
        if chemin.name != "__pycache__"
    ]
    assert sorted(programmes) == sorted(attendu["programme"] for attendu in ATTENDUS)
