"""Une partie : une donne et des règles, qui donnent des événements. Elle n'affiche rien."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .boucles import jouer_sans_boucler
from .cartes import Carte, Donne, cartes_du_jeu, distribuer, former_donne, melanger
from .erreurs import ErreurBataille, verifier_entier
from .evenements import Evenement, Resultat
from .hasard import GRAINE_MAX, tirer_graine
from .regles import Regles
from .table import Table


class Partie:
    """`jouer()` donne le résultat ; `for evenement in partie` montre tout ce qui s'y passe.

    Sans donne, le jeu est mélangé d'après la graine, puis distribué. Une partie se
    rejoue autant de fois qu'on veut, toujours à l'identique.
    """

    def __init__(
        self,
        donne: Donne | Iterable[Iterable[Carte]] | None = None,
        regles: Regles | None = None,
        graine: int | None = None,
    ) -> None:
        regles = regles or Regles()
        if graine is None:
            sans_hasard = donne is not None and regles.ramassage != "hasard"
            graine = 0 if sans_hasard else tirer_graine()
        verifier_entier("graine", graine, 0, GRAINE_MAX)
        if donne is None:
            donne = distribuer(melanger(cartes_du_jeu(regles.jeu), graine), regles.joueurs)
        if not isinstance(donne, Donne):
            donne = former_donne(donne, regles.jeu)
        if regles.joueurs != len(donne.mains):
            if regles.joueurs != Regles.joueurs:
                raise ErreurBataille(
                    f"la donne a {len(donne.mains)} mains pour {regles.joueurs} joueurs"
                )
            regles = replace(regles, joueurs=len(donne.mains))
        self.donne, self.regles, self.graine = donne, regles, graine

    def jouer(self) -> Resultat:
        return self._jouer_jusqu_a(self.regles.max_plis)

    def __iter__(self) -> Iterator[Evenement]:
        # Une partie infinie doit s'arrêter au bon pli : on regarde donc la suite à l'avance,
        # par tranches, pour qu'une très longue partie commence sans attendre.
        table = self._installer()
        while True:
            horizon = min(100 * table.plis + 10_000, self.regles.max_plis)
            resultat = self._jouer_jusqu_a(horizon)
            while table.plis < resultat.plis:
                yield from table.jouer_pli()
            if resultat.issue != "interrompue" or horizon == self.regles.max_plis:
                yield resultat
                return

    def _installer(self) -> Table:
        return Table(self.donne, self.regles, self.graine)

    def _jouer_jusqu_a(self, max_plis: int) -> Resultat:
        table, cycle = jouer_sans_boucler(self._installer, max_plis)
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

    def __repr__(self) -> str:
        return f"Partie({self.donne}, {self.regles}, graine={self.graine})"
