"""Ces programmes sont des données : pytest n'en importe aucun, quel que soit son nom."""

collect_ignore_glob = ["*"]
