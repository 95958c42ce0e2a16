"""Des programmes à plat dans un dossier : lesquels vont ensemble."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...outils.francais import lister
from ..archives import PROGRAMMES, Fichier
from ..noms import COPIE, auteur, cles, mots
from ..programmes import epurer, fichiers_cites, modules_importes, texte_de

_MODULES_CITES = 4  # ce n'est qu'une borne à la longueur du message


class Fournis(NamedTuple):
    """Le texte épuré de ce que le professeur a donné."""

    textes: Container[str]
    modules: Container[str]  # parmi eux, ceux du devoir : ils ne sont le programme de personne
    de_depart: Container[str] = ()  # le squelette, tel que les élèves l'ont reçu

    def est_un_module(self, entree: list[Fichier]) -> bool:
        return len(entree[0].chemin) == 1 and epurer(texte_de(entree[0])) in self.modules


RIEN_DE_FOURNI = Fournis((), ())


@dataclass
class Lot:
    """Un programme, et ce dont il a besoin."""

    nom: str
    auteur: str
    entrees: dict[str, str]  # les noms de ses fichiers et dossiers ; pour un module, son import
    doute: str = ""  # pourquoi on ne peut pas le juger
    disputees: set[str] = field(default_factory=set)  # celles qui sont peut-être à un autre
    en_double: bool = False  # un même import a plusieurs fichiers


def repartir(entrees: Mapping[str, list[Fichier]], fournis: Fournis) -> list[Lot]:
    """Un lot par auteur. Seul un module parmi les `fournis` peut servir à plusieurs lots."""
    dossier = _Dossier(entrees, fournis)
    lots: list[Lot] = []
    atteints = set(dossier.du_devoir)
    # Le plus gourmand d'abord : de deux fichiers qui s'importent l'un l'autre, il en reste un.
    for lot in sorted(map(dossier.suivre, dossier.textes), key=lambda lot: -len(lot.entrees)):
        if next(iter(lot.entrees)) not in atteints:
            atteints.update(lot.entrees)
            _ajouter(lot, lots)
    demandes = Counter(nom for lot in lots for nom in lot.entrees)
    for lot in lots:
        for nom in lot.entrees:
            if demandes[nom] > 1 and epurer(dossier.textes.get(nom, nom)) not in fournis.textes:
                lot.disputees.add(nom)
                lot.doute = lot.doute or f"« {nom} » est aussi importé par un autre programme"
    return lots


def _ajouter(lot: Lot, lots: list[Lot]) -> None:
    """Il rejoint celui du même auteur ou, sans auteur, celui dont il partage un module."""
    for autre in lots:
        deux_exemplaires = COPIE.search(lot.nom) or COPIE.search(autre.nom)
        lies = lot.auteur or lot.entrees.keys() & autre.entrees.keys()
        if cles(lot.auteur) == cles(autre.auteur) and lies and not deux_exemplaires:
            autre.nom = autre.auteur or autre.nom
            autre.entrees.update(lot.entrees)
            autre.disputees |= lot.disputees
            autre.doute = autre.doute or lot.doute
            return
    lots.append(lot)


class _Dossier:
    def __init__(self, entrees: Mapping[str, list[Fichier]], fournis: Fournis) -> None:
        self.entrees = entrees
        self.du_devoir = {nom for nom, siens in entrees.items() if fournis.est_un_module(siens)}
        isoles = {nom: siens[0] for nom, siens in entrees.items() if len(siens[0].chemin) == 1}
        programmes = {nom: f for nom, f in isoles.items() if f.extension in PROGRAMMES}
        self.textes = {nom: texte_de(fichier) for nom, fichier in programmes.items()}
        self.imports = {nom: modules_importes(fichier) for nom, fichier in programmes.items()}
        self.racines = {nom: os.path.splitext(f.vrai_nom)[0] for nom, f in programmes.items()}
        self.modules = {n: cles(self.racines[n]) for n, f in isoles.items() if f.extension == ".py"}

    def suivre(self, principal: str) -> Lot:
        """Le lot de ce fichier : ce qu'il importe ou nomme, de proche en proche."""
        racine = self.racines[principal]
        lot, a_lire = Lot(racine, auteur(racine), {principal: ""}), [principal]
        for lecteur in a_lire:
            texte = self.textes.get(lecteur, "")
            lot.entrees.update({nom: "" for nom in self._donnees(texte) if nom not in lot.entrees})
            for module in self.imports.get(lecteur, []):
                nouveaux = [n for n in self._resoudre(module, racine, lot) if n not in lot.entrees]
                lot.entrees.update(dict.fromkeys(nouveaux, module))
                a_lire += nouveaux
        return lot

    def _donnees(self, texte: str) -> list[str]:
        cites = fichiers_cites(texte)
        return [nom for nom in cites if nom in self.entrees and nom not in self.textes]

    def _resoudre(self, module: str, racine: str, lot: Lot) -> list[str]:
        """Les entrées que peut désigner cet import. S'il y a un doute, le lot le note."""
        voulus = cles(module)
        # Les modules dont le nom a tous les mots de cet import, chacun avec ses mots en plus.
        voisins = {nom: ses - voulus for nom, ses in self.modules.items() if voulus <= ses}
        trouves = _du_meme_auteur(voisins, racine, lot)
        if trouves:
            communs = mots(self.racines[trouves[0]])
            lot.auteur = " ".join(mot for mot in communs if not cles(mot) <= voulus)
            lot.nom = racine if COPIE.search(racine) else lot.auteur
        else:
            trouves = self._de_ce_nom(module, voisins)
        if self.du_devoir.issuperset(trouves):
            trouves = trouves[:1]  # les exemplaires d'un module du devoir se valent
        _noter_le_doute(lot, module, trouves, voisins.keys() - self.du_devoir)
        return trouves

    def _de_ce_nom(self, module: str, voisins: Mapping[str, frozenset[str]]) -> list[str]:
        """Les modules dont le nom n'a aucun mot de plus, puis le dossier qui s'appelle ainsi."""
        trouves = [nom for nom, en_plus in voisins.items() if not en_plus]
        if module in self.entrees:
            trouves.append(module)
        return trouves


def _du_meme_auteur(voisins: Mapping[str, frozenset[str]], racine: str, lot: Lot) -> list[str]:
    """Ceux qui ont le plus de mots de `racine` : pour « Zoé_main », « jeu » est « Zoé_jeu.py »."""
    principal = next(iter(lot.entrees))
    mots_communs = {
        nom: len(en_plus)
        for nom, en_plus in voisins.items()
        if nom != principal and en_plus and en_plus <= cles(racine)
    }
    maximum = max(mots_communs.values(), default=0)
    return [nom for nom, combien in mots_communs.items() if combien == maximum]


def _noter_le_doute(lot: Lot, module: str, trouves: list[str], voisins: set[str]) -> None:
    if len(trouves) > 1:
        noms = lister([f"« {nom} »" for nom in trouves[:_MODULES_CITES]])
        lot.doute = f"il importe {module}, et rien ne dit lequel est le sien, entre {noms}"
        lot.disputees.update(trouves)
        lot.en_double = True
    elif not trouves and (autres := sorted(voisins - lot.entrees.keys())):
        lot.doute = f"il importe {module}, et rien ne dit que « {autres[0]} » est le sien"
