"""Ce que déclarent les fiches des rendus, une fois leurs noms rapportés aux élèves de la classe."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .classe import Classe, Eleve, Rendu
from .designation import Designation, designer
from .fiche_du_groupe import FicheDuGroupe
from .noms import est_abrege, meme_nom, sont_voisins


class Declaration(NamedTuple):
    """La fiche d'un élève, dans un rendu qui est à lui."""

    eleve: Eleve
    fiche: FicheDuGroupe
    rendu: Rendu

    @property
    def partenaires(self) -> list[str]:
        """Aucun si le professeur a lui-même dit qui a fait ce rendu avec lui."""
        if self.rendu.decide and len(self.rendu.eleves) > 1:
            return []
        return [nom for nom in self.fiche.partenaires if not meme_nom(nom, self.eleve.nom)]


def declarations(classe: Classe) -> Iterator[Declaration]:
    for rendu in classe.rendus_actifs:
        for fiche in rendu.fiches.values():
            eleve = eleve_de_la_fiche(classe, rendu, fiche)
            if eleve and eleve.numero in rendu.eleves:
                yield Declaration(eleve, fiche, rendu)


def eleve_de_la_fiche(classe: Classe, rendu: Rendu, fiche: FicheDuGroupe) -> Eleve | None:
    """Celui qui l'a remplie. Ce n'est pas celui du rendu, s'il a déposé le zip d'un autre."""
    siens = classe.eleves_de(rendu)
    for convient in (meme_nom, est_abrege):
        nommes = [eleve for eleve in siens if convient(fiche.eleve, eleve.nom)]
        if len(nommes) == 1:
            return nommes[0]
    dans_la_classe = reconnaitre(fiche.eleve, classe.inscrits or classe.eleves)
    if dans_la_classe.sure and len(dans_la_classe.eleves) == 1:
        return dans_la_classe.eleves[0]
    if rendu.decide and len(siens) == len(rendu.fiches) == 1:
        return siens[0]
    voisins = [eleve for eleve in siens if eleve in dans_la_classe.eleves]
    return voisins[0] if len(voisins) == 1 else None


def reconnaitre(nom: str, eleves: Sequence[Eleve]) -> Designation:
    """Les élèves que peut désigner ce nom, tapé par un élève.

    Un prénom seul n'est sûr que dans une liste : ailleurs, un autre peut encore arriver.
    """
    homonymes = [
        eleve
        for eleve in eleves
        if meme_nom(nom, eleve.nom) or (eleve.ancien_nom and meme_nom(nom, eleve.ancien_nom))
    ]
    if homonymes:
        return Designation(homonymes, len(homonymes) == 1, True, len(homonymes) > 1)
    sur_la_liste = designer(nom, [eleve for eleve in eleves if eleve.sur_la_liste])
    if sur_la_liste.sure or sur_la_liste.ambigue:
        return sur_la_liste
    return Designation([eleve for eleve in eleves if sont_voisins(nom, eleve.nom)])
