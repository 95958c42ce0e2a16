"""Ce qu'un nom de fichier ou de dossier dit de son auteur."""

from __future__ import annotations

import re
from functools import lru_cache

from ..outils.fichiers import NUMERO_DE_COPIE
from ..outils.francais import sans_accents
from .archives import sans_zip

COPIE = re.compile(NUMERO_DE_COPIE + "$")

# Ils nomment le travail, et non celui qui l'a fait.
_MOTS_DU_DEVOIR = re.compile(
    r"(?:main|principal|programme|code|src|jeu|bataille|guerre|war|projet|devoir|rendu|compte|nsi"
    r"|python|classe|fonction|module|pile|file|carte?|card|test|essai|brouillon|copie|ancien|final"
    r"|version|rapport|individuel|image|capture|doc|document|sujet|enonce|bareme|consigne|corrige"
    r"|readme)[esx]?|les?|la|des?|du|et|mon|ma|mes|v\d+"
)


def mots(nom: str) -> list[str]:
    """« ZoéRoy_jeu2 (1) » donne Zoé, Roy, jeu et 2."""
    nom = re.sub(r"(?<=[a-zà-ÿ])(?=[A-Z])", " ", COPIE.sub("", sans_zip(nom)))
    return re.findall(r"(?i)(?<![^\W_])v\d+|[^\W\d_]+|\d+", nom)


@lru_cache(maxsize=4096)  # chaque nom est comparé à tous les autres
def cles(nom: str) -> frozenset[str]:
    """Ses mots, à comparer sans égard à l'ordre, à la casse ni aux accents."""
    tous = ["", *(sans_accents(mot).lower() for mot in mots(nom))]
    # Un numéro reste avec son mot : « TG1 groupe 2 » n'est pas « TG2 groupe 1 ».
    return frozenset(
        avant + mot if mot.isdigit() and not _MOTS_DU_DEVOIR.fullmatch(avant) else mot
        for avant, mot in zip(tous, tous[1:])
    )


def auteur(nom: str) -> str:
    """Les mots qui ne sont pas ceux du devoir : « Zoé Roy ». Rien pour « main » ou « jeu2 »."""
    tous = mots(nom)
    siens = [mot for mot in tous if not _MOTS_DU_DEVOIR.fullmatch(sans_accents(mot).lower())]
    return "" if siens != tous and all(map(str.isdigit, siens)) else " ".join(siens)


def se_ressemblent(un: str, autre: str) -> bool:
    """Vrai si ces noms, sous un même numéro de Moodle, peuvent être ceux d'une même personne."""
    return "Participant" in mots(un) + mots(autre) or bool(cles(un) & cles(autre))
