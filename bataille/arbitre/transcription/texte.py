"""Un texte nettoyé, dont on garde le début pour le relire sous d'autres filtres."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..observations import Doute, Observation, Paire
from .dessins import cases
from .filtre import Filtre, famille, filtrer
from .noms import valeurs_des_couples
from .parcours import LIGNES_DE_PRELUDE, analyser, avec_cache, observer
from .phrases import NUMERO_DU_PLI, Phrase, Usages

DEBUT_MANQUANT = "le début de la partie semble manquer (une console ne garde que la fin du texte)"
_NULS_MAX = 8  # un terminal peut en laisser traîner quelques-uns
_MEMOIRE = 2_000_000  # en caractères : au-delà, le texte n'est lu qu'une fois

_ECHAPPEMENT = re.compile(
    r"[\x1b␛](?:\[[0-9;?]*[A-Za-z]|\(B|c)|[\x00-\x08\x0c\u200b\ufe0e\ufe0f]"
    r"|\[\d[0-9;]{0,12}m"  # un copier-coller perd le caractère d'échappement
)
_MAL_DECODE = re.compile(
    r"Ô[öÖ]|Γ[öÖ]|â[”™]|├[¿¬®⌐]|┼[ôÆ]|Ã[¨©]|Å[“’]"  # ┌, ♠, è ou œ, quand l'UTF-8 est mal lu
    r"|\?{21}|\b(?:10|[2-9VDRAJQK])\?{3}"  # un bord ou une couleur, après un tube en ASCII
    r"|[Tt]r[ÞΦ?]{1,2}fle|\b[Cc][£?]{1,2}ur\b"
)
_INITIALE_FRANCAISE = re.compile(r"\b(?:10|[2-9VDRAJQK])[PT]\b|[|│] {2,}[PT] {2,}[|│]")
_CARREAU = re.compile(r"♦|[Cc]arreau|\b(?:10|[2-9VDRAJQK])(?:[KD]|Ca)\b|[|│] {2,}(?:[KD]|Ca) {2,}")
_A_L_ENVERS = re.compile(r"(?i)\W*j(?:oueur)? ?2\W+(?:(?:contre|vs)\W+)?j(?:oueur)? ?1\W*")


class TexteRelisible:
    def __init__(self, lignes: Iterable[str]) -> None:
        suite = iter(lignes)
        brutes = list(islice(suite, LIGNES_DE_PRELUDE))
        # Un PDF peut se passer des octets nuls, qui trahissent les autres formats.
        brut = "\n".join(brutes)
        self.binaire = brut.count("\0") > _NULS_MAX or brut.startswith("%PDF-")
        self.mal_decode = bool(_MAL_DECODE.search(brut))
        self._lues = list(map(_nettoyer, brutes))
        self._suite = map(_nettoyer, suite)
        self._place = _MEMOIRE
        self.relisible = True

        debut = "\n".join(self._lues)
        numeros = set(re.findall(r"(?i)\b(?:joueur|player) ?([02])\b", debut))
        self._usages = Usages(
            c_pour_coeur=bool(_INITIALE_FRANCAISE.search(debut)),
            premier_joueur=0 if numeros == {"0"} else 1,
            couples=valeurs_des_couples(debut),
        )
        self._doutes = [Doute(1, raison) for raison in self._raisons_de_douter(debut)]

    @property
    def depasse_la_memoire(self) -> bool:
        return self._place <= 0

    def observer(self, filtre: Filtre, en_entier: bool) -> Iterator[Observation]:
        """Les observations sous ce filtre ; sauf `en_entier`, celles qui pourront être relues."""
        source = chain(self._en_memoire(), self._au_dela() if en_entier else ())
        lignes = filtrer(source, filtre, self._usages, self._lire)
        vues = chain(self._doutes, observer(lignes, self._usages))
        return (vue for vue in vues if not (isinstance(vue, Paire) and vue.titre in filtre.ignores))

    def familles(self, fin: int) -> list[str]:
        """Les familles de phrases à cartes d'avant cette ligne, la plus fréquente d'abord."""
        phrases = filter(None, map(self._lire, self._lues[:fin]))
        return [nom for nom, _n in Counter(famille(p) for p in phrases if p.cartes).most_common()]

    def se_lit_autrement(self, filtre: Filtre, autre: Filtre) -> bool:
        """Vrai si ces deux filtres ne laissent pas le même texte ; sinon, relire est inutile."""
        return any(
            une != seconde for une, seconde in zip(self._filtrer(filtre), self._filtrer(autre))
        )

    def est_equivoque(self, filtre: Filtre) -> bool:
        """Vrai si une même phrase sert tantôt à lister un tas, tantôt à poser une carte."""
        sorts: dict[str, set[bool]] = defaultdict(set)
        for ligne, filtree in zip(
            self._filtrer(filtre._replace(colonnes=True)), self._filtrer(filtre)
        ):
            if (phrase := self._lire(ligne)) and phrase.cartes:
                sorts[famille(phrase)].add(ligne == filtree)
        return any(len(gardee) > 1 for gardee in sorts.values())

    def _filtrer(self, filtre: Filtre) -> Iterator[str]:
        return filtrer(self._lues, filtre, self._usages, self._lire)

    def _lire(self, ligne: str) -> Phrase | None:
        return analyser(ligne, self._usages).phrase

    def _en_memoire(self) -> Iterator[str]:
        """Les lignes déjà lues, puis les suivantes, gardées tant qu'il reste de la place."""
        rang = 0
        while rang < len(self._lues) or (not self.depasse_la_memoire and self._lire_une_ligne()):
            yield self._lues[rang]
            rang += 1

    def _au_dela(self) -> Iterator[str]:
        self.relisible = not self.depasse_la_memoire
        yield from self._suite

    def _lire_une_ligne(self) -> bool:
        ligne = next(self._suite, None)
        if ligne is not None:
            self._lues.append(ligne)
            self._place -= len(ligne) + 1
        return ligne is not None

    def _raisons_de_douter(self, debut: str) -> Iterator[str]:
        if self._usages.c_pour_coeur and not _CARREAU.search(debut):
            yield "la lettre C semble désigner à la fois cœur et carreau"
        if any(map(_A_L_ENVERS.fullmatch, self._lues)):
            yield "le joueur 2 semble placé à gauche, où l'arbitre attend le joueur 1"
        if _commence_en_route(self._lues):
            yield DEBUT_MANQUANT


@avec_cache
def _nettoyer(ligne: str) -> str:
    return _ECHAPPEMENT.sub("", ligne)


def _commence_en_route(debut: list[str]) -> bool:
    """Vrai si le texte s'ouvre au milieu d'un dessin, ou sur un pli au numéro déjà grand."""
    lignes = [ligne for ligne in debut if ligne.strip()]
    if lignes and (len(cases(lignes[0])) == 2 or lignes[0].lstrip("| ").startswith("└")):
        return True
    numeros = [int(pli[1]) for pli in map(NUMERO_DU_PLI.search, lignes[:100]) if pli]
    return len(numeros) > 1 and min(numeros) > 2 and numeros[1] == numeros[0] + 1
