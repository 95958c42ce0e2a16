"""Des contradictions de toutes les parties aux quelques fautes à corriger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Callable

from ...arbitre.causes import dit_vide
from ..causes import Cause, Indice, reconnaitre
from ..execution.mouvements import PartieJouee, Pas, Tas
from ..execution.tas.faits import Faits
from ..execution.tas.plis import Contradiction
from ..execution.traceur import Code
from ..options import Options
from ..resultat import Faute
from ..source.lieux import Lieu
from . import redaction
from .constats import Constat
from .erreurs import expliquer_au_mieux
from .lignes import choisir_les_lignes
from .origine_des_erreurs import Explication
from .passage import Passage

_EXEMPLES, _FAUTES_MAX = 4, 3
_TOUT = range(10**9)


class Fautes:
    def __init__(self, options: Options, rejouer: Callable[..., list[Pas]], code: Code) -> None:
        self._programme, self._options = code.programme, options
        self._rejouer, self._code = rejouer, code

    def rediger(self, constats: Sequence[Constat]) -> list[tuple[Faute, Constat]]:
        """Par cause, la plus fréquente d'abord, sans celles qui ne font que redire une autre."""
        groupes: dict[object, list[Constat]] = {}
        for constat in sorted(constats, key=_simplicite):
            ou = constat.suivi.partie.fin.appels[:1] if constat.cause.cle == "plantage" else ()
            groupes.setdefault((constat.cause, ou), []).append(constat)
        fautes: list[tuple[Faute, Constat]] = []
        nommes: set[tuple[object, ...]] = set()
        for groupe in sorted(groupes.values(), key=_importance)[: _FAUTES_MAX + 1]:
            if fautes and _peut_decouler(groupe, fautes[0][1]):
                continue
            redigee = self._rediger(groupe[: 1 if fautes else _EXEMPLES], len(groupe))
            if redigee and (not fautes or redigee[0][1:3] not in nommes):
                fautes.append(redigee)
                nommes |= {redigee[0][1:3], *(lieu[:2] for lieu in redigee[0].aussi)}
        return fautes[:_FAUTES_MAX]

    def _rediger(self, exemples: Sequence[Constat], parties: int) -> tuple[Faute, Constat] | None:
        """La faute, à la ligne la plus désignée, et son exemple ; None si elle tient à Python."""
        trouves = [self._situer(constat) for constat in exemples]
        votes: Counter[Lieu] = Counter()
        for lieux, _explication in trouves:
            votes.update({lieu: 4 - rang for rang, lieu in enumerate(lieux)})
        premiers = [lieux[0] for lieux, _explication in trouves if lieux]
        premier = max(premiers, key=votes.__getitem__, default=None)
        rang = next(k for k, (lieux, _e) in enumerate(trouves) if premier in (None, *lieux[:1]))
        constat, explication = exemples[rang], trouves[rang][1]
        if explication and explication.machine:
            return None
        lieux = [*filter(None, [premier]), *(v for v, _n in votes.most_common() if v != premier)]
        recit = redaction.raconter(constat.suivi, constat.contradiction, self._options)
        faits, partie = constat.contradiction.faits, constat.suivi.partie
        faute = self._faute(constat.cause, faits, partie, lieux[:3], recit, explication, parties)
        return faute, constat

    def _situer(self, constat: Constat) -> tuple[list[Lieu], Explication | None]:
        cause, suivi, contradiction = constat
        mouvements, faits = suivi.partie.mouvements, contradiction.faits
        debut, fin = mouvements[contradiction.debut].rang, mouvements[contradiction.fin].rang
        # L'erreur et l'arrêt peuvent venir bien après le dernier mouvement.
        rangs = range(debut, _TOUT.stop if faits.fin else fin + 1)
        pas = self._rejouer(suivi.partie, sum(suivi.donne, ()), rangs, contradiction.ecrit)
        return self._lieux(cause, Passage(pas, suivi.partie, contradiction, self._code, suivi))

    def _lieux(self, cause: Cause, passage: Passage) -> tuple[list[Lieu], Explication | None]:
        erreur = passage.partie.fin.erreur if passage.contradiction.faits.fin else None
        executees = [
            *passage.partie.fin.appels[:1],
            *(pas.appels[0] for pas in reversed(passage.pas)),
        ]
        explication = expliquer_au_mieux(erreur, executees, self._programme)
        lieux = choisir_les_lignes(passage, cause.indices)
        if explication and explication.lieu:
            lieux = [explication.lieu, *(v for v in lieux if v[:2] != explication.lieu[:2])]
        return lieux[:3], explication

    def sans_tas(self, partie: PartieJouee, jeu: Tas, parties: int) -> Faute | None:
        """L'erreur ou la boucle d'un programme dont on n'a pas trouvé les tas."""
        faits, erreur = Faits(fin=partie.fin.genre), partie.fin.erreur
        if erreur:
            vide = bool(jeu) and dit_vide(erreur.message)
            faits = faits._replace(exception=erreur.exception, sur_le_vide=vide)
        cause = reconnaitre(faits)
        if faits.sur_le_vide:  # sans aucun pli, c'est la donne qui l'a laissé vide
            cause = cause._replace(indices=(Indice.OUBLI, Indice.DONNE, Indice.TIRAGE_IMPOSSIBLE))
        lieux, explication = self._lieux(cause, self._tout_rejouer(faits, partie, jeu))
        if explication and explication.machine:
            return None
        return self._faute(cause, faits, partie, lieux, [], explication, parties)

    def sans_donne(self, partie: PartieJouee, jeu: Tas) -> Faute:
        faits = Faits(donne_fausse=True)
        cause = reconnaitre(faits)
        lieux, explication = self._lieux(cause, self._tout_rejouer(faits, partie, jeu))
        recit = [
            f"Le programme forme un jeu de {len(jeu)} cartes, mais il finit sans que deux tas se "
            "le soient partagé : l'un au moins reste vide."
        ]
        return self._faute(cause, faits, partie, lieux, recit, explication, 1)

    def lue(self, cause: Cause, partie: PartieJouee, ligne: int, texte: str, parties: int) -> Faute:
        """La faute que l'autre arbitre a lue à cette ligne de l'écran."""
        ecrit = len(b"\n".join(partie.ecran.split(b"\n")[:ligne]))
        passage = self._tout_rejouer(Faits(), partie, (), ecrit)
        lieux = choisir_les_lignes(passage, [Indice.AFFICHAGE])[:1]
        texte = (
            f"Cette ligne affiche ce qui trahit la faute.\n{texte.partition('Cause probable')[0]}"
        )
        return self._faute(cause, Faits(), partie, lieux, texte.split("\n")[:-1], None, parties)

    def _tout_rejouer(self, faits: Faits, partie: PartieJouee, jeu: Tas, ecrit: int = 0) -> Passage:
        contradiction = Contradiction(faits, 0, 0, ((), ()), ((), ()), ecrit=ecrit)
        return Passage(self._rejouer(partie, jeu, _TOUT, ecrit), partie, contradiction, self._code)

    def _faute(
        self,
        cause: Cause,
        faits: Faits,
        partie: PartieJouee,
        lieux: Sequence[Lieu],
        recit: Sequence[str],
        explication: Explication | None,
        parties: int,
    ) -> Faute:
        erreur = partie.fin.erreur if faits.fin else None
        suite = []
        if faits.cachees_fausses:
            suite.append(
                self._options.proposer("Si c'est voulu, {} l'accepte.", "cachees", faits.cachees)
            )
        if recit:
            suite.append(redaction.rejouer(partie, self._programme))
        faute = redaction.rediger(cause, lieux, self._programme, recit, erreur, explication, suite)
        return faute._replace(parties=parties)


def _simplicite(constat: Constat) -> tuple[object, ...]:
    """Une clé de tri : d'abord une partie tirée au hasard, qui se rejoue sans l'arbitre."""
    contradiction = constat.contradiction
    return bool(constat.suivi.partie.choisie), contradiction.faits.dues or 99, contradiction.numero


def _importance(groupe: Sequence[Constat]) -> tuple[object, ...]:
    """Une clé de tri : les causes fréquentes d'abord, celles de l'affichage en dernier."""
    return bool(groupe[0].contradiction.faits.affichage), -len(groupe)


def _peut_decouler(groupe: Sequence[Constat], premier: Constat) -> bool:
    """Vrai si cette cause peut n'être que la première, vue dans une autre situation."""
    faits, siens = premier.contradiction.faits, groupe[0].contradiction.faits
    if siens.affichage:
        return not (faits.fin or faits.affichage)
    distincte = faits.exception or faits.cachees_fausses
    return not (siens.exception or (distincte and len(groupe) > 1))
