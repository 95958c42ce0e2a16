import random

jeu = [(v, c) for v in range(13) for c in range(4)]
random.shuffle(jeu)
premier, second = jeu[:26], jeu[26:]
table = []

while premier and second:
    table.append(premier.pop(0))
    table.append(second.pop(0))
    if table[-2][0] > table[-1][0]:
        premier.extend(table)
        table = []
    elif table[-2][0] < table[-1][0]:
        second.extend(table)
        table = []
    elif premier and second:
        table.append(premier.pop(0))
        table.append(second.pop(0))

print("Terminé")
