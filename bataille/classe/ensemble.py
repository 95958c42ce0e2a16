"""La vue d'ensemble, en HTML : un bloc par équipe, dans index.html comme dans bataille.html."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from ..arbitre.vue_html import echapper, exigences, liste, pastille
from ..outils.francais import accorder, lister
from . import libelles
from .correction import EN_ATTENTE, Groupe, cle_de, par_equipe
from .pages import Documents

_PRUDENCE = (
    "Les rendus qui ont le même programme forment une équipe présumée. « À comparer avec » donne "
    "la part de code commune à deux équipes, sans les noms, les textes ni le code fourni : c'est "
    "une invitation à lire, pas une preuve. Les retours aux élèves n'en disent rien."
)


class Ensemble:
    def __init__(self, documents: Documents, avec_saisie: bool) -> None:
        """`avec_saisie` : dans la page, où les liens sont des boutons et la note un champ."""
        self.documents, self.avec_saisie = documents, avec_saisie

    def blocs(self) -> Iterator[tuple[str, str]]:
        """Chacun avec un nom qui le suit d'une fois sur l'autre."""
        if ecartes := self.documents.correction.ecartes:
            titre = f"<h2>{accorder(len(ecartes), 'fichier')} mis de côté</h2>"
            lignes = liste(f"{fichier} : {raison}" for fichier, raison in ecartes)
            yield "ecartes", f'<section class="ecartes">{titre}{lignes}</section>'
        for numero, membres in par_equipe(self.documents.groupes.values()).items():
            yield str(numero), self._equipe(numero, membres)
        yield "prudence", f'<p class="note">{_PRUDENCE}</p>'

    def _equipe(self, numero: int, membres: Sequence[Groupe]) -> str:
        doute = membres[0].doute and f' <span class="alerte">{membres[0].doute}</span>'
        # Ils ont presque toujours un seul programme, qui n'est montré qu'une fois.
        programmes: dict[object, list[Groupe]] = {}
        for groupe in membres:
            cle = groupe.code.signature if groupe.code else groupe.erreur
            programmes.setdefault(cle, []).append(groupe)
        rangees = [
            f'<div class="travail"><div class="programme">{self._programme(siens[0])}</div><div>'
            + "".join(self._eleve(groupe, len(membres) > 1) for groupe in siens)
            + "</div></div>"
            for siens in programmes.values()
        ]
        return (
            f'<section class="equipe"><h2>Équipe {numero}{doute}</h2>{"".join(rangees)}</section>'
        )

    def _programme(self, groupe: Groupe) -> str:
        liens = self.documents.liens[groupe.nom]
        titre = [pastille(groupe.programme), self._lien("Voir le code", liens.code, "")]
        if self.avec_saisie and groupe.code:
            action = "passer" if groupe.erreur == EN_ATTENTE else "refaire"
            mot = "Passer" if groupe.erreur == EN_ATTENTE else "Vérifier de nouveau"
            titre.append(
                f'<button class="lien" data-{action}="{cle_de(groupe.code)}">{mot}</button>'
            )
        blocs = [
            f'<p class="titre">{" ".join(titre)}</p>',
            liste(libelles.constats(groupe)) if groupe.erreur != EN_ATTENTE else "",
            exigences(groupe.programme) if groupe.programme else "",
        ]
        if groupe.proches:
            proches = [
                self._lien(texte, liens.comparaisons.get(proche.nom), echapper(texte))
                for proche in groupe.proches
                for texte in [libelles.proche(proche)]
            ]
            blocs.append(f'<p><span class="alerte">À comparer avec</span> {lister(proches)}</p>')
        return "".join(blocs)

    def _eleve(self, groupe: Groupe, en_equipe: bool) -> str:
        liens = self.documents.liens[groupe.nom]
        blocs = [
            f'<div class="titre"><h3>{echapper(groupe.nom)}</h3>',
            f"{self._lien('Son retour', liens.retour, '')}</div>",
            f'<p class="note">{echapper(libelles.fichiers(groupe.rendu))}</p>',
        ]
        for rapport in groupe.rapports:
            nom = self._lien(rapport.nom, liens.rapports.get(rapport.nom), echapper(rapport.nom))
            etat = echapper(libelles.etat(rapport))
            if rapport.modele or rapport.copies:
                remarque = echapper(rapport.remarque or "")
                etat = etat.replace(remarque, f'<span class="alerte">{remarque}</span>')
            blocs.append(f"<p>{nom}\u00a0: {etat}</p>")
        if not groupe.rapports:
            blocs.append("<p>Aucun rapport.</p>")
        blocs.append(_champs(groupe, en_equipe) if self.avec_saisie else _saisie(groupe))
        return f'<div class="eleve" data-cle="{quote(groupe.rendu.cle)}">{"".join(blocs)}</div>'

    def _lien(self, texte: str, chemin: str | None, sinon: str) -> str:
        if not chemin:
            return sinon
        if self.avec_saisie:
            cible = html.escape(chemin)
            return f'<button class="lien" data-ouvrir="{cible}">{echapper(texte)}</button>'
        return f'<a href="{quote(chemin)}">{echapper(texte)}</a>'


def _saisie(groupe: Groupe) -> str:
    note, commentaire = map(echapper, groupe.saisie[:2])
    note = note and f"<p><strong>Note\u00a0: {note}</strong></p>"
    return note + (commentaire and f'<p class="commentaire">{commentaire}</p>')


def _champs(groupe: Groupe, en_equipe: bool) -> str:
    """Vides : la page y met ce qu'elle a gardé."""
    copier = '<button class="lien" data-copier>Copier pour son équipe</button>' * en_equipe
    return (
        '<div class="saisie">'
        '<label>Note <input name="note" inputmode="decimal"><span></span></label>'
        f'<label>Équipe <input name="equipe" inputmode="numeric" placeholder="{groupe.equipe}">'
        f'</label>{copier}<textarea name="commentaire" rows="1" placeholder="Commentaire"'
        f' aria-label="Commentaire pour {echapper(groupe.nom)}"></textarea>'
        '<p class="commentaire"></p></div>'
    )
