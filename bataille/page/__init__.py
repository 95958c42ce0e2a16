"""bataille.html : la table et le paquet entier, sous Pyodide, dans un seul fichier.

`fabrication` écrit la page. `eleve`, `preparation` et `professeur` ont chacun leur écran, ses
scripts et le Python qui leur répond, par `api`. Les autres fichiers d'ici servent à plusieurs.
"""
