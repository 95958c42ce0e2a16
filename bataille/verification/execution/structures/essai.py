"""Essayer seule une classe qui se dit une pile ou une file."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ....devoir.devoir import Noms
from ..cartes import SUITES
from ..executeur import Executeur
from ..mouvements import Fin
from ..traceur import Fonction, fonction_de
from .methodes import SORTES, methodes_de

# Par taille croissante. « + » ajoute une carte, « - » en retire une, « n » crée un autre objet.
SCENARIOS = ("", "+n-", "++--", "+-+-", "++++++-+------")


class Ecart(NamedTuple):
    """Ce qu'une méthode a renvoyé de faux."""

    methode: str
    attendu: object
    obtenu: object
    precedente: str  # la dernière méthode qui a changé l'objet
    partage: bool  # c'est un second objet, qui aurait dû être vide


class _Interrompre(Exception):
    pass


class Structure:
    """Une classe de l'élève, et ce qu'a donné son essai."""

    def __init__(
        self, classe: type, sorte: str, noms: Noms, arguments: Sequence[object] = ()
    ) -> None:
        """`arguments` sont ceux avec lesquels le programme crée un objet de cette classe."""
        self.classe, self.nom, self._arguments = classe, classe.__name__, arguments
        self.est_une_pile = sorte in ("pile", "stack")
        self.methodes = methodes_de(classe, sorte, noms)
        self.appels: list[str] = []  # ceux du dernier scénario, en Python
        self.ecart: Ecart | None = None
        self.fin = Fin("normale")

    @property
    def est_juste(self) -> bool:
        complete = bool(self.methodes.ajouter and self.methodes.retirer)
        return complete and self.fin.genre == "normale" and not self.ecart

    def essayer(self, scenarios: tuple[str, ...] = SCENARIOS) -> None:
        """S'arrête au premier écart, qu'il note."""
        try:
            for scenario in scenarios:
                self._jouer(scenario)
        except _Interrompre:
            pass

    def _jouer(self, scenario: str) -> None:
        variable = "p" if self.est_une_pile else "f"
        self.appels, self._precedente = [], "__init__"
        objet = self._creer(variable)
        dedans: list[object] = []
        cartes = (divmod(numero, 4) for numero in range(len(scenario)))
        self._compter(objet, variable, 0)
        for geste in scenario:
            if geste == "+":
                dedans.append(next(cartes))
                self.appels.append(f"{variable}.{self.methodes.ajouter}({dedans[-1]})")
                getattr(objet, self.methodes.ajouter)(dedans[-1])
                self._precedente = self.methodes.ajouter
            elif geste == "-":
                attendue = dedans.pop(-1 if self.est_une_pile else 0)
                self._exiger(objet, variable, self.methodes.retirer, attendue)
                self._precedente = self.methodes.retirer
            else:
                self._compter(self._creer("autre"), "autre", 0)
                self.appels.pop()
            self._compter(objet, variable, len(dedans))

    def _creer(self, variable: str) -> Any:
        """Une structure vide : parmi ses arguments, une liste serait son contenu de départ."""
        arguments = [[] if isinstance(un, SUITES) else un for un in self._arguments]
        self.appels.append(f"{variable} = {self.nom}({', '.join(map(repr, arguments))})")
        return self.classe(*arguments)

    def _compter(self, objet: Any, variable: str, combien: int) -> None:
        mesures = {self.methodes.est_vide: combien == 0, self.methodes.longueur: combien}
        for methode, attendu in mesures.items():
            if methode:
                self._exiger(objet, variable, methode, attendu)
                self.appels.pop()  # il ne change rien : inutile de le montrer

    def _exiger(self, objet: Any, variable: str, methode: str, attendu: object) -> None:
        self.appels.append(f"{variable}.{methode}()")
        obtenu = getattr(objet, methode)()
        sans_else = obtenu is None and attendu is False  # « if … : return True », et rien d'autre
        if obtenu != attendu and not sans_else:
            self.ecart = Ecart(methode, attendu, obtenu, self._precedente, variable == "autre")
            raise _Interrompre


def essayer_les_structures(
    executeur: Executeur, creations: Mapping[Fonction, Sequence[object]]
) -> list[Structure]:
    """Celles des modules chargés. Les méthodes des justes ne seront plus suivies ligne à ligne."""
    structures, noms = [], executeur.programme.noms
    for classe in _classes(executeur):
        sorte = re.match("|".join(SORTES), classe.__name__.lower())
        if not sorte:
            continue
        structure = Structure(classe, sorte[0], noms, _arguments(classe, creations))
        structures.append(structure)
        if structure.methodes.ajouter and structure.methodes.retirer:
            structure.fin = executeur.essayer(structure.essayer)
        if structure.est_juste:
            executeur.code.gestes |= {structure.methodes.ajouter, structure.methodes.retirer}
            for nom in filter(None, ("__init__", *structure.methodes)):
                if code := getattr(getattr(classe, nom), "__code__", None):
                    executeur.code.sures.add(fonction_de(code))
    return structures


def _arguments(classe: type, creations: Mapping[Fonction, Sequence[object]]) -> Sequence[object]:
    """Ceux qu'a reçus son __init__, sans les derniers s'ils ont gardé leur valeur par défaut."""
    init = classe.__init__  # type: ignore[misc]
    if not inspect.isfunction(init):
        return ()
    arguments = list(creations.get(fonction_de(init.__code__), ()))
    for defaut in reversed(init.__defaults__ or ()):
        # Une liste par défaut serait partagée entre nos objets, et avec ceux du programme.
        if not arguments or arguments[-1] is not defaut or isinstance(defaut, list):
            break
        arguments.pop()
    return arguments


def _classes(executeur: Executeur) -> Iterator[type]:
    for nom, module in list(sys.modules.items()):
        attributs = getattr(module, "__dict__", {})  # Pyodide range là des objets qui n'en ont pas
        chemin = str(attributs.get("__file__") or "")
        if chemin.startswith(str(executeur.code.racine)) and executeur.code.fichier(chemin):
            classes = [objet for objet in attributs.values() if isinstance(objet, type)]
            yield from (classe for classe in classes if classe.__module__ == nom)
