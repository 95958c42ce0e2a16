"""Ce qu'il y a à vérifier dans une classe, et ce que l'on en sait déjà. Rien n'est exécuté ici :
chaque résultat est attendu dans `classe.resultats`, sous la clé de son programme ou de son PDF."""

from __future__ import annotations

import io
import sys
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from zipfile import ZipFile

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.sujet import rapport_de_depart
from ..devoir.transport import emballer
from ..outils.extras import est_installe
from ..outils.lecteur import decoder, normaliser
from ..outils.pyz import archiver
from ..verification.resultat import Verification
from ..verification.serialisation import est_provisoire, relire
from . import rapports
from .classe import Classe, Rendu
from .empreintes import empreinte
from .pdf import PdfLu, empreinte_du_texte
from .programmes import Programme, codes_fournis, programme_de
from .rapports import Document
from .ressemblances import Proche, empreinte_fournie, rapprocher

EN_ATTENTE = "pas encore vérifié"
SAUTE = "ce programme n'a pas été vérifié"  # le professeur en a décidé ainsi


class Verifications:
    """À refaire quand les rendus ou le devoir changent ; un résultat de plus n'y oblige pas."""

    def __init__(self, classe: Classe) -> None:
        self.classe = classe
        self.codes: dict[int, Programme] = {}  # par numéro de rendu, comme les deux suivants
        self.erreurs: dict[int, str] = {}
        self.documents: dict[int, list[Document]] = {}
        devoir = _ce_qui_change_un_verdict(classe.devoir)
        for rendu in classe.rendus_actifs:
            self.documents[rendu.numero] = rapports.documents(rendu.rapports, classe.devoir.rapport)
            try:
                if code := self._lire(rendu):
                    self.codes[rendu.numero] = code._replace(devoir=devoir)
            except ErreurBataille as erreur:
                self.erreurs[rendu.numero] = str(erreur)

    def _lire(self, rendu: Rendu) -> Programme | None:
        if rendu.erreur:
            raise ErreurBataille(rendu.erreur)
        if any(f.somme and f.somme not in self.classe.contenus for f in rendu.fichiers):
            raise ErreurBataille("ses fichiers ne sont plus dans la classe : redonnez ce rendu")
        return programme_de(rendu, self.classe.fournis)

    def cles(self) -> list[str]:
        """Celles de tous les résultats dont la classe a besoin."""
        return [*map(cle_de, self.codes.values()), *self._pdf()]

    def a_verifier(self) -> dict[str, Programme]:
        """Les programmes sans résultat définitif, par clé."""
        resultats = self.classe.resultats
        tous = {cle_de(code): code for code in self.codes.values()}
        return {c: p for c, p in tous.items() if c not in resultats or est_provisoire(resultats[c])}

    def a_lire(self) -> dict[str, Document]:
        """De même pour les PDF."""
        return {cle: pdf for cle, pdf in self._pdf().items() if cle not in self.classe.resultats}

    def _pdf(self) -> dict[str, Document]:
        return {
            cle_de(document): document
            for siens in self.documents.values()
            for document in siens
            if document.signature in self.classe.contenus
        }

    def oublier(self, rendu: Rendu) -> None:
        """Son programme sera vérifié de nouveau, et ses rapports relus."""
        for travail in (self.codes.get(rendu.numero), *self.documents[rendu.numero]):
            if travail:
                self.classe.resultats.pop(cle_de(travail), None)

    def oublier_l_inutile(self) -> None:
        """Les résultats d'un rendu parti, ou d'une autre version de l'outil."""
        resultats = self.classe.resultats
        self.classe.resultats = {cle: resultats[cle] for cle in self.cles() if cle in resultats}

    def verdict(self, code: Programme) -> tuple[Verification | None, str | None]:
        """Sa vérification, ou la raison de son absence."""
        return relire(self.classe.resultats.get(cle_de(code), {"erreur": EN_ATTENTE}))

    def lu(self, document: Document) -> PdfLu:
        if not document.signature:
            return PdfLu(remarque=document.remarque)
        return PdfLu(*self.classe.resultats.get(cle_de(document), PdfLu(remarque="pas encore lu")))

    @cached_property
    def empreintes(self) -> dict[str, frozenset[int]]:
        """Celles des programmes, par signature."""
        codes = {code.signature: code for code in self.codes.values()}
        return {signature: empreinte(code.sources.values()) for signature, code in codes.items()}

    @cached_property
    def empreinte_fournie(self) -> frozenset[int]:
        devoir = self.classe.devoir
        return empreinte_fournie(devoir, codes_fournis(self.classe.fournis, devoir))

    @cached_property
    def ressemblances(self) -> dict[str, list[Proche]]:
        """Par signature de programme."""
        du_squelette = {code.signature for code in self.codes.values() if code.suit_le_squelette()}
        return rapprocher(self.empreintes, self.empreinte_fournie, du_squelette)

    @cached_property
    def modele_du_rapport(self) -> set[int]:
        modeles = [f for f in self.classe.fournis if f.somme in self.classe.contenus]
        textes = [decoder(fichier.lire()) for fichier in modeles if fichier.extension == ".md"]
        du_devoir = empreinte_du_texte(rapport_de_depart(self.classe.devoir))
        return du_devoir.union(*map(empreinte_du_texte, textes))

    def textes_proches(self) -> dict[str, list[str]]:
        """Par signature de PDF ; rien tant qu'ils ne sont pas tous lus."""
        return {} if self.a_lire() else self._textes_proches

    @cached_property
    def _textes_proches(self) -> dict[str, list[str]]:
        """Sans le modèle, ni le code et le partage que citent tous les membres d'une équipe."""
        sources = {texte for code in self.codes.values() for texte in code.sources.values()}
        cites = self.modele_du_rapport.union(*map(empreinte_du_texte, sources))
        cites = cites.union(*map(self._partage, self.classe.rendus_actifs))
        lus = {d.signature: self.lu(d) for siens in self.documents.values() for d in siens}
        return rapports.textes_proches({s: set(lu.empreinte) - cites for s, lu in lus.items()})

    def _partage(self, rendu: Rendu) -> set[int]:
        """L'empreinte de ce que sa fiche a mis dans son rapport."""
        suites: set[int] = set()
        for fichier in rendu.fichiers:
            fiche = rendu.fiches.get(fichier.dossier)
            if fiche and fichier.extension == ".md" and fichier.somme in self.classe.contenus:
                texte = normaliser(decoder(fichier.lire()))
                suites |= rapports.empreinte_du_partage(texte, [fiche.eleve, *fiche.partenaires])
        return suites


def _ce_qui_change_un_verdict(devoir: Devoir) -> str:
    """Ce devoir emballé, sans ce que le vérificateur ne lit pas."""
    origine = Devoir()
    return emballer(
        replace(devoir, titre=origine.titre, texte="", rapport=origine.rapport, bareme=())
    )


def a_le_bac_a_sable() -> bool:
    return sys.platform == "emscripten" or est_installe("deno", "psutil")


def cle_de(travail: Programme | Document) -> str:
    """Un résultat ne vaut que pour une consigne, une version de l'outil et un Python."""
    consigne = travail.devoir if isinstance(travail, Programme) else travail.parties
    return sha256(ascii((_outil(), travail.signature, consigne)).encode()).hexdigest()[:32]


@lru_cache(maxsize=None)
def _outil() -> str:
    with ZipFile(io.BytesIO(archiver())) as paquet:
        sommes = sorted(entree.CRC for entree in paquet.infolist())
    python = "" if a_le_bac_a_sable() else sys.version  # la page et la commande ont le même
    sait_dechiffrer = est_installe("cryptography") or est_installe("pyaes")
    return sha256(repr((sommes, python, sait_dechiffrer)).encode()).hexdigest()
