"""« Corriger une classe ». Un ouvrier garde les rendus et écrit la correction ; chaque programme
tourne dans un autre, qui ne reçoit que ce rendu et dont on ne croit pas la réponse sur parole.
"""

from __future__ import annotations

import io
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from ...arbitre.constats import Defaut, Verification
from ...classe import libelles
from ...classe.archives import FEUILLE
from ...classe.correction import Groupe, abandonner, executer, rassembler
from ...classe.pages import fichiers
from ...classe.rendus import Rendu, deballer
from . import disque

_rendus: list[Rendu] = []
_groupes: dict[int, Groupe] = {}


def deballer_la_classe(depot: str) -> list[str]:
    """Ce qui est déposé seul, zip ou dossier, est la classe ; sinon, c'est le dépôt entier."""
    source, *autres = Path(depot).iterdir()
    if autres or (source.is_file() and source.suffix.lower() != ".zip"):
        source = source.parent
    _groupes.clear()
    _rendus[:] = deballer(source, disque.nouveau_dossier())
    return [rendu.nom for rendu in _rendus]


def extraire(rang: int) -> dict[str, object]:
    rendu = _rendus[rang]
    contenus = {} if rendu.erreur else disque.lire_sans_les_rapports(rendu.dossier)
    return {
        "nom": rendu.nom,
        "erreur": rendu.erreur,
        "fichiers": {nom: disque.en_texte(contenu) for nom, contenu in contenus.items()},
    }


def examiner_a_part(extrait: Mapping[str, Any]) -> dict[str, object]:
    """La seule fonction d'ici qui exécute le code d'un élève."""
    contenus = {nom: disque.en_octets(texte) for nom, texte in extrait["fichiers"].items()}
    programme, erreur = executer(Rendu(extrait["nom"], disque.ecrire(contenus, "projet")))
    if not programme:
        return {"erreur": erreur}
    return {**programme.en_json(), "sources": dict(programme.sources)}


def noter(rang: int, reponse: Any) -> dict[str, object]:
    try:
        erreur = str(reponse["erreur"]) if "erreur" in reponse else None
        programme = None if erreur is not None else _relire(reponse)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        programme, erreur = None, "la vérification a rendu une réponse illisible"
    _groupes[rang] = replace(abandonner(_rendus[rang], erreur), programme=programme)
    return _ligne(_groupes[rang])


def conclure() -> dict[str, object]:
    correction = rassembler([_groupes[rang] for rang in sorted(_groupes)])
    contenus = fichiers(correction)
    tout = io.BytesIO()
    with ZipFile(tout, "w", ZIP_DEFLATED) as archive:
        for nom, contenu in contenus.items():
            archive.writestr(nom, contenu)
    return {
        "bilan": libelles.bilan(correction),
        "lignes": [_ligne(groupe) for groupe in correction.groupes],
        "feuille": disque.en_texte(contenus[FEUILLE]),
        "tout": disque.en_texte(tout.getvalue()),
    }


def _relire(reponse: Mapping[str, Any]) -> Verification:
    """Chaque champ est ramené à son type : le programme a pu répondre n'importe quoi."""
    if reponse["verdict"] not in libelles.VERDICTS:
        raise ValueError
    fautes = [
        Defaut(
            cause=str(faute["cause"]),
            fichier=_texte_ou_rien(faute["fichier"]),
            ligne=int(faute["ligne"]) if faute["ligne"] else None,
            fonction=_texte_ou_rien(faute["fonction"]),
            parties=int(faute["parties"]),
            resume=str(faute["resume"]),
            explication=str(faute["explication"]),
        )
        for faute in reponse["fautes"]
    ]
    return Verification(
        verdict=reponse["verdict"],
        resume=str(reponse["resume"]),
        parties=int(reponse["parties"]),
        principal=str(reponse["principal"]),
        methode=_texte_ou_rien(reponse["methode"]),
        fautes=fautes,
        remarques=[str(remarque) for remarque in reponse["remarques"]],
        enonce={cle: bool(tenu) for cle, tenu in reponse["enonce"].items()},
        sources={nom: str(texte) for nom, texte in reponse["sources"].items()},
    )


def _texte_ou_rien(valeur: object) -> str | None:
    return None if valeur is None else str(valeur)


def _ligne(groupe: Groupe) -> dict[str, object]:
    verdict = libelles.verdict(groupe)
    return {
        "nom": groupe.nom,
        "verdict": verdict,
        "libelle": libelles.VERDICTS[verdict],
        "constats": libelles.constats(groupe),
        "exigences": libelles.exigences(groupe.programme) if groupe.programme else [],
        "rapports": libelles.rapports(groupe),
        "proches": libelles.proches(groupe),
    }
