"""Montrer une faute à l'élève : sa ligne, ses tas, ce qu'il fallait, et comment la revoir."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Callable, NamedTuple

from ...outils.francais import accorder, lister, nombre
from ..cliches import DeuxTas, Site, Tas
from ..constats import Defaut, lieu
from ..preuve.plis import PliSuivi, difference, prevoir
from ..preuve.suivi import Suivi
from .conseils import CONSTATS, REMEDES
from .ecarts import Anomalie, Essai, doublons, parties
from .lignes import Lignes

_CELLULE = re.compile(r"# \[cellule (\d+)\]")
_REMEDES_EN_PENURIE = {
    "recursion": "Quand plus personne ne peut poser, la bataille se relance avec les mêmes "
    "cartes. Arrêtez la partie dès que les deux tas sont vides."
}


class Redacteur(NamedTuple):
    sources: Mapping[str, str]
    commande: str  # celle qui vérifie ce programme
    cachees: int  # selon la règle
    nommer: Callable[[int], str] = str
    mots: Callable[[int], list[str]] = lambda _carte: []

    def situer(self, site: Site) -> str:
        fonction = f", dans {site.fonction}" * (site.fonction not in (None, "<module>"))
        for recul, ligne in enumerate(reversed(self._lignes(site)[: site.ligne])):
            if cellule := _CELLULE.fullmatch(ligne):
                return f"{site.fichier}, cellule {cellule[1]}, ligne {recul}{fonction}"
        return f"{site.fichier}, ligne {site.ligne}{fonction}"

    def citer(self, site: Site) -> list[str]:
        texte = "".join(self._lignes(site)[site.ligne - 1 : site.ligne]).strip()
        return [f"{self.situer(site)} :", f"    {texte[:160].expandtabs(1)}"]

    def _lignes(self, site: Site) -> list[str]:
        return self.sources.get(site.fichier, "").split("\n")

    def rediger(self, groupe: Sequence[Anomalie], lignes: Lignes) -> tuple[Defaut, Anomalie]:
        """L'exemple est la faute la plus précoce, sur la ligne la plus souvent désignée."""
        exemples = sorted(groupe, key=_simplicite)[:12]
        sites = [lignes.coupable(groupe, anomalie) for anomalie in exemples]
        ((site, _n),) = Counter(sites).most_common(1)
        exemple = exemples[sites.index(site)]
        cause, fin, suivi = exemple.cause, exemple.essai.fin, exemple.essai.suivi
        inversion = self._inversion(groupe)
        site = inversion[1] or site
        texte = [*(self.citer(site) if site else ()), *self._raconter(exemple), *inversion[0]]
        if not exemple.pli and cause != "distribution":
            appels = [s for s in dict.fromkeys(fin.sites) if s[:2] != (site or ())[:2]][:4]
            texte += [f"    en passant par {self.situer(appel)}" for appel in appels]
            autres = {s[:2]: s for s in sites if s and s != site}.values()
            texte += [f"D'autres parties s'arrêtent ailleurs : {self.situer(s)}." for s in autres]
        remede = REMEDES[cause]
        if suivi and suivi.issue == "penurie":
            remede = _REMEDES_EN_PENURIE.get(cause, remede)
        texte.append(f"Cause probable : {CONSTATS[cause]} {remede}")
        if suivi and "cachee" in cause and suivi.cachees not in (0, self.cachees):
            texte.append(f"Règle maison : --cachees {suivi.cachees} l'accepte.")
        if cause in ("couleur", "egalite_rendue", "sans_carte_cachee"):
            texte.append("Si c'est une règle maison, elle retire quelque chose à l'énoncé.")
        texte.append(self.rejouer(exemple.essai))
        resume = f"le programme plante ({fin.exception})." if cause == "plantage" else ""
        defaut = Defaut(
            cause, *lieu(site), parties(groupe), resume or CONSTATS[cause], "\n".join(texte)
        )
        return defaut, exemple

    def rejouer(self, essai: Essai) -> str:
        commande = f"{self.commande} --graine {essai.graine} --parties 1"
        if essai.epreuve:
            return f"Pour la rejouer (l'arbitre impose lui-même cette donne) : {commande}"
        return (
            f"Pour la rejouer : écrivez « import random; random.seed({essai.graine}) » en tête du "
            f"programme, ou lancez {commande}"
        )

    def _raconter(self, anomalie: Anomalie) -> Iterator[str]:
        essai, suivi, pli = anomalie.essai, anomalie.essai.suivi, anomalie.pli
        partie = f"de la partie de graine {essai.graine}"
        partie = f"d'une donne choisie ({essai.epreuve})" if essai.epreuve else partie
        if suivi and anomalie.cause == "distribution":
            yield f"Au début {partie}, {self._cartes(doublons(suivi))} en plusieurs exemplaires :"
            yield from self._tas("Donne", suivi.donne)
        elif suivi and pli:
            yield f"Au pli {nombre(pli.numero)} {partie}, dessus des tas à gauche :"
            yield from self._comparer(pli, suivi)
        else:
            if suivi and suivi.depart is not None:
                moment = _MOMENTS.get(suivi.issue, "").format(nombre(suivi.plis + 1))
                yield f"{moment or 'Au cours'} {partie}, dessus des tas à gauche :"
                yield from self._tas("Avant", suivi.tas)
                if suivi.cliches[-1].tas != suivi.tas:
                    yield from self._tas("À l'arrêt", suivi.cliches[-1].tas)
            if essai.fin.genre == "plantage":
                yield f"Python s'arrête sur {essai.fin.exception} : {essai.fin.message}".strip(" :")
            elif essai.fin.genre == "boucle":
                yield "Cette boucle tourne sans que plus aucune carte ne bouge."

    def _comparer(self, pli: PliSuivi, suivi: Suivi) -> Iterator[str]:
        poses, gagnant, penurie = prevoir(pli.avant, suivi.forces, self.cachees) or pli.prevision
        if suivi.cachees > self.cachees == 1 and pli not in suivi.justes:  # sa règle maison
            poses, gagnant, penurie = pli.prevision
        yield from self._tas("Avant", pli.avant)
        if penurie:
            yield "Un joueur manque de cartes en pleine bataille, et le jeu continue."
        else:
            duel = " contre ".join(self.nommer(tas[poses - 1]) for tas in pli.avant)
            bataille = f"bataille, puis à la pose {poses}, " * (poses > 1)
            yield f"Selon les règles : {bataille}{duel}, le tas {gagnant + 1} gagne."
            gauche, droite = (tas[poses:] for tas in pli.avant)
            tapis = pli.avant[gagnant][:poses] + pli.avant[1 - gagnant][:poses]
            attendus = (gauche, droite + tapis) if gagnant else (gauche + tapis, droite)
            yield from self._tas("Attendu", attendus)
        yield from self._tas("Obtenu", pli.apres)
        perdues, en_trop = difference(pli.avant, pli.apres)
        if perdues:
            yield f"Il manque {self._cartes(perdues)}."
        if en_trop:
            yield f"En trop : {self._cartes(en_trop)}."

    def _inversion(self, groupe: Sequence[Anomalie]) -> tuple[list[str], Site | None]:
        """Deux valeurs interverties accusent la ligne qui les range, non la comparaison."""
        duels = {}
        for cause, essai, pli, _premiere in groupe:
            if cause == "mauvais_gagnant" and pli and essai.suivi:
                poses, gagnant, _penurie = pli.prevision
                duel = pli.avant[1 - gagnant][poses - 1], pli.avant[gagnant][poses - 1]
                if poses == 1:
                    duels[tuple(map(essai.suivi.forces.__getitem__, duel))] = duel
        fortes = {forte for _faible, forte in duels}
        if len(fortes) != 1 or len(groupe) < 4:
            return [], None
        faible, forte = next(iter(duels.values()))
        phrase = (
            f"Ce sont toujours les cartes de la valeur de {self.nommer(forte)} qui perdent à tort."
        )
        motifs = [rf"""["']{re.escape(m[0])}["']""" for m in map(self.mots, (faible, forte)) if m]
        sites = [
            Site(fichier, numero)
            for fichier, texte in self.sources.items()
            for numero, ligne in enumerate(texte.split("\n"), start=1)
            if len(motifs) == 2 and all(re.search(motif, ligne) for motif in motifs)
        ]
        return [phrase], sites[-1] if sites else None

    def _tas(self, titre: str, tas: DeuxTas) -> Iterator[str]:
        for joueur, un in enumerate(tas, start=1):
            entete = titre if joueur == 1 else ""
            yield f"    {entete:<10}tas {joueur} ({accorder(len(un), 'carte')}) : {self._un(un)}"

    def _un(self, tas: Tas) -> str:
        noms = [self.nommer(carte) for carte in tas]
        return " ".join(noms if len(noms) <= 13 else [*noms[:6], "…", *noms[-6:]]) or "vide"

    def _cartes(self, cartes: Sequence[int]) -> str:
        return lister(
            [self.nommer(carte) for carte in cartes[:8]] + ["d'autres"] * (len(cartes) > 8)
        )


_MOMENTS = {
    "penurie": "Un joueur manque de cartes dans la bataille du pli {}",
    "arret": "Au pli {}",
    "victoire": "À la fin",
}


def _simplicite(anomalie: Anomalie) -> tuple[object, ...]:
    """Une partie tirée au hasard se rejoue sans l'arbitre."""
    suivi, pli = anomalie.essai.suivi, anomalie.pli
    numero = pli.numero if pli else suivi.plis if suivi else 0
    return (
        not anomalie.premiere,
        bool(anomalie.essai.epreuve),
        pli.prevision.poses if pli else 0,
        numero,
    )
