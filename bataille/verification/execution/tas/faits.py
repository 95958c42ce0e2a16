"""Ce qui est constaté à la première contradiction d'une partie."""

from typing import NamedTuple


class Faits(NamedTuple):
    donne_fausse: bool = False
    affichage: str = ""  # ce qui est faux à l'écran : "gagnant", "comptes" ou "cartes"
    fin: str = ""  # si le programme s'arrête là : "normale", "plantage" ou "boucle"
    exception: str = ""
    sur_le_vide: bool = False  # un tas est vide, et l'erreur est de celles que cela provoque
    dues: int = 0  # les cartes que chacun devait poser
    jouees: int = 0
    cachees: int = 1  # par bataille, dans ce programme
    cachees_fausses: bool = False
    inegales: bool = False  # les joueurs n'ont pas posé autant de cartes l'un que l'autre
    jamais_ramasse: bool = False
    intrus: bool = False
    pas_du_dessus: bool = False  # une carte est prise ailleurs
    restee: bool = False  # un tas n'a perdu aucune carte
    en_trop: bool = False
    anciennes: bool = False  # parmi celles en trop, des cartes qui n'étaient pas de ce pli
    perdues: bool = False
    egalites_perdues: bool = False  # et ce sont exactement les paires à égalité
    sur_le_dessus: bool = False
    desordre: bool = False  # les cartes non jouées ont changé de place
    rendues: bool = False  # chacun a retrouvé les siennes
    a_court: bool = False  # le tapis va au joueur qui manquait de cartes
    # D'après toutes les parties :
    memes_valeurs: bool = False  # seules quelques paires de valeurs sont mal départagées
    selon_la_couleur: bool = False
