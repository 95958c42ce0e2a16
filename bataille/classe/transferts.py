"""Une note tapée sur un rendu, avant de savoir à qui il est, passe à ses élèves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .classe import Classe, Eleve, Rendu, Saisie
from .equipes import choisir_l_equipe, equipe_notee, liberer, nouvelle_equipe


def ceder(classe: Classe, rendu: Rendu, partant: Eleve, eleves: Sequence[Eleve]) -> None:
    """La ligne qui ne tenait qu'à ce rendu disparaît, et laisse sa note à ces élèves.

    Si l'un d'eux a déjà une note ou un commentaire, rien ne change : les deux lignes restent.
    """
    if any(map(classe.est_evalue, eleves)):
        return
    equipe = _ceder_l_equipe(classe, rendu, partant, eleves)
    pour_chacun, en_commun = partant.saisie, replace(partant.saisie, rendu=None, points={})
    if en_commun and len(eleves) > 1 and not equipe:  # c'était la note de tout un groupe
        rendu.equipe = equipe = nouvelle_equipe(classe)
        classe.equipes[equipe], pour_chacun = en_commun, Saisie(points=partant.saisie.points)
    for eleve in eleves if pour_chacun else ():
        eleve.saisie = replace(pour_chacun, travail=None, rendu=rendu.numero)
    if equipe:
        classe.equipes[equipe].travail = None
    if not partant.equipe_choisie:
        liberer(eleves)
    classe.eleves.remove(partant)


def _ceder_l_equipe(
    classe: Classe, rendu: Rendu, partant: Eleve, eleves: Sequence[Eleve]
) -> int | None:
    """Rend l'équipe, choisie ou notée, qui passe à ces élèves."""
    if partant.equipe_choisie:
        for eleve in eleves:
            choisir_l_equipe(classe, eleve, partant.equipe)
        return partant.equipe
    if classe.saisie_de_l_equipe(partant):
        rendu.equipe = partant.equipe
    return equipe_notee(classe, rendu)


def partager(classe: Classe, rendu: Rendu, arrivants: Sequence[Eleve]) -> None:
    """Un équipier oublié reçoit lui aussi ce qui avait été tapé sur ce rendu."""
    recues = [e.saisie for e in classe.eleves_de(rendu) if e.saisie.rendu == rendu.numero]
    for eleve in arrivants:
        if recues and not eleve.saisie:
            eleve.saisie = replace(recues[0], travail=None)


def faire_suivre_les_notes(classe: Classe) -> None:
    """Celles qu'un élève a reçues avec un rendu, si ce rendu est maintenant à d'autres."""
    a_deplacer = _a_deplacer(classe)
    vises = [eleve for eleves in a_deplacer.values() for eleve in eleves]
    if len(set(vises)) < len(vises) or any(e.saisie and e not in a_deplacer for e in vises):
        return  # une note en écraserait une autre : elles restent, à revoir
    saisies = {eleve: eleve.saisie for eleve in a_deplacer}
    for eleve in a_deplacer:
        eleve.saisie = Saisie()
    for eleve, suivants in a_deplacer.items():
        for suivant in suivants:
            suivant.saisie = replace(saisies[eleve], travail=None)


def _a_deplacer(classe: Classe) -> dict[Eleve, list[Eleve]]:
    """Les élèves du rendu que suit chaque note, par celui qui l'a encore."""
    rendus = {rendu.numero: rendu for rendu in classe.rendus_actifs if rendu.eleves}
    a_deplacer = {}
    for eleve in classe.eleves:
        rendu = rendus.get(eleve.saisie.rendu or 0)
        if rendu and eleve.numero not in rendu.eleves:
            a_deplacer[eleve] = classe.eleves_de(rendu)
    return a_deplacer
