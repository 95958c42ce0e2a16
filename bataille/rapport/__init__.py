"""Le rapport : du Markdown de l'élève au PDF. Ces modules sont internes.

`fabrication` enchaîne les étapes ; `modele` et `relecture` se passent de l'extra « rapport ».
"""
