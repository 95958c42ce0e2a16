"""Les deux fichiers à déposer dans Moodle : le formulaire rempli, puis le zip des retours."""

from __future__ import annotations

import html
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from .. import libelles, tableur
from ..archives import nom_de_fichier
from ..correction import Correction, Ligne
from ..noms import est_ce_groupe
from ..notes import MAXIMUM_USUEL, en_francais
from ..questions import citer_des_noms
from ..vues.retours import retour_du_groupe
from .formulaire import Formulaire, Participant

NOTES, RETOURS = "moodle-notes.csv", "moodle-retours.zip"


class Envoi(NamedTuple):
    fichiers: dict[str, bytes]
    avertissements: list[str]


def preparer(correction: Correction, retours: Mapping[int, bytes]) -> Envoi:
    """`retours` donne la page de chaque élève, par son numéro."""
    return _Preparation(correction).envoi(retours)


class _Preparation:
    def __init__(self, correction: Correction) -> None:
        self.correction, self.bareme = correction, correction.classe.bareme
        self.formulaire = Formulaire(correction.classe.formulaire.encode(), "le formulaire")
        self.participants = {p.identifiant: p for p in self.formulaire.participants}
        self.lignes = [li for li in correction.lignes if li.eleve.identifiant in self.participants]
        self.avertissements: dict[str, list[str]] = defaultdict(list)  # les noms, par constat

    def envoi(self, retours: Mapping[int, bytes]) -> Envoi:
        for ligne in self.correction.lignes:
            if ligne.eleve.identifiant not in self.participants:
                self._avertir("Ni note ni retour, faute d'une ligne dans le formulaire", ligne)
        pages, sans_page = self._pages(retours)
        fichiers = {NOTES: self._remplir(sans_page), RETOURS: _zipper(pages)}
        dits = [f"{quoi} : {citer_des_noms(qui)}" for quoi, qui in self.avertissements.items()]
        return Envoi(fichiers, dits)

    def _avertir(self, constat: str, ligne: Ligne) -> None:
        self.avertissements[constat].append(ligne.nom)

    def _participant(self, ligne: Ligne) -> Participant:
        return self.participants[ligne.eleve.identifiant or ""]

    def _pages(self, retours: Mapping[int, bytes]) -> tuple[dict[str, bytes], list[Ligne]]:
        """Les retours, par préfixe, et les élèves à qui Moodle ne saurait pas en donner."""
        pages, sans_page = {}, []
        groupes = defaultdict(list)
        for ligne in self.lignes:
            participant = self._participant(ligne)
            if participant.groupe:
                groupes[participant.groupe].append(ligne)
            elif ligne.programmes or ligne.rendus or ligne.commentaires:
                pages[f"{participant.nom}_{participant.identifiant}"] = retours[ligne.eleve.numero]
        for groupe, membres in groupes.items():
            # Seul le zip des rendus donne le numéro d'un groupe, et celui par défaut n'en a pas.
            numeros = {
                examen.rendu.identifiant
                for membre in membres
                for examen in membre.rendus
                if examen.rendu.identifiant and est_ce_groupe(examen.rendu.nom, groupe)
            }
            if len(numeros) == 1:
                pages[f"{groupe}_{numeros.pop()}"] = retour_du_groupe(groupe, membres).en_fichier()
            else:
                sans_page += [membre for membre in membres if membre.programmes]
        return pages, sans_page

    def _remplir(self, sans_page: Sequence[Ligne]) -> bytes:
        """Moodle récrit toute ligne qu'il reçoit : il n'a que celles où l'on apporte du neuf."""
        formulaire, colonne = self.formulaire, self.formulaire.commentaire
        remplies = []
        for ligne in self.lignes:
            note, commentaire = self._note(ligne), self._commentaire(ligne, ligne in sans_page)
            if note or commentaire:
                remplies.append((ligne, note, commentaire))
        gardees = [r for r in range(len(formulaire.titres)) if r not in formulaire.commentaires]
        anciens = [self._ancien_commentaire(ligne) for ligne, _note, _commentaire in remplies]
        if colonne is not None and (any(c for _l, _n, c in remplies) or not any(anciens)):
            gardees = sorted([*gardees, colonne])
        tableau = [formulaire.titres]
        for (ligne, note, commentaire), ancien in zip(remplies, anciens):
            cases = list(map(_inoffensive, self._participant(ligne).cases))
            cases[formulaire.note] = note
            if colonne is not None and colonne in gardees:
                cases[colonne] = _en_html(commentaire or ancien)
                if ancien and commentaire and ancien.split() != commentaire.split():
                    self._avertir("Votre commentaire remplacera celui qui est dans Moodle", ligne)
                elif ancien and not commentaire:
                    self._avertir("Le commentaire déjà dans Moodle perdra sa mise en forme", ligne)
            tableau.append(cases)
        return tableur.ecrire([[cases[rang] for rang in gardees] for cases in tableau], ",")

    def _ancien_commentaire(self, ligne: Ligne) -> str:
        colonne = self.formulaire.commentaire
        return "" if colonne is None else self._participant(ligne).cases[colonne].strip()

    def _commentaire(self, ligne: Ligne, avec_le_verdict: bool) -> str:
        textes = list(ligne.commentaires)
        if self.formulaire.commentaire is None:
            if textes or avec_le_verdict:
                self._avertir("Le formulaire n'a pas de colonne de commentaires", ligne)
            return ""
        if avec_le_verdict and self._ancien_commentaire(ligne) and not textes:
            self._avertir("Moodle ne donne pas de fichier au groupe par défaut", ligne)
        elif avec_le_verdict:
            self._avertir(
                "Moodle ne donne pas de fichier au groupe par défaut ; son verdict est donc dans "
                "le commentaire",
                ligne,
            )
            textes += map(libelles.verdict_pour_l_eleve, ligne.programmes)
        return "\n".join(textes)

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
            valeur = note.valeur * maximum / (self.bareme.maximum or maximum)
            return en_francais(valeur).replace(",", ".")  # la seule forme lue dans toute langue
        return ""

    def _maximum_est_douteux(self) -> bool:
        """Vrai si des notes sur 20 vont peut-être passer pour des notes sur 100."""
        if self.bareme.maximum or (self.formulaire.maximum or 0) <= MAXIMUM_USUEL:
            return False
        nues = [ligne.note.valeur or 0 for ligne in self.lignes if ligne.note.sur is None]
        return max(nues, default=0) <= MAXIMUM_USUEL


def _inoffensive(case: str) -> str:
    """Sans formule pour un tableur, ni barre inverse : pour Moodle, elle échappe un guillemet."""
    return case.replace("\\", "").lstrip("=+@")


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
