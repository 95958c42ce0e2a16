"""Le fichier principal : « python3 main.py » lance une partie de bataille."""

import sys

from bataille.cli import main

if __name__ == "__main__":
    sys.exit(main())
