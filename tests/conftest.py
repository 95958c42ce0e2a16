import sys

import pytest
from lanceur import RACINE, lancer


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    chemin = tmp_path_factory.mktemp("archive") / "bataille.pyz"
    assert lancer(RACINE / "archiver.py", chemin, commande=[sys.executable]).returncode == 0
    return chemin
