"""Qui a travaillé avec qui : présumé d'après les programmes, et corrigé par le professeur."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

ELEVES_MAX = 3
_NOM_DE_GROUPE = re.compile(r"(?i)\b(?:groupe?|[ée]quipe|[bt]r?in[ôo]me)(?![a-z])")


class Saisie(NamedTuple):
    """Ce que le professeur a tapé pour un rendu."""

    note: str = ""
    commentaire: str = ""
    equipe: str = ""  # vide : celle qui est présumée

    @property
    def numero(self) -> int | None:
        return int(self.equipe) if re.fullmatch(r" *[0-9]{1,6} *", self.equipe) else None

    def recevoir(self, autre: Saisie) -> Saisie:
        """La même, avec la note d'un équipier, et son commentaire à la suite s'il n'y est pas."""
        lignes = self.commentaire.splitlines()
        lignes += [ligne for ligne in autre.commentaire.splitlines() if ligne not in lignes]
        return self._replace(note=autre.note or self.note, commentaire="\n".join(lignes))


def presumer(
    programmes: Mapping[str, Hashable], anciens: Mapping[str, int], reserves: Iterable[int]
) -> dict[str, int]:
    """Un numéro par programme, pour chaque rendu. Une équipe garde celui d'un de ses membres."""
    numeros: dict[Hashable, int] = {}
    for cle, programme in programmes.items():
        if cle in anciens and anciens[cle] not in numeros.values():
            numeros.setdefault(programme, anciens[cle])
    pris = {*anciens.values(), *reserves}
    libres = (numero for numero in count(1) if numero not in pris)
    for programme in programmes.values():
        if programme not in numeros:
            numeros[programme] = next(libres)
    return {cle: numeros[programme] for cle, programme in programmes.items()}


def doute(noms: Sequence[str], rapports: int) -> str:
    """Pourquoi ces rendus, avec tant de rapports différents, ne font peut-être pas une équipe."""
    if len(noms) > 1 and (eleves := max(len(noms), rapports)) > ELEVES_MAX:
        return f"{eleves} élèves pour un même programme : à regarder"
    if len(noms) > 1 and all(map(_NOM_DE_GROUPE.search, noms)):
        return f"{len(noms)} groupes pour un même programme : à regarder"
    return ""
