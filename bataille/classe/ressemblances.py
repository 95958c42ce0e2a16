"""Les programmes qui se ressemblent plus que ne le veut un même sujet."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..devoir.devoir import Devoir
from ..devoir.squelette import modules_fournis, squelette
from ..outils.fichiers import ressource
from .empreintes import empreinte, passages, suites

CORRIGE = "le corrigé (exemples/corrige)"
PART_MIN = 2 / 3  # des suites de mots du plus court des deux programmes
# Les premières étapes du sujet ne s'écrivent que d'une façon : les avoir en commun ne dit rien,
# sauf si elles font presque tout des deux programmes. Et la seule distribution ne dit jamais rien.
SUITES_BANALES = 150
PRESQUE_TOUT = 0.7
SUITES_MIN = 70
# Sur un même squelette, deux réponses honnêtes ont eu jusqu'à 84 % en commun à l'étape 4, mais en
# 123 suites seulement, et 70 % une fois finies : il y faut plus de SUITES_BANALES, et cette part.
PART_MIN_SUR_LE_SQUELETTE = 0.8


class Proche(NamedTuple):
    nom: str
    part: float


class Passage(NamedTuple):
    """Une fonction, dont des lignes se retrouvent ailleurs."""

    fichier: str
    lignes: range
    marquees: set[int]
    suites: frozenset[int]


def empreinte_fournie(devoir: Devoir, codes: Iterable[str] = ()) -> frozenset[int]:
    """Celle de ce que donne le devoir, et de ces codes : elle ne rapproche personne."""
    # Card est aussi lue sous un autre nom, qu'un élève a pu lui donner.
    du_sujet = [texte.replace("class Card", "class _") for texte in squelette(devoir).values()]
    return empreinte([*du_sujet, *(module.code for module in modules_fournis(devoir)), *codes])


def empreinte_du_corrige() -> frozenset[int]:
    """Celle de ses étapes 4 et 5 : qui suit l'énoncé écrit les autres comme lui, sans le copier.

    Le corrigé n'est pas dans l'archive des élèves : seule cette empreinte voyage.
    """
    return frozenset(int(mot, 16) for mot in ressource("classe/modeles/reponse.txt").split())


def rapprocher(
    empreintes: Mapping[str, frozenset[int]], fournie: frozenset[int], du_squelette: Container[str]
) -> dict[str, list[Proche]]:
    """Pour chaque programme, ceux dont il est proche, corrigé compris, du plus proche au moins.

    `du_squelette` nomme ceux qui sont écrits dans le squelette.
    """
    propres = {
        nom: e - fournie for nom, e in {**empreintes, CORRIGE: empreinte_du_corrige()}.items()
    }
    proches = {}
    for nom in empreintes:
        retenus = []
        for autre, sienne in propres.items():
            meme_squelette = nom in du_squelette and autre in du_squelette
            if autre != nom and (part := _part_suspecte(propres[nom], sienne, meme_squelette)):
                retenus.append(Proche(autre, part))
        proches[nom] = sorted(retenus, key=lambda proche: -proche.part)
    return proches


def _part_suspecte(une: frozenset[int], autre: frozenset[int], meme_squelette: bool) -> float:
    """Celle de la plus courte qui est dans l'autre ; 0 si le sujet suffit à l'expliquer."""
    communes = len(une & autre)
    court, long = sorted([len(une), len(autre)])
    if meme_squelette:
        assez = max(SUITES_BANALES, PART_MIN_SUR_LE_SQUELETTE * court)
    else:
        assez = max(SUITES_MIN, min(SUITES_BANALES, PRESQUE_TOUT * long), PART_MIN * court)
    return communes / court if communes >= assez else 0


def passages_communs(sources: Mapping[str, str], communes: frozenset[int]) -> Iterator[Passage]:
    """Les fonctions de ces sources où se trouve une des suites `communes`."""
    for fichier, code in sources.items():
        for mots in passages(code):
            if trouvees := [(s, lignes) for s, lignes in suites(mots) if s in communes]:
                resumes, lignes = zip(*trouvees)
                debut = _en_tete(code, mots[0].ligne)
                etendue = range(debut, mots[-1].ligne + 1)
                yield Passage(fichier, etendue, set().union(*lignes), frozenset(resumes))


def _en_tete(code: str, ligne: int) -> int:
    """La ligne du `def` qui contient celle-ci, ou celle-ci hors d'une fonction."""
    avant = code.split("\n")[:ligne]
    entetes = [n for n, texte in enumerate(avant, 1) if texte.lstrip().startswith("def ")]
    return entetes[-1] if entetes and avant[-1][:1].isspace() else ligne
