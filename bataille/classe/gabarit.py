"""Ce qui entoure toute page de la classe : un seul fichier, sans script."""

from __future__ import annotations

import html
from collections.abc import Iterable

from ..outils.fichiers import ressource
from ..outils.francais import inoffensif


def modele(nom: str) -> str:
    return ressource(f"classe/modeles/{nom}").decode()


def echapper(texte: str) -> str:
    return html.escape("\n".join(map(inoffensif, texte.expandtabs(4).splitlines())))


def page(titre: str, corps: Iterable[str]) -> bytes:
    lignes = [
        '<!doctype html><html lang="fr"><head><meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy"',
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{echapper(titre)}</title><style>{modele('pages.css')}</style>",
        f"</head><body><main><h1>{echapper(titre)}</h1>",
        *corps,
        "</main></body></html>",
    ]
    return "\n".join(lignes).encode()
