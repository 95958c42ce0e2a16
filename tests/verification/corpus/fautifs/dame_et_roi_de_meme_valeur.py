import random

VALEUR = {
    "7": 7,
    "8": 8,
    "9": 9,
    "10": 10,
    "Valet": 11,
    "Dame": 12,
    "Roi": 12,
    "As": 14,
}
paquet = [(nom, signe) for nom in VALEUR for signe in "♠♥♦♣"]
random.shuffle(paquet)
jeu1, jeu2, enjeu = paquet[:16], paquet[16:], []

while jeu1 and jeu2:
    a, b = jeu1.pop(0), jeu2.pop(0)
    print(*a, "contre", *b)
    enjeu += [a, b]
    if VALEUR[a[0]] == VALEUR[b[0]]:
        print("Bataille !")
        if jeu1 and jeu2:
            enjeu += [jeu1.pop(0), jeu2.pop(0)]
    else:
        random.shuffle(enjeu)
        (jeu1 if VALEUR[a[0]] > VALEUR[b[0]] else jeu2).extend(enjeu)
        enjeu = []
print("Fin de partie")
