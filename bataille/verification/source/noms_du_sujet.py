"""Ce que le groupe a fait de chaque nom du sujet : laissé vide, écrit deux fois, ou changé."""

from __future__ import annotations

import ast
from difflib import get_close_matches

from ...devoir.devoir import METHODES, Noms
from .blocs import Bloc, appels_a, noeuds_de_sorte
from .lieux import Lieu
from .noms_des_methodes import avec_son_synonyme
from .programme import A_ECRIRE
from .squelette import ARGUMENTS, ETAPE_DE, RESSEMBLANCE_MIN, Squelette
from .syntaxe import nom_de


def est_rempli(squelette: Squelette) -> bool:
    """Vrai s'il ne garde aucun « raise » du sujet."""
    programme = squelette.programme
    siens = set(squelette.fichiers) - programme.fournis
    return not any(A_ECRIRE.search(programme.sources[nom]) for nom in siens)


def a_ecrire(nom: str, squelette: Squelette) -> tuple[str, Lieu] | None:
    """Le nom et la ligne de la première fonction encore vide, dans cette définition."""
    bloc = squelette.definitions.get(nom)
    if not bloc:
        return None
    methodes = squelette.noms.de(nom) if nom in METHODES else ()
    attendues = {nom, "__init__"}.union(*map(avec_son_synonyme, methodes))
    fonctions = {un.name: un for un in noeuds_de_sorte(ast.FunctionDef, [bloc])}
    vides = [un for un in fonctions.values() if un.name in attendues and _est_vide(un)]
    # Un __init__ qui ne fait rien peut être voulu, si tout le reste est écrit.
    if not vides or [(un.name, type(un.body[-1])) for un in vides] == [("__init__", ast.Pass)]:
        return None
    quoi = nom if vides[0] is bloc.noeud else f"{nom}.{vides[0].name}"
    return quoi, bloc.lieu(vides[0].body[-1].lineno)


def _est_vide(fonction: ast.FunctionDef) -> bool:
    return all(map(_ne_fait_rien, fonction.body))


def _ne_fait_rien(instruction: ast.stmt) -> bool:
    if isinstance(instruction, ast.Expr):
        return isinstance(instruction.value, ast.Constant)  # sa documentation, ou « ... »
    if isinstance(instruction, ast.Raise):
        return "NotImplementedError" in map(nom_de, ast.walk(instruction))
    return isinstance(instruction, ast.Pass)


def doublon(nom: str, squelette: Squelette) -> tuple[str, Lieu] | None:
    """Si ce nom, ou l'une de ses méthodes, est défini deux fois : lequel, et sa dernière ligne."""
    blocs = [bloc for bloc in squelette.blocs if bloc.nom == nom and not squelette.est_fourni(bloc)]
    if not blocs or squelette.est_un_carnet(blocs[-1].fichier):  # dans un carnet, c'est l'usage
        return None
    if len(blocs) > 1:
        return nom, blocs[-1].lieu()
    vues = set()
    for methode in noeuds_de_sorte(ast.FunctionDef, blocs):
        if methode.name in vues and not methode.decorator_list:
            return f"{nom}.{methode.name}", blocs[-1].lieu(methode.lineno)
        vues.add(methode.name)
    return None


def nom_voisin(nom: str, squelette: Squelette) -> Bloc | None:
    """La définition qui ne sert à rien, et dont le nom est celui-ci mal écrit."""
    autres = squelette.definitions.keys() - ETAPE_DE.keys()
    siennes = [autre for autre in autres if not squelette.est_fourni(squelette.definitions[autre])]
    inutiles = sorted(autre for autre in siennes if not squelette.emploie(autre))
    proches = get_close_matches(nom, inutiles, n=1, cutoff=RESSEMBLANCE_MIN)
    return squelette.definitions[proches[0]] if proches else None


def noms_changes(squelette: Squelette) -> list[str]:
    """Les noms du sujet que le groupe a remplacés partout, ou dont il a changé l'appel.

    Un nom qui sert encore n'a pas été changé : c'est sa définition qui manque.
    """
    absents = [nom for nom in ("Pile", "File", *ARGUMENTS) if not squelette.origine(nom)]
    noms = [nom for nom in absents if not squelette.emploie(nom)]
    noms += [nom for nom in ARGUMENTS if _s_appelle_autrement(nom, squelette)]
    for classe in METHODES:
        methodes = squelette.noms.de(classe)
        noms += [methode for methode in methodes if _a_disparu(methode, classe, squelette)]
    return list(dict.fromkeys(noms))


def _a_disparu(methode: str, classe: str, squelette: Squelette) -> bool:
    bloc = squelette.definitions.get(classe)
    if not bloc or not isinstance(bloc.noeud, ast.ClassDef) or bloc.noeud.bases:
        return False
    # Une méthode mal indentée se trouve plus bas dans sa classe, ou tout à fait dehors.
    siennes = {un.name for un in noeuds_de_sorte(ast.FunctionDef, [bloc])}
    admis = avec_son_synonyme(methode)
    if admis & {*siennes, *squelette.definitions}:
        return False
    if _sert_aussi_ailleurs(methode, squelette.noms):  # il a changé si une autre méthode sert
        return any(map(squelette.emploie, siennes - {"__init__", *squelette.noms.de(classe)}))
    return not any(map(squelette.emploie, admis))


def _sert_aussi_ailleurs(methode: str, noms: Noms) -> bool:
    """Vrai si une liste a une méthode de ce nom, ou s'il nomme un geste de chaque classe."""
    return hasattr(list, methode) or noms.count(methode) > 1


def _s_appelle_autrement(nom: str, squelette: Squelette) -> bool:
    """Vrai si sa définition et l'un de ses appels ont d'autres arguments que dans le sujet."""
    bloc = squelette.definitions.get(nom)
    if not bloc or not isinstance(bloc.noeud, ast.FunctionDef):
        return False
    parametres = bloc.noeud.args
    if len(parametres.args) - len(parametres.defaults) <= ARGUMENTS[nom] <= len(parametres.args):
        return False
    appels = appels_a(nom, squelette.blocs)
    return any(len(appel.args) + len(appel.keywords) != ARGUMENTS[nom] for appel in appels)
