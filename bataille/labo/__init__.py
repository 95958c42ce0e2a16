"""Le labo : jouer beaucoup de parties, ou toutes, et en tirer un bilan.

Les noms de `__all__` forment l'interface stable ; les modules sont internes.
"""

from __future__ import annotations

import os

from ..coeur.cartes import Donne
from ..coeur.regles import Regles
from .bilan import Bilan, Chance, Longueurs
from .campagne import Campagne
from .experience import enumeration, simulation
from .reprise import choisir_la_graine
from .texte import decrire
from .vignette import image_de_bilan

__all__ = ["Bilan", "Chance", "Longueurs", "enumerer", "simuler", "tracer"]

PARTIES_PAR_DEFAUT = 10_000

# Ajoutés d'ici, pour que le bilan ignore ce qui le montre.
Bilan.__str__ = lambda self: "\n".join(decrire(self))  # type: ignore[method-assign, arg-type]
Bilan._repr_svg_ = image_de_bilan  # type: ignore[attr-defined]


def simuler(
    n: int = PARTIES_PAR_DEFAUT,
    regles: Regles | None = None,
    *,
    graine: int | None = None,
    donne: Donne | None = None,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
    reprise: str | os.PathLike[str] | None = None,
) -> Bilan:
    """Joue n parties. Avec `donne`, chacun garde ses cartes, remélangées à chaque partie."""
    experience = simulation(n, regles or Regles(), choisir_la_graine(graine, reprise), donne)
    return Campagne([experience], moteur, coeurs, grappe, reprise).mener()[0]


def enumerer(
    regles: Regles,
    *,
    moteur: str = "auto",
    coeurs: int | None = None,
    grappe: str | None = None,
    reprise: str | os.PathLike[str] | None = None,
) -> Bilan:
    """Joue une fois chaque suite de valeurs que le jeu peut former."""
    return Campagne([enumeration(regles)], moteur, coeurs, grappe, reprise).mener()[0]


def tracer(bilan: Bilan, fichier: str | os.PathLike[str]) -> None:
    """Écrit le graphique du bilan, en PNG, SVG ou PDF selon l'extension du fichier."""
    from . import graphique

    graphique.tracer(os.fspath(fichier), {"parties": bilan})
