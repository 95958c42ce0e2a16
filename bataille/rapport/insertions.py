"""Les nœuds de ce qui n'est pas de la prose : code, images, liens et formules."""

from __future__ import annotations

import os
import re
import textwrap
from contextlib import suppress
from typing import Any, Callable, Optional, Tuple
from urllib.parse import unquote

from ..coeur.erreurs import ErreurBataille, citer
from .arbre import Noeud, texte_de
from .dossier import IMAGES, LANGAGES, Dossier, Image, est_une_adresse
from .formules import lire_formule
from .paragraphes import envelopper
from .remarques import Remarques
from .syntaxe import ADRESSE
from .syntaxe_en_ligne import POURCENTAGE

# Le nom d'une image dans la mise en page, et si elle sera complète ; None si elle est illisible.
Admettre = Callable[[Image], Optional[Tuple[str, bool]]]

_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
VIGNETTES_MAX = 200
_EXTRAIT = re.compile(r"(?i)(.+\.(?:py|ipynb|txt(?=#L\d)))\s*#\s*(.+?)(\(\))?")
_SUR_GITHUB = re.compile(
    r"https://(?:github\.com/[^/]+/[^/]+/(?:blob|raw)|raw\.githubusercontent\.com/[^/]+/[^/]+)"
    r"/(?:refs/heads/)?[^/]+/([\w.].*)"
)


class Insertions:
    def __init__(
        self,
        dossier: Dossier,
        admettre: Admettre,
        remarques: Remarques,
        serrees: bool,
        apercu: bool,
    ) -> None:
        self.serrees = serrees
        self.apercu = apercu
        self.dossier = dossier
        self.admettre = admettre
        self.remarques = remarques

    def inserer(self, attributs: dict[str, str], legende: list[Any], ligne: int) -> Any:
        """![légende](cible), où un fichier qui manque empêche d'écrire le PDF, ou ![[cible]]."""
        cible = attributs["cible"].strip()
        extrait = _EXTRAIT.fullmatch(cible)
        chemin, nom = (extrait[1], unquote(extrait[2])) if extrait else (cible, "")
        extension = os.path.splitext(chemin.partition("?raw=")[0])[1].lower()
        try:
            if est_une_adresse(cible):
                fichier = self._image_distante(cible, ligne)
            elif extension in LANGAGES:
                texte, depart = self.dossier.lire_code(chemin, nom)
                origine = " · ".join(filter(None, [re.split(r"[/\\]", unquote(chemin))[-1], nom]))
                return {**_code(texte, LANGAGES[extension], origine, legende), "depart": depart}
            elif extension in IMAGES:
                fichier = self._image(chemin, ligne)
            else:
                raise ErreurBataille(
                    f"impossible d'insérer {citer(cible)} : il faut une image"
                    f" ({', '.join(IMAGES)}), un .txt, un .py ou un .ipynb"
                )
        except ErreurBataille as erreur:
            if "facultative" in attributs:
                self.remarques.avertir(ligne, f"{erreur} (ce fichier n'est pas imprimé)")
            elif self.apercu:
                self.remarques.avertir(ligne, str(erreur))
            else:
                self.remarques.refuser(ligne, str(erreur))
            return self._remplacer(legende, cible, str(erreur))
        if not fichier:
            return self._remplacer(legende, cible)
        mesures = _mesures(attributs)
        if (ecrite := attributs.get("width") or attributs.get("height")) and not any(
            mesures.values()
        ):
            cause = f"la taille {citer(ecrite)} est ignorée : écrivez 50%, 400px ou 8cm de large"
            self.remarques.avertir(ligne, cause)
        return {"genre": "image", "fichier": fichier, "contenu": legende, **mesures}

    def vignette(self, attributs: dict[str, str], ligne: int) -> Noeud:
        """<img> : elle se range dans sa ligne et, si elle manque, son texte la remplace."""
        cible, texte = attributs["src"].strip(), attributs.get("alt", "").strip()
        legende = [texte] if texte else []
        if len(self.dossier.images) >= VIGNETTES_MAX:
            raise ErreurBataille(
                f"ligne {ligne} : un rapport a au plus {VIGNETTES_MAX} images <img>"
            )
        try:
            fichier = (self._image_distante if est_une_adresse(cible) else self._image)(
                cible, ligne
            )
        except ErreurBataille as erreur:
            self.remarques.avertir(ligne, f"{erreur} (cette image n'est pas imprimée)")
            return self._remplacer(legende, cible, str(erreur))
        if not fichier:
            return self._remplacer(legende, cible)
        style = dict(re.findall(r"(?<![\w-])(\w+)\s*:\s*([^;]+)", attributs.get("style", "")))
        mesures = _mesures({**attributs, **style})
        return {"genre": "vignette", "fichier": fichier, "serree": self.serrees, **mesures}

    def lien(self, flux: list[Any], attributs: dict[str, str]) -> list[Any]:
        """Sur papier, on ne clique pas : l'adresse ou le fichier est rappelé en bas de page."""
        adresse = attributs["href"].strip()
        if not adresse and all(isinstance(noeud, str) for noeud in flux):  # « [1, 2]() »
            return ["[", *flux, "]()"]
        if attributs.get("title"):
            flux = [*flux, f" ({attributs['title']})"]
        note = unquote(adresse)
        if note.startswith("#") or texte_de(flux) in (adresse, note, note.partition("mailto:")[2]):
            note = ""
        vers = adresse if ADRESSE.match(adresse) else ""
        if self.serrees and note and not vers:
            return [*flux, f" ({note})"]
        return envelopper(flux or [""], {"genre": "lien", "vers": vers, "note": note})

    def formule(self, latex: str, marque: str, ligne: int) -> Noeud:
        try:
            formule, mathml = lire_formule(latex)
        except ErreurBataille as erreur:
            tapee = " ".join(f"{marque}{latex}{marque}".split())
            cause = f"la formule {citer(tapee)} est imprimée telle quelle : {erreur}"
            self.remarques.avertir(ligne, cause)
            return {"genre": "code_en_ligne", "texte": tapee}
        return {"genre": "formule", "seule": marque == "$$", "formule": formule, "mathml": mathml}

    def bloc_de_code(self, texte: str, info: str, ligne: int) -> Noeud:
        if info == "math" and texte.strip():
            return self.formule(texte, "$$", ligne)
        langage, _, legende = info.partition(" ")
        if not re.fullmatch(r"[A-Za-z0-9+#-]*", langage):
            langage, legende = "", info
        return _code(texte, langage.lower(), "", [legende] if legende else [])

    def _remplacer(self, legende: list[Any], cible: str, cause: str = "") -> Noeud:
        """Ce qui tient la place d'une insertion manquée : sa cause dans l'aperçu, ou sa légende."""
        if self.apercu and cause:
            return {"genre": "manque", "texte": cause}
        return _absente(legende, cible)

    def _image(self, chemin: str, ligne: int) -> str:
        image = self.dossier.lire_image(chemin.partition("?raw=")[0], ligne)
        admise = self.admettre(image)
        if not admise:
            raise ErreurBataille(
                f"l'image « {image.chemin} » est illisible (abîmée, ou liée à un autre"
                " fichier) : enregistrez-la de nouveau, en PNG"
            )
        nom, complete = admise
        self.dossier.images.append(image)
        if not complete:
            cause = "risque d'être incomplète : vérifiez-la, ou enregistrez-la en PNG"
            self.remarques.avertir(ligne, f"l'image « {chemin} » {cause}")
        return nom

    def _image_distante(self, adresse: str, ligne: int) -> str:
        """Rien n'est téléchargé, mais l'image d'un dépôt se trouve souvent dans son dossier."""
        if depot := _SUR_GITHUB.fullmatch(adresse):
            with suppress(ErreurBataille):
                nom = self._image(depot[1], ligne)
                cause = f"est une adresse : le fichier {citer(unquote(depot[1]))} la remplace"
                self.remarques.avertir(ligne, f"{citer(adresse)} {cause}")
                return nom
        cause = "est une adresse : pour imprimer ce fichier, enregistrez-le à côté du rapport"
        self.remarques.avertir(ligne, f"{citer(adresse)} {cause}")
        return ""


def _absente(legende: list[Any], cible: str) -> Noeud:
    nom = re.split(r"[/\\]", unquote(cible.partition("?")[0]).rstrip("/"))[-1]
    return {"genre": "absente", "contenu": legende or [nom[:40]]}


def _mesures(attributs: dict[str, str]) -> dict[str, float | None]:
    """La taille demandée : `largeur` en centièmes de la ligne, `x` et `y` en points."""
    largeur, hauteur = (attributs.get(cle, "").strip() for cle in ("width", "height"))
    part = POURCENTAGE.fullmatch(largeur)
    return {"largeur": int(part[1]) if part else None, "x": _points(largeur), "y": _points(hauteur)}


def _points(mesure: str) -> float | None:
    lue = re.fullmatch(r"([1-9][0-9]{0,4}(?:\.[0-9]*)?)\s*(px|pt|in|cm|mm|);?", mesure)
    return float(lue[1]) * _POINTS[lue[2]] if lue else None


def _code(texte: str, langage: str, origine: str, legende: list[Any]) -> Noeud:
    texte = textwrap.dedent(texte.expandtabs(4)).strip("\n")
    return {
        "genre": "code",
        "texte": "\n".join(ligne.rstrip() for ligne in texte.split("\n")),
        "langage": "python" if langage in ("py", "python3") else langage,
        "origine": origine,
        "depart": 1,
        "contenu": legende,
    }
