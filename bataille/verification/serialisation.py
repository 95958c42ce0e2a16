"""Une vérification en JSON, pour la garder ou pour la sortir du bac à sable.

Le code de l'élève a pu écrire ce JSON lui-même : il n'est affiché qu'après `relire`, par un Python
où rien de l'élève n'a tourné.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from ..devoir.devoir import ETAPE_DE_LA_CLASSE, ETAPES, EXIGENCES
from .resultat import ETATS, VERDICTS, Faute, Verification
from .source.lieux import Lieu


def emballer(programme: Verification) -> dict[str, object]:
    """Le JSON de `verifier`, avec les sources et les lignes où il s'est arrêté."""
    arrets = [{"fichier": arret.fichier, "ligne": arret.ligne} for arret in programme.arrets]
    return {
        **programme.en_json(),
        "sources": dict(programme.sources),
        "arrets": arrets,
        "provisoire": programme.provisoire,
        "exige": list(programme.exige),
        "fournies": list(programme.fournies),
    }


def sans_verdict(raison: str, provisoire: bool = False) -> dict[str, object]:
    """Ce qui tient lieu de vérification, quand elle n'a pas abouti."""
    return {"erreur": raison, "provisoire": provisoire}


def est_provisoire(reponse: object) -> bool:
    """Vrai si ce résultat a tenu à la machine, et qu'il faut donc réessayer."""
    return isinstance(reponse, dict) and bool(reponse.get("provisoire"))


def relire(reponse: Any) -> tuple[Verification | None, str | None]:
    """La vérification, dont chaque champ est ramené à son type, ou la raison de son absence."""
    try:
        if "erreur" in reponse:
            return None, str(reponse["erreur"])
        return _verification(reponse), None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return None, "la vérification a rendu une réponse illisible"


def _verification(reponse: Mapping[str, Any]) -> Verification:
    if reponse["verdict"] not in VERDICTS:
        raise ValueError
    return Verification(
        verdict=reponse["verdict"],
        resume=str(reponse["resume"]),
        parties=int(reponse["parties"]),
        principal=str(reponse["principal"]),
        methode=_texte_ou_rien(reponse["methode"]),
        fautes=[_faute(faute) for faute in reponse["fautes"]],
        remarques=[str(remarque) for remarque in reponse["remarques"]],
        enonce={cle: None if v is None else bool(v) for cle, v in reponse["enonce"].items()},
        sources={nom: str(texte) for nom, texte in reponse["sources"].items()},
        arrets=[_lieu(arret) for arret in reponse["arrets"]],
        etape=_numero_ou_rien(reponse["etape"]),
        etapes=[_etat(reponse["etapes"][rang]) for rang in range(len(ETAPES))],
        exige=_parmi(EXIGENCES, reponse.get("exige", EXIGENCES)),
        fournies=_parmi(ETAPE_DE_LA_CLASSE.values(), reponse.get("fournies", ())),
    )


def _parmi(connus: Iterable[Any], lus: Container[object]) -> tuple[Any, ...]:
    return tuple(connu for connu in connus if connu in lus)


def _etat(etat: object) -> str | None:
    return next((connu for connu in ETATS if connu == etat), None)


def _faute(faute: Mapping[str, Any]) -> Faute:
    return Faute(
        cause=str(faute["cause"]),
        fichier=_texte_ou_rien(faute["fichier"]),
        ligne=_numero_ou_rien(faute["ligne"]),
        fonction=_texte_ou_rien(faute["fonction"]),
        parties=int(faute["parties"]),
        resume=str(faute["resume"]),
        explication=str(faute["explication"]),
        aussi=[_lieu(lieu) for lieu in faute["aussi"]],
        etape=_numero_ou_rien(faute["etape"]),
    )


def _lieu(lieu: Mapping[str, Any]) -> Lieu:
    return Lieu(str(lieu["fichier"]), int(lieu["ligne"]))


def _numero_ou_rien(valeur: Any) -> int | None:
    return int(valeur) if valeur else None


def _texte_ou_rien(valeur: object) -> str | None:
    return None if valeur is None else str(valeur)
