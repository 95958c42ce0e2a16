"""Les noms dans un rapport : y écrire ceux de la fiche, et lire celui qui le signe."""

from __future__ import annotations

import re

from ...classe.fiche_du_groupe import FicheDuGroupe
from ...classe.noms import est_abrege, sont_voisins
from ...classe.proprietes_du_pdf import lire_les_proprietes
from ...devoir.devoir import ETAPES
from ...outils.francais import lister
from ...rapport.entete import lire_entete
from ...rapport.modele import en_markdown
from ..fichiers_en_memoire import depuis_base64
from .projet import Fichier, extension_de

_A_COMPLETER = "à compléter"
_RANG_A_COMPLETER = re.compile(rf"\| {_A_COMPLETER} \| +\| +\|")  # voir rapport/modele.md
_FIN_A_COMPLETER = f" {_A_COMPLETER} |"


def signer(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe | None) -> str:
    """Ce rapport, où la fiche ne remplace que ce qui est à compléter, ou vient de l'`ancienne`."""
    if not fiche:
        return texte
    return _remplir_le_tableau(_remplir_l_entete(texte, ancienne, fiche), ancienne, fiche)


def signataire(fichier: Fichier) -> str:
    """Le nom qui signe ce rapport, en Markdown ou en PDF ; sinon rien."""
    if extension_de(fichier["nom"]) == ".pdf":
        proprietes = lire_les_proprietes(depuis_base64(fichier["octets"]))
        # Le titre d'un PDF imprimé par la page : voir eleve.js.
        titre = re.fullmatch(r"rapport (.+)", proprietes.titre)
        return titre[1] if titre else proprietes.auteur
    champs, _hauteur = lire_entete(fichier.get("texte", "").split("\n"))
    noms = [champ.valeur for champ in champs if champ.role == "auteur"]
    return next((nom for nom in noms if nom.lower() != _A_COMPLETER), "")


def partenaire_qui_signe(fichier: Fichier, fiche: FicheDuGroupe) -> str:
    """Celui des partenaires dont c'est le rapport, ou rien."""
    nom = signataire(fichier)
    if not nom or sont_voisins(nom, fiche.eleve):
        return ""
    return next((un for un in fiche.partenaires if est_abrege(un, nom) or est_abrege(nom, un)), "")


def _remplir_l_entete(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe) -> str:
    lignes = texte.split("\n")
    avant, apres = _entete(ancienne) if ancienne else {}, _entete(fiche)
    champs, _hauteur = lire_entete(lignes)
    for champ in champs:
        role = champ.role or ""
        if role in apres and champ.valeur in ("", _A_COMPLETER, avant.get(role)):
            lignes[champ.ligne - 1] = f"{champ.nom} : {apres[role]}"
    return "\n".join(lignes)


def _entete(fiche: FicheDuGroupe) -> dict[str, str]:
    """La valeur de chaque champ, par rôle."""
    groupe = ", ".join([fiche.eleve, *fiche.partenaires])
    return {"auteur": en_markdown(fiche.eleve), "groupe": en_markdown(groupe)}


def _remplir_le_tableau(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe) -> str:
    """La dernière case de chaque rang est à l'élève : elle reste sur le rang du même membre."""
    lignes = texte.split("\n")
    ecrits = _rangs_ecrits(lignes, ancienne) if ancienne else {}
    debuts = _debuts_des_rangs(fiche)
    fins = {membre: fin for membre, (_rang, fin) in ecrits.items()}
    nouveaux = [debut + fins.get(membre, _FIN_A_COMPLETER) for membre, debut in debuts.items()]
    a_oter = [rang for rang, ligne in enumerate(lignes) if _RANG_A_COMPLETER.fullmatch(ligne)]
    a_oter += [
        rang for un, (rang, fin) in ecrits.items() if un in debuts or fin == _FIN_A_COMPLETER
    ]
    if not (nouveaux and a_oter):
        return texte
    gardees = [ligne for rang, ligne in enumerate(lignes) if rang not in a_oter]
    return "\n".join([*gardees[: min(a_oter)], *nouveaux, *gardees[min(a_oter) :]])


def _rangs_ecrits(lignes: list[str], fiche: FicheDuGroupe) -> dict[int, tuple[int, str]]:
    """Par membre, la place de son rang parmi ces lignes, et la fin de ce rang."""
    return {
        membre: (rang, ligne[len(debut) :])
        for membre, debut in _debuts_des_rangs(fiche).items()
        for rang, ligne in enumerate(lignes)
        if ligne.startswith(debut)
    }


def _debuts_des_rangs(fiche: FicheDuGroupe) -> dict[int, str]:
    """Le nom et les étapes de chaque membre qui en a écrit, d'après sa place dans la fiche."""
    debuts = {}
    for membre, nom in enumerate([fiche.eleve, *fiche.partenaires]):
        etapes = [un for n, un in enumerate(ETAPES, start=1) if fiche.auteurs.get(str(n)) == nom]
        if etapes:
            debuts[membre] = f"| {en_markdown(nom)} | {lister(etapes)} |"
    return debuts
