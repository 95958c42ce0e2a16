"""Reconnaître l'ordre de ramassage d'un programme, et prouver qu'il fait boucler la partie."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from ...coeur.cartes import Donne
from ...coeur.hasard import FLUX_RAMASSAGE, Hasard
from ...coeur.partie import Partie
from ...coeur.regles import RAMASSAGES, Posee, Regles, ramasser
from ..observations import CACHEE, JEUX, NUMERO_DU_JOKER, Pli, valeur
from .styles import Style

_PAS_PLUS_FORTE = -2  # une carte inconnue, mais rangée sous une autre qui la vaut au moins
_INCONNUES_MAX = 4  # au-delà, il y aurait trop de positions à essayer
_PREUVES_MIN = 24  # les cartes revenues à l'heure dite : le hasard n'en fait guère autant
_MEMOIRE = 2**19  # en octets, à raison de deux par pli sans bataille
_FIN_DU_PLI = 255

_HABITUDES = {
    (True, True): "la carte du gagnant d'abord",
    (False, False): "la carte du perdant d'abord",
    (True, False): "la carte du joueur 1 d'abord",
    (False, True): "la carte du joueur 2 d'abord",
}


class RamassageSuppose:
    """Les deux tas, carte par carte, si le programme emploie ce ramassage."""

    def __init__(self, nom: str, style: Style) -> None:
        self.nom, self.style = nom, style
        self.tas = [deque([CACHEE] * taille) for taille in style.tailles]
        self.preuves = 0
        self._plafonds = [NUMERO_DU_JOKER, NUMERO_DU_JOKER]

    def suivre(self, poses: Sequence[tuple[int, int]], gagnant: int) -> bool:
        """Joue ce pli ; rend False s'il dément le ramassage."""
        tapis: list[int] = []
        for pose in poses:
            for place, carte in enumerate(pose):
                prevue = self.tas[place].popleft()
                if prevue != _PAS_PLUS_FORTE:
                    self._plafonds[place] = NUMERO_DU_JOKER
                if carte == CACHEE:
                    carte = max(prevue, CACHEE)
                elif prevue == carte:
                    self.preuves += 1
                elif prevue >= 0 or not self._decouvrir(place, carte, tapis):
                    return False
                tapis.append(carte)
        if self.nom != "decroissant":
            gagnees = [tapis[k] for k in _ordre(self.nom, gagnant, (0,) * len(tapis))]
        elif CACHEE in tapis:
            gagnees = [CACHEE] + [_PAS_PLUS_FORTE] * (len(tapis) - 1)
        else:
            gagnees = [tapis[k] for k in _ordre(self.nom, gagnant, tuple(map(valeur, tapis)))]
        self.tas[gagnant - 1].extend(gagnees)
        return True

    def _decouvrir(self, place: int, carte: int, tapis: list[int]) -> bool:
        ailleurs = sum(cartes.count(carte) for cartes in (*self.tas, tapis))
        plafond, self._plafonds[place] = self._plafonds[place], carte
        return ailleurs <= (carte == NUMERO_DU_JOKER) and valeur(carte) <= valeur(plafond)

    def periode(self) -> int | None:
        """La période de la boucle où mène ce ramassage ; None si elle n'est pas certaine.

        Le moteur joue la suite, qui doit boucler quelles que soient les cartes inconnues.
        """
        jeu = Counter(min(carte, NUMERO_DU_JOKER) for carte in JEUX[self.style.jeu])
        inconnues = list((jeu - Counter(self.tas[0] + self.tas[1])).elements())
        if len(inconnues) > _INCONNUES_MAX or self.preuves < _PREUVES_MIN:
            return None
        regles = Regles("54", cachees=self.style.cachees, ramassage=self.nom)
        periodes = []
        for valeurs in sorted(set(permutations(map(valeur, inconnues)))):
            a_placer = iter(valeurs)
            mains = tuple(
                tuple((valeur(carte) if carte >= 0 else next(a_placer), None) for carte in tas)
                for tas in self.tas
            )
            cycle = Partie(Donne(mains, regles.jeu), regles).jouer().cycle
            if not cycle:
                return None
            periodes.append(cycle.periode)
        return min(periodes)


@lru_cache(maxsize=1024)
def _ordre(nom: str, gagnant: int, valeurs: tuple[int, ...]) -> list[int]:
    """Les rangs de pose des cartes, dans l'ordre où elles sont ramassées."""
    # Le rang voyage à la place de la couleur, dont aucun ramassage ne tient compte.
    tapis = [Posee(k // 2, k % 2 + 1, (v, k)) for k, v in enumerate(valeurs)]
    return [k or 0 for _v, k in ramasser(tapis, gagnant, nom, Hasard(0, FLUX_RAMASSAGE))]


class RamassagesPossibles:
    """Les ramassages fixes qui expliquent encore tout ce qui a été montré."""

    def __init__(self, style: Style) -> None:
        self.supposes = [
            RamassageSuppose(nom, style) for nom, ordre in RAMASSAGES.items() if ordre.cle
        ]
        self._jeu = style.jeu
        self._valeurs = bytearray()  # celles de chaque pose

        # Beaucoup de programmes ont leur ordre à eux : on l'apprend sur les plis sans bataille.
        self._gagnantes = [deque([CACHEE] * taille) for taille in style.tailles]
        self._la_sienne_d_abord: tuple[set[bool], set[bool]] = (set(), set())

    def relever(self, plis: list[Pli]) -> None:
        """Étudie ces plis, et vide la liste."""
        for pli in plis:
            self._suivre(*pli)
        plis.clear()

    def _suivre(self, poses: Sequence[tuple[int, int]], gagnant: int) -> None:
        if self.supposes:
            self.supposes = [suppose for suppose in self.supposes if suppose.suivre(poses, gagnant)]
        self._valeurs.extend([16 * (valeur(a) + 1) + valeur(b) + 1 for a, b in poses])
        self._valeurs.append(_FIN_DU_PLI)
        if len(self._valeurs) > _MEMOIRE:
            del self._valeurs[: _MEMOIRE // 2]
        for pose in poses:
            for place, carte in enumerate(pose):
                gagnante = self._gagnantes[place].popleft()
                if CACHEE not in (gagnante, carte):
                    self._la_sienne_d_abord[place].add(carte == gagnante)
        repere = poses[0][gagnant - 1] if len(poses) == 1 else CACHEE
        self._gagnantes[gagnant - 1].extend([repere] + [CACHEE] * (2 * len(poses) - 1))

    def reconnus(self) -> list[str]:
        """Les noms des ramassages qui conviennent ; « hasard » si l'ordre varie.

        La liste est vide tant qu'aucune carte gagnée n'est revenue.
        """
        if any(len(ordres) > 1 for ordres in self._la_sienne_d_abord):
            return ["hasard"]
        return [suppose.nom for suppose in self.supposes] if any(self._la_sienne_d_abord) else []

    def habitude(self) -> str:
        """L'ordre constaté hors bataille, s'il est fixe et que les deux joueurs l'ont montré."""
        gauche, droite = self._la_sienne_d_abord
        return _HABITUDES[min(gauche), min(droite)] if len(gauche) == len(droite) == 1 else ""

    def periode_constatee(self) -> int | None:
        """La période de la boucle, si le texte l'a parcourue en entier puis recommencée."""
        fenetre = 8 * self._jeu  # de quoi voir défiler plusieurs fois toute la position
        if len(self._valeurs) <= fenetre or not self.habitude():
            return None
        retour = self._valeurs.rfind(self._valeurs[-fenetre:], 0, -1)
        return self._valeurs.count(_FIN_DU_PLI, retour + fenetre) if retour >= 0 else None

    def periode(self) -> int | None:
        """La période de la boucle où la partie est prise, ou vers laquelle elle se dirige."""
        periodes = [suppose.periode() for suppose in self.supposes]
        return periodes[0] if periodes and all(periodes) else self.periode_constatee()
