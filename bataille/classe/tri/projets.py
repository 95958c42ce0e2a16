"""Le dossier de travail d'un élève : il ne fait qu'un rendu, et ce qu'un partenaire y a laissé
n'en est pas."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence

from ...devoir.squelette import DU_SQUELETTE, NOM_DU_CARNET
from ...verification.source.squelette import vient_du_squelette
from ..archives import PROGRAMMES, Fichier
from ..classe import Rendu
from ..equipes import ELEVES_MAX
from ..noms import COPIE, NOM_DE_GROUPE, auteur, cles, est_abrege, sont_voisins
from ..programmes import epurer, est_du_sujet, modules_importes, texte_de
from .fiches import fiche_dans, fiche_du_projet
from .vrac import Fournis


def est_a_un_seul_eleve(fichiers: Sequence[Fichier], fournis: Fournis) -> bool:
    """Vrai s'il y a un projet à leur racine, et pas plus d'autres auteurs que dans une équipe."""
    if not _ont_un_projet(fichiers, fournis):
        return False
    fiche = fiche_du_projet(fichiers)
    du_groupe = [fiche.eleve, *fiche.partenaires] if fiche else []
    auteurs = {_auteur_du_fichier(fichier) for fichier in fichiers if _est_un_jeu(fichier)}
    autres = {cles(nom) for nom in auteurs if nom and not _est_l_un_de(nom, du_groupe)}
    return len(autres) < ELEVES_MAX


def _ont_un_projet(fichiers: Sequence[Fichier], fournis: Fournis) -> bool:
    """Vrai si leur racine a une fiche, le squelette, ou un programme et les outils du sujet."""
    if fiche_du_projet(fichiers):
        return True
    racine = [fichier for fichier in fichiers if len(fichier.chemin) == 1]
    codes = [fichier for fichier in racine if _est_un_code(fichier)]
    if not any(_est_travaille(code, fournis) for code in codes):
        return False  # c'est peut-être le sujet, à côté duquel le professeur range les rendus
    if any(map(est_du_sujet, racine)) and any(not _auteur_du_fichier(code) for code in codes):
        return True
    return _sont_le_squelette(codes)


def _sont_le_squelette(codes: Sequence[Fichier]) -> bool:
    """Faux à côté de « main (1).py » : ce sont des rendus téléchargés un à un."""
    noms = {code.vrai_nom for code in codes}
    racines = [os.path.splitext(nom)[0] for nom in noms]
    if any(COPIE.search(racine) and racine.startswith(("main", "projet")) for racine in racines):
        return False
    if NOM_DU_CARNET not in noms and not {"jeu.py", "main.py"} <= noms:
        return False
    textes = [texte_de(code) for code in codes if code.vrai_nom in DU_SQUELETTE]
    return vient_du_squelette("\n".join(textes))


def restes_dans(rendu: Rendu, fournis: Fournis, noms: Sequence[str]) -> dict[str, list[Fichier]]:
    """Les fichiers, dossiers et zips d'un autre élève qui sont dans son projet, par adresse.

    `noms` : ceux des élèves que l'on connaît.
    """
    if rendu.erreur or NOM_DE_GROUPE.search(rendu.nom):
        return {}
    restes = {}
    for dossier, fichiers in _projets_de(rendu, fournis).items():
        fiche = fiche_du_projet(fichiers)
        lui = fiche.eleve if fiche else auteur(rendu.nom.rpartition("/")[2])
        connus = [*noms, *fiche.partenaires] if fiche else noms
        for nom, siens in _laisses_par_un_autre(fichiers, lui, connus, fournis).items():
            entiers = [fichier._replace(chemin=(*dossier, *fichier.chemin)) for fichier in siens]
            restes["/".join([*dossier, nom])] = entiers
    return restes


def _projets_de(rendu: Rendu, fournis: Fournis) -> dict[tuple[str, ...], list[Fichier]]:
    """Les fichiers de chacun, par dossier ; sans les projets qui sont dans un autre."""
    projets: dict[tuple[str, ...], list[Fichier]] = {}
    for dossier in sorted({f.chemin[:-1] for f in rendu.fichiers if _est_un_code(f)}):
        if any(dossier[: len(parent)] == parent for parent in projets):
            continue
        if rendu.prefixe and not dossier:
            continue  # dans Moodle, chacun de ces fichiers a été déposé exprès
        niveaux = len(dossier)
        siens = [f.descendre(niveaux) for f in rendu.fichiers if f.chemin[:niveaux] == dossier]
        if _ont_un_projet(siens, fournis):
            projets[dossier] = siens
    return projets


def _laisses_par_un_autre(
    projet: Sequence[Fichier], lui: str, connus: Sequence[str], fournis: Fournis
) -> dict[str, list[Fichier]]:
    """Par nom. Seulement ceux dont son programme se passe, et dont il a sa propre version."""
    entrees = defaultdict(list)
    for fichier in projet:
        entrees[fichier.chemin[0]].append(fichier)
    d_autres = {nom: siens for nom, siens in entrees.items() if _est_d_un_autre(siens, lui, connus)}
    codes = [f for f in projet if f.chemin[0] not in d_autres and _est_un_code(f)]
    versions = _ses_versions(codes, lui, fournis)
    importes = {module for code in codes for module in modules_importes(code)}
    return {
        nom: siens
        for nom, siens in d_autres.items()
        if _sans_extension(nom) not in importes and _doublent(siens, versions)
    }


def _ses_versions(codes: Sequence[Fichier], lui: str, fournis: Fournis) -> Sequence[Fichier]:
    """Un fichier intact n'en est une que s'il a écrit ailleurs, et que l'on sait qui il est."""
    travailles = [code for code in codes if _est_travaille(code, fournis)]
    return codes if lui and travailles else travailles


def _doublent(fichiers: Sequence[Fichier], codes: Sequence[Fichier]) -> bool:
    """Vrai pour « jeu_hugo.py » ou « hugo/jeu.py », si « jeu.py » est l'un de ces codes."""
    return any(cles(code.nom) <= cles(fichier.nom) for code in codes for fichier in fichiers)


def _est_d_un_autre(entree: Sequence[Fichier], lui: str, connus: Sequence[str]) -> bool:
    """Vrai pour un programme, ou son dossier, dont la fiche ou le nom désigne un autre élève."""
    if not any(map(_est_un_code, entree)):
        return False
    if fiches := list(filter(None, map(fiche_dans, entree))):
        return not any(sont_voisins(fiche.eleve, lui) for fiche in fiches)
    nom = auteur(_sans_extension(entree[0].chemin[0]))
    return _est_l_un_de(nom, connus) and not (est_abrege(nom, lui) or est_abrege(lui, nom))


def _est_l_un_de(nom: str, noms: Sequence[str]) -> bool:
    return any(est_abrege(nom, un) for un in noms)


def _auteur_du_fichier(fichier: Fichier) -> str:
    """D'après ses dossiers ou, s'il est à plat, d'après son nom."""
    return auteur(fichier.dossier.replace(".zip", "") or _sans_extension(fichier.vrai_nom))


def _sans_extension(nom: str) -> str:
    return os.path.splitext(nom)[0]


def _est_un_code(fichier: Fichier) -> bool:
    return fichier.extension in PROGRAMMES and not est_du_sujet(fichier)


def _est_un_jeu(fichier: Fichier) -> bool:
    texte = texte_de(fichier) if _est_un_code(fichier) else ""
    return "random" in texte or vient_du_squelette(texte)


def _est_travaille(code: Fichier, fournis: Fournis) -> bool:
    texte = epurer(texte_de(code))
    return texte not in fournis.textes and texte not in fournis.de_depart
