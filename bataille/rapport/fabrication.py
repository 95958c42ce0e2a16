"""Fabriquer le PDF d'un rapport, sans rien écrire : l'appelant décide où il va."""

from __future__ import annotations

from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from . import longueur
from .arbre import texte_de
from .caracteres import remplacer_les_absents
from .compilateur_typst import CompilateurTypst
from .exigences import RapportDemande
from .lecture import Lecteur


class RapportCompose(NamedTuple):
    pdf: bytes
    pages: int
    avertissements: list[str]


class _ModeDeRendu(NamedTuple):
    serree: bool = False
    litterale: bool = False
    concession: str = ""


# Une source qui tenait en cinq pages doit toujours s'ouvrir, quoi qu'on ait appris à y lire.
_MODES = (
    _ModeDeRendu(),
    _ModeDeRendu(True, False, "les lignes sont mises bout à bout et les images <img> réduites"),
    _ModeDeRendu(
        True,
        True,
        "HTML, formules, liens vers des fichiers et code collé sont imprimés comme du texte",
    ),
)


def fabriquer(source: str, racine: str | None, demande: RapportDemande) -> RapportCompose:
    lecteur = Lecteur(source, racine, demande)
    refus: list[str] = []
    with TemporaryDirectory() as temporaire:
        compilateur = CompilateurTypst(temporaire)
        for mode in _MODES:
            try:
                rapport = _composer(lecteur, mode, compilateur)
            except ErreurBataille as erreur:
                refus.append(str(erreur))
                continue
            if refus:
                rapport.avertissements.append(
                    f"pour écrire le PDF, {mode.concession} ; sinon, {refus[0]}"
                )
            return rapport
    raise ErreurBataille(refus[0])


def _composer(
    lecteur: Lecteur, mode: _ModeDeRendu, compilateur: CompilateurTypst
) -> RapportCompose:
    document, avertissements = lecteur.lire(compilateur.admettre, mode.serree, mode.litterale)
    proprietes = {"titre": texte_de(document.titre), "auteur": document.auteur}
    arbre = {**document._asdict(), "proprietes": proprietes}
    with lecteur.expliquer():
        arbre, remplacements = remplacer_les_absents(arbre, lecteur.dossier, compilateur)
        reperes = compilateur.mesurer(arbre)
        longueur.verifier_les_pages(
            longueur.titres_des_parties(document), reperes, lecteur.limite.permises
        )
    return RapportCompose(
        compilateur.imprimer(arbre), reperes[-1].page, avertissements + remplacements
    )
