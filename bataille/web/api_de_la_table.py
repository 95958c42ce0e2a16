"""Les deux questions que la table pose à Python, qu'il soit derrière le serveur ou dans la page."""

from __future__ import annotations

from ..notation.demande import Demande, DemandeRefusee
from .adresse import adresse_suivante, ecrire_adresse, lire_adresse, noms_de_la_donne
from .deroule import derouler

PREMIERE_VISITE = "noms=&noms=Ordinateur"  # ce que vaut une adresse vide


def donner_un_avis(requete: str) -> dict[str, object]:
    """Ce que valent ces réglages, sans que rien ne soit joué."""
    try:
        return _avis(lire_adresse(requete))
    except DemandeRefusee as refus:
        return {"erreurs": refus.erreurs}


def donner_la_partie(requete: str) -> dict[str, object]:
    try:
        return presenter(lire_adresse(requete or PREMIERE_VISITE))
    except DemandeRefusee as refus:
        return {"erreurs": refus.erreurs, "adresse": requete}


def presenter(demande: Demande) -> dict[str, object]:
    partie = derouler(demande.partie, demande.noms)
    return {**_avis(demande), "suivante": adresse_suivante(demande), "partie": partie}


def _avis(demande: Demande) -> dict[str, object]:
    return {
        "erreurs": {},
        "adresse": ecrire_adresse(demande),
        "joueurs": demande.partie.regles.joueurs,
        "avertissements": demande.avertissements,
        "lue": demande.lue,
        "noms_de_la_donne": noms_de_la_donne(demande),
    }
