"""Noter chaque mouvement des deux tas."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from .cartes import Catalogue
from .conteneurs import Chemin
from .mouvements import TAS_MAX, DeuxTas, Mouvement, Tas
from .traceur import Fonction, Observateur

# En mouvements.
_MOUVEMENTS_MAX = 25_000  # une borne de coût : 5 000 plis environ
_APRES_LA_FIN = 300  # de quoi voir finir le programme, mais pas ses parties suivantes
_DONNE_MAX = 80  # plus tôt, un tas vide n'est pas encore servi (corpus : listes_et_couples.py)

_JEU_MIN = 16  # en cartes : ce que l'on suppose du jeu tant qu'on ne l'a pas vu partagé
# Une partie tourne en rond quand elle a refait tant de fois le même chemin. Une position peut
# revenir sans cela (corpus : defausse_remelangee.py).
_TOURS_MIN = 2


class Suite(NamedTuple):
    chemin: Chemin
    sens: int  # 1, ou -1 si le dessus est à la fin


class Observation(NamedTuple):
    """Comment suivre une partie."""

    tas: Sequence[Sequence[Suite]]  # pour chaque joueur, sa main, puis sa défausse s'il en a une
    mouvements_max: int = _MOUVEMENTS_MAX
    patience: int = 0  # les mouvements que l'on accorde à une partie qui se répète
    imposee: tuple[int, DeuxTas] | None = None  # à ce mouvement, les tas deviennent ceux-ci


class ObservateurDesTas(Observateur):
    def __init__(self, catalogue: Catalogue, observation: Observation) -> None:
        self._catalogue, self._observation = catalogue, observation
        self._suites = [suite for suites in observation.tas for suite in suites]
        self.noms = frozenset(nom for suite in self._suites for nom in suite.chemin.noms())
        self.fonctions = frozenset(suite.chemin.fonction for suite in self._suites)
        self.mouvements = [Mouvement(((), ()))]
        self.rang = 0  # celui du dernier mouvement, en comptant ceux qui ont été oubliés
        self.imposee = False  # la donne choisie a-t-elle pu être mise dans les tas ?
        self.tourne = False  # des positions sont-elles déjà revenues ?
        self._cadres: dict[Fonction, FrameType] = {}
        # Pour chaque suite : ses cartes dans l'ordre du programme, et leurs numéros dans le nôtre.
        self._cartes: list[Sequence[Any]] = [[] for _suite in self._suites]
        self._numeros: list[Tas] = [() for _suite in self._suites]
        self._positions: dict[DeuxTas, int] = {}  # l'indice de chacune dans `mouvements`
        self._repetes = 0  # les derniers mouvements qui ramènent tous une position déjà vue
        self._limite = observation.mouvements_max
        self._main_vide = False  # sa défausse va peut-être être retournée
        self._taille_du_jeu = _JEU_MIN
        self._est_partage = False  # avant cela, un tas vide n'a pas perdu
        self._derniers = [0, 0]  # pour chaque tas, l'indice du dernier mouvement qui l'a changé

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        if fonction in self.fonctions:
            self._cadres[fonction] = cadre
        return self._relire()

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        if self._cadres.get(fonction, cadre) is not cadre:
            # Au retour d'un appel récursif, ses variables ne comptent que s'il les réaffecte.
            ecrits = self.traceur.code.instruction(fonction, ligne).ecrits
            if ecrits & (self.noms or set()):
                self._cadres[fonction] = cadre
        return self._relire()

    def _relire(self) -> bool:
        """Vrai si l'un des deux tas a changé."""
        a_change = False
        for k, (chemin, sens) in enumerate(self._suites):
            avant = self._cartes[k]
            cartes = chemin.lire(self._cadres, avant)
            if cartes is not None:
                numeros = self._catalogue.renumeroter(avant, self._numeros[k][::sens], cartes)
                self._cartes[k], self._numeros[k] = cartes, numeros[::sens]
                a_change = True
        return a_change and self._noter()

    def _noter(self) -> bool:
        """Vrai si les suites, dont l'une a changé, font un nouveau mouvement."""
        tas, battu = self._reunir()
        if tas == self.mouvements[-1].tas:
            return False
        self.rang += 1
        if self._observation.imposee:
            rang, donne = self._observation.imposee
            if rang == self.rang and self._imposer(donne):
                tas = donne
        _vider_la_sortie()
        self.traceur.hasard = False
        self._ajouter(Mouvement(tas, self.rang, self.traceur.ecran.tell(), battu))
        self._borner(tas)
        return True

    def _reunir(self) -> tuple[DeuxTas, bool]:
        """Les deux tas, chaque main sur sa défausse, et si leur ordre a pu changer."""
        if len(self._numeros) == 2:
            main1, main2 = self._numeros
            return (main1, main2), self.traceur.hasard
        main1, defausse1, main2, defausse2 = self._numeros
        battu = self.traceur.hasard or self._main_vide
        self._main_vide = not (main1 and main2)
        return (main1 + defausse1, main2 + defausse2), battu

    def _borner(self, tas: DeuxTas) -> None:
        """Coupe une partie trop longue, finie depuis longtemps, ou dont un tas enfle."""
        petit, grand = len(tas[0]), len(tas[1])
        if petit > grand:
            petit, grand = grand, petit
        self._est_partage |= petit > 0
        est_finie = self._est_partage and petit == 0 and grand >= self._taille_du_jeu
        if est_finie and self.rang > _DONNE_MAX:
            self._limite = min(self._limite, len(self.mouvements) + _APRES_LA_FIN)
        if 2 * petit > self._taille_du_jeu:
            self._taille_du_jeu = 2 * petit
        if len(self.mouvements) > self._limite or grand > TAS_MAX:
            self.traceur.couper()

    def _ajouter(self, mouvement: Mouvement) -> None:
        """Un tas qui change seul, sans jamais grandir, puis revient tel quel, a seulement
        été parcouru, pour être compté ou affiché : on oublie ces mouvements."""
        mouvements, tas = self.mouvements, mouvement.tas
        indice = len(mouvements)
        avant = mouvements[-1].tas
        if tas[0] != avant[0]:
            self._derniers[0] = indice
        if tas[1] != avant[1]:
            self._derniers[1] = indice
        deja = self._positions.get(tas, indice)
        if deja >= indice or mouvements[deja].tas != tas:  # inconnue, ou oubliée depuis
            self._repetes = 0
        elif deja >= min(self._derniers) and not self._a_grandi_apres(deja):
            # Un tas que l'on bat carte par carte peut repasser par un contenu déjà vu.
            self.traceur.hasard = any(un.battu for un in (*mouvements[deja + 1 :], mouvement))
            del mouvements[deja + 1 :]
            self._derniers = [min(dernier, deja) for dernier in self._derniers]
            return
        else:
            self._noter_une_repetition(periode=indice - deja)
        self._positions[tas] = indice
        mouvements.append(mouvement)

    def _a_grandi_apres(self, indice: int) -> bool:
        cartes, *ensuite = (sum(map(len, un.tas)) for un in self.mouvements[indice:])
        return max(ensuite) > cartes

    def _noter_une_repetition(self, periode: int) -> None:
        self._repetes += 1
        if self._repetes > _TOURS_MIN * periode:
            self.tourne = True
            if self._repetes > self._observation.patience:
                self.traceur.couper()

    def _imposer(self, donne: DeuxTas) -> bool:
        """Range autrement les cartes du programme ; False si ses tas ne s'y prêtent pas."""
        objets: dict[int, list[Any]] = {}
        for cartes in self._cartes:
            for numero, carte in zip(self._catalogue.numeroter(cartes), cartes):
                objets.setdefault(numero, []).append(carte)
        try:
            mains = [[objets[numero].pop() for numero in tas] for tas in donne]
            for place, main in enumerate(mains):
                self._ecrire_la_main(place, main, donne[place])
        except Exception:  # une suite immuable, ou une file de l'élève qui refuse
            self.traceur.couper()
            return False
        self.imposee = True
        return True

    def _ecrire_la_main(self, place: int, cartes: list[Any], numeros: Tas) -> None:
        suites_par_joueur = len(self._suites) // 2
        k = place * suites_par_joueur
        chemin, sens = self._suites[k]
        chemin.ecrire(self._cadres, cartes[::sens])
        self._cartes[k], self._numeros[k] = cartes[::sens], numeros


def _vider_la_sortie() -> None:
    """Un programme qui a remplacé sys.stdout peut y garder du texte en attente."""
    if not getattr(sys.stdout, "write_through", False):
        with suppress(Exception):
            sys.stdout.flush()
