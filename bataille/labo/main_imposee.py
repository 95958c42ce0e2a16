"""De la main du joueur 1 à une donne : les autres se partagent le reste du jeu."""

from __future__ import annotations

from collections.abc import Iterable

from ..coeur.cartes import JOKER, NOMBRES, VALEURS, Carte, Donne, cartes_du_jeu, former_donne
from ..coeur.erreurs import ErreurBataille, citer, verifier_type
from ..coeur.regles import Regles
from ..notation import nommer_carte
from ..notation.lecture import lire
from ..outils.francais import accorder


def completer(main: str | Iterable[Carte], regles: Regles) -> Donne:
    verifier_type("main", main, Iterable, 'un texte comme "A A K♥", ou une liste de cartes')
    jeu, reste = regles.jeu if regles.jeu in VALEURS else NOMBRES, cartes_du_jeu(regles.jeu)
    if isinstance(main, str):
        noms = _lire(main, jeu)
    else:
        noms = [nommer_carte(c, jeu) for c in former_donne([main, reste[:1]], regles.jeu).mains[0]]

    prises = {}
    # Une carte sans couleur prend l'une de celles que les autres laissent.
    for rang, nom in sorted(enumerate(noms), key=lambda carte: not carte[1][1]):
        possibles = [carte for carte in reste if _convient(carte, jeu, nom)]
        if not possibles:
            raise _introuvable(nom, jeu, regles)
        prises[rang] = possibles[0]
        reste.remove(possibles[0])

    autres = regles.joueurs - 1
    if len(reste) < autres:
        raise ErreurBataille(
            f"cette main ne laisse que {accorder(len(reste), 'carte')} : "
            "il en faut au moins une à chacun des autres joueurs"
        )
    mains = [[prises[rang] for rang in sorted(prises)], *(reste[j::autres] for j in range(autres))]
    return Donne(tuple(map(tuple, mains)), jeu)


def _lire(texte: str, jeu: str) -> list[tuple[str, str]]:
    """La valeur et la couleur de chaque carte. Une donne a deux mains : on en ajoute une."""
    texte = " ".join(ligne.partition("#")[0] for ligne in texte.splitlines())
    if not texte.strip() or "/" in texte:
        raise ErreurBataille(
            "la main est celle du seul joueur 1, comme « A A K♥ 10 » ; "
            "pour imposer toutes les mains, employez --donne"
        )
    seconde = "2" if jeu == NOMBRES else "A"
    donne = lire(f"{texte} / {seconde}").donne
    if len(donne.mains) > 2:
        raise ErreurBataille(f"{citer(texte)} fait plusieurs mains : il n'en faut qu'une")
    return [nommer_carte(carte, donne.jeu) for carte in donne.mains[0]]


def _convient(carte: Carte, jeu: str, nom: tuple[str, str]) -> bool:
    valeur, couleur = nommer_carte(carte, jeu)
    return nom in ((valeur, couleur), (valeur, ""))


def _introuvable(nom: tuple[str, str], jeu: str, regles: Regles) -> ErreurBataille:
    carte = citer("".join(nom))
    exemplaires = sum(_convient(c, jeu, nom) for c in cartes_du_jeu(regles.jeu))
    if exemplaires:
        return ErreurBataille(f"la main a trop de {carte} : le jeu {regles.jeu} en a {exemplaires}")
    conseil = "" if jeu == NOMBRES else f" (essayez --jeu {54 if nom[0] == JOKER else 52})"
    return ErreurBataille(f"{carte} n'est pas dans le jeu {regles.jeu}{conseil}")
