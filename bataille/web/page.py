"""Assembler la page : un seul fichier HTML, qui contient le style, le script et la partie."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from string import Template

from ..erreurs import ErreurBataille
from ..fichiers import ressource
from ..notation import ecrire_donne
from ..partie import Partie
from .adresse import AdresseRefusee, Demande, ecrire_adresse
from .deroule import derouler

_STYLES = ("base", "table", "files", "files-serrees", "fin", "pupitre", "reglages")
# Mis bout à bout dans cet ordre : chacun ne se sert que de ceux qui le précèdent.
_SCRIPTS = ("outils", "deroule", "cartes", "recit", "table", "frise", "pupitre", "reglages", "main")


def page_autonome(partie: Partie, noms: Sequence[str]) -> str:
    """La table et sa partie, à ouvrir hors ligne. Trop longue, elle est tronquée et le dit."""
    if len(noms) != partie.regles.joueurs:
        raise ErreurBataille(f"il faut un nom pour chacun des {partie.regles.joueurs} joueurs")
    donne = ecrire_donne(partie.donne)
    with suppress(ErreurBataille):  # le jeu des règles peut n'avoir aucun rapport avec la donne
        if Partie(None, partie.regles, partie.graine).donne == partie.donne:
            donne = ""  # la graine suffit, et se recopie mieux
    return _page(Demande(partie, noms, donne), servie=False)


def page_servie(demande: Demande) -> str:
    return _page(demande, servie=True)


def page_de_refus(requete: str, refus: AdresseRefusee) -> str:
    """Pas de partie : seulement les réglages, ouverts sur ce qu'il faut corriger."""
    return _assembler({"servie": True, "adresse": requete, "erreurs": refus.erreurs})


def politique_de_securite() -> str:
    """Seuls s'appliquent notre script et notre style, reconnus à leur empreinte."""
    script, style = (b64encode(sha256(code.encode()).digest()).decode() for code in _code())
    return (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; "
        "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )


def _page(demande: Demande, servie: bool) -> str:
    return _assembler(
        {
            "servie": servie,
            "adresse": ecrire_adresse(demande),
            "avertissements": demande.avertissements,
            "partie": derouler(demande.partie, demande.noms),
        }
    )


def _assembler(donnees: dict[str, object]) -> str:
    script, style = _code()
    return Template(_lire("page.html")).substitute(
        politique=politique_de_securite(),
        style=style,
        script=script,
        # Sans « < », aucun nom ne peut refermer la balise qui contient les données.
        donnees=json.dumps(donnees, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _code() -> tuple[str, str]:
    return (
        "\n".join(_lire(f"{nom}.js") for nom in _SCRIPTS),
        "\n".join(_lire(f"{nom}.css") for nom in _STYLES),
    )


def _lire(nom: str) -> str:
    octets = ressource(f"web/statique/{nom}")
    return octets.decode().replace("\r\n", "\n")  # comme le navigateur, avant son empreinte
