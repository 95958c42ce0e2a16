"""Le formulaire d'évaluation d'un devoir Moodle, et ce qu'on lui renvoie."""
