"""Exécuter une fois le programme de l'élève, et dire comment il a fini."""

from __future__ import annotations

import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from itertools import islice
from types import CodeType, ModuleType
from typing import Any, Callable, TypeVar

from ..source.carnets import cellules
from ..source.lieux import Lieu
from ..source.programme import Programme
from . import webassembly
from .donnees import Donnees
from .environnement_simule import environnement
from .gardes import Empechement, garder_sqlite
from .incidents import DISQUE_PLEIN, noter_un_incident
from .modules import Modules
from .mouvements import Erreur, Fin, PartieJouee
from .reponses import Repondeur
from .traceur import Arret, Code, Observateur, Traceur

Un = TypeVar("Un", bound=Observateur)

AJOUT = "<arbitre>"  # le nom de fichier du code que l'arbitre exécute après celui de l'élève
_QUESTIONS_MAX = 300  # de suite, sans que rien ne bouge
_ATTENTE_MAX = 1  # en secondes, pour un fil d'exécution qui n'a pas encore joué


@lru_cache(maxsize=256)
def _compiler(texte: str, chemin: str) -> CodeType:
    return compile(texte, chemin, "exec", dont_inherit=True)


class Executeur:
    def __init__(
        self,
        programme: Programme,
        reponses: Sequence[str],
        signe_de_vie: Callable[[], object],
        ajout: str = "",
    ) -> None:
        """`ajout` est du code à exécuter à la suite du programme."""
        self.programme, self._signe_de_vie, self._ajout = programme, signe_de_vie, ajout
        self.code = Code(programme)
        self.repondeur = Repondeur(reponses, programme.sources)
        self.modules = Modules(programme, self.code.racine)
        if any("sqlite3" in texte for texte in programme.sources.values()):
            with suppress(ImportError):
                sqlite = import_module("sqlite3")
                sqlite.connect = garder_sqlite(sqlite.connect)  # type: ignore[attr-defined]
        self.pas = 0  # toutes exécutions confondues
        self._donnees = Donnees(self.code.racine)

    def executer(
        self, graine: int, observer: Callable[[], Un], ensuite: Callable[[], object] | None = None
    ) -> tuple[PartieJouee, Un]:
        """La partie, encore sans ses mouvements, et l'observateur qui l'a suivie.

        `ensuite` est appelé après le programme, même s'il a échoué, dans le même environnement.
        """
        self._signe_de_vie()
        observateur = observer()
        self._traceur = traceur = Traceur(self.code, observateur, self._signe_de_vie)
        self._questions: Counter[int] = Counter()
        self._fils_d_avant = threading.enumerate()
        self.repondeur.commencer()
        chemin = str(self.code.racine / self.programme.principal)
        with self.modules.installes(), environnement(graine, chemin, traceur.ecran, self._repondre):
            # L'élève garde ses 1 000 appels imbriqués, ceux de l'arbitre en plus.
            sys.setrecursionlimit(sum(1 for _ in traceback.walk_stack(sys._getframe())) + 1030)
            fin, autres = self._derouler(chemin)
            if ensuite:
                ensuite()
            with suppress(Exception):
                sys.stdout.flush()
        self.pas += traceur.pas
        self._donnees.remettre()
        erreurs = [une.erreur for une in (fin, *autres) if une.erreur]
        if any(map(self._adapter, erreurs)):
            return self.executer(graine, observer, ensuite)
        ecran, devinee = traceur.ecran.getvalue(), self.repondeur.devine
        return PartieJouee(graine, fin, ecran, (), traceur.dessins, devinee, autres), observateur

    def essayer(self, action: Callable[[], object]) -> Fin:
        """Comment finit cette action, qui appelle du code de l'élève depuis `ensuite`."""
        observateur = Observateur()
        observateur.pas_max = 300_000
        self._traceur = Traceur(self.code, observateur, self._signe_de_vie)
        return self._tracer(action)

    def _derouler(self, chemin: str) -> tuple[Fin, list[Fin]]:
        """La fin de la cellule qui joue, et celle des autres cellules qui échouent."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = chemin
        morceaux = [(c, chemin) for c in cellules(self.programme.sources[self.programme.principal])]
        fins: list[Fin] = []
        traceur, joue = self._traceur, None
        for morceau in morceaux + [(self._ajout, AJOUT)] * bool(self._ajout):
            if traceur.fin or (morceau[1] == AJOUT and len(morceaux) == 1 and fins[0].erreur):
                break
            avant = traceur.dernier_mouvement
            fins.append(self._tracer(lambda: exec(_compiler(*morceau), vars(module))))  # noqa: B023
            joue = fins[-1] if traceur.dernier_mouvement > avant or traceur.fin else joue
        self._finir_les_fils()
        echecs = [fin for fin in fins if fin.erreur]
        if not joue or (joue.erreur and joue.erreur.exception == "NameError"):
            joue = echecs[0] if echecs else fins[-1]
        return joue, [fin for fin in echecs if fin is not joue]

    def _tracer(self, action: Callable[[], object]) -> Fin:
        traceur = self._traceur
        try:
            with traceur:
                action()
        except KeyboardInterrupt:
            raise
        except BaseException as erreur:
            return traceur.fin or self._comprendre(erreur)
        return traceur.fin or Fin("normale")

    def _finir_les_fils(self) -> None:
        """Attend ceux qui ont peut-être encore à jouer, puis les arrête tous."""
        fils = [fil for fil in threading.enumerate() if fil not in self._fils_d_avant]
        for fil in fils:
            if not (fil.daemon or self._traceur.fin):
                fil.join(_ATTENTE_MAX)
        self._traceur.couper()
        for fil in fils:
            getattr(fil, "cancel", lambda: None)()
            fil.join(_ATTENTE_MAX / 10)

    def _repondre(self, prompt: object = "") -> str:
        traceur = self._traceur
        appels = self.code.appels(islice(traceback.walk_stack(sys._getframe()), 8))
        self._questions[traceur.dernier_mouvement] += 1
        if self._questions[traceur.dernier_mouvement] > _QUESTIONS_MAX:
            traceur.couper(Fin("question", appels))
        if traceur.fin or not appels:
            raise Arret(traceur)
        with traceur.ecran.getbuffer() as ecran:
            recent = bytes(ecran[-600:]).decode(errors="replace")
        reponse = self.repondeur.repondre(appels[0], str(prompt), recent)
        sys.stdout.write(f"{prompt}{reponse}\n")
        return reponse

    def _adapter(self, erreur: Erreur) -> bool:
        """Vrai si cette erreur tenait à cette machine, et qu'une autre exécution l'évitera."""
        nom = erreur.message.partition("'")[2].rpartition("'")[0]
        if erreur.exception == "ModuleNotFoundError":
            return self.modules.suppleer(nom.partition("'")[0])
        if erreur.exception == "FileNotFoundError":
            return self._donnees.trouver_comme_windows(
                nom.replace("\\\\", "\\"), self.programme.principal
            )
        return erreur.exception == "UnicodeDecodeError" and self._donnees.passer_en_utf8()

    def _comprendre(self, exception: BaseException) -> Fin:
        cadres = list(traceback.walk_tb(exception.__traceback__))[::-1]
        appels = self.code.appels(cadres)
        if isinstance(exception, (SystemExit, Arret)):
            return Fin("normale", appels)
        if isinstance(exception, MemoryError):  # l'arbitre en a besoin, lui aussi
            for cadre, _ligne in cadres:
                if self.code.fichier(cadre.f_code.co_filename):
                    cadre.f_globals.clear()
            traceback.clear_frames(exception.__traceback__)  # type: ignore[arg-type, unused-ignore]
        message, noms = str(exception), frozenset({*cadres[0][0].f_globals, *cadres[0][0].f_locals})
        if isinstance(exception, SyntaxError) and (
            f := self.code.fichier(exception.filename or "")
        ):
            message, appels = exception.msg, (Lieu(f, exception.lineno or 1),)
        if webassembly.est_un_debordement(exception):
            message = "maximum recursion depth exceeded"
        for cache in (self.code.racine, self.code.racine.parent):
            message = message.replace(f"{cache}/", "").replace(f"{cache}\\", "")
        erreur = Erreur(type(exception).__name__, message[:200], appels, noms)
        if raison := self._empechement(exception, erreur):
            return Fin("empechee", appels, erreur, raison)
        return Fin("question" if self._vient_d_une_reponse(erreur) else "plantage", appels, erreur)

    def _vient_d_une_reponse(self, erreur: Erreur) -> bool:
        if not self.repondeur.dialogue or erreur.exception in ("NameError", "TypeError"):
            return False
        question, reponse = self.repondeur.dialogue[-1]
        citee = erreur.exception in ("ValueError", "KeyError") and erreur.message.endswith(
            repr(reponse)
        )
        return citee or question in erreur.appels[:1]

    def _empechement(self, exception: Any, erreur: Erreur) -> str:
        """Ce qui tient à la machine ou à l'arbitre, et non au jeu ; sinon, rien."""
        if isinstance(exception, Empechement):
            return str(exception)
        absent = isinstance(exception, NameError) or "_Absent" in erreur.message
        if self.modules.manque and absent:
            return self.modules.manque
        if isinstance(exception, MemoryError):
            return "il dépasse la mémoire que l'arbitre lui accorde"
        if isinstance(exception, FileNotFoundError):
            nom = os.path.basename(str(exception.filename))
            return f"le fichier ou le dossier « {nom} » est introuvable"
        if erreur.message == "not authorized":
            return "il ouvre une autre base de données, ce que l'arbitre refuse"
        if isinstance(exception, OSError) and exception.errno in DISQUE_PLEIN:
            noter_un_incident()
            return "le disque est plein"
        if isinstance(exception, OSError) or type(exception).__module__ == "termios":
            return f"un fichier ou un vrai terminal lui manque ({erreur.message})"
        return webassembly.empechement(exception)
