"""Tirer le verdict de toutes les parties, et dire ce qui n'a pas été vérifié."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ...coeur.regles import Regles
from ...outils.francais import accorder, lister, nombre
from ..cliches import Site
from ..constats import Defaut, Verification
from ..preuve.suivi import Suivi
from .ecarts import Essai, est_a_court
from .redaction import Redacteur
from .verdicts import Verdict

_LIMITE_MIN = 30  # en plis : qui s'arrête plus tôt n'a pas fixé une limite, il n'a pas fini
_AVEC_TAS = (
    "Nommez-les pour que l'arbitre les suive : --tas joueur1.main joueur2.main, par exemple."
)
_CONTRE_LA_BOUCLE = (
    "La cause est l'ordre de ramassage, toujours le même. Pour en sortir, mélangez les cartes "
    "gagnées (random.shuffle) avant de les enfiler."
)


def des_tas(
    essais: Sequence[Essai], fautes: Sequence[Defaut], redacteur: Redacteur, cachees: int | None
) -> tuple[str, str, list[str]]:
    """Le verdict, son résumé et les remarques."""
    suivis = [essai.suivi for essai in essais if essai.suivi]
    tirees = [(e, e.suivi) for e in essais if e.suivi and not e.epreuve]
    maison = list(_regles_maison(suivis, cachees))
    remarques = [*maison, *_de_la_donne(suivis), *_empechements(essais, redacteur)]
    remarques += [
        f"Avec {e.epreuve}, cas très rare, cette boucle ne finit pas.\n"
        + "\n".join(redacteur.citer(e.fin.sites[0]))
        for e in essais
        if e.fin.genre == "boucle" and e.suivi and est_a_court(e.suivi)
    ][:1]
    if fautes:
        return "fautive", _compter(fautes), remarques

    batailles = sum(pli.prevision.poses > 1 for suivi in suivis for pli in suivi.justes)
    bilan = (
        f"Aucune faute en {accorder(len(essais), 'partie')} "
        f"({accorder(sum(len(suivi.justes) for suivi in suivis), 'pli')}, "
        f"dont {nombre(batailles)} avec bataille){', à une règle maison près' * bool(maison)}"
    )
    infinies = [(essai, suivi) for essai, suivi in tirees if suivi.tourne_en_rond]
    arrets = [(e, s) for e, s in tirees if s.issue == "arret" and e.fin.genre == "normale"]
    arrets = [arret for arret in arrets if arret not in infinies]
    plis = [suivi.plis for _essai, suivi in arrets]
    if plis and (min(plis) < _LIMITE_MIN or min(plis) < 0.6 * max(plis)):
        essai, suivi = min(arrets, key=lambda arret: arret[1].plis)
        tailles = " et ".join(str(len(tas)) for tas in suivi.tas)
        arret = f"Au pli {suivi.plis + 1} de la partie de graine {essai.graine}, les tas ont encore"
        lieu = [f"Dernière instruction : {redacteur.situer(s)}." for s in essai.fin.sites[:1]]
        remarques.insert(0, " ".join([f"{arret} {tailles} cartes.", *lieu]))
        quand = accorder(len(arrets), "partie")
        return (
            "incomplete",
            f"{bilan}, mais le programme s'arrête trop tôt dans {quand}.",
            remarques,
        )
    if plis:
        remarques.append(f"Le programme s'arrête de lui-même vers {accorder(max(plis), 'pli')}.")
    if infinies:
        essai, suivi = min(infinies, key=lambda infinie: infinie[1].plis)
        exemple = f"La partie de graine {essai.graine} se répète tous les {suivi.periode} plis."
        remarques.insert(0, f"{exemple} {_CONTRE_LA_BOUCLE}")
        tournent = "tourne" if len(infinies) == 1 else "tournent"
        return "infinie", f"{bilan}, mais {len(infinies)} {tournent} en rond.", remarques
    if any(suivi.ecarts for suivi in suivis):
        return "incomplete", f"{bilan}, mais l'arbitre n'a pas compris tous les plis.", remarques
    if not (plis or any(suivi.issue in ("victoire", "penurie") for _essai, suivi in tirees)):
        return "incomplete", f"{bilan}, mais aucune n'a pu être suivie jusqu'au bout.", remarques
    return "correcte", f"{bilan}.", remarques


def _regles_maison(suivis: Sequence[Suivi], cachees: int | None) -> Iterator[str]:
    """Ajouter à l'énoncé n'est pas une faute ; lui retirer la bataille ou sa carte cachée, si."""
    if cachees is None and (n := suivis[0].cachees) > Regles.cachees:
        yield (
            f"Règle maison : {n} cartes face cachée par bataille, quand l'énoncé en demande une. "
            f"--cachees {n} l'accepte ; --cachees 1 en fait une faute."
        )
    if sum(suivi.remelanges for suivi in suivis) > 1:
        yield "Règle maison : les tas sont remélangés en cours de partie, hors énoncé."


def _de_la_donne(suivis: Sequence[Suivi]) -> Iterator[str]:
    for suivi in [suivi for suivi in suivis if suivi.depart is not None][:1]:
        gauche, droite = map(len, suivi.donne)
        if gauche != droite or gauche + droite not in (32, 52, 54):
            yield f"Les joueurs reçoivent {gauche} et {droite} cartes : est-ce bien tout le jeu ?"


def de_la_piste(chemins: Sequence[str], essais: Sequence[Essai]) -> str:
    choisies = sum(bool(essai.epreuve) for essai in essais)
    donnes = f"{accorder(len(essais) - choisies, 'donne')} au hasard et "
    donnes += (
        f"{choisies} choisies" if choisies else "aucune choisie (les fins rares manquent donc)"
    )
    return f"Tas suivis : {lister(chemins)}, sur {donnes}. L'affichage n'est vérifié qu'en partie."


def du_texte(
    essais: Sequence[Essai],
    lus: Sequence[Verdict],
    fautes: Sequence[Defaut],
    redacteur: Redacteur,
    tas_nommes: bool,
) -> tuple[str, str, list[str]]:
    empechements = list(_empechements(essais, redacteur))
    introuvables = f"L'arbitre n'a pas trouvé les deux tas. {_AVEC_TAS}"
    if tas_nommes:
        introuvables = "Ce que désigne --tas n'existe pas, ou ne se comporte pas comme deux tas."
    if not lus:
        if fautes:
            return "fautive", _compter(fautes), ["Aucun pli n'a pu être vérifié."]
        if essais[0].fin.genre == "empechee":
            return "incomplete", f"Rien n'a été vérifié : {essais[0].fin.message}.", empechements
        trop_court = "Il faut que le programme lance une partie, et qu'elle dure quelques plis."
        resume = "Aucune partie n'a été reconnue, ni dans les variables, ni à l'écran."
        plantages = [e.fin for e in essais if e.fin.genre == "plantage"][:1]
        empechements += [
            "\n".join([*redacteur.citer(fin.sites[0]), f"{fin.exception} : {fin.message}"])
            + "\nCe plantage vient peut-être d'une réponse de l'arbitre."
            for fin in plantages
            if fin.sites
        ]
        return "incomplete", resume, [*empechements, trop_court, introuvables]
    remarques = [*empechements, f"Seul l'affichage est jugé, sans donne choisie. {introuvables}"]
    if fautes:
        return "fautive", _compter(fautes), remarques
    verdicts = [lu.verdict for lu in lus]
    remarques[:0] = [
        f"L'affichage ne suit pas les règles de l'énoncé : une faute, ou une règle maison ? "
        f"{lu.resume}"
        for lu in lus
        if lu.verdict == "fautive"
    ][:1]
    bilan = f"Aucune faute prouvée dans l'affichage de {accorder(len(lus), 'partie')}"
    if "infinie" in verdicts:
        return (
            "infinie",
            f"{bilan}, mais le jeu peut tourner en rond.",
            [_CONTRE_LA_BOUCLE, *remarques],
        )
    if 2 * verdicts.count("correcte") > len(essais) and "fautive" not in verdicts:
        return "correcte", f"{bilan}.", remarques
    return "incomplete", f"{bilan}, mais il ne permet pas de conclure.", remarques


def _compter(fautes: Sequence[Defaut]) -> str:
    if len(fautes) == 1:
        return f"Une faute : {fautes[0].resume}"
    return f"{len(fautes)} fautes. À corriger d'abord : {fautes[0].resume}"


def _empechements(essais: Sequence[Essai], redacteur: Redacteur) -> Iterator[str]:
    """Une fois chacun, ce qui a écourté une exécution sans que le jeu y soit pour rien."""
    for fin in {essai.fin.genre: essai.fin for essai in reversed(essais)}.values():
        lieu = "\n".join(redacteur.citer(fin.sites[0])) if fin.sites else ""
        if fin.genre == "empechee" and lieu:
            yield f"L'exécution s'arrête, car {fin.message}.\n{lieu}"
        elif fin.genre == "question":
            yield f"L'arbitre ne sait pas répondre ici ; donnez-lui --reponses.\n{lieu}"
        elif fin.genre == "coupee" and fin.sites:
            yield f"L'arbitre a arrêté une boucle trop longue.\n{lieu}"


def du_dialogue(dialogue: Sequence[tuple[Site, str]]) -> list[str]:
    reponses = [f"« {r} »" if r else "Entrée" for r in dict.fromkeys(r for _s, r in dialogue)][:8]
    if not reponses:
        return []
    return [
        f"Réponses données au programme : {', '.join(reponses)}. --reponses en impose d'autres."
    ]


def sans_appel(verification: Verification, fonction: str) -> Verification:
    """Tel quel, le programme ne joue pas : il ne peut pas être dit correct."""
    oubli = f"Rien n'appelle {fonction}() : ajoutez cet appel à la fin de {verification.principal}."
    return replace(
        verification,
        verdict="fautive" if verification.fautes else "incomplete",
        resume=f"{oubli} L'arbitre l'a fait pour vous. {verification.resume}",
    )


def sans_jeu(verification: Verification, oubliees: Collection[str]) -> Verification:
    if not oubliees:
        return verification
    noms = lister([f"{nom}()" for nom in oubliees][:4])
    oubli = f"Rien n'appelle {noms} : appelez celle qui joue, à la fin de {verification.principal}."
    return replace(verification, resume=f"{verification.resume} {oubli}")
