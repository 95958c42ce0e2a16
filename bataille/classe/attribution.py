"""À qui sont un rendu et ses rapports. Ce qui est sûr est attribué une fois pour toutes ; le reste
attend le professeur."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence

from .archives import Fichier
from .classe import Classe, Eleve, Rendu
from .declarations import eleve_de_la_fiche, reconnaitre
from .designation import Designation, cumuler, designer
from .noms import auteur, est_ce_groupe, meme_nom, se_ressemblent
from .sans_liste import eleves_nommes
from .transferts import ceder


def destinataires(classe: Classe, rendu: Rendu) -> Designation:
    """Les élèves que désigne ce rendu : parmi ceux de la liste, s'il y en a une."""
    eleves = classe.inscrits or classe.eleves
    if rendu.prefixe and any(eleve.groupe for eleve in eleves):
        return _membres_du_groupe(rendu, eleves)
    if eleve := eleve_du_numero(classe, rendu, eleves):
        return Designation([eleve], sure=True)
    return _sur_la_liste(rendu, eleves) if classe.a_une_liste else eleves_nommes(classe, rendu)


def _sur_la_liste(rendu: Rendu, eleves: Sequence[Eleve]) -> Designation:
    """D'après le nom que donne Moodle, ses fiches, son propre nom ou, enfin, ses rapports."""
    # Sous un autre numéro de Moodle, c'est un homonyme, ou le même élève dans un autre devoir.
    libres = [eleve for eleve in eleves if not (rendu.identifiant and eleve.identifiant)]
    par_son_nom = _nommes_sur_la_liste(rendu, libres, eleves)
    if rendu.fiches and not (rendu.prefixe and par_son_nom.eleves):
        return _declares_sur_la_liste(rendu, par_son_nom, eleves)
    return par_son_nom if par_son_nom.eleves else _auteurs_des_rapports(rendu, eleves)


def _declares_sur_la_liste(
    rendu: Rendu, par_son_nom: Designation, eleves: Sequence[Eleve]
) -> Designation:
    """Ceux de ses fiches. Si son nom est celui d'un autre élève, c'est au professeur de choisir."""
    declares = cumuler([reconnaitre(fiche.eleve, eleves) for fiche in rendu.fiches.values()])
    nommes = [*declares.eleves, *par_son_nom.eleves]
    if par_son_nom.sure and declares.eleves and len(set(nommes)) == len(nommes):
        return Designation(nommes)
    if declares.sure:
        return declares
    return par_son_nom if par_son_nom.sure or not declares.eleves else declares


def _nommes_sur_la_liste(
    rendu: Rendu, libres: Sequence[Eleve], eleves: Sequence[Eleve]
) -> Designation:
    """Parmi les `libres` ; les autres `eleves` ne peuvent être que des suggestions."""
    noms = filter(None, [rendu.nom.rpartition("/")[2], rendu.autre_nom])
    trouvees = [designer(nom, libres) for nom in noms] or [Designation([])]
    meilleure = max(trouvees, key=lambda trouvee: (trouvee.en_entier, trouvee.sure))
    return meilleure if meilleure.eleves else Designation(designer(rendu.nom, eleves).eleves)


def _auteurs_des_rapports(rendu: Rendu, eleves: Sequence[Eleve]) -> Designation:
    """« Groupe 1 » ne nomme personne, mais chacun de ses rapports peut nommer un élève."""
    trouvees = [designer(os.path.splitext(rapport.nom)[0], eleves) for rapport in rendu.rapports]
    if not trouvees or not all(trouvee.sure for trouvee in trouvees):
        return Designation([])
    auteurs = [eleve for eleve in eleves if any(eleve in trouvee.eleves for trouvee in trouvees)]
    return Designation(auteurs, sure=True)


def eleve_du_numero(classe: Classe, rendu: Rendu, eleves: Sequence[Eleve]) -> Eleve | None:
    """Celui qui a le numéro de ce rendu dans Moodle, si ce n'est pas le numéro d'un groupe."""
    if not rendu.identifiant or any(eleve.groupe for eleve in classe.eleves):
        return None
    for eleve in eleves:
        if eleve.identifiant == rendu.identifiant:
            noms = [
                eleve.nom,
                eleve.ancien_nom,
                *(sien.nom for sien in classe.rendus_de(eleve) if sien is not rendu),
            ]
            if any(se_ressemblent(nom, rendu.nom) for nom in noms):
                return eleve
    return None


def _membres_du_groupe(rendu: Rendu, eleves: Sequence[Eleve]) -> Designation:
    membres = [eleve for eleve in eleves if eleve.groupe and est_ce_groupe(rendu.nom, eleve.groupe)]
    groupes = {membre.groupe for membre in membres}
    return Designation(membres, len(groupes) == 1, ambigue=len(groupes) > 1)


def attribuer_ce_qui_est_sur(classe: Classe) -> None:
    """Ne revient sur aucune attribution, sauf celles à un élève qui n'est pas sur la liste."""
    de_la_liste = {eleve.numero for eleve in classe.inscrits}
    attendent = [
        rendu
        for rendu in classe.rendus_actifs
        if not rendu.decide and de_la_liste.isdisjoint(rendu.eleves)
    ]
    if de_la_liste:
        _attribuer_a_la_liste(classe, attendent)
    for rendu in classe.rendus_actifs:
        attribuer_les_rapports(classe, rendu)


def _attribuer_a_la_liste(classe: Classe, rendus: Sequence[Rendu]) -> None:
    designations = {rendu: destinataires(classe, rendu) for rendu in rendus}
    programmes = _compter_les_programmes(classe, designations)
    for rendu, designation in designations.items():
        en_double = rendu.a_du_code and any(programmes[e.numero] > 1 for e in designation.eleves)
        par_le_numero = eleve_du_numero(classe, rendu, designation.eleves)
        # Resté hors d'une liste qui a son nom, son élève en est peut-être un homonyme.
        actuels = classe.eleves_de(rendu)
        homonyme = any(meme_nom(a.nom, e.nom) for a in actuels for e in designation.eleves)
        if designation.sure and (par_le_numero or not (en_double or homonyme)):
            donner(classe, rendu, designation.eleves)
        elif not any(map(classe.est_evalue, actuels)):
            donner(classe, rendu, [])


def _compter_les_programmes(
    classe: Classe, designations: Mapping[Rendu, Designation]
) -> Counter[int]:
    """Ceux qu'aurait chaque élève, par son numéro, si l'on suivait ces désignations."""
    programmes: Counter[int] = Counter()
    for rendu in classe.rendus_actifs:
        if rendu.a_du_code:
            programmes.update(rendu.eleves)
            if rendu in designations and designations[rendu].sure:
                programmes.update(eleve.numero for eleve in designations[rendu].eleves)
    return programmes


def donner(classe: Classe, rendu: Rendu, eleves: Sequence[Eleve]) -> None:
    """Le rendu est désormais à ces élèves. La ligne qui ne tenait qu'à lui leur cède sa note."""
    partants = [eleve for eleve in classe.eleves_de(rendu) if eleve not in eleves]
    rendu.eleves = [eleve.numero for eleve in eleves]
    _retirer_les_partants(classe, rendu, partants, eleves)
    # Sous un autre nom que le sien, ce numéro est peut-être celui d'un groupe.
    if len(eleves) == 1 and not eleves[0].identifiant and meme_nom(eleves[0].nom, rendu.nom):
        _donner_le_numero(classe, eleves[0], rendu.identifiant)


def _retirer_les_partants(
    classe: Classe, rendu: Rendu, partants: Sequence[Eleve], eleves: Sequence[Eleve]
) -> None:
    for adresse, numero in list(rendu.auteurs.items()):
        if any(partant.numero == numero for partant in partants):
            del rendu.auteurs[adresse]
    for partant in partants:
        if eleves and partant.est_provisoire and not classe.rendus_de(partant):
            ceder(classe, rendu, partant, eleves)


def _donner_le_numero(classe: Classe, eleve: Eleve, numero: str | None) -> None:
    """Sauf si un autre élève l'a, et qu'il est sur la liste ou qu'il a une note."""
    porteurs = [autre for autre in classe.eleves if numero and autre.identifiant == numero]
    if any(porteur.sur_la_liste or classe.est_evalue(porteur) for porteur in porteurs):
        return
    for porteur in porteurs:
        porteur.identifiant = None
    eleve.identifiant = numero


def auteurs_possibles(classe: Classe, rendu: Rendu, rapport: Fichier) -> Designation:
    """L'élève que nomme ce rapport. Entre des homonymes, c'est celui qui l'a déposé."""
    trouvee = _nommes_par_le_rapport(classe, rendu, rapport)
    if declare := _auteur_declare(classe, rendu, rapport, trouvee):
        return Designation([declare], sure=True)
    deposants = [eleve for eleve in trouvee.eleves if eleve.numero in rendu.eleves]
    if trouvee.ambigue and len(deposants) == 1:
        return Designation(deposants, sure=True)
    if len(trouvee.eleves) != 1:
        return Designation(trouvee.eleves)
    # Un prénom seul ne suffit pas à désigner un élève qui a rendu un autre programme.
    textes = {sien.texte for sien in classe.rendus_de(trouvee.eleves[0]) if sien.a_du_code}
    if textes and rendu.texte not in textes and not (deposants or trouvee.en_entier):
        return Designation(trouvee.eleves)
    return trouvee


def _auteur_declare(
    classe: Classe, rendu: Rendu, rapport: Fichier, nommes: Designation
) -> Eleve | None:
    """L'élève de la fiche voisine, si ce rapport porte le même nom qu'elle, ou s'il y est seul."""
    fiche = rendu.fiches.get(rapport.dossier)
    if not (fiche and rendu.eleves):
        return None
    est_seul = sum(autre.dossier == rapport.dossier for autre in rendu.rapports) == 1
    if meme_nom(nom_propose(rapport), fiche.eleve) or (est_seul and not nommes.sure):
        return eleve_de_la_fiche(classe, rendu, fiche)
    return None


def _nommes_par_le_rapport(classe: Classe, rendu: Rendu, rapport: Fichier) -> Designation:
    """Par son nom ou, si chacun a le sien dans son dossier, par celui de ce dossier."""
    trouvee = designer(os.path.splitext(rapport.nom)[0], classe.eleves)
    if trouvee.eleves or len(rapport.chemin) == 1 or len(rendu.rapports) == 1:
        return trouvee
    du_dossier = designer(rapport.chemin[-2], classe.eleves)
    return du_dossier if du_dossier.sure else trouvee


def attribuer_les_rapports(classe: Classe, rendu: Rendu) -> None:
    """Chacun va à l'élève qu'il nomme. S'il en reste un seul, il est à celui qui l'a déposé."""
    sans_nom = []
    for rapport in rendu.rapports:
        if rapport.adresse in rendu.auteurs:
            continue
        trouvee = auteurs_possibles(classe, rendu, rapport)
        if trouvee.sure:
            rendu.auteurs[rapport.adresse] = trouvee.eleves[0].numero
        else:
            sans_nom.append((rapport, [eleve.numero for eleve in trouvee.eleves]))
    if len(sans_nom) == len(rendu.eleves) == 1 and rendu.eleves[0] not in rendu.auteurs.values():
        rapport, suggeres = sans_nom[0]
        d_un_inconnu = len(rendu.rapports) > 1 and len(nom_propose(rapport).split()) > 1
        if rendu.eleves[0] in suggeres or not (suggeres or d_un_inconnu):
            rendu.auteurs[rapport.adresse] = rendu.eleves[0]


def nom_propose(rapport: Fichier) -> str:
    """Celui d'un élève à créer pour ce rapport : « Tom Petit » pour « rapport_Tom_Petit.pdf »."""
    return auteur(os.path.splitext(rapport.nom)[0])
