"""L'étape 5 : une égalité, puis une autre, et des tas qui se vident en pleine bataille."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from ...coeur.regles import CACHEES_MAX
from ...devoir.devoir import Noms
from ..constats import Constat, Nature, de_nature, doute, remarque
from ..execution.chargement import Chargement
from ..execution.remplacants import debut_de_pli
from ..execution.tas.penuries import penuries_gagnees
from ..source.blocs import Bloc, est_dans, lit_la_valeur_de, noeuds_de_sorte
from ..source.squelette import BATAILLE, PLI
from ..source.syntaxe import nom_de
from . import pli
from .appels.cas_de_bataille import batailles_simples, epreuves_de_la_bataille
from .appels.ecran_du_pli import epreuve_des_annonces
from .appels.essais import Essais, Version
from .appels.jugement import juger
from .appels.petits_plis import jouer_un_pli
from .appels.tas_du_pli import epreuve_des_tas
from .parties.observations import Observations

_PARAMETRES = 3  # ceux de jouer_bataille dans le sujet : les deux tas, et le tapis


def essayer(essais: Essais) -> list[Constat]:
    """Par le `jouer_pli` de l'élève s'il mène à la bataille ; sinon, par un remplaçant."""
    obstacle = essais.obstacle("jouer_bataille")
    if obstacle and obstacle.nature is Nature.DOUTE:
        return [obstacle]
    constat = None if essais.obstacle("jouer_pli") else _par_son_pli(essais)
    if constat and essais.options.cachees_exigees is None and essais.cachees > 1:
        return [constat, remarque("plusieurs_cachees", cachees=essais.cachees)]
    if constat:
        return [constat]
    if obstacle:
        return [obstacle]
    constat = _par_un_remplacant(essais)
    if constat.nature is Nature.JUSTE and essais.est_juste(PLI):
        return [_jamais_appelee(essais)]
    return [constat]


def _par_son_pli(essais: Essais) -> Constat | None:
    """None si un échec peut venir de `jouer_pli`, ou d'une bataille qui reste à écrire."""
    version = essais.version(BATAILLE)
    if _suit_une_regle_maison(essais, version):
        return Constat(Nature.JUSTE, etape=BATAILLE)
    epreuves = epreuves_de_la_bataille(essais.cartes, essais.cachees)
    if not (essais.est_juste(PLI) and _y_mene(essais)):
        reussie = not any(epreuve(version) for epreuve in epreuves)
        return Constat(Nature.JUSTE, etape=BATAILLE) if reussie else None
    duels, simples = pli.duels(essais.cartes), batailles_simples(essais.cartes, essais.cachees)
    sans_egalite = epreuve_des_tas(duels[:2])  # une retouche ne doit pas abîmer le pli ordinaire
    annonces = epreuve_des_annonces(simples[0], simples[1], ordinaire=duels[0])
    siens = essais.squelette.blocs_du_pli()
    return juger(BATAILLE, [sans_egalite, *epreuves, annonces], version, siens)


def _y_mene(essais: Essais) -> bool:
    """Vrai si, à valeurs égales, son `jouer_pli` fait une bataille qui est écrite."""
    squelette = essais.squelette
    if any("jouer_bataille" in bloc.lus for bloc in squelette.blocs_de("jouer_pli")):
        return not essais.obstacle("jouer_bataille")
    joue = jouer_un_pli(essais.version(BATAILLE), batailles_simples(essais.cartes, 1)[0])
    return sum(not geste.ajoute for geste in joue.trace.gestes) > 2 or (
        "jouer_bataille" not in squelette.definitions and essais.partie.est_ecrite
    )


def _suit_une_regle_maison(essais: Essais, version: Version) -> bool:
    """Vrai s'il pose plusieurs cartes face cachée, et tient cette règle, que l'on adopte."""
    moitie = len(essais.cartes) // 2
    fortes, faibles = essais.cartes[: moitie - 1 : -1], essais.cartes[:moitie]
    joue = jouer_un_pli(version, ([faibles[0], *fortes[:-1]], faibles[1:]))
    cachees = len(joue.avant[1]) - len(joue.apres[1]) - 2
    if essais.options.cachees_exigees is not None or not 1 < cachees <= CACHEES_MAX:
        return False
    essais.cachees = cachees
    if any(epreuve(version) for epreuve in epreuves_de_la_bataille(essais.cartes, cachees)):
        essais.cachees = 1
    return essais.cachees > 1


def _par_un_remplacant(essais: Essais) -> Constat:
    """Le sujet donne un tapis de cartes ; le groupe a pu préférer un tapis de paires."""
    epreuves = epreuves_de_la_bataille(essais.cartes, essais.cachees)
    siens = essais.squelette.blocs_de("jouer_bataille")
    en_paires = _avec_un_remplacant(essais, en_paires=True)
    if not any(epreuve(en_paires) for epreuve in epreuves):
        return Constat(Nature.JUSTE, etape=BATAILLE)
    constat = juger(BATAILLE, epreuves, _avec_un_remplacant(essais, en_paires=False), siens)
    if constat.nature is Nature.FAUTE and not _est_bien_la_sienne(essais, siens):
        return Constat(Nature.NON_ESSAYEE, etape=BATAILLE)
    return constat


def _avec_un_remplacant(essais: Essais, en_paires: bool) -> Version:
    def remplacer(_sienne: Any, chargement: Chargement) -> object:
        return debut_de_pli(chargement.__getitem__, en_paires, essais.options.devoir)

    return essais.version(BATAILLE, jouer_pli=remplacer)


def _est_bien_la_sienne(essais: Essais, siens: Sequence[Bloc]) -> bool:
    """Faux si la faute peut venir d'une aide que l'étape 4 accuse, ou de notre façon d'appeler."""
    du_pli = [c for c in de_nature(Nature.FAUTE, essais.constats) if c.etape == PLI]
    if any(est_dans(lieu, siens) for un in du_pli for lieu in un.lieux[:1]):
        return False
    definition = essais.squelette.definitions.get("jouer_bataille")
    if not definition or len(definition.parametres()) != _PARAMETRES:
        return False
    appelant = essais.squelette.blocs_de("jouer_pli")
    if any("jouer_bataille" in bloc.lus for bloc in appelant):
        return _appelle_comme_le_sujet(appelant)
    return not _empile(siens, essais.squelette.noms)  # le tapis serait une Pile


def _empile(siens: Sequence[Bloc], noms: Noms) -> bool:
    """Vrai si cette bataille empile. Si un tas a la même méthode, il faut que ce soit son tapis."""
    if hasattr(list, noms.empiler):  # une liste y suffit, tant qu'on ne lui demande rien d'autre
        methode = noms.est_vide
    elif noms.empiler == noms.enfiler:
        methode = noms.empiler
    else:
        return any(noms.empiler in bloc.lus for bloc in siens)
    tapis = noeuds_de_sorte(ast.arg, siens)[_PARAMETRES - 1].arg
    attributs = noeuds_de_sorte(ast.Attribute, siens)
    return any((nom_de(un.value), un.attr) == (tapis, methode) for un in attributs)


def _appelle_comme_le_sujet(appelant: Sequence[Bloc]) -> bool:
    """Vrai s'il forme une liste de deux cartes, et n'attend rien de `jouer_bataille`."""
    a_sa_liste = any(len(liste.elts) == 2 for liste in noeuds_de_sorte(ast.List, appelant))
    return a_sa_liste and not lit_la_valeur_de("jouer_bataille", appelant)


def _jamais_appelee(essais: Essais) -> Constat:
    """Une faute si la partie est déjà écrite : le groupe croit avoir fini."""
    definition = essais.squelette.definitions["jouer_pli"]
    tests = [n for n in definition.noeuds if isinstance(n, ast.If)]
    lieu = definition.lieu(max((test.lineno for test in tests), default=None))
    nature = Nature.FAUTE if essais.partie.est_ecrite else Nature.A_FAIRE
    return Constat(nature, "bataille_jamais_appelee", BATAILLE, [lieu])


def observer(observations: Observations) -> list[Constat]:
    constats = observations.fautes_de(BATAILLE)
    suivies = observations.suivies
    if not suivies:
        return constats
    if manque := _batailles_manquantes(observations):
        constats.append(manque)
    elif not (observations.est_contredite(PLI) or observations.est_contredite(BATAILLE)):
        constats.append(Constat(Nature.JUSTE, etape=BATAILLE))
    cachees = suivies[0].regle.cachees
    if observations.options.cachees_exigees is None and cachees > 1:
        constats.append(remarque("plusieurs_cachees", cachees=cachees))
    if not observations.exigences.du_sujet and any(
        any(penuries_gagnees(suivi)) for suivi in suivies
    ):
        constats.append(remarque("penurie_permise"))
    return constats


def _batailles_manquantes(observations: Observations) -> Constat | None:
    """Un doute, tant que chaque joueur n'a pas gagné une bataille juste."""
    plis = (un for suivi in observations.suivies for un in suivi.plis)
    gagnants = {un.gagnant for un in plis if un.poses > 1}
    if not gagnants:
        return doute("aucune_bataille")
    if len(gagnants) == 1 and not observations.exigences.fins_essayees:
        return doute("batailles_d_un_seul", joueur=gagnants.pop() + 1)
    return None
