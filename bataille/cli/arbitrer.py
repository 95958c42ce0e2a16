"""Juge une partie d'après le texte qu'un programme a affiché, sans rien exécuter :

  bataille arbitrer partie.txt

Si vous avez le programme, « bataille verifier mon_jeu.py » en dit davantage.
Le verdict est « correcte », « infinie », « incomplete » ou « fautive » (code de sortie 1).
Avec plusieurs fichiers ou un dossier, chaque transcription reçoit une ligne.
"""

from __future__ import annotations

import glob
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..arbitre.arbitrage import arbitrer
from ..arbitre.diagnostic.verdicts import TexteIllisible, Verdict, conseiller_verifier
from ..coeur.cartes import VALEURS
from ..coeur.erreurs import ErreurBataille
from ..coeur.regles import CACHEES_MAX, PLIS_MAX, Regles
from ..outils.francais import inoffensif, lignes_inoffensives, nombre
from ..outils.lecteur import MEGAOCTET, lire_le_debut, nommer
from .options import ajouter_format, entier
from .sortie import ecrire_json, ecrire_le_texte, est_un_terminal, signaler

_TRANSCRIPTIONS = (".txt", ".log", ".out")
_TEXTE_MAX = 32 * MEGAOCTET
_LIGNE = re.compile(r"(?m)^.{0,4096}")  # la suite d'une plus longue ligne est ignorée
_COUPE = f"Seuls les {_TEXTE_MAX // MEGAOCTET} premiers Mo du texte ont été lus."
_POUR_LA_SUITE = {
    "fautive": "Pour trouver la ligne du programme",
    "incomplete": "Pour trancher, en exécutant le programme",
}


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "fichiers",
        nargs="*",
        metavar="FICHIER",
        help="une transcription, ou un dossier qui en contient (par défaut : l'entrée standard)",
    )
    analyseur.add_argument("--jeu", choices=list(VALEURS), help="deviné par défaut")
    analyseur.add_argument(
        "--cachees",
        type=entier(0, CACHEES_MAX),
        metavar="N",
        help="cartes face cachée par bataille, de 0 à 5 (1 par défaut, comme dans l'énoncé)",
    )
    analyseur.add_argument(
        "--max-plis",
        type=entier(1, PLIS_MAX),
        default=Regles.max_plis,
        metavar="N",
        help=f"cesse de lire après N plis ({nombre(Regles.max_plis)} par défaut)",
    )
    ajouter_format(analyseur)


def executer(options: Namespace) -> int:
    arguments = options.fichiers or ["-"]
    chemins = [chemin for argument in arguments for chemin in _developper(argument)]
    if len(chemins) > 1 or chemins != arguments:
        return _juger_la_classe(chemins, options)
    verdict = _juger(chemins[0], options)
    if options.format == "json":
        ecrire_json(verdict._asdict())
    else:
        print(f"Verdict : {verdict.verdict}")
        ecrire_le_texte(lignes_inoffensives(verdict.explication))
    return int(verdict.verdict == "fautive")


def _juger(chemin: str, options: Namespace) -> Verdict:
    if chemin.lower().endswith((".py", ".ipynb")):
        raise TexteIllisible(f"{nommer(chemin)} est un programme, que l'arbitre n'exécute pas.")
    if chemin == "-" and est_un_terminal(sys.stdin):
        fin = "Ctrl-Z et Entrée" if os.name == "nt" else "Ctrl-D"
        signaler(f"Collez ce qu'a affiché le programme, puis tapez {fin}.")
    jeu = int(options.jeu) if options.jeu else None
    a_une_fin = chemin != "-" and os.path.isfile(chemin)
    debut = lire_le_debut(chemin, _TEXTE_MAX)
    lignes = (ligne[0] for ligne in _LIGNE.finditer(debut.texte))
    verdict = arbitrer(lignes, jeu, options.cachees, options.max_plis, a_une_fin)
    if debut.coupe:
        verdict = verdict._replace(
            explication=f"{verdict.explication}\n{_COUPE}", resume=f"{verdict.resume} {_COUPE}"
        )
    but = _POUR_LA_SUITE.get(verdict.verdict, "Pour juger le programme, et non cette seule partie")
    return verdict._replace(explication=f"{verdict.explication}\n{conseiller_verifier(but)}")


def _juger_la_classe(chemins: list[str], options: Namespace) -> int:
    """Un fichier illisible n'empêche pas de juger les autres."""
    fiches: list[dict[str, object]] = []
    code = 0
    largeur = max(len(inoffensif(chemin)) for chemin in chemins)
    for chemin in chemins:
        try:
            verdict = _juger(chemin, options)
            fiches.append({"fichier": inoffensif(chemin), **verdict._asdict()})
            mot, resume = verdict.verdict, verdict.resume
            code = max(code, int(mot == "fautive"))
        except ErreurBataille as erreur:
            fiches.append({"fichier": inoffensif(chemin), "verdict": None, "erreur": str(erreur)})
            cause = erreur.cause if isinstance(erreur, TexteIllisible) else str(erreur)
            mot, resume = "erreur", " ".join(cause.split())
            code = 2
        if options.format == "texte":
            print(f"{inoffensif(chemin):<{largeur}}  {mot:<10}  {inoffensif(resume)}", flush=True)
    if options.format == "json":
        ecrire_json({"fichiers": fiches})
    return code


def _developper(argument: str) -> Iterator[str]:
    if argument != "-" and os.path.isdir(argument):
        dossier = Path(argument)
        fichiers = sorted(
            fichier
            for fichier in dossier.rglob("*")
            if fichier.suffix.lower() in _TRANSCRIPTIONS
            and not any(nom.startswith(".") for nom in fichier.relative_to(dossier).parts)
            and fichier.is_file()
        )
        if not fichiers:
            raise ErreurBataille(
                f"le dossier {nommer(argument)} ne contient aucune transcription "
                f"({', '.join(_TRANSCRIPTIONS)})"
            )
        yield from map(str, fichiers)
    elif "*" in argument and not os.path.exists(argument):  # Windows laisse « *.txt » tel quel
        yield from sorted(glob.glob(argument)) or [argument]
    else:
        yield argument
