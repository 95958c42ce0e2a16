"""Pour le professeur : la correction de ce que rendent les élèves.

La classe        `classe` en définit les élèves, les équipes et les rendus ; `sauvegarde` en fait un
                 fichier ; `decisions` dit ce que le professeur peut y changer, et `criteres` ce
                 que deviennent les points quand son devoir change.
Ce qui y entre   `listes` pour les élèves ; `archives`, `tri/` puis `reception` pour les rendus ;
                 `attribution` les donne à des élèves, `equipes` réunit ceux-ci, et `transferts`
                 fait suivre une note tapée trop tôt ; `sans_liste`, ils font eux-mêmes les élèves.
Ce qu'ils disent `fiche_du_groupe` lit la fiche d'un zip, `declarations` trouve son élève,
                 `partenaires` ceux qu'elle lie, et `contradictions` ce qui la contredit.
Ce qu'on y voit  `programmes` et `ressemblances` pour le code, `pdf` et `rapports` pour les textes ;
                 `verifications` garde leurs résultats, et `correction` en fait une ligne par élève,
                 avec ses `points` et sa note (`notes`).
Ce qui en sort   `vues/` en HTML, `feuille/` et `moodle/` en CSV. La commande passe par
                 `preparation`, puis par `enregistrement`, qui écrit dans un `dossier`.
"""
