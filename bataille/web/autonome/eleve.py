"""« Vérifier mon programme » : ouvrir ce que l'élève dépose, puis le juger.

Un fichier de l'éditeur a un `nom`, un `texte` s'il se lit, et ses `octets` tant qu'il n'est pas
retouché : il est alors vérifié tel quel, comme en ligne de commande.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from os.path import commonpath
from pathlib import Path
from typing import Any, Callable

from ...arbitre.arbitrage import arbitrer
from ...arbitre.constats import Verification
from ...arbitre.execution.programme import CELLULE, trouver
from ...arbitre.verification import verifier
from ...classe import libelles
from ...classe.rendus import deballer
from ...classe.tri import PROGRAMMES
from ...coeur.erreurs import ErreurBataille
from ...outils.lecteur import MEGAOCTET, lire_texte
from ..deroule import derouler_le_releve
from . import disque

TEXTE_MAX = 5 * MEGAOCTET
_TRANSCRIPTIONS = (".txt", ".log", ".out")
# Tout programme a une telle ligne contre la marge ; une trace d'erreur décale celles qu'elle cite.
_INSTRUCTION = re.compile(r"(?m)^(def |class |import |from \S+ import|(while|for|if) .*:|print\()")


def ouvrir(depot: str) -> list[dict[str, str]]:
    dossier = Path(depot)
    if any(chemin.suffix.lower() == ".zip" for chemin in dossier.iterdir()):
        rendu, *autres = deballer(dossier, disque.nouveau_dossier())
        if autres:
            raise ErreurBataille("il y a là plusieurs rendus : voyez « Corriger une classe »")
        if rendu.erreur:
            raise ErreurBataille(rendu.erreur)
        dossier = rendu.dossier
    programmes = [chemin.parent for chemin in dossier.rglob("*") if _est_du_code(chemin.name)]
    racine = Path(commonpath(programmes or [dossier]))
    fichiers = {
        nom: {"nom": nom, "dossier": racine.name, "octets": disque.en_texte(contenu)}
        for nom, contenu in disque.lire_sans_les_rapports(racine).items()
    }
    if programmes:  # le texte même que numéroteront les fautes : un carnet y est mis à plat
        textes = trouver(racine)[0].sources
    else:
        noms = [nom for nom in fichiers if nom.lower().endswith(_TRANSCRIPTIONS)]
        if len(noms) != 1:
            raise ErreurBataille(
                "déposez un programme (.py, .ipynb, .zip), ou un seul texte (.txt)"
            )
        textes = {noms[0]: lire_texte(str(racine / noms[0]), TEXTE_MAX)}
    for nom, texte in textes.items():
        fichiers.setdefault(nom, {"nom": nom})["texte"] = texte
    return list(fichiers.values())


def juger(
    suivre: Callable[[int, int], object],
    fichiers: Sequence[Mapping[str, Any]],
    options: Mapping[str, str],
) -> dict[str, object]:
    cachees = int(options["cachees"]) if options["cachees"] else None
    lisibles = [fichier for fichier in fichiers if fichier.get("texte", "").strip()]
    if not lisibles:
        raise ErreurBataille("déposez ou collez d'abord un programme, ou ce qu'il affiche")
    if len(lisibles) == 1 and _est_une_transcription(lisibles[0]):
        return _juger_le_texte(lisibles[0], cachees)
    # Un programme peut s'importer sous le nom du dossier d'où il vient.
    nom = fichiers[0].get("dossier", "projet")
    dossier = disque.ecrire({fichier["nom"]: _contenu(fichier) for fichier in fichiers}, nom)
    tas = [options[nom].strip() for nom in ("tas1", "tas2")]
    if any(tas) != all(tas):
        raise ErreurBataille("nommez les deux tas, ou aucun")
    verification = verifier(
        dossier,
        cachees=cachees,
        reponses=options["reponses"].splitlines(),
        tas=tas if all(tas) else None,
        suivre=suivre,
    )
    releve = verification.releve
    return {
        **verification.en_json(),
        "libelle": libelles.VERDICTS[verification.verdict],
        "exigences": libelles.exigences(verification),
        "lieux": _lieux(verification),
        "sources": dict(verification.sources),
        "releve": derouler_le_releve(releve) if releve else None,
    }


def _lieux(verification: Verification) -> list[dict[str, object]]:
    """Les lignes à marquer : celles des fautes ou, sans faute, celles où l'on s'est arrêté."""
    lieux = verification.fautes or verification.arrets
    return [{"fichier": lieu.fichier, "ligne": lieu.ligne} for lieu in lieux if lieu.ligne]


def _juger_le_texte(fichier: Mapping[str, Any], cachees: int | None) -> dict[str, object]:
    verdict = arbitrer(fichier["texte"].split("\n"), cachees=cachees, tout_lire=True)
    constat = {
        "fichier": fichier["nom"],
        "ligne": verdict.ligne,
        "explication": verdict.explication,
    }
    return {
        "verdict": verdict.verdict,
        "libelle": libelles.VERDICTS[verdict.verdict],
        "resume": "Ce texte est lu comme ce qu'affiche un programme : rien n'a été exécuté.",
        "fautes": [{**constat, "resume": verdict.resume}],
        "lieux": [constat] if verdict.ligne else [],
    }


def _est_du_code(nom: str) -> bool:
    return nom.lower().endswith(PROGRAMMES)


def _est_une_transcription(fichier: Mapping[str, Any]) -> bool:
    """Un fichier déposé le dit par son nom ; un texte tapé ou collé, par son allure."""
    if "octets" in fichier or not _est_du_code(fichier["nom"]):
        return not _est_du_code(fichier["nom"])
    return not _INSTRUCTION.search(fichier["texte"])


def _contenu(fichier: Mapping[str, Any]) -> bytes:
    if "octets" in fichier:
        return disque.en_octets(fichier["octets"])
    texte: str = fichier["texte"]
    if fichier["nom"].lower().endswith(".ipynb"):
        cellules = filter(None, re.split(rf"(?m)^{re.escape(CELLULE)}.*\n", texte))
        sources = [re.sub(r"\n\Z", "", cellule) for cellule in cellules]
        texte = json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]})
    return texte.encode(errors="replace")
