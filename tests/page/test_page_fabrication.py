"""La commande `bataille page`, sans navigateur."""

import gzip
import io
import os
import re
from base64 import b64decode
from importlib import metadata
from zipfile import ZipFile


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
