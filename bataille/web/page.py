"""Assembler la page : un seul fichier HTML, qui contient le style, le script et la partie."""

from __future__ import annotations

import json
from base64 import b64encode
from hashlib import sha256
from string import Template

from ..arbitre.constats import Releve
from ..coeur.regles import RAMASSAGES
from ..notation.demande import Demande, DemandeRefusee
from ..outils.fichiers import ressource
from .adresse import ecrire_adresse
from .deroule import derouler, derouler_le_releve

_STYLES = ("base", "table", "files", "files-serrees", "fin", "pupitre", "reglages")
# Mis bout à bout dans cet ordre : chacun ne se sert que de ceux qui le précèdent.
_SCRIPTS = ("outils", "deroule", "cartes", "recit", "table", "frise", "pupitre", "reglages", "main")


def page_de_partie(demande: Demande, servie: bool = False) -> str:
    """La table et sa partie. Si aucun serveur ne la sert, elle s'ouvre hors ligne."""
    partie = derouler(demande.partie, demande.noms)
    adresse, avertissements = ecrire_adresse(demande), demande.avertissements
    return _assembler(
        {"servie": servie, "adresse": adresse, "avertissements": avertissements, "partie": partie}
    )


def page_du_releve(releve: Releve) -> str:
    """La partie d'un élève, files ouvertes, jusqu'à sa faute. Elle s'ouvre hors ligne."""
    partie = {**derouler_le_releve(releve), "releve": True}
    return _assembler({"servie": False, "adresse": "", "avertissements": [], "partie": partie})


def page_de_refus(requete: str, refus: DemandeRefusee) -> str:
    """Pas de partie : seulement les réglages, ouverts sur ce qu'il faut corriger."""
    return _assembler({"servie": True, "adresse": requete, "erreurs": refus.erreurs})


def politique_de_securite() -> str:
    """Seuls s'appliquent notre script et notre style, reconnus à leur empreinte."""
    script, style = (b64encode(sha256(code.encode()).digest()).decode() for code in _code())
    return (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; "
        "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )


def _assembler(donnees: dict[str, object]) -> str:
    script, style = _code()
    return Template(_lire("page.html")).substitute(
        politique=politique_de_securite(),
        ramassages="".join(
            f'<option value="{nom}">{nom} : {ordre.libelle}' for nom, ordre in RAMASSAGES.items()
        ),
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
