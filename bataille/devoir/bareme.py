"""Une ligne du barème, comme « Les structures = 4 équipe étapes 1 2 »."""

from __future__ import annotations

import re

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import en_francais, lister
from .devoir import ETAPES, Critere, Devoir
from .valeurs import lire_un_choix, lire_un_entier, simplifier

CRITERES_MAX = 30
POINTS_MAX = 1000
NOM_MAX = 80  # caractères
_EQUIPE, _ELEVE = "équipe", "élève"
_POINTS = re.compile(r"(?i)(\d{1,9}(?:[.,]\d{1,2})?)(?![.,]?\d)\s*(?:points?|pts?)?[\s,]*(.*)")
_INTERVALLE = re.compile(r"(\d)\s*[-–àa]\s*(\d)")


def lire_le_critere(nom: str, valeur: str) -> Critere:
    if not 0 < len(nom) <= NOM_MAX or "=" in nom or nom.startswith(("#", ";", "[")):
        raise ErreurBataille(
            f"son nom doit avoir de 1 à {NOM_MAX} caractères, sans « = », et ne commencer ni "
            "par « # », ni par « ; », ni par « [ »"
        )
    lue = _POINTS.fullmatch(valeur)
    points = float(lue[1].replace(",", ".")) if lue else 0
    if not lue or not 0 < points <= POINTS_MAX:
        raise ErreurBataille(
            f"il faut d'abord ses points, de 0,01 à {POINTS_MAX}, et non {citer(valeur)}"
        )
    if not lue[2]:
        raise ErreurBataille(f"après ses points, écrivez « {_EQUIPE} » ou « {_ELEVE} »")
    pour_qui, *etapes = re.split(r"[\s,]+", lue[2], maxsplit=1)
    par_equipe = lire_un_choix(pour_qui, (_EQUIPE, _ELEVE)) == _EQUIPE
    return Critere(nom, points, par_equipe, _lire_les_etapes("".join(etapes)))


def _lire_les_etapes(texte: str) -> tuple[int, ...]:
    """Celles de « étapes 1 2 », « étapes 1, 2 et 3 » ou « étapes 4 à 6 »."""
    mot = re.split(r"[\s\d]", texte)[0]
    if mot and simplifier(mot) != "etape":
        lire_un_choix(mot, ["étapes"])
    suite = texte[len(mot) :]
    numeros = [un for un in re.split(r"[\s,;]+|et", _INTERVALLE.sub(_deplier, suite)) if un]
    if mot and not numeros:
        raise ErreurBataille(f"après {citer(mot)}, écrivez leurs numéros")
    try:
        return tuple(sorted({lire_un_entier(numero, 1, len(ETAPES)) for numero in numeros}))
    except ErreurBataille as erreur:
        raise ErreurBataille(f"comme étape, {erreur}") from None


def _deplier(intervalle: re.Match[str]) -> str:
    debut, fin = sorted(map(int, intervalle.groups()))
    return " ".join(map(str, range(debut, fin + 1)))


def avertir(devoir: Devoir) -> str:
    """Une phrase, si un critère ne note que des étapes fournies ; sinon, rien."""
    vains = [un for un in devoir.bareme if un.etapes and not devoir.etapes_a_ecrire(un)]
    noms = lister([citer(critere.nom) for critere in vains])
    return f"Le barème donne des points à des étapes qui sont fournies : {noms}." if vains else ""


def ecrire_le_critere(critere: Critere) -> str:
    """La valeur que relit `lire_le_critere`."""
    mots = [en_francais(critere.points), _EQUIPE if critere.par_equipe else _ELEVE]
    if critere.etapes:
        mots += ["étapes", *map(str, critere.etapes)]
    return " ".join(mots)
