import random
import time

print("*** LA BATAILLE ***")
pseudo = input("Ton pseudo ? ")
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
mes_cartes, ses_cartes = jeu[:16], jeu[16:]
cartes_en_jeu = []

while mes_cartes and ses_cartes:
    time.sleep(1)
    la_mienne = mes_cartes.pop(0)
    la_sienne = ses_cartes.pop(0)
    cartes_en_jeu += [la_mienne, la_sienne]
    random.shuffle(cartes_en_jeu)
    if la_mienne[0] > la_sienne[0]:
        mes_cartes += cartes_en_jeu
        cartes_en_jeu = []
    elif la_mienne[0] < la_sienne[0]:
        ses_cartes += cartes_en_jeu
        cartes_en_jeu = []
    elif mes_cartes and ses_cartes:
        cartes_en_jeu.append(mes_cartes.pop(0))
        carte_en_jeu.append(ses_cartes.pop(0))

print(pseudo, "finit avec", len(mes_cartes), "cartes")
