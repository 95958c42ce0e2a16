"""Essayer seule, avant toute partie, une classe qui se dit une pile ou une file."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...outils.francais import sans_accents
from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.syntaxe import AJOUTS, RETRAITS, blocs, nom_de
from .conteneurs import Chemin, Methodes, explorer
from .executeur import Executeur
from .mouvements import Fin
from .traceur import fonction_de

_CARTES = [(valeur, valeur % 4) for valeur in range(1, 8)]
_VIDE = ("est_vide", "estvide", "est_pile_vide", "est_file_vide", "is_empty", "isempty")
_LONGUEUR = ("longueur", "taille", "__len__", "size")
# Par début de nom de classe : si c'est une pile, puis comment on y ajoute et on en retire.
_SORTES = {
    "pile": (True, ("empiler", "empile"), ("depiler", "depile")),
    "file": (False, ("enfiler", "enfile", "emfiler"), ("defiler", "defile")),
    "stack": (True, ("push",), ("pop",)),
    "queue": (False, ("enqueue",), ("dequeue",)),
}


class Structure(NamedTuple):
    nom: str
    est_une_pile: bool
    lieu: Lieu  # là où il faut regarder
    methodes: Methodes  # "" pour celle qui manque
    fin: Fin = Fin("normale")
    ecart: str = ""  # ce qu'elle rend de faux
    sans_retour: bool = False  # hors du sujet, un « depiler » qui ne renvoie rien peut être voulu
    aussi: tuple[Lieu, ...] = ()
    lisible: bool = True  # son contenu est-il une suite de ses attributs ?

    @property
    def est_juste(self) -> bool:
        return self.fin.genre == "normale" and not self.ecart and all(self.methodes[:2])


class _Ecart(Exception):
    """Ses arguments : ce qui est faux, puis les méthodes en cause."""


def essayer_les_structures(executeur: Executeur) -> list[Structure]:
    """Celles des modules chargés. Les méthodes des justes ne seront plus suivies ligne à ligne."""
    structures = []
    for classe, lieu in _classes(executeur):
        sorte = re.match("|".join(_SORTES), classe.__name__.lower())
        if sorte:
            structures.append(_Essai(executeur, classe, lieu, sorte[0]).mener())
    return structures


def _classes(executeur: Executeur) -> Iterator[tuple[type, Lieu]]:
    for nom, module in list(sys.modules.items()):
        attributs = getattr(module, "__dict__", {})  # Pyodide range là des objets qui n'en ont pas
        fichier = executeur.code.fichier(str(attributs.get("__file__") or ""))
        for classe in list(attributs.values()) if fichier else ():
            if isinstance(classe, type) and classe.__module__ == nom and fichier:
                source = executeur.programme.sources[fichier]
                *_autres, debut = (
                    0,
                    *(m.end() for m in re.finditer(rf"class +{classe.__name__}\b", source)),
                )
                yield classe, Lieu(fichier, source.count("\n", 0, debut) + 1)


class _Essai:
    def __init__(self, executeur: Executeur, classe: type, lieu: Lieu, sorte: str) -> None:
        self._executeur, self._classe = executeur, classe
        pile, ajouts, retraits = _SORTES[sorte]
        noms = {sans_accents(n).lower(): n for n in dir(classe) if callable(getattr(classe, n))}
        ajouter, retirer, vide, longueur = (
            next((noms[nom] for nom in usuels if nom in noms), "")
            for usuels in (ajouts, retraits, _VIDE, _LONGUEUR)
        )
        self._vue = Structure(
            classe.__name__, pile, lieu, Methodes(ajouter, retirer, vide, longueur)
        )

    def mener(self) -> Structure:
        if not all(self._vue.methodes[:2]):
            return self._vue
        fin = self._executeur.essayer(self._essayer)
        vue = self._vue._replace(fin=fin)
        if vue.est_juste:
            codes = (
                getattr(getattr(self._classe, m), "__code__", None)
                for m in ("__init__", *vue.methodes)
                if m
            )
            self._executeur.code.gestes.update(vue.methodes[:2])
            self._executeur.code.sures |= {fonction_de(code) for code in codes if code}
        return vue

    def _essayer(self) -> None:
        try:
            self._remplir_puis_vider()
        except _Ecart as ecart:
            lieux = [lieu for nom in ecart.args[1:] for lieu in self._situer(nom)]
            lieu, *aussi = lieux or [self._vue.lieu]
            self._vue = self._vue._replace(
                ecart=ecart.args[0], sans_retour=self._rendu is None, lieu=lieu, aussi=tuple(aussi)
            )

    def _situer(self, methode: str) -> list[Lieu]:
        """La dernière ligne de cette méthode : c'est d'ordinaire celle qui agit."""
        with suppress(AttributeError):
            code = getattr(self._classe, methode).__code__
            if fichier := self._executeur.code.fichier(code.co_filename):
                bloc = blocs(self._executeur.programme.sources[fichier], code.co_firstlineno)[0]
                return [Lieu(fichier, bloc.end_lineno or bloc.lineno, methode)]
        return []

    def _creer(self) -> Any:
        """Une structure vide. Un paramètre est son contenu de départ, ou sa capacité."""
        parametres = list(inspect.signature(self._classe.__init__).parameters.values())[1:2]  # type: ignore[misc]
        for p in parametres:
            if p.kind is p.POSITIONAL_OR_KEYWORD and p.default in (p.empty, []):
                capacite = re.search(r"(?i)^[nk]$|cap|taille|size|max|dim", p.name)
                return self._classe(60 if capacite else [])
        return self._classe()

    def _remplir_puis_vider(self) -> None:
        ajouter, retirer = self._vue.methodes[:2]
        structure, dedans = self._creer(), []
        self._compter(structure, 0, "au départ", "__init__")
        for carte in _CARTES[:-1]:
            getattr(structure, ajouter)(carte)
            dedans.append(carte)
            self._compter(structure, len(dedans), f"après {len(dedans)} × {ajouter}", ajouter)
        self._compter(self._creer(), 0, "pour une nouvelle, quand une autre est pleine", "__init__")
        for rang in range(len(_CARTES)):
            attendue = dedans.pop(-1 if self._vue.est_une_pile else 0)
            if (obtenue := self._appeler(structure, retirer)) != attendue:
                qui = "le dernier" if self._vue.est_une_pile else "le premier"
                raise _Ecart(
                    f"{retirer}() renvoie {_decrire(obtenue)} au lieu de {attendue}, {qui} entré.",
                    retirer,
                    ajouter,
                )
            self._compter(structure, len(dedans), f"après {rang + 1} × {retirer}", retirer)
            if rang == 0:
                getattr(structure, ajouter)(_CARTES[-1])
                dedans.append(_CARTES[-1])
                self._vue = self._vue._replace(lisible=_montre(structure, dedans))

    def _appeler(self, structure: Any, methode: str) -> object:
        self._rendu = getattr(structure, methode)()
        return self._rendu

    def _compter(self, structure: Any, combien: int, quand: str, cause: str) -> None:
        vide, longueur = self._vue.methodes[2:]
        for methode, attendu in ((vide, not combien), (longueur, combien)):
            if methode and (obtenu := self._appeler(structure, methode)) != attendu:
                if obtenu is None and attendu is False:  # « if … : return True », sans else
                    continue
                raise _Ecart(
                    f"{methode}() renvoie {_decrire(obtenu)} au lieu de {attendu}, {quand}.",
                    *((methode, cause) if not combien or obtenu is None else (cause, methode)),
                )


def _decrire(objet: object) -> str:
    return re.sub(r" at 0x\w+", "", repr(objet))[:60]


def _montre(structure: Any, contenu: list[Any]) -> bool:
    """Vrai si une suite de ses attributs est ce contenu, dans un sens ou dans l'autre."""
    for chemin in explorer([(Chemin(("", 0, ""), ""), structure)], {}):
        objet = structure
        for attribut, cle in chemin.acces:
            objet = getattr(objet, cle) if attribut else objet[cle]
        if list(chemin.lire_dans(objet) or ()) in (contenu, contenu[::-1]):
            return True
    return False


def contournements(
    programme: Programme, structures: Sequence[Structure], mains: Sequence[Chemin]
) -> list[Lieu]:
    """Les lignes qui, hors de sa classe, ajoutent ou retirent une carte au contenu d'une file."""
    files = [s.nom for s in structures if s.est_juste and not s.est_une_pile]
    contenus = {cle for main in mains for attribut, cle in main.acces[-1:] if attribut}
    classes = [n for _f, n in programme.noeuds() if isinstance(n, ast.ClassDef)]
    siens = {nom_de(n) for classe in classes if classe.name in files for n in ast.walk(classe)}
    return [
        Lieu(fichier, noeud.lineno)
        for fichier, noeud in programme.noeuds()
        if isinstance(noeud, ast.Attribute)
        and noeud.attr in RETRAITS | AJOUTS
        and isinstance(noeud.value, ast.Attribute)
        and noeud.value.attr in contenus & siens
        and nom_de(noeud.value.value) != "self"
    ]
