"""L'étape 3 : appeler une à une les trois fonctions de la distribution."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..causes import CAUSES
from ..execution.conteneurs import remplacer
from ..execution.executeur import Executeur
from ..execution.structures import Structure
from ..explication.origine_des_erreurs import parentheses_oubliees
from ..explication.redaction import rediger
from ..source.syntaxe import instructions
from .squelette import Obstacle, Squelette


class _Ecart(Exception):
    def __init__(self, texte: str, motif: str = "$^") -> None:
        """Les lignes en cause sont celles qui lisent un nom de ce `motif`, puis la dernière."""
        self.texte, self.motif = texte, motif


class Distribution:
    def __init__(self, jeu: Any, structures: Mapping[str, Structure]) -> None:
        """`jeu` est le module de l'élève."""
        self._jeu, self._structures, self._cartes = jeu, structures, list(jeu.CARTES)
        self._ecart: _Ecart | None = None

    def essayer(self, squelette: Squelette, executeur: Executeur) -> None:
        """Lève `Obstacle` à la première fonction qui est fausse, ou qui reste à écrire."""
        for self._nom in ("creer_jeu", "distribuer", "en_file"):
            squelette.exiger(self._nom)
            lignes, programme = squelette.lignes(self._nom), squelette.programme
            fin = executeur.essayer(self._appeler)
            if fin.genre != "normale":
                raise squelette.arret(3, fin, lignes)
            if ecart := self._ecart:
                toutes = instructions(programme.sources[lignes[0].fichier])
                lus = {v: " ".join(toutes[v.ligne].lus) for v in lignes[:-1] if v.ligne in toutes}
                lieux = [*[v for v in lus if re.search(ecart.motif, lus[v] + " ")][:2], lignes[-1]]
                oubli = parentheses_oubliees(lignes, programme)
                constat = f"{self._nom} ne fait pas ce que demande le sujet."
                cause = CAUSES["distribution"]._replace(constat=constat, conseil="")
                lieux = [oubli.lieu] if oubli and oubli.lieu else lieux
                raise Obstacle(3, rediger(cause, lieux, programme, [ecart.texte], None, oubli))

    def _appeler(self) -> None:
        try:
            getattr(self, f"_{self._nom}")()
        except _Ecart as ecart:
            self._ecart = ecart

    def _creer_jeu(self) -> None:
        melanges = []
        for _fois in range(2):
            self._jeu.CARTES = list(self._cartes)  # la vider n'empêche pas de jouer une partie
            melanges.append(self._vider(self._jeu.creer_jeu(), "Pile"))
        _comparer("La pile de creer_jeu()", melanges[0], self._cartes)
        if melanges[0] == melanges[1]:
            raise _Ecart("L'ordre est toujours le même : mélangez avant d'empiler.", "shuffle")

    def _distribuer(self) -> None:
        piles = self._jeu.distribuer(self._pile(self._cartes))
        if not isinstance(piles, (tuple, list)) or len(piles) != 2:
            raise _Ecart("Elle doit renvoyer deux piles : return pile1, pile2.")
        if piles[0] is piles[1]:
            raise _Ecart("Elle renvoie deux fois la même pile : il en faut une à chacun.", "Pile")
        une, autre = (self._vider(pile, "Pile") for pile in piles)
        _comparer("Ce que donne distribuer(jeu)", une + autre, self._cartes)
        if len(une) != len(autre):
            raise _Ecart(f"Elle donne {len(une)} cartes à l'un, {len(autre)} à l'autre.", "empil")

    def _en_file(self) -> None:
        cartes = self._cartes[::2]
        sorties = self._vider(self._jeu.en_file(self._pile(cartes)), "File")
        _comparer("La file de en_file(pile)", sorties, cartes)
        if sorties != cartes[::-1]:
            raise _Ecart("Le sommet de la pile doit devenir la tête de la file.", "enfil")

    def _pile(self, cartes: list[Any]) -> Any:
        pile = self._jeu.Pile()
        remplacer(pile, self._structures["Pile"].methodes, cartes)
        return pile

    def _vider(self, objet: Any, classe: str) -> list[Any]:
        sorte = type(objet).__name__
        if sorte != classe:
            rendu = "rien, faute de return" if objet is None else f"un objet du type {sorte}"
            raise _Ecart(f"Le sujet demande une {classe}. Ce qu'elle renvoie : {rendu}.")
        return remplacer(objet, self._structures[classe].methodes, ())


def _comparer(quoi: str, obtenues: list[Any], attendues: list[Any]) -> None:
    vues, dues = Counter(map(repr, obtenues)), Counter(map(repr, attendues))
    if vues != dues:
        en_trop = f" ; {next(iter(vues - dues)):.40} est en trop" if vues - dues else ""
        texte = f"{quoi} contient {len(obtenues)} éléments, pour {len(attendues)} cartes{en_trop}."
        raise _Ecart(f"{texte} Chaque carte doit y être une fois.", "empil|enfil")
