"""Un rendu en remplace un autre, qui reste dans la classe, mis de côté."""

from __future__ import annotations

from collections.abc import Container, Sequence

from .archives import RAPPORTS, Fichier
from .attribution import attribuer_les_rapports, destinataires
from .classe import Classe, Eleve, Rendu
from .decisions import ECARTE_A_LA_MAIN
from .declarations import eleve_de_la_fiche
from .noms import est_anonyme, sont_voisins
from .programmes import signer_le_texte

DISPARU = "il n'est plus dans le zip ou le dossier qui l'avait apporté"


def remplacer(classe: Classe, ancien: Rendu, nouveau: Rendu) -> str:
    """Rend ce qu'il faut en dire au professeur, s'il y a lieu."""
    classe.rendus.append(nouveau)
    if _est_anterieur(nouveau, ancien):
        nouveau.eleves = list(ancien.eleves)
        _ecarter(nouveau, "il vient d'un téléchargement plus ancien que le rendu gardé")
        return f"{ancien.nom} : la version gardée est celle du téléchargement le plus récent."
    meme_source = nouveau.source == ancien.source
    sur_place = meme_source and not nouveau.prefixe and nouveau.origine == ancien.origine
    _oter_les_rapports_ecartes(classe, ancien, nouveau)
    _attribuer_comme(classe, ancien, nouveau)
    empruntes = _zips_d_un_autre(classe, ancien) if nouveau.a_du_code else {}
    _garder_les_fiches(ancien, nouveau, empruntes)
    # Sur place, un fichier qui manque a été ôté, sauf s'il était arrivé par une autre source.
    restants = _venus_d_ailleurs(classe, ancien) if sur_place else ancien.fichiers
    # Le rapport d'un autre ne reste ici que si cet élève n'a rien rendu lui-même.
    en_trop = [dossier for dossier, eleve in empruntes.items() if classe.a_rendu(eleve)]
    restants = [fichier for fichier in restants if fichier.dossier not in en_trop]
    if restants:
        _garder_le_reste(classe, ancien, nouveau, restants)
    if _est_du_meme_telechargement(nouveau, ancien):
        nouveau.erreur = "ce rendu est là en deux versions : ne gardez que la dernière"
    _nommer_comme(ancien, nouveau)
    if sur_place and not est_evalue(classe, ancien):
        classe.rendus.remove(ancien)  # un travail en cours, suivi de séance en séance
    else:
        _ecarter(ancien, "une autre version le remplace")
    return ""


def est_evalue(classe: Classe, rendu: Rendu) -> bool:
    """Vrai si l'un de ses participants a une note ou un commentaire."""
    return any(classe.est_evalue(classe.eleve(numero)) for numero in rendu.participants)


def _est_du_meme_telechargement(rendu: Rendu, autre: Rendu) -> bool:
    return bool(rendu.prefixe) and rendu.source == autre.source and rendu.date == autre.date


def _est_anterieur(rendu: Rendu, autre: Rendu) -> bool:
    """Vrai si tous deux viennent de Moodle, et le premier d'un téléchargement plus ancien."""
    return bool(rendu.prefixe and autre.prefixe) and rendu.date < autre.date


def _nommer_comme(ancien: Rendu, nouveau: Rendu) -> None:
    if not nouveau.prefixe:
        nouveau.identifiant, nouveau.prefixe = ancien.identifiant, ancien.prefixe
        nouveau.date = ancien.date
    if not est_anonyme(ancien.nom):
        nouveau.nom = ancien.nom


def versions_d_ailleurs(classe: Classe, rendu: Rendu) -> list[Rendu]:
    """Celles qu'il remplace, et qu'une autre source avait apportées."""
    remplaces = [autre for autre in classe.rendus if autre.remplace and autre.nom == rendu.nom]
    return [autre for autre in remplaces if autre.source != rendu.source]


def _venus_d_ailleurs(classe: Classe, rendu: Rendu) -> list[Fichier]:
    sommes = {f.somme for autre in versions_d_ailleurs(classe, rendu) for f in autre.fichiers}
    return [fichier for fichier in rendu.fichiers if fichier.somme and fichier.somme in sommes]


def _oter_les_rapports_ecartes(classe: Classe, ancien: Rendu, nouveau: Rendu) -> None:
    """Ceux que le professeur a mis de côté, s'ils reviennent tels quels."""
    ecartes = {
        (rendu.nom, fichier.somme)
        for rendu in classe.rendus
        if rendu.ecarte == ECARTE_A_LA_MAIN
        for fichier in rendu.fichiers
    }
    nouveau.fichiers = [
        f for f in nouveau.fichiers if (f"{ancien.nom}/{f.adresse}", f.somme) not in ecartes
    ]


def _ecarter(rendu: Rendu, raison: str) -> None:
    rendu.ecarte, rendu.remplace = raison, True


def _attribuer_comme(classe: Classe, ancien: Rendu, nouveau: Rendu) -> None:
    """Un rapport garde l'auteur qu'il avait sous ce nom, sauf s'il est envoyé par un seul élève."""
    expediteurs = destinataires(classe, nouveau)
    if expediteurs.sure and len(expediteurs.eleves) == 1 and len(ancien.eleves) > 1:
        nouveau.eleves = [expediteurs.eleves[0].numero]
    else:
        nouveau.eleves = list(ancien.eleves)
        for rapport in nouveau.rapports:
            pareils = [r.adresse for r in ancien.rapports if r.nom == rapport.nom]
            adresse = pareils[0] if len(pareils) == 1 else rapport.adresse
            if adresse in ancien.auteurs and _est_du_meme_zip(ancien, adresse, nouveau, rapport):
                nouveau.auteurs[rapport.adresse] = ancien.auteurs[adresse]
    attribuer_les_rapports(classe, nouveau)
    nouveau.eleves, nouveau.decide = list(ancien.eleves), ancien.decide
    nouveau.equipe = ancien.equipe


def _est_du_meme_zip(ancien: Rendu, adresse: str, nouveau: Rendu, rapport: Fichier) -> bool:
    """Faux si leurs fiches laissent penser que ces deux rapports ne sont pas du même élève."""
    avant = ancien.fiches.get(adresse.rpartition("/")[0])
    if apres := nouveau.fiches.get(rapport.dossier):
        return avant is not None and sont_voisins(avant.eleve, apres.eleve)
    return avant is None or ancien.auteurs[adresse] in ancien.eleves


def _zips_d_un_autre(classe: Classe, rendu: Rendu) -> dict[str, Eleve]:
    """Par dossier, l'élève que nomme sa fiche, quand le rendu n'est pas à lui."""
    autres = {}
    for dossier, fiche in rendu.fiches.items():
        eleve = eleve_de_la_fiche(classe, rendu, fiche)
        if eleve and rendu.eleves and eleve.numero not in rendu.eleves:
            autres[dossier] = eleve
    return autres


def _garder_les_fiches(ancien: Rendu, nouveau: Rendu, empruntes: Container[str]) -> None:
    """Toutes, s'il n'en apporte pas. Dans Moodle, un équipier ne remplace que la sienne.

    `empruntes` : les dossiers de celles qui étaient d'un autre, et qui ne restent pas.
    """
    if nouveau.fiches and not nouveau.prefixe:
        return
    noms = [fiche.eleve for fiche in nouveau.fiches.values()]
    for dossier, fiche in ancien.fiches.items():
        if dossier not in empruntes and not any(sont_voisins(fiche.eleve, nom) for nom in noms):
            nouveau.fiches.setdefault(dossier, fiche)


def _garder_le_reste(
    classe: Classe, ancien: Rendu, nouveau: Rendu, restants: Sequence[Fichier]
) -> None:
    """Un programme ne remplace que le programme, et un rapport que celui du même élève."""
    apporte_du_code = nouveau.a_du_code or bool(nouveau.erreur)
    adresses = {fichier.adresse for fichier in nouveau.fichiers}
    auteurs = set(nouveau.auteurs.values())

    def est_garde(fichier: Fichier) -> bool:
        if fichier.extension not in RAPPORTS:
            return not apporte_du_code and fichier.adresse not in adresses
        auteur = ancien.auteurs.get(fichier.adresse)
        if auteur is None:
            return all(rapport.nom != fichier.nom for rapport in nouveau.rapports)
        return auteur not in auteurs

    for fichier in filter(est_garde, restants):
        garde = fichier
        if fichier.adresse in adresses:  # deux équipiers ont chacun leur rapport.pdf
            garde = fichier._replace(chemin=(f"envoi {ancien.numero}", *fichier.chemin))
        if fichier.adresse in ancien.auteurs:
            nouveau.auteurs[garde.adresse] = ancien.auteurs[fichier.adresse]
        nouveau.fichiers.append(garde)
    if not apporte_du_code:
        nouveau.erreur, nouveau.douteux = ancien.erreur, ancien.douteux
        nouveau.texte = signer_le_texte(nouveau, classe)
