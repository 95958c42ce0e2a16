"""Ce que `simuler`, `enumerer` et `chercher` ont en commun : options, progression, sorties."""

from __future__ import annotations

import os
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any, Callable

from ..coeur.erreurs import ErreurBataille
from ..coeur.regles import Regles
from ..labo import cache, graphique, texte
from ..labo.bilan import Bilan
from ..labo.calcul import COEURS_MAX, Calcul, Recevoir
from ..labo.detail import ecrire_le_detail, tout_retenir
from ..labo.experience import VARIANTES, Experience, variantes
from ..labo.moteurs import MOTEURS, rapide_disponible, vaut_une_compilation
from ..outils.extras import est_installe, installation
from ..outils.fichiers import ecrire_fichier, verifier_destination
from ..outils.francais import accorder
from .options import ajouter_format, ajouter_regles, entier, lire_regles
from .sortie import ecrire_json, est_un_terminal, signaler


def ajouter_options(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "--comparer", choices=list(VARIANTES), help="essaie toutes les valeurs de cette règle"
    )
    ajouter_regles(analyseur)
    ajouter_calcul(analyseur)
    ajouter_format(analyseur)
    sorties = analyseur.add_argument_group("sorties")
    sorties.add_argument("--csv", metavar="FICHIER", help="écrit la répartition des durées")
    sorties.add_argument("--graphique", metavar="FICHIER", help="trace un .png, .svg ou .pdf")


def ajouter_calcul(analyseur: ArgumentParser) -> None:
    calcul = analyseur.add_argument_group("calcul")
    calcul.add_argument(
        "--moteur",
        choices=MOTEURS,
        default="auto",
        help="le résultat est le même (auto par défaut)",
    )
    calcul.add_argument(
        "--coeurs",
        type=entier(1, COEURS_MAX),
        metavar="K",
        help="cœurs employés (par défaut : tous pour le moteur rapide, un pour l'autre)",
    )
    calcul.add_argument("--grappe", metavar="ADRESSE", help="calcule sur une grappe Dask")
    calcul.add_argument(
        "--reprise", metavar="FICHIER", help="y note l'avancement, et repart de là s'il existe"
    )


def regles_a_essayer(options: Namespace) -> list[Regles]:
    regles = Regles(**lire_regles(options))
    if options.comparer and getattr(options, options.comparer) is not None:
        regle = options.comparer
        raise ErreurBataille(f"--comparer {regle} essaie toutes les valeurs : retirez --{regle}")
    return variantes(regles, options.comparer) if options.comparer else [regles]


def mener(experiences: list[Experience], options: Namespace, detail: str | None = None) -> int:
    _verifier_les_fichiers(options, detail)
    calcul = preparer(experiences if detail is None else tout_retenir(experiences), options)
    try:
        with ecrire_le_detail(detail, options.comparer) if detail else nullcontext() as recevoir:
            derouler(calcul, recevoir)
    except KeyboardInterrupt:
        # Les fichiers demandés ne sont pas écrits : ils passeraient pour complets.
        _afficher(_par_variante(calcul.bilans(), options), options)
        return interrompre(options)

    par_variante = _par_variante(calcul.bilans(), options)
    try:
        _afficher(par_variante, options)
    finally:  # même si « | head » a refermé la sortie
        if options.csv:
            ecrire_fichier(options.csv, texte.en_csv(par_variante))
        if options.graphique:
            graphique.tracer(options.graphique, par_variante, options.comparer or "")
    return 0


def _verifier_les_fichiers(options: Namespace, detail: str | None) -> None:
    chemins = [c for c in (options.csv, options.graphique, detail, options.reprise) if c]
    if len({os.path.normcase(os.path.realpath(chemin)) for chemin in chemins}) < len(chemins):
        raise ErreurBataille(
            "--csv, --graphique, --detail et --reprise doivent nommer des fichiers distincts"
        )
    for chemin in (options.csv, detail):
        if chemin is not None:
            verifier_destination(chemin)
    if options.graphique is not None:
        graphique.verifier_le_graphique(options.graphique)


def preparer(experiences: list[Experience], options: Namespace) -> Calcul:
    calcul = Calcul(experiences, options.moteur, options.coeurs, options.grappe, options.reprise)
    _annoncer(calcul, options)
    return calcul


def derouler(calcul: Calcul, recevoir: Recevoir | None = None) -> None:
    with _progression(sum(experience.parties for experience in calcul.experiences)) as suivre:
        calcul.mener(suivre, recevoir)


def interrompre(options: Namespace) -> int:
    suite = "la même commande reprendra d'ici" if options.reprise else "résultat partiel"
    signaler(f"Interrompu : {suite}.")
    _ne_pas_attendre_les_lots()
    return 130


def _annoncer(calcul: Calcul, options: Namespace) -> None:
    if calcul.jouees:
        signaler(f"Reprise après {accorder(calcul.jouees, 'partie')}.")
    if options.grappe is not None:
        return
    if (
        options.moteur == "auto"
        and vaut_une_compilation(calcul.experiences)
        and not rapide_disponible()
    ):
        signaler(f"Un long calcul va bien plus vite avec l'extra « labo » : {installation('labo')}")
    attente = "Compilation du moteur rapide (quelques secondes, la première fois)..."
    cache.annonces[:] = [lambda: signaler(attente)]


@contextmanager
def _progression(total: int) -> Iterator[Callable[[int], None]]:
    """Une barre, sur un terminal seulement. Elle naît au premier appel, la compilation finie."""
    barres: list[Any] = []
    with ExitStack() as pile:

        def suivre(jouees: int) -> None:
            if not barres:
                barres.append(pile.enter_context(_barre(total, jouees)))
            barres[0].update(jouees - barres[0].n)

        yield suivre if est_un_terminal(sys.stderr) and est_installe("tqdm") else lambda _: None


def _barre(total: int, jouees: int) -> Any:
    from tqdm import tqdm

    return tqdm(
        total=total,
        initial=jouees,
        bar_format="{percentage:3.0f} % |{bar}| écoulé : {elapsed}, reste : {remaining}",
        delay=0.5,
        leave=False,
        smoothing=0.05,
    )


def _par_variante(bilans: list[Bilan], options: Namespace) -> dict[str, Bilan]:
    if not options.comparer:
        return {"parties": bilans[0]}
    return {str(getattr(bilan.regles, options.comparer)): bilan for bilan in bilans}


def _afficher(bilans: dict[str, Bilan], options: Namespace) -> None:
    if options.format == "texte":
        lignes = texte.comparer(options.comparer, bilans) if options.comparer else bilans.values()
        print(*lignes, sep="\n")
    elif options.comparer:
        partiel = any(bilan.partiel for bilan in bilans.values())
        en_json = {nom: bilan.en_json() for nom, bilan in bilans.items()}
        ecrire_json({"comparer": options.comparer, "partiel": partiel, "variantes": en_json})
    else:
        ecrire_json(bilans["parties"].en_json())


def _ne_pas_attendre_les_lots() -> None:
    """Python attendrait, pour quitter, un lot pris dans une partie interminable."""
    sys.stdout.flush()
    for fil in threading.enumerate():
        if fil is not threading.current_thread() and not fil.daemon:
            fil.join(0.3)
            if fil.is_alive():
                os._exit(130)
