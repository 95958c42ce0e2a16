import random

CARTES = [(a, b) for a in range(13) for b in range(4)]
random.shuffle(CARTES)
J1 = CARTES[:26]
J2 = CARTES[26:]

while len(J1) != 0 and len(J2) != 0:
    n = 0
    while n < len(J1) and n < len(J2) and J1[n][0] == J2[n][0]:
        n = n + 2
    if n >= len(J1) or n >= len(J2):
        print("Un joueur ne peut pas finir la bataille.")
        break
    premier_gagne = J1[n][0] > J2[n][0]
    prise = J1[:n + 1] + J2[:n + 1]
    del J1[:n + 1]
    del J2[:n + 1]
    random.shuffle(prise)
    if premier_gagne:
        J1.extend(prise)
    else:
        J2.extend(prise)

print("Joueur 1 :", len(J1), "cartes")
print("Joueur 2 :", len(J2), "cartes")
