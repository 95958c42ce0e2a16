"""Reconnaître le squelette du sujet, et savoir ce que le groupe en a écrit."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from ...outils.cellules import CELLULE
from .blocs import Bloc, couper_en_blocs, noeuds_de_sorte
from .lieux import Lieu
from .programme import A_ECRIRE, Programme, importations
from .syntaxe import nom_de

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
METHODES = {
    "Pile": ("empiler", "depiler", "est_vide"),
    "File": ("enfiler", "defiler", "est_vide", "longueur"),
}
# Les noms des manuels et des sujets du bac, acceptés à la place des nôtres.
SYNONYMES = {
    "empiler": "empile",
    "depiler": "depile",
    "enfiler": "enfile",
    "defiler": "defile",
    "longueur": "taille",
}
# Les fonctions que le vérificateur appelle lui-même, et combien d'arguments il leur donne.
_ARGUMENTS = {"creer_jeu": 0, "distribuer": 1, "en_file": 1, "jouer_pli": 2}
_FONCTIONS = {*_ARGUMENTS, "jouer_bataille"}
_SIGNATURES = ("creer_jeu()", "distribuer(jeu)", "en_file(pile)", "jouer_pli(tas1, tas2)")
_COURANTS = {"print", "est_vide", "longueur", "taille", "jouer_pli", "range", "len"}
_TITRE = re.compile(r"(?m)^# Étape \d : ")


def lire_le_squelette(programme: Programme) -> Squelette | None:
    """None si ce programme n'a pas été écrit à partir du sujet."""
    texte = "\n".join(programme.sources[fichier] for fichier in programme.employes())
    if not _vient_du_sujet(texte):
        return None
    voisin = PurePosixPath(programme.principal).with_name
    if programme.principal == str(voisin("jeu.py")) and str(voisin("main.py")) in programme.sources:
        programme = programme._replace(principal=str(voisin("main.py")))
    fichiers = _dans_l_ordre_du_chargement(programme)
    if any(str(voisin(PurePosixPath(fichier).name)) != fichier for fichier in fichiers):
        return None  # seul Python sait charger des fichiers rangés en paquets
    return Squelette(programme, fichiers)


def _vient_du_sujet(texte: str) -> bool:
    """Vrai s'il en garde des marques : ses titres, ses « raise », ou ses quatre fonctions."""
    marques = len(_TITRE.findall(texte)) + len(A_ECRIRE.findall(texte))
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
        self.programme, self.fichiers = programme, fichiers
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
        return self.atteints(noms, sauf=[*ETAPE_DE, "Card"])

    def blocs_du_pli(self) -> list[Bloc]:
        """Le code des étapes 4 et 5."""
        return self.blocs_de("jouer_bataille", "jouer_pli")

    def mene_a(self, bloc: Bloc, *noms: str) -> bool:
        """Vrai si ce bloc se sert de l'un de ces noms, fût-ce par une autre fonction."""
        return any(un.lus.intersection(noms) for un in [bloc, *self.atteints(bloc.lus)])

    def joue(self, bloc: Bloc) -> bool:
        """Vrai pour une instruction qui distribue ou qui joue : un essai, ou la partie."""
        return not bloc.nom and self.mene_a(bloc, *_FONCTIONS)

    @cached_property
    def _du_principal(self) -> list[Bloc]:
        return [b for b in self.blocs if b.fichier == self.programme.principal and not b.nom]

    @cached_property
    def _cellules_d_essai(self) -> list[Sequence[str]]:
        """Dans un carnet : celles qui ne servent ni à la partie, ni à sa donne, ni à sa fin."""
        if not self.programme.sources[self.programme.principal].startswith(CELLULE):
            return []
        boucles = filter(self._est_une_boucle, filter(self._joue_des_plis, self._du_principal))
        partie = list(boucles)[-1:]
        utiles = [bloc.lignes for bloc in self._du_principal if self._sert_a(partie, bloc)]
        return [b.lignes for b in self._du_principal if not any(b.lignes is un for un in utiles)]

    def _sert_a(self, partie: Sequence[Bloc], bloc: Bloc) -> bool:
        """Vrai si ce bloc est cette partie, touche à ses variables, ou est à sa place."""
        if bloc in partie or "étape 6" in "".join(bloc.lignes).lower():
            return True
        variables = {"MAX_PLIS"}.union(*(un.lus for un in partie)) - _COURANTS
        return bool(bloc.lus & variables) and not self._joue_des_plis(bloc)

    def _joue_des_plis(self, bloc: Bloc) -> bool:
        return not bloc.nom and self.mene_a(bloc, "jouer_pli")

    def _est_une_boucle(self, bloc: Bloc) -> bool:
        """Vrai s'il a l'allure d'une partie, et non d'un essai de quelques plis."""
        blocs = [bloc, *self.atteints(bloc.lus, sauf=ETAPE_DE)]
        blocs = [un for un in blocs if un.nom not in ETAPE_DE]
        a_un_while = any(isinstance(n, ast.While) for un in blocs for n in un.noeuds)
        return a_un_while or any("MAX_PLIS" in un.lus for un in blocs)

    def est_un_essai(self, bloc: Bloc) -> bool:
        """Vrai pour une instruction de carnet qu'il ne faut pas lancer avec la partie."""
        if not self.programme.sources[bloc.fichier].startswith(CELLULE):
            return False
        if bloc.nom or isinstance(bloc.noeud, (ast.Import, ast.ImportFrom)):
            return True  # il est déjà chargé
        essais = (un for un in self._du_principal if un.debut <= bloc.debut <= un.fin)
        return any(un.lignes is cellule for un in essais for cellule in self._cellules_d_essai)

    def blocs_de_la_partie(self) -> list[Bloc]:
        """Le code de l'étape 6 : ses aides, puis les instructions du programme principal."""
        instructions = [bloc for bloc in self._du_principal if not self.est_un_essai(bloc)]
        lus = set().union(*(bloc.lus for bloc in instructions))
        return [*self.blocs_de(*lus - {*ETAPE_DE, "Card"}), *instructions]

    def la_partie_est_ecrite(self) -> bool:
        return any(map(self._joue_des_plis, self.blocs_de_la_partie()))

    @cached_property
    def le_pli_renvoie(self) -> bool:
        """Vrai si la partie se sert de ce que renvoie `jouer_pli`."""
        seuls = [noeud.value for noeud in noeuds_de_sorte(ast.Expr, self.blocs)]
        appels = noeuds_de_sorte(ast.Call, self.blocs)
        return any(nom_de(un.func) == "jouer_pli" and un not in seuls for un in appels)

    @cached_property
    def le_pli_note(self) -> bool:
        """Vrai si un pli peut changer une variable globale que lit la partie."""
        globales = {nom for bloc in self.blocs if not bloc.nom for nom in bloc.variables()}
        globales.update(*(un.names for un in noeuds_de_sorte(ast.Global, self.blocs)))
        du_pli = set().union(*(bloc.lus - bloc.parametres() for bloc in self.blocs_du_pli()))
        de_la_partie = set().union(*(bloc.lus for bloc in self.blocs_de_la_partie()))
        return bool(globales & du_pli & de_la_partie)

    def la_boucle_emploie(self, nom: str) -> bool:
        """Vrai si, entre deux plis, la partie peut appeler ce nom pour montrer quelque chose."""
        blocs = self.blocs_de_la_partie()
        aides = {bloc.nom for bloc in blocs if nom in bloc.lus}
        for boucle in [*noeuds_de_sorte(ast.While, blocs), *noeuds_de_sorte(ast.For, blocs)]:
            appels = [noeud for noeud in ast.walk(boucle) if isinstance(noeud, ast.Call)]
            if any(nom_de(un.func) in aides - {""} | {nom} and un.args for un in appels):
                return True
        return False

    def fonction_de_la_partie(self) -> Bloc | None:
        """Une fonction du groupe qui joue des plis, et que rien n'appelle."""
        for nom, bloc in self.definitions.items():
            oubliee = nom not in self._lus and not nom.startswith("test") and nom not in ETAPE_DE
            if oubliee and self.mene_a(bloc, "jouer_pli"):
                return bloc
        return None

    def a_ecrire(self, nom: str) -> tuple[str, Lieu] | None:
        """Le nom et la ligne de la première fonction encore vide, dans cette définition."""
        bloc = self.definitions.get(nom)
        if not bloc:
            return None
        for noeud in bloc.noeuds:
            if isinstance(noeud, ast.FunctionDef) and all(map(_ne_fait_rien, noeud.body)):
                if noeud is bloc.noeud:
                    return nom, bloc.lieu(noeud.body[-1].lineno)
                if noeud.name == "__init__" or noeud.name in _avec_synonymes(METHODES.get(nom, ())):
                    return f"{nom}.{noeud.name}", bloc.lieu(noeud.body[-1].lineno)
        return None

    def noms_changes(self) -> list[str]:
        """Les noms du sujet que le groupe a remplacés partout, ou dont il a changé l'appel."""
        noms = [nom for nom in ("Pile", "File", *_ARGUMENTS) if self._a_disparu(nom)]
        noms += [nom for nom in _ARGUMENTS if self._s_appelle_autrement(nom)]
        for classe, methodes in METHODES.items():
            noms += [methode for methode in methodes if self._a_disparu_de(classe, methode)]
        return list(dict.fromkeys(noms))

    def _a_disparu(self, nom: str) -> bool:
        """Un nom qui sert encore n'a pas été changé : sa définition manque."""
        return nom not in self._lus and not any(nom in bloc.ecrits for bloc in self.blocs)

    def _a_disparu_de(self, classe: str, methode: str) -> bool:
        bloc = self.definitions.get(classe)
        if not bloc or not isinstance(bloc.noeud, ast.ClassDef) or bloc.noeud.bases:
            return False
        noms = _avec_synonymes([methode])
        # Une méthode mal indentée se trouve plus bas dans sa classe, ou tout à fait dehors.
        siennes = {noeud.name for noeud in bloc.noeuds if isinstance(noeud, ast.FunctionDef)}
        return not noms & (siennes | self.definitions.keys() | self._lus)

    def _s_appelle_autrement(self, nom: str) -> bool:
        bloc = self.definitions.get(nom)
        if not bloc or not isinstance(bloc.noeud, ast.FunctionDef):
            return False
        parametres = bloc.noeud.args
        exiges = len(parametres.args) - len(parametres.defaults)
        if exiges <= _ARGUMENTS[nom] <= len(parametres.args):
            return False
        appels = (n for un in self.blocs for n in un.noeuds if isinstance(n, ast.Call))
        return any(
            nom_de(appel.func) == nom and len(appel.args + appel.keywords) != _ARGUMENTS[nom]
            for appel in appels
        )


def _avec_synonymes(methodes: Iterable[str]) -> set[str]:
    return {nom for methode in methodes for nom in (methode, SYNONYMES.get(methode, methode))}


def _ne_fait_rien(instruction: ast.stmt) -> bool:
    if isinstance(instruction, ast.Expr):
        return isinstance(instruction.value, ast.Constant)  # sa documentation, ou « ... »
    return isinstance(instruction, (ast.Pass, ast.Raise))
