"""Ce que l'on dit à l'élève pour chaque cause : ce qui se passe, puis quoi changer."""

CONSTATS = {
    "dessus": "les cartes gagnées sont remises sur le dessus du tas.",
    "sans_carte_cachee": "la bataille se joue sans carte face cachée.",
    "cartes_cachees": "le nombre de cartes face cachée par bataille n'est pas celui de la règle.",
    "egalite_jetee": "en cas d'égalité, les deux cartes sont jetées.",
    "egalite_rendue": "en cas d'égalité, chacun reprend sa carte.",
    "egalite_tranchee": "les égalités profitent toujours au même joueur.",
    "couleur": "la couleur départage les égalités.",
    "cartes_perdues": "des cartes sont perdues.",
    "tapis_non_vide": "le tapis n'est pas vidé après le ramassage : ses cartes sont gagnées "
    "plusieurs fois.",
    "carte_doublee": "le gagnant enfile deux fois la même carte.",
    "carte_non_defilee": "les cartes jouées restent sur les tas.",
    "bataille_unique": "une seconde égalité ne relance pas la bataille.",
    "bataille_sans_fin": "la bataille ne se termine jamais.",
    "mauvais_gagnant": "le mauvais gagnant est désigné.",
    "comptes": "les cartes circulent bien, mais les nombres affichés sont faux.",
    "tas_vide": "le programme défile un tas vide.",
    "recursion": "une fonction s'appelle elle-même trop de fois.",
    "distribution": "la donne contient plusieurs fois la même carte.",
    "intrus": "un tas reçoit autre chose qu'une carte du jeu.",
    "boucle_sans_fin": "une boucle ne se termine jamais.",
    "plantage": "une erreur arrête le programme.",
    "autre": "les tas ne sont pas ceux que donnent les règles.",
}
REMEDES = {
    "dessus": "Un tas est une file : on défile la carte jouée, et on enfile les cartes gagnées, "
    "qui passent dessous. "
    "Si c'est ce que vous faites, vérifiez que votre file ne retire pas du côté où elle ajoute.",
    "sans_carte_cachee": "Après une égalité, chacun défile une carte qui ne compte pas, puis une "
    "autre qui décide (si c'est voulu : --cachees 0).",
    "cartes_cachees": "Si c'est voulu, indiquez-le avec --cachees.",
    "egalite_jetee": "Gardez-les sur le tapis : elles reviennent au gagnant de la bataille.",
    "egalite_rendue": "Il faut les laisser sur le tapis et jouer la bataille.",
    "egalite_tranchee": "Distinguez trois cas, plus forte, plus faible et égale, au lieu d'un >= "
    "ou d'un simple else.",
    "couleur": "Comparez les valeurs, carte[0], et non les couples (i, j) entiers : à valeur "
    "égale, il y a bataille.",
    "cartes_perdues": "Le gagnant doit enfiler toutes celles du pli : la sienne, celle de "
    "l'adversaire, et tout le tapis après une bataille.",
    "tapis_non_vide": "Repartez d'un tapis vide à chaque pli.",
    "carte_doublee": "Il doit enfiler la sienne et celle de l'adversaire, une fois chacune.",
    "carte_non_defilee": "Prenez-les avec defiler(), qui les retire, et non avec tete(), qui ne "
    "fait que les regarder.",
    "bataille_unique": "Répétez-la tant que les valeurs sont égales : il faut un while, et non un "
    "if.",
    "bataille_sans_fin": "À chaque tour de sa boucle, défilez de nouvelles cartes et rangez-les "
    "dans les variables que compare le while.",
    "mauvais_gagnant": "Vérifiez le sens de la comparaison. Comparez les valeurs i, où l'as est "
    "le plus fort, et non les noms : entre textes, '10' < '7'. Vérifiez enfin quel tas reçoit les "
    "cartes, et quel joueur le message nomme.",
    "comptes": "Affichez la longueur de chaque tas, celle du joueur 1 d'abord.",
    "tas_vide": "Testez est_vide() avant chaque carte, y compris au milieu d'une bataille : celui "
    "qui ne peut plus poser a perdu.",
    "recursion": "Python s'arrête vers 1 000 appels imbriqués, et une partie peut durer davantage "
    ": enchaînez les plis avec un while.",
    "distribution": "Chaque carte doit sortir du jeu au moment où elle est donnée : dépilez-la.",
    "intrus": "Enfilez les cartes une par une, et non leur liste ; vérifiez que la fonction qui "
    "défile renvoie bien la carte, avec return.",
    "boucle_sans_fin": "Vérifiez que chacun de ses tours change ce que teste sa condition.",
    "plantage": "Lisez le message de Python, et regardez ce que valent les variables de la ligne.",
    "autre": "Comparez carte par carte les tas attendus et les vôtres.",
}
