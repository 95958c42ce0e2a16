"""Les lignes où le programme s'arrête, et celles d'où viennent les valeurs qui l'arrêtent."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator

from ....arbitre.causes import dit_vide
from ...execution.mouvements import Pas
from ...execution.tas.ecarts import difference
from ...source.lieux import Lieu
from ...source.syntaxe import garde_un_none, nom_de
from ..origine_des_erreurs.appels import hors_des_classes
from ..passage import Passage, appelants, lieu_de
from .decisions import condition


def arret(passage: Passage) -> Iterable[Lieu]:
    """Les appels en cours à la fin du programme."""
    fin = passage.partie.fin
    if not fin.erreur:
        return fin.appels
    appels = hors_des_classes(fin.erreur, passage.code.programme)
    if dit_vide(fin.erreur.message):  # un intermédiaire ne fait que subir un tas vide
        return sorted(appels, key=passage.est_dans_un_intermediaire)
    return appels


def recursion(passage: Passage) -> Iterable[Lieu]:
    """Les lignes les plus répétées, dans l'ordre des appels : peu importe où la pile a débordé."""
    repetitions = Counter(reversed(passage.partie.fin.appels))
    # Les lignes d'un même cycle d'appels reviennent presque autant l'une que l'autre.
    moitie_du_record = max(repetitions.values(), default=0) / 2
    repetees = [lieu for lieu, fois in repetitions.items() if fois > 1]
    return sorted(repetees, key=lambda lieu: repetitions[lieu] < moitie_du_record)


def tirage_impossible(passage: Passage) -> Iterator[Lieu]:
    """Le test qui l'a laissé passer depuis la dernière pose, s'il y en a un ; puis ce tirage."""
    test = next(condition(passage), None)
    if test and test in _depuis_la_derniere_pose(passage):
        yield test
    if _l_erreur_parle_de_none(passage):
        moments = reversed(range(len(passage.pas)))
        yield from passage.lieux(
            moment for moment in moments if _rend_none(passage, passage.pas[moment])
        )
    yield from passage.sans_intermediaires(passage.partie.fin.appels)[:1]


def _depuis_la_derniere_pose(passage: Passage) -> set[Lieu]:
    """Les lignes exécutées depuis que les deux joueurs ont posé autant de cartes."""
    poses = [moment for moment, (une, autre) in passage.tirages.items() if une == autre]
    debut = max(poses) + 1 if poses else 0
    return {lieu_de(pas) for pas in passage.pas[debut:]}


def origine(passage: Passage) -> Iterator[Lieu]:
    """Les dernières lignes qui ont donné leur valeur aux variables de l'erreur, ou du test."""
    lieux = condition(passage) if passage.faits.affichage else arret(passage)
    lecture = next(iter(lieux), None)
    if lecture is None:
        return
    lus = passage.instruction(lecture).lus - {"self"}
    for pas in reversed(passage.pas):
        lieu = lieu_de(pas)
        if lieu.fonction == lecture.fonction and passage.instruction(lieu).ecrits & lus:
            yield lieu


def origine_du_none(passage: Passage) -> Iterator[Lieu]:
    """Si None est en cause, les dernières lignes qui en ont produit un dont on se sert."""
    if _un_tas_recoit_none(passage) or (passage.faits.fin and _l_erreur_parle_de_none(passage)):
        for pas in reversed(passage.pas):
            if garde_un_none(passage.instruction(pas)) or _rend_none(passage, pas):
                yield lieu_de(pas)


def _un_tas_recoit_none(passage: Passage) -> bool:
    if not passage.suivi:
        return False
    _perdues, en_trop = difference(passage.contradiction.avant, passage.contradiction.apres)
    traits = passage.suivi.regle.valeurs.traits
    return any(not traits[intrus] for intrus in en_trop)  # None n'a aucun trait


def _l_erreur_parle_de_none(passage: Passage) -> bool:
    erreur = passage.partie.fin.erreur
    return erreur is not None and "NoneType" in erreur.message


def _rend_none(passage: Passage, pas: Pas) -> bool:
    """Vrai si une fonction finit là sans rien renvoyer, alors que l'on attend sa valeur."""
    if pas.evenement != "none" or not appelants(pas):
        return False
    noeuds = passage.instruction(appelants(pas)[0]).parties
    ignores = [noeud.value for noeud in noeuds if isinstance(noeud, ast.Expr)]
    appels = [noeud for noeud in noeuds if isinstance(noeud, ast.Call)]
    attendues = [nom_de(appel.func) for appel in appels if appel not in ignores]
    return lieu_de(pas).fonction in attendues
