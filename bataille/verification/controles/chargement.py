"""Ce qui, dans le squelette, n'est à aucune étape : ses importations, ses essais, ses doublons."""

from __future__ import annotations

from collections.abc import Iterator

from ..constats import Constat, Nature
from ..execution.chargement import Chargement
from ..execution.mouvements import Fin
from ..explication.erreurs import expliquer
from ..source.noms_du_sujet import a_ecrire, doublon
from ..source.squelette import ETAPE_DE
from .appels.essais import Essais


def essayer(essais: Essais) -> list[Constat]:
    """Après les étapes, car un essai peut n'échouer que parce que l'une d'elles est fausse."""
    erreur = _des_definitions(essais) or _des_instructions(essais)
    return [*filter(None, [erreur]), *_doublons(essais)]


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
    instructions = [bloc for bloc in importes if bloc.noeud and not bloc.est_une_definition()]
    employes = [nom for nom in ETAPE_DE if any(squelette.mene_a(un, nom) for un in instructions)]
    if not all(essais.est_juste(ETAPE_DE[nom]) for nom in employes):
        return None
    essais.chargeur.oublier_les_erreurs()
    Chargement(essais.chargeur, {}).charger(importes, avec_les_essais=True)
    en_echec = [bloc for bloc in importes if bloc in essais.chargeur.erreurs]
    if not en_echec or en_echec[0] not in instructions:
        return None
    bloc, fin = en_echec[0], essais.chargeur.erreurs[en_echec[0]]
    if not employes:
        return _de_l_erreur(fin, essais)
    # Une partie entière peut être longue sans boucler.
    if fin.genre == "plantage" or (fin.genre == "boucle" and not squelette.joue(bloc)):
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
