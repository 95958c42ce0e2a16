"""Les parties d'un rapport, retrouvées dans le texte de son PDF, qui ne marque pas ses titres."""

from __future__ import annotations

import re

from ..outils.francais import sans_accents
from ..rapport.exigences import PARTIES, parties_absentes

_MOT = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_LETTRES_ESPACEES = re.compile(r"(?<!\S)(?:\S ){3}\S(?!\S)")
_TITRE_MAX = 14  # mots
_TITRE_DOUTEUX_MAX = 7  # s'il finit par un point, ou commence par une minuscule


def mots_par_partie(texte: str) -> dict[str, int]:
    """Le nombre de mots de chaque partie qui a un titre, jusqu'au titre de la suivante."""
    lignes = [_resserrer(ligne) for ligne in texte.splitlines()]
    titres = {rang: titre for rang, ligne in enumerate(lignes) if (titre := _titre(ligne))}
    debuts = {partie: _debut(partie, titres) for partie in PARTIES}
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


def _titre(ligne: str) -> str:
    """Ses mots, sans accents ni numéro ; rien si elle n'a pas l'allure d'un titre."""
    titre = re.sub(r"^\W*(\w[.)] )?", "", ligne).split(":")[0].strip()
    phrase, minuscule = titre.endswith("."), titre[:1].islower()
    limite = _TITRE_DOUTEUX_MAX if phrase or minuscule else _TITRE_MAX
    if (phrase and minuscule) or len(titre.split()) > limite:
        return ""
    return " ".join(_MOT.findall(sans_accents(titre).lower()))


def _debut(partie: str, titres: dict[int, str]) -> int | None:
    """Le rang de son titre : celui qui ressemble le plus au titre conseillé, hors du sommaire."""
    siens = [titre for titre in titres.values() if partie not in parties_absentes([titre], PARTIES)]
    if not siens:
        return None
    premier_mot = _titre(partie).split()[0]
    choisi = next((titre for titre in siens if premier_mot in titre.split()[:2]), siens[0])
    premier, *suivants = [rang for rang, titre in titres.items() if titre == choisi]
    # Dans un sommaire, une ligne voisine annonce une autre partie.
    voisins = [titres.get(rang, "") for rang in (premier - 1, premier + 1)]
    dans_le_sommaire = len(parties_absentes(voisins, PARTIES)) < len(PARTIES)
    return suivants[0] if suivants and dans_le_sommaire else premier
