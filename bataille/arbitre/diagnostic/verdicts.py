"""Dire le verdict à un élève : ce qui a été vérifié, ce qui cloche, et quoi changer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...coeur.regles import Regles
from ...outils.francais import accorder, nombre
from ...outils.invocation import programme
from ..causes import TEXTES
from ..observations import Doute, Illisible, Observation, Plantage, Silence
from ..preuve.juge import Juge
from ..preuve.ramassages import RamassagesPossibles
from ..transcription.traces import probleme_de_capture
from .recherche import du_plantage

FORMES_COMPRISES = """\
L'arbitre lit ce qu'affiche un programme, sous l'une de ces formes :
  - les dessins de Card.affiche_bataille ;
  - deux cartes sur une ligne : « Dame de Carreau contre As de Pique », « Q♦ - A♠ »,
    « (5, 2) contre (7, 0) » ;
  - une carte par ligne : « Joueur 1 joue Q♦ », puis « Joueur 2 joue A♠ »."""
_SANS_CAUSE = (
    "Aucun bogue courant ne l'explique : l'écart peut dater d'un pli antérieur, "
    "ou venir d'une règle maison."
)


class TexteIllisible(ErreurBataille):
    def __init__(self, cause: str) -> None:
        conseil = conseiller_verifier("Pour juger le programme lui-même, quoi qu'il affiche")
        super().__init__(f"{cause}\n{FORMES_COMPRISES}\n{conseil}")
        self.cause = cause


class Verdict(NamedTuple):
    verdict: str  # "correcte", "infinie", "incomplete" ou "fautive"
    pli: int | None  # la première étape impossible
    ligne: int | None
    explication: str
    resume: str  # en une ligne, pour qui corrige toute une classe
    jeu: int
    plis: int
    batailles: int
    causes: Sequence[str] = ()
    ramassages: Sequence[str] = ()
    periode: int | None = None


def conseiller_verifier(but: str) -> str:
    """La phrase qui conseille `verifier` dans ce but."""
    return f"{but} : {programme()} verifier mon_jeu.py"


def aucune_carte(vues: Sequence[Observation]) -> ErreurBataille:
    dessin = next((vue for vue in vues if isinstance(vue, Illisible)), None)
    lignes = [f"aucune paire de cartes dans ce texte{f' : {illisible(dessin)}' if dessin else ''}."]
    for vue in vues:
        if isinstance(vue, Plantage):
            plantage = f"Le programme a planté ({_situer(vue.ligne)}) : {_citer(vue)}."
            lignes.append(probleme_de_capture(vue) or plantage)
    return TexteIllisible("\n".join(lignes))


def illisible(vue: Illisible) -> str:
    return f"la {_situer(vue.ligne)} ne montre pas deux cartes avec valeur et couleur"


def non_verifie(nommee: int, douteuse: int) -> Iterable[str]:
    """Une remarque par sorte d'annonce non vérifiée, d'après la ligne de la première."""
    if nommee:
        yield (
            f"Les gagnants annoncés comme à la {_situer(nommee)} n'ont pas été vérifiés : "
            "l'arbitre ne lit pas les noms, mais seulement « joueur 1 » et « joueur 2 »."
        )
    if douteuse:
        yield (
            f"Les phrases comme celle de la {_situer(douteuse)} n'ont pas été vérifiées : "
            "rien ne prouve qu'elles annoncent le gagnant d'un pli ou de la partie."
        )


def fautive(juge: Juge, causes: Sequence[str]) -> Verdict:
    assert juge.faute
    ligne, pli, attendu, vu = juge.faute
    lignes = [f"Attendu : {attendu}.", f"Vu : {vu}."]
    verdict = _accuser(juge, ligne, pli, lignes, causes)
    return (
        verdict if causes else verdict._replace(explication=f"{verdict.explication}\n{_SANS_CAUSE}")
    )


def sans_conclusion(juge: Juge, doute: Doute) -> Verdict:
    assert juge.faute
    lignes = [
        f"Impossible de conclure : {doute.raison}.",
        f"C'est peut-être pourquoi la {_situer(juge.faute.ligne)} ne s'explique pas.",
    ]
    return _rendre("incomplete", juge, lignes)


def sans_contradiction(
    juge: Juge,
    ramassages: RamassagesPossibles,
    historique: Sequence[Observation],
    plantage: Plantage | None,
    silence: Silence | None,
    max_plis: int,
) -> Verdict:
    capture = probleme_de_capture(plantage) if plantage else ""
    periode = None if juge.a_sec else ramassages.periode()
    # Une fonction récursive qui tourne en rond finit par déborder : la cause reste la boucle.
    if plantage and not capture and not (periode and plantage.exception == "RecursionError"):
        return _plantee(juge, plantage, du_plantage(juge, plantage, historique))

    bilan = (
        f"{accorder(juge.plis, 'pli')} et {accorder(juge.batailles, 'bataille')} "
        f"(jeu de {juge.style.jeu} cartes)"
    )
    ordre = _decrire(ramassages)
    causes: Sequence[str] = ()
    if periode:
        mot = "infinie"
        lignes = [
            "Aucune règle n'est enfreinte, mais cette partie tourne en rond, "
            f"avec une période de {accorder(periode, 'pli')}.",
            f"La cause est l'ordre de ramassage, toujours le même : {ordre}.",
            "Pour en sortir, mélangez les cartes gagnées (random.shuffle) avant de les enfiler.",
            f"L'arbitre a vérifié {bilan}.",
        ]
    elif silence and not (juge.finie or juge.fin_annoncee):
        mot, causes = "incomplete", ["bataille_sans_fin"] if juge.en_bataille else ()
        lignes = [
            f"Aucune faute en {bilan}, mais le programme continue sans poser de carte "
            f"depuis la {_situer(silence.ligne)}.",
            *_conseiller(causes),
        ]
    elif juge.finie or (juge.penurie and not capture and not juge.a_lu(max_plis)):
        mot, lignes = "correcte", [f"Aucune faute en {bilan}.", f"Ramassage : {ordre}."]
    else:
        mot = "incomplete"
        lignes = [
            f"Aucune faute en {bilan}, mais {_interruption(juge, max_plis)}.",
            f"Ramassage : {ordre}.",
        ]
    verdict = _rendre(mot, juge, [*lignes, *_remarques(juge), *filter(None, [capture])])
    return verdict._replace(
        resume=lignes[0] + " Problème de capture." * bool(capture),
        causes=causes,
        ramassages=ramassages.reconnus(),
        periode=periode,
    )


def _plantee(juge: Juge, plantage: Plantage, causes: Sequence[str]) -> Verdict:
    lignes = [
        "Attendu : la suite ou la fin de la partie.",
        f"Vu : un plantage, {_citer(plantage)}.",
    ]
    return _accuser(juge, plantage.ligne, juge.plis, lignes, causes)


def _interruption(juge: Juge, max_plis: int) -> str:
    if juge.a_lu(max_plis):
        return "la partie n'en finit pas" if juge.penurie else "la limite --max-plis est atteinte"
    if juge.penurie or juge.en_bataille:
        return "le texte s'arrête avant la fin de la partie"
    gauche, droite = juge.paquets.tailles
    qui = "le programme" if juge.fin_annoncee or juge.en_suspens else "le texte"
    return f"{qui} s'arrête alors que les tas ont encore {gauche} et {droite} cartes"


def _remarques(juge: Juge) -> Iterable[str]:
    gauche, droite = juge.style.tailles
    if gauche != droite:
        yield (
            f"Le texte commence avec {gauche} et {droite} cartes : il manque le début de la "
            "partie, ou la donne est inégale."
        )
    if juge.style.cachees != Regles.cachees:
        yield f"Cartes face cachée par bataille : {juge.style.cachees} (l'énoncé en demande une)."
    if juge.penurie:
        yield (
            f"Un joueur manque de cartes pour la bataille de la {_situer(juge.penurie)}. "
            "L'énoncé ne prévoit pas ce cas : la suite n'est pas jugée."
        )
    if juge.autre_partie:
        yield (
            f"Les cartes montrées à partir de la {_situer(juge.autre_partie)} ne sont pas "
            "jugées. Si ce n'est ni un bilan ni une autre partie, le programme aurait dû s'arrêter."
        )


def _decrire(ramassages: RamassagesPossibles) -> str:
    noms, habitude = ramassages.reconnus(), ramassages.habitude()
    if noms == ["hasard"]:
        return "variable, comme avec « hasard »"
    precision = f" (hors bataille, {habitude})" if habitude else ""
    if noms:
        return " ou ".join(f"« {nom} »" for nom in noms) + precision
    return f"un ordre propre au programme{precision}" if habitude else "indéterminé"


def _situer(ligne: int) -> str:
    """« ligne 12 du texte », pour que l'élève ne la cherche pas dans son programme."""
    return f"ligne {nombre(ligne)} du texte"


def _citer(plantage: Plantage) -> str:
    lieu = f", à la ligne {plantage.ligne_du_fichier} de {plantage.fichier[:80]}"
    message = f" ({plantage.message[:80]})"
    return plantage.exception + message * bool(plantage.message) + lieu * bool(plantage.fichier)


def _conseiller(causes: Sequence[str]) -> list[str]:
    titres = ["Cause probable", "Autre cause possible"]
    return [
        f"{titre} : {cause.constat} {cause.conseil}"
        + " Si c'est voulu, indiquez-le avec --cachees." * cause.regle_maison
        for titre, cause in zip(titres, map(TEXTES.__getitem__, causes))
    ]


def _accuser(juge: Juge, ligne: int, pli: int, lignes: list[str], causes: Sequence[str]) -> Verdict:
    lieu = f"Faute au pli {nombre(pli)}, {_situer(ligne)} (jeu de {juge.style.jeu} cartes)."
    verdict = _rendre("fautive", juge, [lieu, *lignes, *_conseiller(causes)])
    motif = f"Cause probable : {TEXTES[causes[0]].constat}" if causes else lignes[-1]
    return verdict._replace(pli=pli, ligne=ligne, resume=f"{lieu} {motif}", causes=causes)


def _rendre(verdict: str, juge: Juge, lignes: list[str]) -> Verdict:
    return Verdict(
        verdict, None, None, "\n".join(lignes), lignes[0], juge.style.jeu, juge.plis, juge.batailles
    )
