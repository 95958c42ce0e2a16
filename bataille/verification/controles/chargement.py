"""Ce qui, dans le squelette, n'est à aucune étape : ses importations, ses essais, ses doublons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..constats import Constat, Nature, remarque
from ..execution.chargement import Chargement
from ..execution.mouvements import Fin
from ..explication.erreurs import expliquer
from ..source.blocs import Bloc
from ..source.noms_du_sujet import a_ecrire, doublon
from ..source.squelette import ETAPE_DE
from .appels.essais import Essais


def essayer(essais: Essais) -> list[Constat]:
    """Après les étapes, car un essai peut n'échouer que parce que l'une d'elles est fausse."""
    erreur = _des_definitions(essais) or _des_instructions(essais)
    constats = [*filter(None, [erreur]), *_doublons(essais)]
    if essais.exige_card and not essais.chargeur.card_intacte:
        constats.append(remarque("dessins_non_verifies"))
    return constats


def _des_definitions(essais: Essais) -> Constat | None:
    """La première erreur d'une définition, d'une importation ou de syntaxe, si nul ne l'a dite."""
    squelette = essais.squelette
    des_etapes = [*squelette.blocs_de(*ETAPE_DE), *essais.partie.blocs]
    for bloc, fin in essais.erreurs_du_chargement.items():
        if bloc.fichier == squelette.programme.principal and not bloc.nom:
            continue  # elle est à l'étape 6, ou c'est une cellule d'essai, qui n'arrête rien
        if fin.erreur and fin.erreur.est_de_syntaxe:
            if bloc not in des_etapes:
                return Constat(Nature.DOUTE, "syntaxe", fin=fin)
        elif bloc.est_une_definition():
            return _de_l_erreur(fin, essais)
    return None


def _des_instructions(essais: Essais) -> Constat | None:
    """La première qui échoue dans un fichier importé, si les étapes dont il se sert sont justes."""
    squelette = essais.squelette
    importes = [bloc for bloc in squelette.blocs if bloc.fichier != squelette.programme.principal]
    employees = _etapes_employees(importes, essais)
    if not all(map(essais.est_juste, employees)):
        return None
    essais.chargeur.oublier_les_erreurs()
    Chargement(essais.chargeur, {}).charger(importes, avec_les_essais=True)
    bloc = next((bloc for bloc in importes if bloc in essais.chargeur.erreurs), None)
    if not (bloc and _est_une_instruction(bloc)):
        return None
    fin = essais.chargeur.erreurs[bloc]
    return _de_l_essai(bloc, fin, essais) if employees else _de_l_erreur(fin, essais)


def _est_une_instruction(bloc: Bloc) -> bool:
    return bloc.noeud is not None and not bloc.est_une_definition()


def _etapes_employees(blocs: Sequence[Bloc], essais: Essais) -> set[int]:
    """Celles dont se servent les instructions de ces blocs."""
    instructions, squelette = list(filter(_est_une_instruction, blocs)), essais.squelette
    noms = [nom for nom in ETAPE_DE if any(squelette.mene_a(un, nom) for un in instructions)]
    etapes = {ETAPE_DE[nom] for nom in noms}
    return set(range(1, max(etapes, default=0) + 1))  # et celles d'avant, dont elles dépendent


def _de_l_essai(bloc: Bloc, fin: Fin, essais: Essais) -> Constat | None:
    """Une partie entière peut être longue sans boucler."""
    if fin.genre == "plantage" or (fin.genre == "boucle" and not essais.squelette.joue(bloc)):
        return Constat(Nature.FAUTE, "essai_en_echec", lieux=[bloc.lieu()], fin=fin)
    return None


def _de_l_erreur(fin: Fin, essais: Essais) -> Constat | None:
    if fin.genre == "empechee":
        return Constat(Nature.DOUTE, "empechee", fin=fin)
    if fin.genre != "plantage" or not fin.erreur:
        return None  # une question ou une longue boucle : les parties entières en jugeront
    faute = Constat(Nature.FAUTE, "plantage", lieux=fin.appels[:1], fin=fin)
    explication = expliquer(fin.erreur, essais.squelette.programme)
    if not explication:
        return faute
    if explication.machine:
        return Constat(Nature.DOUTE, "machine", fin=fin)
    lieux = [explication.lieu] if explication.lieu else faute.lieux
    return faute._replace(lieux=lieux, conseil=explication.texte)


def _doublons(essais: Essais) -> Iterator[Constat]:
    """Ceux qui sont écrits : si le dernier est vide, c'est son étape qui le dit."""
    for nom in ETAPE_DE:
        double = doublon(nom, essais.squelette)
        if double and not a_ecrire(nom, essais.squelette):
            quoi, lieu = double
            yield Constat(Nature.REMARQUE, "doublon", lieux=[lieu], details={"nom": quoi})
