"""Ce qui s'ouvre depuis la vue d'ensemble : un retour, un code, un PDF, une comparaison."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Callable, NamedTuple

from ...outils.francais import de_qui
from ...verification import vue_des_etapes
from ...verification.source.lieux import situer
from ...verification.vue_html import detail, echapper, extrait, lieux, pastille
from ..archives import distinguer, nom_de_fichier
from ..correction import Correction, Examen
from ..gabarit import Page
from ..ressemblances import CORRIGE, Passage, empreinte_du_corrige, passages_communs
from .retours import retour, tous_les_retours

RETOURS, LECTURE, A_IMPRIMER = "retours", "lecture", "retours.html"
COMPARAISONS_MAX = 3  # par rendu
_LARGEUR = 2000  # d'une ligne de code, en caractères


class Liens(NamedTuple):
    """Les chemins des documents d'un rendu."""

    code: str | None
    rapports: Mapping[str, str]  # par nom de fichier
    comparaisons: Mapping[str, str]  # par nom de rendu


class Documents:
    """Tous ceux d'une correction, par chemin relatif ; chacun n'est écrit qu'à la demande."""

    def __init__(self, correction: Correction) -> None:
        self.correction = correction
        self.examens = {examen.nom: examen for examen in correction.examens.values()}
        self.contenus: dict[str, Callable[[], Page | bytes]] = {}
        self.retours: dict[int, str] = {}  # par numéro d'élève
        pris: set[str] = set()
        for ligne in correction.lignes:
            chemin = f"{RETOURS}/{distinguer(nom_de_fichier(ligne.nom), pris)}.html"
            self.retours[ligne.eleve.numero] = chemin
            self.contenus[chemin] = partial(retour, correction.classe, ligne)
        self.contenus[A_IMPRIMER] = partial(tous_les_retours, correction)
        pris = set()
        self.liens = {
            nom: self._lier(examen, distinguer(nom_de_fichier(nom), pris))
            for nom, examen in self.examens.items()
        }

    def en_fichier(self, chemin: str) -> bytes:
        contenu = self.contenus[chemin]()
        return contenu.en_fichier() if isinstance(contenu, Page) else contenu

    def _lier(self, examen: Examen, dossier: str) -> Liens:
        pris: set[str] = set()

        def ajouter(titre: str, extension: str, contenu: Callable[[], Page | bytes]) -> str:
            chemin = f"{LECTURE}/{dossier}/{distinguer(nom_de_fichier(titre), pris)}{extension}"
            self.contenus[chemin] = contenu
            return chemin

        code = ajouter("code", ".html", partial(_code, examen)) if examen.code else None
        rapports = {
            fichier.adresse: ajouter(
                fichier.nom[: -len(fichier.extension)], fichier.extension, fichier.lire
            )
            for fichier in examen.rendu.rapports
            if fichier.somme in self.correction.classe.contenus
        }
        # Un seul lien par équipe proche : ses membres ont le même programme.
        premiers: dict[object, str] = {}
        for proche in examen.proches:
            equipes = self.examens[proche.nom].equipes if proche.nom != CORRIGE else []
            premiers.setdefault(equipes[0] if equipes else proche.nom, proche.nom)
        comparaisons = {
            autre: ajouter(f"et {autre}", ".html", partial(self._comparer, examen, autre))
            for autre in list(premiers.values())[:COMPARAISONS_MAX]
        }
        return Liens(code, rapports, comparaisons)

    def _comparer(self, examen: Examen, nom: str) -> Page:
        """Chaque fonction du premier, en face de celle du second qui lui ressemble le plus."""
        assert examen.code
        autre = self.examens[nom].code if nom != CORRIGE else None
        verifications = self.correction.verifications
        empreintes = verifications.empreintes
        communes = empreintes[autre.signature] if autre else empreinte_du_corrige()
        communes &= empreintes[examen.code.signature] - verifications.empreinte_fournie
        en_face = list(passages_communs(autre.sources, communes)) if autre else []
        titres = [examen.nom, nom] if autre else [examen.nom]
        lignes = ["".join(f'<th scope="col">{echapper(titre)}</th>' for titre in titres)]
        for passage in passages_communs(examen.code.sources, communes):
            lignes.append(_cellule(passage, examen.code.sources))
            if autre:
                pendant = max(en_face, key=lambda p: len(p.suites & passage.suites))
                lignes[-1] += _cellule(pendant, autre.sources)
        rangees = "".join(f"<tr>{ligne}</tr>" for ligne in lignes)
        corps = (
            '<p class="note">Les lignes marquées sont dans les deux programmes, aux noms et aux '
            "textes près. Le code fourni ne compte pas, et les fonctions sans rien de commun ne "
            f'sont pas montrées.</p><table class="comparaison">{rangees}</table>'
        )
        return Page(f"{examen.nom} et {nom}", corps)


def _cellule(passage: Passage, sources: Mapping[str, str]) -> str:
    adresse = echapper(situer(sources, passage.fichier, passage.lignes[0]))
    code = extrait(sources[passage.fichier], passage.lignes, passage.marquees, _LARGEUR)
    return f'<td><p class="note">{adresse}</p><pre>{code}</pre></td>'


def _code(examen: Examen) -> Page:
    assert examen.code
    fautes = examen.programme.fautes if examen.programme else ()
    marques = [lieu for faute in fautes for lieu in lieux(faute)]
    blocs = [
        f"<h2>Le programme {pastille(examen.programme)}</h2>",
        vue_des_etapes.en_liste(examen.programme),
        detail(examen.programme, examen.erreur),
    ]
    for fichier, source in examen.code.sources.items():
        siennes = [lieu.ligne for lieu in marques if lieu.fichier == fichier]
        code = extrait(source, range(source.rstrip().count("\n") + 2), siennes, _LARGEUR)
        blocs.append(f"<h2>{echapper(fichier)}</h2><pre>{code}</pre>")
    return Page(f"Le code {de_qui(examen.nom)}", "\n".join(blocs), "")
