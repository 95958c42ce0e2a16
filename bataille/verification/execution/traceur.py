"""Avancement une exécution ligne à ligne, avec sys.settrace, et l'arrêter si elle ne finit pas."""

from __future__ import annotations

import ast
import dis
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Tuple

from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.syntaxe import Instruction, blocs, instructions
from .environnement_simule import Ecran
from .mouvements import Dessin, Fin
from .webassembly import controles_de_la_pile

Fonction = Tuple[str, int, str]  # le chemin de son fichier, sa première ligne et son nom

# Les limites se comptent en lignes exécutées, pour que le verdict ne dépende pas de la machine.
_SURPLACE_MAX, _ENTRE_DEUX_CONTROLES = 100_000, 5_000
_ECRAN_MAX = 5_000_000  # en octets
_HASARD, _DESSIN = "hasard", "dessin"
_dormir = time.sleep


def fonction_de(code: CodeType) -> Fonction:
    return code.co_filename, code.co_firstlineno, code.co_name


class Observateur:
    """Celui-ci ne regarde rien. `entrer` et `regarder` rendent True si une carte a bougé."""

    # On regarde après toute ligne qui peut changer une liste ou l'un de ces noms ; None : toutes.
    noms: frozenset[str] | None = frozenset()
    fonctions: frozenset[Fonction] = frozenset()  # suivies même sans une telle ligne
    pas_max = 2_000_000
    traceur: Traceur

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        return False

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        return False


class Code:
    """Ce que le traceur apprend des fichiers de l'élève, d'une exécution à l'autre."""

    def __init__(self, programme: Programme) -> None:
        self.programme, self.racine = programme, Path.cwd()
        self.sures: set[Fonction] = set()  # des méthodes déjà essayées : seul leur appel compte
        self.gestes: set[str] = set()  # les noms de celles qui ajoutent ou retirent
        self.surplace_max = _SURPLACE_MAX
        self.plans: dict[object, dict[object, Any]] = {}
        self._fichiers: dict[str, str | None] = {}

    def fichier(self, chemin: str) -> str | None:
        """Le nom de ce fichier parmi les sources de l'élève, s'il en est une."""
        if chemin not in self._fichiers:
            self._fichiers[chemin] = None
            with suppress(ValueError, OSError):
                nom = Path(chemin).resolve().relative_to(self.racine).as_posix()
                self._fichiers[chemin] = self.programme.noms_importables().get(nom)
        return self._fichiers[chemin]

    def appels(self, cadres: Iterable[tuple[FrameType, int]]) -> tuple[Lieu, ...]:
        """Les lignes de ceux de ces cadres qui sont à l'élève."""
        codes = ((cadre.f_code, ligne) for cadre, ligne in cadres)
        return tuple(
            Lieu(fichier, ligne or 1, None if "<" in code.co_name else code.co_name)
            for code, ligne in codes
            if (fichier := self.fichier(code.co_filename))
        )

    def instruction(self, fonction: Fonction, ligne: int) -> Instruction:
        return instructions(self.programme.sources[self.fichier(fonction[0]) or ""])[ligne]

    def est_active(self, une: Instruction, noms: frozenset[str] | None) -> bool:
        """Vrai si cette instruction peut changer une suite, ou l'un de ces noms."""
        return noms is None or une.modifie or bool(une.ecrits & noms or une.lus & self.gestes)

    def planifier(self, code: CodeType, observateur: Observateur) -> object:
        """Les lignes de cette fonction après lesquelles regarder ; None pour ne pas la suivre."""
        fonction, fichier = fonction_de(code), self.fichier(code.co_filename)
        if code.co_name == "affiche_bataille" and observateur.noms is not None:
            return _DESSIN
        if not fichier or fonction in self.sures:
            return _HASARD if code.co_filename == random.__file__ else None
        toutes = instructions(self.programme.sources[fichier])
        siennes = toutes.keys() if code.co_name == "<module>" else _lignes(code) & toutes.keys()
        actives = {ligne for ligne in siennes if self.est_active(toutes[ligne], observateur.noms)}
        boucle = any(isinstance(toutes[ligne].noeud, ast.While) for ligne in siennes)
        return actives if actives or boucle or fonction in observateur.fonctions else None


def _lignes(code: CodeType) -> set[int]:
    return {ligne for _position, ligne in dis.findlinestarts(code) if ligne}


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
    def __init__(self, code: Code, observateur: Observateur, signe_de_vie: Any) -> None:
        self.code, self._observateur, self._signe_de_vie = code, observateur, signe_de_vie
        self._plan = code.plans.setdefault((observateur.noms, observateur.fonctions), {})
        observateur.traceur = self
        self.ecran = Ecran()
        self.dessins: list[Dessin] = []
        self.fin: Fin | None = None  # dès que l'arbitre a décidé d'arrêter le programme
        self.pas = self.dernier_mouvement = 0
        self.en_cours = self.hasard = False
        self._controle = _ENTRE_DEUX_CONTROLES
        self._tour: dict[FrameType, set[int]] | None = None  # les lignes d'une boucle suspecte
        self._fin_du_tour = 0
        self._variables: dict[FrameType, dict[str, object]] = {}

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
        self.fin, self._controle = self.fin or fin or Fin("coupee"), 0

    def arreter(self, cadre: FrameType, evenement: str, _valeur: object) -> Any:
        if evenement == "line" and self.en_cours and self.code.fichier(cadre.f_code.co_filename):
            raise Arret(self)
        return self.arreter

    def _appel(self, cadre: FrameType, _evenement: str, _valeur: object) -> Any:
        self.pas += 1
        if self.pas > self._controle and self._tour is None:  # une récursion peut n'avoir que cela
            self._controler(cadre)
        # Lire f_code réveille les garde-fous : on s'en passe pour une fonction déjà écartée.
        debut = cadre.f_globals.get("__file__"), cadre.f_lineno
        if debut in self._plan:
            return None
        code = cadre.f_code
        fonction = code.co_filename, code.co_firstlineno, code.co_name
        try:
            actives = self._plan[fonction]
        except KeyError:
            actives = self._plan[fonction] = self.code.planifier(code, self._observateur)
        if actives is None:
            if debut == fonction[:2] and debut[1] > 1:
                self._plan[debut] = None
            return None
        if actives is _HASARD:
            self.hasard = True
            return None
        if actives is _DESSIN:
            return self._noter_le_dessin(cadre, code)
        if self.code.sures and self._est_sous_une_methode_sure(cadre):
            return None
        for controler_la_pile in controles_de_la_pile:
            controler_la_pile()
        if self._observateur.entrer(fonction, cadre):
            self.dernier_mouvement = self.pas
        precedente, regarder = 0, self._observateur.regarder

        def suivre(cadre: FrameType, evenement: str, valeur: object) -> Any:
            nonlocal precedente
            sans_valeur = valeur is None and evenement == "return"
            if precedente in actives and regarder(fonction, cadre, precedente, sans_valeur):
                self.dernier_mouvement = self.pas
            precedente = cadre.f_lineno if evenement == "line" else 0
            self.pas += 1
            if self.pas > self._controle and precedente:
                self._controler(cadre)
            return suivre

        return suivre

    def _appel_dans_un_fil(self, cadre: FrameType, evenement: str, valeur: object) -> Any:
        """Le traceur d'un autre fil : il l'arrête à la fin, et l'observe s'il change des listes."""
        if (
            evenement == "call"
            and isinstance(plan := self.code.planifier(cadre.f_code, Observateur()), set)
            and plan
        ):
            return self._appel(cadre, evenement, valeur)
        if not self.code.fichier(cadre.f_code.co_filename):
            return None
        if self.fin:
            raise SystemExit
        return self._appel_dans_un_fil

    def _est_sous_une_methode_sure(self, cadre: FrameType) -> bool:
        """Vrai pour la pile dont une file est faite : pendant ce temps, la file ne se lit pas."""
        appelant = cadre.f_back
        while appelant and not appelant.f_trace:
            if fonction_de(appelant.f_code) in self.code.sures:
                return True
            appelant = appelant.f_back
        return False

    def _noter_le_dessin(self, cadre: FrameType, code: CodeType) -> None:
        cartes = map(cadre.f_locals.get, code.co_varnames[:2])
        couples = tuple((getattr(c, "i", None), getattr(c, "j", None)) for c in cartes)
        if cadre.f_locals.get("visible") != 0:  # face cachée, toutes les cartes se valent
            self.dessins.append(Dessin(self.ecran.tell(), couples))

    def _controler(self, cadre: FrameType) -> None:
        if self._tour is not None and not self.fin:
            self._suivre_le_tour(cadre, self._tour)
        elif not self.fin:
            self._signe_de_vie()
            self._controle = self.pas + _ENTRE_DEUX_CONTROLES
            immobile = self.pas - self.dernier_mouvement
            deborde = self.ecran.tell() > _ECRAN_MAX
            if self.pas > self._observateur.pas_max or (deborde and self.dernier_mouvement):
                self.couper()
            elif immobile > _ENTRE_DEUX_CONTROLES and threading.active_count() > 1:
                _dormir(0.2)  # il attend peut-être un autre fil
            if immobile > self.code.surplace_max or deborde:
                self._tour, self._fin_du_tour = {}, self.pas + _ENTRE_DEUX_CONTROLES
                self._controle, self.hasard = 0, False
        if self.fin and self.code.fichier(cadre.f_code.co_filename):
            raise Arret(self)

    def _suivre_le_tour(self, cadre: FrameType, tour: dict[FrameType, set[int]]) -> None:
        """Note les lignes qui se répètent, puis désigne la plus petite boucle qui les contient."""
        self.ecran.seek(min(self.ecran.tell(), _ECRAN_MAX))
        if cadre not in tour:
            self._variables[cadre] = _nombres(cadre)
        tour.setdefault(cadre, set()).add(cadre.f_lineno)
        if self.pas < self._fin_du_tour:
            return
        dehors = [c for c, _ligne in traceback.walk_stack(cadre) if c in tour][-1]
        (lieu,) = self.code.appels([(dehors, dehors.f_lineno)])
        source = self.code.programme.sources[lieu.fichier]
        boucles = [n for n in blocs(source, *tour[dehors]) if isinstance(n, (ast.While, ast.For))]
        if not boucles:
            return self.couper(Fin("coupee", (lieu,)))
        avant, apres = self._variables[dehors], _nombres(dehors)
        testes = instructions(source)[boucles[0].lineno].lus
        # Avec un compteur, le hasard ou un autre fil, elle peut encore finir.
        incertaine = any(avant.get(nom) != apres.get(nom) for nom in testes) or self.hasard
        incertaine |= isinstance(boucles[0], ast.For) or threading.active_count() > 1
        appels = self.code.appels(traceback.walk_stack(dehors))[1:]
        lieu = lieu._replace(ligne=boucles[0].lineno)
        if not incertaine:  # inutile d'attendre aussi longtemps aux parties suivantes
            self.code.surplace_max = _ENTRE_DEUX_CONTROLES // 2
        return self.couper(Fin("coupee" if incertaine else "boucle", (lieu, *appels)))


def _nombres(cadre: FrameType) -> dict[str, object]:
    variables = {**cadre.f_globals, **cadre.f_locals}
    return {nom: valeur for nom, valeur in variables.items() if type(valeur) in (int, float)}
