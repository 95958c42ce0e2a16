"""Ce que l'on sait d'une classe à un instant : un `Examen` par rendu, une `Ligne` par élève.

La commande et la page en tirent tout ce qu'elles montrent.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..verification.resultat import Verification
from . import rapports
from .changements import est_a_revoir
from .classe import Eleve, Rendu
from .contradictions import Contradiction, contradictions
from .notes import Note, lire_la_note
from .partenaires import Partenaires
from .points import Points, note_des_points, points_de
from .programmes import Programme
from .rapports import Document, Rapport
from .ressemblances import CORRIGE, Proche
from .tri.dossiers import SANS_NOM
from .verifications import Verifications

SANS_PROGRAMME = "le rendu ne contient aucun programme (.py ou .ipynb)"


@dataclass(eq=False)
class Examen:
    """Ce que l'on a vu dans un rendu."""

    rendu: Rendu
    equipes: list[int]  # celles de ses élèves ; aucune s'il est à attribuer
    code: Programme | None  # le sien ou, s'il n'a qu'un rapport, celui de son équipe
    programme: Verification | None = None
    erreur: str | None = None  # pourquoi `programme` est None
    rapports: list[Rapport] = field(default_factory=list)
    proches: list[Proche] = field(default_factory=list)  # hors de son équipe

    @property
    def nom(self) -> str:
        return self.rendu.nom

    @property
    def rapports_sans_auteur(self) -> list[Rapport]:
        return [rapport for rapport in self.rapports if not self.rendu.auteurs.get(rapport.nom)]

    def en_json(self) -> dict[str, Any]:
        return {
            "nom": self.nom,
            "identifiant": self.rendu.identifiant,
            "equipe": self.equipes[0] if self.equipes else None,
            "fichiers": [fichier.adresse for fichier in self.rendu.fichiers if fichier.nom],
            "programme": self.programme.en_json() if self.programme else None,
            "erreur": self.erreur,
            "rapports": [rapport.en_json() for rapport in self.rapports],
            "proche_de": [proche.nom for proche in self.proches],
        }


@dataclass(eq=False)
class Ligne:
    """Ce qui concerne un élève."""

    eleve: Eleve
    nom: str  # avec son numéro, s'il a un homonyme
    rendus: list[Examen]  # les siens, et ceux où est son rapport
    programmes: list[Examen]  # un par programme différent : presque toujours un seul
    rapports: list[Rapport]  # les siens, et ceux de ses rendus qui n'ont pas encore d'auteur
    points: list[Points]  # dans l'ordre du barème
    note: Note  # la sienne, celle de son équipe, ou la somme de ses points
    commentaire_de_l_equipe: str
    a_revoir: bool  # son travail, ou celui de son équipe, a changé depuis la note

    @property
    def commentaires(self) -> list[str]:
        """Celui de son équipe, puis le sien."""
        textes = [self.commentaire_de_l_equipe, self.eleve.saisie.commentaire.strip()]
        return [texte for texte in textes if texte]

    @property
    def a_des_points(self) -> bool:
        return any(un.tapes.texte for un in self.points)

    @property
    def a_accepter(self) -> list[Points]:
        """Ceux qui lui sont proposés là où rien n'est tapé."""
        return [un for un in self.points if un.a_accepter is not None]

    def en_json(self) -> dict[str, Any]:
        return {
            "nom": self.eleve.nom,
            "identifiant": self.eleve.identifiant,
            "equipe": self.eleve.equipe,
            "rendus": [examen.nom for examen in self.rendus],
            "points": {un.critere.nom: un.nombre for un in self.points},
            "proposes": {
                un.critere.nom: un.proposes for un in self.points if un.proposes is not None
            },
            "note": (self.note.texte or None) if self.note.valeur is None else self.note.valeur,
            "a_revoir": self.a_revoir,
        }


class EquipePossible(NamedTuple):
    numero: int
    part: float  # du programme, qu'elle a en commun avec le rendu
    membres: list[Eleve]
    sans_rendu: list[Eleve]


class Correction:
    def __init__(self, verifications: Verifications) -> None:
        self.verifications, self.classe = verifications, verifications.classe
        self.partenaires = Partenaires(self.classe)
        self.contradictions = contradictions(self.partenaires)
        self.examens = {rendu: self._examiner(rendu) for rendu in self.classe.rendus_actifs}
        self._textes_proches = verifications.textes_proches()
        for examen in self.examens.values():
            examen.proches = self._proches(examen)
            documents = verifications.documents[examen.rendu.numero]
            examen.rapports = [self._rapport(examen, document) for document in documents]
        self._programmes = {eleve: self._programmes_de(eleve) for eleve in self.classe.eleves}
        self.lignes = [self._ligne(eleve) for eleve in self.classe.eleves]

    def par_equipe(self) -> dict[int | None, list[Ligne]]:
        """Dans l'ordre des numéros ; ceux qui n'ont pas d'équipe viennent en dernier."""
        membres = defaultdict(list)
        for ligne in self.lignes:
            membres[ligne.eleve.equipe].append(ligne)
        return dict(sorted(membres.items(), key=lambda paire: paire[0] or float("inf")))

    def contradictions_de(self, eleves: Sequence[Eleve]) -> list[Contradiction]:
        """Celles où l'un de ces élèves cite, ou est cité."""
        return [une for une in self.contradictions if {une.eleve, une.partenaire} & set(eleves)]

    def rendus_a_attribuer(self) -> list[Rendu]:
        sans_eleve = [rendu for rendu in self.examens if not rendu.eleves]
        return sans_eleve + [rendu for rendu in self.classe.rendus if rendu.ecarte == SANS_NOM]

    def equipes_possibles(self, rendu: Rendu) -> list[EquipePossible]:
        """Pour un rendu à attribuer, celles qui ont son programme, ou presque."""
        parts: dict[int, float] = {}
        semblables = self._semblables(self.examens[rendu]) if rendu in self.examens else {}
        for autre, part in semblables.items():
            for numero in autre.equipes:
                parts[numero] = max(part, parts.get(numero, 0))
        possibles = []
        for numero in sorted(parts, key=lambda numero: -parts[numero]):
            membres = self.classe.membres(numero)
            sans_rendu = [membre for membre in membres if not self.classe.a_rendu(membre)]
            possibles.append(EquipePossible(numero, parts[numero], membres, sans_rendu))
        return possibles

    def rapports_a_attribuer(self) -> list[tuple[Examen, Rapport]]:
        attribues = [examen for examen in self.examens.values() if examen.rendu.eleves]
        return [
            (examen, rapport) for examen in attribues for rapport in examen.rapports_sans_auteur
        ]

    def en_attente(self) -> list[str]:
        """Le nom de tout ce qui est à attribuer."""
        rapports = [
            f"{examen.nom}/{rapport.nom}" for examen, rapport in self.rapports_a_attribuer()
        ]
        return [*(rendu.nom for rendu in self.rendus_a_attribuer()), *rapports]

    def en_json(self) -> dict[str, Any]:
        ecartes = [rendu for rendu in self.classe.rendus if rendu.ecarte]
        return {
            "groupes": [examen.en_json() for examen in self.examens.values()],
            "eleves": [ligne.en_json() for ligne in self.lignes],
            "a_attribuer": self.en_attente(),
            "ecartes": [{"fichier": rendu.nom, "raison": rendu.ecarte} for rendu in ecartes],
        }

    def _examiner(self, rendu: Rendu) -> Examen:
        codes, erreur = self.verifications.codes, self.verifications.erreurs.get(rendu.numero)
        eleves = self.classe.eleves_de(rendu)
        code = codes.get(rendu.numero)
        if not code and not erreur:
            voisins = [r for eleve in eleves for r in self.classe.programmes_de(eleve)]
            if len({voisin.texte for voisin in voisins}) == 1:
                code = codes.get(voisins[0].numero)
        examen = Examen(rendu, [eleve.equipe for eleve in eleves if eleve.equipe], code)
        if code:
            examen.programme, examen.erreur = self.verifications.verdict(code)
        else:
            examen.erreur = erreur or SANS_PROGRAMME
        return examen

    def _programmes_de(self, eleve: Eleve) -> list[Examen]:
        """Un par programme différent."""
        programmes: dict[object, Examen] = {}
        for rendu in self.classe.programmes_de(eleve) or self.classe.rendus_de(eleve):
            examen = self.examens[rendu]
            programmes.setdefault(examen.code.signature if examen.code else examen.erreur, examen)
        return list(programmes.values())

    def _ligne(self, eleve: Eleve) -> Ligne:
        classe = self.classe
        rendus = [self.examens[rendu] for rendu in classe.rendus_de(eleve)]
        membres = classe.membres(eleve.equipe)
        verdicts = [examen.programme for membre in membres for examen in self._programmes[membre]]
        points = points_de(classe, eleve, verdicts)
        tapee = classe.note_de(eleve)
        return Ligne(
            eleve,
            classe.nom_de(eleve),
            rendus,
            self._programmes[eleve],
            _rapports_de(eleve, rendus),
            points,
            lire_la_note(tapee, classe.echelle) if tapee else note_des_points(classe, points),
            classe.saisie_de_l_equipe(eleve).commentaire.strip(),
            est_a_revoir(classe, eleve),
        )

    def _proches(self, examen: Examen) -> list[Proche]:
        """Un rendu à attribuer n'est pas comparé à une équipe : c'est peut-être la sienne."""
        if not examen.code:
            return []
        parts = dict(self.verifications.ressemblances[examen.code.signature])
        proches = [Proche(CORRIGE, parts[CORRIGE])] if CORRIGE in parts else []
        for autre, part in self._semblables(examen).items():
            if bool(autre.rendu.eleves) != bool(examen.rendu.eleves):
                continue
            if not self._ont_travaille_ensemble(examen, autre):
                proches.append(Proche(autre.nom, part))
        return sorted(proches, key=lambda proche: -proche.part)

    def _semblables(self, examen: Examen) -> dict[Examen, float]:
        """Les autres rendus dont le programme ressemble au sien, et la part qui est commune."""
        if not examen.code:
            return {}
        parts = dict(self.verifications.ressemblances[examen.code.signature])
        semblables: dict[Examen, float] = {}
        for autre in self.examens.values():
            code = self.verifications.codes.get(autre.rendu.numero)
            if not code or autre is examen:
                continue
            if autre.rendu.texte and code.textes == examen.code.textes:
                semblables[autre] = 1
            elif code.signature in parts:
                semblables[autre] = parts[code.signature]
        return semblables

    def _ont_travaille_ensemble(self, un: Examen, autre: Examen) -> bool:
        """Une équipe notée ne se défait pas d'elle-même, mais une fiche a pu la démentir depuis."""
        if not _sont_equipiers(un, autre):
            return False
        eleves = {*un.rendu.eleves, *autre.rendu.eleves}
        return not any(
            contradiction.est_un_dementi_entre(eleves) for contradiction in self.contradictions
        )

    def _rapport(self, examen: Examen, document: Document) -> Rapport:
        lu = self.verifications.lu(document)
        reste = rapports.reste_du_modele(lu, self.verifications.modele_du_rapport)
        proches = self._textes_proches.get(document.signature, [])
        copies = [
            f"{autre.nom} ({sien.fichier.adresse})"
            for autre in (self.examens.values() if proches else ())
            for sien in self.verifications.documents[autre.rendu.numero]
            if sien.signature in proches and not self._est_le_meme(examen, document, autre, sien)
        ]
        return Rapport(document, lu, reste, copies)

    def _est_le_meme(
        self, examen: Examen, document: Document, autre: Examen, sien: Document
    ) -> bool:
        """Vrai pour un seul rapport, que plusieurs équipiers ont peut-être joint à leur rendu."""
        if sien is document:
            return True
        if sien.signature == document.signature and examen.rendu.eleves and not autre.rendu.eleves:
            return True
        auteur = examen.rendu.auteurs.get(document.fichier.adresse)
        son_auteur = autre.rendu.auteurs.get(sien.fichier.adresse)
        if auteur and son_auteur:
            return auteur == son_auteur
        return sien.signature == document.signature and _sont_equipiers(examen, autre)


def _rapports_de(eleve: Eleve, rendus: list[Examen]) -> list[Rapport]:
    siens = {}  # le même PDF peut être dans le rendu de chaque équipier
    for examen in rendus:
        for rapport in examen.rapports:
            auteur = examen.rendu.auteurs.get(rapport.nom)
            if auteur == eleve.numero or (not auteur and eleve.numero in examen.rendu.eleves):
                siens[rapport.document.fichier.somme or rapport.nom] = rapport
    return list(siens.values())


def _sont_equipiers(un: Examen, autre: Examen) -> bool:
    return not set(un.equipes).isdisjoint(autre.equipes)
