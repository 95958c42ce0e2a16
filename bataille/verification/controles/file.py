"""L'étape 2 : la File rend d'abord le premier élément entré, et le jeu passe par ses méthodes."""

from __future__ import annotations

import ast

from ..constats import Constat, Nature, de_nature
from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.squelette import FILE
from ..source.syntaxe import AJOUTS, RETRAITS, nom_de
from .appels.essais import Essais
from .parties.observations import Observations
from .structures import essayer_la_classe, observer_les_classes


def essayer(essais: Essais) -> list[Constat]:
    return essayer_la_classe("File", essais)


def observer(observations: Observations) -> list[Constat]:
    constats = observer_les_classes("File", observations)
    if not de_nature(Nature.FAUTE, constats):
        constats += _de_la_file_des_tas(observations)
    if "file" in observations.options.devoir.exige and (lieu := _contournement(observations)):
        constats.append(Constat(Nature.REMARQUE, "file_contournee", lieux=[lieu]))
    return constats


def _de_la_file_des_tas(observations: Observations) -> list[Constat]:
    """Son constat, quel que soit son nom, si les tas ont été lus en la vidant."""
    file = next((main.comportement for main in observations.mains()), None)
    if file is None or file.est_une_pile:
        return []
    if not file.se_trompe:
        return [Constat(Nature.JUSTE, etape=FILE)]
    if not observations.a_une_faute():
        return []
    code = observations.parties.executeur.code
    fonctions = (file.retirer.fonction, file.ajouter.fonction)
    lieux = [Lieu(code.fichier(chemin) or "", ligne, nom) for chemin, ligne, nom in fonctions]
    details = {"retirer": file.retirer.nom, "ajouter": file.ajouter.nom}
    return [Constat(Nature.FAUTE, "file_fausse_a_la_longue", FILE, lieux, details=details)]


def _contournement(observations: Observations) -> Lieu | None:
    """La première ligne qui, hors de sa classe, ajoute ou retire une carte au contenu d'un tas."""
    contenus = _attributs_des_tas(observations)
    programme = observations.programme
    permis = _appels_de_la_file(programme) if contenus else []
    for fichier, noeud in programme.ses_noeuds() if contenus else ():
        if (
            isinstance(noeud, ast.Attribute)
            and noeud.attr in RETRAITS | AJOUTS
            and noeud not in permis
        ):
            liste = noeud.value
            dehors = isinstance(liste, ast.Attribute) and nom_de(liste.value) != "self"
            if dehors and nom_de(liste) in contenus:
                return Lieu(fichier, noeud.lineno)
    return None


def _appels_de_la_file(programme: Programme) -> list[ast.expr]:
    """Ce qui peut être une méthode de la File : le devoir a pu les nommer append et pop."""
    formes = [(programme.noms.enfiler, 1), (programme.noms.defiler, 0)]
    return [un.func for un in programme.appels() if (nom_de(un.func), len(un.args)) in formes]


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
