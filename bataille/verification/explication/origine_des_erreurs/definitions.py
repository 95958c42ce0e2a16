"""Ce que définit le programme : ses fonctions, ses méthodes et ses attributs."""

from __future__ import annotations

import ast
from typing import NamedTuple

from ...source.lieux import Lieu
from ...source.programme import Programme
from ...source.syntaxe import nom_de


class Methode(NamedTuple):
    fichier: str
    classe: ast.ClassDef
    noeud: ast.FunctionDef

    @property
    def nom(self) -> str:
        return self.noeud.name

    @property
    def parametres(self) -> list[str]:
        return [parametre.arg for parametre in self.noeud.args.args]

    @property
    def lieu(self) -> Lieu:
        """La ligne de son def."""
        return self.a_la_ligne(self.noeud.lineno)

    def a_la_ligne(self, ligne: int) -> Lieu:
        return Lieu(self.fichier, ligne, self.nom)


def methodes(programme: Programme) -> list[Methode]:
    return [
        Methode(fichier, classe, noeud)
        for fichier, classe in programme.noeuds()
        if isinstance(classe, ast.ClassDef)
        for noeud in classe.body
        if isinstance(noeud, ast.FunctionDef)
    ]


def methodes_par_nom(classe: str, programme: Programme) -> dict[str, Methode]:
    """Celles de cette classe, par nom, avec celles qu'elle hérite du programme."""
    classes = [un for _fichier, un in programme.noeuds() if isinstance(un, ast.ClassDef)]
    parentes = {une.name: [nom_de(base) for base in une.bases] for une in classes}
    lignee = [classe]
    for nom in lignee:  # la liste s'allonge pendant qu'on la parcourt
        lignee += [parente for parente in parentes.get(nom, ()) if parente not in lignee]
    toutes = methodes(programme)
    return {une.nom: une for nom in reversed(lignee) for une in toutes if une.classe.name == nom}


def fonctions_et_classes(programme: Programme) -> set[str]:
    """Leurs noms, ceux des méthodes compris."""
    sortes = (ast.FunctionDef, ast.ClassDef)
    return {noeud.name for _fichier, noeud in programme.noeuds() if isinstance(noeud, sortes)}


def attributs(programme: Programme) -> set[str]:
    """Ceux que le programme affecte quelque part."""
    return {
        noeud.attr
        for _fichier, noeud in programme.noeuds()
        if isinstance(noeud, ast.Attribute) and isinstance(noeud.ctx, ast.Store)
    }


def affectation(variable: str, methode: Methode) -> Lieu | None:
    """Une ligne de cette méthode qui affecte cette variable."""
    for noeud in ast.walk(methode.noeud):
        if (
            isinstance(noeud, ast.Name)
            and noeud.id == variable
            and isinstance(noeud.ctx, ast.Store)
        ):
            return methode.a_la_ligne(noeud.lineno)
    return None
