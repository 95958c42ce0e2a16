"""Les mots que la feuille, les pages et le terminal ont en commun."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from ..outils.francais import accorder, lister, nombre, sans_accents
from ..rapport.exigences import PARTIES, RapportDemande
from ..verification import vue_des_etapes
from ..verification.lancement import CHOIX
from ..verification.resultat import Faute
from ..verification.source.lieux import situer
from ..verification.vue_html import en_un_mot
from .classe import Rendu
from .correction import Correction, Examen
from .equipes import sans_eleves
from .questions import citer_des_noms
from .rapports import Rapport
from .ressemblances import Proche

PAGES_MAX = RapportDemande().pages
RIEN_RENDU = "aucun rendu"
_FICHIERS_CITES = 12


def verdict(examen: Examen) -> str:
    """Une clé de VERDICTS."""
    return examen.programme.verdict if examen.programme else "absente"


def bilan(correction: Correction) -> str:
    examens = correction.examens.values()
    comptes = Counter(en_un_mot(examen.programme) for examen in examens)
    detail = ", ".join(f"{mot} : {comptes[mot]}" for mot in sorted(comptes, key=sans_accents))
    equipes = [numero for numero in correction.par_equipe() if numero]
    effectifs = [
        accorder(len(correction.lignes), "élève"),
        accorder(len(equipes), "équipe"),
        accorder(len(examens), "rendu"),
    ]
    return ", ".join(effectifs) + (f" ({detail})" if detail else "")


def fichiers(rendu: Rendu) -> str:
    noms = [fichier.adresse for fichier in rendu.fichiers if fichier.nom]
    if len(noms) > _FICHIERS_CITES + 1:
        noms[_FICHIERS_CITES:] = [f"{len(noms) - _FICHIERS_CITES} autres"]
    return lister(noms) or "aucun fichier"


def constats(examen: Examen) -> list[str]:
    """Les fautes, ou à défaut ce qui explique le verdict."""
    programme = examen.programme
    if not programme:
        return [examen.erreur or ""]
    fautes = [_faute(faute, programme.sources) for faute in programme.fautes]
    choix = [remarque for remarque in programme.remarques if remarque.startswith(CHOIX)]
    return (fautes or [programme.resume]) + choix


def _faute(faute: Faute, sources: Mapping[str, str]) -> str:
    etape = f"Étape {faute.etape}" if faute.etape else ""
    lieu = ", ".join(filter(None, [etape, situer(sources, faute.fichier, faute.ligne)]))
    return f"{lieu} : {faute.resume}" if lieu else faute.resume


def etapes(examen: Examen) -> list[str]:
    """La ligne qui donne l'état de chacune, ou rien si aucune n'a pu être essayée."""
    ligne = vue_des_etapes.en_texte(examen.programme)
    return [ligne] if ligne else []


def erreur_pour_l_eleve(examen: Examen) -> str | None:
    """Elle ne cite aucun fichier qui soit peut-être à un autre."""
    if examen.rendu.douteux:
        return "parmi les fichiers rendus en vrac, on ne sait pas lesquels sont les vôtres"
    return examen.erreur


def verdict_pour_l_eleve(examen: Examen) -> str:
    """Son retour, en quelques lignes de texte."""
    details = constats(examen) if examen.programme else [erreur_pour_l_eleve(examen) or ""]
    titre = f"Vérification automatique : {en_un_mot(examen.programme)}."
    return "\n".join([titre, *etapes(examen), *details])


def etat(rapport: Rapport, pour_l_eleve: bool = False) -> str:
    """Ce qu'on sait de ce rapport. L'élève n'apprend pas à quel autre il ressemble."""
    pages, absentes = rapport.lu.pages, rapport.lu.parties_absentes
    morceaux = []
    if pages is not None:
        exces = f" (au plus {PAGES_MAX} demandées)" if pages > PAGES_MAX else ""
        morceaux.append(accorder(pages, "page") + exces)
    if absentes:
        morceaux.append(f"pas de titre trouvé pour {lister([f'« {p} »' for p in absentes])}")
        morceaux += [
            f"{accorder(n, 'mot')} sous « {p} »" for p, n in (rapport.lu.mots or {}).items()
        ]
    elif rapport.lu.mots and not rapport.modele:
        longueurs = [nombre(rapport.lu.mots[partie]) for partie in PARTIES]
        morceaux.append(f"les trois parties ({lister(longueurs)} mots)")
    remarque = rapport._replace(copies=()).remarque if pour_l_eleve else rapport.remarque
    return ", ".join(filter(None, [*morceaux, remarque]))


def proche(autre: Proche) -> str:
    return f"{autre.nom} : {autre.part * 100:.0f}\u00a0%"


def reserves(correction: Correction, avec_les_notes: bool = True) -> Iterator[str]:
    """Ce qu'il faut savoir avant de donner les notes ou les retours."""
    lignes = correction.lignes
    sans_verdict = [
        examen.nom
        for examen in correction.examens.values()
        if (examen.rendu.a_du_code or examen.rendu.erreur) and not examen.programme
    ]
    par_constat = {
        "Pas de note": _sans_note(correction) if avec_les_notes else [],
        "Note impossible": [f"{li.nom} ({li.note.texte})" for li in lignes if li.note.erreur],
        "Le travail a changé depuis la note": [ligne.nom for ligne in lignes if ligne.a_revoir],
        "Il ne reste aucun élève dans une équipe notée": _notes_sans_eleves(correction),
        "Programme non vérifié": sans_verdict,
        "Reste à attribuer": correction.en_attente(),
        **_reserves_sur_la_liste(correction),
    }
    for constat, noms in par_constat.items():
        if noms:
            yield f"{constat} : {citer_des_noms(noms)}"


def _sans_note(correction: Correction) -> list[str]:
    """Personne, si le devoir n'a pas de note dans Moodle et que le professeur n'en met pas."""
    classe = correction.classe
    noms = [ligne.nom for ligne in correction.lignes if not ligne.note.texte]
    est_note = not classe.formulaire or classe.bareme.maximum_de_moodle or classe.bareme.mentions
    return noms if est_note or len(noms) < len(correction.lignes) else []


def _notes_sans_eleves(correction: Correction) -> list[str]:
    """Seulement si l'un de ceux qui ont son programme n'a pas d'autre note."""
    classe = correction.classe
    attendues = {
        examen.rendu.equipe
        for ligne in correction.lignes
        for examen in ligne.rendus
        if not ligne.note.texte
    }
    return [f"équipe {numero}" for numero in sans_eleves(classe) if numero in attendues]


def _reserves_sur_la_liste(correction: Correction) -> dict[str, list[str]]:
    """Les noms, par constat."""
    classe, lignes = correction.classe, correction.lignes
    hors_liste = [li.nom for li in lignes if classe.a_une_liste and not li.eleve.sur_la_liste]
    homonymes = [li.nom for li in lignes if classe.liste_donnee and li.nom != li.eleve.nom]
    return {
        "Hors de la liste, donc à la fin des notes, à moins de les renommer": hors_liste,
        "Vérifiez que ces homonymes sont dans cet ordre sur votre liste": homonymes,
    }
