"""Les points d'un élève, critère par critère : ceux du professeur, et ceux qu'on lui propose."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..devoir.devoir import Critere
from ..verification import vue_des_etapes
from ..verification.resultat import FAITE, FOURNIE, NON_ESSAYEE, Verification
from .classe import Classe, Eleve
from .notes import Note, lire_les_points, lire_un_nombre, maximum_de, ramener


class Points(NamedTuple):
    critere: Critere
    tapes: Note  # son texte est vide s'il n'y en a pas
    proposes: float | None = None
    attendus: bool = False  # il y a un programme, et ce critère est lié à des étapes de l'élève

    @property
    def sans_proposition(self) -> bool:
        """Vrai s'il faut les taper, alors qu'ils auraient pu être proposés."""
        return self.attendus and self.proposes is None and not self.tapes.texte

    @property
    def a_accepter(self) -> float | None:
        """Ceux qui sont proposés, tant que rien n'est tapé."""
        return None if self.tapes.texte else self.proposes

    @property
    def nombre(self) -> float | None:
        """Celui qui est tapé, même s'il dépasse le maximum du critère."""
        return lire_un_nombre(self.tapes.texte)


def lire(texte: str, critere: Critere) -> Note:
    """Ce que vaut ce texte, tapé pour ce critère."""
    texte = " ".join(texte.split())
    return lire_les_points(texte, critere.points) if texte else Note("")


def points_de(
    classe: Classe, eleve: Eleve, programmes: Sequence[Verification | None] = ()
) -> list[Points]:
    """Dans l'ordre du barème. `programmes` : les verdicts de toute son équipe."""
    points = []
    for critere in classe.devoir.bareme:
        etapes = classe.devoir.etapes_a_ecrire(critere)
        tapes = lire(classe.points_de(eleve, critere.nom), critere)
        proposes = _proposer(critere, programmes, etapes)
        points.append(Points(critere, tapes, proposes, attendus=any(programmes) and bool(etapes)))
    return points


def somme(points: Sequence[Points]) -> float | None:
    """None tant qu'un critère n'a pas ses points, ou qu'ils sont impossibles."""
    valeurs = [un.tapes.valeur for un in points if un.tapes.valeur is not None]
    return round(sum(valeurs), 2) if points and len(valeurs) == len(points) else None


def note_des_points(classe: Classe, points: Sequence[Points]) -> Note:
    """Leur somme, ramenée au maximum de la classe ; vide s'ils n'en ont pas."""
    total = somme(points)
    if total is None:
        return Note("")
    return ramener(total, classe.devoir.total, maximum_de(classe.echelle))


def _proposer(
    critere: Critere, programmes: Sequence[Verification | None], etapes: Sequence[int]
) -> float | None:
    """Ses points, au prorata de ces `etapes` qui sont faites. None s'il y a le moindre doute."""
    avis = {_etapes_faites(programme, etapes) for programme in programmes}
    faites = avis.pop() if len(avis) == 1 else ()
    return round(critere.points * sum(faites) / len(faites), 2) if faites else None


def _etapes_faites(programme: Verification | None, etapes: Sequence[int]) -> tuple[bool, ...]:
    """Un booléen par étape que l'élève écrit ; aucun si l'une n'a pas pu être essayée."""
    tous = vue_des_etapes.etats(programme)
    etats = [etat for numero, etat in enumerate(tous, start=1) if numero in etapes]
    if NON_ESSAYEE in etats:
        return ()
    return tuple(etat == FAITE for etat in etats if etat != FOURNIE)
