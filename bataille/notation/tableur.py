"""Les donnes venues d'un tableur : une rangée ou une colonne par joueur."""

from __future__ import annotations

import csv
import re
from typing import List

from ..coeur.cartes import COULEURS
from ..coeur.erreurs import ErreurBataille
from .mots import Ligne, Main, Mot

Rangee = List[Ligne]  # une cellule est un morceau de ligne

_CELLULES_MAX = 50_000
_TITRE_DE_NOMS = re.compile(r"(joueur|nom|main|player|name)s?", re.IGNORECASE)
_TITRE_DE_CARTES = re.compile(r"(carte|card)s?[ _n°0-9]*", re.IGNORECASE)
_TITRE_DE_NUMEROS = re.compile(r"|n°?|no|num[ée]ro|rang|index|id|position|carte", re.IGNORECASE)


def sans_ponctuation(lignes: list[Ligne]) -> bool:
    """Rien ne délimite les mains : ni « / », ni crochet, ni étiquette."""
    return not any(re.search(r"[/\[\]:=]", ligne.texte) for ligne in lignes)


def lire_tableau(lignes: list[Ligne], avertissements: list[str]) -> list[Main] | None:
    """Les mains d'un tableau qui nomme ses rangées ou ses colonnes ; sinon None."""
    separateur = _separateur(lignes[:1])
    if not separateur or not _separateur(lignes[1:]) or not sans_ponctuation(lignes):
        return None
    rangees = _rangees(lignes, separateur)
    if not rangees:
        return None
    en_tete, corps = rangees[0], rangees[1:]
    if not _est_un_en_tete(en_tete):
        nommees = all(_est_un_nom(nom) and _main("", cartes).mots for nom, *cartes in rangees)
        return [_main(rangee[0].texte, rangee[1:]) for rangee in rangees] if nommees else None

    if _TITRE_DE_NOMS.fullmatch(en_tete[0].texte) or all(_est_un_nom(r[0]) for r in corps):
        mains: dict[str, Rangee] = {}  # un joueur peut occuper plusieurs rangées
        for nom, *cartes in corps:
            if not _main("", cartes).mots:
                raise Mot(nom.texte, nom.numero).refuser("n'a aucune carte")
            mains.setdefault(nom.texte, []).extend(cartes)
        return [_main(nom, cartes) for nom, cartes in mains.items()]
    if all(_TITRE_DE_CARTES.fullmatch(titre.texte) for titre in en_tete):
        return [_main("", rangee) for rangee in corps]
    if len(corps) > 1 and not _une_carte_par_cellule(corps):
        return None
    return _colonnes_nommees(en_tete, corps, avertissements)


def lire_colonnes(lignes: list[Ligne], avertissements: list[str]) -> list[Main]:
    """Trop de lignes pour être des mains : chaque colonne en est une."""
    separateur = _separateur(lignes)
    if separateur:
        rangees = _rangees(lignes, separateur)
        if _une_carte_par_cellule(rangees):
            avertissements += _trous(rangees)
            return [_main("", list(colonne)) for colonne in zip(*rangees)]
    mots = [ligne.mots() for ligne in lignes]
    for rangee in mots:
        if len(rangee) != len(mots[0]):
            raise rangee[0].refuser(
                "est ambigu : au-delà de 8 lignes, chaque colonne est une main, mais cette ligne "
                "n'a pas le même nombre de cartes ; séparez les colonnes par des points-virgules"
            )
    return [Main("", list(colonne)) for colonne in zip(*mots)]


def _colonnes_nommees(
    en_tete: Rangee, corps: list[Rangee], avertissements: list[str]
) -> list[Main] | None:
    mains = [_main(nom.texte, cartes) for nom, *cartes in zip(en_tete, *corps)]
    numeros = [mot.texte for mot in mains[0].mots]
    if _TITRE_DE_NUMEROS.fullmatch(mains[0].nom) and any(
        numeros == [str(debut + k) for k in range(len(corps))] for debut in (0, 1)
    ):
        del mains[0]
    for main in mains:
        if not main.mots:
            raise Mot(main.nom, en_tete[0].numero).refuser("n'a aucune carte")
        if not main.nom:
            if len(main.mots) == len(corps):
                return None  # ce n'était qu'un titre avec une virgule
            raise main.mots[0].refuser("est dans une colonne sans nom")
    avertissements += _trous(corps)
    return mains


def _une_carte_par_cellule(rangees: list[Rangee]) -> bool:
    return all(sum(bool(m.valeur) for m in cellule.mots()) <= 1 for r in rangees for cellule in r)


def _trous(rangees: list[Rangee]) -> list[str]:
    return [
        f"ligne {cellule.numero} : une cellule vide est ignorée au milieu d'une main"
        for rangee, suivante in zip(rangees, rangees[1:])
        for cellule, dessous in zip(rangee, suivante)
        if dessous.texte and not cellule.texte
    ][:1]


def _separateur(lignes: list[Ligne]) -> str:
    texte = re.sub(r'"[^"]*"|\([^()]*\)', "", " ".join(ligne.texte for ligne in lignes))
    return next((signe for signe in ";\t," if signe in texte), "")


def _rangees(lignes: list[Ligne], separateur: str) -> list[Rangee]:
    """Un tableau rectangulaire, sans ses colonnes vides."""
    colonnes: dict[int, Rangee] = {}
    for rang, ligne in enumerate(lignes):
        # La virgule d'un couple (i, j) ne sépare rien : on la masque le temps du découpage.
        texte = re.sub(r"(\([0-9 ]+),(?=[0-9 ]+\))", "\\1\x01", ligne.texte)
        try:
            cellules = next(csv.reader([texte], delimiter=separateur, skipinitialspace=True))
        except csv.Error:
            raise ErreurBataille(f"ligne {ligne.numero} : une cellule est trop longue") from None
        for place, cellule in enumerate(cellules):
            if ligne.mots(cellule):
                if place not in colonnes:
                    if len(colonnes) * len(lignes) > _CELLULES_MAX:
                        raise ErreurBataille(f"ligne {ligne.numero} : le tableau est trop grand")
                    colonnes[place] = [Ligne(autre.numero, "") for autre in lignes]
                colonnes[place][rang] = Ligne(ligne.numero, cellule.strip().replace("\x01", ","))
    return [list(rangee) for rangee in zip(*(colonnes[place] for place in sorted(colonnes)))]


def _est_un_en_tete(rangee: Rangee) -> bool:
    titres = [cellule for cellule in rangee if cellule.texte]
    lettres = "".join(titre.texte for titre in titres)
    return len(titres) > 1 and ("ABCDEFGH".startswith(lettres) or all(map(_est_un_nom, titres)))


def _est_un_nom(cellule: Ligne) -> bool:
    mots = cellule.mots()
    return (
        bool(mots)
        and not mots[0].valeur
        and mots[0].texte[0].isalpha()
        and sum(bool(mot.valeur) for mot in mots) <= 1  # le 1 de « Joueur 1 »
        and not any(couleur in cellule.texte for couleur in COULEURS)
    )


def _main(nom: str, cellules: Rangee) -> Main:
    return Main(nom, [mot for cellule in cellules for mot in cellule.mots()])
