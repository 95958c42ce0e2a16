"""Les mots que la feuille, les pages et le terminal ont en commun."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..arbitre.resultat import situer
from ..arbitre.verification import CHOIX
from ..arbitre.vue_html import en_un_mot
from ..outils.francais import accorder, lister
from ..rapport.exigences import PAGES_MAX
from .attribution import Rendu
from .correction import Groupe, par_equipe
from .rapports import Rapport
from .ressemblances import Proche

_FICHIERS_CITES = 12


def verdict(groupe: Groupe) -> str:
    """Une clé de VERDICTS."""
    return groupe.programme.verdict if groupe.programme else "absente"


def bilan(groupes: Sequence[Groupe]) -> str:
    comptes = Counter(en_un_mot(groupe.programme) for groupe in groupes)
    detail = ", ".join(f"{mot} : {combien}" for mot, combien in sorted(comptes.items()))
    equipes = accorder(len(par_equipe(groupes)), "équipe")
    return f"{accorder(len(groupes), 'rendu')}, {equipes} ({detail})"


def fichiers(rendu: Rendu) -> str:
    noms = [fichier.adresse for fichier in rendu.fichiers if fichier.nom]
    if len(noms) > _FICHIERS_CITES + 1:
        noms[_FICHIERS_CITES:] = [f"{len(noms) - _FICHIERS_CITES} autres"]
    return lister(noms) or "aucun fichier"


def constats(groupe: Groupe) -> list[str]:
    """Les fautes, ou à défaut ce qui explique le verdict."""
    programme = groupe.programme
    if not programme:
        return [groupe.erreur or ""]
    fautes = [
        " : ".join(filter(None, [situer(programme.sources, f.fichier, f.ligne), f.resume]))
        for f in programme.fautes
    ]
    choix = [remarque for remarque in programme.remarques if remarque.startswith(CHOIX)]
    return (fautes or [programme.resume.replace("Vous en êtes à", "En est à")]) + choix


def etat(rapport: Rapport, pour_l_eleve: bool = False) -> str:
    """Ce qu'on sait de ce rapport. L'élève n'apprend pas à quel autre il ressemble."""
    pages, absentes = rapport.lu.pages, rapport.lu.parties_absentes
    morceaux = []
    if pages is not None:
        exces = f" (au plus {PAGES_MAX} demandées)" if pages > PAGES_MAX else ""
        morceaux.append(accorder(pages, "page") + exces)
    if absentes:
        morceaux.append(f"pas de titre trouvé pour {lister([f'« {p} »' for p in absentes])}")
    elif absentes is not None and not rapport.modele:
        morceaux.append("les trois parties")
    remarque = rapport._replace(copies=()).remarque if pour_l_eleve else rapport.remarque
    return ", ".join(filter(None, [*morceaux, remarque]))


def proche(autre: Proche) -> str:
    return f"{autre.nom} : {autre.part * 100:.0f}\u00a0%"
