"""Lire une pile ou une file en la vidant avec ses propres fonctions, puis en la remettant."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import islice
from typing import Any, Callable, List, NamedTuple

from .cartes import Acces, sont_les_memes_objets, suivre
from .mouvements import TAS_MAX
from .sauvegarde import Sauvegarde
from .traceur import Fonction


class Operation(NamedTuple):
    """Une méthode ou une fonction, retrouvée par son nom : chaque partie recharge le programme."""

    fonction: Fonction
    module: str = ""  # celui de la fonction ; rien pour une méthode
    place: int = 0  # celle de la structure parmi les arguments : 1 pour « enfiler(carte, file) »

    @property
    def nom(self) -> str:
        _chemin, _ligne, nom = self.fonction
        return nom

    def sur(self, objet: object) -> Callable[..., Any]:
        """De quoi l'appeler sur cet objet, avec la carte si elle en prend une."""
        if not self.module:
            methode: Callable[..., Any] = getattr(objet, self.nom)
            return methode
        fonction = getattr(sys.modules[self.module], self.nom)
        if self.place == 0:
            return partial(fonction, objet)
        return lambda carte: fonction(carte, objet)


class Compteur(NamedTuple):
    """Un entier de la structure, que le programme lit lui-même pour savoir si elle est vide."""

    acces: Acces
    a_vide: int | Acces  # ce qu'il vaut alors, ou l'autre indice qu'il rejoint

    def sur(self, objet: object) -> Callable[[], bool]:
        """De quoi savoir s'il reste une carte dans cet objet."""
        acces, a_vide = self
        if isinstance(a_vide, int):
            return lambda: bool(suivre(objet, acces) != a_vide)
        return lambda: bool(suivre(objet, acces) != suivre(objet, a_vide))


class Contenu(List[Any]):
    """Les cartes d'une structure, et de quoi savoir sans la vider qu'elle n'a pas changé."""

    sauvegarde: Sauvegarde

    def est_toujours_celui_de(self, objet: object) -> bool:
        return self.sauvegarde.objet is objet and self.sauvegarde.est_a_jour()


class Comportement(NamedTuple):
    """Comment se remplit et se vide une sorte de pile ou de file."""

    classe: str  # le nom de la sienne ; rien pour une liste ou un dictionnaire
    sorte_des_cartes: str
    ajouter: Operation
    par_lots: bool  # `ajouter` prend une liste de cartes
    retirer: Operation
    tete: Operation | None = None  # si `retirer` ne renvoie pas la carte
    mesure: Operation | Compteur | None = None  # sans elle, on retire tant qu'il sort une carte
    vraie_a_vide: bool = False  # la mesure est un « est_vide », et non une longueur
    est_une_pile: bool = False
    se_trompe: bool = False  # une fois vidée puis remplie, ou quand elle a beaucoup servi

    def lire(self, objet: object, avant: Sequence[Any] = ()) -> Sequence[Any]:
        """Ses cartes, dans l'ordre où elles sortiraient ; `avant`, s'il n'a pas changé depuis."""
        if isinstance(avant, Contenu) and avant.est_toujours_celui_de(objet):
            return avant
        sauvegarde = Sauvegarde(objet, self.sorte_des_cartes)
        try:
            contenu = self._vider(objet)
        finally:
            sauvegarde.remettre()
        if isinstance(avant, Contenu) and sont_les_memes_objets(avant, contenu):
            contenu = avant
        contenu.sauvegarde = sauvegarde
        return contenu

    def ecrire(self, objet: object, cartes: Sequence[Any]) -> None:
        """Remplace ses cartes par celles-ci, qui sortiront dans cet ordre."""
        with redirect_stdout(None):
            for _carte in self.lire(objet):
                self.retirer.sur(objet)()
            for carte in reversed(cartes) if self.est_une_pile else cartes:
                self.ajouter_a(objet, carte)

    def ajouter_a(self, objet: object, carte: object) -> None:
        self.ajouter.sur(objet)([carte] if self.par_lots else carte)

    def _vider(self, objet: object) -> Contenu:
        cartes = Contenu()
        try:
            with redirect_stdout(None):
                # Une structure fausse peut ne jamais se vider.
                cartes.extend(islice(self._sorties(objet), TAS_MAX + 1))
        except RecursionError:  # elle vient de la profondeur du programme, et non de sa file
            raise
        except Exception:  # plus rien ne sort
            pass
        return cartes

    def _sorties(self, objet: object) -> Iterator[Any]:
        retirer = self.retirer.sur(objet)
        tete = self.tete.sur(objet) if self.tete else None
        mesure = self.mesure.sur(objet) if self.mesure else None
        while not mesure or bool(mesure()) != self.vraie_a_vide:
            carte = tete() if tete else retirer()
            if not mesure and self._dit_vide(carte):
                return
            if tete:
                retirer()
            yield carte

    def _dit_vide(self, rendu: object) -> bool:
        est_un_message = isinstance(rendu, str) and self.sorte_des_cartes != "str"
        return rendu is None or rendu is False or est_un_message


class Structures:
    """Parmi les objets d'une exécution, ceux qui ont l'un de ces comportements."""

    def __init__(self, comportements: Sequence[Comportement]) -> None:
        self._par_classe = {un.classe: un for un in comportements if un.classe}
        self._par_ajout = {un.ajouter.fonction: un for un in comportements if not un.classe}
        self._par_id: dict[int, tuple[Comportement, object]] = {}  # un mort céderait son id

    def noter_un_ajout(self, fonction: Fonction, arguments: Sequence[object]) -> None:
        """Une liste ou un dictionnaire ne se reconnaît qu'à la fonction qui le remplit."""
        if comportement := self._par_ajout.get(fonction):
            objet = arguments[comportement.ajouter.place]
            self._par_id[id(objet)] = comportement, objet

    def comportement_de(self, objet: object) -> Comportement | None:
        if self._par_id and id(objet) in self._par_id:
            return self._par_id[id(objet)][0]
        return self._par_classe.get(type(objet).__name__)
