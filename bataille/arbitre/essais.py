"""Faire jouer un programme dont on a repéré les tas : au hasard, puis sur des donnes choisies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..coeur.regles import CACHEES_MAX, Regles
from .cliches import Cliche, DeuxTas, Site, Tas
from .diagnostic.ecarts import Essai
from .execution.epreuves import epreuves
from .execution.forces import Catalogue, Forces
from .execution.guet import Guet
from .execution.scene import Scene
from .preuve.plis import est_ramasse
from .preuve.suivi import PATIENCE, Suivi
from .reperage import Piste

PLIS_MAX = 1500  # une fonction récursive déborde avant
_PLIS_EN_TOUT, _ABREGEE = 4000, 150  # passé le premier nombre, les parties s'arrêtent au second
_PLIS_D_UNE_EPREUVE, _PLIS_D_UN_REGLAGE = 60, 150
_RONDE, _SURSIS, _CLICHES_MAX = 100, 300, 60_000  # en clichés
_BATAILLES_POUR_REGLER = 16
_PRESQUE_TOUTES = 0.72  # une égalité tranchée et le pli suivant imitent une bataille sur deux


class Banc:
    def __init__(self, scene: Scene, catalogue: Catalogue, piste: Piste) -> None:
        self._scene, self._catalogue, self._piste = scene, catalogue, piste
        self.forces, self.cachees = piste.lectures[0], Regles.cachees
        self.porteurs: set[str] = set()
        self._plis, self._patience = 0, PATIENCE
        self._boucle = False  # un programme peut rompre ses boucles : on attend d'en voir une durer
        self.ecran = ""  # ce qu'a affiché la dernière partie

    def regler(self, graine: int) -> None:
        """Adopte la lecture des cartes et la règle des batailles qui expliquent le plus de plis."""
        films: list[list[Cliche]] = []
        batailles = ecarts = 0
        while batailles < _BATAILLES_POUR_REGLER and len(films) < 8:
            suivi = self._jouer(graine + len(films), _PLIS_D_UN_REGLAGE)[1]
            films.append(suivi.cliches[:4000])
            batailles += sum(pli.prevision.poses > 1 for pli in suivi.justes + suivi.ecarts)
            ecarts += len(suivi.ecarts) + (suivi.issue == "arret")
        if longueurs := [pli.fin - pli.debut for pli in suivi.justes if pli.prevision.poses == 1]:
            self._patience = min(max(400, 40 * max(longueurs)), PATIENCE)
        if not ecarts:
            return

        def suivre(forces: Forces, cachees: int) -> list[Suivi]:
            self._scene.signe_de_vie()
            suivis = [Suivi(film, forces, cachees, self._patience) for film in films]
            for suivi in suivis:
                suivi.avancer(fini=True, plis=_PLIS_D_UN_REGLAGE)
            return suivis

        for forces in self._piste.lectures:  # une autre lecture doit expliquer tous les duels
            if sum(len(s.duels_faux) for s in suivre(forces, self.cachees)) <= len(films) // 4:
                self.forces = forces
                break
        notes = [_noter_la_regle(suivre(self.forces, n)) for n in range(CACHEES_MAX + 1)]
        if max(notes) > notes[self.cachees]:
            self.cachees = notes.index(max(notes))

    def au_hasard(self, graine: int) -> Essai:
        for _ in range(8):
            essai, suivi = self._jouer(graine, PLIS_MAX if self._plis < _PLIS_EN_TOUT else _ABREGEE)
            bloquee = essai.fin.genre == "question" and (
                essai.fin.exception or suivi.issue == "arret"
            )
            if not (bloquee and self._scene.repondeur.changer(la_derniere=True)):
                break
        self._plis += suivi.plis
        self._boucle |= suivi.tourne_en_rond
        return essai

    def choisies(self, modele: Essai) -> Iterator[Essai]:
        """Rejoue `modele` en rangeant ses cartes autrement, sitôt distribuées."""
        suivi = modele.suivi
        if not suivi or suivi.depart is None:
            return
        gauche, droite = donne = suivi.donne
        valeurs = {c: v for c in gauche + droite if (v := self.forces[c]) is not None}
        if len(gauche) != len(droite) or len(valeurs) < len({*gauche, *droite}):
            return
        # Le programme peut garder ailleurs une copie de ses tas : un témoin le montrerait.
        with suppress(TypeError):  # des tas que l'on ne peut pas modifier
            imposee = suivi.depart, (droite, gauche)
            temoin = self._jouer(modele.graine, 10, imposee)[1]
            if temoin.depart == suivi.depart and commence_bien(temoin):
                for nom, mains in epreuves(donne, valeurs, self.cachees):
                    essai = self._jouer(modele.graine, _PLIS_D_UNE_EPREUVE, (suivi.depart, mains))
                    yield essai[0]._replace(epreuve=nom)

    def _jouer(
        self, graine: int, plis: int, imposee: tuple[int, DeuxTas] | None = None
    ) -> tuple[Essai, Suivi]:
        scene, (chemins, vues, _lectures) = self._scene, self._piste
        cliches: list[Cliche] = []
        suivi, limite = Suivi(cliches, self.forces, self.cachees, self._patience), _CLICHES_MAX

        def noter(suites: Sequence[Tas], sites: tuple[Site, ...]) -> None:
            nonlocal limite
            if imposee and len(cliches) == imposee[0]:
                suites = guet.imposer(vues, imposee[1])
                suivi.partir_de(imposee[0], imposee[1])
            cliches.append(Cliche((vues[0].lire(suites), vues[1].lire(suites)), sites))
            if imposee and len(cliches) - imposee[0] in (0, 1):
                scene.tout_regarder(len(cliches) == imposee[0])
            if len(cliches) % _RONDE == 0:
                suivi.avancer(fini=False)
                if suivi.plis >= plis or (suivi.periode and self._boucle):
                    scene.couper()
                if suivi.issue:  # on le laisse finir, au cas où il planterait
                    limite = min(limite, len(cliches) + _SURSIS)
            if len(cliches) >= limite:
                scene.couper()

        guet = Guet(scene, self._catalogue, chemins, noter)
        fin = scene.jouer(graine, guet, chemins, attentif=bool(imposee and not imposee[0]))
        suivi.avancer(fini=fin.genre != "coupee" or not suivi.periode, plis=plis)
        self.ecran = "".join(scene.ecran)
        traverses = [chemin.porteurs(scene.cadres) for chemin in chemins]
        for vue, autre in (vues, vues[::-1]):
            communs = [id(objet) for rang in autre.suites for objet in traverses[rang]]
            for objet in (objet for rang in vue.suites for objet in traverses[rang][-2:]):
                self.porteurs |= {type(objet).__name__} if id(objet) not in communs else set()
        return Essai(graine, fin, suivi), suivi


def _noter_la_regle(suivis: list[Suivi]) -> float:
    """0 sauf si un joueur ramasse presque toujours tout le tapis ; mieux encore si c'est le bon."""
    plis = [pli for suivi in suivis for pli in suivi.justes + suivi.ecarts]
    batailles = [pli for pli in plis if pli.prevision.poses > 1 and not pli.prevision.penurie]
    justes, inversees = (
        sum(
            est_ramasse(p.avant, p.apres, p.prevision.poses, p.prevision.gagnant ^ k)
            for p in batailles
        )
        for k in (0, 1)
    )
    if justes + inversees <= _PRESQUE_TOUTES * (len(batailles) + 1):
        return 0
    return (2 * justes + inversees) / (len(batailles) + 1)


def commence_bien(suivi: Suivi | None) -> bool:
    return bool(suivi and [pli.numero for pli in suivi.justes[:2]] == [1, 2])
