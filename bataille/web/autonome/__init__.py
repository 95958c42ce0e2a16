"""bataille.html : la table et le paquet entier, sous Pyodide, dans un seul fichier.

`fabrication` écrit la page, avec ce que `telechargement`, `codemirror` et `licences` demandent à
`npm` ; les autres modules tournent dedans, et répondent par `api`.
"""
