"""Quels fichiers du partenaire se fondent dans les miens, s'y ajoutent, ou restent dehors."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from ..devoir.squelette import DU_SQUELETTE, NOM_DU_CARNET
from ..devoir.sujet import est_un_outil
from ..outils.cellules import CELLULE
from ..outils.fichiers import NUMERO_DE_COPIE
from ..verification.source.blocs import couper_en_blocs
from ..verification.source.carnets import cellules
from ..verification.source.programme import importations
from ..verification.source.squelette import ETAPE_DE
from ..verification.source.syntaxe import est_lisible
from .morceaux import Sorte, retrait
from .origine import Origine
from .projet import Projet, annonce_le_programme
from .resultat import Illisible

_LA_PARTIE = "la partie"  # parmi les noms que définit un fichier, son programme principal


class Tri(NamedTuple):
    miens: dict[str, str]  # ceux qui peuvent recevoir du code
    a_fondre: dict[str, str]
    a_ajouter: dict[str, str]
    illisibles: list[Illisible]
    modules_fondus: set[str]  # ceux que le partenaire importe, et dont les noms sont chez moi


def trier(miens: Mapping[str, str], siens: Mapping[str, str], origine: Origine) -> Tri:
    actifs = _sans_les_copies(_ranger(miens, origine), origine)
    recus = _ranger(siens, origine)
    illisibles = _illisibles(actifs, recus, origine)
    for illisible in illisibles:
        del recus[illisible.fichier_recu]
    copies = _ses_copies(recus, origine)
    a_fondre = _a_fondre(actifs, {n: t for n, t in recus.items() if n not in copies}, origine)
    a_ajouter: dict[str, str] = {}
    for nom, texte in recus.items():
        deja_la = texte in miens.values() and (nom in miens or nom in copies)
        if nom not in a_fondre and not deja_la:
            a_ajouter[nom_libre(nom, [*miens, *a_ajouter])] = texte
    lisibles = {nom: texte for nom, texte in actifs.items() if est_lisible(texte)}
    fondus = set(map(module_de, [*a_fondre, *DU_SQUELETTE])) - set(map(module_de, a_ajouter))
    a_fondre = {
        n: t for n, t in a_fondre.items() if lisibles and _a_ou_aller(n, t, origine, actifs)
    }
    return Tri(lisibles, a_fondre, a_ajouter, illisibles, fondus)


def module_de(fichier: str) -> str:
    """« jeu », pour « jeu (1).py »."""
    return re.sub(f"{NUMERO_DE_COPIE}$", "", PurePosixPath(fichier).stem)


def nom_libre(nom: str, pris: Collection[str]) -> str:
    """Ce nom ou, s'il est pris, « jeu_2.py »."""
    chemin = PurePosixPath(nom)
    autres = (str(chemin.with_name(f"{chemin.stem}_{n}{chemin.suffix}")) for n in count(2))
    minuscules = {un.lower() for un in pris}
    while nom.lower() in minuscules:
        nom = next(autres)
    return nom


def en_python(texte: str, garder_les_magies: bool) -> str:
    """Un carnet dont les lignes peuvent changer de cellule ou, sans les magies, de fichier."""
    if not texte.startswith(CELLULE):
        return texte
    lignes = texte.split("\n")
    for cellule in cellules(texte):
        for rang, python in enumerate(cellule.split("\n")):
            if python.strip():
                lignes[rang] = _ligne_en_python(lignes[rang].strip(), python, garder_les_magies)
    return "\n".join(lignes)


def _ligne_en_python(ecrite: str, python: str, garder_les_magies: bool) -> str:
    if ecrite == python.strip():
        return python
    if garder_les_magies and not ecrite.startswith(("%%", "%run")):
        return retrait(python) + ecrite
    if python.strip() != "pass":
        return python
    return f"{python}  # {ecrite}" if retrait(python) else f"# {ecrite}"


def _ranger(textes: Mapping[str, str], origine: Origine) -> dict[str, str]:
    """Sans les outils du sujet. Les fichiers du squelette d'abord, et ce qu'ils importent."""
    noms = [n for n in textes if not est_un_outil(PurePosixPath(n).name, _octets(textes[n]))]
    premiers = _principaux({nom: textes[nom] for nom in noms}, origine)
    importes = {un for nom in premiers for un in importations(textes[nom], nom)}
    noms.sort(key=lambda nom: (PurePosixPath(nom).stem not in importes, len(nom), nom))
    return {nom: textes[nom] for nom in [*premiers, *noms]}


def _principaux(textes: Mapping[str, str], origine: Origine) -> list[str]:
    """Les fichiers du squelette ; avant eux, s'ils sont restés vides, un carnet où l'on a écrit."""
    principaux = [nom for nom in DU_SQUELETTE if nom in textes]
    ecrits = [nom for nom, texte in textes.items() if _est_ecrit(nom, texte, origine)]
    if "jeu.py" in ecrits or "main.py" in ecrits:
        return principaux
    carnets = [nom for nom in ecrits if nom.endswith(".ipynb") and est_lisible(textes[nom])]
    return [*sorted(carnets, key=lambda nom: nom != NOM_DU_CARNET), *principaux]


def _octets(texte: str) -> bytes:
    return texte.encode(errors="replace")


def _est_ecrit(nom: str, texte: str, origine: Origine) -> bool:
    return not est_lisible(texte) or bool(Projet({nom: texte}, origine).etapes_ecrites())


def _noms(nom: str, texte: str, origine: Origine) -> set[str]:
    """Les fonctions et les classes de ce fichier, même illisible, et son programme principal."""
    noms = {bloc.nom for bloc in couper_en_blocs(nom, texte) if bloc.nom}
    if annonce_le_programme(nom, texte) or (
        est_lisible(texte) and Projet({nom: texte}, origine).principal
    ):
        noms.add(_LA_PARTIE)
    return noms


def _sans_les_copies(miens: Mapping[str, str], origine: Origine) -> dict[str, str]:
    """Une copie redéfinit ce qu'a déjà un fichier plus important, qui ne l'importe pas."""
    actifs: dict[str, str] = {}
    connus: set[str] = set()
    importes: set[str] = set()
    for nom, texte in miens.items():
        noms = _noms(nom, texte, origine)
        dans_un_carnet = any(actif.endswith(".ipynb") for actif in actifs)
        est_attendu = PurePosixPath(nom).stem in importes or (
            nom == "main.py" and not dans_un_carnet
        )
        if est_attendu or not noms & connus:
            actifs[nom] = texte
            connus |= noms
            importes.update(importations(texte, nom))
    return actifs


def _ses_copies(recus: Mapping[str, str], origine: Origine) -> list[str]:
    """Ceux qui récrivent une étape déjà écrite dans un fichier plus important."""
    copies = []
    connus: set[str] = set()
    for nom, texte in recus.items():
        projet = Projet({nom: texte}, origine)
        ecrits = filter(origine.est_ecrit, projet.morceaux(Sorte.DEFINITION, Sorte.PROGRAMME))
        noms = {morceau.nom or _LA_PARTIE for morceau in ecrits} & {*ETAPE_DE, _LA_PARTIE}
        if noms & connus and nom != "main.py":
            copies.append(nom)
        else:
            connus |= noms
    return copies


def _a_fondre(
    miens: Mapping[str, str], recus: Mapping[str, str], origine: Origine
) -> dict[str, str]:
    fondus = {
        nom
        for nom, texte in recus.items()
        if any(_se_recouvrent((nom, texte), mien, origine) for mien in miens.items())
    }
    for _tour in recus:  # un fichier ajouté ne pourrait pas importer un module que je n'ai pas
        disparus = set(map(module_de, fondus)) - {nom[: -len(".py")] for nom in miens}
        fondus.update(nom for nom in recus if disparus & set(importations(recus[nom], nom)))
    return {nom: texte for nom, texte in recus.items() if nom in fondus}


def _se_recouvrent(sien: tuple[str, str], mien: tuple[str, str], origine: Origine) -> bool:
    """Vrai si ces deux fichiers, donnés par leur nom et leur texte, ont de quoi se fondre."""
    return module_de(sien[0]) == module_de(mien[0]) or bool(
        _noms(*sien, origine) & _noms(*mien, origine)
    )


def _a_ou_aller(nom: str, texte: str, origine: Origine, miens: Mapping[str, str]) -> bool:
    """Faux en face d'un de mes fichiers qui ne se lit pas."""
    abimes = [mien for mien in miens.items() if not est_lisible(mien[1])]
    return not any(_se_recouvrent((nom, texte), mien, origine) for mien in abimes)


def _illisibles(
    miens: Mapping[str, str], recus: Mapping[str, str], origine: Origine
) -> list[Illisible]:
    abimes = [mien for mien in miens.items() if not est_lisible(mien[1])]
    illisibles = []
    for nom, texte in recus.items():
        genants = [mien for mien in abimes if _se_recouvrent((nom, texte), mien, origine)]
        if not est_lisible(texte):
            illisibles.append(Illisible(nom, _ligne_de_l_erreur(texte), False, nom))
        elif genants and not _est_intact(Projet({nom: texte}, origine)):
            mien, mon_texte = genants[0]
            illisibles.append(Illisible(mien, _ligne_de_l_erreur(mon_texte), True, nom))
    return illisibles


def _est_intact(projet: Projet) -> bool:
    morceaux = [morceau for morceau in projet.morceaux() if morceau.sorte is not Sorte.REPERE]
    return all(map(projet.origine.est_du_sujet, morceaux)) and not projet.origine.phrases(morceaux)


def _ligne_de_l_erreur(texte: str) -> int:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for cellule in cellules(texte):
                ast.parse(cellule)
    except (SyntaxError, ValueError, RecursionError) as erreur:
        return getattr(erreur, "lineno", None) or 1
    return 1
