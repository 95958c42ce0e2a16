"""Les champs où le professeur tape, dans la page.

Leur HTML est vide, pour ne pas changer pendant qu'il tape. Ce qu'ils contiennent est envoyé à part,
sous le nom de leur cible : « classe », « eleve-3 » ou « equipe-1 ».
"""

from __future__ import annotations

from collections.abc import Sequence

from ...devoir.devoir import Critere
from ...devoir.valeurs import simplifier
from ...outils.francais import accorder, en_francais
from ...verification.vue_html import echapper
from .. import libelles, points
from ..changements import A_REVOIR, a_change, l_equipe_a_change
from ..classe import Classe, Saisie
from ..correction import Correction, Ligne
from ..notes import lire_la_note, maximum_de
from .points import proposition

_EQUIPE = '<label>Équipe <input name="equipe" inputmode="numeric" autocomplete="off"></label>'


def nom_du_champ(critere: Critere) -> str:
    """Il ne dépend pas de son rang, et peut s'écrire tel quel dans un sélecteur."""
    return f"points-{simplifier(critere.nom).encode(errors='replace').hex()}"


def de_l_eleve(classe: Classe, ligne: Ligne) -> str:
    """Un critère d'équipe n'y est que s'il n'a pas d'équipe, ou qu'il a des points à part."""
    eleve, cible = ligne.eleve, f"eleve-{ligne.eleve.numero}"
    criteres = [
        critere
        for critere in classe.devoir.bareme
        if not (critere.par_equipe and eleve.equipe) or eleve.saisie.points_pour(critere.nom)
    ]
    total = '<p class="total"></p>' if classe.devoir.bareme else ""
    champs = [_points(cible, criteres), total, _EQUIPE, _note("Note"), _a_revoir(cible)]
    return _saisie(cible, [*champs, _commentaire(f"Commentaire pour {ligne.nom}")])


def de_l_equipe(classe: Classe, numero: int) -> str:
    """Un élève seul n'a qu'une note et qu'un commentaire : son équipe n'a que ses points."""
    saisie, cible = classe.equipes[numero], f"equipe-{numero}"
    criteres = [c for c in classe.devoir.bareme if c.par_equipe or saisie.points_pour(c.nom)]
    if len(classe.membres(numero)) != 1 or (saisie.note + saisie.commentaire).strip():
        commentaire = _commentaire("Commentaire pour toute l'équipe")
        champs = [_note("Note de l'équipe"), _a_revoir(cible), commentaire]
        return _saisie(cible, [_points(cible, criteres), *champs])
    if criteres or saisie:
        return _saisie(cible, [_points(cible, criteres), _a_revoir(cible)])
    return ""


def _saisie(cible: str, champs: Sequence[str]) -> str:
    return f'<div class="saisie" data-cible="{cible}">{"".join(champs)}</div>'


def _points(cible: str, criteres: Sequence[Critere]) -> str:
    champs = "".join(_champ_du_critere(cible, critere) for critere in criteres)
    return f'<div class="criteres">{champs}</div>' if champs else ""


def _champ_du_critere(cible: str, critere: Critere) -> str:
    champ, nom = nom_du_champ(critere), echapper(critere.nom)
    return (
        f'<div class="critere"><label><span>{nom}</span> '
        f'<input name="{champ}" inputmode="decimal" autocomplete="off"></label>'
        f'<span class="maximum">/\u00a0{en_francais(critere.points)}</span>'
        '<span class="remarques"><span class="propose"></span> '
        f'<button class="lien" data-action="accepter" data-cible="{cible}" data-champ="{champ}"'
        f' aria-label="Accepter les points proposés pour {nom}" hidden>Accepter</button> '
        '<span class="alerte erreur" aria-live="polite"></span></span></div>'
    )


def _note(etiquette: str) -> str:
    return (
        f'<label>{etiquette} <input name="note" list="mentions" autocomplete="off"><span></span>'
        '</label><span class="sur"></span><span class="alerte erreur" aria-live="polite"></span>'
    )


def _a_revoir(cible: str) -> str:
    return (
        f'<span class="alerte a-revoir" hidden>{A_REVOIR} '
        f'<button class="lien" data-action="confirmer" data-cible="{cible}">C\'est revu</button>'
        "</span>"
    )


def _commentaire(etiquette: str) -> str:
    return (
        f'<textarea name="commentaire" rows="1" placeholder="{echapper(etiquette)}"'
        f' aria-label="{echapper(etiquette)}"></textarea><p class="commentaire"></p>'
    )


def contenus(correction: Correction) -> dict[str, dict[str, object]]:
    """Par cible : le texte de chaque champ, et ce qui s'affiche autour."""
    classe, par_equipe = correction.classe, correction.par_equipe()
    tous = {"classe": _reglages(classe)}
    for numero, saisie in classe.equipes.items():
        tous[f"equipe-{numero}"] = {
            **_contenu(classe, saisie, par_equipe.get(numero, [])),
            "a_revoir": l_equipe_a_change(classe, numero),
        }
    for ligne in correction.lignes:
        eleve = ligne.eleve
        somme = points.note_des_points(classe, ligne.points).texte
        tous[f"eleve-{eleve.numero}"] = {
            **_contenu(classe, eleve.saisie, [ligne]),
            "a_revoir": a_change(classe, eleve),
            "equipe": str(eleve.equipe or ""),
            "heritee": classe.saisie_de_l_equipe(eleve).note or somme,
            "total": _total(classe, ligne),
        }
    return tous


def _reglages(classe: Classe) -> dict[str, object]:
    maximum = classe.echelle.maximum
    return {
        "nom": classe.nom,
        "maximum": en_francais(maximum) if maximum else "",
        "note_dans_les_retours": "oui" if classe.note_dans_les_retours else "",
        "points_dans_les_retours": "oui" if classe.points_dans_les_retours else "",
    }


def _contenu(classe: Classe, saisie: Saisie, lignes: Sequence[Ligne]) -> dict[str, object]:
    """`lignes` : celles des élèves pour qui vaut cette saisie."""
    echelle, bareme = classe.echelle, classe.devoir.bareme
    return {
        "note": saisie.note,
        "commentaire": saisie.commentaire,
        "sur": "" if echelle.mentions else f"/\u00a0{en_francais(maximum_de(echelle))}",
        "erreur": lire_la_note(saisie.note, echelle).erreur,
        **{nom_du_champ(critere): saisie.points_pour(critere.nom) for critere in bareme},
        "criteres": {nom_du_champ(c): _autour_du_critere(c, saisie, lignes) for c in bareme},
    }


def _autour_du_critere(
    critere: Critere, saisie: Saisie, lignes: Sequence[Ligne]
) -> dict[str, object]:
    """Une proposition reste en vue tant qu'elle diffère de ce qui est tapé."""
    tapes = points.lire(saisie.points_pour(critere.nom), critere)
    siens = [un for ligne in lignes for un in ligne.points if un.critere == critere]
    proposes = siens[0].proposes if siens else None
    propose = "" if proposes is None or proposes == tapes.valeur else proposition(proposes)
    if any(un.sans_proposition for un in siens):
        propose = "rien de proposé\u00a0: toutes ses étapes n'ont pas pu être jugées"
    return {
        "erreur": tapes.erreur,
        "propose": propose,
        "a_accepter": any(un.a_accepter is not None for un in siens),
    }


def _total(classe: Classe, ligne: Ligne) -> str:
    if total := libelles.total(classe, ligne):
        suite = ", mais la note tapée l'emporte" if classe.note_de(ligne.eleve) else ""
        return f"Total\u00a0: {total}{suite}"
    if not ligne.a_des_points:
        return ""
    manquants = sum(un.tapes.valeur is None for un in ligne.points)
    return f"Pas encore de total\u00a0: il reste {accorder(manquants, 'critère')} à noter"
