"""Changer le devoir d'une classe, et donc ses critères, sans perdre un point."""

from __future__ import annotations

from ..coeur.erreurs import ErreurBataille, citer
from ..devoir.devoir import Critere, Devoir
from ..devoir.transport import emballer
from ..devoir.valeurs import simplifier, suggerer
from ..outils.francais import en_francais
from .changements import a_change, l_equipe_a_change, retenir_ce_qui_est_note
from .classe import Classe, Saisie
from .notes import lire_un_nombre, maximum_de
from .reception import changer_les_fournis


def changer_le_devoir(classe: Classe, devoir: Devoir) -> None:
    if devoir == classe.devoir:
        return
    connus = criteres_connus(classe)
    classe.devoir_emballe = emballer(devoir)
    classe.echelle.total_du_bareme = devoir.total or None
    classe.anciens_criteres = {
        nom: actuel for nom, actuel in connus.items() if not critere_nomme(classe, nom)
    }
    ranger_les_points(classe)
    changer_les_fournis(classe, classe.fournis)  # ceux du devoir ont peut-être changé


def garder_le_maximum(classe: Classe, ancien: float) -> list[str]:
    """Des notes tapées sur l'`ancien` le restent, malgré un autre total. Rend l'avis qui le dit."""
    nouveau = maximum_de(classe.echelle)
    tapees = any(lire_un_nombre(saisie.note) for saisie in classe.saisies)
    if nouveau == ancien or classe.echelle.maximum or not tapees:
        return []
    classe.echelle.maximum = ancien
    return [
        f"Des notes sont déjà tapées sur {en_francais(ancien)} : la classe garde ce maximum, et la "
        "somme des points y est ramenée."
    ]


def critere_nomme(classe: Classe, nom: str) -> Critere | None:
    """Celui du barème, aux majuscules et aux accents près."""
    return next((c for c in classe.devoir.bareme if simplifier(c.nom) == simplifier(nom)), None)


def criteres_connus(classe: Classe) -> dict[str, str]:
    """Tous les noms qu'a eus un critère, chacun avec celui sous lequel sont ses points."""
    return {**classe.anciens_criteres, **{c.nom: c.nom for c in classe.devoir.bareme}}


def hors_du_bareme(classe: Classe) -> list[str]:
    """Les noms des critères qui n'y sont plus, et dont la classe garde des points."""
    return [nom for nom in classe.anciens_criteres if _a_des_points(classe, nom)]


def sans_points(classe: Classe) -> list[str]:
    """Les noms des critères du barème pour lesquels personne n'en a."""
    return [c.nom for c in classe.devoir.bareme if not _a_des_points(classe, c.nom)]


def _a_des_points(classe: Classe, nom: str) -> bool:
    return any(saisie.points_pour(nom) for saisie in classe.saisies)


def renommer(classe: Classe, ancien: str, nouveau: str) -> None:
    """Les points de l'ancien critère passent au nouveau, sauf là où il a déjà les siens."""
    critere = critere_nomme(classe, nouveau)
    if not critere:
        raise _erreur(nouveau, "du barème", [c.nom for c in classe.devoir.bareme])
    anciens = classe.anciens_criteres
    if simplifier(ancien) not in map(simplifier, anciens):
        raise _erreur(ancien, "ôté du barème", list(anciens))
    _reporter(classe, ancien, critere.nom)
    for nom, actuel in anciens.items():
        if simplifier(actuel) == simplifier(ancien):
            anciens[nom] = critere.nom
    ranger_les_points(classe)


def _erreur(nom: str, lequel: str, possibles: list[str]) -> ErreurBataille:
    conseil = f" ; {suggerer(nom, possibles)}" if possibles else ""
    return ErreurBataille(f"{citer(nom)} n'est pas un critère {lequel}{conseil}")


def _reporter(classe: Classe, ancien: str, nouveau: str) -> None:
    libres = [eleve.saisie for eleve in classe.eleves if not classe.points_de(eleve, nouveau)]
    libres += [saisie for saisie in classe.equipes.values() if not saisie.points_pour(nouveau)]
    for saisie in libres:
        if texte := saisie.points_pour(ancien):
            saisie.mettre_les_points(nouveau, texte)
            saisie.mettre_les_points(ancien, "")
            classe.decisions += 1


def ranger_les_points(classe: Classe) -> None:
    """À l'équipe ou à chaque élève, comme le veut le barème. Personne n'en gagne ni n'en perd."""
    for numero in filter(classe.membres, classe.equipes):
        for critere in classe.devoir.bareme:
            ranger = _reunir if critere.par_equipe else _distribuer
            ranger(classe, numero, critere.nom)
    retenir_ce_qui_est_note(classe)


def _reunir(classe: Classe, numero: int, critere: str) -> None:
    """Seulement si tous les membres ont les mêmes : sinon, chacun garde les siens."""
    membres = classe.membres(numero)
    a_part = [membre for membre in membres if membre.saisie.points_pour(critere)]
    textes = {classe.points_de(membre, critere).replace(".", ",") for membre in membres}
    if a_part and len(textes) == 1:
        a_revoir = any(a_change(classe, membre) for membre in a_part)
        _deposer(classe.equipes[numero], critere, classe.points_de(a_part[0], critere), a_revoir)
        for membre in a_part:
            membre.saisie.mettre_les_points(critere, "")


def _distribuer(classe: Classe, numero: int, critere: str) -> None:
    de_l_equipe = classe.equipes[numero]
    if texte := de_l_equipe.points_pour(critere):
        a_revoir = l_equipe_a_change(classe, numero)
        for membre in classe.membres(numero):
            if not membre.saisie.points_pour(critere):
                _deposer(membre.saisie, critere, texte, a_revoir)
        de_l_equipe.mettre_les_points(critere, "")


def _deposer(saisie: Saisie, critere: str, texte: str, a_revoir: bool) -> None:
    """Des points à revoir le restent."""
    if a_revoir:
        saisie.travail = ""  # la signature d'aucun travail
    elif not saisie:
        saisie.travail = None
    saisie.mettre_les_points(critere, texte)
