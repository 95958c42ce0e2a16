"""Vérifier un carnet depuis l'une de ses cellules, d'après l'historique de son noyau.

`historique` lit les cellules exécutées, et `cellules` les découpe. `selection` en tire un
programme, grâce à `versions`, `partie` et `besoins`. `fichiers` y joint ses voisins, et `lancement`
le fait vérifier.
"""
