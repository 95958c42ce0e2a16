"""Trouver un programme dans un fichier ou un dossier : ses sources, et par où il commence."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...devoir.devoir import LIBRE, Devoir, Noms
from ...devoir.squelette import OUTILS_DU_SUJET, modules_fournis, squelette
from ...outils.fichiers import NUMERO_DE_COPIE
from ...outils.lecteur import CARNET_MAX, lire_texte
from .appel_au_verificateur import sans_l_appel_ni_son_importation
from .carnets import mettre_a_plat
from .fournis import fichiers_fournis
from .lieux import Lieu
from .syntaxe import Instruction, arbre, instructions, noeuds_d_instruction, noeuds_de, nom_de

# Deux bornes de coût : on peut nous donner tout un dossier de téléchargements.
FICHIERS_MAX = 300
_DOSSIERS_MAX = 300

EXTENSIONS = (".py", ".pyw", ".ipynb")
_ETRANGERS = re.compile(r"\..*|__MACOSX|__pycache__|v?env|site-packages|node_modules")
_COPIE = re.compile(NUMERO_DE_COPIE + r"(?=\.py$)")
_NOMS_D_USAGE = re.compile(r"(?i)main|princip|lance")
_LE_JEU = re.compile(r"(?i)bataille|war")
A_ECRIRE = re.compile(r"raise NotImplementedError\(.étape \d")
TITRE_D_ETAPE = re.compile(r"(?m)^# Étape \d : ")
# Ce qu'un jeu peut emprunter à notre paquet sans être pour autant l'un de nos outils.
_EMPRUNTS = {"bataille", "bataille.Card", "bataille.Pile", "bataille.File", "bataille.CARTES"}
_DEVOIR_D_ORIGINE = Devoir()


class Programme(NamedTuple):
    dossier: str  # son nom : un programme peut s'importer sous celui de son dossier
    sources: dict[str, str]  # par chemin relatif ; un carnet est mis à plat
    principal: str
    devoir: Devoir = _DEVOIR_D_ORIGINE
    fournis: frozenset[str] = frozenset()  # ceux de ses fichiers qui sont au professeur
    absents: frozenset[str] = frozenset()  # ceux d'entre eux qu'il a fallu prendre dans le devoir

    @property
    def noms(self) -> Noms:
        """Ceux que le devoir donne aux méthodes."""
        return self.devoir.noms

    def instructions(self, fichier: str) -> dict[int, Instruction]:
        """Celles de ce fichier, par numéro de ligne."""
        return instructions(self.sources[fichier], self.devoir.noms)

    def noms_importables(self) -> dict[str, str]:
        """Les fichiers, par le nom sous lequel Python les trouvera."""
        noms = {_COPIE.sub("", fichier): fichier for fichier in self.sources}
        noms.update({fichier: fichier for fichier in self.sources})  # l'original avant sa copie
        return noms

    def module(self, nom: str) -> str | None:
        """Le fichier de ce module, s'il est à l'élève : le voisin du principal, sinon un autre."""
        fichiers = self.noms_importables()
        chemin = re.sub(r"\.py$", "", nom).replace(".", "/")
        fins = (f"/{chemin}.py", f"/{chemin}/__init__.py")
        possibles = [f for f in fichiers if f"/{self.dossier}/{f}".endswith(fins)]
        if not possibles:
            return None
        voisin = str(PurePosixPath(self.principal).parent / f"{chemin}.py")
        return fichiers[voisin if voisin in possibles else min(possibles, key=len)]

    def employes(self) -> list[str]:
        """Le fichier principal, et ceux qu'il importe de proche en proche."""
        fichiers = [self.principal]
        for fichier in fichiers:  # la liste s'allonge pendant qu'on la parcourt
            for nom in importations(self.sources[fichier], fichier):
                module = self.module(nom)
                if module and module not in fichiers:
                    fichiers.append(module)
        return fichiers

    def ses_fichiers(self) -> list[str]:
        """Ceux des fichiers employés qui sont à l'élève."""
        return [fichier for fichier in self.employes() if fichier not in self.fournis]

    def ses_noeuds(self) -> Iterator[tuple[str, ast.AST]]:
        """Ceux de `noeuds` que l'élève a écrits."""
        return ((fichier, un) for fichier, un in self.noeuds() if fichier not in self.fournis)

    def modules_modifies(self) -> list[str]:
        """Ceux de ses fichiers qui ont le nom d'un module fourni, mais plus son code."""
        fichiers = [self.module(module.nom) for module in modules_fournis(self.devoir)]
        return [fichier for fichier in self.ses_fichiers() if fichier in fichiers]

    def a_l_eleve(self, lieux: Iterable[Lieu]) -> list[Lieu]:
        """Celles de ces lignes qui ne sont pas dans le code fourni."""
        return [lieu for lieu in lieux if lieu.fichier not in self.fournis]

    def classes_fournies(self) -> list[str]:
        """Celles que le devoir fournit, et que l'élève n'a ni changées ni récrites."""
        fournies = self.devoir.classes_fournies
        noeuds = self.ses_noeuds() if fournies else ()
        siennes = {noeud.name for _fichier, noeud in noeuds if isinstance(noeud, ast.ClassDef)}
        return [classe for classe in fournies if classe not in siennes]

    def se_lance(self) -> bool:
        """Faux si le fichier principal ne fait que définir des choses."""
        definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
        for instruction in arbre(self.sources[self.principal]).body:
            if isinstance(instruction, definitions):
                continue
            if any(isinstance(noeud, ast.Call) for noeud in ast.walk(instruction)):
                return True
        return False

    def lit_un_fichier(self) -> bool:
        """Vrai s'il a un `open` dont aucun argument ne demande d'écrire."""
        for appel in (un for un in self.appels() if nom_de(un.func) == "open"):
            textes = [un.value for un in ast.walk(appel) if isinstance(un, ast.Constant)]
            if not any(re.fullmatch(r"[wax][bt+]*", str(texte)) for texte in textes):
                return True
        return False

    def appelle(self, nom: str) -> bool:
        """Vrai si un fichier employé appelle une fonction, une méthode ou une classe de ce nom."""
        return any(nom_de(appel.func) == nom for appel in self.appels())

    def appels(self) -> Iterator[ast.Call]:
        """Tous ceux des fichiers employés."""
        return (noeud for _fichier, noeud in self.noeuds() if isinstance(noeud, ast.Call))

    def noeuds(self) -> Iterator[tuple[str, ast.AST]]:
        """Tous ceux des fichiers employés, chacun avec son fichier."""
        for fichier in self.employes():
            for noeud in noeuds_de(self.sources[fichier]):
                yield fichier, noeud


def trouver(chemin: Path, devoir: Devoir = _DEVOIR_D_ORIGINE) -> list[Programme]:
    """Les programmes possibles, le plus vraisemblable d'abord."""
    if chemin.is_dir():
        return _trouver_dans(chemin, devoir)
    if chemin.is_file() and chemin.suffix.lower() not in EXTENSIONS:
        raise ErreurBataille(
            f"« {chemin} » n'est pas un programme : donnez un .py, un .ipynb ou leur dossier"
        )
    siennes = _lire(chemin, chemin.name)
    sources = {**_lire_le_dossier(chemin.parent, (".py",)), **siennes}
    programme = composer(chemin.parent.resolve().name, sources, chemin.name, devoir)
    if programme.principal in programme.fournis:
        raise ErreurBataille(f"« {chemin} » est fourni avec le sujet : donnez votre programme")
    return [programme]


def _trouver_dans(dossier: Path, devoir: Devoir) -> list[Programme]:
    sources = _lire_le_dossier(dossier, EXTENSIONS)
    if not sources:
        raise ErreurBataille(f"« {dossier} » ne contient aucun programme lisible (.py ou .ipynb)")
    programmes = classer(dossier.resolve().name, sources, devoir)
    if (devoir.forme == LIBRE or programmes[0].fournis) and all(map(_vient_du_sujet, programmes)):
        raise ErreurBataille(
            f"« {dossier} » ne contient que ce qui est fourni avec le sujet : écrivez d'abord "
            "votre programme, et enregistrez-le dans ce dossier"
        )
    return programmes


def composer(dossier: str, sources: dict[str, str], principal: str, devoir: Devoir) -> Programme:
    """Le programme qui commence par ce fichier, avec les modules fournis qui lui manquent."""
    fournis = fichiers_fournis(sources, modules_fournis(devoir))
    return _completer(Programme(dossier, sources, principal, devoir, fournis))


def _completer(programme: Programme) -> Programme:
    voisin = PurePosixPath(programme.principal).with_name
    manquants = {
        str(voisin(module.fichier)): module.code
        for module in modules_fournis(programme.devoir)
        if not programme.module(module.nom)
    }
    sources = {**programme.sources, **manquants}
    absents = frozenset(manquants)
    return programme._replace(sources=sources, fournis=programme.fournis | absents, absents=absents)


def classer(
    dossier: str, sources: dict[str, str], devoir: Devoir = _DEVOIR_D_ORIGINE
) -> list[Programme]:
    """Les programmes que font ces sources, le plus vraisemblable d'abord."""
    fournis = fichiers_fournis(sources, modules_fournis(devoir))
    tous = [Programme(dossier, sources, nom, devoir, fournis) for nom in sorted(sources)]
    siens = [programme for programme in tous if programme.principal not in fournis] or tous
    jeux = [programme for programme in siens if not _est_un_outil(programme)] or siens
    possibles = list(map(_completer, _que_rien_n_importe(jeux) or jeux))
    possibles.sort(key=_vraisemblance, reverse=True)
    for original in list(filter(_est_le_main_d_un_jeu_commence, possibles)):
        possibles.sort(key=partial(_est_une_copie, original))
    return possibles


def _est_le_main_d_un_jeu_commence(programme: Programme) -> bool:
    """Vrai pour un main.py qui importe son voisin jeu.py, où l'élève a écrit."""
    chemin = PurePosixPath(programme.principal)
    jeu = str(chemin.with_name("jeu.py"))
    if chemin.name != "main.py" or jeu not in programme.employes():
        return False
    au_depart = A_ECRIRE.findall(squelette(programme.devoir)["jeu.py"])
    return len(A_ECRIRE.findall(programme.sources[jeu])) < len(au_depart)


def _est_une_copie(original: Programme, autre: Programme) -> bool:
    """Vrai pour main_hugo.py, ou tout .py tiré du squelette, dans le dossier de l'original."""
    chemin = PurePosixPath(autre.principal)
    est_a_cote = PurePosixPath(original.principal).parent in chemin.parents
    if autre is original or chemin.suffix.lower() == ".ipynb" or not est_a_cote:
        return False
    return "main" in chemin.stem.lower() or bool(
        TITRE_D_ETAPE.search(autre.sources[autre.principal])
    )


def _vient_du_sujet(programme: Programme) -> bool:
    """Vrai si son fichier principal est un module fourni, la leçon, verifier.py ou reunir.py."""
    nom = PurePosixPath(programme.principal).name
    accompagne = nom.startswith(OUTILS_DU_SUJET) and _est_un_outil(programme)
    return accompagne or programme.principal in programme.fournis


def _que_rien_n_importe(programmes: list[Programme]) -> list[Programme]:
    importes: set[str] = set()
    for programme in programmes:
        importes |= set(programme.employes()) - {programme.principal}
    return [programme for programme in programmes if programme.principal not in importes]


def parcourir(racine: Path) -> Iterator[Path]:
    """Les premiers fichiers de ce dossier et de ses sous-dossiers, les plus proches d'abord."""
    return islice(_fichiers_sous(racine), FICHIERS_MAX)


def _fichiers_sous(racine: Path) -> Iterator[Path]:
    dossiers = [racine]
    for dossier in dossiers:  # la liste s'allonge pendant qu'on la parcourt
        with suppress(OSError), os.scandir(dossier) as entrees:
            for entree in sorted(entrees, key=lambda e: (not e.name.endswith(".py"), e.name)):
                if _ETRANGERS.fullmatch(entree.name):
                    continue
                if entree.is_dir(follow_symlinks=False) and len(dossiers) < _DOSSIERS_MAX:
                    dossiers.append(Path(entree.path))
                elif entree.is_file():
                    yield Path(entree.path)


def _lire_le_dossier(racine: Path, extensions: tuple[str, ...]) -> dict[str, str]:
    """Ses sources lisibles. Si deux ont le même nom, la première lue l'emporte."""
    sources: dict[str, str] = {}
    for fichier in parcourir(racine):
        nom = fichier.relative_to(racine).as_posix()
        if nom.lower().endswith(extensions):
            with suppress(ErreurBataille):  # s'il sert au programme, son absence sera signalée
                sources = {**_lire(fichier, nom), **sources}
    return sources


def _lire(fichier: Path, nom: str) -> dict[str, str]:
    if fichier.suffix.lower() == ".ipynb":
        sources = mettre_a_plat(lire_texte(str(fichier), CARNET_MAX), nom)
        return {**sources, nom: sans_l_appel_ni_son_importation(sources[nom])}
    return {nom: lire_texte(str(fichier))}


def importations(texte: str, fichier: str) -> Iterator[str]:
    """Les modules que ce fichier importe. Dans « from a import b », a.b peut en être un."""
    for noeud in noeuds_d_instruction(texte):
        if isinstance(noeud, ast.Import):
            yield from (alias.name for alias in noeud.names)
        elif isinstance(noeud, ast.ImportFrom):
            parents = PurePosixPath(fichier).parts[: -noeud.level] if noeud.level else ()
            module = ".".join(filter(None, [*parents, noeud.module]))
            yield module
            yield from (f"{module}.{alias.name}".lstrip(".") for alias in noeud.names)


def _est_un_outil(programme: Programme) -> bool:
    """Vrai pour des tests, ou un fichier qui se sert de notre paquet, comme ceux du sujet."""
    noms = set(importations(programme.sources[programme.principal], programme.principal))
    if noms & {"unittest", "pytest"}:
        return True
    notres = {nom for nom in noms if nom.split(".")[0] == "bataille"}
    return bool(notres - _EMPRUNTS) and not programme.module("bataille")


class _Vraisemblance(NamedTuple):
    """Ce qui désigne le fichier principal : un critère départage les ex æquo du précédent."""

    n_est_pas_un_test: bool
    melange_ou_a_un_nom_d_usage: bool
    peut_se_lancer: bool
    avancement: int  # l'opposé du nombre d'étapes à écrire
    proximite: int  # l'opposé de sa profondeur dans le dossier
    a_un_nom_d_usage: bool
    a_le_nom_du_jeu: bool
    longueur: int


def _vraisemblance(programme: Programme) -> _Vraisemblance:
    chemin = PurePosixPath(programme.principal)
    tout = "".join(programme.sources[fichier] for fichier in programme.ses_fichiers())
    est_vide = not arbre(programme.sources[programme.principal]).body
    a_un_nom_d_usage = bool(_NOMS_D_USAGE.search(chemin.stem))
    return _Vraisemblance(
        n_est_pas_un_test=not chemin.stem.lower().startswith("test"),
        melange_ou_a_un_nom_d_usage="random" in tout or a_un_nom_d_usage,
        peut_se_lancer=est_vide or programme.se_lance(),
        avancement=-len(A_ECRIRE.findall(tout)),
        proximite=-len(chemin.parts),
        a_un_nom_d_usage=a_un_nom_d_usage,
        a_le_nom_du_jeu=bool(_LE_JEU.search(chemin.stem)),
        longueur=len(tout),
    )


def appels_oublies(programme: Programme) -> dict[str, str | None]:
    """Pour chaque fonction que rien n'appelle, la dernière d'abord : un appel possible, ou None."""
    citees = {nom_de(noeud) for _fichier, noeud in programme.noeuds()}
    oubliees = [
        noeud
        for noeud in reversed(arbre(programme.sources[programme.principal]).body)
        if isinstance(noeud, ast.FunctionDef) and noeud.name not in citees
    ]
    return {
        fonction.name: _appel_possible(fonction, oubliees)
        for fonction in oubliees
        if not fonction.name.startswith("test")
    }


def _appel_possible(fonction: ast.FunctionDef, oubliees: list[ast.FunctionDef]) -> str | None:
    if _arguments_exiges(fonction) == 0:
        return f"{fonction.name}()"
    if _arguments_exiges(fonction) == 2:  # une autre fonction oubliée peut fournir les deux tas
        for autre in oubliees:
            if _arguments_exiges(autre) == 0 and _renvoie_un_tuple(autre):
                return f"{fonction.name}(*{autre.name}())"
    return None


def _arguments_exiges(fonction: ast.FunctionDef) -> int:
    return len(fonction.args.args) - len(fonction.args.defaults)


def _renvoie_un_tuple(fonction: ast.FunctionDef) -> bool:
    return any(
        isinstance(noeud, ast.Return) and isinstance(noeud.value, ast.Tuple)
        for noeud in ast.walk(fonction)
    )
