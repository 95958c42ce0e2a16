"""Ce que le professeur dépose d'un seul geste : des rendus, des tableaux, ou les deux."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from ...classe import tableur
from ...classe.archives import PROGRAMMES, sur_le_disque
from ...classe.classe import Classe
from ...classe.criteres import criteres_connus
from ...classe.feuille import cles
from ...classe.feuille.colonnes import a_des_notes, est_la_notre, lire_la_feuille
from ...classe.feuille.lecture import relire
from ...classe.listes import donner_le_formulaire, lire_la_liste
from ...classe.moodle.formulaire import Formulaire, est_un_formulaire
from ...classe.questions import AJOUTER, GARDER, PRENDRE, REMPLACER
from ...classe.reception import Reception, nom_de_la_classe
from ...classe.tri import sources
from ...coeur.erreurs import ErreurBataille
from ...outils.francais import accorder
from ...outils.lecteur import MEGAOCTET

_TABLEAUX = (".csv", ".tsv", ".txt", *tableur.CLASSEURS)


class Depot:
    def __init__(self, dossier: Path, criteres: Collection[str]) -> None:
        """`criteres` : les noms de ceux dont un tableau peut avoir les points."""
        self.criteres = criteres
        self.formulaires: list[Formulaire] = []
        self.feuilles: list[Path] = []
        self.noms: list[str] = []  # ceux d'une liste, que le professeur relira
        chemins = sorted(dossier.iterdir())
        en_vrac = any(sur_le_disque(chemin).extension in PROGRAMMES for chemin in chemins)
        rendus = [chemin for chemin in chemins if not self._prendre_le_tableau(chemin, en_vrac)]
        self.sources = [source_de(dossier, rendus)] if rendus else []

    def _prendre_le_tableau(self, chemin: Path, en_vrac: bool) -> bool:
        """Faux pour un fichier d'élève. À côté d'un programme, un texte n'est pas une liste."""
        if not chemin.is_file() or sur_le_disque(chemin).extension not in _TABLEAUX:
            return False
        contenu, nom = chemin.read_bytes(), chemin.name
        try:
            est_de_moodle = est_un_formulaire(contenu, nom)
            est_notee = _est_notee(contenu, nom, self.criteres)
        except ErreurBataille:
            if en_vrac:
                return False
            raise
        if est_de_moodle:
            self.formulaires.append(Formulaire(contenu, nom))
        elif est_notee:
            self.feuilles.append(chemin)
        elif en_vrac:
            return False
        else:
            self.noms += lire_la_liste(contenu, nom)
        return True

    def donner(self, classe: Classe, reponses: Sequence[str]) -> list[str]:
        """Rend ce qu'il faut en dire au professeur, qui a déjà donné ces `reponses`."""
        reponse = parmi(reponses, REMPLACER, AJOUTER)
        for formulaire in self.formulaires:
            donner_le_formulaire(classe, formulaire, reponse)
        avant = set(classe.rendus)
        reception = Reception(classe, reponse)
        reception.recevoir(self.sources)
        avis = list(reception.avis)
        if self.sources and set(classe.rendus) == avant:
            avis.append("Il n'y a rien de nouveau dans ces rendus")
        for formulaire in self.formulaires:
            formulaire.verifier_le_devoir(classe.rendus_actifs)
        for chemin in self.feuilles:
            avis += _relire(classe, chemin, parmi(reponses, PRENDRE, GARDER))
        classe.nom = nom_de_la_classe(classe, self.sources)
        return avis


def parmi(reponses: Sequence[str], *possibles: str) -> str:
    """La première de ces `reponses`, donc la plus récente, qui est des `possibles` ; ou rien."""
    return next((reponse for reponse in reponses if reponse in possibles), "")


def _est_notee(contenu: bytes, nom: str, criteres: Collection[str]) -> bool:
    """Faux pour une liste dont les colonnes de notes et de points sont encore vides."""
    if est_la_notre(contenu, nom):
        return True
    if not a_des_notes(contenu, nom):
        return False
    feuille = lire_la_feuille(contenu, nom, criteres)
    titres = (cles.NOTE, cles.COMMENTAIRE, *feuille.criteres)
    return any(ligne.get(titre) for ligne in feuille.lignes for titre in titres)


def _relire(classe: Classe, chemin: Path, reponse: str) -> list[str]:
    if not classe.eleves:
        raise ErreurBataille("déposez d'abord les rendus : la feuille n'a que leurs notes")
    feuille = lire_la_feuille(chemin.read_bytes(), chemin.name, criteres_connus(classe))
    relecture = relire(classe, feuille, reponse)
    lue = f"La feuille est lue : {accorder(relecture.changees, 'ligne')} à jour"
    return [lue, *relecture.avis, *([relecture.reste] if relecture.inconnus else [])]


def source_de(dossier: Path, chemins: Sequence[Path] = ()) -> sources.Source:
    """Ces `chemins` du dossier, ou tous. Un zip ou un dossier déposé seul lui donne son nom."""
    tous = sorted(dossier.iterdir())
    chemins = chemins or tous
    source = sources.ouvrir([dossier if len(chemins) > 1 else chemins[0]], ExitStack())[0]
    if len(chemins) > 1:
        tableaux = {chemin.name for chemin in tous if chemin not in chemins}
        fichiers = [fichier for fichier in source.fichiers if fichier.adresse not in tableaux]
        source = source._replace(fichiers=fichiers)
    return source._replace(chemin=_somme(dossier, chemins))


def _somme(dossier: Path, chemins: Sequence[Path]) -> str:
    """La même pour deux dépôts des mêmes fichiers : dans la page, ils n'ont pas de chemin."""
    somme = sha256()
    contenus = [contenu for chemin in chemins for contenu in (chemin, *chemin.rglob("*"))]
    for fichier in filter(Path.is_file, sorted(contenus)):
        somme.update(ascii(fichier.relative_to(dossier).parts).encode())
        with fichier.open("rb") as flux:
            while morceau := flux.read(MEGAOCTET):
                somme.update(morceau)
    return somme.hexdigest()[:16]
