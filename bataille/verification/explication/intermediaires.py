"""Reconnaître une fonction intermédiaire, qui ne fait qu'un geste pour une autre, comme `defiler`.

Quand une carte s'y déplace à tort, la ligne à corriger est celle qui l'a appelée.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ..execution.traceur import Code
from ..source.lieux import Lieu
from ..source.syntaxe import Instruction, blocs

# Un intermédiaire est court. Plus haute, cette borne ne change aucune ligne citée dans le corpus.
_LIGNES_MAX = 7
_GESTES_MAX = 2  # fautifs/bataille_payee_au_mauvais_joueur.py en a un qui fait deux gestes


def instruction_de(lieu: Lieu, code: Code) -> Instruction:
    """Celle de cette ligne ; pour une ligne vide ou un commentaire, un `pass`."""
    par_ligne = code.programme.instructions(lieu.fichier)
    return par_ligne.get(lieu.ligne) or Instruction(ast.Pass())


def est_un_geste(instruction: Instruction, code: Code) -> bool:
    """Vrai si elle peut changer le contenu d'une liste, d'une pile ou d'une file."""
    return code.est_active(instruction, frozenset())


def est_dans_un_intermediaire(lieu: Lieu, code: Code) -> bool:
    autour = blocs(code.programme.sources[lieu.fichier], lieu.ligne)
    fonction = next((bloc for bloc in autour if isinstance(bloc, ast.FunctionDef)), None)
    if fonction is None:
        return False
    if lieu.fichier in code.programme.fournis or _a_deja_ete_essayee(fonction, code):
        return True
    corps = [instruction_de(Lieu(lieu.fichier, ligne), code) for ligne in _lignes_de(fonction)]
    if len(corps) > _LIGNES_MAX or any(map(_decide, corps)):
        return False
    return _ne_fait_que_transmettre(fonction, corps, code)


def _lignes_de(fonction: ast.FunctionDef) -> set[int]:
    """Celles où commence une instruction ; sa documentation n'en est pas une."""
    corps = fonction.body[1:] if ast.get_docstring(fonction) is not None else fonction.body
    return {un.lineno for bloc in corps for un in ast.walk(bloc) if isinstance(un, ast.stmt)}


def _a_deja_ete_essayee(fonction: ast.FunctionDef, code: Code) -> bool:
    return any(
        ligne == fonction.lineno and nom == fonction.name for _chemin, ligne, nom in code.sures
    )


def _decide(instruction: Instruction) -> bool:
    return isinstance(instruction.noeud, (ast.For, ast.While)) or instruction.ordonne


def _ne_fait_que_transmettre(
    fonction: ast.FunctionDef, corps: Sequence[Instruction], code: Code
) -> bool:
    gestes = sum(est_un_geste(instruction, code) for instruction in corps)
    parametres = len(fonction.args.args)
    if gestes:  # comme enfiler(self, carte)
        return len(corps) == 1 or (gestes <= _GESTES_MAX and parametres <= 2)
    calcule = any(instruction.ecrits for instruction in corps)
    return parametres <= 1 and not calcule  # comme est_vide(self)
