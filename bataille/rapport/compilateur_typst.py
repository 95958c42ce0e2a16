"""Tout ce qui parle à Typst. Ses erreurs, en anglais, ne sont jamais analysées : on essaie."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typst

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import ressource
from .dossier import Image
from .longueur import Repere


class CompilateurTypst:
    """Typst n'y voit que les images admises, et ses propres polices : même PDF partout."""

    def __init__(self, dossier_vide: str) -> None:
        self.racine = Path(dossier_vide)
        self.polices = typst.Fonts(include_system_fonts=False)
        # Un rapport peut être lu plusieurs fois : aucun essai n'est refait.
        self.echantillons: dict[str, bool] = {}
        self.images: dict[bytes, tuple[str, bool]] = {}
        self.mesures: dict[str, list[Repere]] = {}
        (self.racine / "formule.typ").write_bytes(ressource("rapport/formule.typ"))

    def mesurer(self, arbre: dict[str, Any]) -> list[Repere]:
        cle = json.dumps(arbre)
        if cle not in self.mesures:
            with self._mise_en_page(arbre) as compilateur:
                reperes = json.loads(compilateur.query("<repere>", field="value"))
            self.mesures[cle] = [Repere(**repere) for repere in reperes]
        return self.mesures[cle]

    def imprimer(self, arbre: dict[str, Any]) -> bytes:
        with self._mise_en_page(arbre) as compilateur:
            pdf = compilateur.compile()
        assert isinstance(pdf, bytes)
        return pdf

    def admettre(self, image: Image) -> tuple[str, bool] | None:
        """Son nom pour la mise en page, et si elle sera complète ; None si elle est illisible."""
        if image.contenu not in self.images:
            # Sans extension, Typst reconnaît le format au contenu : un JPEG nommé .png passe.
            nom = f"image{len(self.images)}{'.svg' if image.est_un_dessin else ''}"
            (self.racine / nom).write_bytes(image.contenu)
            essai = self._compilateur(b"#image(json(bytes(sys.inputs.donnees)))", nom)
            try:
                _svg, reserves = essai.compile_with_warnings(format="svg")
            except RuntimeError:
                return None
            self.images[image.contenu] = nom, not reserves
        return self.images[image.contenu]

    def absents(self, caracteres: list[str]) -> Iterator[str]:
        """Ceux qu'aucune police ne dessine, par dichotomie : un PDF/A les refuse."""
        # Un signe combinant, comme le cadre d'un émoji de chiffre, ne s'essaie que sur une lettre.
        echantillon = " ".join(f"a{caractere}" for caractere in caracteres)
        if echantillon not in self.echantillons:
            self.echantillons[echantillon] = self._sait_ecrire(echantillon)
        if self.echantillons[echantillon]:
            return
        milieu = len(caracteres) // 2
        if milieu:
            yield from self.absents(caracteres[:milieu])
            yield from self.absents(caracteres[milieu:])
        else:
            yield from caracteres

    def _sait_ecrire(self, texte: str) -> bool:
        try:
            self._compilateur(b"#json(bytes(sys.inputs.donnees))", texte).compile(
                pdf_standards="a-2b"
            )
        except RuntimeError:
            return False
        return True

    @contextmanager
    def _mise_en_page(self, arbre: dict[str, Any]) -> Iterator[typst.Compiler]:
        try:
            yield self._compilateur(ressource("rapport/mise_en_page.typ"), arbre)
        except RuntimeError as erreur:
            raise ErreurBataille(f"la mise en page a échoué (Typst dit : {erreur})") from None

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
