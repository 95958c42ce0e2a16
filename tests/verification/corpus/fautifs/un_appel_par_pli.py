import random


def tour_suivant(a, b):
    if len(a) == 0 or len(b) == 0:
        print("Partie terminée")
    else:
        retourner(a, b, [])


def retourner(a, b, table):
    table = table + [a.pop(0), b.pop(0)]
    departager(a, b, table)


def departager(a, b, table):
    if table[-2][0] > table[-1][0]:
        encaisser(a, b, a, table)
    elif table[-2][0] < table[-1][0]:
        encaisser(a, b, b, table)
    elif len(a) > 1 and len(b) > 1:
        retourner(a, b, table + [a.pop(0), b.pop(0)])
    else:
        print("Plus de quoi faire la bataille")


def encaisser(a, b, gagnant, table):
    gagnant.extend(sorted(table, key=lambda carte: random.random()))
    tour_suivant(a, b)


jeu = [(v, c) for v in range(13) for c in range(4)]
random.shuffle(jeu)
tour_suivant(jeu[:26], jeu[26:])
