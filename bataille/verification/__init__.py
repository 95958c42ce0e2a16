"""Les deux arbitres, qui ne partagent que `causes`.

`texte` lit ce qu'affiche un programme. `verification` le fait tourner : `execution` note les
mouvements de ses cartes, `tas` y cherche la première contradiction, `diagnostic` en tire une cause
et des lignes, et `resultat` est ce qui en revient.

Les mots de ce dossier sont définis dans docs/architecture.md.
"""
