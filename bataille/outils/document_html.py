"""Ce qui entoure un document à lire ou à imprimer : un seul fichier HTML, sans script."""

from __future__ import annotations

from collections.abc import Iterable

from .fichiers import ressource


def document_html(titre: str, corps: Iterable[str], styles: str, classe: str = "") -> bytes:
    """Le fichier. `titre` et `corps` sont déjà en HTML ; `styles` s'ajoute aux styles communs."""
    communs = ressource("outils/document_html.css").decode()
    lignes = [
        '<!doctype html><html lang="fr"><head><meta charset="utf-8">',
        '<meta http-equiv="Content-Security-Policy"',
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{titre}</title><style>{communs}{styles}</style>",
        f'</head><body><main class="{classe}"><h1>{titre}</h1>',
        *corps,
        "</main></body></html>",
    ]
    return "\n".join(lignes).encode()
