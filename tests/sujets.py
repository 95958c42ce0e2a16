"""Des devoirs pour les tests : leurs réglages, leur dossier, leur corrigé."""

from bataille.devoir.corrige import corrige
from bataille.devoir.devoir import Devoir
from bataille.devoir.fichier_ini import lire_le_texte
from bataille.devoir.squelette import squelette
from bataille.devoir.sujet import ecrire_le_dossier, fichiers_du_sujet

# Le module d'un professeur : d'autres noms, une classe parente, et des maillons.
COURS = """\
class Maillon:
    def __init__(self, valeur, suivant=None):
        self.valeur, self.suivant = valeur, suivant


class Chaine:
    def __init__(self):
        self.premier, self.nombre = None, 0

    def vide(self):
        return self.premier is None

    def taille(self):
        return self.nombre

    def retirer(self):
        assert not self.vide(), "rien à retirer"
        valeur, self.premier = self.premier.valeur, self.premier.suivant
        self.nombre -= 1
        return valeur


class Pile(Chaine):
    def ajouter(self, valeur):
        self.premier = Maillon(valeur, self.premier)
        self.nombre += 1


class File(Chaine):
    def ajouter(self, valeur):
        maillon = Maillon(valeur)
        if self.vide():
            self.premier = maillon
        else:
            self.dernier.suivant = maillon
        self.dernier = maillon
        self.nombre += 1
"""
NOMS_DU_COURS = """
[noms]
empiler = ajouter
depiler = retirer
enfiler = ajouter
defiler = retirer
est_vide = vide
longueur = taille
"""


def devoir_de(reglages, fichiers=None):
    """Le devoir de ce texte INI, qui peut citer cours.py et ces fichiers."""
    return lire_le_texte(
        reglages, "devoir.ini", {"cours.py": COURS, **(fichiers or {})}.__getitem__
    )


def squelette_d_origine(nom, jeu="32"):
    return squelette(Devoir(jeu_impose=jeu))[nom]


def ecrire_le_sujet(dossier, devoir=None, corrige_inclus=False):
    devoir = devoir or Devoir()
    contenus = fichiers_du_sujet(devoir)
    if corrige_inclus:
        contenus.update({nom: texte.encode() for nom, texte in corrige(devoir).items()})
    ecrire_le_dossier(dossier, contenus)
    return dossier
