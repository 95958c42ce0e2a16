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
from lanceur import RACINE, lancer, refus

from bataille.web.autonome import fabrication, telechargement


def annexes(page):
    motif = r'<script type="application/gzip" data-nom="([^"]+)">([^<]+)'
    return {nom: gzip.decompress(b64decode(texte)) for nom, texte in re.findall(motif, page)}


def test_un_seul_fichier_porte_le_paquet_et_les_licences(page_autonome):
    pytest.importorskip("pypdf")
    assert os.listdir(page_autonome.parent) == ["bataille.html"]
    assert page_autonome.stat().st_size < 15_000_000
    page = page_autonome.read_text("utf-8")
    for composant in ("hiwire", "Emscripten", "libffi", "zstd"):
        assert re.search(f"{composant} : ©", page)
    textes = dict(re.findall(r"(?s)======== ([^=\n]+) ========\n(.*?)(?=\n======== |</pre>)", page))
    for nom, mention in {
        "MPL-2.0": "3.2. Distribution of Executable Form",
        "Python-2.0.1": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "MIT": "Permission is hereby granted",
        "CodeMirror": "@codemirror/view",
        "BSD-3-Clause": "Redistributions in binary form",
        f"pypdf {metadata.version('pypdf')}": "Mathieu Fenniak",
    }.items():
        assert mention in textes[nom]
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
        f"#!{sys.executable}\nimport shutil, sys\nif sys.argv[1] == '--version': sys.exit()\n"
        f"assert {repond} and sys.argv[1] == 'pack'\n"
        f"shutil.copy({str(tmp_path / 'paquet')!r}, sys.argv[2].replace('@', '-') + '.tgz')"
    )
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if repond:
        assert telechargement.telecharger() == telechargement.lire(pyodide.parent)
    else:
        assert re.search("(?s)npm n'a pas pu.*--pyodide", refus("page", dossier=tmp_path))


@pytest.mark.skipif(os.name == "nt", reason="le faux npm est un script Unix")
@pytest.mark.parametrize("script", ["#!/introuvable/node", "#!/bin/sh\nexit 127"])
def test_un_npm_qui_ne_demarre_pas_n_accuse_pas_le_reseau(tmp_path, script):
    (tmp_path / "npm").write_text(script)
    (tmp_path / "npm").chmod(0o755)
    message = refus("page", env={"PATH": str(tmp_path)}, dossier=tmp_path)
    assert re.search("(?s)ne démarre pas.*--pyodide", message)
    assert "répond-il" not in message


def test_sans_npm_la_commande_dit_quoi_faire(tmp_path):
    message = refus("page", env={"PATH": str(tmp_path)}, dossier=tmp_path)
    assert re.search(r"(?s)Node\.js.*npm pack pyodide@314\.0\.8.*--pyodide", message)
    assert os.listdir(tmp_path) == []


def test_sans_npm_la_page_a_une_simple_zone_de_texte(pyodide, tmp_path):
    resultat = lancer("page", "--pyodide", pyodide, env={"PATH": str(tmp_path)}, dossier=tmp_path)
    assert (resultat.returncode, "simple zone de texte" in resultat.stderr) == (0, True)
    page = (tmp_path / "bataille.html").read_text("utf-8")
    assert "cm-line" not in page
    assert "texte des licences" in resultat.stderr and "libffi : ©" in page


def test_sans_les_extras_la_commande_dit_ce_qui_manquera_a_la_page(pyodide, tmp_path):
    nu, sans_npm = [sys.executable, "-S", RACINE / "main.py"], {"PATH": str(tmp_path)}
    resultat = lancer("page", "--pyodide", pyodide, commande=nu, env=sans_npm, dossier=tmp_path)
    assert re.findall("l'extra « (.*) »", resultat.stderr) == ["classe", "rapport"]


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
