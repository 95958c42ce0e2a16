"""Tout ce qui parle à Typst. Ses erreurs, en anglais, ne sont jamais analysées : on essaie."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typst

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import ressource
from .dossier import Image


class Repere(NamedTuple):
    """Le début d'une partie, ou la fin du rapport."""

    page: int
    position: float  # en pages depuis le début : 1,5 est le milieu de la deuxième


class Atelier:
    """Typst n'y voit que les images admises, et ses propres polices : même PDF partout."""

    def __init__(self, dossier_vide: str, images: dict[str, Image]) -> None:
        self.racine = Path(dossier_vide)
        self.images = images
        self.polices = typst.Fonts(include_system_fonts=False)
        for nom, image in images.items():
            (self.racine / nom).write_bytes(image.contenu)

    def composer(self, arbre: dict[str, Any]) -> tuple[bytes, list[Repere]]:
        compilateur = self._compilateur(ressource("rapport/mise_en_page.typ"), arbre)
        try:
            pdf = compilateur.compile()
            reperes = json.loads(compilateur.query("<repere>", field="value"))
        except RuntimeError as erreur:
            raise ErreurBataille(f"la mise en page a échoué (Typst dit : {erreur})") from None
        assert isinstance(pdf, bytes)
        return pdf, [Repere(**repere) for repere in reperes]

    def verifier_les_images(self) -> Iterator[str]:
        """Refuse celles qui sont illisibles, et signale celles qui seront incomplètes."""
        for nom, image in self.images.items():
            sujet = f"ligne {image.ligne} : l'image « {image.chemin} »"
            essai = self._compilateur(b"#image(json(bytes(sys.inputs.donnees)))", nom)
            try:
                _pdf, reserves = essai.compile_with_warnings()
            except RuntimeError:
                raise ErreurBataille(
                    f"{sujet} est illisible (abîmée, ou liée à un autre fichier) :"
                    " enregistrez-la de nouveau, en PNG"
                ) from None
            if reserves:
                yield f"{sujet} risque d'être incomplète : vérifiez-la, ou enregistrez-la en PNG"

    def absents(self, caracteres: list[str]) -> Iterator[str]:
        """Ceux qu'aucune police ne dessine, par dichotomie : un PDF/A les refuse."""
        # Un signe combinant, comme le cadre d'un émoji de chiffre, ne s'essaie que sur une lettre.
        echantillon = " ".join(f"a{caractere}" for caractere in caracteres)
        essai = self._compilateur(b"#json(bytes(sys.inputs.donnees))", echantillon)
        try:
            essai.compile(pdf_standards="a-2b")
        except RuntimeError:
            milieu = len(caracteres) // 2
            if milieu:
                yield from self.absents(caracteres[:milieu])
                yield from self.absents(caracteres[milieu:])
            else:
                yield from caracteres

    def _compilateur(self, programme: bytes, donnees: object) -> typst.Compiler:
        """Les données passent à côté du programme : aucun texte ne devient du code Typst."""
        fichier = self.racine / "programme.typ"
        fichier.write_bytes(programme)
        return typst.Compiler(
            fichier,
            root=self.racine,
            font_paths=self.polices,
            sys_inputs={"donnees": json.dumps(donnees)},
        )
