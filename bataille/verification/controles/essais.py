"""Essayer une étape du squelette : ses épreuves, puis, si l'une échoue, la ligne à corriger."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Callable, NamedTuple, Optional

from ...arbitre.causes import dit_vide
from ...coeur.cartes import VALEURS, cartes_du_jeu
from ..constats import Cas, Constat, Nature
from ..execution.chargement import Chargement, Chargeur, Remplacer
from ..execution.remplacants import remplacante
from ..execution.trace import Trace
from ..explication.erreurs import expliquer
from ..explication.origine_des_erreurs import parentheses_oubliees
from ..options import Options
from ..source.blocs import Bloc, derniere
from ..source.lieux import Lieu
from ..source.retouches import Retouche, appliquer, proposer
from ..source.squelette import ETAPE_DE

_RETOUCHES_MAX = 250  # une borne de coût : chacune prend une milliseconde, ou dix si elle boucle
_DERNIER_TOUR = 300  # en lignes : de quoi contenir un tour entier de la boucle qui ne finit pas
_QUESTIONS_D_UNE_BOUCLE = 50  # plus qu'il n'y a de pauses dans un pli
# Ces arrêts viennent souvent d'une autre ligne que la leur : une retouche peut la trouver.
_ARRET_INDIRECT = re.compile(r"NoneType|Unbound|Recursion|IndexError|'method'|not iterable")


class Echec(NamedTuple):
    cause: str  # rien si c'est un arrêt, que la trace suffit à expliquer
    cas: Cas
    trace: Trace
    lieux: Sequence[Lieu] = ()  # où regarder, si aucune retouche ne répare
    details: Mapping[str, object] = MappingProxyType({})
    a_retoucher: bool = True  # faux si `lieux` est déjà sûr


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


Epreuve = Callable[[Version], Optional[Echec]]


class Essais:
    """Ce que partagent les six contrôles d'un squelette."""

    def __init__(self, chargeur: Chargeur, options: Options) -> None:
        self.chargeur, self.squelette, self.options = chargeur, chargeur.squelette, options
        self.constats: list[Constat] = []  # ceux des étapes précédentes
        self.cachees = 1 if options.cachees is None else options.cachees
        intact = Version(self, self.squelette.blocs, {}).charger()
        self.erreurs_du_chargement = dict(chargeur.erreurs)
        self.jeu = _reconnaitre_le_jeu(intact["CARTES"])
        self.cartes = cartes_du_jeu(self.jeu)
        self.jeu_entier = self._compte_sur_le_jeu_entier()

    def _compte_sur_le_jeu_entier(self) -> bool:
        """Vrai si un pli cite la taille du jeu : quelques cartes ne suffisent pas à l'essayer."""
        blocs = self.squelette.blocs_de("jouer_pli", "jouer_bataille")
        taille = len(self.cartes)
        nombres = [n.value for bloc in blocs for n in bloc.noeuds if isinstance(n, ast.Constant)]
        cite_cartes = any("CARTES" in bloc.lus for bloc in blocs)
        return cite_cartes or taille in nombres or taille - 1 in nombres

    def est_juste(self, etape: int) -> bool:
        return any(c.etape == etape and c.nature is Nature.JUSTE for c in self.constats)

    def version(self, etape: int, **remplacements: Remplacer) -> Version:
        """Le programme, où la Pile et la File de l'élève ne restent que si elles sont justes."""
        for nom in ("Pile", "File"):
            if ETAPE_DE[nom] < etape and not self.est_juste(ETAPE_DE[nom]):
                classe = remplacante(nom, self.squelette.definitions.get(nom))
                remplacements[nom] = partial(_toujours, classe)
        self.chargeur.erreurs.clear()  # elles tenaient peut-être à une classe fausse
        return Version(self, self.squelette.blocs, remplacements)

    def obstacle(self, nom: str) -> Constat | None:
        """Ce qui empêche d'appeler cette classe ou cette fonction du sujet ; sinon, None."""
        etape, origine = ETAPE_DE[nom], self.squelette.origine(nom)
        if not origine:
            return Constat(Nature.A_FAIRE, "definition_absente", etape, details={"nom": nom})
        for bloc in [origine, *self.squelette.blocs_de(nom)]:
            fin = self.erreurs_du_chargement.get(bloc)
            if fin and fin.erreur and fin.erreur.est_de_syntaxe:
                return Constat(Nature.DOUTE, "syntaxe", etape, fin.appels, fin=fin)
            if fin and not bloc.nom:  # une importation, dont l'échec est dit à part
                return Constat(Nature.NON_ESSAYEE, etape=etape)
        if vide := self.squelette.a_ecrire(nom):
            quoi, lieu = vide
            return Constat(Nature.A_FAIRE, "a_ecrire", etape, [lieu], details={"nom": quoi})
        return None

    def juger(
        self, etape: int, epreuves: Sequence[Epreuve], version: Version, siens: Sequence[Bloc]
    ) -> Constat:
        """Le constat de la première épreuve qui échoue. `siens` est le code de cette étape."""
        for rang, epreuve in enumerate(epreuves):
            if echec := epreuve(version):
                constat = self._excuser(echec.trace, siens) or self._accuser(
                    echec, Reparation(epreuves, rang, version), siens
                )
                return constat._replace(etape=etape)
        return Constat(Nature.JUSTE, etape=etape)

    def _excuser(self, trace: Trace, siens: Sequence[Bloc]) -> Constat | None:
        """Un constat, si cet échec ne prouve aucune faute dans ce code."""
        fin, erreur = trace.fin, trace.fin.erreur
        if fin.genre in ("empechee", "question", "coupee"):
            return Constat(Nature.NON_ESSAYEE, "empechee", fin=fin)
        if trace.reponse_incertaine or len(trace.reponses) > _QUESTIONS_D_UNE_BOUCLE:
            return Constat(Nature.NON_ESSAYEE, "question")
        if fin.genre == "boucle" and isinstance(_boucle(trace, siens)[1], ast.For):
            return Constat(Nature.NON_ESSAYEE, "trop_long")
        if not erreur:
            return None
        if erreur.est_de_syntaxe:
            return Constat(Nature.DOUTE, "syntaxe", lieux=fin.appels[:1], fin=fin)
        if erreur.exception == "NotImplementedError" and parmi(fin.appels[:1], siens):
            return Constat(Nature.A_FAIRE, "raise_oublie", lieux=fin.appels[:1])
        explication = expliquer(erreur, self.squelette.programme)
        if explication and explication.machine:
            return Constat(Nature.NON_ESSAYEE, "machine", fin=fin)
        if erreur.exception == "NameError" and self._manque_par_notre_fait(trace):
            return Constat(Nature.NON_ESSAYEE, "variable_globale", fin=fin)
        return None

    def _manque_par_notre_fait(self, trace: Trace) -> bool:
        """Vrai si le nom inconnu vient d'un bloc du même fichier, qui n'a pas été exécuté."""
        fin = trace.fin
        if not (fin.erreur and fin.appels):
            return False
        nom = fin.erreur.message.partition("'")[2].partition("'")[0]
        omis = [*self.chargeur.erreurs, *self.chargeur.ecartes.difference(trace.lances)]
        return any(bloc.fichier == fin.appels[0].fichier and nom in bloc.ecrits for bloc in omis)

    def _accuser(self, echec: Echec, reparation: Reparation, siens: Sequence[Bloc]) -> Constat:
        trace, programme = echec.trace, self.squelette.programme
        cause, lieux = _cause_et_lieux(echec, siens)
        fin = None if trace.fin.genre == "normale" else trace.fin
        cas = echec.cas._replace(jeu=self.jeu, cachees=self.cachees)
        constat = Constat(Nature.FAUTE, cause, None, lieux, cas, fin, echec.details)
        erreur = trace.fin.erreur
        explication = expliquer(erreur, programme) if erreur else None
        if explication and explication.lieu and est_dans(explication.lieu, siens):
            lieux = [explication.lieu, *parmi(trace.fin.appels, siens)]
            return constat._replace(lieux=lieux, conseil=explication.texte)

        direct = erreur and cause == "plantage"
        direct = direct and not _ARRET_INDIRECT.search(str(erreur))
        retouche = reparation.chercher(siens) if echec.a_retoucher and not direct else None
        if retouche:
            retouchees = [retouche.lieu._replace(ligne=un.ligne) for un in retouche.remplacements]
            plantee = parmi(trace.fin.appels, siens)[:1] if erreur else []
            return constat._replace(lieux=[*retouchees[:2], *plantee], retouche=retouche)

        executees = [lieu for lieu in [*lieux, *reversed(trace.lignes())] if est_dans(lieu, siens)]
        oubli = parentheses_oubliees(executees, programme) if echec.a_retoucher else None
        if oubli and oubli.lieu:
            return constat._replace(lieux=[oubli.lieu, *lieux], conseil=oubli.texte)
        if explication and cause == "plantage":
            return constat._replace(conseil=explication.texte)
        return constat


class Reparation(NamedTuple):
    """La recherche d'une retouche qui fait réussir l'épreuve de ce rang."""

    epreuves: Sequence[Epreuve]
    rang: int
    version: Version

    def chercher(self, siens: Sequence[Bloc]) -> Retouche | None:
        """La première qui répare tout ; sinon, la première qui répare cela sans rien abîmer."""
        suivantes = self.epreuves[self.rang + 1 :]
        partielle = None
        for _essai, retouche in zip(range(_RETOUCHES_MAX), proposer(siens)):
            retouchee = self._retoucher(retouche)
            if not retouchee or any(epreuve(retouchee) for epreuve in self._jusqu_ici()):
                continue
            ratees = [epreuve for epreuve in suivantes if epreuve(retouchee)]
            if not ratees:
                return retouche
            if not partielle and all(epreuve(self.version) for epreuve in ratees):
                partielle = retouche
        return partielle

    def _jusqu_ici(self) -> list[Epreuve]:
        """Celle qui a échoué d'abord : elle écarte presque toutes les retouches."""
        return [self.epreuves[self.rang], *self.epreuves[: self.rang]]

    def _retoucher(self, retouche: Retouche) -> Version | None:
        blocs = appliquer(retouche, self.version.blocs)
        return Version(self.version.essais, blocs, self.version.remplacements) if blocs else None


def _toujours(classe: type, _sienne: object, _chargement: Chargement) -> type:
    return classe


def _reconnaitre_le_jeu(cartes: object) -> str:
    """Celui que contient CARTES ; 32 cartes, si l'élève l'a abîmée."""
    for jeu in VALEURS:
        if isinstance(cartes, (list, tuple)) and len(cartes) == int(jeu):
            return jeu
    return "32"


def est_dans(lieu: Lieu, blocs: Sequence[Bloc]) -> bool:
    return any(bloc.contient(lieu) for bloc in blocs)


def parmi(lieux: Sequence[Lieu], blocs: Sequence[Bloc]) -> list[Lieu]:
    """Celles de ces lignes qui sont dans ces blocs."""
    return [lieu for lieu in lieux if est_dans(lieu, blocs)]


def noeuds_a(lieu: Lieu, blocs: Sequence[Bloc]) -> list[ast.stmt]:
    """Les instructions qui contiennent cette ligne, la plus petite d'abord."""
    noeuds = (noeud for bloc in blocs if bloc.contient(lieu) for noeud in bloc.noeuds)
    instructions = (noeud for noeud in noeuds if isinstance(noeud, ast.stmt))
    return [un for un in instructions if un.lineno <= lieu.ligne <= derniere(un)][::-1]


def _cause_et_lieux(echec: Echec, siens: Sequence[Bloc]) -> tuple[str, list[Lieu]]:
    """Ce que l'on sait sans retouche. Une ligne citée est toujours dans le code de l'étape."""
    fin = echec.trace.fin
    appels = parmi(fin.appels, siens) if fin.genre != "normale" else []
    lieux = [*parmi(echec.lieux, siens), *appels]
    if fin.genre == "boucle":
        boucle, _noeud = _boucle(echec.trace, siens)
        cause = "boucle_sans_fin" if boucle else "appels_sans_fin"
        lieux = [boucle, *lieux] if boucle else lieux
    elif fin.erreur and fin.erreur.exception == "RecursionError":
        cause = "appels_sans_fin"
    elif _retire_du_vide(echec.trace, siens):
        cause = "tas_vide"
    else:
        cause = "plantage"
    return echec.cause or cause, lieux or [bloc.lieu() for bloc in siens[:1]]


def _retire_du_vide(trace: Trace, siens: Sequence[Bloc]) -> bool:
    erreur = trace.fin.erreur
    if not erreur:
        return False
    if any(geste.a_vide for geste in trace.gestes):
        return True
    chez_lui = bool(erreur.appels) and est_dans(erreur.appels[0], siens)
    leve_par_la_classe = not chez_lui and erreur.exception in ("IndexError", "AssertionError")
    dans_card = any(lieu.fonction == "__init__" for lieu in erreur.appels)
    return (dit_vide(erreur.message) and "est_vide" not in erreur.message) or (
        leve_par_la_classe and not dans_card
    )


def _boucle(trace: Trace, siens: Sequence[Bloc]) -> tuple[Lieu | None, ast.stmt | None]:
    """La plus petite boucle qui contient tout ce que sa fonction répétait, et sa ligne."""
    repetees = trace.lignes()[-_DERNIER_TOUR:]
    for appel in reversed(parmi(trace.fin.appels, siens)):
        numeros = [lieu.ligne for lieu in repetees if lieu._replace(ligne=appel.ligne) == appel]
        for noeud in noeuds_a(appel, siens) if numeros else ():
            couvre = noeud.lineno <= min(numeros) and max(numeros) <= derniere(noeud)
            if isinstance(noeud, (ast.While, ast.For)) and couvre:
                return appel._replace(ligne=noeud.lineno), noeud
    return None, None
