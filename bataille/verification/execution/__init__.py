"""Faire tourner un programme, ou l'une de ses fonctions, et noter ce que font ses cartes."""
