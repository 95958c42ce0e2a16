"""Les blocs qu'on tape sans les marques que Markdown attend. Chacun est une règle de markdown-it.

Une règle dit si un bloc commence à la ligne `debut` ; hors d'un `essai`, elle en fait des jetons.
"""

from __future__ import annotations

import codeop
import html
import re
import warnings
from collections.abc import Iterator
from itertools import takewhile

from markdown_it.rules_block import StateBlock, code, list_block, reference
from markdown_it.rules_block.table import escapedSplit

from .balises import BALISE, BLOCS, CONNUES

_COPIE_D_ECRAN = re.compile(r"[┌╔╭┏│║]|\+-{3,}\+|>>> ")
_ARBORESCENCE = re.compile(r"[├└](?!.*\]\()")
EN_TETE_PYTHON = r"(?:async |def |class |if |for |while |with |try\b).*:\s*(?:#.*)?$"
_INSTRUCTION = re.compile(
    rf"{EN_TETE_PYTHON}|(?:import|from|assert|del|global) |[\w.]+\(|\w[\w.,\[\] ]*[-+*/%]?="
)
_SUITE_DE_PYTHON = re.compile(
    r"\s|[)\]}]|@\w+$|(?:elif|else|except|finally)\b.*:|(?:return|break|continue|pass|raise)\b"
)
_COMMENTAIRE = re.compile(r"#(?!#)")
_PHRASE = re.compile(r"[*_«\"\s]*[A-ZÀ-ÝŒ][^\s=]*(?:\s[^\s=]+){2,}")
_FILET_DE_TABLEAU = re.compile(r":?[-–—=_]+:?")


def ecran(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Des cartes ou une console, collées sans ```, restent alignées jusqu'à la ligne vide."""
    return _aligner(etat, debut, limite, essai, _COPIE_D_ECRAN)


def arborescence(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """De même pour un arbre de fichiers, s'il n'est pas fait de liens."""
    return _aligner(etat, debut, limite, essai, _ARBORESCENCE)


def _aligner(
    etat: StateBlock, debut: int, limite: int, essai: bool, motif: re.Pattern[str]
) -> bool:
    if etat.is_code_block(debut) or not motif.match(_ligne(etat, debut).lstrip()):
        return False
    lignes = takewhile(
        lambda ligne: ligne and not ligne.lstrip().startswith(("#", "```", "![")),
        _lignes(etat, debut + 1, limite),
    )
    if not essai:
        _pousser_du_code(etat, debut, debut + 1 + len(list(lignes)), "")
    return True


def python_colle(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Au moins deux lignes de Python, avec les commentaires et les lignes vides qu'elles encadrent.

    « # Titre » reste un titre, sauf s'il touche la ligne de code qui le suit.
    """
    premiere = _ligne(etat, debut)
    if etat.is_code_block(debut) or re.match(r"\s*#(?![ !]*[a-zà-ÿ-])", premiere):
        return False
    marge = len(premiere) - len(premiere.lstrip())
    fin, precedente = debut, ""
    for numero, ligne in enumerate(_lignes(etat, debut, limite), start=debut):
        ligne = ligne[marge:] if ligne[:marge].isspace() else ligne
        en_attente = numero > fin and _COMMENTAIRE.match(precedente)
        suite = fin > debut and _SUITE_DE_PYTHON.match(ligne)
        if suite and not precedente and _est_de_la_prose(ligne.strip(), ""):
            break
        if suite or _est_du_python(ligne):
            fin = numero + 1
        elif not _COMMENTAIRE.match(ligne) and (ligne or en_attente):
            break
        precedente = ligne
    if fin - debut < 2:  # une ligne isolée, comme « x = 3 », se lit aussi bien dans le texte
        return False
    if not essai:
        _pousser_du_code(etat, debut, fin, "python")
    return True


def pre(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Entre <pre> et </pre>, les espaces et les lignes vides comptent."""
    if not re.match(r"(?i)\s*<pre\b", _ligne(etat, debut)):
        return False
    lignes = enumerate(_lignes(etat, debut, limite), start=debut + 1)
    fin = next((numero for numero, ligne in lignes if "</pre>" in ligne.lower()), 0)
    if fin and not essai:
        _pousser_du_code(etat, debut, fin, "")
        jeton = etat.tokens[-1]
        texte = re.sub(r"(?i)</?(?:pre|code)\b[^<>]*>", "", jeton.content)
        jeton.content = html.unescape(re.sub(r"(?i)<br ?/?>\n?", "\n", texte))
    return bool(fin)


def balise_de_bloc(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Revenu à la marge, un <h2> ou un <p> sort de la citation ou de la liste qui le précède."""
    balise = essai and BALISE.match(_ligne(etat, debut).lstrip())
    dehors = etat.parentType != "paragraph" or etat.sCount[debut] < etat.blkIndent
    return bool(balise and dehors and balise["nom"].lower() in BLOCS)


def retrait(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Un retrait marque du code, sauf devant une phrase (un alinéa), une balise ou une liste."""
    if not etat.is_code_block(debut):
        return False
    ligne = _ligne(etat, debut).strip()
    suivante = next(_lignes(etat, debut + 1, limite), "")
    balise = BALISE.match(ligne)
    if _est_de_la_prose(ligne, suivante) or (balise and balise["nom"].lower() in CONNUES):
        return False
    if not re.match(r"[-*] [^\W\d_]{2}", ligne):
        return code(etat, debut, limite, essai)
    marge, etat.blkIndent = etat.blkIndent, etat.sCount[debut]
    lue = list_block(etat, debut, limite, essai)
    etat.blkIndent = marge
    return lue


def tableau_sans_filet(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Des rangs l'un sous l'autre font un tableau, que le filet manque ou soit mal tapé."""
    rangs = takewhile(bool, map(_cases, _lignes(etat, debut, limite)))
    premiers = [next(rangs, []), next(rangs, [])]
    if etat.is_code_block(debut) or not all(premiers):
        return False
    if essai:
        return True
    etat.push("table_open", "table", 1).meta["libre"] = True
    for numero, cases in enumerate([*premiers, *rangs], start=debut):
        etat.line = numero + 1
        if numero == debut + 1 and all(map(_FILET_DE_TABLEAU.fullmatch, cases)):
            continue
        nom = "th" if numero == debut else "td"
        etat.push("tr_open", "tr", 1).map = [numero, numero + 1]
        for case in cases:
            etat.push(f"{nom}_open", nom, 1)
            jeton = etat.push("inline", "", 0)
            jeton.content, jeton.map, jeton.children = case, [numero, numero + 1], []
            etat.push(f"{nom}_close", nom, -1)
        etat.push("tr_close", "tr", -1)
    etat.push("table_close", "table", -1)
    return True


def adresse_nommee(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """« [nom]: adresse » ne s'efface que si un lien s'en sert."""
    nom = re.match(r"\s*(\[[^\[\]]+\]):", _ligne(etat, debut))
    if not nom or not re.search(f"(?i){re.escape(nom[1])}(?![:(])", etat.src):
        return False
    return reference(etat, debut, limite, essai)


def _ligne(etat: StateBlock, numero: int) -> str:
    return etat.getLines(numero, numero + 1, etat.blkIndent, False).rstrip()


def _lignes(etat: StateBlock, debut: int, limite: int) -> Iterator[str]:
    """Jusqu'à la fin de la liste ou de la citation en cours."""
    for numero in range(debut, limite):
        if etat.sCount[numero] < etat.blkIndent and not etat.isEmpty(numero):
            return
        yield _ligne(etat, numero)


def _pousser_du_code(etat: StateBlock, debut: int, fin: int, langage: str) -> None:
    jeton = etat.push("code_block", "code", 0)
    jeton.content = etat.getLines(debut, fin, etat.blkIndent, True)
    jeton.map, jeton.info = [debut, fin], langage
    etat.line = fin


def _est_du_python(ligne: str) -> bool:
    """Python l'analyse, sans l'exécuter ; un crochet peut y rester ouvert."""
    if not _INSTRUCTION.match(ligne):
        return False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            codeop.compile_command(ligne, symbol="exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _est_de_la_prose(ligne: str, suivante: str) -> bool:
    """Une majuscule, des mots, et une ponctuation, un style ou une suite qui revient à la marge."""
    indices = (
        ligne.rstrip('*_»"').rstrip().endswith((*".!?:…,",)),
        "**" in ligne or "`" in ligne,
        len(ligne.split()) > 10,
        suivante[:1].isalpha(),
    )
    return bool(_PHRASE.fullmatch(ligne)) and any(indices)


def _cases(ligne: str) -> list[str]:
    ligne = ligne.strip()
    hors_code = re.sub(r"`[^`]*`|\$[^$]*\$|<[^<>]*>", "", ligne)
    if not re.match(r"\|.*\||(?![#>`~]|[-*+] |\d+[.)] |.*\]\().* \| |[-–—: ]{2,}\|", hors_code):
        return []
    cases = [case.strip() for case in escapedSplit(ligne)]
    return cases[ligne.startswith("|") : len(cases) - (not cases[-1])]
