"""Ce qui s'ouvre depuis la vue d'ensemble : le retour, le code, un PDF, une comparaison."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Callable, NamedTuple

from ..arbitre.resultat import situer
from ..arbitre.vue_html import detail, echapper, extrait, lieux, liste, pastille
from . import libelles
from .archives import distinguer, nom_de_fichier
from .correction import Correction, Groupe
from .gabarit import page
from .ressemblances import CORRIGE, Passage, empreinte_du_corrige, passages_communs

RETOURS, LECTURE = "retours", "lecture"
COMPARAISONS_MAX = 3  # par rendu
_LARGEUR = 2000  # d'une ligne de code, en caractères


class Page(NamedTuple):
    titre: str
    corps: str  # en HTML
    classe: str = "large"

    def en_fichier(self) -> bytes:
        return page(self.titre, [self.corps], self.classe)


class Liens(NamedTuple):
    """Les chemins des documents d'un rendu."""

    retour: str
    code: str | None
    rapports: Mapping[str, str]  # par nom de fichier
    comparaisons: Mapping[str, str]  # par nom de rendu


class Documents:
    """Tous ceux d'une correction, par chemin relatif ; chacun n'est écrit qu'à la demande."""

    def __init__(self, correction: Correction, groupes: Sequence[Groupe]) -> None:
        self.correction = correction
        self.groupes = {groupe.nom: groupe for groupe in groupes}
        self.contenus: dict[str, Callable[[], Page | bytes]] = {}
        pris: set[str] = set()
        self.liens = {
            g.nom: self._lier(g, distinguer(nom_de_fichier(g.nom), pris)) for g in groupes
        }

    def en_fichier(self, chemin: str) -> bytes:
        contenu = self.contenus[chemin]()
        return contenu.en_fichier() if isinstance(contenu, Page) else contenu

    def _lier(self, groupe: Groupe, nom: str) -> Liens:
        pris: set[str] = set()

        def ajouter(titre: str, extension: str, contenu: Callable[[], Page | bytes]) -> str:
            chemin = f"{LECTURE}/{nom}/{distinguer(nom_de_fichier(titre), pris)}{extension}"
            self.contenus[chemin] = contenu
            return chemin

        self.contenus[f"{RETOURS}/{nom}.html"] = partial(_retour, groupe)
        code = ajouter("code", ".html", partial(_code, groupe)) if groupe.code else None
        rapports = {
            f.adresse: ajouter(f.nom[: -len(f.extension)], f.extension, f.lire)
            for f in (r.document.fichier for r in groupe.rapports if r.document.lisible)
        }
        # Un seul lien par équipe proche : ses membres ont le même programme.
        equipes = {
            self.groupes[p.nom].equipe if p.nom != CORRIGE else None: p.nom
            for p in reversed(groupe.proches)
        }
        premiers = [p.nom for p in groupe.proches if p.nom in equipes.values()]
        comparaisons = {
            autre: ajouter(f"et {autre}", ".html", partial(self._comparer, groupe, autre))
            for autre in premiers[:COMPARAISONS_MAX]
        }
        return Liens(f"{RETOURS}/{nom}.html", code, rapports, comparaisons)

    def _comparer(self, groupe: Groupe, nom: str) -> Page:
        """Chaque fonction du premier, en face de celle du second qui lui ressemble le plus."""
        assert groupe.code
        autre = self.groupes[nom].code if nom != CORRIGE else None
        empreintes = self.correction.empreintes
        communes = empreintes[autre.signature] if autre else empreinte_du_corrige()
        communes &= empreintes[groupe.code.signature] - self.correction.empreinte_fournie
        en_face = list(passages_communs(autre.sources, communes)) if autre else []
        titres = [groupe.nom, nom] if autre else [groupe.nom]
        lignes = ["".join(f'<th scope="col">{echapper(titre)}</th>' for titre in titres)]
        for passage in passages_communs(groupe.code.sources, communes):
            lignes.append(_cellule(passage, groupe.code.sources))
            if autre:
                pendant = max(en_face, key=lambda p: len(p.suites & passage.suites))
                lignes[-1] += _cellule(pendant, autre.sources)
        rangees = "".join(f"<tr>{ligne}</tr>" for ligne in lignes)
        corps = (
            '<p class="note">Les lignes marquées sont dans les deux programmes, aux noms et aux '
            "textes près. Le code fourni ne compte pas, et les fonctions sans rien de commun ne "
            f'sont pas montrées.</p><table class="comparaison">{rangees}</table>'
        )
        return Page(f"{groupe.nom} et {nom}", corps)


def _cellule(passage: Passage, sources: Mapping[str, str]) -> str:
    adresse = echapper(situer(sources, passage.fichier, passage.lignes[0]))
    code = extrait(sources[passage.fichier], passage.lignes, passage.marquees, _LARGEUR)
    return f'<td><p class="note">{adresse}</p><pre>{code}</pre></td>'


def _retour(groupe: Groupe) -> Page:
    """Rien n'y vient d'une autre équipe, pas même une ressemblance."""
    blocs = []
    if commentaire := groupe.saisie.commentaire.strip():
        blocs.append("<h2>Le commentaire du professeur</h2>")
        blocs.append(f'<p class="commentaire">{echapper(commentaire)}</p>')
    rapports = [f"{r.nom} : {libelles.etat(r, pour_l_eleve=True)}" for r in groupe.rapports]
    blocs += [
        *_verdict(groupe),
        f"<h2>Les rapports</h2>{liste(rapports or ['aucun PDF'])}",
        '<p class="note">La vérification est automatique, et ce n\'est pas une note.</p>',
    ]
    return Page(groupe.nom, "\n".join(blocs), "")


def _code(groupe: Groupe) -> Page:
    assert groupe.code
    fautes = groupe.programme.fautes if groupe.programme else ()
    marques = [lieu for faute in fautes for lieu in lieux(faute)]
    blocs = list(_verdict(groupe))
    for fichier, source in groupe.code.sources.items():
        siennes = [lieu.ligne for lieu in marques if lieu.fichier == fichier]
        code = extrait(source, range(source.rstrip().count("\n") + 2), siennes, _LARGEUR)
        blocs.append(f"<h2>{echapper(fichier)}</h2><pre>{code}</pre>")
    return Page(f"Le code de {groupe.nom}", "\n".join(blocs), "")


def _verdict(groupe: Groupe) -> Iterator[str]:
    yield f"<h2>Le programme {pastille(groupe.programme)}</h2>"
    yield detail(groupe.programme, groupe.erreur)
