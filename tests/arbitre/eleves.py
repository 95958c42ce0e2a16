"""Des programmes d'élèves : un juste, et un par bogue, qui n'en diffère que d'une méthode.

Ils n'empruntent rien au moteur ni à l'arbitre, sauf le dessin des cartes. Pour en voir un :

    python tests/arbitre/eleves.py couleur 1 | bataille arbitrer
"""

import random
import sys
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from bataille.affichage.dessin import cote_a_cote, dessiner

SIGLES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Joker"]
NOMS = [*SIGLES[:9], "Valet", "Dame", "Roi", "As"]
COULEURS = ["Pique", "Cœur", "Carreau", "Trèfle"]

# Chaque ramassage reçoit les poses, des couples (carte 1, carte 2), et la place du gagnant.
RAMASSAGES = {
    "naturel": lambda poses, g: [p[k] for p in reversed(poses) for k in (g, 1 - g)],
    "decroissant": lambda poses, g: sorted(sum(poses, ()), key=lambda carte: -carte[0]),
    "gagnant": lambda poses, g: [p[k] for k in (g, 1 - g) for p in poses],
    "perdant": lambda poses, g: [p[k] for k in (1 - g, g) for p in poses],
    "joueurs": lambda poses, g: [p[k] for k in (0, 1) for p in poses],
    "pose": lambda poses, g: list(sum(poses, ())),
    "hasard": lambda poses, g: list(sum(poses, ())),
    # Ceux-ci n'ont pas de nom dans `bataille`.
    "depile": lambda poses, g: list(reversed(sum(poses, ()))),
    "derniere_d_abord": lambda poses, g: list(sum([poses[-1], *poses[:-1]], ())),
    "croissant": lambda poses, g: sorted(sum(poses, ())),
}


@dataclass(frozen=True)
class Maniere:
    cartes: str = "dessin"  # ou ascii, phrase, sigles, deux_lignes, dessin_et_phrase
    cachees: str = "dos"  # ou visibles, absentes
    comptes: str = "apres"  # ou avant, pendant, chaque_pose, aucun
    annonces: bool = True
    ramassage: str = "naturel"
    penurie: str = "perd"
    jeu: int = 32
    max_plis: int = 1500


CHOIX = {
    "cartes": ["dessin", "ascii", "phrase", "sigles", "deux_lignes", "dessin_et_phrase"],
    "cachees": ["dos", "visibles", "absentes"],
    "comptes": ["apres", "avant", "pendant", "chaque_pose", "aucun"],
    "annonces": [True, False],
    "ramassage": list(RAMASSAGES),
    "penurie": ["perd", "nul", "derniere"],
    "jeu": [32, 52, 54],
}


def maniere_au_hasard(graine, **imposes):
    hasard = random.Random(f"manière {graine}")
    return replace(Maniere(**{nom: hasard.choice(c) for nom, c in CHOIX.items()}), **imposes)


def sigle(carte):
    return SIGLES[carte[0]] + ("" if carte[0] == 13 else "♠♥♦♣"[carte[1]])


def nom(carte):
    return "Joker" if carte[0] == 13 else f"{NOMS[carte[0]]} de {COULEURS[carte[1]]}"


@lru_cache(maxsize=None)
def dessin(pose, visible, ascii_seul=False):
    faces = [(SIGLES[i], "★" if i == 13 else "♠♥♦♣"[j]) for i, j in pose]
    return cote_a_cote([dessiner(*face, visible, ascii_seul) for face in faces])


class Juste:
    """`for ligne in programme` joue la partie et rend ce qu'elle affiche."""

    cachees = 1

    def __init__(self, graine, maniere=None):
        self.maniere = maniere or Maniere()
        self.hasard = random.Random(graine)
        premiere = 20 if self.maniere.jeu == 32 else 0
        cartes = [divmod(premiere + k, 4) for k in range(self.maniere.jeu)]
        self.hasard.shuffle(cartes)
        self.tas = [deque(cartes[0::2]), deque(cartes[1::2])]
        self.plis = self.poses = self.batailles = 0
        self.a_sec = self.finie = False
        self.premier_effet = None  # (pli, pose) où le bogue change la partie pour la première fois

    def __iter__(self):
        while all(self.tas) and not self.finie and self.plis < self.maniere.max_plis:
            self.plis += 1
            yield from self.jouer_pli()
        self.finie = self.finie or not all(self.tas)
        yield from self.conclure()

    def jouer_pli(self):
        yield from self.compter("avant")
        poses = []
        yield from self.poser(poses, -1)
        while (gagnant := self.comparer(*poses[-1])) is None:
            self.batailles += 1
            yield "Bataille !"
            if not self.joue_la_bataille():
                return
            for visible in [0] * self.cachees + [1]:
                if self.manque_de_cartes():
                    self.a_sec = True
                    if self.maniere.penurie != "derniere" or not any(self.tas):
                        self.finie = True
                        return
                yield from self.poser(poses, visible)
        self.ramasser(poses, gagnant)
        if self.maniere.annonces:
            yield from self.annoncer(gagnant, poses)
        yield from self.compter("apres", "chaque_pose")

    def poser(self, poses, visible):
        self.poses += 1
        pose = tuple(self.defiler(place, poses) for place in (0, 1))
        poses.append(pose)
        if visible != 0 or self.maniere.cachees == "visibles":
            yield from ["Cartes à gagner"] * (visible == 0)
            yield from self.montrer(pose, visible or 1)
        elif self.maniere.cachees == "dos":
            yield from self.montrer(pose, 0)
        yield from self.compter("pendant", "chaque_pose")

    def defiler(self, place, poses):
        return self.tas[place].popleft() if self.tas[place] else poses[-1][place]

    def montrer(self, pose, visible):
        cartes = self.maniere.cartes
        if cartes in ("dessin", "ascii", "dessin_et_phrase"):
            yield from dessin(pose, visible, cartes == "ascii")
        if visible == 0:
            yield "Chacun pose une carte face cachée."
        elif cartes.endswith("phrase"):
            yield f"{nom(pose[0])} contre {nom(pose[1])}"
        elif cartes == "sigles":
            yield f"{sigle(pose[0])} - {sigle(pose[1])}"
        elif cartes == "deux_lignes":
            yield from (f"Joueur {k} joue {nom(carte)}" for k, carte in enumerate(pose, start=1))

    def compter(self, *moments):
        if self.maniere.comptes in moments:
            yield f"Cartes: {len(self.tas[0]):<8}Cartes: {len(self.tas[1])}"

    def annoncer(self, gagnant, poses):
        yield f"Joueur {gagnant + 1} gagne"

    def conclure(self):
        if self.a_sec and self.maniere.penurie == "nul":
            yield "Partie nulle."
        else:
            yield f"Le joueur {1 + (len(self.tas[1]) > len(self.tas[0]))} remporte la partie !"

    def comparer(self, carte1, carte2):
        return None if carte1[0] == carte2[0] else int(carte2[0] > carte1[0])

    def joue_la_bataille(self):
        return True

    def manque_de_cartes(self):
        return not all(self.tas)

    def ranger(self, poses, gagnant):
        cartes = RAMASSAGES[self.maniere.ramassage](poses, gagnant)
        if self.maniere.ramassage == "hasard":
            self.hasard.shuffle(cartes)
        return list(dict.fromkeys(cartes)) if self.a_sec else cartes

    def ramasser(self, poses, gagnant):
        self.tas[gagnant].extend(self.ranger(poses, gagnant))

    def effet(self, condition=True):
        # Après une pénurie, tout est permis : il n'y a plus de bogue à trouver.
        if condition and not self.premier_effet and not self.a_sec:
            self.premier_effet = self.plis, self.poses


class Dessus(Juste):
    def ramasser(self, poses, gagnant):
        self.effet()
        self.tas[gagnant].extendleft(self.ranger(poses, gagnant))


class SansCarteCachee(Juste):
    cachees = 0

    def joue_la_bataille(self):
        self.effet()
        return True


class EgaliteJetee(Juste):
    def joue_la_bataille(self):
        self.effet()
        return False


class TapisNonVide(Juste):
    tapis = ()

    def ramasser(self, poses, gagnant):
        if len(poses) > 1:
            self.effet(self.tapis)
            poses = self.tapis = [*self.tapis, *poses]
        super().ramasser(poses, gagnant)


class CartesPerdues(Juste):
    def ramasser(self, poses, gagnant):
        self.effet(len(poses) > 1)
        super().ramasser(poses[-1:], gagnant)


class Couleur(Juste):
    def comparer(self, carte1, carte2):
        self.effet(carte1[0] == carte2[0])
        return int(carte2 > carte1)


class MauvaisGagnant(Juste):
    def comparer(self, carte1, carte2):
        self.effet(carte1[0] != carte2[0])
        return super().comparer(carte2, carte1)


class TasVide(Juste):
    def manque_de_cartes(self):
        self.effet(not all(self.tas))
        return False

    def defiler(self, place, poses):
        return self.tas[place].popleft()


class CarteDoublee(Juste):
    def ramasser(self, poses, gagnant):
        self.effet()
        super().ramasser([(poses[0][1], poses[0][1]), *poses[1:]], gagnant)


class BatailleUnique(Juste):
    def poser(self, poses, visible):
        self.relancee = bool(poses)
        return super().poser(poses, visible)

    def comparer(self, carte1, carte2):
        gagnant = super().comparer(carte1, carte2)
        self.effet(gagnant is None and self.relancee)
        return (gagnant or 0) if self.relancee else gagnant


# Les clés sont celles que l'arbitre donne aux causes.
FAUTIFS = {
    "dessus": Dessus,
    "sans_carte_cachee": SansCarteCachee,
    "egalite_jetee": EgaliteJetee,
    "tapis_non_vide": TapisNonVide,
    "cartes_perdues": CartesPerdues,
    "couleur": Couleur,
    "carte_doublee": CarteDoublee,
    "bataille_unique": BatailleUnique,
    "mauvais_gagnant": MauvaisGagnant,
    "tas_vide": TasVide,
}


def meneur(tas):
    return 1 + (len(tas[1]) > len(tas[0]))


# Ce qu'un programme peut écrire avant chaque pli, sans que ce soit une pose ni une annonce.
EN_PLUS = {
    "prochaine carte": lambda tas: [f"Prochaine carte du joueur 1 : {nom(tas[0][0])}"],
    "cartes du dessous": lambda tas: [f"Dessous : {nom(tas[0][-1])} et {nom(tas[1][-1])}"],
    "meilleures cartes": lambda tas: [
        f"L'atout de {qui} est {nom(max(cartes))}" for qui, cartes in zip(["Nord", "Sud"], tas)
    ],
    "aperçu dessiné": lambda tas: ["Au fond des tas :", *dessin((tas[0][-1], tas[1][-1]), -1)],
    "meneur": lambda tas: [f"Pour l'instant, le joueur {meneur(tas)} gagne."],
    "négation": lambda tas: [f"Aucune victoire pour le joueur {3 - meneur(tas)}"],
    "mains sous un titre": lambda tas: [
        ligne for k in (0, 1) for ligne in [f"Main du joueur {k + 1} :", *map(nom, tas[k])]
    ],
    "mains étiquetées": lambda tas: [f"J{k + 1} : {sigle(c)}" for k in (0, 1) for c in tas[k]],
}


def avec_en_plus(classe, titre):
    class Bavard(classe):
        def jouer_pli(self):
            yield from EN_PLUS[titre](self.tas)
            yield from super().jouer_pli()

    return Bavard


def transcrire(programme):
    """Les lignes qu'écrirait « python mon_jeu.py 2>&1 »."""
    lignes = []
    try:
        lignes.extend(programme)
    except IndexError as erreur:
        lignes += [
            "Traceback (most recent call last):",
            '  File "mon_jeu.py", line 40, in <module>',
            "    carte = tas.popleft()",
            f"IndexError: {erreur}",
        ]
    return lignes


def a_eu_le_temps(programme):
    """La partie a-t-elle duré deux tours des tas après le premier effet du bogue ?

    Un tour des tas fait poser toutes les cartes du jeu, soit un demi-jeu de poses.
    """
    if not programme.premier_effet or isinstance(programme, TasVide):  # un plantage est sans suite
        return bool(programme.premier_effet)
    return programme.poses - programme.premier_effet[1] >= programme.maniere.jeu


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    for ligne in FAUTIFS.get(sys.argv[1], Juste)(int(sys.argv[2])):
        print(ligne)
