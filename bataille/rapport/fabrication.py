"""Fabriquer le PDF d'un rapport, sans rien écrire : l'appelant décide où il va."""

from __future__ import annotations

from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.lecteur import nommer
from . import longueur
from .arbre import texte_de
from .atelier import Atelier
from .balises import oter_les_commentaires
from .caracteres import remplacer_les_absents
from .document import Lecteur
from .dossier import Dossier
from .pieces import Pieces
from .relecture import relire
from .remarques import ERREURS_MAX, Remarques
from .syntaxe import analyseur, lignes_de_code, lire_les_blocs
from .traduction import Traducteur


class Rapport(NamedTuple):
    pdf: bytes
    pages: int
    avertissements: list[str]


class _Lecture(NamedTuple):
    serree: bool = False
    litterale: bool = False
    prix: str = ""


# Une source qui tenait en cinq pages doit toujours s'ouvrir, quoi qu'on ait appris à y lire.
_LECTURES = (
    _Lecture(),
    _Lecture(True, False, "les lignes sont mises bout à bout et les images <img> réduites"),
    _Lecture(
        True,
        True,
        "HTML, formules, liens vers des fichiers et code collé sont imprimés comme du texte",
    ),
)


def fabriquer(source: str, racine: str | None = None) -> Rapport:
    dossier = Dossier(source, racine)
    if not dossier.texte.strip():
        raise ErreurBataille(f"{nommer(source)} est vide")
    lignes = _sans_commentaires(dossier.texte).split("\n")
    refus: list[str] = []
    with TemporaryDirectory() as temporaire:
        atelier = Atelier(temporaire)
        for lecture in _LECTURES:
            try:
                rapport = _composer(lignes, lecture, dossier, atelier)
            except ErreurBataille as erreur:
                refus.append(str(erreur))
                continue
            if refus:
                rapport.avertissements.append(
                    f"pour écrire le PDF, {lecture.prix} ; sinon, {refus[0]}"
                )
            return rapport
    raise ErreurBataille(refus[0])


def _sans_commentaires(texte: str) -> str:
    markdown = analyseur(litteral=True)
    jetons = lire_les_blocs(markdown, texte)
    net = oter_les_commentaires(texte, lignes_de_code(jetons))
    longueur.verifier_la_source(jetons if net == texte else lire_les_blocs(markdown, net))
    return net


def _composer(lignes: list[str], lecture: _Lecture, dossier: Dossier, atelier: Atelier) -> Rapport:
    dossier.oublier_les_pieces()
    remarques = Remarques()
    traducteur = Traducteur(remarques, lecture.litterale, retours=not lecture.serree)
    document = Lecteur(traducteur, Pieces(dossier, atelier, remarques, lecture.serree)).lire(lignes)

    auteurs = [texte_de(champ) for champ in document.champs if champ["role"] == "auteur"]
    proprietes = {"titre": texte_de(document.titre), "auteur": ", ".join(auteurs)}
    arbre = {**document._asdict(), "proprietes": proprietes}
    try:
        longueur.verifier_l_arbre(document)
        arbre, remplacements = remplacer_les_absents(arbre, dossier, atelier)
        reperes = atelier.mesurer(arbre)
        longueur.verifier_les_pages(document, reperes)
    except ErreurBataille as erreur:
        # Un bloc de code resté ouvert, par exemple, peut expliquer la longueur.
        causes = [f"Attention : {message}" for message in remarques.avertissements[:ERREURS_MAX]]
        raise ErreurBataille("\n".join([str(erreur), *causes])) from None
    avertissements = [*remarques.avertissements, *relire(document, remarques.consignes)]
    return Rapport(atelier.imprimer(arbre), reperes[-1].page, avertissements + remplacements)
