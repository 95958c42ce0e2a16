"""Le rapport : du Markdown de l'élève au PDF. Ces modules sont internes.

`fabrication` enchaîne les étapes ; `modele` se passe de l'extra « rapport ».
"""
