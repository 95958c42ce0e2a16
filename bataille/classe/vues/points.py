"""Les points par critère, à lire : dans un retour, ou dans index.html."""

from __future__ import annotations

from collections.abc import Sequence

from ...outils.francais import en_francais
from ...verification.vue_html import echapper
from ..correction import Ligne
from ..points import Points


def de_l_eleve(ligne: Ligne) -> str:
    """Pour son retour : rien de ce qui n'est que proposé."""
    return _tableau("Les points", ligne.points)


def communs(membres: Sequence[Ligne]) -> str:
    """Ceux des critères d'équipe, là où tous ces élèves ont les mêmes ; sinon, rien."""
    points = [
        premier
        for premier, *autres in zip(*(membre.points for membre in membres))
        if premier.critere.par_equipe
        and premier.tapes.texte
        and all(autre.tapes.texte == premier.tapes.texte for autre in autres)
    ]
    return _tableau("Les points de l'équipe", points) if points else ""


def _tableau(titre: str, points: Sequence[Points]) -> str:
    rangees = "".join(
        f'<tr><th scope="row">{echapper(un.critere.nom)}</th><td>{_sur_le_maximum(un)}</td></tr>'
        for un in points
    )
    return f'<h2>{titre}</h2><table class="points">{rangees}</table>'


def pour_le_professeur(ligne: Ligne) -> str:
    """Avec ceux qui sont proposés, et ce qui est impossible. Rien sans barème."""
    elements = []
    for un in ligne.points:
        texte = f"{echapper(un.critere.nom)}\u00a0: {_sur_le_maximum(un)}"
        if un.tapes.erreur:
            texte += f' <span class="alerte">{echapper(un.tapes.erreur)}</span>'
        if un.a_accepter is not None:
            texte += f' <span class="propose">{proposition(un.a_accepter)}</span>'
        elements.append(f"<li>{texte}</li>")
    return f'<ul class="points">{"".join(elements)}</ul>' if elements else ""


def proposition(points: float) -> str:
    return f"proposé\u00a0: {en_francais(points)}"


def _sur_le_maximum(points: Points) -> str:
    tapes = echapper(points.tapes.texte) or "–"
    return f"{tapes}\u00a0/\u00a0{en_francais(points.critere.points)}"
