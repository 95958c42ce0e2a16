"""Chercher dans le programme ce qui explique une erreur de Python.

Une recherche reçoit un `Incident`. Elle rend des `Details`, ou None si l'explication ne
s'applique pas.
"""

from .appels import hors_des_classes, parentheses_oubliees
from .incident import Explication

__all__ = ["Explication", "hors_des_classes", "parentheses_oubliees"]
