"""L'écran « Vérifier mon programme » : l'éditeur, la console, le verdict, le rapport."""
