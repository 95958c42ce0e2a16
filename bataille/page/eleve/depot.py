"""Des fichiers déposés, face à ceux de l'élève : à qui ils sont, et ce qu'ils remplaceraient."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from ...classe.archives import RAPPORTS
from ...classe.fiche_du_groupe import NOM_DE_LA_FICHE, FicheDuGroupe, lire_la_fiche
from ...classe.noms import formes, mots_simples
from ...coeur.erreurs import ErreurBataille
from ...outils.fichiers import NUMERO_DE_COPIE
from ...rapport.dossier import IMAGES
from ...reunion.tri import nom_libre
from ..fichiers_en_memoire import depuis_base64
from .projet import AFFICHAGES, RAPPORT, Fichier, est_un_carnet, est_un_programme, extension_de
from .signature import partenaire_qui_signe
from .travail import Travail

_IMAGES = (*IMAGES, ".bmp", ".heic")
_COPIE = re.compile(NUMERO_DE_COPIE + r"(?=\.\w+$)")


def separer_la_fiche(recus: Sequence[Fichier]) -> tuple[FicheDuGroupe | None, list[Fichier]]:
    """Celle de ce dépôt, et ses autres fichiers."""
    fiches, fichiers = [], []
    for fichier in recus:
        a_son_nom = PurePosixPath(fichier["nom"]).name == NOM_DE_LA_FICHE
        if a_son_nom and (fiche := lire_la_fiche(depuis_base64(fichier["octets"]))):
            fiches.append(fiche)
        else:
            fichiers.append(fichier)
    if len(fiches) > 1:
        raise ErreurBataille("il y a là plusieurs zips d'élèves : ouvrez-les un par un")
    return (fiches[0] if fiches else None), fichiers


def meme_eleve(un: str, autre: str) -> bool:
    return bool(formes(un) & formes(autre))


def meme_contenu(un: Fichier, autre: Fichier) -> bool:
    if est_un_carnet(un["nom"]) or "texte" not in un:  # son texte n'a que les cellules de code
        return un.get("octets") == autre.get("octets") and un.get("texte") == autre.get("texte")
    return bool(un["texte"] == autre.get("texte"))


def nom_a_cote(nom: str, proprietaire: str, fichiers: Iterable[Fichier]) -> str:
    """Ce nom ou, s'il est pris, « jeu_hugo.py » ou « jeu_2.py »."""
    pris = [fichier["nom"] for fichier in fichiers]
    if nom_libre(nom, pris) == nom:
        return nom
    chemin = PurePosixPath(nom)
    radical = "_".join([chemin.stem, *mots_simples(proprietaire)[:1]])
    return nom_libre(str(chemin.with_name(radical + chemin.suffix)), pris)


class Depot:
    def __init__(
        self, travail: Travail, fichiers: Sequence[Fichier], fiche: FicheDuGroupe | None
    ) -> None:
        self.travail, self.fichiers, self.fiche = travail, fichiers, fiche
        self.programmes = [f for f in fichiers if est_un_programme(f["nom"])]
        self.partenaire = self._partenaire()
        a_un_rapport = any(_est_un_rapport(f["nom"]) for f in fichiers)
        # Le code et le rapport de quelqu'un : le second ne suit pas le premier sans qu'on le dise.
        self.est_complet = bool(fiche or (self.programmes and a_un_rapport))

    def _partenaire(self) -> str:
        """L'autre élève dont c'est le travail, d'après sa fiche ou son rapport ; sinon rien."""
        moi = self.travail.fiche
        if self.fiche:
            return "" if moi and meme_eleve(moi.eleve, self.fiche.eleve) else self.fiche.eleve
        if not moi:
            return ""
        rapports = [f for f in self.fichiers if _est_un_rapport(f["nom"])]
        return partenaire_qui_signe(rapports[0], moi) if rapports else ""

    def du_groupe(self) -> list[Fichier]:
        """Le code et ses données, sans le rapport ni les images que le code n'ouvre pas."""
        code = "".join(programme["texte"] for programme in self.programmes).lower()
        images_du_rapport = [extension for extension in _IMAGES if extension not in code]
        return [
            fichier
            for fichier in self.fichiers
            if extension_de(fichier["nom"]) not in (".md", *RAPPORTS, *images_du_rapport)
        ]

    def a_prendre(self) -> list[Fichier]:
        """Ceux qui peuvent rejoindre le projet, et qu'il n'a pas déjà."""
        fichiers = self.du_groupe() if self.est_complet or self.partenaire else self.fichiers
        return [fichier for fichier in fichiers if not self.est_deja_la(fichier)]

    def est_deja_la(self, fichier: Fichier) -> bool:
        mien = self.travail.trouver(fichier["nom"])
        return bool(mien and meme_contenu(mien, fichier))

    def place_de(self, fichier: Fichier) -> str:
        """Le nom du fichier dont il semble être une autre version ; à défaut, le sien."""
        nom = fichier["nom"]
        mien = self.travail.trouver(nom) or self.travail.trouver(_original(nom))
        if mien:
            return str(mien["nom"])
        if _original(nom) in [autre["nom"] for autre in self.fichiers if autre is not fichier]:
            return _original(nom)
        mes_pdf = [f["nom"] for f in self.travail.fichiers if extension_de(f["nom"]) == ".pdf"]
        return str(mes_pdf[0] if mes_pdf and extension_de(nom) == ".pdf" else nom)

    def menaces(self) -> list[str]:
        """Les noms des fichiers dont le contenu partirait, si chacun prenait sa place."""
        menaces = []
        for fichier in self.a_prendre():
            place = self.place_de(fichier)
            mien = self.travail.trouver(place)
            if place != fichier["nom"] or (mien and not self.travail.est_intact(mien)):
                menaces.append(place)
        return list(dict.fromkeys(menaces))

    def programmes_inconnus(self) -> list[str]:
        return [f["nom"] for f in self.programmes if not self.travail.trouver(self.place_de(f))]

    def contient_tout_le_travail(self) -> bool:
        """Vrai si l'élève ne perd rien à le prendre à la place de son projet."""
        siens = {fichier["nom"]: fichier for fichier in self.fichiers}
        return all(
            self.travail.est_intact(mien) or meme_contenu(mien, siens.get(mien["nom"], {}))
            for mien in self.travail.fichiers
        )

    def est_plus_recent(self) -> bool | None:
        """Vrai s'il a été modifié après le travail de la page ; None faute de dates."""
        sienne, mienne = (
            max((fichier.get("date", 0) for fichier in fichiers), default=0)
            for fichiers in (self.fichiers, self.travail.fichiers)
        )
        return bool(sienne > mienne) if sienne and mienne else None

    def peut_etre_un_affichage(self) -> bool:
        if len(self.fichiers) != 1:
            return False
        nom = self.fichiers[0]["nom"]
        return extension_de(nom) in AFFICHAGES and not self.travail.trouver(nom)


def _est_un_rapport(nom: str) -> bool:
    return _original(nom) == RAPPORT or extension_de(nom) in RAPPORTS


def _original(nom: str) -> str:
    """« jeu.py », pour « jeu (1).py »."""
    return _COPIE.sub("", nom)
