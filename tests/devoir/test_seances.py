"""Ce que docs/seances.md dit du corrigé et des prolongements est vrai."""

import re
import textwrap

import pytest
from lanceur import RACINE

from bataille import verifier
from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir

CORRIGE = corrige(Devoir())
RECORDS = {
    "main.py": CORRIGE["main.py"]
    .replace("plis = 0", "plis = record1 = record2 = 0")
    .replace(
        "    plis += 1",
        "    plis += 1\n    record1 = max(record1, tas1.longueur())"
        "\n    record2 = max(record2, tas2.longueur())",
    )
    + 'import jeu\nprint("Plus gros tas :", record1, "et", record2, "cartes")\n'
    + 'print(jeu.batailles, "batailles")\n',
    "jeu.py": CORRIGE["jeu.py"]
    .replace("import random\n", "import random\n\nbatailles = 0\n")
    .replace("    gagnant = 0\n", "    global batailles\n    batailles += 1\n    gagnant = 0\n"),
}
PAS_A_PAS = {"main.py": CORRIGE["main.py"].replace("    print()", '    input("Entrée… ")')}


def test_chaque_extrait_est_dans_le_corrige():
    page = (RACINE / "docs/seances.md").read_text("utf-8")
    extraits, code = re.findall(r"(?s)```python\n(.*?)```", page), "".join(CORRIGE.values())
    assert len(extraits) == 5
    for extrait in extraits:
        assert any(textwrap.indent(extrait, " " * n) in code for n in (0, 4, 8)), extrait


@pytest.mark.parametrize(
    "changes",
    [RECORDS, PAS_A_PAS, corrige(Devoir(cachees_imposees=3))],
    ids=["records", "pas à pas", "trois cartes"],
)
def test_le_verificateur_accepte_chaque_prolongement(changes, tmp_path):
    assert {**CORRIGE, **changes} != CORRIGE
    for nom, texte in {**CORRIGE, **changes}.items():
        (tmp_path / nom).write_text(texte, "utf-8")
    verification = verifier(tmp_path, parties=6)
    assert verification.verdict == "correcte", verification
