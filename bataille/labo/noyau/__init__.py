"""Le moteur rapide : les règles, redites pour Numba et testées contre le moteur lisible."""
