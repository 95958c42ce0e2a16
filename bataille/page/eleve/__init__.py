"""L'écran de l'élève. Un script a le nom du module qui lui répond, quand il y en a un.

Le travail     `projet` lit et écrit ses fichiers ; `travail` y joint sa fiche et son devoir ;
               `groupe` change la fiche, et `signature` l'écrit dans le rapport.
Un dépôt       `depot` dit à qui il est, et ce qu'il remplacerait ; `reception` pose les questions ;
               `reunion` fond deux codes ; `suites` met leurs réponses en forme.
Les volets     `sujet`, `lecon`, `console` (avec `boucles`), `verdict`, `rapport` et `rendu`.
"""
