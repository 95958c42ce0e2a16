"""Les erreurs d'un nom mal écrit."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from difflib import get_close_matches

from .contexte import Contexte, Details
from .definitions import attributs, fonctions_et_classes, methodes

_RESSEMBLANCE_MIN = 0.75  # une lettre fausse sur quatre, au plus
_METHODES_USUELLES = ("append", "pop", "insert", "extend", "remove", "shuffle", "randint", "choice")


def nom_proche(contexte: Contexte) -> Details | None:
    """Parmi les noms qui existaient à cette ligne, sinon parmi ceux de Python."""
    return _plus_proche(contexte.nom, sorted(contexte.erreur.noms)) or _plus_proche(
        contexte.nom, dir(builtins)
    )


def attribut_proche(contexte: Contexte) -> Details | None:
    """Parmi les méthodes de la classe en cause si elle est à l'élève, sinon parmi tout."""
    noms = {
        methode.nom
        for methode in methodes(contexte.programme)
        if f"'{methode.classe.name}' " in contexte.erreur.message
    }
    if not noms:
        noms = fonctions_et_classes(contexte.programme).union(_METHODES_USUELLES)
    return _plus_proche(contexte.nom, sorted(noms | attributs(contexte.programme)))


def _plus_proche(nom: str, noms: Iterable[str]) -> Details | None:
    """Celui qui lui ressemble le plus, majuscules mises à part."""
    connus = {connu.lower(): connu for connu in noms if connu != nom}
    proches = get_close_matches(nom.lower(), connus, n=1, cutoff=_RESSEMBLANCE_MIN)
    return Details(mot=connus[proches[0]]) if proches else None
