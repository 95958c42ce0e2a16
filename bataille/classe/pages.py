"""Ce que la correction écrit : la feuille, la vue d'ensemble et un retour par groupe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from ..arbitre.constats import Defaut, Verification
from ..outils.francais import accorder
from . import libelles
from .archives import FEUILLE, nom_de_fichier
from .correction import Correction, Groupe
from .feuille import feuille
from .gabarit import echapper, page
from .rendus import distinguer

ENSEMBLE = "index.html"
RETOURS = "retours"
_CONTEXTE = 3  # lignes de code, de part et d'autre de la faute


def fichiers(correction: Correction) -> dict[str, bytes]:
    """Les contenus, par chemin relatif."""
    pris: set[str] = set()
    retours = {}
    for groupe in correction.groupes:
        nom = distinguer(nom_de_fichier(groupe.nom), pris)
        pris.add(nom.lower())
        retours[f"{RETOURS}/{nom}.html"] = groupe
    return {
        FEUILLE: feuille(correction),
        ENSEMBLE: page("Correction de la bataille", _ensemble(correction, retours)),
        **{chemin: page(groupe.nom, _retour(groupe)) for chemin, groupe in retours.items()},
    }


def _ensemble(correction: Correction, retours: dict[str, Groupe]) -> Iterator[str]:
    yield f'<p>{libelles.bilan(correction)}. <a href="{FEUILLE}">Ouvrir la feuille</a></p>'
    yield '<div class="large" tabindex="0"><table><thead><tr>'
    for titre in ("Groupe", "Programme", "Énoncé", "Rapports", "À comparer avec"):
        yield f'<th scope="col">{titre}</th>'
    yield "</tr></thead><tbody>"
    for chemin, groupe in retours.items():
        yield f'<tr><th scope="row"><a href="{quote(chemin)}">{echapper(groupe.nom)}</a></th>'
        yield f"<td>{_verdict(groupe)}{_liste(libelles.constats(groupe))}</td>"
        yield f"<td>{_exigences(groupe.programme) if groupe.programme else ''}</td>"
        yield f"<td>{_rapports(groupe)}</td><td>{_liste(libelles.proches(groupe))}</td></tr>"
    yield "</tbody></table></div>"
    yield (
        '<p class="note">« À comparer avec » donne la part de code commune à deux programmes, '
        "sans compter les noms, les textes, le squelette ni les classes Card, Pile et File. "
        "C'est une invitation à les lire, pas une preuve : les membres d'un groupe rendent le même "
        "programme. Les retours aux élèves n'en disent rien.</p>"
    )


def _retour(groupe: Groupe) -> Iterator[str]:
    """Rien de ce qui vient d'un autre groupe n'entre ici, pas même une ressemblance."""
    programme = groupe.programme
    resume = programme.resume if programme else groupe.erreur or ""
    yield f"<h2>Le programme</h2><p>{_verdict(groupe)} {echapper(resume)}</p>"
    if programme:
        yield f'<p class="note">Fichier exécuté : {echapper(programme.principal)}</p>'
        for faute in programme.fautes:
            yield from _faute(faute, programme)
        yield _liste(programme.remarques, "puces")
        yield f"<h2>Ce que l'énoncé demande au code</h2>{_exigences(programme)}"
    yield f"<h2>Les rapports</h2>{_rapports(groupe)}"
    yield '<p class="note">Ce retour est automatique, et ce n\'est pas une note.</p>'


def _faute(faute: Defaut, programme: Verification) -> Iterator[str]:
    frequence = f"{accorder(faute.parties, 'partie')} sur {programme.parties}"
    precisions = " : ".join(filter(None, [libelles.lieu(faute), frequence]))
    yield f'<section><h3>{echapper(faute.resume)}</h3><p class="note">{echapper(precisions)}</p>'
    if faute.fichier and faute.ligne and faute.fichier in programme.sources:
        lignes = []
        for numero, ligne in enumerate(programme.sources[faute.fichier].split("\n"), start=1):
            if abs(numero - faute.ligne) <= _CONTEXTE:
                code = f"{numero:>4}  {echapper(ligne[:200])}"
                lignes.append(f"<mark>{code}</mark>" if numero == faute.ligne else code)
        yield '<pre tabindex="0">' + "\n".join(lignes) + "</pre>"
    yield f'<p class="explication">{echapper(faute.explication)}</p></section>'


def _verdict(groupe: Groupe) -> str:
    cle = libelles.verdict(groupe)
    return f'<strong class="verdict {cle}">{libelles.VERDICTS[cle]}</strong>'


def _exigences(programme: Verification) -> str:
    lignes = [
        f"{titre}\u00a0: {'oui' if tenue else '<strong>non</strong>'}"
        for titre, tenue in libelles.exigences(programme)
    ]
    return '<ul class="exigences">' + "".join(f"<li>{ligne}</li>" for ligne in lignes) + "</ul>"


def _rapports(groupe: Groupe) -> str:
    return _liste(libelles.rapports(groupe) or ["aucun PDF"])


def _liste(textes: Iterable[str], style: str = "") -> str:
    lignes = "".join(f"<li>{echapper(texte)}</li>" for texte in textes)
    return lignes and f'<ul class="{style}">{lignes}</ul>'
