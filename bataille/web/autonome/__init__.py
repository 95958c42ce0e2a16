"""bataille.html : la table et le paquet entier, sous Pyodide, dans un seul fichier.

`distribution` et `fabrication` écrivent la page ; les autres modules tournent dedans.
"""
