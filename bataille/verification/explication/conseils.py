"""Ce qu'il faut dire d'une faute vue en appelant une étape, et de la retouche qui la répare."""

from __future__ import annotations

from typing import NamedTuple

from ..causes import CAUSES


class Conseil(NamedTuple):
    cle: str  # la cause que donne le JSON
    constat: str
    conseil: str


def _structure(constat: str, conseil: str) -> Conseil:
    return Conseil("structure", constat, conseil)


def _donne(constat: str, conseil: str) -> Conseil:
    return Conseil("distribution", constat, conseil)


_REGLE_4 = "D'après la règle 4, celui qui n'a plus de carte à poser a perdu, et l'autre ramasse."
_MELANGE = "Mélangez la liste des cartes avec random.shuffle, puis seulement empilez-les."
_QUATRE_FINS = (
    "Après la boucle, distinguez quatre fins, dans cet ordre : les deux tas sont vides, tas1 est "
    "vide, tas2 est vide, ou aucun ne l'est."
)

# Entre accolades, les détails du constat. Une cause absente d'ici se dit comme dans `causes.py`.
CONSEILS = {
    # La pile et la file.
    "self_affecte": _structure(
        "la classe {nom} ne garde pas ses éléments.",
        "Affecter self ne change pas l'objet. Rangez la liste dans un attribut, comme "
        "self.contenu = [], et employez cet attribut dans les autres méthodes.",
    ),
    "contenu_partage": _structure(
        "tous les objets de la classe {nom} ont le même contenu.",
        "Cette liste n'est créée qu'une fois, pour tous les objets. Créez-en une neuve dans "
        "__init__ : self.contenu = [].",
    ),
    "methode_sans_return": _structure(
        "{methode}() ne renvoie rien.",
        "Sans return, une méthode renvoie None : ajoutez-le devant la valeur attendue.",
    ),
    "methode_non_appelee": _structure(
        "{methode}() renvoie une méthode, et non son résultat.",
        "Il manque des parenthèses : sans elles, la méthode n'est pas appelée.",
    ),
    "methode_recursive": Conseil(
        "recursion",
        "une méthode s'appelle elle-même sans fin.",
        "Cette ligne ramène à la méthode qui l'exécute. Travaillez plutôt sur la liste "
        "que l'objet a dans son attribut.",
    ),
    "texte_renvoye": _structure(
        "{methode}() renvoie un texte.",
        "Entre guillemets, True, False ou un nombre ne sont que des textes : ôtez les guillemets.",
    ),
    "ordre_de_la_pile": _structure(
        "{methode}() ne renvoie pas le sommet de la pile.",
        "Une pile rend le dernier entré : on retire du côté où l'on ajoute.",
    ),
    "ordre_de_la_file": _structure(
        "{methode}() ne renvoie pas la tête de la file.",
        "Une file rend le premier entré : on ajoute d'un côté, et on retire de l'autre.",
    ),
    "file_fausse_a_la_longue": _structure(
        "à la longue, {retirer}() ne rend plus les cartes qu'a reçues {ajouter}().",
        "Essayez cette file seule : videz-la puis remplissez-la, et faites-y passer une centaine "
        "de cartes. Dans un tableau, les deux indices reviennent au début après la même case ; "
        "avec des maillons, une file vidée oublie aussi son dernier.",
    ),
    "mesure_fausse": _structure(
        "{methode}() se trompe sur un objet qui vient d'être créé.",
        "__init__ doit créer un contenu vide, et {methode}() le mesurer : len(liste) donne le "
        "nombre d'éléments d'une liste, et vaut 0 si elle est vide.",
    ),
    "ajout_sans_effet": _structure(
        "après un ajout, {methode}() ne renvoie pas ce qu'il faut.",
        "Chaque ajout doit agrandir d'un seul élément, par exemple avec append, le contenu que "
        "regarde {methode}().",
    ),
    "retrait_sans_effet": _structure(
        "après un retrait, {methode}() ne renvoie pas ce qu'il faut.",
        "L'élément renvoyé doit aussi quitter le contenu, par exemple avec pop. Si vous comptez "
        "les éléments dans un attribut, diminuez-le.",
    ),
    "methode_hors_de_la_classe": _structure(
        "{methode} n'est pas une méthode de la classe {nom}.",
        "Alignez ce def sur ceux des autres méthodes : quatre espaces avant lui.",
    ),
    "methode_mal_nommee": _structure(
        "la classe {nom} n'a pas de méthode {methode}.",
        "Le sujet appelle cette méthode {methode} : donnez-lui exactement ce nom.",
    ),
    # Ce qui n'est plus comme dans le sujet.
    "definition_mal_nommee": Conseil(
        "plantage", "{nom} n'est pas définie.", "Cette définition doit s'appeler exactement {nom}."
    ),
    "fourni_absent": Conseil(
        "plantage",
        "{nom} n'existe plus.",
        "Le sujet fournissait {nom}, qui a été effacé ou déplacé : recopiez-le tel qu'il était.",
    ),
    "importation_absente": Conseil(
        "plantage",
        "{nom} n'est pas importée.",
        "Cette classe est fournie : remettez {lignes} au début de votre code.",
    ),
    "essai_en_echec": Conseil(
        "plantage",
        "un essai laissé dans le fichier empêche de l'importer.",
        "Cet essai s'exécute avant la partie, et ne va pas jusqu'au bout : retirez-le.",
    ),
    "max_plis_abaissee": Conseil(
        "arret_premature",
        "MAX_PLIS arrête les parties trop tôt.",
        "Une partie dure souvent des centaines de plis : remettez MAX_PLIS à 10000.",
    ),
    # La distribution.
    "autre_jeu": _donne(
        "le jeu a {taille} cartes, et le devoir en demande {impose}.",
        "Formez le jeu de l'énoncé, dont les valeurs sont {valeurs}.",
    ),
    "fonction_sans_return": _donne(
        "{nom} ne renvoie rien.", "Terminez-la par un return, qui renvoie {quoi}."
    ),
    "mauvais_rendu": _donne(
        "{nom} ne renvoie pas {quoi}.",
        "La suite du programme attend {quoi} : vérifiez ce que vous remplissez, et ce que renvoie "
        "ce return.",
    ),
    "jeu_non_melange": _donne("le jeu n'est pas mélangé.", _MELANGE),
    "melange_sans_effet": _donne(
        "le jeu n'est pas mélangé.",
        f"Ce mélange vient trop tard, ou porte sur une autre liste que celle empilée. {_MELANGE}",
    ),
    "meme_pile": _donne(
        "distribuer renvoie deux fois la même pile.",
        "Un = ne copie pas une pile : il lui donne un second nom. Appelez Pile() une fois par "
        "joueur, et renvoyez ces deux piles.",
    ),
    "donne_avec_intrus": _donne(
        "{nom} range autre chose que des cartes.",
        "Une carte est un couple (i, j). Rangez-les une par une, telles qu'elles sont, et non "
        "leur liste, leur rang ou leur Card.",
    ),
    "donne_avec_doubles": _donne(
        "{nom} range plusieurs fois la même carte.",
        "Chaque carte rangée doit être une nouvelle carte : retirez-la de là où vous la prenez.",
    ),
    "donne_incomplete": _donne(
        "{nom} perd des cartes.",
        "La boucle doit passer par toutes les cartes, et ranger chacune.",
    ),
    "donne_inegale": _donne(
        "les deux joueurs ne reçoivent pas autant de cartes.",
        "À chaque tour de la boucle, donnez une carte à l'un, puis une à l'autre.",
    ),
    "donne_sans_alternance": _donne(
        "les cartes ne sont pas données à chacun tour à tour.",
        "À chaque tour d'une même boucle, donnez une carte à l'un, puis une à l'autre.",
    ),
    "file_a_l_envers": _donne(
        "en_file change l'ordre des cartes.",
        "Le sommet de la pile doit devenir la tête de la file : enfilez les cartes à mesure que "
        "vous les dépilez.",
    ),
    "pile_vide": Conseil(
        "tas_vide",
        "le programme dépile une pile vide.",
        "Chaque appel à depiler() retire une carte : arrêtez-vous dès que est_vide() est vrai.",
    ),
    # Un pli, une bataille.
    "intrus": Conseil(
        "intrus",
        "un tas reçoit autre chose qu'une carte.",
        "Enfilez les cartes une par une, chacune sous la forme du couple qu'a renvoyé defiler() : "
        "ni leur liste, ni leur valeur seule, ni leur Card.",
    ),
    "mauvais_gagnant": Conseil(
        "mauvais_gagnant",
        "le tapis va au mauvais joueur.",
        "Des deux dernières cartes posées, la plus forte valeur gagne, et son joueur ramasse.",
    ),
    "couleurs_comparees": Conseil(
        "mauvais_gagnant",
        "c'est la couleur des cartes qui décide, et non leur valeur.",
        "Dans un couple (i, j), la valeur est i, en premier : c'est elle qu'il faut comparer.",
    ),
    "tapis_abandonne": Conseil(
        "cartes_perdues",
        "personne ne ramasse le tapis.",
        "Dans ce cas aussi, le gagnant doit enfiler dans son tas toutes les cartes posées.",
    ),
    "carte_hors_du_tapis": Conseil(
        "cartes_perdues",
        "des cartes sont perdues.",
        "Une carte défilée n'est jamais ramassée. Chaque carte posée, même face cachée, doit "
        "aller sur le tapis, et y rester jusqu'au ramassage.",
    ),
    "tapis_non_transmis": Conseil(
        "cartes_perdues",
        "des cartes sont perdues.",
        "La fonction appelée ne reçoit qu'une partie des cartes posées. Passez-lui tout le tapis, "
        "depuis le début du pli.",
    ),
    "tapis_partage": Conseil(
        "mauvais_gagnant",
        "le tapis est partagé entre les deux joueurs.",
        "Toutes les cartes posées vont dans le tas du gagnant, et dans lui seul.",
    ),
    "trop_de_cartes": Conseil(
        "cartes_cachees",
        "les joueurs posent trop de cartes.",
        "Après chaque égalité, chacun pose une carte face cachée, qui ne compte pas, puis une "
        "carte face visible. Dès que celles-ci diffèrent, le pli est fini.",
    ),
    "bataille_abandonnee": Conseil(
        "egalite_jetee",
        "la bataille s'arrête avant d'être jouée.",
        "Tant que les deux ont des cartes, la bataille continue, jusqu'à ce qu'un joueur la gagne.",
    ),
    "cachee_decide": Conseil(
        "sans_carte_cachee",
        "les cartes face cachée décident de la bataille.",
        "Ne les comparez pas : elles vont seulement sur le tapis. Ce sont les deux suivantes, face "
        "visible, qui décident.",
    ),
    "egalite_ramassee": Conseil(
        "carte_doublee",
        "à valeurs égales, un joueur ramasse les deux cartes, qui servent aussi à la bataille.",
        "Personne ne doit ramasser avant la fin de la bataille. Séparez les trois cas par if, elif "
        "et else : la valeur la plus forte à gauche, à droite, ou une bataille.",
    ),
    "egalite_jetee": Conseil(
        "egalite_jetee",
        "à valeurs égales, les deux cartes sont perdues.",
        "Traitez ce troisième cas : c'est une bataille, et ces deux cartes en sont le tapis.",
    ),
    "bataille_unique": Conseil(
        "bataille_unique",
        "une seconde égalité ne relance pas la bataille.",
        "Les cartes qui devaient décider peuvent être à égalité, elles aussi. Recommencez alors, "
        "avec le même tapis : par un while, ou en rappelant jouer_bataille.",
    ),
    "bataille_jamais_appelee": Conseil(
        "egalite_jetee",
        "jouer_pli n'appelle jamais jouer_bataille.",
        "À valeurs égales, appelez jouer_bataille avec les deux tas et la liste des deux cartes.",
    ),
    "penurie_sans_ramassage": Conseil(
        "cartes_perdues", "quand un joueur manque de cartes, le tapis est perdu.", _REGLE_4
    ),
    "penurie_sans_perdant": Conseil(
        "mauvais_gagnant",
        "le joueur qui ne peut pas finir la bataille garde des cartes, et la partie continue.",
        f"{_REGLE_4} Le tas du perdant doit finir vide.",
    ),
    "nulle_gagnee": Conseil(
        "mauvais_gagnant",
        "les deux tas se vident en même temps, et pourtant le tapis est ramassé.",
        "D'après la règle 4, la partie est alors nulle, et personne ne ramasse. Testez ce cas "
        "avant celui où un seul tas est vide.",
    ),
    "arret_en_plein_pli": Conseil(
        "arret_premature",
        "le programme s'arrête alors que les deux joueurs ont encore des cartes.",
        "Pour finir une fonction, écrivez return : exit() arrête tout le programme.",
    ),
    "appels_sans_fin": Conseil(
        "recursion",
        "une fonction s'appelle elle-même sans fin.",
        "Il lui faut un cas où elle ne se rappelle pas, et chaque appel doit s'en rapprocher.",
    ),
    # Ce qui est dessiné et annoncé.
    "sans_dessin": Conseil(
        "cartes_affichees",
        "les deux cartes du pli ne sont pas dessinées.",
        "Après cette ligne, dessinez les deux cartes : Card(…).affiche_bataille(Card(…)), avec "
        "les deux nombres de chacune.",
    ),
    "bataille_sans_dessin": Conseil(
        "cartes_affichees",
        "des cartes de la bataille ne sont pas dessinées.",
        "Appelez affiche_bataille pour chaque paire : avec visible=0 pour celle qui est face "
        "cachée, avec visible=1 pour celle qui décide.",
    ),
    "gagnant_non_annonce": Conseil(
        "mauvais_gagnant",
        "le gagnant du pli n'est pas annoncé.",
        "Près de cette ligne, ajoutez un print qui annonce le gagnant du pli.",
    ),
    "bataille_non_annoncee": Conseil(
        "cartes_affichees",
        "la bataille n'est pas annoncée.",
        "Avant cette ligne, ajoutez un print qui annonce la bataille.",
    ),
    "tailles_non_affichees": Conseil(
        "comptes",
        "la taille des tas n'est pas affichée.",
        "À la fin de chaque pli, bataille ou non, ajoutez un print de la longueur des deux tas.",
    ),
    "comptes_trop_tot": Conseil(
        "comptes",
        "la taille des tas est affichée avant le ramassage.",
        "Affichez la taille des tas à la fin du pli, une fois le tapis ramassé.",
    ),
    "dessin_inverse": Conseil(
        "cartes_affichees",
        "la carte du joueur 1 est dessinée à droite.",
        "La carte du joueur 1 va à gauche : c'est sur elle qu'on appelle affiche_bataille.",
    ),
    "dessin_face_cachee": Conseil(
        "cartes_affichees",
        "les cartes qui décident sont dessinées face cachée.",
        "visible=0 ne vaut que pour les cartes face cachée d'une bataille.",
    ),
    "dessin_face_visible": Conseil(
        "cartes_affichees",
        "les cartes face cachée sont montrées.",
        "Pour les cartes face cachée, passez visible=0 à affiche_bataille.",
    ),
    "cartes_affichees": Conseil(
        "cartes_affichees",
        "les cartes dessinées ne sont pas celles qui sont jouées.",
        "Dessinez la carte que chaque joueur vient de défiler : Card(carte[0], carte[1]).",
    ),
    # La partie.
    "aucun_pli": Conseil(
        "arret_premature",
        "aucun pli n'est joué.",
        "La condition de la boucle doit être vraie tant que les deux tas ont des cartes, et la "
        "boucle appeler jouer_pli(tas1, tas2).",
    ),
    "arret_premature": Conseil(
        "arret_premature",
        "la partie s'arrête alors que les deux joueurs ont encore des cartes.",
        "Répétez jouer_pli dans un while, tant qu'aucun des deux tas n'est vide.",
    ),
    "meme_tas": Conseil(
        "autre", "jouer_pli reçoit deux fois le même tas.", "Chaque joueur doit avoir le sien."
    ),
    "piles_jouees": Conseil(
        "autre",
        "jouer_pli reçoit une Pile, et non une File.",
        "Passez-lui les deux tas que renvoie en_file.",
    ),
    "pli_de_trop": Conseil(
        "tas_vide",
        "un pli de plus est joué alors qu'un tas est vide.",
        "La boucle ne continue que si aucun des deux tas n'est vide : testez l'un et l'autre.",
    ),
    "sans_limite": Conseil(
        "boucle_sans_fin",
        "rien n'arrête une partie qui tourne en rond.",
        "Comptez les plis dans une variable, et arrêtez la boucle quand elle atteint MAX_PLIS.",
    ),
    "compteur_immobile": Conseil(
        "boucle_sans_fin",
        "rien n'arrête une partie qui tourne en rond.",
        "La variable {nom} n'atteint jamais MAX_PLIS : ajoutez-lui 1 à chaque pli, dans la boucle.",
    ),
    "limite_trop_basse": Conseil(
        "arret_premature",
        "une longue partie est arrêtée trop tôt.",
        "Une partie dure souvent des centaines de plis : ne l'arrêtez qu'à MAX_PLIS.",
    ),
    "victoire_mal_annoncee": Conseil(
        "mauvais_gagnant",
        "le résultat annoncé est faux.",
        "Le joueur dont le tas est vide a perdu : c'est l'autre qu'il faut nommer.",
    ),
    "nulle_mal_annoncee": Conseil(
        "mauvais_gagnant", "une partie nulle est annoncée comme une victoire.", _QUATRE_FINS
    ),
    "sans_fin_mal_annoncee": Conseil(
        "mauvais_gagnant",
        "une partie arrêtée à MAX_PLIS est annoncée comme une victoire.",
        f"Tant qu'aucun tas n'est vide, personne n'a gagné. {_QUATRE_FINS}",
    ),
    "fin_non_annoncee": Conseil(
        "mauvais_gagnant", "le résultat de cette partie n'est pas annoncé.", _QUATRE_FINS
    ),
}

# Entre accolades, ce qui est écrit et ce que la retouche y met.
RETOUCHES = {
    "parentheses": "Il manque des parenthèses : {ancien} ne fait que nommer la méthode, et "
    "{nouveau} l'appelle.",
    "return": "Il manque return : sans lui, cette valeur est perdue, et l'appel renvoie None.",
    "affectation": "== ne fait que comparer. Pour donner une valeur à {ancien}, écrivez un seul =.",
    "raise": "raise signale une erreur. Pour renvoyer une valeur, il faut return.",
    "print": "print affiche la valeur sans la renvoyer : il faut return.",
    "couleur": "{ancien} est la couleur de la carte, qui ne compte pas. Comparez les valeurs, "
    "comme {nouveau}, ici et dans les autres tests.",
    "couples": "Comparer des couples entiers fait compter la couleur. Comparez les valeurs, comme "
    "{nouveau}, ici et dans les autres tests.",
    "textes_compares": "{ancien} est un texte, et entre textes '10' < '7'. Comparez les valeurs, "
    "comme {nouveau}.",
    "and": "Il faut and, et non or : avec or, il suffit qu'une seule des conditions soit vraie.",
    "or": "Il faut or, et non and : avec and, toutes les conditions doivent être vraies à la fois.",
    "while": "Un if ne s'exécute qu'une fois. Pour recommencer, il faut un while.",
    "elif": "Ce second if est testé même quand le premier a réussi : écrivez elif.",
    "signe": "Avec {nouveau} à la place de {ancien}, ce cas réussit.",
    "bout": "Ce n'est pas le bon bout de la liste : append ajoute à la fin, pop() retire le "
    "dernier élément, et pop(0) le premier.",
    "indice": "{ancien} n'est pas le bon bout de la liste : l'indice 0 est celui du premier "
    "élément, et -1 celui du dernier.",
    "une_par_une": "Un appel ne range qu'une seule carte : il en faut un pour {ancien}, puis un "
    "autre pour {nouveau}.",
    "jumeau": "Avec {nouveau} à la place de {ancien}, ce cas réussit.",
    "not_oublie": "Cette condition dit le contraire de ce qu'il faut : il manque not.",
    "not_en_trop": "Cette condition dit le contraire de ce qu'il faut : son not est de trop.",
    "return_dans_la_boucle": "Ce return est dans la boucle, et l'arrête dès son premier tour. "
    "Alignez-le sur elle, pour qu'il vienne après.",
    "desindenter": "Ceci est dans la boucle, et s'exécute à chaque tour. Il le faut après elle : "
    "ôtez-lui une indentation.",
    "hors_du_cas": "Ceci est dans un if ou un else, et ne s'exécute que dans ce cas. Il le faut "
    "dans tous : ôtez-lui une indentation.",
    "indenter": "Cette ligne est après la boucle, et ne s'exécute qu'une fois. Indentez-la.",
    "oubli": "Il manque ici la même ligne pour {nouveau}.",
    "sortie": "Le pli est fini, mais la fonction continue après cette ligne : ajoutez return.",
    "break": "break ne quitte que la boucle la plus proche ; pour finir le pli, il faut return.",
    "en_trop": "Cette ligne déplace une carte de trop.",
    "remise_a_zero": "Cette ligne repart de zéro, et perd ce qui a déjà été rangé ou compté.",
    "remise_a_zero_en_boucle": "Cette ligne efface tout à chaque tour : placez-la avant la boucle.",
    "nombre": "Avec {nouveau} à la place de {ancien}, ce cas réussit.",
}


def conseil_pour(cause: str) -> Conseil:
    """Le sien, pour une cause vue en appelant une étape."""
    return CONSEILS.get(cause) or conseil_d_une_partie(cause)


def conseil_d_une_partie(cause: str) -> Conseil:
    """Le sien, pour une cause vue dans une partie entière."""
    fiche = CAUSES[cause]
    # Le JSON ne distingue pas les façons de se tromper de gagnant.
    cle = "mauvais_gagnant" if cause in ("gagnant_annonce", "penurie_gagnee") else cause
    return Conseil(cle, fiche.constat, fiche.conseil)
