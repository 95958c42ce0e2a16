"""Ce que l'on dit à l'élève pour chaque cause. La première phrase sert de résumé."""

CONSEILS = {
    "dessus": "les cartes gagnées sont remises sur le dessus du tas. Un tas est une file : "
    "on défile la carte jouée, et on enfile les cartes gagnées, qui passent dessous.",
    "sans_carte_cachee": "la bataille se joue sans carte face cachée. Après une égalité, chacun "
    "défile une carte qui ne compte pas, puis une autre qui décide (si c'est voulu : --cachees 0).",
    "cartes_cachees": "le nombre de cartes face cachée par bataille n'est pas celui de la règle "
    "(si c'est voulu, indiquez-le avec --cachees).",
    "egalite_jetee": "en cas d'égalité, les deux cartes sont jetées. Gardez-les sur le tapis : "
    "elles reviennent au gagnant de la bataille.",
    "egalite_rendue": "en cas d'égalité, chacun reprend sa carte. Il faut les laisser sur le "
    "tapis et jouer la bataille.",
    "egalite_tranchee": "les égalités profitent toujours au même joueur. Distinguez trois cas, "
    "plus forte, plus faible et égale, au lieu d'un >= ou d'un simple else.",
    "couleur": "la couleur départage les égalités. Comparez les valeurs, carte[0], et non les "
    "couples (i, j) entiers : à valeur égale, il y a bataille.",
    "cartes_perdues": "des cartes sont perdues. Le gagnant doit enfiler toutes celles du pli : "
    "la sienne, celle de l'adversaire, et tout le tapis après une bataille.",
    "tapis_non_vide": "le tapis n'est pas vidé après le ramassage : ses cartes sont gagnées "
    "plusieurs fois. Repartez d'un tapis vide à chaque pli.",
    "carte_doublee": "le gagnant enfile deux fois la même carte. Il doit enfiler la sienne et "
    "celle de l'adversaire, une fois chacune.",
    "carte_non_defilee": "les cartes jouées restent sur les tas. Prenez-les avec defiler(), qui "
    "les retire, et non avec tete(), qui ne fait que les regarder.",
    "bataille_unique": "une seconde égalité ne relance pas la bataille. Répétez-la tant que les "
    "valeurs sont égales : il faut un while, et non un if.",
    "bataille_sans_fin": "la bataille ne se termine jamais. À chaque tour de sa boucle, défilez "
    "de nouvelles cartes et rangez-les dans les variables que compare le while.",
    "mauvais_gagnant": "le mauvais gagnant est désigné. Vérifiez le sens de la comparaison. "
    "Comparez les valeurs i, où l'as est le plus fort, et non les noms : entre textes, "
    "'10' < '7'. Vérifiez enfin quel tas reçoit les cartes, et quel joueur le message nomme.",
    "comptes": "les cartes circulent bien, mais les nombres affichés sont faux. Affichez la "
    "longueur de chaque tas, celle du joueur 1 d'abord.",
    "tas_vide": "le programme défile un tas vide. Testez est_vide() avant chaque carte, y "
    "compris au milieu d'une bataille : celui qui ne peut plus poser a perdu.",
    "recursion": "une fonction s'appelle elle-même trop de fois. Python s'arrête vers 1 000 "
    "appels imbriqués, et une partie peut durer davantage : enchaînez les plis avec un while.",
}
