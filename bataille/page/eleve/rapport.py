"""Le rapport dans la page : Python l'écrit en HTML, le navigateur le coupe en pages et l'imprime.

Ses bibliothèques ne sont dépliées et importées qu'à la première demande.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...coeur.erreurs import ErreurBataille
from ...devoir.transport import deballer
from ...outils.cellules import cellules_de_code
from ...outils.fichiers import ressource
from ...outils.francais import accorder
from ...outils.lecteur import CARNET_MAX, lire_texte
from ...rapport.dossier import IMAGES, Image, en_cible
from ...rapport.exigences import RapportDemande
from ...rapport.extraits import noms_definis
from ...rapport.vue_html import VueHtml, en_adresse
from .. import fichiers_en_memoire
from ..annexes import deplier_les_bibliotheques
from . import projet


def composer(
    fichiers: Sequence[projet.Fichier], illisibles: Sequence[str], reglages: str = ""
) -> dict[str, object]:
    """Le HTML du rapport et ses avertissements, ou son `erreur` ; et les `extraits` à proposer.

    `illisibles` : les adresses des images que le navigateur n'a pas su ouvrir.
    """
    depart = os.getcwd()
    dossier = fichiers_en_memoire.ecrire(projet.contenus(fichiers), "projet").resolve()
    extraits = [*_images(fichiers), *_extraits(dossier)]
    try:
        os.chdir(dossier)
        return {"extraits": extraits, **_lire(illisibles, _demande(reglages))}
    except ErreurBataille as erreur:
        return {"extraits": extraits, "erreur": str(erreur)}
    finally:
        os.chdir(depart)
        shutil.rmtree(dossier.parent)


def markdown_de_l_image(nom: str) -> str:
    """Le texte qui insère dans le rapport l'image du projet qui a ce nom."""
    return f"![]({en_cible(fichiers_en_memoire.chemin_de(nom))})"


def juger_la_longueur(
    titres: list[str], reperes: Sequence[tuple[int, float]], reglages: str = ""
) -> dict[str, object]:
    """Ce qu'il faut dire des pages, d'après la place de chaque partie, puis de la fin."""
    from ...rapport.longueur import Repere, verifier_les_pages

    permises = _demande(reglages).pages
    try:
        verifier_les_pages(titres, [Repere(*repere) for repere in reperes], permises)
    except ErreurBataille as erreur:
        return {"bilan": str(erreur), "excessif": True}
    pages = accorder(reperes[-1][0], "page")
    limite = accorder(permises, "permise")
    return {"bilan": f"le rapport fait {pages}, sur {limite}.", "excessif": False}


def _demande(reglages: str) -> RapportDemande:
    return deballer(reglages).rapport.a_composer()


def _lire(illisibles: Sequence[str], demande: RapportDemande) -> dict[str, object]:
    deplier_les_bibliotheques()
    from ...rapport.lecture import Lecteur
    from ...rapport.longueur import titres_des_parties

    if not os.path.isfile(projet.RAPPORT):
        raise ErreurBataille(f"le projet n'a pas de fichier « {projet.RAPPORT} » : ajoutez-le.")

    def admettre(image: Image) -> tuple[str, bool] | None:
        adresse = en_adresse(image)
        return None if adresse in illisibles else (adresse, True)

    lecteur = Lecteur(projet.RAPPORT, None, demande, apercu=True)
    document, avertissements = lecteur.lire(admettre)
    return {
        "html": VueHtml().ecrire(document),
        "style": ressource("rapport/mise_en_page.css").decode(),
        "auteur": document.auteur,
        "titres": titres_des_parties(document),
        "avertissements": avertissements,
    }


def _images(fichiers: Sequence[projet.Fichier]) -> Iterator[dict[str, str]]:
    """Chaque image du projet, et le texte qui l'insère."""
    for nom in sorted(fichier["nom"] for fichier in fichiers):
        if nom.lower().endswith(IMAGES):
            yield {"libelle": f"{nom} (image)", "texte": f"\n\n{markdown_de_l_image(nom)}\n\n"}


def _extraits(dossier: Path) -> Iterator[dict[str, str]]:
    """Chaque fonction et chaque classe des programmes, et le texte qui l'insère."""
    for chemin in sorted(dossier.rglob("*")):
        nom, codes = chemin.relative_to(dossier).as_posix(), []
        with suppress(ErreurBataille):
            if chemin.suffix.lower() == ".py":
                codes = [lire_texte(str(chemin))]
            elif chemin.suffix.lower() == ".ipynb":
                codes = cellules_de_code(lire_texte(str(chemin), CARNET_MAX), nom)
        for defini in noms_definis(codes):
            texte = f"\n\n![]({en_cible(nom)}#{defini})\n\n"
            yield {"libelle": f"{defini} ({nom})", "texte": texte}
