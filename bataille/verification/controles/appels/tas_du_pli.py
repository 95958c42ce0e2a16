"""Juger les tas que laisse un petit pli, et réduire le cas qui échoue."""

from __future__ import annotations

from collections.abc import Sequence

from .causes_du_pli import cartes_en_trop, cause_de_l_arret, cause_des_tas
from .essais import Echec, Epreuve, Version
from .lignes_du_pli import lieux_de_la_cause
from .petits_plis import Mains, PliJoue, jouer, jouer_un_pli, memes_cartes

_REPETITIONS = 12  # deux cartes mélangées restent autant de fois en place une fois sur 2 000


def epreuve_des_tas(cas: Sequence[Mains], fois: int = 1) -> Epreuve:
    """Celle qui joue `fois` plis de suite à partir de chacun de ces tas."""

    def eprouver(version: Version) -> Echec | None:
        for mains in cas:
            for pli in jouer(version, mains, fois) if fois > 1 else [jouer_un_pli(version, mains)]:
                if echec := _juger(pli, version):
                    a_montrer = fois == 1 and not version.est_retouchee
                    return _reduire(echec, pli, version) if a_montrer else echec
        return None

    return eprouver


def _juger(pli: PliJoue, version: Version) -> Echec | None:
    cachees = version.essais.cachees
    if pli.trace.fin.genre != "normale":
        cause, lieux = cause_de_l_arret(pli), []
    elif _est_juste(pli, version) or _est_remelange(pli, version):
        return None
    else:
        cause = cause_des_tas(pli, cachees)
        lieux = [] if version.est_retouchee else lieux_de_la_cause(cause, pli, version)
    return Echec(cause, pli.cas, pli.trace, lieux)


def _reduire(echec: Echec, pli: PliJoue, version: Version) -> Echec:
    """Le même échec, sans les cartes du dessous qui n'y sont pour rien."""
    gauche, droite = pli.avant
    for mains in ((gauche[:-1], droite), (gauche, droite[:-1])):
        if not all(mains) or version.essais.jeu_entier:
            continue
        petit = jouer_un_pli(version, mains)
        autre = _juger(petit, version)
        meme_pli = petit.prevision._replace(apres=pli.prevision.apres) == pli.prevision
        if autre and meme_pli and (autre.cause, autre.trace.fin) == (echec.cause, echec.trace.fin):
            return _reduire(autre, petit, version)
    return echec


def _est_juste(pli: PliJoue, version: Version) -> bool:
    """Le gagnant ramasse dans l'ordre qu'il veut."""
    prevision = pli.prevision
    if pli.trace.fin.appels and all(prevision.apres):  # il a appelé exit() en pleine partie
        return False
    if prevision.a_court and _laisse_conclure_l_appelant(pli, version):
        return _ne_trompe_personne(pli)
    if not all(map(memes_cartes, pli.apres, prevision.apres)):
        return False
    poses = len(prevision.poses)
    restes = [list(main[poses:]) for main in pli.avant]
    return prevision.a_court or all(t[: len(r)] == r for t, r in zip(pli.apres, restes))


def _laisse_conclure_l_appelant(pli: PliJoue, version: Version) -> bool:
    """Vrai s'il finit la partie par exit() ou par sa valeur : ses tas ne servent plus."""
    return bool(pli.trace.fin.appels) or (
        pli.trace.rendu is not None and version.essais.partie.lit_la_valeur_du_pli
    )


def _ne_trompe_personne(pli: PliJoue) -> bool:
    """Vrai si rien n'est dédoublé, et si celui qui manque de cartes n'en a pas gagné."""
    if cartes_en_trop(pli):
        return False
    gagnant = pli.prevision.gagnant
    return gagnant is None or len(pli.apres[1 - gagnant]) <= len(pli.avant[1 - gagnant])


def _est_remelange(pli: PliJoue, version: Version) -> bool:
    """Vrai si seul l'ordre des tas est faux, et qu'il tient au hasard : c'est une règle maison."""
    if not all(map(memes_cartes, pli.apres, pli.prevision.apres)):
        return False
    posees = [carte for paire in pli.prevision.paires() for carte in paire]
    ordres = set()
    for _fois in range(_REPETITIONS):
        apres = next(jouer(version, pli.avant)).apres
        ordres.add(repr([[None if c in posees else c for c in tas] for tas in apres]))
    return len(ordres) > 1
