"""Le squelette complété comme le ferait un débutant, en tout ou en partie, puis retouché."""

import json
import re

from lanceur import RACINE
from sujets import squelette_d_origine

from bataille import verifier

_TITRE = r"(?m)^(?=# Étape \d)"
_PLI = """\
# Étape 4 : un pli


def jouer_pli(tas1, tas2):
    h1 = tas1.defiler()
    h2 = tas2.defiler()
    Card(h1[0], h1[1]).affiche_bataille(Card(h2[0], h2[1]))
    if h1[0] > h2[0]:
        print("Le pli est pour le premier joueur")
        tas1.enfiler(h1)
        tas1.enfiler(h2)
    elif h1[0] < h2[0]:
        print("Joueur 2 gagne")
        tas2.enfiler(h2)
        tas2.enfiler(h1)
    else:
        jouer_bataille(tas1, tas2, [h1, h2])
    print("Cartes :", tas1.longueur(), "et", tas2.longueur())


"""
_BATAILLE = """\
# Étape 5 : une bataille


def jouer_bataille(tas1, tas2, tapis):
    print("Bataille !")
    if conclure_a_court(tas1, tas2, tapis):
        return
    dos1, dos2 = tas1.defiler(), tas2.defiler()
    tapis.extend([dos1, dos2])
    Card(*dos1).affiche_bataille(Card(*dos2), visible=0)
    if conclure_a_court(tas1, tas2, tapis):  # de nouveau
        return
    x = tas1.defiler()
    y = tas2.defiler()
    tapis.append(x)
    tapis.append(y)
    Card(*x).affiche_bataille(Card(*y), visible=1)
    if x[0] > y[0]:
        prendre(1, tas1, tapis)
    elif x[0] < y[0]:
        prendre(2, tas2, tapis)
    else:
        jouer_bataille(tas1, tas2, tapis)


def conclure_a_court(tas1, tas2, tapis):
    if tas1.est_vide() and tas2.est_vide():
        return True
    if tas1.est_vide():
        prendre(2, tas2, tapis)  # à court
        return True
    if tas2.est_vide():
        prendre(1, tas1, tapis)  # à court
        return True
    return False


def prendre(joueur, tas, tapis):
    print("Joueur", joueur, "gagne")
    random.shuffle(tapis)
    for carte in tapis:
        tas.enfiler(carte)
"""


def _morceaux(jeu, principal):
    """Le début de jeu.py, ses cinq étapes, puis main.py."""
    return [*re.split(_TITRE, jeu), principal]


_VIDES = _morceaux(squelette_d_origine("jeu.py"), squelette_d_origine("main.py"))
_FAITS = _morceaux(
    *((RACINE / "exemples/corrige" / n).read_text("utf-8") for n in ("jeu.py", "main.py"))
)
_FAITS[4:6] = _PLI, _BATAILLE


def squelette(*retouches, faites="123456"):
    """Ses deux fichiers. Chaque retouche remplace un texte, qui n'y est qu'une fois."""
    morceaux = [(_FAITS if str(rang) in faites else _VIDES)[rang] for rang in range(7)]
    fichiers = {"jeu.py": "".join(morceaux[:6]), "main.py": morceaux[6]}
    for ancien, nouveau in retouches:
        assert "".join(fichiers.values()).count(ancien) == 1, ancien
        fichiers = {nom: texte.replace(ancien, nouveau) for nom, texte in fichiers.items()}
    return fichiers


def en_un_fichier(fichiers):
    return fichiers["jeu.py"] + re.sub("from jeu import .*", "", fichiers["main.py"])


def en_carnet(fichiers, *essais):
    """Une cellule par étape ; les `essais` sont d'autres cellules, avant la partie."""
    principal = re.sub("from jeu import .*", "", fichiers["main.py"])
    cellules = [*re.split(_TITRE, fichiers["jeu.py"]), *essais, principal]
    return json.dumps({"cells": [{"cell_type": "code", "source": une} for une in cellules]})


def juger(dossier, fichiers, **options):
    for nom, texte in fichiers.items():
        (dossier / nom).write_text(texte, "utf-8")
    return verifier(dossier, **{"parties": 4, **options})


def lettres(verification):
    """Une par étape : v (faite), x (fausse), - (à faire), ou . (non essayée)."""
    signes = {"faite": "v", "fausse": "x", "a_faire": "-", None: "."}
    return "".join(signes[etat] for etat in verification.etapes)
