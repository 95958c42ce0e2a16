"""Les programmes d'un élève sur le disque : les lire, et y reporter une réunion."""

from __future__ import annotations

import codecs
import re
from collections.abc import Collection, Iterable, Mapping
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding

from ..coeur.erreurs import ErreurBataille
from ..devoir.squelette import DU_SQUELETTE
from ..devoir.sujet import est_un_outil
from ..outils.fichiers import expliquer
from ..outils.lecteur import CARNET_MAX, decoder, normaliser
from ..verification.source.carnets import mettre_a_plat
from ..verification.source.programme import EXTENSIONS, importations
from .carnet import retoucher
from .tri import nom_libre

ENSEMBLE = ("jeu.py", "main.py")
_JEU_OU_MAIN = re.compile(r"(?<![^\W_])(?:jeu|main)")  # pas dans « romain_jeu.py »


def est_un_programme(chemin: Path) -> bool:
    """Faux pour un outil du sujet, ou un fichier caché."""
    if chemin.name.startswith(".") or chemin.suffix.lower() not in EXTENSIONS:
        return False
    return chemin.is_file() and not est_un_outil(chemin.name, _lire(chemin))


def avec_son_pendant(chemin: Path) -> list[Path]:
    """jeu_hugo.py et main_hugo.py, pour l'un des deux si l'autre existe ; sinon ce chemin seul."""
    if not chemin.is_file() or not _JEU_OU_MAIN.search(chemin.name):
        return [chemin]
    paire = [
        chemin.with_name(_JEU_OU_MAIN.sub(mot, chemin.name, count=1)) for mot in ("jeu", "main")
    ]
    return paire if all(map(est_un_programme, paire)) else [chemin]


def lire_mon_projet(chemin: Path, sauf: Collection[Path] = ()) -> dict[str, bytes]:
    """Les programmes de ce dossier ; ou ce fichier, jeu.py et main.py allant ensemble."""
    if not chemin.is_dir():
        voisins = ENSEMBLE if chemin.name in ENSEMBLE else ()
        return lire_avec_leurs_modules(chemin.parent, [chemin.name, *voisins], sauf)
    noms = [un.name for un in sorted(chemin.iterdir()) if est_un_programme(un)]
    du_squelette = [nom for nom in noms if nom in DU_SQUELETTE]
    return lire_avec_leurs_modules(chemin, du_squelette or noms, sauf)


def lire_avec_leurs_modules(
    dossier: Path, noms: Iterable[str], sauf: Collection[Path] = ()
) -> dict[str, bytes]:
    """Ceux de ces fichiers qui existent, et ceux qu'ils importent de proche en proche."""
    contenus: dict[str, bytes] = {}
    a_lire = list(noms)
    for nom in a_lire:  # la liste s'allonge pendant qu'on la parcourt
        chemin = dossier / nom
        if nom in contenus or not chemin.is_file() or any(map(chemin.samefile, sauf)):
            continue
        contenus[nom] = _lire(chemin)
        for texte in textes_de({nom: contenus[nom]}).values():
            a_lire += [f"{module}.py" for module in importations(texte, nom)]
    return contenus


def textes_de(contenus: Mapping[str, bytes]) -> dict[str, str]:
    """Un carnet est mis à plat ; un module qu'il écrit l'emporte sur le fichier du même nom."""
    textes: dict[str, str] = {}
    for nom, octets in contenus.items():
        texte = normaliser(decoder(octets))
        if "\0" in texte:
            raise ErreurBataille(f"« {nom} » n'est pas un fichier texte")
        if _est_un_carnet(nom):
            textes.update(mettre_a_plat(texte, nom))
        else:
            textes.setdefault(nom, texte)
    return textes


def a_ecrire(
    dossier: Path, miens: Mapping[str, bytes], siens: Mapping[str, bytes], textes: Mapping[str, str]
) -> dict[str, bytes]:
    """Le contenu de chaque fichier du dossier que changent ces `textes`."""
    mes_textes = textes_de(miens)
    contenus = {}
    for nom, avant in miens.items():
        if _est_un_carnet(nom):
            contenus[nom] = retoucher(avant, nom, {**mes_textes, **textes})
        elif nom in textes:
            contenus[nom] = _encoder(nom, textes[nom], avant)
    contenus = {nom: octets for nom, octets in contenus.items() if octets != miens[nom]}
    for nom in sorted(textes.keys() - mes_textes.keys()):
        octets = siens[nom] if nom in siens and _est_un_carnet(nom) else _creer(nom, textes[nom])
        contenus.update(a_cote(dossier, nom, octets))
    return contenus


def a_cote(dossier: Path, nom: str, octets: bytes) -> dict[str, bytes]:
    """Ce fichier, sous un nom libre de ce dossier ; rien s'il y est déjà."""
    presents = [chemin.name for chemin in dossier.iterdir()]
    texte, libre = normaliser(decoder(octets)), nom_libre(nom, presents)
    for present in presents:
        chemin = dossier / present
        se_ressemblent = present.startswith(Path(nom).stem) and est_un_programme(chemin)
        if se_ressemblent and normaliser(decoder(_lire(chemin))) == texte:
            return {}
    return {libre: octets}


def _creer(nom: str, texte: str) -> bytes:
    return retoucher(b"", nom, {nom: texte}) if _est_un_carnet(nom) else _encoder(nom, texte, b"")


def _encoder(nom: str, texte: str, avant: bytes) -> bytes:
    """Dans l'encodage où Python le lira, avec les fins de ligne que le fichier avait."""
    if b"\r\n" in avant:
        texte = texte.replace("\n", "\r\n")
    marque = codecs.BOM_UTF8 if avant.startswith(codecs.BOM_UTF8) else b""
    try:
        encodage, _lignes = detect_encoding(BytesIO(marque + texte.encode()).readline)
        return texte.encode(encodage)
    except (SyntaxError, UnicodeError):
        raise ErreurBataille(
            f"l'encodage que déclare « {nom} » ne convient pas : ôtez sa ligne « coding »"
        ) from None


def _est_un_carnet(nom: str) -> bool:
    return nom.lower().endswith(".ipynb")


def _lire(chemin: Path) -> bytes:
    try:
        if chemin.stat().st_size > CARNET_MAX:
            raise ErreurBataille(f"« {chemin} » est trop gros pour être un programme")
        return chemin.read_bytes()
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire « {chemin} » : {expliquer(erreur)}") from None
