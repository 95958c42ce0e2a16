"""Examiner un programme : ses piles et ses files, puis ses tas, à défaut ce qu'il affiche."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ..coeur.erreurs import ErreurBataille
from .causes import CAUSES, reconnaitre
from .controles.annonces import verifier_l_affichage
from .execution.mouvements import PartieJouee
from .execution.parties import Parties, a_des_structures
from .execution.sous_processus import Avancement
from .execution.structures import contournements
from .execution.tas.plis import PartieSuivie
from .execution.tas.reperage import sont_numerotes
from .explication import synthese
from .explication.constats import Constat, constater
from .explication.fautes import Fautes
from .explication.redaction import rediger_la_structure
from .explication.releve import relever_la_partie
from .options import Options
from .resultat import Faute, Verification, verification_vierge
from .source.programme import Programme

if TYPE_CHECKING:
    from ..arbitre.diagnostic.verdicts import Verdict

_PARTIES_LUES, _TEXTE_LU = 8, 250_000  # en caractères


class Examen:
    def __init__(
        self, programme: Programme, options: Options, suivre: Avancement, ajout: str = ""
    ) -> None:
        """`ajout` est un appel à exécuter à la suite du programme."""
        self._programme, self._options = programme, options
        self.parties = Parties(programme, options, suivre, ajout)
        self._fautes = Fautes(options, self.parties.rejouer, self.parties.executeur.code)
        self._vierge = verification_vierge(programme)
        self.a_joue = self.a_enchaine = self.illisible = False

    def mener(self, en_entier: bool = True, choisir: bool = True) -> Verification:
        """Sans `en_entier`, le programme a le droit de s'arrêter après quelques plis."""
        if a_des_structures(self._programme):
            self.parties.essayer_les_structures()
        partie = self.parties.chercher_les_tas()
        suivis = self.parties.au_hasard() if self.parties.tas else []
        self.a_joue = any(suivi.rang + 1 < len(suivi.positions) or suivi.plis for suivi in suivis)
        self.a_enchaine = not suivis or any(len(suivi.plis) > 2 for suivi in suivis)
        if partie.cellules and not (self.a_joue or partie.fin.erreur):  # elle a pu l'en empêcher
            suivis, partie = [], partie._replace(fin=partie.cellules[0], cellules=())
        self.illisible = bool(partie.fin.erreur and partie.fin.erreur.est_de_syntaxe)
        verification = None if self.a_joue else self._par_le_texte(partie)
        if not verification and suivis and not self.illisible:
            choisis = list(self.parties.choisies(suivis)) if choisir else []
            verification = self._par_les_tas(suivis, choisis, en_entier)
        verification = self._avec_les_structures(verification or self._sans_partie(partie))
        remarques = [
            *verification.remarques,
            *synthese.des_cellules(suivis[0].partie if suivis else partie, self._programme),
            *synthese.du_dialogue(self.parties.executeur.repondeur.dialogue, self._options),
        ]
        return replace(verification, remarques=remarques)

    def _par_les_tas(
        self, tires: list[PartieSuivie], choisis: list[PartieSuivie], en_entier: bool
    ) -> Verification:
        mains = [suites[0].chemin for suites in self.parties.tas]
        sans_defausse = len(self.parties.tas[0]) == 1
        affichage = verifier_l_affichage(tires + choisis, sont_numerotes(*mains), sans_defausse)
        constats = constater(tires + choisis, self._options, en_entier)
        constats += [Constat(reconnaitre(c.faits), s, c) for s, c in affichage.contradictions]
        # Les parties jouées en plus, pour connaître la règle, ne comptent que si elles accusent.
        suivis = tires[: self._options.parties] + choisis
        demandes = [constat for constat in constats if constat.suivi in suivis]
        suivis = tires + choisis if constats and not demandes else suivis
        redigees = self._fautes.rediger(demandes or constats)
        fautes = [faute for faute, _exemple in redigees]
        bilan = synthese.Bilan(suivis, affichage, self._programme, self._options)
        verdict, resume, remarques = bilan.conclure(fautes)
        if redigees:
            faute, (_cause, suivi, contradiction) = redigees[0]
            releve = relever_la_partie(suivi, contradiction, faute, resume)
            remarques += synthese.de_la_commande(suivi.partie, self._options)
        else:
            releve = relever_la_partie(suivis[0], None, None, resume)
        enonce = dict(self._vierge.enonce)
        for lieu in contournements(self._programme, self.parties.structures, mains)[:1]:
            remarques.insert(0, synthese.du_contournement(lieu, self._programme))
            enonce["file"] = False
        fins = [suivi.partie.fin for suivi in suivis if suivi.partie.fin.erreur]
        return replace(
            self._vierge,
            verdict=verdict,
            resume=resume,
            parties=len(suivis),
            methode="tas",
            fautes=fautes,
            remarques=remarques,
            enonce=enonce,
            releve=releve,
            arrets=list(dict.fromkeys(lieu for fin in fins for lieu in fin.appels[:1])),
        )

    def _par_le_texte(self, premiere: PartieJouee) -> Verification | None:
        """Le verdict de l'autre arbitre, s'il lit des plis à l'écran."""
        if not self._arbitrer(premiere):
            return None
        parties = list(self.parties.sans_les_tas(min(self._options.parties, _PARTIES_LUES)))
        lues = [(partie, lu) for partie in parties if (lu := self._arbitrer(partie))]
        if self.parties.tas and not any(lu.verdict == "correcte" for _partie, lu in lues):
            return None  # les tas trouvés ne bougent pas, et l'écran ne les dément pas
        self.a_joue, self.parties.tas = True, ()
        causes = Counter(lu.causes[0] for _p, lu in lues if lu.verdict == "fautive" and lu.causes)
        fautes: list[Faute] = []
        # Sans cause, le texte montre peut-être une autre règle : on n'accuse pas.
        for cle, fois in causes.most_common(1):
            if fois >= min(2, len(parties)):
                partie, lu = next((p, lu) for p, lu in lues if cle in lu.causes[:1])
                fautes.append(
                    self._fautes.lue(CAUSES[cle], partie, lu.ligne or 1, lu.explication, fois)
                )
        fautes += self._plantages([p for p in parties if p.fin.genre == "plantage"])
        verdict, resume, remarques = synthese.du_texte(
            [lu for _p, lu in lues], fautes, self._options
        )
        return replace(
            self._vierge,
            verdict=verdict,
            resume=resume,
            parties=len(parties),
            methode="texte",
            fautes=fautes,
            remarques=remarques,
        )

    def _arbitrer(self, partie: PartieJouee) -> Verdict | None:
        from ..arbitre.arbitrage import arbitrer  # long à charger, et rarement utile

        with suppress(ErreurBataille):
            lignes = partie.ecran[:_TEXTE_LU].decode(errors="replace").split("\n")
            entieres = lignes[: -1 if len(partie.ecran) > _TEXTE_LU else None]
            lu = arbitrer(entieres, cachees=self._options.cachees)
            return lu if lu.plis > 1 else None
        return None

    def _sans_partie(self, partie: PartieJouee) -> Verification:
        """Ce qui arrête un programme sans tas ni pli, ou ce qui manque à sa donne."""
        fin, fautes, parties = partie.fin, [], self.parties
        if fin.genre == "normale" and parties.executeur.modules.manque:
            fin = fin._replace(genre="empechee", raison=parties.executeur.modules.manque)
        elif fin.genre in ("plantage", "boucle") and not self.illisible:
            if partie.devinee:
                fin = fin._replace(genre="question")
            else:
                fautes = self._plantages([partie])
        elif fin.genre == "normale" and parties.jeu:
            excuse = parties.a_pu_jouer or partie.devinee or self._options.tas
            fautes = [] if excuse else [self._fautes.sans_donne(partie, parties.jeu)]
        resume, remarques = synthese.sans_partie(fin, fautes, self._programme, self._options)
        return replace(
            self._vierge,
            verdict="fautive" if fautes else "incomplete",
            resume=resume,
            parties=len(fautes),
            fautes=fautes,
            remarques=remarques,
            arrets=fin.appels[:1] if fin.genre != "normale" else (),
        )

    def _plantages(self, parties: Sequence[PartieJouee]) -> list[Faute]:
        """La faute de la première de ces parties, qui toutes plantent ou bouclent."""
        fautes = (self._fautes.sans_tas(p, self.parties.jeu, len(parties)) for p in parties[:1])
        return list(filter(None, fautes))

    def _avec_les_structures(self, verification: Verification) -> Verification:
        """Une pile ou une file fausse passe avant ce qu'elle fait au jeu."""
        fausses = [
            structure
            for structure in self.parties.structures
            if structure.ecart
            and (verification.fautes or not structure.sans_retour)
            and self._programme.appelle(structure.nom)
        ]
        if not fausses:
            return verification
        fautes = [rediger_la_structure(structure, self._programme) for structure in fausses]
        resume = synthese.compter(fautes)
        enonce = {
            **verification.enonce,
            **{"pile" if s.est_une_pile else "file": False for s in fausses},
        }
        return replace(
            verification,
            verdict="fautive",
            resume=resume,
            fautes=fautes,
            remarques=[],
            enonce=enonce,
        )
