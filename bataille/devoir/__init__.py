"""Le devoir d'un professeur, et tout ce qu'en reçoit un groupe.

Le devoir      `devoir` le décrit. `reglages` le tire de quelques textes, que `fichier_ini` lit dans
               un fichier ; `bareme`, `structures` et `valeurs` en lisent chacun une partie.
               `transport` le range dans bataille.pyz, dans la page et dans une classe.
Ce qui en sort `enonce`, `squelette`, `carnets` et `corrige` remplissent les `modeles/` avec
               `gabarit` ; `sujet` les réunit dans le dossier à distribuer.
Pour corriger  `resume` le dit en une ligne, et `marque` reconnaît le squelette d'un autre.
"""
