"""Une classe ouverte dans la page : ce qu'il reste à y vérifier, et où elle est enregistrée."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from ...classe import sauvegarde
from ...classe.classe import Classe
from ...classe.questions import AJOUTER, REMPLACER, Question
from ...classe.verifications import Verifications

SANS_NOM = "Nouvelle classe"


class ClasseOuverte:
    def __init__(self, classe: Classe) -> None:
        self.id = os.urandom(4).hex()  # deux copies d'une classe peuvent être ouvertes
        self.enregistree = ""  # la signature qu'elle avait alors
        self.lieu = ""  # où et quand, en une phrase
        self.migree = False  # une ancienne page en a laissé une copie, en clair
        self.a_choisi_son_devoir = False  # même si c'est celui d'origine
        self.prendre(classe)

    def prendre(self, classe: Classe) -> None:
        self.classe, self.verifications = classe, Verifications(classe)
        self.verifications.oublier_l_inutile()
        self._signer_les_resultats()

    @contextmanager
    def changer(self) -> Iterator[Classe]:
        """Après une erreur ou une question, elle redevient ce qu'elle était."""
        classe, description = self.classe, sauvegarde.decrire(self.classe)
        try:
            yield classe
        except BaseException:
            classe = sauvegarde.relire(description, classe.contenus)
            classe.resultats = self.classe.resultats
            raise
        finally:
            self.prendre(classe)

    def retenir(self, cle: str, resultat: object) -> None:
        """None fait oublier le résultat."""
        self.classe.resultats.pop(cle, None)
        if resultat is not None:
            self.classe.resultats[cle] = resultat
        self._signer_les_resultats()

    def _signer_les_resultats(self) -> None:
        self._resultats = _signer(json.dumps(self.classe.resultats, sort_keys=True))

    @property
    def nom(self) -> str:
        return self.classe.nom.strip() or SANS_NOM

    @property
    def est_vide(self) -> bool:
        return not (self.est_commencee or self.classe.fournis or self.classe.devoir_emballe)

    @property
    def est_commencee(self) -> bool:
        return bool(self.classe.eleves or self.classe.rendus)

    @property
    def attend_son_devoir(self) -> bool:
        """Vrai si elle prendra celui de la page, avec ses premiers rendus ou sa liste."""
        return not (self.est_commencee or self.a_choisi_son_devoir or self.classe.devoir_emballe)

    @property
    def signature(self) -> str:
        return _signer(sauvegarde.decrire(self.classe) + self._resultats)

    def _est_enregistree(self, description: str) -> bool:
        """`description` est celle de la classe, telle qu'elle est maintenant."""
        return self.est_vide or self.enregistree == _signer(description + self._resultats)

    def verifier_qu_elle_est_dans(self, copie: ClasseOuverte, fichier: str) -> None:
        """Pose une question si cette copie, venue de ce fichier, n'a pas tout ce qu'elle a."""
        plus_ancienne = copie.classe.decisions < self.classe.decisions
        enregistree = self._est_enregistree(sauvegarde.decrire(self.classe))
        if self.signature == copie.signature or (enregistree and not plus_ancienne):
            return
        self.classe.contenus.update(copie.classe.contenus)  # elle a pu perdre les siens
        self.prendre(self.classe)
        constat = (
            "en est une version plus ancienne" if plus_ancienne else "en est une autre version"
        )
        raise Question(
            f"« {self.nom} » est déjà ouverte, et « {fichier} » {constat}",
            {AJOUTER: "ouvrir les deux", REMPLACER: "ne garder que celle du fichier"},
        )

    def fiche(self) -> dict[str, object]:
        """Ce que la page garde pour la retrouver. `parties` change avec ce qu'elle garde à part."""
        gardes = sauvegarde.sommes_de(self.classe) & self.classe.contenus.keys()
        description = sauvegarde.decrire(self.classe)
        return {
            "id": self.id,
            "nom": self.nom,
            "vide": self.est_vide,
            "a_jour": self._est_enregistree(description),
            "enregistree": self.enregistree,
            "lieu": self.lieu,
            "migree": self.migree,
            "description": description,
            "parties": {
                "fichiers": _signer(self.id + " ".join(sorted(gardes))),
                "resultats": _signer(self.id + self._resultats),
            },
        }


def _signer(texte: str) -> str:
    return sha256(texte.encode()).hexdigest()[:16]
