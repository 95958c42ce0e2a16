"""Les commandes du manuel donnent ce qu'il montre, et ses liens mènent quelque part."""

import doctest
import os
import re
import shlex
import shutil
import sys

import pytest
from lanceur import RACINE, lancer

PAGES = [
    RACINE / "README.md",
    RACINE / "CHANGELOG.md",
    *sorted([*RACINE.glob("docs/*.md"), *RACINE.glob("docs/ref*/*.md")]),
]


def exemples(page):
    for bloc in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text("utf-8")):
        yield from re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", bloc)


@pytest.mark.skipif(os.name == "nt", reason="les exemples sont écrits pour un shell Unix")
@pytest.mark.parametrize("page", [p for p in PAGES if any(exemples(p))], ids=lambda p: p.name)
def test_les_commandes(page, tmp_path):
    if re.search(r"\$ .*(simuler|enumerer|rapport)", page.read_text("utf-8")):
        for module in ("numba", "matplotlib", "typst"):
            pytest.importorskip(module, reason="il faut les extras")
    for nom in ("bataille", "exemples", "docs"):
        shutil.copytree(RACINE / nom, tmp_path / nom)
    shutil.copy(RACINE / "main.py", tmp_path)
    python = shlex.quote(sys.executable)
    # Le paquet du dépôt passe avant sa copie : son noyau est déjà compilé.
    lanceur = "import sys; del sys.path[0]; from bataille.cli import main; sys.exit(main())"
    fonctions = (
        f'python3() {{ {python} "$@"; }}; python() {{ python3 "$@"; }}; '
        f"bataille() {{ python3 -c '{lanceur}' \"$@\"; }}; exec 2>&1; "
    )
    for commande, attendu in exemples(page):
        fini = lancer(
            fonctions + commande,
            commande=["sh", "-c"],
            env={"PYTHONPATH": str(RACINE)},
            dossier=tmp_path,
        )
        obtenu = re.sub(r"(?m)^Compilation du moteur.*\n", "", fini.stdout)
        assert "Traceback" not in obtenu
        assert doctest.OutputChecker().check_output(attendu, obtenu, doctest.ELLIPSIS), (
            commande,
            obtenu,
        )


def ancres(page):
    titres = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", titre.lower()).replace(" ", "-") for titre in titres]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_les_liens(page):
    prose = re.sub(r"(?ms)^(`{3,}).*?^\1|`[^`\n]*`", "", page.read_text("utf-8"))
    for fichier, ancre in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        cible = page.parent / (fichier or page.name)
        assert cible.exists(), fichier
        assert not ancre or ancre in ancres(cible), (fichier, ancre)
    assert page == PAGES[0] or page.relative_to(RACINE).as_posix() in PAGES[0].read_text("utf-8")
