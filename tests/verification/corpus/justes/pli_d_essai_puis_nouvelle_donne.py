import random


def jouer_un_pli(tas1, tas2):
    tapis = [tas1.pop(0), tas2.pop(0)]
    while tapis[-2][0] == tapis[-1][0]:
        if len(tas1) < 2 or len(tas2) < 2:
            return False
        tapis += [tas1.pop(0), tas2.pop(0), tas1.pop(0), tas2.pop(0)]
    gagnant = tas1 if tapis[-2][0] > tapis[-1][0] else tas2
    random.shuffle(tapis)
    gagnant.extend(tapis)
    return True


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
jouer_un_pli(tas1, tas2)
print("Essai :", len(tas1), len(tas2))

random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
while tas1 and tas2 and jouer_un_pli(tas1, tas2):
    pass
