"""Trois façons de compléter le squelette, et de quoi en faire des rendus et des copies."""

import ast
import builtins
import io
import keyword
import random
import re
from contextlib import ExitStack
from zipfile import ZIP_DEFLATED, ZipFile

from sujets import squelette_d_origine

from bataille.classe.archives import lister_le_dossier
from bataille.classe.classe import Classe
from bataille.classe.correction import Correction
from bataille.classe.listes import donner_la_liste
from bataille.classe.reception import Reception, fournir
from bataille.classe.sauvegarde import en_fichier
from bataille.classe.sauvegarde import ouvrir as ouvrir_la_classe
from bataille.classe.tri.sources import ouvrir
from bataille.classe.verifications import Verifications

PILE = """
class Pile:
    def __init__(self):
        self.contenu = []
    def est_vide(self):
        return self.contenu == []
    def empiler(self, element):
        self.contenu.append(element)
    def depiler(self):
        return self.contenu.pop()
"""
FILE = """
class File:
    def __init__(self):
        self.contenu = []
    def est_vide(self):
        return self.contenu == []
    def longueur(self):
        return len(self.contenu)
    def enfiler(self, element):
        self.contenu.append(element)
    def defiler(self):
        return self.contenu.pop(0)
"""
# Il n'y a guère qu'une façon de l'écrire : les trois groupes ont la même.
DISTRIBUTION = """
def creer_jeu():
    cartes = list(CARTES)
    random.shuffle(cartes)
    jeu = Pile()
    for carte in cartes:
        jeu.empiler(carte)
    return jeu

def distribuer(jeu):
    pile1 = Pile()
    pile2 = Pile()
    while not jeu.est_vide():
        pile1.empiler(jeu.depiler())
        pile2.empiler(jeu.depiler())
    return pile1, pile2

def en_file(pile):
    file = File()
    while not pile.est_vide():
        file.enfiler(pile.depiler())
    return file
"""
PLI = """
def jouer_pli(tas1, tas2):
    carte1 = tas1.defiler()
    carte2 = tas2.defiler()
    Card(*carte1).affiche_bataille(Card(*carte2))
    if carte1[0] > carte2[0]:
        tas1.enfiler(carte1)
        tas1.enfiler(carte2)
        print("Joueur 1 gagne")
    elif carte2[0] > carte1[0]:
        tas2.enfiler(carte2)
        tas2.enfiler(carte1)
        print("Joueur 2 gagne")
    else:
        jouer_bataille(tas1, tas2, [(carte1, carte2)])
    print("Cartes:", tas1.longueur(), "     Cartes:", tas2.longueur())
"""
BATAILLE = """
def jouer_bataille(tas1, tas2, tapis):
    while tapis[-1][0][0] == tapis[-1][1][0]:
        print("Bataille !")
        for visible in (0, 1):
            if tas1.est_vide() and tas2.est_vide():
                return
            if tas1.est_vide() or tas2.est_vide():
                return ramasser(tas1, tas2, tapis, tas2.est_vide())
            tapis.append((tas1.defiler(), tas2.defiler()))
            Card(*tapis[-1][0]).affiche_bataille(Card(*tapis[-1][1]), visible)
    ramasser(tas1, tas2, tapis, tapis[-1][0][0] > tapis[-1][1][0])

def ramasser(tas1, tas2, tapis, au_premier):
    print("Joueur", 1 if au_premier else 2, "gagne")
    for paire in reversed(tapis):
        for carte in paire if au_premier else reversed(paire):
            (tas1 if au_premier else tas2).enfiler(carte)
"""
BATAILLE_RECURSIVE = """
def jouer_bataille(tas1, tas2, tapis):
    print("Bataille !")
    poses = 0
    while poses < 2 and tas1.longueur() > 0 and tas2.longueur() > 0:
        a, b = tas1.defiler(), tas2.defiler()
        Card(a[0], a[1]).affiche_bataille(Card(b[0], b[1]), poses)
        tapis = [(a, b)] + tapis
        poses = poses + 1
    if poses == 2:
        ecart = a[0] - b[0]
    else:
        ecart = tas1.longueur() - tas2.longueur()
    if ecart > 0:
        print("Joueur 1 gagne")
        for a, b in tapis:
            tas1.enfiler(a)
            tas1.enfiler(b)
    elif ecart < 0:
        print("Joueur 2 gagne")
        for a, b in tapis:
            tas2.enfiler(b)
            tas2.enfiler(a)
    elif poses == 2:
        jouer_bataille(tas1, tas2, tapis)
"""
BATAILLE_EN_PILES = """
def jouer_bataille(tas1, tas2, tapis):
    mises = [Pile(), Pile()]
    mises[0].empiler(tapis[0][0])
    mises[1].empiler(tapis[0][1])
    gagnant = None
    cachee = True
    while gagnant is None:
        if cachee:
            print("Bataille !")
        if tas1.est_vide():
            if tas2.est_vide():
                return
            gagnant = 1
        elif tas2.est_vide():
            gagnant = 0
        else:
            carte1 = tas1.defiler()
            carte2 = tas2.defiler()
            mises[0].empiler(carte1)
            mises[1].empiler(carte2)
            Card(*carte1).affiche_bataille(Card(*carte2), int(not cachee))
            if not cachee and carte1[0] != carte2[0]:
                gagnant = int(carte2[0] > carte1[0])
            cachee = not cachee
    print("Joueur", gagnant + 1, "gagne")
    while not mises[0].est_vide():
        [tas1, tas2][gagnant].enfiler(mises[gagnant].depiler())
        [tas1, tas2][gagnant].enfiler(mises[1 - gagnant].depiler())
"""
PARTIE = """
plis = 0
while not tas1.est_vide() and not tas2.est_vide() and plis < MAX_PLIS:
    jouer_pli(tas1, tas2)
    plis += 1
if tas1.est_vide() == tas2.est_vide():
    print("Personne ne remporte la partie.")
else:
    print("Le joueur", 2 if tas1.est_vide() else 1, "remporte la partie.")
"""
ETAPES = [PILE, FILE, DISTRIBUTION, PLI, BATAILLE]
BATAILLES = [BATAILLE, BATAILLE_RECURSIVE, BATAILLE_EN_PILES]


def completer(*morceaux):
    """Le jeu.py du squelette, où ces morceaux remplacent les définitions du même nom."""
    jeu = squelette_d_origine("jeu.py")
    for morceau in morceaux:
        for debut in re.findall(r"(?m)^(?:class|def) \w+\b", morceau):
            jeu = re.sub(rf"(?m)^{debut}\b.*\n(?: .*\n|\n)*", "", jeu)
        jeu += morceau
    return jeu


def programme(bataille=BATAILLE):
    principal = re.sub(r"raise NotImplementedError.*", PARTIE, squelette_d_origine("main.py"))
    return {"jeu.py": completer(*ETAPES[:-1], bataille), "main.py": principal}


def deguiser(code):
    """Une copie : autres noms, autres textes, sans commentaires, les fonctions à l'envers."""
    arbre = ast.parse(code)
    gardes = {*dir(builtins), *dir(list), *dir(str), *keyword.kwlist, "random", "shuffle"}
    for noeud in ast.walk(arbre):
        if isinstance(noeud, ast.Constant) and isinstance(noeud.value, str):
            noeud.value = noeud.value.upper()
        for champ in ("id", "arg", "attr", "name"):
            nom = getattr(noeud, champ, None)
            if isinstance(nom, str) and nom not in gardes and nom != "*":
                setattr(noeud, champ, f"mon_{nom[::-1]}")
        if isinstance(noeud, (ast.Module, ast.ClassDef)):
            rangs = [n for n, d in enumerate(noeud.body) if isinstance(d, ast.FunctionDef)]
            for rang, fonction in zip(rangs, [noeud.body[n] for n in reversed(rangs)]):
                noeud.body[rang] = fonction
    return ast.unparse(arbre)


def zipper(fichiers):
    contenu = io.BytesIO()
    with ZipFile(contenu, "w", ZIP_DEFLATED) as archive:
        for nom, texte in fichiers.items():
            archive.writestr(nom, texte)
    return contenu.getvalue()


def ecrire(dossier, fichiers):
    for nom, texte in fichiers.items():
        (dossier / nom).parent.mkdir(parents=True, exist_ok=True)
        (dossier / nom).write_bytes(texte if isinstance(texte, bytes) else texte.encode())
    return dossier


def ranger(dossier, fichiers):
    return {f"{dossier}/{nom}": texte for nom, texte in fichiers.items()}


def pdf(*pages):
    """Un PDF minimal ; chaque page est une liste de lignes."""
    police = (
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    )
    enfants = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objets = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{enfants}]>>",
    ]
    for lignes in pages:
        flux = "BT /F 12 Tf 50 800 Td " + "".join(f"({x}) Tj 0 -20 Td " for x in lignes) + "ET"
        objets += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{police}"
            f"/Contents {len(objets) + 2} 0 R>>",
            f"<</Length {len(flux)}>>\nstream\n{flux}\nendstream",
        ]
    texte, table = "%PDF-1.4\n", f"xref\n0 {len(objets) + 1}\n0000000000 65535 f \n"
    for numero, objet in enumerate(objets, start=1):
        table += f"{len(texte):010} 00000 n \n"
        texte += f"{numero} 0 obj\n{objet}\nendobj\n"
    fin = f"trailer<</Size {len(objets) + 1}/Root 1 0 R>>\nstartxref\n{len(texte)}\n%%EOF"
    return (texte + table + fin).encode("cp1252")


def recit(graine, lignes=10):
    """Des lignes de texte, qui ne ressemblent pas à celles d'une autre graine."""
    hasard = random.Random(graine)
    mots = re.findall(r"\w+", "nous avons mis une pile puis la file dans ce tas sans trop voir")
    return [" ".join(hasard.choices(mots, k=14)) + "." for _ in range(lignes)]


def chiffrer(contenu, mot_de_passe, algorithme="AES-256"):
    from pypdf import PdfWriter

    plume, sortie = PdfWriter(clone_from=io.BytesIO(contenu)), io.BytesIO()
    plume.encrypt(mot_de_passe, "celui de l'auteur", algorithm=algorithme)
    plume.write(sortie)
    return sortie.getvalue()


def recevoir(classe, *chemins, reponse=""):
    """Fait entrer ces zips ou ces dossiers dans la classe, et rend ce qu'il faut en dire."""
    reception = Reception(classe, reponse)
    with ExitStack() as ouverts:
        reception.recevoir(ouvrir(chemins, ouverts))
        # Les zips vont être fermés, et le test peut récrire ses fichiers.
        classe.contenus.update(ouvrir_la_classe(en_fichier(classe), "classe").contenus)
    return reception.avis


def former_la_classe(dossier, fichiers, eleves=(), fournis=None):
    """La classe qui a cette liste, et ces rendus, écrits dans `dossier/rendus`."""
    classe = Classe()
    if fournis:
        fournir(classe, lister_le_dossier(ecrire(dossier / "modele", fournis)))
    if eleves:
        donner_la_liste(classe, eleves)
    recevoir(classe, ecrire(dossier / "rendus", fichiers))
    return classe


def examiner(classe):
    """Sa correction. Les PDF sont lus, mais aucun programme n'est exécuté."""
    verifications = Verifications(classe)
    for cle, document in verifications.a_lire().items():
        classe.resultats[cle] = document.lire()
    return Correction(verifications)


def corriger(dossier, fichiers, eleves=(), fournis=None):
    """La correction de ces rendus, et leurs examens par nom. Aucun programme n'est exécuté."""
    correction = examiner(former_la_classe(dossier, fichiers, eleves, fournis))
    return correction, {examen.nom: examen for examen in correction.examens.values()}


def eleve(classe, nom):
    """Celui de ce nom, suivi de son numéro s'il a un homonyme."""
    (trouve,) = [eleve for eleve in classe.eleves if classe.nom_de(eleve) == nom]
    return trouve


def rendu(classe, nom):
    """Celui de ce nom, parmi ceux qui ne sont pas mis de côté."""
    (trouve,) = [rendu for rendu in classe.rendus_actifs if rendu.nom == nom]
    return trouve
