"""Les parties d'un rapport, retrouvées dans le texte de son PDF, qui ne marque pas ses titres."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..outils.francais import sans_accents
from ..rapport.exigences import parties_absentes

_MOT = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_LETTRES_ESPACEES = re.compile(r"(?<!\S)(?:\S ){3}\S(?!\S)")
_NUMERO = re.compile(r"^\W*(\w[.)] )?")
_TITRE_MAX = 14  # mots
_TITRE_DOUTEUX_MAX = 7  # s'il finit par un point, ou commence par une minuscule


def mots_par_partie(texte: str, parties: Sequence[str]) -> dict[str, int]:
    """Le nombre de mots de chaque partie qui a un titre, jusqu'au titre de la suivante."""
    lignes = [_resserrer(ligne) for ligne in texte.splitlines()]
    titres = _titres(lignes, parties)
    debuts = {partie: _debut(partie, titres, parties) for partie in parties}
    rangs = [debut for debut in debuts.values() if debut is not None]
    mots = {}
    for partie, debut in debuts.items():
        if debut is not None:
            fin = min((rang for rang in rangs if rang > debut), default=len(lignes))
            corps = [lignes[debut].partition(":")[2], *lignes[debut + 1 : fin]]
            mots[partie] = len(_MOT.findall(" ".join(corps)))
    return mots


def _resserrer(ligne: str) -> str:
    """« L e  c o d e » redevient « Le code »."""
    if not _LETTRES_ESPACEES.search(ligne):
        return ligne
    return re.sub(r"(?<!\S)(\S) (?=\S(?!\S))", r"\1", ligne)


def _titres(lignes: Sequence[str], parties: Sequence[str]) -> dict[int, str]:
    """Par rang. Celui d'une partie, recopié en entier, compte même s'il a l'air d'une phrase."""
    demandes = set(map(_mots, parties))
    titres = {}
    for rang, ligne in enumerate(lignes):
        entier = _mots(ligne)
        if titre := entier if entier in demandes else _titre(ligne):
            titres[rang] = titre
    return titres


def _mots(ligne: str) -> str:
    """Sans accents ni numéro."""
    return " ".join(_MOT.findall(sans_accents(_NUMERO.sub("", ligne)).lower()))


def _titre(ligne: str) -> str:
    """Ses `_mots` ; rien si elle n'a pas l'allure d'un titre."""
    titre = _NUMERO.sub("", ligne).split(":")[0].strip()
    phrase, minuscule = titre.endswith("."), titre[:1].islower()
    limite = _TITRE_DOUTEUX_MAX if phrase or minuscule else _TITRE_MAX
    if (phrase and minuscule) or len(titre.split()) > limite:
        return ""
    return _mots(titre)


def _debut(partie: str, titres: dict[int, str], parties: Sequence[str]) -> int | None:
    """Le rang de son titre : celui qui ressemble le plus au titre conseillé, hors du sommaire."""
    siens = [titre for titre in titres.values() if partie not in parties_absentes([titre], parties)]
    if not siens:
        return None
    premier_mot = _mots(partie).partition(" ")[0]
    choisi = next((titre for titre in siens if premier_mot in titre.split()[:2]), siens[0])
    premier, *suivants = [rang for rang, titre in titres.items() if titre == choisi]
    # Dans un sommaire, une ligne voisine annonce une autre partie.
    voisins = [titres.get(rang, "") for rang in (premier - 1, premier + 1)]
    dans_le_sommaire = len(parties_absentes(voisins, parties)) < len(parties)
    return suivants[0] if suivants and dans_le_sommaire else premier
