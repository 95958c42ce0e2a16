"""Essayer seule une classe qui se dit une pile ou une file."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...outils.francais import sans_accents
from .conteneurs import Chemin, Methodes, explorer, suivre
from .executeur import Executeur
from .mouvements import Fin
from .traceur import fonction_de

_VIDE = ("est_vide", "estvide", "est_pile_vide", "est_file_vide", "is_empty", "isempty")
_LONGUEUR = ("longueur", "taille", "__len__", "size")
# Par début de nom de classe, les noms usuels de la méthode qui ajoute et de celle qui retire.
_SORTES = {
    "pile": (("empiler", "empile"), ("depiler", "depile")),
    "file": (("enfiler", "enfile", "emfiler"), ("defiler", "defile")),
    "stack": (("push",), ("pop",)),
    "queue": (("enqueue",), ("dequeue",)),
}
# Par taille croissante. « + » ajoute une carte, « - » en retire une, « n » crée un autre objet.
SCENARIOS = ("", "+n-", "++--", "++++++-+------")
_CAPACITE = 60  # pour un tableau de taille fixe : plus qu'un jeu de 54 cartes
_ASSEZ_POUR_LIRE = 6  # avec moins de cartes, une liste chaînée ne se reconnaît pas


class Ecart(NamedTuple):
    """Ce qu'une méthode a renvoyé de faux."""

    methode: str
    attendu: object
    obtenu: object
    precedente: str  # la dernière méthode qui a changé l'objet
    partage: bool  # c'est un second objet, qui aurait dû être vide


class _Interrompre(Exception):
    pass


def methodes_de(classe: type, sorte: str) -> Methodes:
    """Les noms que cette classe donne à ses méthodes. `sorte` est une clé de _SORTES."""
    siens = (nom for parente in classe.__mro__[:-1] for nom in vars(parente))
    noms = {(nom if nom.isascii() else sans_accents(nom)).lower(): nom for nom in siens}

    def choisir(usuels: tuple[str, ...]) -> str:
        trouves = (noms[nom] for nom in usuels if nom in noms)
        return next((nom for nom in trouves if callable(getattr(classe, nom))), "")

    ajouts, retraits = _SORTES[sorte]
    return Methodes(choisir(ajouts), choisir(retraits), choisir(_VIDE), choisir(_LONGUEUR))


class Structure:
    """Une classe de l'élève, et ce qu'a donné son essai."""

    def __init__(self, classe: type, sorte: str) -> None:
        self.classe, self.nom = classe, classe.__name__
        self.est_une_pile = sorte in ("pile", "stack")
        self.methodes = methodes_de(classe, sorte)
        self.appels: list[str] = []  # ceux du dernier scénario, en Python
        self.ecart: Ecart | None = None
        self.fin = Fin("normale")
        self.lisible = True  # son contenu est-il une suite de ses attributs ?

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
            if len(dedans) == _ASSEZ_POUR_LIRE:
                self.lisible = _montre(objet, dedans)

    def _creer(self, variable: str) -> Any:
        """Une structure vide. Un paramètre exigé est son contenu de départ, ou sa capacité."""
        parametres = list(inspect.signature(self.classe.__init__).parameters.values())  # type: ignore[misc]
        arguments: list[object] = []
        if len(parametres) > 1 and self._recoit(parametres[1]):
            est_une_capacite = re.search(r"(?i)^[nk]$|cap|taille|size|max|dim", parametres[1].name)
            arguments.append(_CAPACITE if est_une_capacite else [])
        self.appels.append(f"{variable} = {self.nom}({', '.join(map(repr, arguments))})")
        return self.classe(*arguments)

    def _recoit(self, parametre: inspect.Parameter) -> bool:
        """Vrai s'il faut le donner. Une liste par défaut serait partagée entre les objets."""
        ordinaire = parametre.kind is parametre.POSITIONAL_OR_KEYWORD
        return ordinaire and parametre.default in (parametre.empty, [])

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


def essayer_les_structures(executeur: Executeur) -> list[Structure]:
    """Celles des modules chargés. Les méthodes des justes ne seront plus suivies ligne à ligne."""
    structures = []
    for classe in _classes(executeur):
        sorte = re.match("|".join(_SORTES), classe.__name__.lower())
        if not sorte:
            continue
        structure = Structure(classe, sorte[0])
        structures.append(structure)
        if structure.methodes.ajouter and structure.methodes.retirer:
            structure.fin = executeur.essayer(structure.essayer)
        if structure.est_juste:
            executeur.code.gestes |= {structure.methodes.ajouter, structure.methodes.retirer}
            for nom in filter(None, ("__init__", *structure.methodes)):
                if code := getattr(getattr(classe, nom), "__code__", None):
                    executeur.code.sures.add(fonction_de(code))
    return structures


def _classes(executeur: Executeur) -> Iterator[type]:
    for nom, module in list(sys.modules.items()):
        attributs = getattr(module, "__dict__", {})  # Pyodide range là des objets qui n'en ont pas
        chemin = str(attributs.get("__file__") or "")
        if chemin.startswith(str(executeur.code.racine)) and executeur.code.fichier(chemin):
            classes = [objet for objet in attributs.values() if isinstance(objet, type)]
            yield from (classe for classe in classes if classe.__module__ == nom)


def _montre(structure: Any, contenu: list[Any]) -> bool:
    """Vrai si une suite de ses attributs est ce contenu, dans un sens ou dans l'autre."""
    for chemin in explorer([(Chemin(("", 0, ""), ""), structure)], {}):
        objet = structure
        for acces in chemin.acces:
            objet = suivre(objet, acces)
        if list(chemin.lire_dans(objet) or ()) in (contenu, contenu[::-1]):
            return True
    return False
