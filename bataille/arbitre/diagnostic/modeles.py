"""Les bogues courants, chacun écrit comme un juge dont une règle est fausse."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ...coeur.cartes import VALEURS
from ..observations import NUMERO_DU_JOKER, Annonce, Compte, Paire, valeur
from ..preuve.juge import Juge
from ..preuve.paquets import Incoherence, Paquet, Paquets
from ..preuve.styles import Style


class SurLeDessus(Juge):
    def ramasser(self) -> None:
        super().ramasser()
        self.paquets.tas[self.gagnant - 1].rotate()


class EgaliteJetee(Juge):
    def batailler(self, ligne: int) -> None:
        self.paquets.hors_jeu.append(self.paquets.lever_le_tapis(self.plis))


class EgaliteRendue(Juge):
    def batailler(self, ligne: int) -> None:
        self.paquets.lever_le_tapis(self.plis)
        for place, carte in enumerate(self.poses[-1]):
            bit = 1 << carte + place * (carte == NUMERO_DU_JOKER)
            self.paquets.enfiler(place, Paquet(1, bit, bit, self.plis))


class Departage(Juge):
    """Pas de bataille : l'ordre des couleurs décide, ou bien la place du joueur."""

    def __init__(self, style: Style, couleurs: Sequence[int], favori: int = 1) -> None:
        super().__init__(style)
        self._couleurs, self._favori = couleurs, favori

    def departager(self, gauche: int, droite: int) -> int:
        ecart = self._couleurs[gauche % 4] - self._couleurs[droite % 4]
        par_la_couleur = self._favori if ecart == 0 else 1 if ecart > 0 else 2
        return super().departager(gauche, droite) or par_la_couleur


class BatailleUnique(Juge):
    """Un `if` au lieu d'un `while` : la seconde égalité profite toujours au même joueur."""

    def __init__(self, style: Style, favori: int) -> None:
        super().__init__(style)
        self._favori = favori

    def departager(self, gauche: int, droite: int) -> int:
        return super().departager(gauche, droite) or self._favori * self.en_bataille


class BatailleSansFin(Juge):
    """La boucle de la bataille compare toujours les deux premières cartes."""

    def departager(self, gauche: int, droite: int) -> int:
        return 0 if self.en_bataille else super().departager(gauche, droite)


class CartesPerdues(Juge):
    """Le gagnant n'enfile qu'une partie du tapis, sans qu'on sache laquelle."""

    def __init__(self, style: Style, sans_bataille: int, avec_bataille: int) -> None:
        super().__init__(style)
        self._gardees = sans_bataille, avec_bataille  # un nombre négatif compte les oubliées

    def ramasser(self) -> None:
        tapis = self.paquets.lever_le_tapis(self.plis)
        gardees = self._gardees[tapis.taille > 2] % tapis.taille or tapis.taille
        if gardees < tapis.taille:
            self.paquets.hors_jeu.append(Paquet(tapis.taille - gardees, tapis.possibles))
            tapis = Paquet(gardees, tapis.possibles, 0, self.plis)
        self.paquets.enfiler(self.gagnant - 1, tapis)


class _PaquetsAvecDoubles(Paquets):
    """Des tas où une carte peut être doublée : la voir ici ne l'exclut pas d'ailleurs."""

    doubles = False  # tant que le bogue n'en a pas créé, une carte ne sort qu'une fois d'un paquet

    def poser(self, place: int, carte: int) -> None:
        bits = (0b11 if carte == NUMERO_DU_JOKER else 1) << carte
        if not self.tas[place][0].possibles & bits:
            raise Incoherence("", "")
        if (
            not self.tas[place][0].pli and carte != NUMERO_DU_JOKER
        ):  # la donne, elle, est sans doublon
            for paquet in self._tous():
                paquet.possibles &= ~bits
        elif not self.doubles and carte != NUMERO_DU_JOKER:
            self.tas[place][0].possibles &= ~bits
        self._vers_le_tapis(place, bits, 0)

    def _deduire(self) -> bool:
        return True


class _AvecDoubles(Juge):
    def __init__(self, style: Style) -> None:
        super().__init__(style)
        self.paquets: _PaquetsAvecDoubles = _PaquetsAvecDoubles(style.jeu, style.tailles)

    def est_un_rappel(self, paire: Paire) -> bool:
        # Avec des doubles, deux cartes du dernier tapis peuvent vraiment se retrouver.
        return paire.source != self.style.sources[0] and super().est_un_rappel(paire)


class CarteDoublee(_AvecDoubles):
    """Hors bataille, le gagnant enfile deux fois la carte que `choisir` désigne."""

    def __init__(self, style: Style, choisir: Callable[[tuple[int, int]], int]) -> None:
        super().__init__(style)
        self.paquets.doubles = True
        self._choisir = choisir

    def ramasser(self) -> None:
        if len(self.poses) == 1:
            self.paquets.tapis.possibles = 1 << self._choisir(self.poses[0])
        super().ramasser()


class TapisGarde(_AvecDoubles):
    """La liste des cartes à gagner n'est jamais vidée.

    Elle reçoit les cartes de chaque pli, ou seulement celles des batailles, avec ou sans la
    paire qui les tranche ; elle est redonnée à chaque pli, ou seulement après une bataille.
    """

    def __init__(self, style: Style, recoit: str, a_chaque_pli: bool) -> None:
        super().__init__(style)
        self._recoit, self._a_chaque_pli = recoit, a_chaque_pli
        self.paquets.hors_jeu = [Paquet()]

    def ramasser(self) -> None:
        tapis, restes = self.paquets.lever_le_tapis(self.plis), self.paquets.hors_jeu[0]
        bataille = tapis.taille > 2
        cumul = Paquet(
            tapis.taille + restes.taille, tapis.possibles | restes.possibles, 0, self.plis
        )
        if bataille or self._recoit == "tout":
            restes.taille = cumul.taille - 2 * (self._recoit == "enjeu")
            restes.possibles = cumul.possibles
        gain = cumul if bataille or self._a_chaque_pli else tapis
        self.paquets.doubles |= gain.taille > tapis.taille
        self.paquets.enfiler(self.gagnant - 1, gain)


class AnnoncesFausses(Juge):
    def lire_l_annonce(self, annonce: Annonce) -> None:
        """Ignore l'annonce."""


class PlusFaible(AnnoncesFausses):
    """La plus faible carte emporte le pli : toujours, ou seulement dans une bataille."""

    def __init__(self, style: Style, toujours: bool) -> None:
        super().__init__(style)
        self._toujours = toujours

    def departager(self, gauche: int, droite: int) -> int:
        inverse = self._toujours or self.en_bataille
        return super().departager(*((droite, gauche) if inverse else (gauche, droite)))


class AutreOrdre(Juge):
    """Les valeurs sont comparées dans cet ordre-ci, de la plus faible à la plus forte."""

    def __init__(self, style: Style, ordre: Sequence[str]) -> None:
        super().__init__(style)
        self._rangs = [ordre.index(nom) for nom in VALEURS["54"]]

    def departager(self, gauche: int, droite: int) -> int:
        return super().departager(4 * self._rangs[valeur(gauche)], 4 * self._rangs[valeur(droite)])


class ComptesFaux(Juge):
    def lire_le_compte(self, compte: Compte) -> None:
        """Ignore le compte."""
