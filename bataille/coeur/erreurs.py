"""L'erreur que l'on montre à l'utilisateur, et les vérifications qui la lèvent.

Rien ici ne sert à jouer : on peut lire le reste du cœur en sautant leurs appels.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import wraps
from numbers import Real
from typing import Any, Callable, TypeVar, cast

T = TypeVar("T")

_EN_TEXTE = 'un texte se lit par lire_donne("A K / 7 8")'


class ErreurBataille(ValueError):
    """Une demande impossible à satisfaire ; le message en donne la cause, en français."""


def citer(valeur: object) -> str:
    """Met une valeur entre guillemets, abrégée si elle est longue."""
    texte = str(valeur)
    return f"« {texte if len(texte) <= 40 else texte[:37] + '...'} »"


def refus(nom: str, valeur: object, forme: str, conseil: str = "") -> ErreurBataille:
    """`forme` dit ce qu'il fallait écrire, si possible avec un exemple."""
    recu = f"le texte {citer(valeur)}" if isinstance(valeur, str) else citer(repr(valeur))
    return ErreurBataille(f"{nom} doit être {forme}, et non {recu}{conseil and ' ; '}{conseil}")


def verifier_entier(nom: str, valeur: object, mini: int, maxi: int) -> int:
    """Rend un vrai `int`, même pour 1e6 ou un entier de NumPy : gardez ce qu'elle rend."""
    if isinstance(valeur, (int, Real)) and not isinstance(valeur, bool):
        nombre = cast(float, valeur)
        if mini <= nombre <= maxi and nombre == int(nombre):
            return int(nombre)
    raise refus(nom, valeur, f"un entier de {mini} à {maxi}")


def verifier_type(nom: str, valeur: object, attendu: type | tuple[type, ...], forme: str) -> None:
    if not isinstance(valeur, attendu):
        raise refus(nom, valeur, forme)


def verifier_choix(nom: str, valeur: object, choix: Sequence[object]) -> None:
    if not isinstance(valeur, (str, Real)) or valeur not in choix:
        possibles = ", ".join(map(str, choix))
        raise ErreurBataille(f"{nom} ne peut pas valoir {citer(valeur)} (au choix : {possibles})")


def verifier_suite(nom: str, valeur: Iterable[T], forme: str) -> list[T]:
    """Rend les éléments d'une liste, d'une pile, ou de tout ce que `for` sait parcourir."""
    try:
        elements = iter(valeur)
    except TypeError:
        raise refus(nom, valeur, forme) from None
    return list(elements)


def verifier_pile(jeu: object) -> None:
    """La Pile d'un élève convient aussi."""
    if not hasattr(jeu, "depiler") or not hasattr(jeu, "longueur"):
        raise refus("jeu", jeu, "une Pile, comme melanger(CARTES) ou Pile(CARTES)")


def verifier_mains(donne: Any, joueurs_max: int, cartes_max: int) -> tuple[Any, ...]:
    """Rend des tuples de couples d'entiers, quelle que soit la forme des mains."""
    if not _est_une_liste(donne):
        conseil = f"{_EN_TEXTE}, et le reste se nomme : Partie(regles=..., graine=...)"
        raise refus("la donne", donne, "une liste de mains", conseil)
    mains = list(donne)
    if not 2 <= len(mains) <= joueurs_max:
        raise ErreurBataille(
            f"il faut de 2 à {joueurs_max} mains, et non {len(mains)} ; "
            "un jeu se partage par distribuer(melanger(CARTES))"
        )
    for main in (main for main in mains if not _est_une_liste(main)):
        raise refus("une main", main, "une liste de cartes, comme [(5, 2), (7, 0)]", _EN_TEXTE)
    mains = [tuple(map(_couple, main)) for main in mains]
    if not all(mains):
        raise ErreurBataille(f"il faut au moins une carte à chacun des {len(mains)} joueurs")
    if sum(map(len, mains)) > cartes_max:
        raise ErreurBataille(f"la donne dépasse la limite de {cartes_max} cartes")
    return tuple(mains)


def _est_une_liste(valeur: object) -> bool:
    return isinstance(valeur, Iterable) and not isinstance(valeur, (str, bytes, Mapping))


def _couple(carte: Any) -> tuple[int, int | None]:
    try:
        i, j = carte
        if i == int(i) and (j is None or j == int(j)):
            return int(i), None if j is None else int(j)
    except (TypeError, ValueError):
        pass
    raise ErreurBataille(
        f"{citer(repr(carte))} n'est pas une carte : il faut un couple d'entiers (i, j), "
        f"comme (5, 2) ; {_EN_TEXTE}"
    )


def usage(exemple: str) -> Callable[[T], T]:
    """Sur une fonction ou une classe : explique un argument inconnu, manquant ou en trop."""

    def decorer(fonction: Any) -> Any:
        if isinstance(fonction, type):
            cast(Any, fonction).__init__ = decorer(cast(Any, fonction).__init__)
            return fonction

        @wraps(fonction)
        def appeler(*arguments: object, **nommes: object) -> object:
            try:
                return fonction(*arguments, **nommes)
            except TypeError as erreur:
                if erreur.__traceback__ and erreur.__traceback__.tb_next:
                    raise  # l'appel a bien eu lieu : la faute est ailleurs
            connus = [nom for nom in inspect.signature(fonction).parameters if nom != "self"]
            inconnus = [nom for nom in nommes if nom not in connus]
            cause = "il y a trop d'arguments, ou pas assez"
            if inconnus:
                cause = f"l'argument {citer(inconnus[0])} n'existe pas"
            attendus = ", ".join(connus) or "aucun"
            raise ErreurBataille(f"{cause} (attendus : {attendus}) ; écrivez par exemple {exemple}")

        return appeler

    return decorer
