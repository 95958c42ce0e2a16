"""Découper une ligne en mots, et reconnaître ceux qui désignent une carte."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..coeur.cartes import COULEURS, JOKER, VALEURS
from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import sans_accents

_VALEURS = {
    **{"j": "J", "v": "J", "valet": "J", "q": "Q", "d": "Q", "dame": "Q", "reine": "Q"},
    **{"k": "K", "r": "K", "roi": "K", "a": "A", "as": "A", "joker": JOKER, "🃏": JOKER},
    **{"deux": "2", "trois": "3", "quatre": "4", "cinq": "5", "six": "6", "sept": "7"},
    **{"huit": "8", "neuf": "9", "dix": "10"},
}
_COULEURS = dict(zip(["pique", "coeur", "carreau", "trefle", *"♤♡♢♧", *COULEURS], COULEURS * 3))
_COULEURS["❤"] = "♥"

NOMS_DES_CARTES = [nom for nom in (*_VALEURS, *_COULEURS) if len(nom) > 1]
JOUEUR = r"(?:joueu(?:r|se)|player|main|tas)[ _n°]*[0-9AB]|j[1-8]|nord|sud|est|ouest"

_VALEUR = "|".join(["[0-9]{1,7}", *sorted(_VALEURS, key=len, reverse=True)])
_COULEUR = "|".join(_COULEURS)
_CARTE = re.compile(
    r"(?!(?:roi|reine|dame|valet|joker)s$)"  # un pluriel, et non le S de pique
    rf"(?P<valeur>{_VALEUR})(?:\.0+)?"  # un tableur écrit parfois 7.0
    rf"(?:[ _-]?(?:de[ _-])?(?P<couleur>{_COULEUR})[sx]?|(?P<lettre>[shdcpkt]))?\.?"
)
_COUPLE = re.compile(r"\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)")

_PLUSIEURS = r"(?<!\w )(?:deux|trois|quatre) (?:as|rois|dames|valets)(?! \w)"
# Dans « roi d coeur », d est une dame ou un « de » tronqué ; dans « R D coeur », c'est une dame.
LIAISON_OU_CARTE = (
    r"(?!(?-i:(?:10|\w) +[DA] +(?![A-Z]\w?[A-Z])))"
    rf"(?:{_VALEUR}) {{1,9}}[daà] {{1,9}}(?:{_COULEUR}|cœur|trèfle)[sx]?\.?"
)

_BORD = r"""\s,;/\[\]()"“”«»"""
_MOT = re.compile(
    rf"(?![\s,;])(?:{_COUPLE.pattern}|[/\[\]()]"
    # « Joueur 1 », « deux as », « Dame de Carreau » et « 10 ♥ » ne font qu'un mot, juste ou faux.
    rf"|(?:{JOUEUR}|{_PLUSIEURS}|{LIAISON_OU_CARTE}"
    rf"|\w{{1,9}} {{1,9}}de {{1,9}}[^{_BORD}]+)(?![^{_BORD}])"
    rf"|[^{_BORD}]+(?: {{1,9}}(?:de {{1,9}})?(?:{_COULEUR}|cœur|trèfle)[sx]?(?![^{_BORD}'’.]))?)",
    re.IGNORECASE,
)


class Mot(NamedTuple):
    texte: str
    ligne: int
    valeur: str = ""  # vide si le mot n'est pas une carte
    couleur: str = ""  # un symbole, ou une lettre dont le sens dépend du reste de la donne
    francais: bool = False  # la valeur est-elle écrite V, D ou R ?

    def dire(self, remarque: str) -> str:
        return f"ligne {self.ligne} : {citer(self.texte)} {remarque}"

    def refuser(self, cause: str) -> ErreurBataille:
        return ErreurBataille(self.dire(cause))


class LigneDeDonne(NamedTuple):
    numero: int
    texte: str

    def mots(self, morceau: str | None = None) -> list[Mot]:
        """Les mots de la ligne, ou d'un morceau de la ligne."""
        return list(decouper(self.texte if morceau is None else morceau, self.numero))

    def refuser(self, cause: str) -> ErreurBataille:
        return Mot(self.texte, self.numero).refuser(cause)


class Main(NamedTuple):
    nom: str
    mots: list[Mot]


def decouper(texte: str, ligne: int) -> Iterator[Mot]:
    for trouve in _MOT.finditer(texte):
        mot = trouve[0].strip("'‘’")
        if mot:
            yield _reconnaitre(mot, ligne)


def _reconnaitre(texte: str, ligne: int) -> Mot:
    couple = _COUPLE.fullmatch(texte)
    if couple and int(couple[1]) < 8 and int(couple[2]) < 4:
        return Mot(texte, ligne, VALEURS["32"][int(couple[1])], COULEURS[int(couple[2])])
    if len(texte) > 60 or texte in ("à", "À"):
        return Mot(texte, ligne)
    carte = _CARTE.fullmatch(" ".join(_simplifier(texte)))
    if not carte:
        return Mot(texte, ligne)
    valeur = _VALEURS.get(carte["valeur"]) or str(int(carte["valeur"]))
    couleur = _COULEURS.get(carte["couleur"]) or carte["lettre"] or ""
    return Mot(texte, ligne, valeur, couleur, francais=carte["valeur"] in ("v", "d", "r"))


def _simplifier(texte: str) -> list[str]:
    return sans_accents(texte).lower().replace("œ", "oe").split()


def est_une_couleur(mot: Mot) -> bool:
    """Vrai pour « Cœur » ou « piques » : sans valeur, ce n'est pas une carte, même mal écrite."""
    return all(nom.rstrip("sx") in _COULEURS for nom in _simplifier(mot.texte))


def illisible(mot: Mot) -> ErreurBataille:
    """L'erreur qui explique au mieux pourquoi ce mot n'est pas une carte."""
    if mot.texte.startswith(("(", ")")):
        conseil = "un couple s'écrit (i, j), avec i de 0 à 7 et j de 0 à 3"
    elif mot.texte.endswith(("?", "\ufffd")) or "â™" in mot.texte:
        conseil = "sa couleur s'est perdue à l'enregistrement ; enregistrez en UTF-8"
    elif re.fullmatch(_PLUSIEURS, mot.texte, re.IGNORECASE):
        conseil = "écrivez les cartes une par une, séparées par des virgules"
    elif re.fullmatch(LIAISON_OU_CARTE, mot.texte, re.IGNORECASE):
        conseil = "écrivez « de » devant la couleur, ou une virgule entre deux cartes"
    elif re.search(" de ", mot.texte, re.IGNORECASE):
        conseil = "écrivez sa valeur, puis de pique, de cœur, de carreau ou de trèfle"
    elif mot.texte.lstrip("-").isdigit():
        conseil = "un nombre va de 0 à 9 999 999"
    else:
        conseil = (
            "écrivez par exemple Q♦, 10H, Dame de Carreau, (5,2) ou 7 ; "
            "« / » sépare les mains, « : » suit un nom, « # » ouvre un commentaire"
        )
    return mot.refuser(f"n'est pas une carte : {conseil}")
