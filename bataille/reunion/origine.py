"""Ce qui, dans un morceau, vient du sujet et non de l'élève."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from ..coeur.cartes import VALEURS
from ..devoir.devoir import Devoir
from ..devoir.gabarit import lire_le_modele
from ..devoir.squelette import modules_fournis, squelette
from ..verification.source.syntaxe import nom_de
from .morceaux import FONCTIONS, Morceau, code_de, couper, nom_affecte

# Ce que disaient les squelettes déjà distribués.
_ANCIENNES_CONSIGNES = (
    "Suivez les étapes dans l'ordre, en remplaçant chaque ligne « raise » par votre code.",
    "Après chacune, enregistrez, puis exécutez verifier.py.",
    "Chacun défile une carte de son tas, et on les affiche. La plus forte emporte les deux.",
    "Laissez d'abord de côté l'égalité. À l'étape 5, vous y appellerez jouer_bataille.",
    "Départage les joueurs : le gagnant enfile tout le tapis, où sont les cartes déjà posées.",
    "Une égalité peut en suivre une autre, et un tas peut se vider à tout moment.",
    "Annoncez ensuite le résultat.",
)


class Origine:
    """Le squelette d'un devoir et ses modules, avec chacun des jeux de cartes."""

    def __init__(self, devoir: Devoir) -> None:
        morceaux = [morceau for texte in set(_textes(devoir)) for morceau in couper(texte)]
        noeuds = [noeud for morceau in morceaux for noeud in morceau.noeuds]
        noeuds += [membre for un in noeuds if isinstance(un, ast.ClassDef) for membre in un.body]
        self._codes = set(map(code_de, noeuds))
        self._consignes = {sans_diese(note) for morceau in morceaux for note in morceau.notes}
        # Le modèle a aussi les phrases des autres réglages, et celles de la page.
        self._consignes.update(map(sans_diese, lire_le_modele("jeu.py.txt").split("\n")))
        self._consignes.update(_ANCIENNES_CONSIGNES, [""])
        self.noms = {morceau.nom or nom_affecte(morceau) for morceau in morceaux}

    def est_ecrit(self, morceau: Morceau) -> bool:
        """Vrai s'il a du code qui n'est ni celui du sujet, ni une place laissée vide."""
        return any(map(self._est_ecrit, morceau.noeuds))

    def est_du_sujet(self, morceau: Morceau) -> bool:
        """Faux aussi pour une fonction encore vide, si c'est l'élève qui l'a ajoutée."""
        a_un_nom_connu = not morceau.nom or morceau.nom in self.noms
        return all(code in self._codes for code in morceau.code) or (
            a_un_nom_connu and not self.est_ecrit(morceau)
        )

    def est_fourni(self, morceau: Morceau) -> bool:
        """Vrai pour du code que le sujet donne tout écrit, et qui n'a pas été retouché."""
        est_intact = bool(morceau.code) and all(code in self._codes for code in morceau.code)
        return est_intact and not reste_a_ecrire(morceau)

    def notes(self, morceau: Morceau) -> list[str]:
        """Celles de l'élève."""
        return [note for note in morceau.notes if sans_diese(note) not in self._consignes]

    def sans_les_consignes(self, morceau: Morceau) -> Morceau:
        """Le même, sans les lignes de commentaires qui viennent du sujet."""
        consignes = set(morceau.commentaires.values()) - set(self.notes(morceau))
        lignes = [ligne for ligne in morceau.lignes if ligne.strip() not in consignes]
        return morceau.recrit(lignes) or morceau

    def phrases(self, morceaux: Iterable[Morceau]) -> set[str]:
        """Les notes de l'élève, sous une forme qui se compare."""
        return {sans_diese(note) for morceau in morceaux for note in self.notes(morceau)}

    def _est_ecrit(self, noeud: ast.stmt) -> bool:
        if _tient_la_place(noeud) or code_de(noeud) in self._codes:
            return False
        if isinstance(noeud, ast.ClassDef):
            return any(map(self._est_ecrit, noeud.body))
        return not isinstance(noeud, FONCTIONS) or not all(map(_tient_la_place, noeud.body))


@lru_cache(maxsize=2)  # chaque choix de l'élève refait la réunion
def origine_de(devoir: Devoir) -> Origine:
    return Origine(devoir)


def reste_a_ecrire(morceau: Morceau) -> bool:
    """Vrai s'il a encore un « raise NotImplementedError »."""
    return any(
        isinstance(un, ast.Raise) and _tient_la_place(un) for un in morceau.tous_les_noeuds()
    )


def sans_diese(note: str) -> str:
    return " ".join(note.lstrip("# \t").split())


def _textes(devoir: Devoir) -> Iterator[str]:
    for jeu in VALEURS:
        variante = replace(devoir, jeu_impose=jeu)
        fournis = [module.code for module in modules_fournis(variante)]
        for texte in [*squelette(variante).values(), *fournis]:
            yield texte
            yield texte.replace("a_droite.rstrip()", "a_droite")  # la Card déjà distribuée


def _tient_la_place(noeud: ast.stmt) -> bool:
    """Vrai pour « raise NotImplementedError », « pass », « ... » ou une documentation."""
    if isinstance(noeud, ast.Raise) and noeud.exc:
        return nom_de(getattr(noeud.exc, "func", noeud.exc)) == "NotImplementedError"
    if isinstance(noeud, ast.Expr):
        return isinstance(noeud.value, ast.Constant)
    return isinstance(noeud, ast.Pass)
