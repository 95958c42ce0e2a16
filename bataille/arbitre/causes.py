"""Les causes que nomme `arbitrer`. `verifier` en connaît d'autres, et reprend ces textes."""

import re
from typing import NamedTuple


class Texte(NamedTuple):
    constat: str
    conseil: str
    regle_maison: bool = False  # l'option « cachees » en fait une règle permise


TEXTES = {
    "bataille_sans_fin": Texte(
        "la bataille ne se termine jamais.",
        "À chaque tour de sa boucle, défilez de nouvelles cartes et rangez-les dans les variables "
        "que compare le while.",
    ),
    "bataille_unique": Texte(
        "une seconde égalité ne relance pas la bataille.",
        "Répétez-la tant que les valeurs sont égales : il faut un while, et non un if.",
    ),
    "carte_doublee": Texte(
        "le gagnant enfile deux fois la même carte.",
        "Il doit enfiler la sienne et celle de l'adversaire, une fois chacune.",
    ),
    "carte_non_defilee": Texte(
        "les cartes jouées restent sur les tas.",
        "Prenez-les avec defiler(), qui les retire, et non avec tete(), qui ne fait que les "
        "regarder.",
    ),
    "cartes_cachees": Texte(
        "le nombre de cartes face cachée par bataille n'est pas celui de la règle.",
        "Chacun doit en poser autant, à chaque bataille.",
        regle_maison=True,
    ),
    "cartes_perdues": Texte(
        "des cartes sont perdues.",
        "Le gagnant doit enfiler toutes celles du pli : la sienne, celle de l'adversaire, et tout "
        "le tapis après une bataille.",
    ),
    "comptes": Texte(
        "les cartes circulent bien, mais les nombres affichés sont faux.",
        "Affichez la longueur de chaque tas, celle du joueur 1 d'abord.",
    ),
    "couleur": Texte(
        "la couleur départage les égalités.",
        "Comparez les valeurs, carte[0], et non les couples (i, j) entiers : à valeur égale, il y "
        "a bataille.",
    ),
    "dessus": Texte(
        "les cartes gagnées sont remises sur le dessus du tas.",
        "Un tas est une file : on défile la carte jouée, et on enfile les cartes gagnées, qui "
        "passent dessous. Si c'est ce que vous faites, vérifiez que votre file ne retire pas du "
        "côté où elle ajoute.",
    ),
    "egalite_jetee": Texte(
        "en cas d'égalité, les deux cartes sont jetées.",
        "Gardez-les sur le tapis : elles reviennent au gagnant de la bataille.",
    ),
    "egalite_rendue": Texte(
        "en cas d'égalité, chacun reprend sa carte.",
        "Il faut les laisser sur le tapis et jouer la bataille.",
    ),
    "egalite_tranchee": Texte(
        "les égalités profitent toujours au même joueur.",
        "Distinguez trois cas, plus forte, plus faible et égale, au lieu d'un >= ou d'un simple "
        "else.",
    ),
    "mauvais_gagnant": Texte(
        "le mauvais gagnant est désigné.",
        "Vérifiez le sens de la comparaison. Comparez les valeurs, où l'as est le plus fort, et "
        "non les noms : entre textes, '10' < '7'. Vérifiez enfin quel tas reçoit les cartes, et "
        "quel joueur le message nomme.",
    ),
    "recursion": Texte(
        "une fonction s'appelle elle-même trop de fois.",
        "Python s'arrête vers 1 000 appels imbriqués, et une partie peut durer davantage : "
        "enchaînez les plis avec un while.",
    ),
    "sans_carte_cachee": Texte(
        "la bataille se joue sans carte face cachée.",
        "Après une égalité, chacun défile une carte qui ne compte pas, puis une autre qui décide.",
        regle_maison=True,
    ),
    "tapis_non_vide": Texte(
        "le tapis n'est pas vidé après le ramassage : ses cartes sont gagnées plusieurs fois.",
        "Repartez d'un tapis vide à chaque pli.",
    ),
    "tas_vide": Texte(
        "le programme défile un tas vide.",
        "Testez est_vide() avant chaque carte, y compris au milieu d'une bataille : celui qui ne "
        "peut plus poser a perdu.",
    ),
}


def dit_vide(message: str) -> bool:
    return bool(re.search(r"(?i)vide|empty", message))


def peut_venir_d_un_tas_vide(exception: str, message: str) -> bool:
    """Vrai pour l'erreur que lève une file vide, et pour celles que provoque son None."""
    levee = exception in ("IndexError", "AssertionError", "Exception")
    return levee or dit_vide(message) or "NoneType" in message
