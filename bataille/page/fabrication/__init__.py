"""Écrire bataille.html : `assemblage` réunit nos fichiers, Pyodide, `codemirror`, les
`bibliotheques` en Python et leurs `licences`. Sur un Python nu, `installation` passe d'abord.
"""
