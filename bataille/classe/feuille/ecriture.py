"""Écrire correction.csv et notes.csv."""

from __future__ import annotations

from collections.abc import Iterable

from ...outils.francais import inoffensif, lignes_inoffensives
from ...verification.resultat import VERDICTS, Verification
from ...verification.vue_html import EXIGENCES
from .. import changements, libelles, tableur
from ..classe import Classe, Eleve
from ..correction import Correction, Ligne
from . import cles
from .cles import CaseDePoints, Cle, reperer, resumer
from .titres import (
    IDENTIFIANT,
    NOM_DANS_LES_NOTES,
    PROPOSES,
    TOTAL,
    titre_du_critere,
    titres_de_la_feuille,
)

_CELLULE_MAX = 2000  # caractères, hors celles du professeur


def ecrire_la_feuille(correction: Correction) -> bytes:
    """Les membres d'une équipe s'y suivent."""
    lignes = [ligne for membres in correction.par_equipe().values() for ligne in membres]
    titres = titres_de_la_feuille(correction.classe.devoir)
    tableau: list[list[str | int]] = [list(map(_en_titre, titres))]
    for ligne in lignes:
        cases = _cases(correction, ligne)
        tableau.append([cases.get(titre, "") for titre in titres])
    return tableur.ecrire(tableau, ";")


def lignes_de_notes(correction: Correction) -> list[list[str]]:
    """Le nom et la note de chaque élève, dans l'ordre et l'orthographe de la liste."""
    return [
        [
            tableur.proteger(inoffensif(ligne.eleve.nom)),
            tableur.proteger_une_note(inoffensif(ligne.note.texte)),
        ]
        for ligne in correction.lignes
    ]


def ecrire_les_notes(correction: Correction) -> bytes:
    """Le nom, la note, puis les points de chaque critère."""
    criteres = [_en_titre(titre_du_critere(c.nom)) for c in correction.classe.devoir.bareme]
    tableau = [[NOM_DANS_LES_NOTES, cles.NOTE, *criteres]]
    for ligne, debut in zip(correction.lignes, lignes_de_notes(correction)):
        points = [tableur.proteger_une_note(inoffensif(un.tapes.texte)) for un in ligne.points]
        tableau.append([*debut, *points])
    return tableur.ecrire(tableau, ";", tout_citer=False)


def _en_titre(titre: str) -> str:
    return tableur.proteger(inoffensif(titre))


def cases_modifiables(classe: Classe, eleve: Eleve) -> dict[str, str]:
    """Ce que contiennent aujourd'hui celles de cet élève. Note n'a jamais la somme des points."""
    de_l_equipe = classe.saisie_de_l_equipe(eleve)
    a_revoir = changements.est_a_revoir(classe, eleve)
    return {
        cles.NOM: classe.nom_de(eleve),
        cles.EQUIPE: str(eleve.equipe or ""),
        cles.NOTE: classe.note_de(eleve),
        cles.COMMENTAIRE: eleve.saisie.commentaire.strip(),
        cles.A_REVOIR: changements.A_REVOIR if a_revoir else "",
        cles.NOTE_D_EQUIPE: de_l_equipe.note.strip(),
        cles.COMMENTAIRE_D_EQUIPE: de_l_equipe.commentaire.strip(),
    }


def _cases(correction: Correction, ligne: Ligne) -> dict[str, str | int]:
    """Toutes les siennes, par titre."""
    classe, eleve, constats = correction.classe, ligne.eleve, _constats(correction, ligne)
    modifiables = cases_modifiables(classe, eleve)
    criteres = {titre_du_critere(critere.nom): critere for critere in classe.devoir.bareme}
    points = {titre: classe.points_de(eleve, critere.nom) for titre, critere in criteres.items()}
    cle = Cle(
        classe.cle,
        eleve.numero,
        classe.decisions,
        travail=resumer(changements.travail_de(classe, eleve)),
        reste=resumer(*map(str, constats.values())),
        cases={titre: resumer(texte) for titre, texte in modifiables.items()},
        points={
            reperer(titre): CaseDePoints(criteres[titre].par_equipe, resumer(texte))
            for titre, texte in points.items()
        },
    )
    cases = {**constats, cles.CLE: cle.ecrire()}
    for titre, texte in {**modifiables, **points}.items():
        texte = lignes_inoffensives(texte.expandtabs())
        est_une_note = titre in (cles.NOTE, cles.NOTE_D_EQUIPE, *points)
        cases[titre] = tableur.proteger_une_note(texte) if est_une_note else tableur.proteger(texte)
    cases[cles.EQUIPE] = eleve.equipe or ""
    return cases


def _constats(correction: Correction, ligne: Ligne) -> dict[str, str | int]:
    """Les cases qui ne sont pas relues."""
    classe = correction.classe
    pages = [rapport.lu.pages for rapport in ligne.rapports if rapport.lu.pages is not None]
    cases: dict[str, str | int] = {
        "Programme": libelles.RIEN_RENDU,
        "Rapports": len(ligne.rapports) if ligne.rapports or classe.devoir.rapport.pages else "",
        "Pages du plus long": max(pages) if pages else "",
        "Détail des rapports": _texte(f"{r.nom} : {libelles.etat(r)}" for r in ligne.rapports),
        IDENTIFIANT: ligne.eleve.identifiant or "",
        PROPOSES: _texte(libelles.propositions(ligne)),
        TOTAL: libelles.total(classe, ligne),
        "Rendus": _texte(examen.nom for examen in ligne.rendus),
    }
    if ligne.programmes:
        cases.update(_cases_des_programmes(correction, ligne))
        if premier := ligne.programmes[0].programme:
            cases.update(_cases_de_la_verification(premier))
    return cases


def _cases_des_programmes(correction: Correction, ligne: Ligne) -> dict[str, str]:
    """Celles qui parlent de tous les programmes de cet élève."""
    verdicts, constats, proches = [], [], []
    for examen in ligne.programmes:
        verdicts.append(VERDICTS[libelles.verdict(examen)])
        constats += [*libelles.etapes(examen), *libelles.constats(examen)]
        proches += [libelles.proche(proche) for proche in examen.proches]
    doutes = libelles.a_regarder(correction, correction.classe.membres(ligne.eleve.equipe))
    return {
        "Programme": _texte(verdicts),
        "Constats": _texte(constats),
        "À comparer avec": _texte([*doutes, *proches]),
    }


def _cases_de_la_verification(programme: Verification) -> dict[str, str | int]:
    """Aucune exigence n'est dite manquante tant que la vue d'ensemble ne les montre pas."""
    cases: dict[str, str | int] = {"Fautes": len(programme.fautes), "Étape": programme.etape or ""}
    mots = {True: "oui", False: "non" if programme.montre_les_exigences() else "", None: ""}
    for cle in programme.exige:
        cases[EXIGENCES[cle]] = mots[programme.enonce.get(cle)]
    return cases


def _texte(morceaux: Iterable[str]) -> str:
    return tableur.proteger(inoffensif(" | ".join(dict.fromkeys(morceaux)))[:_CELLULE_MAX])
