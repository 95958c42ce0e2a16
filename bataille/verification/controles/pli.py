"""L'étape 4 : sans égalité, la plus forte valeur emporte les deux cartes."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ...coeur.cartes import Carte
from ..constats import Constat, Nature, remarque
from ..source.squelette import PLI
from ..source.syntaxe import nom_de
from .appels.ecran_du_pli import epreuve_de_l_ecran, epreuve_des_annonces
from .appels.essais import Echec, Essais, Version
from .appels.jugement import juger
from .appels.lignes_du_pli import dernier_test
from .appels.petits_plis import Mains, jouer_un_pli, pour_les_deux
from .appels.tas_du_pli import epreuve_des_tas
from .parties.observations import Observations

_PLIS_PROBANTS = 20  # avec autant de plis justes, une comparaison fausse se serait vue


def essayer(essais: Essais) -> list[Constat]:
    if obstacle := essais.obstacle("jouer_pli"):
        return [obstacle]
    version, siens = essais.version(PLI), essais.squelette.blocs_de("jouer_pli")
    if _renvoie_des_tas(version):
        return [Constat(Nature.NON_ESSAYEE, "tas_renvoyes", PLI)]
    simples, avec_un_reste = duels(essais.cartes), _avec_un_reste(essais.cartes)
    epreuves = [
        _la_plus_forte_gagne,
        epreuve_des_tas(avec_un_reste, fois=2),
        _la_couleur_ne_departage_pas,
        epreuve_de_l_ecran([*simples[:2], *avec_un_reste]),
        epreuve_des_annonces(simples[0], simples[1]),
    ]
    constat = juger(PLI, epreuves, version, siens)
    if constat.nature is Nature.FAUTE and _tout_passe_par_la_bataille(essais):
        return [Constat(Nature.NON_ESSAYEE, etape=PLI)]
    return [constat]


def _la_plus_forte_gagne(version: Version) -> Echec | None:
    cartes = version.essais.cartes
    derniere_carte = pour_les_deux(cartes, ([5], [2, 4]), ([5, 1], [2]))
    echec = epreuve_des_tas([*duels(cartes), *_avec_un_reste(cartes), *derniere_carte])(version)
    if echec and not version.est_retouchee and _la_couleur_decide(version):
        return echec._replace(cause="couleurs_comparees")
    return echec


def _la_couleur_decide(version: Version) -> bool:
    """Vrai si, quelles que soient les valeurs, c'est la plus grande couleur qui gagne."""
    for gauche, droite in ((1, 0), (0, 1)), ((0, 1), (1, 0)), ((1, 1), (0, 0)), ((0, 0), (1, 1)):
        apres = jouer_un_pli(version, ([gauche], [droite])).apres
        if [len(tas) for tas in apres] != ([2, 0] if gauche[1] > droite[1] else [0, 2]):
            return False
    return True


def _la_couleur_ne_departage_pas(version: Version) -> Echec | None:
    """Les égalités sont à l'étape 5, mais déjà la couleur ne doit pas désigner un gagnant."""
    egalites = pour_les_deux(version.essais.cartes, ([2, 0, 6], [2, 7, 5]))
    plis = [jouer_un_pli(version, mains) for mains in egalites]
    tailles = sorted([len(tas) for tas in pli.apres] for pli in plis)
    if tailles != [[2, 4], [4, 2]]:  # deux cartes prises, une fois par chaque joueur
        return None
    tests = dernier_test(plis[0], version.essais.squelette.blocs_de("jouer_pli"))
    return Echec("couleur", plis[0].cas, plis[0].trace, tests)


def _renvoie_des_tas(version: Version) -> bool:
    rendu = jouer_un_pli(version, duels(version.essais.cartes)[0]).trace.rendu
    est_vide = version.essais.squelette.noms.est_vide
    return isinstance(rendu, (tuple, list)) and any(hasattr(un, est_vide) for un in rendu)


def duels(cartes: Sequence[Carte]) -> list[Mains]:
    """Une carte contre une autre. Une comparaison fausse l'est pour deux valeurs voisines."""
    plus_forte = cartes[-1][0]
    voisines = [([valeur + 1], [valeur]) for valeur in range(plus_forte)]
    meme_couleur: list[Mains] = [([(1, 2)], [(0, 2)]), ([(0, 2)], [(1, 2)])]
    return [*pour_les_deux(cartes, *voisines, ([plus_forte], [0])), *meme_couleur]


def _avec_un_reste(cartes: Sequence[Carte]) -> list[Mains]:
    """Des tas de tailles différentes, où l'on voit si les cartes gagnées passent bien dessous."""
    return pour_les_deux(cartes, ([5, 1, 6, 0], [2, 4, 3]))


def _tout_passe_par_la_bataille(essais: Essais) -> bool:
    """Vrai si `jouer_pli` appelle `jouer_bataille` sans condition : c'est elle qui décide."""
    definition = essais.squelette.definitions.get("jouer_pli")
    corps = getattr(definition and definition.noeud, "body", [])
    simples = [un for un in corps if not hasattr(un, "body")]
    sans_test = not any(isinstance(un, (ast.If, ast.While)) for un in corps)
    return sans_test and any(nom_de(n) == "jouer_bataille" for un in simples for n in ast.walk(un))


def observer(observations: Observations) -> list[Constat]:
    constats = observations.fautes_de(PLI)
    simples = sum(suivi.verifies - suivi.batailles for suivi in observations.suivies)
    if simples >= _PLIS_PROBANTS and not observations.est_contredite(PLI):
        constats.append(Constat(Nature.JUSTE, etape=PLI))
    if observations.suivies and -1 in observations.suivies[0].regle.valeurs.values():
        constats.append(remarque("as_faible"))
    if any(suivi.battages for suivi in observations.suivies):
        constats.append(remarque("tas_remelanges"))
    return constats
