"""Le devoir en JSON, tel qu'il voyage : dans bataille.pyz, dans la page, dans une classe."""

from __future__ import annotations

import io
import json
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from ..coeur.erreurs import ErreurBataille
from ..outils.pyz import ARCHIVE, archive_en_cours
from .devoir import Devoir
from .reglages import Reglage, ReglageFaux, decrire, interpreter

VERSION = 1
_ENTREE = "devoir.json"  # dans bataille.pyz


def emballer(devoir: Devoir) -> str:
    """Un texte à `deballer`. Il est vide pour le devoir d'origine."""
    reglages, fichiers = decrire(devoir)
    if not reglages:
        return ""
    triplets = [[reglage.section, reglage.cle, reglage.valeur] for reglage in reglages]
    return json.dumps({"version": VERSION, "reglages": triplets, "fichiers": fichiers})


@lru_cache(maxsize=8)  # la page le demande à chaque frappe
def deballer(texte: str) -> Devoir:
    if not texte:
        return Devoir()
    try:
        lu = json.loads(texte)
        if lu["version"] <= VERSION:
            reglages = [Reglage(*triplet) for triplet in lu["reglages"]]
            return interpreter(reglages, lu["fichiers"].__getitem__)
    except ReglageFaux as erreur:  # le module du professeur peut demander un Python plus récent
        raise ErreurBataille(f"dans les réglages du devoir, {erreur}") from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise ErreurBataille("les réglages du devoir sont abîmés") from None
    raise ErreurBataille("ce devoir vient d'une version plus récente de bataille")


def ranger_dans(archive: bytes, devoir: Devoir) -> bytes:
    """Le même bataille.pyz, qui porte ce devoir et aucun autre."""
    contenu = io.BytesIO()
    with ZipFile(io.BytesIO(archive)) as avant, ZipFile(contenu, "w", ZIP_DEFLATED) as apres:
        for entree in avant.infolist():
            if entree.filename != _ENTREE:
                apres.writestr(entree, avant.read(entree))
        if texte := emballer(devoir):
            apres.writestr(_ENTREE, texte)
    return contenu.getvalue()


def devoir_de_l_archive(archive: Path | io.BytesIO) -> Devoir:
    try:
        with ZipFile(archive) as ouverte:
            texte = ouverte.read(_ENTREE).decode() if _ENTREE in ouverte.namelist() else ""
    except (OSError, BadZipFile, ValueError):
        raise ErreurBataille(f"{ARCHIVE} est abîmé : reprenez celui du sujet") from None
    return deballer(texte)


def devoir_de_l_eleve(dossier: Path) -> Devoir:
    """Celui du bataille.pyz de ce dossier ; sinon, de celui qui tourne ; sinon, celui d'origine.

    La correction ne s'en sert jamais : un élève a pu changer le sien.
    """
    archive = dossier / ARCHIVE if (dossier / ARCHIVE).is_file() else archive_en_cours()
    return devoir_de_l_archive(archive) if archive else Devoir()
