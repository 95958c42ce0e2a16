"""Interpréter le texte avec un juge par style : il n'est fautif que s'il les contredit tous."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from .diagnostic import coupure, recherche, symptomes, verdicts
from .diagnostic.verdicts import Verdict
from .observations import (
    DESSIN,
    DEUX_LIGNES,
    Annonce,
    Dos,
    Doute,
    EnteteDeJouer,
    Illisible,
    Observation,
    Paire,
    Plantage,
    Silence,
)
from .preuve.annonces import AnnoncesFiables
from .preuve.juge import Juge
from .preuve.ramassages import RamassagesPossibles
from .preuve.styles import JAMAIS, Style, jeu_probable, styles_possibles
from .transcription.filtre import Filtre
from .transcription.texte import DEBUT_MANQUANT, TexteRelisible

_PRELUDE = 300  # les paires lues d'avance pour deviner les styles
_HISTORIQUE_MAX = 10_000  # les observations que l'on garde pour chercher la cause d'une faute
_SUITE = 500  # celles que l'on lit encore après une faute, pour la même raison
_PREUVES = 8  # les comptes justes qu'il faut pour croire à des mains inégales
_AVANCE = 4  # les paires qu'un écran de titre doit expliquer en plus pour qu'on y croie
_PAIRES_MIN = 8  # moins de paires ne suffisent pas à reconnaître une partie
_PART_MIN, _PAIRES_SUFFISANTES = 1 / 8, 12  # ce qu'une relecture doit garder des paires du texte
_EQUIVOQUE = "les phrases qui posent des cartes semblent aussi en citer d'autres"
_INTERVALLE = 200  # on regarde si la partie boucle toutes les tant d'observations


class Reglages(NamedTuple):
    jeu: int | None
    cachees: int | None
    max_plis: int
    tout_lire: bool


class Interpretation:
    """Le texte lu sous un filtre ; `juge` est le juge retenu, et `faute` sa contradiction."""

    def __init__(
        self, texte: TexteRelisible, filtre: Filtre, reglages: Reglages, en_entier: bool
    ) -> None:
        jeu, cachees, self.max_plis, tout_lire = reglages
        self.texte, self.filtre = texte, filtre
        vues = texte.observer(filtre, en_entier)
        prelude = _lire_le_prelude(vues)
        self.paires = sum(isinstance(vue, Paire) for vue in prelude)
        self.titres = Counter(
            v.titre for v in prelude if isinstance(v, Paire) and v.source == DESSIN
        )
        self.annonces = AnnoncesFiables(prelude)
        self.suite = self.annonces.filtrer(chain(prelude, vues))
        prelude = [
            self.annonces.sans_gagnant_douteux(v) if isinstance(v, Annonce) else v for v in prelude
        ]
        self.jeu = jeu_probable(prelude)
        self.de_jouer = any(isinstance(vue, EnteteDeJouer) for vue in prelude)
        self.avec_des_dos = any(isinstance(vue, Dos) for vue in prelude)
        self.juges = [Juge(style) for style in styles_possibles(prelude, jeu, cachees)]
        self.restants = self.juges
        self.ramassages: dict[Juge, RamassagesPossibles] = {}
        self.historique: list[Observation] = []
        self.plantage: Plantage | None = None
        self.silence: Silence | None = None
        self.doute: Doute | None = None

        self._suivre(tout_lire)
        self.restants = [juge for juge in self.restants if _partage_etabli(juge)]
        self.juge = self._meilleur() if self.restants else self._dernier_contredit()
        self.faute, self.ligne, self.lues = (
            self.juge.faute,
            self.juge.ligne_fautive(),
            self.juge.lues,
        )
        self.complet = len(self.historique) < _HISTORIQUE_MAX
        if self.faute:  # `jouer` ne cite sa donne qu'à la fin
            for vue in islice(self.suite, None if self.de_jouer else _SUITE):
                self._noter(vue)

    def a_fait_ses_preuves(self) -> bool:
        """Vrai si aucune faute n'est vue, alors que les cartes gagnées ont pu revenir."""
        return not self.faute and self.lues >= self.juge.style.jeu // 2 + _PAIRES_MIN

    def l_emporte_sur(self, autre: Interpretation) -> bool:
        """Vrai si celle-ci, sans faute, a suivi assez de paires pour écarter `autre`.

        Ne rien lire, ou vider un tas par hasard, suffirait sinon à innocenter le programme.
        """
        if self.juge.en_bataille and not self.juge.penurie and autre.causes:
            return False  # on a peut-être écarté les cartes d'une bataille qui n'en finit pas
        if self.a_fait_ses_preuves() and self.lues >= autre.lues + _PAIRES_MIN:
            return True
        jusqu_au_bout = self.juge.fin_annoncee or not self.juge.ne_suit_plus
        return jusqu_au_bout and self.lues > min(_PART_MIN * autre.paires, _PAIRES_SUFFISANTES)

    @cached_property
    def causes(self) -> dict[str, Style]:
        return recherche.chercher(self.juge, self.historique) if self.complet else {}

    @cached_property
    def debut_manquant(self) -> bool:
        """Vrai si la faute disparaît en supposant que le début du texte a été coupé."""
        if self.de_jouer or not self.complet:
            return False
        # Un compte pris en pleine bataille trompe sur la taille du jeu.
        jeux = self.jeu, jeu_probable([vue for vue in self.historique if isinstance(vue, Paire)])
        styles = dict.fromkeys(
            juge.style._replace(tailles=(0, 0), preambule=0)
            for juge in self.juges
            if juge.style.jeu in jeux
        )
        if not coupure.debut_manquant(styles, self.historique, self.ligne):
            return False
        # Un bogue rare qui frappe dès le premier pli passerait lui aussi pour une coupure.
        return not recherche.un_bogue_explique_tout(self.juge.style, self.historique)

    def conclure(self) -> Verdict:
        if self.faute:
            return self._accuser()
        juge = self.juge
        verdict = verdicts.sans_contradiction(
            juge, self._relever(juge), self.historique, self.plantage, self.silence, self.max_plis
        )
        remarques = verdicts.non_verifie(self.annonces.nommee, self.annonces.douteuse)
        return verdict._replace(explication="\n".join([verdict.explication, *remarques]))

    def _suivre(self, tout_lire: bool) -> None:
        for rang, vue in enumerate(self.suite, start=1):
            ont_lu = (juge.autre_partie or juge.a_lu(self.max_plis) for juge in self.restants)
            if isinstance(vue, Paire) and all(ont_lu):
                return
            self._noter(vue)
            for juge in self.restants:
                juge.observer(vue)
                if juge.faute:
                    self.restants = [autre for autre in self.restants if autre is not juge]
            # Un mauvais style peut vider un tas par hasard : seule une fin annoncée arrête tout.
            if not self.restants or any(j.autre_partie and j.fin_annoncee for j in self.restants):
                return
            if rang % _INTERVALLE == 0 and self._boucle_constatee() and not tout_lire:
                return

    def _accuser(self) -> Verdict:
        juge = self.juge
        if self.doute and self.doute.ligne <= juge.ligne_fautive():
            return verdicts.sans_conclusion(juge, self.doute)
        if autre_donne := symptomes.autre_donne(self.historique, juge.ligne_fautive()):
            return verdicts.sans_conclusion(juge, autre_donne)
        if self.debut_manquant:
            return verdicts.sans_conclusion(juge, Doute(1, DEBUT_MANQUANT))
        trouvees = self.causes
        if not trouvees and (
            symptomes.redites(self.historique, juge.style) or self.texte.est_equivoque(self.filtre)
        ):
            return verdicts.sans_conclusion(juge, Doute(1, _EQUIVOQUE))
        if "comptes" in trouvees:  # on cite le compte faux, non la carte qui dément un autre style
            juge = next((j for j in self.juges if j.faute and j.style == trouvees["comptes"]), juge)
        return verdicts.fautive(juge, list(trouvees))

    def _dernier_contredit(self) -> Juge:
        """Le juge vraisemblable contredit le plus tard : sa faute est celle que l'on cite."""
        contredits = _sans_faux_titre([juge for juge in self.juges if juge.faute])
        return max(
            contredits, key=lambda j: (self._vraisemblable(j), j.ligne_fautive(), self._prefere(j))
        )

    def _noter(self, vue: Observation) -> None:
        if len(self.historique) < _HISTORIQUE_MAX:
            self.historique.append(vue)
        if isinstance(vue, Plantage):
            self.plantage = vue
        elif isinstance(vue, Silence):
            self.silence = vue
        elif isinstance(vue, Doute):
            self.doute = vue
        elif isinstance(vue, Illisible) and not self.doute:
            en_dessins = self.juges[0].style.sources[0] == DESSIN
            if vue.source == DESSIN or not en_dessins:
                self.doute = Doute(vue.ligne, verdicts.illisible(vue))

    def _relever(self, juge: Juge) -> RamassagesPossibles:
        """Les ramassages possibles selon ce juge, mis à jour.

        Ils sont calculés à la demande, car la plupart des juges sont vite contredits.
        """
        if juge not in self.ramassages:
            self.ramassages[juge] = RamassagesPossibles(juge.style)
        self.ramassages[juge].relever(juge.a_relever)
        return self.ramassages[juge]

    def _boucle_constatee(self) -> bool:
        periodes = [self._relever(juge).periode_constatee() for juge in self.restants]
        return any(periode and not j.penurie for j, periode in zip(self.restants, periodes))

    def _meilleur(self) -> Juge:
        """Parmi les juges que rien ne contredit, celui dont le style est le plus naturel."""
        return max(
            _sans_faux_titre(self.restants),
            key=lambda j: (self._vraisemblable(j), self._prefere(j), j.lues, j.a_sec),
        )

    def _vraisemblable(self, juge: Juge) -> tuple[bool, ...]:
        """Une clé de tri, plus grande si la donne, le jeu et le préambule sont confirmés."""
        return _partage_etabli(juge), juge.style.jeu == self.jeu, juge.lues >= juge.style.preambule

    def _prefere(self, juge: Juge) -> tuple[bool, int]:
        """Une clé de tri, plus grande si le style s'accorde aux dos et aux gagnants affichés."""
        plis_muets = juge.plis - juge.en_bataille - juge.plis_annonces if juge.plis_annonces else 0
        return self.avec_des_dos and juge.style.devoilees == JAMAIS, -plis_muets


def _sans_faux_titre(juges: list[Juge]) -> list[Juge]:
    """Ces juges, sauf ceux qui sautent la première paire sans en expliquer bien plus.

    La prendre pour un écran de titre retarde un peu toute faute, ce qui ne prouve rien.
    """
    seuil = max((juge.lues + _AVANCE for juge in juges if juge.style.preambule != 1), default=-1)
    return [juge for juge in juges if juge.style.preambule != 1 or juge.lues > seuil]


def _partage_etabli(juge: Juge) -> bool:
    """Vrai si les mains de départ sont égales, ou si assez de comptes les confirment."""
    gauche, droite = juge.style.tailles
    return gauche == droite or juge.comptes.verifies >= _PREUVES


def _lire_le_prelude(vues: Iterator[Observation]) -> list[Observation]:
    prelude: list[Observation] = []
    paires = 0
    for vue in vues:
        if not paires and len(prelude) >= _HISTORIQUE_MAX // 2:
            prelude.clear()  # tant de texte sans une carte ne fait pas partie du jeu
        prelude.append(vue)
        paires += isinstance(vue, Paire)
        if paires == _PRELUDE or len(prelude) == _HISTORIQUE_MAX:
            break
    if not paires or (paires < _PAIRES_MIN and not any(map(_montre_une_partie, prelude))):
        raise verdicts.aucune_carte(prelude)
    return prelude


def _montre_une_partie(vue: Observation) -> bool:
    """Vrai si cette observation vient sûrement d'une partie.

    Quelques cartes seules sur leur ligne, que nul ne pose, sont plutôt des essais.
    """
    if isinstance(vue, Paire):
        return vue.source != DEUX_LIGNES or "@" in vue.forme
    return isinstance(vue, Annonce) and vue.nette
