"""Ce que le professeur peut décider, dans la page comme avec la commande."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..coeur.erreurs import ErreurBataille, citer
from .archives import distinguer
from .attribution import attribuer_ce_qui_est_sur, donner
from .changements import l_equipe_a_change, retenir_ce_qui_est_note
from .classe import Classe, Eleve, Rendu, Saisie
from .equipes import choisir_l_equipe, former_les_equipes
from .noms import ordre_alphabetique

ECARTE_A_LA_MAIN = "vous l'avez mis de côté"
NOM_MAX = 200  # caractères


def mettre_en_ordre(classe: Classe) -> None:
    """Tire les conséquences de ce qui vient de changer."""
    attribuer_ce_qui_est_sur(classe)
    de_la_liste = [eleve for eleve in classe.eleves if eleve.sur_la_liste]
    autres = [
        eleve
        for eleve in classe.eleves
        if not eleve.sur_la_liste and (classe.rendus_de(eleve) or classe.est_evalue(eleve))
    ]
    autres.sort(key=lambda eleve: ordre_alphabetique(eleve.nom))
    classe.eleves = de_la_liste + autres
    presents = {eleve.numero for eleve in classe.eleves}
    for rendu in classe.rendus:  # celui qui est mis de côté peut citer un élève parti
        rendu.eleves = [numero for numero in rendu.eleves if numero in presents]
        rendu.auteurs = {a: n for a, n in rendu.auteurs.items() if n is None or n in presents}
    former_les_equipes(classe)
    retenir_ce_qui_est_note(classe)


def noter(classe: Classe, saisie: Saisie, note: str) -> None:
    saisie.note = note
    confirmer(classe, saisie)


def commenter(classe: Classe, saisie: Saisie, commentaire: str) -> None:
    saisie.commentaire = commentaire
    classe.decisions += 1
    if not saisie.note.strip():  # sinon, c'est la note qui reste à revoir
        confirmer(classe, saisie)


def confirmer(classe: Classe, saisie: Saisie) -> None:
    """Elle vaut pour le travail tel qu'il est maintenant."""
    saisie.travail = None
    classe.decisions += 1
    retenir_ce_qui_est_note(classe)


def lire_une_equipe(texte: str) -> int | None:
    """Son numéro ; None pour un texte vide."""
    if not texte.strip():
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,5}", texte.strip()):
        raise ErreurBataille(f"une équipe doit être un numéro, et non {citer(texte)}")
    return int(texte)


def changer_d_equipe(classe: Classe, eleve: Eleve, numero: int | None) -> None:
    """None : celle que désigne son travail."""
    touchees = [equipe for equipe in (eleve.equipe, numero) if equipe and equipe in classe.equipes]
    a_jour = [equipe for equipe in touchees if not l_equipe_a_change(classe, equipe)]
    choisir_l_equipe(classe, eleve, numero)
    for equipe in a_jour:
        classe.equipes[equipe].travail = None
    _conclure(classe)


def attribuer(classe: Classe, rendu: Rendu, eleves: Sequence[Eleve]) -> None:
    """Sans élève, il attend dans « à attribuer »."""
    if rendu.remplace:  # on revient à cette version
        for autre in classe.rendus_actifs:
            if autre.nom == rendu.nom and {eleve.numero for eleve in eleves} & set(autre.eleves):
                autre.ecarte, autre.remplace = "vous avez repris une autre version", True
    if rendu.ecarte:
        rendu.nom = distinguer(rendu.nom, {actif.nom.lower() for actif in classe.rendus_actifs})
        rendu.ecarte, rendu.remplace = "", False
    donner(classe, rendu, eleves)
    rendu.decide = True
    _conclure(classe)


def attribuer_le_rapport(classe: Classe, rendu: Rendu, adresse: str, eleve: Eleve | None) -> None:
    rendu.auteurs[adresse] = eleve.numero if eleve else None
    _conclure(classe)


def ecarter(classe: Classe, rendu: Rendu) -> None:
    rendu.ecarte, rendu.decide = ECARTE_A_LA_MAIN, True
    _conclure(classe)


def ecarter_le_rapport(classe: Classe, rendu: Rendu, adresse: str) -> None:
    """Ce PDF n'est le rapport de personne : il quitte le rendu, et reste mis de côté."""
    fichiers = [fichier for fichier in rendu.fichiers if fichier.adresse == adresse]
    rendu.fichiers = [fichier for fichier in rendu.fichiers if fichier.adresse != adresse]
    rendu.auteurs.pop(adresse, None)
    classe.rendus.append(Rendu(f"{rendu.nom}/{adresse}", fichiers, numero=classe.nouveau_numero()))
    ecarter(classe, classe.rendus[-1])


def renommer(classe: Classe, eleve: Eleve, nom: str) -> None:
    eleve.nom, eleve.ancien_nom = lire_un_nom(nom), eleve.ancien_nom or eleve.nom
    _conclure(classe)


def lire_un_nom(texte: str) -> str:
    nom = " ".join(texte.split())
    if not 0 < len(nom) <= NOM_MAX:
        raise ErreurBataille(f"un nom doit avoir de 1 à {NOM_MAX} caractères")
    return nom


def _conclure(classe: Classe) -> None:
    classe.decisions += 1
    mettre_en_ordre(classe)
