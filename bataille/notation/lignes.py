"""Les lignes d'une donne, sans ce qui les habille : commentaires, puces, traits, couleurs."""

from __future__ import annotations

import re
import unicodedata
from itertools import islice

from ..coeur.cartes import CARTES_MAX, JOUEURS_MAX
from ..coeur.erreurs import ErreurBataille
from .mots import LigneDeDonne, Mot, decouper

_INVISIBLES = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060\x1a"))
_HABILLAGE = re.compile(r'\x1b\[[0-9;]*m|^(```\w*|"?sep=.*|[-=_|:+ ]*$| *[-–*•] )', re.M | re.I)
_DIESE_EN_TITRE = re.compile(r"^([| ]*)#(?= *[;,|].*\w|\t\w+\t)")  # « #;Nord;Sud »
_FORMULE_EN_ERREUR = re.compile(r"#(N/A|[A-Z]+(/0)? ?[!?])(?![^\t,;\"])")  # pas un commentaire
_NUMERO = re.compile(  # « 1. », « 1) », « (1) », « 1 - » ; mais « 1. 2. 3. » sont des cartes
    r"(?:^\(?|(?<=/) *)([0-9]{1,2})(?:[)°]|(?:\.| ?[-–])(?= +(?![0-9]+\.|/)|\t[^\t]*$))"
)
_MOTS_MAX = 5 * CARTES_MAX  # de quoi loger aussi les noms, les crochets et les numéros


def lignes_utiles(texte: str) -> list[LigneDeDonne]:
    texte = unicodedata.normalize("NFC", texte.translate(_INVISIBLES))
    if re.search(r"^1(/ |\.$)", texte, re.M) and re.search(r"^2(/ |\.$)", texte, re.M):
        texte = re.sub(r"(?m)^([0-9]+)(/ |\.$)", r"\1) ", texte)
    lignes: list[LigneDeDonne] = []
    restants = _MOTS_MAX
    for numero, brute in enumerate(texte.splitlines(), start=1):
        if not brute:
            continue
        if formule := _FORMULE_EN_ERREUR.match(brute, max(brute.find("#"), 0)):
            raise Mot(formule[0], numero).refuser("est une erreur du tableur, pas une carte")
        if not lignes:
            brute = _DIESE_EN_TITRE.sub(r"\1N°", brute)
        utile = _HABILLAGE.sub("", re.sub(r"[^\S\t]", " ", brute.partition("#")[0])).strip(" ")
        mots = len(list(islice(decouper(utile, numero), restants + 1)))
        restants -= mots
        if restants < 0:
            raise ErreurBataille(f"la donne dépasse la limite de {CARTES_MAX} cartes")
        if mots:
            lignes.append(LigneDeDonne(numero, utile))

    # Une barre sépare des mains, ou les cellules d'un tableau s'il y en a sur plusieurs lignes.
    barrees = [ligne.texte for ligne in lignes if "|" in ligne.texte]
    barre = "/" if len(barrees) == 1 and "/" not in barrees[0] else ";"
    # Un numéro nomme un joueur ; s'il revient ou monte trop haut, il ne fait que compter.
    numeros = [numero for ligne in lignes for numero in _NUMERO.findall(ligne.texte)]
    nom = r"Joueur \1:" if len(set(numeros)) == len(numeros) <= JOUEURS_MAX else ""
    return [
        LigneDeDonne(n, _NUMERO.sub("" if re.search("[:=]", t) else nom, t.replace("|", barre)))
        for n, t in lignes
    ]


def sans_ponctuation(lignes: list[LigneDeDonne]) -> bool:
    """Rien ne délimite les mains : ni « / », ni crochet, ni nom suivi de « : »."""
    return not any(re.search(r"[/\[\]:=]", ligne.texte) for ligne in lignes)
