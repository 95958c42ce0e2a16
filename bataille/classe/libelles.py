"""Les mots que la feuille, les pages et le terminal ont en commun."""

from __future__ import annotations

from collections import Counter

from ..arbitre.constats import Defaut, Verification
from ..outils.francais import accorder, lister
from .correction import Correction, Groupe
from .rapports import PAGES_MAX, Rapport

VERDICTS = {
    "correcte": "correct",
    "infinie": "partie sans fin",
    "incomplete": "sans conclusion",
    "fautive": "fautif",
    "absente": "non vérifié",
}
EXIGENCES = {"deux_fichiers": "Deux fichiers", "pile": "Pile", "file": "File", "card": "Card"}


def verdict(groupe: Groupe) -> str:
    """Une clé de VERDICTS."""
    return groupe.programme.verdict if groupe.programme else "absente"


def bilan(correction: Correction) -> str:
    comptes = Counter(map(verdict, correction.groupes))
    detail = ", ".join(f"{mot} : {comptes[cle]}" for cle, mot in VERDICTS.items() if comptes[cle])
    return f"{accorder(len(correction.groupes), 'rendu')} ({detail})"


def constats(groupe: Groupe) -> list[str]:
    """Les fautes, ou à défaut ce qui explique le verdict."""
    if not groupe.programme:
        return [groupe.erreur or ""]
    fautes = [" : ".join(filter(None, [lieu(f), f.resume])) for f in groupe.programme.fautes]
    return fautes or [groupe.programme.resume]


def lieu(faute: Defaut) -> str:
    return ", ".join(filter(None, [faute.fichier, f"ligne {faute.ligne}" if faute.ligne else ""]))


def exigences(programme: Verification) -> list[tuple[str, bool]]:
    tenues = programme.enonce
    return [(mot, tenues[cle]) for cle, mot in EXIGENCES.items() if cle in tenues]


def rapports(groupe: Groupe) -> list[str]:
    return [f"{rapport.fichier} : {etat(rapport)}" for rapport in groupe.rapports]


def etat(rapport: Rapport) -> str:
    morceaux = []
    if rapport.pages is not None:
        exces = f" (au plus {PAGES_MAX} demandées)" if rapport.pages > PAGES_MAX else ""
        morceaux.append(accorder(rapport.pages, "page") + exces)
    if rapport.parties_absentes:
        titres = lister([f"« {partie} »" for partie in rapport.parties_absentes])
        morceaux.append(f"pas de titre trouvé pour {titres}")
    else:
        morceaux.append(rapport.remarque or "les trois parties")
    return ", ".join(morceaux)


def proches(groupe: Groupe) -> list[str]:
    return [f"{proche.nom} : {proche.part * 100:.0f}\u00a0%" for proche in groupe.proches]
