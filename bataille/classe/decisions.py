"""Ce que le professeur peut décider, dans la page comme avec la commande."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import en_francais
from .archives import distinguer
from .attribution import attribuer_ce_qui_est_sur, auteurs_possibles, donner
from .changements import l_equipe_a_change, retenir_ce_qui_est_note
from .classe import Classe, Eleve, Rendu, Saisie
from .equipes import choisir_l_equipe, equipe_notee, former_les_equipes, liberer, lien_vers
from .noms import NOM_MAX, meme_nom, ordre_alphabetique, oter_le_numero
from .partenaires import tenir_a_jour_les_eleves_cites
from .points import Points
from .transferts import faire_suivre_les_notes, partager

ECARTE_A_LA_MAIN = "vous l'avez mis de côté"


def mettre_en_ordre(classe: Classe) -> None:
    """Tire les conséquences de ce qui vient de changer."""
    tenir_a_jour_les_eleves_cites(classe)
    attribuer_ce_qui_est_sur(classe)
    faire_suivre_les_notes(classe)
    autres = [
        eleve
        for eleve in classe.eleves
        if not eleve.sur_la_liste
        and (eleve.seulement_cite or classe.a_un_rendu_ou_une_saisie(eleve))
    ]
    autres.sort(key=lambda eleve: ordre_alphabetique(eleve.nom))
    classe.eleves = classe.inscrits + autres
    presents = {eleve.numero for eleve in classe.eleves}
    for rendu in classe.rendus:  # celui qui est mis de côté peut citer un élève parti
        rendu.eleves = [numero for numero in rendu.eleves if numero in presents]
        rendu.auteurs = {a: n for a, n in rendu.auteurs.items() if n is None or n in presents}
    former_les_equipes(classe)
    retenir_ce_qui_est_note(classe)


def noter(classe: Classe, saisie: Saisie, note: str) -> None:
    saisie.note = note
    if note.strip() or not saisie.points:
        confirmer(classe, saisie)
    else:  # la somme reprend sa place, sans avoir été revue
        classe.decisions += 1


def donner_les_points(classe: Classe, saisie: Saisie, critere: str, texte: str) -> None:
    """Un texte vide les ôte. S'il y en a d'autres à revoir, ou une note, ils le restent."""
    saisie.mettre_les_points(critere, "")
    est_seul = not (saisie.points or saisie.note.strip())
    saisie.mettre_les_points(critere, texte)
    saisie.rendu = None
    classe.decisions += 1
    if est_seul:
        confirmer(classe, saisie)


def accepter(classe: Classe, eleve: Eleve, points: Iterable[Points]) -> None:
    """Ceux qui sont proposés deviennent les siens, ou ceux de son équipe, là où il n'en a pas."""
    for un in points:
        critere, proposes = un.critere, un.proposes
        if proposes is not None and not classe.points_de(eleve, critere.nom):
            en_equipe = critere.par_equipe and eleve.equipe
            saisie = classe.saisie_de_l_equipe(eleve) if en_equipe else eleve.saisie
            donner_les_points(classe, saisie, critere.nom, en_francais(proposes))


def commenter(classe: Classe, saisie: Saisie, commentaire: str) -> None:
    saisie.commentaire, saisie.rendu = commentaire, None
    classe.decisions += 1
    if not (saisie.note.strip() or saisie.points):  # sinon, ce sont eux qui restent à revoir
        confirmer(classe, saisie)


def confirmer(classe: Classe, saisie: Saisie) -> None:
    """Elle vaut pour cet élève, et pour son travail tel qu'il est maintenant."""
    saisie.travail = saisie.rendu = None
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
    if rendu.ecarte:
        _reprendre(classe, rendu, eleves)
    notee = equipe_notee(classe, rendu)
    a_jour = notee and not l_equipe_a_change(classe, notee)
    partants = [eleve for eleve in classe.eleves_de(rendu) if eleve not in eleves]
    arrivants = [eleve for eleve in eleves if eleve.numero not in rendu.eleves]
    sans_programme = [eleve for eleve in arrivants if not classe.programmes_de(eleve)]
    _revoir_les_auteurs(classe, rendu, partants, arrivants)
    donner(classe, rendu, eleves)
    rendu.decide = True
    partager(classe, rendu, arrivants)
    if rendu.a_du_code:  # la note d'une équipe va avec son programme
        liberer([*partants, *sans_programme])
    if notee and a_jour:
        classe.equipes[notee].travail = None
    _conclure(classe)


def _revoir_les_auteurs(
    classe: Classe, rendu: Rendu, partants: Sequence[Eleve], arrivants: Sequence[Eleve]
) -> None:
    """Un rapport au nom d'un élève qui part est à attribuer : il le retiendrait dans l'équipe."""
    for rapport in rendu.rapports:
        trouvee = auteurs_possibles(classe, rendu, rapport)
        nomme = trouvee.eleves[0] if trouvee.sure else None
        if nomme and nomme in partants and rendu.auteurs.get(rapport.adresse) == nomme.numero:
            rendu.auteurs[rapport.adresse] = None
        elif nomme in arrivants and rendu.auteurs.get(rapport.adresse) is None:
            rendu.auteurs.pop(rapport.adresse, None)


def _reprendre(classe: Classe, rendu: Rendu, eleves: Sequence[Eleve]) -> None:
    """Il n'est plus de côté. Si c'est une ancienne version, l'autre y va à sa place."""
    numeros = {eleve.numero for eleve in eleves}
    for autre in classe.rendus_actifs:
        if rendu.remplace and autre.nom == rendu.nom and numeros.intersection(autre.eleves):
            autre.ecarte, autre.remplace = "vous avez repris une autre version", True
    rendu.nom = distinguer(rendu.nom, {actif.nom.lower() for actif in classe.rendus_actifs})
    rendu.ecarte, rendu.remplace = "", False


def attribuer_le_rapport(classe: Classe, rendu: Rendu, adresse: str, eleve: Eleve | None) -> None:
    _changer_l_auteur(classe, rendu, adresse, eleve)
    _conclure(classe)


def _changer_l_auteur(classe: Classe, rendu: Rendu, adresse: str, eleve: Eleve | None) -> None:
    """Celui que seul ce rapport tenait dans l'équipe la quitte."""
    numero = rendu.auteurs.get(adresse)
    rendu.auteurs[adresse] = eleve.numero if eleve else None
    if numero and numero not in rendu.participants:
        ancien = classe.eleve(numero)
        if lien_vers(rendu) in ancien.liens:
            liberer([ancien])


def ecarter(classe: Classe, rendu: Rendu) -> None:
    rendu.ecarte, rendu.decide = ECARTE_A_LA_MAIN, True
    _conclure(classe)


def ecarter_le_rapport(classe: Classe, rendu: Rendu, adresse: str) -> None:
    """Ce PDF n'est le rapport de personne : il quitte le rendu, et reste mis de côté."""
    fichiers = [fichier for fichier in rendu.fichiers if fichier.adresse == adresse]
    rendu.fichiers = [fichier for fichier in rendu.fichiers if fichier.adresse != adresse]
    _changer_l_auteur(classe, rendu, adresse, None)
    del rendu.auteurs[adresse]
    classe.rendus.append(Rendu(f"{rendu.nom}/{adresse}", fichiers, numero=classe.nouveau_numero()))
    ecarter(classe, classe.rendus[-1])


def renommer(classe: Classe, eleve: Eleve, nom: str) -> None:
    """Sous le nom d'un élève de la liste qui n'a encore rien, il prend sa place.

    « Léa Martin (n° 7) » lui donne aussi ce numéro de Moodle.
    """
    voulu = lire_un_nom(nom)
    place = _inscrit_de_ce_nom(classe, voulu)
    nom, identifiant, _numero = oter_le_numero(voulu)
    eleve.nom, eleve.ancien_nom = nom, eleve.ancien_nom or eleve.nom
    if place and peut_prendre_la_place(classe, eleve, place):
        classe.eleves.remove(eleve)
        classe.eleves[classe.eleves.index(place)] = eleve
        eleve.nom, eleve.ancien_nom, eleve.sur_la_liste = place.nom, place.ancien_nom, True
        eleve.identifiant, eleve.groupe = place.identifiant or eleve.identifiant, place.groupe
    if identifiant and any(e.identifiant == identifiant for e in classe.eleves if e is not eleve):
        raise ErreurBataille(f"un autre élève a déjà le numéro {identifiant}")
    eleve.identifiant = identifiant or eleve.identifiant
    _conclure(classe)


def _inscrit_de_ce_nom(classe: Classe, nom: str) -> Eleve | None:
    """Le seul élève de la liste qui le porte, avec ou sans son numéro."""
    trouves = [e for e in classe.inscrits if classe.nom_de(e) == nom or meme_nom(e.nom, nom)]
    return trouves[0] if len(trouves) == 1 else None


def peut_prendre_la_place(classe: Classe, eleve: Eleve | None, inscrit: Eleve) -> bool:
    """Vrai si le premier n'est pas sur la liste, et que le second y est sans rendu ni note."""
    if not eleve or eleve.sur_la_liste or not inscrit.sur_la_liste:
        return False
    return not classe.a_un_rendu_ou_une_saisie(inscrit)


def lire_un_nom(texte: str) -> str:
    nom = " ".join(unicodedata.normalize("NFC", texte).split())
    if not 0 < len(nom) <= NOM_MAX:
        raise ErreurBataille(f"un nom doit avoir de 1 à {NOM_MAX} caractères")
    return nom


def _conclure(classe: Classe) -> None:
    classe.decisions += 1
    mettre_en_ordre(classe)
