"""Les colonnes de points d'une feuille, qui a pu être écrite pour un autre barème."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille, citer
from ...outils.francais import de_qui, en_francais
from .. import criteres, decisions, points
from ..classe import Classe, Eleve
from ..notes import lire_un_nombre
from . import cles
from .cles import Cle, reperer, resumer
from .colonnes import Feuille


class Rangee(NamedTuple):
    """La ligne d'un élève dans une feuille."""

    eleve: Eleve
    cases: dict[str, str]
    cle: Cle | None  # None si elle n'a pas été écrite pour cette classe
    changees: dict[str, str]


class ColonnesDePoints:
    def __init__(self, classe: Classe, feuille: Feuille) -> None:
        self.classe, self.nom_de_la_feuille = classe, feuille.nom
        connus = criteres.criteres_connus(classe)
        self.criteres = {titre: connus[nom] for titre, nom in feuille.criteres.items()}

    def cases_de(self, eleve: Eleve) -> dict[str, str]:
        """Ce qu'elles contiendraient aujourd'hui pour cet élève, par titre."""
        return {titre: self.classe.points_de(eleve, nom) for titre, nom in self.criteres.items()}

    def a_la_somme_pour_note(self, eleve: Eleve, cases: Mapping[str, str]) -> bool:
        """Vrai si sa case Note n'est que la somme de ses points, d'avant ou d'après la feuille."""
        tapes = {self.criteres[titre]: cases[titre] for titre in self.criteres if cases[titre]}
        avant = points.points_de(self.classe, eleve)
        apres = [
            un._replace(tapes=points.lire(tapes.get(un.critere.nom, un.tapes.texte), un.critere))
            for un in avant
        ]
        sommes = [points.note_des_points(self.classe, siens).texte for siens in (avant, apres)]
        nombres = [lire_un_nombre(cases[titre]) for titre in self.criteres]
        if nombres and None not in nombres:  # son barème n'est peut-être plus celui de la classe
            sommes.append(en_francais(sum(filter(None, nombres))))
        return resumer(cases[cles.NOTE]) in map(resumer, filter(None, sommes))

    def reporter(self, rangees: Iterable[Rangee]) -> None:
        """Ce qui est tapé sur une seule ligne, pour un critère d'équipe, vaut pour l'équipe."""
        par_equipe: dict[tuple[int, str], list[Rangee]] = {}
        a_ranger = False
        for rangee in rangees:
            for titre in [titre for titre in self.criteres if titre in rangee.changees]:
                a_ranger = True
                if rangee.eleve.equipe and self._vaut_pour_l_equipe(rangee, titre):
                    par_equipe.setdefault((rangee.eleve.equipe, titre), []).append(rangee)
                else:
                    self._donner(rangee.eleve, titre, rangee.changees[titre])
        for (numero, titre), siennes in par_equipe.items():
            self._donner_a_l_equipe(numero, titre, siennes)
        if a_ranger:
            criteres.ranger_les_points(self.classe)

    def _vaut_pour_l_equipe(self, rangee: Rangee, titre: str) -> bool:
        """D'après le barème que montrait la feuille. Vider des points à part n'ôte qu'eux."""
        if not rangee.changees[titre] and self._a_des_points_a_part(rangee.eleve, titre):
            return False
        if rangee.cle and reperer(titre) in rangee.cle.points:
            return rangee.cle.points[reperer(titre)].par_equipe
        return self._est_d_equipe(titre)

    def _est_d_equipe(self, titre: str) -> bool:
        """D'après le barème d'aujourd'hui."""
        critere = criteres.critere_nomme(self.classe, self.criteres[titre])
        return bool(critere and critere.par_equipe)

    def _a_des_points_a_part(self, eleve: Eleve, titre: str) -> bool:
        return self._est_d_equipe(titre) and bool(eleve.saisie.points_pour(self.criteres[titre]))

    def _donner(self, eleve: Eleve, titre: str, texte: str) -> None:
        decisions.donner_les_points(self.classe, eleve.saisie, self.criteres[titre], texte)

    def _donner_a_l_equipe(self, numero: int, titre: str, rangees: list[Rangee]) -> None:
        classe, critere = self.classe, self.criteres[titre]
        tapes = filter(None, (rangee.changees[titre] for rangee in rangees))
        texte, *autres = {resumer(un): un for un in tapes}.values() or [""]
        if autres:
            nom = classe.nom_de(rangees[0].eleve)
            raise ErreurBataille(
                f"dans « {self.nom_de_la_feuille} », l'équipe {de_qui(nom)} "
                f"a {citer(texte)} et {citer(autres[0])} pour « {titre} » : ce critère vaut pour "
                "toute l'équipe, ne gardez qu'une valeur"
            )
        # Des points à part restent à leur élève, sauf s'ils valent ceux que l'on remplace.
        remplaces = {resumer(classe.points_de(rangee.eleve, critere)) for rangee in rangees}
        for membre in classe.membres(numero):
            if resumer(membre.saisie.points_pour(critere)) in remplaces:
                membre.saisie.mettre_les_points(critere, "")
        decisions.donner_les_points(classe, classe.equipes[numero], critere, texte)
