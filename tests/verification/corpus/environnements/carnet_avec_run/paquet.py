import random

jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
