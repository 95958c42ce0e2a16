"""L'étape 5 : une égalité, puis une autre, et des tas qui se vident en pleine bataille."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from ...coeur.cartes import Carte
from ...coeur.regles import CACHEES_MAX
from ..constats import Constat, Nature, de_nature, doute, remarque
from ..execution.chargement import Chargement
from ..execution.remplacants import debut_de_pli
from ..execution.tas.penuries import penuries_gagnees
from ..source.blocs import Bloc, est_dans, noeuds_de_sorte
from ..source.squelette import BATAILLE, PLI
from ..source.syntaxe import nom_de
from . import pli
from .appels.ecran_du_pli import epreuve_de_l_ecran, epreuve_des_annonces
from .appels.essais import Epreuve, Essais, Version
from .appels.jugement import juger
from .appels.petits_plis import Mains, Valeurs, composer, jouer_un_pli, pour_les_deux
from .appels.tas_du_pli import epreuve_des_tas
from .parties.observations import Observations

_FAIBLE, _FORTE = 0, 7  # les valeurs des cartes face cachée : elles désignent le mauvais gagnant
_RESTE = [None, None]


def essayer(essais: Essais) -> list[Constat]:
    """Par le `jouer_pli` de l'élève s'il mène à la bataille ; sinon, par un remplaçant."""
    obstacle = essais.obstacle("jouer_bataille")
    if obstacle and obstacle.nature is Nature.DOUTE:
        return [obstacle]
    constat = None if essais.obstacle("jouer_pli") else _par_son_pli(essais)
    if constat and essais.options.cachees is None and essais.cachees > 1:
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
    epreuves = _epreuves(essais.cartes, essais.cachees)
    if not (essais.est_juste(PLI) and _y_mene(essais)):
        reussie = not any(epreuve(version) for epreuve in epreuves)
        return Constat(Nature.JUSTE, etape=BATAILLE) if reussie else None
    duels, simples = pli.duels(essais.cartes), _simples(essais.cartes, essais.cachees)
    sans_egalite = epreuve_des_tas(duels[:2])  # une retouche ne doit pas abîmer le pli ordinaire
    annonces = epreuve_des_annonces(simples[0], simples[1], ordinaire=duels[0])
    siens = essais.squelette.blocs_du_pli()
    return juger(BATAILLE, [sans_egalite, *epreuves, annonces], version, siens)


def _y_mene(essais: Essais) -> bool:
    """Vrai si, à valeurs égales, son `jouer_pli` fait une bataille qui est écrite."""
    squelette = essais.squelette
    if any("jouer_bataille" in bloc.lus for bloc in squelette.blocs_de("jouer_pli")):
        return not essais.obstacle("jouer_bataille")
    joue = jouer_un_pli(essais.version(BATAILLE), _simples(essais.cartes, 1)[0])
    return sum(not geste.ajoute for geste in joue.trace.gestes) > 2 or (
        "jouer_bataille" not in squelette.definitions and essais.partie.est_ecrite
    )


def _suit_une_regle_maison(essais: Essais, version: Version) -> bool:
    """Vrai s'il pose plusieurs cartes face cachée, et tient cette règle, que l'on adopte."""
    moitie = len(essais.cartes) // 2
    fortes, faibles = essais.cartes[: moitie - 1 : -1], essais.cartes[:moitie]
    joue = jouer_un_pli(version, ([faibles[0], *fortes[:-1]], faibles[1:]))
    cachees = len(joue.avant[1]) - len(joue.apres[1]) - 2
    if essais.options.cachees is not None or not 1 < cachees <= CACHEES_MAX:
        return False
    essais.cachees = cachees
    if any(epreuve(version) for epreuve in _epreuves(essais.cartes, cachees)):
        essais.cachees = 1
    return essais.cachees > 1


def _par_un_remplacant(essais: Essais) -> Constat:
    """Le sujet donne un tapis de cartes ; le groupe a pu préférer un tapis de paires."""
    epreuves = _epreuves(essais.cartes, essais.cachees)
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
        return debut_de_pli(chargement.__getitem__, en_paires)

    return essais.version(BATAILLE, jouer_pli=remplacer)


def _est_bien_la_sienne(essais: Essais, siens: Sequence[Bloc]) -> bool:
    """Faux si la faute peut venir d'une aide que l'étape 4 accuse, ou de notre façon d'appeler."""
    du_pli = [c for c in de_nature(Nature.FAUTE, essais.constats) if c.etape == PLI]
    if any(est_dans(un.lieux[0], siens) for un in du_pli):
        return False
    definition = essais.squelette.definitions.get("jouer_bataille")
    if not definition or len(definition.parametres()) != len(["tas1", "tas2", "tapis"]):
        return False
    appelant = essais.squelette.blocs_de("jouer_pli")
    if any("jouer_bataille" in bloc.lus for bloc in appelant):
        return _appelle_comme_le_sujet(appelant)
    return not any("empiler" in bloc.lus for bloc in siens)  # le tapis serait une Pile


def _appelle_comme_le_sujet(appelant: Sequence[Bloc]) -> bool:
    """Vrai s'il forme une liste de deux cartes, et n'attend rien de `jouer_bataille`."""
    seuls = [noeud.value for noeud in noeuds_de_sorte(ast.Expr, appelant)]
    appels = [
        un for un in noeuds_de_sorte(ast.Call, appelant) if nom_de(un.func) == "jouer_bataille"
    ]
    a_sa_liste = any(len(liste.elts) == 2 for liste in noeuds_de_sorte(ast.List, appelant))
    return a_sa_liste and all(appel in seuls for appel in appels)


def _jamais_appelee(essais: Essais) -> Constat:
    """Une faute si la partie est déjà écrite : le groupe croit avoir fini."""
    definition = essais.squelette.definitions["jouer_pli"]
    tests = [n for n in definition.noeuds if isinstance(n, ast.If)]
    lieu = definition.lieu(max((test.lineno for test in tests), default=None))
    nature = Nature.FAUTE if essais.partie.est_ecrite else Nature.A_FAIRE
    return Constat(nature, "bataille_jamais_appelee", BATAILLE, [lieu])


def _egalites(valeurs: Sequence[int], cachees: int) -> tuple[list[Any], list[Any]]:
    """Le début des tas du gagnant et du perdant : chaque égalité, suivie de ses cartes cachées."""
    gagnant: list[int | None] = []
    perdant: list[int | None] = []
    for valeur in valeurs:
        gagnant += [valeur, *[_FAIBLE, *[None] * cachees][:cachees]]
        perdant += [valeur, *[_FORTE, *[None] * cachees][:cachees]]
    return gagnant, perdant


def _gagnee(
    egalites: Sequence[int], cachees: int, forte: int = 6, reste: Valeurs = ()
) -> tuple[Valeurs, Valeurs]:
    gagnant, perdant = _egalites(egalites, cachees)
    return [*gagnant, forte, *reste], [*perdant, forte - 1, *reste]


def _simples(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """La carte cachée la plus forte est au perdant, puis au gagnant ; enfin, il ne reste rien."""
    gagnant, perdant = _egalites([2], cachees)
    inverse = [*perdant, 6, None], [*gagnant, 5, None]
    cas = _gagnee([2], cachees, reste=[None]), inverse, _gagnee([2], cachees)
    return pour_les_deux(cartes, *cas)


def _variees(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Toutes les valeurs voisines pour décider, des égalités de toutes valeurs, même cachées."""
    plus_forte = min(cartes[-1][0], 12)  # il n'y a que deux jokers
    cas = [_gagnee([forte - 1], cachees, forte, _RESTE) for forte in range(1, plus_forte + 1)]
    cas.append(([plus_forte, *[3] * cachees, 5], [plus_forte, *[3] * cachees, 4]))
    tous = pour_les_deux(cartes, *cas)
    return tous[0::4] + tous[3::4]  # chacun une fois, pour l'un ou l'autre joueur


def _a_court(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Le perdant manque d'une carte cachée, ou de la visible, à la première ou deuxième égalité."""
    cas = []
    for egalites in ([2], [2, 3]):
        gagnant, perdant = _egalites(egalites, cachees)
        for manquantes in dict.fromkeys([cachees, 0]):
            cas.append(([*gagnant, 1, *_RESTE], perdant[: len(perdant) - manquantes]))
    return pour_les_deux(cartes, *cas)


def _nulles(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Les deux tas se vident au même moment qu'avec le jeu entier."""
    posees = 1 + (len(cartes) // 2 - 1) % (cachees + 1)
    gagnant, perdant = _egalites([2], cachees)
    mains = composer(cartes, gagnant[:posees], perdant[:posees])
    return [mains] if mains else []


def _epreuves(cartes: Sequence[Carte], cachees: int) -> list[Epreuve]:
    """De la bataille la plus simple à la plus rare ; l'écran, une fois les tas justes."""
    simples = _simples(cartes, cachees)
    doubles = pour_les_deux(
        cartes, _gagnee([2, 3], cachees, reste=[None]), _gagnee([2, 3, 4], cachees)
    )
    une, autre = _gagnee([2], cachees), _gagnee([3], cachees, forte=5, reste=[None])
    de_suite = pour_les_deux(cartes, ([*une[0], *autre[1]], [*une[1], *autre[0]]))
    a_court = _a_court(cartes, cachees)
    return [
        epreuve_des_tas(simples[:4]),
        epreuve_des_tas([*simples[4:], *_variees(cartes, cachees)]),
        epreuve_des_tas(doubles),
        epreuve_des_tas(a_court),
        epreuve_des_tas(_nulles(cartes, cachees)),
        epreuve_des_tas(de_suite, fois=2),
        epreuve_de_l_ecran([*simples[:2], *doubles[:2], *a_court[:4]]),
    ]


def observer(observations: Observations) -> list[Constat]:
    constats = observations.fautes_de(BATAILLE)
    suivies = observations.suivies
    if not suivies:
        return constats
    if not any(suivi.batailles for suivi in suivies):
        constats.append(doute("aucune_bataille"))
    elif not (observations.est_contredite(PLI) or observations.est_contredite(BATAILLE)):
        constats.append(Constat(Nature.JUSTE, etape=BATAILLE))
    cachees = suivies[0].regle.cachees
    if observations.options.cachees is None and cachees > 1:
        constats.append(remarque("plusieurs_cachees", cachees=cachees))
    if not observations.exigences.du_sujet and any(
        any(penuries_gagnees(suivi)) for suivi in suivies
    ):
        constats.append(remarque("penurie_permise"))
    return constats
