"""Une partie : une donne et des règles, qui donnent des événements. Elle n'affiche rien."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from .boucles import Eclaireur, jouer_sans_boucler
from .cartes import Carte, Donne, cartes_du_jeu, distribuer, former_donne, melanger
from .erreurs import refus, usage, verifier_entier
from .evenements import Cycle, Evenement, Resultat
from .hasard import GRAINE_MAX, tirer_graine
from .regles import Regles
from .table import Table


@usage("Partie(regles=Regles(jeu=52), graine=7)")
class Partie:
    """`for evenement in partie` montre tout ce qui s'y passe ; `jouer()` n'en donne que la fin.

    Sans donne, le jeu est mélangé d'après la graine, puis distribué. Une partie se
    rejoue autant de fois qu'on veut, toujours à l'identique.
    """

    def __iter__(self) -> Iterator[Evenement]:
        """Joue des plis jusqu'à ce que quelqu'un ait gagné."""
        table = self._installer()
        eclaireur = Eclaireur(self._installer, self.regles.max_plis)  # arrête une partie sans fin
        while not table.est_finie() and eclaireur.laisse_continuer(table):
            yield from table.jouer_pli()
        yield _resultat(table, eclaireur.cycle)

    @usage("Partie(graine=7).jouer()")
    def jouer(self) -> Resultat:
        return _resultat(*jouer_sans_boucler(self._installer, self.regles.max_plis))

    def __init__(
        self,
        donne: Donne | Iterable[Iterable[Carte]] | None = None,
        regles: Regles | None = None,
        graine: int | None = None,
    ) -> None:
        if not regles or regles is cast(object, Regles):
            regles = Regles()
        if not isinstance(regles, Regles):
            conseil = "l'appel complet est Partie([main1, main2], regles, graine)"
            raise refus("regles", regles, 'de la forme Regles(ramassage="pose")', conseil)
        if graine is None:
            sans_hasard = donne is not None and regles.ramassage != "hasard"
            graine = 0 if sans_hasard else tirer_graine()
        graine = verifier_entier("graine", graine, 0, GRAINE_MAX)
        if donne is None:
            donne = distribuer(melanger(cartes_du_jeu(regles.jeu), graine), regles.joueurs)
        if not isinstance(donne, Donne):
            donne = former_donne(donne, regles.jeu)
        if regles.joueurs == Regles.joueurs != len(donne.mains):  # la donne compte les joueurs
            regles = replace(regles, joueurs=len(donne.mains))
        donne.verifier_les_joueurs(regles.joueurs)
        self.donne, self.regles, self.graine = donne, regles, graine

    def _installer(self) -> Table:
        return Table(self.donne, self.regles, self.graine)

    def __repr__(self) -> str:
        return f"Partie({self.donne}, {self.regles}, graine={self.graine})"


def _resultat(table: Table, cycle: Cycle | None) -> Resultat:
    if table.est_finie():
        issue = "nulle" if table.nulle else "victoire"
    else:
        issue = "infinie" if cycle else "interrompue"
    return Resultat(
        issue=issue,
        gagnant=table.en_jeu[0] if issue == "victoire" else None,
        plis=table.plis,
        poses=table.poses,
        batailles=table.batailles,
        enchainees=table.enchainees,
        penurie=bool(table.a_sec),
        cycle=cycle,
        tas=tuple(tuple(tas) for tas in table.tas.values()),
    )
