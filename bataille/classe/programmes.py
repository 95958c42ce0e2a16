"""Le programme d'un rendu : ses sources, et ce qui le distingue d'un autre."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from os.path import commonprefix
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.squelette import code_de_depart, squelette
from ..devoir.sujet import est_un_outil
from ..outils.fichiers import NUMERO_DE_COPIE
from ..outils.lecteur import CARNET_MAX, MEGAOCTET, decoder, normaliser
from ..verification.source.carnets import mettre_a_plat
from ..verification.source.programme import A_ECRIRE, classer
from ..verification.source.squelette import vient_du_squelette
from .archives import AUTRES_ARCHIVES, PROGRAMMES, RAPPORTS, Fichier, nom_de_fichier, sans_zip
from .classe import Classe, Rendu
from .empreintes import sans_commentaires

_CODE_MAX = MEGAOCTET // 2  # lus par rendu : cinquante fois un programme ordinaire
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +(\w+)|import +(\w+(?: *, *\w+)*))")


class Programme(NamedTuple):
    dossier: str
    fichiers: Mapping[str, Fichier]  # ce qu'il faut pour l'exécuter, par chemin
    sources: Mapping[str, str]
    signature: str  # la même pour deux rendus qui ne peuvent qu'avoir le même verdict
    textes: frozenset[str]  # ceux des fichiers qui servent, sans leurs commentaires
    devoir: str = ""  # emballé : celui d'après lequel on le vérifie

    def contenus(self) -> dict[str, bytes]:
        return {chemin: fichier.lire() for chemin, fichier in self.fichiers.items()}

    def suit_le_squelette(self) -> bool:
        return vient_du_squelette("\n".join(self.sources.values()))


def programme_de(rendu: Rendu, fournis: Sequence[Fichier]) -> Programme | None:
    """None s'il n'y en a pas."""
    return _lire_une_fois(rendu.nom, tuple(rendu.fichiers), tuple(fournis))


def signer_le_texte(rendu: Rendu, classe: Classe) -> str:
    """La même signature pour deux programmes qui ne diffèrent que par leurs commentaires.

    Rien pour un rendu sans programme, ou qui ne contient que ce qui était fourni.
    """
    with suppress(ErreurBataille):  # la ligne du rendu le dira
        code = None if rendu.erreur else programme_de(rendu, classe.fournis)
        if code and (siens := code.textes - _textes_fournis(tuple(classe.fournis), classe.devoir)):
            return sha256(ascii(sorted(siens)).encode()).hexdigest()[:16]
    return ""


@lru_cache(maxsize=4)
def _textes_fournis(fournis: tuple[Fichier, ...], devoir: Devoir) -> set[str]:
    squelettes = [
        texte for jeu in ("32", "52", "54") for texte in squelette(Devoir(jeu_impose=jeu)).values()
    ]
    donnes = codes_fournis(fournis, devoir)
    return {epurer(sans_commentaires(texte)) for texte in ["", *squelettes, *donnes]}


def textes_de_depart(devoir: Devoir) -> list[str]:
    """Ceux des fichiers que les élèves ont reçus, dans le dossier ou dans la page."""
    codes = [code_de_depart(devoir, dans_la_page=dans_la_page) for dans_la_page in (False, True)]
    return [texte for code in codes for texte in code.values()]


def codes_fournis(fournis: Iterable[Fichier], devoir: Devoir) -> list[str]:
    """Le texte des programmes parmi ces fichiers, puis des deux codes de départ du devoir."""
    de_depart = {
        f"{origine}/{nom}": Fichier((nom,), len(texte), partial(str.encode, texte))
        for origine in ("dossier", "page")
        for nom, texte in code_de_depart(devoir, dans_la_page=origine == "page").items()
    }
    donnes = _programmes_parmi({fichier.adresse: fichier for fichier in fournis})
    return [*sources_de(donnes).values(), *sources_de(de_depart).values()]


def lire_le_programme(
    nom: str, fichiers: Iterable[Fichier], fournis: Iterable[Fichier] = ()
) -> Programme | None:
    """None s'il n'y en a pas. `nom` est celui du rendu, que les `fournis` complètent au besoin."""
    fichiers = [f for f in fichiers if f.nom and f.extension not in RAPPORTS]
    codes = [f for f in fichiers if _est_un_code(f)]
    if not codes:
        _refuser_les_archives(fichiers)
        return None
    racine = _dossier_commun(codes)
    utiles = _fichiers_utiles(fichiers, codes, racine)
    utiles.update(_fournis_manquants(utiles, fournis))
    sources = sources_de(_programmes_parmi(utiles))
    dossier = _nom_du_dossier(nom, racine, sources)
    signature = _signer(dossier, utiles, sources)
    return Programme(dossier, utiles, sources, signature, _textes_employes(dossier, sources))


_lire_une_fois = lru_cache(maxsize=1024)(lire_le_programme)  # la page le demande à chaque geste


def _est_un_code(fichier: Fichier) -> bool:
    """Vrai pour un programme, s'il n'est pas un des outils du sujet."""
    return fichier.extension in PROGRAMMES and not est_du_sujet(fichier)


def _refuser_les_archives(fichiers: Iterable[Fichier]) -> None:
    for fichier in fichiers:
        if fichier.extension in AUTRES_ARCHIVES:
            raise ErreurBataille(f"« {fichier.nom} » n'est pas ouvert : seuls les zips le sont")


def _dossier_commun(fichiers: Iterable[Fichier]) -> tuple[str, ...]:
    """Le chemin du dossier le plus profond qui les contient tous."""
    return tuple(commonprefix([f.chemin[:-1] for f in fichiers]))  # noqa: RUF071 (des tuples)


def _fichiers_utiles(
    fichiers: Iterable[Fichier], codes: Sequence[Fichier], racine: tuple[str, ...]
) -> dict[str, Fichier]:
    """Les codes, et les données qu'ils pourraient lire, par chemin depuis la racine."""
    utiles = {}
    for fichier in fichiers:
        est_une_donnee = fichier.extension not in PROGRAMMES and fichier.taille <= MEGAOCTET
        est_sous_la_racine = fichier.chemin[: len(racine)] == racine
        if est_sous_la_racine and (fichier in codes or est_une_donnee):
            utiles[_chemin(fichier.descendre(len(racine)))] = fichier
    return utiles


def _programmes_parmi(fichiers: Mapping[str, Fichier]) -> dict[str, Fichier]:
    return {chemin: f for chemin, f in fichiers.items() if f.extension in PROGRAMMES}


def _nom_du_dossier(nom_du_rendu: str, racine: tuple[str, ...], sources: Mapping[str, str]) -> str:
    """Le sien si le programme s'importe sous ce nom ; sinon « projet », pour ne rien changer."""
    dossier = nom_de_fichier(sans_zip(racine[-1]) if racine else nom_du_rendu.rpartition("/")[2])
    if re.search(rf"(?m)^\s*(?:from|import) +{re.escape(dossier)}\b", "\n".join(sources.values())):
        return dossier
    return "projet"


def _signer(dossier: str, utiles: Mapping[str, Fichier], sources: Mapping[str, str]) -> str:
    """La somme de tout ce qui peut changer le verdict : une capture d'écran n'y entre pas."""
    code = "\n".join(sources.values())
    signature = sha256(dossier.encode())
    for chemin, fichier in sorted(utiles.items()):
        if fichier.extension in PROGRAMMES or fichier.extension in code:
            signature.update(ascii((chemin, sources.get(chemin) or fichier.lire())).encode())
    signature.update(ascii(sorted(sources.items())).encode())
    return signature.hexdigest()


def _textes_employes(dossier: str, sources: dict[str, str]) -> frozenset[str]:
    """Ceux du programme principal et de ce qu'il importe, sans leurs commentaires."""
    if not sources:
        return frozenset()
    employes = classer(dossier, sources)[0].employes()
    return frozenset(epurer(sans_commentaires(sources[fichier])) for fichier in employes)


def _fournis_manquants(
    siens: Mapping[str, Fichier], fournis: Iterable[Fichier]
) -> dict[str, Fichier]:
    """Les modules et les données du professeur dont le programme se sert sans les contenir."""
    presents = {re.sub(NUMERO_DE_COPIE, "", chemin.rpartition("/")[2]) for chemin in siens}
    offerts = {
        nom_de_fichier(fichier.nom): fichier
        for fichier in fournis
        if fichier.nom not in presents and not A_ECRIRE.search(texte_de(fichier))
    }
    manquants = {}
    lecteurs = list(siens.values()) if offerts else []
    for lecteur in lecteurs:
        for nom in _fichiers_demandes(lecteur):
            if nom in offerts:
                manquants[nom] = offerts.pop(nom)
                lecteurs.append(manquants[nom])
    return manquants


def _fichiers_demandes(fichier: Fichier) -> list[str]:
    """Les noms des modules qu'il importe, puis ceux des données qu'il cite."""
    modules = [f"{module}.py" for module in modules_importes(fichier)]
    donnees = [nom for nom in fichiers_cites(texte_de(fichier)) if not nom.endswith(PROGRAMMES)]
    return [*modules, *donnees]


def modules_importes(fichier: Fichier) -> list[str]:
    """Leurs noms, même si le programme a une erreur de syntaxe."""
    code = "\n".join(sources_de({fichier.nom: fichier}).values())
    return re.findall(r"_*[^\W_]\w*", " ".join(map("".join, _IMPORT.findall(code))))


def fichiers_cites(texte: str) -> list[str]:
    """Les noms de fichier qu'un programme ou un carnet écrit entre guillemets."""
    return re.findall(r"""["']([^"'/\\\n]+\.\w+)\\?["']""", texte)


def sources_de(fichiers: Mapping[str, Fichier]) -> dict[str, str]:
    """Le texte de ces programmes, numéroté comme dans un verdict."""
    sources: dict[str, str] = {}
    for chemin, fichier in fichiers.items():
        with suppress(ErreurBataille):  # un carnet abîmé : `verifier` le dira
            texte = texte_de(fichier)
            lus = mettre_a_plat(texte, chemin) if fichier.extension == ".ipynb" else {chemin: texte}
            if sum(map(len, [*sources.values(), *lus.values()])) <= _CODE_MAX:
                sources = {**lus, **sources}
    return dict(sorted(sources.items()))


def texte_de(fichier: Fichier) -> str:
    """Le texte d'un programme ; rien pour un autre fichier, ou s'il est illisible."""
    with suppress(ErreurBataille):  # la ligne du rendu le dira
        if fichier.extension in PROGRAMMES and fichier.taille <= CARNET_MAX:
            return normaliser(decoder(fichier.lire()))
    return ""


def epurer(texte: str) -> str:
    """Le texte, sans les blancs que change un éditeur ou une messagerie."""
    return "\n".join(filter(None, map(str.rstrip, texte.expandtabs(4).splitlines())))


def est_du_sujet(fichier: Fichier) -> bool:
    return est_un_outil(fichier.nom, texte_de(fichier).encode(errors="replace"))


def _chemin(fichier: Fichier) -> str:
    nom = f"{fichier.module}.py" if fichier.module else fichier.vrai_nom
    return "/".join(map(nom_de_fichier, [*fichier.chemin[:-1], nom]))
