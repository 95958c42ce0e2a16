"""Le fichier de réglages du professeur."""

from __future__ import annotations

import configparser
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.lecteur import lire_texte
from .devoir import Devoir
from .reglages import BAREME, CLES, LireUnFichier, Reglage, ReglageFaux, decrire, interpreter
from .valeurs import simplifier, suggerer

FICHIER = "devoir.ini"
_TEXTES_LIBRES = ("titre", "parties")
_ENTRE_GUILLEMETS = re.compile(r'"((?:[^"]|"")*)"(?: #.*)?')  # qui y sont doublés
_COMMENTAIRE_POSSIBLE = " # "  # « Projet # 2 » peut en être un, mais pas « Projet #2 »
_LISTES = ("exige", "structures")  # un « ; » y sépare deux valeurs, comme dans le barème


def lire_le_fichier(chemin: str) -> Devoir:
    """Les fichiers qu'il cite sont cherchés à côté de lui."""
    dossier = Path(chemin).parent

    def lire(nom: str) -> str:
        return lire_texte(str(dossier / PureWindowsPath(nom).as_posix()))

    return lire_le_texte(lire_texte(chemin), chemin, lire)


def lire_le_texte(texte: str, nom: str, lire: LireUnFichier) -> Devoir:
    try:
        return interpreter(list(_reglages(texte)), lire)
    except ReglageFaux as erreur:
        raise ErreurBataille(f"« {nom} », ligne {erreur.reglage.ligne} : {erreur}") from None
    except ErreurBataille as erreur:
        raise ErreurBataille(f"« {nom} », {erreur}") from None


def _reglages(texte: str) -> Iterator[Reglage]:
    lecteur = configparser.ConfigParser(delimiters=["="], interpolation=None, allow_no_value=True)
    lecteur.optionxform = str  # type: ignore[assignment, method-assign]
    lecteur.read_file(["[0 ]", *_numeroter(texte)])
    vues: dict[str, int] = {}
    for titre in lecteur.sections():
        section = _reconnaitre_la_section(*_separer(titre))
        for cle, valeur in lecteur.items(titre):
            reglage = _reconnaitre(section, *_separer(cle), valeur)
            if section != BAREME and vues.setdefault(reglage.cle, reglage.ligne) != reglage.ligne:
                raise ReglageFaux(reglage, f"il y a déjà une valeur, ligne {vues[reglage.cle]}")
            yield reglage


def _numeroter(texte: str) -> Iterator[str]:
    """Chaque ligne, où la clé ou la section suit son numéro : configparser ne le retient pas."""
    for numero, brute in enumerate(texte.split("\n"), start=1):
        ligne = " ".join(brute.split())  # en retrait, elle continuerait la précédente
        if ligne.startswith("["):
            yield f"[{numero} {ligne[1:].partition(']')[0]}]"
        elif ligne and not ligne.startswith(("#", ";")):
            yield f"{numero} {ligne if '=' in ligne else ligne.replace(':', '=', 1)}"


def _separer(numerotee: str) -> tuple[int, str]:
    numero, _espace, nom = numerotee.partition(" ")
    return int(numero), nom.strip()


def _reconnaitre_la_section(ligne: int, nom: str) -> str:
    """Rien pour ce qui précède la première."""
    if ligne and simplifier(nom) not in CLES:
        raise ErreurBataille(
            f"ligne {ligne} : la section {citer(nom)} n'existe pas ; {suggerer(nom, list(CLES))}"
        )
    return simplifier(nom)


def _reconnaitre(section: str, ligne: int, cle: str, valeur: str | None) -> Reglage:
    if valeur is None:
        raise ErreurBataille(f"ligne {ligne} : il faut « clé = valeur », et non {citer(cle)}")
    if section == BAREME:
        return Reglage(section, cle, _nettoyer(valeur, "#"), ligne)
    simple = simplifier(cle)
    if simple not in CLES.get(section, ()):
        raise ErreurBataille(f"ligne {ligne} : {_expliquer_la_cle(cle, section)}")
    if simple in _TEXTES_LIBRES:
        return Reglage(section, simple, _lire_un_texte_libre(valeur, ligne), ligne)
    return Reglage(section, simple, _nettoyer(valeur, "#" if simple in _LISTES else "#;"), ligne)


def _lire_un_texte_libre(valeur: str, ligne: int) -> str:
    """Sans ses guillemets, ni le commentaire qui les suit."""
    if cite := _ENTRE_GUILLEMETS.fullmatch(valeur):
        return cite[1].replace('""', '"')
    if _COMMENTAIRE_POSSIBLE in valeur:
        raise ErreurBataille(
            f"ligne {ligne} : ce « # » commence-t-il un commentaire ? Mettez le texte à garder "
            'entre guillemets droits (")'
        )
    return valeur


def _nettoyer(valeur: str, signes: str) -> str:
    """La valeur sans ses guillemets, ni le commentaire que commence l'un de ces signes."""
    return re.split(rf"(?:^|\s)[{signes}]", valeur)[0].strip('"«»“” ')


def _expliquer_la_cle(cle: str, section: str) -> str:
    for autre, cles in CLES.items():
        if simplifier(cle) in cles:
            return f"{citer(cle)} doit être sous la ligne « [{autre}] »"
    possibles = CLES.get(section) or [une for cles in CLES.values() for une in cles]
    return f"la clé {citer(cle)} n'existe pas ; {suggerer(cle, possibles)}"


def ecrire(devoir: Devoir) -> dict[str, str]:
    """Le texte du fichier de réglages, et de ceux qu'il cite, par nom."""
    reglages, fichiers = decrire(devoir)
    lignes = []
    for section in CLES:
        siens = [
            f"{un.cle} = {_ecrire_la_valeur(un.valeur)}" for un in reglages if un.section == section
        ]
        lignes += [f"[{section}]", *siens, ""]
    return {FICHIER: "\n".join(lignes), **fichiers}


def _ecrire_la_valeur(valeur: str) -> str:
    """Entre guillemets, si elle ne se relirait pas telle quelle."""
    if _COMMENTAIRE_POSSIBLE in valeur or _ENTRE_GUILLEMETS.fullmatch(valeur):
        return '"' + valeur.replace('"', '""') + '"'
    return valeur
