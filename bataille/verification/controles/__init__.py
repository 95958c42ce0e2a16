"""Un fichier par contrôle. Chacun rend des constats, et ne connaît pas le verdict.

`essayer` appelle une étape du squelette, avec `appels/`. `observer` lit les parties entières de
n'importe quel programme, avec `parties/`. Leur liste est dans `examen.py`.
"""
