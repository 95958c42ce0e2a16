"""Exécuter le programme d'un élève en WebAssembly, dans la page comme pour la commande.

Communs aux deux   `fil.js` fait tourner `pyodide` dans un worker, `interpreteur.js` lui parle, et
                   `rendu` y vérifie un programme, dont `pile_d_appels` borne les récursions.
Pour la commande   `lanceur` donne chaque rendu à un `processus` de `deno`, où `deno.js` tient le
                   rôle de la page.
"""
