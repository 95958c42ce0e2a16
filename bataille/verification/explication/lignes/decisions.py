"""Les lignes qui décident de la suite : comparaisons, tests et boucles."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...execution.mouvements import Pas
from ...execution.tas.plis import PartieSuivie
from ...source.blocs import derniere
from ...source.lieux import Lieu
from ...source.syntaxe import Instruction
from ..passage import Boucle, Passage, appelants, lieu_de

# En constantes : de quoi nommer le valet, la dame, le roi et l'as. À deux, une ligne ordinaire
# passe pour la table, dans fautifs/dame_et_roi_de_meme_valeur.py.
_TABLE_MIN = 4


def comparaison(passage: Passage) -> Iterator[Lieu]:
    """Celles d'avant la décision, la dernière d'abord ; si certaines lisent des cartes, elles."""
    recents = reversed(passage.pas[: passage.decision + 1])
    tests = [pas for pas in recents if _compare_des_valeurs(passage.instruction(pas))]
    sur_des_cartes = [pas for pas in tests if passage.lit(pas, [*pas.cartes, *pas.suites])]
    for pas in sur_des_cartes or tests:
        lieu = lieu_de(pas)
        yield lieu
        if lieu.fonction and lieu.fonction.startswith("__"):  # dans __gt__ : qui a écrit « > » ?
            yield from appelants(pas)[:1]


def _compare_des_valeurs(instruction: Instruction) -> bool:
    return instruction.compare and not instruction.mesure and "type" not in instruction.lus


def condition(passage: Passage) -> Iterator[Lieu]:
    """Les tests de la taille d'un tas, ou de ce qu'une fonction en a dit, le dernier d'abord."""
    fin = passage.partie.fin
    interrompues = fin.appels if fin.erreur else ()
    for pas in reversed(passage.pas):
        lieu = lieu_de(pas)
        if lieu in interrompues or not _teste_un_tas(passage, pas):
            continue
        if not passage.est_dans_un_intermediaire(lieu):
            yield lieu


def _teste_un_tas(passage: Passage, pas: Pas) -> bool:
    instruction = passage.instruction(pas)
    if not (instruction.teste and instruction.lus) or passage.lit(pas, pas.cartes):
        return False
    return instruction.mesure or passage.lit(pas, pas.suites) or not instruction.compare


class _Table(NamedTuple):
    """Une instruction qui énumère des valeurs. Ses champs sont dans l'ordre qui sert à la trier."""

    lue: bool  # le pli a lu la variable qu'elle remplit
    chiffree: bool
    lieu: Lieu


def table_des_valeurs(passage: Passage) -> Iterable[Lieu]:
    """Si seules quelques valeurs sont mal classées : la table que lit le test, ou qui les nomme."""
    if not (passage.faits.memes_valeurs and passage.suivi):
        return ()
    jusqu_a_la_decision = passage.pas[: passage.decision + 1]
    lus = {nom for pas in jusqu_a_la_decision for nom in passage.instruction(pas).lus}
    mots = _noms_des_valeurs_comparees(passage, passage.suivi)
    programme = passage.code.programme
    tables = set()
    for fichier in programme.ses_fichiers():
        for instruction in programme.instructions(fichier).values():
            table = _lire_une_table(instruction, fichier, lus, mots)
            if table:
                tables.add(table)
    return [table.lieu for table in sorted(tables, reverse=True)]


def _noms_des_valeurs_comparees(passage: Passage, suivi: PartieSuivie) -> set[str]:
    """Ceux que le programme donne aux deux cartes qui devaient décider du pli."""
    dues = passage.faits.dues
    cartes = [tas[dues - 1] for tas in passage.contradiction.avant if 0 < dues <= len(tas)]
    noms_par_carte = map(suivi.regle.valeurs.mots, cartes)
    return {noms[0] for noms in noms_par_carte if noms}


def _lire_une_table(
    instruction: Instruction, fichier: str, lus: set[str], mots: set[str]
) -> _Table | None:
    constantes = [noeud for noeud in instruction.parties if isinstance(noeud, ast.Constant)]
    if len(constantes) < _TABLE_MIN:
        return None
    nommees = [constante for constante in constantes if constante.value in mots]
    lue = bool(instruction.ecrits & lus)
    chiffree = _compter_les_entiers(constantes) >= _TABLE_MIN
    if len(nommees) > 1 or (lue and chiffree):
        derniere = (nommees or constantes)[-1]
        return _Table(lue, chiffree, Lieu(fichier, derniere.lineno))
    return None


def _compter_les_entiers(constantes: list[ast.Constant]) -> int:
    return sum(type(constante.value) is int for constante in constantes)  # True n'en est pas un


def boucle(passage: Passage) -> Iterator[Lieu]:
    """Celle qui ne finit pas, puis celles qui entourent le dernier tirage."""
    fin = passage.partie.fin
    if fin.genre == "boucle" and fin.appels:
        yield fin.appels[0]
    yield from (autour.lieu for autour in passage.boucles())


def sortie(passage: Passage) -> Iterator[Lieu]:
    """Les tests exécutés dans la boucle des plis, le dernier d'abord."""
    boucles = passage.boucles()
    if not boucles:
        return
    des_plis = boucles[-1]
    for pas in reversed(passage.pas):
        instruction, lieu = passage.instruction(pas), lieu_de(pas)
        teste = instruction.teste or instruction.noeud is des_plis.noeud
        if teste and _est_dans(pas, des_plis) and not passage.est_dans_un_intermediaire(lieu):
            yield lieu


def _est_dans(pas: Pas, autour: Boucle) -> bool:
    """Vrai si sa ligne, ou l'une de celles qui l'ont appelée, est dans cette boucle."""
    lignes = range(autour.lieu.ligne, derniere(autour.noeud) + 1)
    return any(lieu.fichier == autour.lieu.fichier and lieu.ligne in lignes for lieu in pas.appels)
