from outils_du_lycee import creer_jeu

jeu = creer_jeu(32)
