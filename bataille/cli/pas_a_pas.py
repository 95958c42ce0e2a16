"""Montrer une partie : au clavier, une touche par étape, et chaque étape tient dans l'écran."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Callable

from ..coeur.evenements import Evenement, Pose, Retournement
from .clavier import Rythme
from .sortie import accepte_les_codes


class PasAPas:
    """Sans `par_etapes`, les lignes passent telles quelles, et seuls les plis sont rythmés."""

    def __init__(
        self, rythme: Rythme, cachees: int, transcrire: Callable[[str], str], par_etapes: bool
    ) -> None:
        self._rythme = rythme
        self._cachees = cachees
        self._transcrire = transcrire
        self._par_etapes = par_etapes
        self._effacable = par_etapes and accepte_les_codes()
        self._nouvelles = 0  # les lignes affichées depuis la dernière touche

    def jouer_le_pli(self, dessins: Iterable[tuple[Evenement, list[str]]]) -> None:
        """Dans une bataille, chaque carte attend sa touche, et recouvre la carte cachée."""
        posees = a_recouvrir = 0
        for rang, (evenement, lignes) in enumerate(dessins):
            cachee = isinstance(evenement, Pose) and not evenement.visible
            if self._par_etapes and rang and isinstance(evenement, (Pose, Retournement)):
                posees = posees + 1 if cachee else 0
                numero = f" {posees}/{self._cachees}" if self._cachees > 1 else ""
                self.attendre(f"carte cachée{numero}" if cachee else "carte visible")
                if self._effacable and 0 < a_recouvrir < shutil.get_terminal_size().lines:
                    print(f"\x1b[{a_recouvrir}A\x1b[J", end="")
            self.montrer(lignes)
            a_recouvrir = len(lignes) if cachee else 0

    def attendre(self, suite: str) -> None:
        self._rythme.attendre(suite, self._transcrire)
        self._nouvelles = 0

    def montrer(self, lignes: Sequence[str], reserve: int = 1) -> None:
        """Rien ne sort de l'écran sans avoir été vu ; `reserve` y laisse des lignes libres."""
        lignes = list(map(self._transcrire, lignes))
        if not lignes:
            return
        if self._par_etapes:
            largeur, hauteur = shutil.get_terminal_size()
            lignes = [bout for ligne in lignes for bout in _couper(ligne, largeur)]
            if self._nouvelles and self._nouvelles + len(lignes) + reserve > hauteur:
                self.attendre("suite")
            self._nouvelles += len(lignes)
        print("\n".join(lignes))


def _couper(ligne: str, largeur: int) -> list[str]:
    """Entre deux mots, là où le terminal couperait n'importe où."""
    if len(ligne) <= largeur or "\x1b" in ligne:  # les codes de couleur faussent la longueur
        return [ligne]
    return textwrap.wrap(ligne, largeur, break_on_hyphens=False)
