"""Franchir les étapes dans l'ordre. Les plis y sont jugés comme ceux de tout programme."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import PurePosixPath

from ..examen import Examen
from ..execution.parties import Parties
from ..execution.sous_processus import Avancement
from ..execution.structures import Structure
from ..explication.redaction import rediger_la_structure
from ..options import Options
from ..resultat import ETAPES, Faute, Verification, verification_vierge
from ..source.lieux import Lieu, citer
from ..source.programme import A_ECRIRE, Programme
from ..source.syntaxe import nom_de
from .distribution import Distribution
from .squelette import Obstacle, Squelette

_METHODES = {
    "Pile": ("empiler", "depiler", "est_vide"),
    "File": ("enfiler", "defiler", "est_vide", "longueur"),
}
# Il tient lieu de main.py aux étapes 4 et 5. À l'étape 4, ses six plis n'ont pas d'égalité.
_PILOTE = """\
import random, jeu
cartes = list(jeu.CARTES)
random.shuffle(cartes)
while {etape} == 4 and any(a[0] == b[0] for a, b in zip(cartes[:12:2], cartes[1::2])):
    random.shuffle(cartes)
tas1, tas2 = jeu.File(), jeu.File()
for carte1, carte2 in zip(cartes[::2], cartes[1::2]):
    tas1.{ajouter}(carte1)
    tas2.{ajouter}(carte2)
for _ in range(6 if {etape} == 4 else 60):
    if not (tas1.{est_vide}() or tas2.{est_vide}()):
        jeu.jouer_pli(tas1, tas2)
"""


def examiner_le_squelette(
    programme: Programme, options: Options, suivre: Avancement
) -> Verification:
    principal = str(PurePosixPath(programme.principal).with_name("main.py"))
    if programme.principal == programme.module("jeu") and principal in programme.sources:
        programme = programme._replace(principal=principal)
    try:
        return _Parcours(programme, options._replace(du_sujet=True), suivre).franchir()
    except Obstacle as obstacle:
        vierge, quoi = verification_vierge(programme), obstacle.quoi
        if isinstance(quoi, Faute):
            return _a_l_etape(replace(vierge, fautes=[quoi]), obstacle.etape)
        return _a_l_etape(
            replace(vierge, resume=obstacle.resume, remarques=[quoi], arrets=obstacle.lieux),
            obstacle.etape,
        )


def _a_l_etape(verification: Verification, etape: int) -> Verification:
    titre = f"l'étape {etape} sur {len(ETAPES)}, {ETAPES[etape - 1]}"
    verdict, resume = "incomplete", f"Vous en êtes à {titre}. {verification.resume}".strip()
    if verification.fautes:
        verdict, resume = "fautive", f"À corriger à {titre} : {verification.fautes[0].resume}"
    enonce = dict(verification.enonce)
    for rang, exigence in enumerate(("pile", "file"), start=1):
        if etape == rang and verification.fautes:
            enonce[exigence] = False
        elif etape > rang and not enonce[exigence] and not verification.methode:
            enonce[exigence] = True  # écrite et juste, même si rien ne s'en sert encore
    return replace(verification, verdict=verdict, resume=resume, enonce=enonce, etape=etape)


class _Parcours:
    def __init__(self, programme: Programme, options: Options, suivre: Avancement) -> None:
        self._programme, self._options, self._suivre = programme, options, suivre
        self._squelette = Squelette(programme)
        self._structures: dict[str, Structure] = {}

    def franchir(self) -> Verification:
        """La vérification du programme entier ; lève `Obstacle` s'il est trop tôt pour elle."""
        programme = self._programme
        self._essayer_les_trois_premieres()
        lignes = programme.sources[programme.principal].rstrip().split("\n")
        a_ecrire = [rang for rang, ligne in enumerate(lignes, 1) if A_ECRIRE.search(ligne)]
        entiere = None
        if any(nom_de(noeud) == "jouer_pli" for _fichier, noeud in programme.noeuds()):
            entiere = Examen(programme, self._options, self._suivre).mener()
            if entiere.verdict in ("correcte", "infinie"):
                return entiere
        if fausse := self._jouer(4) or self._jouer(5, fini=bool(entiere)):
            return fausse
        lieu = Lieu(programme.principal, [*a_ecrire, len(lignes)][0])
        if not entiere:
            raise self._squelette.a_ecrire(6, lieu, "la partie")
        if a_ecrire and lieu in entiere.arrets:
            raise self._squelette.raise_oublie(6, lieu)
        dans_le_jeu = any(faute.fichier == self._squelette.fichier for faute in entiere.fautes[:1])
        return _a_l_etape(entiere, 5 if dans_le_jeu else 6)

    def _avec(self, pilote: str) -> Programme:
        """Le programme, où ce code remplace main.py."""
        nom = str(PurePosixPath(self._squelette.fichier).with_name("<sujet>"))
        sources = {**self._programme.sources, nom: pilote}
        return self._programme._replace(sources=sources, principal=nom)

    def _essayer_les_trois_premieres(self) -> None:
        parties = Parties(self._avec("import jeu"), self._options, self._suivre)
        obstacles: list[Obstacle] = []

        def ensuite() -> None:
            self._structures = {structure.nom: structure for structure in parties.structures}
            try:
                if jeu := sys.modules.get("jeu"):
                    self._essayer_la_structure(1, "Pile", jeu)
                    self._essayer_la_structure(2, "File", jeu)
                    if not hasattr(jeu, "CARTES"):
                        raise Obstacle(3, f"Il manque CARTES dans {self._squelette.fichier}.")
                    Distribution(jeu, self._structures).essayer(self._squelette, parties.executeur)
            except Obstacle as obstacle:
                obstacles.append(obstacle)

        fin = parties.essayer_les_structures(ensuite).fin
        if not (self._structures or obstacles) or fin.erreur:
            raise self._squelette.arret(self._squelette.etape_de(fin.appels), fin)
        if obstacles:
            raise obstacles[-1]

    def _essayer_la_structure(self, etape: int, nom: str, jeu: object) -> None:
        self._squelette.exiger(nom)
        if not (nom in self._structures and hasattr(jeu, nom)):
            raise Obstacle(etape, f"{self._squelette.fichier} doit définir {nom}, ou l'importer.")
        structure = self._structures[nom]
        for attendue, trouvee in zip(_METHODES[nom], structure.methodes):
            if not trouvee:
                resume = f"Il manque la méthode {attendue} dans la classe {nom}."
                texte = "Son def doit être indenté sous cette ligne, comme ceux des autres."
                ligne = citer(self._programme.sources, structure.lieu)
                raise Obstacle(etape, f"{texte}\n{ligne}", [structure.lieu], resume)
        if structure.ecart:
            raise Obstacle(etape, rediger_la_structure(structure, self._programme))
        if structure.fin.genre != "normale":
            raise self._squelette.arret(etape, structure.fin, self._squelette.lignes(nom))

    def _jouer(self, etape: int, fini: bool = False) -> Verification | None:
        """La vérification de `jouer_pli` seule, si elle est fausse à cette étape.

        Quand la partie est déjà écrite (`fini`), un appel qui manque est une faute.
        """
        self._squelette.exiger("jouer_pli")
        pilote = _PILOTE.format(etape=etape, **self._structures["File"].methodes._asdict())
        options = self._options._replace(parties=6, tas=("tas1", "tas2"), commande="")
        examen = Examen(self._avec(pilote), options, self._suivre)
        essai = examen.mener(en_entier=False, choisir=etape == 5)
        if not essai.fautes:
            return None
        remarques = []
        if etape == 5 and self._squelette.definit("jouer_bataille"):
            self._squelette.exiger("jouer_bataille")
            if not self._squelette.est_appelee("jouer_bataille"):
                lieu = self._squelette.lignes("jouer_pli")[0]
                texte = "À vous : dans jouer_pli, appelez jouer_bataille en cas d'égalité."
                remarques.append(f"{texte}\n{citer(self._programme.sources, lieu)}")
                if not fini:
                    raise Obstacle(5, remarques[0], [lieu])
        faute, vierge = essai.fautes[0], verification_vierge(self._programme)
        if "NotImplementedError" in faute.resume and faute.fichier and faute.ligne:
            raise self._squelette.raise_oublie(etape, Lieu(faute.fichier, faute.ligne))
        connu = {champ: getattr(vierge, champ) for champ in ("principal", "enonce", "sources")}
        return _a_l_etape(replace(essai, remarques=remarques, arrets=(), **connu), etape)
