"""Ce que partagent les contrôles d'un squelette : ses versions, et ce qui est déjà constaté."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, Callable, NamedTuple, Optional

from ....coeur.cartes import VALEURS, cartes_du_jeu
from ...constats import Cas, Constat, Nature
from ...execution.chargement import Chargement, Chargeur, Remplacer
from ...execution.remplacants import remplacante
from ...execution.trace import Trace
from ...options import Options
from ...source.blocs import Bloc, noeuds_de_sorte
from ...source.code_de_la_partie import CodeDeLaPartie
from ...source.lieux import Lieu
from ...source.noms_du_sujet import a_ecrire, doublon, nom_voisin, noms_changes
from ...source.squelette import ETAPE_DE


class Echec(NamedTuple):
    cause: str  # rien si c'est un arrêt, que la trace suffit à expliquer
    cas: Cas
    trace: Trace
    lieux: Sequence[Lieu] = ()  # où regarder, si aucune retouche ne répare
    details: Mapping[str, object] = MappingProxyType({})
    a_retoucher: bool = True  # faux si `lieux` est déjà sûr
    depuis: int = 0  # les lignes exécutées avant celle de ce rang n'y sont pour rien


class Version:
    """Le programme tel qu'on l'essaie : peut-être retouché, avec des remplaçants."""

    def __init__(
        self, essais: Essais, blocs: Sequence[Bloc], remplacements: Mapping[str, Remplacer]
    ) -> None:
        self.essais, self.blocs, self.remplacements = essais, blocs, remplacements

    @property
    def est_retouchee(self) -> bool:
        return self.blocs is not self.essais.squelette.blocs

    def charger(self, **autres: Remplacer) -> Chargement:
        chargement = Chargement(self.essais.chargeur, {**self.remplacements, **autres})
        chargement.charger(self.blocs)
        return chargement


Epreuve = Callable[[Version], Optional[Echec]]  # quelques cas de la même sorte


class Essais:
    def __init__(self, chargeur: Chargeur, options: Options) -> None:
        self.chargeur, self.squelette, self.options = chargeur, chargeur.squelette, options
        self.partie = CodeDeLaPartie(self.squelette)
        self.noms_changes = noms_changes(self.squelette)
        self.constats: list[Constat] = []  # ceux des étapes précédentes
        self.cachees = options.cachees_de_la_regle
        self.exige_card = "card" in options.devoir.exige
        intact = Version(self, self.squelette.blocs, {}).charger()
        self.erreurs_du_chargement = dict(chargeur.erreurs)
        chargeur.card_intacte = intact.appeler(partial(_essayer_card, intact["Card"])).rendu is True
        self.jeu = _reconnaitre_le_jeu(intact["CARTES"]) or options.devoir.jeu
        self.cartes = cartes_du_jeu(self.jeu)
        self.jeu_entier = self._compte_sur_le_jeu_entier()

    def _compte_sur_le_jeu_entier(self) -> bool:
        """Vrai si un pli cite la taille du jeu : quelques cartes ne suffisent pas à l'essayer."""
        blocs = self.squelette.blocs_du_pli()
        taille = len(self.cartes)
        nombres = [noeud.value for noeud in noeuds_de_sorte(ast.Constant, blocs)]
        cite_cartes = any("CARTES" in bloc.lus for bloc in blocs)
        return cite_cartes or taille in nombres or taille - 1 in nombres

    def est_juste(self, etape: int) -> bool:
        return any(c.etape == etape and c.nature is Nature.JUSTE for c in self.constats)

    def version(self, etape: int, **remplacements: Remplacer) -> Version:
        """Le programme, où la Pile et la File de l'élève ne restent que si elles sont justes."""
        for nom in ("Pile", "File"):
            if ETAPE_DE[nom] < etape and not self.est_juste(ETAPE_DE[nom]):
                classe = remplacante(nom, self._classe(nom), self.squelette.noms)
                remplacements[nom] = partial(_toujours, classe)
        self.chargeur.oublier_les_erreurs()
        return Version(self, self.squelette.blocs, remplacements)

    def _classe(self, nom: str) -> list[Bloc]:
        """Sa définition, puis, si elle est fournie, celles dont elle peut hériter."""
        blocs = self.squelette.atteints([nom])
        return blocs if blocs and self.squelette.est_fourni(blocs[0]) else blocs[:1]

    def obstacle(self, nom: str) -> Constat | None:
        """Ce qui empêche d'appeler cette classe ou cette fonction du sujet ; sinon, None."""
        origine = self.squelette.origine(nom)
        if origine and nom not in self.noms_changes:
            constat = self._en_erreur([origine, *self.squelette.blocs_de(nom)]) or self._vide(nom)
        else:
            constat = self._introuvable(nom)
        return constat._replace(etape=ETAPE_DE[nom]) if constat else None

    def _introuvable(self, nom: str) -> Constat:
        details, voisin = {"nom": nom}, nom_voisin(nom, self.squelette)
        if voisin:
            return Constat(
                Nature.FAUTE, "definition_mal_nommee", None, [voisin.lieu()], details=details
            )
        if nom in self.noms_changes:
            return Constat(Nature.NON_ESSAYEE, "nom_change", details=details)
        return Constat(Nature.A_FAIRE, "definition_absente", details=details)

    def _en_erreur(self, blocs: Sequence[Bloc]) -> Constat | None:
        fin = next(filter(None, map(self.erreurs_du_chargement.get, blocs)), None)
        if fin is None:
            return None
        if fin.erreur and fin.erreur.est_de_syntaxe:
            return Constat(Nature.DOUTE, "syntaxe", lieux=fin.appels, fin=fin)
        return Constat(Nature.NON_ESSAYEE)  # c'est le contrôle du chargement qui le dit

    def _vide(self, nom: str) -> Constat | None:
        vide = a_ecrire(nom, self.squelette)
        if not vide:
            return None
        double = doublon(nom, self.squelette)
        cause, (quoi, lieu) = ("doublon_vide", double) if double else ("a_ecrire", vide)
        return Constat(Nature.A_FAIRE, cause, lieux=[lieu], details={"nom": quoi})


def _essayer_card(classe: Any) -> bool:
    """Vrai si elle dessine des trois façons, et garde les deux nombres de sa carte."""
    gauche, droite = classe(0, 1), classe(7, 3)
    for visible in (-1, 0, 1):
        gauche.affiche_bataille(droite, visible=visible)
    return (gauche.i, gauche.j) == (0, 1)


def _toujours(classe: type, _sienne: object, _chargement: Chargement) -> type:
    return classe


def _reconnaitre_le_jeu(cartes: object) -> str | None:
    """Celui que contient CARTES ; None si l'élève l'a abîmée."""
    for jeu in VALEURS:
        if isinstance(cartes, (list, tuple)) and len(cartes) == int(jeu):
            return jeu
    return None
