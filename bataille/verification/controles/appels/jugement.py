"""Des épreuves d'une étape à son constat : juste, non essayée, ou une faute et ses lignes."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Sequence

from ...constats import Constat, Nature, de_nature
from ...execution.mouvements import Erreur, Fin
from ...execution.trace import Trace
from ...explication.erreurs import expliquer
from ...explication.origine_des_erreurs.appels import parentheses_oubliees
from ...source.blocs import Bloc, boucles_autour, derniere, est_dans, noeuds_de_sorte, parmi
from ...source.lieux import Lieu
from ...source.noms_des_methodes import noms_possibles
from ...source.squelette import FILE, FOURNIS, PILE
from .essais import Echec, Epreuve, Essais, Version
from .reparation import Reparation

_DERNIER_TOUR = 300  # en lignes : de quoi contenir un tour entier de la boucle qui ne finit pas
_APPELS_D_UNE_RECURSION = 50  # sept batailles de suite en imbriquent bien moins
_QUESTIONS_D_UNE_BOUCLE = 50  # bien plus qu'il n'y a de pauses dans un pli
# Ces erreurs viennent souvent d'une autre ligne que la leur : une retouche peut la trouver.
_ERREUR_INDIRECTE = re.compile(
    r"NoneType|Unbound|IndexError|'method'|not iterable|3 were given|must derive"
)


def juger(
    etape: int, epreuves: Sequence[Epreuve], version: Version, siens: Sequence[Bloc]
) -> Constat:
    """Le constat de la première épreuve qui échoue. `siens` est le code de cette étape."""
    for rang, epreuve in enumerate(epreuves):
        echec = epreuve(version)
        if echec:
            reparation = Reparation(version, epreuves[:rang], epreuve, epreuves[rang + 1 :])
            excuse = _excuser(echec.trace, version.essais, siens)
            constat = excuse or _accuser(echec, reparation, siens)
            if _est_deja_dite(constat, version.essais):
                constat = Constat(Nature.NON_ESSAYEE)
            return constat._replace(etape=etape)
    return Constat(Nature.JUSTE, etape=etape)


def _est_deja_dite(constat: Constat, essais: Essais) -> bool:
    """Vrai si une étape précédente a sa faute à la même ligne, ou bute sur le même nom inconnu."""
    fautes = de_nature(Nature.FAUTE, essais.constats) if constat.nature is Nature.FAUTE else []
    return any(_empreinte(faute) == _empreinte(constat) for faute in fautes)


def _empreinte(faute: Constat) -> object:
    erreur = faute.fin.erreur if faute.fin else None
    return erreur.message if erreur and erreur.exception == "NameError" else faute.lieux[:1]


def _excuser(trace: Trace, essais: Essais, siens: Sequence[Bloc]) -> Constat | None:
    """Un constat, si cet échec ne prouve aucune faute dans ce code."""
    fin = trace.fin
    if fin.genre in ("empechee", "coupee"):
        return Constat(Nature.NON_ESSAYEE, "fin_empechee", fin=fin)
    repete_sa_question = fin.genre == "boucle" and len(trace.reponses) > _QUESTIONS_D_UNE_BOUCLE
    if fin.genre == "question" or trace.reponse_incertaine or repete_sa_question:
        return Constat(Nature.NON_ESSAYEE, "question")
    if fin.genre == "boucle" and isinstance(_boucle(trace, siens)[1], ast.For):
        return Constat(Nature.NON_ESSAYEE, "trop_long")
    return _excuser_l_erreur(fin.erreur, trace, essais, siens) if fin.erreur else None


def _excuser_l_erreur(
    erreur: Erreur, trace: Trace, essais: Essais, siens: Sequence[Bloc]
) -> Constat | None:
    ligne = erreur.appels[:1]
    if erreur.est_de_syntaxe:
        return Constat(Nature.DOUTE, "syntaxe", lieux=ligne, fin=trace.fin)
    if erreur.exception == "NotImplementedError" and parmi(ligne, siens):
        return Constat(Nature.A_FAIRE, "raise_oublie", lieux=ligne)
    explication = expliquer(erreur, essais.squelette.programme)
    if (explication and explication.machine) or essais.chargeur.executeur.adapter(erreur):
        return Constat(Nature.NON_ESSAYEE, "machine", fin=trace.fin)
    if _bute_sur_card(essais, siens):
        return Constat(Nature.NON_ESSAYEE, "card_modifiee")
    if _compte_sur_sa_classe(erreur, essais, siens):
        return Constat(Nature.NON_ESSAYEE, "retrait_a_vide")
    if erreur.exception == "NameError" and ligne and _existe_ailleurs(erreur, trace, essais):
        return Constat(Nature.NON_ESSAYEE, "variable_globale", fin=trace.fin)
    return None


def _bute_sur_card(essais: Essais, siens: Sequence[Bloc]) -> bool:
    """Vrai si ce code se sert d'une Card abîmée. Sans être exigée, elle est à l'élève."""
    est_abimee = essais.exige_card and not essais.chargeur.card_intacte
    return est_abimee and any(essais.squelette.mene_a(un, "Card") for un in siens)


def _compte_sur_sa_classe(erreur: Erreur, essais: Essais, siens: Sequence[Bloc]) -> bool:
    """Vrai si le code vide exprès une remplaçante, dont il attend None ou une autre erreur."""
    etape = {"la pile est vide": PILE, "la file est vide": FILE}.get(erreur.message)
    if etape is None or essais.est_juste(etape):
        return False
    termes = [terme for test in noeuds_de_sorte(ast.Compare, siens) for terme in test.comparators]
    attend_none = any(isinstance(un, ast.Constant) and un.value is None for un in termes)
    return attend_none or bool(noeuds_de_sorte(ast.Try, siens))


def _existe_ailleurs(erreur: Erreur, trace: Trace, essais: Essais) -> bool:
    """Vrai si le nom inconnu vient d'un bloc du même fichier, qui n'a pas été exécuté."""
    nom = erreur.message.partition("'")[2].partition("'")[0]
    omis = [*essais.chargeur.erreurs, *essais.chargeur.ecartes.difference(trace.lances)]
    return any(bloc.fichier == erreur.appels[0].fichier and nom in bloc.ecrits for bloc in omis)


def _accuser(echec: Echec, reparation: Reparation, siens: Sequence[Bloc]) -> Constat:
    """Du plus sûr au moins sûr : l'origine de l'erreur, une retouche, ce que montre la trace."""
    essais, trace = reparation.version.essais, echec.trace
    programme, erreur = essais.squelette.programme, trace.fin.erreur
    faute = _d_apres_la_trace(echec, essais, siens)
    if erreur and (fourni := _fourni_absent(erreur, essais)):
        return faute._replace(cause="fourni_absent", details={"nom": fourni})
    explication = expliquer(erreur, programme) if erreur else None
    if explication and explication.lieu and est_dans(explication.lieu, siens):
        lieux = [explication.lieu, *_plantee(trace, siens)]
        return faute._replace(lieux=lieux, conseil=explication.texte)
    if explication and faute.cause == "plantage":
        faute = faute._replace(conseil=explication.texte)
    return _reparer(faute, echec, reparation, siens) if echec.a_retoucher else faute


def _plantee(trace: Trace, siens: Sequence[Bloc]) -> list[Lieu]:
    """La ligne de l'étape où Python s'est arrêté, s'il y a eu une erreur."""
    return parmi(trace.fin.appels, siens)[:1] if trace.fin.erreur else []


def _reparer(
    faute: Constat, echec: Echec, reparation: Reparation, siens: Sequence[Bloc]
) -> Constat:
    trace = echec.trace
    sur_place = faute.cause == "plantage" and not _ERREUR_INDIRECTE.search(str(trace.fin.erreur))
    retouche = None if sur_place else reparation.chercher(echec, siens)
    if not retouche:
        return _avec_les_parentheses(faute, trace, reparation.version.essais, siens)
    lieux = [*retouche.lieux()[:2], *_plantee(trace, siens)]
    return faute._replace(lieux=lieux, retouche=retouche, conseil="")


def _fourni_absent(erreur: Erreur, essais: Essais) -> str:
    """Le nom de ce que le sujet fournissait, si l'erreur vient de ce qu'il a été effacé."""
    effaces = [nom for nom in FOURNIS if not essais.squelette.origine(nom)]
    return next((nom for nom in effaces if erreur.message == f"name '{nom}' is not defined"), "")


def _avec_les_parentheses(
    faute: Constat, trace: Trace, essais: Essais, siens: Sequence[Bloc]
) -> Constat:
    """Cette faute, déplacée si une ligne exécutée nomme une fonction au lieu de l'appeler."""
    executees = parmi([*faute.lieux, *dict.fromkeys(reversed(trace.lignes()))], siens)
    oubli = parentheses_oubliees(executees, essais.squelette.programme)
    if oubli and oubli.lieu:
        return faute._replace(lieux=[oubli.lieu, *faute.lieux], conseil=oubli.texte)
    return faute


def _d_apres_la_trace(echec: Echec, essais: Essais, siens: Sequence[Bloc]) -> Constat:
    """Ses lignes sont toujours dans le code de l'étape, jamais dans Card ni dans une autre."""
    trace = echec.trace
    fin = None if trace.fin.genre == "normale" else trace.fin
    lieux = parmi([*echec.lieux, *(_appels(fin) if fin else ())], siens)
    boucle = _boucle(trace, siens)[0] if trace.fin.genre == "boucle" else None
    if boucle:
        lieux.insert(0, boucle)
    cause = echec.cause or (
        "boucle_sans_fin" if boucle else _cause_de_l_arret(trace, essais, siens)
    )
    cas = echec.cas._replace(jeu=essais.jeu, cachees=essais.cachees)
    lieux = lieux or [bloc.lieu() for bloc in siens[:1]]
    return Constat(Nature.FAUTE, cause, None, lieux, cas, fin, echec.details)


def _appels(fin: Fin) -> Sequence[Lieu]:
    """D'une récursion, la ligne qui se répète d'abord, et non celle où Python a renoncé."""
    if len(fin.appels) < _APPELS_D_UNE_RECURSION:
        return fin.appels
    return [lieu for lieu, _fois in Counter(fin.appels).most_common()]


def _cause_de_l_arret(trace: Trace, essais: Essais, siens: Sequence[Bloc]) -> str:
    erreur = trace.fin.erreur
    if not erreur or erreur.exception == "RecursionError":
        return "appels_sans_fin"
    if any(geste.a_vide for geste in trace.gestes):
        return "tas_vide"
    # Sinon, c'est à la Pile de l'élève, ou à sa remplaçante, d'avoir dit qu'elle était vide.
    depiler = noms_possibles(essais.squelette.noms, "depiler")
    dans_depiler = any(lieu.fonction in depiler for lieu in erreur.appels)
    par_la_pile = dans_depiler and not est_dans(erreur.appels[0], siens)
    return "tas_vide" if par_la_pile or erreur.message == "la pile est vide" else "plantage"


def _boucle(trace: Trace, siens: Sequence[Bloc]) -> tuple[Lieu | None, ast.stmt | None]:
    """La ligne et le nœud de la plus petite boucle qui contient tout ce qui se répétait."""
    repetees = trace.lignes()[-_DERNIER_TOUR:]
    for appel in reversed(parmi(trace.fin.appels, siens)):
        numeros = [lieu.ligne for lieu in repetees if lieu._replace(ligne=appel.ligne) == appel]
        for noeud in boucles_autour(appel, siens) if numeros else ():
            if noeud.lineno <= min(numeros) and max(numeros) <= derniere(noeud):
                return appel._replace(ligne=noeud.lineno), noeud
    return None, None
