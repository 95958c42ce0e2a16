"""Ce que disent les fiches, et que la classe ne confirme pas : c'est au professeur de trancher."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from .classe import Classe, Eleve
from .equipes import lies_a
from .partenaires import Citation, Partenaires


class Cause(Enum):
    FICHE_D_UN_AUTRE = auto()  # son rendu ne porte pas son nom
    INCONNU = auto()  # `autres` : ceux que ce nom peut désigner
    DEMENTI = auto()  # `autres` : ceux que le partenaire cite, lui
    DISPUTE = auto()  # `autres` : ceux qui citent aussi le partenaire
    AUTRE_GROUPE = auto()
    AUTRE_PROGRAMME = auto()


class Contradiction(NamedTuple):
    cause: Cause
    eleve: Eleve
    nom: str  # tel qu'il est dans la fiche
    partenaire: Eleve | None = None
    autres: Sequence[Eleve] = ()

    def est_un_dementi_entre(self, numeros: set[int]) -> bool:
        if self.cause is not Cause.DEMENTI or not self.partenaire:
            return False
        return {self.eleve.numero, self.partenaire.numero} <= numeros


def contradictions(partenaires: Partenaires) -> list[Contradiction]:
    """Sans celles que le professeur a tranchées, par une attribution ou un choix d'équipe."""
    trouvees = list(_fiches_d_un_autre(partenaires))
    for citation in partenaires.citations:
        if citation.partenaire:
            contradiction = _avec_le_partenaire(partenaires, citation, citation.partenaire)
        else:
            contradiction = _sur_le_nom(partenaires.classe, citation)
        if contradiction and contradiction not in trouvees:
            trouvees.append(contradiction)
    return trouvees


def _fiches_d_un_autre(partenaires: Partenaires) -> Iterator[Contradiction]:
    classe = partenaires.classe
    signes = {declaration.rendu for declaration in partenaires.declarations}
    for rendu in classe.rendus_actifs:
        if rendu.eleves and not (rendu in signes or rendu.decide):
            for fiche in rendu.fiches.values():
                yield Contradiction(
                    Cause.FICHE_D_UN_AUTRE, classe.eleve(rendu.eleves[0]), fiche.eleve
                )


def _sur_le_nom(classe: Classe, citation: Citation) -> Contradiction | None:
    membres = classe.membres(citation.eleve.equipe)
    if any(membre.equipe_choisie or membre in citation.possibles for membre in membres):
        return None
    return Contradiction(Cause.INCONNU, citation.eleve, citation.nom, autres=citation.possibles)


def _avec_le_partenaire(
    partenaires: Partenaires, citation: Citation, partenaire: Eleve
) -> Contradiction | None:
    eleve = citation.eleve
    if eleve.equipe_choisie or partenaire.equipe_choisie:
        return None
    autres: list[Eleve] = []
    if partenaire in lies_a(partenaires.classe.eleves, eleve):
        if not _a_un_autre_programme_sans_fiche(partenaires, partenaire, eleve):
            return None
        cause = Cause.AUTRE_PROGRAMME
    elif eleve.groupe or partenaire.groupe:
        cause = Cause.AUTRE_GROUPE
    elif partenaire in partenaires.cites:
        cause, autres = Cause.DEMENTI, partenaires.cites[partenaire]
    else:
        autres = [autre for autre in partenaires.cite_par[partenaire] if autre is not eleve]
        cause = Cause.DISPUTE if autres else Cause.AUTRE_GROUPE
    return Contradiction(cause, eleve, citation.nom, partenaire, autres)


def _a_un_autre_programme_sans_fiche(
    partenaires: Partenaires, partenaire: Eleve, eleve: Eleve
) -> bool:
    if partenaire in partenaires.cites or not partenaires.textes_de(eleve):
        return False
    return bool(partenaires.textes_de(partenaire)) and not partenaires.meme_code(eleve, partenaire)
