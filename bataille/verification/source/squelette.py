"""Reconnaître le squelette du sujet, et savoir de quoi se sert chacune de ses définitions."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from ...devoir.devoir import METHODES
from ...outils.cellules import CELLULE
from .blocs import Bloc, couper_en_blocs
from .programme import A_ECRIRE, TITRE_D_ETAPE, Programme, importations

PILE, FILE, DONNE, PLI, BATAILLE, PARTIE = range(1, 7)
ETAPE_DE = {
    "Pile": PILE,
    "File": FILE,
    "creer_jeu": DONNE,
    "distribuer": DONNE,
    "en_file": DONNE,
    "jouer_pli": PLI,
    "jouer_bataille": BATAILLE,
}
# Les fonctions que le vérificateur appelle lui-même, et combien d'arguments il leur donne.
ARGUMENTS = {"creer_jeu": 0, "distribuer": 1, "en_file": 1, "jouer_pli": 2}
_FONCTIONS = {*ARGUMENTS, "jouer_bataille"}
_SIGNATURES = ("creer_jeu()", "distribuer(jeu)", "en_file(pile)", "jouer_pli(tas1, tas2)")
RESSEMBLANCE_MIN = 0.8  # pour difflib : une lettre fausse sur cinq, et c'est une faute de frappe
FOURNIS = ("CARTES", "VALEURS", "COULEURS", "MAX_PLIS")


def lire_le_squelette(programme: Programme) -> Squelette | None:
    """None si ce programme n'a pas été écrit à partir du sujet."""
    texte = "\n".join(programme.sources[fichier] for fichier in programme.ses_fichiers())
    if not vient_du_squelette(texte):
        return None
    voisin = PurePosixPath(programme.principal).with_name
    if programme.principal == str(voisin("jeu.py")) and str(voisin("main.py")) in programme.sources:
        programme = programme._replace(principal=str(voisin("main.py")))
    fichiers = _dans_l_ordre_du_chargement(programme)
    if any(str(voisin(PurePosixPath(fichier).name)) != fichier for fichier in fichiers):
        return None  # seul Python sait charger des fichiers rangés en paquets
    return Squelette(programme, fichiers)


def vient_du_squelette(texte: str) -> bool:
    """Vrai s'il en garde des marques : ses titres, ses « raise », ou ses quatre fonctions."""
    marques = len(TITRE_D_ETAPE.findall(texte)) + len(A_ECRIRE.findall(texte))
    signatures = sum(f"def {signature}:" in texte for signature in _SIGNATURES)
    marques_de_main = 2  # son titre et son « raise », qui ne disent rien du reste
    return marques > marques_de_main or marques + signatures >= len(_SIGNATURES)


def _dans_l_ordre_du_chargement(programme: Programme) -> list[str]:
    """Chaque fichier après ceux qu'il importe. jeu.py y est, même si rien ne l'importe."""
    vus: set[str] = set()

    def visiter(fichier: str | None) -> Iterator[str]:
        if fichier and fichier not in vus:
            vus.add(fichier)
            for nom in importations(programme.sources[fichier], fichier):
                yield from visiter(programme.module(nom))
            yield fichier

    fichiers = list(visiter(programme.principal))
    if not any("def jouer_pli" in programme.sources[fichier] for fichier in fichiers):
        return [*visiter(programme.module("jeu")), *fichiers]
    return fichiers


class Squelette:
    def __init__(self, programme: Programme, fichiers: list[str]) -> None:
        self.programme, self.fichiers, self.noms = programme, fichiers, programme.noms
        self.blocs = [
            bloc
            for fichier in fichiers
            for bloc in couper_en_blocs(fichier, programme.sources[fichier])
        ]
        # Quand un nom est défini deux fois, Python garde le dernier.
        self.definitions = {bloc.nom: bloc for bloc in self.blocs if bloc.nom}
        affectent = [bloc for bloc in reversed(self.blocs) if not self._reprend(bloc)]
        self._origines = {nom: bloc for bloc in affectent for nom in bloc.ecrits}
        self._origines.update(self.definitions)
        self._lus = set().union(*(bloc.lus for bloc in self.blocs))

    def origine(self, nom: str) -> Bloc | None:
        """Le bloc qui définit ce nom ou, à défaut, le premier qui l'importe ou l'affecte."""
        return self._origines.get(nom)

    def _reprend(self, bloc: Bloc) -> bool:
        """Vrai s'il ne fait qu'importer les noms d'un autre fichier du groupe."""
        importation = bloc.noeud
        if not isinstance(importation, ast.ImportFrom):
            return False
        return self.programme.module(importation.module or "") is not None

    def atteints(self, noms: Iterable[str], sauf: Iterable[str] = ()) -> list[Bloc]:
        """Les définitions de ces noms, et celles dont elles se servent de proche en proche."""
        blocs = [self.definitions[nom] for nom in sorted(noms) if nom in self.definitions]
        vus = {*noms, *sauf}
        for bloc in blocs:
            nouveaux = sorted(bloc.lus & self.definitions.keys() - vus)
            vus.update(nouveaux)
            blocs += [self.definitions[nom] for nom in nouveaux]
        return blocs

    def blocs_de(self, *noms: str) -> list[Bloc]:
        """Ces définitions et leurs aides, sans le code fourni ni celui des autres étapes."""
        blocs = self.atteints(noms, sauf=[*ETAPE_DE, "Card"])
        # Une Pile ou une File fournie n'y est que si on la demande.
        return [bloc for bloc in blocs if bloc.nom in METHODES or not self.est_fourni(bloc)]

    def est_fourni(self, bloc: Bloc) -> bool:
        return bloc.fichier in self.programme.fournis

    def blocs_du_pli(self) -> list[Bloc]:
        """Le code des étapes 4 et 5."""
        return self.blocs_de("jouer_bataille", "jouer_pli")

    def mene_a(self, bloc: Bloc, *noms: str) -> bool:
        """Vrai si ce bloc se sert de l'un de ces noms, fût-ce par une autre fonction."""
        return any(un.lus.intersection(noms) for un in [bloc, *self.atteints(bloc.lus)])

    def joue(self, bloc: Bloc) -> bool:
        """Vrai pour une instruction qui distribue ou qui joue : un essai, ou la partie."""
        return not bloc.nom and self.mene_a(bloc, *_FONCTIONS)

    def emploie(self, nom: str) -> bool:
        return nom in self._lus

    def est_un_carnet(self, fichier: str) -> bool:
        return self.programme.sources[fichier].startswith(CELLULE)
