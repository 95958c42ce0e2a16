"""Repérer les deux tas : parmi toutes les paires de suites, on ne croit que celle qui joue."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from types import FrameType
from typing import NamedTuple, cast

from .cliches import Fin
from .execution.conteneurs import Chemin, explorer
from .execution.film import JEU_MIN, Film, Paire
from .execution.forces import Catalogue, Forces, envisager
from .execution.guet import Guet, Vue
from .execution.scene import Scene
from .preuve.plis import est_un_pli, fins_de_donne
from .preuve.suivi import Suivi

_REGARDS_MAX, _CHEMINS_MAX = 20_000, 30
_FINALISTES, _PLIS_ESSAYES, _PATIENCE = 8, 80, 900
_PREUVES = 3  # les plis qu'il faut expliquer pour être crue


class Piste(NamedTuple):
    chemins: list[Chemin]
    vues: Paire
    lectures: list[Forces]  # la meilleure d'abord


def suites_en_vue(
    scene: Scene, cadre: FrameType | None, expressions: Sequence[str] = ()
) -> dict[Chemin, tuple[object, ...]]:
    """Depuis les modules et les fonctions en cours ; sans `cadre`, depuis toutes les fonctions."""
    en_cours, tous = set(), cadre is None
    while cadre:
        en_cours.add(cadre.f_code)
        cadre = cadre.f_back
    racines = [Chemin(None, expression) for expression in expressions] or [
        Chemin(code, nom)
        for code, son_cadre in scene.cadres.items()
        if tous or code in en_cours or code.co_name == "<module>"
        for nom in son_cadre.f_locals
        if not nom.startswith("__")
    ]
    return dict(explorer(racines, scene.cadres))


def reperer(
    scene: Scene, catalogue: Catalogue, graine: int, expressions: Sequence[str]
) -> tuple[Piste | None, Fin]:
    """Joue deux fois la même partie : pour recenser les suites, puis pour les filmer."""
    recenses, fin = _recenser(scene, graine, expressions)
    chemins = list(recenses)
    if len(chemins) < 2:
        return None, fin
    film = Film([chemin.code for chemin in chemins], scene.couper)
    fin = scene.jouer(graine, Guet(scene, catalogue, chemins, film.noter), chemins)

    def presence(paire: Paire) -> int:
        """À preuves égales, on préfère des variables qui durent toute la partie."""
        return sum(recenses[chemins[vue.suites[0]]] for vue in paire)

    credibles = []
    for paires in (film.paires(), film.paires_doubles()):
        scene.signe_de_vie()
        rythmes = {paire: film.compter_les_plis(paire) for paire in paires}
        for paire in sorted(rythmes, key=lambda p: (rythmes[p], presence(p)))[-_FINALISTES:]:
            if rythmes[paire] >= _PREUVES and (essai := _essayer(film, paire, catalogue)):
                preuves, cliches, lectures = essai
                credibles.append(((preuves, cliches, presence(paire)), paire, lectures))
        if credibles:
            break
    if not credibles:
        return None, fin
    _note, paire, lectures = max(credibles, key=lambda credible: credible[0])
    if len({len(str(chemins[vue.suites[0]])) for vue in paire}) == 1:  # tas1 avant tas2
        paire = cast(Paire, tuple(sorted(paire, key=lambda vue: str(chemins[vue.suites[0]]))))
    utiles = [rang for vue in paire for rang in vue.suites]
    gauche, droite = (Vue(tuple(map(utiles.index, vue.suites)), vue.sens) for vue in paire)
    return Piste([chemins[rang] for rang in utiles], (gauche, droite), lectures), fin


def _recenser(
    scene: Scene, graine: int, expressions: Sequence[str]
) -> tuple[dict[Chemin, int], Fin]:
    """De loin en loin, car tout parcourir coûte cher. Un tas est une suite qui change souvent."""
    contenus: dict[Chemin, tuple[int, ...]] = {}
    changements: Counter[Chemin] = Counter()
    regards = prochain = 0

    def regarder(cadre: FrameType | None) -> None:
        nonlocal regards, prochain
        regards += 1
        if regards >= prochain or not cadre:
            prochain = regards + max(7, regards // 12)
            for chemin, cartes in suites_en_vue(scene, cadre, expressions).items():
                contenu = len(cartes), id(cartes[0]), id(cartes[-1])
                changements[chemin] += contenus.get(chemin) != contenu
                contenus[chemin] = contenu
        if regards > _REGARDS_MAX:
            scene.couper()

    fin = scene.jouer(graine, regarder)
    retenus = dict(changements.most_common(_CHEMINS_MAX))
    return {chemin: retenus[chemin] for chemin in contenus if chemin in retenus}, fin


def _essayer(
    film: Film, paire: Paire, catalogue: Catalogue
) -> tuple[int, int, list[Forces]] | None:
    """Le poids des preuves, les clichés couverts et les lectures ; None si l'on n'y croit pas."""
    cliches = film.monter(paire)
    donnes = [sum(cliches[rang].tas, ()) for rang in fins_de_donne(cliches)[:-3:-1]]
    lectures = envisager(catalogue, min(donnes, key=lambda donne: len(donne) % 2))
    notes = []
    for rang, forces in enumerate(lectures):
        suivi = Suivi(cliches, forces, 1, _PATIENCE)
        suivi.avancer(fini=True, plis=_PLIS_ESSAYES)
        if preuves := _peser(suivi, forces.sure and not rang):
            notes.append((preuves, -rang, suivi.rang - (suivi.depart or 0)))
    if not notes:
        return None
    preuves, rang, couverts = max(notes)
    return preuves, couverts, [lectures.pop(-rang), *lectures]


def _peser(suivi: Suivi, lecture_sure: bool) -> int:
    """0 si l'on n'y croit pas. Un programme peut rater chaque pli, si ce sont bien des plis."""
    justes, faux = len(suivi.justes), suivi.duels_faux
    vrais = justes + sum(est_un_pli(pli.avant, pli.apres) for pli in faux)
    if vrais < _PREUVES + bool(faux) or 4 * vrais < 3 * (justes + len(faux)):
        return 0
    if len(sum(suivi.donne, ())) < JEU_MIN or not (lecture_sure or 20 * len(faux) <= justes):
        return 0
    return max(1, 2 * vrais - len(suivi.ecarts))
