"""Du texte du rapport à son arbre : tout ce que partagent le PDF de Typst et les pages en HTML."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..coeur.erreurs import ErreurBataille
from ..outils.lecteur import nommer
from . import longueur
from .arbre import Document
from .balises import oter_les_commentaires
from .dossier import Dossier
from .exigences import RapportDemande, relire
from .html_vers_arbre import HtmlVersArbre
from .insertions import Admettre, Insertions
from .markdown_vers_html import MarkdownVersHtml
from .remarques import ERREURS_MAX, Remarques
from .syntaxe import analyseur, lignes_de_code, lire_les_blocs

_PAGES_DE_L_APERCU = 20  # un rapport trop long se raccourcit mieux quand on le voit


class Lecteur:
    def __init__(
        self, source: str, racine: str | None, demande: RapportDemande, apercu: bool = False
    ) -> None:
        """Un texte qui dépasse de loin les pages permises est refusé d'emblée.

        L'`apercu` de la page en montre davantage, et laisse un message où une insertion échoue.
        """
        self.dossier, self.parties = Dossier(source, racine, apercu), demande.parties
        self.apercu = apercu
        pages_lues = max(demande.pages, _PAGES_DE_L_APERCU) if apercu else demande.pages
        self.limite = longueur.Limite(demande.pages, pages_lues)
        self.remarques = Remarques()
        texte = self.dossier.texte
        if not texte.strip():
            raise ErreurBataille(f"{nommer(source)} est vide")
        markdown = analyseur(litteral=True)
        jetons = lire_les_blocs(markdown, texte)
        net = oter_les_commentaires(texte, lignes_de_code(jetons))
        jetons = jetons if net == texte else lire_les_blocs(markdown, net)
        longueur.verifier_la_source(jetons, self.limite)
        self.lignes = net.split("\n")

    def lire(
        self, admettre: Admettre, serree: bool = False, litterale: bool = False
    ) -> tuple[Document, list[str]]:
        """L'arbre du rapport, et ses avertissements."""
        self.dossier.oublier_les_pieces()
        remarques = self.remarques = Remarques()
        traducteur = MarkdownVersHtml(remarques, litterale, not serree, self.limite)
        insertions = Insertions(self.dossier, admettre, remarques, serree, self.apercu)
        document = HtmlVersArbre(traducteur, insertions).lire(self.lignes)
        with self.expliquer():
            longueur.verifier_l_arbre(document, self.limite)
        oublis = relire(document, remarques.consignes, self.parties)
        return document, [*remarques.avertissements, *oublis]

    @contextmanager
    def expliquer(self) -> Iterator[None]:
        """Joint à un refus les avertissements : un bloc resté ouvert peut allonger le rapport."""
        try:
            yield
        except ErreurBataille as erreur:
            causes = [f"Attention : {m}" for m in self.remarques.avertissements[:ERREURS_MAX]]
            raise ErreurBataille("\n".join([str(erreur), *causes])) from None
