"""Suivre une partie en supposant un style, jusqu'à sa fin ou à la première contradiction."""

from __future__ import annotations

from typing import NamedTuple

from ..observations import (
    CACHEE,
    NUMERO_DU_JOKER,
    Annonce,
    Compte,
    Observation,
    Paire,
    PhraseDeFin,
    Pli,
    nommer,
    valeur,
)
from .comptes import VerificateurDeComptes, decaler
from .paquets import Incoherence, Paquets
from .styles import A_LA_POSE, APRES_LA_VISIBLE, APRES_LE_PLI, Style

_FORMES_MAX = 100
_SANS_JUGER_MAX = 50_000  # les paires lues après une pénurie, dans l'attente d'un plantage


class FauteProuvee(NamedTuple):
    ligne: int
    pli: int
    attendu: str
    vu: str


class Juge:
    """Reçoit les observations une à une ; `faute` est la première que son style contredit."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.paquets = Paquets(style.jeu, style.tailles)
        self.comptes = VerificateurDeComptes()
        self.a_relever: list[Pli] = []  # les plis terminés, dont `ramassages` étudiera l'ordre
        self.plis = self.batailles = self.plis_annonces = 0
        self.lues = 0  # les paires qui ont fait avancer la partie

        # Ce qui met fin à l'examen. Les entiers sont des numéros de ligne.
        self.faute: FauteProuvee | None = None
        self.penurie = self.autre_partie = 0
        self.apres_la_penurie = 0  # les paires lues depuis, sans les juger
        self.fin_annoncee = False

        # Le pli en cours, ou celui qui vient de se terminer.
        self.poses: list[tuple[int, int]] = []
        self.gagnant = 0
        self.en_bataille = False
        self._au_depart = self._a_la_pose = style.tailles
        self._a_cacher = self._a_devoiler = self._rappels = 0
        self._montrees: set[int] = set()
        self._derniere: Paire | None = None
        self._annonce = 0

        self._preambule = style.preambule
        self._formes: set[str] = set()
        self.en_suspens: FauteProuvee | None = None

    @property
    def finie(self) -> bool:
        return bool(self.gagnant) and 0 in self.paquets.tailles

    @property
    def a_sec(self) -> bool:
        """Vrai si un joueur n'a plus de cartes, ou plus assez pour la bataille."""
        return self.finie or self.penurie > 0

    @property
    def ne_suit_plus(self) -> bool:
        """Vrai si le texte pose encore des cartes, alors que ce juge n'en examine plus."""
        return bool(self.autre_partie) or self.apres_la_penurie > self.style.cachees

    def ligne_fautive(self) -> int:
        return self.faute.ligne if self.faute else 0

    def a_lu(self, plis: int) -> bool:
        """Vrai si ce nombre de plis est atteint. Après une pénurie, chaque paire en vaut un."""
        if self.penurie:
            return self.apres_la_penurie >= max(1, min(plis - self.plis, _SANS_JUGER_MAX))
        return self.plis >= plis and not self.en_bataille

    def observer(self, vue: Observation) -> None:
        if self.autre_partie:
            return
        if self.penurie:
            self._observer_sans_juger(vue)
            return
        try:
            if isinstance(vue, Paire):
                if vue.source in self.style.sources:
                    self._lire_la_paire(vue)
            elif self._preambule:
                return
            elif isinstance(vue, Compte):
                self.lire_le_compte(vue)
            elif isinstance(vue, Annonce):
                self.lire_l_annonce(vue)
            elif isinstance(vue, PhraseDeFin):
                self.fin_annoncee |= self.finie
        except Incoherence as erreur:
            ligne, pli = erreur.lieu or (vue.ligne, self.plis)
            self.faute = self.en_suspens or FauteProuvee(
                ligne, max(1, pli), erreur.attendu, erreur.vu
            )

    def _observer_sans_juger(self, vue: Observation) -> None:
        """Compte les paires et note la fin, sans juger : l'énoncé ne prévoit pas ce cas."""
        if isinstance(vue, Annonce):
            self.fin_annoncee |= vue.finale
        elif isinstance(vue, Paire) and vue.source in self.style.sources:
            self.apres_la_penurie += 1
            self.autre_partie = vue.ligne if self.fin_annoncee else 0

    # Les trois règles du jeu. Les `modeles` les remplacent par des règles fautives.

    def departager(self, gauche: int, droite: int) -> int:
        """Le joueur dont la carte l'emporte ; 0 en cas d'égalité."""
        ecart = valeur(gauche) - valeur(droite)
        return 0 if ecart == 0 else 1 if ecart > 0 else 2

    def batailler(self, ligne: int) -> None:
        self.batailles += 1
        self.en_bataille = True
        self._a_cacher = self.style.cachees
        if min(self.paquets.tailles) <= self.style.cachees:
            self.penurie = ligne

    def ramasser(self) -> None:
        self.paquets.enfiler(self.gagnant - 1, self.paquets.lever_le_tapis(self.plis))

    def _lire_la_paire(self, paire: Paire) -> None:
        if self._preambule:
            self._preambule -= 1
            return
        if self.est_un_rappel(paire):
            self._rappels += 1
            return
        if self._a_devoiler:
            self._a_devoiler -= 1
            self._montrees.update(paire.cartes)
            return
        if self.en_suspens:  # la partie continue : cette annonce parlait donc bien d'un pli
            self.faute = self.en_suspens
            return
        if self.finie:  # un bilan ou une autre partie : rien ne prouve que c'est un pli de trop
            self.autre_partie = paire.ligne
            return
        if not self.en_bataille:
            self._ouvrir_le_pli()
        self._poser(paire)

    def est_un_rappel(self, paire: Paire) -> bool:
        """Vrai si cette paire ne fait que rappeler deux cartes du dernier tapis.

        Elles ne peuvent pas s'affronter de nouveau si tôt.
        """
        derniere = self._derniere
        if not derniere or not self._montrees.issuperset(paire.cartes):
            return False
        if NUMERO_DU_JOKER in paire.cartes and paire.cartes != derniere.cartes:
            # C'est peut-être l'autre joker, face à une carte rejouée aussitôt que gagnée.
            aussitot = self.gagnant and len(self.paquets.tas[self.gagnant - 1]) == 1
            rappel = paire.cartes[::-1] == derniere.cartes and paire.forme != derniere.forme
            if (aussitot and not rappel) or paire.cartes == (NUMERO_DU_JOKER, NUMERO_DU_JOKER):
                return False
        if self._annonce and len(self.poses) == 1 and paire[1:4] == derniere[1:4]:
            return False  # le pli est rejoué à l'identique
        return self._rappels < 2 + 2 * len(self.poses)

    def _ouvrir_le_pli(self) -> None:
        self.plis += 1
        self._au_depart = self.paquets.tailles[0], self.paquets.tailles[1]
        self.poses, self._montrees = [], set()
        self.gagnant = 0
        self.fin_annoncee = False
        if not self.style.annonce_d_abord:
            self._annonce = 0

    def _poser(self, paire: Paire) -> None:
        style, paquets = self.style, self.paquets
        while self._a_cacher and style.devoilees != A_LA_POSE:
            self._a_cacher -= 1
            paquets.cacher()
            self.poses.append((CACHEE, CACHEE))
        gauche, droite = paire.cartes
        paquets.poser(0, gauche)
        paquets.poser(1, droite)
        self.poses.append(paire.cartes)
        self._montrees.update(paire.cartes)
        self._derniere, self._rappels = paire, 0
        self._a_la_pose = paquets.tailles[0], paquets.tailles[1]
        self.comptes.nouvelle_pose()
        self.lues += 1
        if self._a_cacher:
            self._a_cacher -= 1
            return

        if self.en_bataille and style.devoilees == APRES_LA_VISIBLE:
            self._a_devoiler = style.cachees
        self.gagnant = self.departager(gauche, droite)
        if self.gagnant:
            self._conclure_le_pli()
        else:
            self.batailler(paire.ligne)

    def _conclure_le_pli(self) -> None:
        if self.style.devoilees == APRES_LE_PLI:
            self._a_devoiler = self.poses.count((CACHEE, CACHEE))
        self.en_bataille = False
        self.ramasser()
        if len(self.poses) > 1:
            self.comptes.bataille_gagnee(self.paquets.tailles, self.gagnant, 2 * len(self.poses))
        self.a_relever.append(Pli(self.poses, self.gagnant))
        if self.style.annonce_d_abord:
            annonce, self._annonce = self._annonce, 0
            if annonce != self.gagnant and (annonce or self.plis == 1):
                raise self._annonce_fausse(annonce)

    def lire_l_annonce(self, annonce: Annonce) -> None:
        if not annonce.joueur:
            self.fin_annoncee |= annonce.finale
        elif self.finie:
            self.fin_annoncee |= annonce.finale or bool(self._annonce)
            self._annonce = annonce.joueur
            if annonce.joueur != self.gagnant:
                raise Incoherence(
                    f"la victoire du joueur {self.gagnant}, qui a toutes les cartes",
                    f"le joueur {annonce.joueur} annoncé gagnant",
                )
        elif annonce.finale or self._annonce:  # un programme peut s'arrêter au bout de 1 000 plis
            self.fin_annoncee |= annonce.finale
        elif self.style.annonce_d_abord:
            self._annonce = annonce.joueur
        elif self.plis:
            self._annonce = annonce.joueur
            if annonce.joueur == self.gagnant:
                self.plis_annonces += 1
                if len(self._formes) < _FORMES_MAX:
                    self._formes.add(annonce.forme)
                return
            erreur = self._annonce_fausse(annonce.joueur)
            if self.plis == 1 or annonce.forme in self._formes:
                raise erreur
            # Une tournure nouvelle annonce peut-être la fin d'une partie écourtée.
            self.en_suspens = FauteProuvee(annonce.ligne, self.plis, erreur.attendu, erreur.vu)

    def _annonce_fausse(self, joueur: int) -> Incoherence:
        duel = " contre ".join(map(nommer, self.poses[-1]))
        if self.gagnant:
            attendu = f"le pli pour le joueur {self.gagnant} ({duel})"
        else:
            attendu = f"les cartes qui tranchent la bataille, car {duel} ne décide pas du pli"
        return Incoherence(attendu, f"le joueur {joueur} annoncé gagnant")

    def lire_le_compte(self, compte: Compte) -> None:
        if self.finie or self.fin_annoncee:  # il peut s'agir d'un bilan, ou de la partie suivante
            return
        etape = self.style.cachees + 1  # les poses d'une bataille
        tailles = self.paquets.tailles
        # Maintenant ; au début du pli ; avant le ramassage, ou plus tôt dans la bataille ;
        # enfin plus tard, si le programme défile ses cartes avant de les montrer.
        moments = decaler(tailles, [0]) + decaler(self._au_depart, [0, -1])
        moments += decaler(self._a_la_pose, range(etape + 1) if len(self.poses) > 1 else [0])
        moments += decaler(tailles, range(-etape, 0) if self.en_bataille else [-1])
        situation = (self.en_bataille, min(len(self.poses), 2 * etape + 1), self._a_cacher)
        self.comptes.verifier(compte, moments, situation, self.plis)
