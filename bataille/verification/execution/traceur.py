"""Suivre une exécution ligne à ligne, avec sys.settrace, et l'arrêter si elle ne finit pas."""

from __future__ import annotations

import ast
import dis
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Callable, Tuple

from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.syntaxe import Instruction
from .boucle_suspecte import BoucleSuspecte
from .environnement_simule import Ecran
from .mouvements import Dessin, Fin
from .webassembly import controles_de_la_pile

Fonction = Tuple[str, int, str]  # le chemin de son fichier, sa première ligne et son nom

# Les limites se comptent en pas (une ligne exécutée, ou un appel), et non en secondes, pour que le
# verdict ne dépende pas de la machine. Ce sont des bornes de coût.
_PAS_MAX = 2_000_000  # pour une exécution
_ENTRE_DEUX_CONTROLES = 5_000
_SURPLACE_MAX = 100_000  # sans qu'une carte bouge
_SURPLACE_APRES_UNE_BOUCLE = _ENTRE_DEUX_CONTROLES // 2  # inutile de l'attendre à chaque partie
_ECRAN_MAX = 5_000_000  # en octets
_PAUSE = 0.2  # en secondes, pour laisser jouer un autre fil d'exécution

_HASARD, _DESSIN, _AJOUT = "hasard", "dessin", "ajout"  # trois plans : voir `Code.planifier`
_dormir = time.sleep  # le vrai : celui que voit le programme n'attend pas


def fonction_de(code: CodeType) -> Fonction:
    return code.co_filename, code.co_firstlineno, code.co_name


def est_un_module(fonction: Fonction) -> bool:
    _chemin, _ligne, nom = fonction
    return nom == "<module>"


def est_anonyme(fonction: Fonction) -> bool:
    """Vrai pour un module, une lambda ou une compréhension."""
    _chemin, _ligne, nom = fonction
    return nom.startswith("<")


def arguments_de(cadre: FrameType) -> list[Any]:
    """Ceux d'un appel qui commence, dans l'ordre de ses paramètres."""
    code, variables = cadre.f_code, cadre.f_locals
    return [variables.get(nom) for nom in code.co_varnames[: code.co_argcount]]


def couple_de(carte: object) -> tuple[object, object]:
    """Le (i, j) de cette Card ; None à la place de ce qui lui manque."""
    return getattr(carte, "i", None), getattr(carte, "j", None)


class Observateur:
    """Celui-ci ne regarde rien. `entrer` et `regarder` rendent True si une carte a bougé."""

    # On regarde après toute ligne qui peut changer une liste ou l'un de ces noms ; None : toutes.
    noms: frozenset[str] | None = frozenset()
    fonctions: frozenset[Fonction] = frozenset()  # suivies même sans une telle ligne
    pas_max = _PAS_MAX
    traceur: Traceur

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        return False

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        return False

    def noter_un_ajout(self, fonction: Fonction, cadre: FrameType) -> None:
        """L'une des fonctions de `Code.ajouts` est appelée."""


class Code:
    """Ce que le traceur apprend des fichiers de l'élève, d'une exécution à l'autre."""

    def __init__(self, programme: Programme) -> None:
        self.programme, self.racine = programme, Path.cwd()
        self.sures: set[Fonction] = set()  # des méthodes déjà essayées : seul leur appel compte
        self.gestes: set[str] = set()  # les noms de celles qui ajoutent ou retirent
        self.ajouts: set[Fonction] = set()  # celles qui font d'une liste une pile ou une file
        self.surplace_max = _SURPLACE_MAX
        self.plans: dict[object, dict[object, Any]] = {}  # par sorte d'observateur
        self._importables = programme.noms_importables()
        self._noms_de_base = {_nom_de_base(nom) for nom in self._importables}
        self._fichiers: dict[str, str | None] = {}

    def tout_suivre(self) -> None:
        """Oublie les fonctions déjà essayées."""
        for connues in (self.sures, self.gestes, self.ajouts, self.plans):
            connues.clear()

    def fichier(self, chemin: str) -> str | None:
        """Le nom de ce fichier parmi les sources de l'élève, s'il en est une."""
        if chemin not in self._fichiers:
            self._fichiers[chemin] = self._chercher_le_fichier(chemin)
        return self._fichiers[chemin]

    def _chercher_le_fichier(self, chemin: str) -> str | None:
        if _nom_de_base(chemin) not in self._noms_de_base:  # inutile d'interroger le disque
            return None
        try:
            nom = Path(chemin).resolve().relative_to(self.racine).as_posix()
        except (ValueError, OSError):
            return None
        return self._importables.get(nom)

    def appels(self, cadres: Iterable[tuple[FrameType, int]]) -> tuple[Lieu, ...]:
        """Les lignes de ceux de ces cadres qui sont à l'élève."""
        lieux = []
        for cadre, ligne in cadres:
            code = cadre.f_code
            if fichier := self.fichier(code.co_filename):
                nom = None if est_anonyme(fonction_de(code)) else code.co_name
                lieux.append(Lieu(fichier, ligne or 1, nom))
        return tuple(lieux)

    def instruction(self, fonction: Fonction, ligne: int) -> Instruction:
        chemin, _ligne, _nom = fonction
        return self.programme.instructions(self.fichier(chemin) or "")[ligne]

    def est_active(self, une: Instruction, noms: frozenset[str] | None) -> bool:
        """Vrai si cette instruction peut changer une suite, ou l'un de ces noms."""
        return noms is None or une.modifie or bool(une.ecrits & noms or une.lus & self.gestes)

    def planifier(self, code: CodeType, observateur: Observateur) -> object:
        """Le plan de cette fonction : l'ensemble des lignes après lesquelles regarder.

        None pour ne pas la suivre ; _DESSIN, _HASARD ou _AJOUT pour noter seulement son appel.
        """
        if code.co_name == "affiche_bataille" and observateur.noms is not None:
            return _DESSIN
        fonction, fichier = fonction_de(code), self.fichier(code.co_filename)
        if fonction in self.ajouts:
            return _AJOUT
        if not fichier or fonction in self.sures:
            return _HASARD if code.co_filename == random.__file__ else None
        siennes = _instructions_de(code, self.programme.instructions(fichier))
        actives = self._lignes_actives(siennes, observateur.noms)
        if actives or _peut_boucler(siennes.values()) or fonction in observateur.fonctions:
            return actives
        return None

    def _lignes_actives(
        self, par_ligne: dict[int, Instruction], noms: frozenset[str] | None
    ) -> set[int]:
        return {ligne for ligne, une in par_ligne.items() if self.est_active(une, noms)}


def _nom_de_base(chemin: str) -> str:
    return os.path.basename(chemin).lower()


def _instructions_de(code: CodeType, toutes: dict[int, Instruction]) -> dict[int, Instruction]:
    """Celles de cette fonction, par ligne. Les cellules d'un carnet ont un seul plan : le tout."""
    if code.co_name == "<module>":
        return toutes
    lignes = (ligne for _position, ligne in dis.findlinestarts(code))
    return {ligne: toutes[ligne] for ligne in lignes if ligne in toutes}


def _peut_boucler(siennes: Iterable[Instruction]) -> bool:
    """Vrai s'il y a un while : on ne peut arrêter qu'une fonction que l'on suit."""
    return any(isinstance(une.noeud, ast.While) for une in siennes)


class Arret(SystemExit):
    """Python cesse de tracer dès que le traceur lève une exception. Si un « except » de l'élève
    attrape celle-ci, elle est détruite, et remet alors le traceur en place."""

    def __init__(self, traceur: Traceur) -> None:
        self._traceur = traceur

    def __del__(self) -> None:
        if self._traceur.en_cours:
            sys.settrace(self._traceur.arreter)
            for cadre, _ligne in traceback.walk_stack(sys._getframe()):
                cadre.f_trace = self._traceur.arreter


class Traceur:
    """Dans un bloc `with`, montre à l'observateur les lignes de l'élève qui l'intéressent."""

    def __init__(
        self, code: Code, observateur: Observateur, signe_de_vie: Callable[[], object]
    ) -> None:
        self.code, self._observateur, self._signe_de_vie = code, observateur, signe_de_vie
        self._plans = code.plans.setdefault((observateur.noms, observateur.fonctions), {})
        observateur.traceur = self
        self.ecran = Ecran()
        self.dessins: list[Dessin] = []
        self.fin: Fin | None = None  # dès que le vérificateur a décidé d'arrêter le programme
        self.pas = 0
        self.dernier_mouvement = 0  # le pas où une carte a bougé pour la dernière fois
        self.en_cours = False
        self.hasard = False  # le module random a-t-il servi depuis le dernier mouvement ?
        self._prochain_controle = _ENTRE_DEUX_CONTROLES
        self._boucle: BoucleSuspecte | None = None

    def __enter__(self) -> None:
        self._ancien, self.en_cours = sys.gettrace(), True
        threading.settrace(self._appel_dans_un_fil)
        sys.settrace(self._appel)

    def __exit__(self, *_erreur: object) -> None:
        self.en_cours = False
        sys.settrace(self._ancien)
        threading.settrace(None)  # type: ignore[arg-type, unused-ignore]

    def couper(self, fin: Fin | None = None) -> None:
        """Arrête le programme à sa prochaine ligne ; la première raison donnée reste."""
        self.fin = self.fin or fin or Fin("coupee")
        self._prochain_controle = 0

    def couper_si_l_ecran_deborde(self) -> None:
        """Un tas qui enfle, et que l'on affiche, remplit la mémoire avant le prochain contrôle."""
        if self.ecran.tell() > _ECRAN_MAX and self.dernier_mouvement:
            self.couper()

    def arreter(self, cadre: FrameType, evenement: str, _valeur: object) -> Any:
        """Le traceur d'un programme déjà coupé : il l'arrête à chacune de ses lignes."""
        if evenement == "line" and self.en_cours and self.code.fichier(cadre.f_code.co_filename):
            raise Arret(self)
        return self.arreter

    def _appel(self, cadre: FrameType, _evenement: str, _valeur: object) -> Any:
        """Python l'appelle à l'entrée de toute fonction : ce qu'elle rend en suivra les lignes."""
        self.pas += 1
        # Une récursion sans fin peut ne faire que des appels.
        if self.pas > self._prochain_controle and self._boucle is None:
            self._controler(cadre)
        # Lire f_code réveille les garde-fous : on s'en passe pour une fonction déjà écartée.
        debut = cadre.f_globals.get("__file__"), cadre.f_lineno
        if debut in self._plans:
            return None
        code = cadre.f_code
        fonction = fonction_de(code)
        if fonction not in self._plans:
            self._plans[fonction] = self.code.planifier(code, self._observateur)
        plan = self._plans[fonction]
        if plan is None:
            self._ecarter(code, debut)
        elif plan is _HASARD:
            self.hasard = True
        elif plan is _DESSIN:
            self._noter_le_dessin(cadre, code)
        elif plan is _AJOUT:
            self._observateur.noter_un_ajout(fonction, cadre)
        elif not self._est_sous_une_methode_sure(cadre):
            for controler_la_pile in controles_de_la_pile:
                controler_la_pile()
            if self._observateur.entrer(fonction, cadre):
                self.dernier_mouvement = self.pas
            return self._traceur_de_lignes(fonction, plan)
        return None

    def _ecarter(self, code: CodeType, debut: tuple[object, int]) -> None:
        """Cette fonction sera reconnue à son début, sauf à la ligne 1 : c'est celui du module."""
        if debut == (code.co_filename, code.co_firstlineno) and code.co_firstlineno > 1:
            self._plans[debut] = None

    def _traceur_de_lignes(self, fonction: Fonction, actives: set[int]) -> Any:
        """La fonction que Python appellera à chaque ligne d'un appel."""
        regarder = self._observateur.regarder
        precedente = 0  # Python annonce une ligne avant de l'exécuter : on regarde à la suivante

        def suivre(cadre: FrameType, evenement: str, valeur: object) -> Any:
            nonlocal precedente
            if precedente in actives:
                sans_valeur = valeur is None and evenement == "return"
                if regarder(fonction, cadre, precedente, sans_valeur):
                    self.dernier_mouvement = self.pas
            precedente = cadre.f_lineno if evenement == "line" else 0
            self.pas += 1
            if self.pas > self._prochain_controle and precedente:
                self._controler(cadre)
            return cadre.f_trace  # c'est `suivre` : la nommer en ferait un cycle, long à libérer

        return suivre

    def _appel_dans_un_fil(self, cadre: FrameType, evenement: str, valeur: object) -> Any:
        """Le traceur d'un autre fil : il l'arrête à la fin, et l'observe s'il change des listes."""
        if evenement == "call":
            plan = self.code.planifier(cadre.f_code, Observateur())
            if isinstance(plan, set) and plan:
                return self._appel(cadre, evenement, valeur)
        if not self.code.fichier(cadre.f_code.co_filename):
            return None
        if self.fin:
            raise SystemExit
        return self._appel_dans_un_fil

    def _est_sous_une_methode_sure(self, cadre: FrameType) -> bool:
        """Vrai pour la pile dont une file est faite : pendant ce temps, la file ne se lit pas."""
        if not self.code.sures:
            return False
        appelant = cadre.f_back
        while appelant and not appelant.f_trace:
            if fonction_de(appelant.f_code) in self.code.sures:
                return True
            appelant = appelant.f_back
        return False

    def _noter_le_dessin(self, cadre: FrameType, code: CodeType) -> None:
        variables = cadre.f_locals
        if variables.get("visible") == 0:  # face cachée, toutes les cartes se valent
            return
        cartes = map(variables.get, code.co_varnames[:2])  # les deux premiers arguments
        couples = tuple(map(couple_de, cartes))
        self.dessins.append(Dessin(self.ecran.tell(), couples))

    def _controler(self, cadre: FrameType) -> None:
        """Lève `Arret` si le programme ne doit pas aller plus loin."""
        if not self.fin:
            if self._boucle is None:
                self._verifier_les_limites()
            else:
                self._suivre_la_boucle(self._boucle, cadre)
        if self.fin and self.code.fichier(cadre.f_code.co_filename):
            raise Arret(self)

    def _verifier_les_limites(self) -> None:
        self._signe_de_vie()
        self._prochain_controle = self.pas + _ENTRE_DEUX_CONTROLES
        surplace = self.pas - self.dernier_mouvement
        deborde = self.ecran.tell() > _ECRAN_MAX
        if self.pas > self._observateur.pas_max or (deborde and self.dernier_mouvement):
            self.couper()
        elif surplace > _ENTRE_DEUX_CONTROLES and threading.active_count() > 1:
            _dormir(_PAUSE)  # il attend peut-être un autre fil
        if surplace > self.code.surplace_max or deborde:
            dernier_pas = self.pas + _ENTRE_DEUX_CONTROLES
            sources = self.code.programme.sources
            self._boucle = BoucleSuspecte(sources, self.code.appels, dernier_pas)
            self._prochain_controle = 0  # désormais, à chaque ligne
            self.hasard = False

    def _suivre_la_boucle(self, boucle: BoucleSuspecte, cadre: FrameType) -> None:
        self.ecran.seek(min(self.ecran.tell(), _ECRAN_MAX))
        boucle.noter(cadre)
        if self.pas >= boucle.dernier_pas:
            fin = boucle.conclure(cadre, self.hasard)
            if fin.genre == "boucle":
                self.code.surplace_max = _SURPLACE_APRES_UNE_BOUCLE
            self.couper(fin)
