"""Des mouvements des cartes à la donne, aux plis et à la première contradiction."""
