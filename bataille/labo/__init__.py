"""Le labo : jouer beaucoup de parties, ou toutes, pour en tirer un bilan ou en trouver une.

Les noms de `__all__` forment l'interface stable ; les modules sont internes.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..coeur.cartes import Carte, Donne
from ..coeur.erreurs import ErreurBataille, verifier_type
from ..coeur.regles import Regles
from ..notation import lire_donne
from .bilan import Bilan, Chance, Longueurs
from .calcul import Calcul
from .criteres import Criteres, Fiche
from .detail import en_colonnes, tout_retenir
from .experience import Experience, enumeration, simulation
from .histogramme import image_de_bilan
from .main_imposee import completer
from .recherche import Recherche, conclure, recherche
from .reprise import choisir_la_graine
from .texte import decrire

__all__ = [
    "Bilan",
    "Chance",
    "Longueurs",
    "Recherche",
    "chercher",
    "detailler",
    "enumerer",
    "simuler",
    "tracer",
]

PARTIES_PAR_DEFAUT = 10_000

# Ajoutés d'ici, pour que le bilan ignore ce qui le montre.
Bilan.__str__ = lambda self: "\n".join(decrire(self))  # type: ignore[method-assign, arg-type]
Bilan._repr_svg_ = image_de_bilan  # type: ignore[attr-defined]


def simuler(
    n: int = PARTIES_PAR_DEFAUT,
    regles: Regles | str | None = None,
    *,
    graine: int | None = None,
    donne: Donne | str | None = None,
    main: str | Iterable[Carte] | None = None,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
    reprise: str | os.PathLike[str] | None = None,
) -> Bilan:
    """Joue n parties.

    Avec `donne`, chacun garde ses cartes, remélangées à chaque partie. Avec `main`, seul le
    joueur 1 garde les siennes, et les autres se partagent le reste du jeu.
    """
    fichier = _reprise(reprise)
    experience = _simulation(n, regles, choisir_la_graine(graine, fichier), donne, main)
    return Calcul([experience], moteur, coeurs, grappe, fichier).mener()[0]


def detailler(
    n: int = PARTIES_PAR_DEFAUT,
    regles: Regles | str | None = None,
    *,
    graine: int | None = None,
    donne: Donne | str | None = None,
    main: str | Iterable[Carte] | None = None,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
) -> dict[str, list[Any]]:
    """Les parties de `simuler`, en colonnes : `pandas.DataFrame` les prend telles quelles."""
    colonnes: dict[str, list[Any]] = {}

    def recevoir(experience: Experience, fiches: Sequence[Fiche]) -> None:
        for nom, valeurs in en_colonnes(experience, fiches).items():
            colonnes.setdefault(nom, []).extend(valeurs)

    experience = _simulation(n, regles, choisir_la_graine(graine, None), donne, main)
    Calcul(tout_retenir([experience]), moteur, coeurs, grappe).mener(recevoir=recevoir)
    return colonnes


def chercher(
    regles: Regles | str | None = None,
    *,
    n: int | None = None,
    graine: int | None = None,
    combien: int = 1,
    issue: str | None = None,
    gagnant: int | None = None,
    plis_min: int | None = None,
    plis_max: int | None = None,
    batailles_de_suite: int | None = None,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
    reprise: str | os.PathLike[str] | None = None,
) -> Recherche:
    """Essaie au plus n parties, et rend les premières qui répondent à tous les critères."""
    criteres = Criteres(combien, issue, gagnant, plis_min, plis_max, batailles_de_suite)
    fichier = _reprise(reprise)
    experience = recherche(n, _regles(regles), choisir_la_graine(graine, fichier), criteres, moteur)
    calcul = Calcul([experience], moteur, coeurs, grappe, fichier)
    calcul.mener()
    return conclure(calcul)


def enumerer(
    regles: Regles | str,
    *,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
    reprise: str | os.PathLike[str] | None = None,
) -> Bilan:
    """Joue une fois chaque suite de valeurs que le jeu peut former."""
    experience = enumeration(_regles(regles))
    return Calcul([experience], moteur, coeurs, grappe, _reprise(reprise)).mener()[0]


def tracer(bilan: Bilan, fichier: str | os.PathLike[str]) -> None:
    """Écrit le graphique du bilan, en PNG, SVG ou PDF selon l'extension du fichier."""
    from . import graphique

    verifier_type("bilan", bilan, Bilan, "ce que rend simuler ou enumerer")
    graphique.tracer(_chemin("fichier", fichier), {"parties": bilan})


def _simulation(
    n: int,
    regles: Regles | str | None,
    graine: int,
    donne: Donne | str | None,
    main: str | Iterable[Carte] | None,
) -> Experience:
    regles = _regles(regles)
    if main is None:
        return simulation(n, regles, graine, lire_donne(donne) if isinstance(donne, str) else donne)
    if donne is not None:
        raise ErreurBataille("donne impose déjà toutes les mains : retirez main, ou donne")
    return simulation(n, regles, graine, completer(main, regles), main_seule=True)


def _regles(regles: Regles | str | None) -> Regles:
    """Un texte est le nom d'un jeu, comme "3x4"."""
    if regles is None or (isinstance(regles, str) and regles[:1].isdigit()):
        return Regles(jeu=regles or Regles.jeu)
    verifier_type("regles", regles, Regles, 'de la forme Regles(jeu="3x4", ramassage="pose")')
    assert isinstance(regles, Regles)
    return regles


def _chemin(nom: str, chemin: str | os.PathLike[str]) -> str:
    verifier_type(nom, chemin, (str, os.PathLike), "le nom d'un fichier")
    if "\0" in os.fsdecode(chemin):
        raise ErreurBataille(f"{nom} ne peut pas contenir le caractère nul")
    return os.fsdecode(chemin)


def _reprise(reprise: str | os.PathLike[str] | None) -> str | None:
    return None if reprise is None else _chemin("reprise", reprise)
