"""Les fichiers d'un élève, coupés en morceaux : ses définitions, et son programme principal."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from ..verification.source.squelette import ETAPE_DE, PARTIE, vient_du_squelette
from .morceaux import Morceau, Sorte, couper, nom_affecte, noms_affectes, recoller
from .origine import Origine, reste_a_ecrire

TITRE_DE_LA_PARTIE = f"Étape {PARTIE}"
NOMMES = (Sorte.DEFINITION, Sorte.CONSTANTE)
_MELANGE = re.compile(r"shuffle|sample|randint|randrange|choice")
_VERIFIE_LE_CARNET = re.compile(r"verifier_le_carnet|bataille\.pyz|^import (sys|bataille)$")


class Projet:
    def __init__(self, textes: Mapping[str, str], origine: Origine) -> None:
        """Ces textes sont lisibles, et le plus important vient d'abord."""
        self.origine = origine
        self.fichiers = {nom: couper(texte) for nom, texte in textes.items()}
        for morceaux in self.fichiers.values():
            _marquer_la_verification(morceaux)
        self._marquer_les_constantes()
        self.principal = self._marquer_le_programme()

    def texte(self, fichier: str) -> str:
        return "\n".join(recoller(self.fichiers[fichier]))

    def morceaux(self, *sortes: Sorte) -> list[Morceau]:
        """Ceux de ces sortes ; sans sorte, tous."""
        tous = [morceau for morceaux in self.fichiers.values() for morceau in morceaux]
        return [morceau for morceau in tous if not sortes or morceau.sorte in sortes]

    def fichier_de(self, morceau: Morceau) -> str:
        return next(nom for nom, morceaux in self.fichiers.items() if morceau in morceaux)

    def definitions(self) -> dict[str, Morceau]:
        """Les fonctions, classes et constantes. De deux homonymes, c'est le dernier écrit."""
        retenues: dict[str, Morceau] = {}
        for morceau in self.morceaux(*NOMMES):
            autre = retenues.get(morceau.nom)
            if not autre or self.origine.est_ecrit(morceau) or not self.origine.est_ecrit(autre):
                retenues[morceau.nom] = morceau
        return retenues

    def besoins(self, morceaux: Iterable[Morceau]) -> set[str]:
        """Les noms dont ils se servent, de proche en proche."""
        return noms_atteints(morceaux, self.definitions())

    def etapes_ecrites(self) -> list[int]:
        ecrits = list(filter(self.origine.est_ecrit, self.morceaux(*NOMMES, Sorte.PROGRAMME)))
        etapes = {ETAPE_DE[morceau.nom] for morceau in ecrits if morceau.nom in ETAPE_DE}
        etapes.update(PARTIE for morceau in ecrits if morceau.sorte is Sorte.PROGRAMME)
        return sorted(etapes)

    def separer_les_essais(self) -> None:
        """Tant que la partie reste à écrire, ce que l'élève a mis autour n'est que des essais."""
        programme = self.morceaux(Sorte.PROGRAMME)
        if not any(map(reste_a_ecrire, programme)) or self._bouclent(programme, est_libre=True):
            return
        for morceau in filter(self.origine.est_ecrit, programme):
            morceau.sorte = Sorte.ESSAI
            morceaux = self.fichiers[self.fichier_de(morceau)]
            morceaux[morceaux.index(morceau)] = self.origine.sans_les_consignes(morceau)

    def _marquer_les_constantes(self) -> None:
        """Chacune est en capitales ou sert à une fonction, et ne doit rien à une partie."""
        lus = set().union(*(morceau.lus for morceau in self.morceaux(Sorte.DEFINITION)))
        for morceaux in self.fichiers.values():
            variables = {nom for nom in ETAPE_DE if nom.islower()}
            connues = set()
            for morceau in _essais(morceaux):
                nom = nom_affecte(morceau)
                est_stable = nom not in connues and not morceau.lus & variables
                if est_stable and (nom.isupper() or nom in lus):
                    morceau.sorte, morceau.nom = Sorte.CONSTANTE, nom
                    connues.add(nom)
                else:
                    variables |= noms_affectes(morceau.tous_les_noeuds())
                    variables |= morceau.lus & connues  # il a pu remplir cette liste

    def _marquer_le_programme(self) -> str | None:
        """Le fichier qui le contient, s'il y en a un."""
        possibles = [
            nom
            for nom in self.fichiers
            if annonce_le_programme(nom, self.texte(nom)) or self._joue(nom)
        ]
        if not possibles:
            return None
        principal = max(possibles, key=self._merite)
        choisir = _essais if self._est_libre(principal) else _derniers
        for morceau in choisir(self.fichiers[principal]):
            morceau.sorte = Sorte.PROGRAMME
        return principal

    def _merite(self, fichier: str) -> tuple[bool, bool]:
        """La partie peut être au bas de jeu.py, à côté d'un main.py resté tel quel."""
        est_ecrit = any(map(self.origine.est_ecrit, _derniers(self.fichiers[fichier])))
        return est_ecrit, annonce_le_programme(fichier, self.texte(fichier))

    def _joue(self, fichier: str) -> bool:
        """Vrai s'il finit par jouer des plis en boucle ; hors du squelette, un while suffit."""
        if PurePosixPath(fichier).name.lower().startswith("test"):
            return False
        return self._bouclent(_derniers(self.fichiers[fichier]), self._est_libre(fichier))

    def _bouclent(self, instructions: list[Morceau], est_libre: bool) -> bool:
        definitions = self.definitions()
        aides = self.besoins(instructions) & definitions.keys() - ETAPE_DE.keys()
        for morceau in [*instructions, *(definitions[nom] for nom in aides)]:
            sortes = set(map(type, morceau.tous_les_noeuds()))
            if est_libre and ast.While in sortes:
                return True
            if "jouer_pli" in self.besoins([morceau]) and sortes & {ast.While, ast.For}:
                return True
        return False

    def _est_libre(self, fichier: str) -> bool:
        """Faux pour le squelette, et pour un fichier qui ne fait qu'essayer ses structures."""
        noms = {un.nom for un in self.fichiers[fichier] if un.sorte is Sorte.DEFINITION}
        melange = any(_MELANGE.search(un.texte) for un in _essais(self.fichiers[fichier]))
        if noms and noms <= {*ETAPE_DE, "Card"} - {"jouer_pli"} and not melange:
            return False
        annonce = any(annonce_le_programme(nom, self.texte(nom)) for nom in self.fichiers)
        return not annonce and not vient_du_squelette(self.texte(fichier))


def noms_atteints(morceaux: Iterable[Morceau], definitions: Mapping[str, Morceau]) -> set[str]:
    noms: set[str] = set()
    a_voir = list(morceaux)
    for morceau in a_voir:  # la liste s'allonge pendant qu'on la parcourt
        a_voir += [definitions[nom] for nom in morceau.lus - noms if nom in definitions]
        noms |= morceau.lus
    return noms


def annonce_le_programme(fichier: str, texte: str) -> bool:
    """Vrai pour main.py, et pour un texte qui a le titre de la dernière étape."""
    return PurePosixPath(fichier).stem == "main" or f"# {TITRE_DE_LA_PARTIE} : " in texte


def _derniers(morceaux: list[Morceau]) -> list[Morceau]:
    """Les instructions qui suivent les cinq premières étapes."""
    noms = [morceau.nom for morceau in morceaux]
    fin = noms.index(TITRE_DE_LA_PARTIE) if TITRE_DE_LA_PARTIE in noms else len(noms)
    debut = 0
    for rang, morceau in enumerate(morceaux[:fin]):
        if morceau.nom in ETAPE_DE or (morceau.ouvre_une_cellule() and fin < len(noms)):
            debut = rang
    return _essais(morceaux[debut:])


def _essais(morceaux: list[Morceau]) -> list[Morceau]:
    return [morceau for morceau in morceaux if morceau.sorte is Sorte.ESSAI]


def _marquer_la_verification(morceaux: list[Morceau]) -> None:
    """Dans la cellule qui appelle le vérificateur, ce qui vient du sujet devient un repère."""
    cellules: list[list[Morceau]] = [[]]
    for morceau in morceaux:
        if morceau.ouvre_une_cellule():
            cellules.append([])
        cellules[-1].append(morceau)
    for cellule in cellules[1:]:
        if any("verifier_le_carnet" in morceau.lus for morceau in cellule):
            for morceau in cellule:
                est_une_instruction = morceau.noeuds and not morceau.nom
                if est_une_instruction and _VERIFIE_LE_CARNET.search(morceau.lignes[-1]):
                    morceau.sorte = Sorte.REPERE
