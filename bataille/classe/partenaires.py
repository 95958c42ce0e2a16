"""Qui dit avoir travaillé avec qui. La parole d'un élève ne le lie à un autre que si celui-ci le
cite aussi, ou si rien d'autre ne dit avec qui il est."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .classe import Classe, Eleve
from .declarations import declarations, reconnaitre
from .designation import Designation


class Citation(NamedTuple):
    """Un partenaire, dans la fiche d'un élève."""

    eleve: Eleve
    nom: str
    partenaire: Eleve | None  # None : on ne sait pas qui c'est
    possibles: Sequence[Eleve] = ()

    @property
    def seul_possible(self) -> Eleve | None:
        return self.possibles[0] if len(self.possibles) == 1 else self.partenaire


class Partenaires:
    def __init__(self, classe: Classe) -> None:
        self.classe = classe
        self.declarations = list(declarations(classe))
        # Ceux que cite chaque élève qui a une fiche.
        self.cites: dict[Eleve, list[Eleve]] = {d.eleve: [] for d in self.declarations}
        self.citations = self._lire_les_citations()
        self.cite_par: dict[Eleve, list[Eleve]] = defaultdict(list)
        for eleve, _nom, partenaire, _possibles in self.citations:
            if partenaire and partenaire not in self.cites[eleve]:
                self.cites[eleve].append(partenaire)
                self.cite_par[partenaire].append(eleve)

    def de(self, eleve: Eleve) -> list[Eleve]:
        """Ceux à qui les fiches le lient. Un groupe de Moodle ne s'en trouve pas changé."""
        if eleve.groupe:
            return []
        if self._est_d_accord_d_office(eleve):
            return self.cite_par[eleve]
        d_office = filter(self._est_d_accord_d_office, self.cites.get(eleve, []))
        return [*self._reciproques(eleve), *d_office]

    def _reciproques(self, eleve: Eleve) -> list[Eleve]:
        cites = self.cites.get(eleve, [])
        return [cite for cite in cites if cite in self.cite_par[eleve] and not cite.groupe]

    def _est_d_accord_d_office(self, eleve: Eleve) -> bool:
        """Vrai s'il n'a ni fiche ni groupe, et que ceux qui le citent sont ensemble."""
        citants = self.cite_par[eleve]
        if not citants or eleve in self.cites or any(un.groupe for un in [eleve, *citants]):
            return False
        for rendu in self.classe.rendus_de(eleve):
            if eleve.numero in rendu.eleves and len(rendu.eleves) > 1:
                return False
        ensemble = [citants[0]]
        for membre in ensemble:
            ensemble += [autre for autre in self._reciproques(membre) if autre not in ensemble]
        return set(citants) <= set(ensemble)

    def _lire_les_citations(self) -> list[Citation]:
        citations = []
        connus = _eleves_connus(self.classe) if self.declarations else []
        for declaration in self.declarations:
            eleve = declaration.eleve
            for nom in declaration.partenaires:
                trouvee = _chercher(nom, eleve, connus)
                if trouvee.sure:
                    citations += [Citation(eleve, nom, nomme) for nomme in trouvee.eleves]
                else:
                    citations.append(Citation(eleve, nom, None, trouvee.eleves))
        paires = {(citation.eleve, citation.seul_possible) for citation in citations}
        return [self._confirmer(citation, paires) for citation in citations]

    def _confirmer(self, citation: Citation, paires: set[tuple[Eleve, Eleve | None]]) -> Citation:
        """Un nom incomplet ou mal tapé est celui du seul qui cite l'élève, ou a son programme."""
        eleve = citation.eleve
        en_retour = [un for un in citation.possibles if (un, eleve) in paires]
        confirmes = en_retour or [un for un in citation.possibles if self.meme_code(eleve, un)]
        return citation._replace(partenaire=confirmes[0]) if len(confirmes) == 1 else citation

    def meme_code(self, un: Eleve, autre: Eleve) -> bool:
        return not self.textes_de(un).isdisjoint(self.textes_de(autre))

    def textes_de(self, eleve: Eleve) -> set[str]:
        """Ceux des programmes qu'il a lui-même rendus."""
        rendus = self.classe.rendus_de(eleve)
        return {rendu.texte for rendu in rendus if rendu.texte and eleve.numero in rendu.eleves}


def tenir_a_jour_les_eleves_cites(classe: Classe) -> None:
    """Sans liste, un partenaire qui n'a rien rendu a sa ligne, jusqu'à ce qu'arrive son rendu."""
    for eleve in classe.eleves:
        if eleve.seulement_cite and (eleve.sur_la_liste or classe.rendus_de(eleve)):
            eleve.seulement_cite = False
    _oter_ceux_qu_on_ne_cite_plus(classe)
    if not classe.a_une_liste:
        _ajouter_les_inconnus(classe)


def _oter_ceux_qu_on_ne_cite_plus(classe: Classe) -> None:
    passagers = [eleve for eleve in classe.eleves if eleve.est_passager]
    if passagers:
        cite_par = Partenaires(classe).cite_par
        classe.eleves = [e for e in classe.eleves if e not in passagers or cite_par[e]]


def _ajouter_les_inconnus(classe: Classe) -> None:
    connus = _eleves_connus(classe)
    cites = [(nom, une.eleve) for une in declarations(classe) for nom in une.partenaires]
    for nom, eleve in sorted(cites, key=lambda cite: -len(cite[0])):  # « Tom Petit » avant « Tom »
        if not _chercher(nom, eleve, connus).eleves:
            connus.append(classe.ajouter_un_eleve(nom))
            connus[-1].seulement_cite = True


def _eleves_connus(classe: Classe) -> list[Eleve]:
    """Sans ceux qui viennent de perdre leur seul rendu."""
    return classe.inscrits or [
        eleve
        for eleve in classe.eleves
        if eleve.seulement_cite or classe.a_un_rendu_ou_une_saisie(eleve)
    ]


def _chercher(nom: str, citant: Eleve, connus: Sequence[Eleve]) -> Designation:
    """Une ligne passagère cède la place à l'élève qui a rendu sous un nom voisin."""
    autres = [eleve for eleve in connus if eleve is not citant]
    trouvee = reconnaitre(nom, [eleve for eleve in autres if not eleve.est_passager])
    return trouvee if trouvee.eleves else reconnaitre(nom, autres)
