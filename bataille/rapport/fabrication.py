"""Fabriquer le PDF d'un rapport, sans rien écrire : l'appelant décide où il va."""

from __future__ import annotations

from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import nombre
from ..outils.lecteur import nommer
from .arbre import Document, texte_de
from .atelier import Atelier, Repere
from .caracteres import remplacer_les_absents
from .document import Lecteur
from .dossier import Dossier
from .relecture import relire

PAGES_MAX = 5
PARTIES_CITEES = 3


class Rapport(NamedTuple):
    pdf: bytes
    pages: int
    avertissements: list[str]


def fabriquer(source: str, racine: str | None = None) -> Rapport:
    dossier = Dossier(source, racine)
    if not dossier.texte.strip():
        raise ErreurBataille(f"{nommer(source)} est vide")
    lecteur = Lecteur(dossier)
    document = lecteur.lire()
    avertissements = [*lecteur.avertissements, *relire(document, lecteur.consignes)]

    auteurs = [texte_de(champ) for champ in document.champs if champ["role"] == "auteur"]
    proprietes = {"titre": texte_de(document.titre), "auteur": ", ".join(auteurs)}
    arbre = {**document._asdict(), "proprietes": proprietes}
    with TemporaryDirectory() as temporaire:
        atelier = Atelier(temporaire, dossier.images)
        avertissements += atelier.verifier_les_images()
        arbre, remplacements = remplacer_les_absents(arbre, dossier, atelier)
        pdf, reperes = atelier.composer(arbre)

    pages = reperes[-1].page
    if pages > PAGES_MAX:
        # Un bloc de code resté ouvert, par exemple, peut expliquer la longueur.
        causes = [f"Attention : {message}" for message in lecteur.avertissements]
        raise ErreurBataille("\n".join([_trop_long(document, reperes), *causes]))
    return Rapport(pdf, pages, avertissements + remplacements)


def _trop_long(document: Document, reperes: list[Repere]) -> str:
    parties = [citer(texte_de(bloc)) for bloc in document.corps if bloc.get("niveau") == 1]
    positions = [0, *(repere.position for repere in reperes)]
    longueurs = [fin - debut for debut, fin in zip(positions, positions[1:])]
    classement = sorted(zip(longueurs, ["le début du rapport", *parties]), key=lambda p: -p[0])
    return "\n".join(
        [
            f"le rapport fait {reperes[-1].page} pages, et l'énoncé en permet {PAGES_MAX} :"
            f" il faut gagner environ {_en_pages(positions[-1] - PAGES_MAX)}."
            " Les parties les plus longues :",
            *(f"  {nom} : {_en_pages(n)}" for n, nom in classement[:PARTIES_CITEES] if n >= 0.2),
        ]
    )


def _en_pages(longueur: float) -> str:
    arrondie = max(round(longueur, 1), 0.1)
    return f"{nombre(arrondie, 1)} page{'s' if arrondie >= 2 else ''}"
