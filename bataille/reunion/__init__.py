"""Réunir le code de deux élèves, par fonction et par classe. Leur ancêtre commun est le squelette.

Lire       `morceaux` coupe un texte sans en perdre un signe ; `origine` y reconnaît ce qui vient du
           sujet ; `projet` trouve les définitions et le programme principal d'un élève.
Décider    `tri` dit quels fichiers du partenaire se fondent dans les miens ; `comparaison`
           départage deux versions d'un morceau ; `homonymes` permet de garder les deux.
Écrire     `fusion` mène le tout et rend un `resultat`. `placement` et `importations` rangent ce qui
           est pris ; `retraits` l'indente comme mon code.
Ensuite    `carnet` reporte un texte dans son carnet. Pour la commande, `dossier` lit et encode les
           fichiers, `sauvegarde` les écrit ou les rétablit, et `colonnes` montre un désaccord.
"""

from .fusion import reunir
from .resultat import Apport, Desaccord, Illisible, Reunion

__all__ = ["Apport", "Desaccord", "Illisible", "Reunion", "reunir"]
