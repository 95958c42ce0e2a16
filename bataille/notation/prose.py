"""Distinguer le texte (titres, noms) des cartes, même mal écrites."""

from __future__ import annotations

import re
from difflib import get_close_matches

from ..outils.francais import sans_accents
from .mots import (
    JOUEUR,
    LIAISON_OU_CARTE,
    NOMS_DES_CARTES,
    LigneDeDonne,
    Main,
    Mot,
    est_une_couleur,
    illisible,
)

ETIQUETTE = re.compile(r"([^:=]{1,80})[:=](.*)")
TITRE_DE_NOMS = re.compile(r"(joueur|nom|main|player|name)s?", re.IGNORECASE)

# Les mots qui ne nomment pas un joueur : ceux qui numérotent les cartes, puis les autres.
RANG = r"pli|tour|manche|coup|[ée]tape|ligne|rang|ordre|position|n°?|no|num([ée]ro)?|index|id|round"
RUBRIQUE = re.compile(
    rf"({RANG}|graine|seed|jeu|donne|partie|bataille|exemple|exercice|date|version|niveau|classe"
    r"|cours|td|tp|test|essai|question|s[ée]ance|groupe|chapitre|page|titre|consigne|remarque"
    r"|couleur|score|point|total|taille|gagnant|r[ée]sultat|cach[ée]e|max.pli)s?"
    r"|joueurs|cartes|(nombre|nb)\b.*",
    re.IGNORECASE,
)

_DATE = re.compile(  # mais « 7/5/10 » seul est une donne, et « 2026 » seul une carte
    r"\b(?!^(..?/){2}..$)[0-9]{1,4}([/.-])[0-9]{1,2}\2(20)?[0-9]{2}\b"
    r"|(?<=[^\W\d]{2}),? 20[0-9]{2}\b"
)
_NUMERO_FINAL = re.compile(r"(?<=[^\W\d]{2}) ([0-9]+|A)$")  # « Donne 1 »
_PHRASE = re.compile(r"\b(l[ea]?s?|d[eu]s?|une?|[ms]a|il|en|au|avec|sans|contre)\b", re.IGNORECASE)
_LIAISON = re.compile(rf"{_PHRASE.pattern}|et|puis|plus|ou|mon|[mst]es|son|\W+", re.IGNORECASE)
_SOSIES = (
    *NOMS_DES_CARTES,
    *("roy", "onze", "douze", "ace", "king", "queen", "jack", "ten"),
    *("spades", "hearts", "diamonds", "clubs"),
)
_MAL_ECRITES = re.compile(
    r"([AKQJVDR0-9][SHCPT]?)+|[akqjvdr0-9]{3,}|(?i:as|roi|dame|valet){2,}"  # collées
    r"|[0-9]+[A-Za-z]|[TX][SHC]?|\w{1,2}[?\ufffd]|.*(\w[♠♥♦♣]|[♠♥♦♣]\w|[🂡-🃟]).*"
)


def est_du_texte(ligne: LigneDeDonne) -> bool:
    """Les vrais mots y dominent : dans « La donne du 3 mars », 3 n'est pas une carte."""
    if all(map(est_une_couleur, ligne.mots())):
        return True
    texte = ligne.texte
    etiquette = ETIQUETTE.fullmatch(texte)
    if etiquette and "/" not in etiquette[1]:
        nom, texte = etiquette[1].strip(), etiquette[2].rstrip()
        if re.fullmatch(JOUEUR, nom, re.IGNORECASE) or sum(map(ressemble, ligne.mots(nom))) > 1:
            return False
        if RUBRIQUE.fullmatch(nom) and texte.strip().isdigit():  # « Graine : 7 »
            return True
    texte = _NUMERO_FINAL.sub("", _DATE.sub(" date", texte))
    mots = ligne.mots(texte)
    cartes = [mot for mot in mots if mot.valeur]
    if "[" in texte or any(c.couleur or re.search(r"[;\t/]|,\S", texte) for c in cartes):
        return False
    sosies = [mot for mot in mots if ressemble(mot)]
    prose = [mot for mot in set(mots) - set(sosies) if re.search(r"[^\W\d]\w", mot.texte)]
    if any(carte.valeur.isalpha() for carte in cartes) and not _PHRASE.search(texte):
        return False
    return not sosies or (len(cartes) < min(len(prose), 3) and len(prose) >= len(sosies))


def refuser_une_main_en_phrase(titre: LigneDeDonne, mains: list[Main]) -> None:
    """Refuse un titre qui énumère des cartes et se présente comme les mains, avec ou sans nom."""
    etiquette = ETIQUETTE.fullmatch(titre.texte)
    if bool(etiquette) != any(main.nom for main in mains):
        return
    noms = {mot.texte for main in mains for mot in titre.mots(main.nom)}
    if any(RUBRIQUE.fullmatch(mot.texte) and mot.texte not in noms for mot in titre.mots()):
        return
    mots = titre.mots(_DATE.sub(" date", etiquette[2] if etiquette else titre.texte))
    intrus = [mot for mot in mots if not mot.valeur]
    cartes = len(mots) - len(intrus)
    inconnus = sum(not (_LIAISON.fullmatch(mot.texte) or ressemble(mot)) for mot in intrus)
    # Sans nom devant, un seul vrai mot fait un titre : « La revanche du roi ».
    if cartes and intrus and inconnus <= (cartes if etiquette else 0):
        raise illisible(intrus[0])


def ressemble(mot: Mot) -> bool:
    """Une carte, ou ce qui voulait sans doute en être : « Damme », « AKQ », « 7-8-9 »."""
    if mot.valeur or re.fullmatch(rf"\([0-9, ]+\)|{LIAISON_OU_CARTE}", mot.texte, re.IGNORECASE):
        return True
    if RUBRIQUE.fullmatch(mot.texte) or re.fullmatch(JOUEUR, mot.texte, re.IGNORECASE):
        return False
    morceau = re.split(r"[-+_. ]", mot.texte.lstrip("-+"))[0][:40]
    simple = sans_accents(morceau).lower()
    proches = [nom for nom in _SOSIES if nom[0] == simple[:1] and abs(len(nom) - len(simple)) < 2]
    return bool(_MAL_ECRITES.fullmatch(morceau) or get_close_matches(simple, proches, 1, 0.75))


def est_un_nom(cellule: Mot) -> bool:
    """« Zoé », « Groupe 1 » : des mots, et tout au plus un numéro."""
    mots = LigneDeDonne(cellule.ligne, cellule.texte).mots()
    cartes = sum(bool(mot.valeur) for mot in mots)
    couleur = re.search("[♠♥♦♣]", cellule.texte)
    return mots[0].texte[0].isalpha() and not mots[0].valeur and cartes < 2 and not couleur


def des_noms(cellules: list[Mot]) -> bool:
    """Un joueur peut s'appeler Jack, mais « Ace, King, Queen » est une main."""
    if len(cellules) < 2 or not all(map(est_un_nom, cellules)):
        return False
    if all(map(est_une_couleur, cellules)):  # si elles reviennent, ce sont celles des cartes
        return len({cellule.texte for cellule in cellules}) == len(cellules)
    sosies = {cellule.texte: ressemble(cellule) for cellule in cellules}
    return 3 * sum(sosies.values()) <= 2 * len(sosies)
