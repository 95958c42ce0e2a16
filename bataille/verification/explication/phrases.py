"""La phrase de chaque constat qui n'est pas une faute."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...outils.francais import accorder, lister, nombre
from ..constats import CLASSE_FOURNIE_FAUSSE, MODULE_FOURNI_EN_ECHEC, Constat
from ..execution.environnement_simule import sans_couleurs
from ..execution.mouvements import Echange
from ..options import Options
from ..source.lieux import Lieu
from .selon_le_devoir import avec_les_noms

_NOMS_CITES = 4
_QUESTION_MAX = 80  # en caractères : une invite peut être tout un menu
_A_L_ECRAN = {
    "gagnant": "les gagnants annoncés",
    "comptes": "les nombres de cartes",
    "cartes": "les dessins de Card",
}
CONTRE_LA_BOUCLE = (
    "Le tapis est toujours ramassé dans le même ordre. Pour en sortir, mélangez-le avec "
    "random.shuffle avant de l'enfiler."
)

# Entre accolades, les détails du constat.
_PHRASES = {
    "bilan": "Aucune faute en {parties} ({plis}, dont {batailles} avec bataille).",
    "bilan_de_l_ecran": "Aucune faute prouvée dans l'affichage de {parties}.",
    "sans_fin": "Mais le jeu tourne en rond dans {parties}.",
    "sans_fin_periodique": "Mais le jeu tourne en rond dans {parties} : l'une se répète tous les "
    "{periode} plis.",
    "sans_fin_a_l_ecran": "Mais le jeu peut tourner en rond.",
    # Ce qui reste à écrire.
    "a_ecrire": "À écrire d'abord : {nom}.",
    "definition_absente": "Il manque {nom} : écrivez sa définition, comme dans le sujet.",
    "methode_absente": "Il manque la méthode {methode} dans la classe {nom} : écrivez-la.",
    "doublon_vide": "{nom} est écrite deux fois, et Python ne garde que la dernière, qui est "
    "encore vide : retirez celle-ci.",
    "partie_ailleurs": "La partie est écrite dans un fichier importé : déplacez-la dans {fichier}.",
    "raise_oublie": "Retirez cette ligne, une fois votre code écrit.",
    "raise_rencontre": "À vous : écrivez ce code, à la place de cette ligne.",
    "bataille_jamais_appelee": "À vous : dans jouer_pli, appelez jouer_bataille à valeurs égales.",
    "partie_jamais_appelee": "Rien n'appelle {nom} : appelez-la à la fin de {fichier}.",
    # Ce qui empêche de conclure.
    "syntaxe": "Le programme a une erreur de syntaxe.",
    "empechee": "Le programme n'a pas pu être vérifié : {raison}.",
    "machine": "Le programme ne peut pas s'exécuter sur cette machine.",
    "trop_lent": "Le programme n'a pas pu être vérifié : il prend trop de temps.",
    "python_arrete": "Le programme n'a pas pu être vérifié : il a fait s'arrêter Python lui-même.",
    CLASSE_FOURNIE_FAUSSE: "Le code fourni est en faute, et vous n'y êtes pour rien : la classe "
    "{nom} de {fichier} ne fait pas ce que dit l'énoncé. Prévenez votre professeur.",
    MODULE_FOURNI_EN_ECHEC: "Le code fourni est en faute, et vous n'y êtes pour rien : importer "
    "{fichier} échoue à sa ligne {ligne}. Prévenez votre professeur.",
    "autre_jeu_peut_etre": "Les parties vérifiées ont {taille} cartes, et le devoir en demande "
    "{impose} : le vérificateur n'a pas vu le programme jouer avec ce jeu.",
    "aucune_partie": "Aucune partie n'a été reconnue, ni dans les variables, ni à l'écran.",
    "plus_de_deux_joueurs": "Ce jeu a plus de deux tas : seules les parties à deux joueurs sont "
    "jugées.",
    "appel_oublie": "Rien n'appelle {nom}() : ajoutez « {appel} » à la fin de {fichier}. Le "
    "vérificateur l'a fait pour vous.",
    "rien_n_est_appele": "Aucun pli n'est joué. Rien n'appelle {noms} : appelez celle qui joue, à "
    "la fin de {fichier}.",
    "aucun_pli_verifie": "Les tas sont distribués, mais aucun pli n'a pu être vérifié.",
    "meme_donne": "La donne est la même à chaque partie : mélangez le jeu, pour que d'autres "
    "parties puissent être vérifiées.",
    "donne_d_un_fichier": "La donne est toujours celle d'un fichier : le vérificateur l'a aussi "
    "mélangée lui-même.",
    "aucune_bataille": "Aucune bataille n'a pu être vérifiée.",
    "batailles_d_un_seul": "Les seules batailles vérifiées sont gagnées par le tas {joueur}.",
    "aucune_fin": "Aucune partie n'a pu être suivie jusqu'au bout.",
    "valeurs_inconnues": "Le vérificateur ne sait pas quelle valeur a chaque carte.",
    "cartes_inconnues": "Le vérificateur ne connaît pas la valeur des cartes {cartes}. Quand "
    "elles sont posées, il vérifie qu'aucune carte ne se perd, mais pas qui gagne.",
    "erreur_de_ce_python": "Une erreur, qui tient sans doute à ce Python, arrête le programme.",
    "arret_par_une_cellule": "Le programme s'arrête tôt, peut-être pour une cellule en échec.",
    "reponse_incertaine": "Le programme ne joue pas jusqu'au bout, peut-être parce que le "
    "vérificateur a répondu {reponse} à {question}.",
    "limite_basse": "Sa limite de {plis} arrête la plupart des parties : relevez-la.",
    "victoire_non_annoncee": "Rien n'annonce le résultat quand le tas {joueur} gagne.",
    "rien_n_est_affiche": "Le programme n'affiche rien, quand l'énoncé demande d'annoncer chaque "
    "pli, chaque bataille et la fin.",
    "ecran_insuffisant": "Cet affichage ne permet pas de conclure.",
    "ecran_inexplique": "L'affichage ne suit pas l'énoncé : une faute, ou une règle maison ? "
    "{resume}",
    # Pourquoi une étape n'a pas pu être essayée seule.
    "question": "Le programme pose une question à laquelle le vérificateur ne sait pas répondre.",
    "trop_long": "Une boucle for est trop longue.",
    "variable_globale": "Ce code emploie une variable qui n'existe que pendant la partie.",
    "tas_renvoyes": "jouer_pli renvoie des tas, au lieu de modifier ceux qu'elle reçoit.",
    "nom_change": "{nom} n'a plus le nom ou les paramètres du sujet : rendez-les-lui.",
    "card_modifiee": "La classe Card, VALEURS ou COULEURS n'est plus comme dans le sujet : "
    "recopiez-les.",
    "retrait_a_vide": "Ce code retire d'une pile ou d'une file vide : il lui faut la vôtre.",
    "sans_jouer_pli": "La partie n'appelle pas jouer_pli.",
    # Les remarques.
    "noms_changes": "Le sujet a été modifié ({noms}) : le programme est donc vérifié en entier, et "
    "non étape par étape.",
    "dessins_non_verifies": "Card n'est plus celle du sujet : ses dessins ne sont pas vérifiés.",
    "doublon": "{nom} est écrite deux fois, et Python ne garde que celle-ci.",
    "file_contournee": "Le jeu contourne la file, en touchant lui-même à son contenu : l'énoncé "
    "demande de jouer avec defiler() et de ramasser avec enfiler().",
    "jeu_non_verifie": "Le nombre de cartes du jeu n'a pas été vérifié.",
    "jeu_inhabituel": "Les joueurs reçoivent {gauche} et {droite} cartes : est-ce tout le jeu ?",
    "as_faible": "Règle maison : l'as vaut 1, quand l'énoncé en fait la plus forte carte.",
    "tas_remelanges": "Règle maison : les tas sont remélangés ou retournés en cours de partie.",
    "plusieurs_cachees": "Règle maison : {cachees} cartes face cachée par bataille, quand l'énoncé "
    "en demande une.",
    "penurie_permise": "Règle maison : un joueur qui manque de cartes en pleine bataille peut la "
    "gagner.",
    "programme_lent": "Le programme est lent : il n'a joué que {parties} au hasard.",
    "donnes_non_imposees": "Le vérificateur n'a pas pu imposer ses donnes : les fins rares ne sont "
    "pas vérifiées.",
    "limite": "Le programme s'arrête de lui-même vers {plis}, dans {parties}.",
    "parties_ecourtees": "Le vérificateur a écourté {parties}, dont la fin n'est pas vérifiée.",
    "fin_empechee": "L'exécution s'arrête, car {raison}.",
    "fin_question": "Une erreur suit cette réponse.",
    "fin_coupee": "Le vérificateur a arrêté une boucle trop longue.",
    "fin_boucle": "Quand les deux joueurs manquent de cartes à la fois, ce qui est très rare, "
    "cette boucle ne finit pas.",
    "fin_plantage": "Une erreur arrête le programme sur cette machine.",
    "resultat_non_annonce": "Le programme n'annonce pas le résultat de la partie.",
    "affichage_verifie": "À l'écran, le vérificateur n'a vérifié que {sortes}.",
    "affichage_non_verifie": "L'affichage n'a pas été vérifié.",
    "affichage_seul": "Seul l'affichage est jugé.",
    "aucun_pli": "Aucun pli n'a pu être vérifié.",
    "tas_introuvables": "Le vérificateur n'a pas trouvé deux tas qui se partagent un jeu.",
    "tas_non_confirmes": "Le vérificateur n'a pas su lire les tas : les cartes ne passent pas "
    "par {suites} comme par deux files. Il sait suivre une liste dont on retire la carte jouée, ou "
    "une file que deux fonctions modifient, la première carte entrée sortant la première.",
    "tas_mal_nommes": "{noms} ne désignent pas deux suites de cartes que l'on sache lire.",
    "cellule_en_echec": "Une cellule échoue ; les suivantes ont été exécutées.",
    "reponses": "Réponses données au programme :\n{dialogue}",
}
# Ce qui s'ajoute pour qui peut saisir une option : la phrase, l'option, et sa valeur.
_OPTIONS = {
    "plusieurs_cachees": (" Avec {}, ce serait une faute.", "cachees", 1),
    "reponse_incertaine": (" Donnez-lui vos réponses : {}.", "reponses", ""),
    "question": (" Donnez-lui vos réponses : {}.", "reponses", ""),
    "reponses": ("\nPour en imposer d'autres : {}.", "reponses", ""),
    "tas_introuvables": (" S'ils existent, nommez-les : {}.", "tas", ""),
}


def dire(constat: Constat, options: Options) -> str:
    """Sa phrase, sans ses lignes."""
    raison = constat.fin.raison if constat.fin else ""
    details = {"raison": raison or "il ne va pas jusqu'au bout", **_en_mots(constat.details)}
    phrase = avec_les_noms(_PHRASES[constat.cause], options.devoir.noms).format(**details)
    if constat.cause in _OPTIONS:
        phrase += options.proposer(*_OPTIONS[constat.cause])
    return phrase


def _en_mots(details: Mapping[str, Any]) -> dict[str, object]:
    ecritures = {
        "parties": lambda combien: accorder(combien, "partie"),
        "plis": lambda combien: accorder(combien, "pli"),
        "batailles": nombre,
        "noms": lister,
        "sortes": lambda sortes: lister([_A_L_ECRAN[sorte] for sorte in sortes]),
        "question": _citer_la_question,
        "reponse": _citer_la_reponse,
        "dialogue": _citer_le_dialogue,
        "cartes": _citer_des_noms,
        "suites": _citer_des_noms,
    }
    return {nom: ecritures.get(nom, str)(valeur) for nom, valeur in details.items()}


def _citer_des_noms(noms: Sequence[str]) -> str:
    cites = [f"« {nom} »" for nom in noms[:_NOMS_CITES]]
    return lister([*cites, "d'autres"] if len(noms) > _NOMS_CITES else cites)


def _citer_la_question(question: str) -> str:
    """Sans ses couleurs, et sur une seule ligne."""
    texte = " ".join(sans_couleurs(question).split()).strip(" :>")
    if len(texte) > _QUESTION_MAX:
        texte = f"…{texte[-_QUESTION_MAX:]}"
    return f"« {texte} »" if texte else "une question sans texte"


def _citer_la_reponse(reponse: str) -> str:
    return f"« {reponse} »" if reponse else "Entrée"


def _citer_le_dialogue(dialogue: Sequence[Echange]) -> str:
    """Une ligne par input, avec toutes ses réponses : il peut revenir à chaque pli."""
    par_lieu: dict[Lieu, list[Echange]] = {}
    for echange in dialogue:
        par_lieu.setdefault(echange.lieu, []).append(echange)
    lignes = []
    for echanges in par_lieu.values():
        reponses = [
            _citer_la_reponse(reponse) + (f" ({nombre(fois)} fois)" if fois > 1 else "")
            for reponse, fois in Counter(echange.reponse for echange in echanges).items()
        ]
        lignes.append(f"    à {_citer_la_question(echanges[0].question)} : {', '.join(reponses)}")
    return "\n".join(lignes)
