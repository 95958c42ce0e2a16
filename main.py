"""Le fichier principal : « python3 main.py » lance une partie de bataille."""

from bataille.cli import demarrer

if __name__ == "__main__":
    demarrer()
