"""Remplir un fichier de `modeles/` pour un devoir.

`$nom` y devient une valeur. Ce qui va de la ligne `@si nom` à la ligne `@fin` n'est gardé que si
cette valeur n'est ni vide, ni nulle ; ce qui suit `@sinon`, dans le cas contraire.
"""

from __future__ import annotations

from collections.abc import Mapping
from string import Template

from ..coeur.cartes import VALEURS
from ..outils.fichiers import ressource
from ..outils.lecteur import normaliser
from .devoir import CARNET, EXIGENCES, FICHIERS, LIBRE, Devoir

_EN_LETTRES = ("aucune", "une", "deux", "trois", "quatre", "cinq")


def lire_le_modele(nom: str) -> str:
    return normaliser(ressource(f"devoir/modeles/{nom}").decode())


def remplir(nom: str, devoir: Devoir, **autres: object) -> str:
    """Le texte du modèle de ce nom."""
    valeurs = {**_valeurs(devoir), **autres}
    return Template(_choisir(lire_le_modele(nom), valeurs)).substitute(valeurs)


def _choisir(modele: str, valeurs: Mapping[str, object]) -> str:
    gardees, conditions = [], []
    for ligne in modele.splitlines(keepends=True):
        mot, _espace, nom = ligne.strip().partition(" ")
        if mot == "@si":
            conditions.append(bool(valeurs[nom]))
        elif mot == "@sinon":
            conditions[-1] = not conditions[-1]
        elif mot == "@fin":
            conditions.pop()
        elif all(conditions):
            gardees.append(ligne)
    return "".join(gardees)


def _valeurs(devoir: Devoir) -> dict[str, object]:
    """Celles que tout modèle peut citer."""
    valeurs, moitie = VALEURS[devoir.jeu], int(devoir.jeu) // 2
    cartes = "carte" if devoir.cachees < 2 else "cartes"
    return {
        **devoir.noms._asdict(),
        **{f"exige_{exigence}": exigence in devoir.exige for exigence in EXIGENCES},
        "fichiers": devoir.forme == FICHIERS,
        "carnet": devoir.forme == CARNET,
        "squelette": devoir.forme != LIBRE,
        "pile_fournie": "Pile" in devoir.classes_fournies,
        "file_fournie": "File" in devoir.classes_fournies,
        "cachees": devoir.cachees,
        "cartes_cachees": f"{_EN_LETTRES[devoir.cachees]} {cartes}",
        "jeu": devoir.jeu,
        "jokers": devoir.jeu == "54",
        "moitie": moitie,
        "moitie_moins_un": moitie - 1,
        "moitie_plus_un": moitie + 1,
        "valeurs": ", ".join(f'"{valeur}"' for valeur in valeurs),
        "petites_valeurs": ", ".join(valeurs[: valeurs.index("J")]),
        "plus_faible": valeurs[0],
        "dix": valeurs.index("10"),
        "roi": valeurs.index("K"),
        "as": valeurs.index("A"),
    }
