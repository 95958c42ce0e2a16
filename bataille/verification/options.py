"""Les options de `verifier`, et la façon de les citer à quelqu'un qui peut les saisir."""

from __future__ import annotations

import os
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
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
    cachees: int | None = None  # l'option seule : voir `cachees_exigees`
    reponses: Sequence[str] = ()
    tas: Sequence[str] = ()
    devoir: Devoir = Devoir()

    @property
    def cachees_exigees(self) -> int | None:
        """Le nombre qu'impose l'option ou, sans elle, le devoir ; None s'il reste libre."""
        return self.devoir.cachees_imposees if self.cachees is None else self.cachees

    @property
    def cachees_de_la_regle(self) -> int:
        """Le nombre imposé ou, à défaut, celui de l'énoncé."""
        return self.devoir.cachees if self.cachees is None else self.cachees

    def proposer(self, phrase: str, option: str, valeur: object = "") -> str:
        """La phrase, où « {} » devient l'option ; rien s'il n'y a aucun moyen de la saisir."""
        if self.saisie is Saisie.NULLE_PART:
            return ""
        if option == "cachees" and self.devoir.cachees_imposees is not None:
            return ""  # la règle du professeur ne se contourne pas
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
    devoir: Devoir | str | os.PathLike[str] | None = None,
) -> Options:
    """Les options, une fois chaque argument vérifié.

    `devoir` peut être le chemin de ses réglages. Sans lui, c'est celui que l'élève a reçu.
    """
    verifier_type("programme", programme, (str, os.PathLike), 'un chemin, comme "mon_jeu.py"')
    verifier_type("reponses", reponses, (list, tuple), 'une liste, comme ["Nord", "Sud", "32"]')
    if cachees is not None:
        cachees = verifier_entier("cachees", cachees, 0, CACHEES_MAX)
    if not os.path.exists(programme):
        raise ErreurBataille(f"{citer(programme)} n'existe pas : ni fichier, ni dossier")
    reponses, tas = [str(reponse) for reponse in reponses], _expressions(tas)
    mots = [str(programme), *(["--cachees", str(cachees)] if cachees is not None else [])]
    mots += ["--devoir", str(devoir)] if isinstance(devoir, (str, os.PathLike)) else []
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
        _lire_le_devoir(devoir, Path(programme)),
    )


def _lire_le_devoir(devoir: Devoir | str | os.PathLike[str] | None, programme: Path) -> Devoir:
    # Le processus confiné, qui reçoit le devoir tout lu, démarre plus vite sans eux.
    from ..devoir.fichier_ini import lire_le_fichier
    from ..devoir.transport import devoir_de_l_eleve

    if isinstance(devoir, Devoir):
        return devoir
    if devoir is None:
        return devoir_de_l_eleve(programme if programme.is_dir() else programme.parent)
    verifier_type("devoir", devoir, (str, os.PathLike), 'un chemin, comme "devoir.ini"')
    return lire_le_fichier(os.fspath(devoir))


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
