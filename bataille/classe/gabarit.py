"""Une page de la correction, et son fichier HTML."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..outils.document_html import document_html
from ..outils.fichiers import ressource
from ..verification.vue_html import echapper


class Page(NamedTuple):
    titre: str
    corps: str  # en HTML
    classe: str = "large"

    def en_fichier(self) -> bytes:
        return page(self.titre, [self.corps], self.classe)


def page(titre: str, corps: Iterable[str], classe: str) -> bytes:
    styles = ressource("classe/modeles/correction.css").decode()
    return document_html(echapper(titre), corps, styles, f"correction {classe}")
