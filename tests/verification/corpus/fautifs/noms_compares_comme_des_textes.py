import random

figures = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
enseignes = ["Pique", "Coeur", "Carreau", "Trèfle"]
jeu = [f"{f} de {e}" for f in figures for e in enseignes]
random.shuffle(jeu)
vous, machine = jeu[:16], jeu[16:]
table = []

while vous and machine:
    table += [vous.pop(0), machine.pop(0)]
    print(table[-2], "contre", table[-1])
    v = table[-2].split()[0]
    m = table[-1].split()[0]
    if v > m:
        random.shuffle(table)
        vous.extend(table)
        table.clear()
    elif v < m:
        random.shuffle(table)
        machine.extend(table)
        table.clear()
    elif vous and machine:
        table += [vous.pop(0), machine.pop(0)]

print("Il vous reste", len(vous), "cartes")
