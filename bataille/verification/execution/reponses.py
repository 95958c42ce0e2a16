"""Répondre aux questions du programme, comme quelqu'un qui veut voir une partie, et une seule."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ...outils.francais import sans_accents
from ..source.lieux import Lieu

_NOMS = ("Nord", "Sud", "Est", "Ouest")
_PASSE_PARTOUT = ("", "1", "o", "oui", "2", "32", "52", "y", "n", "non", "0", "O", "N", "yes")
_OUI_NON = re.compile(r"(?i)\b(o|oui|y|yes)\b.{0,30}?\b(n|non|no)\b")
_A_DECLINER = re.compile(r"rejou|recommenc|autre (?!tour)|nouvelle|again|another|ajout|quit|arret")
_MENU = re.compile(r"(?m)^\W*(\w) ?(?:[.):\]=-]|pour\b)|\b(\d) ?(?:[):=-]|pour\b)")
_TOUCHE = re.compile(r"""(?i)(?:tape[rz]?|sur|entre[rz]|press|type|enter) \W*(\w)\b(?!')""")
_COMPAREE = re.compile(r"""(?:[=!]=|\bin) *[(\[]?(?:["'](\w{1,12})["']|(\d{1,2})\b)""")


class Repondeur:
    """Une réponse qui ne mène à rien est remplacée par la suivante, à l'exécution d'après."""

    def __init__(self, imposees: Sequence[str], sources: dict[str, str]) -> None:
        self._imposees, self._sources = imposees, sources
        self.refus: Counter[Lieu] = Counter()
        self._possibles: dict[Lieu, list[str]] = {}
        self.commencer()

    def commencer(self) -> None:
        self.dialogue: list[tuple[Lieu, str]] = []
        self._noms = 0
        self._pauses: set[tuple[Lieu, str]] = set()  # elles reviennent à chaque pli
        self.devine = False  # une réponse a-t-elle été choisie sans certitude ?

    def repondre(self, site: Lieu, invite: str, ecran: str) -> str:
        """`ecran` est ce que le programme vient d'afficher."""
        if (site, invite) in self._pauses and len(self.dialogue) >= len(self._imposees):
            self.dialogue.append((site, ""))
            return ""
        question = invite if invite.strip(" >:\n") else ecran.rstrip().rpartition("\n")[2]
        simple = sans_accents(question).lower()
        if len(self.dialogue) < len(self._imposees):
            reponse = self._imposees[len(self.dialogue)]
        elif re.search(r"\b(?:(?:pre)?noms?|name|pseudo\w*|appel\w+)\b", simple) and not (
            self.refus[site] or _OUI_NON.search(question)
        ):
            reponse = _NOMS[self._noms % len(_NOMS)]
            self._noms += 1
        else:
            if site not in self._possibles:
                self._possibles[site] = self._envisager(site, question, simple, ecran + invite)
            possibles = self._possibles[site]
            reponse = possibles[self.refus[site] % len(possibles)]
            if not reponse and re.search(r"entree|enter|touche|appu", simple):
                self._pauses.add((site, invite))
            else:
                self.devine = True
        self.dialogue.append((site, reponse))
        return reponse

    def changer(self, la_derniere: bool) -> bool:
        """Change la dernière réponse, ou la moins changée ; False s'il n'y en a aucune."""
        sites = [site for site, _reponse in reversed(self.dialogue[len(self._imposees) :])]
        if sites:
            self.refus[sites[0] if la_derniere else min(sites, key=self.refus.__getitem__)] += 1
        return bool(sites)

    def _envisager(self, site: Lieu, question: str, simple: str, ecran: str) -> list[str]:
        reponses = []
        if oui_non := _OUI_NON.search(question):
            choix = oui_non[2] if _A_DECLINER.search(simple) else oui_non[1]
            reponses += [choix, choix.swapcase()]
        elif re.search(r"(?:nombre|combien|nb|many|number)\W.*(?:joueurs|players)", simple):
            reponses.append("2")
        elif tailles := re.findall(r"\b(?:32|52|54)\b", question):
            reponses += tailles
        elif sujet := re.search(r"(?:nombre|combien|nb|many|number)\W.*?(car|part|game|$)", simple):
            reponses += {"car": ["32", "52", "16"], "": ["5000"]}.get(sujet[1], ["1"])
        elif re.search(r"\bentree\b|press enter|une touche", simple):
            reponses.append("")
        reponses += _TOUCHE.findall(question)
        menu = [a or b for a, b in _MENU.findall(ecran[-600:])]
        reponses += menu if len(set(menu)) > 1 else []
        source = self._sources[site.fichier]
        suite = source.split("\n")[site.ligne - 1 : site.ligne + 8]
        comparees = [a or b for a, b in _COMPAREE.findall("\n".join(suite))]
        if variable := re.match(r"\s*(\w+) *=", suite[0]):  # elle peut servir bien plus loin
            comparees += re.findall(rf"""\b{variable[1]}\b\S* *[=!]= *["'](\w+)["']""", source)
        return list(dict.fromkeys([*reponses, "", *comparees, *_PASSE_PARTOUT]))
