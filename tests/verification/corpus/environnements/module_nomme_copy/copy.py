TITRE = "Bataille, copie du groupe 4"
