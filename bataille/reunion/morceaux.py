"""Couper un texte, sans rien en perdre : chaque instruction part avec ses commentaires."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from ..outils.cellules import CELLULE
from ..verification.source.blocs import derniere, premiere
from ..verification.source.carnets import cellules
from ..verification.source.syntaxe import analyser

FONCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
TITRE_D_ETAPE = re.compile(r"# (Étape \d) : ")
_POUR_LA_MACHINE = r"# Devoir n° \w+ :|#!/|#.*\bcoding[:=]"
_REPERE = re.compile(rf"{re.escape(CELLULE)}\d+\]$|{TITRE_D_ETAPE.pattern}|{_POUR_LA_MACHINE}")


class Sorte(Enum):
    REPERE = auto()  # un titre, l'appel au vérificateur, la fin du texte : il ne voyage pas
    NOTE = auto()  # des commentaires que rien ne suit, ou un texte entre guillemets
    IMPORTATION = auto()
    DEFINITION = auto()  # une fonction ou une classe
    CONSTANTE = auto()
    ESSAI = auto()  # toute autre instruction, hors du programme principal
    PROGRAMME = auto()


@dataclass(eq=False)
class Morceau:
    sorte: Sorte
    blancs: list[str]  # les lignes vides qui le précèdent
    lignes: list[str]
    noeuds: list[ast.stmt] = field(default_factory=list)  # plusieurs, avec un « ; »
    nom: str = ""
    debut: int = 0  # le numéro de sa première ligne, dans le texte d'où viennent ses nœuds
    commentaires: dict[int, str] = field(default_factory=dict)  # par numéro de ligne

    @property
    def texte(self) -> str:
        return "\n".join(self.lignes)

    @cached_property
    def code(self) -> tuple[str, ...]:
        """Ce qu'il fait : ni les blancs, ni les commentaires, ni la documentation n'y sont."""
        return tuple(code_de(noeud) for noeud in self.noeuds if not est_un_texte(noeud))

    @cached_property
    def notes(self) -> list[str]:
        """Ses commentaires et les lignes de sa documentation, mises en commentaires."""
        notes = list(self.commentaires.items())
        for noeud in self.tous_les_noeuds():
            if isinstance(noeud, ast.Expr) and isinstance(noeud.value, ast.Constant):
                lignes = str(noeud.value.value).split("\n") if est_un_texte(noeud) else []
                notes += [(noeud.lineno, f"# {un.strip()}") for un in lignes if un.strip()]
        return [note for _numero, note in sorted(notes, key=lambda paire: paire[0])]

    @cached_property
    def lus(self) -> set[str]:
        """Les noms qu'il attend du reste du programme."""
        return set().union(*map(_noms_libres, self.noeuds))

    def tous_les_noeuds(self) -> Iterator[ast.AST]:
        return (un for noeud in self.noeuds for un in ast.walk(noeud))

    def est_une_classe(self) -> bool:
        return bool(self.noeuds) and isinstance(self.noeuds[0], ast.ClassDef)

    def ouvre_une_cellule(self) -> bool:
        return self.sorte is Sorte.REPERE and self.texte.startswith(CELLULE)

    def recrit(self, lignes: Sequence[str]) -> Morceau | None:
        """Le même, avec ces lignes ; None si elles ont une erreur de syntaxe."""
        (python,) = cellules("\n".join([f"{CELLULE}0]", *lignes]))  # il peut avoir des « magies »
        noeuds = analyser(python)
        if noeuds is None:
            return None
        commentaires = _commentaires(python)
        del commentaires[1]
        return replace(self, lignes=list(lignes), noeuds=noeuds, debut=2, commentaires=commentaires)

    def en_commentaire(self) -> Morceau:
        return note([f"# {ligne}".rstrip() for ligne in self.lignes], self.blancs)


def note(lignes: Sequence[str], blancs: Sequence[str] = ()) -> Morceau:
    """Un morceau fait de ces commentaires."""
    return Morceau(Sorte.NOTE, list(blancs), list(lignes), commentaires=dict(enumerate(lignes)))


def recoller(morceaux: Iterable[Morceau]) -> list[str]:
    """Leurs lignes."""
    return [ligne for morceau in morceaux for ligne in [*morceau.blancs, *morceau.lignes]]


def rassembler(morceaux: Sequence[Morceau]) -> Morceau:
    """Ces instructions en un seul morceau, à comparer ou à montrer."""
    lignes = recoller(morceaux)[len(morceaux[0].blancs) :] if morceaux else []
    noeuds = [noeud for morceau in morceaux for noeud in morceau.noeuds]
    commentaires = [un for morceau in morceaux for un in morceau.commentaires.values()]
    return Morceau(Sorte.PROGRAMME, [], lignes, noeuds, commentaires=dict(enumerate(commentaires)))


def couper(texte: str) -> list[Morceau]:
    """Ceux d'un fichier ou d'un carnet sans erreur de syntaxe. Le dernier est un repère vide."""
    noeuds: list[ast.stmt] = []
    commentaires: dict[int, str] = {}
    for cellule in cellules(texte):
        noeuds += analyser(cellule) or []
        commentaires.update(_commentaires(cellule))
    return _couper(dict(enumerate(texte.split("\n"), 1)), noeuds, commentaires)


def couper_la_classe(classe: Morceau) -> list[Morceau]:
    """Son en-tête, avec sa documentation, puis ses membres ; rien si elle tient sur une ligne."""
    noeud = classe.noeuds[0]
    assert isinstance(noeud, ast.ClassDef)
    lignes = dict(enumerate(classe.lignes, classe.debut))
    documentation = noeud.body[:1] if est_un_texte(noeud.body[0]) else []
    corps = noeud.body[len(documentation) :]
    if not corps or lignes[corps[0].lineno].encode()[: corps[0].col_offset].strip():
        return []
    fin = premiere(corps[0]) - 1
    fin_de_la_documentation = max(map(derniere, documentation), default=0)
    while lignes[fin].strip()[:1] in ("", "#") and fin > fin_de_la_documentation:
        fin -= 1
    entete = ast.ClassDef(**{**vars(noeud), "body": documentation})
    premier = _morceau(lignes, classe.debut, fin, [entete], classe.commentaires)
    suite = {numero: ligne for numero, ligne in lignes.items() if numero > fin}
    return [premier, *_couper(suite, corps, classe.commentaires)]


def _couper(
    lignes: Mapping[int, str], noeuds: Sequence[ast.stmt], commentaires: Mapping[int, str]
) -> list[Morceau]:
    morceaux = []
    debut = min(lignes)

    def fermer(fin: int, groupe: Sequence[ast.stmt] = ()) -> None:
        nonlocal debut
        morceaux.append(_morceau(lignes, debut, fin, groupe, commentaires))
        debut = fin + 1

    def fermer_les_notes(avant: int) -> None:
        if pleines := [numero for numero in range(debut, avant) if lignes[numero].strip()]:
            fermer(pleines[-1])

    def fermer_les_reperes(avant: int) -> None:
        for numero in range(debut, avant):
            if _REPERE.match(lignes[numero]):
                fermer_les_notes(numero)
                fermer(numero)

    for groupe in _par_ligne(noeuds):
        fermer_les_reperes(premiere(groupe[0]))
        fermer(_fin_des_commentaires(lignes, groupe), groupe)
    fermer_les_reperes(max(lignes) + 1)
    fermer_les_notes(max(lignes) + 1)
    fermer(max(lignes))
    return morceaux


def _par_ligne(noeuds: Sequence[ast.stmt]) -> list[list[ast.stmt]]:
    groupes: list[list[ast.stmt]] = []
    for noeud in noeuds:
        if groupes and derniere(groupes[-1][-1]) == noeud.lineno:
            groupes[-1].append(noeud)
        else:
            groupes.append([noeud])
    return groupes


def _fin_des_commentaires(lignes: Mapping[int, str], groupe: Sequence[ast.stmt]) -> int:
    """Les commentaires en retrait sous une instruction sont encore à elle."""
    marge = len(retrait(lignes[groupe[0].lineno]))
    fin = numero = derniere(groupe[-1])
    while (numero := numero + 1) in lignes:
        ligne = lignes[numero]
        if ligne.lstrip().startswith("#") and len(retrait(ligne)) > marge:
            fin = numero
        elif ligne.strip():
            break
    return fin


def _morceau(
    lignes: Mapping[int, str],
    debut: int,
    fin: int,
    noeuds: Sequence[ast.stmt],
    commentaires: Mapping[int, str],
) -> Morceau:
    blancs = []
    while debut <= fin and not lignes[debut].strip():
        blancs.append(lignes[debut])
        debut += 1
    numeros = range(debut, fin + 1)
    siennes = [lignes[numero] for numero in numeros]
    sorte, nom = _reconnaitre(noeuds, siennes)
    siens = {numero: commentaires[numero] for numero in numeros if numero in commentaires}
    return Morceau(sorte, blancs, siennes, list(noeuds), nom, debut, siens)


def _reconnaitre(noeuds: Sequence[ast.stmt], lignes: Sequence[str]) -> tuple[Sorte, str]:
    """Sa sorte et son nom. Seul le projet entier dira si une affectation est une constante."""
    if not noeuds:
        if lignes and not _REPERE.match(lignes[0]):
            return Sorte.NOTE, ""
        titre = TITRE_D_ETAPE.match("".join(lignes))
        return Sorte.REPERE, titre[1] if titre else ""
    if isinstance(noeuds[0], (*FONCTIONS, ast.ClassDef)):
        return Sorte.DEFINITION, noeuds[0].name
    if all(isinstance(noeud, (ast.Import, ast.ImportFrom)) for noeud in noeuds):
        return Sorte.IMPORTATION, ""
    return Sorte.NOTE if all(map(est_un_texte, noeuds)) else Sorte.ESSAI, ""


def _commentaires(python: str) -> dict[int, str]:
    commentaires = {}
    with suppress(tokenize.TokenError, SyntaxError):
        for mot in tokenize.generate_tokens(io.StringIO(python).readline):
            if mot.type == tokenize.COMMENT:
                commentaires[mot.start[0]] = mot.string.rstrip()
    return commentaires


def retrait(ligne: str) -> str:
    return ligne[: len(ligne) - len(ligne.lstrip(" \t"))]


def est_un_texte(noeud: object) -> bool:
    """Vrai pour un texte seul entre guillemets : une documentation, ou un long commentaire."""
    valeur = noeud.value if isinstance(noeud, ast.Expr) else None
    return isinstance(valeur, ast.Constant) and isinstance(valeur.value, str)


def code_de(noeud: ast.AST) -> str:
    """Un texte que deux nœuds partagent s'ils ne diffèrent que par leur documentation."""
    mots = []
    valeurs: list[object] = [noeud]
    for valeur in valeurs:  # la liste s'allonge pendant qu'on la parcourt
        if isinstance(valeur, ast.AST):
            mots.append(type(valeur).__name__)
            valeurs += [enfant for _champ, enfant in ast.iter_fields(valeur)]
        elif isinstance(valeur, list):
            enfants = [enfant for enfant in valeur if not est_un_texte(enfant)]
            mots.append(f"[{len(enfants)}]")
            valeurs += enfants
        else:
            mots.append(hex(valeur) if type(valeur) is int else repr(valeur))
    return " ".join(mots)


def nom_affecte(morceau: Morceau) -> str:
    """« x », pour « x = … » ; pour tout autre morceau, rien."""
    if len(morceau.noeuds) != 1 or not isinstance(morceau.noeuds[0], (ast.Assign, ast.AnnAssign)):
        return ""
    noeud = morceau.noeuds[0]
    cibles = noeud.targets if isinstance(noeud, ast.Assign) else [noeud.target]
    return cibles[0].id if len(cibles) == 1 and isinstance(cibles[0], ast.Name) else ""


def noms_affectes(noeuds: Iterable[ast.AST]) -> set[str]:
    return {un.id for un in noeuds if isinstance(un, ast.Name) and isinstance(un.ctx, ast.Store)}


def _noms_libres(noeud: ast.AST) -> set[str]:
    if isinstance(noeud, ast.ClassDef):
        return set().union(*map(_noms_libres, ast.iter_child_nodes(noeud)))
    noms = {un.id for un in ast.walk(noeud) if isinstance(un, ast.Name)}
    if not isinstance(noeud, FONCTIONS):
        return noms
    return noms - noms_locaux(noeud)


def noms_locaux(fonction: ast.AST) -> set[str]:
    noeuds = list(ast.walk(fonction))
    locaux = noms_affectes(noeuds) | {un.arg for un in noeuds if isinstance(un, ast.arg)}
    globaux = {nom for un in noeuds if isinstance(un, ast.Global) for nom in un.names}
    return locaux - globaux
