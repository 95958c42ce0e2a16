"""Juger le programme de l'élève, ou l'affichage qu'il a collé, et rédiger le verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Callable

from ...arbitre.arbitrage import arbitrer
from ...coeur.erreurs import ErreurBataille
from ...devoir.transport import deballer
from ...verification import vue_des_etapes, vue_html
from ...verification.lancement import conduire
from ...verification.options import Saisie, lire_les_options
from ...verification.resultat import Faute, Verification
from ...verification.serialisation import emballer, relire
from ...web.deroule import derouler_le_releve
from .. import fichiers_en_memoire
from . import projet
from .rendu import Point


def juger(
    suivre: Callable[[int, int], object],
    fichiers: Sequence[projet.Fichier],
    options: Mapping[str, str],
    reglages: str = "",
    seul: str | None = None,
) -> dict[str, object]:
    """La réponse à donner à `rediger`, pour le projet ou pour le `seul` programme de ce nom.

    C'est ici que tourne le code de l'élève.
    """
    chemin = projet.ecrire([f for f in fichiers if "recu_de" not in f or f["nom"] == seul])
    if seul:
        chemin /= fichiers_en_memoire.chemin_de(seul)
    tas = [options[nom].strip() for nom in ("tas1", "tas2")]
    if any(tas) != all(tas):
        raise ErreurBataille("nommez les deux tas, ou aucun")
    demandees = lire_les_options(
        Saisie.PAGE,
        chemin,
        cachees=_cachees(options),
        reponses=options["reponses"].splitlines(),
        tas=tas if all(tas) else None,
        devoir=deballer(reglages),
    )
    verification = conduire(chemin, demandees, suivre)
    releve = verification.releve
    return {**emballer(verification), "releve": derouler_le_releve(releve) if releve else None}


def rediger(reponse: Any) -> dict[str, object]:
    """Le verdict en HTML, les lignes à marquer, l'état des étapes, et les fichiers vérifiés."""
    programme, erreur = relire(reponse)
    titre = vue_html.pastille(programme)
    if programme and reponse.get("releve"):
        titre += '<button id="rejouer-la-faute">Rejouer</button>'
    return {
        "html": f"<h2>{titre}</h2>{vue_html.detail(programme, erreur, boutons=True)}",
        "lieux": _lieux(programme) if programme else [],
        "etapes": {
            "etats": vue_des_etapes.etats(programme),
            "courante": programme.etape if programme else None,
            "bilan": _bilan(programme, erreur),
        },
        "programme": {
            "principal": programme.principal if programme else "",
            "fichiers": list(programme.sources) if programme else [],
        },
    }


def _bilan(programme: Verification | None, erreur: str | None) -> dict[str, object]:
    """Le point du code, dans la liste de « Rendre »."""
    if not programme:
        return Point(
            None, f"Le code n'est pas vérifié : {erreur}", "verifier", "Vérifier"
        )._asdict()
    verdict = f"Verdict de {programme.principal} : {programme.en_un_mot()}."
    etapes = vue_des_etapes.en_texte(programme)
    texte = etapes if programme.etape and etapes else f"{verdict} {etapes}".strip()
    bon = {"correcte": True, "infinie": True, "fautive": False}.get(programme.verdict)
    manque = programme.montre_les_exigences() and any(
        programme.enonce.get(exigence) is False for exigence in programme.exige
    )
    if manque:
        texte += " Il y manque une chose que l'énoncé demande."
    if manque or programme.etape:
        bon = False
    return Point(bon, texte, "verdict", "Voir le verdict")._asdict()


def _lieux(programme: Verification) -> list[dict[str, object]]:
    """Les lignes à marquer : celles des fautes ou, sans faute, celles où l'on s'est arrêté."""
    des_fautes = [lieu for faute in programme.fautes for lieu in vue_html.lieux(faute)]
    lieux = des_fautes if programme.fautes else programme.arrets
    return [{"fichier": lieu.fichier, "ligne": lieu.ligne} for lieu in lieux if lieu.ligne]


def juger_le_texte(texte: str, options: Mapping[str, str], reglages: str = "") -> dict[str, object]:
    """La réponse à donner à `rediger`, pour ce qu'affiche un programme."""
    if not texte.strip():
        raise ErreurBataille("collez d'abord ce qu'affiche votre programme")
    cachees = _cachees(options) if options["cachees"] else deballer(reglages).cachees_imposees
    verdict = arbitrer(texte.split("\n"), cachees=cachees, tout_lire=True)
    constat = Faute("", "texte collé", verdict.ligne, None, 0, verdict.resume, verdict.explication)
    return emballer(
        Verification(
            verdict=verdict.verdict,
            resume="Ce texte est lu comme ce qu'affiche un programme : rien n'a été exécuté.",
            parties=0,
            principal="",
            methode="texte",
            fautes=[constat],
            remarques=[],
            enonce={},
        )
    )


def _cachees(options: Mapping[str, str]) -> int | None:
    return int(options["cachees"]) if options["cachees"] else None
