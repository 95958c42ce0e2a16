"""Faire jouer des parties entières à un programme, et garder ce que les contrôles en liront."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ....coeur.erreurs import ErreurBataille
from ...causes import reconnaitre
from ...constats import Constat, Nature
from ...execution.conteneurs import Chemin
from ...execution.mouvements import PartieJouee
from ...execution.parties import Parties
from ...execution.tas.candidats import sont_numerotes
from ...execution.tas.joueurs import a_plus_de_deux_joueurs
from ...execution.tas.plis import PartieSuivie
from ...options import Options
from .annonces import Affichage, verifier_l_affichage
from .contradictions import Contredite, Exigences, contredire
from .fautes import retenir

if TYPE_CHECKING:
    from ....arbitre.diagnostic.verdicts import Verdict

# Des bornes de coût : lire un écran est bien plus long que suivre deux tas.
_PARTIES_LUES = 8
_TEXTE_LU = 250_000  # en octets


class Observations:
    """Ses tas (`suivies`), à défaut son écran (`lues`), à défaut sa `premiere` exécution."""

    def __init__(self, parties: Parties, options: Options, exigences: Exigences) -> None:
        self.parties, self.options, self.exigences = parties, options, exigences
        self.programme = parties.executeur.programme
        self.constats: list[Constat] = []  # ceux des contrôles déjà passés
        self.suivies: list[PartieSuivie] = []
        self.lues: list[tuple[PartieJouee, Verdict | None]] = []
        self.affichage = Affichage([], [], {})
        self._contredites: list[Contredite] = []
        self._fautes: list[Constat] = []
        self.donne_melangee = False  # par le vérificateur, car le programme la lit dans un fichier

        self.premiere = parties.chercher_les_tas()
        self.a_plusieurs = not options.tas and a_plus_de_deux_joueurs(parties.histoires)
        tirees = parties.au_hasard() if parties.tas and not self.a_plusieurs else []
        self.a_joue = any(suivi.plis or suivi.rang + 1 < len(suivi.positions) for suivi in tirees)
        est_compris = self.a_joue and not tirees[0].regle.valeurs.inconnues(tirees[0].donne)
        if not (est_compris or self.a_plusieurs):
            tirees = self._sans_pli(tirees)
        if tirees and not self.est_illisible:
            self._suivre(tirees)

    @property
    def est_illisible(self) -> bool:
        erreur = self.premiere.fin.erreur
        return bool(erreur and erreur.est_de_syntaxe)

    @property
    def tirees(self) -> list[PartieSuivie]:
        """Les parties suivies dont la donne a été tirée au hasard."""
        return [suivi for suivi in self.suivies if not suivi.partie.choisie]

    def mains(self) -> list[Chemin]:
        return [suites[0].chemin for suites in self.parties.tas] if self.suivies else []

    def a_une_faute(self) -> bool:
        return bool(self._fautes) or any(un.nature is Nature.FAUTE for un in self.constats)

    def fautes_de(self, etape: int) -> list[Constat]:
        return [faute for faute in self._fautes if faute.etape == etape]

    def est_contredite(self, etape: int) -> bool:
        """Vrai si une partie met cette étape en doute, même sans l'accuser."""
        retenues = {contredite.suivi for contredite in self._contredites}
        incomprises = any(s.contradiction and s not in retenues for s in self.tirees)
        return incomprises or any(une.etape == etape for une in self._contredites)

    def _sans_pli(self, tirees: list[PartieSuivie]) -> list[PartieSuivie]:
        """Celles de ces parties qui valent encore, une fois cherché pourquoi rien n'est jugé."""
        premiere = self.premiere
        if premiere.cellules and not (premiere.fin.erreur or self.a_joue):
            # Celle qui échoue a pu l'en empêcher.
            self.premiere, tirees = premiere._replace(fin=premiere.cellules[0], cellules=()), []
        if premiere.fin.genre == "empechee" and not self.a_joue:
            tirees = [suivi for suivi in tirees if suivi.contradiction]
        if not self._arbitrer(self.premiere):
            return tirees
        jouees = self.parties.sans_les_tas(min(self.options.parties, _PARTIES_LUES))
        lues = [(partie, self._arbitrer(partie)) for partie in jouees]
        if self.parties.tas and not any(lu and lu.verdict == "correcte" for _partie, lu in lues):
            return tirees  # les tas trouvés n'apprennent rien, et l'écran ne les dément pas
        self.lues, self.a_joue, self.parties.tas = lues, True, ()
        return []

    def _arbitrer(self, partie: PartieJouee) -> Verdict | None:
        """Ce qu'`arbitrer` dit de cet écran, s'il y lit des plis."""
        from ....arbitre.arbitrage import arbitrer  # long à charger, et rarement utile

        lignes = partie.ecran[:_TEXTE_LU].decode(errors="replace").split("\n")
        if len(partie.ecran) > _TEXTE_LU:
            lignes.pop()  # elle est coupée
        with suppress(ErreurBataille):
            lu = arbitrer(lignes, cachees=self.options.cachees_exigees)
            return lu if lu.plis > 1 else None
        return None

    def _lit_sa_donne(self, tirees: Sequence[PartieSuivie]) -> bool:
        """Vrai si elle ne change jamais, et qu'il lit un fichier : c'est là qu'on la mélange."""
        # Le joueur servi le premier peut être tiré au sort.
        donnes = {frozenset(suivi.donne) for suivi in tirees}
        return len(donnes) == 1 and self.programme.lit_un_fichier()

    def _suivre(self, tirees: Sequence[PartieSuivie]) -> None:
        choisies = [] if self.exigences.fins_essayees else list(self.parties.choisies(tirees))
        if self._lit_sa_donne(tirees) and choisies:
            self.donne_melangee = True
            tirees, choisies = tirees[:1], [*self.parties.melangees(tirees), *choisies]
        toutes = [*tirees, *choisies]
        if not self.exigences.ecran_essaye:
            mains = [suites[0].chemin for suites in self.parties.tas]
            sans_defausse = len(self.parties.tas[0]) == 1
            self.affichage = verifier_l_affichage(toutes, sont_numerotes(*mains), sans_defausse)
        contredites = contredire(toutes, self.exigences)
        for suivi, contradiction in self.affichage.contradictions:
            contredites.append(Contredite(reconnaitre(contradiction.faits), suivi, contradiction))
        # Les parties jouées en plus, pour connaître la règle, ne comptent que si elles accusent.
        demandees = [*tirees[: self.options.parties], *choisies]
        parmi_elles = [une for une in contredites if une.suivi in demandees]
        self.suivies = toutes if contredites and not parmi_elles else demandees
        self._contredites = contredites
        self._fautes = retenir(parmi_elles or contredites, self.parties)
