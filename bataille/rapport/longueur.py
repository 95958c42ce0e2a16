"""Un rapport trop long : le dire sans composer quand on en est loin, et dire où couper.

Les estimations, en points, sont toutes en dessous de ce que fera mise_en_page.typ.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from markdown_it.token import Token

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import nombre
from .arbre import SAUT, Document, texte_de

PARTIES_CITEES = 3
_MARGE = 1.1  # en deçà, on compose : le message est plus précis
_PAGE, _LARGEUR = 717, 465
_LIGNE, _RANG, _LIGNE_DE_CODE, _LIGNE_DE_DESSIN = 13, 15, 8, 5
_ETROITES, _LARGES = re.compile(r"[ijlrtfI .,:;!'’|()\[\]-]"), re.compile(r"[^\W\d_ijlrtfI]|\d")
_CIBLE = re.compile(r"\]\([^()]*\)|\s(?=\s)")
_NOTE = re.compile(r"(?<!!)\[[^\[\]]*\]\(https?://")
_BALISAGE = re.compile(r"<[^<>]*>|\]:.*|&\w+;|\\[A-Za-z]+")
_LIGNE_HTML = re.compile(r"(?i)</(?:tr|li|h[1-6])>")


class Limite(NamedTuple):
    """En pages."""

    permises: int
    lues: int  # bien au-delà, le texte est refusé sans être mis en page


class Repere(NamedTuple):
    """Le début d'une partie, ou la fin du rapport."""

    page: int
    position: float  # en pages depuis le début : 1,5 est le milieu de la deuxième


def verifier_la_source(jetons: list[Token], limite: Limite) -> None:
    """D'après ses seuls blocs, avant de lire ses paragraphes, que son HTML soit rendu ou non."""
    blocs, paragraphes, dans_une_case = 0.0, [], False
    for jeton in jetons:
        if jeton.type == "tr_open":
            blocs += _RANG
        elif jeton.tag == "code":
            blocs += _LIGNE_DE_DESSIN * jeton.content.strip().count("\n")
        elif jeton.type == "inline" and not dans_une_case:
            paragraphes.append(jeton.content)
        dans_une_case = jeton.tag in ("td", "th")
    source = "\n".join(paragraphes)
    blocs += _LIGNE_DE_CODE * len(_NOTE.findall(source))
    textes = [_CIBLE.sub("", paragraphe) for paragraphe in paragraphes]
    litteral = sum(map(_hauteur_du_paragraphe, textes))
    sans_balises = sum(_hauteur_du_paragraphe(_BALISAGE.sub("", texte)) for texte in textes)
    rendu = max(sans_balises, _LIGNE * len(_LIGNE_HTML.findall(source)))
    _refuser_d_emblee(blocs + min(litteral, rendu), [], limite)


def verifier_l_arbre(document: Document, limite: Limite) -> None:
    longueurs = [0.0]
    for bloc in document.corps:
        longueurs += [0.0] * (bloc.get("niveau") == 1)
        longueurs[-1] += _hauteur(bloc)
    hauteur = sum(longueurs) + _hauteur(document.titre) + _hauteur(document.champs)
    parties = _les_plus_longues(titres_des_parties(document), (n / _PAGE for n in longueurs))
    _refuser_d_emblee(hauteur, parties, limite)


def titres_des_parties(document: Document) -> list[str]:
    return [texte_de(bloc) for bloc in document.corps if bloc.get("niveau") == 1]


def verifier_les_pages(titres: list[str], reperes: list[Repere], permises: int) -> None:
    if reperes[-1].page <= permises:
        return
    positions = [0, *(repere.position for repere in reperes)]
    longueurs = (fin - debut for debut, fin in zip(positions, positions[1:]))
    cause = (
        f"le rapport fait {reperes[-1].page} pages, et l'énoncé en permet {permises} :"
        f" il faut gagner environ {_en_pages(positions[-1] - permises)}."
    )
    raise _refus(cause, _les_plus_longues(titres, longueurs))


def _refuser_d_emblee(hauteur: float, parties: list[str], limite: Limite) -> None:
    if hauteur > _MARGE * limite.lues * _PAGE:
        pages = nombre(int(hauteur / _PAGE))
        cause = f"le rapport fait plus de {pages} pages, et l'énoncé en permet {limite.permises}."
        raise _refus(cause, parties)


def _refus(cause: str, parties: list[str]) -> ErreurBataille:
    annonce = " Les parties les plus longues :" if parties else ""
    return ErreurBataille("\n".join([cause + annonce, *parties]))


def _hauteur(noeud: Any) -> float:
    if isinstance(noeud, str):
        return _hauteur_du_texte(noeud)
    if isinstance(noeud, list):
        return max(sum(map(_hauteur, noeud)), _LIGNE * noeud.count(SAUT))
    genre, contenu = noeud.get("genre"), noeud.get("contenu", [])
    if genre == "tableau":  # son corps descend à 8 points : deux fois moins de surface
        return sum(max(_RANG, _hauteur_du_texte(texte_de(rang)) / 2) for rang in contenu)
    if genre == "code":
        lignes = noeud["texte"].split("\n")
        ligne = _LIGNE_DE_DESSIN if re.search("─|---", noeud["texte"]) else _LIGNE_DE_CODE
        return _LIGNE + ligne * sum(1 + len(texte) // 170 for texte in lignes)
    if genre == "formule":
        return _LIGNE if noeud["seule"] else _hauteur_du_texte("x")
    hauteur = _hauteur([contenu, noeud.get("texte", "")])
    if genre == "liste":
        return max(hauteur, _LIGNE * len(contenu))
    return max(hauteur, _LIGNE) if genre in ("paragraphe", "consigne", "image") else hauteur


def _hauteur_du_paragraphe(texte: str) -> float:
    return max(_LIGNE, _hauteur_du_texte(texte)) if texte.strip() else 0


def _hauteur_du_texte(texte: str) -> float:
    largeur = 2.2 * len(_ETROITES.findall(texte)) + 4.2 * len(_LARGES.findall(texte))
    return _LIGNE * largeur / _LARGEUR


def _les_plus_longues(titres: list[str], longueurs: Iterable[float]) -> list[str]:
    parties = map(citer, titres)
    classement = sorted(zip(longueurs, ["le début du rapport", *parties]), key=lambda p: -p[0])
    return [f"  {nom} : {_en_pages(n)}" for n, nom in classement[:PARTIES_CITEES] if n >= 0.2]


def _en_pages(longueur: float) -> str:
    arrondie = max(round(longueur, 1), 0.1)
    return f"{nombre(arrondie, 1)} page{'s' if arrondie >= 2 else ''}"
