"""Les erreurs qui confondent une liste, une Pile et une File."""

from __future__ import annotations

import ast

from ....devoir.devoir import METHODES, SYNONYMES
from ...source.blocs import derniere
from ...source.lieux import Lieu
from ...source.syntaxe import nom_de
from .appels import est_dans_une_classe
from .contexte import Contexte, Details
from .definitions import Methode, affectation, methodes, methodes_par_nom
from .ligne_de_l_eleve import appels_de, nommer, objets_devant

# Sous nos noms : `Noms` donne ceux du devoir.
_AJOUTER = {"Pile": "empiler", "File": "enfiler"}
_RETIRER = {"Pile": "depiler", "File": "defiler"}
_AUTRE = {"Pile": "File", "File": "Pile"}
_AVEC_UNE_LISTE = {
    "empiler": "{}.append(…)",
    "enfiler": "{}.append(…)",
    "depiler": "{}.pop()",
    "defiler": "{}.pop(0)",
    "est_vide": "len({}) == 0",
    "longueur": "len({})",
    "taille": "len({})",
    "sommet": "{}[-1]",
    "tete": "{}[0]",
    "vider": "{}.clear()",
}


def self_affecte(contexte: Contexte) -> Details | None:
    """La ligne `self = …` du __init__ de l'objet en cause."""
    for methode in methodes(contexte.programme):
        lieu = affectation("self", methode) if methode.nom == "__init__" else None
        if not lieu or _a_deja_sa_liste(methode, lieu):
            continue
        nommee = f"'{methode.classe.name}'" in contexte.erreur.message
        if nommee or _echoue_ensuite_sur_self(contexte, methode, lieu):
            return Details(lieu)
    return None


def _a_deja_sa_liste(init: Methode, lieu: Lieu) -> bool:
    """Vrai si l'objet hérite, ou a rangé une liste avant cette ligne : elle ne gêne alors pas."""
    if any(nom_de(base) != "object" for base in init.classe.bases):
        return True
    return any(
        isinstance(noeud, ast.Assign)
        and noeud.lineno < lieu.ligne
        and isinstance(noeud.targets[0], ast.Attribute)
        and isinstance(noeud.value, ast.List)
        for noeud in ast.walk(init.noeud)
    )


def _echoue_ensuite_sur_self(contexte: Contexte, init: Methode, lieu: Lieu) -> bool:
    """Vrai si l'erreur vient d'un `self.contenu = …`, plus bas dans ce __init__."""
    suite = range(lieu.ligne + 1, derniere(init.noeud) + 1)
    dans_la_suite = contexte.lieu in [init.a_la_ligne(ligne) for ligne in suite]
    return dans_la_suite and "self" in map(nom_de, objets_devant(contexte.nom, contexte))


def methode_sur_une_liste(contexte: Contexte) -> Details | None:
    """Ce qui remplace, pour une liste, cette méthode de Pile ou de File."""
    ecritures = dict.fromkeys(_AVEC_UNE_LISTE[role] for role in _roles(contexte))
    if not ecritures:
        return None
    noms = {nommer([objet], "liste") for objet in objets_devant(contexte.nom, contexte)}
    liste = noms.pop() if len(noms) == 1 else "liste"  # de deux, on ne sait pas laquelle c'est
    return Details(contexte.lieu, " ou ".join(ecritures).replace("{}", liste))


def _roles(contexte: Contexte) -> list[str]:
    """Ceux que peut avoir ce nom. S'il sert à la Pile et à la File, sa classe les départage."""
    programme, lieu = contexte.programme, contexte.lieu
    roles = [role for role, nom in programme.noms._asdict().items() if nom == contexte.nom]
    for classe, siens in METHODES.items():
        if roles[1:] and lieu and est_dans_une_classe(lieu, [classe], programme):
            return [role for role in roles if role in siens]
    return roles or [nom for nom in _AVEC_UNE_LISTE if nom == contexte.nom]


def methode_d_une_liste(contexte: Contexte) -> Details | None:
    """La méthode de la Pile ou de la File qui remplace append ou pop."""
    if "self" in map(nom_de, objets_devant(contexte.nom, contexte)):
        return None  # empiler s'appellerait elle-même
    return _sa_methode(contexte, _AJOUTER if contexte.nom == "append" else _RETIRER)


def methode_de_l_autre_classe(contexte: Contexte) -> Details | None:
    """La méthode de la File qui remplace celle d'une Pile, ou l'inverse."""
    autre = _AUTRE[_classe_en_cause(contexte)]
    for geste in (_AJOUTER, _RETIRER):
        if contexte.nom == getattr(contexte.programme.noms, geste[autre]):
            return _sa_methode(contexte, geste)
    return None


def methode_d_un_autre_cours(contexte: Contexte) -> Details | None:
    """Le nom que le devoir donne à cette méthode, que l'élève appelle comme dans les manuels."""
    classe, programme = _classe_en_cause(contexte), contexte.programme
    siennes = methodes_par_nom(classe, programme)
    for role, nom in zip(METHODES[classe], programme.noms.de(classe)):
        if nom != role and nom in siennes and contexte.nom in (role, SYNONYMES.get(role)):
            return Details(contexte.lieu, "len(…)" if nom == "__len__" else nom, classe)
    return None


def methode_que_seule_l_autre_a(contexte: Contexte) -> Details | None:
    """L'autre classe, si elle a cette méthode : dans le sujet, seule File a longueur."""
    classe = _classe_en_cause(contexte)
    if classe in contexte.programme.classes_fournies():
        return None  # l'élève n'a pas à lui écrire une méthode
    if contexte.nom in methodes_par_nom(_AUTRE[classe], contexte.programme):
        return Details(contexte.lieu, _AUTRE[classe], classe)
    return None


def _classe_en_cause(contexte: Contexte) -> str:
    return "Pile" if "'Pile' object" in contexte.erreur.message else "File"


def _sa_methode(contexte: Contexte, geste: dict[str, str]) -> Details | None:
    """Celle qui fait ce geste dans la classe en cause, si l'élève l'a écrite."""
    classe = _classe_en_cause(contexte)
    siennes = methodes_par_nom(classe, contexte.programme)
    voulu = getattr(contexte.programme.noms, geste[classe])
    for nom in (voulu, SYNONYMES.get(voulu, voulu)):
        if nom in siennes:
            return Details(contexte.lieu, nom, classe)
    return None


def file_mesuree_par_len(contexte: Contexte) -> Details | None:
    """Des détails vides si le devoir donne à la File une méthode __len__ ; sinon, None."""
    return Details() if contexte.programme.noms.longueur == "__len__" else None


def structure_creee_pleine(contexte: Contexte) -> Details | None:
    """L'appel File(pile), quand son __init__ ne prend que self ; et la méthode qui la remplit."""
    for classe, ajouter in _AJOUTER.items():
        init = methodes_par_nom(classe, contexte.programme).get("__init__")
        if not init or init.parametres != ["self"] or init.noeud.args.vararg:
            continue
        if any(appel.args for appel in appels_de(classe, contexte)):
            return Details(contexte.lieu, getattr(contexte.programme.noms, ajouter), classe)
    return None
