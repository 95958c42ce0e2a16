"""L'arbitre : trouver où se trompe un programme de bataille.

Chaque dossier est une étape ; les `observations` passent de l'une à l'autre.
"""
