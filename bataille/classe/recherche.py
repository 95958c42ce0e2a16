"""Le rendu ou l'élève que désigne un nom donné à la commande."""

from __future__ import annotations

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import lister
from . import decisions
from .archives import sans_zip
from .classe import Classe, Eleve, Rendu
from .designation import designer
from .noms import cles, meme_nom


def trouver(classe: Classe, nom: str) -> tuple[Rendu, str]:
    """Le rendu de ce nom et, si c'est celui d'un rapport, l'adresse de celui-ci."""
    for chercher in (_du_zip, _de_ce_nom, _rapports_de_ce_nom, _ecarte_de_ce_nom, _de_nom_voisin):
        trouves = chercher(classe, nom)
        if len(trouves) == 1:
            return trouves[0]
        if trouves:
            noms = ["/".join(filter(None, [rendu.nom, adresse])) for rendu, adresse in trouves]
            raise ErreurBataille(f"« {nom} » peut désigner {lister([f'« {n} »' for n in noms])}")
    raise ErreurBataille(f"« {nom} » n'est le nom d'aucun rendu")


def _du_zip(classe: Classe, nom: str) -> list[tuple[Rendu, str]]:
    """« Léa.zip » est ce que ce zip a apporté, même si un autre rendu s'appelle « Léa »."""
    siens = [rendu for rendu in classe.rendus if rendu.source == nom and not rendu.remplace]
    return [(siens[0], "")] if len(siens) == 1 and nom != sans_zip(nom) else []


def _de_ce_nom(classe: Classe, nom: str) -> list[tuple[Rendu, str]]:
    return [(rendu, "") for rendu in classe.rendus_actifs if rendu.nom == sans_zip(nom)]


def _rapports_de_ce_nom(classe: Classe, nom: str) -> list[tuple[Rendu, str]]:
    """Relancée, la même commande retrouve aussi celui qu'elle a mis de côté."""
    rapports = [
        (rendu, rapport.adresse)
        for rendu in classe.rendus_actifs
        for rapport in rendu.rapports
        if nom in (rapport.nom, f"{rendu.nom}/{rapport.adresse}")
    ]
    return rapports + [(r, "") for r in _ecartes_a_la_main(classe) if r.nom.endswith(f"/{nom}")]


def _ecarte_de_ce_nom(classe: Classe, nom: str) -> list[tuple[Rendu, str]]:
    """Le dernier arrivé."""
    ecartes = [rendu for rendu in classe.rendus if rendu.ecarte and not rendu.remplace]
    return [(rendu, "") for rendu in ecartes if rendu.nom == sans_zip(nom)][-1:]


def _de_nom_voisin(classe: Classe, nom: str) -> list[tuple[Rendu, str]]:
    """« Zoé » pour « Zoé Petit »."""
    for rendus in (classe.rendus_actifs, _ecartes_a_la_main(classe)):
        if trouves := [(r, "") for r in rendus if cles(nom) and cles(nom) <= cles(r.nom)]:
            return trouves
    return []


def _ecartes_a_la_main(classe: Classe) -> list[Rendu]:
    return [rendu for rendu in classe.rendus if rendu.ecarte == decisions.ECARTE_A_LA_MAIN]


def trouver_l_eleve(classe: Classe, nom: str) -> Eleve:
    """Celui de ce nom. Une classe sans liste en gagne un, au besoin."""
    if not (classe.a_une_liste or _eleves_de_ce_nom(classe, nom)):
        return classe.ajouter_un_eleve(decisions.lire_un_nom(nom))
    return eleve_connu(classe, nom)


def eleve_connu(classe: Classe, nom: str) -> Eleve:
    """Celui de ce nom, qui doit déjà être dans la classe."""
    trouves = _eleves_de_ce_nom(classe, nom)
    designation = designer(nom, classe.eleves)
    if not trouves and (designation.sure or designation.ambigue):
        trouves = designation.eleves
    if len(trouves) == 1:
        return trouves[0]
    noms = lister([f"« {classe.nom_de(eleve)} »" for eleve in trouves])
    absent = "n'est pas sur la liste" if classe.a_une_liste else "n'est pas dans la classe"
    raise ErreurBataille(f"« {nom} » " + (f"peut désigner {noms}" if noms else absent))


def _eleves_de_ce_nom(classe: Classe, nom: str) -> list[Eleve]:
    """Ceux qui s'écrivent exactement ainsi ou, à défaut, qui ont le même nom."""
    exacts = [eleve for eleve in classe.eleves if classe.nom_de(eleve) == nom]
    return exacts or [eleve for eleve in classe.eleves if meme_nom(eleve.nom, nom)]
