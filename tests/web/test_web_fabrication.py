"""La commande `bataille page`, sans navigateur."""

import gzip
import io
import os
import re
import shutil
import sys
import tarfile
from base64 import b64decode
from importlib import metadata
from zipfile import ZipFile

import pytest
from lanceur import lancer, refus

from bataille.web.autonome import distribution, fabrication


def annexes(page):
    motif = r'<script type="application/gzip" data-nom="([^"]+)">([^<]+)'
    return {nom: gzip.decompress(b64decode(texte)) for nom, texte in re.findall(motif, page)}


def test_un_seul_fichier_porte_le_paquet_et_les_licences(page_autonome):
    pytest.importorskip("pypdf")
    assert os.listdir(page_autonome.parent) == ["bataille.html"]
    assert page_autonome.stat().st_size < 15_000_000
    page = page_autonome.read_text("utf-8")
    assert "Mozilla Public License 2.0" in page
    assert "Redistribution and use in source and binary forms" in page  # celle de pypdf
    noms = ZipFile(io.BytesIO(annexes(page)["bataille.pyz"])).namelist()
    assert "bataille/coeur/table.py" in noms
    assert [nom for nom in noms if "/corrige/" in nom] == []


def test_sans_pypdf_la_page_se_fabrique_et_le_sait(monkeypatch):
    def absente(nom):
        raise metadata.PackageNotFoundError(nom)

    monkeypatch.setattr(metadata, "distribution", absente)
    page = fabrication.fabriquer({"pyodide-lock.json": b"{}"})
    assert '"pypdf":false' in page
    assert "pypdf.zip" not in annexes(page)


@pytest.mark.skipif(os.name == "nt", reason="le faux npm est un script Unix")
@pytest.mark.parametrize("repond", [True, False])
def test_npm_fournit_la_version_epinglee(pyodide, tmp_path, monkeypatch, repond):
    with tarfile.open(tmp_path / "paquet", "w") as archive:
        archive.add(pyodide, "package")
    (tmp_path / "npm").write_text(
        f"#!{sys.executable}\nimport shutil, sys\nassert {repond} and sys.argv[1] == 'pack'\n"
        f"shutil.copy({str(tmp_path / 'paquet')!r}, sys.argv[2].replace('@', '-') + '.tgz')"
    )
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if repond:
        assert distribution.telecharger() == distribution.lire(pyodide.parent)
    else:
        assert re.search("(?s)npm n'a pas pu.*--pyodide", refus("page", dossier=tmp_path))


def test_sans_npm_la_commande_dit_quoi_faire(tmp_path):
    message = refus("page", env={"PATH": str(tmp_path)}, dossier=tmp_path)
    assert re.search(r"(?s)Node\.js.*npm pack pyodide@314\.0\.8.*--pyodide", message)
    assert os.listdir(tmp_path) == []


def test_un_autre_pyodide_est_refuse(pyodide, tmp_path):
    def cause(source):
        return refus("page", "--pyodide", source, dossier=tmp_path)

    assert "n'existe pas" in cause("ailleurs")
    assert "ne contient pas pyodide.mjs" in cause(".")
    shutil.copy(pyodide / "pyodide.mjs", tmp_path)
    assert "n'est pas l'archive" in cause("pyodide.mjs")
    (tmp_path / "pyodide.asm.mjs").write_text("// une autre version")
    assert "pyodide.asm.mjs est abîmé" in cause(".")


def test_la_page_ne_remplace_pas_un_programme(pyodide, tmp_path):
    (tmp_path / "jeu.py").write_text("print(1)")
    assert lancer("page", "-o", tmp_path / "jeu.py", "--pyodide", pyodide).returncode == 2
    assert (tmp_path / "jeu.py").read_text() == "print(1)"
