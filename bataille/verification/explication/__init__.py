"""D'un constat à ses lignes et à son conseil, dans les mots d'un élève."""
