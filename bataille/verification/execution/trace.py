"""Noter ce que fait un seul appel : ses lignes, ses affichages, ses dessins et ses gestes."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from ..source.blocs import Bloc
from ..source.lieux import Lieu
from .environnement_simule import Ecran
from .mouvements import Fin
from .traceur import Arret, Code, Fonction, Observateur

_APPELS_GARDES = 12  # les plus proches : une récursion en aurait mille


class Ecrit(NamedTuple):
    """Une ligne de l'écran, hors d'un dessin."""

    texte: str
    appels: Sequence[Lieu]


class PaireDessinee(NamedTuple):
    gauche: object  # le (i, j) de chaque Card
    droite: object
    visible: object
    appels: Sequence[Lieu]


class Geste(NamedTuple):
    """Un appel à `enfiler` ou à `defiler`, sur le tas d'un joueur."""

    place: int  # 0 pour tas1
    ajoute: bool
    element: object
    appels: Sequence[Lieu]
    a_vide: bool = False  # il a voulu défiler un tas vide
    en_vue: Sequence[Sequence[object]] = ()  # pour chacun des `appels`, ce qu'avaient ses listes


@lru_cache(maxsize=256)  # les mêmes lignes reviennent à chaque geste
def _lieux(code: Code, lignes: tuple[tuple[Fonction, int], ...]) -> tuple[Lieu, ...]:
    return tuple(
        Lieu(code.fichier(chemin) or "", ligne, None if nom.startswith("<") else nom)
        for (chemin, _debut, nom), ligne in lignes
    )


class _EcranSuivi(Ecran):
    def __init__(self, trace: Trace) -> None:
        super().__init__()
        self._trace = trace

    def write(self, octets: Any) -> int:
        self._trace.ecrire(bytes(octets).decode(errors="replace"))
        return len(octets)


class Trace(Observateur):
    noms = None

    def __init__(self, code: Code, lignes_max: int) -> None:
        """Le programme est arrêté après `lignes_max` lignes, comptées depuis `prolonger`."""
        self._code, self._lignes_max = code, lignes_max
        self._limite = lignes_max
        self._executees: list[tuple[Fonction, int]] = []
        self._fonctions: dict[FrameType, Fonction] = {}
        self._ligne_ouverte = False
        self.ecran = _EcranSuivi(self)
        self.ecrits: list[Ecrit] = []
        self.dessins: list[PaireDessinee] = []
        self.gestes: list[Geste] = []
        self.est_ouverte = False  # vrai pendant l'appel
        self._muette = False
        self.fin = Fin("normale")
        self.rendu: Any = None
        self.reponses: Sequence[str] = ()  # celles qu'ont reçues ses questions
        self.reponse_incertaine = False  # l'une d'elles a pu changer ce que fait le programme
        self.lances: list[Bloc] = []  # les instructions du programme principal qu'il a exécutées

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        self._fonctions[cadre] = fonction
        return True

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        self._executees.append((fonction, ligne))
        if len(self._executees) > self._limite:
            self.traceur.couper(Fin("boucle", self.appels()))
        return True

    def compter(self) -> int:
        """Le nombre de lignes déjà exécutées."""
        return len(self._executees)

    def prolonger(self) -> None:
        self._limite = self.compter() + self._lignes_max

    def arreter(self) -> NoReturn:
        """Arrête le programme, même s'il rattrape toutes les exceptions."""
        self.traceur.couper(Fin("normale"))
        raise Arret(self.traceur)

    def lignes(self) -> list[Lieu]:
        """Celles qui ont été exécutées, dans l'ordre."""
        distinctes = tuple(set(self._executees))
        lieux = dict(zip(distinctes, _lieux(self._code, distinctes)))
        return [lieux[ligne] for ligne in self._executees]

    def appels(self) -> tuple[Lieu, ...]:
        """La ligne de l'élève qui s'exécute, puis celles qui l'ont appelée."""
        lignes = [(self._fonctions[cadre], cadre.f_lineno) for cadre in self.cadres()]
        return _lieux(self._code, tuple(lignes))

    def cadres(self) -> list[FrameType]:
        """Ceux des fonctions de l'élève qui sont en cours, la plus récente d'abord."""
        cadres: list[FrameType] = []
        cadre: FrameType | None = sys._getframe()
        while cadre and len(cadres) < _APPELS_GARDES:
            if cadre in self._fonctions:
                cadres.append(cadre)
            cadre = cadre.f_back
        return cadres

    @contextmanager
    def sans_ecran(self) -> Iterator[None]:
        """Ce qui s'affiche dans ce bloc n'est pas noté."""
        self._muette = True
        try:
            yield
        finally:
            self._muette = False

    def ecrire(self, texte: str) -> None:
        """`print` écrit une ligne en plusieurs morceaux : ils sont recollés."""
        if self._muette or self._est_dans_le_code_fourni():
            return
        for morceau in texte.splitlines(keepends=True):
            if self._ligne_ouverte:
                debut = self.ecrits.pop()
                self.ecrits.append(debut._replace(texte=debut.texte + morceau))
            else:
                self.ecrits.append(Ecrit(morceau, self.appels()))
            self._ligne_ouverte = not morceau.endswith("\n")

    def _est_dans_le_code_fourni(self) -> bool:
        """Vrai si c'est la Pile ou la File fournie qui affiche, d'elle-même, ce qu'on lui fait."""
        programme = self._code.programme
        appels = self.appels() if programme.fournis else ()
        fournis = (appel for appel in appels if appel.fichier in programme.fournis)
        return any(appel.fonction in programme.noms for appel in fournis)
