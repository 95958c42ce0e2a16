"""Lire et écrire un tableau qui passe par un tableur."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Callable, List, NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.extras import est_installe
from ..outils.francais import sans_accents
from ..outils.lecteur import MEGAOCTET, decoder

CLASSEURS = (".xlsx", ".ods", ".xls")
TAILLE_MAX = 10 * MEGAOCTET
# Ce qu'un tableur prendrait pour une formule, un nombre ou une date.
_PAS_DU_TEXTE = re.compile(r"'*\s*[=+\-@]|'*\s*\d[\d\WeE]*$")
Lignes = List[List[str]]


class Tableau(NamedTuple):
    titres: list[str]
    lignes: Lignes  # de la même longueur que les titres
    avant: Lignes  # ce qui est écrit au-dessus des titres


def trouver(
    contenu: bytes, nom: str, sont_les_titres: Callable[[list[str]], object]
) -> Tableau | None:
    """Le premier tableau de ce fichier qui a de tels titres."""
    for lignes in lectures(contenu, nom):
        if tableau := sous(lignes, sont_les_titres):
            return tableau
    return None


def sous(lignes: Lignes, sont_les_titres: Callable[[list[str]], object]) -> Tableau | None:
    """Ce qui suit la première ligne dont les cases, passées par `simplifier`, conviennent."""
    for rang, ligne in enumerate(lignes):
        if sont_les_titres(list(map(simplifier, ligne))):
            return Tableau(ligne, lignes[rang + 1 :], lignes[:rang])
    return None


def lectures(contenu: bytes, nom: str) -> list[Lignes]:
    """Les onglets d'un classeur, ou un texte coupé à chacun des séparateurs d'usage."""
    if len(contenu) > TAILLE_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {TAILLE_MAX // MEGAOCTET} Mo")
    if nom.lower().endswith(CLASSEURS):
        return [_egaliser(onglet) for onglet in _lire_le_classeur(contenu, nom)]
    texte = re.sub(r"\Asep=.\s*", "", decoder(contenu).lstrip("\ufeff\r\n"))
    pas_un_tableau = f"« {nom} » n'est pas un tableau CSV : enregistrez-le dans ce format"
    if "\0" in texte:
        raise ErreurBataille(pas_un_tableau)
    try:
        return [
            _egaliser(csv.reader(io.StringIO(texte, None), delimiter=s, skipinitialspace=True))
            for s in ";\t,"
        ]
    except csv.Error:
        raise ErreurBataille(pas_un_tableau) from None


def simplifier(titre: str) -> str:
    return " ".join(sans_accents(titre).lower().replace("’", "'").split())


def ecrire(
    lignes: Iterable[Sequence[str | int]], separateur: str, tout_citer: bool = True
) -> bytes:
    texte = io.StringIO()
    if tout_citer:
        csv.writer(texte, delimiter=separateur, quoting=csv.QUOTE_NONNUMERIC).writerows(lignes)
    else:
        csv.writer(texte, delimiter=separateur).writerows(lignes)
    return texte.getvalue().encode("utf-8-sig", "replace")  # sans la marque, Excel lit du cp1252


def proteger(texte: str) -> str:
    """Le texte, après une apostrophe si le tableur risque d'y voir autre chose."""
    return f"'{texte}" if _PAS_DU_TEXTE.match(texte) else texte


def proteger_une_note(note: str) -> str:
    """Un nombre reste un nombre."""
    return note if re.fullmatch(r"\d+([.,]\d+)?", note) else proteger(note)


def sans_protection(texte: str) -> str:
    return texte[1:] if texte.startswith("'") and _PAS_DU_TEXTE.match(texte[1:]) else texte


def _egaliser(lues: Iterable[list[str]]) -> Lignes:
    lignes = [ligne for ligne in lues if "".join(ligne).strip()]
    largeur = max(map(len, lignes), default=0)
    return [ligne + [""] * (largeur - len(ligne)) for ligne in lignes]


def _lire_le_classeur(contenu: bytes, nom: str) -> list[Lignes]:
    if not est_installe("python_calamine"):
        raise ErreurBataille(
            f"enregistrez « {nom} » en CSV : seule la commande, avec l'extra « classe », lit un "
            "classeur"
        )
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        classeur = CalamineWorkbook.from_filelike(io.BytesIO(contenu))
        onglets = [classeur.get_sheet_by_name(titre).to_python() for titre in classeur.sheet_names]
    except CalamineError:
        raise ErreurBataille(f"« {nom} » est abîmé, ou protégé par un mot de passe") from None
    return [[list(map(_en_texte, ligne)) for ligne in onglet] for onglet in onglets]


def _en_texte(case: object) -> str:
    """Un nombre est écrit comme dans un CSV français."""
    return f"{case:.12g}".replace(".", ",") if isinstance(case, float) else str(case)
