"""Exécuter une fois le programme de l'élève, et dire comment il a fini."""

from __future__ import annotations

import sys
import threading
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import Callable, TypeVar

from ..options import Options
from ..source.carnets import cellules
from ..source.programme import Programme
from .compilation import compiler, executer_dans
from .donnees import Donnees
from .environnement_simule import Ecran, environnement
from .exceptions import comprendre
from .gardes import garder_sqlite
from .modules import Modules
from .mouvements import Erreur, Fin, PartieJouee
from .reponses import ECRAN_RECENT, Repondeur
from .traceur import Arret, Code, Observateur, Traceur

Un = TypeVar("Un", bound=Observateur)

AJOUT = "<ajout>"  # le nom de fichier du code que l'on exécute après celui de l'élève
_QUESTIONS_MAX = 300  # de suite, sans que rien ne bouge
_ATTENTE_MAX = 1  # en secondes, pour un fil d'exécution qui n'a pas encore joué
_ATTENTE_DE_L_ARRET = 0.1  # en secondes, pour un fil qui doit s'arrêter à sa prochaine ligne
_APPELS_IMBRIQUES = 1000 + 30  # l'élève garde les 1 000 de Python ; les autres sont au vérificateur
# Des bornes de coût.
_PAS_D_UN_ESSAI = 300_000
_APPELS_D_UNE_QUESTION = 8  # ceux où l'on cherche la ligne de l'élève qui la pose
_CODES_GARDES = 256


_compiler = lru_cache(maxsize=_CODES_GARDES)(compiler)


def _executer_dans(module: ModuleType, texte: str, chemin: str) -> None:
    executer_dans(module, _compiler(texte, chemin))


class Executeur:
    def __init__(
        self,
        programme: Programme,
        options: Options,
        signe_de_vie: Callable[[], object],
        ajout: str = "",
    ) -> None:
        """`ajout` est du code à exécuter à la suite du programme."""
        self.programme, self._signe_de_vie, self._ajout = programme, signe_de_vie, ajout
        self.code = Code(programme)
        self._chemin = str(self.code.racine / programme.principal)
        self.repondeur = Repondeur(options, programme.sources)
        self.modules = Modules(programme, self.code.racine)
        if any("sqlite3" in texte for texte in programme.sources.values()):
            with suppress(ImportError):
                sqlite = import_module("sqlite3")
                sqlite.connect = garder_sqlite(sqlite.connect)  # type: ignore[attr-defined]
        self.pas = 0  # toutes exécutions confondues
        self._donnees = Donnees(self.code.racine)

    def executer(
        self, graine: int, observer: Callable[[], Un], ensuite: Callable[[Un], object] | None = None
    ) -> tuple[PartieJouee, Un]:
        """La partie, encore sans ses mouvements, et l'observateur qui l'a suivie.

        `ensuite` le reçoit après le programme, même s'il a échoué, dans le même environnement.
        """
        self._signe_de_vie()
        observateur = observer()
        self._traceur = traceur = Traceur(self.code, observateur, self._signe_de_vie)
        self._fils_d_avant = threading.enumerate()
        self._commencer()
        with self.simuler(graine, traceur.ecran):
            fin, autres = self._derouler()
            dialogue = self.repondeur.dialogue
            if ensuite:
                ensuite(observateur)
            with suppress(Exception):
                sys.stdout.flush()
        self.pas += traceur.pas
        erreurs = [une.erreur for une in (fin, *autres) if une.erreur]
        if any(map(self.adapter, erreurs)):
            return self.executer(graine, observer, ensuite)
        ecran = traceur.ecran.getvalue()
        return PartieJouee(graine, fin, ecran, (), traceur.dessins, dialogue, autres), observateur

    @contextmanager
    def simuler(self, graine: int, ecran: Ecran) -> Iterator[None]:
        """Le code de l'élève ne s'exécute que dans ce bloc."""
        with self.modules.installes(), environnement(graine, self._chemin, ecran, self._repondre):
            profondeur = len(list(traceback.walk_stack(sys._getframe())))
            sys.setrecursionlimit(profondeur + _APPELS_IMBRIQUES)
            yield
        self._donnees.remettre()

    def _commencer(self) -> None:
        self._questions: Counter[int] = Counter()  # par mouvement
        self.repondeur.commencer()

    def essayer(self, action: Callable[[], object], observateur: Observateur | None = None) -> Fin:
        """Comment finit cette action, qui appelle du code de l'élève sous `simuler`."""
        self._commencer()
        if observateur is None:
            observateur = Observateur()
            observateur.pas_max = _PAS_D_UN_ESSAI
        self._traceur = Traceur(self.code, observateur, self._signe_de_vie)
        return self._tracer(action)

    def _derouler(self) -> tuple[Fin, list[Fin]]:
        """La fin de la cellule qui joue, et celle des autres cellules qui échouent."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = self._chemin
        traceur = self._traceur
        fins: list[Fin] = []
        qui_joue = None
        for texte, fichier in self._morceaux():
            # Un carnet continue après une cellule qui échoue ; un fichier, non.
            seul_a_echoue = fichier == AJOUT and len(fins) == 1 and fins[0].erreur
            if traceur.fin or seul_a_echoue:
                break
            avant = traceur.dernier_mouvement
            fins.append(self._tracer(partial(_executer_dans, module, texte, fichier)))
            if traceur.dernier_mouvement > avant or traceur.fin:
                qui_joue = fins[-1]
        self._finir_les_fils()
        return _separer(fins, qui_joue)

    def _morceaux(self) -> list[tuple[str, str]]:
        """Les textes à exécuter l'un après l'autre, chacun avec le nom de son fichier."""
        source = self.programme.sources[self.programme.principal]
        morceaux = [(cellule, self._chemin) for cellule in cellules(source)]
        if self._ajout:
            morceaux.append((self._ajout, AJOUT))
        return morceaux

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
            if hasattr(fil, "cancel"):  # un threading.Timer
                fil.cancel()
            fil.join(_ATTENTE_DE_L_ARRET)

    def _repondre(self, prompt: object = "") -> str:
        """Tient lieu d'`input`."""
        traceur = self._traceur
        cadres = islice(traceback.walk_stack(sys._getframe()), _APPELS_D_UNE_QUESTION)
        appels = self.code.appels(cadres)
        self._questions[traceur.dernier_mouvement] += 1
        if self._questions[traceur.dernier_mouvement] > _QUESTIONS_MAX:
            traceur.couper(Fin("question", appels))
        if traceur.fin or not appels:
            raise Arret(traceur)
        with traceur.ecran.getbuffer() as ecran:
            recent = bytes(ecran[-ECRAN_RECENT:]).decode(errors="replace")
        reponse = self.repondeur.repondre(appels[0], str(prompt), recent)
        sys.stdout.write(f"{prompt}{reponse}\n")
        return reponse

    def adapter(self, erreur: Erreur) -> bool:
        """Vrai si cette erreur tenait à cette machine, et qu'une autre exécution l'évitera."""
        cite = erreur.message.partition("'")[2].rpartition("'")[0]  # entre ses apostrophes
        if erreur.exception == "ModuleNotFoundError":
            return self.modules.suppleer(cite.partition("'")[0])
        if erreur.exception == "FileNotFoundError":
            nom = cite.replace("\\\\", "\\")
            return self._donnees.trouver_comme_windows(nom, self.programme.principal)
        return erreur.exception == "UnicodeDecodeError" and self._donnees.passer_en_utf8()

    def _comprendre(self, exception: BaseException) -> Fin:
        return comprendre(exception, self.code, self.repondeur.dialogue, self.modules.manque)


def _separer(fins: list[Fin], qui_joue: Fin | None) -> tuple[Fin, list[Fin]]:
    """La fin qui compte, et les autres échecs. Un nom qui manque vient du premier échec."""
    echecs = [fin for fin in fins if fin.erreur]
    if qui_joue and not (qui_joue.erreur and qui_joue.erreur.exception == "NameError"):
        principale = qui_joue
    else:
        principale = echecs[0] if echecs else fins[-1]
    return principale, [fin for fin in echecs if fin is not principale]
