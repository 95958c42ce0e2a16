"""Le détail d'une simulation : une ligne par partie, en colonnes ou en CSV."""

from __future__ import annotations

import csv
import io
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any, Callable

from ..coeur.erreurs import ErreurBataille
from ..notation import ecrire_donne
from ..outils.fichiers import ecrire_fichier
from ..outils.francais import nombre
from .criteres import Criteres, Fiche
from .experience import Experience

LIGNES_MAX = 10**7
_COMPTES = ("plis", "poses", "batailles", "enchainees", "batailles_de_suite", "as_du_joueur_1")


def tout_retenir(experiences: Sequence[Experience]) -> list[Experience]:
    lignes = sum(experience.parties for experience in experiences)
    if lignes > LIGNES_MAX:
        raise ErreurBataille(
            f"le détail aurait {nombre(lignes)} lignes : la limite est de {nombre(LIGNES_MAX)}"
        )
    return [replace(e, criteres=Criteres(e.parties, detail=True)) for e in experiences]


def en_colonnes(experience: Experience, fiches: Sequence[Fiche]) -> dict[str, list[Any]]:
    champs = dict(zip(Fiche._fields, map(list, zip(*fiches))))
    colonnes: dict[str, list[Any]] = {"graine": experience.graines(champs["numero"])}
    colonnes.update((nom, champs[nom]) for nom in ("issue", "gagnant", *_COMPTES))
    if experience.donne:  # la graine ne suffit alors pas à rejouer la partie
        colonnes["donne"] = [ecrire_donne(experience.remelanger(g)) for g in colonnes["graine"]]
    return colonnes


@contextmanager
def ecrire_le_detail(
    chemin: str, critere: str | None
) -> Iterator[Callable[[Experience, Sequence[Fiche]], None]]:
    """Les lignes attendent sur le disque : un calcul interrompu ne touche pas au fichier."""
    titres: list[str] = []
    with tempfile.TemporaryFile() as attente:

        def recevoir(experience: Experience, fiches: Sequence[Fiche]) -> None:
            variante = (
                {critere: [getattr(experience.regles, critere)] * len(fiches)} if critere else {}
            )
            colonnes, texte = {**variante, **en_colonnes(experience, fiches)}, io.StringIO()
            titres[:] = colonnes
            csv.writer(texte, delimiter=";").writerows(zip(*colonnes.values()))
            attente.write(texte.getvalue().encode())

        yield recevoir
        attente.seek(0)
        entete = f"{';'.join(titres)}\r\n".encode("utf-8-sig")
        ecrire_fichier(chemin, chain([entete], attente))
