"""Le moteur rapide : les règles, redites pour Numba et testées contre le cœur.

Le noyau vectoriel (`vectoriel.py`) mène de 32 à 128 parties de front, une par colonne d'un tableau
d'octets. Comme chacune veut lire et écrire à une hauteur différente, il parcourt toutes les lignes
et choisit : plus d'opérations, mais chacune sert à toutes les parties, et aucune ne branche.
Il joue jusqu'à 4 joueurs, 64 cartes et 15 valeurs (16 à deux, hors pénurie « derniere »).

Le noyau général (`general.py`), contre lequel il est testé, joue tout le reste, une partie à la
fois. Il reprend aussi celles que l'autre ne sait pas conclure : une partie au bord de `max_plis`,
une bataille « derniere » entre deux joueurs à sec quand d'autres ont des cartes, une boucle dont
on veut le pli exact.
"""

# Ce que savent jouer les deux noyaux ; le labo confie tout le reste au moteur python.
RAMASSAGES_JOUES = ("naturel", "decroissant", "gagnant", "perdant", "joueurs", "pose", "hasard")
PENURIES_JOUEES = ("perd", "nul", "derniere")
