"""Une classe et son dossier de correction : ce qu'on y relit, et ce qu'on y écrit."""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import dire_la_mise_de_cote, remplacer_en_gardant, remplacer_fichier
from ..outils.francais import lister
from . import migration, sauvegarde, tableur
from .archives import FEUILLE, lire
from .classe import Classe
from .correction import Correction
from .criteres import criteres_connus
from .dossier import Dossier
from .feuille.colonnes import a_des_notes, est_la_notre, lire_la_feuille
from .feuille.lecture import relire
from .fichiers import ENSEMBLE, NOTES, fichiers
from .moodle import envoi
from .vues.pages import A_IMPRIMER, RETOURS, Documents

CLASSE = f"classe{sauvegarde.EXTENSION}"
_ILLISIBLE = "elle est illisible, et rien n'en est repris"


class Enregistrement:
    def __init__(self, dossier: Dossier, fichier: Path | None) -> None:
        """`fichier` : celui de la classe, si le professeur le nomme. Le dossier s'en souvient."""
        self.dossier, self.est_nommee = dossier, fichier is not None
        self._etat: dict[str, str] = dict(dossier.memoire.get("classe", {}))
        dernier = dossier.racine / self._etat.get("fichier", CLASSE)
        self.fichier = fichier or Path(os.path.normpath(dernier))
        self._lu = b""  # ce que contenait ce fichier
        self._feuille_lue = b""

    def ouvrir(self) -> Classe | None:
        """None si le dossier n'a pas encore de classe."""
        if not self.fichier.exists():
            if self._etat.get("fichier", CLASSE) == CLASSE:
                return None
            raise ErreurBataille(
                f"la classe de ce dossier était dans « {self.fichier} », qui n'y est plus : "
                "nommez son fichier, ou prenez un autre dossier (-o)"
            )
        self._lu = lire(self.fichier)
        classe = sauvegarde.ouvrir(self._lu, str(self.fichier))
        if self.est_nommee and (
            self._etat.get("cle", classe.cle) != classe.cle or self._est_ancien()
        ):
            raise ErreurBataille(
                f"« {self.dossier.racine} » est le dossier d'une autre classe : prenez-en un "
                "autre (-o)"
            )
        return classe

    def recommencer(self) -> None:
        """Pour une autre classe. Le fichier de celle-ci sera mis de côté, s'il est ici."""
        self.fichier, self._lu = self.dossier.racine / CLASSE, b""

    def _est_ancien(self) -> bool:
        return not self._etat and "identites" in self.dossier.memoire

    def anciens_rendus(self) -> list[migration.AncienRendu]:
        """Ceux d'un dossier de la version 29e8f46, avec ce qu'on a tapé depuis dans sa feuille."""
        if not self._est_ancien():
            return []
        memoire, chemin = self.dossier.memoire, self.dossier.racine / FEUILLE
        saisies = {
            cle: dict(zip(("note", "commentaire", "equipe"), champs))
            for cle, champs in memoire.get("saisies", {}).items()
        }
        anciens = migration.anciens_rendus(
            memoire["identites"], memoire.get("equipes", {}), saisies
        )
        if chemin.exists():
            self._feuille_lue = lire(chemin)
            lisible = _est_lisible(self._feuille_lue)
            raison = "elle est d'une version précédente" if lisible else _ILLISIBLE
            self.dossier.garder_la_feuille(raison)
            if lisible and a_des_notes(self._feuille_lue, FEUILLE):
                feuille = lire_la_feuille(self._feuille_lue, FEUILLE)
                migration.reporter_la_feuille(anciens, feuille, memoire.get("rendus", []))
        return list(anciens.values())

    def anciens_codes(self) -> set[str]:
        """Le texte des programmes que cette version-là avait vérifiés."""
        resultats = [r for r in self.dossier.memoire.values() if isinstance(r, dict)]
        return {texte for resultat in resultats for texte in resultat.get("sources", {}).values()}

    def relire_les_feuilles(self, classe: Classe, reponse: str) -> None:
        """correction.csv, et ses copies en classeur. Celle qui n'a pas changé n'est pas relue."""
        chemin = self.dossier.racine / FEUILLE
        if chemin.exists() and (contenu := lire(chemin)) != self._feuille_lue:
            self._feuille_lue = contenu
            if raison := self._relire_la_feuille(classe, contenu, reponse):
                self.dossier.garder_la_feuille(raison)
        for classeur in filter(Path.exists, map(chemin.with_suffix, tableur.CLASSEURS)):
            self._relire_le_classeur(classe, classeur, reponse)

    def _relire_la_feuille(self, classe: Classe, contenu: bytes, reponse: str) -> str:
        """Rend pourquoi il faut la garder, si une nouvelle ne la remplace pas en tout."""
        if self.dossier.est_intact(FEUILLE) and self._lu:
            return ""
        if not _est_lisible(contenu):
            return _ILLISIBLE
        est_de_nous = FEUILLE in self.dossier.anciens
        if not (a_des_notes if est_de_nous else est_la_notre)(contenu, FEUILLE):
            return "ce n'est pas celle d'une correction"
        return self._reporter(classe, contenu, FEUILLE, reponse)

    def _relire_le_classeur(self, classe: Classe, chemin: Path, reponse: str) -> None:
        contenu = lire(chemin)
        somme = sha256(contenu).hexdigest()
        if self._etat.get(chemin.name) == somme:
            return
        try:
            lire_la_feuille(contenu, chemin.name, criteres_connus(classe))
        except ErreurBataille as erreur:
            self.dossier.signaler(f"« {chemin} » n'est pas lu : {erreur}.")
            return
        self._reporter(classe, contenu, chemin.name, reponse)
        self._etat[chemin.name] = somme

    def _reporter(self, classe: Classe, contenu: bytes, nom: str, reponse: str) -> str:
        feuille = lire_la_feuille(contenu, nom, criteres_connus(classe))
        relecture = relire(classe, feuille, reponse, sure=True)
        for avis in relecture.avis:
            self.dossier.signaler(f"{avis}.")
        if relecture.inconnus and nom != FEUILLE:
            self.dossier.signaler(f"Dans {nom}, {relecture.reste}.")
        return relecture.reste

    def ecrire(self, correction: Correction) -> dict[str, Path]:
        """Rend les principaux fichiers écrits, chacun après son titre."""
        dossier, documents = self.dossier, Documents(correction)
        self._ecrire_la_classe(correction.classe)
        titres = {
            "La vue d'ensemble": dossier.racine / ENSEMBLE,
            "La feuille, où taper notes et commentaires": dossier.racine / FEUILLE,
            "Les notes, dans l'ordre de la liste": dossier.racine / NOTES,
            "Les retours": dossier.racine / RETOURS,
            "Les retours à imprimer": dossier.racine / A_IMPRIMER,
            "La classe, que la page ouvre aussi": self.fichier,
        }
        complet = False
        try:
            for chemin, contenu in fichiers(documents):
                dossier.ecrire(chemin, contenu)
            if correction.classe.formulaire:
                self._ecrire_pour_moodle(documents)
                titres["Pour Moodle, d'abord"] = dossier.racine / envoi.NOTES
                titres["Pour Moodle, ensuite"] = dossier.racine / envoi.RETOURS
            elif dossier.conserver(envoi.NOTES, envoi.RETOURS):
                dossier.signaler("Les fichiers pour Moodle ne sont refaits qu'avec --moodle.")
            complet = True
        finally:
            dossier.ranger(complet)
        retouches = [c for c in documents.retours.values() if dossier.est_retouche(c)]
        if retouches:
            dossier.signaler(f"{A_IMPRIMER} n'a pas vos retouches de {lister(retouches)}.")
        return titres

    def _ecrire_la_classe(self, classe: Classe) -> None:
        """Avant tout le reste : la feuille qui va être refaite y est déjà reportée."""
        racine, chemin = self.dossier.racine, str(self.fichier)
        racine.mkdir(parents=True, exist_ok=True)
        contenu = sauvegarde.en_fichier(classe)
        actuel = lire(self.fichier) if self.fichier.exists() else b""
        if actuel != self._lu:  # c'est une autre classe, ou la page y a écrit entre-temps
            signaler = self.dossier.signaler
            remplacer_en_gardant(
                chemin, contenu, lambda v: signaler(dire_la_mise_de_cote(chemin, v))
            )
        elif actuel != contenu:
            remplacer_fichier(chemin, contenu)
        self._lu = contenu
        meme_disque = self.fichier.resolve().anchor == racine.resolve().anchor
        adresse = os.path.relpath(chemin, racine) if meme_disque else os.path.abspath(chemin)
        self.dossier.memoire["classe"] = {**self._etat, "cle": classe.cle, "fichier": adresse}

    def _ecrire_pour_moodle(self, documents: Documents) -> None:
        """Un retour que le professeur a retouché part avec ses retouches."""
        racine = self.dossier.racine
        retours = {numero: lire(racine / chemin) for numero, chemin in documents.retours.items()}
        pour_moodle, avertissements = envoi.preparer(documents.correction, retours)
        for nom, contenu in pour_moodle.items():
            self.dossier.ecrire(nom, contenu)
        for avertissement in avertissements:
            self.dossier.signaler(f"Moodle. {avertissement}.")
        en_groupe = [
            documents.retours[e.numero] for e in documents.correction.classe.eleves if e.groupe
        ]
        retouches = [chemin for chemin in en_groupe if self.dossier.est_retouche(chemin)]
        if retouches:
            self.dossier.signaler(
                f"{envoi.RETOURS} n'a pas vos retouches de {lister(retouches)} : tout un groupe y "
                "reçoit la même page."
            )


def _est_lisible(feuille: bytes) -> bool:
    """Faux pour ce qui n'est pas même un tableau, comme après une panne de courant."""
    try:
        tableur.lectures(feuille, FEUILLE)
    except ErreurBataille:
        return False
    return True
