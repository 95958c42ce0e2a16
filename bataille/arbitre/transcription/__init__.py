"""Du texte qu'affiche un programme aux observations."""
