"""Donner au code reçu les importations qu'il lui faut chez moi."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from ..verification.source.syntaxe import noeuds_d_instruction
from .comparaison import Comparaison
from .morceaux import Morceau, Sorte, couper
from .placement import Placement

_TOUT = "*"


class Liaison(NamedTuple):
    """Un seul nom importé : « from module import objet as alias », ou « import objet as alias »."""

    module: str
    objet: str
    alias: str | None = None

    @property
    def nom(self) -> str:
        return self.alias or self.objet.partition(".")[0]

    def __str__(self) -> str:
        ligne = f"import {self.objet} as {self.alias}" if self.alias else f"import {self.objet}"
        return f"from {self.module} {ligne}" if self.module else ligne


def liaisons(noeuds: Iterable[ast.AST]) -> Iterator[Liaison]:
    for noeud in noeuds:
        if isinstance(noeud, (ast.Import, ast.ImportFrom)):
            module = "." * getattr(noeud, "level", 0) + (getattr(noeud, "module", None) or "")
            yield from (Liaison(module, un.name, un.asname) for un in noeud.names)


def sans_prefixe(texte: str, modules: Collection[str], noms: Collection[str]) -> str:
    """« jeu.Pile » devient « Pile », si jeu est l'un de ces modules et Pile l'un de ces noms."""
    for liaison in liaisons(noeuds_d_instruction(texte)):
        if not liaison.module and liaison.objet in modules and noms:
            texte = re.sub(rf"(?<![\w.]){liaison.nom}\.(?=(?:{'|'.join(noms)})\b)", "", texte)
    return texte


class Importations:
    def __init__(self, placement: Placement, fondus: Collection[str]) -> None:
        """Les noms des modules `fondus` sont maintenant quelque part dans mes fichiers."""
        self.placement, self.mien, self.sien = placement, placement.mien, placement.sien
        self.fondus = fondus
        self.siennes = {
            liaison: morceau
            for morceau in self.sien.morceaux(Sorte.IMPORTATION)
            for liaison in liaisons(morceau.noeuds)
        }

    def departager(self, comparaison: Comparaison) -> None:
        """« import time » contre « from time import time » : un seul des deux peut servir."""
        for liaison, morceau in self.siennes.items():
            hote = self.placement.hote(morceau)
            miennes = self._miennes(hote)
            rivales = [une for une in miennes if une.nom == liaison.nom != _TOUT]
            if not rivales or liaison in miennes or self._est_fondue(liaison):
                continue
            titre = f"l'importation de {liaison.nom}"
            if any(desaccord.titre == titre for desaccord in comparaison.desaccords):
                continue
            mienne = miennes[rivales[-1]]
            if comparaison.demander(mienne, _en_morceau(liaison), hote, titre):
                rang = self.mien.fichiers[hote].index(mienne) + 1
                self.placement.inserer([_en_morceau(liaison)], hote, rang)

    def completer(self) -> None:
        """Celles dont se sert le code reçu, puis celles dont rien ne se servait encore chez lui."""
        for hote, morceau in self.placement.recus:  # la liste s'allonge pendant qu'on la parcourt
            for nom in sorted(morceau.lus):
                self._fournir(nom, hote)
        hotes = {hote for hote, morceau in self.placement.recus if morceau.code}
        employes = set().union(*(morceau.lus for morceau in self.sien.morceaux()))
        for liaison, morceau in self.siennes.items():
            if liaison.objet == _TOUT and not self._est_fondue(liaison):
                for hote in sorted(hotes):
                    self._ajouter(liaison, hote)
            elif liaison.nom not in employes and not self.sien.origine.est_du_sujet(morceau):
                self._fournir(liaison.nom, self.placement.hote(morceau))

    def _fournir(self, nom: str, hote: str) -> None:
        connus = {morceau.nom for morceau in self.mien.fichiers[hote]}
        connus.update(liaison.nom for liaison in self._miennes(hote))
        if nom in connus or nom == _TOUT:
            return
        sienne = next((une for une in self.siennes if une.nom == nom), Liaison("", ""))
        if sienne.objet and not self._est_fondue(sienne):
            self._ajouter(sienne, hote)
        elif sienne.module or nom in self.sien.definitions():
            self._fournir_ma_definition(sienne.objet or nom, nom, hote)
        elif sienne.objet and f"{sienne.objet}.py" in self.mien.fichiers.keys() - {hote}:
            self._ajouter(sienne, hote)

    def _fournir_ma_definition(self, objet: str, nom: str, hote: str) -> None:
        definition = self.mien.definitions().get(objet)
        if not definition:
            return
        source = self.mien.fichier_de(definition)
        module = PurePosixPath(source).stem
        if source == hote:  # il l'importait sous un autre nom
            (alias, _fin) = couper(f"{nom} = {objet}")
            alias.sorte, alias.nom = Sorte.CONSTANTE, nom
            self.placement.inserer([alias], hote, self.mien.fichiers[hote].index(definition) + 1)
        elif (
            source == self.mien.principal or not source.endswith(".py") or not module.isidentifier()
        ):
            self.placement.inserer([definition], hote, self._apres_les_miennes(hote))
        elif nom != objet or Liaison(module, _TOUT) not in self._miennes(hote):
            self._ajouter(Liaison(module, objet, None if nom == objet else nom), hote)

    def _ajouter(self, liaison: Liaison, hote: str) -> None:
        if liaison in self._miennes(hote) or self._allonger(liaison, hote):
            return
        morceau = self.siennes.get(liaison)
        if not morceau or list(liaisons(morceau.noeuds)) != [liaison]:
            morceau = _en_morceau(liaison)
        # « from random import * » cacherait mon « import random » : il passe devant.
        en_tete = liaison.objet == _TOUT or liaison.module == "__future__"
        rang = self.placement.debut(hote) if en_tete else self._apres_les_miennes(hote)
        self.placement.inserer([replace(morceau, blancs=[])], hote, rang)

    def _allonger(self, liaison: Liaison, hote: str) -> bool:
        """Vrai si ce nom a pu rejoindre un « from … import » d'une ligne, en tête du fichier."""
        morceaux = self.mien.fichiers[hote]
        if not liaison.module or liaison.objet == _TOUT:
            return False
        for rang, morceau in enumerate(morceaux[: self._apres_les_miennes(hote)]):
            debut = rf"^(from {re.escape(liaison.module)} import \w[\w, ]*?)(?= *(#|$))"
            suite = str(liaison).partition(" import ")[2]
            lignes = [re.sub(debut, rf"\1, {suite}", ligne) for ligne in morceau.lignes]
            if morceau.code and lignes != morceau.lignes and (allonge := morceau.recrit(lignes)):
                morceaux[rang] = allonge
                return True
        return False

    def _apres_les_miennes(self, hote: str) -> int:
        rang = self.placement.debut(hote)
        while self.mien.fichiers[hote][rang].sorte is Sorte.IMPORTATION:
            rang += 1
        return rang

    def _miennes(self, hote: str) -> dict[Liaison, Morceau]:
        morceaux = [un for un in self.mien.fichiers[hote] if un.sorte is Sorte.IMPORTATION]
        return {liaison: morceau for morceau in morceaux for liaison in liaisons(morceau.noeuds)}

    def _est_fondue(self, liaison: Liaison) -> bool:
        return (liaison.module or liaison.objet) in self.fondus


def _en_morceau(liaison: Liaison) -> Morceau:
    return couper(str(liaison))[0]
