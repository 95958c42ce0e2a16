"""Toute la classe en un tableau : les six étapes de chaque équipe, et ce qui l'arrête."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...devoir.devoir import ETAPES
from ...outils.francais import lister
from ...verification import vue_des_etapes
from ...verification.resultat import A_FAIRE, FAITE, FAUSSE, MOTS
from ...verification.vue_html import echapper, pastille
from ..correction import Correction, Examen, Ligne

_COMPTES = (FAITE, FAUSSE, A_FAIRE)


class _Rangee(NamedTuple):
    equipe: str  # son numéro ; rien pour un rendu à attribuer
    noms: str
    examen: Examen

    @property
    def etats(self) -> list[str]:
        return vue_des_etapes.etats(self.examen.programme)


def tableau(correction: Correction) -> str:
    """Avec sa légende. Rien tant qu'aucun programme n'a son verdict."""
    rangees = list(_rangees(correction))
    if not any(rangee.examen.programme for rangee in rangees):
        return ""
    comptes = legende = ""
    if any(rangee.etats for rangee in rangees):
        comptes = f"<tfoot>{''.join(_compter(rangees, etat) for etat in _COMPTES)}</tfoot>"
        legende = vue_des_etapes.legende(bool(correction.classe.devoir.etapes_fournies))
    etapes = "".join(
        f'<th scope="col">{numero}<span> {nom}</span></th>'
        for numero, nom in enumerate(ETAPES, start=1)
    )
    return (
        '<section class="avancee"><table><caption>Où en est la classe</caption>'
        f'<thead><tr><th scope="col">Équipe</th>{etapes}<th scope="col">Ce qui l\'arrête</th></tr>'
        f"</thead><tbody>{''.join(map(_en_html, rangees))}</tbody>{comptes}</table>"
        f"{_absents(correction)}{legende}</section>"
    )


def _rangees(correction: Correction) -> Iterator[_Rangee]:
    """Une par équipe ou, si ses membres n'en sont pas au même point, par programme."""
    for numero, membres in correction.par_equipe().items():
        if numero:
            yield from _de_l_equipe(numero, membres)
    for rendu, examen in correction.examens.items():
        if rendu.a_du_code and not rendu.eleves:
            yield _Rangee("", f"{rendu.nom} (à attribuer)", examen)


def _de_l_equipe(numero: int, membres: Sequence[Ligne]) -> Iterator[_Rangee]:
    auteurs: dict[tuple[str, ...], tuple[Examen, list[str]]] = {}
    for membre in membres:
        for examen in membre.programmes:
            point = (*vue_des_etapes.etats(examen.programme), _obstacle(examen))
            auteurs.setdefault(point, (examen, []))[1].append(membre.nom)
    sans_programme = [membre.nom for membre in membres if not membre.programmes]
    for examen, noms in auteurs.values():
        yield _Rangee(str(numero), ", ".join(dict.fromkeys([*noms, *sans_programme])), examen)


def _obstacle(examen: Examen) -> str:
    """Sa première faute, sa première étape à écrire, ou ce qui a empêché de conclure."""
    programme = examen.programme
    if not programme:
        return examen.erreur or ""
    if programme.fautes:
        faute = programme.fautes[0]
        return f"Étape {faute.etape} : {faute.resume}" if faute.etape else faute.resume
    if A_FAIRE in programme.etapes:
        rang = programme.etapes.index(A_FAIRE)
        return f"Étape {rang + 1} à écrire : {ETAPES[rang]}."
    return (
        "Rien : le programme est correct." if programme.verdict == "correcte" else programme.resume
    )


def _en_html(rangee: _Rangee) -> str:
    programme = rangee.examen.programme
    cases = "".join(
        f'<td data-etat="{etat}"><span role="img" aria-label="{MOTS[etat]}"></span></td>'
        for etat in rangee.etats
    )
    cases = cases or f'<td colspan="{len(ETAPES)}">{pastille(programme)}</td>'
    return (
        f'<tr><th scope="row"><strong>{rangee.equipe}</strong> {echapper(rangee.noms)}</th>{cases}'
        f"<td>{echapper(_obstacle(rangee.examen))}</td></tr>"
    )


def _compter(rangees: Sequence[_Rangee], etat: str) -> str:
    """Le nombre d'équipes dans cet état, pour chaque étape."""
    colonnes = zip(*(rangee.etats for rangee in rangees if rangee.etats))
    cases = "".join(f"<td>{colonne.count(etat)}</td>" for colonne in colonnes)
    return f'<tr><th scope="row">{MOTS[etat]}</th>{cases}<td></td></tr>'


def _absents(correction: Correction) -> str:
    noms = [
        ligne.nom
        for numero, membres in correction.par_equipe().items()
        for ligne in membres
        if not (numero and any(membre.programmes for membre in membres))
    ]
    return f'<p class="note">Sans rendu\u00a0: {echapper(lister(noms))}.</p>' if noms else ""
