"""Les causes : pour chacune, ce qui se voit, quoi changer, où regarder et à quoi on la reconnaît.

`verifier` retient la première dont les faits sont réunis. `arbitrer` n'en prend que les textes.
"""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import Callable, NamedTuple


class Faits(NamedTuple):
    """Ce qui est constaté à la première contradiction d'une partie."""

    donne_fausse: bool = False
    affichage: str = ""  # ce qui est faux à l'écran : "gagnant", "comptes" ou "cartes"
    fin: str = ""  # si le programme s'arrête là : "normale", "plantage" ou "boucle"
    exception: str = ""
    sur_le_vide: bool = False  # un tas est vide, et l'erreur est de celles que cela provoque
    dues: int = 0  # les cartes que chacun devait poser
    jouees: int = 0
    cachees: int = 1  # par bataille, dans ce programme
    cachees_fausses: bool = False
    inegales: bool = False  # les joueurs n'ont pas posé autant de cartes l'un que l'autre
    jamais_ramasse: bool = False
    intrus: bool = False
    pas_du_dessus: bool = False  # une carte est prise ailleurs
    restee: bool = False  # un tas n'a perdu aucune carte
    en_trop: bool = False
    anciennes: bool = False  # parmi celles en trop, des cartes qui n'étaient pas de ce pli
    perdues: bool = False
    egalites_perdues: bool = False  # et ce sont exactement les paires à égalité
    sur_le_dessus: bool = False
    desordre: bool = False  # les cartes non jouées ont changé de place
    rendues: bool = False  # chacun a retrouvé les siennes
    a_court: bool = False  # le tapis va au joueur qui manquait de cartes
    # D'après toutes les parties :
    memes_valeurs: bool = False  # seules quelques paires de valeurs sont mal départagées
    selon_la_couleur: bool = False


class Indice(Enum):
    """Où regarder ; `diagnostic/lignes.py` en fait une ligne."""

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
    selon_les_valeurs: bool = False  # fausse si l'arbitre a mal lu la valeur des cartes
    regle_maison: bool = False  # l'option « cachees » en fait une règle permise


_DUEL = (Indice.COMPARAISON, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE)
_GAIN = (Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE, Indice.MISE)
_BATAILLE = (Indice.TIRAGE, Indice.COMPARAISON, Indice.BOUCLE)
_ECRAN = (Indice.AFFICHAGE, Indice.CONDITION, Indice.ORIGINE)

_CAUSES = (
    Cause(
        "structure",
        "une pile ou une file ne rend pas ce qu'on y a mis.",
        "Une pile rend le dernier élément entré, une file le premier.",
        (),
        lambda f: False,  # elle se voit sans jouer
    ),
    Cause(
        "distribution",
        "la donne ne partage pas le jeu en deux.",
        "Chaque carte doit sortir du jeu au moment où elle est donnée, à l'un puis à l'autre.",
        (Indice.DOUBLE, Indice.OUBLI, Indice.DONNE),
        lambda f: f.donne_fausse,
    ),
    Cause(
        "mauvais_gagnant",
        "les cartes circulent bien, mais le résultat annoncé est faux.",
        "Vérifiez quel joueur nomme ce message, et le test qui y mène.",
        _ECRAN,
        lambda f: f.affichage == "gagnant",
    ),
    Cause(
        "comptes",
        "les cartes circulent bien, mais les nombres affichés sont faux.",
        "Affichez la longueur de chaque tas, celle du joueur 1 d'abord.",
        (Indice.AFFICHAGE, Indice.RAMASSAGE),
        lambda f: f.affichage == "comptes",
    ),
    Cause(
        "cartes_affichees",
        "les cartes affichées ne sont pas celles qui sont jouées.",
        "Affichez la carte que chaque joueur vient de défiler, avec sa valeur et sa couleur.",
        (Indice.AFFICHAGE, Indice.TIRAGE),
        lambda f: f.affichage == "cartes",
    ),
    Cause(
        "mauvais_gagnant",
        "le joueur qui n'a plus de carte à poser ramasse le tapis.",
        "D'après la règle 4 de l'énoncé, il a perdu : c'est l'autre qui ramasse.",
        (Indice.CONDITION, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.a_court,
    ),
    Cause(
        "intrus",
        "un tas reçoit autre chose qu'une carte du jeu.",
        "Enfilez les cartes une par une, et non leur liste ; vérifiez que la fonction qui défile "
        "renvoie bien la carte, avec return.",
        (Indice.ORIGINE_DU_NONE, Indice.RAMASSAGE, Indice.MISE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.intrus,
    ),
    Cause(
        "sans_ramassage",
        "personne ne ramasse les cartes jouées.",
        "À la bataille, on ne compte pas de points : le gagnant du pli enfile les cartes sous son "
        "tas, et la partie dure tant que les deux joueurs en ont.",
        (Indice.OUBLI, Indice.PERTE, Indice.COMPARAISON, Indice.ABANDON),
        lambda f: f.jamais_ramasse and f.dues == 1 and f.jouees > 3 and not f.inegales,
    ),
    Cause(
        "bataille_sans_fin",
        "la bataille ne se termine jamais.",
        "À chaque tour de sa boucle, défilez de nouvelles cartes et rangez-les dans les variables "
        "que compare le while.",
        (Indice.BOUCLE, Indice.COMPARAISON, Indice.TIRAGE),
        lambda f: (
            f.fin and f.dues > 1 and (f.jouees > f.dues + 2 or (f.fin == "boucle" and f.jouees))
        ),
    ),
    Cause(
        "recursion",
        "une fonction s'appelle elle-même trop de fois.",
        "Python s'arrête vers 1 000 appels imbriqués, et une partie peut durer davantage : "
        "enchaînez les plis avec un while.",
        (Indice.RECURSION,),
        lambda f: f.exception == "RecursionError",
    ),
    Cause(
        "tas_vide",
        "le programme défile un tas vide.",
        "Testez est_vide() avant chaque carte, y compris au milieu d'une bataille : celui qui ne "
        "peut plus poser a perdu.",
        (Indice.TIRAGE_IMPOSSIBLE, Indice.CONDITION),
        lambda f: f.sur_le_vide,
    ),
    Cause(
        "plantage",
        "une erreur arrête le programme.",
        "Affichez avec print ce que valent les variables de cette ligne.",
        (Indice.ORIGINE_DU_NONE, Indice.ARRET, Indice.ORIGINE),
        lambda f: f.fin == "plantage",
    ),
    Cause(
        "boucle_sans_fin",
        "une boucle ne se termine jamais.",
        "Vérifiez que chacun de ses tours change ce que teste sa condition.",
        (Indice.ARRET,),
        lambda f: f.fin == "boucle",
    ),
    Cause(
        "arret_premature",
        "la partie s'arrête alors que les deux joueurs ont encore des cartes.",
        "Jouez des plis tant qu'aucun des deux tas n'est vide.",
        (Indice.SORTIE, Indice.CONDITION),
        lambda f: f.fin == "normale",
    ),
    Cause(
        "carte_du_dessus",
        "un joueur ne joue pas la carte du dessus de son tas.",
        "Un tas est une file : on joue toujours sa tête, avec defiler().",
        (Indice.DESORDRE, Indice.TIRAGE),
        lambda f: f.pas_du_dessus,
    ),
    Cause(
        "carte_non_defilee",
        "les cartes jouées restent sur les tas.",
        "Prenez-les avec defiler(), qui les retire, et non avec tete(), qui ne fait que les "
        "regarder.",
        (Indice.TIRAGE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.restee and f.en_trop,
    ),
    Cause(
        "tapis_non_vide",
        "le tapis n'est pas vidé après le ramassage : ses cartes sont gagnées plusieurs fois.",
        "Repartez d'un tapis vide à chaque pli.",
        _GAIN,
        lambda f: f.anciennes,
    ),
    Cause(
        "carte_doublee",
        "le gagnant enfile deux fois la même carte.",
        "Il doit enfiler la sienne et celle de l'adversaire, une fois chacune.",
        (Indice.DOUBLE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.en_trop,
    ),
    Cause(
        "poses_inegales",
        "un joueur pose plus de cartes que l'autre.",
        "À chaque pose, défilez une carte de chaque tas.",
        (Indice.TIRAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.inegales and not (f.desordre or f.sur_le_dessus),
    ),
    Cause(
        "egalite_jetee",
        "en cas d'égalité, les deux cartes sont jetées.",
        "Gardez-les sur le tapis : elles reviennent au gagnant de la bataille.",
        (Indice.ABANDON, Indice.COMPARAISON, Indice.PERTE),
        lambda f: f.egalites_perdues,
    ),
    Cause(
        "cartes_perdues",
        "des cartes sont perdues.",
        "Le gagnant doit enfiler toutes celles du pli : la sienne, celle de l'adversaire, et tout "
        "le tapis après une bataille.",
        (Indice.OUBLI, Indice.PERTE, Indice.RAMASSAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.perdues,
    ),
    Cause(
        "dessus",
        "les cartes gagnées sont remises sur le dessus du tas.",
        "Un tas est une file : on défile la carte jouée, et on enfile les cartes gagnées, qui "
        "passent dessous. Si c'est ce que vous faites, vérifiez que votre file ne retire pas du "
        "côté où elle ajoute.",
        (Indice.RAMASSAGE, Indice.TIRAGE, Indice.APPEL_DU_RAMASSAGE),
        lambda f: f.sur_le_dessus,
    ),
    Cause(
        "autre",
        "les tas ne sont pas ceux que donnent les règles.",
        "Les cartes qui ne sont pas jouées doivent rester dans le même ordre.",
        (Indice.DESORDRE, Indice.RAMASSAGE, Indice.TIRAGE),
        lambda f: f.desordre,
    ),
    Cause(
        "egalite_rendue",
        "en cas d'égalité, chacun reprend sa carte.",
        "Il faut les laisser sur le tapis et jouer la bataille.",
        (Indice.APPEL_DU_RAMASSAGE, Indice.RAMASSAGE, Indice.COMPARAISON),
        lambda f: f.rendues and f.dues > 1,
    ),
    Cause(
        "sans_carte_cachee",
        "la bataille se joue sans carte face cachée.",
        "Après une égalité, chacun défile une carte qui ne compte pas, puis une autre qui décide.",
        _BATAILLE,
        lambda f: not f.cachees if f.cachees_fausses else f.jouees == 2 < f.dues,
        regle_maison=True,
    ),
    Cause(
        "cartes_cachees",
        "le nombre de cartes face cachée par bataille n'est pas celui de la règle.",
        "Chacun doit en poser autant, à chaque bataille.",
        _BATAILLE,
        lambda f: (
            f.cachees_fausses or (min(f.dues, f.jouees) > 1 and (f.jouees - 1) % (f.cachees + 1))
        ),
        regle_maison=True,
    ),
    Cause(
        "valeurs_egales",
        "deux valeurs différentes comptent pour la même.",
        "Donnez à chaque valeur sa propre force : seules deux cartes de même valeur font bataille.",
        (Indice.TABLE_DES_VALEURS, Indice.COMPARAISON),
        lambda f: f.jouees > f.dues and f.memes_valeurs,
        selon_les_valeurs=True,
    ),
    Cause(
        "bataille_sans_egalite",
        "d'autres cartes sont posées alors que les valeurs sont différentes.",
        "La plus forte des deux cartes gagne aussitôt : il n'y a bataille qu'à valeurs égales.",
        (Indice.COMPARAISON, Indice.TIRAGE),
        lambda f: f.jouees > f.dues,
        selon_les_valeurs=True,
    ),
    Cause(
        "couleur",
        "la couleur départage les égalités.",
        "Comparez les valeurs, carte[0], et non les couples (i, j) entiers : à valeur égale, il y "
        "a bataille.",
        _DUEL,
        lambda f: f.jouees == 1 < f.dues and f.selon_la_couleur,
        selon_les_valeurs=True,
    ),
    Cause(
        "egalite_tranchee",
        "les égalités profitent toujours au même joueur.",
        "Distinguez trois cas, plus forte, plus faible et égale, au lieu d'un >= ou d'un simple "
        "else.",
        _DUEL,
        lambda f: f.jouees == 1 < f.dues,
        selon_les_valeurs=True,
    ),
    Cause(
        "bataille_unique",
        "une seconde égalité ne relance pas la bataille.",
        "Répétez-la tant que les valeurs sont égales : il faut un while, et non un if.",
        _DUEL,
        lambda f: f.jouees < f.dues and (f.jouees - 1) % (f.cachees + 1) == 0,
        selon_les_valeurs=True,
    ),
    Cause(
        "mauvais_gagnant",
        "le mauvais gagnant est désigné.",
        "Vérifiez le sens de la comparaison. Comparez les valeurs i, où l'as est le plus fort, et "
        "non les noms : entre textes, '10' < '7'. Vérifiez enfin quel tas reçoit les cartes, et "
        "quel joueur le message nomme.",
        (Indice.TABLE_DES_VALEURS, *_DUEL),
        lambda f: True,
        selon_les_valeurs=True,
    ),
)
CAUSES = {cause.cle: cause for cause in _CAUSES}  # de deux qui ont la même clé, la plus générale


def reconnaitre(faits: Faits) -> Cause:
    return next(cause for cause in _CAUSES if cause.reconnue(faits))


def dit_vide(message: str) -> bool:
    return bool(re.search(r"(?i)vide|empty", message))


def peut_venir_d_un_tas_vide(exception: str, message: str) -> bool:
    """Vrai pour l'erreur que lève une file vide, et pour celles que provoque son None."""
    levee = exception in ("IndexError", "AssertionError", "Exception")
    return levee or dit_vide(message) or "NoneType" in message
