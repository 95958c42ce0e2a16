"""Pyodide n'est téléchargé qu'une fois, et n'est jamais employé sans être reconnu."""

from zipfile import ZipFile

import pytest
from lanceur import refus

from bataille import ErreurBataille
from bataille.bac_a_sable import pyodide

pytest.importorskip("deno", reason="l'extra « classe » n'est pas installé")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "bataille"


def test_le_cache_sert_sans_reseau_et_se_refait_s_il_est_abime(cache, temoin, monkeypatch):
    messages = []
    attendu = pyodide.obtenir(messages.append)["pyodide.mjs"]
    with monkeypatch.context() as sans_reseau:
        sans_reseau.setenv("NPM_CONFIG_REGISTRY", temoin.adresse)
        assert pyodide.obtenir(messages.append)["pyodide.mjs"] == attendu
    assert (len(messages), temoin.visites) == (1, [])

    (garde,) = cache.iterdir()
    garde.write_bytes(garde.read_bytes()[:1000])
    assert pyodide.obtenir(messages.append)["pyodide.mjs"] == attendu
    with ZipFile(garde, "w") as archive:
        archive.writestr("pyodide.mjs", "// un autre")
    assert pyodide.obtenir(messages.append)["pyodide.mjs"] == attendu
    assert len(messages) == 3


def test_un_autre_pyodide_est_refuse(cache, monkeypatch):
    monkeypatch.setitem(pyodide._EMPREINTES, "pyodide.mjs", "0" * 64)
    with pytest.raises(ErreurBataille, match="n'est pas Pyodide"):
        pyodide.obtenir(print)
    assert not cache.exists()


@pytest.mark.parametrize("commande", [["page"], ["corriger", "r"], ["corriger", "r", "--oui"]])
def test_sans_reseau_la_commande_le_dit(commande, extra_page, temoin, tmp_path):
    (tmp_path / "r/Ana").mkdir(parents=True)
    (tmp_path / "r/Ana/main.py").write_text("1 / 0")
    message = refus(*commande, env={"NPM_CONFIG_REGISTRY": temoin.adresse}, dossier=tmp_path)
    assert "impossible de télécharger Pyodide : le réseau" in message
    assert "pyodide" in message.partition("Deno a répondu")[2]
    assert [chemin.name for chemin in tmp_path.iterdir()] == ["r"]
