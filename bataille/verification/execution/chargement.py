"""Charger le squelette bloc par bloc, sans lancer sa partie, puis appeler ce qu'il définit."""

from __future__ import annotations

import ast
import io
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import PurePosixPath
from types import CodeType, FunctionType, ModuleType
from typing import Any, Callable

from ..source.blocs import Bloc
from ..source.squelette import ETAPE_DE, Squelette
from .compilation import compiler, executer_dans
from .executeur import Executeur
from .mouvements import Fin
from .structures.methodes import Methodes, methodes_de, remplacer
from .trace import PaireDessinee, Trace
from .traceur import couple_de, fonction_de

# À partir de ce que l'élève a mis sous un nom, ou de None, ce que le programme y trouvera.
Remplacer = Callable[[Any, "Chargement"], object]

LIGNES_PAR_PLI = 5_000  # un pli de quelques cartes en exécute moins de 300
LIGNES_PAR_DONNE = 200_000  # un mélange écrit à la main peut faire 10 000 échanges


class Chargeur:
    """Ce qui sert d'un chargement à l'autre."""

    def __init__(self, squelette: Squelette, executeur: Executeur) -> None:
        self.squelette, self.executeur = squelette, executeur
        self.erreurs: dict[Bloc, Fin] = {}  # ces blocs ne sont pas exécutés de nouveau
        self.surs: set[Bloc] = set()  # ceux qui finissent toujours, sans rien afficher
        self._codes: dict[Bloc, CodeType] = {}
        self.chemins = {nom: str(executeur.code.racine / nom) for nom in squelette.fichiers}
        self.noms_des_modules: dict[str, list[str]] = {}
        for nom, fichier in squelette.programme.noms_importables().items():
            self.noms_des_modules.setdefault(fichier, []).append(PurePosixPath(nom).stem)
        self.card_intacte = False  # vrai une fois vu qu'elle s'emploie comme celle du sujet
        self.dessins_vus: set[object] = set()  # les valeurs de `visible` que Card sait dessiner
        principal = squelette.programme.principal
        origines = filter(None, map(squelette.origine, ETAPE_DE))
        self._tout_en_un = any(bloc.nom and bloc.fichier == principal for bloc in origines)
        self._ecartes: dict[Bloc, bool] = {}
        self.ecartes = set(filter(self.est_ecarte, squelette.blocs))

    def est_ecarte(self, bloc: Bloc) -> bool:
        """Vrai pour un essai, et pour ce qui ne s'exécute qu'avec la partie."""
        if bloc not in self._ecartes:
            a_la_partie = (
                bloc.fichier == self.squelette.programme.principal and not self._tout_en_un
            )
            self._ecartes[bloc] = a_la_partie or self.squelette.joue(bloc)
        return self._ecartes[bloc]

    def oublier_les_erreurs(self) -> None:
        """Elles tenaient peut-être à une classe fausse. Une boucle serait trop longue à revoir."""
        self.erreurs = {bloc: fin for bloc, fin in self.erreurs.items() if fin.genre == "boucle"}

    def compiler(self, bloc: Bloc) -> CodeType:
        if bloc not in self._codes:
            source = ast.Module([bloc.noeud], []) if bloc.noeud else bloc.texte()
            chemin = self.chemins[bloc.fichier]
            self._codes[bloc] = compiler(source, chemin)
        return self._codes[bloc]


class Chargement:
    """Des modules tout neufs : aucun cas ne dépend de ceux qui l'ont précédé."""

    def __init__(self, chargeur: Chargeur, remplacements: Mapping[str, Remplacer]) -> None:
        self._chargeur, self._squelette = chargeur, chargeur.squelette
        self._executeur = chargeur.executeur
        self._remplacements = {"Card": self._espionner_card, **remplacements}
        self._methodes: dict[str, Methodes] = {}
        self._modules = {fichier: self._creer(fichier) for fichier in self._squelette.fichiers}
        self.trace = Trace(self._executeur.code, LIGNES_PAR_DONNE)
        for nom in self._remplacements:
            if self._squelette.origine(nom) is None and nom != "Card":
                for module in self._modules.values():
                    setattr(module, nom, self._remplacements[nom](None, self))

    def _creer(self, fichier: str) -> ModuleType:
        noms = self._chargeur.noms_des_modules[fichier]
        module = ModuleType(noms[0])
        module.__spec__ = ModuleSpec(module.__name__, None)  # ainsi, `Modules` le retirera
        module.__file__ = self._chargeur.chemins[fichier]
        if fichier.endswith(".py"):
            sys.modules.update(dict.fromkeys(noms, module))
        return module

    def charger(self, blocs: Sequence[Bloc], avec_les_essais: bool = False) -> None:
        """Exécute ces blocs, sauf ceux qui jouent. Celui qui échoue n'arrête pas les suivants."""
        erreurs = self._chargeur.erreurs
        for bloc in blocs:
            if bloc not in erreurs and (avec_les_essais or not self._chargeur.est_ecarte(bloc)):
                fin = self._essayer(bloc)
                if fin.genre != "normale":
                    erreurs[bloc] = fin
            self._remplacer(bloc)

    def _essayer(self, bloc: Bloc) -> Fin:
        if bloc in self._chargeur.surs:
            with suppress(Exception):  # le suivre coûte dix fois plus que l'exécuter
                self._executer(bloc)
                return Fin("normale")
        fin = self.appeler(partial(self._executer, bloc), LIGNES_PAR_DONNE).fin
        if fin.erreur and self._executeur.adapter(fin.erreur):
            return self._essayer(bloc)
        if fin.genre == "normale" and _ne_fait_que_definir(bloc, self._squelette):
            self._chargeur.surs.add(bloc)
        return fin

    def lancer(self, blocs: Sequence[Bloc]) -> None:
        """Exécute ces blocs comme le programme principal. S'appelle depuis `appeler`."""
        self._modules[self._squelette.programme.principal].__name__ = "__main__"
        for bloc in blocs:
            self.trace.lances.append(bloc)
            self._executer(bloc)
            self._remplacer(bloc)

    def _executer(self, bloc: Bloc) -> None:
        executer_dans(self._modules[bloc.fichier], self._chargeur.compiler(bloc))

    def _remplacer(self, bloc: Bloc) -> None:
        for nom in bloc.ecrits & self._remplacements.keys():
            origine = self._squelette.origine(nom)
            if origine and (origine.fichier, origine.debut) == (bloc.fichier, bloc.debut):
                module = self._modules[bloc.fichier]
                setattr(module, nom, self._remplacements[nom](getattr(module, nom, None), self))

    def __getitem__(self, nom: str) -> Any:
        """Ce que le programme appelle ainsi ; None s'il n'a rien de ce nom."""
        origine = self._squelette.origine(nom)
        modules = [self._modules[origine.fichier]] if origine else self._modules.values()
        return next((vars(module)[nom] for module in modules if nom in vars(module)), None)

    def appeler(self, action: Callable[[], object], lignes_max: int = LIGNES_PAR_PLI) -> Trace:
        """La trace de cette action, qui appelle du code de l'élève."""
        self.trace = trace = Trace(self._executeur.code, lignes_max)

        def agir() -> None:
            trace.rendu = action()

        sortie = io.TextIOWrapper(trace.ecran, "utf-8", "replace", write_through=True)
        with redirect_stdout(sortie):
            trace.est_ouverte = True
            trace.fin = self._executeur.essayer(agir, trace)
            trace.est_ouverte = False
            with suppress(Exception):  # le programme a pu mettre sa propre sortie
                sys.stdout.flush()
        dialogue = self._executeur.repondeur.dialogue
        trace.reponses = [echange.reponse for echange in dialogue]
        trace.reponse_incertaine = any(un.devinee for un in dialogue) and any(trace.reponses)
        return trace

    def methodes(self, nom: str) -> Methodes:
        """Les noms de celles de sa Pile ou de sa File."""
        if nom not in self._methodes:
            self._methodes[nom] = methodes_de(self[nom], nom.lower(), self._squelette.noms)
        return self._methodes[nom]

    def creer(self, nom: str, cartes: Sequence[object]) -> Any:
        """Une Pile ou une File, d'où ces cartes sortiront dans cet ordre."""
        structure = self[nom]()
        self.remplir(nom, structure, cartes)
        return structure

    def remplir(self, nom: str, structure: Any, cartes: Sequence[object]) -> list[Any]:
        """Ce qui sort de cette Pile ou de cette File, qui reçoit ensuite ces cartes."""
        return remplacer(structure, self.methodes(nom), cartes[::-1] if nom == "Pile" else cartes)

    def lire(self, nom: str, structure: Any) -> list[Any]:
        """Le contenu de cette Pile ou de cette File, qui reste ce qu'elle était."""
        cartes = self.remplir(nom, structure, ())
        self.remplir(nom, structure, cartes)
        return cartes

    def compter(self, file: Any) -> int:
        return int(getattr(file, self.methodes("File").longueur)())

    def _espionner_card(self, classe: Any, _chargement: Chargement) -> object:
        """Une Card qui note ce qu'elle dessine."""
        if not self._chargeur.card_intacte:
            return classe
        fonctions = [membre for membre in vars(classe).values() if isinstance(membre, FunctionType)]
        self._executeur.code.sures.update(fonction_de(une.__code__) for une in fonctions)

        def affiche_bataille(carte: Any, card: Any, visible: Any = -1) -> object:
            trace, vus, rendu = self.trace, self._chargeur.dessins_vus, None
            # Personne ne lit ce dessin, qui coûte plus que tout le pli : un de chaque sorte suffit.
            if not (isinstance(card, classe) and repr(visible) in vus):
                with trace.sans_ecran():
                    rendu = classe.affiche_bataille(carte, card, visible)
                if rendu is None:
                    vus.add(repr(visible))
            gauche, droite = couple_de(carte), couple_de(card)
            trace.dessins.append(PaireDessinee(gauche, droite, visible, trace.appels()))
            return rendu

        affiche_bataille.__qualname__ = "Card.affiche_bataille"  # pour les messages de Python
        return type("Card", (classe,), {"affiche_bataille": affiche_bataille})


def _ne_fait_que_definir(bloc: Bloc, squelette: Squelette) -> bool:
    """Vrai pour une définition, une importation, ou une constante comme CARTES."""
    if isinstance(bloc.noeud, ast.Assign):
        return not bloc.lus & {"input", "print", *squelette.definitions}
    est_un_texte = isinstance(bloc.noeud, ast.Expr) and not bloc.lus
    return est_un_texte or bloc.est_une_definition()
