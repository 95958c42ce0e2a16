"""La colonne « Clé » : elle dit de qui est une ligne, et ce que ses cases contenaient au départ.

On sait ainsi ce que le professeur a tapé, même dans une feuille ancienne, triée ou déjà lue.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from ...devoir.valeurs import simplifier
from ...outils.francais import lignes_inoffensives
from .. import tableur

NOM, EQUIPE, NOTE, COMMENTAIRE = "Groupe", "Équipe", "Note", "Commentaire"
NOTE_D_EQUIPE, COMMENTAIRE_D_EQUIPE = "Note d'équipe", "Commentaire d'équipe"
A_REVOIR, CLE = "À revoir", "Clé"
MODIFIABLES = (NOM, EQUIPE, NOTE, COMMENTAIRE, A_REVOIR, NOTE_D_EQUIPE, COMMENTAIRE_D_EQUIPE)
POUR_L_EQUIPE = re.compile(r"(?i)\s*[ée]quipe\s*:\s*")  # au début d'une note ou d'un commentaire
_LONGUEUR = 5  # d'un résumé
_D_EQUIPE, _D_ELEVE = "t", "s"  # devant un critère : tous les membres, ou un seul
_POINTS = re.compile(rf"([{_D_EQUIPE}{_D_ELEVE}])([0-9a-f]{{8}})([0-9a-f]{{{_LONGUEUR}}})")
_FORME = re.compile(rf"c(\w+)-(\d+)-(\d+)-([0-9a-f]+)((?:{_POINTS.pattern})*)")


class CaseDePoints(NamedTuple):
    par_equipe: bool  # le barème a pu changer depuis
    resume: str


class Cle(NamedTuple):
    classe: str
    eleve: int
    tirage: int  # le nombre de décisions qu'avait la classe
    travail: str  # un résumé de celui de l'élève
    reste: str  # un résumé des cases qui ne sont pas relues
    cases: Mapping[str, str]  # un résumé de chacune des autres, sauf les points
    points: Mapping[str, CaseDePoints]  # par `reperer` de leur titre

    def au_depart(self, titre: str) -> str:
        """Le résumé de cette case. Celle d'un critère ajouté depuis était vide."""
        if titre in self.cases:
            return self.cases[titre]
        points = self.points.get(reperer(titre))
        return points.resume if points else resumer("")

    def ecrire(self) -> str:
        resumes = [self.travail, self.reste, *(self.cases[titre] for titre in MODIFIABLES)]
        for repere, (par_equipe, resume) in self.points.items():
            resumes += [_D_EQUIPE if par_equipe else _D_ELEVE, repere, resume]
        return f"c{self.classe}-{self.eleve}-{self.tirage}-{''.join(resumes)}"


def lire_la_cle(texte: str) -> Cle | None:
    forme = _FORME.fullmatch(texte)
    if not forme or len(forme[4]) != _LONGUEUR * (2 + len(MODIFIABLES)):
        return None
    travail, reste, *cases = re.findall("." * _LONGUEUR, forme[4])
    points = {
        repere: CaseDePoints(genre == _D_EQUIPE, resume)
        for genre, repere, resume in _POINTS.findall(forme[5])
    }
    par_titre = dict(zip(MODIFIABLES, cases))
    return Cle(forme[1], int(forme[2]), int(forme[3]), travail, reste, par_titre, points)


def reperer(titre: str) -> str:
    """Ce qui désigne la colonne d'un critère dans une clé, quel que soit son rang."""
    return f"{zlib.crc32(simplifier(titre).encode(errors='replace')):08x}"


def resumer(*cases: str) -> str:
    """Le même avant et après un tableur, qui change blancs, nombres et lettres rares."""
    textes = []
    for case in cases:
        texte = tableur.sans_protection(" ".join(lignes_inoffensives(case.expandtabs()).split()))
        if re.fullmatch(r"\d{1,9}([.,]\d+)?", texte):
            texte = repr(float(texte.replace(",", ".")))
        textes.append(texte.encode("cp1252", "replace"))
    somme = zlib.crc32(b"\n".join(sorted(filter(None, textes))))
    return f"{somme:08x}"[:_LONGUEUR]
