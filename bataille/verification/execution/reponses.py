"""Répondre aux questions du programme, comme quelqu'un qui veut voir une partie, et une seule."""

from __future__ import annotations

import os
import re
from collections import Counter

from ...outils.francais import sans_accents
from ..options import Options
from ..source.lieux import Lieu
from .mouvements import Echange

ECRAN_RECENT = 600  # en caractères : on ne cherche un menu que juste avant la question
_LIGNES_SUIVANTES = 8  # celles, après un input, où l'on cherche à quoi sa réponse est comparée

_NOMS = ("Nord", "Sud", "Est", "Ouest")
_PASSE_PARTOUT = ("", "1", "o", "oui", "2", "32", "52", "y", "n", "non", "0", "O", "N", "yes")
_UN_NOM = re.compile(r"\b(?:(?:pre)?noms?|name|pseudo\w*|appel\w+)\b")
_UN_FICHIER = re.compile(r"\b(?:fichier|file(?:name)?)\b")
_DONNEES = (".txt", ".csv", ".json", ".dat")
_UNE_PAUSE = re.compile(r"entree|enter|touche|appu")
_COMBIEN = r"(?:nombre|combien|nb|many|number)\W"
# Selon ce que l'on compte. Un autre nombre est sans doute une limite de plis : on la veut large.
_QUANTITES = {"car": ["32", "52", "16"], "part": ["1"], "game": ["1"], "": ["5000"]}
_OUI_NON = re.compile(r"(?i)\b(o|oui|y|yes)\b.{0,30}?\b(n|non|no)\b")
_DES_CACHEES = re.compile(_COMBIEN + r".*(?:cachee|down\b|\bwars?\b|(?:par|cas de) bataille)")
_UN_JEU = re.compile(r"\b(?:32|52|54)\b")
_JEU_AU_MENU = re.compile(r"\b(\w)['\"]? ?(?:[.):\]=-]|pour\b)[^\d\n]{0,30}\b(32|52|54)\b")
_DES_CARTES = re.compile(_COMBIEN + r".*car|(?:taille|size).*(?:jeu|paquet|deck)|deck size")
_CHIFFRES_AU_CHOIX = re.compile(r"\b\d(?:(?:[ ,/]|ou|or)+\d\b)+")  # « 1, 2 ou 3 »
_A_DECLINER = re.compile(
    r"rejou|revanche|recommenc|autre (?!tour)|nouvelle|again|another|ajout|quit|arret"
)
_MENU = re.compile(r"(?m)^\W*(\w) ?(?:[.):\]=-]|pour\b)|\b(\d) ?(?:[):=-]|pour\b)")
_TOUCHE = re.compile(r"""(?i)(?:tape[rz]?|sur|entre[rz]|press|type|enter) \W*(\w)\b(?!')""")
_COMPAREE = re.compile(r"""(?:[=!]=|\bin) *[(\[]?(?:["'](\w{1,12})["']|(\d{1,2})\b)""")


class Repondeur:
    """Une réponse qui ne mène à rien est remplacée par la suivante, à l'exécution d'après."""

    def __init__(self, options: Options, sources: dict[str, str]) -> None:
        self._imposees, self._sources = options.reponses, sources
        self._cachees, self._jeu = options.cachees_de_la_regle, options.devoir.jeu_impose
        self.refus: Counter[Lieu] = Counter()
        self._possibles: dict[Lieu, list[str]] = {}
        self.commencer()

    def commencer(self) -> None:
        """Oublie le dialogue de l'exécution précédente, mais pas ses refus."""
        self.dialogue: list[Echange] = []
        self._noms_donnes = 0
        self._pauses: set[tuple[Lieu, str]] = set()  # elles reviennent à chaque pli

    def repondre(self, lieu: Lieu, invite: str, ecran: str) -> str:
        """`ecran` est ce que le programme vient d'afficher."""
        question = invite
        if not invite.strip(" >:\n"):  # un print l'a posée, juste avant
            question = ecran.rstrip().rpartition("\n")[2]
        if len(self.dialogue) < len(self._imposees):
            reponse, devinee = self._imposees[len(self.dialogue)], False
        elif (lieu, invite) in self._pauses:
            reponse, devinee = "", False
        else:
            reponse, devinee = self._choisir(lieu, question, ecran + invite)
            if not (reponse or devinee):
                self._pauses.add((lieu, invite))
        self.dialogue.append(Echange(lieu, question, reponse, devinee))
        return reponse

    def changer(self, la_derniere: bool) -> bool:
        """Change la dernière réponse, ou la moins changée ; False s'il n'y en a aucune."""
        choisies = self.dialogue[len(self._imposees) :]
        if not choisies:
            return False
        lieux = [echange.lieu for echange in reversed(choisies)]
        refuse = lieux[0] if la_derniere else min(lieux, key=lambda lieu: self.refus[lieu])
        self.refus[refuse] += 1
        return True

    def _choisir(self, lieu: Lieu, question: str, ecran: str) -> tuple[str, bool]:
        """La réponse, et si elle n'est que devinée."""
        simple = _simplifier(question)
        if _demande_un_nom(question) and not self.refus[lieu]:
            nom = _NOMS[self._noms_donnes % len(_NOMS)]
            self._noms_donnes += 1
            return nom, False
        if lieu not in self._possibles:
            self._possibles[lieu] = self._envisager(lieu, question, ecran)
        possibles = self._possibles[lieu]
        reponse = possibles[self.refus[lieu] % len(possibles)]
        return reponse, bool(reponse) or not _UNE_PAUSE.search(simple)

    def _envisager(self, lieu: Lieu, question: str, ecran: str) -> list[str]:
        """Les réponses à essayer, la plus vraisemblable d'abord."""
        reponses = [
            *([str(self._cachees)] if _DES_CACHEES.search(_simplifier(question)) else []),
            *(_pour_le_jeu(self._jeu, question, ecran) if self._jeu else []),
            *_d_apres_la_question(question),
            *_TOUCHE.findall(question),
            *_d_apres_le_menu(ecran),
            "",
            *_d_apres_le_code(self._sources[lieu.fichier], lieu.ligne),
            *_PASSE_PARTOUT,
        ]
        return list(dict.fromkeys(reponses))


def _simplifier(question: str) -> str:
    return sans_accents(question).lower()


def _demande_un_nom(question: str) -> bool:
    """Vrai pour celui d'un joueur, qui ne change rien à la partie."""
    simple = _simplifier(question)
    return bool(_UN_NOM.search(simple)) and not (
        _OUI_NON.search(question) or _UN_FICHIER.search(simple)
    )


def a_pu_regler_le_jeu(echange: Echange) -> bool:
    """Faux pour un nom, une pause ou une revanche, qui ne choisissent pas les cartes."""
    est_une_revanche = _A_DECLINER.search(_simplifier(echange.question)) and _OUI_NON.search(
        echange.question
    )
    return echange.devinee and not est_une_revanche


def _pour_le_jeu(jeu: str, question: str, ecran: str) -> list[str]:
    """Les réponses qui choisissent ce jeu, si c'est de lui que parle la question."""
    simple, cites = _simplifier(question), _UN_JEU.findall(question)
    if oui_non := _OUI_NON.search(question):
        est_voulu = jeu == "54" if "joker" in simple else jeu in cites
        return [oui_non[1 if est_voulu else 2]] if cites or "joker" in simple else []
    touches = {sien: touche for touche, sien in _JEU_AU_MENU.findall(ecran[-ECRAN_RECENT:])}
    if len(touches) > 1 and jeu in touches:
        return [touches[jeu]]
    if jeu in cites:
        return [jeu]
    if not _DES_CARTES.search(simple):
        return []
    return [str(int(jeu) // 2) if re.search(r"joueur|player|chac", simple) else jeu]


def _d_apres_la_question(question: str) -> list[str]:
    simple = _simplifier(question)
    if oui_non := _OUI_NON.search(question):
        oui, non = oui_non.groups()
        choix, autre = (non, oui) if _A_DECLINER.search(simple) else (oui, non)
        return [choix, choix.swapcase(), autre]
    if _UN_FICHIER.search(simple):
        noms = sorted(nom for nom in os.listdir() if nom.lower().endswith(_DONNEES))
        return [*noms, *(os.path.splitext(nom)[0] for nom in noms), _NOMS[0]]
    if re.search(_COMBIEN + r".*(?:joueurs|players)", simple):
        return ["2"]
    if tailles := _UN_JEU.findall(question):
        return tailles
    if chiffres := _CHIFFRES_AU_CHOIX.search(simple):
        return re.findall(r"[1-9]", chiffres[0])
    if sujet := re.search(_COMBIEN + r".*?(car|part|game|$)", simple):
        return _QUANTITES[sujet[1]]
    if re.search(r"\bentree\b|press enter|une touche", simple):
        return [""]
    return []


def _d_apres_le_menu(ecran: str) -> list[str]:
    """Ses touches, s'il en propose plusieurs."""
    touches = [en_tete or en_ligne for en_tete, en_ligne in _MENU.findall(ecran[-ECRAN_RECENT:])]
    return touches if len(set(touches)) > 1 else []


def _d_apres_le_code(source: str, ligne: int) -> list[str]:
    """Les mots et les nombres auxquels le programme compare ce qu'il lit à cette ligne."""
    lignes = source.split("\n")[ligne - 1 : ligne + _LIGNES_SUIVANTES]
    comparees = [mot or nombre for mot, nombre in _COMPAREE.findall("\n".join(lignes))]
    if variable := re.match(r"\s*(\w+) *=", lignes[0]):  # elle peut servir bien plus loin
        comparees += re.findall(rf"""\b{variable[1]}\b\S* *[=!]= *["'](\w+)["']""", source)
    return comparees
