"""Repérer les deux tas : on essaie toutes les paires de suites, et l'on croit celle qui joue."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from types import FrameType
from typing import List, NamedTuple, Tuple

from .cliches import Cliche, Fin, Site, Tas
from .execution.conteneurs import Chemin, explorer
from .execution.forces import Catalogue, Forces, envisager
from .execution.guet import Guet, Vue
from .execution.scene import Scene
from .preuve.plis import PliSuivi, Suivi, fins_de_donne, prolonge

_REGARDS_MAX, _CHEMINS_MAX, _CLICHES_MAX = 20_000, 30, 5000
_PLIS_ESSAYES, _PATIENCE = 80, 900
_PREUVES = 3  # les plis qu'il faut expliquer pour être crue

Film = List[Tuple[Tuple[Tas, ...], Tuple[Site, ...]]]  # les clichés de toutes les suites
_Essai = Tuple[Tuple[bool, int, int], Tuple[Vue, Vue], List[Forces]]


class Piste(NamedTuple):
    chemins: list[Chemin]
    vues: tuple[Vue, Vue]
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
    film: Film = []

    def noter(suites: Sequence[Tas], sites: tuple[Site, ...]) -> None:
        film.append((tuple(suites), tuple(site for site in sites if site.tire_au_sort)))
        if len(film) >= _CLICHES_MAX:
            scene.couper()

    fin = scene.jouer(graine, Guet(scene, catalogue, chemins, noter), chemins)
    essais: list[_Essai] = []
    for paires in (_paires(film), _paires_doubles(film)):
        if not any(note >= (True, 10) for note, *_ in essais):
            for vues in paires:
                scene.signe_de_vie()
                essais += _essayer(film, vues, catalogue)
    essais = [essai for essai in essais if essai[0][0]]
    if not essais:
        return None, fin

    def merite(essai: _Essai) -> tuple[object, ...]:
        """À preuves égales : deux variables voisines, vues de près et durant toute la partie."""
        (_credible, preuves, cliches), vues, _lectures = essai
        gauche, droite = (chemins[vue.suites[0]] for vue in vues)
        return preuves, gauche.code is droite.code, cliches, recenses[gauche] + recenses[droite]

    _note, vues, lectures = max(essais, key=merite)
    utiles = [rang for vue in vues for rang in vue.suites]
    gauche, droite = (Vue(tuple(map(utiles.index, v.suites)), v.sens) for v in vues)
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


def _vivantes(film: Film) -> list[int]:
    """Les suites qui changent ; deux noms d'une même liste ne comptent qu'une fois."""
    histoires: dict[tuple[Tas, ...], int] = {}
    for rang, histoire in enumerate(zip(*(suites for suites, _sites in film))):
        if len(set(histoire)) > 3:
            histoires.setdefault(histoire, rang)
    return list(histoires.values())


def _paires(film: Film) -> Iterator[tuple[Vue, Vue]]:
    for une, autre in combinations(_vivantes(film), 2):
        yield Vue((une,), (1,)), Vue((autre,), (1,))


def _paires_doubles(film: Film) -> Iterator[tuple[Vue, Vue]]:
    """À la donne, une suite de chaque joueur a toutes ses cartes ; l'autre est encore vide."""
    vivantes, essayees = _vivantes(film), 0
    for une, autre in combinations(vivantes, 2):
        cliches = _monter(film, (Vue((une,), (1,)), Vue((autre,), (1,))))
        for donne in [cliches[rang].tas for rang in fins_de_donne(cliches)[-1:]]:
            suites = next(s for s, _sites in film if (s[une], s[autre]) == donne)
            vides = [rang for rang in vivantes if not suites[rang]]
            for sa_suite, la_leur in permutations(vides, 2):
                if (essayees := essayees + 1) > 40:
                    return
                for sens in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                    yield Vue((une, sa_suite), sens), Vue((autre, la_leur), sens)


def _monter(film: Film, vues: tuple[Vue, Vue]) -> list[Cliche]:
    cliches = [Cliche(((), ()))]
    tirages: tuple[Site, ...] = ()
    for suites, sites in film:
        tas, tirages = (vues[0].lire(suites), vues[1].lire(suites)), tirages or sites
        if tas != cliches[-1].tas:
            cliches.append(Cliche(tas, tirages))
            tirages = ()
    return cliches


def _essayer(film: Film, paire: tuple[Vue, Vue], catalogue: Catalogue) -> Iterator[_Essai]:
    """Une note pour chaque sens et chaque lecture des cartes."""
    cliches = _monter(film, paire)
    rangs = fins_de_donne(cliches)
    if not rangs or not _se_disputent(cliches[rangs[-1] :]):
        return
    donnes = [sum(cliches[rang].tas, ()) for rang in rangs[:-3:-1]]
    lectures = envisager(catalogue, min(donnes, key=lambda donne: len(donne) % 2))
    retournes = [Cliche((gauche[::-1], droite[::-1]), sites) for (gauche, droite), sites in cliches]
    for vues, film_monte in (
        (paire, cliches),
        ((paire[0].retournee(), paire[1].retournee()), retournes),
    ):
        for forces in lectures:
            suivi = Suivi(film_monte, forces, 1, patience=_PATIENCE)
            suivi.avancer(fini=True, plis=_PLIS_ESSAYES)
            preuves, en_jeu = len(suivi.justes) - len(suivi.ecarts), suivi.rang - rangs[-1]
            note = _est_credible(suivi, forces), preuves, en_jeu
            yield note, vues, [forces, *(autre for autre in lectures if autre is not forces)]


def _se_disputent(cliches: Sequence[Cliche]) -> bool:
    """Sitôt la donne finie, une carte du bout d'un tas passe dans l'autre."""
    donne = cliches[0].tas
    premiers = [tas for tas, _sites in cliches[1:_PATIENCE]]
    return all(
        any(len(tas[place]) != len(donne[place]) for tas in premiers) for place in (0, 1)
    ) and any(
        tas[place].count(carte) > donne[place].count(carte)
        for tas in premiers
        if min(map(len, tas)) > len(donne[0]) / 2
        for place in (0, 1)
        for carte in donne[1 - place][:3] + donne[1 - place][-3:]
    )


def _est_credible(suivi: Suivi, forces: Forces) -> bool:
    """Un programme peut se tromper à chaque pli : il suffit alors que ce soient bien des plis."""
    faux = [pli for pli in suivi.ecarts if pli.prevision.poses == 1]
    if not forces.sure and 10 * len(faux) > len(suivi.justes):
        return False
    vrais = len(suivi.justes) + sum(map(_ressemble_a_un_pli, faux))
    return vrais >= _PREUVES + bool(faux) and 3 * vrais >= 2 * (len(suivi.justes) + len(faux))


def _ressemble_a_un_pli(pli: PliSuivi) -> bool:
    """L'un a perdu sa carte du dessus ; l'autre aussi, mais il en a reçu."""
    return any(
        pli.apres[place] == pli.avant[place][1:]
        and prolonge(pli.avant[1 - place][1:], pli.apres[1 - place])
        and len(pli.apres[1 - place]) >= len(pli.avant[1 - place])
        for place in (0, 1)
    )
