"""Chercher dans le programme ce qui explique une erreur de Python."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Callable, NamedTuple, Optional, Tuple

from ..execution.modules import USUELS, module_voisin
from ..execution.mouvements import Erreur
from ..source.lieux import Lieu
from ..source.programme import Programme, importations
from ..source.syntaxe import blocs, garde_un_none, instructions, nom_de

# Une recherche rend la ligne à changer (None : celle de l'erreur) et un mot pour le texte ;
# ou None, si l'explication ne s'applique pas.
Trouve = Optional[Tuple[Optional[Lieu], str]]


class Explication(NamedTuple):
    texte: str
    lieu: Lieu | None = None
    machine: bool = False  # l'erreur tient à ce Python, et non à l'élève


class Cas(NamedTuple):
    nom: str  # ce que le motif a capturé
    erreur: Erreur
    programme: Programme


def _fonctions(programme: Programme) -> Iterator[tuple[Lieu, ast.FunctionDef, str]]:
    """Les méthodes, chacune avec le nom de sa classe."""
    for fichier, classe in programme.noeuds():
        for noeud in classe.body if isinstance(classe, ast.ClassDef) else ():
            if isinstance(noeud, ast.FunctionDef):
                yield Lieu(fichier, noeud.lineno, noeud.name), noeud, classe.name  # type: ignore[attr-defined]


def _attributs(programme: Programme) -> set[str]:
    """Ceux que le programme affecte quelque part."""
    noeuds = (noeud for _fichier, noeud in programme.noeuds())
    return {n.attr for n in noeuds if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}


def sans_self(cas: Cas) -> Trouve:
    nom = cas.erreur.appels[0].fonction if cas.nom == "self" and cas.erreur.appels else cas.nom
    for lieu, methode, _classe in _fonctions(cas.programme):
        premier = [argument.arg for argument in methode.args.args[:1]]
        if methode.name == nom and premier != ["self"] and not methode.decorator_list:
            return lieu, methode.name
    return None


def init_mal_ecrit(cas: Cas) -> Trouve:
    for lieu, methode, classe in _fonctions(cas.programme):
        if classe == cas.nom and re.fullmatch(r"(?!__init__)_*(?i:inn?it?|int)_*", methode.name):
            return lieu, methode.name
    return None


def classe_sans_objet(cas: Cas) -> Trouve:
    """L'affectation d'une classe à une variable, ou l'appel d'une méthode sur la classe."""
    classes = {classe for _lieu, _methode, classe in _fonctions(cas.programme)}
    for fichier, noeud in cas.programme.noeuds():
        valeurs = (
            getattr(noeud.value, "elts", [noeud.value]) if isinstance(noeud, ast.Assign) else []
        )
        for valeur in [v for v in valeurs if isinstance(v, ast.Name) and v.id in classes]:
            return Lieu(fichier, valeur.lineno), valeur.id
    return (None, "File") if re.search("'self'|type object", cas.erreur.message) else None


def methode_masquee(cas: Cas) -> Trouve:
    for lieu, methode, classe in _fonctions(cas.programme):
        siennes = {m.name for _lieu, m, autre in _fonctions(cas.programme) if autre == classe}
        for noeud in ast.walk(methode):
            if (
                nom_de(noeud) in siennes
                and isinstance(noeud, ast.Attribute)
                and isinstance(noeud.ctx, ast.Store)
            ):
                return lieu._replace(ligne=noeud.lineno), noeud.attr
    return None


def module_ailleurs(cas: Cas) -> Trouve:
    fichier = cas.programme.module(cas.nom)
    return (None, fichier) if fichier else None


def attribut_sans_self(cas: Cas) -> Trouve:
    methodes = {methode.name for _lieu, methode, _classe in _fonctions(cas.programme)}
    return (None, "") if cas.nom in _attributs(cas.programme) | methodes else None


def variable_locale(cas: Cas) -> Trouve:
    for lieu, methode, _classe in _fonctions(cas.programme):
        for noeud in ast.walk(methode) if methode.name == "__init__" else ():
            if (
                isinstance(noeud, ast.Name)
                and noeud.id == cas.nom
                and isinstance(noeud.ctx, ast.Store)
            ):
                return lieu._replace(ligne=noeud.lineno), ""
    return None


def none_garde(cas: Cas) -> Trouve:
    """La ligne qui prend le None de shuffle ou d'append pour une variable de l'erreur."""
    for appel in cas.erreur.appels:
        toutes = instructions(cas.programme.sources[appel.fichier])
        lus = toutes[appel.ligne].lus if appel.ligne in toutes else set()
        for ligne in sorted(toutes, key=lambda ligne: abs(ligne - appel.ligne)):
            if methode := (ligne == appel.ligne or toutes[ligne].ecrits & lus) and garde_un_none(
                toutes[ligne]
            ):
                return appel._replace(ligne=ligne), methode
    return None


def _proche(nom: str, noms: Iterable[str]) -> Trouve:
    connus = {connu.lower(): connu for connu in noms if connu != nom}
    return next(((None, connus[p]) for p in get_close_matches(nom.lower(), connus, 1, 0.75)), None)


def nom_proche(cas: Cas) -> Trouve:
    return _proche(cas.nom, sorted(cas.erreur.noms)) or _proche(cas.nom, dir(builtins))


def _definitions(programme: Programme) -> dict[str, str]:
    sortes = (ast.FunctionDef, ast.ClassDef)
    return {
        noeud.name: fichier for fichier, noeud in programme.noeuds() if isinstance(noeud, sortes)
    }


def attribut_proche(cas: Cas) -> Trouve:
    """Parmi les méthodes de la classe en cause si elle est à l'élève, sinon parmi tout."""
    siennes = [m.name for _l, m, c in _fonctions(cas.programme) if f"'{c}' " in cas.erreur.message]
    usuels = ("append", "pop", "insert", "extend", "remove", "shuffle", "randint", "choice")
    noms = siennes or [*_definitions(cas.programme), *usuels]
    return _proche(cas.nom, sorted({*_attributs(cas.programme), *noms}))


def a_importer(cas: Cas) -> Trouve:
    if cas.nom in USUELS or cas.programme.module(cas.nom):
        return None, f"import {cas.nom}"
    if cas.nom in ("shuffle", "randint", "choice", "sample"):
        return None, f"from random import {cas.nom}"
    for fichier, texte in cas.programme.sources.items():
        ailleurs = all(appel.fichier != fichier for appel in cas.erreur.appels[:1])
        if ailleurs and re.search(rf"(?m)^(?:(?:def|class) +{cas.nom}\b|{cas.nom} *=)", texte):
            return None, f"from {PurePosixPath(fichier).stem} import {cas.nom}"
    return None


def module_proche(cas: Cas) -> Trouve:
    voisin = module_voisin(cas.nom, cas.programme)
    return (None, voisin) if voisin else None


def module_masque(cas: Cas) -> Trouve:
    """Un fichier de l'élève qui a le nom d'un module de Python, et que l'erreur met en cause."""
    for nom in (*USUELS, "string", "queue", "operator", "numbers", "types"):
        fichier = cas.programme.module(nom)
        if fichier and re.search(rf"\b{nom}\b", cas.erreur.message):
            return None, fichier
    return None


def cercle(cas: Cas) -> Trouve:
    """L'importation à retirer : celle d'un fichier qui est lui-même en train d'être importé."""
    programme = cas.programme
    en_cours = {appel.fichier for appel in cas.erreur.appels if not appel.fonction}
    en_cours |= {programme.module("main") or ""} & {*programme.sources}
    for fichier, noeud in programme.noeuds():
        noms = [noeud.module or ""] if isinstance(noeud, ast.ImportFrom) else []
        noms += [alias.name for alias in noeud.names] if isinstance(noeud, ast.Import) else []
        for autre in {programme.module(nom) or "" for nom in noms} & en_cours - {fichier}:
            importes = map(programme.module, importations(programme.sources[autre], autre))
            if (
                fichier in importes
                and fichier != programme.employes()[0]
                and len(cas.erreur.appels) > 1
            ):
                return Lieu(fichier, noeud.lineno), f"{fichier} et {autre}"  # type: ignore[attr-defined]
    return None


def caractere(motif: str) -> Callable[[Cas], Trouve]:
    def chercher(cas: Cas) -> Trouve:
        return (None, "") if re.search(motif, _ligne(cas.erreur, cas.programme)) else None

    return chercher


def _ligne(erreur: Erreur, programme: Programme) -> str:
    lieux = erreur.appels[:1]
    return "".join(
        "".join(programme.sources[f].split("\n")[n - 1 : n]) for f, n, _fonction in lieux
    )


def avant(version: tuple[int, int]) -> Callable[[Cas], Trouve]:
    return lambda _cas: (None, "") if sys.version_info < version else None


def parentheses_oubliees(lieux: Iterable[Lieu], programme: Programme) -> Explication | None:
    """La première de ces lignes qui nomme une méthode ou une fonction au lieu de l'appeler."""
    methodes = {m.name for _lieu, m, _classe in _fonctions(programme) if not m.decorator_list}
    methodes -= _attributs(programme)
    fonctions = _definitions(programme)
    for lieu in dict.fromkeys(lieux):
        une = instructions(programme.sources[lieu.fichier]).get(lieu.ligne)
        noeuds = une.parties if une else ()
        appelees = [n.func for n in noeuds if isinstance(n, ast.Call)]
        appelees += [n.value for n in noeuds if isinstance(n, (ast.keyword, ast.Attribute))]
        oubliees = [n.attr for n in noeuds if isinstance(n, ast.Attribute) and n not in appelees]
        seules = {nom_de(n.value) for n in noeuds if isinstance(n, ast.Expr)}
        for nom in [*methodes.intersection(oubliees), *seules.intersection(fonctions)]:
            texte = f"Il manque les parenthèses de {nom}() : sans elles, rien n'est appelé"
            suite = ", et le test est toujours vrai." if une and une.teste else "."
            return Explication(texte + suite, lieu)
    return None


def hors_des_classes(erreur: Erreur, programme: Programme) -> list[Lieu]:
    """Les appels en cours. Card, ou une pile vide, ne fait que subir le sien : il passe devant."""
    subissent = (
        ("Card", "Pile", "File")
        if erreur.exception in ("IndexError", "AssertionError")
        else ("Card",)
    )

    def subit(lieu: Lieu) -> bool:
        autour = blocs(programme.sources[lieu.fichier], lieu.ligne)
        return any(isinstance(bloc, ast.ClassDef) and bloc.name in subissent for bloc in autour)

    return (
        list(erreur.appels) if erreur.exception == "NameError" else sorted(erreur.appels, key=subit)
    )
