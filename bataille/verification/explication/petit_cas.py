"""Montrer le plus petit cas qui échoue : l'appel, les tas, ce qu'il fallait, ce qui est venu."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...coeur.cartes import Donne, cartes_du_jeu
from ...coeur.evenements import Bataille, Evenement, Penurie, Pose, Ramassage
from ...coeur.regles import Regles
from ...coeur.table import Table
from ...notation.ecriture import ecrire_carte
from ...outils.francais import accorder
from ..constats import Affiche, Cartes, Cas, Dessine, Dessins
from ..resultat import Faute, Releve

CARTES_CITEES = 13  # au-delà, un tas ne tient plus sur une ligne : on n'en montre que les bouts
_APPELS_CITES = 8
_TEXTE_MAX = 70
_FINS = {
    "joueur_1": "Dans une partie où le joueur 1 gagne tous les plis :",
    "joueur_2": "Dans une partie où le joueur 2 gagne tous les plis :",
    "nulle": "Dans une partie nulle, où une bataille vide les deux tas :",
    "sans_fin": "Dans une partie qui tourne en rond, sans qu'un tas se vide :",
}


def raconter_le_cas(cas: Cas) -> list[str]:
    """Ses lignes ; celles du tableau sont en retrait."""
    if cas.fin_choisie:
        return [_FINS[cas.fin_choisie], *_de_la_partie(cas)]
    titre = "Le plus petit cas qui échoue :"
    if "tas1" in cas.avant:
        titre = "Le plus petit cas qui échoue, chaque tas écrit depuis sa tête :"
    elif cas.avant:
        titre = "Le plus petit cas qui échoue, écrit depuis le sommet ou la tête :"
    a_des_gains = "tas1" in cas.attendu and sum(map(len, cas.donne)) > 2
    a_des_gains = a_des_gains and any(
        isinstance(un, Cartes) and un.elements for un in cas.attendu.values()
    )
    ordre_libre = ["(les cartes gagnées, dans l'ordre que vous voulez)"] if a_des_gains else []
    appels = list(cas.appels)
    if len(appels) > _APPELS_CITES:
        appels[2 : 4 - _APPELS_CITES] = [f"… ({len(appels) - _APPELS_CITES + 2} autres appels)"]
    return [
        titre,
        *_rangee("Avant", _valeurs(cas.avant, cas)),
        *_rangee("Appel" if len(appels) == 1 else "Appels", appels),
        *_rangee("Attendu", [*_valeurs(cas.attendu, cas), *ordre_libre]),
        *_rangee("Obtenu", _valeurs(cas.obtenu, cas)),
    ]


def _de_la_partie(cas: Cas) -> Iterator[str]:
    attendu, obtenu = _valeurs(cas.attendu, cas), _valeurs(cas.obtenu, cas)
    if deroule := cas.deroule:
        attendu = ["la boucle s'arrête à MAX_PLIS"]
        if deroule.plis_prevus:
            attendu = [f"{accorder(deroule.plis_prevus, 'appel')} à jouer_pli, puis le résultat"]
        obtenu = [f"{accorder(deroule.plis, 'appel')} à jouer_pli"]
        if deroule.sans_arret:
            obtenu = ["la boucle continue toujours"]
        elif deroule.tailles:
            obtenu[0] += " ; les tas ont {} et {} cartes".format(*deroule.tailles)
    yield from _rangee("Attendu", attendu)
    yield from _rangee("Obtenu", obtenu)


def _rangee(titre: str, cases: Sequence[str]) -> Iterator[str]:
    for rang, case in enumerate(cases):
        yield f"    {titre if rang == 0 else '':<9}{case}"


def _valeurs(valeurs: Mapping[str, object], cas: Cas) -> list[str]:
    textes = []
    for nom, valeur in valeurs.items():
        texte = _valeur(valeur, cas)
        textes.append(f"{nom} : {texte}" if nom else texte)
    return textes


def _valeur(valeur: object, cas: Cas) -> str:
    if isinstance(valeur, Cartes):
        return _cartes(valeur, cas)
    if isinstance(valeur, Affiche):
        return f"« {valeur.texte.strip()[:_TEXTE_MAX]} »" if valeur.texte.strip() else "rien"
    if isinstance(valeur, Dessins):
        return ", puis ".join(_dessin(un, cas.jeu) for un in valeur.paires) or "aucun"
    return _objet(valeur)


def _cartes(cartes: Cartes, cas: Cas) -> str:
    if not cartes.en_ordre:
        return f"une Pile des {len(cartes.elements)} cartes, mélangées"
    noms = [_carte(element, cas.jeu) for element in cartes.elements]
    est_un_duel = sum(map(len, cas.donne)) == 2 and any(cartes is un for un in cas.avant.values())
    if est_un_duel:  # l'élève, lui, compare des couples
        return f"{noms[0]}, c'est-à-dire {cartes.elements[0]}"
    if len(noms) > CARTES_CITEES:
        return f"{abreger(noms)} ({len(noms)} cartes)"
    return " ".join(noms) or "vide"


def abreger(noms: Sequence[str]) -> str:
    """Ces cartes sur une ligne."""
    bout = CARTES_CITEES // 2
    return " ".join(noms if len(noms) <= CARTES_CITEES else [*noms[:bout], "…", *noms[-bout:]])


def _carte(objet: Any, jeu: str) -> str:
    est_une_carte = isinstance(objet, tuple) and objet in cartes_du_jeu(jeu)
    return ecrire_carte(objet, jeu) if est_une_carte else _objet(objet)


def _dessin(dessin: Dessine, jeu: str) -> str:
    if dessin.visible == 0:
        return "deux cartes face cachée"
    return f"{_carte(dessin.gauche, jeu)} et {_carte(dessin.droite, jeu)}"


def _objet(objet: object) -> str:
    """Comme l'écrit Python, mais sans adresse, et sans appeler le code de l'élève."""
    if isinstance(objet, (tuple, list)):
        elements = ", ".join(map(_objet, objet[:_APPELS_CITES]))
        texte = f"({elements})" if isinstance(objet, tuple) else f"[{elements}]"
        return texte if len(texte) <= _TEXTE_MAX else f"{texte[: _TEXTE_MAX // 2]}…"
    if isinstance(objet, (int, float, str, type(None))):
        return repr(objet)[:_TEXTE_MAX]
    if callable(objet):
        return (
            f"<{re.sub('[<>]', '', getattr(objet, '__name__', 'fonction'))}, sans ses parenthèses>"
        )
    return f"<{type(objet).__name__}>"


def relever_le_cas(cas: Cas, faute: Faute) -> Releve | None:
    """Ce cas, pour la table : une partie, ou un pli avec le ramassage qu'a fait l'élève."""
    if not cas.donne:
        return None
    donne = Donne(tuple(map(tuple, cas.donne)), cas.jeu)
    table = Table(donne, Regles(cachees=cas.cachees), 0)
    evenements: list[Evenement] = list(table.jouer_pli())
    sortes: tuple[type, ...] = (Pose, Bataille, Penurie)
    if cas.fin_choisie:
        sortes += (Ramassage,)
        while not table.est_finie():
            evenements += table.jouer_pli()
    montres = [evenement for evenement in evenements if isinstance(evenement, sortes)]
    if not cas.fin_choisie:
        montres += _son_ramassage(cas, sum(isinstance(un, Pose) for un in montres))
    return Releve(donne, montres, f"Faute : {faute.resume}", faute.explication.split("\n"))


def _son_ramassage(cas: Cas, poses: int) -> Iterator[Ramassage]:
    """Le sien, si la table peut le montrer : un seul joueur prend des cartes du tapis."""
    apres = [list(tas.elements) for tas in cas.obtenu.values() if isinstance(tas, Cartes)]
    restes = [list(main[poses:]) for main in cas.donne]
    tapis = [carte for main in cas.donne for carte in main[:poses]]
    for place in range(len(apres)):
        debut, gains = apres[place][: len(restes[place])], apres[place][len(restes[place]) :]
        prises = [carte for carte in tapis if carte in gains]
        intacts = debut == restes[place] and apres[1 - place] == restes[1 - place]
        if intacts and gains and len(prises) == len(gains):
            prises.sort(key=gains.index)
            yield Ramassage(1, place + 1, tuple(prises), tuple(map(len, apres)))
