"""Juger les tas que laisse un petit pli : ce qui est faux, et à quelles lignes."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence

from ...execution.trace import Geste
from ...source.blocs import Bloc, instructions_autour, parmi
from ...source.lieux import Lieu
from ...source.syntaxe import nom_de
from .essais import Echec, Epreuve, Version
from .petits_plis import Mains, PliJoue, jouer, jouer_un_pli, memes_cartes

_REPETITIONS = 12  # deux cartes mélangées restent autant de fois en place une fois sur 2 000
_DECISIONS = (
    *("mauvais_gagnant", "bataille_sans_egalite", "egalite_tranchee", "bataille_unique"),
    *("penurie_gagnee", "nulle_gagnee", "bataille_abandonnee"),
    *("penurie_sans_perdant", "penurie_sans_ramassage"),
)
_POUR_UNE_CACHEE = ("trop_de_cartes", "sans_carte_cachee")  # leur conseil récite cette règle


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
        cause, lieux = _cause_de_l_arret(pli), []
    elif _est_juste(pli, version) or _est_remelange(pli, version):
        return None
    else:
        cause = _cause(pli, cachees)
        lieux = [] if version.est_retouchee else _lieux(cause, pli, version)
    if cachees != 1 and cause in _POUR_UNE_CACHEE:
        return Echec("nombre_de_cachees", pli.cas, pli.trace, lieux, {"cachees": cachees})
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
    if _en_trop(pli):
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


def _toutes(mains: Sequence[Sequence[object]]) -> Counter[str]:
    return Counter(repr(carte) for main in mains for carte in main)


def _en_trop(pli: PliJoue) -> Counter[str]:
    return _toutes(pli.apres) - _toutes(pli.avant)


def _tirages(pli: PliJoue) -> list[int]:
    """Le nombre de cartes défilées de chaque tas, avant le premier ramassage."""
    tirages = [0, 0]
    for geste in pli.trace.gestes:
        if geste.ajoute and all(tirages):
            break
        tirages[geste.place] += not geste.ajoute
    return tirages


def _cause_de_l_arret(pli: PliJoue) -> str:
    """Rien, si l'arrêt s'explique seul."""
    fin, (gauche, droite) = pli.trace.fin, _tirages(pli)
    if pli.prevision.a_court:
        return "bataille_sans_fin" if fin.genre == "boucle" else ""
    dues = len(pli.prevision.poses)
    if dues == 1 and any(lieu.fonction == "jouer_bataille" for lieu in fin.appels):
        return "bataille_sans_egalite"
    if max(gauche, droite) > dues:
        return "trop_de_cartes" if abs(gauche - droite) <= 1 and dues > 1 else "poses_inegales"
    return "bataille_sans_fin" if fin.genre == "boucle" and dues > 1 else ""


def _cause(pli: PliJoue, cachees: int) -> str:
    if pli.trace.fin.appels and all(pli.prevision.apres):
        return "arret_en_plein_pli"
    if intrus := _intrus(pli):
        return "tapis_non_vide" if all(map(_est_une_carte, intrus)) else "intrus"
    if pli.trace.gestes and (cause := _cause_des_tirages(pli, cachees)):
        return cause
    if _en_trop(pli):
        return "carte_doublee"
    return _cause_de_la_penurie(pli) if pli.prevision.a_court else _cause_du_ramassage(pli)


def _est_une_carte(objet: object) -> bool:
    return isinstance(objet, tuple) and [type(un) for un in objet] == [int, int]


def _intrus(pli: PliJoue) -> list[object]:
    connues = _toutes(pli.avant)
    return [objet for tas in pli.apres for objet in tas if repr(objet) not in connues]


def _cause_des_tirages(pli: PliJoue, cachees: int) -> str:
    """Rien si chacun a posé ce qu'il devait."""
    (gauche, droite), dues = _tirages(pli), len(pli.prevision.poses)
    if not (gauche or droite):
        return "carte_non_defilee"
    if pli.prevision.a_court or gauche == droite == dues:
        return ""
    if gauche != droite:
        return "poses_inegales"
    if gauche > dues:
        return "bataille_sans_egalite" if dues == 1 else "trop_de_cartes"
    if gauche == 1:
        return _cause_sans_bataille(pli)
    if (gauche - 1) % (cachees + 1) == 0:
        return "bataille_unique"
    return "sans_carte_cachee"


def _cause_sans_bataille(pli: PliJoue) -> str:
    if any(lieu.fonction == "jouer_bataille" for lieu in pli.trace.lignes()):
        return "bataille_abandonnee"
    if _toutes(pli.avant) - _toutes(pli.apres):
        return "egalite_jetee"
    return "egalite_rendue" if all(map(memes_cartes, pli.avant, pli.apres)) else "egalite_tranchee"


def _cause_de_la_penurie(pli: PliJoue) -> str:
    gagnant = pli.prevision.gagnant
    if gagnant is None:
        return "nulle_gagnee"
    a_court = pli.apres[1 - gagnant]
    if len(a_court) > len(pli.avant[1 - gagnant]):
        return "penurie_gagnee"
    return "penurie_sans_perdant" if a_court else "penurie_sans_ramassage"


def _cause_du_ramassage(pli: PliJoue) -> str:
    gagnant, poses = pli.prevision.gagnant or 0, len(pli.prevision.poses)
    gains = [len(apres) - len(avant) + poses for avant, apres in zip(pli.avant, pli.apres)]
    if not any(gains):
        return "tapis_abandonne"
    if _toutes(pli.avant) - _toutes(pli.apres):
        return "cartes_perdues"
    if all(gains):
        return "tapis_partage"
    return "dessus" if gains[gagnant] else "mauvais_gagnant"


def _lieux(cause: str, pli: PliJoue, version: Version) -> list[Lieu]:
    """Les lignes à regarder, la plus probable d'abord."""
    siens = version.essais.squelette.blocs_du_pli()
    ajouts, retraits = _gestes(pli, ajoute=True), _gestes(pli, ajoute=False)
    if cause == "arret_en_plein_pli":
        return list(pli.trace.fin.appels)
    if cause == "tapis_abandonne":
        return _tests(pli, siens)[-1:] or _appels(retraits[-1:])
    if cause in _DECISIONS:
        return [*_decision(pli, siens), *_appels(ajouts[:1])]
    if cause in ("intrus", "tapis_non_vide", "carte_doublee"):
        return _lieux_de_l_ajout(pli, ajouts, siens)
    if cause == "cartes_perdues":
        return _lieux_de_la_perte(pli, ajouts, retraits)
    if cause in ("poses_inegales", "trop_de_cartes", "sans_carte_cachee"):
        return _appels(retraits[2:3] or retraits[-1:])  # le premier de la bataille
    if cause == "carte_non_defilee":
        return parmi(pli.trace.lignes(), siens)[:1]
    return _appels(ajouts[:1]) or dernier_test(pli, siens)


def _gestes(pli: PliJoue, ajoute: bool) -> list[Geste]:
    return [geste for geste in pli.trace.gestes if geste.ajoute == ajoute]


def _lieux_de_l_ajout(pli: PliJoue, ajouts: Sequence[Geste], siens: Sequence[Bloc]) -> list[Lieu]:
    """Là où un tas a reçu ce qu'il a en trop ; pour des cartes en paquet, là où il a été fait."""
    en_trop = [geste for geste in ajouts if repr(geste.element) in _en_trop(pli)][-1:]
    paquets = [geste for geste in en_trop if isinstance(geste.element, (list, tuple))]
    if paquets and not _est_une_carte(paquets[0].element):
        return [*_ligne_qui_groupe(parmi(pli.trace.lignes(), siens), siens), *_appels(en_trop)]
    return _appels(en_trop)


def _appels(gestes: Sequence[Geste]) -> list[Lieu]:
    return [lieu for geste in gestes for lieu in geste.appels]


def dernier_test(pli: PliJoue, siens: Sequence[Bloc]) -> list[Lieu]:
    """Le dernier `if` ou `while` exécuté dans la fonction qui a défilé la dernière carte."""
    dernier_tirage = _appels(_gestes(pli, ajoute=False)[-1:])
    fonctions = [lieu.fonction for lieu in parmi(dernier_tirage, siens)]
    lignes = parmi(pli.trace.lignes(), siens)
    if any(lieu.fonction == "jouer_bataille" for lieu in lignes):
        fonctions = ["jouer_bataille"]
    return [test for test in _tests(pli, siens) if test.fonction in fonctions][-1:] or lignes[-1:]


def _decision(pli: PliJoue, siens: Sequence[Bloc]) -> list[Lieu]:
    """Le test qui a décidé du pli : quand un joueur est à court, celui qui a mesuré un tas."""
    mesures = []
    for lieu in _tests(pli, siens) if pli.prevision.a_court else ():
        test = getattr(instructions_autour(lieu, siens)[0], "test", ast.Pass())
        if {"est_vide", "longueur", "taille"} & set(map(nom_de, ast.walk(test))):
            mesures.append(lieu)
    return mesures[-1:] or dernier_test(pli, siens)


def _tests(pli: PliJoue, siens: Sequence[Bloc]) -> list[Lieu]:
    """Les `if` et les `while` exécutés, dans l'ordre."""
    tests = []
    for lieu in parmi(pli.trace.lignes(), siens):
        noeud = instructions_autour(lieu, siens)[0]
        if isinstance(noeud, (ast.If, ast.While)):
            tests.append(lieu._replace(ligne=noeud.lineno))
    return tests


def _ligne_qui_groupe(lignes: Sequence[Lieu], siens: Sequence[Bloc]) -> list[Lieu]:
    """La dernière qui passe pour seul argument une liste ou un couple qu'elle écrit."""
    for lieu in reversed(lignes):
        for noeud in ast.walk(instructions_autour(lieu, siens)[0]):
            arguments = noeud.args if isinstance(noeud, ast.Call) else ()
            groupe = any(isinstance(un, (ast.List, ast.Tuple)) for un in arguments)
            if groupe and getattr(noeud, "lineno", 0) == lieu.ligne and len(arguments) == 1:
                return [lieu]
    return []


def _lieux_de_la_perte(
    pli: PliJoue, ajouts: Sequence[Geste], retraits: Sequence[Geste]
) -> list[Lieu]:
    """Le ramassage, si la carte était à sa portée ; sinon, là où elle a quitté son tas."""
    perdues = _toutes(pli.avant) - _toutes(pli.apres)
    tirees = [geste for geste in retraits if repr(geste.element) in perdues]
    if not (ajouts and tirees):
        return _appels(ajouts[-1:])
    sur_le_tapis = repr(tirees[0].element) in repr(ajouts[0].en_vue)
    if sur_le_tapis or len(pli.prevision.poses) == 1:
        return _appels(ajouts[-1:])
    if tirees[0] is retraits[0]:  # la première paire n'est pas arrivée à la bataille
        return [*ajouts[0].appels[::-1], *tirees[0].appels]
    return [*tirees[0].appels[:1], *ajouts[0].appels]
