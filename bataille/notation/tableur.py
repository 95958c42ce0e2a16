"""Les donnes en tableau : une rangée ou une colonne par joueur."""

from __future__ import annotations

import csv
import re

from ..coeur.cartes import JOUEURS_MAX
from ..coeur.erreurs import ErreurBataille
from .compteurs import sans_compteurs
from .homonymes import reunir
from .lignes import sans_ponctuation
from .mots import JOUEUR, LigneDeDonne, Main, Mot, est_une_couleur
from .prose import RANG, RUBRIQUE, TITRE_DE_NOMS, des_noms, est_du_texte, est_un_nom

_SUITES = ("ABCDEFGH", "12345678", "01234567")  # des joueurs sans nom
_TITRE_DE_CARTES = re.compile(r"(carte|card)s?[ _n°0-9]*", re.IGNORECASE)


def lire_tableau(lignes: list[LigneDeDonne], avertissements: list[str]) -> list[Main] | None:
    """Sans noms, plus de huit rangées font des colonnes. None : ce ne sont que des lignes."""
    if len(lignes) < 2 or not sans_ponctuation(lignes):
        return None
    textes = [re.sub(r'"[^"]*"|\([^()]*\)', "", ligne.texte) for ligne in lignes]
    separateur = next((s for s in ";\t," if sum(s in texte for texte in textes) > 1), "")
    rangees = [_cellules(ligne, separateur) for ligne in lignes]
    titres = rangees.pop(0) if _a_un_en_tete(rangees, separateur) else {}
    toutes = _colonnes(titres, rangees)
    vides = [rangee[0] for rangee in _par_rangee(toutes) if not any(m.valeur for m in rangee)]
    if vides and separateur and len(titres) == len(toutes) and ", " not in lignes[0].texte:
        raise vides[0].refuser("n'a aucune carte")
    if vides or len(toutes) < 2:
        return None
    colonnes = sans_compteurs(toutes, avertissements, colonnes=True)

    premiere, *autres = sorted(colonnes, key=lambda c: not TITRE_DE_NOMS.fullmatch(c.nom))
    noms = {nom.ligne: nom.texte for nom in premiere.mots}
    if _nomme_les_rangees(premiere, separateur):
        mains: list[Main] = []
        for mots in _par_rangee(autres):
            if mots[0].ligne in noms or not mains:  # une cellule vide prolonge la main du dessus
                mains.append(Main(noms.get(mots[0].ligne, ""), []))
            mains[-1].mots.extend(mots)
        return reunir(mains) if titres else mains
    if not titres and est_du_texte(lignes[0]):
        return None
    court = not titres and len(rangees) <= JOUEURS_MAX
    if court or all(_TITRE_DE_CARTES.fullmatch(colonne.nom) for colonne in colonnes):
        mains = [Main("", mots) for mots in _par_rangee(colonnes)]
        return None if court and colonnes == toutes else mains
    if len(rangees) > 1 and any(len({m.ligne for m in c.mots}) < len(c.mots) for c in colonnes):
        return None  # plusieurs cartes par cellule : des lignes ordinaires, avec des virgules
    if not titres:  # refuse une première rangée « 1;2 »
        sans_compteurs([Main("", ligne.mots()) for ligne in lignes], [], colonnes=False)
    for nom, mots in colonnes:
        pleines = {mot.ligne for mot in mots}
        trou = next((t for t in lignes[bool(titres) :] if t.numero not in pleines), None)
        if not mots:
            raise Mot(nom, lignes[0].numero).refuser("n'a aucune carte")
        if titres and not nom:
            if not trou:
                return None  # ce n'était qu'un titre avec une virgule
            raise mots[0].refuser("est dans une colonne sans nom")
        if trou and not separateur:
            raise trou.refuser("est ambigu : séparez les colonnes par des points-virgules")
        if trou and trou.numero < mots[-1].ligne:
            avertissements.append(f"ligne {trou.numero} : une cellule vide est ignorée")
    return colonnes


def _cellules(ligne: LigneDeDonne, separateur: str) -> dict[int, LigneDeDonne]:
    """Les cellules qui ne sont pas vides, par numéro de colonne."""
    # La virgule d'un couple (i, j) ne sépare rien : on la masque le temps du découpage.
    texte = re.sub(r"(\([0-9 ]+),(?=[0-9 ]+\))", "\\1\x01", ligne.texte)
    textes = [mot.texte for mot in ligne.mots()]
    try:
        if separateur:
            textes = next(csv.reader([texte], delimiter=separateur, skipinitialspace=True))
    except csv.Error:
        raise ErreurBataille(f"ligne {ligne.numero} : une cellule est trop longue") from None
    cellules = (LigneDeDonne(ligne.numero, texte.strip().replace("\x01", ",")) for texte in textes)
    return {k: cellule for k, cellule in enumerate(cellules) if cellule.texte and cellule.mots()}


def _a_un_en_tete(rangees: list[dict[int, LigneDeDonne]], separateur: str) -> bool:
    """Des noms. Entre de simples espaces, ce serait un titre si le premier n'était pas connu."""
    titres = [Mot(cellule.texte, cellule.numero) for cellule in rangees[0].values()]
    coin = titres[0].texte if titres else ""
    if re.fullmatch(f"{RANG}|joueur", coin, re.I) and _dans_l_ordre(titres[1:], *_SUITES):
        return not (separateur and _joueur_est_un_nom(coin, rangees[1:]))
    connu = re.fullmatch(f"{JOUEUR}|{RANG}", coin, re.I)
    return bool(separateur or connu) and (des_noms(titres) or _dans_l_ordre(titres, "ABCDEFGH"))


def _joueur_est_un_nom(coin: str, rangees: list[dict[int, LigneDeDonne]]) -> bool:
    """Vrai si « Joueur;1;2;3 » est une main : toutes ont ce nom, ou il n'y en a qu'une autre."""
    dessous = [[cellule.texte.lower() for cellule in r.values()] for r in rangees if r]
    if coin.lower() != "joueur" or not dessous:
        return False
    nom, *cartes = dessous[0]
    duel = len(dessous) == 1 and all(map(str.isdigit, cartes))
    noms = {rangee[0] for rangee in dessous if not RUBRIQUE.fullmatch(rangee[0])}
    return noms == {"joueur"} or (duel and est_un_nom(Mot(nom, 0)))


def _nomme_les_rangees(colonne: Main, separateur: str) -> bool:
    """Entre de simples espaces, « Joueur 7 8 9 » ne doit pas céder une carte à son nom."""
    numeros = [Mot(mot.texte[-1], mot.ligne) for mot in colonne.mots if " " in mot.texte]
    if not separateur and numeros and not _dans_l_ordre(numeros, *_SUITES):
        return False
    distincts = len({mot.texte for mot in colonne.mots}) > 1
    if TITRE_DE_NOMS.fullmatch(colonne.nom) and all(map(est_une_couleur, colonne.mots)):
        return distincts
    return des_noms(colonne.mots) and (distincts or bool(separateur and not colonne.nom))


def _colonnes(
    titres: dict[int, LigneDeDonne], rangees: list[dict[int, LigneDeDonne]]
) -> list[Main]:
    """Un nom y forme un seul mot ; sous le titre « Joueur », 1, 2... ou A, B... sont des noms."""
    colonnes = {k: Main(titre.texte, []) for k, titre in titres.items()}
    for k, cellule in (paire for rangee in rangees for paire in rangee.items()):
        entiere = Mot(cellule.texte, cellule.numero)
        colonne = colonnes.setdefault(k, Main("", []))
        colonne.mots.extend([entiere] if est_un_nom(entiere) else cellule.mots())
    for nom, mots in colonnes.values():
        if TITRE_DE_NOMS.fullmatch(nom) and _dans_l_ordre(mots, *_SUITES):
            mots[:] = [Mot(f"Joueur {mot.texte}", mot.ligne) for mot in mots]
    return [colonnes[k] for k in sorted(colonnes)]


def _dans_l_ordre(mots: list[Mot], *alphabets: str) -> bool:
    suite = "".join(dict.fromkeys(mot.texte for mot in mots))
    return len(suite) > 1 and any(alphabet.startswith(suite) for alphabet in alphabets)


def _par_rangee(colonnes: list[Main]) -> list[list[Mot]]:
    rangees: dict[int, list[Mot]] = {}
    for mot in (mot for colonne in colonnes for mot in colonne.mots):
        rangees.setdefault(mot.ligne, []).append(mot)
    return [rangees[numero] for numero in sorted(rangees)]
