"""Les annonces que l'on peut croire.

« Pour l'instant, le joueur 2 gagne » ressemble à l'annonce d'un pli, et aucune liste de mots ne
prévoirait toutes les phrases de ce genre. On regarde donc ce qu'elles font, non ce qu'elles disent.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..observations import Annonce, Observation, Paire, valeur
from .styles import source_principale

_EPREUVES = 3  # les plis qu'une forme doit avoir bien attribués à chacun des joueurs
_TOLERANCE = 20  # une erreur sur tant d'annonces est une faute du programme ; plus, un autre sens
_PARTIE_MIN = 8  # en paires : une phrase qui revient plus souvent n'annonce pas une fin de partie


class AnnoncesFiables:
    def __init__(self, prelude: Sequence[Observation]) -> None:
        self.nommee = self.douteuse = 0  # la ligne d'une annonce non vérifiée, de chaque sorte
        paires = [vue for vue in prelude if isinstance(vue, Paire)]
        source = source_principale(paires)
        self._gagnants: list[int] = []  # celui de chaque paire, ou 0 pour une égalité
        releves: dict[str, list[tuple[int, int]]] = defaultdict(list)  # rang de la paire, joueur
        for vue in prelude:
            if isinstance(vue, Paire) and vue.source == source:
                gauche, droite = map(valeur, vue.cartes)
                self._gagnants.append(0 if gauche == droite else 1 if gauche > droite else 2)
            elif isinstance(vue, Annonce) and self._gagnants:
                releves[vue.forme].append((len(self._gagnants) - 1, vue.joueur))

        self._prouvees = {forme for forme, releve in releves.items() if self._suit_le_jeu(releve)}
        self._frequentes = {
            forme
            for forme, releve in releves.items()
            if len(releve) > max(2, len(self._gagnants) / _PARTIE_MIN)
        }
        annoncees = {rang for forme in self._prouvees for rang, _joueur in releves[forme]}
        self._en_trop = {  # les formes qui en doublent une autre, prouvée
            forme
            for forme in self._frequentes
            if 2 * sum(rang in annoncees for rang, _joueur in releves[forme]) > len(releves[forme])
        }

    def _suit_le_jeu(self, releve: list[tuple[int, int]]) -> bool:
        """Vrai si ces annonces nomment presque toujours le gagnant de la paire précédente."""
        justes = [joueur for rang, joueur in releve if joueur == self._gagnants[rang]]
        return (
            all(self._gagnants[rang] for rang, _joueur in releve)
            and min(justes.count(1), justes.count(2)) >= _EPREUVES
            and _TOLERANCE * (len(releve) - len(justes)) <= len(releve)
        )

    def sans_gagnant_douteux(self, annonce: Annonce) -> Annonce:
        """L'annonce telle quelle si l'on peut la croire ; sinon, sans son gagnant."""
        forme = annonce.forme
        if forme in self._prouvees or (annonce.nette and forme not in self._en_trop):
            return annonce
        return annonce._replace(joueur=0, finale=annonce.finale and forme not in self._frequentes)

    def filtrer(self, vues: Iterable[Observation]) -> Iterator[Observation]:
        """Les mêmes observations, où les annonces douteuses ont perdu leur gagnant.

        La ligne de la première qui reste sans vérification va dans `douteuse` ou `nommee`.
        """
        en_jeu = False
        for vue in vues:
            if isinstance(vue, Annonce):
                numerotee, vue = vue.joueur, self.sans_gagnant_douteux(vue)
                if en_jeu and not vue.joueur and vue.forme not in self._en_trop:
                    if numerotee:
                        self.douteuse = self.douteuse or vue.ligne
                    else:
                        self.nommee = self.nommee or vue.ligne
            en_jeu = en_jeu or isinstance(vue, Paire)
            yield vue
