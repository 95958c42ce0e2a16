"""Montrer une faute à l'élève : sa ligne, ses tas, ce qu'il fallait, et comment la revoir."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...outils.francais import accorder, lister, nombre
from ..causes import CAUSES, Cause
from ..execution.mouvements import DeuxTas, Erreur, Fin, PartieJouee
from ..execution.structures import Structure
from ..execution.tas.donne import defaut_de_la_donne
from ..execution.tas.ecarts import difference, prevoir
from ..execution.tas.plis import Contradiction, PartieSuivie
from ..execution.tas.valeurs_des_cartes import Valeurs
from ..options import Options
from ..resultat import Faute
from ..source.lieux import Lieu, citer
from ..source.programme import Programme
from .erreurs import expliquer
from .origine_des_erreurs import Explication


def rediger(
    cause: Cause,
    lieux: Sequence[Lieu],
    programme: Programme,
    recit: Sequence[str],
    erreur: Erreur | None = None,
    explication: Explication | None = None,
    suite: Sequence[str] = (),
) -> Faute:
    """La faute, vue dans zéro partie. Une `explication` qui sait la ligne remplace le conseil."""
    texte = [citer(programme.sources, lieu) for lieu in lieux[:1]]
    texte += [*recit, *([_dire(erreur)] if erreur else [])]
    precise = explication and (explication.lieu or cause.cle == "plantage")
    texte.append(explication.texte if explication and precise else cause.conseil)
    texte += [citer(programme.sources, lieu, "Voyez aussi ") for lieu in lieux[1:]]
    resume = cause.constat
    if erreur and cause.cle == "plantage":
        resume = f"le programme plante ({erreur.exception})."
    fichier, ligne, fonction = lieux[0] if lieux else (None, None, None)
    redige = "\n".join(filter(None, [*texte, *suite]))
    return Faute(cause.cle, fichier, ligne, fonction, 0, resume, redige, lieux[1:])


def rediger_la_structure(structure: Structure, programme: Programme) -> Faute:
    cause = CAUSES["structure"]._replace(
        constat=f"la classe {structure.nom} ne fait pas ce qu'elle doit."
    )
    if structure.sans_retour:
        cause = cause._replace(conseil="Une méthode sans return renvoie None : ajoutez-le.")
    elif " method " in structure.ecart:
        cause = cause._replace(conseil="Il manque des parenthèses : la méthode n'est pas appelée.")
    elif not structure.ecart.startswith(structure.methodes.retirer):
        cause = cause._replace(
            conseil="Chaque objet a son propre contenu, qui gagne ou perd un élément à la fois."
        )
    recit = [f"L'arbitre a essayé cette classe seule : {structure.ecart}"]
    return rediger(cause, [structure.lieu, *structure.aussi][:3], programme, recit)


def _dire(erreur: Erreur) -> str:
    return f"Python s'arrête sur {erreur.exception} : {erreur.message}".strip(" :")


def _expliquer_l_erreur(erreur: Erreur, programme: Programme) -> str:
    """Sa ligne, le message de Python, et ce qu'il veut dire."""
    explication = expliquer(erreur, programme)
    lieux = [explication.lieu] if explication and explication.lieu else erreur.appels[:1]
    texte = [*(citer(programme.sources, lieu) for lieu in lieux), _dire(erreur)]
    texte += [explication.texte] if explication else []
    texte += [citer(programme.sources, lieu, "Depuis ") for lieu in erreur.appels[1:][-1:]]
    return "\n".join(texte)


def expliquer_l_arret(fin: Fin, programme: Programme) -> str:
    if fin.erreur and not fin.raison:
        return _expliquer_l_erreur(fin.erreur, programme)
    return "".join(citer(programme.sources, lieu) for lieu in fin.appels[:1])


def rejouer(partie: PartieJouee, programme: Programme) -> str:
    """Comment revoir cette partie sans l'arbitre ; rien si une graine n'y suffit pas."""
    if partie.choisie or programme.appelle("seed") or programme.principal.endswith(">"):
        return ""
    ligne = f"import random; random.seed({partie.graine})"
    return f"Pour la revoir, écrivez en tête du programme : {ligne}"


def raconter(suivi: PartieSuivie, contradiction: Contradiction, options: Options) -> list[str]:
    """Ce qui s'est passé, puis ce que les règles demandaient."""
    partie, faits, valeurs = suivi.partie, contradiction.faits, suivi.regle.valeurs
    nom = f"de la partie de graine {partie.graine}"
    nom = f"d'une donne choisie par l'arbitre ({partie.choisie})" if partie.choisie else nom
    if faits.donne_fausse:
        return [f"Au début {nom} :", *_tas("Donne", suivi.donne, valeurs), _de_la_donne(suivi)]
    if not all(suivi.donne):
        return []
    moment = f"Au pli {nombre(contradiction.numero)}"
    if faits.exception and suivi.plis and contradiction.apres == contradiction.avant:
        moment = f"Après le ramassage du pli {nombre(contradiction.numero - 1)}"
    if faits.fin and suivi.issue:
        moments = {
            "victoire": "À la fin",
            "penurie": f"Un joueur manque de cartes dans la bataille du pli {contradiction.numero}",
        }
        moment = moments.get(suivi.issue, moment)
    debut = [
        f"{moment} {nom}, dessus des tas à gauche :",
        *_tas("Avant", contradiction.avant, valeurs),
    ]
    if faits.affichage:
        vu = f"Le programme affiche : {contradiction.texte[:120]}"
        return [
            *debut,
            *_tas("Après", contradiction.apres, valeurs),
            *_regles(contradiction.avant, suivi, suivi.regle.cachees),
            vu,
        ]
    if faits.fin:
        change = contradiction.apres != contradiction.avant
        return [*debut, *(_tas("À l'arrêt", contradiction.apres, valeurs) if change else ())]
    cachees = suivi.regle.cachees
    if faits.cachees_fausses:
        cachees = 1 if options.cachees is None else options.cachees
    perdues, en_trop = difference(contradiction.avant, contradiction.apres)
    return [
        *debut,
        *_regles(contradiction.avant, suivi, cachees),
        *_tas("Obtenu", contradiction.apres, valeurs),
        *(
            [f"Chacun a posé {accorder(faits.jouees, 'carte')}."]
            * (
                faits.jouees != faits.dues
                and faits.jouees > 0
                and not faits.inegales
                and not faits.desordre
            )
        ),
        *([f"Il manque {_cartes(perdues, valeurs)}."] if perdues else []),
        *([f"En trop : {_cartes(en_trop, valeurs)}."] if en_trop else []),
    ]


def _regles(avant: DeuxTas, suivi: PartieSuivie, cachees: int) -> Iterator[str]:
    poses, gagnant = prevoir(avant, suivi.regle.valeurs, cachees)
    if gagnant is None:
        yield "Un joueur manque de cartes en pleine bataille."
        return
    duel = " contre ".join(suivi.regle.valeurs.nommer(tas[poses - 1]) for tas in avant)
    bataille = f"bataille, puis à la pose {poses}, " * (poses > 1)
    yield f"Selon les règles : {bataille}{duel}, le tas {gagnant + 1} gagne {2 * poses} cartes."


def _de_la_donne(suivi: PartieSuivie) -> str:
    defaut, doubles = defaut_de_la_donne(suivi.donne, suivi.regle.valeurs)
    return {
        "doubles": f"En plusieurs exemplaires : {_cartes(doubles, suivi.regle.valeurs)}.",
        "inegale": "Les deux joueurs n'ont pas autant de cartes.",
        "incomplete": f"Il n'y a que {len(sum(suivi.donne, ()))} cartes : il en manque au jeu.",
    }[defaut]


def _tas(titre: str, tas: DeuxTas, valeurs: Valeurs) -> Iterator[str]:
    for joueur, un in enumerate(tas, start=1):
        noms = [valeurs.nommer(carte) for carte in un]
        liste = " ".join(noms if len(noms) <= 13 else [*noms[:6], "…", *noms[-6:]]) or "vide"
        entete = titre if joueur == 1 else ""
        yield f"    {entete:<10}tas {joueur} ({accorder(len(un), 'carte')}) : {liste}"


def _cartes(cartes: Sequence[int], valeurs: Valeurs) -> str:
    return lister([*map(valeurs.nommer, cartes[:8]), *["d'autres"] * (len(cartes) > 8)])
