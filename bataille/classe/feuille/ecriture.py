"""Écrire correction.csv et notes.csv."""

from __future__ import annotations

from collections.abc import Iterable

from ...outils.francais import inoffensif, lignes_inoffensives
from ...verification.resultat import VERDICTS, Verification
from ...verification.vue_html import EXIGENCES
from .. import changements, equipes, libelles, tableur
from ..classe import Classe, Eleve
from ..correction import Correction, Ligne
from . import cles
from .cles import Cle, resumer

IDENTIFIANT = "Identifiant"
TITRES = [
    *(cles.NOM, "Programme", "Fautes", "Constats", *EXIGENCES.values()),
    *("Rapports", "Pages du plus long", "Détail des rapports", "À comparer avec"),
    *(IDENTIFIANT, cles.EQUIPE, "Étape", cles.NOTE, cles.COMMENTAIRE, cles.A_REVOIR),
    *(cles.NOTE_D_EQUIPE, cles.COMMENTAIRE_D_EQUIPE, "Rendus", cles.CLE),
]
_CELLULE_MAX = 2000  # caractères, hors celles du professeur


def ecrire_la_feuille(correction: Correction) -> bytes:
    """Les membres d'une équipe s'y suivent."""
    lignes = [ligne for membres in correction.par_equipe().values() for ligne in membres]
    rangees = [_rangee(correction.classe, ligne) for ligne in lignes]
    return tableur.ecrire([TITRES, *rangees], ";")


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
    return tableur.ecrire([["Nom", "Note"], *lignes_de_notes(correction)], ";", tout_citer=False)


def cases_modifiables(classe: Classe, eleve: Eleve) -> dict[str, str]:
    """Ce que contiennent aujourd'hui celles de cet élève."""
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


def _rangee(classe: Classe, ligne: Ligne) -> list[str | int]:
    eleve, constats = ligne.eleve, _constats(classe, ligne)
    modifiables = cases_modifiables(classe, eleve)
    cle = Cle(
        classe.cle,
        eleve.numero,
        classe.decisions,
        travail=resumer(changements.travail_de(classe, eleve)),
        reste=resumer(*map(str, constats.values())),
        cases={titre: resumer(texte) for titre, texte in modifiables.items()},
    )
    cases = {**constats, cles.CLE: cle.ecrire()}
    for titre, texte in modifiables.items():
        texte = lignes_inoffensives(texte.expandtabs())
        est_une_note = titre in (cles.NOTE, cles.NOTE_D_EQUIPE)
        cases[titre] = tableur.proteger_une_note(texte) if est_une_note else tableur.proteger(texte)
    cases[cles.EQUIPE] = eleve.equipe or ""
    return [cases.get(titre, "") for titre in TITRES]


def _constats(classe: Classe, ligne: Ligne) -> dict[str, str | int]:
    """Les cases qui ne sont pas relues."""
    pages = [rapport.lu.pages for rapport in ligne.rapports if rapport.lu.pages is not None]
    cases: dict[str, str | int] = {
        "Programme": libelles.RIEN_RENDU,
        "Rapports": len(ligne.rapports),
        "Pages du plus long": max(pages) if pages else "",
        "Détail des rapports": _texte(f"{r.nom} : {libelles.etat(r)}" for r in ligne.rapports),
        IDENTIFIANT: ligne.eleve.identifiant or "",
        "Rendus": _texte(examen.nom for examen in ligne.rendus),
    }
    if ligne.programmes:
        cases.update(_cases_des_programmes(classe, ligne))
        if premier := ligne.programmes[0].programme:
            cases.update(_cases_de_la_verification(premier))
    return cases


def _cases_des_programmes(classe: Classe, ligne: Ligne) -> dict[str, str]:
    """Celles qui parlent de tous les programmes de cet élève."""
    verdicts, constats, proches = [], [], []
    for examen in ligne.programmes:
        verdicts.append(VERDICTS[libelles.verdict(examen)])
        constats += [*libelles.etapes(examen), *libelles.constats(examen)]
        proches += [libelles.proche(proche) for proche in examen.proches]
    doute = equipes.doute(classe.membres(ligne.eleve.equipe))
    return {
        "Programme": _texte(verdicts),
        "Constats": _texte(constats),
        "À comparer avec": _texte(filter(None, [doute, *proches])),
    }


def _cases_de_la_verification(programme: Verification) -> dict[str, str | int]:
    """Aucune exigence n'est dite manquante tant qu'une étape est à écrire ou à corriger."""
    cases: dict[str, str | int] = {"Fautes": len(programme.fautes), "Étape": programme.etape or ""}
    mots = {True: "oui", False: "" if programme.etape else "non", None: ""}
    for cle, titre in EXIGENCES.items():
        cases[titre] = mots[programme.enonce.get(cle)]
    return cases


def _texte(morceaux: Iterable[str]) -> str:
    return tableur.proteger(inoffensif(" | ".join(dict.fromkeys(morceaux)))[:_CELLULE_MAX])
