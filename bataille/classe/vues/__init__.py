"""Une correction en HTML, pour le dossier de la commande comme pour la page."""
