"""Les mots que la feuille, les pages et le terminal ont en commun."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..devoir.devoir import ETAPES
from ..devoir.marque import vient_d_un_autre_devoir
from ..outils.francais import accorder, de_qui, en_francais, lister, nombre, sans_accents
from ..verification import vue_des_etapes
from ..verification.lancement import POUR_LE_PROFESSEUR
from ..verification.resultat import Faute
from ..verification.source.lieux import situer
from ..verification.vue_html import en_un_mot
from .classe import Classe, Eleve, Rendu
from .contradictions import Cause, Contradiction
from .correction import Correction, EquipePossible, Examen, Ligne
from .equipes import doute, sans_eleves
from .fiche_du_groupe import FicheDuGroupe
from .points import somme
from .questions import citer_des_noms
from .rapports import Rapport
from .ressemblances import Proche

AUTRE_DEVOIR = (
    "Donnez à la classe le devoir que vous avez distribué : ces rendus ont le squelette d'un "
    "autre, et peuvent être mal jugés"
)
RIEN_RENDU = "aucun rendu"
COMMENT_TRANCHER = "Pour réunir ou séparer des élèves, changez leur numéro d'équipe"
_FICHIERS_CITES = 12
_EN_LETTRES = {2: "deux", 3: "trois", 4: "quatre", 5: "cinq"}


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
    a_savoir = [une for une in programme.remarques if une.startswith(POUR_LE_PROFESSEUR)]
    return (fautes or [programme.resume]) + a_savoir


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
    remarque = rapport._replace(copies=()).remarque if pour_l_eleve else rapport.remarque
    return ", ".join(filter(None, [_longueur(rapport), *_parties(rapport), remarque]))


def _longueur(rapport: Rapport) -> str:
    pages, permises = rapport.lu.pages, rapport.document.demande.pages
    if pages is None:
        return ""
    exces = f" (au plus {accorder(permises, 'demandée')})" if 0 < permises < pages else ""
    return accorder(pages, "page") + exces


def _parties(rapport: Rapport) -> list[str]:
    absentes, mots = rapport.lu.parties_absentes, rapport.lu.mots or {}
    par_partie = [f"{accorder(n, 'mot')} sous « {partie} »" for partie, n in mots.items()]
    if absentes:
        return [f"pas de titre trouvé pour {lister([f'« {p} »' for p in absentes])}", *par_partie]
    if rapport.modele:
        return []
    if len(mots) < 2:
        return par_partie
    combien = _EN_LETTRES.get(len(mots), len(mots))
    return [f"les {combien} parties ({lister([nombre(n) for n in mots.values()])} mots)"]


def total(classe: Classe, ligne: Ligne) -> str:
    """« 14,5 sur 20 » ; rien tant que ses points n'ont pas de somme."""
    points = somme(ligne.points)
    if points is None:
        return ""
    return f"{en_francais(points)} sur {en_francais(classe.devoir.total)}"


def propositions(ligne: Ligne) -> list[str]:
    """Celles qui attendent d'être acceptées : « Les structures : 2 sur 4 »."""
    return [
        f"{un.critere.nom} : {en_francais(un.a_accepter)} sur {en_francais(un.critere.points)}"
        for un in ligne.points
        if un.a_accepter is not None
    ]


def points_gardes(critere: str) -> str:
    return f"« {critere} » n'est plus au barème : ses points sont gardés, et reviendront avec lui"


def proche(autre: Proche) -> str:
    return f"{autre.nom} : {autre.part * 100:.0f}\u00a0%"


def equipe_possible(classe: Classe, equipe: EquipePossible) -> str:
    """« Il a le programme de l'équipe 3 (Inès Faure et Noé Garnier) »."""
    lien = "Il a le programme" if equipe.part == 1 else "Son programme est proche de celui"
    noms = lister([classe.nom_de(membre) for membre in equipe.membres])
    return f"{lien} de l'équipe {equipe.numero} ({noms})"


def a_regarder(correction: Correction, membres: Sequence[Eleve]) -> list[str]:
    """Pourquoi cette équipe n'est peut-être pas la bonne."""
    contradictions = [
        _contradiction(correction.classe, un) for un in correction.contradictions_de(membres)
    ]
    return contradictions or list(filter(None, [doute(membres)]))


def _contradiction(classe: Classe, contradiction: Contradiction) -> str:
    eleve = classe.nom_de(contradiction.eleve)
    autres = [classe.nom_de(autre) for autre in contradiction.autres]
    if contradiction.cause is Cause.FICHE_D_UN_AUTRE:
        return f"{eleve} a rendu un zip fait au nom de « {contradiction.nom} »"
    if not contradiction.partenaire:
        suite = f" : est-ce {' ou '.join(autres)} ?" if autres else ", qui n'est pas sur la liste"
        return f"{eleve} dit avoir travaillé avec « {contradiction.nom} »{suite}"
    suites = {
        Cause.DEMENTI: f"qui cite {lister(autres)}" if autres else "qui ne cite aucun élève connu",
        Cause.DISPUTE: f"que l'on trouve aussi dans le groupe {de_qui(lister(autres))}",
        Cause.AUTRE_GROUPE: "qui est d'un autre groupe",
        Cause.AUTRE_PROGRAMME: "qui a rendu un autre programme, sans dire avec qui",
    }
    partenaire = classe.nom_de(contradiction.partenaire)
    return f"{eleve} dit avoir travaillé avec {partenaire}, {suites[contradiction.cause]}"


def partage(fiche: FicheDuGroupe) -> str:
    """« Léa, étapes 1 et 2 ; Hugo, étape 3 » ; rien si la fiche ne le dit pas."""
    par_auteur = defaultdict(list)
    for etape in map(str, range(1, len(ETAPES) + 1)):
        if fiche.auteurs.get(etape):
            par_auteur[fiche.auteurs[etape]].append(etape)
    return " ; ".join(
        f"{nom}, {'étapes' if len(siennes) > 1 else 'étape'} {lister(siennes)}"
        for nom, siennes in par_auteur.items()
    )


def reserves(correction: Correction, avec_les_notes: bool = True) -> Iterator[str]:
    """Ce qu'il faut savoir avant de donner les notes ou les retours."""
    lignes = correction.lignes
    sans_verdict = [
        examen.nom
        for examen in correction.examens.values()
        if (examen.rendu.a_du_code or examen.rendu.erreur) and not examen.programme
    ]
    par_constat = {
        AUTRE_DEVOIR: d_un_autre_devoir(correction),
        "Pas de note": _sans_note(correction) if avec_les_notes else [],
        "Note impossible": [f"{li.nom} ({li.note.texte})" for li in lignes if li.note.erreur],
        **_reserves_sur_les_points(lignes, avec_les_notes),
        "Le travail a changé depuis la note": [ligne.nom for ligne in lignes if ligne.a_revoir],
        "Il ne reste aucun élève dans une équipe notée": _notes_sans_eleves(correction),
        "Programme non vérifié": sans_verdict,
        "Reste à attribuer": correction.en_attente(),
        "Groupe déclaré à regarder": [
            correction.classe.nom_de(un.eleve) for un in correction.contradictions
        ],
        **_reserves_sur_la_liste(correction),
    }
    for constat, noms in par_constat.items():
        if noms:
            yield f"{constat} : {citer_des_noms(noms)}"


def d_un_autre_devoir(correction: Correction) -> list[str]:
    """Le nom des rendus dont le squelette n'est pas celui du devoir de la classe."""
    devoir = correction.classe.devoir
    return [
        examen.nom
        for examen in correction.examens.values()
        if examen.code and vient_d_un_autre_devoir("".join(examen.code.sources.values()), devoir)
    ]


def _reserves_sur_les_points(lignes: Sequence[Ligne], avec_les_notes: bool) -> dict[str, list[str]]:
    """Les noms, par constat."""
    impossibles, a_part = [], []
    for ligne in lignes:
        for points in ligne.points:
            critere, tapes = points.critere, points.tapes
            cas = f"{ligne.nom} ({critere.nom} : {tapes.texte})"
            if tapes.erreur:
                impossibles.append(cas)
            en_equipe = critere.par_equipe and ligne.eleve.equipe
            if en_equipe and ligne.eleve.saisie.points_pour(critere.nom):
                a_part.append(cas)
    attendent = [ligne.nom for ligne in lignes if ligne.a_accepter and not ligne.note.texte]
    return {
        "Points impossibles, donc pas de somme": impossibles,
        "Points à part, pour un critère d'équipe": a_part,
        "Points proposés, qui ne comptent pas encore": attendent if avec_les_notes else [],
    }


def _sans_note(correction: Correction) -> list[str]:
    """Personne, si le devoir n'a pas de note dans Moodle et que le professeur n'en met pas."""
    classe = correction.classe
    noms = [ligne.nom for ligne in correction.lignes if not ligne.note.texte]
    est_note = not classe.formulaire or classe.echelle.maximum_de_moodle or classe.echelle.mentions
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
