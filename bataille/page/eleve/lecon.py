"""La leçon dans la page : son texte, puis ce que donne chaque cellule de code.

L'élève peut les modifier : elles ne tournent donc que dans un interpréteur qui ne resservira pas.
"""

from __future__ import annotations

import ast
import io
import json
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, Callable, NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...devoir.carnets import cellules_de_la_lecon
from ...devoir.texte import en_html
from ..annexes import deplier_les_bibliotheques
from ..fichiers_en_memoire import en_base64
from .sujet import devoir_choisi

AFFICHAGE_MAX = 100_000  # caractères par cellule : de quoi dessiner quelques centaines de plis


class Sortie(NamedTuple):
    """Ce que la page montre sous une cellule."""

    affichage: str
    valeur: str = ""  # celle de sa dernière ligne, en texte
    dessin: str = ""  # la même en SVG, en base 64, si elle sait se dessiner
    erreur: str = ""


class _Affichage(io.StringIO):
    def write(self, texte: str) -> int:
        if self.tell() + len(texte) > AFFICHAGE_MAX:
            raise ErreurBataille("cette cellule affiche trop de texte. Une boucle sans fin ?")
        return super().write(texte)


def lire(jeu: str, reglages: str = "") -> list[dict[str, str]]:
    """Chaque cellule : son `code`, ou le `html` de son texte. Rien n'est exécuté."""
    deplier_les_bibliotheques()
    return [
        {"code": source} if sorte == "code" else {"html": en_html(source, garder_les_retours=False)}
        for sorte, source in cellules_de_la_lecon(devoir_choisi(jeu, reglages), dans_la_page=True)
    ]


def executer(transmettre: Callable[[int, str], object], codes: Sequence[str]) -> None:
    """Transmet le rang de chaque cellule et sa `Sortie`, en JSON, dès qu'elle a fini."""
    variables: dict[str, Any] = {"__name__": "__main__", "input": _refuser_une_question}
    for rang, code in enumerate(codes):
        sortie = _essayer(code, f"<cellule {rang}>", variables)
        transmettre(rang, json.dumps(sortie._asdict()))


def _essayer(code: str, nom: str, variables: dict[str, Any]) -> Sortie:
    affichage = _Affichage()
    try:
        with redirect_stdout(affichage), redirect_stderr(affichage):
            valeur = _evaluer(code, nom, variables)
            texte = "" if valeur is None else repr(valeur)[:AFFICHAGE_MAX]
            dessin = _dessiner(valeur)
    except BaseException as erreur:  # exit() non plus n'arrête pas les cellules suivantes
        return Sortie(affichage.getvalue(), erreur=_expliquer(erreur, nom))
    return Sortie(affichage.getvalue(), texte, dessin)


def _evaluer(code: str, nom: str, variables: dict[str, Any]) -> object:
    """La valeur de sa dernière ligne, si c'est une expression, comme dans un carnet."""
    arbre = ast.parse(code, nom)
    derniere = ast.Expression(ast.Constant(None))
    if arbre.body and isinstance(fin := arbre.body[-1], ast.Expr):
        derniere = ast.Expression(fin.value)
        arbre.body.pop()
    exec(compile(arbre, nom, "exec", dont_inherit=True), variables)
    return eval(compile(ast.fix_missing_locations(derniere), nom, "eval"), variables)


def _dessiner(valeur: Any) -> str:
    if not hasattr(type(valeur), "_repr_svg_"):
        return ""
    return en_base64(valeur._repr_svg_().encode())


def _expliquer(erreur: BaseException, nom: str) -> str:
    """Le message de Python, après la ligne de cette cellule où l'erreur s'est produite."""
    appels = traceback.extract_tb(erreur.__traceback__)
    lignes = [appel.lineno for appel in appels if appel.filename == nom]
    if isinstance(erreur, SyntaxError):
        lignes.append(erreur.lineno)
        message = f"{type(erreur).__name__}: {erreur.msg}"
    elif isinstance(erreur, ErreurBataille):
        message = str(erreur)
    else:
        message = "".join(traceback.format_exception_only(type(erreur), erreur)).strip()
    return f"Ligne {lignes[-1]} : {message}" if lignes else message


def _refuser_une_question(_question: object = "") -> str:
    raise ErreurBataille("la leçon ne lit pas le clavier ; écrivez la valeur à la place de input()")
