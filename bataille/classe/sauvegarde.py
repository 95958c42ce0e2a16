"""Le fichier d'une classe : un zip qui contient `classe.json`, `resultats.json`, et chaque fichier
rendu sous le nom de sa somme SHA-256. La page et la commande ouvrent le même."""

from __future__ import annotations

import io
import json
from contextlib import suppress
from dataclasses import asdict, fields
from typing import IO, Any, Callable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..coeur.erreurs import ErreurBataille
from ..devoir.transport import deballer
from .archives import Fichier, lister_le_zip
from .classe import Classe, Echelle, Eleve, Rendu, Saisie
from .fiche_du_groupe import FicheDuGroupe

EXTENSION = ".bataille"
VERSION = 3
_DESCRIPTION, _RESULTATS, _FICHIERS = "classe.json", "resultats.json", "fichiers"
_HORS_DESCRIPTION = ("resultats", "contenus")


def en_fichier(classe: Classe) -> bytes:
    contenu = io.BytesIO()
    ecrire(classe, contenu)
    return contenu.getvalue()


def ecrire(classe: Classe, flux: IO[bytes]) -> None:
    with ZipFile(flux, "w") as archive:
        # Sans date, la même classe donne le même fichier.
        archive.writestr(ZipInfo(_DESCRIPTION), decrire(classe), ZIP_DEFLATED)
        archive.writestr(ZipInfo(_RESULTATS), json.dumps(classe.resultats), ZIP_DEFLATED, 1)
        for somme in sorted(sommes_de(classe) & classe.contenus.keys()):
            archive.writestr(ZipInfo(f"{_FICHIERS}/{somme}"), classe.contenus[somme]())


def ouvrir(contenu: bytes, nom: str) -> Classe:
    """La classe que contient le fichier de ce nom."""
    return lire(io.BytesIO(contenu), nom)


def lire(flux: IO[bytes], nom: str) -> Classe:
    """De même. `flux` doit rester ouvert : les rendus n'y sont lus qu'à la demande."""
    abime = ErreurBataille(f"« {nom} » n'est pas le fichier d'une classe, ou il est abîmé")
    try:
        entrees = lister_le_zip(flux, nom, limite=flux.seek(0, io.SEEK_END))
    except ErreurBataille:
        raise abime from None
    par_adresse = {entree.adresse: entree for entree in entrees}
    # Un rendu abîmé peut être redonné, et un résultat refait : ils ne coûtent pas les notes.
    contenus = {e.nom: e.lire for e in entrees if e.chemin[0] == _FICHIERS and _est_lisible(e)}
    try:
        classe = relire(par_adresse[_DESCRIPTION].lire().decode(), contenus)
    except ErreurBataille as erreur:
        raise ErreurBataille(f"« {nom} » ne s'ouvre pas : {erreur}") from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise abime from None
    if any(eleve.equipe and eleve.equipe not in classe.equipes for eleve in classe.eleves):
        raise abime
    with suppress(ErreurBataille, LookupError, TypeError, ValueError):
        classe.resultats = dict(json.loads(par_adresse[_RESULTATS].lire()))
    return classe


def _est_lisible(entree: Fichier) -> bool:
    try:
        entree.lire()
    except ErreurBataille:
        return False
    return True


def sommes_de(classe: Classe) -> set[str]:
    """Celles de tous les fichiers qu'elle garde."""
    fichiers = [*classe.fournis, *(f for rendu in classe.rendus for f in rendu.fichiers)]
    return {fichier.somme for fichier in fichiers if fichier.somme}


def decrire(classe: Classe) -> str:
    """Toute la classe en JSON, sauf le contenu des fichiers et les résultats."""
    description = {
        "version": VERSION,
        **_champs(classe),
        "eleves": [asdict(eleve) for eleve in classe.eleves],
        "equipes": {numero: asdict(saisie) for numero, saisie in classe.equipes.items()},
        "rendus": [_decrire_le_rendu(rendu) for rendu in classe.rendus],
        "fournis": _decrire(classe.fournis),
        "echelle": asdict(classe.echelle),
    }
    return json.dumps(description)


def relire(description: str, contenus: dict[str, Callable[[], bytes]]) -> Classe:
    """La classe qu'a décrite `decrire`, sans ses résultats."""
    champs = json.loads(description)
    version = champs.pop("version")
    if version > VERSION:
        raise ErreurBataille(
            "il vient d'une version plus récente de bataille, qu'il faut installer"
        )
    if version == 1:
        champs["echelle"] = champs.pop("bareme")
    classe = Classe(**champs, contenus=contenus)
    deballer(classe.devoir_emballe)  # s'il est abîmé, il faut le dire dès l'ouverture
    classe.eleves = [Eleve(**{**e, "saisie": Saisie(**e["saisie"])}) for e in champs["eleves"]]
    classe.equipes = {int(numero): Saisie(**s) for numero, s in champs["equipes"].items()}
    classe.rendus = [_relire_le_rendu(classe, rendu) for rendu in champs["rendus"]]
    classe.fournis = _relire(classe, champs["fournis"])
    classe.echelle = Echelle(**champs["echelle"])
    return classe


def _champs(objet: Classe | Rendu) -> dict[str, Any]:
    noms = [champ.name for champ in fields(objet) if champ.name not in _HORS_DESCRIPTION]
    return {nom: getattr(objet, nom) for nom in noms}


def _decrire_le_rendu(rendu: Rendu) -> dict[str, Any]:
    fiches = {dossier: asdict(fiche) for dossier, fiche in rendu.fiches.items()}
    return {**_champs(rendu), "fichiers": _decrire(rendu.fichiers), "fiches": fiches}


def _relire_le_rendu(classe: Classe, champs: dict[str, Any]) -> Rendu:
    fiches = {
        dossier: FicheDuGroupe(fiche["eleve"], tuple(fiche["partenaires"]), fiche["auteurs"])
        for dossier, fiche in champs.get("fiches", {}).items()
    }
    return Rendu(**{**champs, "fichiers": _relire(classe, champs["fichiers"]), "fiches": fiches})


def _decrire(fichiers: list[Fichier]) -> list[dict[str, Any]]:
    gardes = ("chemin", "taille", "erreur", "module", "somme")
    return [{nom: getattr(fichier, nom) for nom in gardes} for fichier in fichiers]


def _relire(classe: Classe, decrits: list[dict[str, Any]]) -> list[Fichier]:
    fichiers = [Fichier(**{**d, "chemin": tuple(d["chemin"]), "lire": bytes}) for d in decrits]
    return [classe.relier(fichier) for fichier in fichiers]
