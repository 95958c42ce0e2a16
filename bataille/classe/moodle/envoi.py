"""Les deux fichiers à déposer dans Moodle : le formulaire rempli, puis le zip des retours."""

from __future__ import annotations

import html
import io
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from ...outils.francais import en_francais
from .. import libelles, tableur
from ..archives import nom_de_fichier
from ..correction import Correction, Ligne
from ..feuille.cles import resumer
from ..noms import est_ce_groupe, meme_nom, se_ressemblent
from ..notes import MAXIMUM_USUEL
from ..questions import citer_des_noms
from ..vues.retours import retour_du_groupe
from .formulaire import Formulaire, Participant

NOTES, RETOURS = "moodle-notes.csv", "moodle-retours.zip"
_NOTE_REMPLACEE = "Votre note remplacera celle de Moodle, si vous y autorisez les modifications"


class Envoi(NamedTuple):
    fichiers: dict[str, bytes]
    avertissements: list[str]


def preparer(correction: Correction, retours: Mapping[int, bytes]) -> Envoi:
    """`retours` donne la page de chaque élève, par son numéro."""
    return _Preparation(correction).envoi(retours)


class _Preparation:
    def __init__(self, correction: Correction) -> None:
        self.correction, self.echelle = correction, correction.classe.echelle
        self.formulaire = Formulaire(correction.classe.formulaire.encode(), "le formulaire")
        self.participants = _participants(correction.lignes, self.formulaire)
        self.lignes = list(self.participants)
        self.avertissements: dict[str, list[str]] = defaultdict(list)  # les noms, par constat

    def envoi(self, retours: Mapping[int, bytes]) -> Envoi:
        for ligne in self.correction.lignes:
            if ligne not in self.participants:
                self._avertir(f"Ni note ni retour, {self._pourquoi_sans_ligne(ligne)}", ligne)
        pages, sans_page = self._pages(retours)
        fichiers = {NOTES: self._remplir(sans_page), RETOURS: _zipper(pages)}
        dits = [f"{quoi} : {citer_des_noms(qui)}" for quoi, qui in self.avertissements.items()]
        return Envoi(fichiers, dits)

    def _pourquoi_sans_ligne(self, ligne: Ligne) -> str:
        pris = self.participants.values()
        noms = [
            f"« {participant.nom} (n° {participant.identifiant}) »"
            for participant in self.formulaire.participants
            if participant not in pris and meme_nom(participant.nom, ligne.eleve.nom)
        ]
        if not noms:
            return "faute d'une ligne dans le formulaire"
        return f"tant que vous ne l'aurez pas renommé {' ou '.join(noms)}"

    def _avertir(self, constat: str, ligne: Ligne) -> None:
        self.avertissements[constat].append(ligne.nom)

    def _pages(self, retours: Mapping[int, bytes]) -> tuple[dict[str, bytes], list[Ligne]]:
        """Les retours, par préfixe, et les élèves à qui Moodle ne saurait pas en donner."""
        pages, sans_page = {}, []
        groupes = defaultdict(list)
        for ligne in self.lignes:
            participant = self.participants[ligne]
            if participant.groupe:
                groupes[participant.groupe].append(ligne)
            elif ligne.programmes or ligne.rendus or ligne.commentaires:
                pages[f"{participant.nom}_{participant.identifiant}"] = retours[ligne.eleve.numero]
        for groupe, membres in groupes.items():
            numeros = _numeros_du_groupe(groupe, membres)
            if len(numeros) == 1:
                retour = retour_du_groupe(self.correction.classe, groupe, membres)
                pages[f"{groupe}_{numeros.pop()}"] = retour.en_fichier()
            else:
                sans_page += [membre for membre in membres if membre.programmes]
        return pages, sans_page

    def _remplir(self, sans_page: Sequence[Ligne]) -> bytes:
        """Moodle récrit toute ligne qu'il reçoit : il n'a que celles où l'on a tapé."""
        formulaire, colonne = self.formulaire, self.formulaire.commentaire
        notes = {ligne: self._note(ligne) for ligne in self.lignes}
        commentees = self._commentees()
        remplies = [ligne for ligne in self.lignes if notes[ligne] or ligne in commentees]
        if not commentees and any(map(self._ancien_commentaire, remplies)):
            colonne = None  # sans elle, les commentaires restent tels qu'ils sont dans Moodle
        tableau = [formulaire.titres]
        avec_le_verdict = [] if colonne is None else self._avec_le_verdict(remplies, sans_page)
        for ligne in remplies:
            cases = self._cases(ligne, notes[ligne])
            if colonne is not None:
                cases[colonne] = _en_html(self._commentaire(ligne, ligne in avec_le_verdict))
            tableau.append(cases)
        self._avertir_sans_page(sans_page, avec_le_verdict)
        otees = set(formulaire.commentaires) - {colonne}
        return tableur.ecrire(_sans_les_colonnes(tableau, otees), ",")

    def _commentees(self) -> list[Ligne]:
        """Celles dont le commentaire peut partir."""
        commentees = [ligne for ligne in self.lignes if ligne.commentaires]
        if self.formulaire.commentaire is not None:
            return commentees
        for ligne in commentees:
            self._avertir("Le formulaire n'a pas de colonne de commentaires", ligne)
        return []

    def _avec_le_verdict(
        self, remplies: Sequence[Ligne], sans_page: Sequence[Ligne]
    ) -> list[Ligne]:
        """Il ne s'ajoute pas à un commentaire écrit dans Moodle."""
        return [
            ligne
            for ligne in remplies
            if ligne in sans_page and (ligne.commentaires or not self._ancien_commentaire(ligne))
        ]

    def _cases(self, ligne: Ligne, note: str) -> list[str]:
        """Celles du formulaire, avec cette note."""
        cases = list(map(_inoffensive, self.participants[ligne].cases))
        if _sont_differentes(cases[self.formulaire.note], note):
            self._avertir(_NOTE_REMPLACEE, ligne)
        cases[self.formulaire.note] = note
        return cases

    def _avertir_sans_page(self, lignes: Sequence[Ligne], avec_le_verdict: Sequence[Ligne]) -> None:
        for ligne in lignes:
            if ligne in avec_le_verdict:
                suite = "le verdict est donc dans le commentaire"
            elif self.formulaire.commentaire is None:
                suite = "donnez son retour autrement"
            else:
                suite = "tapez un commentaire, et le verdict partira avec lui"
            self._avertir(f"Le groupe par défaut ne peut pas recevoir de fichier ; {suite}", ligne)

    def _ancien_commentaire(self, ligne: Ligne) -> str:
        colonne = self.formulaire.commentaire
        return "" if colonne is None else self.participants[ligne].cases[colonne].strip()

    def _commentaire(self, ligne: Ligne, avec_le_verdict: bool) -> str:
        """Celui du professeur ou, s'il n'a rien tapé, celui qui est dans Moodle."""
        textes = ligne.commentaires or [self._ancien_commentaire(ligne)]
        if avec_le_verdict:
            textes += map(libelles.verdict_pour_l_eleve, ligne.programmes)
        texte = "\n".join(filter(None, textes))
        self._comparer_a_l_ancien(ligne, texte)
        return texte

    def _comparer_a_l_ancien(self, ligne: Ligne, texte: str) -> None:
        """Sans les blancs : Moodle exporte un commentaire sans ses retours à la ligne."""
        ancien = self._ancien_commentaire(ligne)
        if ancien and not ligne.commentaires:
            self._avertir("Le commentaire déjà dans Moodle perdra sa mise en forme", ligne)
        elif ancien and "".join(ancien.split()) != "".join(texte.split()):
            self._avertir("Votre commentaire remplacera celui qui est dans Moodle", ligne)

    def _note(self, ligne: Ligne) -> str:
        """Vide si elle n'est pas reportée : Moodle lirait 0 à la place d'un texte."""
        note, maximum = ligne.note, self.formulaire.maximum
        if not note.texte or note.texte in self.formulaire.mentions:
            return note.texte
        if not maximum and not self.formulaire.mentions:
            self._avertir("Note non reportée, car ce devoir n'en a pas dans Moodle", ligne)
        elif note.valeur is None or not maximum:
            self._avertir(f"« {note.texte} » n'est pas reporté, car Moodle le lirait mal", ligne)
        elif self._maximum_est_douteux() and note.sur is None:
            sur = en_francais(maximum)
            self._avertir(
                f"Note non reportée, car Moodle note sur {sur}. Dites si vous notez sur "
                f"{MAXIMUM_USUEL} ou sur {sur} (« Notes sur », dans la page ; --sur, avec la "
                "commande)",
                ligne,
            )
        else:
            valeur = note.valeur * maximum / (self.echelle.maximum_voulu or maximum)
            return en_francais(valeur).replace(",", ".")  # la seule forme lue dans toute langue
        return ""

    def _maximum_est_douteux(self) -> bool:
        """Vrai si des notes sur 20 vont peut-être passer pour des notes sur 100."""
        if self.echelle.maximum_voulu or (self.formulaire.maximum or 0) <= MAXIMUM_USUEL:
            return False
        nues = [ligne.note.valeur or 0 for ligne in self.lignes if ligne.note.sur is None]
        return max(nues, default=0) <= MAXIMUM_USUEL


def _participants(lignes: Sequence[Ligne], formulaire: Formulaire) -> dict[Ligne, Participant]:
    """Celui de chaque élève. Un numéro ne suffit pas : il peut venir d'un autre devoir."""
    libres = {participant.identifiant: participant for participant in formulaire.participants}
    trouves = {}
    for ligne in lignes:
        eleve = ligne.eleve
        participant = libres.get(eleve.identifiant or "")
        noms = [eleve.nom, eleve.ancien_nom]
        if participant and any(se_ressemblent(nom, participant.nom) for nom in noms):
            trouves[ligne] = libres.pop(participant.identifiant)
    return trouves


def _sont_differentes(une: str, autre: str) -> bool:
    """Faux si l'une de ces notes est vide, et pour « 14,50 » et « 14.5 »."""
    return bool(une.strip() and autre) and resumer(une) != resumer(autre)


def _inoffensive(case: str) -> str:
    """Sans formule pour un tableur, ni barre inverse : pour Moodle, elle échappe un guillemet."""
    return case.replace("\\", "").lstrip("=+@")


def _numeros_du_groupe(groupe: str, membres: Sequence[Ligne]) -> set[str]:
    """Seul le zip des rendus donne le numéro d'un groupe, et celui par défaut n'en a pas."""
    rendus = [examen.rendu for membre in membres for examen in membre.rendus]
    return {r.identifiant for r in rendus if r.identifiant and est_ce_groupe(r.nom, groupe)}


def _sans_les_colonnes(tableau: Sequence[Sequence[str]], otees: Container[int]) -> list[list[str]]:
    gardees = [rang for rang in range(len(tableau[0])) if rang not in otees]
    return [[cases[rang] for rang in gardees] for cases in tableau]


def _en_html(texte: str) -> str:
    """Un paragraphe, qu'un tableur ne prend pas non plus pour une formule."""
    lignes = html.escape(texte, quote=False).replace("\\", "&#92;").splitlines()
    return f"<p>{'<br>'.join(lignes)}</p>" if lignes else ""


def _zipper(pages: Mapping[str, bytes]) -> bytes:
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for prefixe, page in pages.items():
            nom, _, numero = prefixe.rpartition("_")
            nom = nom_de_fichier(nom).replace("_", " ")  # Moodle lit ce qui suit le premier « _ »
            # Moodle 4.0 exige le dernier « _ ». Sans date, le même zip est refait à l'identique.
            archive.writestr(ZipInfo(f"{nom}_{numero}_assignsubmission_file_/retour.html"), page)
    return contenu.getvalue()
