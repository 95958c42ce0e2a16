"""De quoi appeler une étape du squelette sur quelques cartes, et juger ce qu'elle en fait."""
