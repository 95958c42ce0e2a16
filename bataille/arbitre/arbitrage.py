"""Faire suivre la partie par un juge par style : elle n'est fautive que si tous la rejettent."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ..coeur.regles import Regles
from .diagnostic import causes, symptomes, verdicts
from .diagnostic.verdicts import Verdict
from .observations import (
    DESSIN,
    Dos,
    Entete,
    Illisible,
    Observation,
    Paire,
    Plantage,
    Reserve,
    Silence,
)
from .preuve.juge import Juge
from .preuve.ramassages import Ramassages
from .preuve.styles import JAMAIS, envisager, jeu_probable
from .transcription.parcours import observer

_PRELUDE = 300  # les paires lues d'avance pour deviner les styles
_HISTORIQUE_MAX = 10_000  # les observations que l'on garde pour chercher la cause d'une faute
_SUITE = 500  # celles que l'on lit encore après une faute, pour la même raison
_PREUVES = 8  # les comptes justes qu'il faut pour croire à des mains inégales
_AVANCE = 4  # les paires qu'un écran de titre doit expliquer en plus pour qu'on y croie
_RONDE = 200  # on regarde si la partie boucle toutes les _RONDE observations


def arbitrer(
    lignes: Iterable[str],
    jeu: int | None = None,
    cachees: int | None = None,
    max_plis: int = Regles.max_plis,
    tout_lire: bool = False,
) -> Verdict:
    """Juge une transcription. Sauf si `tout_lire`, la lecture s'arrête quand la partie boucle."""
    arbitrage = _Arbitrage(observer(lignes), jeu, cachees)
    arbitrage.suivre(max_plis, tout_lire)
    return arbitrage.conclure(max_plis)


class _Arbitrage:
    def __init__(self, vues: Iterator[Observation], jeu: int | None, cachees: int | None) -> None:
        prelude = _lire_le_prelude(vues)
        self.suite = chain(prelude, vues)
        self.jeu = jeu_probable(prelude)
        self.de_jouer = any(isinstance(vue, Entete) for vue in prelude)
        self.avec_des_dos = any(isinstance(vue, Dos) for vue in prelude)
        self.juges = [Juge(style) for style in envisager(prelude, jeu, cachees)]
        self.en_lice = self.juges
        self.ramassages: dict[Juge, Ramassages] = {}
        self.historique: list[Observation] = []
        self.plantage: Plantage | None = None
        self.silence: Silence | None = None
        self.reserve: Reserve | None = None

    def suivre(self, max_plis: int, tout_lire: bool) -> None:
        for rang, vue in enumerate(self.suite, start=1):
            ont_lu = (juge.autre_partie or juge.a_lu(max_plis) for juge in self.en_lice)
            if isinstance(vue, Paire) and all(ont_lu):
                return
            self._noter(vue)
            for juge in self.en_lice:
                juge.observer(vue)
                if juge.faute:
                    self.en_lice = [autre for autre in self.en_lice if autre is not juge]
            # Un mauvais style peut vider un tas par hasard : seule une fin annoncée arrête tout.
            if not self.en_lice or any(j.autre_partie and j.fin_annoncee for j in self.en_lice):
                return
            if rang % _RONDE == 0 and self._boucle_constatee() and not tout_lire:
                return

    def conclure(self, max_plis: int) -> Verdict:
        self.en_lice = [juge for juge in self.en_lice if _partage_etabli(juge)]
        if self.en_lice:
            juge = self._meilleur()
            return verdicts.sans_contradiction(
                juge, self._relever(juge), self.historique, self.plantage, self.silence, max_plis
            )
        juge = self._dernier_dementi()
        complet = len(self.historique) < _HISTORIQUE_MAX
        for rang, vue in enumerate(self.suite):
            self._noter(vue)
            if rang >= _SUITE and not self.de_jouer:  # `jouer` ne cite sa donne qu'à la fin
                break
        if self.reserve and self.reserve.ligne <= juge.cede_a():
            return verdicts.sous_reserve(juge, self.reserve)
        if reprise := symptomes.reprise(self.historique, juge.cede_a()):
            return verdicts.sous_reserve(juge, reprise)
        trouvees = causes.chercher(juge, self.historique) if complet else {}
        if "comptes" in trouvees:  # on cite le compte faux, non la carte qui dément un autre style
            juge = next((j for j in self.juges if j.faute and j.style == trouvees["comptes"]), juge)
        return verdicts.fautive(juge, list(trouvees))

    def _dernier_dementi(self) -> Juge:
        """La première étape impossible est celle où cède le dernier style vraisemblable."""
        dementis = _sans_faux_decor([juge for juge in self.juges if juge.faute])
        return max(dementis, key=lambda j: (self._vraisemblable(j), j.cede_a(), self._prefere(j)))

    def _noter(self, vue: Observation) -> None:
        if len(self.historique) < _HISTORIQUE_MAX:
            self.historique.append(vue)
        if isinstance(vue, Plantage):
            self.plantage = vue
        elif isinstance(vue, Silence):
            self.silence = vue
        elif isinstance(vue, Reserve):
            self.reserve = vue
        elif isinstance(vue, Illisible) and not self.reserve:
            en_dessins = self.juges[0].style.sources[0] == DESSIN
            if vue.source == DESSIN or not en_dessins:
                self.reserve = Reserve(vue.ligne, verdicts.illisible(vue))

    def _relever(self, juge: Juge) -> Ramassages:
        """La plupart des juges cèdent avant la première ronde : on s'épargne leurs ramassages."""
        if juge not in self.ramassages:
            self.ramassages[juge] = Ramassages(juge.style)
        self.ramassages[juge].relever(juge.a_relever)
        return self.ramassages[juge]

    def _boucle_constatee(self) -> bool:
        periodes = [self._relever(juge).periode_constatee() for juge in self.en_lice]
        return any(periode and not j.penurie for j, periode in zip(self.en_lice, periodes))

    def _meilleur(self) -> Juge:
        """Celui des juges en lice dont la lecture est la plus naturelle."""
        return max(
            _sans_faux_decor(self.en_lice),
            key=lambda j: (
                self._vraisemblable(j),
                self._prefere(j),
                j.lues,
                j.a_sec,
            ),
        )

    def _vraisemblable(self, juge: Juge) -> tuple[bool, ...]:
        """Une lecture inhabituelle doit avoir fait ses preuves pour servir au verdict."""
        return _partage_etabli(juge), juge.style.jeu == self.jeu, juge.lues >= juge.style.preambule

    def _prefere(self, juge: Juge) -> tuple[bool, int]:
        plis_muets = juge.plis - juge.en_bataille - juge.plis_annonces if juge.plis_annonces else 0
        return self.avec_des_dos and juge.style.devoilees == JAMAIS, -plis_muets


def _sans_faux_decor(juges: list[Juge]) -> list[Juge]:
    """Sauter la première paire retarde un peu toute faute : ce n'est pas la preuve d'un décor."""
    seuil = max((juge.lues + _AVANCE for juge in juges if juge.style.preambule != 1), default=-1)
    return [juge for juge in juges if juge.style.preambule != 1 or juge.lues > seuil]


def _partage_etabli(juge: Juge) -> bool:
    gauche, droite = juge.style.tailles
    return gauche == droite or juge.comptes.verifies >= _PREUVES


def _lire_le_prelude(vues: Iterator[Observation]) -> list[Observation]:
    prelude: list[Observation] = []
    paires = 0
    for vue in vues:
        if not paires and len(prelude) >= _HISTORIQUE_MAX // 2:
            prelude.clear()  # tant de texte sans une carte ne fait pas partie du jeu
        prelude.append(vue)
        paires += isinstance(vue, Paire)
        if paires == _PRELUDE or len(prelude) == _HISTORIQUE_MAX:
            break
    if not paires:
        raise verdicts.aucune_carte(prelude)
    return prelude
