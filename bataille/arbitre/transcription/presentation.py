"""Ce que `bataille jouer` écrit autour de ses plis : les noms des joueurs, le jeu, la donne."""

from __future__ import annotations

import re

from ...coeur.erreurs import ErreurBataille
from ..observations import JEUX, NUMERO_DU_JOKER
from .noms import extraire

_ENTETE = re.compile(r"(.+ (?:contre|et) .+) \((\d[\d ]{0,5}) cartes, graine \d+\)")
_DONNE = re.compile(r"Pour rejouer cette partie : .* --donne (.*)")


class SortieDeJouer:
    def __init__(self, joueurs: str, cartes: int) -> None:
        if " contre " not in joueurs or cartes not in JEUX:
            raise ErreurBataille(
                "l'arbitre ne juge que les parties à deux joueurs, avec 32, 52 ou 54 cartes"
            )
        self.cartes = cartes
        self._noms = joueurs.split(" contre ")
        noms = "|".join(map(re.escape, self._noms))
        self._phrase = re.compile(rf"(?:^|  )({noms}) (gagne|remporte la partie|n'a plus|se bat)")

    def sans_les_noms(self, ligne: str) -> str:
        """La ligne, où « Joueur 1 » et « Joueur 2 » remplacent les noms.

        Un nom peut ressembler à n'importe quoi, et même à celui de l'autre place.
        """
        if ligne.startswith(tuple(f"  {nom} : " for nom in self._noms)):
            return ""  # la position d'une partie infinie
        phrase = self._phrase.search(ligne)
        if not phrase:
            return ligne
        debut = ligne[: phrase.start()]
        if len(self._noms) != 2 or self._noms[0] == self._noms[1]:
            return debut
        suite = ligne[phrase.end() :] if phrase[2] == "gagne" else ""
        return f"{debut} Joueur {self._noms.index(phrase[1]) + 1} {phrase[2]}{suite}"

    def donne_irreguliere(self, ligne: str) -> bool:
        """Vrai si cette ligne cite une donne qui n'est pas un jeu entier, partagé en deux."""
        donne = _DONNE.match(ligne)
        if not donne:
            return False
        gauche, _barre, droite = (extraire(main, False)[0] for main in donne[1].partition("/"))
        jeu = [min(carte, NUMERO_DU_JOKER) for carte in JEUX[self.cartes]]
        return len(gauche) != len(droite) or sorted(gauche + droite) != jeu


def lire_la_presentation(ligne: str) -> SortieDeJouer | None:
    entete = _ENTETE.fullmatch(ligne.strip()) if ", graine " in ligne else None
    return entete and SortieDeJouer(entete[1], int(entete[2].replace(" ", "")))
