"""Le déroulé d'une partie : tout ce que la page doit savoir pour la montrer sans la jouer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..affichage.svg import HAUTEUR, LARGEUR, carte_svg, dos_svg
from ..coeur.cartes import Carte, Donne
from ..coeur.evenements import Bataille, Evenement, Pose, Ramassage, Resultat
from ..coeur.partie import Partie
from ..notation import nommer_carte
from ..notation.demande import noms_par_defaut
from ..verification.resultat import Releve
from .fin import Fin, decrire_la_fin

# Ces limites bornent le travail du serveur et le poids de la page.
PLIS_MONTRES = 50_000
CARTES_POSEES = 500_000

_A_VOIX_HAUTE = {
    **{"J": "valet", "Q": "dame", "K": "roi", "A": "as"},
    **{"♠": "de pique", "♥": "de cœur", "♦": "de carreau", "♣": "de trèfle"},
}


def derouler(partie: Partie, noms: Sequence[str]) -> dict[str, object]:
    """Une carte y est désignée par son rang dans « faces », un joueur par son numéro."""
    evenements, resultat = _jouer(partie)
    return _decrire(partie.donne, evenements, noms, decrire_la_fin(partie, resultat, noms))


def derouler_le_releve(releve: Releve) -> dict[str, object]:
    noms = noms_par_defaut(len(releve.donne.mains))
    fin = Fin("releve", releve.titre, releve.lignes)
    return _decrire(releve.donne, releve.evenements, noms, fin)


def dessiner_le_dos() -> str:
    return _encadrer(dos_svg())


def _decrire(
    donne: Donne, evenements: Sequence[Evenement], noms: Sequence[str], fin: Fin
) -> dict[str, object]:
    # Triées, pour que deux parties du même jeu puissent partager leurs faces.
    distinctes = sorted({carte for main in donne.mains for carte in main}, key=repr)
    rangs = {carte: rang for rang, carte in enumerate(distinctes)}

    def numeroter(cartes: Iterable[Carte]) -> list[int]:
        return [rangs.setdefault(carte, len(rangs)) for carte in cartes]

    return {
        "noms": list(noms),
        "mains": [numeroter(main) for main in donne.mains],
        "evenements": [_abreger(evenement, numeroter) for evenement in evenements],
        "faces": [_face(*nommer_carte(carte, donne.jeu)) for carte in rangs],
        "fin": fin._asdict(),
    }


def _jouer(partie: Partie) -> tuple[list[Evenement], Resultat]:
    """Une partie trop longue s'arrête entre deux plis, comme sous l'effet de --max-plis."""
    evenements: list[Evenement] = []
    plis = posees = 0
    for evenement in _borner(partie, PLIS_MONTRES):
        if isinstance(evenement, Resultat):
            return evenements, evenement
        if evenement.pli > plis and posees >= CARTES_POSEES:
            break
        plis = evenement.pli
        posees += len(evenement.cartes) if isinstance(evenement, Pose) else 0
        evenements.append(evenement)
    return evenements, _borner(partie, plis).jouer()


def _borner(partie: Partie, plis: int) -> Partie:
    regles = replace(partie.regles, max_plis=min(plis, partie.regles.max_plis))
    return Partie(partie.donne, regles, partie.graine)


def _abreger(
    evenement: Evenement, numeroter: Callable[[Iterable[Carte]], list[int]]
) -> list[object]:
    """Le genre, le pli, les joueurs ; puis les cartes déplacées, et si elles sont visibles."""
    assert not isinstance(evenement, Resultat)
    debut = [type(evenement).__name__.lower(), evenement.pli]
    if isinstance(evenement, Pose):
        joueurs = [joueur for joueur, _carte in evenement.cartes]
        cartes = numeroter(carte for _joueur, carte in evenement.cartes)
        return [*debut, joueurs, cartes, evenement.visible]
    if isinstance(evenement, Ramassage):
        return [*debut, [evenement.gagnant], numeroter(evenement.cartes)]
    return [*debut, evenement.joueurs if isinstance(evenement, Bataille) else [evenement.joueur]]


def _face(valeur: str, couleur: str) -> dict[str, str]:
    return {
        "nom": valeur + couleur,
        "lecture": " ".join(_A_VOIX_HAUTE.get(mot, mot) for mot in (valeur, couleur) if mot),
        "dessin": _encadrer(carte_svg(valeur, couleur)),
    }


def _encadrer(dessin: str) -> str:
    cadre = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {LARGEUR} {HAUTEUR}"'
    return f"<svg {cadre}>{dessin}</svg>"
