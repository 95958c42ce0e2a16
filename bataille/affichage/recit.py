"""Raconter une partie pli par pli : en dessins, ou à raison d'une ligne par pli."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..coeur.cartes import JOKER, Carte
from ..coeur.evenements import (
    Bataille,
    Elimination,
    Evenement,
    Penurie,
    Pose,
    Ramassage,
    Retournement,
)
from ..notation import ecrire_carte, nommer_carte
from ..outils.francais import en_ascii, lister
from .dessin import DE_DOS, ECART, SEULE, SIGNE_DU_JOKER, SUR_LE_PAQUET, cote_a_cote, dessiner

_ROUGES = ("♥", "♦")


@dataclass(frozen=True)
class Recit:
    """Chaque méthode publique reçoit les événements d'un seul pli."""

    jeu: str
    noms: Sequence[str]
    ascii_seul: bool = False
    en_couleur: bool = False
    largeur: int = 80

    def en_dessins(self, pli: Sequence[Evenement]) -> Iterator[tuple[Evenement, list[str]]]:
        """Chaque événement, avec les lignes qui le montrent."""
        ouverture = pli[0]
        assert isinstance(ouverture, Pose)
        # Chacun garde sa colonne pendant tout le pli.
        places = [joueur for joueur, _carte in ouverture.cartes]
        visible = SEULE
        for evenement in pli:
            commentaire = self._commenter(evenement)
            lignes = [commentaire] if commentaire else []
            if isinstance(evenement, Pose):
                if evenement is ouverture:
                    lignes += ["", f"Pli {ouverture.pli}"]
                else:
                    visible = SUR_LE_PAQUET if evenement.visible else DE_DOS
                lignes += self._dessiner(places, dict(evenement.cartes), visible)
            elif isinstance(evenement, Retournement):
                visible = SUR_LE_PAQUET
                lignes += self._dessiner(places, {evenement.joueur: evenement.carte}, visible)
            elif isinstance(evenement, Ramassage):
                lignes += self._compter(places, evenement.tailles, visible)
            yield evenement, lignes

    def en_bref(self, pli: Sequence[Evenement]) -> str:
        morceaux: list[str] = []
        for evenement in pli:
            if isinstance(evenement, Pose):
                cartes = dict(evenement.cartes)
                pose = " - ".join(
                    self._ecrire(cartes[joueur]) if joueur in cartes else "."
                    for joueur in range(1, len(self.noms) + 1)
                )
                if not morceaux:
                    pose = f"Pli {evenement.pli} : {pose}"
                morceaux.append(pose if evenement.visible else f"({pose})")
            elif isinstance(evenement, Ramassage):
                tailles = " / ".join(map(str, evenement.tailles))
                morceaux.append(f"{self._commenter(evenement)} [{tailles}]")
            else:
                morceaux.append(self._commenter(evenement))
        return "  ".join(filter(None, morceaux))

    def _commenter(self, evenement: Evenement) -> str:
        a_deux = len(self.noms) == 2
        if isinstance(evenement, Bataille):
            rivaux = lister([self.noms[joueur - 1] for joueur in evenement.joueurs])
            return "Bataille !" if a_deux else f"Bataille ! ({rivaux})"
        if isinstance(evenement, Ramassage):
            return f"{self.noms[evenement.gagnant - 1]} gagne"
        if isinstance(evenement, Penurie):
            return f"{self.noms[evenement.joueur - 1]} n'a plus de carte à poser."
        if isinstance(evenement, Retournement):
            carte = self._ecrire(evenement.carte)
            return f"{self.noms[evenement.joueur - 1]} se bat avec sa dernière carte ({carte})."
        if isinstance(evenement, Elimination) and not a_deux:
            return f"{self.noms[evenement.joueur - 1]} est éliminé."
        return ""

    def _dessiner(self, places: list[int], cartes: dict[int, Carte], visible: int) -> Iterator[str]:
        vide = [" " * len(ligne) for ligne in dessiner("", "", visible)]
        for rangee in self._rangees(places):
            if not cartes.keys() & rangee:
                continue
            if len(self.noms) > 2:
                yield self._legender([self.noms[j - 1] * (j in cartes) for j in rangee], visible)
            yield from cote_a_cote(
                [self._une_carte(cartes[j], visible) if j in cartes else vide for j in rangee]
            )

    def _une_carte(self, carte: Carte, visible: int) -> list[str]:
        valeur, couleur = nommer_carte(carte, self.jeu)
        signe = SIGNE_DU_JOKER if valeur == JOKER else couleur
        lignes = dessiner(valeur, signe, visible, self.ascii_seul)
        if visible != DE_DOS:
            bord = 1 if visible == SEULE else 2
            for k in (1, 3, 5):
                ligne = lignes[k]
                lignes[k] = ligne[:bord] + self._colorer(ligne[bord:-1], couleur) + ligne[-1]
        return lignes

    def _compter(self, places: list[int], tailles: Sequence[int], visible: int) -> Iterator[str]:
        rangees = self._rangees(places)
        for rangee in rangees:
            if len(rangees) > 1:  # les comptes ne sont plus juste sous les cartes
                yield self._legender([self.noms[j - 1] for j in rangee], visible)
            yield self._legender([f"Cartes: {tailles[j - 1]}" for j in rangee], visible)

    def _rangees(self, places: list[int]) -> list[list[int]]:
        colonne = _largeur_de_colonne(DE_DOS)
        par_rangee = max(2, (self.largeur + 1) // colonne)
        return [places[k : k + par_rangee] for k in range(0, len(places), par_rangee)]

    def _legender(self, textes: list[str], visible: int) -> str:
        colonne = _largeur_de_colonne(visible)
        textes = [en_ascii(texte) if self.ascii_seul else texte for texte in textes]
        return "".join(texte[: colonne - 1].ljust(colonne) for texte in textes).rstrip()

    def _ecrire(self, carte: Carte) -> str:
        return self._colorer(ecrire_carte(carte, self.jeu), nommer_carte(carte, self.jeu)[1])

    def _colorer(self, texte: str, couleur: str) -> str:
        return f"\x1b[31m{texte}\x1b[0m" if self.en_couleur and couleur in _ROUGES else texte


def _largeur_de_colonne(visible: int) -> int:
    return len(dessiner("", "", visible)[0]) + ECART
