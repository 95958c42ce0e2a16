"""La correction d'une classe, commune à la commande et à la page.

Elle n'exécute rien et n'écrit rien : elle dit ce qui reste à faire, range chaque résultat dans sa
`memoire`, et en tire un `Groupe` par rendu.
"""

from __future__ import annotations

import io
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any
from zipfile import ZipFile

from ..arbitre.resultat import Verification
from ..arbitre.serialisation import est_provisoire, relire
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import est_installe
from ..outils.francais import lister
from ..outils.lecteur import decoder
from ..outils.pyz import archiver
from . import equipes, rapports
from .archives import PROGRAMMES, Fichier
from .attribution import Rendu
from .empreintes import empreinte
from .equipes import Saisie
from .identites import reconnaitre
from .noms import cles
from .pdf import PdfLu, empreinte_du_texte
from .programmes import Programme, epurer, lire_le_programme, sources_de, texte_de
from .rapports import Document, Rapport
from .rendus import TAILLE_MAX, Source, trier
from .ressemblances import CORRIGE, Proche, empreinte_fournie, rapprocher
from .sujet import modele_pour

EN_ATTENTE = "pas encore vérifié"


@dataclass
class Groupe:
    """La ligne d'un rendu."""

    rendu: Rendu
    equipe: int
    saisie: Saisie
    code: Programme | None  # le sien ou, s'il n'a rendu qu'un rapport, celui de son équipe
    programme: Verification | None = None
    erreur: str | None = None  # pourquoi `programme` est None
    rapports: Sequence[Rapport] = ()
    proches: list[Proche] = field(default_factory=list)  # hors de son équipe
    doute: str = ""  # sur son équipe

    @property
    def nom(self) -> str:
        return self.rendu.nom

    def en_json(self) -> dict[str, Any]:
        return {
            "nom": self.nom,
            "identifiant": self.rendu.identifiant,
            "equipe": self.equipe,
            "fichiers": [fichier.adresse for fichier in self.rendu.fichiers if fichier.nom],
            "programme": self.programme.en_json() if self.programme else None,
            "erreur": self.erreur,
            "rapports": [rapport.en_json() for rapport in self.rapports],
            "proche_de": [proche.nom for proche in self.proches],
        }


def par_equipe(groupes: Iterable[Groupe]) -> dict[int, list[Groupe]]:
    """Les équipes, dans l'ordre de leurs numéros."""
    membres = defaultdict(list)
    for groupe in groupes:
        membres[groupe.equipe].append(groupe)
    return dict(sorted(membres.items()))


class Correction:
    def __init__(
        self,
        sources: Sequence[Source],
        memoire: MutableMapping[str, Any],
        modele: Sequence[Fichier] = (),
    ) -> None:
        """`modele` : les fichiers que le professeur a donnés."""
        self.memoire, self.modele = memoire, modele
        squelettes = [
            modele_pour(nom, jeu)
            for nom in ("jeu.py.txt", "main.py.txt")
            for jeu in ("32", "52", "54")
        ]
        donnes = sources_de({f.adresse: f for f in modele if f.extension in PROGRAMMES}).values()
        self.textes_fournis = set(map(epurer, [*squelettes, *donnes]))
        self.empreinte_fournie = empreinte_fournie(donnes)
        tri = trier(sources, set(map(epurer, map(texte_de, modele))))
        self.rendus, self.ecartes, self.homonymes = tri.rendus, tri.ecartes, tri.homonymes
        self.identites, self.reconnus_au_nom = reconnaitre(
            self.rendus, memoire.get("identites", {})
        )
        self.codes: dict[str, Programme] = {}
        self.documents: dict[str, list[Document]] = {}
        for rendu in self.rendus:
            lisibles = sum(fichier.taille for fichier in rendu.fichiers) <= TAILLE_MAX
            self.documents[rendu.cle] = rapports.documents(rendu.fichiers if lisibles else [])
            try:
                if not rendu.erreur and (code := lire_le_programme(rendu.nom, rendu.fichiers)):
                    self.codes[rendu.cle] = code
            except ErreurBataille as erreur:
                rendu.erreur = str(erreur)

    def a_verifier(self) -> dict[str, Programme]:
        """Les programmes sans résultat définitif, par la clé sous laquelle `memoire` l'attend."""
        tous = {cle_de(code): code for code in self.codes.values()}
        return {
            cle: code
            for cle, code in tous.items()
            if cle not in self.memoire or est_provisoire(self.memoire[cle])
        }

    def a_lire(self) -> dict[str, Fichier]:
        """De même pour les PDF, à donner à `lire_le_pdf`."""
        tous = {cle_de(d): d.fichier for ses in self.documents.values() for d in ses if d.signature}
        return {cle: fichier for cle, fichier in tous.items() if cle not in self.memoire}

    def oublier(self, nom: str) -> None:
        """Le programme de ce rendu sera vérifié de nouveau, et ses rapports relus."""
        trouves = [rendu for rendu in self.rendus if cles(nom) <= cles(rendu.nom)]
        trouves = [rendu for rendu in trouves if rendu.nom == nom] or trouves
        if len(trouves) != 1:
            noms = lister([rendu.nom for rendu in trouves])
            cause = f"peut désigner {noms}" if trouves else "n'est le nom d'aucun rendu"
            raise ErreurBataille(f"« {nom} » {cause}")
        for travail in (self.codes.get(trouves[0].cle), *self.documents[trouves[0].cle]):
            if travail:
                self.memoire.pop(cle_de(travail), None)

    def groupes(self, saisies: Mapping[str, Saisie]) -> list[Groupe]:
        """Dans l'ordre alphabétique. Les `saisies` sont rangées par la clé de leur rendu."""
        if self.memoire.get("identites") is not self.identites:
            self.memoire["identites"] = self.identites
        numeros = self._numeroter(saisies)
        groupes = []
        for rendu in self.rendus:
            saisie = saisies.get(rendu.cle, Saisie())
            equipe = numeros[rendu.cle] if saisie.numero is None else saisie.numero
            groupes.append(Groupe(rendu, equipe, saisie, self.codes.get(rendu.cle)))
        comparables = "_textes_proches" in vars(self) or not self.a_lire()
        for membres in par_equipe(groupes).values():
            codes = [groupe.code for groupe in membres if groupe.code]
            pdf = {d.signature for g in membres for d in self.documents[g.rendu.cle] if d.signature}
            for groupe in membres:
                if not groupe.rendu.erreur and len({code.textes for code in codes}) == 1:
                    groupe.code = groupe.code or codes[0]
                groupe.programme, groupe.erreur = self._resultat(groupe)
                groupe.doute = equipes.doute([membre.nom for membre in membres], len(pdf))
                groupe.proches = self._proches(groupe, groupes)
                # Chacun a pu déposer le dossier de l'équipe, avec les rapports de tous.
                partagent = membres if len(pdf) >= len(membres) else []
                groupe.rapports = self._rapports(groupe, groupes, partagent, comparables)
        return groupes

    @cached_property
    def empreintes(self) -> dict[str, frozenset[int]]:
        """Celles des programmes, par signature."""
        codes = {code.signature: code for code in self.codes.values()}
        return {signature: empreinte(code.sources.values()) for signature, code in codes.items()}

    def _numeroter(self, saisies: Mapping[str, Saisie]) -> dict[str, int]:
        programmes = {rendu.cle: self._textes(rendu.cle) or rendu.cle for rendu in self.rendus}
        anciens = self.memoire.get("equipes", {})
        choisis = [saisie.numero or 0 for saisie in saisies.values()]
        numeros = {**anciens, **equipes.presumer(programmes, anciens, choisis)}
        if numeros != anciens:
            self.memoire["equipes"] = numeros
        return numeros

    def _textes(self, cle: str) -> frozenset[str]:
        """Ceux de son programme ; aucun s'il n'a fait que rendre ce qui était fourni."""
        textes = self.codes[cle].textes if cle in self.codes else frozenset()
        return textes if textes - self.textes_fournis - {""} else frozenset()

    def _resultat(self, groupe: Groupe) -> tuple[Verification | None, str | None]:
        if not groupe.code:
            return (
                None,
                groupe.rendu.erreur or "le rendu ne contient aucun programme (.py ou .ipynb)",
            )
        return relire(self.memoire.get(cle_de(groupe.code), {"erreur": EN_ATTENTE}))

    @cached_property
    def _ressemblances(self) -> dict[str, list[Proche]]:
        return rapprocher(self.empreintes, self.empreinte_fournie)

    def _proches(self, groupe: Groupe, groupes: Sequence[Groupe]) -> list[Proche]:
        if not groupe.code:
            return []
        parts = dict(self._ressemblances[groupe.code.signature])
        proches = [Proche(CORRIGE, parts[CORRIGE])] if CORRIGE in parts else []
        for autre in groupes:
            if autre.equipe != groupe.equipe and (code := self.codes.get(autre.rendu.cle)):
                if self._textes(autre.rendu.cle) == (groupe.code.textes or None):
                    proches.append(Proche(autre.nom, 1))
                elif code.signature in parts:
                    proches.append(Proche(autre.nom, parts[code.signature]))
        return sorted(proches, key=lambda proche: -proche.part)

    def _lu(self, document: Document) -> PdfLu:
        if not document.signature:
            return PdfLu(remarque=document.remarque)
        return PdfLu(*self.memoire.get(cle_de(document), PdfLu(remarque="pas encore lu")))

    @cached_property
    def _modele_du_rapport(self) -> set[int]:
        textes = [decoder(f.lire()) for f in self.modele if f.extension == ".md"]
        return rapports.empreinte_du_modele().union(*map(empreinte_du_texte, textes))

    @cached_property
    def _textes_proches(self) -> dict[str, list[str]]:
        """Sans le modèle, ni le code que citent tous les membres d'une équipe."""
        sources = {texte for code in self.codes.values() for texte in code.sources.values()}
        cites = self._modele_du_rapport.union(*map(empreinte_du_texte, sources))
        lus = {d.signature: self._lu(d) for ses in self.documents.values() for d in ses}
        return rapports.textes_proches({s: set(lu.empreinte) - cites for s, lu in lus.items()})

    def _rapports(
        self,
        groupe: Groupe,
        groupes: Sequence[Groupe],
        partagent: Sequence[Groupe],
        comparables: bool,
    ) -> list[Rapport]:
        """Ceux de ce groupe. Le même fichier chez ceux qui `partagent` n'est pas une copie.

        Les textes ne sont `comparables` qu'une fois tous lus.
        """
        siens = self.documents[groupe.rendu.cle]
        trouves = []
        for document in siens:
            lu = self._lu(document)
            reste = rapports.reste_du_modele(lu, self._modele_du_rapport)
            proches = self._textes_proches[document.signature] if comparables else []
            copies = [
                f"{autre.nom} ({son.fichier.adresse})"
                for autre in (groupes if proches else ())
                for son in self.documents[autre.rendu.cle]
                if son.signature in proches
                and son is not document
                and not (
                    son.signature == document.signature
                    and son.fichier.nom == document.fichier.nom
                    and any(autre is membre for membre in partagent)
                )
            ]
            trouves.append(Rapport(document, lu, reste, copies))
        return trouves


def cle_de(travail: Programme | Document) -> str:
    """Sa clé dans la mémoire. Un résultat ne vaut que pour cet arbitre, sur ce Python."""
    return sha256(f"{_outil()} {travail.signature}".encode()).hexdigest()[:32]


@lru_cache(maxsize=None)
def _outil() -> str:
    with ZipFile(io.BytesIO(archiver())) as paquet:
        sommes = sorted(entree.CRC for entree in paquet.infolist())
    installees = [est_installe(nom) for nom in ("cryptography", "pyaes", "deno", "psutil")]
    return sha256(repr((sommes, sys.version, installees)).encode()).hexdigest()
