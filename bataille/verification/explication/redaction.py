"""De tous les constats à la `Verification` : ses fautes, son résumé et ses remarques."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...devoir.devoir import ETAPE_DE_LA_CLASSE, ETAPES, EXIGENCES
from ...outils.francais import accorder, lister
from ..constats import DU_CODE_FOURNI, Cas, Constat, Exemple, Nature, de_nature
from ..options import Options
from ..resultat import A_FAIRE, FAITE, FAUSSE, Faute, Releve, Verification
from ..source.exigences import exigences
from ..source.lieux import Lieu, citer, situer
from ..source.programme import Programme
from ..source.squelette import FILE, PILE
from ..verdict import Decision, decider
from .fautes import expliquer_l_arret, rediger_la_faute
from .petit_cas import relever_le_cas
from .phrases import CONTRE_LA_BOUCLE, dire
from .releve import relever_la_partie

_REGLES_MAISON = ("plusieurs_cachees", "as_faible", "tas_remelanges", "penurie_permise")


class Examen(NamedTuple):
    """Tout ce qui a été constaté sur un programme."""

    programme: Programme
    constats: Sequence[Constat]
    methode: str | None = None  # ce qui a été lu de ses plis : "tas" ou "texte"
    parties: int = 0
    du_squelette: bool = False

    def a_echoue(self) -> bool:
        """Vrai s'il a une faute, ou une erreur de syntaxe."""
        return any(c.nature is Nature.FAUTE or c.cause == "syntaxe" for c in self.constats)


def rediger(examen: Examen, options: Options) -> Verification:
    programme = examen.programme
    fournies = [ETAPE_DE_LA_CLASSE[classe] for classe in programme.classes_fournies()]
    decision = decider(examen.constats, fournies)
    # Une faute sans étape, comme une importation qui échoue, passe après les autres.
    fautives = sorted(de_nature(Nature.FAUTE, examen.constats), key=_rang)
    fautes = [rediger_la_faute(constat, programme, options) for constat in fautives]
    resume = _resumer(examen, decision, fautes, options)
    obstacle = _obstacle(examen, decision)
    # Avec une faute à corriger, inutile de dire quelle étape reste à écrire.
    superflu = fautes and obstacle and obstacle.cause == "a_ecrire"
    a_la_fin = "" if superflu else _que_faire(obstacle, examen, options)
    remarques = [a_la_fin, *_remarques(examen, decision, obstacle, options)]
    remarques += _pour_rejouer(fautives[:1], options)
    exige = tuple(cle for cle in EXIGENCES if cle in options.devoir.exige)
    return Verification(
        verdict=decision.verdict,
        resume=resume,
        parties=examen.parties,
        principal=programme.principal,
        methode=examen.methode,
        fautes=fautes,
        remarques=list(dict.fromkeys(filter(None, remarques))),
        enonce=_exigences(examen, decision, exige),
        sources=_sources(examen),
        releve=_relever(fautives[0] if fautives else None, fautes, examen, resume),
        arrets=_arrets(examen, obstacle),
        etape=decision.etape if examen.du_squelette else None,
        etapes=decision.etapes,
        a_la_fin=a_la_fin,
        exige=exige,
        fournies=decision.fournies,
    )


def _remarques(
    examen: Examen, decision: Decision, obstacle: Constat | None, options: Options
) -> list[str]:
    autres = [constat for constat in examen.constats if constat is not obstacle]
    a_dire = [constat for constat in autres if _est_une_remarque(constat, decision)]
    return [_en_entier(constat, examen.programme, options) for constat in a_dire]


def _pour_rejouer(fautes: Sequence[Constat], options: Options) -> list[str]:
    """La commande qui rejoue la partie de chacune, pour qui en a lancé une."""
    graines = [un.preuve.partie.graine for un in fautes if isinstance(un.preuve, Exemple)]
    commandes = [f"{options.commande} --graine {graine} --parties 1" for graine in graines]
    return [f"Pour rejouer la faute : {commande}" for commande in commandes if options.commande]


def _rang(constat: Constat) -> int:
    return constat.etape or len(ETAPES) + 1


def _obstacle(examen: Examen, decision: Decision) -> Constat | None:
    """Hors des fautes, ce dont il faut s'occuper d'abord.

    Qui a écrit son étape veut d'abord savoir ce qui lui manque, et non ce qui manque aux autres.
    """
    constats = examen.constats
    a_faire = de_nature(Nature.A_FAIRE, constats)
    par_urgence = [
        *_doutes(constats),
        *(constat for constat in a_faire if constat.cause != "a_ecrire"),
        *(constat for constat in constats if _reste_non_essayee(constat, decision)),
        *a_faire,
        *de_nature(Nature.SANS_FIN, constats),
    ]
    return par_urgence[0] if par_urgence else None


def _doutes(constats: Sequence[Constat]) -> list[Constat]:
    """Ceux que l'élève peut lever. Les autres, du code fourni, ne sont dits que dans le résumé."""
    return [un for un in de_nature(Nature.DOUTE, constats) if un.cause not in DU_CODE_FOURNI]


def _reste_non_essayee(constat: Constat, decision: Decision) -> bool:
    """Vrai s'il dit pourquoi une étape n'a pas été essayée, et qu'elle ne l'a pas été depuis."""
    a_sa_raison = constat.nature is Nature.NON_ESSAYEE and bool(constat.cause)
    return a_sa_raison and constat.etape is not None and not decision.etapes[constat.etape - 1]


def _resumer(examen: Examen, decision: Decision, fautes: Sequence[Faute], options: Options) -> str:
    constats = examen.constats
    bilans = [constat for constat in de_nature(Nature.JUSTE, constats) if constat.cause]
    reserves = _reserves(constats, bool(fautes))
    phrases = [dire(constat, options) for constat in [*bilans, *reserves]]
    if reserves and reserves[0].cause == "syntaxe":
        phrases[-1] = _avec_sa_ligne(phrases[-1], reserves[0], examen.programme)
    if A_FAIRE in decision.etapes or (examen.du_squelette and not bilans):
        phrases.insert(0, _compter_les_etapes(decision))
    elif fautes:
        phrases.append(_compter_les_fautes(fautes))
    if not fautes and any(constat.cause in _REGLES_MAISON for constat in constats):
        phrases.append("Une règle maison s'écarte de l'énoncé.")
    return " ".join([*phrases, *_du_code_fourni(constats, options)])


def _du_code_fourni(constats: Sequence[Constat], options: Options) -> list[str]:
    return [dire(constat, options) for constat in constats if constat.cause in DU_CODE_FOURNI][:1]


def _avec_sa_ligne(phrase: str, constat: Constat, programme: Programme) -> str:
    """Le professeur ne lit que le résumé."""
    if not (constat.fin and constat.fin.appels):
        return phrase
    lieu = constat.fin.appels[0]
    return f"{phrase.rstrip('.')} ({situer(programme.sources, lieu.fichier, lieu.ligne)})."


def _reserves(constats: Sequence[Constat], a_des_fautes: bool) -> list[Constat]:
    """Celle que le résumé doit dire, s'il y en a une."""
    reserves = _doutes(constats) or de_nature(Nature.SANS_FIN, constats)
    if a_des_fautes:  # seulement si corriger ces fautes ne suffira pas à lancer le programme
        reserves = [constat for constat in reserves if constat.cause in ("syntaxe", "appel_oublie")]
    return reserves[:1]


def _compter_les_etapes(decision: Decision) -> str:
    """Celles qui sont fournies ne comptent pas."""
    etapes, fournies = decision.etapes, len(decision.fournies)
    faites = list(etapes).count(FAITE) - fournies
    phrase = f"{accorder(faites, 'étape faite', 'étapes faites')} sur {len(ETAPES) - fournies}."
    if not faites:
        phrase = "Aucune étape n'est encore faite."
    for titre, etat in (("À corriger", FAUSSE), ("À écrire", A_FAIRE), ("Pas encore essayé", None)):
        numeros = [str(numero) for numero, sien in enumerate(etapes, start=1) if sien == etat]
        if numeros:
            phrase += f" {titre} : {'étapes' if len(numeros) > 1 else 'étape'} {lister(numeros)}."
    return phrase


def _compter_les_fautes(fautes: Sequence[Faute]) -> str:
    if len(fautes) == 1:
        return f"Une faute : {fautes[0].resume}"
    return f"{len(fautes)} fautes. À corriger d'abord : {fautes[0].resume}"


def _que_faire(obstacle: Constat | None, examen: Examen, options: Options) -> str:
    """Ce que le résumé ne dit pas encore de cet obstacle."""
    if obstacle is None:
        return ""
    if obstacle.nature is Nature.SANS_FIN:
        return CONTRE_LA_BOUCLE
    if obstacle.nature is Nature.DOUTE:
        return "\n".join(_lignes(obstacle, examen.programme))
    return _en_entier(obstacle, examen.programme, options)


def _lignes(constat: Constat, programme: Programme) -> list[str]:
    if constat.fin:
        return expliquer_l_arret(constat.fin, programme)
    return [citer(programme.sources, lieu) for lieu in constat.lieux[:1]]


def _en_entier(constat: Constat, programme: Programme, options: Options) -> str:
    """Sa phrase, puis sa ligne."""
    phrase = dire(constat, options)
    if constat.nature is Nature.NON_ESSAYEE:
        phrase = f"L'étape {constat.etape} n'a pas pu être essayée. {phrase}"
    return "\n".join([phrase, *_lignes(constat, programme)])


def _est_une_remarque(constat: Constat, decision: Decision) -> bool:
    if constat.nature is Nature.DOUTE:
        return decision.verdict != "fautive" and constat.cause not in DU_CODE_FOURNI
    if constat.nature is Nature.A_FAIRE:
        return constat.cause != "a_ecrire"
    return constat.nature is Nature.REMARQUE or _reste_non_essayee(constat, decision)


def _exigences(examen: Examen, decision: Decision, exige: Sequence[str]) -> dict[str, bool | None]:
    """Ce que dit le code, corrigé par ce que l'on a vu de sa pile et de sa file."""
    tenues = exigences(examen.programme)
    essayees = [constat.etape for constat in de_nature(Nature.JUSTE, examen.constats)]
    for nom, etape in (("pile", PILE), ("file", FILE)):
        etat = decision.etapes[etape - 1]
        if etape in decision.fournies and etape not in essayees:
            continue  # la recevoir n'est pas s'en servir
        if etat == FAUSSE:
            tenues[nom] = False
        elif etat == FAITE:
            tenues[nom] = True  # même sous un autre nom, ou si le squelette ne s'en sert pas encore
    if any(constat.cause == "file_contournee" for constat in examen.constats):
        tenues["file"] = False
    return {cle: tenue if cle in exige else None for cle, tenue in tenues.items()}


def _sources(examen: Examen) -> dict[str, str]:
    programme = examen.programme
    cites = [lieu.fichier for constat in examen.constats for lieu in constat.lieux]
    return {fichier: programme.sources[fichier] for fichier in [*programme.employes(), *cites]}


def _arrets(examen: Examen, obstacle: Constat | None) -> list[Lieu]:
    lieux = list(obstacle.lieux[:1]) if obstacle else []
    for constat in examen.constats:
        if constat.fin and constat.fin.genre != "normale" and constat.cause != "cellule_en_echec":
            lieux += examen.programme.a_l_eleve(constat.fin.appels)[:1]
    return list(dict.fromkeys(lieux))


def _relever(
    premiere: Constat | None, fautes: Sequence[Faute], examen: Examen, resume: str
) -> Releve | None:
    """De quoi rejouer la première faute ou, s'il n'y en a pas, une partie."""
    preuves = [premiere.preuve] if premiere else [constat.preuve for constat in examen.constats]
    preuve = next(filter(None, preuves), None)
    if isinstance(preuve, Cas):
        return relever_le_cas(preuve, fautes[0])
    if not (preuve and preuve.suivi):
        return None
    faute = fautes[0] if fautes else None
    return relever_la_partie(preuve.suivi, preuve.contradiction, faute, resume)
