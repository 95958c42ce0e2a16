"""Le modèle, qui se passe de l'extra."""

import sys

import pytest
from lanceur import RACINE, lancer, refus

SANS_EXTRA = [sys.executable, "-S", str(RACINE / "main.py")]


def test_sans_l_extra_le_modele_s_ecrit_et_le_pdf_dit_quoi_installer(tmp_path):
    options = {"dossier": tmp_path, "commande": SANS_EXTRA, "env": {"PYTHONPATH": ""}}
    assert lancer("rapport", "--modele", "r.md", **options).returncode == 0
    assert (tmp_path / "r.md").read_text("utf-8").count("\n## ") == 3
    message = refus("rapport", "r.md", **options)
    assert "pip install" in message and "typst" in message


@pytest.mark.parametrize("contenu", [b"mon travail", b""])
def test_le_modele_n_ecrase_rien(tmp_path, contenu):
    (tmp_path / "r.md").write_bytes(contenu)
    assert "existe déjà" in refus("rapport", "--modele", "r.md", dossier=tmp_path)
    assert (tmp_path / "r.md").read_bytes() == contenu


@pytest.mark.parametrize(
    ("nom", "cause"), [("r.pdf", "en .md"), ("r.docx", "en .md"), ("a/r.md", "n'existe pas")]
)
def test_un_nom_de_modele_impossible_est_refuse(tmp_path, nom, cause):
    assert cause in refus("rapport", "--modele", nom, dossier=tmp_path)
    assert not list(tmp_path.iterdir())
