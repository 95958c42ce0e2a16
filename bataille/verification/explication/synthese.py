"""Tirer le verdict de toutes les parties, et dire ce qui n'a pas été vérifié."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...outils.francais import accorder, lister, nombre
from ..controles.annonces import Affichage
from ..execution.mouvements import Fin, PartieJouee
from ..execution.tas.penuries import penuries_gagnees
from ..execution.tas.plis import PartieSuivie
from ..options import Options
from ..resultat import Faute
from ..source.lieux import Lieu, citer
from ..source.programme import Programme
from .constats import est_une_limite
from .redaction import expliquer_l_arret

if TYPE_CHECKING:
    from ...arbitre.diagnostic.verdicts import Verdict

_CONTRE_LA_BOUCLE = (
    "La cause est l'ordre de ramassage, toujours le même. Pour en sortir, mélangez les cartes "
    "gagnées (random.shuffle) avant de les enfiler."
)
_LIMITE_LARGE = 500  # en plis
_A_L_ECRAN = {
    "gagnant": "les gagnants annoncés",
    "comptes": "les nombres de cartes",
    "cartes": "les dessins de Card",
}


def compter(fautes: Sequence[Faute]) -> str:
    if len(fautes) == 1:
        return f"Une faute : {fautes[0].resume}"
    return f"{len(fautes)} fautes. À corriger d'abord : {fautes[0].resume}"


class Bilan(NamedTuple):
    """Les parties d'un programme dont les tas ont été suivis."""

    suivis: Sequence[PartieSuivie]
    affichage: Affichage
    programme: Programme
    options: Options

    def conclure(self, fautes: Sequence[Faute]) -> tuple[str, str, list[str]]:
        """Le verdict, son résumé et les remarques."""
        maison = list(self._regles_maison())
        if fautes:
            return "fautive", compter(fautes), maison
        remarques = [*maison, *self._de_la_donne(), *self._des_fins(), *self._de_l_ecran()]
        bilan = (
            f"Aucune faute en {accorder(len(self.suivis), 'partie')} "
            f"({accorder(sum(suivi.verifies for suivi in self.suivis), 'pli')}, "
            f"dont {nombre(sum(suivi.batailles for suivi in self.suivis))} avec bataille)"
            f"{', à une règle maison près' * bool(maison)}"
        )
        infinies = [suivi for suivi in self._tires() if _tourne(suivi)]
        if not any(suivi.verifies or suivi.contradiction for suivi in self.suivis):
            return (
                "incomplete",
                "Les tas sont distribués, mais aucun pli n'a pu être vérifié.",
                remarques,
            )
        if manque := next(self._manques(bool(infinies)), None):
            return "incomplete", f"{bilan}, mais {manque}.", remarques
        if infinies:
            suivi = min(infinies, key=lambda suivi: len(suivi.plis))
            debuts = [pli.avant for pli in reversed(suivi.plis)]
            periode = debuts.index(debuts[0], 1) if debuts[0] in debuts[1:] else 0
            tous = f" tous les {periode} plis" if periode else ""
            exemple = f"La partie de graine {suivi.partie.graine} se répète{tous}."
            tournent = "tourne" if len(infinies) == 1 else "tournent"
            resume = f"{bilan}, mais {len(infinies)} {tournent} en rond."
            return "infinie", resume, [f"{exemple} {_CONTRE_LA_BOUCLE}", *remarques]
        return "correcte", f"{bilan}.", remarques

    def _tires(self) -> list[PartieSuivie]:
        return [suivi for suivi in self.suivis if not suivi.partie.choisie]

    def _arretes(self) -> list[PartieSuivie]:
        return [
            suivi for suivi in self._tires() if suivi.issue == "arret" and not suivi.partie.tourne
        ]

    def _manques(self, tourne: bool) -> Iterator[str]:
        """Ce qu'il aurait fallu voir pour dire le programme correct."""
        if any(s.contradiction and not s.contradiction.faits.fin for s in self.suivis):
            yield "l'arbitre ne sait pas quelle valeur a chaque carte"
        if any(
            s.contradiction and not s.partie.choisie and not s.partie.tourne for s in self.suivis
        ):
            yield "une erreur, qui tient sans doute à ce Python, arrête le programme"
        if any(not est_une_limite(suivi, self.suivis) for suivi in self._arretes()):
            cause = (
                "cellule qui échoue" if self.suivis[0].partie.cellules else "réponse de l'arbitre"
            )
            yield f"le programme s'arrête tôt, peut-être à cause d'une {cause}"
        limites = [len(suivi.plis) for suivi in self._arretes()]
        if 2 * len(limites) > len(self._tires()) > 4 and max(limites) < _LIMITE_LARGE:
            yield f"sa limite de {max(limites)} plis arrête la plupart des parties : relevez-la"
        if not any(suivi.batailles for suivi in self.suivis):
            yield "aucune bataille n'a pu être vérifiée"
        finies = [s for s in self.suivis if s.issue in ("victoire", "penurie")]
        if not tourne and not any(
            s.partie.fin.genre != "empechee" and (s.plis or s.issue == "victoire") for s in finies
        ):
            yield "aucune n'a pu être suivie jusqu'au bout"
        for place, dite in self.affichage.resultats.items():
            if not dite and any(self.affichage.resultats.values()):
                yield f"rien n'annonce le résultat quand le tas {place + 1} gagne"

    def _regles_maison(self) -> Iterator[str]:
        """Celles qui ajoutent à l'énoncé. Lui retirer quelque chose est une faute."""
        cachees = self.suivis[0].regle.cachees
        if self.options.cachees is None and cachees > 1:
            regle = f"{cachees} cartes face cachée par bataille, quand l'énoncé en demande une"
            option = self.options.proposer(" Avec {}, ce serait une faute.", "cachees", 1)
            yield f"Règle maison : {regle}.{option}"
        if -1 in self.suivis[0].regle.valeurs.values():
            yield "Règle maison : l'as vaut 1, quand l'énoncé en fait la plus forte carte."
        if any(suivi.battages for suivi in self.suivis):
            yield "Règle maison : les tas sont remélangés ou retournés en cours de partie."
        if not self.options.du_sujet and any(any(penuries_gagnees(s)) for s in self.suivis):
            yield "Règle maison : un joueur qui manque de cartes en pleine bataille peut la gagner."

    def _de_la_donne(self) -> Iterator[str]:
        tires = self._tires()
        gauche, droite = map(len, tires[0].donne)
        if gauche + droite not in (32, 52, 54):
            yield f"Les joueurs reçoivent {gauche} et {droite} cartes : est-ce bien tout le jeu ?"
        if len(tires) > 1 and len({suivi.donne for suivi in tires}) == 1:
            yield "La donne est la même à chaque partie : le jeu n'est pas mélangé."
        elif len(tires) < self.options.parties:
            yield f"Le programme est lent : il n'a joué que {len(tires)} parties au hasard."
        if len(tires) == len(self.suivis):
            yield "L'arbitre n'a pas pu imposer ses donnes : les fins rares ne sont pas vérifiées."

    def _des_fins(self) -> Iterator[str]:
        if limites := [len(s.plis) for s in self._arretes() if est_une_limite(s, self.suivis)]:
            quand = accorder(len(limites), "partie")
            yield f"Le programme s'arrête de lui-même vers {max(limites)} plis, dans {quand}."
        coupees = [s for s in self._tires() if not (s.issue or _tourne(s) or s.contradiction)]
        if coupees:
            quand = accorder(len(coupees), "partie a été écourtée", "parties ont été écourtées")
            yield f"{quand} : leur fin n'est pas vérifiée."
        fins = {s.partie.fin.genre: s.partie.fin for s in self.suivis if s.partie.fin.appels}
        fins.pop("plantage" * all(s.partie.tourne for s in self.suivis if s.contradiction), None)
        for genre, fin in fins.items():
            if genre != "normale":
                yield f"{_pourquoi(fin, self.options)}\n{expliquer_l_arret(fin, self.programme)}"

    def _de_l_ecran(self) -> Iterator[str]:
        if set(self.affichage.resultats.values()) == {False}:
            yield "Le programme n'annonce pas le résultat de la partie."
        verifie = lister([_A_L_ECRAN[sorte] for sorte in self.affichage.verifie])
        yield (
            f"À l'écran, l'arbitre n'a vérifié que {verifie}."
            if verifie
            else "L'affichage n'a pas été vérifié."
        )


def _tourne(suivi: PartieSuivie) -> bool:
    finie = suivi.issue == "victoire" or (suivi.issue, suivi.partie.fin.genre) == (
        "penurie",
        "normale",
    )
    return suivi.partie.tourne and not finie


def _pourquoi(fin: Fin, options: Options) -> str:
    """Ce qui a écourté une exécution sans que le jeu y soit pour rien."""
    option = options.proposer(" Donnez-lui vos réponses : {}.", "reponses")
    return {
        "empechee": f"L'exécution s'arrête, car {fin.raison}.",
        "question": f"L'arbitre a peut-être mal répondu à une question.{option}",
        "coupee": "L'arbitre a arrêté une boucle trop longue.",
        "boucle": "Quand les deux joueurs manquent de cartes à la fois, ce qui est très rare, "
        "cette boucle ne finit pas.",
    }.get(fin.genre, "Une erreur arrête le programme sur cette machine.")


def du_texte(
    lus: Sequence[Verdict], fautes: Sequence[Faute], options: Options
) -> tuple[str, str, list[str]]:
    """Le verdict, son résumé et les remarques, quand seul l'affichage a pu être lu."""
    remarques = [f"Seul l'affichage est jugé. {_sans_tas(options)}"]
    if fautes:
        return "fautive", compter(fautes), remarques
    verdicts = {lu.verdict for lu in lus}
    bilan = f"Aucune faute prouvée dans l'affichage de {accorder(len(lus), 'partie')}"
    for lu in [lu for lu in lus if lu.verdict == "fautive"][:1]:
        doute = f"L'affichage ne suit pas l'énoncé : une faute, ou une règle maison ? {lu.resume}"
        return "incomplete", f"{bilan}, mais il ne permet pas de conclure.", [doute, *remarques]
    if not (any(lu.batailles for lu in lus) and verdicts & {"correcte", "infinie"}):
        return "incomplete", f"{bilan}, mais il ne permet pas de conclure.", remarques
    if "infinie" in verdicts:
        return (
            "infinie",
            f"{bilan}, mais le jeu peut tourner en rond.",
            [_CONTRE_LA_BOUCLE, *remarques],
        )
    return "correcte", f"{bilan}.", remarques


def _sans_tas(options: Options) -> str:
    if options.tas:
        return f"{lister(options.tas)} ne désignent pas deux suites de cartes de ce programme."
    option = options.proposer(" S'ils existent, nommez-les : {}.", "tas")
    return f"L'arbitre n'a pas trouvé deux tas qui se partagent un jeu.{option}"


def sans_partie(
    fin: Fin, fautes: Sequence[Faute], programme: Programme, options: Options
) -> tuple[str, list[str]]:
    """Le résumé et les remarques, quand aucun pli n'a été vu."""
    arret = expliquer_l_arret(fin, programme)
    if fautes:
        return compter(fautes), ["Aucun pli n'a pu être vérifié."]
    if fin.erreur and fin.erreur.est_de_syntaxe:
        return "Rien n'a été vérifié : le programme a une erreur de syntaxe.", [arret]
    if fin.genre == "empechee":
        return f"Ce programme n'a pas pu être vérifié : {fin.raison}.", [arret] * bool(arret)
    remarques = [f"{_pourquoi(fin, options)}\n{arret}"] if arret and fin.genre != "normale" else []
    resume = "Aucune partie n'a été reconnue, ni dans les variables, ni à l'écran."
    if fin.genre == "plantage":
        resume = "Rien n'a été vérifié : le programme ne peut pas s'exécuter sur cette machine."
    return resume, remarques or [_sans_tas(options)]


def des_cellules(partie: PartieJouee, programme: Programme) -> list[str]:
    """La première autre cellule d'un carnet qui échoue."""
    return [
        "Une cellule échoue ; les suivantes ont été "
        f"exécutées.\n{expliquer_l_arret(fin, programme)}"
        for fin in partie.cellules[:1]
    ]


def de_la_commande(partie: PartieJouee, options: Options) -> list[str]:
    commande = f"{options.commande} --graine {partie.graine} --parties 1"
    return [f"Pour rejouer la première faute : {commande}"] if options.commande else []


def du_contournement(lieu: Lieu, programme: Programme) -> str:
    return (
        "Le jeu contourne la file, en touchant lui-même à son contenu : l'énoncé demande de jouer "
        f"avec defiler() et de ramasser avec enfiler().\n{citer(programme.sources, lieu)}"
    )


def du_dialogue(dialogue: Sequence[tuple[Lieu, str]], options: Options) -> list[str]:
    reponses = [f"« {r} »" if r else "Entrée" for r in dict.fromkeys(r for _q, r in dialogue)][:8]
    option = options.proposer(" Pour en imposer d'autres : {}.", "reponses")
    return [f"Réponses données au programme : {', '.join(reponses)}.{option}"] if reponses else []
