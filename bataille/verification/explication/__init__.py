"""D'une contradiction à sa cause, dans les mots d'un élève."""
