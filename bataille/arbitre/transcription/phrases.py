"""Comprendre une ligne de texte : les cartes qu'elle nomme, le gagnant, les nombres."""

from __future__ import annotations

import re
from typing import NamedTuple

from .noms import extraire, simplifier


class Usages(NamedTuple):
    """Les habitudes d'écriture qu'une ligne seule ne permet pas de deviner."""

    c_pour_coeur: bool = False  # sinon, C veut dire « clubs » : trèfle
    premier_joueur: int = 1  # certains comptent à partir de 0
    couples: int = 0  # le nombre de valeurs du jeu, si les cartes s'écrivent (5, 2)


class Phrase(NamedTuple):
    forme: str  # la ligne sans ses cartes (§) ni ses nombres (#) ; les joueurs sont @1 et @2
    cartes: tuple[int, ...]
    gagnant: int | None  # 0 si la phrase parle d'une victoire sans numéroter le gagnant
    nette: bool  # ne dit-elle rien d'autre que cette victoire ?
    finale: bool
    nombres: tuple[int, ...]
    commente: bool  # ses cartes viennent-elles expliquer un résultat ?
    cloture: bool


_JOUEUR = re.compile(
    r"(?i)\b(?:(?:joueu(?:r|se)|player)[ _]?(?:n[o°] ?|numero |#)?|[jp])([012]|un|deux)\b"
    r"|\b(premier|deuxieme|second) joueur\b|\b(?-i:[Jj]oueur ([AB]))\b"
)
# L'invite d'un input() colle à ce qui la suit. Quant au signe @, il va servir de repère.
_SOUDURE = re.compile(r"(?<=[a-z]{3})(?=[A-Z\d])|@")
_RANGS = {"un": 1, "premier": 1, "a": 1, "deux": 2, "deuxieme": 2, "second": 2, "b": 2}
NUMERO_DU_PLI = re.compile(r"(?i)\b(?:pli|tour|manche|round|coup) ?(?:n[o°º] ?|#|: )?(\d{1,9})\b")
_NUMERO = re.compile(r"@([12])")
_NOMBRE = re.compile(r"(?<![@\d])\d+")

# Toute phrase qui parle de gagner est relevée ; `preuve/annonces.py` dira lesquelles croire.
_VICTOIRE = re.compile(
    r"\b(?:gagn(?:e|ante?)|(?:r|l')emporte|ramasse|victoire|vainqueur|wins|won|winner|(perdu?))\b"
)
_ENJEU = r"(?: \w+ (?:pli|manche|tour|bataille|round|partie|jeu|game))?"
_NETTE = re.compile(  # V tient la place du mot de victoire
    r"(?:.*§)?\W*(?:le )?"
    rf"(?:@\d (?:a )?V{_ENJEU}(?: en # \w+| avec §.*| \[# / #\])?"
    r"|@\d (?:V (?:les )?(?:# )?cartes|est (?:le )?V)"
    rf"|(?:pli )?V{_ENJEU}(?: est| du| par)?[ :]*(?:le )?@\d)[^\w#?]*"
)
_FINALE = re.compile(r"\b(?:partie|jeu|match|game|finale?|grand)\b")
_CLOTURE = re.compile(
    r"\b(?:partie|game|rejouer|recommencer|bravo|felicitations?|termine|fini|vainqueur|victoire"
    r"|plus de cartes?|fin(?! d[eu] (?:la )?(?:pli|tour|manche))|bienvenue|distribu\w+)\b"
)
_VERDICT = re.compile(r"gagn|mport|ramass|recup|\bbat\b|\bfort|\bperd|\bwins?\b|beats")


def comprendre(ligne: str, usages: Usages) -> Phrase | None:
    """Ce que dit cette ligne ; None si elle n'apprend rien."""

    def numeroter(joueur: re.Match[str]) -> str:
        nom = joueur[joueur.lastindex or 0].lower()
        return f"@{_RANGS.get(nom) or int(nom) + 1 - usages.premier_joueur}"

    # Les joueurs d'abord : dans « Joueur 2 ♦Q », il n'y a pas de deux de carreau.
    texte = _JOUEUR.sub(numeroter, " ".join(_SOUDURE.sub(" ", simplifier(ligne)).split()))
    cartes, texte = extraire(texte, usages.c_pour_coeur, usages.couples)
    texte = NUMERO_DU_PLI.sub("pli", texte.lower())
    nombres = tuple(int(chiffres[:9]) for chiffres in _NOMBRE.findall(texte))
    forme = _NOMBRE.sub("#", texte)
    gagnant, cloture = _gagnant(forme), bool(_CLOTURE.search(forme))
    if not (cartes or gagnant is not None or nombres or cloture):
        return None
    return Phrase(
        forme,
        tuple(cartes),
        gagnant,
        nette=bool(gagnant and nombres != (0,) and _NETTE.fullmatch(_VICTOIRE.sub("V", forme))),
        finale=bool(_FINALE.search(forme)),
        nombres=nombres,
        commente=bool(_VERDICT.search(forme, 0, max(0, forme.rfind("§")))),
        cloture=cloture,
    )


def _gagnant(forme: str) -> int | None:
    """Le joueur cité juste avant le mot de victoire ou, à défaut, juste après."""
    designes = set()
    for mot in _VICTOIRE.finditer(forme):
        cites = _NUMERO.findall(forme, 0, mot.start())[-1:] or _NUMERO.findall(forme, mot.end())
        if cites:
            designes.add(3 - int(cites[0]) if mot[1] else int(cites[0]))
        elif not mot[1]:
            designes.add(0)
    return None if not designes else designes.pop() if len(designes) == 1 else 0
