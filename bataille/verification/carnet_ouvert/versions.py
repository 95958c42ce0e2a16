"""Une cellule qui a une erreur de syntaxe se reconnaît à son texte, faute de pouvoir se lire."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from .cellules import Cellule

_MOT = re.compile(r"\w+")
_RESSEMBLANCE = 0.6  # le seuil de difflib pour deux textes « proches »
# Une Pile et une File dépassent ce seuil. Sous un autre nom, il faut presque le même texte.
_RESSEMBLANCE_SOUS_UN_AUTRE_NOM = 0.9


def sans_les_erreurs_corrigees(historique: Sequence[Cellule]) -> list[Cellule]:
    """Les cellules lisibles, et celles dont l'erreur de syntaxe attend encore sa correction."""
    cellules = [c for c in historique if c.lisible or not _est_corrigee(c, historique)]
    for cellule in cellules:
        if not cellule.lisible:
            _reprendre_les_noms(cellule, version_precedente(cellule, cellules))
    return cellules


def _se_ressemblent(une: Cellule, autre: Cellule) -> bool:
    mots, autres_mots = _MOT.findall(une.texte), _MOT.findall(autre.texte)
    comparaison = SequenceMatcher(None, mots, autres_mots, autojunk=False)
    noms, autres_noms = _noms_definis(une), _noms_definis(autre)
    seuil = _RESSEMBLANCE
    if noms and autres_noms and noms.isdisjoint(autres_noms):
        seuil = _RESSEMBLANCE_SOUS_UN_AUTRE_NOM
    return comparaison.quick_ratio() >= seuil and comparaison.ratio() >= seuil


def _noms_definis(cellule: Cellule) -> set[str]:
    return {nom for bloc in cellule.blocs for nom in bloc.definit}


def _est_corrigee(illisible: Cellule, historique: Sequence[Cellule]) -> bool:
    suivantes = [cellule for cellule in historique if cellule.numero > illisible.numero]
    return any(_se_ressemblent(illisible, suivante) for suivante in suivantes)


def version_precedente(illisible: Cellule, cellules: Sequence[Cellule]) -> Cellule | None:
    """La dernière cellule lisible qui lui ressemble : elle dit ce que celle-ci voulait faire."""
    for cellule in reversed(cellules):
        anterieure = cellule.lisible and cellule.numero < illisible.numero
        if anterieure and _se_ressemblent(cellule, illisible):
            return cellule
    return None


def _reprendre_les_noms(illisible: Cellule, precedente: Cellule | None) -> None:
    """La cellule illisible remplace sa version précédente : elle reçoit donc ses noms."""
    (bloc,) = illisible.blocs
    for ancien in precedente.blocs if precedente else []:
        bloc.definit |= ancien.definit
        bloc.affecte |= ancien.affecte
