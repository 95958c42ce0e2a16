"""Les caractères que les polices n'ont pas : signalés, et remplacés par leur numéro."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import lister
from ..outils.lecteur import decoder
from .compilateur_typst import CompilateurTypst
from .dossier import Dossier, Image

ABSENTS_MAX = 100
LIEUX_CITES = 5


def remplacer_les_absents(
    arbre: Any, dossier: Dossier, compilateur: CompilateurTypst
) -> tuple[Any, list[str]]:
    """L'arbre prêt à imprimer, et un avertissement par caractère remplacé."""
    dessins = [(image, _texte_du_dessin(image)) for image in dossier.images]
    texte = "".join(_chaines(arbre))
    tous = dict.fromkeys(texte + "".join(mots for _image, mots in dessins))
    douteux = [c for c in tous if not (" " <= c <= "~" or c in "\n\t")]
    absents = list(islice(compilateur.absents(douteux), ABSENTS_MAX + 1))

    avertissements = []
    for absent in absents:
        cause = f"le caractère « {absent} » ({_numero(absent)}) manque aux polices"
        if absent in texte:
            avertissements.append(f"{_lieux(absent, dossier)} : {cause} ; son numéro le remplace")
        avertissements += [
            f"ligne {image.ligne} : dans l'image « {image.chemin} », {cause}"
            for image, mots in dessins
            if absent in mots
        ]
    if len(absents) > ABSENTS_MAX:
        raise ErreurBataille(
            f"plus de {ABSENTS_MAX} caractères différents manquent aux polices, à commencer par :"
            f"\n{avertissements[0]}"
        )
    return _traduire(arbre, {ord(c): f"[{_numero(c)}]" for c in absents}), avertissements


def _numero(caractere: str) -> str:
    return f"U+{ord(caractere):04X}"


def _lieux(caractere: str, dossier: Dossier) -> str:
    lieux = [ligne.lieu for ligne in dict.fromkeys(dossier.lignes) if caractere in ligne.texte]
    if not lieux:  # il est écrit en « %XX » ou en « &#N; »
        return "dans une adresse ou une entité HTML"
    return lister(lieux[:LIEUX_CITES] + ["ailleurs"] * (len(lieux) > LIEUX_CITES))


def _texte_du_dessin(image: Image) -> str:
    """Un SVG écrit son texte avec nos polices, lui aussi."""
    if not image.est_un_dessin:
        return ""
    textes = re.findall(r"(?s)<text\b.*?</text>", decoder(image.contenu))
    return html.unescape(re.sub(r"<[^<>]*>|\s", "", "".join(textes)))


def _chaines(noeud: Any) -> Iterator[str]:
    if isinstance(noeud, str):
        yield noeud
    elif isinstance(noeud, (list, dict)):
        for enfant in noeud.values() if isinstance(noeud, dict) else noeud:
            yield from _chaines(enfant)


def _traduire(noeud: Any, table: dict[int, str]) -> Any:
    if isinstance(noeud, dict):
        return {cle: _traduire(valeur, table) for cle, valeur in noeud.items()}
    if isinstance(noeud, list):
        return [_traduire(enfant, table) for enfant in noeud]
    return noeud.translate(table) if isinstance(noeud, str) else noeud
