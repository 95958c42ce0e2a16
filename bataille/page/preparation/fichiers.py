"""Ce que le professeur ouvre dans le formulaire, et ce qu'il en télécharge."""

from __future__ import annotations

import io
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from ...classe import archives
from ...classe.tri.sources import TAILLE_MAX
from ...coeur.erreurs import ErreurBataille
from ...devoir import fichier_ini
from ...devoir.devoir import Devoir
from ...devoir.enonce import enonce_a_imprimer
from ...devoir.sujet import fichiers_du_sujet
from ...devoir.transport import deballer, devoir_de_l_archive
from ...outils.fichiers import fichier_d_exemple
from ...outils.francais import lister
from ...outils.lecteur import decoder, normaliser
from .. import devoir_de_la_page
from ..annexes import deplier_les_bibliotheques
from ..fichiers_en_memoire import en_base64, en_zip
from .formulaire import champs_de

_REGLAGES = (".ini", ".ini.txt")  # le Bloc-notes ajoute son extension


def ouvrir(depot: str) -> dict[str, object]:
    """Tous les champs, si l'on dépose un devoir ; sinon, seulement ceux du module et du texte."""
    fichiers = _deballer(Path(depot))
    for fichier in fichiers:
        if fichier.erreur:
            raise ErreurBataille(fichier.erreur)
    contenus = _lire(fichiers)
    if devoir := _devoir_parmi(contenus):
        return champs_de(devoir)
    champs: dict[str, object] = {}
    if modules := _noms(contenus, ".py"):
        textes = {f"{Path(nom).stem}.py": _texte(contenus[nom]) for nom in modules}
        champs.update(structures="module", modules=textes)
    if consignes := _noms(contenus, ".md", ".txt"):
        champs["texte"] = "\n\n".join(_texte(contenus[nom]) for nom in consignes)
    if not champs:
        raise ErreurBataille(
            "ouvrez une page ou un dossier préparés ici, des réglages (.ini), votre module (.py) "
            "ou votre texte (.md)"
        )
    return champs


def lire_le_devoir(depot: Path) -> Devoir | None:
    """Celui qui est dans ce dossier, s'il y en a un."""
    return _devoir_parmi(_lire(_deballer(depot)))


def _deballer(depot: Path) -> list[archives.Fichier]:
    deposes = archives.lister_le_dossier(depot)
    return [fichier for un in deposes for fichier in archives.deplier(un, TAILLE_MAX)]


def _lire(fichiers: list[archives.Fichier]) -> dict[str, bytes]:
    return {fichier.nom: fichier.lire() for fichier in fichiers if fichier.nom}


def _devoir_parmi(contenus: Mapping[str, bytes]) -> Devoir | None:
    reglages = _noms(contenus, *_REGLAGES)
    if len(reglages) > 1:
        raise ErreurBataille(f"ouvrez un seul devoir à la fois, et non {lister(reglages)}")
    if reglages:
        return _lire_les_reglages(reglages[0], contenus)
    if paquets := _noms(contenus, ".pyz"):
        return devoir_de_l_archive(io.BytesIO(contenus[paquets[0]]))
    if pages := _noms(contenus, ".html", ".htm"):
        return devoir_de_la_page.lire_dans(decoder(contenus[pages[0]]), pages[0])
    return None


def _lire_les_reglages(nom: str, contenus: Mapping[str, bytes]) -> Devoir:
    def lire(chemin: str) -> str:
        cite = PureWindowsPath(chemin).name
        if cite not in contenus:
            raise ErreurBataille(f"il manque « {cite} » : ouvrez-le en même temps que « {nom} »")
        return _texte(contenus[cite])

    return fichier_ini.lire_le_texte(_texte(contenus[nom]), nom, lire)


def _noms(contenus: Mapping[str, bytes], *extensions: str) -> list[str]:
    return [nom for nom in contenus if nom.lower().endswith(extensions)]


def _texte(contenu: bytes) -> str:
    return normaliser(decoder(contenu))


def exemple(nom: str) -> dict[str, object]:
    """Les champs de l'un des exemples/devoirs."""
    chemin = f"devoirs/{nom}.ini"
    return champs_de(_lire_les_reglages(chemin, {chemin: fichier_d_exemple(chemin)}))


def pour_la_page(reglages: str) -> str:
    """Ce que la page des élèves a de plus que celle-ci."""
    return devoir_de_la_page.en_json(deballer(reglages))


def exporter(reglages: str, quoi: str) -> dict[str, str]:
    """Le nom et les octets du `dossier` des élèves, de l'`enonce`, ou des `reglages`."""
    devoir = deballer(reglages)
    deplier_les_bibliotheques()
    if quoi == "dossier":
        nom, contenu = "sujet.zip", en_zip(fichiers_du_sujet(devoir).items())
    elif quoi == "enonce":
        nom, contenu = "sujet.html", enonce_a_imprimer(devoir, dans_la_page=True)
    else:
        fichiers = {nom: texte.encode() for nom, texte in fichier_ini.ecrire(devoir).items()}
        nom = fichier_ini.FICHIER if len(fichiers) == 1 else "reglages.zip"
        contenu = fichiers.get(nom) or en_zip(fichiers.items())
    return {"nom": nom, "base64": en_base64(contenu)}
