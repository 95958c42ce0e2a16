"""Ce dont tout programme a besoin : les fichiers, le français, les extras."""
