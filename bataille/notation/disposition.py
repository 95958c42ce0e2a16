"""Retrouver les mains dans un texte : commentaires, titre, noms, lignes et listes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from ..coeur.cartes import CARTES_MAX, COULEURS, JOUEURS_MAX
from ..coeur.erreurs import ErreurBataille, citer
from .mots import Ligne, Main, Mot, decouper, illisible
from .tableur import lire_colonnes, lire_tableau, sans_ponctuation

_INVISIBLES = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060\x1a"))
_HABILLAGE = re.compile(r"\x1b\[[0-9;]*m|^```\w*", re.MULTILINE)  # terminal, messagerie
_FORMULE_EN_ERREUR = re.compile(r"#(N/A|[A-Z]+(/0)? ?[!?])(?![^\t,;\"])")  # pas un commentaire
_ETIQUETTE = re.compile(r"([^:=]{1,80})[:=](.*)")
_DATE = re.compile(r"\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\b")
_MOTS_MAX = 5 * CARTES_MAX  # de quoi loger aussi les noms, les crochets et les numéros


def trouver_mains(texte: str, avertissements: list[str]) -> list[Main]:
    lignes = _lignes_utiles(texte)
    mains = lire_tableau(lignes, avertissements)
    if mains is None and len(lignes) > 1 and _est_un_titre(lignes, avertissements):
        lignes = lignes[1:]
        mains = lire_tableau(lignes, avertissements)
    if mains is None:
        en_colonnes = len(lignes) > JOUEURS_MAX and sans_ponctuation(lignes)
        mains = lire_colonnes(lignes, avertissements) if en_colonnes else _en_lignes(lignes)
    for main in mains:
        for mot in main.mots:
            if not mot.valeur:
                raise illisible(mot)
    return mains


def _lignes_utiles(texte: str) -> list[Ligne]:
    texte = unicodedata.normalize("NFC", _HABILLAGE.sub("", texte).translate(_INVISIBLES))
    lignes, restants = [], _MOTS_MAX
    for numero, brute in enumerate(texte.splitlines(), start=1):
        if not brute:
            continue
        if formule := _FORMULE_EN_ERREUR.match(brute, max(brute.find("#"), 0)):
            raise Mot(formule[0], numero).refuser("est une erreur du tableur, pas une carte")
        utile = re.sub(r"[^\S\t]", " ", brute.partition("#")[0])
        mots = len(list(islice(decouper(utile, numero), restants + 1)))
        restants -= mots
        if restants < 0:
            raise ErreurBataille(f"la donne dépasse la limite de {CARTES_MAX} cartes")
        if mots and not utile.lower().startswith("sep="):  # « sep=; » vient d'Excel
            lignes.append(Ligne(numero, utile))
    return lignes


def _est_un_titre(lignes: list[Ligne], avertissements: list[str]) -> bool:
    ligne = lignes[0]
    if ligne.texte.rstrip().endswith((":", "=")) or "[" in ligne.texte:
        return False
    etiquette = _ETIQUETTE.fullmatch(ligne.texte)
    mots = ligne.mots(_DATE.sub("date", etiquette[2] if etiquette else ligne.texte))
    cartes = [mot for mot in mots if mot.valeur]
    if not cartes:
        _refuser_un_en_tete_douteux(lignes)
        # Des cartes toutes mal écrites ne font pas un titre : une main disparaîtrait.
        return not any(re.fullmatch(r"\w{1,2}[♠♥♦♣?]|\([0-9, ]+\)", mot.texte) for mot in mots)
    # Dans « La donne du 3 mars », 3 n'est pas une carte : les vrais mots dominent.
    prose = [mot for mot in mots if not mot.valeur and len(mot.texte) > 1 and mot.texte.isalpha()]
    if len(prose) <= len(cartes) or any(mot.couleur or mot.texte == "/" for mot in mots):
        return False
    avertissements.append(f"ligne {ligne.numero} : {citer(ligne.texte)} est lue comme un titre")
    return True


def _refuser_un_en_tete_douteux(lignes: list[Ligne]) -> None:
    """« Nord Sud » au-dessus de deux colonnes : des noms, ou un titre en deux mots ?"""
    noms = lignes[0].texte.split()
    if (
        len(noms) > 1
        and 2 < len(lignes) <= JOUEURS_MAX + 1
        and all(nom.istitle() for nom in noms)
        and all(len(ligne.mots()) == len(noms) for ligne in lignes[1:])
    ):
        raise Mot(lignes[0].texte, lignes[0].numero).refuser(
            "est ambigu : pour une main par colonne, séparez les colonnes par des "
            "points-virgules ; pour un titre, commencez la ligne par #"
        )


def _en_lignes(lignes: list[Ligne]) -> list[Main]:
    """Une main par ligne, entre deux « / » ou entre deux crochets."""
    mains = [Main("", [])]
    crochets: list[Mot] = []
    precedent, listes_de_listes = "/", 0

    def clore() -> None:
        if mains[-1].mots:
            mains.append(Main("", []))

    for ligne in lignes:
        for mot in _mots_et_etiquettes(ligne):
            if (precedent, mot.texte) in (("/", "/"), ("[", "]"), (":", "/")):
                raise mot.refuser("termine une main vide")
            if mot.texte.endswith(":"):
                if precedent == ":" and len(mains) > 1:  # en tête, ce n'était qu'un titre
                    raise mot.refuser("suit une main vide")
                clore()
                mains[-1] = Main(mot.texte[:-1].strip(' \t",;'), [])
            elif mot.texte == "[":
                crochets.append(mot)
                listes_de_listes += len(crochets) == 2 and precedent == "["
                if listes_de_listes > 1 or len(crochets) > 2:
                    raise mot.refuser(
                        "est ambigu : une main s'écrit [3, 2, 1], et une carte (5, 2), "
                        "avec des parenthèses"
                    )
                clore()
            elif mot.texte == "]" and crochets:
                crochets.pop()
                clore()
            elif mot.texte == "/":
                clore()
            else:
                mains[-1].mots.append(mot)
            precedent = mot.texte[-1]
        if not crochets:  # une liste peut tenir sur plusieurs lignes
            clore()
    if crochets:
        raise crochets[-1].refuser("n'est jamais refermé")
    if precedent == ":":
        raise Mot(mains[-1].nom, lignes[-1].numero).refuser("n'a aucune carte")
    return mains[:-1]


def _mots_et_etiquettes(ligne: Ligne) -> Iterator[Mot]:
    """Les mots de la ligne ; une étiquette en forme un seul, terminé par « : »."""
    for morceau in re.split("(/)", ligne.texte):
        etiquette = _ETIQUETTE.fullmatch(morceau)
        if etiquette:
            nom = ligne.mots(etiquette[1])
            if sum(bool(mot.valeur) for mot in nom) > 1 or any(
                mot.couleur in COULEURS for mot in nom
            ):
                raise Mot(etiquette[1].strip(), ligne.numero).refuser(
                    "est ambigu : un nom ou des cartes ? Séparez les mains par « / »"
                )
            yield Mot(etiquette[1] + ":", ligne.numero)
        for mot in ligne.mots(etiquette[2] if etiquette else morceau):
            if mot.texte.endswith(":"):
                raise mot.refuser("devrait commencer une main : séparez les mains par « / »")
            yield mot
