"""Ce que partagent les tests du rapport. Sans l'extra, importer ce module les fait sauter."""

import io
import re

import pytest

for module in ("typst", "mdit_py_plugins", "html5lib", "latex2mathml", "pypdf"):
    pytest.importorskip(module, reason="demande l'extra « rapport » et pypdf")

import pypdf  # noqa: E402

from bataille import ErreurBataille  # noqa: E402
from bataille.rapport.exigences import RapportDemande  # noqa: E402
from bataille.rapport.fabrication import fabriquer  # noqa: E402

# Un rapport complet, de neuf lignes : ce qu'un test lui ajoute commence à la ligne 10.
DEBUT = """\
# Titre
Auteur : Élève A
## Répartition des tâches
Un.
## Difficultés
Deux.
## Explication du code
Trois.

"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50">{}</svg>'


def ecrire(dossier, nom, contenu):
    fichier = dossier / nom
    fichier.parent.mkdir(parents=True, exist_ok=True)
    fichier.write_bytes(contenu if isinstance(contenu, bytes) else contenu.encode())
    return fichier


def construire(dossier, texte, debut=DEBUT, racine=None):
    return fabriquer(str(ecrire(dossier, "rapport.md", debut + texte)), racine, RapportDemande())


def erreur(dossier, texte, **options):
    with pytest.raises(ErreurBataille) as refus:
        construire(dossier, texte, **options)
    return str(refus.value)


def pages(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def serrer(texte):
    """Sans espaces ni césures, qui dépendent de la composition."""
    return re.sub(r"[\s\u00ad]", "", texte)


def imprime(pdf):
    return serrer("".join(page.extract_text() for page in pages(pdf)))


def morceaux(pdf):
    """Chaque morceau de texte : (x, y, police, texte), en points depuis le bas à gauche."""
    trouves = []

    def noter(texte, cm, tm, police, _corps):
        if texte.strip():
            x, y = tm[4] * cm[0] + cm[4], tm[5] * cm[3] + cm[5]
            trouves.append((x, y, police["/BaseFont"], texte))

    for page in pages(pdf):
        page.extract_text(visitor_text=noter)
    return trouves
