"""L'export de Capytale : à plat, les fichiers du professeur, une copie `nom_prenom` par élève, et
`rapport.txt`, qui énumère les copies."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Sequence

from ...outils.lecteur import MEGAOCTET, decoder
from ..archives import PROGRAMMES, Fichier
from ..noms import auteur, formes
from ..programmes import epurer, modules_importes, texte_de

# « 2/28 : Roy Ana (TG1) : rendu »
_COPIE = re.compile(r"(?m)^\d+/(?P<total>\d+)(?: :)? (?P<nom>.+) \(.*\) : ")


def inventaire(fichiers: Sequence[Fichier]) -> str:
    """Le texte de `rapport.txt` ; rien si ces fichiers ne viennent pas de Capytale."""
    for fichier in fichiers:
        if fichier.chemin == ("rapport.txt",) and fichier.taille <= MEGAOCTET:
            texte = decoder(fichier.lire())
            if texte.startswith("Archive créée le") and _COPIE.search(texte):
                return texte
    return ""


def copies(fichiers: Sequence[Fichier], fournis: Container[str]) -> list[Fichier]:
    """Celles des élèves : le reste est au professeur. Aucune si chacun a son dossier."""
    lignes = list(_COPIE.finditer(inventaire(fichiers)))
    nommes: set[str] = set().union(*(formes(ligne["nom"]) for ligne in lignes))
    programmes = [f for f in fichiers if len(f.chemin) == 1 and f.extension in PROGRAMMES]
    importes: set[str] = set().union(*map(modules_importes, programmes))
    citees = [f for f in programmes if formes(_racine(f)) & nommes]
    if len(citees) >= int(lignes[0]["total"]):
        return citees
    # Il manque des lignes à l'inventaire : on reconnaît les autres copies à leur nom.
    return [f for f in programmes if f in citees or _semble_une_copie(f, importes, fournis)]


def _semble_une_copie(fichier: Fichier, importes: Container[str], fournis: Container[str]) -> bool:
    """Vrai pour un « nom_prenom » que personne n'importe, et que le professeur n'a pas fourni."""
    return (
        "_" in fichier.nom
        and len(auteur(_racine(fichier)).split()) > 1
        and _racine(fichier) not in importes
        and epurer(texte_de(fichier)) not in fournis
    )


def _racine(fichier: Fichier) -> str:
    return os.path.splitext(fichier.nom)[0]
