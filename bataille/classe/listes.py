"""La liste des élèves : la lire, et la donner à une classe qui a peut-être déjà des notes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Callable, NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import de_qui, nombre
from . import tableur
from .classe import Classe, Eleve
from .decisions import lire_un_nom, mettre_en_ordre
from .moodle.formulaire import Formulaire
from .noms import (
    RESSEMBLANCE_MIN,
    coller,
    est_anonyme,
    formes,
    mots_simples,
    oter_le_numero,
    se_ressemblent,
)
from .questions import D_AUTRES, REMPLACER, Question, citer_des_noms

ELEVES_MAX = 1500
_NOM = re.compile(r"noms?(?: de famille| d'usage| de l'eleve)?")
_PRENOM = re.compile(r"prenoms?(?: d'usage| de l'eleve)?")
_NOM_ENTIER = re.compile(r"eleves?|nom complet|noms?\W+(?:et )?prenoms?|prenoms?\W+(?:et )?noms?")
_BILAN = re.compile(r"total|moyennes?(?: de (?:la )?classe)?")
_PEUT_ETRE_UN_NOM = re.compile(r"[^\d@]{2,}")  # ni une date, ni une adresse, ni « F »
_LETTRE = re.compile(r"[^\W\d_]")
_PUCE = re.compile(r"^(?:[-*•]|\d+ ?[.)°-]?)\s+")


class Inscrit(NamedTuple):
    nom: str
    identifiant: str | None = None
    groupe: str = ""
    numero: int | None = None  # celui de l'élève, si la liste le dit


def lire_la_liste(contenu: bytes, nom: str) -> list[str]:
    """Les noms d'un texte qui en a un par ligne, ou ceux d'un tableau."""
    if nom.lower().endswith(tableur.CLASSEURS):
        _refuser_plusieurs_listes(tableur.lectures(contenu, nom), nom)
    if tableau := tableur.trouver(contenu, nom, _colonnes_du_nom):
        noms = _sous_les_titres(tableau.titres, tableau.lignes)
    else:
        noms = _sans_titres(tableur.lectures(contenu, nom), nom)
    noms = [lire_un_nom(tableur.sans_protection(texte)) for texte in noms if texte.strip()]
    if not noms:
        raise ErreurBataille(f"il n'y a aucun nom dans « {nom} » : il en faut un par ligne")
    if len(noms) > ELEVES_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {nombre(ELEVES_MAX)} élèves")
    return noms


def _refuser_plusieurs_listes(onglets: Sequence[tableur.Lignes], nom: str) -> None:
    """Un onglet par trimestre convient, mais pas un onglet par classe."""
    tableaux = filter(None, (tableur.sous(onglet, _colonnes_du_nom) for onglet in onglets))
    listes = {tuple(_sous_les_titres(tableau.titres, tableau.lignes)) for tableau in tableaux}
    if len(listes) > 1:
        raise ErreurBataille(
            f"les onglets de « {nom} » n'ont pas les mêmes élèves : enregistrez en CSV celui de "
            "cette classe"
        )


def _sous_les_titres(titres: list[str], lignes: tableur.Lignes) -> list[str]:
    """Les noms, sans les titres s'ils sont répétés, ni la ligne des moyennes."""
    est_seul = sum(bool(titre.strip()) for titre in titres) == 1
    if est_seul and lignes and _colonnes_du_nom(list(map(tableur.simplifier, lignes[0]))):
        titres, *lignes = lignes  # « Élèves » était le titre de tout le tableau
    colonnes = _colonnes_du_nom(list(map(tableur.simplifier, titres)))
    titre, *noms = (" ".join(ligne[rang] for rang in colonnes) for ligne in [titres, *lignes])
    noms = [nom for nom in noms if nom != titre and _LETTRE.search(nom)]
    return [nom for nom in noms if not _BILAN.fullmatch(tableur.simplifier(nom))]


def _colonnes_du_nom(titres: list[str]) -> list[int]:
    """Celle du nom entier, ou celles du nom et du prénom ; aucune si ce ne sont pas des titres."""
    entiers = [rang for rang, titre in enumerate(titres) if _NOM_ENTIER.fullmatch(titre)]
    noms = [rang for rang, titre in enumerate(titres) if _NOM.fullmatch(titre)]
    prenoms = [rang for rang, titre in enumerate(titres) if _PRENOM.fullmatch(titre)]
    coupe_au_mauvais_endroit = len(titres) == 1 and re.search(r"[;,\t]", titres[0])
    if coupe_au_mauvais_endroit:
        return []
    return entiers[:1] or sorted(noms[:1] + prenoms[:1])


def _sans_titres(lectures: Sequence[tableur.Lignes], nom: str) -> list[str]:
    """Le nom est dans la première colonne de texte, ou dans les deux premières."""
    lignes = lectures[0] if lectures else []
    if not nom.lower().endswith(tableur.CLASSEURS):
        lignes = max(lectures, key=lambda lecture: len(lecture[0]) > 1 if lecture else False)
    rangees = [[_PUCE.sub("", case.strip()) for case in ligne] for ligne in lignes]
    if all(len(rangee) == 1 for rangee in rangees):
        return [rangee[0] for rangee in rangees if _LETTRE.search(rangee[0])]
    return _en_colonnes([rangee for rangee in rangees if _LETTRE.search("".join(rangee))], nom)


def _en_colonnes(rangees: tableur.Lignes, nom: str) -> list[str]:
    """Dans chaque ligne, il doit y avoir un nom entier, ou un nom et un prénom."""
    textes = [list(filter(_PEUT_ETRE_UN_NOM.fullmatch, rangee)) for rangee in rangees]
    if textes and not textes[0]:
        del textes[0]  # un titre, comme « TG1 »
    largeurs = set(map(len, textes))
    # Ce qui suit un nom entier peut être un régime ou une option, mais aussi un prénom ou un élève.
    noms_entiers = all(cases and " " in cases[0] for cases in textes)
    if largeurs <= {1} or (largeurs <= {1, 2} and not noms_entiers):
        return [" ".join(cases) for cases in textes]
    raise ErreurBataille(
        f"dans « {nom} », rien ne dit où sont les noms : mettez-en un par ligne, ou titrez les "
        "colonnes « Nom » et « Prénom »"
    )


def donner_la_liste(classe: Classe, noms: Sequence[str], reponse: str = "") -> None:
    """Elle fixe l'ordre et l'orthographe. Celui qui n'y est plus garde sa note et son rendu."""
    inscrits = [Inscrit(nom, i, numero=numero) for nom, i, numero in map(oter_le_numero, noms)]
    eleves = _retrouver(classe, inscrits, reponse)
    _inscrire(classe, eleves, inscrits)
    classe.liste_donnee = True
    mettre_en_ordre(classe)


def donner_le_formulaire(classe: Classe, formulaire: Formulaire, reponse: str = "") -> None:
    """Il apporte les numéros de Moodle, les groupes et, s'il n'y en a pas d'autre, la liste."""
    inscrits = [Inscrit(p.nom, p.identifiant, p.groupe) for p in formulaire.participants]
    formulaire.verifier_le_devoir(classe.rendus_actifs)
    if any(inscrit.groupe for inscrit in inscrits):
        for eleve in classe.eleves:
            if not eleve.groupe:
                eleve.identifiant = None  # pris à un rendu, c'était celui de son groupe
    eleves = _retrouver(classe, inscrits, reponse)
    for eleve, participant in zip(eleves, formulaire.participants):
        eleve.identifiant, eleve.groupe = participant.identifiant, participant.groupe
        eleve.note_de_moodle = participant.cases[formulaire.note].strip()
    if not classe.liste_donnee:
        _inscrire(classe, eleves, inscrits)
    classe.formulaire = formulaire.en_csv()
    classe.echelle.maximum_de_moodle = formulaire.maximum
    classe.echelle.mentions = formulaire.mentions
    mettre_en_ordre(classe)


def _inscrire(classe: Classe, eleves: Sequence[Eleve], inscrits: Sequence[Inscrit]) -> None:
    for eleve, inscrit in zip(eleves, inscrits):
        renomme_depuis = eleve.sur_la_liste and inscrit.nom == eleve.ancien_nom
        if not (renomme_depuis or est_anonyme(inscrit.nom)):
            eleve.nom = inscrit.nom
    for eleve in classe.eleves:
        eleve.a_ete_inscrit |= eleve.sur_la_liste
        eleve.sur_la_liste = eleve in eleves
    classe.eleves = [*eleves, *(eleve for eleve in classe.eleves if not eleve.sur_la_liste)]


def _retrouver(classe: Classe, inscrits: Sequence[Inscrit], reponse: str) -> list[Eleve]:
    """L'élève de chaque inscrit : celui qui a son numéro, sinon son nom, sinon un nouveau."""
    anciens = classe.inscrits
    trouves = _deja_dans_la_classe(classe, inscrits)
    partis = [eleve for eleve in anciens if eleve not in trouves.values()]
    if len(partis) == len(anciens) > 1 and reponse != REMPLACER:
        reponses = {REMPLACER: "c'est bien sa liste : remplacer l'ancienne"}
        raise Question("cette liste n'a aucun élève de la classe", reponses, autre_classe=True)
    nouveaux = {rang: inscrit for rang, inscrit in enumerate(inscrits) if rang not in trouves}
    trouves.update(_noms_corriges(classe, partis, nouveaux, reponse))
    return [trouves.get(rang) or classe.ajouter_un_eleve(i.nom) for rang, i in enumerate(inscrits)]


def _deja_dans_la_classe(classe: Classe, inscrits: Sequence[Inscrit]) -> dict[int, Eleve]:
    """Les élèves reconnus, par rang sur la liste."""
    trouves: dict[int, Eleve] = {}
    for convient in (_meme_numero, _memes_mots, _meme_nom):
        libres = [eleve for eleve in classe.eleves if eleve not in trouves.values()]
        cherches = {rang: i for rang, i in enumerate(inscrits) if rang not in trouves}
        trouves.update(_apparier(classe, libres, cherches, convient))
    return trouves


def _apparier(
    classe: Classe,
    libres: list[Eleve],
    cherches: dict[int, Inscrit],
    convient: Callable[[Eleve, Inscrit], bool],
) -> dict[int, Eleve]:
    """Par rang, ceux que l'on retrouve ainsi. Ils sont ôtés des `libres` et des `cherches`."""
    trouves = {}
    for rang, inscrit in list(cherches.items()):
        possibles = [libre for libre in libres if convient(libre, inscrit)]
        possibles = [eleve for eleve in possibles if eleve.sur_la_liste] or possibles
        if not possibles:
            continue
        homonymes = [cherche for cherche in cherches.values() if convient(possibles[0], cherche)]
        if _se_suivent(classe, possibles, homonymes):
            trouves[rang] = possibles[0]
            libres.remove(possibles[0])
            del cherches[rang]
    return trouves


def _se_suivent(classe: Classe, eleves: Sequence[Eleve], homonymes: Sequence[Inscrit]) -> bool:
    """Des homonymes gardent leur ordre d'une liste à l'autre, à moins qu'un parte ou arrive."""
    if len(eleves) != len(homonymes):
        return False
    if len(eleves) == 1:
        return True
    if homonymes[0].identifiant and any(map(classe.a_un_rendu_ou_une_saisie, eleves)):
        return False  # Moodle ne les range pas forcément comme la liste
    return eleves[0].sur_la_liste or bool(eleves[0].identifiant)


def _noms_corriges(
    classe: Classe, partis: Sequence[Eleve], nouveaux: Mapping[int, Inscrit], reponse: str
) -> dict[int, Eleve]:
    """Par rang, ceux dont le professeur dit qu'il a seulement corrigé le nom."""
    rangs = {coller(mots_simples(i.nom)): rang for rang, i in nouveaux.items() if not i.identifiant}
    corriges = {}
    for eleve in partis:
        nom = coller(mots_simples(eleve.nom))
        if nom not in rangs and classe.a_un_rendu_ou_une_saisie(eleve):
            for proche in get_close_matches(nom, rangs, n=1, cutoff=RESSEMBLANCE_MIN):
                corriges[rangs.pop(proche)] = eleve
    if corriges and not reponse:
        noms = [f"{nouveaux[rang].nom} à la place {de_qui(e.nom)}" for rang, e in corriges.items()]
        reponses = {REMPLACER: "ce sont les mêmes élèves : corriger leur nom", **D_AUTRES}
        raise Question(f"la liste a maintenant {citer_des_noms(noms)}", reponses)
    return corriges if reponse == REMPLACER else {}


def _meme_numero(eleve: Eleve, inscrit: Inscrit) -> bool:
    de_moodle = inscrit.identifiant and inscrit.identifiant == eleve.identifiant
    if not (de_moodle or inscrit.numero == eleve.numero):
        return False
    return any(se_ressemblent(nom, inscrit.nom) for nom in (eleve.nom, eleve.ancien_nom))


def _memes_mots(eleve: Eleve, inscrit: Inscrit) -> bool:
    """Passe avant `_meme_nom` : Simon Martin et Martin Simon peuvent être dans la même classe."""
    return _meme_nom(eleve, inscrit) and mots_simples(eleve.nom) == mots_simples(inscrit.nom)


def _meme_nom(eleve: Eleve, inscrit: Inscrit) -> bool:
    if eleve.identifiant and inscrit.identifiant:
        return False
    if eleve.sur_la_liste and eleve.ancien_nom == inscrit.nom:
        return True
    return not formes(eleve.nom).isdisjoint(formes(inscrit.nom))
