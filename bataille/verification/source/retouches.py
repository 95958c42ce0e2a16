"""Les petites retouches qui réparent les étourderies courantes : un signe, un nom, un retrait.

On les essaie sur une copie : celle qui fait réussir l'étape désigne la ligne et la faute.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Callable, NamedTuple

from ...devoir.devoir import Noms
from .blocs import Bloc, derniere, lire_les_blocs
from .lieux import Lieu
from .noms_des_methodes import AJOUTER, MESURER, RETIRER, noms_possibles
from .syntaxe import nom_de

_REPETEES = ("couleur", "couples", "parentheses", "textes_compares", "une_par_une", "oubli")
_VIDES = ("[]", "Pile()", "File()", "0")
_UN_ET_DEUX = str.maketrans("12", "21")
_LETTRES_JUMELLES = str.maketrans("abABxyuvij", "baBAyxvuji")
_SIGNES = {ast.Gt: ">", ast.Lt: "<", ast.GtE: ">=", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!="}
_AUTRES_SIGNES = {
    ">": ("<", ">="),
    "<": (">", "<="),
    ">=": (">", "<=", "<"),
    "<=": ("<", ">=", ">"),
    "==": ("!=",),
    "!=": ("==",),
}


class Remplacement(NamedTuple):
    """Un morceau d'une ligne, entre deux colonnes comptées en octets, comme le fait `ast`."""

    ligne: int
    debut: int
    fin: int
    texte: str


class Retouche(NamedTuple):
    sorte: str
    lieu: Lieu
    remplacements: Sequence[Remplacement]
    ancien: str = ""  # pour le conseil : ce qui est écrit, et ce qu'il faudrait
    nouveau: str = ""

    def lieux(self) -> list[Lieu]:
        """Sa ligne, puis les autres qu'elle change."""
        autres = [self.lieu._replace(ligne=un.ligne) for un in self.remplacements]
        return list(dict.fromkeys([self.lieu, *autres]))


def appliquer(retouche: Retouche, blocs: Sequence[Bloc]) -> list[Bloc] | None:
    """Les blocs, une fois retouchés ; None si ce n'est plus du Python."""
    lieux = retouche.lieux()
    rangs = [k for k, bloc in enumerate(blocs) if any(map(bloc.contient, lieux))]
    if retouche.sorte == "indenter" and blocs[rangs[0]].debut == retouche.lieu.ligne:
        rangs.insert(0, rangs[0] - 1)  # la ligne entre dans le bloc qui la précède
    premier, dernier = blocs[rangs[0]], blocs[rangs[-1]]
    lignes = list(premier.lignes)
    for ligne, debut, fin, texte in sorted(retouche.remplacements, reverse=True):
        octets = lignes[ligne - 1].encode()
        lignes[ligne - 1] = octets[:debut].decode() + texte + octets[fin:].decode()
    nouveaux = lire_les_blocs(premier.fichier, lignes, premier.debut, dernier.fin)
    if nouveaux is None:
        return None
    return [*blocs[: rangs[0]], *nouveaux, *blocs[rangs[-1] + 1 :]]


def proposer(blocs: Sequence[Bloc], noms: Noms) -> Iterator[Retouche]:
    """Celles de ces blocs, les plus parlantes d'abord : chacune seule, puis ses pareilles avec."""
    for chercher in _recherches(noms):
        for bloc in blocs:
            retouches = [une for noeud in _dans_l_ordre(bloc) for une in chercher(bloc, noeud)]
            yield from retouches
            yield from _ensemble(retouches)
    for bloc, suivant in zip(blocs, blocs[1:]):
        if bloc.lignes is suivant.lignes and bloc.noeud and suivant.noeud:
            yield from _indenter(suivant, bloc.noeud, suivant.noeud)


def _dans_l_ordre(bloc: Bloc) -> list[ast.stmt | ast.expr]:
    noeuds = [noeud for noeud in bloc.noeuds if isinstance(noeud, (ast.stmt, ast.expr))]
    # Avant Python 3.12, ce qui est dans une f-string n'a pas de position sûre.
    dans_un_texte = {n for un in noeuds if isinstance(un, ast.JoinedStr) for n in ast.walk(un)}
    noeuds = [noeud for noeud in noeuds if noeud not in dans_un_texte]
    return sorted(noeuds, key=lambda noeud: (noeud.lineno, noeud.col_offset))


def _ensemble(retouches: Sequence[Retouche]) -> Iterator[Retouche]:
    """Une étourderie se répète souvent pour l'autre joueur : on la répare partout à la fois."""
    groupes: dict[object, list[Retouche]] = {}
    for retouche in retouches:
        if retouche.sorte in _REPETEES or {retouche.ancien, retouche.nouveau} == {"<", ">"}:
            groupes.setdefault(retouche.sorte, []).append(retouche)
        elif retouche.sorte == "jumeau":
            ligne, nom = retouche.lieu.ligne, retouche.ancien
            # Ceux d'une ligne ; ceux d'un même nom sur deux lignes qui se suivent.
            for cle in (ligne, (nom, ligne), (nom, ligne - 1)):
                groupes.setdefault(cle, []).append(retouche)
    for groupe in groupes.values():
        if len(groupe) > 1:
            yield _reunir(groupe)


def _reunir(retouches: Sequence[Retouche]) -> Retouche:
    """La première, qui fait aussi le travail des autres."""
    remplacements = [un for retouche in retouches for un in retouche.remplacements]
    return retouches[0]._replace(remplacements=remplacements)


def _texte(bloc: Bloc, noeud: ast.stmt | ast.expr) -> str:
    """Ce qu'il a d'écrit sur sa première ligne."""
    fin = noeud.end_col_offset if derniere(noeud) == noeud.lineno else None
    return bloc.lignes[noeud.lineno - 1].encode()[noeud.col_offset : fin].decode()


def _reecrire(sorte: str, bloc: Bloc, noeud: ast.stmt | ast.expr, nouveau: str) -> Retouche:
    """La retouche qui met ce texte à la place de ce nœud, ou de sa première ligne."""
    ancien = _texte(bloc, noeud)
    fin = noeud.col_offset + len(ancien.encode())
    remplacement = Remplacement(noeud.lineno, noeud.col_offset, fin, nouveau)
    return Retouche(sorte, bloc.lieu(noeud.lineno), [remplacement], ancien, nouveau)


def _entre(
    sorte: str, bloc: Bloc, gauche: ast.expr, ancien: str, nouveau: str
) -> Iterator[Retouche]:
    """La retouche de l'opérateur qui suit `gauche` sur sa ligne."""
    ligne = derniere(gauche)
    debut = bloc.lignes[ligne - 1].encode().find(ancien.encode(), gauche.end_col_offset)
    if debut >= 0:
        remplacement = Remplacement(ligne, debut, debut + len(ancien), nouveau)
        yield Retouche(sorte, bloc.lieu(ligne), [remplacement], ancien, nouveau)


def _appel_de(noeud: ast.AST, noms: Collection[str]) -> ast.Call | None:
    """L'appel que fait cette instruction ou cette expression, s'il a l'un de ces noms."""
    appel = noeud.value if isinstance(noeud, ast.Expr) else noeud
    return appel if isinstance(appel, ast.Call) and nom_de(appel.func) in noms else None


def _parentheses(sans_argument: Collection[str], bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.Attribute) and noeud.attr in sans_argument:
        appelees = [un.func for un in bloc.noeuds if isinstance(un, ast.Call)]
        if noeud not in appelees and isinstance(noeud.ctx, ast.Load):
            yield _reecrire("parentheses", bloc, noeud, f"{_texte(bloc, noeud)}()")


def _return_oublie(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if not isinstance(noeud, ast.FunctionDef):
        return
    fin = noeud.body[-1]
    affichage = _appel_de(fin, ["print"])
    if affichage and len(affichage.args) == 1:
        yield _reecrire("print", bloc, fin, f"return {_texte(bloc, affichage.args[0])}")
    elif isinstance(fin, ast.Expr):
        yield _reecrire("return", bloc, fin, f"return {_texte(bloc, fin)}")
    elif isinstance(fin, ast.Raise) and fin.exc:
        yield _reecrire("raise", bloc, fin, f"return {_texte(bloc, fin.exc)}")
    elif isinstance(fin, ast.Assign):
        yield _reecrire("return", bloc, fin, f"return {_texte(bloc, fin.value)}")


def _affectation(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.Expr) and (lu := re.match(r"([\w.]+) *==(.*)", _texte(bloc, noeud))):
        yield _reecrire("affectation", bloc, noeud, f"{lu[1]} ={lu[2]}")._replace(ancien=lu[1])


def _dans_la_boucle(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, (ast.For, ast.While)) and len(noeud.body) > 1:
        fin = noeud.body[-1]
        sorte = "return_dans_la_boucle" if isinstance(fin, ast.Return) else "desindenter"
        yield _aligner(sorte, bloc, fin, noeud)


def _dans_le_dernier_cas(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.If) and len(cas := noeud.orelse or noeud.body) > 1:
        yield _aligner("hors_du_cas", bloc, cas[-1], noeud)


def _aligner(sorte: str, bloc: Bloc, fin: ast.stmt, autour: ast.stmt) -> Retouche:
    """La retouche qui sort d'une boucle ou d'un test sa dernière instruction."""
    entete = bloc.lignes[autour.lineno - 1]
    colonne = len(entete) - len(entete.lstrip())  # pour un elif, col_offset varie avec Python
    lignes = range(fin.lineno, derniere(fin) + 1)
    retraits = [Remplacement(ligne, colonne, fin.col_offset, "") for ligne in lignes]
    return Retouche(sorte, bloc.lieu(fin.lineno), retraits)


def _hors_de_la_boucle(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    for corps in (getattr(noeud, "body", []), getattr(noeud, "orelse", [])):
        if isinstance(corps, list):
            for avant, apres in zip(corps, corps[1:]):
                yield from _indenter(bloc, avant, apres)


def _indenter(bloc: Bloc, boucle: ast.stmt, suivante: ast.stmt) -> Iterator[Retouche]:
    simple = isinstance(suivante, (ast.Expr, ast.Assign, ast.AugAssign))
    if simple and isinstance(boucle, (ast.For, ast.While)):
        dernier = boucle.body[-1]
        retrait = bloc.lignes[dernier.lineno - 1][: dernier.col_offset]
        remplacement = Remplacement(suivante.lineno, 0, suivante.col_offset, retrait)
        yield Retouche("indenter", bloc.lieu(suivante.lineno), [remplacement])


def _if_ou_while(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.If) and _texte(bloc, noeud).startswith("if"):
        yield _reecrire("while", bloc, noeud, "while" + _texte(bloc, noeud)[len("if") :])


def _if_ou_elif(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    corps = getattr(noeud, "body", [])
    for avant, apres in zip(corps, corps[1:]) if isinstance(corps, list) else ():
        if isinstance(avant, ast.If) and isinstance(apres, ast.If):
            yield _reecrire("elif", bloc, apres, "el" + _texte(bloc, apres))


def _and_ou_or(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.BoolOp):
        ancien, nouveau = ("or", "and") if isinstance(noeud.op, ast.Or) else ("and", "or")
        chacun = [
            retouche
            for gauche in noeud.values[:-1]
            for retouche in _entre(nouveau, bloc, gauche, ancien, nouveau)
        ]
        yield from chacun
        if len(chacun) > 1:
            yield _reunir(chacun)


def _negation(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if not isinstance(noeud, (ast.If, ast.While)):
        return
    termes = noeud.test.values if isinstance(noeud.test, ast.BoolOp) else [noeud.test]
    chacun = []
    for terme in termes:
        if isinstance(terme, ast.UnaryOp) and isinstance(terme.op, ast.Not):
            chacun.append(_reecrire("not_en_trop", bloc, terme, _texte(bloc, terme.operand)))
        elif isinstance(terme, ast.Call):
            chacun.append(_reecrire("not_oublie", bloc, terme, f"not {_texte(bloc, terme)}"))
    yield from chacun
    if len(chacun) > 1:
        yield _reunir(chacun)


def _ce_qui_est_compare(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    """Compare les valeurs des deux cartes, et non leurs couleurs, leurs noms ou tout le couple."""
    if not isinstance(noeud, ast.Compare) or len(noeud.comparators) != 1:
        return
    termes = [noeud.left, noeud.comparators[0]]
    for sorte, ancien, nouveau in (
        ("couleur", r"(.+)\[1\]", r"\1[0]"),
        ("textes_compares", r"VALEURS\[(.+)\]", r"\1"),
        ("textes_compares", r"(.+)\.value", r"\1.i"),
        ("couples", r"([^\W\d]\w*(?:\[-\d\])?)", r"\1[0]"),
    ):
        lus = [(terme, re.fullmatch(ancien, _texte(bloc, terme))) for terme in termes]
        chacun = [_reecrire(sorte, bloc, terme, lu.expand(nouveau)) for terme, lu in lus if lu]
        if chacun:
            yield _reunir(chacun)


def _couleur_gardee(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    """Met la valeur d'une carte, et non sa couleur, dans une variable qui est comparée."""
    if not (isinstance(noeud, ast.Assign) and isinstance(noeud.value, ast.Subscript)):
        return
    tests = [un for un in bloc.noeuds if isinstance(un, ast.Compare)]
    comparees = [nom_de(terme) for test in tests for terme in (test.left, *test.comparators)]
    lu = re.fullmatch(r"(.+)\[1\]", _texte(bloc, noeud.value))
    if lu and nom_de(noeud.targets[0]) in comparees:
        yield _reecrire("couleur", bloc, noeud.value, f"{lu[1]}[0]")


def _signe(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.Compare) and type(noeud.ops[0]) in _SIGNES:
        ancien = _SIGNES[type(noeud.ops[0])]
        for nouveau in _AUTRES_SIGNES[ancien]:
            yield from _entre("signe", bloc, noeud.left, ancien, nouveau)


def _bout_de_la_liste(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if not (isinstance(noeud, ast.Call) and isinstance(noeud.func, ast.Attribute)):
        return
    liste, methode = _texte(bloc, noeud.func.value), noeud.func.attr
    arguments = [_texte(bloc, argument) for argument in noeud.args]
    if methode == "insert" and len(arguments) == 2:
        yield _reecrire("bout", bloc, noeud, f"{liste}.append({arguments[1]})")
    elif methode == "pop":
        yield _reecrire("bout", bloc, noeud, f"{liste}.pop({'' if arguments == ['0'] else 0})")


def _indice_du_bout(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if not isinstance(noeud, ast.Subscript):
        return
    if lu := re.fullmatch(r"(self\.\w+)\[(0|-1)\]", _texte(bloc, noeud)):
        autre = -1 if lu[2] == "0" else 0
        yield _reecrire("indice", bloc, noeud, f"{lu[1]}[{autre}]")


def _jumeaux(bloc: Bloc) -> dict[str, str]:
    """Pour une variable d'un joueur, celle de l'autre : carte1 et carte2, a et b, x et y."""
    noms = {noeud.id for noeud in bloc.noeuds if isinstance(noeud, ast.Name)}
    noms |= {noeud.arg for noeud in bloc.noeuds if isinstance(noeud, ast.arg)}
    jumeaux = {}
    for nom in noms:
        possibles = [nom.translate(_UN_ET_DEUX), nom[:-1] + nom[-1].translate(_LETTRES_JUMELLES)]
        for jumeau in possibles:
            if jumeau != nom and jumeau in noms:
                jumeaux[nom] = jumeau
    return jumeaux


def _autre_joueur(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if noeud is not bloc.noeud:
        return
    jumeaux = _jumeaux(bloc)
    for nom in _dans_l_ordre(bloc):
        if isinstance(nom, ast.Name) and nom.id in jumeaux:
            yield _reecrire("jumeau", bloc, nom, jumeaux[nom.id])


def _ligne_oubliee(ajouts: Collection[str], bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    """Refait pour la carte de l'autre joueur l'ajout d'une carte."""
    appel = _appel_de(noeud, ajouts)
    if appel and isinstance(noeud, ast.Expr) and len(appel.args) == 1:
        jumeau = _jumeaux(bloc).get(nom_de(appel.args[0]))
        if jumeau:
            ajout = f"{_texte(bloc, appel.func)}({jumeau})"
            retouche = _reecrire("oubli", bloc, noeud, f"{_texte(bloc, noeud)}; {ajout}")
            yield retouche._replace(nouveau=jumeau)


def _une_par_une(ajouts: Collection[str], bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    """Sépare « enfiler(a, b) », « enfiler([a, b]) », « enfiler(a + b) » et « enfiler(a and b) »."""
    appel = _appel_de(noeud, ajouts)
    if not (appel and appel.args and isinstance(noeud, ast.Expr)):
        return
    cartes = appel.args
    if isinstance(cartes[0], (ast.List, ast.Tuple, ast.BinOp, ast.BoolOp)):
        enfants = ast.iter_child_nodes(cartes[0])
        cartes = [enfant for enfant in enfants if isinstance(enfant, ast.expr)]
    if len(cartes) == 2:
        une, autre = (_texte(bloc, carte) for carte in cartes)
        methode = _texte(bloc, appel.func)
        retouche = _reecrire("une_par_une", bloc, noeud, f"{methode}({une}); {methode}({autre})")
        yield retouche._replace(ancien=une, nouveau=autre)


def _ligne_en_trop(gestes: Collection[str], bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.Expr) and _appel_de(noeud, gestes):
        yield _reecrire("en_trop", bloc, noeud, "pass")
    elif isinstance(noeud, ast.Assign) and _texte(bloc, noeud.value) in _VIDES:
        yield _reecrire("remise_a_zero", bloc, noeud, "pass")
        if isinstance(noeud.targets[0], ast.Name):  # comme si elle était avant sa boucle
            nom = noeud.targets[0].id
            une_fois = f"{nom} = locals().get({nom!r}, {_texte(bloc, noeud.value)})"
            yield _reecrire("remise_a_zero_en_boucle", bloc, noeud, une_fois)


def _sortie_oubliee(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    """Quitte la fonction à la fin d'un cas qui devait conclure."""
    if isinstance(noeud, ast.If) and bloc.nom:
        for branche in (noeud.body, noeud.orelse):
            if branche and isinstance(branche[-1], ast.Expr):
                fin = branche[-1]
                yield _reecrire("sortie", bloc, fin, f"{_texte(bloc, fin)}; return")
    elif isinstance(noeud, ast.Break) and bloc.nom:
        yield _reecrire("break", bloc, noeud, "return")


def _nombre(bloc: Bloc, noeud: ast.AST) -> Iterator[Retouche]:
    if isinstance(noeud, ast.Constant) and isinstance(noeud.value, int):
        valeur = noeud.value
        voisins = [not valeur] if isinstance(valeur, bool) else [valeur - 1, valeur + 1]
        if valeur >= 8:  # un nombre de cartes, pris pour un nombre de tours ou l'inverse
            voisins += [valeur // 2, valeur * 2]
        for voisin in voisins:
            if voisin >= 0:
                yield _reecrire("nombre", bloc, noeud, str(voisin))


def _recherches(noms: Noms) -> Sequence[Callable[[Bloc, ast.AST], Iterator[Retouche]]]:
    ajouts = noms_possibles(noms, *AJOUTER) | {"append"}
    retraits = noms_possibles(noms, *RETIRER) | {"pop"}
    return (
        partial(_parentheses, retraits | noms_possibles(noms, *MESURER)),
        _return_oublie,
        _affectation,
        partial(_une_par_une, ajouts),
        _ce_qui_est_compare,
        _couleur_gardee,
        _and_ou_or,
        _if_ou_while,
        _if_ou_elif,
        _signe,
        _bout_de_la_liste,
        _indice_du_bout,
        _autre_joueur,
        _negation,
        partial(_ligne_en_trop, ajouts | retraits | {"remove"}),
        _dans_la_boucle,
        _hors_de_la_boucle,
        _dans_le_dernier_cas,
        partial(_ligne_oubliee, ajouts),
        _sortie_oubliee,
        _nombre,
    )
