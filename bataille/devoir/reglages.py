"""Des réglages, tels qu'ils sont tapés dans un fichier ou dans la page, au `Devoir` ; et retour."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Callable, NamedTuple

from ..coeur.cartes import VALEURS
from ..coeur.erreurs import ErreurBataille, citer
from ..coeur.regles import CACHEES_MAX
from ..rapport.exigences import PAGES_PERMISES_MAX
from .bareme import CRITERES_MAX, ecrire_le_critere, lire_le_critere
from .devoir import CARNET, EXIGENCES, FORMES, METHODES, Critere, Devoir, Module, Noms
from .structures import MODULES_MAX, accorder_les_noms, lire_le_module
from .valeurs import lire_un_choix, lire_un_entier, simplifier, suggerer

BAREME = "bareme"
CLES = {
    "devoir": ("titre", "texte", "jeu", "cachees", "forme", "structures", "exige"),
    "noms": Noms._fields,
    "rapport": ("pages", "parties"),
    BAREME: (),  # ses clés sont les noms des critères
}
A_ECRIRE, FOURNIES = "a_ecrire", "fournies"
FICHIER_DU_TEXTE = "consignes.md"
FICHIER_MAX = 100_000  # caractères
TITRE_MAX = 120  # caractères, pour le devoir comme pour une partie du rapport
PARTIES_MAX = 10

LireUnFichier = Callable[[str], str]  # reçoit le nom que cite un réglage, et rend son texte


class Reglage(NamedTuple):
    section: str
    cle: str
    valeur: str
    ligne: int = 0  # dans son fichier ; dans la page, le rang d'un critère


class ReglageFaux(ErreurBataille):
    def __init__(self, reglage: Reglage, cause: str) -> None:
        super().__init__(f"pour {citer(reglage.cle)}, {cause}")
        self.reglage, self.cause = reglage, cause


@contextmanager
def _en_lisant(reglage: Reglage) -> Iterator[None]:
    try:
        yield
    except ErreurBataille as erreur:
        raise ReglageFaux(reglage, str(erreur)) from None


def interpreter(reglages: Sequence[Reglage], lire: LireUnFichier) -> Devoir:
    """Le devoir que décrivent ces réglages, dont les sections et les clés sont déjà reconnues."""
    devoir = Devoir()
    par_cle = {reglage.cle: reglage for reglage in reglages if reglage.section != BAREME}
    for reglage in reglages:
        with _en_lisant(reglage):
            devoir = _appliquer(devoir, reglage, lire)
    if devoir.forme == CARNET:  # un carnet tient en un fichier
        devoir = replace(devoir, exige=tuple(un for un in devoir.exige if un != "deux_fichiers"))
    _refuser_deux_noms_pareils(devoir.noms, [r for r in reglages if r.section == "noms"])
    if devoir.modules:
        with _en_lisant(par_cle["structures"]):
            devoir = replace(devoir, noms=accorder_les_noms(devoir.modules, devoir.noms))
    return devoir


def _appliquer(devoir: Devoir, reglage: Reglage, lire: LireUnFichier) -> Devoir:
    section, cle, valeur = reglage.section, reglage.cle, reglage.valeur.strip()
    if section == BAREME:
        return replace(devoir, bareme=_avec_le_critere(devoir.bareme, cle, valeur))
    if cle == "exige":
        return replace(devoir, exige=_lire_les_exigences(valeur))
    if cle == "parties":
        return replace(devoir, rapport=devoir.rapport._replace(parties=_lire_les_parties(valeur)))
    if not valeur:
        return devoir
    if section == "noms":
        return replace(devoir, noms=devoir.noms._replace(**{cle: _lire_un_nom(cle, valeur)}))
    if cle == "pages":
        pages = lire_un_entier(valeur, 0, PAGES_PERMISES_MAX)
        return replace(devoir, rapport=devoir.rapport._replace(pages=pages))
    return _appliquer_au_devoir(devoir, cle, valeur, lire)


def _appliquer_au_devoir(devoir: Devoir, cle: str, valeur: str, lire: LireUnFichier) -> Devoir:
    if cle == "titre":
        return replace(devoir, titre=_lire_un_titre(valeur))
    if cle == "texte":
        return replace(devoir, texte=_lire_un_fichier(valeur, lire).strip())
    if cle == "jeu":
        return replace(devoir, jeu_impose=_lire_le_jeu(valeur))
    if cle == "cachees":
        return replace(devoir, cachees_imposees=lire_un_entier(valeur, 0, CACHEES_MAX))
    if cle == "forme":
        return replace(devoir, forme=lire_un_choix(valeur, FORMES))
    if simplifier(valeur) in (A_ECRIRE, FOURNIES):
        return replace(devoir, structures_fournies=simplifier(valeur) == FOURNIES)
    return replace(devoir, modules=_lire_les_modules(valeur, lire))


def _lire_un_titre(valeur: str) -> str:
    titre = " ".join(unicodedata.normalize("NFC", valeur).split())
    if len(titre) > TITRE_MAX:
        raise ErreurBataille(f"un titre ne peut pas dépasser {TITRE_MAX} caractères")
    return titre


def _lire_un_fichier(nom: str, lire: LireUnFichier) -> str:
    texte = lire(nom)
    if len(texte) > FICHIER_MAX:
        raise ErreurBataille(f"{citer(nom)} dépasse la limite de {FICHIER_MAX} caractères")
    return texte


def _lire_le_jeu(valeur: str) -> str:
    nombre = re.sub(r"(?i)\s*cartes$", "", valeur)
    if re.fullmatch(r"[0-9]{1,9}", nombre) and nombre not in VALEURS:
        proche = min(VALEURS, key=lambda jeu: abs(int(jeu) - int(nombre)))
        raise ErreurBataille(
            f"il faut {', '.join(VALEURS)}, et non {citer(valeur)} ; le plus proche est {proche}"
        )
    return lire_un_choix(nombre, list(VALEURS))


def _lire_les_modules(valeur: str, lire: LireUnFichier) -> tuple[Module, ...]:
    """« cours.py », « cours », ou « pile.py file.py »."""
    chemins = re.split(r"(?<=\.py)[\s,;]+(?:et\s+)?", valeur)
    if len(chemins) > MODULES_MAX:
        raise ErreurBataille(f"il ne peut pas y avoir plus de {MODULES_MAX} fichiers")
    modules = []
    for chemin in chemins:
        fichier = chemin if chemin.endswith(".py") else f"{chemin}.py"
        try:
            code = _lire_un_fichier(fichier, lire)
        except ErreurBataille as erreur:
            if fichier == chemin:
                raise
            raise ErreurBataille(f"{erreur} ; {suggerer(chemin, (A_ECRIRE, FOURNIES))}") from None
        modules.append(lire_le_module(PureWindowsPath(fichier).name, code))
    return tuple(modules)


def _lire_les_exigences(valeur: str) -> tuple[str, ...]:
    mots = re.findall(r"(?i)deux[\s-]+fichiers|[^\s,;|]+", valeur)
    voulues = [lire_un_choix(mot, EXIGENCES) for mot in mots if mot != "et"]
    return tuple(exigence for exigence in EXIGENCES if exigence in voulues)


def _lire_les_parties(valeur: str) -> tuple[str, ...]:
    parties = [_lire_un_titre(partie) for partie in valeur.split("|") if partie.strip()]
    if len(parties) > PARTIES_MAX:
        raise ErreurBataille(f"il ne peut pas y en avoir plus de {PARTIES_MAX}")
    for rang, partie in enumerate(parties):
        if not re.search(r"[^\W\d_]", partie):
            raise ErreurBataille(f"le titre {citer(partie)} n'a aucun mot")
        if simplifier(partie) in map(simplifier, parties[:rang]):
            raise ErreurBataille(f"{citer(partie)} y est deux fois")
    return tuple(parties)


def _lire_un_nom(role: str, valeur: str) -> str:
    nom = unicodedata.normalize("NFKC", re.sub(r"\s*\(.*\)$", "", valeur))  # comme fait Python
    est_special = nom.startswith("__") and (role, nom) != ("longueur", "__len__")
    if not nom.isidentifier() or keyword.iskeyword(nom) or est_special or len(nom) > 30:
        corrige = re.sub(r"\W+", "_", nom).strip("_")
        est_bon = corrige.isidentifier() and not keyword.iskeyword(corrige) and corrige != nom
        conseil = f" ; vouliez-vous écrire {citer(corrige)} ?" if est_bon else ""
        raise ErreurBataille(f"{citer(valeur)} ne peut pas nommer une méthode{conseil}")
    return nom


def _refuser_deux_noms_pareils(noms: Noms, reglages: Sequence[Reglage]) -> None:
    for reglage in reversed(reglages):
        nom = getattr(noms, reglage.cle)
        for classe, roles in METHODES.items():
            if reglage.valeur and reglage.cle in roles and noms.de(classe).count(nom) > 1:
                raise ReglageFaux(reglage, f"{citer(nom)} nomme déjà une méthode de la {classe}")


def _avec_le_critere(bareme: Sequence[Critere], nom: str, valeur: str) -> tuple[Critere, ...]:
    if len(bareme) == CRITERES_MAX:
        raise ErreurBataille(f"le barème dépasse la limite de {CRITERES_MAX} critères")
    if any(simplifier(critere.nom) == simplifier(nom) for critere in bareme):
        raise ErreurBataille("un autre critère a déjà ce nom")
    nom = " ".join(unicodedata.normalize("NFC", nom).split())
    return (*bareme, lire_le_critere(nom, valeur))


def decrire(devoir: Devoir) -> tuple[list[Reglage], dict[str, str]]:
    """Les réglages où il s'écarte du devoir d'origine, et le texte des fichiers qu'ils citent."""
    d_origine = _reglages(Devoir())
    fichiers = {module.fichier: module.code for module in devoir.modules}
    if devoir.texte:
        fichiers[FICHIER_DU_TEXTE] = devoir.texte + "\n"
    return [reglage for reglage in _reglages(devoir) if reglage not in d_origine], fichiers


def _reglages(devoir: Devoir) -> list[Reglage]:
    modules = " ".join(module.fichier for module in devoir.modules)
    valeurs = {
        "devoir": {
            "titre": devoir.titre,
            "texte": FICHIER_DU_TEXTE if devoir.texte else "",
            "jeu": devoir.jeu_impose or "",
            "cachees": "" if devoir.cachees_imposees is None else str(devoir.cachees_imposees),
            "forme": devoir.forme,
            "structures": modules or (FOURNIES if devoir.structures_fournies else A_ECRIRE),
            "exige": " ".join(devoir.exige),
        },
        "noms": devoir.noms._asdict(),
        "rapport": {
            "pages": str(devoir.rapport.pages),
            "parties": " | ".join(devoir.rapport.parties),
        },
        BAREME: {critere.nom: ecrire_le_critere(critere) for critere in devoir.bareme},
    }
    return [
        Reglage(section, cle, valeur)
        for section, siennes in valeurs.items()
        for cle, valeur in siennes.items()
    ]
