"""D'une donne, de noms et d'un nombre de joueurs à une partie, au terminal comme dans la page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..coeur.partie import Partie
from ..coeur.regles import Regles
from ..outils.francais import accorder, inoffensif


class Demande(NamedTuple):
    partie: Partie
    noms: Sequence[str]
    donne: str = ""  # telle qu'elle a été écrite ; vide si c'est la graine qui distribue
    avertissements: Sequence[str] = ()
    lue: str = ""  # la donne sous sa forme simple, si elle était écrite autrement


class DemandeRefusee(ErreurBataille):
    """`erreurs` donne la cause pour chaque réglage fautif."""

    def __init__(self, erreurs: dict[str, str]) -> None:
        super().__init__("\n".join(erreurs.values()))
        self.erreurs = erreurs


def composer(
    choix: Mapping[str, Any], graine: int | None, texte: str | None, noms: Sequence[str] = ()
) -> Demande:
    """`choix` ne contient que les règles demandées, et `texte` est la donne.

    Sans choix, c'est la donne qui compte les joueurs, ou à défaut les noms. Un joueur que l'on
    ne nomme pas garde le nom écrit dans la donne, ou son numéro.
    """
    erreurs: dict[str, str] = {}
    regles, lecture = Regles(), None
    for nom, valeur in choix.items():
        with noter(erreurs, nom.replace("_", "-")):
            regles = replace(regles, **{nom: valeur})
    if texte is not None:
        from .lecture import lire  # une partie ordinaire démarre plus vite sans lui

        with noter(erreurs, "donne"):
            lecture = lire(texte)
    if erreurs:
        raise DemandeRefusee(erreurs)

    with noter(erreurs, "noms"):
        joueurs = len(lecture.donne.mains) if lecture else max(2, len(noms))
        regles = replace(regles, joueurs=choix.get("joueurs", joueurs))
        if len(noms) > regles.joueurs:
            cause = f"il y a {accorder(len(noms), 'nom')} pour {regles.joueurs} joueurs"
            raise ErreurBataille(cause)
    with noter(erreurs, "joueurs" if lecture else "jeu"):  # trop de mains, ou trop peu de cartes
        partie = Partie(lecture.donne if lecture else None, regles, graine)
        partie.donne.verifier_les_joueurs(regles.joueurs)
    if erreurs:
        raise DemandeRefusee(erreurs)
    tacites = completer_les_noms(lecture.noms if lecture else (), regles.joueurs)
    noms = [inoffensif((nom or "").strip() or tacite) for nom, tacite in zip_longest(noms, tacites)]
    if not lecture:
        return Demande(partie, noms)
    return Demande(partie, noms, texte or "", lecture.avertissements, lecture.lue)


def noms_par_defaut(joueurs: int) -> tuple[str, ...]:
    return tuple(f"Joueur {joueur}" for joueur in range(1, joueurs + 1))


def completer_les_noms(noms: Sequence[str], joueurs: int) -> tuple[str, ...]:
    """Un nom par joueur : le sien, ou à défaut son numéro."""
    return tuple(nom or defaut for nom, defaut in zip_longest(noms, noms_par_defaut(joueurs)))


@contextmanager
def noter(erreurs: dict[str, str], reglage: str) -> Iterator[None]:
    try:
        yield
    except ErreurBataille as erreur:
        erreurs.setdefault(reglage, str(erreur))
