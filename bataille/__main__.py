"""« python3 -m bataille » : le même programme que la commande « bataille »."""

from bataille.cli import demarrer

if __name__ == "__main__":
    demarrer()
