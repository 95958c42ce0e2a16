"""Pour le professeur : le sujet à distribuer (`sujet`), et la correction de ce qui revient.

À qui est quoi   `archives` liste les fichiers ; `attribution`, aidée de `vrac` et de `noms`, les
                 répartit ; `rendus` réunit plusieurs sources ; `identites` les suit dans le temps.
Ce qu'on y voit  `programmes` et `ressemblances` pour le code, `pdf` et `rapports` pour les textes,
                 `equipes` ; `correction` les assemble, pour la commande comme pour la page.
Ce qu'on écrit   `ensemble` et `pages` en HTML, `feuille` et `moodle` en CSV ; la commande les range
                 par `enregistrement` dans un `dossier`.
"""
