"""Un fichier par contrôle : chacun rend des constats."""
