"""`arbitrer` : de ce qu'affiche un programme à un verdict, sans rien exécuter.

Une observation est une paire, un compte ou une annonce, lus à l'écran. Un style est une façon de
raconter une partie, et un juge la suit en le supposant. Un paquet réunit des cartes ramassées
ensemble, dont on ignore l'ordre.
"""
