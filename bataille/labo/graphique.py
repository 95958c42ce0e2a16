"""Le graphique d'un bilan ou d'une comparaison : durées, valeur des as, parties infinies."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..affichage.carnet import TEINTES
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import exiger
from ..outils.fichiers import ecrire_fichier, verifier_destination
from ..outils.francais import accorder, nombre
from .bilan import Bilan, wilson
from .histogramme import histogramme, largeur_des_classes
from .texte import decrire_le_calcul, nommer_les_as, pourcentage

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Sans date de création, le même calcul donne le même fichier.
_METADONNEES: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def verifier_le_graphique(chemin: str) -> str:
    """Rend le format du fichier, ou refuse avant le calcul ce qui échouerait après."""
    extension = os.path.splitext(chemin)[1][1:].lower()
    if extension not in _METADONNEES:
        raise ErreurBataille(f"le graphique « {chemin} » doit finir par .png, .svg ou .pdf")
    exiger("labo", "un graphique", "matplotlib")
    verifier_destination(chemin)
    return extension


def tracer(chemin: str, bilans: Mapping[str, Bilan], critere: str = "") -> None:
    """Un seul bilan, ou un par variante du critère comparé."""
    extension = verifier_le_graphique(chemin)
    from matplotlib import rc_context
    from matplotlib.figure import Figure  # sans pyplot : aucun écran n'est nécessaire

    avec_infinies = bool(critere) and any(bilan.infinies for bilan in bilans.values())
    plan = "DD;AI" if avec_infinies else "DA"
    with rc_context(
        {"axes.spines.top": False, "axes.spines.right": False, "svg.hashsalt": "bataille"}
    ):
        figure = Figure(figsize=(9, 6.2 if avec_infinies else 3.9), dpi=150, layout="constrained")
        axes = figure.subplot_mosaic(plan, width_ratios=(1, 1) if avec_infinies else (3, 2))
        figure.suptitle(_titre(bilans, critere), fontsize=10.5)
        _durees(axes["D"], bilans, critere)
        _victoires(axes["A"], bilans, critere)
        if avec_infinies:
            parts = {nom: b.infinies / max(b.parties, 1) for nom, b in bilans.items()}
            _barres(axes["I"], "Parties infinies", parts)
        image = io.BytesIO()
        figure.savefig(image, format=extension, metadata=_METADONNEES[extension])
    ecrire_fichier(chemin, image.getvalue())


def _titre(bilans: Mapping[str, Bilan], critere: str) -> str:
    premier = next(iter(bilans.values()))
    effectif = accorder(premier.parties, "partie") + (" par variante" if critere else "")
    partiel = " (résultat partiel)" if any(bilan.partiel for bilan in bilans.values()) else ""
    return f"{effectif}{partiel}\n{decrire_le_calcul(premier, sauf=critere)}"


def _durees(axes: Axes, bilans: Mapping[str, Bilan], critere: str) -> None:
    durees = [bilan.plis for bilan in bilans.values() if bilan.plis]
    limite = max((plis.centiles[95 if critere else 99] for plis in durees), default=1)
    largeur = largeur_des_classes(limite, classes=100 if critere else 60)
    bords = [0.5 + k * largeur for k in range(-(-limite // largeur) + 1)]
    for (nom, bilan), teinte in zip(bilans.items(), TEINTES):
        if not bilan.plis:
            continue
        parts = histogramme(bilan, largeur, limite)
        if critere:
            milieux = [bord + largeur / 2 for bord in bords[:-1]]
            moyenne = nombre(bilan.plis.moyenne, 1)
            axes.plot(milieux, parts, color=teinte, label=f"{nom} ({moyenne})")
        else:
            axes.stairs(parts, bords, fill=True, color=teinte, alpha=0.8)
            moyenne, mediane = nombre(bilan.plis.moyenne, 1), nombre(bilan.plis.mediane)
            axes.axvline(bilan.plis.moyenne, color=TEINTES[1], label=f"moyenne : {moyenne}")
            axes.axvline(bilan.plis.mediane, color="#333", ls="--", label=f"médiane : {mediane}")
    if durees:
        axes.legend(
            edgecolor="none", framealpha=1, title=f"{critere} (moyenne)" if critere else None
        )
    else:
        axes.text(0.5, 0.5, "Aucune partie ne finit.", ha="center", transform=axes.transAxes)
    toutes = not any(bilan.infinies or bilan.interrompues for bilan in bilans.values())
    _habiller(axes, "Durée des parties" + ("" if toutes else " qui finissent"))
    axes.set_xlabel("plis" + (f" (par classes de {nombre(largeur)})" if largeur > 1 else ""))
    axes.set_ylabel("part des parties")
    axes.set_xlim(0, bords[-1])
    axes.set_ylim(bottom=0)


def _victoires(axes: Axes, bilans: Mapping[str, Bilan], critere: str) -> None:
    """Avec une main imposée, le nombre d'as ne varie pas."""
    premier = next(iter(bilans.values()))
    if not (premier.main or premier.donne):
        _as(axes, bilans)
    elif critere:
        parts = {nom: b.victoires[0] / max(b.parties, 1) for nom, b in bilans.items()}
        _barres(axes, "Victoires du joueur 1", parts)
    else:
        victoires = enumerate(premier.victoires, start=1)
        _barres(axes, "Victoires", {f"joueur {j}": n / premier.parties for j, n in victoires})


def _as(axes: Axes, bilans: Mapping[str, Bilan]) -> None:
    for bilan, teinte in zip(bilans.values(), TEINTES):
        chances = bilan.par_as.values()
        parts = [victoires / parties for parties, victoires in chances]
        axes.plot(list(bilan.par_as), parts, "o-", color=teinte, markersize=4, clip_on=False)
        if len(bilans) == 1 and chances:
            exact = bilan.graine is None
            bas, haut = zip(*(wilson(victoires, parties, exact) for parties, victoires in chances))
            axes.fill_between(list(bilan.par_as), bas, haut, color=teinte, alpha=0.15, lw=0)
    _habiller(axes, "Ce que vaut un as")
    axes.set_xlabel(f"nombre {nommer_les_as(bilan)} du joueur 1")
    axes.set_ylabel("victoires du joueur 1")
    axes.set_ylim(0, 1)


def _barres(axes: Axes, titre: str, parts: Mapping[str, float]) -> None:
    barres = axes.barh(list(parts), list(parts.values()), color=TEINTES[: len(parts)])
    axes.bar_label(barres, [pourcentage(part) for part in parts.values()], padding=4)
    axes.set_title(titre, loc="left", fontweight="bold")
    axes.set_xlim(0, 1.25 * max(parts.values()) or 1)
    axes.invert_yaxis()
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)


def _habiller(axes: Axes, titre: str) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set_title(titre, loc="left", fontweight="bold")
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda x, _rang: nombre(round(x)))
    axes.yaxis.set_major_formatter(lambda y, _rang: f"{100 * y:g} %".replace(".", ","))
