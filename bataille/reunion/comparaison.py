"""Départager deux versions d'une fonction, d'une classe ou du programme principal."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..verification.source.squelette import ETAPE_DE, PARTIE
from ..verification.source.syntaxe import nom_de
from .morceaux import Morceau, couper_la_classe, nom_affecte, recoller, retrait
from .origine import Origine, sans_diese
from .resultat import Apport, Desaccord
from .retraits import indenter, retrait_de

LE_PROGRAMME = "le programme principal"


class Comparaison:
    """Elle retient ce qu'elle a décidé."""

    def __init__(self, origine: Origine, siens_choisis: Collection[str]) -> None:
        self.origine, self.siens_choisis = origine, siens_choisis
        self.apports: list[Apport] = []
        self.desaccords: list[Desaccord] = []
        # Les morceaux du partenaire : ceux qui seront dans mon programme, et ceux que j'écarte.
        self.acceptes: list[Morceau] = []
        self.refuses: list[Morceau] = []
        self.noms_refuses: set[str] = set()

    def reunir(self, mien: Morceau, sien: Morceau, fichier: str) -> Morceau:
        """Ce que devient mon morceau."""
        sont_des_classes = mien.est_une_classe() and sien.est_une_classe()
        if sont_des_classes and self.origine.est_ecrit(sien) and not self.origine.est_fourni(mien):
            miens = couper_la_classe(mien)
            sien = indenter(sien, retrait_de(mien))
            siens = couper_la_classe(sien) if retrait_de(sien) == retrait_de(mien) else []
            if self._se_melangent(miens, siens):
                return self._reunir_les_membres(mien, miens, siens, fichier)
        return self._choisir(mien, sien, fichier, mien.nom)

    def prend_le_sien(self, mien: Morceau, sien: Morceau, fichier: str, titre: str) -> bool:
        if not self.origine.est_ecrit(sien):
            return False
        miennes, siennes = self.origine.phrases([mien]), self.origine.phrases([sien])
        if mien.code == sien.code and (siennes <= miennes or miennes <= siennes):
            self.acceptes.append(sien)
            return miennes < siennes
        est_fourni = titre != LE_PROGRAMME and self.origine.est_fourni(mien)
        if not self.origine.est_ecrit(mien) and not est_fourni:
            self.apporter(sien, fichier, titre)
            return True
        return self.demander(mien, sien, fichier, titre)

    def apporter(self, sien: Morceau, fichier: str, titre: str) -> None:
        self.apports.append(Apport(fichier, titre, _etape(titre)))
        self.acceptes.append(sien)

    def demander(self, mien: Morceau, sien: Morceau, fichier: str, titre: str) -> bool:
        """Vrai si l'élève a choisi le sien."""
        cle = f"{fichier}#{titre}"
        self.desaccords.append(
            Desaccord(cle, fichier, titre, _etape(titre), mien.texte, sien.texte)
        )
        if cle in self.siens_choisis:
            self.acceptes.append(sien)
            return True
        self.refuses.append(sien)
        if mien.code != sien.code:
            self.noms_refuses.add(titre.partition(".")[0])
        return False

    def notes_perdues(self, ancien: Morceau, nouveaux: Sequence[Morceau]) -> list[str]:
        """Les commentaires de l'élève que le premier est seul à avoir."""
        gardees = self.origine.phrases(nouveaux)
        return [note for note in self.origine.notes(ancien) if sans_diese(note) not in gardees]

    def _choisir(self, mien: Morceau, sien: Morceau, fichier: str, titre: str) -> Morceau:
        if not self.prend_le_sien(mien, sien, fichier, titre):
            return mien
        notes = [] if self.origine.est_ecrit(mien) else self.notes_perdues(mien, [sien])
        return _remplacer(mien, sien, notes)

    def _se_melangent(self, miens: Sequence[Morceau], siens: Sequence[Morceau]) -> bool:
        """Faux pour deux classes bâties autrement : les méthodes de l'une casseraient l'autre."""
        if not all(map(_a_des_membres_distincts, (miens, siens))):
            return False
        if not any(map(self.origine.est_ecrit, miens)):
            return True
        mon_init, son_init = (_par_nom(membres).get("__init__") for membres in (miens, siens))
        if mon_init and son_init and all(map(self.origine.est_ecrit, (mon_init, son_init))):
            return miens[0].code == siens[0].code and _attributs(mon_init) == _attributs(son_init)
        return miens[0].code == siens[0].code

    def _reunir_les_membres(
        self, classe: Morceau, miens: list[Morceau], siens: list[Morceau], fichier: str
    ) -> Morceau:
        deja_la = len(self.apports)
        membres = [self._reunir_les_entetes(miens[0], siens[0]), *miens[1:]]
        mes_membres = _par_nom(miens)
        rang = 0
        for nom, sien in _par_nom(siens).items():
            titre = f"{classe.nom}.{nom}"
            if nom in mes_membres:
                rang = membres.index(mes_membres[nom])
                membres[rang] = self._choisir(mes_membres[nom], sien, fichier, titre)
            elif not self.origine.est_du_sujet(sien):
                self.apporter(sien, fichier, titre)
                rang += 1
                membres.insert(rang, replace(sien, blancs=sien.blancs or [""] * (rang > 1)))
        if not self.origine.est_ecrit(classe):
            self.apports[deja_la:] = [Apport(fichier, classe.nom, _etape(classe.nom))]
        reunie = classe.recrit(recoller(membres))
        assert reunie, "des membres de même retrait se suivent toujours"
        return reunie

    def _reunir_les_entetes(self, mien: Morceau, sien: Morceau) -> Morceau:
        self.acceptes.append(sien)
        if mien.code == sien.code and not self.notes_perdues(sien, [mien]):
            return mien
        return _remplacer(mien, sien, self.notes_perdues(mien, [sien]))


def _remplacer(mien: Morceau, sien: Morceau, notes: Sequence[str]) -> Morceau:
    """Le sien, à la place du mien, sous ces commentaires."""
    marge = retrait(sien.lignes[sien.noeuds[0].lineno - sien.debut])
    debut = sien.debut - len(notes)
    return replace(
        sien,
        blancs=mien.blancs,
        lignes=[*(marge + note for note in notes), *sien.lignes],
        debut=debut,
        commentaires={**dict(enumerate(notes, debut)), **sien.commentaires},
    )


def _etape(titre: str) -> int | None:
    return PARTIE if titre == LE_PROGRAMME else ETAPE_DE.get(titre.partition(".")[0])


def _instructions(membres: Sequence[Morceau]) -> list[Morceau]:
    """Sans l'en-tête, les commentaires ni « pass »."""
    return [un for un in membres[1:] if un.code and not isinstance(un.noeuds[0], ast.Pass)]


def _par_nom(membres: Sequence[Morceau]) -> dict[str, Morceau]:
    """Les méthodes et les attributs d'une classe."""
    return {membre.nom or nom_affecte(membre): membre for membre in _instructions(membres)}


def _a_des_membres_distincts(membres: Sequence[Morceau]) -> bool:
    par_nom = _par_nom(membres)
    return bool(membres) and "" not in par_nom and len(par_nom) == len(_instructions(membres))


def _attributs(init: Morceau) -> set[str]:
    attributs = (noeud for noeud in init.tous_les_noeuds() if isinstance(noeud, ast.Attribute))
    return {nom_de(attribut) for attribut in attributs if isinstance(attribut.ctx, ast.Store)}
