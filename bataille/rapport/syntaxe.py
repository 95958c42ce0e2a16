"""Le Markdown du rapport : CommonMark et ses tableaux, moins ce qui avalerait du texte."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# CommonMark refuse les espaces dans un chemin, et y prend les « \ » de Windows pour des codes.
_INSERTION = re.compile(
    r"""!\[(?P<legende> (?:[^\[\]] | \[[^\[\]]*\])* )\]
        \((?P<cible> (?:[^()\n] | \([^()\n]*\))+ )\)""",
    re.VERBOSE,
)
_PRECISION = re.compile(r'(?<=\s)"([^"]*)"$')
# __init__ n'est pas en gras, ni le 3 de 2*3*4 en italique.
_SIGNES_DE_PYTHON = re.compile(r"__+|(?<=[^\W_]|[)\]])\*+(?=[^\W_]|[(\[])")
_COPIE_D_ECRAN = re.compile(r"[┌╔╭┏│║]|\+-{3,}\+|>>> ")

# « ##Titre » ou « -mot », une espace insécable tapée avec AltGr, la puce d'un traitement de texte.
_RETOUCHES = (
    (r"^(#{2,6})(?=\w)", r"\1 "),
    (r"^( *(?:#{1,6}|[-*+]|\d+[.)]))[\u00a0\u202f]", r"\1 "),
    (r"^(\s*)(?:[•–]\s|[•-](?=[^\W\d_]{2}))", r"\1- "),
)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """« actions[0](x) » n'est pas un lien."""
        return bool(re.match(r"(?i)https?://|mailto:", url))


def analyseur() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False, "maxNesting": 50})
    markdown.enable(["table", "strikethrough"])
    markdown.disable(["reference", "entity"])  # « [Nord]: pile » disparaîtrait
    markdown.inline.ruler.at("image", _insertion)
    markdown.inline.ruler.before("emphasis", "python", _signes_de_python)
    markdown.block.ruler.before("table", "ecran", _ecran, {"alt": ["paragraph"]})
    return markdown


def lire_les_blocs(markdown: MarkdownIt, lignes: list[str]) -> list[Token]:
    """Une première lecture repère le code, le seul texte auquel on ne retouche rien."""
    code: set[int] = set()
    for jeton in markdown.parse("\n".join(lignes)):
        if jeton.map and jeton.tag == "code":
            code.update(range(*jeton.map))
    retouchees = (ligne if n in code else _retoucher(ligne) for n, ligne in enumerate(lignes))
    return markdown.parse("\n".join(retouchees))


def _retoucher(ligne: str) -> str:
    for motif, remplacement in _RETOUCHES:
        ligne = re.sub(motif, remplacement, ligne)
    return ligne


def _insertion(etat: StateInline, essai: bool) -> bool:
    """![légende](chemin "précision") insère une image, du code ou un texte."""
    trouve = _INSERTION.match(etat.src, etat.pos, etat.posMax)
    if not trouve:
        return False
    if not essai:
        cible = trouve["cible"].strip()
        precision = _PRECISION.search(cible)
        jeton = etat.push("image", "img", 0)
        jeton.content = trouve["legende"]
        jeton.meta = {
            "chemin": _PRECISION.sub("", cible).strip().strip('<>"'),
            "precision": precision[1] if precision else "",
            "decalage": etat.src.count("\n", 0, etat.pos),
        }
    etat.pos = trouve.end()
    return True


def _signes_de_python(etat: StateInline, essai: bool) -> bool:
    trouve = _SIGNES_DE_PYTHON.match(etat.src, etat.pos, etat.posMax)
    if not trouve:
        return False
    if not essai:
        etat.pending += trouve[0]
    etat.pos = trouve.end()
    return True


def _ecran(etat: StateBlock, debut: int, limite: int, essai: bool) -> bool:
    """Des cartes ou une console, collées sans ```, restent alignées jusqu'à la ligne vide."""

    def ligne(numero: int) -> str:
        return etat.src[etat.bMarks[numero] + etat.tShift[numero] : etat.eMarks[numero]]

    if etat.is_code_block(debut) or not _COPIE_D_ECRAN.match(ligne(debut)):
        return False
    if not essai:
        fin = debut + 1
        while fin < limite and ligne(fin) and not ligne(fin).startswith(("#", "```", "![")):
            if etat.sCount[fin] < etat.blkIndent:
                break
            fin += 1
        jeton = etat.push("code_block", "code", 0)
        jeton.content = etat.getLines(debut, fin, etat.blkIndent, True)
        jeton.map = [debut, fin]
        etat.line = fin
    return True
