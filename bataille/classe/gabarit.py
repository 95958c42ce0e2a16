"""Ce qui entoure toute page de la classe : un seul fichier, sans script."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..outils.fichiers import ressource
from ..verification.vue_html import echapper


class Page(NamedTuple):
    titre: str
    corps: str  # en HTML
    classe: str = "large"

    def en_fichier(self) -> bytes:
        return page(self.titre, [self.corps], self.classe)


def modele(nom: str) -> str:
    return ressource(f"classe/modeles/{nom}").decode()


def page(titre: str, corps: Iterable[str], classe: str = "") -> bytes:
    styles = modele("pages.css") + modele("correction.css")
    lignes = [
        '<!doctype html><html lang="fr"><head><meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy"',
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{echapper(titre)}</title><style>{styles}</style>",
        f'</head><body><main class="correction {classe}"><h1>{echapper(titre)}</h1>',
        *corps,
        "</main></body></html>",
    ]
    return "\n".join(lignes).encode()
