"""L'étape 3 : un jeu entier, mélangé, puis partagé en deux tas."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Callable, Optional

from ...coeur.cartes import VALEURS, Carte
from ..constats import Cartes, Cas, Constat, Nature, doute, remarque
from ..execution.chargement import LIGNES_PAR_DONNE, Chargement
from ..execution.tas.plis import PartieSuivie
from ..execution.trace import Trace
from ..source.blocs import boucles_autour, instructions_autour, parmi
from ..source.lieux import Lieu
from ..source.noms_des_methodes import AJOUTER, noms_possibles
from ..source.squelette import DONNE
from .appels.essais import Echec, Epreuve, Essais, Version
from .appels.jugement import juger
from .jeu_impose import juger_le_jeu_cree
from .parties.observations import Observations

_Appel = Callable[[Version, "Sequence[Carte]"], Optional[Echec]]
_PETITS_PAQUETS = (2, 4, 6)


def essayer(essais: Essais) -> list[Constat]:
    """Chacune des trois fonctions est essayée seule."""
    epreuves: dict[str, list[Epreuve]] = {
        "creer_jeu": [_creer_jeu, _melange],
        "distribuer": [partial(_sur_le_plus_petit, _distribuer, essais.cartes)],
        "en_file": [partial(_sur_le_plus_petit, _en_file, essais.cartes[::2])],
    }
    constats = []
    for nom, siennes in epreuves.items():
        siens = essais.squelette.blocs_de(nom)
        obstacle = essais.obstacle(nom) or _autre_jeu(nom, essais)
        constats.append(obstacle or juger(DONNE, siennes, essais.version(DONNE), siens))
    autres = [constat for constat in constats if constat.nature is not Nature.JUSTE]
    return autres or constats[:1]


def _autre_jeu(nom: str, essais: Essais) -> Constat | None:
    if nom != "creer_jeu" or not essais.options.devoir.jeu_impose:
        return None
    trace, cartes = _appeler_creer_jeu(essais.version(DONNE))
    return juger_le_jeu_cree(cartes, essais) if cartes and not trace.reponses else None


def _sur_le_plus_petit(appel: _Appel, cartes: Sequence[Carte], version: Version) -> Echec | None:
    """Seul le vrai paquet peut accuser, car « range(16) » est permis ; un plus petit le montre."""
    echec = appel(version, cartes)
    if not echec or version.est_retouchee:
        return echec
    for taille in _PETITS_PAQUETS:
        petit = appel(version, version.essais.cartes[::5][:taille])
        if petit and (petit.cause, petit.trace.fin.appels) == (echec.cause, echec.trace.fin.appels):
            return petit
    return echec


def _appeler_creer_jeu(version: Version) -> tuple[Trace, list[Any] | None]:
    """Sa trace, et le contenu de la Pile qu'elle renvoie, si c'en est une."""
    chargement = version.charger()
    trace = chargement.appeler(lambda: chargement["creer_jeu"](), LIGNES_PAR_DONNE)
    return trace, _contenu(chargement, "Pile", trace.rendu)


def _creer_jeu(version: Version) -> Echec | None:
    essais = version.essais
    trace, obtenues = _appeler_creer_jeu(version)
    cas = Cas(["jeu = creer_jeu()"], {}, {"jeu": Cartes(essais.cartes, en_ordre=False)}, {})
    if trace.fin.genre != "normale":
        return Echec("", cas, trace)
    if obtenues is None:
        return _mauvais_rendu("creer_jeu", "une Pile", cas, trace, version)
    cas = cas._replace(obtenu={"jeu": Cartes(obtenues)})
    return _comparer("creer_jeu", obtenues, essais.cartes, cas, trace, version)


def _melange(version: Version) -> Echec | None:
    essais = version.essais
    (trace, premier), (_trace, second) = _appeler_creer_jeu(version), _appeler_creer_jeu(version)
    range_d_avance = premier in (essais.cartes, essais.cartes[::-1])
    # Avec random.seed, c'est l'élève qui a voulu le même mélange à chaque fois.
    constant = premier == second and not essais.squelette.programme.appelle("seed")
    if not (range_d_avance or constant):
        return None
    cas = Cas(["jeu = creer_jeu()"], {}, {}, {"jeu": Cartes(premier or ())})
    melanges = list(_lignes_avec(["shuffle"], "creer_jeu", trace, version))
    cause = "melange_sans_effet" if melanges else "jeu_non_melange"
    lieux = [*melanges, *_lignes_du_remplissage("creer_jeu", trace, version)]
    return Echec(cause, cas, trace, lieux)


def _distribuer(version: Version, cartes: Sequence[Carte]) -> Echec | None:
    chargement = version.charger()
    jeu = chargement.creer("Pile", cartes)
    trace = chargement.appeler(lambda: chargement["distribuer"](jeu), LIGNES_PAR_DONNE // 10)
    attendu = {"pile1": Cartes(cartes[0::2][::-1]), "pile2": Cartes(cartes[1::2][::-1])}
    cas = Cas(["pile1, pile2 = distribuer(jeu)"], {"jeu": Cartes(cartes)}, attendu, {})
    if trace.fin.genre != "normale":
        return Echec("", cas, trace)
    rendues = trace.rendu if isinstance(trace.rendu, (tuple, list)) else ()
    contenus = [_contenu(chargement, "Pile", pile) for pile in rendues]
    piles = [contenu for contenu in contenus if contenu is not None]
    if len(rendues) != 2 or len(piles) != 2:
        return _mauvais_rendu("distribuer", "deux Piles", cas, trace, version)
    cas = cas._replace(obtenu={"pile1": Cartes(piles[0]), "pile2": Cartes(piles[1])})
    if rendues[0] is rendues[1]:
        return Echec("meme_pile", cas, trace, list(_lignes_de_l_alias(trace, version)))
    echec = _comparer("distribuer", piles[0] + piles[1], cartes, cas, trace, version)
    return echec or _comparer_les_parts(piles[0], cartes, cas, trace, version)


def _comparer_les_parts(
    premiere: Sequence[Carte], cartes: Sequence[Carte], cas: Cas, trace: Trace, version: Version
) -> Echec | None:
    """N'importe lequel des deux joueurs peut être servi le premier."""
    if set(premiere) in (set(cartes[0::2]), set(cartes[1::2])):
        return None
    cause = "donne_sans_alternance" if 2 * len(premiere) == len(cartes) else "donne_inegale"
    return Echec(cause, cas, trace, _lignes_du_remplissage("distribuer", trace, version))


def _en_file(version: Version, cartes: Sequence[Carte]) -> Echec | None:
    chargement = version.charger()
    pile = chargement.creer("Pile", cartes)
    trace = chargement.appeler(lambda: chargement["en_file"](pile), LIGNES_PAR_DONNE // 10)
    cas = Cas(["tas = en_file(pile)"], {"pile": Cartes(cartes)}, {"tas": Cartes(cartes)}, {})
    if trace.fin.genre != "normale":
        return Echec("", cas, trace)
    obtenues = _contenu(chargement, "File", trace.rendu)
    if obtenues is None:
        return _mauvais_rendu("en_file", "une File", cas, trace, version)
    if obtenues == list(cartes):
        return None
    cas = cas._replace(obtenu={"tas": Cartes(obtenues)})
    echec = _comparer("en_file", obtenues, cartes, cas, trace, version)
    lieux = _lignes_du_remplissage("en_file", trace, version)
    return echec or Echec("file_a_l_envers", cas, trace, lieux)


def _contenu(chargement: Chargement, nom: str, objet: object) -> list[Any] | None:
    """None si cet objet n'est pas de cette classe."""
    return chargement.lire(nom, objet) if isinstance(objet, chargement[nom]) else None


def _mauvais_rendu(nom: str, quoi: str, cas: Cas, trace: Trace, version: Version) -> Echec:
    cause = "fonction_sans_return" if trace.rendu is None else "mauvais_rendu"
    lieux = parmi(trace.lignes(), version.essais.squelette.blocs_de(nom))[-1:]
    if trace.rendu is None:  # sa dernière ligne, plutôt que le test de sa boucle
        definition = version.essais.squelette.definitions.get(nom)
        lieux = [definition.lieu(definition.fin)] if definition else lieux
    cas = cas._replace(obtenu={"": trace.rendu})
    return Echec(cause, cas, trace, lieux, {"nom": nom, "quoi": quoi})


def _comparer(
    nom: str,
    obtenues: Sequence[object],
    attendues: Sequence[Carte],
    cas: Cas,
    trace: Trace,
    version: Version,
) -> Echec | None:
    """Un échec, si ce ne sont pas exactement les mêmes cartes."""
    if any(not isinstance(objet, tuple) or objet not in attendues for objet in obtenues):
        cause = "donne_avec_intrus"
    elif Counter(obtenues) - Counter(attendues):
        cause = "donne_avec_doubles"
    elif len(obtenues) < len(attendues):
        cause = "donne_incomplete"
    else:
        return None
    lieux = _lignes_du_remplissage(nom, trace, version)
    if cause == "donne_incomplete":
        lieux.reverse()  # c'est plutôt la boucle qui finit trop tôt
    return Echec(cause, cas, trace, lieux, {"nom": nom})


def _lignes_avec(mots: Sequence[str], nom: str, trace: Trace, version: Version) -> Iterator[Lieu]:
    squelette = version.essais.squelette
    for lieu in dict.fromkeys(parmi(trace.lignes(), squelette.blocs_de(nom))):
        ligne = squelette.programme.sources[lieu.fichier].split("\n")[lieu.ligne - 1]
        if any(mot in ligne for mot in mots):
            yield lieu


def _lignes_du_remplissage(nom: str, trace: Trace, version: Version) -> list[Lieu]:
    """La première ligne qui range une carte, puis la boucle qui l'entoure."""
    siens = version.essais.squelette.blocs_de(nom)
    ajouts = [f".{un}" for un in noms_possibles(version.essais.squelette.noms, *AJOUTER)]
    ajout = next(_lignes_avec([*ajouts, "empile", "enfile", "append"], nom, trace, version), None)
    if not ajout:
        return parmi(trace.lignes(), siens)[-2:]
    boucles = boucles_autour(ajout, siens)
    return [ajout, *(ajout._replace(ligne=boucle.lineno) for boucle in boucles[:1])]


def _lignes_de_l_alias(trace: Trace, version: Version) -> Iterator[Lieu]:
    """Celles comme « a = b = Pile() » ou « b = a », puis le return."""
    siens = version.essais.squelette.blocs_de("distribuer")
    lignes = parmi(trace.lignes(), siens)
    for lieu in dict.fromkeys(lignes):
        noeud = instructions_autour(lieu, siens)[0]
        if isinstance(noeud, ast.Assign) and (
            noeud.targets[1:] or isinstance(noeud.value, ast.Name)
        ):
            yield lieu
    yield from lignes[-1:]


def observer(observations: Observations) -> list[Constat]:
    """Dans des parties entières, chaque donne partage un jeu, et ce n'est pas toujours la même."""
    constats = observations.fautes_de(DONNE)
    tirees = observations.tirees
    if constats or not tirees:
        return constats
    valeurs = tirees[0].regle.valeurs
    if inconnues := valeurs.inconnues(tirees[0].donne):
        noms = list(dict.fromkeys(map(valeurs.nommer, sorted(inconnues))))
        constats.append(doute("cartes_inconnues", cartes=noms))
    return [*constats, *_des_donnes(tirees, observations)]


def _des_donnes(tirees: Sequence[PartieSuivie], observations: Observations) -> list[Constat]:
    gauche, droite = map(len, tirees[0].donne)
    if str(gauche + droite) not in VALEURS:
        return [remarque("jeu_inhabituel", gauche=gauche, droite=droite)]
    if observations.donne_melangee:
        return [remarque("donne_d_un_fichier")]
    if len(tirees) > 1 and len({suivi.donne for suivi in tirees}) == 1:
        return [doute("meme_donne")]
    if all(suivi.est_bien_donnee for suivi in tirees):
        return [Constat(Nature.JUSTE, etape=DONNE)]
    return []
