"""L'étape 6 : la partie va jusqu'à sa fin, s'y arrête, et l'annonce."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from functools import partial
from typing import Callable, Optional

from ..constats import Affiche, Cas, Constat, Deroule, Nature
from ..execution.trace import Ecrit
from ..source.blocs import Bloc
from ..source.lieux import Lieu
from ..source.squelette import PARTIE
from ..source.syntaxe import nom_de
from . import parties_entieres
from .ecran_apres_un_pli import phrases
from .essais import Echec, Epreuve, Essais, Version, noeuds_a, parmi
from .fins_de_partie import (
    JOUEUR_1,
    JOUEUR_2,
    NULLE,
    SANS_FIN,
    PartieEssayee,
    essayer_la_fin,
    joue_ses_plis,
    limite_de,
    plis_prevus,
    version_de_la_partie,
)
from .petits_plis import sa_valeur_sert
from .phrases import NULLE as PARTIE_NULLE
from .phrases import RESULTAT

observer = parties_entieres.observer
Juger = Callable[[str, PartieEssayee, Version], Optional[Echec]]

_ANNONCES = {
    JOUEUR_1: "Le joueur 1 a gagné",
    JOUEUR_2: "Le joueur 2 a gagné",
    NULLE: "Partie nulle",
    SANS_FIN: "Partie arrêtée, sans gagnant",
}
_NEGATION = re.compile(r"(?i)\b(?:ne|ni|pas|aucun|personne|sans)\b|\bn['’]|joueur ?0")
_GRAND_NOMBRE = re.compile(r"\d{2,}|[3-9]")  # un nombre de plis, et non le numéro d'un joueur
_PLIS_RETOUCHABLES = 1000  # au-delà, chaque retouche serait trop longue à essayer
_PLIS_ESSAYABLES = 100_000


def essayer(essais: Essais) -> list[Constat]:
    squelette = essais.squelette
    if obstacle := _obstacle(essais):
        return [obstacle]
    epreuves: list[Epreuve] = [
        partial(_toutes, _deroulement, [JOUEUR_1, JOUEUR_2]),
        partial(_toutes, _annonce, [JOUEUR_1, JOUEUR_2]),
        partial(_toutes, _deroulement, [NULLE]),
        partial(_toutes, _annonce, [NULLE]),
    ]
    if limite_de(essais).plis <= _PLIS_ESSAYABLES:
        epreuves += [partial(_toutes, juger, [SANS_FIN]) for juger in (_deroulement, _annonce)]
    version = version_de_la_partie(essais)
    constat = essais.juger(PARTIE, epreuves, version, squelette.blocs_de_la_partie())
    if constat.nature is Nature.FAUTE and _est_incertaine(essais, version):
        return [Constat(Nature.NON_ESSAYEE, etape=PARTIE)]
    return [constat]


def _obstacle(essais: Essais) -> Constat | None:
    """Ce qui empêche de lancer la partie ; sinon, None."""
    squelette = essais.squelette
    siens = squelette.blocs_de_la_partie()
    if squelette.la_partie_est_ecrite() or any(bloc.noeud is None for bloc in siens):
        return None
    if oubliee := squelette.fonction_de_la_partie():
        details = {"nom": oubliee.nom, "fichier": squelette.programme.principal}
        return Constat(
            Nature.A_FAIRE, "partie_jamais_appelee", PARTIE, [oubliee.lieu()], details=details
        )
    if any(isinstance(noeud, ast.While) for bloc in siens for noeud in bloc.noeuds):
        return Constat(Nature.NON_ESSAYEE, "sans_jouer_pli", PARTIE)
    raises = [bloc.lieu() for bloc in siens if isinstance(bloc.noeud, (ast.Raise, ast.Pass))]
    lieux = raises[:1] or [bloc.lieu(bloc.fin) for bloc in siens[-1:]]
    return Constat(Nature.A_FAIRE, "a_ecrire", PARTIE, lieux, details={"nom": "la partie"})


def _est_incertaine(essais: Essais, version: Version) -> bool:
    """Vrai si l'échec peut venir de ce que notre essai n'est pas une vraie partie."""
    partie = essayer_la_fin(version, JOUEUR_1)
    if partie.interrompue == "autre_partie" and not all(partie.tailles):
        return True
    if partie.trace.reponses and not partie.plis:
        return True
    if joue_ses_plis(essais):
        return False
    # Le remplaçant de jouer_pli ne renvoie rien, n'annonce rien, et ne quitte pas le programme.
    blocs = essais.squelette.blocs_de("jouer_pli", "jouer_bataille")
    quitte = any(bloc.lus & {"exit", "quit"} for bloc in blocs)
    annonce = any(re.search(r"(?i)print.*partie", bloc.texte()) for bloc in blocs)
    return quitte or annonce or sa_valeur_sert(essais.squelette)


def _toutes(juger: Juger, fins: Sequence[str], version: Version) -> Echec | None:
    for fin in fins:
        if echec := juger(fin, essayer_la_fin(version, fin), version):
            return echec
    return None


def _cas(fin: str, partie: PartieEssayee, version: Version) -> Cas:
    principal = version.essais.squelette.programme.principal
    donne = () if fin == SANS_FIN else partie.donne
    return Cas([principal], {}, {}, {}, donne, fin_choisie=fin)


def _deroulement(fin: str, partie: PartieEssayee, version: Version) -> Echec | None:
    """Il joue jusqu'à ce qu'un tas soit vide, ou jusqu'à sa limite, et pas plus."""
    cause = _cause_du_deroulement(fin, partie, version)
    if cause is None:
        return None
    essais, siens = version.essais, version.essais.squelette.blocs_de_la_partie()
    sans_arret = partie.interrompue == "limite"
    deroule = Deroule(plis_prevus(fin, essais.cartes), partie.plis, partie.tailles, sans_arret)
    cas = _cas(fin, partie, version)._replace(deroule=deroule if cause else None)
    boucle = _boucle(partie, siens)
    lieux = list(partie.appel) if cause == "meme_tas" else []
    if cause not in ("", "meme_tas"):
        lieux = [*boucle, *partie.appel]
    details: dict[str, object] = {}
    if cause == "sans_limite":
        cause, details, compteurs = _expliquer_la_limite(boucle, siens)
        lieux = [*compteurs, *lieux]
    rapide = fin != SANS_FIN or limite_de(essais).plis <= _PLIS_RETOUCHABLES
    return Echec(cause, cas, partie.trace, lieux, details, a_retoucher=rapide)


def _cause_du_deroulement(fin: str, partie: PartieEssayee, version: Version) -> str | None:
    """None s'il est juste ; rien si c'est un arrêt, qui s'explique seul."""
    arret = partie.trace.fin
    finie = bool(partie.tailles) and not all(partie.tailles)
    if partie.interrompue == "meme_tas":
        return "meme_tas"
    if partie.interrompue == "limite":
        return "pli_de_trop" if finie else "sans_limite"
    if not partie.interrompue and arret.genre != "normale":
        dans_un_pli = bool(partie.appel) and partie.appel[0] in arret.appels
        return "pli_de_trop" if dans_un_pli and partie.de_trop else ""
    if not partie.plis:
        return "aucun_pli"
    if finie:
        return None
    if fin != SANS_FIN:
        return "arret_premature"
    # Qui s'arrête dès les premiers plis a sans doute vu que rien ne bougeait plus.
    trop_tot = len(partie.donne[0]) <= partie.plis < limite_de(version.essais).minimum
    return "limite_trop_basse" if trop_tot else None


def _boucle(partie: PartieEssayee, siens: Sequence[Bloc]) -> list[Lieu]:
    """La ligne de la boucle qui appelle `jouer_pli`, s'il y en a une."""
    appels = parmi(partie.appel, siens)
    for bloc in siens if not appels else ():
        appels += [bloc.lieu(n.lineno) for n in bloc.noeuds if nom_de(n) == "jouer_pli"]  # type: ignore[attr-defined]
    for appel in appels:
        for noeud in noeuds_a(appel, siens):
            if isinstance(noeud, (ast.While, ast.For)):
                return [appel._replace(ligne=noeud.lineno)]
    return []


def _expliquer_la_limite(
    boucle: Sequence[Lieu], siens: Sequence[Bloc]
) -> tuple[str, dict[str, object], list[Lieu]]:
    """Si un compteur est comparé à MAX_PLIS sans avancer : son nom, et la ligne qui le devrait."""
    noeuds = list(ast.walk(noeuds_a(boucle[0], siens)[0])) if boucle else []
    for test in noeuds:
        noms = [nom_de(n) for n in ast.walk(test) if isinstance(n, ast.Name)]
        if isinstance(test, ast.Compare) and len(noms) == 2 and "MAX_PLIS" in noms:
            noms.remove("MAX_PLIS")
            simples = [n for n in noeuds if isinstance(n, (ast.Assign, ast.AugAssign, ast.Expr))]
            citent = [un for un in simples if noms[0] in map(nom_de, ast.walk(un))]
            calculs = [un for un in citent if not isinstance(un.value, ast.Call)]
            lieux = [boucle[0]._replace(ligne=un.lineno) for un in calculs[:1]]
            return "compteur_immobile", {"nom": noms[0]}, lieux
    return "sans_limite", {}, []


def _annonce(fin: str, partie: PartieEssayee, version: Version) -> Echec | None:
    """Chaque fin a son annonce, qui ne nomme pas un autre gagnant."""
    if fin == NULLE and any(partie.tailles):
        return None  # son jouer_pli laisse l'appelant conclure
    fausse = _annonce_fausse(fin, partie, version)
    if not fausse and _ce_qui_la_distingue(partie, version):
        return None
    siens = version.essais.squelette.blocs_de_la_partie()
    ecrits = [fausse] if fausse else _annonces(partie, version)
    obtenu = Affiche(" ".join(ecrit.texte.strip() for ecrit in ecrits))
    cas = _cas(fin, partie, version)
    cas = cas._replace(attendu={"écran": Affiche(_ANNONCES[fin])}, obtenu={"écran": obtenu})
    affichages = parmi(fausse.appels, siens)[:1] if fausse else []
    tests = _tests_de_la_fin(partie, siens)
    if fausse and fin in (JOUEUR_1, JOUEUR_2):
        return Echec("vainqueur_annonce", cas, partie.trace, [*affichages, *tests[-1:]])
    cause = f"{fin}_annoncee_gagnee" if fausse else "fin_non_annoncee"
    derniere = [bloc.lieu(bloc.fin) for bloc in siens[-1:]]
    lieux = [*tests[:1], *affichages] if fin == NULLE else [*affichages, *tests[-1:]]
    return Echec(cause, cas, partie.trace, lieux or derniere)


def _annonces(partie: PartieEssayee, version: Version) -> list[Ecrit]:
    """Ce qu'affiche la fin de la partie. Du dernier pli, seulement ce qui parle d'elle."""
    du_pli = version.essais.squelette.blocs_de("jouer_pli", "jouer_bataille")
    return [
        ecrit
        for ecrit in partie.ecrits
        if not (partie.appel and partie.appel[0] in ecrit.appels and parmi(ecrit.appels, du_pli))
        or PARTIE_NULLE.search(ecrit.texte)
        or (RESULTAT.search(ecrit.texte) and re.search(r"(?i)partie|jeu\b", ecrit.texte))
    ]


def _formes(partie: PartieEssayee, version: Version) -> set[str]:
    return {_GRAND_NOMBRE.sub("#", ecrit.texte) for ecrit in _annonces(partie, version)}


def _ce_qui_la_distingue(partie: PartieEssayee, version: Version) -> set[str]:
    """Ses lignes, moins celles qu'affichent les deux victoires, comme « Fin de la partie »."""
    une, autre = (_formes(essayer_la_fin(version, fin), version) for fin in (JOUEUR_1, JOUEUR_2))
    return _formes(partie, version) - (une & autre)


def _annonce_fausse(fin: str, partie: PartieEssayee, version: Version) -> Ecrit | None:
    annonces = _annonces(partie, version)
    nommes = {p.gagnant: ecrit for ecrit, p in phrases(annonces) if p.gagnant}
    sures = not any(_NEGATION.search(ecrit.texte) for ecrit in nommes.values())
    nettes = {p.gagnant: ecrit for ecrit, p in phrases(annonces) if p.gagnant and p.nette}
    if fin in (JOUEUR_1, JOUEUR_2):
        gagnant, perdant = (1, 2) if fin == JOUEUR_1 else (2, 1)
        nulles = [un for un in annonces if PARTIE_NULLE.search(un.texte) and "0" not in un.texte]
        if perdant in nettes or (sures and list(nommes) == [perdant]):
            return nommes[perdant]
        return nulles[0] if nulles and (gagnant not in nommes or gagnant in nettes) else None
    if nettes:
        return next(iter(nettes.values()))
    siennes = _ce_qui_la_distingue(partie, version)
    for victoire in (JOUEUR_1, JOUEUR_2):
        if siennes and siennes == _ce_qui_la_distingue(essayer_la_fin(version, victoire), version):
            return next(un for un in annonces if _GRAND_NOMBRE.sub("#", un.texte) in siennes)
    return None


def _tests_de_la_fin(partie: PartieEssayee, siens: Sequence[Bloc]) -> list[Lieu]:
    """Les `if` exécutés depuis le dernier pli, dans l'ordre."""
    lignes = parmi(partie.trace.lignes()[partie.lignes_avant :], siens)
    return [lieu for lieu in lignes if isinstance(noeuds_a(lieu, siens)[0], ast.If)]
