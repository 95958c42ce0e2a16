"""Ce qu'un groupe a déjà écrit du squelette, et ce qui l'arrête à une étape."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from difflib import get_close_matches

from ..causes import CAUSES
from ..execution.mouvements import Fin
from ..explication.erreurs import expliquer_au_mieux
from ..explication.origine_des_erreurs import hors_des_classes
from ..explication.redaction import expliquer_l_arret, rediger
from ..resultat import Faute
from ..source.lieux import Lieu, citer
from ..source.programme import A_ECRIRE, Programme
from ..source.syntaxe import arbre, nom_de

# Ce que jeu.py définit à chaque étape.
_NOMS = {
    **{"Pile": 1, "File": 2, "creer_jeu": 3, "distribuer": 3, "en_file": 3},
    **{"jouer_pli": 4, "jouer_bataille": 5, "Card": 1},
}
_SIGNATURES = ("creer_jeu()", "distribuer(jeu)", "en_file(pile)", "jouer_pli(tas1, tas2)")


class Obstacle(Exception):
    """Une faute, ou bien le texte de ce qui reste à faire."""

    def __init__(
        self, etape: int, quoi: str | Faute, lieux: Sequence[Lieu] = (), resume: str = ""
    ) -> None:
        self.etape, self.quoi, self.lieux, self.resume = etape, quoi, lieux[:1], resume


def suit_le_squelette(programme: Programme) -> bool:
    """Vrai si jeu.py garde des marques du sujet : ses titres, ses « raise », ou ses fonctions."""
    fichier = programme.module("jeu")
    texte = programme.sources[fichier] if fichier and fichier in programme.employes() else ""
    marques = len(re.findall(r"(?m)^# Étape \d : ", texte)) + len(A_ECRIRE.findall(texte))
    return marques > 1 or marques + sum(f"def {s}:" in texte for s in _SIGNATURES) >= 4


class Squelette:
    def __init__(self, programme: Programme) -> None:
        self.programme, self.fichier = programme, programme.module("jeu") or ""
        self._definitions = {
            noeud.name: (fichier, noeud)
            for principal in (programme.principal, self.fichier)  # main.py peut ne pas l'importer
            for fichier in programme._replace(principal=principal).employes()
            for noeud in arbre(programme.sources[fichier]).body
            if isinstance(noeud, (ast.FunctionDef, ast.ClassDef))
        }

    def definit(self, nom: str) -> bool:
        return nom in self._definitions

    def est_appelee(self, nom: str) -> bool:
        """Vrai si une autre fonction se sert de celle-ci."""
        autres = (noeud for sien, (_f, noeud) in self._definitions.items() if sien != nom)
        return any(nom_de(noeud) == nom for autre in autres for noeud in ast.walk(autre))

    def lignes(self, nom: str) -> list[Lieu]:
        """Celles de cette fonction ou de cette classe."""
        fichier, noeud = self._definitions[nom]
        return [Lieu(fichier, n, nom) for n in range(noeud.lineno, (noeud.end_lineno or 0) + 1)]

    def etape_de(self, lieux: Sequence[Lieu]) -> int:
        """Celle de la dernière définition du sujet qui précède ces lignes, dans jeu.py."""
        ligne = next((lieu.ligne for lieu in lieux if lieu.fichier == self.fichier), 0)
        avant = "\n".join(self.programme.sources[self.fichier].split("\n")[:ligne])
        noms = ["Pile", *re.findall(r"(?m)^(?:class|def) (\w+)", avant)]
        return [_NOMS[nom] for nom in noms if nom in _NOMS][-1]

    def exiger(self, nom: str) -> None:
        """Lève `Obstacle` si ce nom manque, ou si son code reste à écrire."""
        if not self.definit(nom):
            texte = f"Il manque {nom} dans {self.fichier}."
            for proche in get_close_matches(nom, sorted(self._definitions.keys() - _NOMS), 1, 0.5):
                texte += f" Si c'est devenu {proche}, rendez-lui son nom."
            raise Obstacle(_NOMS[nom], texte, resume=f"Il manque {nom}.")
        fichier, definition = self._definitions[nom]
        for noeud in ast.walk(definition):
            if isinstance(noeud, ast.FunctionDef) and all(map(_ne_fait_rien, noeud.body)):
                quoi = nom if noeud is definition else f"{nom}.{noeud.name}"
                raise self.a_ecrire(_NOMS[nom], Lieu(fichier, noeud.body[-1].lineno), quoi)

    def a_ecrire(self, etape: int, lieu: Lieu, quoi: str) -> Obstacle:
        ligne = citer(self.programme.sources, lieu)
        ou = ", à la place de cette ligne" if re.search(r"\b(?:raise|pass)\b", ligne) else ""
        return Obstacle(etape, f"À vous : écrivez {quoi}{ou}.\n{ligne}", [lieu])

    def raise_oublie(self, etape: int, lieu: Lieu) -> Obstacle:
        ligne = citer(self.programme.sources, lieu)
        return Obstacle(etape, f"Retirez cette ligne, une fois votre code écrit.\n{ligne}", [lieu])

    def arret(self, etape: int, fin: Fin, appelee: Sequence[Lieu] = ()) -> Obstacle:
        """L'obstacle qu'est cette fin, quand l'arbitre a lui-même appelé ces lignes."""
        appels = tuple(lieu for lieu in fin.appels if lieu.fichier in self.programme.sources)
        erreur = fin.erreur._replace(appels=appels) if fin.erreur else None
        if erreur and erreur.exception == "NotImplementedError" and appels:
            return self.raise_oublie(etape, appels[0])
        if fin.genre in ("empechee", "question") or (erreur and erreur.est_de_syntaxe):
            texte = f"L'exécution s'arrête, car {fin.raison}.\n" if fin.raison else ""
            texte += expliquer_l_arret(Fin(fin.genre, appels, erreur, fin.raison), self.programme)
            syntaxe = erreur and erreur.est_de_syntaxe
            resume = "Il y a une erreur de syntaxe." if syntaxe else "Rien n'a pu être vérifié."
            return Obstacle(etape, texte, appels, resume)
        explication = expliquer_au_mieux(erreur, [*appels, *appelee], self.programme)
        lieux = [
            *filter(None, [explication and explication.lieu]),
            *(hors_des_classes(erreur, self.programme) if erreur else appels),
        ]
        cle = (
            "plantage"
            if erreur
            else "arret_premature"
            if fin.genre == "normale"
            else "boucle_sans_fin"
        )
        lieux = list({lieu[:2]: lieu for lieu in lieux or appelee[:1]}.values())[:3]
        return Obstacle(etape, rediger(CAUSES[cle], lieux, self.programme, [], erreur, explication))


def _ne_fait_rien(instruction: ast.stmt) -> bool:
    constante = isinstance(instruction, ast.Expr) and isinstance(instruction.value, ast.Constant)
    return constante or isinstance(instruction, (ast.Pass, ast.Raise))
