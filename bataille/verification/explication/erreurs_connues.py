"""Les erreurs de Python que l'on sait expliquer : comment reconnaître chacune, et quoi en dire."""

from __future__ import annotations

import sys
from typing import NamedTuple

from .origine_des_erreurs import appels, cartes, classes, modules, noms, structures
from .origine_des_erreurs.conditions import avant_python, si_la_ligne_contient, toujours
from .origine_des_erreurs.contexte import Recherche


class ErreurConnue(NamedTuple):
    motif: str  # cherché dans « Exception: message » ; ce qu'il capture devient {nom}
    texte: str
    chercher: Recherche = toujours  # elle confirme l'explication, et fournit {mot} et {classe}
    machine: bool = False  # l'erreur tient à ce Python, et non à l'élève


_SYNTAXE = "^(?:Syntax|Indentation|Tab)Error"
_INCONNU = r"^NameError: name '(\w+)'"
_SANS_ATTRIBUT = r"^AttributeError: .* has no attribute '(\w+)'"
_DANS_UNE_STRUCTURE = r"'(?:Pile|File)' object has no attribute '(\w+)'"
_VERSION = "Python {}.{}".format(*sys.version_info)
_RECENT = f"Cette écriture demande un Python plus récent que celui du vérificateur, {_VERSION}."
_WINDOWS = "Cette ligne demande Windows, ou un réglage que cette machine n'a pas."
_ANCIEN = f"Cette écriture n'est plus permise par le Python du vérificateur, {_VERSION}."

# Ce que l'on cherche dans la ligne d'une erreur de syntaxe.
_ESPACE_INSECABLE = "^[^'\"#]*[\u00a0\u202f]"  # avant tout texte ou commentaire
_GUILLEMET_COURBE = (
    "^[^'\"#]*[‘’“”«»]"  # il ouvre un texte
    "|^[^'\"]*['\"][^'\"]*[’”][^'\"]*$"  # il ferme un texte qu'ouvre un guillemet droit
)
_GUILLEMET_REPRIS = r"""f(["'])(?:(?!\1).)*{[^}]*\1"""  # f"{carte["valeur"]}"
_EGAL_DANS_UN_TEST = (
    r"^\s*(?:if|elif|while)\b[^(]*(?:\([^()]*\)[^(]*)*(?<![=!<>:])=(?!=)"  # if f(x) = y
    r"|^\s*(?:if|elif|while) *\([^()=]*(?<![!<>:])=(?!=)"  # if (x = y)
)

# La première qui s'applique l'emporte : pour une même erreur, la plus précise vient d'abord.
ERREURS_CONNUES = (
    # La syntaxe
    ErreurConnue(
        _SYNTAXE,
        "Cette ligne contient une espace insécable, venue d'un copier-coller : elle ne se voit "
        "pas. Retapez ses espaces.",
        si_la_ligne_contient(_ESPACE_INSECABLE),
    ),
    ErreurConnue(
        _SYNTAXE,
        "Cette ligne contient un guillemet courbe, venu d'un traitement de texte : retapez-le, ' "
        'ou ".',
        si_la_ligne_contient(_GUILLEMET_COURBE),
    ),
    ErreurConnue(
        "^TabError",
        "L'indentation mêle des tabulations et des espaces : n'employez que des espaces.",
    ),
    ErreurConnue(
        "expected an indented block",
        "Après une ligne qui finit par « : », la suivante doit être indentée. Pour un bloc vide, "
        "écrivez pass.",
    ),
    ErreurConnue(
        "^IndentationError",
        "L'indentation de cette ligne ne correspond à aucun bloc : alignez-la sur ses voisines.",
    ),
    ErreurConnue(
        _SYNTAXE,
        _RECENT,
        avant_python((3, 10), si_la_ligne_contient(r"^\s*match .*:\s*$")),
        machine=True,
    ),
    ErreurConnue(
        _SYNTAXE,
        f"Dans une f-string, {_VERSION} ne permet pas de reprendre entre accolades le guillemet "
        "qui l'ouvre : alternez ' et \".",
        avant_python((3, 12), si_la_ligne_contient(_GUILLEMET_REPRIS)),
        machine=True,
    ),
    ErreurConnue(
        _SYNTAXE,
        "Pour comparer, écrivez == : un seul = affecte une variable.",
        si_la_ligne_contient(_EGAL_DANS_UN_TEST),
    ),
    ErreurConnue(
        _SYNTAXE,
        "Il manque « : » à la fin de cette ligne.",
        si_la_ligne_contient(r"^\s*(?:if|elif|else|for|while|def|class)\b[^:]*$"),
    ),
    ErreurConnue(
        "Missing parentheses in call to 'print'",
        "print est une fonction : écrivez print(…), avec des parenthèses.",
    ),
    ErreurConnue(
        "unterminated|EOL while|EOF while scanning",
        "Un texte n'est pas refermé. S'il contient une apostrophe, entourez-le de \" \".",
    ),
    ErreurConnue(
        "never closed|unmatched|does not match|unexpected EOF",
        "Les parenthèses et les crochets ne se referment pas comme ils s'ouvrent : comptez-les.",
    ),
    ErreurConnue(
        r"'(\w+)' (?:outside|not properly in)",
        "Ce {nom} est hors de sa fonction ou de sa boucle : vérifiez son indentation.",
    ),
    ErreurConnue(
        _SYNTAXE,
        f"{_VERSION} ne comprend pas cette ligne. Cherchez, ici ou juste avant, une parenthèse, "
        "une virgule ou un guillemet oublié.",
    ),
    # Les importations
    ErreurConnue(
        "attempted relative import",
        "Le point de cette importation ne vaut que dans un paquet, et ce fichier est lancé seul. "
        "Pour importer un fichier du même dossier, écrivez son nom sans point : from jeu import …",
    ),
    ErreurConnue(
        "^(?:Attribute|Import|Type)Error",
        "Votre fichier {mot} porte le nom d'un module de Python, et se charge à sa place. "
        "Renommez-le.",
        modules.module_masque,
    ),
    ErreurConnue(
        "circular import|partially initialized|^NameError|^ImportError",
        "{mot} s'importent l'un l'autre : l'un des deux n'est pas fini quand l'autre s'en sert. "
        "Seul le programme principal doit importer l'autre.",
        modules.importation_circulaire,
    ),
    ErreurConnue(
        r"No module named '(\w+)'",
        "Il n'y a pas de module {nom}. Vouliez-vous écrire {mot} ? Les majuscules comptent.",
        modules.module_proche,
    ),
    ErreurConnue(
        r"No module named '(\w+)'",
        "Python ne cherche pas {nom} dans {mot} : mettez ce fichier à côté du programme principal.",
        modules.module_ailleurs,
        machine=True,
    ),
    ErreurConnue(
        r"No module named '(\w+)\.py'", "On importe un fichier sans son « .py » : import {nom}."
    ),
    ErreurConnue(
        r"cannot import name '(\w+)'",
        "Ce fichier ne définit pas {nom}. Vouliez-vous écrire {mot} ?",
        noms.attribut_proche,
    ),
    ErreurConnue(
        r"cannot import name '(\w+)' from '(?:typing|itertools|functools|enum|math)'",
        _RECENT,
        machine=True,
    ),
    ErreurConnue(
        r"cannot import name '(\w+)'",
        "Ce fichier ne définit pas {nom} : vérifiez son nom, et qu'il est écrit contre la marge.",
    ),
    # Ce qui tient à la version de Python, ou à la machine
    ErreurConnue(
        r"'type' object is not subscriptable", _RECENT, avant_python((3, 9)), machine=True
    ),
    ErreurConnue(
        r"operand type\(s\) for \|: '(?:type|types\.\w+)'",
        _RECENT,
        avant_python((3, 10)),
        machine=True,
    ),
    ErreurConnue(
        r"'str' object has no attribute 'remove(?:pre|suf)fix'|zip\(\) takes no keyword",
        _RECENT,
        machine=True,
    ),
    ErreurConnue(
        r"Population must be a sequence|module 'time' has no attribute 'clock'"
        r"|shuffle\(\) takes 2 positional",
        _ANCIEN,
        machine=True,
    ),
    ErreurConnue(
        "^TypeError: 'float' object cannot",
        _ANCIEN,
        si_la_ligne_contient("rand(?:int|range)"),
        machine=True,
    ),
    ErreurConnue(
        r"(?i)module '\w+' has no attribute '(?:windll|startfile|getwindows)|name 'windll'",
        _WINDOWS,
        machine=True,
    ),
    ErreurConnue("^KeyError", _WINDOWS, si_la_ligne_contient("environ"), machine=True),
    # Les listes, les piles et les files
    ErreurConnue(
        _SANS_ATTRIBUT + "|^TypeError",
        "Affecter self ne change pas l'objet : ce que vous y mettez disparaît à la fin de "
        "__init__. Gardez la liste dans un attribut, self.contenu = [], et employez self.contenu "
        "dans les autres méthodes.",
        structures.self_affecte,
    ),
    ErreurConnue(
        r"'list' object has no attribute '(\w+)'",
        "Cet objet est une liste, et non une Pile ou une File : au lieu de {nom}, écrivez {mot}. "
        "S'il devait être une Pile ou une File, corrigez plutôt la ligne qui le crée.",
        structures.methode_sur_une_liste,
    ),
    ErreurConnue(
        r"'(?:Pile|File)' object has no attribute '(append|pop)'",
        "Cet objet est une {classe}, et non une liste : au lieu de {nom}, appelez sa méthode "
        "{mot}.",
        structures.methode_d_une_liste,
    ),
    ErreurConnue(
        _DANS_UNE_STRUCTURE,
        "Cet objet est une {classe} : sa méthode est {mot}, et non {nom}. S'il ne devait pas être "
        "une {classe}, corrigez plutôt la ligne qui le crée.",
        structures.methode_de_l_autre_classe,
    ),
    ErreurConnue(
        r"__init__\(\) takes 1 positional argument",
        "{classe}() crée une {classe} vide, et ne prend rien entre ses parenthèses. Créez-la vide, "
        "puis remplissez-la dans une boucle, avec {mot}.",
        structures.structure_creee_pleine,
    ),
    # Les couples et Card
    ErreurConnue(
        r"__init__\(\) missing 1 required positional argument: '(j)'|indices must be .* not tuple",
        "Card attend deux nombres : la valeur i et la couleur j d'une seule carte. Pour un couple "
        "(i, j), écrivez {mot}.",
        cartes.card_sans_ses_deux_nombres,
    ),
    ErreurConnue(
        r"'tuple' object has no attribute '(\w+)'",
        "affiche_bataille dessine deux Card, et non des couples (i, j). Changez chaque couple en "
        "Card, comme ceci : {mot}.",
        cartes.couple_a_dessiner,
    ),
    ErreurConnue(
        r"(affiche_bataille)\(\) (?:missing|takes)|name '(affiche_bataille)' is not defined"
        r"|'(?:tuple|int|str)' object has no attribute '(\w+)'",
        "affiche_bataille s'appelle sur la Card du joueur 1, et reçoit celle du joueur 2 : "
        "Card(carte1[0], carte1[1]).affiche_bataille(Card(carte2[0], carte2[1])).",
        cartes.dessin_mal_appele,
    ),
    ErreurConnue(
        r"'tuple' object has no attribute '(\w+)'",
        "Cet objet est un couple, qui n'a pas d'attribut {nom} : il se lit avec des crochets. Pour "
        "une carte (i, j), écrivez {mot}.",
        cartes.attribut_d_un_couple,
    ),
    # Les appels
    ErreurConnue(
        "'module' object is not callable",
        "Ce nom est celui du fichier, et non de sa classe : écrivez par exemple from File import "
        "File.",
    ),
    ErreurConnue(
        "object is not callable",
        "Cet attribut porte le nom de la méthode {mot}, et la remplace : renommez-le.",
        classes.methode_masquee,
    ),
    ErreurConnue(
        r"(\w+)\(\) takes .*positional argument|^NameError: name '(self)'",
        "Il manque self, le premier paramètre de toute méthode : def {mot}(self, …).",
        classes.sans_self,
    ),
    ErreurConnue(
        r"(\w+)\(\) takes no arguments|'(\w+)' object has no attribute",
        "Le constructeur s'appelle __init__, avec deux tirets bas de chaque côté, et non {mot}.",
        classes.init_mal_ecrit,
    ),
    ErreurConnue(
        r"(\w+)\(\) missing 1 required positional argument|type object '(\w+)' has no attribute",
        "Pour créer un objet, il faut des parenthèses : {mot}(), et non {mot}.",
        classes.classe_sans_objet,
    ),
    ErreurConnue(
        r"(\w+)\(\) (?:missing \d+ required|takes .*positional)",
        "{nom}() ne reçoit pas autant d'arguments qu'elle a de paramètres : comparez cet appel à "
        "son def.",
    ),
    # Les noms inconnus
    ErreurConnue(
        _INCONNU,
        "{nom} n'est pas connu dans ce fichier : ajoutez en tête « {mot} ».",
        modules.a_importer,
    ),
    ErreurConnue(
        _INCONNU,
        "{nom} n'existe pas seul : il appartient à un objet. Dans sa classe, écrivez self.{nom}.",
        classes.attribut_sans_self,
    ),
    ErreurConnue(
        _INCONNU, "Le nom {nom} n'existe pas. Vouliez-vous écrire {mot} ?", noms.nom_proche
    ),
    ErreurConnue(
        _INCONNU,
        "Le nom {nom} n'existe pas ici : il faut le définir avant cette ligne, ou le passer en "
        "paramètre.",
    ),
    ErreurConnue(
        r"^UnboundLocalError: .*'(\w+)'",
        "{nom} n'a pas encore de valeur dans cette fonction. Donnez-lui-en une dans tous les cas, "
        "ou passez-la en paramètre.",
    ),
    # None, ou une fonction, à la place d'une valeur
    ErreurConnue(
        "NoneType",
        "{mot} change la liste sur place, et renvoie None : appelez-la seule sur sa ligne, sans "
        "« = ».",
        appels.none_garde,
    ),
    ErreurConnue(
        "NoneType",
        "Une valeur vaut None : c'est ce que renvoie une fonction qui finit sans return.",
    ),
    ErreurConnue(
        "'(?:method|function|builtin_function_or_method)'",
        "Une fonction est employée sans être appelée : il lui manque ses parenthèses.",
    ),
    # Les attributs
    ErreurConnue(
        _DANS_UNE_STRUCTURE,
        "Dans ce devoir, une {classe} n'a pas de méthode {nom} : employez {mot}.",
        structures.methode_d_un_autre_cours,
    ),
    ErreurConnue(
        _SANS_ATTRIBUT,
        "Sans self, {nom} n'est qu'une variable de __init__, qui disparaît avec lui : écrivez "
        "self.{nom}.",
        classes.variable_locale,
    ),
    ErreurConnue(
        _SANS_ATTRIBUT,
        "Cet objet n'a pas de {nom}. Vouliez-vous écrire {mot} ?",
        noms.attribut_proche,
    ),
    ErreurConnue(
        _DANS_UNE_STRUCTURE,
        "Cet objet est une {classe}, et seule la classe {mot} a une méthode {nom}. Si c'est bien "
        "une {classe} qu'il faut ici, écrivez-lui aussi cette méthode.",
        structures.methode_que_seule_l_autre_a,
    ),
    ErreurConnue(
        r"'(\w+)' object has no attribute",
        "Cet objet, du type {nom}, n'a pas cette méthode ou cet attribut : est-ce bien celui que "
        "vous croyez ?",
    ),
    # Les types et les valeurs
    ErreurConnue(
        r"'(Pile|File)' (?:object )?(?:is not (?:subscriptable|iterable)|has no len)",
        "Une {nom} ne s'emploie pas comme une liste : ni crochets, ni for. Passez par ses "
        "méthodes, comme est_vide() ; dans l'énoncé, seule une File se mesure avec len.",
        structures.file_mesuree_par_len,
    ),
    ErreurConnue(
        r"'(\w+)' (?:object )?(?:is not (?:subscriptable|iterable)|has no len)",
        "Un objet du type {nom} ne s'emploie pas comme une liste : ni crochets, ni for, ni len. "
        "Pour une Pile ou une File, passez par ses méthodes, comme est_vide() ou longueur().",
    ),
    ErreurConnue(
        r"'(\w+)' object is not callable",
        "Des parenthèses suivent un objet du type {nom}, qui n'est pas une fonction. Une variable "
        "porte-t-elle le nom d'une fonction ?",
    ),
    ErreurConnue(
        r"can only concatenate str|for \+: '\w+' and 'str'",
        "On ne colle pas un nombre à un texte avec + : écrivez str(nombre), ou séparez-les par "
        "une virgule dans print.",
    ),
    ErreurConnue(
        r"not supported between instances",
        "Ces deux objets ne se comparent pas : comparez leurs valeurs.",
    ),
    ErreurConnue(
        r"'float' object cannot be interpreted|indices must be integers.* float",
        "Il faut ici un entier : divisez avec //, et non avec /.",
    ),
    ErreurConnue(
        r"values to unpack|cannot unpack",
        "Il n'y a pas autant de variables à gauche du = que de valeurs à droite.",
    ),
    ErreurConnue(
        r"^IndexError: .*out of range",
        "Cet indice n'existe pas : ceux d'une liste vont de 0 à sa longueur moins 1, et une liste "
        "vide n'en a aucun.",
    ),
    ErreurConnue(r"^KeyError", "Le dictionnaire n'a pas cette clé."),
    ErreurConnue(r"^ZeroDivisionError", "Le diviseur vaut zéro."),
)
