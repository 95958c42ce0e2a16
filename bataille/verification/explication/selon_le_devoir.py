"""Les conseils sont écrits pour le devoir d'origine : les redire pour celui du professeur."""

from __future__ import annotations

import re

from ...devoir.devoir import Noms
from ..options import Options
from .conseils import Conseil

_METHODE_CITEE = re.compile(rf"\b({'|'.join(Noms._fields)})\(\)")
# Dans chacune, le programme ne pose pas le nombre de cartes que demande la règle.
_MAUVAIS_NOMBRE = ("trop_de_cartes", "sans_carte_cachee", "cachee_decide", "cartes_cachees")
_SANS_CACHEE = {
    "carte_hors_du_tapis": "Une carte défilée n'est jamais ramassée. Chaque carte posée doit aller "
    "sur le tapis, et y rester jusqu'au ramassage.",
    "bataille_sans_dessin": "Appelez affiche_bataille pour chaque paire, avec visible=1.",
    "dessin_face_cachee": "Toutes les cartes d'une bataille se dessinent avec visible=1.",
}
_AVEC_PLUSIEURS_CACHEES = {
    "bataille_sans_dessin": "Appelez affiche_bataille pour chaque paire : avec visible=0 pour "
    "celles qui sont face cachée, avec visible=1 pour celle qui décide.",
}


def avec_les_noms(modele: str, noms: Noms) -> str:
    """Ce texte, où « defiler() » prend le nom du devoir. Il ne doit pas encore citer l'élève."""
    cite = _METHODE_CITEE.sub(lambda methode: f"{getattr(noms, methode[1])}()", modele)
    return cite.replace("__len__()", "len()")


def adapter(conseil: Conseil, cause: str, options: Options) -> Conseil:
    """Celui de cette cause, avec les noms et les cartes face cachée du devoir."""
    noms = options.devoir.noms
    conseil = _selon_les_cachees(conseil, cause, options.cachees_de_la_regle)
    if cause == "carte_non_defilee" and noms != Noms():  # l'autre cite tete()
        conseil = conseil._replace(conseil="Prenez-les avec defiler(), qui les retire du tas.")
    return conseil._replace(conseil=avec_les_noms(conseil.conseil, noms))


def _selon_les_cachees(conseil: Conseil, cause: str, cachees: int) -> Conseil:
    if cachees == 1:
        return conseil
    if cause in _MAUVAIS_NOMBRE:
        return _nombre_de_cachees(cachees)
    variantes = _AVEC_PLUSIEURS_CACHEES if cachees else _SANS_CACHEE
    return conseil._replace(conseil=variantes.get(cause, conseil.conseil))


def _nombre_de_cachees(cachees: int) -> Conseil:
    if not cachees:
        return Conseil(
            "cartes_cachees",
            "les joueurs posent trop de cartes dans une bataille.",
            "Après chaque égalité, chacun pose une seule carte, face visible, qui décide.",
        )
    return Conseil(
        "cartes_cachees",
        "le nombre de cartes face cachée n'est pas celui de la règle.",
        f"Après chaque égalité, chacun doit en poser {cachees}, puis une carte face visible.",
    )
