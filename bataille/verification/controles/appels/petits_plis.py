"""Appeler `jouer_pli` sur quelques cartes, et comparer ses tas à ceux que donne le moteur."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Optional, Sequence, Tuple

from ....coeur.cartes import Carte, Donne
from ....coeur.evenements import Pose, Ramassage
from ....coeur.regles import Regles
from ....coeur.table import Table
from ...constats import Cartes, Cas
from ...execution.chargement import Chargement
from ...execution.trace import Geste, Trace
from .essais import Essais, Version

Mains = Tuple[Sequence[Carte], Sequence[Carte]]
Valeurs = Sequence[Optional[int]]  # celles d'un tas, depuis sa tête ; None pour n'importe laquelle

# Le premier tas, qui gagne, a d'abord les petites couleurs : les comparer donne l'autre gagnant.
_COULEURS = ((0, 2, 1, 3), (1, 3, 0, 2))


class Prevision(NamedTuple):
    """Un pli, tel que le moteur le joue."""

    poses: Sequence[Pose]
    gagnant: int | None  # sa place, 0 ou 1 ; None pour une partie nulle
    apres: Mains
    a_court: bool  # un joueur, ou les deux, n'a pas pu finir la bataille

    def paires(self) -> list[tuple[Carte, Carte]]:
        return [(pose.cartes[0][1], pose.cartes[1][1]) for pose in self.poses]


class PliJoue(NamedTuple):
    avant: Mains
    prevision: Prevision
    trace: Trace
    apres: tuple[list[Any], list[Any]]
    cas: Cas


def composer(cartes: Sequence[Carte], gauche: Valeurs, droite: Valeurs) -> Mains | None:
    """Deux tas de ces valeurs ; None si le jeu n'a pas assez de cartes."""
    libres = list(cartes)
    mains: list[list[Any]] = [[None] * len(gauche), [None] * len(droite)]
    places = [(p, k, v) for p, tas in enumerate((gauche, droite)) for k, v in enumerate(tas)]
    for place, rang, valeur in sorted(places, key=lambda une: une[2] is None):
        possibles = libres if valeur is None else [(valeur, c) for c in _COULEURS[place]]
        carte = next((carte for carte in possibles if carte in libres), None)
        if carte is None:
            return None
        libres.remove(carte)
        mains[place][rang] = carte
    return mains[0], mains[1]


def pour_les_deux(cartes: Sequence[Carte], *cas: tuple[Valeurs, Valeurs]) -> list[Mains]:
    """Chacun de ces cas, tel quel puis en échangeant les joueurs."""
    composes = filter(None, (composer(cartes, gauche, droite) for gauche, droite in cas))
    return [mains for un, autre in composes for mains in ((un, autre), (autre, un))]


def prevoir(mains: Mains, jeu: str, cachees: int) -> Prevision:
    return _prevoir(tuple(mains[0]), tuple(mains[1]), jeu, cachees)


@lru_cache(maxsize=256)  # chaque retouche repasse par les mêmes cas
def _prevoir(
    gauche: tuple[Carte, ...], droite: tuple[Carte, ...], jeu: str, cachees: int
) -> Prevision:
    table = Table(Donne((gauche, droite), jeu), Regles(cachees=cachees, ramassage="pose"), 0)
    evenements = list(table.jouer_pli())
    gagnants = [un.gagnant - 1 for un in evenements if isinstance(un, Ramassage)]
    poses = [un for un in evenements if isinstance(un, Pose)]
    apres = list(table.tas[1]), list(table.tas[2])
    return Prevision(poses, gagnants[0] if gagnants else None, apres, bool(table.a_sec))


def rien_que_des_egalites(cartes: Sequence[Carte]) -> Mains:
    """La donne d'une partie nulle, avec le jeu entier."""
    return cartes[0::2], cartes[1::2]


def jouer(version: Version, mains: Mains, fois: int = 1) -> Iterator[PliJoue]:
    """Les plis que joue l'élève avec ces tas. On ne continue qu'après un pli juste."""
    essais, chargement = version.essais, version.charger()
    if essais.jeu_entier:
        mains = _completer(mains, essais)
    files = [_file_suivie(chargement, place, main) for place, main in enumerate(mains)]
    for numero in range(1, fois + 1):
        prevision = prevoir(mains, essais.jeu, essais.cachees)
        trace = chargement.appeler(lambda: chargement["jouer_pli"](*files))
        apres = chargement.lire("File", files[0]), chargement.lire("File", files[1])
        appel = "jouer_pli(tas1, tas2)" + ("  # pour la deuxième fois" if numero > 1 else "")
        obtenu = _tas(apres) if trace.fin.genre == "normale" else {}
        cas = Cas([appel], _tas(mains), _tas(prevision.apres), obtenu, mains)
        yield PliJoue(mains, prevision, trace, apres, cas)
        mains = apres


def jouer_un_pli(version: Version, mains: Mains) -> PliJoue:
    """Le premier pli, qui n'est joué qu'une fois pour toutes les épreuves qui le regardent."""
    return _premier_pli(version, (tuple(mains[0]), tuple(mains[1])), version.essais.cachees)


@lru_cache(maxsize=64)
def _premier_pli(version: Version, mains: Mains, _cachees: int) -> PliJoue:
    return next(jouer(version, mains))


def _tas(mains: Sequence[Sequence[object]]) -> dict[str, Cartes]:
    return {"tas1": Cartes(mains[0]), "tas2": Cartes(mains[1])}


def _completer(mains: Mains, essais: Essais) -> Mains:
    """Le même pli, avec tout le reste du jeu sous le tas de son gagnant."""
    gagnant = prevoir(mains, essais.jeu, essais.cachees).gagnant
    if gagnant is None:
        return rien_que_des_egalites(essais.cartes)
    reste = [carte for carte in essais.cartes if carte not in (*mains[0], *mains[1])]
    return ([*mains[0], *reste], mains[1]) if gagnant == 0 else (mains[0], [*mains[1], *reste])


def _file_suivie(chargement: Chargement, place: int, cartes: Sequence[Carte]) -> Any:
    """Une File de ces cartes, qui note chaque geste dans la trace en cours."""
    classe = chargement["File"]
    noms = chargement.methodes("File")

    def enfiler(file: Any, element: object) -> object:
        trace = chargement.trace
        if trace.est_ouverte:
            en_vue = () if any(geste.ajoute for geste in trace.gestes) else _listes_en_vue(trace)
            trace.gestes.append(Geste(place, True, element, trace.appels(), en_vue=en_vue))
        return getattr(classe, noms.ajouter)(file, element)

    def defiler(file: Any) -> object:
        trace, vide = chargement.trace, bool(getattr(classe, noms.est_vide)(file))
        if not trace.est_ouverte:
            return getattr(classe, noms.retirer)(file)
        trace.gestes.append(Geste(place, False, None, trace.appels(), a_vide=vide))
        element = getattr(classe, noms.retirer)(file)
        trace.gestes[-1] = trace.gestes[-1]._replace(element=element)
        return element

    # Python cite ces noms dans ses messages.
    enfiler.__qualname__, defiler.__qualname__ = f"File.{noms.ajouter}", f"File.{noms.retirer}"
    suivie = type("File", (classe,), {noms.ajouter: enfiler, noms.retirer: defiler})
    file = suivie()
    for carte in cartes:
        getattr(classe, noms.ajouter)(file, carte)
    return file


def _listes_en_vue(trace: Trace) -> list[list[object]]:
    """Pour chaque fonction en cours, la plus récente d'abord, les éléments de ses listes."""
    en_vue = []
    for cadre in trace.cadres():
        listes = [valeur for valeur in cadre.f_locals.values() if isinstance(valeur, list)]
        en_vue.append([element for liste in listes for element in liste])
    return en_vue


def memes_cartes(unes: Iterable[object], autres: Iterable[object]) -> bool:
    return Counter(map(repr, unes)) == Counter(map(repr, autres))
