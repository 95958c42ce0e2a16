"""Trouver un programme dans un fichier ou un dossier : ses sources, et par où il commence."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...outils.fichiers import NUMERO_DE_COPIE
from ...outils.lecteur import CARNET_MAX, lire_texte
from .carnets import mettre_a_plat
from .syntaxe import arbre, nom_de

FICHIERS_MAX, _DOSSIERS_MAX = 300, 300
_ETRANGERS = re.compile(r"\..*|__MACOSX|__pycache__|v?env|site-packages|node_modules")
_COPIE = re.compile(NUMERO_DE_COPIE + r"(?=\.py$)")
_NOMS_D_USAGE = re.compile(r"(?i)main|princip|lance")
_LE_JEU = re.compile(r"(?i)bataille|war")
A_ECRIRE = re.compile(r"raise NotImplementedError\(.étape \d")


class Programme(NamedTuple):
    dossier: str  # son nom : un programme peut s'importer sous celui de son dossier
    sources: dict[str, str]  # par chemin relatif ; un carnet est mis à plat
    principal: str

    def noms_importables(self) -> dict[str, str]:
        """Les fichiers, par le nom sous lequel Python les trouvera."""
        return {**{_COPIE.sub("", f): f for f in self.sources}, **{f: f for f in self.sources}}

    def module(self, nom: str) -> str | None:
        """Le fichier de ce module, s'il est à l'élève : le voisin du principal, sinon un autre."""
        fichiers, chemin = self.noms_importables(), re.sub(r"\.py$", "", nom).replace(".", "/")
        fins = (f"/{chemin}.py", f"/{chemin}/__init__.py")
        possibles = [f for f in fichiers if f"/{self.dossier}/{f}".endswith(fins)]
        voisin = str(PurePosixPath(self.principal).parent / f"{chemin}.py")
        return fichiers[min(possibles, key=lambda f: (f != voisin, len(f)))] if possibles else None

    def employes(self) -> list[str]:
        """Le fichier principal, et ceux qu'il importe de proche en proche."""
        fichiers = [self.principal]
        for fichier in fichiers:
            for nom in importations(self.sources[fichier], fichier):
                if (module := self.module(nom)) and module not in fichiers:
                    fichiers.append(module)
        return fichiers

    def se_lance(self) -> bool:
        """Faux si le fichier principal ne fait que définir des choses."""
        definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
        corps = [
            n for n in arbre(self.sources[self.principal]).body if not isinstance(n, definitions)
        ]
        return any(isinstance(n, ast.Call) for instruction in corps for n in ast.walk(instruction))

    def appelle(self, nom: str) -> bool:
        return any(isinstance(n, ast.Call) and nom_de(n.func) == nom for _f, n in self.noeuds())

    def noeuds(self) -> Iterator[tuple[str, ast.AST]]:
        """Tous ceux des fichiers employés, chacun avec son fichier."""
        return ((f, n) for f in self.employes() for n in ast.walk(arbre(self.sources[f])))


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
    return classer(dossier, sources)


def classer(dossier: str, sources: dict[str, str]) -> list[Programme]:
    """Les programmes que font ces sources, le plus vraisemblable d'abord."""
    possibles = [Programme(dossier, sources, nom) for nom in sorted(sources)]
    possibles = [p for p in possibles if not _est_un_outil(p)] or possibles
    importes = {fichier for p in possibles for fichier in p.employes()[1:]}
    racines = [p for p in possibles if p.principal not in importes] or possibles
    return sorted(racines, key=_vraisemblance, reverse=True)


def parcourir(racine: Path) -> Iterator[Path]:
    """Les fichiers, les plus proches d'abord : un dossier de téléchargements ne finirait pas."""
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
    if fichier.suffix.lower() == ".ipynb":
        return mettre_a_plat(lire_texte(str(fichier), CARNET_MAX), nom)
    return {nom: lire_texte(str(fichier))}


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
    """Vrai pour des tests, ou un fichier qui se sert de notre paquet, comme ceux du sujet."""
    noms = set(importations(programme.sources[programme.principal], programme.principal))
    notres = {nom for nom in noms if nom.split(".")[0] == "bataille"}
    notres -= {"bataille", "bataille.Card", "bataille.Pile", "bataille.File", "bataille.CARTES"}
    return bool(noms & {"unittest", "pytest"} or (notres and not programme.module("bataille")))


def _vraisemblance(programme: Programme) -> tuple[object, ...]:
    chemin, texte = PurePosixPath(programme.principal), programme.sources[programme.principal]
    tout = "".join(programme.sources[fichier] for fichier in programme.employes())
    return (
        not chemin.stem.lower().startswith("test"),
        "random" in tout or bool(_NOMS_D_USAGE.search(chemin.stem)),
        not arbre(texte).body or programme.se_lance(),
        -len(A_ECRIRE.findall(tout)),
        -len(chemin.parts),
        bool(_NOMS_D_USAGE.search(chemin.stem)),
        bool(_LE_JEU.search(chemin.stem)),
        len(tout),
    )


def appels_oublies(programme: Programme) -> dict[str, str | None]:
    """Pour chaque fonction que rien n'appelle, la dernière d'abord : un appel possible, ou None."""
    citees = {nom_de(noeud) for _fichier, noeud in programme.noeuds()}
    fonctions = [
        noeud
        for noeud in reversed(arbre(programme.sources[programme.principal]).body)
        if isinstance(noeud, ast.FunctionDef) and noeud.name not in citees
    ]
    exiges = {f.name: len(f.args.args) - len(f.args.defaults) for f in fonctions}
    # Une autre fonction oubliée peut fournir les deux tas.
    donneuses = [
        f"*{f.name}()"
        for f in fonctions
        if not exiges[f.name]
        and any(isinstance(n, ast.Return) and isinstance(n.value, ast.Tuple) for n in ast.walk(f))
    ]
    arguments = {0: "", **({2: donneuses[0]} if donneuses else {})}
    return {
        nom: f"{nom}({arguments[n]})" if n in arguments else None
        for nom, n in exiges.items()
        if not nom.startswith("test")
    }
