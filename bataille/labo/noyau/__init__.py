"""Le moteur rapide : les règles, redites pour Numba et testées contre le moteur lisible."""

# Ce que savent jouer les deux noyaux ; le labo confie tout le reste au moteur lisible.
RAMASSAGES_JOUES = ("naturel", "decroissant", "gagnant", "perdant", "joueurs", "pose", "hasard")
PENURIES_JOUEES = ("perd", "nul", "derniere")
