"""L'adresse d'une partie : ses paramètres portent le nom des options de `jouer`."""

from __future__ import annotations

from typing import Any
from urllib.parse import parse_qs, urlencode

from ..coeur.cartes import JOUEURS_MAX
from ..coeur.erreurs import ErreurBataille, citer, verifier_choix, verifier_entier
from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import CACHEES_MAX, PENURIES, PLIS_MAX, RAMASSAGES, Regles
from ..notation.demande import Demande, DemandeRefusee, completer_les_noms, composer, noter
from ..notation.lecture import lire
from ..outils.francais import lire_entier, nombre
from ..outils.invocation import ecarts

ADRESSE_MAX = 60_000  # en caractères : de quoi écrire les 2 000 cartes de la plus longue donne

_DEFAUTS = {nom.replace("_", "-"): valeur for nom, valeur in vars(Regles()).items()}
PARAMETRES = (*_DEFAUTS, "graine", "donne", "noms")

# Un refus s'affiche sous son champ : il en reprend les mots, et non ceux de l'option.
_ENTIERS = {
    "joueurs": ("le nombre de joueurs", 2, JOUEURS_MAX),
    "cachees": ("le nombre de cartes face cachée", 0, CACHEES_MAX),
    "max-plis": ("la limite de plis", 1, PLIS_MAX),
    "graine": ("le numéro de la partie", 0, GRAINE_MAX),
}
_LISTES = {
    "ramassage": ("l'ordre du ramassage", tuple(RAMASSAGES)),
    "penurie": ("le sort du joueur sans carte", PENURIES),
}


def ecrire_adresse(demande: Demande) -> str:
    """Ce qui suit le « ? » : juste de quoi rejouer la même partie."""
    partie = demande.partie
    parametres = ecarts(partie.regles)
    if demande.donne:
        parametres["donne"] = demande.donne
    if not demande.donne or partie.regles.ramassage == "hasard":
        parametres["graine"] = partie.graine
    if tuple(demande.noms) != completer_les_noms(noms_de_la_donne(demande), len(demande.noms)):
        parametres["noms"] = demande.noms
    return urlencode(parametres, doseq=True, safe="/")


def adresse_suivante(demande: Demande) -> str:
    """Une autre donne, au hasard : mêmes joueurs, mêmes règles, même jeu de cartes."""
    parametres = ecarts(demande.partie.regles)
    if demande.partie.donne.jeu in ("52", "54"):  # une donne écrite dit de quel jeu elle vient
        parametres.setdefault("jeu", demande.partie.donne.jeu)
    return urlencode({**parametres, "noms": demande.noms}, doseq=True)


def noms_de_la_donne(demande: Demande) -> tuple[str, ...]:
    return lire(demande.donne).noms if demande.donne else ()


def lire_adresse(requete: str) -> Demande:
    """Lit ce qui suit le « ? », et relève toutes les erreurs à la fois."""
    erreurs: dict[str, str] = {}
    textes, noms = _decouper(requete, erreurs)

    donne = textes.pop("donne", None)
    choix: dict[str, Any] = {}
    for nom, texte in textes.items():
        with noter(erreurs, nom):
            choix[nom.replace("-", "_")] = _lire_la_valeur(nom, texte)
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


def _lire_la_valeur(nom: str, texte: str) -> object:
    if nom in _LISTES:
        libelle, possibles = _LISTES[nom]
        verifier_choix(libelle, texte, possibles)
    if nom not in _ENTIERS:
        return texte
    libelle, mini, maxi = _ENTIERS[nom]
    valeur = lire_entier(texte)
    if valeur is None:
        raise ErreurBataille(f"{libelle} doit être un entier, et non {citer(texte)}")
    return verifier_entier(libelle, valeur, mini, maxi)
