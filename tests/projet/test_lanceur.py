"""Un programme absent ou en panne fait sauter ses tests, avec la raison."""

import os
import sys

import pytest
from lanceur import trouver_programme


@pytest.mark.skipif(os.name == "nt", reason="le faux Python est un script Unix")
@pytest.mark.parametrize("script", ["#!/bin/sh\nexit 127\n", "#!/interprete/disparu\n"])
def test_un_programme_qui_ne_demarre_pas_est_ecarte(script, tmp_path, monkeypatch):
    (tmp_path / "python3.8").write_text(script)
    (tmp_path / "python3.8").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert trouver_programme("python3.8", sys.executable) == sys.executable
    with pytest.raises(pytest.skip.Exception, match=r"3.8 ne démarre pas.*node est introuvable"):
        trouver_programme("python3.8", "node")
