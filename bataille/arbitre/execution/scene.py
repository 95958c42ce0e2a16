"""Exécuter une fois le programme de l'élève, sous le regard d'un observateur."""

from __future__ import annotations

import builtins
import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Callable, cast

from ..cliches import Fin, Site
from .conteneurs import Chemin
from .decor import Console, Modules, planter_le_decor
from .gardes import Refus, gardes_en_place
from .programme import Programme, morceaux
from .reponses import Repondeur
from .sondes import AGIT, PASSE, TOURNE, Sondeur

# Les limites se comptent en instructions, pour que le verdict ne dépende pas de la machine.
_SURPLACE_MAX, _PAS_MAX = 400_000, 8_000_000
_QUESTIONS_MAX = 300  # de suite, sans que rien ne bouge
_ECRAN_MAX = 1_000_000  # en caractères ; on ne garde pas la suite, et l'on arrête au quintuple
_DERNIERS_PAS = 20_000


class _Arret(BaseException):
    pass


class Scene:
    def __init__(
        self,
        programme: Programme,
        reponses: Sequence[str],
        signe_de_vie: Callable[[], object],
        appel: str = "",
    ) -> None:
        """`appel` nomme une fonction à appeler une fois le programme exécuté."""
        self.programme, self.appel, self.signe_de_vie = programme, appel, signe_de_vie
        self.repondeur = Repondeur(reponses, programme.sources)
        self.pas = 0  # toutes exécutions confondues
        self._modules = Modules(programme, self._charger)
        self._sondeur = Sondeur()
        self._sites = self._sondeur.sites

    def jouer(
        self,
        graine: int,
        regarder: Callable[[FrameType | None], object],
        chemins: Sequence[Chemin] = (),
        attentif: bool = False,
    ) -> Fin:
        """`regarder` est appelé à la fin, et avant ce qui peut changer l'un de ces chemins."""
        self.signe_de_vie()
        self._trier_les_sondes(chemins)
        self._derniere_action, self._a_bouge = 0, False
        self.cadres: dict[CodeType, FrameType] = {}  # le dernier appel de chaque fonction
        self.ecran: list[str] = []
        self.auteurs: list[tuple[int, ...]] = []  # les dernières instructions avant chaque écriture
        self._trace: list[int] = []
        self._fin: Fin | None = None
        self._regarder, self._occupe = regarder, False
        self._depart, self._questions, self._ecrits = self.pas, 0, 0
        self.repondeur.commencer()
        fonctions = {PASSE: self._trace.append, AGIT: self._agir, TOURNE: self._tourner}
        console = Console(self._ecrire, self._repondre)
        principal = self.programme.principal
        decor = planter_le_decor(graine, principal, console, {**fonctions, "input": self._repondre})
        with self._modules.installes(), decor, gardes_en_place():
            # L'élève garde ses 1 000 appels imbriqués, sondes en plus.
            sys.setrecursionlimit(len(traceback.extract_stack(limit=900)) + 1030)
            self.tout_regarder(attentif)
            fin = self._derouler()
            self._fin, fin = None, self._fin or fin
            with suppress(_Arret):
                self._observer(None)
        self.pas += len(self._trace)
        return fin

    def _trier_les_sondes(self, chemins: Sequence[Chemin]) -> None:
        """Affecter une autre variable ne change aucun tas : inutile alors de les relire."""
        self._fonctions_guettees = {chemin.code.co_name for chemin in chemins if chemin.code}
        noms = set(re.findall(r"\w+", " ".join(chemin.variable for chemin in chemins)))
        affectations = self._sondeur.variables.items() if chemins else ()
        self._sans_effet = {site for site, siens in affectations if noms.isdisjoint(siens)}
        self._sans_interet = {  # pas même pour savoir quelle fonction est en cours
            site
            for site in self._sans_effet
            if self._fonctions_guettees
            and (self._sites[site].fonction or "<module>") not in self._fonctions_guettees
        }

    @property
    def graphique(self) -> str:
        """De quoi le dire, si le programme importe une bibliothèque de fenêtres."""
        return self._modules.fenetre and (
            f"c'est un programme graphique ({self._modules.fenetre}), et l'arbitre n'ouvre "
            "pas de fenêtre. Donnez-lui un fichier qui joue une partie dans la console"
        )

    def relever(self) -> tuple[Site, ...]:
        """Quelque chose a bougé : rend les instructions exécutées depuis, la dernière d'abord."""
        faits, self._derniere_action = self._trace[: self._derniere_action], 0
        del self._trace[: len(faits)]
        if (self.pas + len(faits)) // _DERNIERS_PAS > self.pas // _DERNIERS_PAS:
            self.signe_de_vie()
        self.pas += len(faits)
        self._questions, self._a_bouge = 0, True
        if self.pas - self._depart > _PAS_MAX:
            self._fin = self._fin or Fin("coupee")
        return tuple(map(self._sites.__getitem__, dict.fromkeys(reversed(faits))))

    def tout_regarder(self, attentif: bool) -> None:
        """Fait appeler l'observateur devant toute instruction, même celle qui ne fait que lire."""
        self._attentif = attentif
        setattr(builtins, PASSE, self._agir if attentif else self._trace.append)

    def couper(self, fin: Fin | None = None) -> None:
        self._fin = self._fin or fin or Fin("coupee")
        raise _Arret

    def auteurs_de_la_ligne(self, numero: int) -> list[Site]:
        """Les instructions qui ont mené à cette ligne de l'écran, la dernière d'abord."""
        for texte, auteurs in zip(self.ecran, self.auteurs):
            numero -= texte.count("\n")
            if numero <= 0:
                return [self._sites[rang] for rang in reversed(auteurs)]
        return []

    def _derouler(self) -> Fin:
        """Dans un carnet, une cellule qui échoue n'empêche pas d'exécuter les suivantes."""
        fichier = self.programme.principal
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = os.path.abspath(fichier)
        issues = []
        for morceau in morceaux(self.programme.sources[fichier]):
            avant, fin = self.pas + len(self._trace), None
            try:
                exec(self._sondeur.compiler(morceau, fichier), vars(module))
            except BaseException as erreur:
                fin = self._comprendre(erreur)
            issues.append((self.pas + len(self._trace) - avant, fin))
            if self._fin:
                break
        if self.appel:
            try:
                vars(module)[self.appel]()
            except BaseException as erreur:
                return self._comprendre(erreur)
        # La cellule qui compte est celle qui a le plus travaillé : c'est elle qui joue.
        pas, fin = max(issues, key=lambda issue: issue[0], default=(0, None))
        if not fin and pas < 500 and not self._a_bouge:
            fin = next((fin for _pas, fin in issues if fin), None)
        return fin or Fin("normale", tuple(self._sites[rang] for rang in self._trace[-1:]))

    def _charger(self, fichier: str, module: ModuleType) -> None:
        module.__file__ = os.path.abspath(fichier)
        exec(self._sondeur.compiler(self.programme.sources[fichier], fichier), vars(module))

    def _agir(self, site: int) -> None:
        if site in self._sans_interet and not self._attentif:
            return self._trace.append(site)
        if self._occupe:  # l'observateur a appelé du code de l'élève
            return None
        if self._fin or len(self._trace) > 2 * _SURPLACE_MAX:  # une récursion qui se ramifie
            self.couper()
        cadre = sys._getframe(1)
        code = cadre.f_code
        if self.cadres.get(code) is not cadre:
            if code.co_name in self._fonctions_guettees:  # ses anciennes variables vont disparaître
                self._observer(cadre)
            self.cadres[code] = cadre
        if site not in self._sans_effet or self._attentif:
            self._observer(cadre)
            self._derniere_action = len(self._trace) + 1
        return self._trace.append(site)

    def _observer(self, cadre: FrameType | None) -> None:
        self._occupe = True
        try:
            self._regarder(cadre)
        finally:
            self._occupe = False

    def _tourner(self, site: int) -> None:
        self._trace.append(site)
        if self._fin or len(self._trace) > _SURPLACE_MAX:
            self.couper(self._fin or self._situer_la_boucle())

    def _situer_la_boucle(self) -> Fin:
        """Celle qui ne finit pas tourne encore, alors qu'on n'y est pas entré depuis longtemps."""
        rangs = dict.fromkeys(self._trace[-min(_DERNIERS_PAS, len(self._trace) // 2) :])
        recents = [self._sites[rang] for rang in rangs]
        # La sonde qui précède une boucle porte le numéro d'avant celle de ses tours.
        tours = (self._sites[rang] for rang in rangs if rang - 1 not in rangs)
        boucle = next((site for site in tours if site.genre in ("while", "for")), None)
        if not boucle or boucle.genre == "for" or any(site.tire_au_sort for site in recents):
            return Fin("coupee", (boucle,) if boucle else ())  # un long calcul, peut-être
        return Fin("boucle", (boucle,))

    def _ecrire(self, texte: str) -> None:
        self._ecrits += len(texte)
        self.pas += len(texte) // 16  # composer un long texte prend du temps
        if self._ecrits > 5 * _ECRAN_MAX:
            self._fin = self._fin or (Fin("coupee") if self._a_bouge else self._situer_la_boucle())
        elif self._ecrits <= _ECRAN_MAX:
            self.ecran.append(texte)
            self.auteurs.append(tuple(self._trace[-30:]) if "\n" in texte else ())

    def _repondre(self, invite: object = "") -> str:
        site = self._en_cours(traceback.walk_stack(sys._getframe(1)), 1)[0]
        self._questions += 1
        if self._fin or self._questions > _QUESTIONS_MAX:
            self.couper(Fin("question", (site,)))
        reponse = self.repondeur.repondre(site, str(invite), "".join(self.ecran[-30:]))
        self._ecrire(f"{invite}{reponse}\n")
        return reponse

    def _en_cours(self, cadres: object, combien: int = 2000) -> tuple[Site, ...]:
        sites: list[Site] = []
        classes = {site[:3]: site.classe for site in self._sites} if combien > 1 else {}
        for cadre, ligne in cadres:  # type: ignore[attr-defined]
            code = cadre.f_code
            if code.co_filename in self.programme.sources and len(sites) < combien:
                lieu = code.co_filename, ligne, None if "<" in code.co_name else code.co_name
                sites.append(Site(*lieu, classes.get(lieu)))
        return tuple(sites)

    def _comprendre(self, erreur: BaseException) -> Fin:
        if isinstance(erreur, KeyboardInterrupt):
            raise erreur
        sites = self._en_cours(reversed(list(traceback.walk_tb(erreur.__traceback__))))
        if isinstance(erreur, MemoryError):  # l'arbitre en a besoin, lui aussi
            traceback.clear_frames(cast(TracebackType, erreur.__traceback__))
            for cadre in self.cadres.values():
                cadre.f_globals.clear()
            self.cadres.clear()
        if isinstance(erreur, (SystemExit, _Arret)):
            return Fin("normale", sites)
        nom, message = type(erreur).__name__, str(erreur)[:200]
        if isinstance(erreur, SyntaxError) and erreur.filename in self.programme.sources:
            version = "{}.{}".format(*sys.version_info)
            cause = f"Python {version} y trouve une erreur de syntaxe ({erreur.msg})"
            return Fin("empechee", (Site(str(erreur.filename), erreur.lineno or 1),), nom, cause)
        if cause := self._empechement(erreur):
            return Fin("empechee", sites, nom, cause)
        question, reponse = self.repondeur.dialogue[-1] if self.repondeur.dialogue else ((), "")
        refusee = question[:2] in [site[:2] for site in sites[:1]] or (
            question and isinstance(erreur, ValueError) and message.endswith(repr(reponse))
        )
        if refusee and not isinstance(erreur, (NameError, TypeError)):
            return Fin("question", sites, nom, message)
        return Fin("plantage", sites, nom, message)

    def _empechement(self, erreur: BaseException) -> str:
        """Ce qui tient à la machine ou à l'arbitre, et non au jeu."""
        if self._modules.fenetre and isinstance(erreur, (NameError, AttributeError, ImportError)):
            return self.graphique
        if isinstance(erreur, ModuleNotFoundError):
            return (
                f"le module « {erreur.name} » est introuvable. Ajoutez son fichier au dossier "
                "du programme, ou installez-le"
            )
        if isinstance(erreur, Refus):
            return str(erreur)
        if isinstance(erreur, MemoryError):
            return "il dépasse la mémoire que l'arbitre lui accorde"
        if isinstance(erreur, OSError) or "'Console' object" in str(erreur):
            return f"un fichier ou un vrai terminal lui manque ({type(erreur).__name__} : {erreur})"
        return ""
