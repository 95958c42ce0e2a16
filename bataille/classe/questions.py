"""Ce que l'on demande au professeur, plutôt que de le deviner."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import lister

REMPLACER, AJOUTER = "remplacer", "ajouter"
# Une feuille a les siennes : --remplacer, tapé à chaque séance, ne doit effacer aucune note.
PRENDRE, GARDER = "prendre-la-feuille", "garder-la-classe"
LES_MEMES = {REMPLACER: "ce sont les mêmes élèves : mettre leur rendu à jour"}
D_AUTRES = {AJOUTER: "ce sont d'autres élèves de cette classe : les ajouter"}
_NOMS_CITES = 8


class Question(ErreurBataille):
    """La page la pose ; la commande en donne les `reponses` sous forme d'options."""

    def __init__(
        self, constat: str, reponses: Mapping[str, str], autre_classe: bool = False
    ) -> None:
        """Chaque réponse a son explication. `autre_classe` : rien n'est connu de celle-ci."""
        super().__init__(constat)
        self.reponses, self.autre_classe = dict(reponses), autre_classe


def citer_des_noms(noms: Sequence[str]) -> str:
    """« Ana, Bob et 12 autres », s'ils sont nombreux."""
    noms = list(dict.fromkeys(noms))
    if len(noms) > _NOMS_CITES + 1:
        noms[_NOMS_CITES:] = [f"{len(noms) - _NOMS_CITES} autres"]
    return lister(noms)
