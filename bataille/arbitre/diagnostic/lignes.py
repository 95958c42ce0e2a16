"""Désigner la ligne à corriger : celle que traversent les plis faux, et guère les autres."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from ..cliches import Cliche, Site
from ..preuve.plis import PliSuivi, prolonge
from ..preuve.suivi import Suivi
from .ecarts import Anomalie

_STRUCTURE = re.compile(r"(?i)^(?:pile|file|stack|queue|list|cell|maillon|n(?:oeu|o)de?)")
_OPERATION = re.compile(
    r"(?i)^(?:e[mn]|d[eé])(?:[fp]iler?|queue)(?:_?[fp]ile)?$|vide|^p(?:op|ush)$"
)
_JOUEUR = re.compile(r"(?i)joueur|player")
_DISTRIBUTION = re.compile(r"(?i)distrib|deal|donn|partag")
_PAR_UN_TEST = {"mauvais_gagnant", "couleur", "bataille_unique", "egalite_tranchee"}
_PAR_UN_AJOUT = {"dessus", "cartes_perdues", "tapis_non_vide", "carte_doublee", "intrus"}


class Lignes:
    def __init__(self, porteurs: Collection[str], suivis: Iterable[Suivi]) -> None:
        """`porteurs` nomme les classes dont un objet contient directement un tas, et un seul."""
        self._porteurs, self._suivis = porteurs, list(suivis)
        self._justes: dict[bool, Counter[Site]] = {}

    def est_du_jeu(self, site: Site, sauf_le_joueur: bool = True) -> bool:
        """La logique du jeu, et non l'intérieur d'une pile ou d'une file."""
        classe = site.classe or ""
        if classe in self._porteurs and not (sauf_le_joueur and _JOUEUR.search(classe)):
            return False
        return not (_STRUCTURE.search(classe) or _OPERATION.search(site.fonction or ""))

    def coupable(self, groupe: Sequence[Anomalie], anomalie: Anomalie) -> Site | None:
        suivi, pli, appels = anomalie.essai.suivi, anomalie.pli, anomalie.essai.fin.sites
        if suivi and anomalie.cause == "distribution":
            sites = self._du_jeu(suivi.cliches[: (suivi.depart or 0) + 1])
            donneurs = [s for s in sites if _DISTRIBUTION.search(s.fonction or "")]
            return next((s for s in donneurs + sites if s.genre == "agit"), None)
        if suivi and pli:
            return self._dans_le_pli(groupe, anomalie.cause, suivi, pli)
        if anomalie.cause == "recursion":
            appels = tuple(site for site, _n in Counter(appels).most_common())
        if suivi and anomalie.cause == "bataille_sans_fin" and anomalie.essai.fin.genre != "boucle":
            dans_la_bataille = self._du_jeu(suivi.cliches[suivi.rang + 1 : -1])
            appels = (*(site for site in dans_la_bataille if site.genre == "while"), *appels)
        if anomalie.cause != "plantage":
            appels = tuple(site for site in appels if self.est_du_jeu(site, False)) or appels
        return appels[0] if appels else None

    def _dans_le_pli(
        self, groupe: Sequence[Anomalie], cause: str, suivi: Suivi, pli: PliSuivi
    ) -> Site | None:
        cliches = suivi.cliches[pli.debut : pli.fin + 1]
        bataille = pli.prevision.poses > 1 and "cachee" not in cause  # là, toutes sont fausses
        suspects = self._suspects(groupe, self._traverses(suivi, pli), bataille)
        if cause in _PAR_UN_AJOUT:
            preferes = self._auteurs(cliches, ajout=True)
        elif cause in _PAR_UN_TEST:
            preferes = [site for site in self._du_jeu(cliches[1:]) if site.genre == "compare"]
        else:
            preferes = self._auteurs(cliches, ajout=False) * ("cachee" in cause)
        tests = [site for site in self._du_jeu(cliches[1:]) if site.genre == "compare"]
        duel_mal_juge = cause == "mauvais_gagnant" and not bataille
        if cause in ("couleur", "egalite_tranchee") or duel_mal_juge or not suspects:
            candidats = preferes + tests + self._du_jeu(cliches[1:])
        else:
            candidats = [site for site in preferes if site in suspects]
            # À défaut, la plus récente, de préférence dans une fonction qui remue les cartes.
            gestes = (s for c in cliches[1:] for s in self._geste(c, sauf_le_joueur=False))
            fonctions = {site.fonction for site in gestes}
            candidats += sorted(
                suspects,
                key=lambda s: (s.fonction not in fonctions, s.genre in ("affiche", "for", "while")),
            )
        return candidats[0] if candidats else None

    def _suspects(
        self, groupe: Sequence[Anomalie], sites: list[Site], bataille: bool
    ) -> list[Site]:
        """Aucun, si nulle ligne ne se distingue."""
        plis = {(a.essai.suivi, a.pli) for a in groupe if a.essai.suivi and a.pli}
        faux = Counter(site for suivi, pli in plis for site in self._traverses(suivi, pli))
        justes = self._compter_les_justes(bataille)
        parts = {site: faux[site] / (faux[site] + justes[site]) for site in sites}
        if not parts or len(plis) > 4 * max(justes.values(), default=0):
            return []
        if max(parts.values()) < 1.4 * min(parts.values()):
            return []
        return [site for site in sites if parts[site] >= 0.8 * max(parts.values())]

    def _compter_les_justes(self, batailles: bool) -> Mapping[Site, int]:
        """Une bataille fausse se compare aux batailles justes, s'il y en a assez."""
        if batailles not in self._justes:
            plis = [(suivi, pli) for suivi in self._suivis for pli in suivi.justes[:150]]
            semblables = [(s, pli) for s, pli in plis if batailles and pli.prevision.poses > 1]
            fausses = sum(p.prevision.poses > 1 for suivi in self._suivis for p in suivi.ecarts)
            self._justes[batailles] = Counter(
                site
                for suivi, pli in (semblables if 3 * len(semblables) > fausses else plis)
                for site in {s for c in suivi.cliches[pli.debut + 2 : pli.fin + 2] for s in c.sites}
            )
        return self._justes[batailles]

    def _traverses(self, suivi: Suivi, pli: PliSuivi) -> list[Site]:
        """Un pli se poursuit après son dernier cliché : le suivant en porte la fin."""
        return self._du_jeu(suivi.cliches[pli.debut + 1 : pli.fin + 2])

    def _du_jeu(self, cliches: Sequence[Cliche]) -> list[Site]:
        sites = dict.fromkeys(site for cliche in reversed(cliches) for site in cliche.sites)
        return [site for site in sites if self.est_du_jeu(site)]

    def _auteurs(self, cliches: Sequence[Cliche], ajout: bool) -> list[Site]:
        """Les lignes qui ont mis des cartes dans un tas, ou qui en ont pris."""
        auteurs = []
        for avant, apres in reversed(list(zip(cliches, cliches[1:]))):
            couples = list(zip(avant.tas, apres.tas))
            ajoute = any(un != autre and len(autre) >= len(un) for un, autre in couples)
            if ajoute if ajout else not all(prolonge(*couple) for couple in couples):
                auteurs += self._geste(apres)
        return auteurs

    def _geste(self, cliche: Cliche, sauf_le_joueur: bool = True) -> list[Site]:
        """La ligne du jeu qui a provoqué ce cliché."""
        sites = (
            s for s in cliche.sites if s.genre == "agit" and self.est_du_jeu(s, sauf_le_joueur)
        )
        return list(islice(sites, 1))
