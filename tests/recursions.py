"""Des méthodes qui s'appellent sans fin en passant par du C : elles usent la pile du navigateur."""

import re

from lanceur import RACINE


def _hors_du_squelette(code):
    """Sans ses titres ni tous ses noms, le corrigé n'est plus vérifié étape par étape."""
    return re.sub(r"# Étape .*", "", code).replace("jouer_pli", "jouer_un_tour")


_CORRIGE = {
    chemin.name: _hors_du_squelette(chemin.read_text("utf-8"))
    for chemin in RACINE.glob("exemples/corrige/*.py")
}


def _seule(methode):
    return {"main.py": f"class Tas:\n    {methode}"}


def _dans_la_file(expression, methode):
    """Le corrigé, dont File.longueur renvoie cette expression : l'arbitre y suit un vrai jeu."""
    juste = "return len(self.elements)\n\n    def enfiler"
    fautif = f"return {expression}\n\n    {methode}\n\n    def enfiler"
    assert juste in _CORRIGE["jeu.py"]
    return {**_CORRIGE, "jeu.py": _CORRIGE["jeu.py"].replace(juste, fautif)}


RECURSIONS = {
    "len": _seule("def __len__(self):\n        return len(self)\nlen(Tas())"),
    "str": _seule("def __str__(self):\n        return f'{self}'\nprint(Tas())"),
    "eq": _seule("def __eq__(self, t):\n        return [self] == [t]\nTas() == 1"),
    "init": _seule("def __init__(self, cartes=None):\n        self.cartes = Tas(cartes=[])\nTas()"),
    "propriete": _seule(
        "def _ranger(self, n):\n        pass\n    n = property(None, _ranger)\n"
        "    @n.setter\n    def n(self, n):\n        self.n = n\nTas().n = 1"
    ),
    "file-len": _dans_la_file("len(self)", "def __len__(self):\n        return len(self)"),
    "file-detour": _dans_la_file("len(self)", "def __len__(self):\n        return self.longueur()"),
    "file-str": _dans_la_file("len(str(self))", "def __str__(self):\n        return f'{self}'"),
    "file-iter": _dans_la_file(
        "len(list(self))", "def __iter__(self):\n        return iter([c for c in self])"
    ),
    "file-repr": _dans_la_file(
        "len(repr(self))",
        "def __repr__(self):\n        couples = [[(i, j)] for i in range(9) for j in range(4)]\n"
        "        return repr([couples, self])",
    ),
}
