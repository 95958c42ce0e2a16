"""Ce qui sort d'une classe, dans la page : les notes, la feuille, les retours."""

from __future__ import annotations

from ...classe import libelles
from ...classe.archives import FEUILLE
from ...classe.correction import Correction
from ...classe.feuille.ecriture import ecrire_la_feuille, ecrire_les_notes, lignes_de_notes
from ...classe.fichiers import NOTES, fichiers
from ...classe.moodle import envoi
from ...classe.vues.pages import A_IMPRIMER, Documents
from ...coeur.erreurs import ErreurBataille
from ..fichiers_en_memoire import en_zip

TOUT = "correction.zip"
_POUR_MOODLE = (envoi.NOTES, envoi.RETOURS)


def contenu(correction: Correction, nom: str) -> bytes:
    """Celui du fichier de ce nom."""
    if nom == FEUILLE:
        return ecrire_la_feuille(correction)
    if nom == NOTES:
        return ecrire_les_notes(correction)
    documents = Documents(correction)
    if nom == TOUT:
        return en_zip(fichiers(documents))
    if not correction.classe.formulaire:
        raise ErreurBataille("déposez d'abord le formulaire d'évaluation téléchargé de Moodle")
    retours = {numero: documents.en_fichier(page) for numero, page in documents.retours.items()}
    return envoi.preparer(correction, retours).fichiers[nom]


def a_coller(correction: Correction, avec_les_noms: bool) -> str:
    """Une ligne par élève, même s'il n'a pas de note."""
    lignes = lignes_de_notes(correction)
    return "".join(f"{nom}\t{note}\n" if avec_les_noms else f"{note}\n" for nom, note in lignes)


def reserves(correction: Correction, nom: str) -> list[str]:
    """Ce qui manque aujourd'hui au fichier de ce nom."""
    classe = correction.classe
    dans_les_retours = classe.note_dans_les_retours or classe.points_dans_les_retours
    avec_les_notes = nom != A_IMPRIMER or dans_les_retours
    trouvees = list(libelles.reserves(correction, avec_les_notes))
    if nom in _POUR_MOODLE and classe.formulaire:
        sans_pages = {ligne.eleve.numero: b"" for ligne in correction.lignes}
        trouvees += envoi.preparer(correction, sans_pages).avertissements
    return trouvees
