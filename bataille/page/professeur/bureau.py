"""« Corriger une classe » : les questions que la page pose à Python.

Un interpréteur tient les classes, sans exécuter aucun programme : chacun tourne dans un autre, qui
ne reçoit que lui. Après chaque changement, la page demande à `montrer` ce qu'elle doit afficher.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Callable

from ...bac_a_sable.rendu import arguments_pour
from ...classe import decisions, libelles, sauvegarde
from ...classe.archives import distinguer, nom_de_fichier
from ...classe.classe import Classe
from ...classe.correction import Correction
from ...classe.criteres import criteres_connus
from ...classe.fichiers import NOTES
from ...classe.gabarit import Page
from ...classe.listes import donner_la_liste, lire_la_liste
from ...classe.notes import maximum_de
from ...classe.questions import AJOUTER, D_AUTRES, LES_MEMES, REMPLACER, Question
from ...classe.reception import changer_les_fournis, fournir
from ...classe.verifications import SAUTE
from ...classe.vues import champs
from ...classe.vues.ensemble import Ensemble
from ...classe.vues.pages import A_IMPRIMER, Documents
from ...coeur.erreurs import ErreurBataille
from ...devoir.transport import emballer
from ...outils.francais import en_francais
from ..fichiers_en_memoire import joindre
from . import ancienne_classe, devoirs, gestes, sorties
from .classe_ouverte import ClasseOuverte
from .depot import Depot, parmi, source_de
from .devoir_depose import devoir_depose

AUTRE_CLASSE = "autre-classe"  # la réponse que la page ajoute à celles d'une question


class Bureau:
    def __init__(self) -> None:
        self.ouvertes: dict[str, ClasseOuverte] = {}
        self.avis: list[str] = []  # sur ce qui vient d'être déposé
        self.sortie = ""  # la dernière : ce qui lui manque reste affiché, tant que c'est vrai
        self.prepare = devoirs.DevoirPrepare()
        self._passer_a(ClasseOuverte(Classe()))

    @property
    def classe(self) -> Classe:
        return self.courante.classe

    def montrer(self) -> dict[str, object]:
        classe, verifications = self.classe, self.courante.verifications
        correction = Correction(verifications)
        commencee = self.courante.est_commencee
        blocs = Ensemble(Documents(correction), avec_saisie=True).blocs()
        reserves = sorties.reserves(correction, self.sortie) if self.sortie else []
        return {
            "fiches": [ouverte.fiche() for ouverte in self.ouvertes.values()],
            "courante": self.courante.id,
            "blocs": list(blocs) if commencee else [],
            "champs": champs.contenus(correction),
            "devoir": devoirs.montrer(self.courante, self.prepare),
            "a_accepter": any(ligne.a_accepter for ligne in correction.lignes),
            "bilan": libelles.bilan(correction) if commencee else "",
            "avis": [*self.avis, *reserves],
            "a_relire": bool(correction.examens) and not classe.resultats,
            "maximum": en_francais(maximum_de(classe.echelle)),
            "mentions": classe.echelle.mentions,
            "moodle": bool(classe.formulaire),
            "fournis": [fichier.adresse for fichier in classe.fournis],
            "programmes": list(verifications.a_verifier()),
            "rapports": list(verifications.a_lire()),
        }

    # Les classes

    def creer(self) -> None:
        self._passer_a(ClasseOuverte(Classe()))

    def choisir(self, identifiant: str) -> None:
        self._passer_a(self.ouvertes[identifiant])

    def fermer(self) -> None:
        del self.ouvertes[self.courante.id]
        self._passer_a(next(iter(self.ouvertes.values()), None) or ClasseOuverte(Classe()))

    def _passer_a(self, ouverte: ClasseOuverte) -> None:
        self.ouvertes = {i: autre for i, autre in self.ouvertes.items() if not autre.est_vide}
        self.ouvertes[ouverte.id] = self.courante = ouverte
        self.avis, self.sortie = [], ""

    def enregistrer(self, identifiant: str) -> dict[str, object]:
        """Le fichier de cette classe, et la signature à redonner une fois qu'il est écrit."""
        ouverte = self.ouvertes[identifiant]
        nom = nom_de_fichier(ouverte.nom) + sauvegarde.EXTENSION
        fichier = joindre(nom, lambda flux: sauvegarde.ecrire(ouverte.classe, flux))
        return {**fichier, "signature": ouverte.signature}

    def noter_l_enregistrement(self, identifiant: str, signature: str, lieu: str) -> None:
        ouverte = self.ouvertes[identifiant]
        ouverte.enregistree, ouverte.lieu, ouverte.migree = signature, lieu, False

    def partie(self, identifiant: str, nom: str) -> dict[str, object]:
        """L'une des `parties` d'une fiche."""
        if nom == "fichiers":
            return self.enregistrer(identifiant)
        resultats = json.dumps(self.ouvertes[identifiant].classe.resultats).encode()
        return joindre(nom, lambda flux: flux.write(resultats))

    def reprendre(self, dossier: str, fiche: Mapping[str, Any]) -> None:
        """Rouvre une classe après un rechargement. Ses `parties` sont dans ce dossier, sauf si un
        autre fichier HTML les a effacées."""
        fichiers, resultats = Path(dossier, "fichiers"), Path(dossier, "resultats")
        gardee = sauvegarde.lire(fichiers.open("rb"), "") if fichiers.exists() else Classe()
        classe = sauvegarde.relire(fiche["description"], gardee.contenus)
        classe.resultats = json.loads(resultats.read_bytes()) if resultats.exists() else {}
        ouverte = ClasseOuverte(classe)
        ouverte.id, ouverte.migree = fiche["id"], fiche["migree"]
        ouverte.enregistree, ouverte.lieu = fiche["enregistree"], fiche["lieu"]
        self._passer_a(ouverte)

    def migrer(self, depots: Sequence[Any], memoire: Any, saisies: Any) -> None:
        self._passer_a(ClasseOuverte(ancienne_classe.refaire(depots, memoire, saisies)))
        self.courante.migree = True

    # Le devoir

    def preparer(self, emballe: str, refus: str) -> None:
        """Celui que prendra une nouvelle classe."""
        self.prepare = devoirs.DevoirPrepare(emballe, refus)

    def devoir(self) -> str:
        return devoirs.en_vigueur(self.courante, self.prepare)

    def modifier_le_devoir(self, identifiant: str, emballe: str) -> list[str]:
        """Rend les critères pour lesquels il faut demander s'ils ont changé de nom."""
        if identifiant not in self.ouvertes:
            raise ErreurBataille("cette classe n'est plus ouverte : son devoir n'a pas changé")
        self.choisir(identifiant)
        self.avis, partis = devoirs.modifier(self.courante, emballe)
        return partis

    def reporter_les_points(self, critere: str, reponse: str = "") -> None:
        devoirs.reporter_les_points(self.classe, critere, reponse)

    # Ce qui entre dans une classe

    def situer(self, dossier: str) -> str:
        """Le dossier où la page vient de mettre un dépôt."""
        return dossier

    def recevoir(self, dossier: str, *reponses: str) -> dict[str, object]:
        """Rend les `noms` d'une liste, s'il y en avait une, pour que le professeur les relise."""
        chemins = sorted(Path(dossier).iterdir())
        classes = [chemin for chemin in chemins if chemin.suffix.lower() == sauvegarde.EXTENSION]
        if classes and len(classes) < len(chemins):
            raise ErreurBataille("déposez d'abord le fichier de la classe, puis le reste")
        for chemin in classes:
            self._ouvrir(chemin, parmi(reponses, REMPLACER, AJOUTER))
        if classes:
            return {}
        if devoir := devoir_depose(Path(dossier), reponses):
            self.modifier_le_devoir(self.courante.id, emballer(devoir))
            return {}
        depot = Depot(Path(dossier), criteres_connus(self.classe))
        self._changer(lambda classe: depot.donner(classe, reponses), reponses)
        return {"noms": "\n".join(depot.noms)}

    def _ouvrir(self, chemin: Path, reponse: str) -> None:
        ouverte = ClasseOuverte(sauvegarde.lire(chemin.open("rb"), chemin.name))
        ouverte.classe.nom = ouverte.classe.nom or chemin.stem
        ouverte.a_choisi_son_devoir = True
        memes = [
            autre for autre in self.ouvertes.values() if autre.classe.cle == ouverte.classe.cle
        ]
        if memes and reponse != AJOUTER:
            if not reponse:
                memes[0].verifier_qu_elle_est_dans(ouverte, chemin.name)
            del self.ouvertes[memes[0].id]
        self._distinguer(ouverte)
        ouverte.enregistree, ouverte.lieu = ouverte.signature, f"dans « {chemin.name} »"
        self._passer_a(ouverte)

    def _distinguer(self, ouverte: ClasseOuverte) -> None:
        """Deux classes du même nom se confondraient, et iraient dans le même fichier."""
        autres = {autre.nom.lower() for autre in self.ouvertes.values() if autre is not ouverte}
        if ouverte.classe.nom:
            ouverte.classe.nom = distinguer(ouverte.classe.nom, autres)

    def _changer(self, donner: Callable[[Classe], list[str]], reponses: Sequence[str]) -> None:
        """`donner` change une classe, et rend ce qu'il faut en dire."""
        ouverte = ClasseOuverte(Classe()) if AUTRE_CLASSE in reponses else self.courante
        with devoirs.commencer(ouverte, self.prepare) as classe:
            avis = donner(classe)
        self._distinguer(ouverte)
        self._passer_a(ouverte)
        self.avis = avis

    def liste(self) -> str:
        """Les noms de la liste, un par ligne. Grâce à son numéro, un homonyme peut y bouger."""
        return "\n".join(map(self.classe.nom_de, self.classe.inscrits))

    def inscrire(self, texte: str, *reponses: str) -> None:
        def donner(classe: Classe) -> list[str]:
            noms = lire_la_liste(texte.encode(), "la liste")
            donner_la_liste(classe, noms, parmi(reponses, REMPLACER, AJOUTER))
            return []

        self._changer(donner, reponses)

    def fournir(self, dossier: str) -> None:
        with self.courante.changer() as classe:
            fournir(classe, source_de(Path(dossier)).fichiers)

    def retirer_le_fourni(self, adresse: str) -> None:
        with self.courante.changer() as classe:
            changer_les_fournis(classe, [f for f in classe.fournis if f.adresse != adresse])

    # Ce que le professeur décide

    def saisir(self, identifiant: str, cible: str, champ: str, texte: str) -> None:
        gestes.saisir(self.ouvertes[identifiant].classe, cible, champ, texte)
        self.avis = []

    def confirmer(self, cible: str) -> None:
        decisions.confirmer(self.classe, gestes.saisie_de(self.classe, cible))

    def accepter(self, cible: str, champ: str) -> None:
        gestes.accepter(self._correction(), cible, champ)

    def proposer(self, rendu: int, rapport: str) -> dict[str, object]:
        return gestes.proposer(self.classe, rendu, rapport)

    def attribuer(
        self, rendu: int, rapport: str, choix: Mapping[str, Any], reponse: str = ""
    ) -> None:
        with self.courante.changer() as classe:
            gestes.attribuer(classe, rendu, rapport, choix, reponse)
        self.avis = []

    def nom_de(self, eleve: int) -> str:
        return self.classe.eleve(eleve).nom

    def renommer(self, eleve: int, nom: str) -> None:
        with self.courante.changer() as classe:
            decisions.renommer(classe, classe.eleve(eleve), nom)

    # Les vérifications

    def extraire(self, cle: str) -> list[object] | None:
        """Les arguments d'`examiner` pour ce programme, s'il attend encore."""
        programme = self.courante.verifications.a_verifier().get(cle)
        if not programme:
            return None
        return arguments_pour(programme.dossier, programme.contenus(), programme.devoir)

    def lire_un_pdf(self, cle: str) -> object:
        document = self.courante.verifications.a_lire().get(cle)
        return document.lire() if document else None

    def retenir(self, identifiant: str, cle: str, resultat: object) -> None:
        if identifiant in self.ouvertes:  # elle a pu être fermée pendant la vérification
            self.ouvertes[identifiant].retenir(cle, resultat)

    def sauter(self, cle: str) -> None:
        self.courante.retenir(cle, {"erreur": SAUTE})

    # Ce qui en sort

    def document(self, chemin: str) -> dict[str, object]:
        """Une page, ou un rapport."""
        contenu = Documents(self._correction()).contenus[chemin]()
        if chemin == A_IMPRIMER:
            self.avis, self.sortie = [], chemin
        if isinstance(contenu, Page):
            return contenu._asdict()
        return joindre(" - ".join(chemin.split("/")[1:]), lambda flux: flux.write(contenu))

    def exporter(self, nom: str) -> dict[str, object]:
        contenu = sorties.contenu(self._correction(), nom)
        self.avis, self.sortie = [], nom
        return joindre(nom, lambda flux: flux.write(contenu))

    def copier(self, avec_les_noms: bool) -> str:
        self.avis, self.sortie = [], NOTES
        return sorties.a_coller(self._correction(), avec_les_noms)

    def _correction(self) -> Correction:
        return Correction(self.courante.verifications)


def poser(question: Question) -> dict[str, object]:
    """La page reposera la sienne, avec celle de ces `reponses` que le professeur aura prise."""
    reponses = list(question.reponses.items())
    autre = (AUTRE_CLASSE, "c'est une autre classe : l'ouvrir à côté")
    if question.autre_classe:
        reponses.insert(0, autre)
    elif question.reponses == {**LES_MEMES, **D_AUTRES}:
        reponses.append(autre)
    return {"question": str(question), "reponses": reponses}
