"""Rendre à Moodle sa feuille d'évaluation remplie, et un zip de retours qu'il sait attribuer.

Voir mod/assign/feedback/offline/ et feedback/file/importziplib.php, dans Moodle. Les titres de la
feuille sont dans la langue du professeur et doivent revenir tels quels : on remplit donc la sienne.
"""

from __future__ import annotations

import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import lister
from . import tableur
from .archives import nom_de_fichier
from .attribution import Rendu
from .correction import Groupe
from .noms import auteur, cles, se_ressemblent

NOTES, RETOURS = "moodle-notes.csv", "moodle-retours.zip"
_NOTE = re.compile(r"(\d+(?:\.\d+)?)(?: */ *(\d+(?:\.\d+)?))?")


class Envoi(NamedTuple):
    fichiers: dict[str, bytes]
    avertissements: list[str]


class FeuilleDeMoodle:
    def __init__(self, contenu: bytes, nom: str) -> None:
        self.titres, *self.lignes = tableur.lire(contenu, nom)
        self.maximum = self._colonne(r"max|barème|échelle|scale")
        self.nom = self._colonne(r"^(nom complet|full name)")
        self.groupe = self._colonne(r"^groupe?$")
        self.commentaire = self._colonne(r"comment|feedback")
        if self.maximum < 2 or not self.lignes or not all(map(_numero, self.lignes)):
            raise ErreurBataille(
                f"« {nom} » n'est pas la feuille d'évaluation d'un devoir Moodle : il y faut un "
                "participant numéroté par ligne, une colonne pour la note, et la note maximale"
            )

    def remplir(self, groupes: Sequence[Groupe], retours: Mapping[str, bytes]) -> Envoi:
        """Les deux fichiers à déposer. `retours` donne la page de chaque rendu, par sa clé."""
        lignes = [list(ligne) for ligne in self.lignes]
        avertissements, pages = [], {}
        attribuees = self._attribuer(groupes, lignes)
        for groupe in groupes:
            siennes = attribuees[groupe.rendu.cle]
            if not siennes:
                cause = "aucune ligne n'est à lui seul"
                remede = "" if groupe.rendu.identifiant else " (donnez-lui son nom dans Moodle)"
                avertissements.append(f"{groupe.nom} : ni note ni retour, car {cause}{remede}")
            for ligne in siennes:
                avertissements += [f"{groupe.nom} : {a}" for a in self._noter(groupe, ligne)]
            if siennes and groupe.rendu.identifiant:
                pages[groupe.rendu.prefixe] = retours[groupe.rendu.cle]
            else:
                for ligne in siennes:
                    pages[f"{groupe.nom}_{_numero(ligne)}"] = retours[groupe.rendu.cle]
        if sans_note := [groupe.nom for groupe in groupes if not groupe.saisie.note]:
            avertissements.append(f"Pas encore de note pour {lister(sans_note)}")
        notes = tableur.ecrire([self.titres, *lignes], ",")
        return Envoi({NOTES: notes, RETOURS: _zipper(pages)}, list(dict.fromkeys(avertissements)))

    def _colonne(self, motif: str) -> int:
        """La dernière dont le titre convient ; sinon 0, qui est celle de l'identifiant."""
        return max(r for r, t in enumerate(self.titres) if not r or re.search(motif, t.lower()))

    def _attribuer(
        self, groupes: Sequence[Groupe], lignes: list[list[str]]
    ) -> dict[str, list[list[str]]]:
        """Les lignes de chaque rendu. Ceux de Moodle passent d'abord ; celle que deux
        rendus se disputent n'est à aucun."""
        attribuees = {}
        for de_moodle in (True, False):
            rendus = [g.rendu for g in groupes if bool(g.rendu.prefixe) == de_moodle]
            trouvees = {rendu.cle: self._lignes_de(rendu, lignes) for rendu in rendus}
            fois = Counter(ligne[0] for siennes in trouvees.values() for ligne in siennes)
            for cle, siennes in trouvees.items():
                attribuees[cle] = [ligne for ligne in siennes if fois[ligne[0]] == 1]
            lignes = [ligne for ligne in lignes if ligne[0] not in fois]
        return attribuees

    def _lignes_de(self, rendu: Rendu, lignes: list[list[str]]) -> list[list[str]]:
        def nommees(colonne: int, nom: str) -> list[list[str]]:
            return [ligne for ligne in lignes if colonne and cles(ligne[colonne]) == cles(nom)]

        # Le numéro d'un groupe peut être aussi celui d'un élève qui n'en fait pas partie.
        if du_groupe := nommees(self.groupe, rendu.nom):
            return du_groupe
        if rendu.identifiant:
            du_numero = [ligne for ligne in lignes if _numero(ligne) == rendu.identifiant]
            # Si la feuille donne à ce numéro un tout autre nom, elle est d'un autre devoir.
            return [
                li for li in du_numero if not self.nom or se_ressemblent(li[self.nom], rendu.nom)
            ]
        du_nom = nommees(self.nom, rendu.nom) or nommees(self.nom, auteur(rendu.nom))
        return du_nom if len(du_nom) == 1 else []

    def _noter(self, groupe: Groupe, ligne: list[str]) -> Iterator[str]:
        """Remplit la ligne, et dit ce qui n'a pas pu y entrer. Le reste ne change pas."""
        note, commentaire = groupe.saisie.note.strip(), groupe.saisie.commentaire.strip()
        if note:
            if valeur := _pour_moodle(note, ligne[self.maximum]):
                ligne[self.maximum - 1] = valeur
            else:
                attendu = " ou ".join(ligne[self.maximum].split("\n"))
                yield f"« {note} » n'est pas reporté, car Moodle attend une note sur {attendu}"
        if commentaire and self.commentaire > self.maximum:
            ligne[self.commentaire] = _en_html(commentaire)
        elif commentaire:
            yield "la feuille n'a pas de colonne de commentaires ; le sien est dans son retour"


def _numero(ligne: list[str]) -> str | None:
    trouve = re.fullmatch(r"\D+(\d+)\s*", ligne[0])
    return trouve and trouve[1]


def _pour_moodle(note: str, maximum: str) -> str | None:
    """La note avec un point, seule forme lue dans toutes les langues ; un texte y vaudrait 0."""
    borne, lue = (_NOTE.fullmatch(texte.strip().replace(",", ".")) for texte in (maximum, note))
    if not borne:  # un barème, dont chaque ligne est une mention
        return note if note in maximum.split("\n") else None
    if lue and float(lue[1]) <= float(borne[1]) == float(lue[2] or borne[1]):
        return lue[1]
    return None


def _en_html(texte: str) -> str:
    """Un paragraphe, qu'un tableur ne prend pas non plus pour une formule."""
    lignes = html.escape(texte, quote=False).replace("\\", "&#92;").splitlines()
    return f"<p>{'<br>'.join(lignes)}</p>"


def _zipper(pages: Mapping[str, bytes]) -> bytes:
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for prefixe, page in pages.items():
            nom, _, numero = prefixe.rpartition("_")
            nom = nom_de_fichier(nom).replace("_", " ")  # Moodle lit ce qui suit le premier « _ »
            # Sans date, le même zip est refait à l'identique.
            archive.writestr(ZipInfo(f"{nom}_{numero}_assignsubmission_file/retour.html"), page)
    return contenu.getvalue()
