"""Aucune fonction du vérificateur ni de la correction n'a trop de chemins pour se lire d'un trait.

radon compte aussi les `and`, les `or` et les compréhensions, que la règle de ruff laisse passer.
"""

import ast

import pytest
from lanceur import RACINE

visiteurs = pytest.importorskip("radon.visitors", reason="radon n'est pas installé")

COMPLEXITE_MAX = 15
DOSSIERS = ("verification", "classe", "page", "devoir", "bac_a_sable", "reunion")


def trop_complexes(source):
    """La ligne, le nom et la complexité de chacune, où qu'elle soit définie."""
    trouvees = []
    for noeud in ast.walk(ast.parse(source)):
        if isinstance(noeud, (ast.FunctionDef, ast.AsyncFunctionDef)):
            (fonction,) = visiteurs.ComplexityVisitor.from_ast(noeud).functions
            if fonction.complexity > COMPLEXITE_MAX:
                trouvees.append((noeud.lineno, noeud.name, fonction.complexity))
    return trouvees


@pytest.mark.parametrize("dossier", DOSSIERS)
def test_aucune_fonction_n_est_trop_complexe(dossier):
    fichiers = sorted((RACINE / "bataille" / dossier).rglob("*.py"))
    assert fichiers, f"bataille/{dossier} n'a aucun module"
    a_couper = [
        f"{fichier.relative_to(RACINE)}:{ligne} {nom} ({complexite})"
        for fichier in fichiers
        for ligne, nom, complexite in trop_complexes(fichier.read_text("utf-8"))
    ]
    assert not a_couper, "\n".join([f"complexité au-dessus de {COMPLEXITE_MAX} :", *a_couper])


@pytest.mark.parametrize(
    "entete",
    [
        "def f(): ",
        "class C:\n def f(self): ",
        "def g():\n def f(): ",
        "def g():\n class C:\n  def f(self): ",
    ],
)
def test_une_fonction_est_comptee_ou_qu_elle_soit(entete):
    a_la_limite = f"{entete}return {' or '.join(['x'] * COMPLEXITE_MAX)}"
    assert trop_complexes(a_la_limite) == []
    ((_ligne, nom, complexite),) = trop_complexes(f"{a_la_limite} or x")
    assert (nom, complexite) == ("f", COMPLEXITE_MAX + 1)
