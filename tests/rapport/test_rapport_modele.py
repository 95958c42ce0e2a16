"""Le modèle, qui se passe de l'extra."""

import errno
import os
import subprocess
import sys

import pytest
from lanceur import RACINE, lancer, refus

from bataille import ErreurBataille
from bataille.rapport.modele import ecrire_modele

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


def test_un_disque_plein_ne_laisse_pas_un_demi_modele(tmp_path, monkeypatch):
    def disque_plein(_descripteur):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", disque_plein)
    with pytest.raises(ErreurBataille, match="le disque est plein"):
        ecrire_modele(str(tmp_path / "r.md"), "# Titre")
    assert not list(tmp_path.iterdir())


def test_la_relecture_se_passe_de_l_extra():
    code = "from bataille.rapport.exigences import *\n"
    code += "print(len(parties_absentes(['Mon code'], PARTIES)))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=RACINE).strip() == b"2"
