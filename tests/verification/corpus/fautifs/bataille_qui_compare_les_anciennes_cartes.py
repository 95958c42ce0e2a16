import random

jeu = [(n, c) for n in range(8) for c in range(4)]
random.shuffle(jeu)
main1 = jeu[:16]
main2 = jeu[16:]

while main1 and main2:
    carte1 = main1.pop(0)
    carte2 = main2.pop(0)
    pot = [carte1, carte2]
    while carte1[0] == carte2[0] and len(main1) > 1 and len(main2) > 1:
        print("Bataille !")
        pot += [main1.pop(0), main2.pop(0)]
        nouvelle1 = main1.pop(0)
        nouvelle2 = main2.pop(0)
        pot += [nouvelle1, nouvelle2]
    random.shuffle(pot)
    if carte1[0] > carte2[0]:
        main1 += pot
    elif carte1[0] < carte2[0]:
        main2 += pot
    else:
        break

print("La partie est finie")
