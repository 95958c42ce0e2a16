"""Comprendre une ligne de texte : les cartes qu'elle nomme, le gagnant, les nombres.

Un contresens ferait accuser un programme juste : dans le doute, on ne retient rien.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from .noms import extraire, simplifier


class Usages(NamedTuple):
    """Les habitudes d'écriture qu'une ligne seule ne permet pas de deviner."""

    c_pour_coeur: bool = False  # sinon, C veut dire « clubs » : trèfle
    premier_joueur: int = 1  # certains comptent à partir de 0


class Phrase(NamedTuple):
    forme: str  # la ligne sans ses cartes (§) ni ses nombres (#) ; les joueurs sont @1 et @2
    cartes: tuple[int, ...]
    gagnant: int  # 0 si la phrase n'en désigne pas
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
_NOMBRE = re.compile(r"(?<![@\d])\d+")

_ENJEU = r"(?:(?:le|la|ce|cette|the|this) (?:pli|manche|tour|bataille|duel|round|main|levee|mise))"
_PARTIE = r"(?:(?:le|la|cette|the) (?:partie|jeu|match|game))"
# Ce qui peut suivre le verbe. « a gagné 12 plis » est un bilan, et non une annonce.
_SUITE = (
    rf"(?= (?:{_ENJEU}|{_PARTIE}|(?:toutes )?(?:les|ces) (?:# |deux )?cartes|avec|contre|en|apres"
    r"|et|car|grace|with)\b| ?(?![ :=(]*#)(?:$|[^\w ?]))"
)
_GAGNE = re.compile(
    rf"@([12]) (?:qui )?(?:a (?:gagne|remporte)|gagne|remporte|l'emporte|ramasse|wins|won){_SUITE}"
    r"|@([12]) (?:gagne|remporte|ramasse) # cartes"
    r"|@([12]) est (?:le )?(?:grand )?(?:gagnant|vainqueur)"
    r"|(?<!# )(?<!# pli )\b(?:victoire|gagnant|vainqueur|winner|(?:gagne|remporte)e? par)"
    r"(?: du pli| du tour| de la (?:manche|partie|bataille)| final)?"
    r"(?: est| du| de| pour| is)?[ :=]*(?:le )?@([12])(?![ :=(]*#)"
)
_PERD = re.compile(rf"@([12]) (?:perd|a perdu)(?= {_ENJEU}| {_PARTIE}| ?[.!]|$)")
_HYPOTHESE = re.compile(r"\b(?:si|quand|lorsque|if|pari\w*|chances?|dernier|precedent)\b[^.!§]*$")
_FINALE = re.compile(r"\b(?:partie|jeu|match|game|finale?|grand)\b")
_CLOTURE = re.compile(
    r"\b(?:partie|game|rejouer|recommencer|bravo|felicitations?|termine|fini|vainqueur|victoire"
    r"|plus de cartes?|fin(?! d[eu] (?:la )?(?:pli|tour|manche))|bienvenue|distribu\w+)\b"
)
_VERDICT = re.compile(r"gagn|mport|ramass|recup|\bbat\b|\bfort|\bperd|\bwins?\b|beats")


def comprendre(ligne: str, usages: Usages) -> Phrase | None:
    """Rend None pour une ligne qui n'apprend rien."""

    def numeroter(joueur: re.Match[str]) -> str:
        nom = joueur[joueur.lastindex or 0].lower()
        return f"@{_RANGS.get(nom) or int(nom) + 1 - usages.premier_joueur}"

    # Les joueurs d'abord : dans « Joueur 2 ♦Q », il n'y a pas de deux de carreau.
    texte = _JOUEUR.sub(numeroter, " ".join(_SOUDURE.sub(" ", simplifier(ligne)).split()))
    cartes, texte = extraire(texte, usages.c_pour_coeur)
    texte = NUMERO_DU_PLI.sub("pli", texte.lower())
    nombres = tuple(int(chiffres[:9]) for chiffres in _NOMBRE.findall(texte))
    forme = _NOMBRE.sub("#", texte)
    gagnant, cloture = _gagnant(forme), bool(_CLOTURE.search(forme))
    if not (cartes or gagnant or nombres or cloture):
        return None
    return Phrase(
        forme,
        tuple(cartes),
        gagnant,
        finale=bool(_FINALE.search(forme)),
        nombres=nombres,
        commente=bool(_VERDICT.search(forme, 0, max(0, forme.rfind("§")))),
        cloture=cloture,
    )


def _gagnant(forme: str) -> int:
    designes = set()
    for motif in (_GAGNE, _PERD):
        for annonce in motif.finditer(forme):
            if _HYPOTHESE.search(forme, 0, annonce.start()):
                return 0
            joueur = int(annonce[annonce.lastindex or 0])
            designes.add(joueur if motif is _GAGNE else 3 - joueur)
    return designes.pop() if len(designes) == 1 else 0
