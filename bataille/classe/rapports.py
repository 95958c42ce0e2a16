"""Les rapports d'un rendu : ce qui leur manque, et ce qui n'y est pas de leur auteur."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..rapport.exigences import RapportDemande
from .archives import Fichier
from .pdf import PdfLu, empreinte_du_texte, lire_le_pdf, sait_lire_les_pdf

RAPPORTS_MAX = 8  # lus par rendu
SUITES_MIN = 20  # en deçà, ce sont des titres, ou une phrase de l'énoncé
PART_MIN = 1 / 2  # du plus court des deux textes ; des équipiers racontent le même partage
_EN_TETE_OU_TABLEAU = re.compile(r"(?m)^\s*(?:\||Auteur\s*:)")


class Document(NamedTuple):
    """Un rapport, avant sa lecture."""

    fichier: Fichier
    signature: str  # celle de son contenu, s'il sera lu
    remarque: str | None  # sinon, pourquoi
    demande: RapportDemande

    @property
    def parties(self) -> tuple[str, ...]:
        """Celles qu'on y cherche : aucune, si le devoir ne demande pas de rapport."""
        return self.demande.parties if self.demande.pages else ()

    def lire(self) -> PdfLu:
        return lire_le_pdf(self.fichier.lire(), self.parties)


class Rapport(NamedTuple):
    document: Document
    lu: PdfLu
    modele: str = ""  # ce qu'il en reste
    copies: Sequence[str] = ()  # les rapports qui ont le même texte

    @property
    def nom(self) -> str:
        return self.document.fichier.adresse

    @property
    def remarque(self) -> str | None:
        """Pour le professeur seul : elle peut nommer un autre élève."""
        copie = f"même texte que {', '.join(self.copies)}" if self.copies else ""
        return " ; ".join(filter(None, [self.lu.remarque, self.modele, copie])) or None

    def en_json(self) -> dict[str, Any]:
        lu = {"pages": self.lu.pages, "parties_absentes": self.lu.parties_absentes}
        return {"fichier": self.nom, **lu, "mots": self.lu.mots, "remarque": self.remarque}


def documents(rapports: Iterable[Fichier], demande: RapportDemande) -> list[Document]:
    trouves = []
    for rang, fichier in enumerate(rapports):
        obstacle = _obstacle(fichier, rang, demande)
        trouves.append(Document(fichier, "" if obstacle else fichier.somme, obstacle, demande))
    return trouves


def _obstacle(fichier: Fichier, rang: int, demande: RapportDemande) -> str | None:
    if fichier.extension != ".pdf":
        return "non lu : " + ("l'énoncé demande un PDF" if demande.pages else "ce n'est pas un PDF")
    if rang >= RAPPORTS_MAX:
        return f"non lu : plus de {RAPPORTS_MAX} PDF"
    if not fichier.somme:
        return f"non lu : {fichier.erreur or 'le rendu dépasse les limites'}"
    return None if sait_lire_les_pdf() else "non lu, faute de la bibliothèque pypdf"


def reste_du_modele(lu: PdfLu, modele: set[int]) -> str:
    """Ce qu'il faut en dire, ou rien si les consignes du modèle ont été remplacées."""
    consignes = len(modele.intersection(lu.empreinte))
    if consignes < SUITES_MIN:
        return ""
    redige = len(lu.empreinte) > 1.5 * consignes  # la mise en pages ajoute déjà quelques suites
    return "il y reste des consignes du modèle" if redige else "c'est encore le modèle"


def empreinte_du_partage(markdown: str, noms: Sequence[str]) -> set[int]:
    """Celle de l'en-tête et des tableaux qui citent ces élèves : la page les écrit pour eux."""
    blocs = [
        bloc
        for bloc in re.split(r"\n\s*\n", markdown)
        if _EN_TETE_OU_TABLEAU.search(bloc) and any(nom in bloc for nom in noms)
    ]
    return empreinte_du_texte("\n".join(blocs))


def textes_proches(empreintes: Mapping[str, set[int]]) -> dict[str, list[str]]:
    """Pour chaque texte, ceux qui sont pour moitié le même, lui compris s'il est assez long."""
    porteurs = defaultdict(list)
    for signature, suites in empreintes.items():
        for suite in suites:
            porteurs[suite].append(signature)
    proches = {}
    for signature, suites in empreintes.items():
        communes = Counter(autre for suite in suites for autre in porteurs[suite])
        proches[signature] = [
            autre
            for autre, combien in communes.items()
            if combien >= max(SUITES_MIN, PART_MIN * min(len(suites), len(empreintes[autre])))
        ]
    return proches
