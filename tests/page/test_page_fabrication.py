"""La commande `bataille page`, sans navigateur."""

import gzip
import io
import os
import re
import shutil
from base64 import b64decode
from importlib import metadata
from zipfile import ZipFile

from lanceur import RACINE, lancer, refus, trouver_programme

from bataille.page.fabrication import bibliotheques


def annexes(page):
    motif = r'<script type="application/gzip" data-nom="([^"]+)">([^<]+)'
    return {nom: gzip.decompress(b64decode(texte)) for nom, texte in re.findall(motif, page)}


def test_un_seul_fichier_porte_le_paquet_et_les_licences(bataille_html):
    assert os.listdir(bataille_html.parent) == ["bataille.html"]
    assert bataille_html.stat().st_size < 15_000_000
    page = bataille_html.read_text("utf-8")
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


def test_sur_un_python_nu_une_commande_fait_toute_la_page(bataille_html, tmp_path):
    projet = tmp_path / "mon projet"
    for dossier in ("bataille", "exemples"):
        shutil.copytree(RACINE / dossier, projet / dossier)
    for fichier in ("main.py", "tester.py"):
        shutil.copy(RACINE / fichier, projet)
    ici = {
        "commande": [trouver_programme("python3.8"), "-S", "main.py"],
        "env": {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")},  # ni npm, ni Node.js
        "dossier": projet,
    }
    for reponse in ("", "\n", "non\n"):
        message = refus("page", entree=reponse, **ici)
        assert re.search(r"(?s)télécharger.*Deno.*mon projet.\.venv.*--oui", message)
    assert not (projet / ".venv").exists()

    assert lancer("page", entree="o\n", **ici).returncode == 0
    page = (projet / "bataille.html").read_text("utf-8")
    assert list(annexes(page)) == list(annexes(bataille_html.read_text("utf-8")))
    assert "cm-line" in page
    assert os.listdir(projet / ".venv") == ["page"]  # un autre Python peut encore s'y installer
    seconde = lancer("page", **ici)
    assert (seconde.returncode, seconde.stderr) == (0, "")


def test_une_autre_version_de_pypdf_n_entre_pas_dans_la_page(extra_page, monkeypatch):
    monkeypatch.setattr(bibliotheques, "PYPDF_DE_LA_PAGE", "5.0.0")
    assert not bibliotheques.sont_installees()
