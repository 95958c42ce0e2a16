"""Lancer le programme principal du squelette sur une partie dont on a choisi la fin."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Callable, NamedTuple

from ....coeur.cartes import Carte
from ...constats import Cas
from ...execution.chargement import Chargement, Remplacer
from ...execution.remplacants import donne_du_moteur, pli_du_moteur
from ...execution.trace import Ecrit, Trace
from ...source.blocs import noeuds_de_sorte
from ...source.lieux import Lieu
from ...source.squelette import BATAILLE, DONNE, PARTIE, PLI
from ..parties.contradictions import LIMITE_LARGE
from .essais import Essais, Version
from .petits_plis import Mains, rien_que_des_egalites

JOUEUR_1, JOUEUR_2, NULLE, SANS_FIN = "joueur_1", "joueur_2", "nulle", "sans_fin"
MAUVAIS_TAS = ("meme_tas", "piles_jouees")  # ce que `jouer_pli` ne doit pas recevoir
_PLIS_DU_SUJET = 10_000
_PETITE_LIMITE = 100  # elle tient lieu de MAX_PLIS : la partie sans fin est ainsi vite jouée
_PLIS_ESSAYABLES = 100_000  # une borne de coût : environ une seconde
_PLIS_D_OUVERTURE = 2  # chacun en gagne un, et les tas ont de nouveau la même taille
_ESSAIS_MAX = 5  # les plis d'essai, sur d'autres tas, qui peuvent précéder la vraie partie
_LIGNES_PAR_TOUR = 20_000  # entre deux plis, la donne comprise


class Limite(NamedTuple):
    """Ce que le programme dit du nombre de plis."""

    remplacee: bool  # MAX_PLIS vaut _PETITE_LIMITE pendant l'essai
    plis: int  # au-delà, on admet que rien ne l'arrête

    @property
    def minimum(self) -> int:
        """Le plus petit nombre de plis que l'on accepte, à un près."""
        return min(self.plis, LIMITE_LARGE) - 1


class PartieEssayee(NamedTuple):
    fin: str  # celle vers laquelle on l'a menée
    trace: Trace
    plis: int
    tailles: Sequence[int]  # celles des deux tas, après le dernier pli
    donne: Mains  # la dernière imposée
    appel: Sequence[Lieu]  # le dernier à `jouer_pli`
    ecrits: Sequence[Ecrit]  # ce qui n'est affiché qu'à partir du dernier pli
    interrompue: str  # pourquoi on l'a arrêtée : "limite", "autre_partie", MAUVAIS_TAS, ou rien
    de_trop: bool  # le dernier pli a été demandé alors qu'un tas était vide
    lignes_avant: int  # les lignes exécutées jusqu'à la fin du dernier pli

    def cas(self) -> Cas:
        donne = () if self.fin == SANS_FIN else self.donne
        return Cas([], {}, {}, {}, donne, fin_choisie=self.fin)


@lru_cache(maxsize=1)
def limite_de(essais: Essais) -> Limite:
    """MAX_PLIS n'est remplacée que si aucun autre grand nombre ne peut en dépendre."""
    squelette = essais.squelette
    origine = squelette.origine("MAX_PLIS")
    blocs = [bloc for bloc in essais.partie.blocs if bloc is not origine]
    nombres = [noeud.value for noeud in noeuds_de_sorte(ast.Constant, blocs)]
    grands = [int(n) for n in nombres if isinstance(n, (int, float)) and n >= _PETITE_LIMITE]
    if noeuds_de_sorte(ast.Pow, blocs):
        grands.append(_PLIS_DU_SUJET)
    if grands:
        return Limite(False, max(_PLIS_DU_SUJET, *grands))
    return Limite(origine is not None, _PETITE_LIMITE)


def peut_tourner_en_rond(essais: Essais) -> bool:
    """Faux s'il serait trop long de jouer jusqu'à sa limite."""
    plis_max = _PETITE_LIMITE if essais.partie.lit_une_globale_du_pli else _PLIS_ESSAYABLES
    return limite_de(essais).plis <= plis_max


def version_de_la_partie(essais: Essais) -> Version:
    """Le programme, où le moteur distribue si l'étape 3 n'est pas juste."""
    remplacements: dict[str, Remplacer] = {}
    if not essais.est_juste(DONNE):
        for nom in ("creer_jeu", "distribuer", "en_file"):
            remplacements[nom] = partial(_remplacant, nom, essais)
    if limite_de(essais).remplacee:
        remplacements["MAX_PLIS"] = lambda _sienne, _chargement: _PETITE_LIMITE
    return essais.version(PARTIE, **remplacements)


def _remplacant(nom: str, essais: Essais, _sienne: Any, chargement: Chargement) -> object:
    return donne_du_moteur(chargement.__getitem__, essais.cartes, essais.squelette.noms)[nom]


def joue_ses_plis(essais: Essais) -> bool:
    return essais.est_juste(PLI) and essais.est_juste(BATAILLE)


def _donnes(fin: str, cartes: Sequence[Carte], en_tete: int | None) -> dict[int, Mains]:
    """Les tas à imposer, par numéro de pli. Ils ont tout le jeu, comme dans une vraie partie."""
    moitie = len(cartes) // 2
    fortes, faibles = list(cartes[moitie:]), list(cartes[:moitie])
    if fin in (JOUEUR_1, JOUEUR_2):
        return {0: (fortes, faibles) if fin == JOUEUR_1 else (faibles, fortes)}
    ouverture = [fortes[-1], *faibles[1:]], [faibles[0], *fortes[:-1]]
    if fin == NULLE:
        return {0: ouverture, _PLIS_D_OUVERTURE: rien_que_des_egalites(cartes)}
    if en_tete is not None:
        ouverture[en_tete].append(ouverture[1 - en_tete].pop())
    return {0: ouverture}


def plis_prevus(fin: str, cartes: Sequence[Carte]) -> int | None:
    """La durée de la partie qui mène à cette fin ; None si elle n'en a pas."""
    if fin == SANS_FIN:
        return None
    return _PLIS_D_OUVERTURE + 1 if fin == NULLE else len(cartes) // 2


@lru_cache(maxsize=8)  # les annonces d'une fin se comparent à celles des autres
def essayer_la_fin(version: Version, fin: str, en_tete: int | None = None) -> PartieEssayee:
    """Dans une partie sans fin, les tas sont égaux, sauf si une place, 0 ou 1, est `en_tete`."""
    plis = _Plis(version.essais, fin, en_tete)
    chargement = version.charger(jouer_pli=plis.remplacer)
    blocs = version.essais.partie.a_lancer(version.blocs)
    trace = chargement.appeler(partial(chargement.lancer, blocs), _LIGNES_PAR_TOUR)
    if trace.fin.erreur and version.essais.chargeur.executeur.adapter(trace.fin.erreur):
        return essayer_la_fin(version, fin, en_tete)
    return plis.conclure(trace)


class _Plis:
    """Se met à la place de `jouer_pli`, pour imposer des tas et compter les plis."""

    def __init__(self, essais: Essais, fin: str, en_tete: int | None) -> None:
        self._essais, self._fin = essais, fin
        self._donnes = _donnes(fin, essais.cartes, en_tete)
        self._sans_fin = fin == SANS_FIN
        # Si ses plis comptent quelque chose, il faut les jouer tous, même dans une partie sans fin.
        self._tous_joues = joue_ses_plis(essais) and essais.partie.lit_une_globale_du_pli
        self._plis_max = 2 * limite_de(essais).plis
        self._tas: Sequence[Any] = ()
        self._rendus: list[object] = []
        self._plis = self._essais_faits = self._ecrits_avant = self._lignes_avant = 0
        self._de_trop = False
        self._tailles: Sequence[int] = ()
        self._appel: Sequence[Lieu] = ()
        self._interrompue = ""

    def remplacer(self, sienne: Any, chargement: Chargement) -> object:
        self._chargement = chargement
        du_moteur = partial(pli_du_moteur, self._essais.squelette.noms)
        self._jouer = sienne if joue_ses_plis(self._essais) else du_moteur

        def jouer_pli(tas1: Any, tas2: Any, *autres: Any, **nommes: Any) -> object:
            return self._pli((tas1, tas2), partial(self._jouer, tas1, tas2, *autres, **nommes))

        jouer_pli.__qualname__ = "jouer_pli"  # pour les messages de Python
        return jouer_pli

    def _pli(self, tas: Sequence[Any], jouer: Callable[[], object]) -> object:
        chargement, trace = self._chargement, self._chargement.trace
        trace.prolonger()
        if self._plis <= _PETITE_LIMITE:  # c'est toujours le même, et il est long à chercher
            self._appel = trace.appels()
        if not all(isinstance(un, chargement["File"]) for un in tas):
            self._refuser_des_piles(tas)
            return jouer()
        self._admettre(tas)
        self._ecrits_avant = len(trace.ecrits)
        self._de_trop = self._plis > 0 and not all(self._tailles)
        self._plis += 1
        if self._sans_fin and self._plis > _PLIS_D_OUVERTURE and not self._tous_joues:
            self._lignes_avant = trace.compter()
            return self._rendus[(self._plis - 1) % _PLIS_D_OUVERTURE]
        rang = (self._plis - 1) % _PLIS_D_OUVERTURE if self._sans_fin else self._plis - 1
        for file, main in zip(tas, self._donnes.get(rang, ())):
            chargement.remplir("File", file, main)
        try:
            self._rendus.append(jouer())
        finally:
            if not self._de_trop:
                self._tailles = [chargement.compter(file) for file in tas]
            self._lignes_avant = trace.compter()
        return self._rendus[-1]

    def _refuser_des_piles(self, tas: Sequence[Any]) -> None:
        """Si elles ont les méthodes d'une File, aucune erreur de Python ne dira la méprise."""
        noms = self._essais.squelette.noms
        if noms.depiler == noms.defiler and any(type(un) is self._chargement["Pile"] for un in tas):
            self._interrompue = "piles_jouees"
            self._chargement.trace.arreter()

    def _admettre(self, tas: Sequence[Any]) -> None:
        """Arrête le programme si ce pli ne doit pas être joué. Avec d'autres tas, on recommence."""
        nouveaux = not self._tas or {*map(id, tas)} != {*map(id, self._tas)}
        finie = self._plis > _PLIS_D_OUVERTURE and (self._sans_fin or not all(self._tailles))
        if tas[0] is tas[1]:
            self._interrompue = "meme_tas"
        elif self._plis >= self._plis_max:
            self._interrompue = "limite"
        elif nouveaux and (finie or self._essais_faits > _ESSAIS_MAX):
            self._interrompue = "autre_partie"
        elif nouveaux:
            self._tas, self._plis, self._rendus = tas, 0, []
            self._essais_faits += 1
        if self._interrompue:
            self._chargement.trace.arreter()

    def conclure(self, trace: Trace) -> PartieEssayee:
        habituels = {ecrit.appels for ecrit in trace.ecrits[: self._ecrits_avant]}
        derniers = trace.ecrits[self._ecrits_avant :]
        ecrits = [un for un in derniers if un.appels not in habituels and un.texte.strip()]
        donne = self._donnes[max(self._donnes)]
        return PartieEssayee(
            self._fin,
            trace,
            self._plis,
            self._tailles,
            donne,
            self._appel,
            ecrits,
            self._interrompue,
            self._de_trop,
            self._lignes_avant,
        )
