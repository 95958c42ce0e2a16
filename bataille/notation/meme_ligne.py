"""Plusieurs mains nommées sur une même ligne : « Nord : R D V, Sud : 7 8 9 »."""

from __future__ import annotations

import re

from .mots import JOUEUR, LigneDeDonne
from .prose import ressemble

_LIAISON = r" +(?:et|contre|[-–]) "
_APRES_LA_PONCTUATION = re.compile(rf"(?P<cartes>.*[,;\t\]])(?:{_LIAISON})?(?P<nom>[^,;\t\]]+)")
# Une simple espace ne suffit que devant un nom connu : dans « 7 Roi Arthur », où finit la main ?
_SANS_PONCTUATION = re.compile(
    rf"(?<![0-9]\.)(?<=\S)(?:{_LIAISON}|  | (?=(?:{JOUEUR}) *$))", re.IGNORECASE
)


def couper_devant_les_noms(texte: str, ligne: LigneDeDonne) -> list[str]:
    """Un morceau par main nommée. Dans le doute rien n'est coupé, et la donne sera refusée."""
    premier, *suite = re.split("(?<=[:=])", texte)
    morceaux = [premier]
    for entre_deux_noms in suite[:-1]:
        coupe = _cartes_puis_nom(entre_deux_noms[:-1], ligne)
        if coupe is None:
            return [texte]
        cartes, nom = coupe
        morceaux[-1] += cartes
        morceaux.append(f"{nom}:")
    if suite:
        morceaux[-1] += suite[-1]
    return morceaux


def _cartes_puis_nom(texte: str, ligne: LigneDeDonne) -> tuple[str, str] | None:
    """Les deux parties de « R D V, Sud » ; None si le nom risque d'emporter une carte."""
    texte = texte.strip()
    if ponctue := _APRES_LA_PONCTUATION.fullmatch(texte):
        cartes, nom = ponctue["cartes"], ponctue["nom"]
    elif separation := _SANS_PONCTUATION.search(texte):
        cartes, nom = texte[: separation.start()], texte[separation.end() :]
    else:
        return None
    mots = ligne.mots(nom)
    if not mots or any(map(ressemble, mots[:-1])):  # le dernier mot peut être un numéro
        return None
    # « 2 » est un nom dans « R D V, 2 », mais sans doute une carte dans « R, D, V, 2 ».
    if ressemble(mots[0]) and (not ponctue or re.search(r"[,;\t]", cartes[:-1])):
        return None
    return cartes, nom.strip()
