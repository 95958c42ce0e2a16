"""Les options de `verifier`, et la façon de les citer à quelqu'un qui peut les saisir."""

from __future__ import annotations

import os
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille, citer, verifier_entier, verifier_type
from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import CACHEES_MAX
from ..devoir.devoir import Devoir
from ..outils import invocation

PARTIES_PAR_DEFAUT, PARTIES_MAX = 30, 1000


class Saisie(Enum):
    """Où celui qui lira le verdict peut donner une option."""

    COMMANDE = auto()
    PYTHON = auto()
    PAGE = auto()
    NULLE_PART = auto()  # le verifier.py du sujet, ou un retour de correction


_OPTIONS = {
    "cachees": ("--cachees {}", "cachees={}", "le réglage des cartes face cachée"),
    "reponses": ("--reponses", "reponses=[…]", "le réglage des réponses"),
    "tas": ("--tas j1.main j2.main", 'tas=["j1.main", "j2.main"]', "le réglage des tas"),
}


class Options(NamedTuple):
    saisie: Saisie = Saisie.NULLE_PART
    commande: str = ""  # celle qui a lancé cette vérification, sans --graine ni --parties
    parties: int = PARTIES_PAR_DEFAUT
    graine: int = 0
    cachees: int | None = None
    reponses: Sequence[str] = ()
    tas: Sequence[str] = ()
    devoir: Devoir = Devoir()

    @property
    def cachees_de_la_regle(self) -> int:
        """Le nombre imposé ou, à défaut, celui de l'énoncé."""
        return 1 if self.cachees is None else self.cachees

    def proposer(self, phrase: str, option: str, valeur: object = "") -> str:
        """La phrase, où « {} » devient l'option ; rien s'il n'y a aucun moyen de la saisir."""
        if self.saisie is Saisie.NULLE_PART:
            return ""
        return phrase.format(_OPTIONS[option][self.saisie.value - 1].format(valeur))


def lire_les_options(
    saisie: Saisie,
    programme: str | os.PathLike[str],
    *,
    parties: int = PARTIES_PAR_DEFAUT,
    graine: int = 0,
    cachees: int | None = None,
    reponses: Sequence[str] = (),
    tas: Sequence[str] | None = None,
) -> Options:
    """Les options, une fois chaque argument vérifié."""
    verifier_type("programme", programme, (str, os.PathLike), 'un chemin, comme "mon_jeu.py"')
    verifier_type("reponses", reponses, (list, tuple), 'une liste, comme ["Nord", "Sud", "32"]')
    if cachees is not None:
        cachees = verifier_entier("cachees", cachees, 0, CACHEES_MAX)
    if not os.path.exists(programme):
        raise ErreurBataille(f"{citer(programme)} n'existe pas : ni fichier, ni dossier")
    reponses, tas = [str(reponse) for reponse in reponses], _expressions(tas)
    mots = [str(programme), *(["--cachees", str(cachees)] if cachees is not None else [])]
    mots += ["--reponses", *reponses] if reponses else []
    mots += ["--tas", *tas] if tas else []
    commande = " ".join([invocation.programme(), "verifier", *map(invocation.proteger, mots)])
    return Options(
        saisie,
        commande if saisie is Saisie.COMMANDE else "",
        verifier_entier("parties", parties, 1, PARTIES_MAX),
        verifier_entier("graine", graine, 0, GRAINE_MAX),
        cachees,
        reponses,
        tas,
    )


def _expressions(tas: Sequence[str] | None) -> list[str]:
    if tas is None:
        return []
    forme = 'deux expressions, comme ["tas1", "tas2"]'
    verifier_type("tas", tas, (list, tuple), forme)
    if len(tas) != 2 or not all(isinstance(expression, str) for expression in tas):
        raise ErreurBataille(f"tas doit être {forme}")
    for expression in tas:
        try:
            compile(expression.strip(), "tas", "eval")
        except (SyntaxError, ValueError):
            raise ErreurBataille(f"{citer(expression)} n'est pas une expression Python") from None
    if tas[0].strip() == tas[1].strip():
        raise ErreurBataille(f"{citer(tas[0])} est nommé deux fois : il faut deux tas différents")
    return [expression.strip() for expression in tas]
