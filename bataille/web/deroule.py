"""Le déroulé d'une partie : tout ce que la page doit savoir pour la montrer sans la jouer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..affichage.conclusion import Conclusion, conclure, en_json, resumer
from ..affichage.svg import HAUTEUR, LARGEUR, carte_svg, dos_svg
from ..coeur.cartes import Carte
from ..coeur.evenements import Bataille, Evenement, Pose, Ramassage, Resultat
from ..coeur.partie import Partie
from ..notation import nommer_carte
from ..outils.francais import accorder

# Ces limites bornent le travail du serveur et le poids de la page.
PLIS_MONTRES = 50_000
CARTES_POSEES = 500_000

_A_VOIX_HAUTE = {
    **{"J": "valet", "Q": "dame", "K": "roi", "A": "as"},
    **{"♠": "de pique", "♥": "de cœur", "♦": "de carreau", "♣": "de trèfle"},
}


def derouler(partie: Partie, noms: Sequence[str]) -> dict[str, object]:
    """Une carte y est désignée par son rang dans « faces », un joueur par son numéro."""
    mains = partie.donne.mains
    distinctes = dict.fromkeys(carte for main in mains for carte in main)
    rangs = {carte: rang for rang, carte in enumerate(distinctes)}
    evenements, resultat = _jouer(partie, rangs)
    return {
        "noms": list(noms),
        "faces": [_face(*nommer_carte(carte, partie.donne.jeu)) for carte in rangs],
        "dos": _encadrer(dos_svg()),
        "mains": [[rangs[carte] for carte in main] for main in mains],
        "evenements": evenements,
        "resultat": en_json(partie, resultat),
        "fin": _fin(partie, resultat, noms),
    }


def _jouer(partie: Partie, rangs: dict[Carte, int]) -> tuple[list[object], Resultat]:
    """Une partie trop longue s'arrête entre deux plis, comme sous l'effet de --max-plis."""
    evenements: list[object] = []
    plis = posees = 0
    for evenement in _borner(partie, PLIS_MONTRES):
        if isinstance(evenement, Resultat):
            return evenements, evenement
        if evenement.pli > plis and posees >= CARTES_POSEES:
            break
        plis = evenement.pli
        posees += len(evenement.cartes) if isinstance(evenement, Pose) else 0
        evenements.append([type(evenement).__name__.lower(), plis, *_detail(evenement, rangs)])
    return evenements, _borner(partie, plis).jouer()


def _borner(partie: Partie, plis: int) -> Partie:
    regles = replace(partie.regles, max_plis=min(plis, partie.regles.max_plis))
    return Partie(partie.donne, regles, partie.graine)


def _detail(evenement: Evenement, rangs: dict[Carte, int]) -> tuple[object, ...]:
    """Les joueurs concernés, puis ce que la page ne peut pas déduire de l'état des tas."""
    assert not isinstance(evenement, Resultat)
    if isinstance(evenement, Pose):
        return [joueur for joueur, _carte in evenement.cartes], evenement.visible
    if isinstance(evenement, Ramassage):
        return [evenement.gagnant], [rangs[carte] for carte in evenement.cartes]
    return (evenement.joueurs if isinstance(evenement, Bataille) else [evenement.joueur],)


def _face(valeur: str, couleur: str) -> dict[str, str]:
    return {
        "nom": valeur + couleur,
        "lecture": " ".join(_A_VOIX_HAUTE.get(mot, mot) for mot in (valeur, couleur) if mot),
        "dessin": _encadrer(carte_svg(valeur, couleur)),
    }


def _encadrer(dessin: str) -> str:
    cadre = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {LARGEUR} {HAUTEUR}"'
    return f"<svg {cadre}>{dessin}</svg>"


def _fin(partie: Partie, resultat: Resultat, noms: Sequence[str]) -> dict[str, object]:
    fin = conclure(partie, resultat, noms, option="le ")
    tronquee = resultat.issue == "interrompue" and resultat.plis < partie.regles.max_plis
    if tronquee:
        fin = Conclusion(
            "Partie tronquée",
            f"la table n'en montre que {accorder(resultat.plis, 'pli')}.",
            "Avec les mêmes réglages, « bataille jouer --format resume » en donne l'issue.",
        )
    return {**fin._asdict(), "resume": resumer(resultat), "tronquee": tronquee}
