"""Les erreurs d'un appel : oublié, dont on garde le None, ou qu'une classe ne fait que subir."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable

from ...execution.mouvements import Erreur
from ...source.lieux import Lieu
from ...source.programme import Programme
from ...source.syntaxe import Instruction, blocs, garde_un_none, nom_de
from .contexte import Contexte, Details, Explication
from .definitions import attributs, fonctions_et_classes, methodes


def none_garde(contexte: Contexte) -> Details | None:
    """La ligne qui prend le None de shuffle ou d'append pour une variable de l'erreur."""
    noms = contexte.programme.noms
    avec_une_valeur = ("", noms.depiler, noms.defiler)  # même si le devoir les nomme remove
    for appel in contexte.erreur.appels:
        par_ligne = contexte.programme.instructions(appel.fichier)
        lus = par_ligne[appel.ligne].lus if appel.ligne in par_ligne else frozenset()
        for ligne in sorted(par_ligne, key=lambda ligne: abs(ligne - appel.ligne)):
            instruction = par_ligne[ligne]
            methode = garde_un_none(instruction)
            if methode not in avec_une_valeur and (
                ligne == appel.ligne or instruction.ecrits & lus
            ):
                return Details(appel._replace(ligne=ligne), methode)
    return None


def parentheses_oubliees(lieux: Iterable[Lieu], programme: Programme) -> Explication | None:
    """La première de ces lignes qui nomme une méthode ou une fonction au lieu de l'appeler."""
    # Une @property, ou un attribut du même nom, se lit sans parenthèses.
    a_appeler = {methode.nom for methode in methodes(programme) if not methode.noeud.decorator_list}
    a_appeler -= attributs(programme)
    fonctions = fonctions_et_classes(programme)
    for lieu in dict.fromkeys(programme.a_l_eleve(lieux)):
        instruction = programme.instructions(lieu.fichier).get(lieu.ligne)
        if not instruction:
            continue
        oubliees = _attributs_non_appeles(instruction) & a_appeler
        oubliees = oubliees or _noms_seuls(instruction) & fonctions
        if oubliees:
            texte = (
                f"Il manque les parenthèses de {min(oubliees)}() : sans elles, rien n'est appelé"
            )
            suite = ", et le test est toujours vrai." if instruction.teste else "."
            return Explication(texte + suite, lieu)
    return None


def ne_touche_pas_au_jeu(lieu: Lieu, programme: Programme) -> bool:
    """Vrai si cette ligne, et ce qu'elle commande, ne fait qu'afficher ou compter."""
    autour = blocs(programme.sources[lieu.fichier], lieu.ligne)
    return bool(autour) and _affiche_ou_compte(autour[0])


def _affiche_ou_compte(instruction: ast.stmt) -> bool:
    if isinstance(instruction, ast.If):
        return all(map(_affiche_ou_compte, [*instruction.body, *instruction.orelse]))
    if isinstance(instruction, ast.AugAssign):
        return isinstance(instruction.value, ast.Constant)
    if isinstance(instruction, ast.Expr) and isinstance(instruction.value, ast.Call):
        return nom_de(instruction.value.func) == "print"
    return isinstance(instruction, ast.Pass)


def _attributs_non_appeles(instruction: Instruction) -> set[str]:
    """Sans ceux que l'on passe par un mot-clé (key=…), ou dont on lit un attribut."""
    employes, lus = [], []
    for noeud in instruction.parties:
        if isinstance(noeud, ast.Call):
            employes.append(noeud.func)
        elif isinstance(noeud, ast.keyword):
            employes.append(noeud.value)
        elif isinstance(noeud, ast.Attribute):
            employes.append(noeud.value)
            lus.append(noeud)
    return {noeud.attr for noeud in lus if noeud not in employes}


def _noms_seuls(instruction: Instruction) -> set[str]:
    """Ceux qui font à eux seuls une instruction."""
    return {nom_de(noeud.value) for noeud in instruction.parties if isinstance(noeud, ast.Expr)}


def hors_des_classes(erreur: Erreur, programme: Programme) -> list[Lieu]:
    """Les appels en cours. Card, ou une pile vide, ne fait que subir le sien : il passe devant."""
    if erreur.exception == "NameError":  # un nom inconnu ne doit rien à l'appel
        return list(erreur.appels)
    classes = ["Card"]
    if erreur.exception in ("IndexError", "AssertionError"):
        classes += ["Pile", "File"]
    return sorted(
        erreur.appels,
        key=lambda lieu: (
            lieu.fichier in programme.fournis,
            est_dans_une_classe(lieu, classes, programme),
        ),
    )


def est_dans_une_classe(lieu: Lieu, classes: Collection[str], programme: Programme) -> bool:
    autour = blocs(programme.sources[lieu.fichier], lieu.ligne)
    return any(isinstance(bloc, ast.ClassDef) and bloc.name in classes for bloc in autour)
