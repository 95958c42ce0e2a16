"""L'écran « Corriger une classe »."""
