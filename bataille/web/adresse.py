"""L'adresse d'une partie : ses paramètres portent le nom des options de `jouer`."""

from __future__ import annotations

from typing import Any
from urllib.parse import parse_qs, urlencode

from ..coeur.erreurs import ErreurBataille, citer, verifier_choix, verifier_entier
from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import Regles
from ..notation.demande import Demande, DemandeRefusee, composer, noms_par_defaut, noter
from ..notation.lecture import lire
from ..outils.francais import lire_entier, nombre
from ..outils.invocation import ecarts

ADRESSE_MAX = 60_000  # en caractères : de quoi écrire les 2 000 cartes de la plus longue donne

_DEFAUTS = {nom.replace("_", "-"): valeur for nom, valeur in vars(Regles()).items()}
PARAMETRES = (*_DEFAUTS, "graine", "donne", "noms")


def ecrire_adresse(demande: Demande) -> str:
    """Ce qui suit le « ? » : juste de quoi rejouer la même partie."""
    partie = demande.partie
    parametres = ecarts(partie.regles)
    if demande.donne:
        parametres["donne"] = demande.donne
    if not demande.donne or partie.regles.ramassage == "hasard":
        parametres["graine"] = partie.graine
    tacites = lire(demande.donne).noms if demande.donne else ()
    if tuple(demande.noms) != (tacites or noms_par_defaut(partie.regles.joueurs)):
        parametres["noms"] = demande.noms
    return urlencode(parametres, doseq=True, safe="/")


def lire_adresse(requete: str) -> Demande:
    """Lit ce qui suit le « ? », et relève toutes les erreurs à la fois."""
    erreurs: dict[str, str] = {}
    textes, noms = _decouper(requete, erreurs)

    donne = textes.pop("donne", None)
    choix: dict[str, Any] = {}
    for nom, texte in textes.items():
        with noter(erreurs, nom):
            valeur = texte if isinstance(_DEFAUTS.get(nom), str) else _entier(nom, texte)
            if nom == "graine":
                verifier_entier(nom, valeur, 0, GRAINE_MAX)
            choix[nom.replace("-", "_")] = valeur
    try:
        graine = choix.pop("graine", None)
        demande = composer(choix, graine, donne, noms)
    except DemandeRefusee as refus:
        erreurs.update(refus.erreurs)
    if erreurs:
        raise DemandeRefusee(erreurs)
    return demande


def _decouper(requete: str, erreurs: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Les paramètres qui ne sont pas vides, et à part les noms, seuls à se répéter."""
    if len(requete) > ADRESSE_MAX:
        cause = f"l'adresse dépasse la limite de {nombre(ADRESSE_MAX)} caractères"
        raise DemandeRefusee({"adresse": cause})
    try:
        valeurs = parse_qs(requete, keep_blank_values=True, errors="strict")
    except UnicodeError:
        raise DemandeRefusee({"adresse": "l'adresse n'est pas écrite en UTF-8"}) from None
    noms = valeurs.pop("noms", [])
    for nom, textes in valeurs.items():
        with noter(erreurs, "adresse"):
            verifier_choix("un paramètre de l'adresse", nom, PARAMETRES)
            if len(textes) > 1:
                raise ErreurBataille(f"l'adresse donne {len(textes)} fois {citer(nom)}")
    return {n: t.strip() for n, (t, *_) in valeurs.items() if n in PARAMETRES and t.strip()}, noms


def _entier(nom: str, texte: str) -> int:
    valeur = lire_entier(texte)
    if valeur is None:
        raise ErreurBataille(f"{nom} doit être un entier, et non {citer(texte)}")
    return valeur
