"""Le fichier de reprise : du JSON, qui dit ce que l'on joue et les totaux déjà acquis."""

from __future__ import annotations

import hashlib
import json
import os
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..coeur.hasard import tirer_graine
from ..notation import ecrire_donne
from ..outils.fichiers import remplacer_fichier
from ..outils.francais import nombre
from ..outils.lecteur import MEGAOCTET, lire_texte
from .criteres import Fiche
from .experience import Experience
from .totaux import Totaux

FORMAT, VERSION = "bataille-reprise", 1


class Avancement(NamedTuple):
    totaux: Totaux
    secondes: float


def sauver(chemin: str, experiences: Sequence[Experience], acquis: Sequence[Avancement]) -> None:
    """À n'appeler qu'après `charger`, qui refuse un fichier qui n'est pas de nous."""
    etapes = [
        {"experience": _decrire(experience), "totaux": vars(totaux), "secondes": secondes}
        for experience, (totaux, secondes) in zip(experiences, acquis)
    ]
    etapes = json.loads(json.dumps(etapes))  # comme à la relecture : les clés sont du texte
    contenu = {
        "format": FORMAT,
        "version": VERSION,
        "controle": _controle(etapes),
        "etapes": etapes,
    }
    remplacer_fichier(chemin, json.dumps(contenu).encode() + b"\n")


def choisir_la_graine(graine: int | None, chemin: str | None) -> int:
    """Sans graine imposée, la même commande doit retrouver celle tirée la première fois."""
    if graine is None and chemin is not None:
        etapes = _lire(chemin)
        graine = etapes[0]["experience"]["graine"] if etapes else None
    return tirer_graine() if graine is None else graine


def charger(chemin: str | None, experiences: Sequence[Experience]) -> list[Avancement]:
    """Ce qui est acquis pour chaque expérience : rien, si le fichier n'existe pas encore."""
    etapes = _lire(chemin)
    if not etapes:
        return [Avancement(Totaux(), 0.0) for _ in experiences]
    if len(etapes) != len(experiences):
        raise _refus(chemin, "vient d'un calcul où --comparer était différent")
    acquis = []
    for etape, experience in zip(etapes, experiences):
        for nom, valeur in _decrire(experience).items():
            notee = etape["experience"].get(nom)
            if notee != valeur:
                avant, apres = ("rien" if v is None else v for v in (notee, valeur))
                raise _refus(chemin, f"vient d'un autre calcul ({nom} : {avant}, et non {apres})")
        totaux = Totaux(**{nom: _relire(valeur) for nom, valeur in etape["totaux"].items()})
        if totaux.parties > experience.parties:
            raise _refus(chemin, f"compte déjà {nombre(totaux.parties)} parties, plus que demandé")
        acquis.append(Avancement(totaux, etape["secondes"]))
    return acquis


def _decrire(experience: Experience) -> dict[str, object]:
    """Le nombre de parties n'y est pas : une simulation peut se prolonger."""
    commande = "enumerer" if experience.graine is None else "simuler"
    donne = ecrire_donne(experience.donne) if experience.donne else "aucune"
    return {
        "commande": "chercher" if experience.criteres else commande,
        **vars(experience.regles),
        "donne": f"{donne.partition('/')[0]}/ le reste" if experience.main_seule else donne,
        "graine": experience.graine,
        **(vars(experience.criteres) if experience.criteres else {}),
    }


def _lire(chemin: str | None) -> list[Any]:
    if chemin is None or not os.path.exists(chemin):
        return []
    texte = lire_texte(os.path.join(".", chemin) if chemin == "-" else chemin, 256 * MEGAOCTET)
    if not texte:
        return []
    try:
        contenu = json.loads(texte)
    except (ValueError, RecursionError):
        contenu = None
    if not isinstance(contenu, dict) or contenu.get("format") != FORMAT:
        raise _refus(chemin, "n'est pas un fichier de reprise, ou il est abîmé")
    if contenu.get("version") != VERSION:
        raise _refus(chemin, "vient d'une autre version de bataille, plus récente")
    if contenu.get("controle") != _controle(contenu.get("etapes")):
        raise _refus(chemin, "est abîmé : son contenu a été modifié")
    return list(contenu["etapes"])


def _controle(etapes: object) -> str:
    return hashlib.sha256(json.dumps(etapes, sort_keys=True).encode()).hexdigest()


def _relire(valeur: Any) -> Any:
    if isinstance(valeur, list):
        return list(map(Fiche._make, valeur))
    return Counter({int(k): n for k, n in valeur.items()}) if isinstance(valeur, dict) else valeur


def _refus(chemin: str | None, cause: str) -> ErreurBataille:
    return ErreurBataille(f"« {chemin} » {cause} ; il est laissé tel quel")
