"""Les causes qui se voient dans une partie entière.

Une fiche dit ce qui se voit, quoi changer, où regarder et à quoi on la reconnaît.
`verifier` retient la première dont les faits sont réunis.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import Callable, NamedTuple

from ..arbitre.causes import TEXTES
from .execution.tas.faits import Faits


class Indice(Enum):
    """Où regarder ; `explication/lignes/` en fait une ligne."""

    DONNE = auto()
    TIRAGE = auto()
    COMPARAISON = auto()
    CONDITION = auto()
    TABLE_DES_VALEURS = auto()
    MISE = auto()
    RAMASSAGE = auto()
    APPEL_DU_RAMASSAGE = auto()
    PERTE = auto()
    DOUBLE = auto()
    OUBLI = auto()
    DESORDRE = auto()
    BOUCLE = auto()
    SORTIE = auto()
    ABANDON = auto()
    AFFICHAGE = auto()
    ARRET = auto()
    TIRAGE_IMPOSSIBLE = auto()
    ORIGINE_DU_NONE = auto()
    ORIGINE = auto()
    RECURSION = auto()


class Cause(NamedTuple):
    cle: str
    constat: str
    conseil: str
    indices: tuple[Indice, ...]  # le meilleur d'abord
    reconnue: Callable[[Faits], object]
    selon_les_valeurs: bool = False  # fausse si le vérificateur a mal lu la valeur des cartes


def _comme_arbitrer(
    cle: str,
    indices: tuple[Indice, ...],
    reconnue: Callable[[Faits], object],
    selon_les_valeurs: bool = False,
) -> Cause:
    """La fiche d'une cause qu'`arbitrer` nomme aussi, et dont elle reprend les textes."""
    texte = TEXTES[cle]
    return Cause(cle, texte.constat, texte.conseil, indices, reconnue, selon_les_valeurs)


_DUEL = (Indice.COMPARAISON, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE)
_GAIN = (Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE, Indice.MISE)
_BATAILLE = (Indice.TIRAGE, Indice.COMPARAISON, Indice.BOUCLE)
_ECRAN = (Indice.AFFICHAGE, Indice.CONDITION, Indice.ORIGINE)

_CAUSES = (
    Cause(
        "distribution",
        "la donne ne partage pas le jeu en deux.",
        "Chaque carte doit sortir du jeu au moment où elle est donnée, à l'un puis à l'autre.",
        (Indice.DOUBLE, Indice.OUBLI, Indice.DONNE),
        lambda faits: faits.donne_fausse,
    ),
    Cause(
        "gagnant_annonce",
        "les cartes circulent bien, mais le résultat annoncé est faux.",
        "Vérifiez quel joueur nomme ce message, et le test qui y mène.",
        _ECRAN,
        lambda faits: faits.affichage == "gagnant",
    ),
    _comme_arbitrer(
        "comptes",
        (Indice.AFFICHAGE, Indice.RAMASSAGE),
        lambda faits: faits.affichage == "comptes",
    ),
    Cause(
        "cartes_affichees",
        "les cartes affichées ne sont pas celles qui sont jouées.",
        "Affichez la carte que chaque joueur vient de défiler, avec sa valeur et sa couleur.",
        (Indice.AFFICHAGE, Indice.TIRAGE),
        lambda faits: faits.affichage == "cartes",
    ),
    Cause(
        "penurie_gagnee",
        "le joueur qui n'a plus de carte à poser ramasse le tapis.",
        "D'après la règle 4 de l'énoncé, il a perdu : c'est l'autre qui ramasse.",
        (Indice.CONDITION, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.a_court,
    ),
    Cause(
        "intrus",
        "un tas reçoit autre chose qu'une carte du jeu.",
        "Enfilez les cartes une par une, et non leur liste ; vérifiez que la fonction qui défile "
        "renvoie bien la carte, avec return.",
        (Indice.ORIGINE_DU_NONE, Indice.RAMASSAGE, Indice.MISE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.intrus,
    ),
    Cause(
        "sans_ramassage",
        "personne ne ramasse les cartes jouées.",
        "À la bataille, on ne compte pas de points : le gagnant du pli enfile les cartes sous son "
        "tas, et la partie dure tant que les deux joueurs en ont.",
        (Indice.OUBLI, Indice.PERTE, Indice.COMPARAISON, Indice.ABANDON),
        lambda faits: (
            faits.jamais_ramasse and faits.dues == 1 and faits.jouees > 3 and not faits.inegales
        ),
    ),
    _comme_arbitrer(
        "bataille_sans_fin",
        (Indice.BOUCLE, Indice.COMPARAISON, Indice.TIRAGE),
        lambda faits: (
            faits.fin
            and faits.dues > 1
            and (faits.jouees > faits.dues + 2 or (faits.fin == "boucle" and faits.jouees))
        ),
    ),
    _comme_arbitrer(
        "recursion",
        (Indice.RECURSION,),
        lambda faits: faits.exception == "RecursionError",
    ),
    _comme_arbitrer(
        "tas_vide",
        (Indice.TIRAGE_IMPOSSIBLE, Indice.CONDITION),
        lambda faits: faits.sur_le_vide,
    ),
    Cause(
        "plantage",
        "une erreur arrête le programme.",
        "Affichez avec print ce que valent les variables de cette ligne.",
        (Indice.ORIGINE_DU_NONE, Indice.ARRET, Indice.ORIGINE),
        lambda faits: faits.fin == "plantage",
    ),
    Cause(
        "boucle_sans_fin",
        "une boucle ne se termine jamais.",
        "Vérifiez que chacun de ses tours change ce que teste sa condition.",
        (Indice.ARRET,),
        lambda faits: faits.fin == "boucle",
    ),
    Cause(
        "arret_premature",
        "la partie s'arrête alors que les deux joueurs ont encore des cartes.",
        "Jouez des plis tant qu'aucun des deux tas n'est vide.",
        (Indice.SORTIE, Indice.CONDITION),
        lambda faits: faits.fin == "normale",
    ),
    Cause(
        "carte_du_dessus",
        "un joueur ne joue pas la carte du dessus de son tas.",
        "Un tas est une file : on joue toujours sa tête, avec defiler().",
        (Indice.DESORDRE, Indice.TIRAGE),
        lambda faits: faits.pas_du_dessus,
    ),
    _comme_arbitrer(
        "carte_non_defilee",
        (Indice.TIRAGE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.restee and faits.en_trop,
    ),
    _comme_arbitrer(
        "tapis_non_vide",
        _GAIN,
        lambda faits: faits.anciennes,
    ),
    _comme_arbitrer(
        "carte_doublee",
        (Indice.DOUBLE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.en_trop,
    ),
    Cause(
        "poses_inegales",
        "un joueur pose plus de cartes que l'autre.",
        "Chaque fois que l'un défile une carte de son tas, l'autre en défile une du sien.",
        (Indice.TIRAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.inegales and not (faits.desordre or faits.sur_le_dessus),
    ),
    _comme_arbitrer(
        "egalite_jetee",
        (Indice.ABANDON, Indice.COMPARAISON, Indice.PERTE),
        lambda faits: faits.egalites_perdues,
    ),
    _comme_arbitrer(
        "cartes_perdues",
        (Indice.OUBLI, Indice.PERTE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.perdues,
    ),
    _comme_arbitrer(
        "dessus",
        (Indice.RAMASSAGE, Indice.TIRAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda faits: faits.sur_le_dessus,
    ),
    Cause(
        "autre",
        "les tas ne sont pas ceux que donnent les règles.",
        "Les cartes qui ne sont pas jouées doivent rester dans le même ordre.",
        (Indice.DESORDRE, Indice.RAMASSAGE, Indice.TIRAGE),
        lambda faits: faits.desordre,
    ),
    _comme_arbitrer(
        "egalite_rendue",
        (Indice.APPEL_DU_RAMASSAGE, Indice.RAMASSAGE, Indice.COMPARAISON),
        lambda faits: faits.rendues and faits.dues > 1,
    ),
    _comme_arbitrer(
        "sans_carte_cachee",
        _BATAILLE,
        lambda faits: (
            not faits.cachees
            if faits.cachees_fausses
            else faits.jouees == 2 < faits.dues and faits.cachees
        ),
    ),
    _comme_arbitrer(
        "cartes_cachees",
        _BATAILLE,
        lambda faits: (
            faits.cachees_fausses
            or (min(faits.dues, faits.jouees) > 1 and (faits.jouees - 1) % (faits.cachees + 1))
        ),
    ),
    Cause(
        "valeurs_egales",
        "deux valeurs différentes comptent pour la même.",
        "Donnez à chaque valeur sa propre force : seules deux cartes de même valeur font bataille.",
        (Indice.TABLE_DES_VALEURS, Indice.COMPARAISON),
        lambda faits: faits.jouees > faits.dues and faits.memes_valeurs,
        selon_les_valeurs=True,
    ),
    Cause(
        "bataille_sans_egalite",
        "d'autres cartes sont posées alors que les valeurs sont différentes.",
        "La plus forte des deux cartes gagne aussitôt : il n'y a bataille qu'à valeurs égales.",
        (Indice.COMPARAISON, Indice.TIRAGE),
        lambda faits: faits.jouees > faits.dues,
        selon_les_valeurs=True,
    ),
    _comme_arbitrer(
        "couleur",
        _DUEL,
        lambda faits: faits.jouees == 1 < faits.dues and faits.selon_la_couleur,
        selon_les_valeurs=True,
    ),
    _comme_arbitrer(
        "egalite_tranchee",
        _DUEL,
        lambda faits: faits.jouees == 1 < faits.dues,
        selon_les_valeurs=True,
    ),
    _comme_arbitrer(
        "bataille_unique",
        _DUEL,
        lambda faits: faits.jouees < faits.dues and (faits.jouees - 1) % (faits.cachees + 1) == 0,
        selon_les_valeurs=True,
    ),
    _comme_arbitrer(
        "mauvais_gagnant",
        (Indice.TABLE_DES_VALEURS, *_DUEL),
        lambda faits: True,
        selon_les_valeurs=True,
    ),
)
CAUSES = {cause.cle: cause for cause in _CAUSES}


def reconnaitre(faits: Faits) -> Cause:
    return next(cause for cause in _CAUSES if cause.reconnue(faits))
