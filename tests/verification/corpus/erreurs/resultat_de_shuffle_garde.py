import random

jeu = list(range(32))
jeu = random.shuffle(jeu)
tas1 = jeu[:16]
