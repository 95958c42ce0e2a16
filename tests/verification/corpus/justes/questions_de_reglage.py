import random

joueurs = int(input("Combien de joueurs ? "))
taille = int(input("Jeu de 32 ou de 52 cartes ? "))
limite = int(input("Nombre de tours au plus ? "))
jeu = [(v, c) for v in range(taille // 4) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[0::joueurs], jeu[1::joueurs]
tapis = []
while tas1 and tas2 and limite:
    limite -= 1
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        random.shuffle(tapis)
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
if input("Rejouer ? (o/n) ") == "o":
    print("Relancez le programme.")
