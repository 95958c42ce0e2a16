"""Vérifier un programme pour un autre devoir que celui d'origine."""

import re

from sujets import NOMS_DU_COURS

from bataille.devoir.corrige import corrige
from bataille.verification.lancement import conduire
from bataille.verification.options import Options

# Par jeu de noms, sa section des réglages.
NOMS = {
    "nôtres": "",
    "communs": NOMS_DU_COURS,
    "listes": "[noms]\nempiler = push\ndepiler = pop\nenfiler = append\ndefiler = pop\n"
    "est_vide = is_empty\nlongueur = __len__\n",
    "accents": "[noms]\nempiler = déposer\ndepiler = dépiler\nenfiler = insérer\n"
    "defiler = défiler\nest_vide = épuisée\nlongueur = nombre_d_éléments\n",
}


def renommer(texte, noms):
    """Ce code, avec les noms de méthodes d'un devoir."""
    if noms.longueur == "__len__":
        texte = re.sub(r"([\w.\[\]]+)\.longueur\(\)", r"len(\1)", texte)
    return re.sub(rf"\b({'|'.join(noms._fields)})\b", lambda nom: getattr(noms, nom[1]), texte)


def retoucher(fichiers, *retouches):
    """Chaque retouche remplace un texte partout où il est."""
    for ancien, nouveau in retouches:
        assert any(ancien in texte for texte in fichiers.values()), ancien
        fichiers = {nom: texte.replace(ancien, nouveau) for nom, texte in fichiers.items()}
    return fichiers


def juger_pour(devoir, dossier, fichiers=None, **options):
    """La vérification de ces fichiers ou, sans eux, du corrigé."""
    for nom, texte in (corrige(devoir) if fichiers is None else fichiers).items():
        (dossier / nom).write_bytes(texte.encode())
    return conduire(dossier, Options(devoir=devoir, **{"parties": 4, **options}))


def ligne_citee(verification):
    faute = verification.fautes[0]
    return verification.sources[faute.fichier].split("\n")[faute.ligne - 1]
