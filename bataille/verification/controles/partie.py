"""L'étape 6 : la partie va jusqu'à sa fin, s'y arrête, et l'annonce."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from functools import partial
from typing import Callable

from ..constats import Constat, Nature
from ..source.blocs import noeuds_de_sorte
from ..source.squelette import ETAPE_DE, PARTIE
from .appels.annonce_finale import juger_l_annonce, juger_l_arret_avec_avance
from .appels.deroulement import juger_le_deroulement
from .appels.essais import Echec, Epreuve, Essais, Version
from .appels.fins_choisies import (
    JOUEUR_1,
    JOUEUR_2,
    NULLE,
    SANS_FIN,
    PartieEssayee,
    essayer_la_fin,
    joue_ses_plis,
    peut_tourner_en_rond,
    version_de_la_partie,
)
from .appels.jugement import juger
from .parties.contradictions import LIMITE_LARGE
from .parties.fins import constater_les_fins
from .parties.observations import Observations

_PLIS_RETOUCHABLES = 1000  # au-delà, chaque retouche serait trop longue à essayer


def essayer(essais: Essais) -> list[Constat]:
    if obstacle := _obstacle(essais):
        return [obstacle._replace(etape=PARTIE)]
    fins = [[JOUEUR_1, JOUEUR_2], [NULLE]]
    if peut_tourner_en_rond(essais):
        fins.append([SANS_FIN])
    epreuves: list[Epreuve] = []
    for pareilles in fins:
        epreuves.append(partial(_eprouver, juger_le_deroulement, pareilles))
        epreuves.append(partial(_eprouver, juger_l_annonce, pareilles))
    if peut_tourner_en_rond(essais):
        epreuves.append(juger_l_arret_avec_avance)
    version = version_de_la_partie(essais)
    constat = juger(PARTIE, epreuves, version, essais.partie.blocs)
    if constat.nature is Nature.FAUTE and _est_incertaine(essais, version):
        return [Constat(Nature.NON_ESSAYEE, etape=PARTIE)]
    return [constat]


def _eprouver(
    examiner: Callable[[PartieEssayee, Version], Echec | None],
    fins: Sequence[str],
    version: Version,
) -> Echec | None:
    for fin in fins:
        partie = essayer_la_fin(version, fin)
        if echec := examiner(partie, version):
            return echec._replace(a_retoucher=partie.plis <= _PLIS_RETOUCHABLES)
    return None


def _obstacle(essais: Essais) -> Constat | None:
    """Ce qui empêche de lancer la partie ; sinon, None."""
    siens = essais.partie.blocs
    if any(bloc.noeud is None for bloc in siens):
        return None  # l'essai dira son erreur de syntaxe
    changees = [nom for nom in essais.noms_changes if nom in ETAPE_DE]
    if changees and noeuds_de_sorte(ast.While, siens):
        return Constat(Nature.NON_ESSAYEE, "nom_change", details={"nom": changees[0]})
    if essais.partie.est_ecrite:
        return _limite_abaissee(essais)
    return _partie_absente(essais)


def _limite_abaissee(essais: Essais) -> Constat | None:
    """L'essai remplace MAX_PLIS : sa vraie valeur se lit ici."""
    origine = essais.squelette.origine("MAX_PLIS")
    valeur = getattr(getattr(origine and origine.noeud, "value", None), "value", None)
    if origine and isinstance(valeur, int) and valeur < LIMITE_LARGE:
        return Constat(Nature.FAUTE, "max_plis_abaissee", lieux=[origine.lieu()])
    return None


def _partie_absente(essais: Essais) -> Constat:
    siens, principal = essais.partie.blocs, essais.squelette.programme.principal
    a_faire = Constat(
        Nature.A_FAIRE, "a_ecrire", details={"nom": "la partie", "fichier": principal}
    )
    if ailleurs := essais.partie.hors_du_principal():
        return a_faire._replace(cause="partie_ailleurs", lieux=[ailleurs.lieu()])
    if oubliee := essais.partie.fonction_oubliee():
        details = {"nom": oubliee.nom, "fichier": principal}
        return a_faire._replace(
            cause="partie_jamais_appelee", lieux=[oubliee.lieu()], details=details
        )
    if noeuds_de_sorte(ast.While, siens):
        return Constat(Nature.NON_ESSAYEE, "sans_jouer_pli")
    vides = [bloc for bloc in siens if isinstance(bloc.noeud, (ast.Raise, ast.Pass))]
    return a_faire._replace(lieux=[bloc.lieu() for bloc in vides[:1]])


def _est_incertaine(essais: Essais, version: Version) -> bool:
    """Vrai si l'échec peut venir de ce que notre essai n'est pas une vraie partie."""
    partie = essayer_la_fin(version, JOUEUR_1)
    if partie.interrompue == "autre_partie" and not all(partie.tailles):
        return True  # il n'annonce peut-être que le bilan de plusieurs parties
    if partie.trace.reponses and not partie.plis:
        return True
    return not joue_ses_plis(essais) and _son_pli_fait_plus_que_le_notre(essais)


def _son_pli_fait_plus_que_le_notre(essais: Essais) -> bool:
    """Le remplaçant ne renvoie rien, n'annonce rien, ne compte rien, et ne quitte pas."""
    squelette = essais.squelette
    blocs = squelette.blocs_du_pli()
    quitte = any(bloc.lus & {"exit", "quit"} for bloc in blocs)
    annonce = any(re.search(r"(?i)print.*partie", bloc.texte()) for bloc in blocs)
    return (
        quitte
        or annonce
        or essais.partie.lit_la_valeur_du_pli
        or essais.partie.lit_une_globale_du_pli
    )


def observer(observations: Observations) -> list[Constat]:
    if not observations.suivies or observations.a_une_faute():
        return observations.fautes_de(PARTIE)
    return constater_les_fins(observations)
