"""Montrer une faute vue dans une partie entière : ses tas, ce qu'il fallait, comment la revoir."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...outils.francais import accorder, lister, nombre
from ..constats import Constat, Exemple
from ..execution.mouvements import DeuxTas
from ..execution.tas.donne import defaut_de_la_donne
from ..execution.tas.ecarts import difference, prevoir
from ..execution.tas.plis import Contradiction, PartieSuivie
from ..execution.tas.valeurs_des_cartes import Valeurs
from ..options import Options
from ..source.programme import Programme
from .petit_cas import abreger

_CARTES_NOMMEES = 8  # celles qui manquent, ou qui sont en trop


def raconter_l_exemple(
    faute: Constat, exemple: Exemple, programme: Programme, options: Options
) -> list[str]:
    """Ses lignes ; aucune s'il n'y a rien d'autre à dire que l'erreur de Python."""
    if exemple.lecture:
        lu = exemple.lecture.partition("Cause probable")[0]
        recit = ["La ligne citée plus bas affiche ce qui trahit la faute.", *lu.split("\n")[:-1]]
    elif exemple.suivi and exemple.contradiction:
        recit = _raconter(exemple.suivi, exemple.contradiction, options)
    elif "cartes" in faute.details:
        recit = [
            f"Le programme forme un jeu de {faute.details['cartes']} cartes, mais il finit sans "
            "que deux tas se le soient partagé : l'un au moins reste vide."
        ]
    else:
        recit = []
    if recit and not (exemple.partie.choisie or programme.appelle("seed")):
        ligne = f"import random; random.seed({exemple.partie.graine})"
        recit.append(f"Pour la revoir, écrivez en tête du programme : {ligne}")
    return recit


def _raconter(suivi: PartieSuivie, contradiction: Contradiction, options: Options) -> list[str]:
    """Ce qui s'est passé, puis ce que les règles demandaient."""
    faits, valeurs, choisie = contradiction.faits, suivi.regle.valeurs, suivi.partie.choisie
    laquelle = f"d'une donne choisie ({choisie})" if choisie else "d'une partie tirée au hasard"
    if faits.donne_fausse:
        return [f"Au début {laquelle} :", *_tas("Donne", suivi.donne, valeurs), _de_la_donne(suivi)]
    if not all(suivi.donne):
        return []
    recit = [f"{_moment(suivi, contradiction)} {laquelle}, chaque tas écrit depuis sa tête :"]
    recit += _tas("Avant", contradiction.avant, valeurs)
    if faits.affichage:
        recit += _tas("Après", contradiction.apres, valeurs)
        recit.append(_selon_les_regles(contradiction.avant, valeurs, suivi.regle.cachees))
        recit.append(f"Le programme affiche : {contradiction.texte[:120]}")
    elif not faits.fin:
        recit += _du_pli(suivi, contradiction, options)
    elif contradiction.apres != contradiction.avant:
        recit += _tas("À l'arrêt", contradiction.apres, valeurs)
    return recit


def _moment(suivi: PartieSuivie, contradiction: Contradiction) -> str:
    faits, numero = contradiction.faits, contradiction.numero
    if faits.fin and suivi.issue == "victoire":
        return "À la fin"
    if faits.fin and suivi.issue == "penurie":
        return f"Un joueur manque de cartes dans la bataille du pli {numero}"
    if faits.exception and suivi.plis and contradiction.apres == contradiction.avant:
        return f"Après le pli {nombre(numero - 1)}"
    return f"Au pli {nombre(numero)}"


def _du_pli(suivi: PartieSuivie, contradiction: Contradiction, options: Options) -> Iterator[str]:
    faits, valeurs, cachees = contradiction.faits, suivi.regle.valeurs, suivi.regle.cachees
    if faits.cachees_fausses:
        cachees = options.cachees_de_la_regle
    yield _selon_les_regles(contradiction.avant, valeurs, cachees)
    yield from _tas("Obtenu", contradiction.apres, valeurs)
    est_comptee = not (faits.inegales or faits.desordre or faits.egalites_perdues)
    if faits.jouees not in (0, faits.dues) and est_comptee:
        yield f"Chacun a posé {accorder(faits.jouees, 'carte')}."
    perdues, en_trop = difference(contradiction.avant, contradiction.apres)
    if perdues:
        yield f"Il manque {_cartes(perdues, valeurs)}."
    if en_trop:
        yield f"En trop : {_cartes(en_trop, valeurs)}."
    if faits.cachees_fausses:
        yield options.proposer("Si c'est voulu, {} l'accepte.", "cachees", faits.cachees)


def _selon_les_regles(avant: DeuxTas, valeurs: Valeurs, cachees: int) -> str:
    poses, gagnant = prevoir(avant, valeurs, cachees)
    if gagnant is None and valeurs.inconnues((avant[0][:poses], avant[1][:poses])):
        return "Quel que soit le gagnant, les deux tas doivent garder toutes les cartes."
    if gagnant is None:
        return "Un joueur manque de cartes en pleine bataille."
    duel = " contre ".join(valeurs.nommer(tas[poses - 1]) for tas in avant)
    bataille = f"bataille, puis à la {poses}e carte, " if poses > 1 else ""
    return f"Selon les règles : {bataille}{duel}, le tas {gagnant + 1} gagne {2 * poses} cartes."


def _de_la_donne(suivi: PartieSuivie) -> str:
    defaut, doubles = defaut_de_la_donne(suivi.donne, suivi.regle.valeurs)
    if defaut == "doubles":
        return f"En plusieurs exemplaires : {_cartes(doubles, suivi.regle.valeurs)}."
    if defaut == "inegale":
        return "Les deux joueurs n'ont pas autant de cartes."
    return f"Il n'y a que {sum(map(len, suivi.donne))} cartes : il en manque au jeu."


def _tas(titre: str, tas: DeuxTas, valeurs: Valeurs) -> Iterator[str]:
    for joueur, un in enumerate(tas, start=1):
        liste = abreger([valeurs.nommer(carte) for carte in un]) or "vide"
        entete = titre if joueur == 1 else ""
        yield f"    {entete:<10}tas {joueur} ({accorder(len(un), 'carte')}) : {liste}"


def _cartes(cartes: Sequence[int], valeurs: Valeurs) -> str:
    noms = [valeurs.nommer(carte) for carte in cartes[:_CARTES_NOMMEES]]
    return lister([*noms, "d'autres"] if len(cartes) > _CARTES_NOMMEES else noms)
