"""L'étape 2 : la File rend d'abord le premier élément entré, et le jeu passe par ses méthodes."""

from __future__ import annotations

import ast

from ..constats import Constat, Nature, de_nature
from ..source.lieux import Lieu
from ..source.squelette import FILE
from ..source.syntaxe import AJOUTS, RETRAITS, nom_de
from .appels.essais import Essais
from .parties.observations import Observations
from .structures import essayer_la_classe, observer_les_classes


def essayer(essais: Essais) -> list[Constat]:
    return essayer_la_classe("File", essais)


def observer(observations: Observations) -> list[Constat]:
    constats = observer_les_classes("File", observations)
    if observations.a_une_faute() and not de_nature(Nature.FAUTE, constats):
        constats += _des_tas_qui_se_trompent(observations)[:1]
    if lieu := _contournement(observations):
        constats.append(Constat(Nature.REMARQUE, "file_contournee", lieux=[lieu]))
    return constats


def _des_tas_qui_se_trompent(observations: Observations) -> list[Constat]:
    """Une faute pour chaque tas dont la file, essayée seule, finit par rendre d'autres cartes."""
    constats, code = [], observations.parties.executeur.code
    for main in observations.mains():
        if main.comportement and main.comportement.se_trompe:
            retirer, ajouter = main.comportement.retirer, main.comportement.ajouter
            lieux = [
                Lieu(code.fichier(chemin) or "", ligne, nom)
                for chemin, ligne, nom in (retirer.fonction, ajouter.fonction)
            ]
            details = {"retirer": retirer.nom, "ajouter": ajouter.nom}
            constats.append(
                Constat(Nature.FAUTE, "file_fausse_a_la_longue", FILE, lieux, details=details)
            )
    return constats


def _contournement(observations: Observations) -> Lieu | None:
    """La première ligne qui, hors de sa classe, ajoute ou retire une carte au contenu d'un tas."""
    contenus = _attributs_des_tas(observations)
    for fichier, noeud in observations.programme.noeuds() if contenus else ():
        if isinstance(noeud, ast.Attribute) and noeud.attr in RETRAITS | AJOUTS:
            liste = noeud.value
            dehors = isinstance(liste, ast.Attribute) and nom_de(liste.value) != "self"
            if dehors and nom_de(liste) in contenus:
                return Lieu(fichier, noeud.lineno)
    return None


def _attributs_des_tas(observations: Observations) -> set[str]:
    """Ceux d'une File juste, où l'on a vu les cartes des joueurs."""
    parties = observations.parties
    files = [une.nom for une in parties.structures if une.est_juste and not une.est_une_pile]
    des_files = set()
    for _fichier, classe in observations.programme.noeuds():
        if isinstance(classe, ast.ClassDef) and classe.name in files:
            des_files |= {nom_de(noeud) for noeud in ast.walk(classe)}
    derniers_acces = [main.acces[-1] for main in observations.mains() if main.acces]
    return des_files & {cle for est_un_attribut, cle in derniers_acces if est_un_attribut}
