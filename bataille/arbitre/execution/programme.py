"""Trouver un programme dans un fichier ou un dossier : ses sources, et par où il commence."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...outils.cellules import cellules_de_code
from ...outils.lecteur import MEGAOCTET, lire_texte

FICHIERS_MAX, _DOSSIERS_MAX = 300, 300
_CARNET_MAX = 30 * MEGAOCTET  # un carnet garde ses sorties
CELLULE = "# [cellule "
_ETRANGERS = re.compile(r"\..*|__MACOSX|__pycache__|v?env|site-packages|node_modules")
_COPIE = re.compile(r" ?\(\d+\)$")  # « classes (1).py », téléchargé deux fois
_NOMS_D_USAGE = re.compile(r"(?i)main|princip|lance")
_LE_JEU = re.compile(r"(?i)bataille|war")


class Programme(NamedTuple):
    dossier: str  # son nom : un programme peut s'importer sous celui de son dossier
    sources: dict[str, str]  # par chemin relatif ; un carnet est mis à plat
    principal: str

    def module(self, nom: str) -> str | None:
        """Le fichier de ce module, ou son dossier (terminé par « / »), s'il est à l'élève."""
        chemin = nom.replace(".", "/")
        voisin = str(PurePosixPath(self.principal).parent / chemin)
        tete, _barre, suite = chemin.partition("/")
        bases = [voisin, chemin, *[suite] * (tete == self.dossier)]
        fichiers = {_COPIE.sub("", f[:-3]): f for f in sorted(self.sources) if f.endswith(".py")}
        for base in bases:
            if fichier := fichiers.get(f"{base}/__init__".lstrip("/")) or fichiers.get(base):
                return fichier
        dossiers = [f"{base}/".lstrip("/") for base in bases if base or nom != "bataille"]
        return next((d for d in dossiers if any(f.startswith(d) for f in fichiers)), None)

    def employes(self) -> list[str]:
        """Le fichier principal, et ceux qu'il importe de proche en proche."""
        fichiers = [self.principal]
        for fichier in fichiers:
            for nom in importations(self.sources[fichier], fichier):
                if (module := self.module(nom)) in self.sources and module not in fichiers:
                    fichiers.append(str(module))
        return fichiers


def trouver(chemin: Path) -> list[Programme]:
    """Les programmes possibles, le plus vraisemblable d'abord."""
    if chemin.is_file() and chemin.suffix.lower() not in (".py", ".pyw", ".ipynb"):
        raise ErreurBataille(
            f"« {chemin} » n'est pas un programme : donnez un .py, un .ipynb ou leur dossier"
        )
    racine = chemin if chemin.is_dir() else chemin.parent
    sources = {} if chemin.is_dir() else _lire(chemin, chemin.name)
    for fichier in parcourir(racine):
        nom = fichier.relative_to(racine).as_posix()
        if nom.lower().endswith((".py", ".pyw", ".ipynb") if chemin.is_dir() else ".py"):
            with suppress(ErreurBataille):  # s'il sert au programme, son absence sera signalée
                sources = {**_lire(fichier, nom), **sources}
    if not sources:
        raise ErreurBataille(f"« {chemin} » ne contient aucun programme lisible (.py ou .ipynb)")
    dossier = racine.resolve().name
    if not chemin.is_dir():
        return [Programme(dossier, sources, chemin.name)]
    possibles = [Programme(dossier, sources, nom) for nom in sorted(sources)]
    possibles = [p for p in possibles if not _est_un_outil(p)] or possibles
    importes = {fichier for p in possibles for fichier in p.employes()[1:]}
    racines = [p for p in possibles if p.principal not in importes] or possibles
    return sorted(racines, key=_vraisemblance, reverse=True)


def parcourir(racine: Path) -> Iterator[Path]:
    """Les fichiers les plus proches d'abord ; un dossier de téléchargements ne finirait pas."""
    dossiers, fichiers = [racine], 0
    for dossier in dossiers:
        with suppress(OSError), os.scandir(dossier) as entrees:
            for entree in sorted(entrees, key=lambda e: (not e.name.endswith(".py"), e.name)):
                if _ETRANGERS.fullmatch(entree.name):
                    continue
                if entree.is_dir(follow_symlinks=False) and len(dossiers) < _DOSSIERS_MAX:
                    dossiers.append(Path(entree.path))
                elif entree.is_file() and (fichiers := fichiers + 1) <= FICHIERS_MAX:
                    yield Path(entree.path)


def _lire(fichier: Path, nom: str) -> dict[str, str]:
    """Un carnet peut aussi écrire des modules, avec %%writefile."""
    if fichier.suffix.lower() != ".ipynb":
        return {nom: lire_texte(str(fichier))}
    sources = {nom: ""}
    for rang, cellule in enumerate(cellules_de_code(lire_texte(str(fichier), _CARNET_MAX), nom), 1):
        if module := re.match(r"%%writefile (\w+\.py)\s*?\n", cellule):
            sources[str(PurePosixPath(nom).with_name(module[1]))] = cellule[module.end() :]
        else:
            sans_magie = re.sub(r"(?m)^( *)([%!][%a-z])", r"\1pass  # \2", cellule)
            sources[nom] += f"{CELLULE}{rang}]\n{sans_magie}\n"
    return sources


def morceaux(texte: str) -> list[str]:
    """Les cellules d'un carnet, ou tout un fichier ; chaque ligne y garde son numéro."""
    coupures = [0, *(m.start() for m in re.finditer(f"(?m)^{re.escape(CELLULE)}", texte))]
    tranches = zip(coupures, [*coupures[1:], len(texte)])
    return ["\n" * texte.count("\n", 0, a) + texte[a:b] for a, b in tranches if a < b]


@lru_cache(maxsize=64)
def arbre(texte: str) -> ast.Module:
    """Ce qui se lit de ce texte ; c'est l'exécution qui signale une erreur de syntaxe."""
    corps = []
    for morceau in morceaux(texte):
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            corps += ast.parse(morceau).body
    return ast.Module(corps, [])


def importations(texte: str, fichier: str) -> Iterator[str]:
    for noeud in ast.walk(arbre(texte)):
        if isinstance(noeud, ast.Import):
            yield from (alias.name for alias in noeud.names)
        elif isinstance(noeud, ast.ImportFrom):
            parents = PurePosixPath(fichier).parts[: -noeud.level] if noeud.level else ()
            module = ".".join(filter(None, [*parents, noeud.module]))
            yield module
            yield from (f"{module}.{alias.name}".lstrip(".") for alias in noeud.names)


def _est_un_outil(programme: Programme) -> bool:
    """Des tests, ou un fichier qui se sert de notre paquet, comme ceux que fournit le sujet."""
    noms = set(importations(programme.sources[programme.principal], programme.principal))
    notres = [nom for nom in noms if nom.split(".")[0] == "bataille"]
    return bool(noms & {"unittest", "pytest"} or (notres and not programme.module("bataille")))


def _vraisemblance(programme: Programme) -> tuple[object, ...]:
    chemin, texte = PurePosixPath(programme.principal), programme.sources[programme.principal]
    tout = "".join(programme.sources[fichier] for fichier in programme.employes())
    definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    lance = [n for n in arbre(texte).body if not isinstance(n, definitions)]
    return (
        not chemin.stem.lower().startswith("test"),
        "random" in tout or bool(_NOMS_D_USAGE.search(chemin.stem)),
        not arbre(texte).body or any(isinstance(n, ast.Call) for i in lance for n in ast.walk(i)),
        -len(chemin.parts),
        bool(_NOMS_D_USAGE.search(chemin.stem)),
        bool(_LE_JEU.search(chemin.stem)),
        len(tout),
    )


def fonctions_oubliees(programme: Programme) -> dict[str, int]:
    """Celles que rien n'appelle, la dernière d'abord, et le nombre d'arguments qu'elles exigent."""
    arbres = [arbre(programme.sources[fichier]) for fichier in programme.employes()]
    citees = {n.id for a in arbres for n in ast.walk(a) if isinstance(n, ast.Name)}
    return {
        n.name: len(n.args.args) - len(n.args.defaults)
        for n in reversed(arbres[0].body)
        if isinstance(n, ast.FunctionDef) and n.name not in citees and n.name[:4] != "test"
    }
