"""Situer parmi les plis d'une partie ce que le programme a affiché."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Dict, NamedTuple

from .....arbitre.transcription.phrases import Phrase
from ....execution.tas.plis import PartieSuivie, PliSuivi
from ...phrases import lire_la_ligne

# Des bornes sur le coût : tout lire serait long, et n'apprendrait rien de plus.
_PREMIERS_PLIS_LUS, _DERNIERS_PLIS_LUS = 25, 2
_LIGNE_MAX = 250  # en octets
# Le gagnant d'une pénurie n'est sûr que s'il a bien plus de cartes que l'autre, et si le programme
# s'arrête peu après : sinon, il a pu commencer une autre partie.
_AVANCE_NETTE = 8
_MOUVEMENTS_D_UNE_PENURIE = 60
_MOUVEMENTS_DE_RANGEMENT = 7  # après une victoire ; au-delà, le programme joue une autre partie
_SANS_PHRASE = Phrase(
    forme="",
    cartes=(),
    gagnant=None,
    nette=False,
    finale=False,
    nombres=(),
    commente=False,
    cloture=False,
)


Places = Dict[int, int]  # la place du joueur que le programme appelle 0, 1 ou 2


class Ligne(NamedTuple):
    suivi: PartieSuivie
    ecrit: int  # le nombre d'octets affichés quand elle finit
    texte: str
    plis: Sequence[PliSuivi]  # ceux dont elle peut parler
    phrase: Phrase = _SANS_PHRASE

    @property
    def joueurs(self) -> list[int]:
        """Les numéros de ceux qu'elle nomme, dans l'ordre."""
        return [int(numero) for numero in dict.fromkeys(re.findall(r"@(\d)", self.phrase.forme))]


def premiere_de_chaque_partie(lignes: Sequence[Ligne]) -> list[Ligne]:
    """La première de ces lignes dans chaque partie, en commençant par la dernière partie."""
    return list({ligne.suivi: ligne for ligne in reversed(lignes)}.values())


class EcranLu:
    """Ce qu'une partie a affiché. Un endroit y est le nombre d'octets écrits avant lui."""

    def __init__(self, suivi: PartieSuivie) -> None:
        self.suivi, self.octets = suivi, suivi.partie.ecran
        mouvements = suivi.partie.mouvements
        # Où en est l'écran au premier mouvement de chaque pli, et au dernier.
        self.debuts = [mouvements[min(pli.debut + 1, pli.fin)].ecrit for pli in suivi.plis]
        self._fins = [mouvements[pli.fin].ecrit for pli in suivi.plis]
        if suivi.rang + 1 < len(mouvements):  # un pli de plus a commencé
            self.debuts.append(mouvements[suivi.rang + 1].ecrit)
        # Si les cartes ont été redonnées, le dernier mot peut être pour toutes les manches.
        reprises = (suivi.positions[pli.fin] for pli in suivi.plis if not pli.poses)
        self._est_un_match = any(len(gauche) == len(droite) for gauche, droite in reprises)

    def lignes(self) -> Iterator[Ligne]:
        """Celles que l'on comprend et que l'on sait situer, aux premiers plis et aux derniers."""
        for debut, fin in self._lignes_a_lire():
            lue = lire_la_ligne(self.octets[debut:fin])
            # Une ligne écrite en plusieurs fois peut chevaucher deux plis.
            if lue is None or self._plis_finis(debut) != self._plis_finis(fin):
                continue
            plis = self.plis_a(fin)
            if plis:
                texte, phrase = lue
                yield Ligne(self.suivi, fin, texte, plis, phrase)

    def _lignes_a_lire(self) -> Iterator[tuple[int, int]]:
        """Où chacune commence, et où elle finit."""
        if not self.suivi.plis:
            return
        milieu = range(0)
        if len(self._fins) > _PREMIERS_PLIS_LUS:
            milieu = range(self._fins[_PREMIERS_PLIS_LUS], self._fins[-_DERNIERS_PLIS_LUS - 1])
        debut = self.suivi.partie.mouvements[self.suivi.depart].ecrit
        while debut < len(self.octets):
            if debut in milieu:
                fin = self._fin_de_la_ligne(milieu[-1])
            else:
                fin = self._fin_de_la_ligne(debut)
                if fin - debut < _LIGNE_MAX:
                    yield debut, fin
            debut = fin + 1

    def _fin_de_la_ligne(self, endroit: int) -> int:
        fin = self.octets.find(b"\n", endroit)
        return len(self.octets) if fin < 0 else fin

    def _plis_finis(self, endroit: int) -> int:
        return bisect_right(self._fins, endroit)

    def plis_a(self, endroit: int) -> Sequence[PliSuivi]:
        """Ceux dont peut parler un texte écrit là ; aucun si l'un d'eux n'a pas été vérifié."""
        finis = self._plis_finis(endroit)
        en_plein_pli = bisect_right(self.debuts, endroit) > finis
        if finis == len(self.suivi.plis):
            return self._plis_de_la_fin(endroit, en_plein_pli)
        premier = finis if en_plein_pli else max(finis - 1, 0)
        return _si_verifies(self.suivi.plis[premier : finis + 1])

    def _plis_de_la_fin(self, endroit: int, en_plein_pli: bool) -> Sequence[PliSuivi]:
        """Ceux dont peut parler un texte écrit après le dernier pli suivi."""
        suivi = self.suivi
        if self._est_un_match:
            return ()
        if suivi.issue == "penurie" and endroit >= suivi.partie.mouvements[-1].ecrit:
            return _penurie_sans_ambiguite(suivi)
        if suivi.issue == "victoire" and not en_plein_pli:
            return _si_verifies(suivi.plis[-1:])
        return ()

    def debut_du_resultat(self) -> int | None:
        """Où finit le dernier pli d'une partie gagnée, si la suite ne parle que d'elle."""
        suivi = self.suivi
        if suivi.issue != "victoire" or suivi.partie.fin.genre != "normale" or not suivi.plis:
            return None
        mouvements_restants = len(suivi.positions) - 1 - suivi.rang
        if mouvements_restants > _MOUVEMENTS_DE_RANGEMENT or self._est_un_match:
            return None
        return suivi.partie.mouvements[suivi.rang].ecrit


def _si_verifies(plis: Sequence[PliSuivi]) -> Sequence[PliSuivi]:
    return plis if all(pli.poses for pli in plis) else ()


def _penurie_sans_ambiguite(suivi: PartieSuivie) -> Sequence[PliSuivi]:
    """Le pli qui finit la partie, si un joueur y avait bien plus de cartes, et les a encore."""
    fin = len(suivi.positions) - 1
    if fin - suivi.rang > _MOUVEMENTS_D_UNE_PENURIE:
        return ()
    avant, apres = suivi.positions[suivi.rang], suivi.positions[fin]
    for place in (0, 1):
        if all(len(tas[place]) - len(tas[1 - place]) >= _AVANCE_NETTE for tas in (avant, apres)):
            return [PliSuivi(suivi.rang, fin, avant, poses=0, gagnant=place)]
    return ()
