"""Les noms : ce que celui d'un fichier dit de son auteur, et comment on les compare."""

from __future__ import annotations

import html
import re
from difflib import get_close_matches
from functools import lru_cache

from ..outils.fichiers import NUMERO_DE_COPIE
from ..outils.francais import sans_accents
from .archives import sans_zip

COPIE = re.compile(NUMERO_DE_COPIE + "$")
NOM_MAX = 200  # caractères
NOM_DE_GROUPE = re.compile(r"(?i)\b(?:groupe?|[ée]quipe|[bt]r?in[ôo]me)(?![a-z])")
RESSEMBLANCE_MIN = 0.8  # une ou deux fautes de frappe ; elle ne suffit jamais à désigner un élève

# Ils nomment le travail, et non celui qui l'a fait.
_MOTS_DU_DEVOIR = re.compile(
    r"(?:main|principal|programme|code|src|jeu|bataille|guerre|war|projet|devoir|rendu|compte|nsi"
    r"|python|classe|fonction|module|pile|file|carte?|card|test|essai|brouillon|copie|ancien|final"
    r"|version|rapport|individuel|image|capture|doc|document|sujet|enonce|bareme|consigne|corrige"
    r"|readme|retard)[esx]?|les?|la|des?|du|et|mon|ma|mes|tp|dm|v\d+"
)
_NUMERO = re.compile(r"(?i)\s*\((?:n ?[°o] ?(?P<moodle>\d+)|[ée]l[èe]ve (?P<eleve>\d+))\)$")
_ANONYME = re.compile(r"Participant ?\d+")
_OTES_PAR_MOODLE = re.compile(r"""[&<>"`|':\\/]""")  # voir PARAM_FILE, dans son code


def mots(nom: str) -> list[str]:
    """« ZoéRoy_jeu2 (1) » donne Zoé, Roy, jeu et 2."""
    nom = re.sub(r"(?<=[a-zà-ÿ])(?=[A-Z])", " ", COPIE.sub("", sans_zip(nom)))
    return re.findall(r"(?i)(?<![^\W_])v\d+|[^\W\d_]+|\d+", nom)


@lru_cache(maxsize=4096)  # chaque nom est comparé à tous les autres
def mots_simples(nom: str) -> tuple[str, ...]:
    """Ses mots, sans majuscules ni accents."""
    return tuple(mot.lower() for mot in mots(_sans_marques(nom)))


@lru_cache(maxsize=4096)
def cles(nom: str) -> frozenset[str]:
    """Ses mots, à comparer sans égard à l'ordre, à la casse ni aux accents."""
    tous = ["", *mots_simples(nom)]
    # Un numéro reste avec son mot : « TG1 groupe 2 » n'est pas « TG2 groupe 1 ».
    return frozenset(
        avant + mot if mot.isdigit() and not est_du_devoir(avant) else mot
        for avant, mot in zip(tous, tous[1:])
    )


def coller(suite: tuple[str, ...]) -> str:
    """Ces mots bout à bout : « d angelo » vaut « dangelo », mais « 1 2 » ne vaut pas « 12 »."""
    return "".join(f"<{mot}>" if mot.isdigit() else mot for mot in suite)


@lru_cache(maxsize=4096)
def formes(nom: str) -> frozenset[str]:
    """Ses écritures, le nom de famille devant ou derrière, sans espaces, casse ni accents."""
    suite = mots_simples(nom) or (nom,)
    return frozenset(coller(suite[rang:] + suite[:rang]) for rang in range(len(suite)))


def meme_nom(un: str, autre: str) -> bool:
    """Vrai pour « ROY Ana » et « bataille_ana_roy »."""
    if formes(un) & formes(autre):
        return True
    return bool(auteur(un) and formes(auteur(un)) & formes(auteur(autre)))


def est_abrege(nom: str, entier: str) -> bool:
    """Vrai pour « Léa » ou « Léa M. », et « Léa Martin »."""
    siens, tous = set(mots_simples(nom)), set(mots_simples(entier))
    initiales = {mot[0] for mot in tous if mot.isalpha()}
    return bool(siens & tous) and siens <= tous | initiales


@lru_cache(maxsize=16384)
def sont_voisins(un: str, autre: str) -> bool:
    """Vrai si l'un abrège l'autre, ou n'en diffère que par une faute de frappe."""
    if est_abrege(un, autre) or est_abrege(autre, un):
        return True
    if re.findall(r"\d+", un) != re.findall(r"\d+", autre):
        return False
    sans_particule = [mot for mot in mots_simples(autre) if len(mot) > 2]
    ecritures = [*formes(autre), *sans_particule]
    return bool(get_close_matches(coller(mots_simples(un)), ecritures, cutoff=RESSEMBLANCE_MIN))


def est_un_nom_entier(nom: str) -> bool:
    """Vrai s'il a l'allure d'un prénom et d'un nom."""
    siens = auteur(nom).split()
    return len(siens) > 1 and all(map(str.isalpha, siens))


def est_du_devoir(mot: str) -> bool:
    return bool(_MOTS_DU_DEVOIR.fullmatch(sans_accents(mot).lower()))


@lru_cache(maxsize=4096)
def auteur(nom: str) -> str:
    """Les mots qui ne sont pas ceux du devoir : « Zoé Roy ». Rien pour « main » ou « jeu2 »."""
    tous = mots(nom)
    siens = [mot for mot in tous if not est_du_devoir(mot)]
    return "" if siens != tous and all(map(str.isdigit, siens)) else " ".join(siens)


def oter_le_numero(texte: str) -> tuple[str, str | None, int | None]:
    """Un nom, puis le numéro de Moodle de « Léa (n° 7) », ou celui de « Léa (élève 4) »."""
    numero = _NUMERO.search(texte)
    if not numero or not numero.start():
        return texte, None, None
    eleve = int(numero["eleve"]) if numero["eleve"] else None
    return texte[: numero.start()], numero["moodle"], eleve


def est_anonyme(nom: str) -> bool:
    return bool(_ANONYME.fullmatch(nom))


def se_ressemblent(un: str, autre: str) -> bool:
    """Vrai si ces noms, sous un même numéro de Moodle, peuvent être ceux d'une même personne."""
    return est_anonyme(un) or est_anonyme(autre) or bool(cles(un) & cles(autre))


def est_ce_groupe(nom_dans_le_zip: str, groupe: str) -> bool:
    """Vrai pour « Léa amp; Tom » et « Léa & Tom » : Moodle ne nettoie le nom que dans le zip."""
    for ecriture in (groupe, html.escape(groupe, quote=False)):
        nettoye = _OTES_PAR_MOODLE.sub("", ecriture).replace("_", " ")
        if nettoye.split() == nom_dans_le_zip.split():
            return True
    return False


@lru_cache(maxsize=4096)
def ordre_alphabetique(nom: str) -> str:
    """De quoi ranger « Émile » avant « Zoé », et « groupe 2 » avant « groupe 10 »."""
    return re.sub(r"\d+", lambda n: n[0].zfill(20), sans_accents(nom).lower())


def _sans_marques(nom: str) -> str:
    return sans_accents(nom).replace("œ", "oe").replace("Œ", "OE")
