"""L'adresse d'une partie : ses paramètres portent le nom des options de `jouer`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from ..affichage.recit import noms_par_defaut
from ..erreurs import ErreurBataille, citer, verifier_choix, verifier_entier
from ..francais import accorder, inoffensif, lire_entier, nombre
from ..hasard import GRAINE_MAX
from ..notation.lecture import lire
from ..partie import Partie
from ..regles import Regles

ADRESSE_MAX = 60_000  # en caractères : de quoi écrire les 2 000 cartes de la plus longue donne

_DEFAUTS = {nom.replace("_", "-"): valeur for nom, valeur in vars(Regles()).items()}
PARAMETRES = (*_DEFAUTS, "graine", "donne", "noms")


class AdresseRefusee(ErreurBataille):
    """`erreurs` donne la cause pour chaque paramètre fautif, ou pour « adresse » en général."""

    def __init__(self, erreurs: dict[str, str]) -> None:
        super().__init__("\n".join(erreurs.values()))
        self.erreurs = erreurs


class Demande(NamedTuple):
    partie: Partie
    noms: Sequence[str]
    donne: str = ""  # telle qu'elle a été écrite ; vide si c'est la graine qui distribue
    avertissements: Sequence[str] = ()


def ecrire_adresse(demande: Demande) -> str:
    """Ce qui suit le « ? » : juste de quoi rejouer la même partie."""
    partie = demande.partie
    parametres = {
        nom: valeur
        for nom, valeur in zip(_DEFAUTS, vars(partie.regles).values())
        if valeur != _DEFAUTS[nom]
    }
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

    regles, graine, lecture = Regles(), None, None
    for nom, defaut in _DEFAUTS.items():
        if nom in textes:
            with _noter(erreurs, nom):
                valeur = _entier(nom, textes[nom]) if isinstance(defaut, int) else textes[nom]
                regles = Regles(**{**vars(regles), nom.replace("-", "_"): valeur})
    if "graine" in textes:
        with _noter(erreurs, "graine"):
            graine = _entier("graine", textes["graine"])
            verifier_entier("graine", graine, 0, GRAINE_MAX)
    if "donne" in textes:
        with _noter(erreurs, "donne"):
            lecture = lire(textes["donne"])
    if erreurs:
        raise AdresseRefusee(erreurs)

    if lecture:
        mains = len(lecture.donne.mains)
        if "joueurs" in textes and regles.joueurs != mains:
            erreurs["joueurs"] = f"la donne a {mains} mains, et non {regles.joueurs}"
        regles, noms = replace(regles, joueurs=mains), noms or list(lecture.noms)
    elif len(noms) > 2 and "joueurs" not in textes:
        with _noter(erreurs, "noms"):
            regles = replace(regles, joueurs=len(noms))
    with _noter(erreurs, "noms"):
        noms = _completer(noms, regles.joueurs)
    with _noter(erreurs, "jeu"):  # un jeu trop petit pour tant de joueurs
        partie = Partie(lecture.donne if lecture else None, regles, graine)
    if erreurs:
        raise AdresseRefusee(erreurs)
    return Demande(partie, noms, textes.get("donne", ""), lecture.avertissements if lecture else ())


def _decouper(requete: str, erreurs: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Les paramètres qui ne sont pas vides, et à part les noms, seuls à se répéter."""
    if len(requete) > ADRESSE_MAX:
        cause = f"l'adresse dépasse la limite de {nombre(ADRESSE_MAX)} caractères"
        raise AdresseRefusee({"adresse": cause})
    try:
        valeurs = parse_qs(requete, keep_blank_values=True, errors="strict")
    except UnicodeError:
        raise AdresseRefusee({"adresse": "l'adresse n'est pas écrite en UTF-8"}) from None
    noms = valeurs.pop("noms", [])
    for nom, textes in valeurs.items():
        with _noter(erreurs, "adresse"):
            verifier_choix("un paramètre de l'adresse", nom, PARAMETRES)
            if len(textes) > 1:
                raise ErreurBataille(f"l'adresse donne {len(textes)} fois {citer(nom)}")
    return {nom: texte.strip() for nom, (texte, *_) in valeurs.items() if texte.strip()}, noms


def _entier(nom: str, texte: str) -> int:
    valeur = lire_entier(texte)
    if valeur is None:
        raise ErreurBataille(f"{nom} doit être un entier, et non {citer(texte)}")
    return valeur


def _completer(noms: list[str], joueurs: int) -> list[str]:
    """Un joueur laissé sans nom garde son numéro."""
    if len(noms) > joueurs:
        raise ErreurBataille(f"il y a {accorder(len(noms), 'nom')} pour {joueurs} joueurs")
    return [
        inoffensif(nom.strip()) or defaut
        for nom, defaut in zip(noms + [""] * joueurs, noms_par_defaut(joueurs))
    ]


@contextmanager
def _noter(erreurs: dict[str, str], parametre: str) -> Iterator[None]:
    try:
        yield
    except ErreurBataille as erreur:
        erreurs.setdefault(parametre, str(erreur))
