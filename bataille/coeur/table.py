"""La table de jeu : les tas des joueurs, et le déroulement d'un pli."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from .cartes import Carte, Donne
from .evenements import Bataille, Elimination, Evenement, Penurie, Pose, Ramassage, Retournement
from .hasard import FLUX_RAMASSAGE, Hasard
from .regles import Posee, Regles, ramasser
from .structures import File


class Table:
    def __init__(self, donne: Donne, regles: Regles, graine: int) -> None:
        self.regles = regles
        self.hasard = Hasard(graine, FLUX_RAMASSAGE)
        self.tas = {joueur: File(main) for joueur, main in enumerate(donne.mains, start=1)}
        self.en_jeu = list(self.tas)  # les joueurs qui ne sont pas éliminés
        self.plis = self.poses = self.batailles = self.enchainees = 0
        self.nulle = False

        # Ce qui ne dure que le temps d'un pli.
        self.tapis: list[Posee] = []  # dans l'ordre de la pose
        self.dernieres: dict[int, Carte] = {}  # la dernière carte posée par chacun
        self.a_sec: list[int] = []  # ceux qui ont manqué de cartes

    def est_finie(self) -> bool:
        return self.nulle or len(self.en_jeu) == 1

    def jouer_pli(self) -> Iterator[Evenement]:
        """Joue un pli entier, batailles comprises."""
        self.plis += 1
        self.tapis, self.dernieres, self.a_sec = [], {}, []

        yield self.poser(self.en_jeu, visible=True)
        en_lice = self.plus_forts(self.en_jeu)

        enchainee = False
        while len(en_lice) > 1:
            self.batailles += 1
            self.enchainees += enchainee
            enchainee = True
            yield Bataille(self.plis, tuple(en_lice))
            en_lice = yield from self.batailler(en_lice)

        if not en_lice:
            self.nulle = True
            return
        yield self.ramasser(en_lice[0])

        for joueur in tuple(self.en_jeu):
            if self.tas[joueur].est_vide():
                self.en_jeu.remove(joueur)
                yield Elimination(self.plis, joueur)

    def batailler(self, en_lice: list[int]) -> Generator[Evenement, None, list[int]]:
        """Joue une bataille et renvoie ceux qui restent en lice (personne : partie nulle)."""
        penurie = self.regles.penurie
        if penurie == "derniere" and not self.avec_cartes(en_lice):
            penurie = "perd"  # sinon, les mêmes cartes resteraient à égalité sans fin

        for visible in [False] * self.regles.cachees + [True]:
            if self.avec_cartes(en_lice) != en_lice:
                en_lice = yield from self.subir_la_penurie(en_lice, penurie)
                if len(en_lice) <= 1:
                    return en_lice
            poseurs = self.avec_cartes(en_lice)
            if poseurs:
                yield self.poser(poseurs, visible)

        for joueur in en_lice:
            if joueur not in poseurs:
                yield Retournement(self.plis, joueur, self.dernieres[joueur])
        return self.plus_forts(en_lice)

    def subir_la_penurie(
        self, en_lice: list[int], regle: str
    ) -> Generator[Penurie, None, list[int]]:
        """Quelqu'un n'a plus de carte à poser : renvoie ceux qui restent en lice."""
        for joueur in en_lice:
            if self.tas[joueur].est_vide() and joueur not in self.a_sec:
                self.a_sec.append(joueur)
                yield Penurie(self.plis, joueur, regle)
        if regle == "nul":
            return []
        if regle == "derniere":
            return en_lice
        # Il a perdu. Si tous sont à sec, les autres joueurs reprennent la bataille.
        return self.avec_cartes(en_lice) or self.avec_cartes(self.en_jeu)

    def poser(self, joueurs: list[int], visible: bool) -> Pose:
        """Jouer une carte, c'est la défiler."""
        self.poses += 1
        posees = []
        for joueur in joueurs:
            carte = self.dernieres[joueur] = self.tas[joueur].defiler()
            self.tapis.append(Posee(self.poses, joueur, carte))
            posees.append((joueur, carte))
        return Pose(self.plis, tuple(posees), visible)

    def ramasser(self, gagnant: int) -> Ramassage:
        """Gagner des cartes, c'est les enfiler sous son tas."""
        cartes = ramasser(self.tapis, gagnant, self.regles.ramassage, self.hasard)
        for carte in cartes:
            self.tas[gagnant].enfiler(carte)
        return Ramassage(self.plis, gagnant, tuple(cartes), self.tailles())

    def plus_forts(self, joueurs: list[int]) -> list[int]:
        """Ceux dont la dernière carte a la plus haute valeur ; la couleur ne compte pas."""
        record, meilleurs = -1, []
        for joueur in joueurs:
            valeur, _couleur = self.dernieres[joueur]
            if valeur > record:
                record, meilleurs = valeur, [joueur]
            elif valeur == record:
                meilleurs.append(joueur)
        return meilleurs

    def avec_cartes(self, joueurs: list[int]) -> list[int]:
        return [joueur for joueur in joueurs if not self.tas[joueur].est_vide()]

    def tailles(self) -> tuple[int, ...]:
        return tuple(map(len, self.tas.values()))
