"""Dans le squelette, le code de l'étape 6, et ce qu'il attend de `jouer_pli`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import cached_property

from .blocs import Bloc, est_dans, lit_la_valeur_de, noeuds_de_sorte
from .noms_des_methodes import MESURER, noms_possibles
from .squelette import ETAPE_DE, Squelette
from .syntaxe import nom_de

# Une cellule qui ne partage avec la partie que ces noms, ou des mesures, n'en fait pas partie.
_NOMS_COURANTS = {"print", "jouer_pli", "range", "len"}


class CodeDeLaPartie:
    def __init__(self, squelette: Squelette) -> None:
        self._squelette, self._principal = squelette, squelette.programme.principal
        self._est_un_carnet = squelette.est_un_carnet(self._principal)
        siens = [bloc for bloc in squelette.blocs if bloc.fichier == self._principal]
        instructions = [bloc for bloc in siens if not bloc.nom]
        self._essais = self._blocs_d_essai(instructions) if self._est_un_carnet else []
        instructions = self.a_lancer(instructions)
        lus = set().union(*(bloc.lus for bloc in instructions))
        aides = squelette.blocs_de(*lus - {*ETAPE_DE, "Card"})
        self.blocs = [*aides, *instructions]
        self.est_ecrite = any(map(self._joue_des_plis, instructions))

    def a_lancer(self, blocs: Sequence[Bloc]) -> list[Bloc]:
        """Ceux du programme principal. D'un carnet, seulement les instructions de la partie."""
        siens = [bloc for bloc in blocs if bloc.fichier == self._principal]
        if not self._est_un_carnet:
            return siens
        instructions = [bloc for bloc in siens if not bloc.est_une_definition()]
        return [bloc for bloc in instructions if not est_dans(bloc.lieu(), self._essais)]

    def _blocs_d_essai(self, instructions: Sequence[Bloc]) -> list[Bloc]:
        """Ceux des cellules qui ne servent ni à la partie, ni à sa donne, ni à sa fin."""
        partie = list(filter(self._est_une_partie, instructions))[-1:]
        cellules = [bloc.lignes for bloc in instructions if self._sert_a(partie, bloc)]
        return [bloc for bloc in instructions if not any(bloc.lignes is une for une in cellules)]

    def _sert_a(self, partie: Sequence[Bloc], bloc: Bloc) -> bool:
        """Vrai si ce bloc est cette partie, touche à ses variables, ou est à sa place."""
        if bloc in partie or "étape 6" in "".join(bloc.lignes).lower():
            return True
        courants = _NOMS_COURANTS | noms_possibles(self._squelette.noms, *MESURER)
        variables = {"MAX_PLIS"}.union(*(un.lus for un in partie)) - courants
        return bool(bloc.lus & variables) and not self._joue_des_plis(bloc)

    def _joue_des_plis(self, bloc: Bloc) -> bool:
        return not bloc.nom and self._squelette.mene_a(bloc, "jouer_pli")

    def _est_une_partie(self, bloc: Bloc) -> bool:
        """Vrai s'il joue des plis dans un while ou jusqu'à MAX_PLIS, et non quelques-uns."""
        blocs = [bloc, *self._squelette.blocs_de(*bloc.lus - ETAPE_DE.keys())]
        en_boucle = noeuds_de_sorte(ast.While, blocs) or any("MAX_PLIS" in un.lus for un in blocs)
        return bool(en_boucle) and self._joue_des_plis(bloc)

    def hors_du_principal(self) -> Bloc | None:
        """La partie, si c'est un fichier importé qui la joue."""
        ailleurs = [bloc for bloc in self._squelette.blocs if bloc.fichier != self._principal]
        return next(filter(self._est_une_partie, ailleurs), None)

    def fonction_oubliee(self) -> Bloc | None:
        """Une fonction du groupe qui joue des plis, et que rien n'appelle."""
        for nom, bloc in self._squelette.definitions.items():
            sert = self._squelette.emploie(nom) or nom.startswith("test") or nom in ETAPE_DE
            if not sert and self._squelette.mene_a(bloc, "jouer_pli"):
                return bloc
        return None

    @cached_property
    def lit_la_valeur_du_pli(self) -> bool:
        """Vrai si le programme se sert de ce que renvoie `jouer_pli`."""
        return lit_la_valeur_de("jouer_pli", self._squelette.blocs)

    @cached_property
    def lit_une_globale_du_pli(self) -> bool:
        """Vrai si un pli peut changer une variable que lit la partie, comme un compteur."""
        blocs = [bloc for bloc in self._squelette.blocs if not self._squelette.est_fourni(bloc)]
        globales = {nom for bloc in blocs if not bloc.est_une_definition() for nom in bloc.ecrits}
        globales.update(*(un.names for un in noeuds_de_sorte(ast.Global, blocs)))
        du_pli = [bloc.lus - bloc.parametres() for bloc in self._squelette.blocs_du_pli()]
        return any(globales & siens & bloc.lus for siens in du_pli for bloc in self.blocs)

    def appelle_entre_deux_plis(self, nom: str) -> bool:
        """Vrai si une boucle appelle cette fonction, ou une aide qui s'en sert, non à vide."""
        noms = {nom} | {bloc.nom for bloc in self.blocs if bloc.nom and nom in bloc.lus}
        boucles = [*noeuds_de_sorte(ast.While, self.blocs), *noeuds_de_sorte(ast.For, self.blocs)]
        appels = [un for boucle in boucles for un in ast.walk(boucle) if isinstance(un, ast.Call)]
        return any(nom_de(appel.func) in noms and appel.args for appel in appels)
