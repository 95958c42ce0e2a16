"""Choisir les lignes d'une faute, d'après ce que les cartes ont fait dans le passage rejoué.

Chaque `Indice` de `causes.py` a ici sa fonction, qui rend des lignes, la meilleure d'abord.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Callable

from ..causes import Indice
from ..execution.mouvements import Pas, Tas
from ..execution.tas.donne import exemplaires_permis
from ..execution.tas.ecarts import difference
from ..source.lieux import Lieu
from ..source.syntaxe import garde_un_none, instructions, nom_de
from .origine_des_erreurs import hors_des_classes
from .passage import Passage, est_un_tas

Chercher = Callable[[Passage], "Iterable[Lieu]"]
_INDICES: dict[Indice, Chercher] = {}


def choisir_les_lignes(passage: Passage, indices: Iterable[Indice]) -> list[Lieu]:
    """La meilleure ligne de chaque indice, puis les suivantes."""
    fonctions = [_meme_tas_deux_fois, *map(_INDICES.__getitem__, indices)]
    listes = [list(islice(chercher(passage), 12)) for chercher in fonctions]
    choisies: dict[tuple[str, int], Lieu] = {}
    for liste in 3 * listes:
        for lieu in [lieu for lieu in liste if lieu[:2] not in choisies][:1]:
            choisies[lieu[:2]] = lieu
    return [lieu for lieu in choisies.values() if not lieu.fichier.endswith(">")]  # pas les nôtres


def _indice(chercher: Chercher) -> Chercher:
    _INDICES[Indice[chercher.__name__.upper()]] = chercher
    return chercher


def _meme_tas_deux_fois(p: Passage) -> Iterator[Lieu]:
    """L'appel qui donne le même tas à deux paramètres, et l'autre tas à aucun."""
    for pas in p.pas:
        if pas.evenement == "entree" and all(pas.tas):
            fois = [sum(sorted(s) == sorted(tas) for s in pas.suites.values()) for tas in pas.tas]
            if sorted(fois) == [0, 2]:
                yield from pas.appels[1:2]
                return


@_indice
def tirage(p: Passage) -> Iterator[Lieu]:
    """Celui qui déséquilibre les poses, ceux de la bataille, les autres ; sinon, une lecture."""
    yield from p.dehors([rang for rang, (a, b) in p.tirages.items() if abs(a - b) > 1][:1])
    premiers = set(p.dehors(rang for rang, poses in p.tirages.items() if max(poses) == 1))
    yield from (lieu for lieu in p.dehors(p.tirages) if lieu not in premiers)
    yield from p.dehors(sorted(p.tirages, reverse=True) or [a.rang for a in p.arrivees])


@_indice
def ramassage(p: Passage) -> Iterator[Lieu]:
    """Celui qui amène un intrus, puis tous, dans l'ordre."""
    jeu = set(sum(p.contradiction.avant, ()))
    avec_intrus = [rang for rang in p.ramassages if not jeu.issuperset(sum(p.pas[rang].tas, ()))]
    return p.dehors(avec_intrus[:1] + p.ramassages)


@_indice
def appel_du_ramassage(p: Passage) -> Iterator[Lieu]:
    """L'appel qui a passé ses cartes à la fonction qui ramasse, si une autre les a tirées."""
    for rang in p.ramassages[:1]:
        appels = p.sans_relais(p.pas[rang].appels)[1:]
        if not p.tirages or p.sans_relais(p.pas[min(p.tirages)].appels)[1:] != appels:
            yield from appels[:1]


@_indice
def desordre(p: Passage) -> Iterator[Lieu]:
    return (lieu for rang in p.desordres[:1] for lieu in p.pas[rang].appels[:2])


@_indice
def mise(p: Passage) -> Iterator[Lieu]:
    """Les dernières lignes qui mettent des cartes sur le tapis."""
    sur_le_tapis = (a.rang for a in reversed(p.arrivees) if a.variable.endswith("[]"))
    return p.dehors(rang for rang in sur_le_tapis if rang < p.ramassage)


@_indice
def perte(p: Passage) -> Iterator[Lieu]:
    """Là où s'arrête la trace d'une carte perdue : au ramassage, à son appel, ou plus tôt."""
    perdues = difference(p.contradiction.avant, p.contradiction.apres)[0]
    fin = p.ramassages[-1] + 1 if p.ramassages else len(p.pas)
    for carte in perdues[-1:] + perdues[:1]:
        trace = [a for a in p.arrivees if a.carte == carte and a.rang <= fin]
        if p.ramassages:
            tapis = _tapis(p)
            if not tapis or any(carte in suite for suite in tapis):
                yield from islice(ramassage(p), 1)
            elif any(arrivee.variable.endswith("[]") for arrivee in trace):
                yield from p.dehors(_sorties(p, carte)[-1:])
                yield from appel_du_ramassage(p)
        yield from p.dehors(arrivee.rang for arrivee in trace[-1:])
        yield from p.dehors(rang for rang in p.tirages if carte not in sum(p.pas[rang].tas, ()))


def _tapis(p: Passage) -> list[Tas]:
    """Les suites, autres que les tas, que voit la fonction qui va ramasser."""
    appels = p.sans_relais(p.pas[p.ramassage].appels)[1:]
    *_autres, pas = p.pas[p.ramassage], *(u for u in p.pas[: p.ramassage] if u.appels[1:] == appels)
    return [suite for suite in pas.suites.values() if not est_un_tas(suite, pas)]


def _sorties(p: Passage, carte: int) -> list[int]:
    """Les rangs des pas qui ôtent cette carte du tapis, avant le ramassage."""
    tient = [any(carte in suite for suite in pas.suites.values()) for pas in p.pas]
    otent = (k for k in range(1, p.ramassage) if tient[k - 1] > tient[k] and k not in p.tirages)
    return [k for k in otent if p.pas[k - 1].appels[1:] == p.pas[k].appels[1:]]


@_indice
def abandon(p: Passage) -> Iterator[Lieu]:
    """La dernière ligne exécutée sous un if, dans la fonction qui a tiré les cartes."""
    for tiree in islice(p.dehors(p.tirages), 1):
        lieux = (pas.appels[0] for pas in reversed(p.pas[: p.decision]))
        suite = (v for v in lieux if v.fonction == tiree.fonction and v.ligne > tiree.ligne)
        yield from islice((v for v in suite if ast.If in map(type, p.blocs(v))), 1)


@_indice
def oubli(p: Passage) -> Iterator[Lieu]:
    """La dernière ligne d'une fonction qui reçoit des cartes, et n'en fait jamais rien."""
    entrees: dict[tuple[Lieu, ...], Pas] = {}
    inutiles: dict[Lieu, bool] = {}
    for pas in p.pas:
        lieu, entree = pas.appels[0], entrees.get(pas.appels[1:])
        if pas.evenement == "entree":
            entrees[pas.appels[1:]] = pas
        elif pas.evenement == "none" and entree and lieu.fonction != "__init__":
            recoit = entree.cartes or not all(est_un_tas(s, pas) for s in entree.suites.values())
            agit = (entree.suites, entree.tas, entree.ecrit) != (pas.suites, pas.tas, pas.ecrit)
            inutiles[lieu] = inutiles.get(lieu, True) and bool(recoit) and not agit
    return (lieu for lieu, toujours in inutiles.items() if toujours)


@_indice
def double(p: Passage) -> Iterator[Lieu]:
    """La première ligne qui met une carte deux fois dans une suite ; à la donne, dans les tas."""
    permis = exemplaires_permis(sum(p.suivi.donne, ())) if p.suivi else 1
    entree = None
    for rang, pas in enumerate(p.pas):
        entree = pas if pas.evenement == "entree" else entree
        for nom, suite in {**pas.suites, "": sum(pas.tas, ()) * p.faits.donne_fausse}.items():
            for carte in [carte for carte, fois in Counter(suite).items() if fois > permis][:1]:
                # Un relais n'est en cause que s'il a mis lui-même les deux exemplaires.
                recues = entree.suites if entree else {}
                deja = any(s.count(carte) > (n != nom) for n, s in recues.items())
                yield from pas.appels[: bool(nom and not deja)]
                yield from p.dehors([rang])
                yield from p.sans_relais(pas.appels)[1:2]
                return
    if not p.faits.donne_fausse:
        en_trop = difference(p.contradiction.avant, p.contradiction.apres)[1]
        yield from p.dehors(a.rang for a in reversed(p.arrivees) if a.carte in en_trop)


@_indice
def donne(p: Passage) -> Iterator[Lieu]:
    """Les lignes qui partagent le jeu, plutôt que celles qui déplacent un paquet entier."""
    for rang, pas in enumerate(p.pas):
        mains = [suite for suite in pas.suites.values() if 12 < len(suite) < 30]
        if pas.evenement == "ligne" and len(set(mains)) < len(mains):  # deux fois la même
            yield from p.dehors([rang - 1, rang])
            break
    paquets = {
        next(p.dehors([rang])): sorted(p.pas[rang].suites[nom])
        for rang, nom, _carte in p.arrivees
        if nom.endswith("[]") and p.pas[rang].evenement != "entree"
    }
    lignes, contenus = list(paquets), list(paquets.values())
    partages = [lieu for k, lieu in enumerate(lignes) if contenus[k] not in contenus[:k]][1:]
    gestes = [v for v in reversed(lignes) if p.code.est_active(p.instruction(v), frozenset())]
    jeu = max(map(len, contenus), default=0)
    coupes = [lieu for lieu in reversed(partages) if len(paquets[lieu]) < jeu]
    derniers = [*lignes[-1:], *p.dehors(arrivee.rang for arrivee in p.arrivees[-1:])]
    if [2 * len(paquets[lieu]) for lieu in partages[-2:]] != [jeu, jeu]:
        yield from [lieu for lieu in gestes if lieu in partages] or coupes or gestes[:2]
    yield from (*derniers, *reversed(partages), *gestes)


@_indice
def comparaison(p: Passage) -> Iterator[Lieu]:
    """Les dernières comparaisons avant la décision, celles qui lisent des cartes d'abord."""
    lignes = ((pas, p.instruction(pas)) for pas in p.pas[p.decision :: -1])
    tests = [pas for pas, une in lignes if une.compare and not (une.mesure or "type" in une.lus)]
    lisent = [pas for pas in tests if p.lit(pas, [*pas.cartes, *pas.suites])]
    for pas in lisent or tests:
        yield from pas.appels[
            : 1 + (pas.appels[0].fonction or "").startswith("__")
        ]  # et qui a écrit >


@_indice
def condition(p: Passage) -> Iterator[Lieu]:
    """Les derniers tests de la taille d'un tas, ou de ce qu'une fonction en a dit."""
    inacheves = p.partie.fin.appels if p.partie.fin.erreur else ()
    for pas in reversed(p.pas):
        une, lieu = p.instruction(pas), pas.appels[0]
        des_tas = une.mesure or p.lit(pas, pas.suites) or not une.compare
        ailleurs = lieu in inacheves or p.lit(pas, pas.cartes)
        if une.teste and une.lus and des_tas and not (ailleurs or p.est_un_relais(lieu)):
            yield lieu


@_indice
def table_des_valeurs(p: Passage) -> Iterator[Lieu]:
    """Si seules quelques valeurs sont mal classées : la table que lit le test, ou les nomme."""
    if not (p.faits.memes_valeurs and p.suivi):
        return
    lus = {nom for pas in p.pas[: p.decision + 1] for nom in p.instruction(pas).lus}
    duel = [c for tas in p.contradiction.avant for c in tas[p.faits.dues - 1 : p.faits.dues]]
    mots = {mot for carte in duel for mot in p.suivi.regle.valeurs.mots(carte)[:1]}
    tables = set()
    for fichier in p.code.programme.employes():
        for une in instructions(p.sources[fichier]).values():
            constantes = [n for n in une.parties if isinstance(n, ast.Constant)]
            noms = [n for n in constantes if n.value in mots]
            lue, chiffree = (
                bool(une.ecrits & lus),
                sum(type(n.value) is int for n in constantes) > 3,
            )
            if len(constantes) > 3 and (len(noms) > 1 or (lue and chiffree)):
                tables.add((lue, chiffree, Lieu(fichier, (noms or constantes)[-1].lineno)))
    yield from (lieu for *_rang, lieu in sorted(tables, reverse=True))


@_indice
def boucle(p: Passage) -> Iterator[Lieu]:
    """Celle qui ne finit pas, ou celles qui entourent le dernier tirage."""
    yield from p.partie.fin.appels[: p.partie.fin.genre == "boucle"]
    yield from (lieu for lieu, _bloc in p.boucles())


@_indice
def sortie(p: Passage) -> Iterator[Lieu]:
    """Les derniers tests exécutés dans la boucle des plis."""
    lignes = [(pas, p.instruction(pas)) for pas in reversed(p.pas)]
    for (fichier, debut, _fonction), bloc in p.boucles()[-1:]:
        corps = {(fichier, ligne) for ligne in range(debut, (bloc.end_lineno or 0) + 1)}
        for pas, une in lignes:
            dedans = any(appel[:2] in corps for appel in pas.appels)
            if dedans and (une.teste or une.noeud is bloc) and not p.est_un_relais(pas.appels[0]):
                yield pas.appels[0]


@_indice
def arret(p: Passage) -> Iterable[Lieu]:
    _genre, appels, erreur, _raison = p.partie.fin
    return hors_des_classes(erreur, p.code.programme) if erreur else appels


@_indice
def recursion(p: Passage) -> Iterable[Lieu]:
    """Les lignes les plus répétées, dans l'ordre des appels : peu importe où la pile a débordé."""
    repetitions = Counter(reversed(p.partie.fin.appels))
    seuil = max(repetitions.values(), default=0) / 2
    repetees = [lieu for lieu, fois in repetitions.items() if fois > 1]
    return sorted(repetees, key=lambda lieu: repetitions[lieu] < seuil)


@_indice
def tirage_impossible(p: Passage) -> Iterator[Lieu]:
    """Le test qui l'a laissé passer depuis la dernière pose, s'il y en a un ; puis ce tirage."""
    poses = [rang for rang, (gauche, droite) in p.tirages.items() if gauche == droite]
    recents = {pas.appels[0] for pas in p.pas[max([-1, *poses]) + 1 :]}
    yield from (lieu for lieu in islice(condition(p), 1) if lieu in recents)
    if "NoneType" in str(p.partie.fin.erreur):
        yield from p.dehors(k for k in reversed(range(len(p.pas))) if _rend_none(p, p.pas[k]))
    yield from p.sans_relais(p.partie.fin.appels)[:1]


@_indice
def origine(p: Passage) -> Iterator[Lieu]:
    """Les dernières lignes qui ont donné leur valeur aux variables de l'erreur, ou du test."""
    for lieu in islice(condition(p) if p.faits.affichage else arret(p), 1):
        lus = p.instruction(lieu).lus - {"self"}
        for avant in (pas.appels[0] for pas in reversed(p.pas)):
            if avant.fonction == lieu.fonction and p.instruction(avant).ecrits & lus:
                yield avant


@_indice
def origine_du_none(p: Passage) -> Iterator[Lieu]:
    """Si None est en cause, les dernières lignes qui en ont produit un dont on se sert."""
    intrus = difference(p.contradiction.avant, p.contradiction.apres)[1]
    dans_un_tas = p.suivi and not all(p.suivi.regle.valeurs.traits[carte] for carte in intrus)
    if dans_un_tas or (p.faits.fin and "NoneType" in str(p.partie.fin.erreur)):
        for pas in reversed(p.pas):
            if garde_un_none(p.instruction(pas)) or _rend_none(p, pas):
                yield pas.appels[0]


def _rend_none(p: Passage, pas: Pas) -> bool:
    """Vrai si une fonction finit là sans rien renvoyer, alors que l'on attend sa valeur."""
    noeuds = p.instruction(pas.appels[1]).parties if pas.appels[1:] else ()
    seuls = [noeud.value for noeud in noeuds if isinstance(noeud, ast.Expr)]
    attendues = [nom_de(n.func) for n in noeuds if isinstance(n, ast.Call) and n not in seuls]
    return pas.evenement == "none" and pas.appels[0].fonction in attendues


@_indice
def affichage(p: Passage) -> Iterator[Lieu]:
    """La ligne qui a écrit ce texte ou demandé ce dessin, puis celles qui l'ont appelée."""
    for pas in [pas for pas in p.pas if pas.ecrit > p.contradiction.ecrit][:1]:
        dessins = [k for k, lieu in enumerate(pas.appels) if lieu.fonction == "affiche_bataille"]
        yield from pas.appels[max([-1, *dessins]) + 1 :]
