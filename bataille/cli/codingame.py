"""Résout l'exercice « War » de CodinGame.

Lit deux fois, sur l'entrée standard, un nombre puis autant de cartes (10D, AS...).
Écrit PAT, ou le gagnant et le nombre de plis.
"""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace

from ..coeur.cartes import CARTES_MAX
from ..coeur.erreurs import ErreurBataille
from ..coeur.partie import Partie
from ..coeur.regles import Regles
from ..notation.lecture import lire
from ..notation.mots import Mot, decouper, illisible
from ..outils.lecteur import lire_texte

REGLES = Regles(cachees=3, ramassage="joueurs", penurie="nul")


def configurer(analyseur: ArgumentParser) -> None:
    """L'exercice fixe toutes les règles : aucune option."""


def executer(options: Namespace) -> int:
    resultat = Partie(lire(_en_notation(lire_texte("-"))).donne, REGLES).jouer()
    if resultat.gagnant:
        print(resultat.gagnant, resultat.plis)
    elif resultat.issue == "nulle":
        print("PAT")
    else:  # l'exercice promet que cela n'arrive pas, et n'a donc pas de mot pour le dire
        print(resultat.issue.upper())
    return 0


def _en_notation(entree: str) -> str:
    """Réécrit l'entrée comme une donne, en laissant chaque carte sur sa ligne."""
    mots = (m for n, ligne in enumerate(entree.split("\n"), 1) for m in decouper(ligne, n))
    texte, ligne = "", 1
    for joueur in (1, 2):
        compte = next(mots, None)
        if compte is None:
            raise ErreurBataille(f"il manque le nombre de cartes du joueur {joueur}")
        if not re.fullmatch("[0-9]{1,4}", compte.texte) or not 0 < int(compte.texte) <= CARTES_MAX:
            raise compte.refuser(f"devrait être un nombre de cartes, de 1 à {CARTES_MAX}")
        texte += "["
        for lues in range(int(compte.texte)):
            carte: Mot | None = next(mots, None)
            if carte is None:
                raise compte.refuser(f"annonce plus de cartes qu'il n'y en a ({lues})")
            if not carte.valeur:
                raise illisible(carte)
            texte += "\n" * (carte.ligne - ligne) + carte.texte + ","
            ligne = carte.ligne
        texte += "]"
    for mot in mots:
        raise mot.refuser("est en trop : les deux mains sont complètes")
    return texte
