"""Le devoir, tel que le reçoit un groupe : l'énoncé, le squelette et la leçon.

Les textes sont dans `modeles/` ; `sujet` les adapte au jeu choisi et en écrit le dossier.
"""
