"""Les fichiers et les carnets d'un programme, lus sans les exécuter."""
