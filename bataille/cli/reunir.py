"""Fait entrer dans votre programme le code d'un camarade, par fonction et par classe.

Ce qu'un seul a écrit est pris ; entre deux versions, vous choisissez.
Seuls vos programmes changent. jeu.py et main.py vont ensemble, comme jeu_lea.py et main_lea.py.
"""

from __future__ import annotations

import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from textwrap import indent

from ..classe import archives
from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.fichier_ini import lire_le_fichier
from ..devoir.squelette import DU_SQUELETTE, modules_fournis
from ..devoir.sujet import est_un_outil
from ..devoir.transport import devoir_de_l_eleve
from ..outils import invocation
from ..outils.francais import lignes_inoffensives, lister
from ..outils.lecteur import CARNET_MAX
from ..reunion import Apport, Desaccord, Illisible, Reunion, reunir, sauvegarde
from ..reunion import dossier as disque
from ..reunion.colonnes import cote_a_cote
from ..verification.source.lieux import situer
from ..verification.source.programme import EXTENSIONS, FICHIERS_MAX
from . import code_de_sortie
from .options import ajouter_devoir
from .sortie import ecrire_le_texte

_LARGEUR_MIN, _LARGEUR_MAX = 40, 200
_LA_MIENNE, _LA_SIENNE, _LES_DEUX = "1", "2", "3"


def configurer(analyseur: ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter("mien", metavar="MON_FICHIER", help="un fichier .py, un carnet .ipynb ou un dossier")
    ajouter("sien", metavar="SON_FICHIER", nargs="?", help="de même, ou un zip ; il ne change pas")
    ajouter_devoir(analyseur, "ceux du bataille.pyz voisin")
    ajouter("--annuler", action="store_true", help="annule la dernière réunion de ce dossier")


def executer(options: Namespace) -> int:
    mien = _exiger(Path(options.mien), EXTENSIONS)
    dossier = mien if mien.is_dir() else mien.parent
    if options.annuler == (options.sien is not None):
        raise ErreurBataille("donnez le fichier de votre camarade, ou bien --annuler")
    if options.annuler:
        return _annuler(dossier)
    devoir = lire_le_fichier(options.devoir) if options.devoir else devoir_de_l_eleve(dossier)
    commande = f"{invocation.programme()} reunir {invocation.proteger(options.mien)} --annuler"
    recus = disque.avec_son_pendant(Path(options.sien))
    return _reunir(mien, recus, devoir, f"Pour tout annuler : {commande}")


def guider(dossier: Path) -> None:
    """Ce que fait le `reunir.py` du sujet."""
    code_de_sortie(lambda: _proposer(dossier))


def _proposer(dossier: Path) -> int:
    devoir = devoir_de_l_eleve(dossier)
    possibles = {str(n): recus for n, recus in enumerate(_recus(dossier, devoir), 1)}
    choix = {numero: f"prendre le code de {_citer(recus)}" for numero, recus in possibles.items()}
    if sauvegarde.peut_annuler(dossier):
        choix["A"] = "annuler la dernière réunion"
    if not possibles:
        _dire(
            f"Mettez le zip ou les fichiers de votre camarade dans le dossier « {dossier.name} », "
            "sous d'autres noms que les vôtres (jeu_lea.py et main_lea.py, par exemple), puis "
            "exécutez de nouveau reunir.py."
        )
    if not choix:
        return 0
    _dire("Vos fichiers sont pris tels qu'ils sont enregistrés. Vous pouvez :")
    choix["Q"] = "quitter sans rien changer"
    _dire("\n".join(f"  {touche}  {action}" for touche, action in choix.items()))
    reponse = _demander("Que faut-il faire ?", choix)
    if reponse == "A":
        return _annuler(dossier)
    if reponse == "Q":
        return 0
    pour_annuler = "Pour tout annuler, exécutez de nouveau reunir.py."
    return _reunir(dossier, possibles[reponse], devoir, pour_annuler)


def _recus(dossier: Path, devoir: Devoir) -> list[list[Path]]:
    """Ce qui peut venir d'un camarade : un zip, un sous-dossier, un ou deux programmes."""
    miens = [*disque.lire_avec_leurs_modules(dossier, DU_SQUELETTE)]
    miens += [module.fichier for module in modules_fournis(devoir)]
    recus: list[list[Path]] = []
    for chemin in sorted(dossier.iterdir()):
        if chemin.name in miens or chemin.name.startswith("."):
            continue
        dedans = chemin.glob("*") if chemin.is_dir() else [chemin]
        if chemin.suffix.lower() == ".zip" or any(map(disque.est_un_programme, dedans)):
            ensemble = [un for un in disque.avec_son_pendant(chemin) if un.name not in miens]
            if ensemble not in recus:
                recus.append(ensemble)
    return recus


def _citer(chemins: Sequence[Path]) -> str:
    return lister([f"« {chemin.name} »" for chemin in chemins])


def _reunir(mien: Path, recus: Sequence[Path], devoir: Devoir, pour_annuler: str) -> int:
    dossier = mien if mien.is_dir() else mien.parent
    siens: dict[str, bytes] = {}
    for recu in recus:
        siens.update(_lire_le_sien(_exiger(recu, (*EXTENSIONS, ".zip")), dossier))
        if _est_a_moi(recu, mien, dossier):
            raise ErreurBataille(f"« {recu} » est à vous : donnez le fichier de votre camarade")
    miens = disque.lire_mon_projet(mien, sauf=recus)
    textes = disque.textes_de(miens), disque.textes_de(siens)
    reunion = reunir(*textes, devoir)
    gardes = _signaler_les_illisibles(reunion.illisibles, textes, siens, dossier)
    reponses = _faire_choisir(reunion.desaccords, lister([recu.name for recu in recus]))
    choisis = [cle for cle in reponses if reponses[cle] == _LA_SIENNE]
    doubles = [cle for cle in reponses if reponses[cle] == _LES_DEUX]
    if choisis or doubles:
        reunion = reunir(*textes, devoir, choisis, doubles)
    contenus = {**gardes, **disque.a_ecrire(dossier, miens, siens, reunion.textes)}
    if disque.lire_mon_projet(mien, sauf=recus) != miens:
        raise ErreurBataille("vos fichiers ont changé pendant les questions : recommencez")
    if contenus:
        sauvegarde.ecrire(dossier, contenus)
        _dire(f"{_bilan(reunion, choisis, contenus)}\n{pour_annuler}")
    elif reunion.illisibles or reunion.desaccords:
        _dire("Vos fichiers n'ont pas changé.")
    else:
        _dire(f"Vos fichiers n'ont pas changé : il n'y a rien de plus dans {_citer(recus)}.")
    if reunion.illisibles:
        return 1
    if recus[0].resolve().parent == dossier.resolve():
        _dire(f"Avant de rendre votre travail, retirez {_citer(recus)} de votre dossier.")
    return 0


def _est_a_moi(sien: Path, mien: Path, dossier: Path) -> bool:
    if sien.is_dir() or not sien.parent.samefile(dossier):
        return sien.samefile(dossier) or sien.samefile(mien)
    return sien.name in (disque.ENSEMBLE if mien.is_dir() else disque.lire_mon_projet(mien))


def _exiger(chemin: Path, extensions: Sequence[str]) -> Path:
    if not chemin.exists():
        raise ErreurBataille(f"« {chemin} » n'existe pas")
    if not chemin.is_dir() and chemin.suffix.lower() not in extensions:
        sortes = ", ".join(extension for extension in extensions if extension != ".pyw")
        raise ErreurBataille(f"« {chemin} » n'est ni un programme ({sortes}) ni un dossier")
    if chemin.suffix.lower() in EXTENSIONS and not disque.est_un_programme(chemin):
        raise ErreurBataille(f"« {chemin} » n'est pas le programme d'un élève")
    return chemin


def _lire_le_sien(sien: Path, mon_dossier: Path) -> dict[str, bytes]:
    """Ses programmes seuls, par nom : son rapport et ses images ne sont pas lus."""
    if sien.is_dir():
        return _programmes(archives.lister_le_dossier(sien), sien)
    if sien.suffix.lower() == ".zip":
        return _programmes(archives.deplier(archives.sur_le_disque(sien), archives.ZIP_MAX), sien)
    contenus = disque.lire_avec_leurs_modules(sien.parent, [sien.name])
    # Dans mon dossier, le jeu.py qu'il importe est le mien.
    return {sien.name: contenus[sien.name]} if sien.parent.samefile(mon_dossier) else contenus


def _programmes(fichiers: Sequence[archives.Fichier], source: Path) -> dict[str, bytes]:
    programmes = [fichier for fichier in fichiers if fichier.extension in EXTENSIONS]
    for fichier in fichiers:
        if fichier.erreur and fichier.extension in (*EXTENSIONS, ".zip"):
            raise ErreurBataille(fichier.erreur)
    if len(programmes) > FICHIERS_MAX or sum(un.taille for un in programmes) > CARNET_MAX:
        raise ErreurBataille(f"« {source} » est trop gros pour être le projet d'un élève")
    contenus: dict[str, bytes] = {}
    for fichier in sorted(programmes, key=lambda un: len(un.chemin)):
        nom, octets = archives.nom_de_fichier(fichier.vrai_nom), fichier.lire()
        if not est_un_outil(nom, octets) and contenus.setdefault(nom, octets) != octets:
            raise ErreurBataille(f"« {source} » contient plusieurs « {nom} » : donnez-en un seul")
    if not contenus:
        raise ErreurBataille(f"« {source} » ne contient aucun programme (.py ou .ipynb)")
    return contenus


def _signaler_les_illisibles(
    illisibles: Sequence[Illisible],
    textes: tuple[Mapping[str, str], Mapping[str, str]],
    siens: Mapping[str, bytes],
    dossier: Path,
) -> dict[str, bytes]:
    """Ceux de ses fichiers que l'élève veut garder à côté des siens."""
    gardes: dict[str, bytes] = {}
    for illisible in illisibles:
        _montrer_l_erreur(illisible, textes[0] if illisible.est_le_mien else textes[1])
        recu = illisible.fichier_recu
        copie = disque.a_cote(dossier, recu, siens[recu]) if recu in siens else {}
        for nom in copie:
            if _demander(f"Le garder à côté, sous le nom « {nom} » ?", ("O", "N")) == "O":
                gardes.update(copie)
    return gardes


def _montrer_l_erreur(illisible: Illisible, sources: Mapping[str, str]) -> None:
    a_qui = "votre" if illisible.est_le_mien else "son"
    lieu = situer(sources, illisible.fichier, illisible.ligne)
    _dire(
        f"Son « {illisible.fichier_recu} » n'est pas réuni : {a_qui} code a une erreur de syntaxe "
        f"({lieu})."
    )
    lignes = sources[illisible.fichier].rstrip().split("\n")
    print(lignes_inoffensives("    " + lignes[min(illisible.ligne, len(lignes)) - 1].strip()))
    _dire(
        "L'erreur est sur cette ligne, ou juste avant. "
        f"Corrigez-la dans {a_qui} fichier, enregistrez, puis recommencez la réunion."
    )


def _faire_choisir(desaccords: Sequence[Desaccord], son_fichier: str) -> dict[str, str]:
    """La réponse de l'élève, par clé."""
    reponses = {}
    for numero, desaccord in enumerate(desaccords, 1):
        debut = f"\nChoix {numero} sur {len(desaccords)} :"
        if desaccord.mien:
            _dire(f"{debut} {_nommer(desaccord)}, en deux versions.\n")
            reponses[desaccord.cle] = _choisir_une_version(desaccord, son_fichier)
        else:
            _dire(f"{debut} les essais de votre camarade, pour votre {desaccord.fichier}.\n")
            print(lignes_inoffensives(indent(desaccord.sien.expandtabs(4), "    ")))
            les_prend = _demander("\nFaut-il les prendre ?", ("O", "N")) == "O"
            reponses[desaccord.cle] = _LA_SIENNE if les_prend else _LA_MIENNE
    return reponses


def _choisir_une_version(desaccord: Desaccord, son_fichier: str) -> str:
    largeur = min(max(shutil.get_terminal_size().columns - 1, _LARGEUR_MIN), _LARGEUR_MAX)
    titres = (f"1. La vôtre ({desaccord.fichier})", f"2. La sienne ({son_fichier})")
    print(lignes_inoffensives(cote_a_cote(titres, desaccord.mien, desaccord.sien, largeur)))
    possibles = [_LA_MIENNE, _LA_SIENNE]
    if desaccord.autre_nom:
        possibles.append(_LES_DEUX)
        _dire(
            f"\n3. Les deux : la sienne s'appellera {desaccord.autre_nom}. Votre code et le sien "
            "garderont chacun la leur."
        )
    return _demander("\nLaquelle gardez-vous ?", possibles)


def _nommer(desaccord: Desaccord) -> str:
    return f"{desaccord.titre} (étape {desaccord.etape})" if desaccord.etape else desaccord.titre


def _bilan(reunion: Reunion, choisis: Collection[str], ecrits: Collection[str]) -> str:
    pris: list[Apport | Desaccord] = [
        *reunion.apports,
        *(un for un in reunion.desaccords if un.cle in choisis),
    ]
    lignes = [""]
    for fichier in dict.fromkeys(un.fichier for un in pris):
        titres = [un.titre for un in pris if un.fichier == fichier]
        lignes.append(f"Pris chez votre camarade, dans {fichier} : {lister(titres)}.")
    lignes.append(f"Enregistré : {lister(sorted(ecrits))}.")
    lignes.append("Si votre éditeur propose de recharger un fichier, acceptez. Puis vérifiez.")
    return "\n".join(lignes)


def _annuler(dossier: Path) -> int:
    annulation = sauvegarde.annuler(dossier)
    _dire("La réunion est annulée.")
    if annulation.retablis:
        _dire(f"Rétabli : {lister(annulation.retablis)}.")
    if annulation.supprimes:
        _dire(f"Retiré : {lister(annulation.supprimes)}.")
    for nom, copie in annulation.mis_de_cote.items():
        _dire(f"Vous aviez retouché « {nom} » depuis : cette version est dans « {copie} ».")
    return 0


def _demander(question: str, reponses: Collection[str]) -> str:
    while True:
        print(lignes_inoffensives(f"{question} [{'/'.join(reponses)}] "), end="", flush=True)
        ligne = sys.stdin.readline() if sys.stdin else ""
        if not ligne:
            print()
            raise ErreurBataille("cette question attend une réponse au clavier : rien n'a changé")
        reponse = ligne.strip().upper()
        reponse = {"OUI": "O", "NON": "N"}.get(reponse, reponse)
        if reponse in reponses:
            return reponse


def _dire(texte: str) -> None:
    ecrire_le_texte(lignes_inoffensives(texte))
