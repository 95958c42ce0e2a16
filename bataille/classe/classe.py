"""Une classe : ses élèves, ses équipes, ses rendus, et tout ce que le professeur a décidé."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any, Callable

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.transport import deballer
from ..devoir.valeurs import simplifier
from .archives import PROGRAMMES, RAPPORTS, Fichier
from .fiche_du_groupe import FicheDuGroupe
from .noms import formes, ordre_alphabetique


@dataclass
class Saisie:
    """Ce que le professeur a tapé pour un élève ou pour une équipe."""

    note: str = ""
    commentaire: str = ""
    travail: str | None = None  # la signature de ce qu'il a noté ; None : le travail actuel
    rendu: int | None = None  # celui qu'elle suit : elle a été tapée sans savoir à qui il est
    points: dict[str, str] = field(default_factory=dict)  # par nom de critère, simplifié

    def __post_init__(self) -> None:
        self.points = dict(self.points)  # sinon, `replace` les partagerait entre deux élèves

    def __bool__(self) -> bool:
        return bool(self.note.strip() or self.commentaire.strip() or self.points)

    def points_pour(self, critere: str) -> str:
        """Tels qu'ils sont tapés. La casse et les accents du nom ne comptent pas."""
        return self.points.get(simplifier(critere), "")

    def mettre_les_points(self, critere: str, texte: str) -> None:
        """Un texte vide les ôte."""
        if texte.strip():
            self.points[simplifier(critere)] = texte
        else:
            self.points.pop(simplifier(critere), None)


@dataclass(eq=False)
class Eleve:
    numero: int  # jamais repris par un autre
    nom: str
    sur_la_liste: bool = False  # sinon, il n'est là que par un rendu ou une note
    a_ete_inscrit: bool = False  # s'il a quitté la liste, c'est quelqu'un : sa note reste la sienne
    seulement_cite: bool = False  # il n'est là que par la fiche d'un partenaire
    ancien_nom: str = ""  # si le professeur l'a renommé
    identifiant: str | None = None  # son numéro dans Moodle
    groupe: str = ""  # dans un devoir de groupe de Moodle
    note_de_moodle: str = ""  # celle qu'il avait déjà dans le formulaire
    saisie: Saisie = field(default_factory=Saisie)
    equipe: int | None = None
    equipe_choisie: bool = False  # par le professeur
    liens: list[str] = field(default_factory=list)  # ce qui lui a valu son équipe
    cases_lues: dict[str, str] = field(default_factory=dict)  # voir feuille/lecture.py

    @property
    def est_provisoire(self) -> bool:
        """Vrai s'il n'a jamais été sur la liste : il ne tient peut-être que la place d'un rendu."""
        return not (self.sur_la_liste or self.a_ete_inscrit)

    @property
    def est_passager(self) -> bool:
        """Vrai s'il n'est que cité, et que le professeur n'a rien tapé pour lui seul."""
        return self.seulement_cite and not (self.saisie or self.equipe_choisie or self.ancien_nom)


@dataclass(eq=False)
class Rendu:
    nom: str
    fichiers: list[Fichier]
    erreur: str | None = None  # pourquoi son programme ne sera pas exécuté
    douteux: bool = False  # cette erreur cite des fichiers qui sont peut-être à un autre
    identifiant: str | None = None  # le numéro que lui donne Moodle : d'un élève ou d'un groupe
    prefixe: str = ""  # ce que Moodle met devant ses fichiers
    autre_nom: str = ""  # celui de son zip, s'il y est seul, ou du dossier que ce zip contient
    fiches: dict[str, FicheDuGroupe] = field(default_factory=dict)  # par dossier où elles étaient
    ecarte: str = ""  # pourquoi il est mis de côté
    remplace: bool = False  # il l'est au profit d'une autre version
    # À son arrivée dans la classe :
    numero: int = 0
    source: str = ""  # le zip ou le dossier qui l'a apporté
    origine: str = ""  # son préfixe, ou sa source et le nom qu'il y avait
    signature: str = ""  # celle des fichiers reçus
    date: list[float] = field(default_factory=list)  # de ses fichiers, puis de sa source
    texte: str = ""  # la signature de son programme sans commentaires ; rien s'il est fourni
    # À qui il est :
    eleves: list[int] = field(default_factory=list)
    auteurs: dict[str, int | None] = field(default_factory=dict)  # None : détaché à la main
    decide: bool = False  # le professeur l'a lui-même attribué ou détaché
    equipe: int | None = None  # celle que forme son programme : si elle a une note, la note le suit

    def contient(self, *extensions: str) -> bool:
        return any(fichier.extension in extensions for fichier in self.fichiers)

    @property
    def a_du_code(self) -> bool:
        return self.contient(*PROGRAMMES)

    @property
    def rapports(self) -> list[Fichier]:
        """Un fichier de traitement de texte ne compte que s'il n'y a aucun PDF."""
        extensions = (".pdf",) if self.contient(".pdf") else RAPPORTS
        return [fichier for fichier in self.fichiers if fichier.extension in extensions]

    @property
    def participants(self) -> set[int]:
        """Ceux à qui il est, et ceux qui y ont leur rapport."""
        return {*self.eleves, *filter(None, self.auteurs.values())}


@dataclass
class Echelle:
    """Ce que peut valoir une note."""

    maximum: float | None = None  # celui que le professeur a dit
    maximum_de_moodle: float | None = None
    mentions: list[str] = field(default_factory=list)  # celles d'un barème de Moodle
    total_du_bareme: float | None = None  # celui du devoir

    @property
    def maximum_voulu(self) -> float | None:
        """Celui que le professeur a dit ou, à défaut, le total de son barème."""
        return self.maximum or self.total_du_bareme


@dataclass(eq=False)
class Classe:
    nom: str = ""
    cle: str = field(default_factory=lambda: os.urandom(4).hex())  # la même dans toutes ses copies
    eleves: list[Eleve] = field(default_factory=list)  # ceux de la liste d'abord, dans son ordre
    equipes: dict[int, Saisie] = field(default_factory=dict)
    rendus: list[Rendu] = field(default_factory=list)
    fournis: list[Fichier] = field(default_factory=list)  # ce que le professeur a donné aux élèves
    formulaire: str = ""  # celui de Moodle, en CSV
    liste_donnee: bool = False  # par le professeur : celle de Moodle n'en change pas l'ordre
    echelle: Echelle = field(default_factory=Echelle)
    devoir_emballe: str = ""  # à changer avec `criteres.changer_le_devoir`
    # Ceux qui ont quitté le barème, chacun avec le nom sous lequel sont ses points.
    anciens_criteres: dict[str, str] = field(default_factory=dict)
    note_dans_les_retours: bool = False
    points_dans_les_retours: bool = False
    decisions: int = 0  # combien de fois le professeur a noté, commenté, attribué ou remplacé
    dernier_numero: int = 0
    resultats: dict[str, Any] = field(default_factory=dict)  # ceux des vérifications
    contenus: dict[str, Callable[[], bytes]] = field(default_factory=dict)  # par somme

    @property
    def devoir(self) -> Devoir:
        return deballer(self.devoir_emballe)

    @property
    def inscrits(self) -> list[Eleve]:
        """Les élèves de la liste, dans son ordre."""
        return [eleve for eleve in self.eleves if eleve.sur_la_liste]

    @property
    def a_une_liste(self) -> bool:
        return any(eleve.sur_la_liste for eleve in self.eleves)

    @property
    def rendus_actifs(self) -> list[Rendu]:
        """Ceux qui ne sont pas mis de côté, dans l'ordre alphabétique."""
        actifs = [rendu for rendu in self.rendus if not rendu.ecarte]
        return sorted(actifs, key=lambda rendu: ordre_alphabetique(rendu.nom))

    def eleve(self, numero: int) -> Eleve:
        for eleve in self.eleves:
            if eleve.numero == numero:
                return eleve
        raise ErreurBataille("cet élève n'est plus dans la classe")

    def rendu(self, numero: int) -> Rendu:
        for rendu in self.rendus:
            if rendu.numero == numero:
                return rendu
        raise ErreurBataille("ce rendu n'est plus dans la classe")

    def nouveau_numero(self) -> int:
        self.dernier_numero += 1
        return self.dernier_numero

    def ajouter_un_eleve(self, nom: str) -> Eleve:
        self.eleves.append(Eleve(self.nouveau_numero(), nom.strip() or "sans nom"))
        return self.eleves[-1]

    def nom_de(self, eleve: Eleve) -> str:
        """Son nom, avec son numéro s'il a un homonyme."""
        siennes = formes(eleve.nom)
        if not any(autre is not eleve and siennes & formes(autre.nom) for autre in self.eleves):
            return eleve.nom
        if eleve.identifiant:
            return f"{eleve.nom} (n° {eleve.identifiant})"
        return f"{eleve.nom} (élève {eleve.numero})"

    def membres(self, equipe: int | None) -> list[Eleve]:
        return [eleve for eleve in self.eleves if equipe and eleve.equipe == equipe]

    def saisie_de_l_equipe(self, eleve: Eleve) -> Saisie:
        """Vide s'il n'a pas d'équipe."""
        return self.equipes[eleve.equipe] if eleve.equipe else Saisie()

    def note_de(self, eleve: Eleve) -> str:
        """Celle qui est tapée : la sienne ou, à défaut, celle de son équipe."""
        return eleve.saisie.note.strip() or self.saisie_de_l_equipe(eleve).note.strip()

    def points_de(self, eleve: Eleve, critere: str) -> str:
        """Les siens ou, à défaut, ceux de son équipe."""
        siens = eleve.saisie.points_pour(critere)
        return (siens or self.saisie_de_l_equipe(eleve).points_pour(critere)).strip()

    @property
    def saisies(self) -> list[Saisie]:
        """Celles des élèves, puis celles des équipes."""
        return [*(eleve.saisie for eleve in self.eleves), *self.equipes.values()]

    def est_evalue(self, eleve: Eleve) -> bool:
        """Vrai s'il a une note, des points ou un commentaire, à lui ou à son équipe."""
        return bool(eleve.saisie or self.saisie_de_l_equipe(eleve))

    def a_rendu(self, eleve: Eleve) -> bool:
        """Faux s'il n'a que son rapport dans le rendu d'un autre."""
        return any(eleve.numero in rendu.eleves for rendu in self.rendus_de(eleve))

    def a_un_rendu_ou_une_saisie(self, eleve: Eleve) -> bool:
        return bool(self.rendus_de(eleve)) or self.est_evalue(eleve)

    def eleves_de(self, rendu: Rendu) -> list[Eleve]:
        return [self.eleve(numero) for numero in rendu.eleves]

    def rendus_de(self, eleve: Eleve) -> list[Rendu]:
        """Les siens, et ceux qui contiennent son rapport."""
        return [r for r in self.rendus if not r.ecarte and eleve.numero in r.participants]

    def programmes_de(self, eleve: Eleve) -> list[Rendu]:
        """Les rendus où est son code : les siens, sinon ceux de son équipe."""
        equipiers = {membre.numero for membre in self.membres(eleve.equipe)}
        siens, de_l_equipe, en_participant = [], [], []
        for rendu in self.rendus:
            if rendu.ecarte or not rendu.a_du_code:
                continue
            if eleve.numero in rendu.eleves:
                siens.append(rendu)
            elif equipiers.intersection(rendu.eleves):
                de_l_equipe.append(rendu)
            elif eleve.numero in rendu.participants:
                en_participant.append(rendu)
        return siens or de_l_equipe or en_participant

    def garder(self, fichiers: Iterable[Fichier]) -> list[Fichier]:
        """Les mêmes fichiers, que la classe contient désormais."""
        gardes = []
        for fichier in fichiers:
            try:
                somme = sha256(fichier.lire()).hexdigest()
            except ErreurBataille as erreur:
                gardes.append(self.relier(fichier._replace(erreur=str(erreur))))
            else:
                self.contenus[somme] = fichier.lire
                gardes.append(self.relier(fichier._replace(somme=somme)))
        return gardes

    def relier(self, fichier: Fichier) -> Fichier:
        """Le même, lu dans la classe. Sans somme, elle n'en connaît que le nom."""
        return fichier._replace(lire=partial(_lire, self.contenus, fichier))


def _lire(contenus: dict[str, Callable[[], bytes]], fichier: Fichier) -> bytes:
    if fichier.somme in contenus:
        return contenus[fichier.somme]()
    if not fichier.nom:  # un dossier vide
        return b""
    absent = f"« {fichier.nom} » n'est pas dans la classe : donnez de nouveau ce rendu"
    raise ErreurBataille(fichier.erreur or absent)
