"""Assembler les phrases : deux cartes font une paire, deux nombres font un compte."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from ..observations import (
    COMMENTAIRE,
    DEUX_LIGNES,
    LIGNE,
    Annonce,
    Compte,
    Illisible,
    Observation,
    Paire,
    PhraseDeFin,
    valeur,
)
from .formes import MotsDesJoueurs, forme_abregee, rappels, sans_numeros
from .noms import INCONNUE
from .phrases import Phrase

_DUEL = re.compile(r"§ ?(?:contre|vs\.?|-) ?§")
_CHAINE = re.compile(r"§ ?- ?§ ?- ?§")
_COMPTE_DU_COURS = re.compile(r"\W*cartes? ?: ?#[ |,;/-]*cartes? ?: ?#\W*")
_JOUEUR = re.compile(r"@([12])")
_NUMERO_EN_SECOND = re.compile(r"[^@§]*\w ?: ?§[^@§]*@([12]) ?: ?§[^@§]*")


class Assemblage:
    """Reçoit les phrases une à une, et rend les observations qu'elles complètent."""

    def __init__(self, prelude: Iterable[Phrase]) -> None:
        avec_cartes = [phrase for phrase in prelude if phrase.cartes]
        toutes = Counter(forme_abregee(phrase.forme) for phrase in avec_cartes)
        longues = Counter(forme_abregee(p.forme) for p in avec_cartes if _est_une_liste(p))
        # Un tas affiché à chaque pli reste un tas le jour où il n'a plus que deux cartes.
        self._listes = {liste for liste, n in longues.items() if 2 * n > toutes[liste] > 1}
        self._en_attente: tuple[deque[int], deque[int]] = (deque(maxlen=54), deque(maxlen=54))
        self._rappels = rappels(avec_cartes)
        seules = [p for p in avec_cartes if len(p.cartes) == 1 and not p.commente]
        self._places = MotsDesJoueurs([p for p in seules if not self._est_ignoree(p.forme)])
        self._nombre_seul: tuple[int, Phrase] | None = None
        self.derniere_paire = 0

    def lire(self, ligne: int, phrase: Phrase) -> Iterator[Observation]:
        if phrase.cartes:
            yield from self._lire_les_cartes(ligne, phrase)
        if phrase.nette:
            for attente in self._en_attente:
                attente.clear()
        if phrase.gagnant is not None:
            yield Annonce(
                ligne, phrase.gagnant, phrase.finale, sans_numeros(phrase.forme), phrase.nette
            )
        if phrase.nombres:
            yield from self._lire_les_nombres(ligne, phrase)
        if phrase.cloture:
            yield PhraseDeFin(ligne)

    def carte_seule(
        self, ligne: int, carte: int, forme: str = "", place: int | None = None
    ) -> list[Observation]:
        """Met la carte de côté, et rend la paire quand celle de l'autre joueur est là."""
        gauche, droite = self._en_attente
        if place is None:
            place = self._places.deviner(forme)
        self._en_attente[bool(gauche) if place is None else place].append(carte)
        if not (gauche and droite):
            return []
        return [self.paire(ligne, gauche.popleft(), droite.popleft(), DEUX_LIGNES, forme)]

    def _est_ignoree(self, forme: str) -> bool:
        return forme_abregee(forme) in self._listes or sans_numeros(forme) in self._rappels

    def _lire_les_cartes(self, ligne: int, phrase: Phrase) -> Iterator[Observation]:
        cartes, forme = phrase.cartes, phrase.forme
        if self._est_ignoree(forme):
            return
        if INCONNUE in cartes:
            yield Illisible(ligne, LIGNE)
        elif len(cartes) > 2:
            if not _est_une_liste(phrase):  # une bataille racontée en une seule ligne
                for gauche, droite in _duels(forme):
                    yield self.paire(ligne, cartes[gauche], cartes[droite], LIGNE, forme)
        elif phrase.commente:
            if len(cartes) == 2:
                # « Joueur 2 gagne avec A♠ contre Q♦ » : la forte est à lui, où qu'elle soit citée.
                a_l_envers = phrase.gagnant == 2 and valeur(cartes[0]) > valeur(cartes[1])
                gauche, droite = reversed(cartes) if a_l_envers else cartes
                yield self.paire(ligne, gauche, droite, COMMENTAIRE, forme)
        else:
            yield from self._lire_une_pose(ligne, phrase)

    def _lire_une_pose(self, ligne: int, phrase: Phrase) -> Iterator[Observation]:
        cartes, forme = phrase.cartes, phrase.forme
        places = _places_citees(forme)
        if len(cartes) == 2 and (len(places) != 1 or _DUEL.search(forme)):
            gauche, droite = reversed(cartes) if places == (1, 0) else cartes
            yield self.paire(ligne, gauche, droite, LIGNE, forme)
        else:
            for carte in cartes:
                yield from self.carte_seule(ligne, carte, forme, places[0] if places else None)

    def paire(self, ligne: int, gauche: int, droite: int, source: str, forme: str) -> Paire:
        self.derniere_paire = ligne
        return Paire(ligne, (gauche, droite), source, forme)

    def _lire_les_nombres(self, ligne: int, phrase: Phrase) -> Iterator[Compte]:
        nombres, forme = phrase.nombres, phrase.forme
        precedent, self._nombre_seul = self._nombre_seul, None
        if len(nombres) == 1:
            if not precedent or precedent[0] != ligne - 1:
                self._nombre_seul = ligne, phrase
                return
            nombres, forme = precedent[1].nombres + nombres, f"{precedent[1].forme} {forme}"
        if len(nombres) == 2:
            du_cours = _COMPTE_DU_COURS.fullmatch(forme)
            yield Compte(ligne, (nombres[0], nombres[1]), "" if du_cours else forme)


def _est_une_liste(phrase: Phrase) -> bool:
    return len(phrase.cartes) > 2 and not _duels(phrase.forme)


def _duels(forme: str) -> list[tuple[int, int]]:
    """Les rangs des cartes qui s'affrontent, dans une phrase qui en nomme plus de deux."""
    rangs = [forme.count("§", 0, duel.start()) for duel in _DUEL.finditer(forme)]
    if rangs:
        return [] if _CHAINE.search(forme) else [(k, k + 1) for k in rangs]
    # « Joueur 1 pose 8♠ puis 9♠, joueur 2 pose K♥ puis A♥ »
    avant_chacune = accumulate(forme.split("§")[:-1])
    poseurs = ["".join(_JOUEUR.findall(debut)[-1:]) for debut in avant_chacune]
    gauche, droite = ([k for k, p in enumerate(poseurs) if p == joueur] for joueur in "12")
    return list(zip(gauche, droite)) if len(gauche) == len(droite) == len(poseurs) / 2 < 7 else []


@lru_cache(maxsize=256)
def _places_citees(forme: str) -> tuple[int, ...]:
    """Les places (0 ou 1) des joueurs à qui la phrase attribue ses cartes."""
    cites = tuple(int(joueur) - 1 for joueur in dict.fromkeys(_JOUEUR.findall(forme)))
    if forme.count("§") == 1:
        return cites
    if second := _NUMERO_EN_SECOND.fullmatch(forme):  # « Ordinateur : A♠, joueur 1 : Q♦ »
        return (1, 0) if second[1] == "1" else (0, 1)
    # Dans « Q♦ - A♠ : joueur 2 gagne », le joueur cité n'est pas celui qui pose.
    if not 0 <= forme.find("@") < forme.rfind("§"):
        return ()
    if forme.find("@") < forme.find("§"):
        return cites[: len(set(_JOUEUR.findall(forme[: forme.rfind("§")])))]
    return cites if len(cites) == 2 else ()
