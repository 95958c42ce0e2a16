"""Garder deux aides du même nom : celle du partenaire devient « ramasser_2 » dans son code."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping
from itertools import count

from .morceaux import FONCTIONS, Morceau, Sorte, noms_locaux
from .projet import Projet

_NUMERO = re.compile(r"_\d+$")
_MARQUE = "__mention_"


class Homonymes:
    def __init__(self, mien: Projet, sien: Projet, modules: Collection[str]) -> None:
        """Son code peut nommer ses aides à travers ces `modules` : « jeu.ramasser »."""
        self.mien, self.sien, self.modules = mien, sien, modules
        self._mes_codes = {morceau.code for morceau in mien.morceaux()}

    def noms_libres(self) -> dict[str, str]:
        """Un autre nom pour chaque aide qui diffère de la mienne et sert à du code nouveau."""
        miennes = _aides(self.mien)
        nouveaux = [
            morceau
            for morceau in self.sien.morceaux()
            if morceau.code not in self._mes_codes and morceau.sorte is not Sorte.IMPORTATION
        ]
        libres: dict[str, str] = {}
        for nom, sienne in _aides(self.sien).items():
            if nom not in miennes or miennes[nom].code == sienne.code:
                continue
            if any(self._mentions(un, nom) for un in nouveaux if un.nom != nom):
                libres[nom] = self._nom_libre(nom, libres.values())
        return libres

    def deja_doubles(self) -> dict[str, str]:
        """Le nom qu'ont chez moi ses aides, si l'un de nous a déjà gardé les deux."""
        miennes, siennes = _aides(self.mien), _aides(self.sien)
        noms: dict[str, str] = {}
        for nom, sienne in siennes.items():
            if _NUMERO.sub("", nom) in miennes.keys() & siennes.keys():
                mon_nom = self._mon_nom_pour(sienne)
                if mon_nom and mon_nom not in noms.values():
                    noms[nom] = mon_nom
        # Sa « ramasser_2 » est ma « ramasser » : sa « ramasser » doit lui laisser ce nom.
        for ancien, nouveau in list(noms.items()):
            if nouveau in siennes and nouveau not in noms:
                est_libre = ancien not in miennes
                noms[nouveau] = ancien if est_libre else self._nom_libre(nouveau, noms.values())
        return {ancien: nouveau for ancien, nouveau in noms.items() if ancien != nouveau}

    def renommer(self, noms: Mapping[str, str]) -> None:
        """Dans son projet, sauf dans le code que j'ai déjà."""
        for morceaux in self.sien.fichiers.values():
            for rang, morceau in enumerate(morceaux):
                if morceau.nom in noms or morceau.code not in self._mes_codes:
                    morceaux[rang] = self._renomme(morceau, noms)

    def _mon_nom_pour(self, sienne: Morceau) -> str:
        """Parmi « ramasser », « ramasser_2 »…, celle de mes aides qui lui ressemble ; ou rien."""
        ressemblances = {
            nom: self._ressemblance(mienne, sienne)
            for nom, mienne in _aides(self.mien).items()
            if _NUMERO.sub("", nom) == _NUMERO.sub("", sienne.nom)
        }
        proches = [nom for nom in ressemblances if any(ressemblances[nom])]
        return max(proches, key=lambda nom: (ressemblances[nom], nom == sienne.nom), default="")

    def _ressemblance(self, mienne: Morceau, sienne: Morceau) -> tuple[bool, bool]:
        """Ont-elles le même code, aux numéros près ? Servent-elles à une même fonction ?"""
        son_code = [_sans_numeros(code) for code in sienne.code]
        meme_code = son_code == [_sans_numeros(code) for code in mienne.code]
        return meme_code, bool(_usagers(self.mien, mienne) & _usagers(self.sien, sienne))

    def _nom_libre(self, nom: str, pris: Collection[str]) -> str:
        textes = [un.texte for projet in (self.mien, self.sien) for un in projet.morceaux()]
        mots = {*re.findall(r"\w+", "\n".join(textes)), *pris}
        possibles = (f"{_NUMERO.sub('', nom)}_{numero}" for numero in count(2))
        return next(possible for possible in possibles if possible not in mots)

    def _renomme(self, morceau: Morceau, noms: Mapping[str, str]) -> Morceau:
        mentions = {noeud for nom in noms for noeud in self._mentions(morceau, nom)}
        if not mentions:
            return morceau
        # Python 3.8 situe mal les noms d'une f-string. On numérote donc chaque mot du texte :
        # l'arbre de ce texte marqué dit lesquels sont ces mentions.
        mots = re.compile(rf"\b(?:{'|'.join(noms)})\b")
        texte = mots.sub(lambda mot: f"{_MARQUE}{mot.start()}", morceau.texte)
        marque = morceau.recrit(texte.split("\n")) or morceau
        paires = zip(morceau.tous_les_noeuds(), marque.tous_les_noeuds())
        marques = {nom for noeud, double in paires if noeud in mentions for nom in _noms(double)}
        texte = mots.sub(
            lambda mot: noms[mot[0]] if f"{_MARQUE}{mot.start()}" in marques else mot[0],
            morceau.texte,
        )
        renomme = morceau.recrit(texte.split("\n")) or morceau
        renomme.nom = noms.get(morceau.nom, morceau.nom)
        return renomme

    def _mentions(self, morceau: Morceau, nom: str) -> list[ast.AST]:
        """Les nœuds où ce nom est celui de l'aide, pas d'une variable locale ni d'une méthode."""
        mentions: list[ast.AST] = [*morceau.noeuds] if morceau.nom == nom else []
        a_voir: list[ast.AST] = [*morceau.noeuds]
        attributs: set[ast.AST] = set()
        for noeud in a_voir:  # la liste s'allonge pendant qu'on la parcourt
            if isinstance(noeud, FONCTIONS) and nom in noms_locaux(noeud):
                continue
            if isinstance(noeud, ast.ClassDef):
                attributs.update(cible for un in noeud.body for cible in getattr(un, "targets", ()))
            a_voir += ast.iter_child_nodes(noeud)
            if nom in _noms(noeud) and noeud not in attributs and self._est_global(noeud):
                mentions.append(noeud)
        return mentions

    def _est_global(self, noeud: ast.AST) -> bool:
        if isinstance(noeud, ast.Attribute):
            return isinstance(noeud.value, ast.Name) and noeud.value.id in self.modules
        return isinstance(noeud, (ast.Name, ast.Global, ast.alias))


def _noms(noeud: ast.AST) -> list[str]:
    """Ceux qu'écrit ce nœud lui-même."""
    if isinstance(noeud, ast.Global):
        return noeud.names
    return [getattr(noeud, champ) for champ in ("id", "name", "attr") if hasattr(noeud, champ)]


def _sans_numeros(code: str) -> str:
    return re.sub(r"_\d+\b", "", code)


def _aides(projet: Projet) -> dict[str, Morceau]:
    """Les fonctions, classes et constantes dont le nom ne vient pas du sujet."""
    return {nom: un for nom, un in projet.definitions().items() if nom not in projet.origine.noms}


def _usagers(projet: Projet, aide: Morceau) -> set[str]:
    """Les noms des définitions qui s'en servent."""
    return {nom for nom, un in projet.definitions().items() if aide.nom in un.lus} - {aide.nom}
