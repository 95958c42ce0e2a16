"""Ce que le contrôle de la Pile et celui de la File ont en commun."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

from ...devoir.devoir import SYNONYMES
from ...devoir.squelette import importations
from ..constats import Cas, Constat, Nature
from ..execution.chargement import LIGNES_PAR_DONNE
from ..execution.structures.essai import SCENARIOS, Ecart, Structure
from ..execution.structures.methodes import methodes_de
from ..source.blocs import Bloc, couper_en_blocs, derniere, lit_la_valeur_de, noeuds_de_sorte, parmi
from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.squelette import ETAPE_DE, RESSEMBLANCE_MIN
from ..source.syntaxe import nom_de
from .appels.essais import Echec, Essais, Version
from .appels.jugement import juger
from .code_fourni import classe_fautive
from .parties.observations import Observations


def essayer_la_classe(nom: str, essais: Essais) -> list[Constat]:
    """Le constat de la Pile ou de la File du squelette."""
    if nom in essais.options.devoir.classes_fournies and not essais.squelette.origine(nom):
        return _importation_absente(nom, essais)
    if obstacle := essais.obstacle(nom):
        return [obstacle]
    etape, siens = ETAPE_DE[nom], essais.squelette.blocs_de(nom)
    version = essais.version(etape)
    classe = version.charger()[nom]
    if not isinstance(classe, type):
        return [Constat(Nature.NON_ESSAYEE, etape=etape)]
    noms = essais.squelette.noms
    for methode, trouvee in zip(noms.de(nom), methodes_de(classe, nom.lower(), noms)):
        if trouvee != methode and not _peut_remplacer(trouvee, methode, classe, essais):
            return [_methode_absente(nom, methode, essais)._replace(etape=etape)]
    tout_le_jeu = "+" * len(essais.cartes) + "-" * len(essais.cartes)
    epreuve = partial(_eprouver, nom, (*SCENARIOS, tout_le_jeu), siens)
    return [juger(etape, [epreuve], version, siens)]


def _importation_absente(nom: str, essais: Essais) -> list[Constat]:
    """Une seule faute pour les deux classes, et aucune tant que l'élève ne s'en sert pas."""
    deja_dite = any(constat.cause == "importation_absente" for constat in essais.constats)
    emplois = [
        bloc.lieu(noeud.lineno)
        for bloc in essais.squelette.blocs
        for noeud in noeuds_de_sorte(ast.Name, [bloc])
        if noeud.id == nom
    ]
    if deja_dite or not emplois:
        return []
    lignes = [f"« {ligne} »" for ligne in importations(essais.options.devoir)]
    details = {"nom": nom, "lignes": " et ".join(lignes)}
    return [Constat(Nature.FAUTE, "importation_absente", lieux=emplois[:1], details=details)]


def _peut_remplacer(trouvee: str, methode: str, classe: type, essais: Essais) -> bool:
    """Vrai pour un synonyme, ou pour un nom dont se sert le groupe, si nul n'appelle l'autre."""
    appels = noeuds_de_sorte(ast.Call, essais.squelette.blocs)
    appelees = {un.func.attr for un in appels if isinstance(un.func, ast.Attribute)}
    if not trouvee or (methode in appelees and not hasattr(classe, methode)):
        return False
    return trouvee in (SYNONYMES.get(methode), "__len__", *appelees)


def _eprouver(
    nom: str, scenarios: tuple[str, ...], siens: Sequence[Bloc], version: Version
) -> Echec | None:
    chargement = version.charger()
    structure = Structure(chargement[nom] or object, nom.lower(), version.essais.squelette.noms)
    trace = chargement.appeler(partial(structure.essayer, scenarios), LIGNES_PAR_DONNE)
    if trace.fin.genre == "normale" and not structure.ecart:
        return None
    cas = _cas(structure)
    if sure := _faute_du_constructeur(structure, siens):
        cause, lieux = sure
        return Echec(cause, cas, trace, lieux, {"nom": nom}, a_retoucher=False)
    if not structure.ecart:
        appelee = re.findall(r"\.(\w+)\(", structure.appels[-1]) or ["__init__"]
        sienne = _methodes(siens).get(appelee[0])
        # Si l'appel lui-même est refusé, aucune ligne de la méthode n'est dans la trace.
        lieux = [sienne[0].lieu(sienne[1].lineno)] if sienne and not trace.fin.appels else []
        return Echec("", cas, trace, lieux)
    cause, lieux = _comprendre(structure, structure.ecart, siens, trace.lignes())
    return Echec(cause, cas, trace, lieux, {"nom": nom, "methode": structure.ecart.methode})


def _methode_absente(nom: str, methode: str, essais: Essais) -> Constat:
    """Elle est mal indentée, mal écrite, renommée, ou reste à écrire."""
    squelette = essais.squelette
    classe = squelette.blocs_de(nom)[:1]
    siennes = {n: bloc.lieu(noeud.lineno) for n, (bloc, noeud) in _methodes(classe).items()}
    faute = Constat(
        Nature.FAUTE, "methode_hors_de_la_classe", details={"nom": nom, "methode": methode}
    )
    if methode in siennes:
        return faute._replace(lieux=[siennes[methode]])
    if methode in squelette.definitions:
        return faute._replace(lieux=[squelette.definitions[methode].lieu()])
    autres = sorted(siennes.keys() - {"__init__", *squelette.noms.de(nom)})
    proches = get_close_matches(methode, autres, n=1, cutoff=RESSEMBLANCE_MIN)
    if proches and (squelette.emploie(methode) or not squelette.emploie(proches[0])):
        return faute._replace(cause="methode_mal_nommee", lieux=[siennes[proches[0]]])
    if autres and methode in essais.noms_changes:
        return Constat(Nature.NON_ESSAYEE, "nom_change", details={"nom": methode})
    lieux = [bloc.lieu() for bloc in classe]
    return faute._replace(nature=Nature.A_FAIRE, cause="methode_absente", lieux=lieux)


def observer_les_classes(nom: str, observations: Observations) -> list[Constat]:
    """Le constat de chaque pile, ou de chaque file, dont un programme se sert."""
    if fautive := _fournie_et_fausse(nom, observations):
        return [fautive]
    constats, programme = [], observations.programme
    for structure in observations.parties.structures:
        if structure.est_une_pile != (nom == "Pile") or not _est_creee(structure.nom, programme):
            continue
        ecart = structure.ecart
        if structure.est_juste:
            constats.append(Constat(Nature.JUSTE, etape=ETAPE_DE[nom]))
        elif ecart and _est_une_faute(structure, ecart, observations):
            siens = _definition(structure.nom, programme)
            sure = _faute_du_constructeur(structure, siens)
            cause, lieux = sure or _comprendre(structure, ecart, siens)
            details = {"nom": structure.nom, "methode": ecart.methode}
            constats.append(
                Constat(Nature.FAUTE, cause, ETAPE_DE[nom], lieux, _cas(structure), details=details)
            )
    return constats


def _est_creee(classe: str, programme: Programme) -> bool:
    """Vrai si l'élève en crée un objet : le code fourni peut avoir ses propres essais."""
    appels = (noeud for _fichier, noeud in programme.ses_noeuds() if isinstance(noeud, ast.Call))
    return any(nom_de(appel.func) == classe for appel in appels)


def _fournie_et_fausse(nom: str, observations: Observations) -> Constat | None:
    """Un doute, si l'élève se sert de cette classe fournie, et qu'elle échoue à son essai."""
    programme = observations.programme
    fausses = [une.nom for une in observations.parties.structures if not une.est_juste]
    if nom not in fausses or nom not in programme.classes_fournies():
        return None
    noeuds = [noeud for _fichier, noeud in programme.ses_noeuds()]
    renommees = [un.name for un in noeuds if isinstance(un, ast.alias) and un.asname]
    if nom not in [*map(nom_de, noeuds), *renommees]:
        return None
    return next((classe_fautive(nom, bloc.fichier) for bloc in _definition(nom, programme)), None)


def _est_une_faute(structure: Structure, ecart: Ecart, observations: Observations) -> bool:
    """Faux pour ce qui peut être voulu : hors du squelette, rien n'impose ces méthodes."""
    if ecart.obtenu is None:
        est_attendue = lit_la_valeur_de(ecart.methode, _blocs(observations.programme))
        return est_attendue and observations.a_une_faute()
    if not (isinstance(ecart.obtenu, (tuple, int, str)) or callable(ecart.obtenu)):
        return False  # un maillon, par exemple, où le programme prendra lui-même la carte
    # Le constructeur peut y mettre le jeu ; en anglais, « stack » dit aussi un tas de cartes.
    a_la_creation = ecart.precedente == "__init__"
    peut_etre_voulu = a_la_creation or structure.nom.lower().startswith("stack")
    return observations.a_une_faute() or not peut_etre_voulu


def _blocs(programme: Programme) -> list[Bloc]:
    sources = ((fichier, programme.sources[fichier]) for fichier in programme.employes())
    return [bloc for fichier, source in sources for bloc in couper_en_blocs(fichier, source)]


def _definition(nom: str, programme: Programme) -> list[Bloc]:
    return [bloc for bloc in _blocs(programme) if bloc.nom == nom][-1:]


def _cas(structure: Structure) -> Cas:
    if not structure.ecart:
        return Cas(structure.appels, {}, {}, {})
    return Cas(structure.appels, {}, {"": structure.ecart.attendu}, {"": structure.ecart.obtenu})


def _methodes(blocs: Sequence[Bloc]) -> dict[str, tuple[Bloc, ast.FunctionDef]]:
    noeuds = ((bloc, noeud) for bloc in blocs for noeud in bloc.noeuds)
    return {
        noeud.name: (bloc, noeud) for bloc, noeud in noeuds if isinstance(noeud, ast.FunctionDef)
    }


def _faute_du_constructeur(
    structure: Structure, siens: Sequence[Bloc]
) -> tuple[str, list[Lieu]] | None:
    """Sa cause et sa ligne, pour « self = [] » ou pour une liste commune à tous les objets."""
    partage = bool(structure.ecart and structure.ecart.partage)
    for bloc in siens:
        for noeud in noeuds_de_sorte(ast.stmt, [bloc]):
            if isinstance(noeud, ast.Assign) and nom_de(noeud.targets[0]) == "self":
                return "self_affecte", [bloc.lieu(noeud.lineno)]
            if partage and _ne_s_execute_qu_une_fois(noeud, bloc):
                return "contenu_partage", [bloc.lieu(noeud.lineno)]
    return None


def _ne_s_execute_qu_une_fois(noeud: ast.stmt, classe: Bloc) -> bool:
    """Vrai pour un attribut de la classe, ou pour un `def` qui a une valeur par défaut."""
    if isinstance(noeud, ast.FunctionDef):
        return bool(noeud.args.defaults)
    return isinstance(noeud, ast.Assign) and not classe.lieu(noeud.lineno).fonction


def _comprendre(
    structure: Structure, ecart: Ecart, siens: Sequence[Bloc], executees: Sequence[Lieu] = ()
) -> tuple[str, list[Lieu]]:
    """La cause de cet écart, et la dernière ligne de chaque méthode suspecte."""
    cause, suspectes = _cause(structure, ecart)
    dernieres = {nom: bloc.lieu(derniere(noeud)) for nom, (bloc, noeud) in _methodes(siens).items()}
    dernieres.update({lieu.fonction or "": lieu for lieu in parmi(executees, siens)})
    lieux = [dernieres[nom] for nom in suspectes if nom in dernieres]
    return cause, lieux or [bloc.lieu() for bloc in siens]


def _cause(structure: Structure, ecart: Ecart) -> tuple[str, list[str]]:
    """Elle, et les méthodes suspectes, la plus probable d'abord."""
    methodes = structure.methodes
    if ecart.obtenu is None:
        return "methode_sans_return", [ecart.methode]
    if callable(ecart.obtenu):
        return "methode_non_appelee", [ecart.methode]
    if isinstance(ecart.obtenu, str):
        return "texte_renvoye", [ecart.methode]
    if ecart.partage:
        return "contenu_partage", ["__init__"]
    if ecart.methode == methodes.retirer:
        cause = "ordre_de_la_pile" if structure.est_une_pile else "ordre_de_la_file"
        return cause, [ecart.methode, methodes.ajouter]
    if ecart.precedente == "__init__":
        return "mesure_fausse", [ecart.methode, "__init__"]
    # La mesure était juste sur l'objet vide : c'est plutôt le dernier geste qui ne l'est pas.
    if ecart.precedente == methodes.retirer:
        return "retrait_sans_effet", [methodes.retirer, methodes.ajouter, ecart.methode]
    return "ajout_sans_effet", [methodes.ajouter, ecart.methode]
