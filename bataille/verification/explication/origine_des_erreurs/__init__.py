"""Chercher dans le programme ce qui explique une erreur de Python.

Une recherche reçoit un `Contexte`. Elle rend des `Details`, ou None si l'explication ne
s'applique pas.
"""
