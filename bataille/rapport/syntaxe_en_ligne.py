"""Dans un paragraphe : ce que Markdown avalerait à tort, et les insertions.

Chaque règle de markdown-it dit si elle reconnaît le texte à `etat.pos`, puis avance.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import accumulate

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline

POURCENTAGE = re.compile(r"(100|[1-9][0-9]?)\s?%")
# CommonMark refuse les espaces dans un chemin, et y prend les « \ » de Windows pour des codes.
_INSERTION = re.compile(
    r"""!\[(?P<legende> (?:[^\[\]] | \[[^\[\]]*\])* )\]
        (?: \((?P<cible> (?:[^()\n] | \([^()\n]*\))+ )\) | \[(?P<nom> [^\[\]]* )\] )?
        (?: \ ?\{:? (?P<reglages> [^{}\n]*? \b(?:width|height)\ *= [^{}\n]* ) \} )?""",
    re.VERBOSE,
)
_TITRE = re.compile(r'(?<=\s)"([^"]*)"$')
_DIMENSIONS = re.compile(r"\s=([\d%*]*(?:px)?)(?:[x×]([\d%*]*(?:px)?))?(?=\s|$)")
_REGLAGE = re.compile(r"""\b(width|height) *= *["']?([^\s"']+)""")
_ENTRE_CROCHETS = re.compile(
    r"""!\[\[ (?P<cible> [^\[\]|\n]+ \.[A-Za-z] [^\[\]|\n]*? )
        (?: \\?\| (?P<legende> [^\[\]|\n]*? ) )??
        (?: \\?\| (?P<width>\d+%?) (?:x(?P<height>\d+))? )? \]\] (?![(\[])""",
    re.VERBOSE,
)
_SIGNES_DE_PYTHON = re.compile(
    r"""__+                                                  # __init__ n'est pas en gras
      | (?<=[^\W_]|[)\]]) \*+ (?=[^\W_]|[(\[])               # ni le 3 de 2*3*4 en italique
      | (?<=[^\W_]|[)\]]) \[ (?=[^\[\]]*\]\((?!https?:|mailto:))  # ni tas[0](a.b) un lien
    """,
    re.VERBOSE,
)
_INITIALE = re.compile(r"(?<![\w)\]*])\*\*[^\W\d]+$")  # mais le P de **P**ile l'est
_FORMULE = re.compile(
    r"""\$\$ [^`]+? \$\$
      | \$ (?! \d[^$\\]*\ [a-zà]+\ [\d,.]+\$ )               # pas « de $5 à 10$ »
        (?: (?!\s) [^$`]* [^\s$`]                            # ni « 5 $ ou 6 $ »,
          | (?=[^$]*(?:\\[a-z]|\^)) [^$`]+                   # sauf autour de vrai LaTeX
        ) \$ (?![^\W_])                                      # ni « $HOME/$USER »
    """,
    re.VERBOSE,
)
_CHEMIN_DE_WINDOWS = re.compile(
    r"""(?<![\w\\])
        (?: (?:[A-Za-z]:|\.\.?|%\w+%) \\ (?!\\)              # C:\a  ..\a  %TEMP%\a
          | \\\\ (?=[\w.$-]+\\(?!\\))                        # \\serveur\a
          | \w+ (?=(?:\\_\w+)* \\ (?:[^\W_]|\*\.|_\w+\.\w))  # src\jeu  src\*.py
        )
        (?: [^\s\\`]+ (?:\ [^\s\\`:,;]+){0,2} \\ | \\ )*     # des dossiers, de trois mots au plus
    """,
    re.VERBOSE,
)
_BARRE = re.compile(r"\\(?:[_*](?=[\w.]))?")
_ETIQUETTE = re.compile(r"\S+( \d)? ?: ")
_SUITE_DE_PHRASE = re.compile(r"[(«\"*_\[\s]*(?:[a-zà-ÿœ`$]|\d+ \w)")  # ni majuscule, ni puce
_LIGNE_PLEINE = range(55, 125)  # les largeurs auxquelles un éditeur replie un paragraphe


def insertion(etat: StateInline, essai: bool) -> bool:
    """![légende](chemin "titre") insère une image, du code ou un texte.

    Sa taille s'écrit "50 %" à la place du titre, =400x200 après le chemin, ou {width=50%}.
    """
    trouve = _INSERTION.match(etat.src, etat.pos, etat.posMax)
    if not trouve:
        return False
    nom = normalizeReference(trouve["nom"] or trouve["legende"])
    cible = trouve["cible"] or etat.env.get("references", {}).get(nom, {}).get("href")
    if not cible:
        return False
    legende, taille = trouve["legende"], dict(_REGLAGE.findall(trouve["reglages"] or ""))
    if dimensions := _DIMENSIONS.search(cible):
        taille.update(width=dimensions[1].strip("*"), height=(dimensions[2] or "").strip("*"))
    cible = _DIMENSIONS.sub("", cible).strip()
    if titre := _TITRE.search(cible):
        if POURCENTAGE.fullmatch(titre[1]):
            taille["width"] = titre[1]
        else:
            legende += f" {titre[1]}"
    cible = _TITRE.sub("", cible).strip().strip('<>"')
    return _inserer(etat, essai, trouve, {"cible": cible, "legende": legende, **taille})


def insertion_entre_crochets(etat: StateInline, essai: bool) -> bool:
    """![[chemin|légende|400]], comme l'écrit Obsidian, qui range ses images où il veut."""
    trouve = _ENTRE_CROCHETS.match(etat.src, etat.pos, etat.posMax)
    if not trouve:
        return False
    return _inserer(etat, essai, trouve, {**trouve.groupdict(""), "facultative": "oui"})


def _inserer(
    etat: StateInline, essai: bool, trouve: re.Match[str], attributs: dict[str, str]
) -> bool:
    if not essai:
        jeton = etat.push("insertion", "", 0)
        jeton.attrs.update(attributs)
        jeton.meta = {"decalage": etat.src.count("\n", 0, etat.pos)}
    etat.pos = trouve.end()
    return True


def signes_de_python(etat: StateInline, essai: bool) -> bool:
    if etat.src[etat.pos] == "*" and _INITIALE.search(etat.src, max(0, etat.pos - 30), etat.pos):
        return False
    return _garder(etat, essai, _SIGNES_DE_PYTHON)


def dollar(etat: StateInline, essai: bool) -> bool:
    """Un « $ » qui n'ouvre pas une formule reste un dollar."""
    if etat.src[etat.pos] != "$" or _FORMULE.match(etat.src, etat.pos, etat.posMax):
        return False
    return _garder(etat, essai, re.compile(r"\$"))


def chemin_de_windows(etat: StateInline, essai: bool) -> bool:
    """Dans un chemin, « \\ » sépare deux noms au lieu de protéger un signe."""
    if etat.src[etat.pos] != "\\" or etat.pos not in _dans_un_chemin(etat.src):
        return False
    return _garder(etat, essai, _BARRE)


def repli(etat: StateInline, essai: bool) -> bool:
    """Une fin de ligne qui ne fait que replier un long paragraphe vaut une espace."""
    if etat.src[etat.pos] != "\n" or etat.pos not in _replis(etat.src):
        return False
    if not essai:
        etat.pending += " "
    etat.pos += 1
    return True


def _garder(etat: StateInline, essai: bool, motif: re.Pattern[str]) -> bool:
    trouve = motif.match(etat.src, etat.pos, etat.posMax)
    if not trouve:
        return False
    if not essai:
        etat.pending += trouve[0]
    etat.pos = trouve.end()
    return True


@lru_cache(maxsize=1)
def _dans_un_chemin(paragraphe: str) -> set[int]:
    return {n for chemin in _CHEMIN_DE_WINDOWS.finditer(paragraphe) for n in range(*chemin.span())}


@lru_cache(maxsize=1)
def _replis(paragraphe: str) -> set[int]:
    """Un paragraphe est replié si une ligne pleine s'y arrête au milieu d'une phrase.

    Toutes ses lignes pleines, celles où le mot suivant ne tenait plus, sont alors des replis.
    """
    lignes = paragraphe.split("\n")
    fins = accumulate(len(ligne) + 1 for ligne in lignes)
    coupures = {
        fin - 1: (ligne, suite.strip())
        for fin, ligne, suite in zip(fins, lignes, lignes[1:])
        if not ligne.endswith(("  ", ">"))
    }
    if not any(_en_pleine_phrase(*coupure) for coupure in coupures.values()):
        return set()
    # Une adresse ne se coupe pas ; et après une retouche, on ne replie pas tout à nouveau.
    pleine = 0.8 * max(len(re.sub(r"\S{40,}", "", ligne)) for ligne in lignes)
    return {
        position
        for position, (ligne, suite) in coupures.items()
        if len(ligne) + len(suite.partition(" ")[0]) >= pleine
    }


def _en_pleine_phrase(ligne: str, suite: str) -> bool:
    if len(ligne) not in _LIGNE_PLEINE or re.search(r"[.!?…]\W*$", ligne):
        return False
    if _ETIQUETTE.match(ligne) and _ETIQUETTE.match(suite):
        return False
    return ligne.endswith(",") or bool(_SUITE_DE_PHRASE.match(suite))
