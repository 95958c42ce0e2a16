"""Ce que doit savoir faire `jeu.py` à chaque étape du sujet. `jeu` en est le module."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..coeur.cartes import CARTES, COULEURS, VALEURS

_ELEMENTS_MAX = 100


class Ecart(Exception):
    """Le code de l'élève s'exécute, mais ne fait pas ce qui est demandé."""


def essayer_la_pile(jeu: Any) -> None:
    _essayer_la_structure(jeu.Pile, "empiler", "depiler", [3, 2, 1])


def essayer_la_file(jeu: Any) -> None:
    _essayer_la_structure(jeu.File, "enfiler", "defiler", [1, 2, 3])
    file = _remplir(jeu.File, "enfiler", [1, 2, 3])
    _comparer("longueur(), après trois appels à enfiler", 3, file.longueur())
    file.defiler()
    _comparer("longueur(), après trois appels à enfiler et un à defiler", 2, file.longueur())


def essayer_la_distribution(jeu: Any) -> None:
    melanges = [_vider(jeu.creer_jeu(), "depiler", "creer_jeu()") for _ in range(2)]
    for cartes in melanges:
        _comparer("Le nombre de cartes de creer_jeu()", len(CARTES), len(cartes))
        if any(carte not in cartes for carte in CARTES):
            raise Ecart("creer_jeu() doit contenir une fois chaque couple (i, j) de CARTES.")
    if melanges[0] == melanges[1]:
        raise Ecart("creer_jeu() donne deux fois le même ordre : les cartes ne sont pas mélangées.")

    piles = jeu.distribuer(_remplir(jeu.Pile, "empiler", CARTES))
    if not isinstance(piles, (tuple, list)) or len(piles) != 2:
        raise Ecart("distribuer(jeu) doit renvoyer deux piles : return pile1, pile2.")
    une, autre = (_vider(pile, "depiler", "distribuer(jeu)") for pile in piles)
    _comparer("La taille des deux piles de distribuer(jeu)", (16, 16), (len(une), len(autre)))
    if any(carte not in une + autre for carte in CARTES):
        raise Ecart("distribuer(jeu) donne deux fois certaines cartes, et en oublie d'autres.")

    file = jeu.en_file(_remplir(jeu.Pile, "empiler", [1, 2, 3]))
    sortis = _vider(file, "defiler", "en_file(pile)")
    _comparer("Ce qui sort de en_file(pile), si l'on a empilé 1, 2 puis 3", [3, 2, 1], sortis)


def essayer_un_pli(jeu: Any) -> None:
    _essayer_la_donne(jeu, "Un pli ordinaire", [7, 1, 4], [2, 3, 5], poses=1)
    _essayer_la_donne(jeu, "Un 10 contre un 9", [3, 1], [2, 6], poses=1)


def essayer_une_bataille(jeu: Any) -> None:
    _essayer_la_donne(jeu, "Une bataille", [4, 0, 6, 1], [4, 7, 2, 3], poses=3)
    _essayer_la_donne(jeu, "Deux batailles de suite", [4, 0, 2, 1, 7, 3], [4, 6, 2, 5, 3, 1], 5)
    _essayer_la_donne(jeu, "Un tas vide à l'égalité", [4, 0, 1, 2], [4], poses=1)
    _essayer_la_donne(jeu, "Un tas vide après la carte cachée", [4, 0, 1, 2], [4, 7], poses=2)
    _jouer(jeu, [[(4, 0)], [(4, 1)]])  # la partie est nulle : il suffit de ne pas planter


def _essayer_la_structure(classe: Any, ajouter: str, retirer: str, ordre: list[int]) -> None:
    _comparer(f"{classe.__name__}().est_vide()", True, classe().est_vide())
    structure = _remplir(classe, ajouter, [1, 2, 3])
    _comparer(f"est_vide(), après trois appels à {ajouter}", False, structure.est_vide())
    if not classe().est_vide():
        raise Ecart(f"Deux {classe.__name__}s partagent leur contenu : créez-le dans __init__.")
    sortis = [getattr(structure, retirer)() for _ in ordre]
    _comparer(f"Ce que renvoie {retirer}(), après {ajouter} 1, 2 puis 3", ordre, sortis)
    _comparer(f"est_vide(), après autant de {retirer} que de {ajouter}", True, structure.est_vide())


def _essayer_la_donne(jeu: Any, cas: str, fort: list[int], faible: list[int], poses: int) -> None:
    """`fort` et `faible` sont des valeurs ; chaque joueur a le tas fort à son tour."""
    for gagnant in (0, 1):
        valeurs = (faible, fort) if gagnant else (fort, faible)
        avant = [[(i, 2 * place) for i in tas] for place, tas in enumerate(valeurs)]
        apres = _jouer(jeu, avant)
        attendu = [tas[poses:] for tas in avant]
        gains = [
            tas[k] for k in reversed(range(poses)) for tas in (avant[gagnant], avant[1 - gagnant])
        ]
        ramassees = apres[gagnant][len(attendu[gagnant]) :]
        # Un autre ordre de ramassage est une règle maison, que `verifier` saura commenter.
        memes_cartes = len(ramassees) == len(gains) and all(c in ramassees for c in gains)
        attendu[gagnant] += ramassees if memes_cartes else gains
        if apres != attendu:
            lignes = [f"{cas} : après jouer_pli(tas1, tas2), les tas sont faux (tête à gauche)."]
            for titre, (tas1, tas2) in (("avant", avant), ("attendu", attendu), ("obtenu", apres)):
                lignes += [f"  {titre:<8} tas1 : {_dire(tas1)}", f"{'':10} tas2 : {_dire(tas2)}"]
            raise Ecart("\n".join(lignes))


def _jouer(jeu: Any, donne: Sequence[Iterable[object]]) -> list[list[Any]]:
    files = [_remplir(jeu.File, "enfiler", cartes) for cartes in donne]
    jeu.jouer_pli(*files)
    return [_vider(file, "defiler", "") for file in files]


def _remplir(classe: Any, ajouter: str, elements: Iterable[object]) -> Any:
    structure = classe()
    for element in elements:
        getattr(structure, ajouter)(element)
    return structure


def _vider(structure: Any, retirer: str, origine: str) -> list[Any]:
    if not hasattr(structure, retirer):
        attendu = "Pile" if retirer == "depiler" else "File"
        raise Ecart(f"{origine} donne {structure!r:.40} au lieu d'une {attendu}.")
    elements: list[Any] = []
    while not structure.est_vide() and len(elements) < _ELEMENTS_MAX:
        elements.append(getattr(structure, retirer)())
    return elements


def _comparer(quoi: str, attendu: object, obtenu: object) -> None:
    if obtenu != attendu:
        oubli = " (un return oublié ?)" if "None" in repr(obtenu) else ""
        raise Ecart(f"{quoi} :\n  attendu : {attendu!r}\n  obtenu :  {obtenu!r:.200}{oubli}")


def _dire(tas: list[Any]) -> str:
    noms = (
        VALEURS["32"][carte[0]] + COULEURS[carte[1]] if carte in CARTES else f"{carte!r:.40}"
        for carte in tas
    )
    return " ".join(noms) or "vide"
