"""Le dossier d'une correction. On n'y remplace et n'y efface que ce qu'on y a écrit, intact."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Callable, MutableMapping

from ..outils.fichiers import dire_la_mise_de_cote, remplacer_en_gardant, remplacer_fichier
from .archives import FEUILLE, MEMOIRE, distinguer

ANCIENS = "anciens"


class Memoire(MutableMapping[str, Any]):
    """Un fichier JSON par clé. Celui qui est abîmé est tenu pour absent."""

    def __init__(self, dossier: Path) -> None:
        self.dossier = dossier
        self.lues: dict[str, Any] = {}

    def __getitem__(self, cle: str) -> Any:
        if cle not in self.lues:
            try:
                self.lues[cle] = json.loads((self.dossier / f"{cle}.json").read_bytes())
            except (OSError, ValueError):
                raise KeyError(cle) from None
        return self.lues[cle]

    def __setitem__(self, cle: str, valeur: Any) -> None:
        self.dossier.mkdir(parents=True, exist_ok=True)
        remplacer_fichier(str(self.dossier / f"{cle}.json"), json.dumps(valeur).encode())
        self.lues[cle] = valeur

    def __delitem__(self, cle: str) -> None:
        (self.dossier / f"{cle}.json").unlink()
        self.lues.pop(cle, None)

    def __iter__(self) -> Iterator[str]:
        return (chemin.stem for chemin in self.dossier.glob("*.json"))

    def __len__(self) -> int:
        return sum(1 for _cle in self)


class Dossier:
    def __init__(self, racine: Path, signaler: Callable[[str], object]) -> None:
        self.racine, self.signaler = racine, signaler
        self.memoire = Memoire(racine / MEMOIRE)
        self.anciens: dict[str, str] = self.memoire.get("fichiers", {})  # leurs sommes, par chemin
        # Une commande tuée n'a pas pu dire ce qu'elle a écrit : son journal le dit.
        self._journal = racine / MEMOIRE / "journal.txt"
        annonces = self._journal.read_text("utf-8", "replace") if self._journal.exists() else ""
        for somme, _espace, chemin in (ligne.partition(" ") for ligne in annonces.split("\n")):
            if (racine / chemin).is_file() and _somme((racine / chemin).read_bytes()) == somme:
                self.anciens[chemin] = somme
        self.ecrits: dict[str, str] = {}
        self._raison_de_garder_la_feuille = ""

    def garder_la_feuille(self, raison: str) -> None:
        """Elle sera mise de côté au moment d'être refaite."""
        self._raison_de_garder_la_feuille = raison

    def ecrire(self, chemin: str, contenu: bytes) -> None:
        """Une retouche reste en place tant que rien d'autre ne change."""
        cible = self.racine / chemin
        cible.parent.mkdir(parents=True, exist_ok=True)
        if cible.is_file() and cible.read_bytes() == contenu:
            pass  # il est à jour
        elif cible.is_file() and chemin != FEUILLE and self.anciens.get(chemin) == _somme(contenu):
            pass  # le professeur a retouché ce qu'on écrirait
        elif cible.is_file() and self._est_a_garder(chemin):
            self._annoncer(chemin, contenu)
            remplacer_en_gardant(str(cible), contenu, partial(self._dire_ou_il_est, chemin))
        else:
            self._annoncer(chemin, contenu)
            remplacer_fichier(str(cible), contenu)
        self.ecrits[chemin] = _somme(contenu)

    def _annoncer(self, chemin: str, contenu: bytes) -> None:
        self._journal.parent.mkdir(exist_ok=True)
        with self._journal.open("a", encoding="utf-8") as journal:
            journal.write(f"{_somme(contenu)} {chemin}\n")

    def conserver(self, *chemins: str) -> bool:
        """Laisse en place ces fichiers, sans les refaire. Vrai s'il y en a."""
        presents = [c for c in chemins if c in self.anciens and (self.racine / c).exists()]
        self.ecrits.update({chemin: self.anciens[chemin] for chemin in presents})
        return bool(presents)

    def ranger(self, complet: bool) -> None:
        """Note ce qui est écrit et, si tout l'a été, ôte ce qui ne correspond plus à rien."""
        restes = {c: somme for c, somme in self.anciens.items() if c not in self.ecrits}
        if complet:
            for chemin in restes:
                self._oter(chemin)
        self.anciens, self.ecrits = {**({} if complet else restes), **self.ecrits}, {}
        self.memoire["fichiers"] = self.anciens
        if complet:
            self._journal.unlink(missing_ok=True)

    def _oter(self, chemin: str) -> None:
        cible = self.racine / chemin
        if ".." in Path(chemin).parts or Path(chemin).is_absolute() or not cible.is_file():
            return
        if self.est_intact(chemin):
            cible.unlink()
        else:
            self._archiver(chemin)
        with suppress(OSError):  # il n'est pas vide
            cible.parent.rmdir()

    def est_intact(self, chemin: str) -> bool:
        """Vrai s'il est tel que nous l'avons écrit."""
        cible = self.racine / chemin
        return cible.is_file() and _somme(cible.read_bytes()) == self.anciens.get(chemin)

    def est_retouche(self, chemin: str) -> bool:
        """Vrai si `ecrire` vient de laisser en place la version du professeur."""
        ecrit = self.ecrits.get(chemin) or self.anciens.get(chemin)
        return _somme((self.racine / chemin).read_bytes()) != ecrit

    def _est_a_garder(self, chemin: str) -> bool:
        """Vrai s'il n'est pas tel que nous l'avons écrit, sauf une feuille reprise en entier."""
        if chemin == FEUILLE:
            return bool(self._raison_de_garder_la_feuille)
        return not self.est_intact(chemin)

    def _dire_ou_il_est(self, chemin: str, voisin: str) -> None:
        raison = self._raison_de_garder_la_feuille
        if chemin == FEUILLE and raison:
            self.signaler(f"La feuille précédente est gardée dans « {voisin} » : {raison}.")
        elif chemin in self.anciens:
            self.signaler(
                f"« {self.racine / chemin} » a été refait, sans vos retouches : elles sont "
                f"gardées dans « {voisin} »."
            )
        else:
            self.signaler(dire_la_mise_de_cote(str(self.racine / chemin), voisin))

    def _archiver(self, chemin: str) -> None:
        cible, place = self.racine / chemin, self._libre(self.racine / ANCIENS / chemin)
        place.parent.mkdir(parents=True, exist_ok=True)
        cible.rename(place)
        self.signaler(f"« {cible} » ne sert plus : vos retouches sont gardées dans « {place} ».")

    def _libre(self, chemin: Path) -> Path:
        voisins = {voisin.stem.lower() for voisin in chemin.parent.glob(f"*{chemin.suffix}")}
        return chemin.with_name(distinguer(chemin.stem, voisins) + chemin.suffix)


def _somme(contenu: bytes) -> str:
    return sha256(contenu).hexdigest()
