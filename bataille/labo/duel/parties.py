"""Mener chaque partie jusqu'à sa fin, à la preuve qu'elle boucle, ou à `max_plis`."""

from __future__ import annotations

from collections.abc import Iterator

from ..criteres import Fiche
from ..experience import Experience
from .donnes import donner
from .table import Duel


def jouer_a_deux(experience: Experience, numeros: range) -> Iterator[Fiche | None]:
    """Une fiche par partie. None la laisse au cœur : c'est une boucle dont on veut le pli exact.

    Quand on ne le veut pas, les comptes d'une partie infinie peuvent couvrir plusieurs tours.
    """
    regles, l_as = experience.regles, experience.valeur_de_l_as
    au_pli_pres = experience.criteres and experience.criteres.mesure_les_boucles
    for k, (un, deux, graine) in zip(numeros, donner(experience, numeros)):
        duel, gagnant = Duel(un, deux, regles, graine), None
        boucle = _jouer_sans_boucler(duel, 2 * (len(un) + len(deux)))
        if not all(duel.tas):
            gagnant = 1 if duel.tas[0] else 2 if duel.tas[1] else None
            issue = "victoire" if gagnant else "nulle"
        elif boucle or _est_deja_passe_par_la(duel, Duel(un, deux, regles, graine)):
            issue = "infinie"
        else:
            issue = "interrompue"
        comptes = duel.de_suite, duel.plis, duel.poses, duel.batailles, duel.enchainees
        fiche = Fiche(k, issue, gagnant, un.count(l_as), *comptes)
        yield None if au_pli_pres and issue == "infinie" else fiche


def _jouer_sans_boucler(duel: Duel, pas: int) -> bool:
    """Vrai si une position revient. C'est la méthode de Brent, en regardant tous les `pas` plis."""
    max_plis, jalon, prochain_jalon = duel.regles.max_plis, None, 0
    while duel.jouer(min(duel.plis + pas, max_plis)) and duel.plis < max_plis:
        if duel.tas == jalon:
            return True
        if duel.plis >= prochain_jalon and not duel.tirages:  # au hasard, un retour ne prouve rien
            jalon, prochain_jalon = (duel.tas[0][:], duel.tas[1][:]), 2 * duel.plis
    return False


def _est_deja_passe_par_la(duel: Duel, neuf: Duel) -> bool:
    """Si une boucle nous a échappé, la dernière position en fait partie : on rejoue pour voir."""
    if duel.tirages:
        return False
    while neuf.tas != duel.tas:
        neuf.jouer(neuf.plis + 1)
    return neuf.plis < duel.plis
