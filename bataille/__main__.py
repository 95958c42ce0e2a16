"""« python3 -m bataille » : le même programme que la commande « bataille »."""

import sys

from bataille.cli import main

if __name__ == "__main__":
    sys.exit(main())
