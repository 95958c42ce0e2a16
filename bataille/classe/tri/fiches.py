"""La fiche du groupe, parmi les fichiers d'un rendu : elle le délimite, et peut le nommer."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from ...coeur.erreurs import ErreurBataille
from ...outils.lecteur import MEGAOCTET
from ..archives import Fichier
from ..classe import Eleve, Rendu
from ..fiche_du_groupe import NOM_DE_LA_FICHE, FicheDuGroupe, lire_la_fiche
from ..noms import NOM_MAX, cles, est_un_nom_entier, meme_nom

_PARTENAIRES_MAX = 10  # sans liste, chacun peut devenir un élève


def fiche_dans(fichier: Fichier) -> FicheDuGroupe | None:
    """None pour tout autre fichier. Les noms y sont sans espaces en trop."""
    if fichier.nom.lower() != NOM_DE_LA_FICHE or fichier.taille > MEGAOCTET:
        return None
    try:
        fiche = lire_la_fiche(fichier.lire())
    except ErreurBataille:  # la ligne du rendu le dira
        return None
    if not fiche or not _nettoyer(fiche.eleve) or len(fiche.partenaires) > _PARTENAIRES_MAX:
        return None
    return FicheDuGroupe(
        _nettoyer(fiche.eleve),
        tuple(filter(None, map(_nettoyer, fiche.partenaires))),
        {_nettoyer(etape): _nettoyer(nom) for etape, nom in fiche.auteurs.items()},
    )


def _nettoyer(nom: str) -> str:
    mots = unicodedata.normalize("NFC", nom).split()
    return "".join(filter(str.isprintable, " ".join(mots))).strip()[:NOM_MAX]


def fiche_du_projet(fichiers: Sequence[Fichier]) -> FicheDuGroupe | None:
    """Celle qui est à leur racine."""
    fiches = (fiche_dans(fichier) for fichier in fichiers if len(fichier.chemin) == 1)
    return next(filter(None, fiches), None)


def detacher_les_fiches(rendu: Rendu, eleves: Sequence[Eleve]) -> None:
    """Elles quittent ses fichiers. Si son nom n'est celui de personne, il prend le leur."""
    for fichier in list(rendu.fichiers):
        if fiche := fiche_dans(fichier):
            rendu.fiches[fichier.dossier] = fiche
            rendu.fichiers = [autre for autre in rendu.fichiers if autre is not fichier]
    if len(rendu.fiches) != 1 or rendu.prefixe:
        return
    (fiche,) = rendu.fiches.values()
    dossier, barre, nom = rendu.nom.rpartition("/")
    connus = [fiche.eleve, *fiche.partenaires, *(eleve.nom for eleve in eleves)]
    peut_nommer = est_un_nom_entier(nom) or any(cles(nom) & cles(connu) for connu in connus)
    if meme_nom(nom, fiche.eleve) or not peut_nommer:
        rendu.nom = dossier + barre + fiche.eleve
