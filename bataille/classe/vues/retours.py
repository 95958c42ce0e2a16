"""Ce que lit un élève. Rien n'y vient d'une autre équipe, pas même une ressemblance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...outils.francais import en_francais
from ...verification import vue_des_etapes
from ...verification.vue_html import detail, echapper, liste, pastille
from .. import libelles
from ..classe import Classe
from ..correction import Correction, Examen, Ligne
from ..gabarit import Page
from ..notes import maximum_de
from . import points

_RESERVE = '<p class="note">La vérification est automatique, et ce n\'est pas une note.</p>'


def retour(classe: Classe, ligne: Ligne) -> Page:
    # Avec cette marque, une page retouchée pour un élève ne vaut jamais pour son homonyme.
    marque = f"<!-- élève {ligne.eleve.numero} de la classe {echapper(classe.cle)} -->"
    return Page(ligne.nom, "\n".join([marque, *_blocs(classe, ligne)]), "")


def tous_les_retours(correction: Correction) -> Page:
    """Un élève par feuille, dans l'ordre de la liste."""
    feuilles = [
        f'<section class="retour"><h2 class="destinataire">{echapper(ligne.nom)}</h2>'
        + "\n".join(_blocs(correction.classe, ligne))
        + "</section>"
        for ligne in correction.lignes
    ]
    return Page("Les retours à imprimer", "\n".join(feuilles), "a-imprimer")


def retour_du_groupe(classe: Classe, nom: str, membres: Sequence[Ligne]) -> Page:
    """Ce que tous ses membres peuvent lire : rien de ce qui est tapé pour un seul."""
    commentaires = {membre.commentaire_de_l_equipe for membre in membres}
    communs = [examen for examen in membres[0].rendus if all(examen in m.rendus for m in membres)]
    rapports = [
        f"{r.nom} : {libelles.etat(r, pour_l_eleve=True)}" for e in communs for r in e.rapports
    ]
    blocs = [
        points.communs(membres) if classe.points_dans_les_retours else "",
        *_commentaires(list(filter(None, commentaires)) if len(commentaires) == 1 else []),
        *map(_programme, communs),
        *_rapports(classe, "Les rapports", rapports, "aucun PDF"),
        _RESERVE,
    ]
    return Page(nom, "\n".join(filter(None, blocs)), "")


def _blocs(classe: Classe, ligne: Ligne) -> Iterator[str]:
    note = ligne.note
    if classe.note_dans_les_retours and note.texte:
        sur = (
            "" if note.valeur is None else f"\u00a0/\u00a0{en_francais(maximum_de(classe.echelle))}"
        )
        yield f'<p class="la-note">Note\u00a0: {echapper(note.texte)}{sur}</p>'
    if classe.points_dans_les_retours and ligne.a_des_points:
        yield points.de_l_eleve(ligne)
    yield from _commentaires(ligne.commentaires)
    if not (ligne.programmes or ligne.rendus):
        yield "<p>Aucun rendu n'est à votre nom.</p>"
        return
    yield from map(_programme, ligne.programmes)
    rapports = [f"{r.nom} : {libelles.etat(r, pour_l_eleve=True)}" for r in ligne.rapports]
    yield from _rapports(classe, "Le rapport", rapports, "aucun PDF à votre nom")
    yield _RESERVE


def _rapports(classe: Classe, titre: str, etats: Sequence[str], s_il_manque: str) -> Iterator[str]:
    if etats or classe.devoir.rapport.pages:
        yield f"<h2>{titre}</h2>{liste(etats or [s_il_manque])}"


def _commentaires(textes: Sequence[str]) -> Iterator[str]:
    if textes:
        yield "<h2>Le commentaire du professeur</h2>"
    for texte in textes:
        yield f'<p class="commentaire">{echapper(texte)}</p>'


def _programme(examen: Examen) -> str:
    titre = f"<h2>Le programme {pastille(examen.programme)}</h2>"
    etapes = vue_des_etapes.en_liste(examen.programme)
    return titre + etapes + detail(examen.programme, libelles.erreur_pour_l_eleve(examen))
