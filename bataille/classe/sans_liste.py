"""Dans une classe sans liste, ce sont les rendus qui font les élèves."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from .archives import RAPPORTS
from .classe import Classe, Eleve, Rendu
from .designation import Designation, cumuler
from .noms import NOM_DE_GROUPE, auteur, cles, est_abrege, meme_nom, sont_voisins

_RAPPORT = re.compile(r"(?i)rapport|compte.?rendu")


def noms_de_ses_eleves(rendu: Rendu) -> list[str]:
    """Ceux de ses fiches, ou le sien. Aucun pour « projet.zip », ni s'ils se contredisent."""
    nom = rendu.nom.rpartition("/")[2]
    if not _suit_ses_fiches(rendu):
        return [rendu.nom] if rendu.prefixe or auteur(nom) else []
    declares = list(dict.fromkeys(fiche.eleve for fiche in rendu.fiches.values()))
    partenaires = [sien for fiche in rendu.fiches.values() for sien in fiche.partenaires]
    if _porte_l_un_de(nom, partenaires) and not _porte_l_un_de(nom, declares):
        return []
    return declares


def _porte_l_un_de(nom: str, noms: Sequence[str]) -> bool:
    return any(est_abrege(auteur(nom), un) or est_abrege(un, nom) for un in noms)


def _suit_ses_fiches(rendu: Rendu) -> bool:
    """Faux s'il n'en a pas, ou si Moodle lui donne le nom d'un élève plutôt que d'un groupe."""
    if not (rendu.fiches and rendu.prefixe):
        return bool(rendu.fiches)
    if NOM_DE_GROUPE.search(rendu.nom):
        return True
    declares = {cles(fiche.eleve) for fiche in rendu.fiches.values()}
    return len(declares) > 1 and sum(bool(cles(rendu.nom) & un) for un in declares) != 1


def eleves_nommes(classe: Classe, rendu: Rendu) -> Designation:
    """Ceux de la classe qui portent son nom ; à défaut, ceux dont il faut s'assurer."""
    noms = noms_de_ses_eleves(rendu)
    if rendu.fiches and not noms:
        noms = [rendu.nom, *(fiche.eleve for fiche in rendu.fiches.values())]
        return Designation(cumuler([_de_ce_nom(classe, rendu, nom) for nom in noms]).eleves)
    return cumuler([_de_ce_nom(classe, rendu, nom) for nom in noms or [rendu.nom]])


def _de_ce_nom(classe: Classe, rendu: Rendu, nom: str) -> Designation:
    # Sous un autre numéro de Moodle, c'est un homonyme, ou le même élève dans un autre devoir.
    a_son_numero = rendu.identifiant and not _suit_ses_fiches(rendu)
    eleves = [eleve for eleve in classe.eleves if not (a_son_numero and eleve.identifiant)]
    if homonymes := [eleve for eleve in eleves if meme_nom(eleve.nom, nom)]:
        return Designation(homonymes, len(homonymes) == 1, ambigue=len(homonymes) > 1)
    a_comparer = [eleve for eleve in eleves if _ferait_un_double(eleve, rendu)]
    return Designation([eleve for eleve in a_comparer if sont_voisins(nom, eleve.nom)])


def _ferait_un_double(eleve: Eleve, rendu: Rendu) -> bool:
    """Vrai si sa ligne resterait à côté de celle que ce rendu ferait sous un nom voisin."""
    if eleve.seulement_cite:
        return not eleve.est_passager
    partenaires = [nom for fiche in rendu.fiches.values() for nom in fiche.partenaires]
    return _suit_ses_fiches(rendu) and not any(est_abrege(nom, eleve.nom) for nom in partenaires)


def trouver_ses_eleves(
    classe: Classe, rendu: Rendu, noms: Sequence[str], libres: Sequence[Eleve]
) -> list[Eleve]:
    """Un par nom, pris parmi les `libres` ou ajouté à la classe. Aucun s'il faut demander."""
    connus: dict[str, Eleve | None] = {}
    for nom in noms:
        trouvee = _de_ce_nom(classe, rendu, nom)
        possibles = [eleve for eleve in trouvee.eleves if eleve in libres]
        de_ce_nom = trouvee.sure or trouvee.ambigue
        if de_ce_nom and len(possibles) == 1:
            connus[nom] = possibles[0]
        elif possibles or (de_ce_nom and _suit_ses_fiches(rendu)) or _est_egare(rendu):
            return []
        else:
            connus[nom] = None
    return [_sous_son_nom(classe, eleve, nom) for nom, eleve in connus.items()]


def _est_egare(rendu: Rendu) -> bool:
    """Vrai pour un document isolé, comme « Notes de cours.docx », qui ne se dit pas un rapport."""
    if rendu.prefixe or rendu.fiches or not rendu.fichiers:
        return False
    premier = rendu.fichiers[0]
    est_isole = os.path.splitext(premier.nom)[0] == rendu.nom.rpartition("/")[2]
    sont_des_documents = all(fichier.extension in RAPPORTS for fichier in rendu.fichiers)
    return est_isole and sont_des_documents and not _RAPPORT.search(premier.nom)


def _sous_son_nom(classe: Classe, eleve: Eleve | None, nom: str) -> Eleve:
    """Celui qui n'était que cité quitte l'orthographe de son partenaire."""
    if eleve and eleve.seulement_cite and not eleve.ancien_nom:
        eleve.nom = nom
    return eleve or classe.ajouter_un_eleve(nom)
