from outils import donner, ramasser

t1, t2 = donner()
while t1 and t2:
    c1, c2 = t1.pop(0), t2.pop(0)
    c1.affiche_bataille(c2)
    gain = [c1, c2]
    while c1.i == c2.i and len(t1) > 1 and len(t2) > 1:
        print("Bataille !")
        c1, c2 = t1.pop(0), t2.pop(0)
        print("Cartes à gagner")
        c1.affiche_bataille(c2, visible=1)
        gain += [c1, c2]
        c1, c2 = t1.pop(0), t2.pop(0)
        c1.affiche_bataille(c2, visible=1)
        gain += [c1, c2]
    if c1.i == c2.i:
        print("Il manque des cartes pour la bataille")
        break
    if c1.i > c2.i:
        ramasser(t1, gain)
        print("Joueur 1 gagne")
    else:
        ramasser(t2, gain)
        print("Joueur 2 gagne")
    print("Cartes:", len(t1), "  Cartes:", len(t2))

if len(t1) == len(t2):
    print("Match nul")
else:
    print("Le joueur", 1 if len(t1) > len(t2) else 2, "gagne la partie")
