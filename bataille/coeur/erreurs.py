"""L'erreur que l'on montre à l'utilisateur, et les vérifications qui la lèvent."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import cast


class ErreurBataille(ValueError):
    """Une demande impossible à satisfaire ; le message en donne la cause, en français."""


def citer(valeur: object) -> str:
    """Met une valeur entre guillemets, abrégée si elle est longue."""
    texte = str(valeur)
    return f"« {texte if len(texte) <= 40 else texte[:37] + '...'} »"


def verifier_entier(nom: str, valeur: object, mini: int, maxi: int) -> int:
    """Rend un vrai `int`, même pour 1e6 ou un entier de NumPy : gardez ce qu'elle rend."""
    if isinstance(valeur, Real) and not isinstance(valeur, bool):
        nombre = cast(float, valeur)
        if mini <= nombre <= maxi and nombre == int(nombre):
            return int(nombre)
    raise ErreurBataille(
        f"{nom} doit être un entier de {mini} à {maxi}, et non {citer(repr(valeur))}"
    )


def verifier_type(nom: str, valeur: object, attendu: type | tuple[type, ...], forme: str) -> None:
    """`forme` dit ce qu'il fallait écrire, avec un exemple."""
    if not isinstance(valeur, attendu):
        raise ErreurBataille(f"{nom} doit être {forme}, et non {citer(repr(valeur))}")


def verifier_choix(nom: str, valeur: object, choix: Sequence[object]) -> None:
    if valeur not in choix:
        possibles = ", ".join(map(str, choix))
        raise ErreurBataille(f"{nom} ne peut pas valoir {citer(valeur)} (au choix : {possibles})")
