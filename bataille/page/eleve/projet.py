"""Les fichiers de l'élève dans la page : ceux qu'il dépose, et ceux qu'il rend.

Un fichier a un `nom`, un `texte` s'il se lit, et ses `octets` (en base 64) tant qu'il n'est pas
retouché. Un carnet garde toujours les siens : son `texte` ne montre que les cellules de code.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from os.path import commonpath
from pathlib import Path, PurePosixPath
from typing import Dict

from ...classe import archives
from ...classe.tri.dossiers import MOODLE
from ...classe.tri.sources import TAILLE_MAX
from ...coeur.erreurs import ErreurBataille
from ...devoir.sujet import est_un_outil
from ...outils.fichiers import NUMERO_DE_COPIE
from ...outils.lecteur import MEGAOCTET, decoder, normaliser
from ...reunion import carnet
from ...verification.source.carnets import mettre_a_plat
from ...verification.source.programme import FICHIERS_MAX
from .. import fichiers_en_memoire
from ..fichiers_en_memoire import depuis_base64, en_base64, en_zip

Fichier = Dict[str, str]
Choix = Dict[str, object]

TEXTE_MAX = 5 * MEGAOCTET
_AFFICHAGES = (".txt", ".log", ".out")
_TEXTES = (".py", ".pyw", ".md", ".csv", *_AFFICHAGES)
_COPIE = re.compile(NUMERO_DE_COPIE + r"(?=\.\w+$)")


def ouvrir(depot: str) -> list[Fichier]:
    """Les fichiers déposés, sortis de leurs zips et du dossier qui les contient tous."""
    contenus = _deballer(Path(depot))
    if not contenus:
        raise ErreurBataille("ce dépôt ne contient aucun fichier de votre projet")
    racine = PurePosixPath()
    if any(_est_un_programme(chemin.name) for chemin in contenus):  # « images/ » reste un dossier
        racine = PurePosixPath(commonpath([chemin.parent for chemin in contenus]))
    return lire({str(c.relative_to(racine)): octets for c, octets in contenus.items()}, racine.name)


def lire(contenus: Mapping[str, bytes], dossier: str = "") -> list[Fichier]:
    """Ces fichiers, et les modules qu'écrivent leurs carnets."""
    fichiers: dict[str, Fichier] = {}
    for nom, octets in contenus.items():
        textes = _textes(nom, octets)
        fichiers[nom] = {"nom": nom, "dossier": dossier, "octets": en_base64(octets)}
        if nom in textes:
            fichiers[nom]["texte"] = textes.pop(nom)
        for module, texte in textes.items():
            fichiers.setdefault(module, {"nom": module, "texte": texte})
    return list(fichiers.values())


def proposer(anciens: Sequence[Fichier], nouveaux: Sequence[Fichier]) -> dict[str, object]:
    """Une question, et ce que le projet devient selon la réponse ; un seul choix s'il est sûr."""
    anciens = [f for f in anciens if f.get("texte") != ""]
    depot = _Depot(anciens, nouveaux)
    if menaces := depot.menaces():
        question, choix = _proposer_d_ecraser(depot, menaces)
    elif copies := depot.copies():
        question, choix = _proposer_les_copies(depot, copies)
    elif anciens and (inconnus := depot.programmes_inconnus()):
        question = f"Votre projet n'a pas encore de fichier « {inconnus[0]} »."
        choix = [depot.ajouter(), depot.choix("Remplacer tout le projet", nouveaux, [])]
    elif depot.peut_etre_un_affichage():
        (affichage,) = nouveaux
        question = f"« {affichage['nom']} » est-il ce qu'affiche un programme ?"
        coller: Choix = {"libelle": "Vérifier cet affichage", "colle": affichage["texte"]}
        choix = [coller, depot.ajouter()]
    else:
        question, choix = "", [depot.ajouter()]
    return {"question": question, "choix": choix}


class _Depot:
    """Des fichiers déposés, face à ceux que le projet a déjà."""

    def __init__(self, anciens: Sequence[Fichier], nouveaux: Sequence[Fichier]) -> None:
        self.anciens = anciens
        self.nouveaux = nouveaux
        self.presents = {f["nom"] for f in anciens}
        self.deposes = [f["nom"] for f in nouveaux]

    def menaces(self) -> list[str]:
        """Les noms des fichiers retouchés dans la page dont le dépôt changerait le texte."""
        textes = {f["nom"]: f.get("texte") for f in self.nouveaux}
        return [
            f["nom"]
            for f in self.anciens
            if f["nom"] in textes and textes[f["nom"]] != f.get("texte") and _est_retouche(f)
        ]

    def copies(self) -> list[str]:
        """Les noms comme « jeu (1).py » dont l'original est là ; la plus récente à la fin."""
        connus = {*self.presents, *self.deposes}
        copies = [nom for nom in self.deposes if _COPIE.search(nom) and _original(nom) in connus]
        return sorted(copies, key=lambda nom: (len(nom), nom))

    def programmes_inconnus(self) -> list[str]:
        return [nom for nom in self.deposes if _est_un_programme(nom) and nom not in self.presents]

    def peut_etre_un_affichage(self) -> bool:
        if len(self.deposes) != 1:
            return False
        (nom,) = self.deposes
        return nom.lower().endswith(_AFFICHAGES) and nom not in self.presents

    def choix(self, libelle: str, recus: Sequence[Fichier], gardes: Sequence[Fichier]) -> Choix:
        """Une réponse, et le projet qu'elle donne : un fichier reçu remplace son homonyme."""
        fichiers = {f["nom"]: f for f in [*gardes, *recus]}
        verifier = any(map(_est_un_programme, self.deposes))
        return {"libelle": libelle, "fichiers": list(fichiers.values()), "verifier": verifier}

    def ajouter(self) -> Choix:
        return self.choix("Ajouter au projet", self.nouveaux, self.anciens)


def _proposer_d_ecraser(depot: _Depot, menaces: list[str]) -> tuple[str, list[Choix]]:
    choix = [depot.choix(f"Remplacer {', '.join(menaces)}", depot.nouveaux, depot.anciens)]
    if absents := [f for f in depot.nouveaux if f["nom"] not in depot.presents]:
        choix.append(depot.choix("N'ajouter que les nouveaux fichiers", absents, depot.anciens))
    return "Ce dépôt remplace du texte écrit ici, qui restera dans « Versions… ».", choix


def _proposer_les_copies(depot: _Depot, copies: list[str]) -> tuple[str, list[Choix]]:
    par_nom = {f["nom"]: f for f in depot.nouveaux}
    recus = [f for f in depot.nouveaux if f["nom"] not in copies]
    recus += [{**par_nom[nom], "nom": _original(nom)} for nom in copies]  # la dernière l'emporte
    originaux = ", ".join(sorted({_original(nom) for nom in copies}))
    choix = [depot.choix(f"Remplacer {originaux}", recus, depot.anciens), depot.ajouter()]
    return f"« {copies[-1]} » ressemble à une autre version d'un de vos fichiers.", choix


def _original(nom: str) -> str:
    """« jeu.py », pour « jeu (1).py »."""
    return _COPIE.sub("", nom)


def renumeroter(fichiers: Sequence[Fichier]) -> list[Fichier]:
    """Les mêmes, où le texte de chaque carnet est celui dont le verdict comptera les lignes."""
    octets = contenus(fichiers)
    return [
        {**f, "octets": en_base64(octets[nom]), "texte": _textes(nom, octets[nom])[nom]}
        if _est_un_carnet(nom := f["nom"])
        else f
        for f in fichiers
    ]


def contenus(fichiers: Sequence[Fichier]) -> dict[str, bytes]:
    """Les octets de chaque fichier, par nom."""
    textes = {f["nom"]: f["texte"] for f in fichiers if "texte" in f}
    resultat = {}
    for fichier in fichiers:
        nom, octets = fichier["nom"], depuis_base64(fichier.get("octets", ""))
        if _est_un_carnet(nom):
            octets = carnet.retoucher(octets, nom, textes)
        elif "octets" not in fichier:
            octets = textes[nom].encode(errors="replace")
        resultat[nom] = octets
    return resultat


def ecrire(fichiers: Sequence[Fichier]) -> Path:
    """Leur dossier, nommé comme celui d'où ils viennent : un programme peut s'importer ainsi."""
    if not any(_est_un_programme(f["nom"]) and f.get("texte", "").strip() for f in fichiers):
        raise ErreurBataille("écrivez ou déposez d'abord un programme")
    nom = next((f["dossier"] for f in fichiers if f.get("dossier")), "projet")
    return fichiers_en_memoire.ecrire(contenus(fichiers), nom)


def exporter(fichiers: Sequence[Fichier], nom: str | None) -> str:
    """En base 64, le fichier de ce nom ; sans nom, le zip de tous."""
    if nom:
        return en_base64(contenus(fichiers)[nom])
    entrees = [
        ("/".join(map(archives.nom_de_fichier, chemin.split("/"))), octets)
        for chemin, octets in contenus(fichiers).items()
    ]
    return en_base64(en_zip(entrees))


def _deballer(dossier: Path) -> dict[PurePosixPath, bytes]:
    """Le contenu de chaque fichier, sorti de son zip, sans les outils du sujet."""
    fichiers = [
        fichier
        for depose in archives.lister_le_dossier(dossier)
        for fichier in archives.deplier(depose, TAILLE_MAX)
        if fichier.nom
    ]
    _exiger_un_seul_projet(fichiers)
    lus = {PurePosixPath(*map(archives.sans_zip, f.chemin)): f.lire() for f in fichiers}
    return {c: octets for c, octets in lus.items() if not est_un_outil(c.name, octets)}


def _exiger_un_seul_projet(fichiers: Sequence[archives.Fichier]) -> None:
    """Refuse un fichier illisible, les rendus de toute une classe, ou un dépôt trop gros."""
    for fichier in fichiers:
        if fichier.erreur:
            raise ErreurBataille(fichier.erreur)
    if _compter_les_rendus_de_moodle(fichiers) > 1:
        raise ErreurBataille("il y a là plusieurs rendus : voyez « Corriger une classe »")
    if len(fichiers) > FICHIERS_MAX or sum(f.taille for f in fichiers) > TAILLE_MAX:
        limite = f"{FICHIERS_MAX} fichiers et {TAILLE_MAX // MEGAOCTET} Mo"
        raise ErreurBataille(f"un projet ne peut pas dépasser {limite}")


def _compter_les_rendus_de_moodle(fichiers: Sequence[archives.Fichier]) -> int:
    reconnus = [MOODLE.fullmatch(nom) for fichier in fichiers for nom in fichier.chemin]
    return len({(rendu["nom"], rendu["numero"]) for rendu in reconnus if rendu})


def _textes(nom: str, octets: bytes) -> dict[str, str]:
    """Ce qui s'en lit dans l'éditeur, par nom : un carnet peut écrire des modules."""
    if _est_un_carnet(nom):
        return mettre_a_plat(decoder(octets), nom)
    if not nom.lower().endswith(_TEXTES):
        return {}
    if len(octets) > TEXTE_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {TEXTE_MAX // MEGAOCTET} Mo")
    if "\0" in (texte := decoder(octets)):
        raise ErreurBataille(f"« {nom} » n'est pas un fichier texte")
    return {nom: normaliser(texte)}


def _est_retouche(fichier: Fichier) -> bool:
    """Vrai si son texte n'existe peut-être que dans la page."""
    if "octets" not in fichier:
        return True
    nom, octets = fichier["nom"], depuis_base64(fichier["octets"])
    return _est_un_carnet(nom) and _textes(nom, octets)[nom] != fichier.get("texte")


def _est_un_programme(nom: str) -> bool:
    return nom.lower().endswith(archives.PROGRAMMES)


def _est_un_carnet(nom: str) -> bool:
    return nom.lower().endswith(".ipynb")
