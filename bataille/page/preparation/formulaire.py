"""Des champs du formulaire au devoir, et retour."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...coeur.erreurs import citer
from ...devoir.bareme import avertir
from ...devoir.devoir import Critere, Devoir, Noms
from ...devoir.reglages import (
    A_ECRIRE,
    BAREME,
    FICHIER_DU_TEXTE,
    FOURNIES,
    Reglage,
    ReglageFaux,
    interpreter,
)
from ...devoir.transport import deballer, emballer
from ...outils.francais import en_francais
from ..devoir_de_la_page import enonce_de_la_page

_DU_PROFESSEUR = "module"  # un choix de « structures »
_LIBELLES = {"cachees": "les cartes cachées", "structures": "votre module", "pages": "le rapport"}


def remplir(reglages: str) -> dict[str, object]:
    """Les champs qui décrivent ce devoir emballé."""
    return champs_de(deballer(reglages))


def champs_de(devoir: Devoir) -> dict[str, object]:
    structures = FOURNIES if devoir.structures_fournies else A_ECRIRE
    noms = zip(Noms._fields, devoir.noms)
    return {
        "titre": devoir.titre,
        "texte": devoir.texte,
        "jeu": devoir.jeu_impose or "",
        "cachees": "" if devoir.cachees_imposees is None else str(devoir.cachees_imposees),
        "forme": devoir.forme,
        "structures": _DU_PROFESSEUR if devoir.modules else structures,
        "modules": {module.fichier: module.code for module in devoir.modules},
        "exige": devoir.exige,
        **{role: "" if nom == role else nom for role, nom in noms},
        "pages": str(devoir.rapport.pages),
        "parties": "\n".join(devoir.rapport.parties),
        "bareme": list(map(_champs_du_critere, devoir.bareme)),
    }


def _champs_du_critere(critere: Critere) -> dict[str, str]:
    return {
        "nom": critere.nom,
        "points": en_francais(critere.points),
        "pour": "équipe" if critere.par_equipe else "élève",
        "etapes": " ".join(map(str, critere.etapes)),
    }


def relire(champs: Mapping[str, Any]) -> dict[str, object]:
    """Le devoir emballé et son aperçu ; ou une `erreur`, et le champ ou le critère en cause."""
    fichiers = {**champs["modules"], FICHIER_DU_TEXTE: champs["texte"]}
    try:
        devoir = interpreter(list(_reglages(champs)), fichiers.__getitem__)
    except ReglageFaux as erreur:
        return _expliquer(erreur)
    return {
        "reglages": emballer(devoir),
        "html": enonce_de_la_page(devoir),
        "total": en_francais(devoir.total),
        "avis": avertir(devoir),
    }


def _expliquer(erreur: ReglageFaux) -> dict[str, object]:
    reglage = erreur.reglage
    if reglage.section == BAREME:
        lequel = citer(reglage.cle) if reglage.cle else reglage.ligne + 1
        message = f"pour le critère {lequel}, {erreur.cause}"
        return {"erreur": message, "critere": reglage.ligne}
    quoi = _LIBELLES.get(reglage.cle, f"« {reglage.cle} »")
    return {"erreur": f"pour {quoi}, {erreur.cause}", "champ": reglage.cle}


def _reglages(champs: Mapping[str, Any]) -> Iterator[Reglage]:
    for cle in ("titre", "jeu", "cachees", "forme"):
        yield Reglage("devoir", cle, champs[cle])
    yield Reglage("devoir", "texte", FICHIER_DU_TEXTE)
    yield _structures(champs)
    yield Reglage("devoir", "exige", " ".join(champs["exige"]))
    for role in Noms._fields:
        yield Reglage("noms", role, champs[role])
    yield Reglage("rapport", "pages", champs["pages"])
    yield Reglage("rapport", "parties", champs["parties"].replace("\n", "|"))
    for rang, critere in enumerate(champs["bareme"]):
        nom, points, etapes = (critere[cle].strip() for cle in ("nom", "points", "etapes"))
        if nom or points or etapes:
            reglage = Reglage(BAREME, nom, f"{points} {critere['pour']} {etapes}", rang)
            if not (nom and points):
                raise ReglageFaux(reglage, f"il manque {'ses points' if nom else 'son nom'}")
            yield reglage


def _structures(champs: Mapping[str, Any]) -> Reglage:
    if champs["structures"] != _DU_PROFESSEUR:
        return Reglage("devoir", "structures", champs["structures"])
    reglage = Reglage("devoir", "structures", " ".join(champs["modules"]))
    if not champs["modules"]:
        raise ReglageFaux(reglage, "choisissez son fichier")
    return reglage
