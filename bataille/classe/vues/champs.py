"""Les champs où le professeur tape, dans la page.

Leur HTML est vide, pour ne pas changer pendant qu'il tape. Ce qu'ils contiennent est envoyé à part,
sous le nom de leur cible : « classe », « eleve-3 » ou « equipe-1 ».
"""

from __future__ import annotations

from ...outils.francais import en_francais
from ...verification.vue_html import echapper
from ..changements import A_REVOIR, a_change, l_equipe_a_change
from ..classe import Classe, Saisie
from ..correction import Ligne
from ..notes import lire_la_note, maximum_de


def de_l_eleve(ligne: Ligne) -> str:
    equipe = '<label>Équipe <input name="equipe" inputmode="numeric" autocomplete="off"></label>'
    return _champs(f"eleve-{ligne.eleve.numero}", "Note", equipe, f"Commentaire pour {ligne.nom}")


def de_l_equipe(numero: int) -> str:
    return _champs(f"equipe-{numero}", "Note de l'équipe", "", "Commentaire pour toute l'équipe")


def contenus(classe: Classe) -> dict[str, dict[str, object]]:
    """Par cible : le texte de chaque champ, et ce qui s'affiche à côté de la note."""
    maximum = classe.bareme.maximum
    tous: dict[str, dict[str, object]] = {
        "classe": {
            "nom": classe.nom,
            "maximum": en_francais(maximum) if maximum else "",
            "note_dans_les_retours": "oui" if classe.note_dans_les_retours else "",
        }
    }
    for numero, saisie in classe.equipes.items():
        tous[f"equipe-{numero}"] = _contenu(classe, saisie, l_equipe_a_change(classe, numero))
    for eleve in classe.eleves:
        tous[f"eleve-{eleve.numero}"] = {
            **_contenu(classe, eleve.saisie, a_change(classe, eleve)),
            "equipe": str(eleve.equipe or ""),
            "heritee": classe.saisie_de_l_equipe(eleve).note,
        }
    return tous


def _contenu(classe: Classe, saisie: Saisie, a_revoir: bool) -> dict[str, object]:
    bareme = classe.bareme
    return {
        "note": saisie.note,
        "commentaire": saisie.commentaire,
        "sur": "" if bareme.mentions else f"/\u00a0{en_francais(maximum_de(bareme))}",
        "erreur": lire_la_note(saisie.note, bareme).erreur,
        "a_revoir": a_revoir,
    }


def _champs(cible: str, note: str, autres: str, commentaire: str) -> str:
    return (
        f'<div class="saisie" data-cible="{cible}">{autres}'
        f'<label>{note} <input name="note" list="mentions" autocomplete="off"><span></span></label>'
        '<span class="sur"></span><span class="alerte erreur" aria-live="polite"></span>'
        f'<span class="alerte a-revoir" hidden>{A_REVOIR} '
        f'<button class="lien" data-action="confirmer" data-cible="{cible}">C\'est revu</button>'
        "</span>"
        f'<textarea name="commentaire" rows="1" placeholder="{echapper(commentaire)}"'
        f' aria-label="{echapper(commentaire)}"></textarea><p class="commentaire"></p></div>'
    )
