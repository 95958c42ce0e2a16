"""La table du navigateur : Python joue la partie, la page ne fait que la montrer.

`adresse` lit les paramètres, `deroule` met les événements en JSON, et `page` le réunit aux fichiers
de `statique/`. `serveur` sert cette page.
"""
