"""Exécuter le programme d'un élève en WebAssembly, dans la page comme pour la commande.

Communs aux deux   `fil.js` fait tourner `pyodide` dans un worker, `interpreteur.js` lui parle, et
                   `rendu` est le Python qui y vérifie un programme.
Pour la commande   `lanceur` donne chaque rendu à un `processus` de `deno`, où `deno.js` tient le
                   rôle de la page.
"""
