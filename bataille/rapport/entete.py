"""L'en-tête du rapport : son titre, puis des lignes « Auteur : … », « Classe : … »."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..outils.francais import sans_accents

# Les mots anglais sont ceux des en-têtes YAML, que d'autres outils ont pu écrire.
_ROLES = {
    **dict.fromkeys(("titre", "title"), "titre"),
    **dict.fromkeys(("auteur", "auteure", "auteurs", "autrice", "author"), "auteur"),
    **dict.fromkeys(("nom", "prenom", "nom et prenom", "eleve"), "auteur"),
    **{mot: mot for mot in ("groupe", "classe", "date")},
}
_CHAMP = re.compile(r"(?:[-*]\s+)?(\w[\w '’-]{0,24}?)\s*:(?!//)(.*)")
_NOM_EN_GRAS = re.compile(r"^((?:[-*]\s+)?)\*\*([^*:]+:?\s*)\*\*")
_FILET = re.compile(r"-{3,}|={3,}|")
_SUITE = re.compile(r"\s*[-*]\s+(.+)")
_DECOR = re.compile(
    r"\[?!\[[^\[\]]*|\]\([^()]*\)|\]\[[^\[\]]*\]|</?(?:img|a|p|div|center|br)\b[^<>]*>"
)


class Champ(NamedTuple):
    ligne: int
    nom: str
    valeur: str

    @property
    def role(self) -> str | None:
        return _ROLES.get(sans_accents(self.nom).lower())


def separer_l_entete(lignes: list[str]) -> tuple[list[Champ], list[str]]:
    """Les champs, et les lignes du corps ; un logo ou des badges passent sous l'en-tête."""
    decor = ["" if _DECOR.sub("", ligne).strip() else ligne for ligne in lignes]
    champs, hauteur = lire_entete(["" if d else ligne for d, ligne in zip(decor, lignes)])
    return champs, decor[:hauteur] + lignes[hauteur:]


def lire_entete(lignes: list[str]) -> tuple[list[Champ], int]:
    """Les champs, titre compris, et le nombre de lignes qu'ils occupent."""
    champs: list[Champ] = []
    titre: list[Champ] = []
    fin = 0
    for numero, ligne in enumerate(lignes, start=1):
        a_la_suite = bool(champs) and fin == numero - 1
        champ = _lire_champ(numero, ligne)
        if _FILET.fullmatch(ligne.strip()):
            if a_la_suite and ligne.strip():  # le trait qui ferme un en-tête YAML
                return titre + champs, numero
            continue
        # Un champ libre (« Professeur : … ») se distingue d'une phrase par ses voisins.
        if champ and (champ.role or a_la_suite or (titre and _precede_un_champ(lignes, numero))):
            champs.append(champ)
        elif a_la_suite and (suite := _SUITE.fullmatch(ligne)):  # un membre du groupe par ligne
            valeur = ", ".join(filter(None, [champs[-1].valeur, suite[1].strip()]))
            champs[-1] = champs[-1]._replace(valeur=valeur)
        elif not champs and not titre and not ligne.startswith(("##", "```", "~~~", "![")):
            titre = [Champ(numero, "Titre", re.sub(r"^#\s*|\s#+$", "", ligne.strip()))]
        else:
            break
        fin = numero
    return (titre + champs, fin) if champs else ([], 0)


def _precede_un_champ(lignes: list[str], numero: int) -> bool:
    suivant = _lire_champ(numero + 1, lignes[numero]) if numero < len(lignes) else None
    return bool(suivant and suivant.role)


def _lire_champ(numero: int, ligne: str) -> Champ | None:
    trouve = _CHAMP.fullmatch(_NOM_EN_GRAS.sub(r"\1\2", ligne.strip()))
    if not trouve:
        return None
    valeur = re.sub(r"""^(["'])([^"]*)\1$""", r"\2", trouve[2].rstrip("\\").strip())
    return Champ(numero, trouve[1], valeur)
