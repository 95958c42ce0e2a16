"""Un élève dans la page, sans navigateur : ses fichiers, ses dépôts, son zip."""

import json
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from classe.groupes import BATAILLE, DISTRIBUTION, FILE, PILE, PLI, completer, ecrire, programme

from bataille.page.api import repondre

LEA, HUGO = "Léa Martin", "Hugo Petit"
MOITIE_DE_LEA = {"jeu.py": completer(PILE, FILE)}
MOITIE_D_HUGO = {**programme(), "jeu.py": completer(DISTRIBUTION, PLI, BATAILLE)}


class Refus(Exception):
    pass


def demander(question, *valeurs):
    reponse = json.loads(repondre(question, json.dumps(valeurs), print))
    if isinstance(reponse, dict) and "refus" in reponse:
        raise Refus(reponse["refus"])
    return reponse


def ouvrir(contenus):
    with TemporaryDirectory() as dossier:
        return demander("ouvrir", str(ecrire(Path(dossier), contenus)))


class Eleve:
    def __init__(self, nom=None, *partenaires, reglages=""):
        self.fiche = nom and {"eleve": nom, "partenaires": list(partenaires), "auteurs": {}}
        self.fichiers, self.reglages = [], reglages

    def demander(self, question, *valeurs):
        travail = {"fichiers": self.fichiers, "fiche": self.fiche, "jeu": "32"}
        return demander(question, {**travail, "reglages": self.reglages}, *valeurs)

    def commencer(self, textes=None):
        self.fichiers = self.demander("depart")
        return self.ecrire(textes or {})

    def ecrire(self, textes, date=0):
        fichiers = {fichier["nom"]: fichier for fichier in self.fichiers}
        fichiers.update({nom: {"nom": nom, "texte": t, "date": date} for nom, t in textes.items()})
        self.fichiers = list(fichiers.values())
        return self

    @property
    def textes(self):
        """Par nom ; les octets, pour un fichier qui ne se lit pas."""
        return {
            f["nom"]: f["texte"] if "texte" in f else b64decode(f["octets"]) for f in self.fichiers
        }

    def trouver(self, nom):
        return next(fichier for fichier in self.fichiers if fichier["nom"] == nom)

    def deposer(self, contenus, *libelles, **reponses):
        """Choisit tour à tour les boutons qui commencent ainsi ; rend la dernière réponse."""
        return self.recevoir(ouvrir(contenus), *libelles, **reponses)

    def se_presenter(self, fiche, *libelles):
        return self.recevoir(fiche, *libelles, question="changer_de_fiche")

    def recevoir(self, recus, *libelles, question="recevoir", **reponses):
        suite = self.demander(question, recus, reponses)
        for libelle in libelles:
            (choix,) = [un for un in suite["choix"] if un["libelle"].startswith(libelle)]
            reponses.update(choix["reponse"])
            suite = self.demander(question, recus, reponses)
        if "annonce" in suite:
            self.fiche = suite["fiche"]
            self.fichiers = (suite["projet"] or {}).get("fichiers", self.fichiers)
        return suite

    def zip(self):
        fichier = self.demander("exporter", None)
        return {fichier["nom"]: b64decode(fichier["octets"])}


def libelles(suite):
    return [choix["libelle"] for choix in suite["choix"]]
