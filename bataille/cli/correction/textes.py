"""Ce que `corriger` écrit dans le terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from ...classe import criteres, libelles
from ...classe.correction import Correction, Examen, Ligne
from ...classe.questions import GARDER, Question, citer_des_noms
from ...devoir import resume
from ...outils.francais import accorder
from ...verification.vue_html import en_un_mot


def poser(question: Question) -> str:
    options = {f"--{mot}": sens for mot, sens in question.reponses.items()}
    if GARDER not in question.reponses:
        options["-o DOSSIER"] = "c'est une autre classe, qui aura son propre dossier"
    largeur = max(map(len, options))
    choix = [f"    {option:<{largeur}}  {sens}" for option, sens in options.items()]
    return "\n".join([f"{question}. Rien n'a changé. Ajoutez l'une de ces options :", *choix])


def comment_attribuer(correction: Correction) -> str:
    nom = correction.en_attente()[0]
    return (
        f'Ajoutez par exemple --attribuer "{nom}" "Prénom Nom", avec un nom par élève, ou '
        f'--ecarter "{nom}".'
    )


def conseils_sur_les_points(correction: Correction) -> Iterator[str]:
    classe = correction.classe
    if any(ligne.a_accepter for ligne in correction.lignes):
        yield "Pour prendre les points proposés, ajoutez --accepter, seul ou suivi de noms."
    if noms := [ligne.nom for ligne in correction.lignes if _reste_sans_proposition(ligne)]:
        yield (
            "Des points restent à taper, faute d'avoir pu essayer toutes leurs étapes : "
            f"{citer_des_noms(noms)}."
        )
    libres = criteres.sans_points(classe)
    for ancien in criteres.hors_du_bareme(classe):
        yield f"{libelles.points_gardes(ancien)}."
        if libres:
            nouveau = get_close_matches(ancien, libres, n=1, cutoff=0)[0]
            option = f'--renommer-le-critere "{ancien}" "{nouveau}"'
            yield f"Si vous l'avez seulement renommé, ajoutez par exemple {option}."


def _reste_sans_proposition(ligne: Ligne) -> bool:
    return not ligne.note.texte and any(points.sans_proposition for points in ligne.points)


def decrire_le_tri(correction: Correction) -> Iterator[str]:
    classe = correction.classe
    yield f"{accorder(len(correction.examens), 'rendu')} :"
    for rendu, examen in correction.examens.items():
        yield f"  {rendu.nom} : {libelles.fichiers(rendu)}"
        noms = [classe.nom_de(e) for e in classe.eleves if e.numero in rendu.participants]
        if noms != [rendu.nom]:
            yield f"    à {', '.join(noms) or 'attribuer'}"
        if rendu.numero in correction.verifications.erreurs:
            yield f"    ne sera pas vérifié : {examen.erreur}"
    for rendu in correction.rendus_a_attribuer():
        if rendu.ecarte:
            yield f"À attribuer, {rendu.nom} : {rendu.ecarte}"
    yield ""


def resumer(correction: Correction) -> Iterator[str]:
    for numero, membres in correction.par_equipe().items():
        yield from _equipe(correction, numero, membres)
    if attendent := correction.en_attente():
        yield "À attribuer"
        for nom in attendent:
            yield from _a_attribuer(correction, nom)
    yield from _ecartes(correction)
    yield ""
    if correction.classe.devoir_emballe:
        yield f"Devoir : {resume.resumer(correction.classe.devoir)}."
    yield f"{libelles.bilan(correction)}."


def _a_attribuer(correction: Correction, nom: str) -> Iterator[str]:
    classe = correction.classe
    examen = next((examen for examen in correction.examens.values() if examen.nom == nom), None)
    yield f"  {nom} : {en_un_mot(examen.programme)}" if examen else f"  {nom}"
    for equipe in correction.equipes_possibles(examen.rendu) if examen else ():
        noms = " ou ".join(map(classe.nom_de, equipe.sans_rendu))
        suite = f" : il est peut-être à {noms}" if noms else ""
        yield f"    {libelles.equipe_possible(classe, equipe)}{suite}."


def _equipe(correction: Correction, numero: int | None, membres: Sequence[Ligne]) -> Iterator[str]:
    doute = " ; ".join(libelles.a_regarder(correction, [membre.eleve for membre in membres]))
    yield " : ".join(filter(None, [f"Équipe {numero}" if numero else "Sans rendu", doute]))
    yield from map(_eleve, membres)
    yield from _details([examen for membre in membres for examen in membre.programmes])
    if proposes := dict.fromkeys(un for membre in membres for un in libelles.propositions(membre)):
        yield f"    Points proposés, à accepter. {' ; '.join(proposes)}"
    for membre in membres:
        for rapport in membre.rapports:
            if rapport.modele or rapport.copies:
                yield f"    {membre.nom}, {rapport.nom} : {rapport.remarque}"


def _eleve(ligne: Ligne) -> str:
    etats = [en_un_mot(examen.programme) for examen in ligne.programmes]
    if ligne.note.texte:
        etats.append(f"note {ligne.note.texte}" + (", à revoir" if ligne.a_revoir else ""))
    return "  " + " : ".join(filter(None, [ligne.nom, " ; ".join(etats)]))


def _details(examens: Sequence[Examen]) -> list[str]:
    """Si l'équipe a plusieurs programmes, chaque ligne dit duquel elle parle."""
    plusieurs = len({examen.code.textes for examen in examens if examen.code}) > 1
    lignes = []
    for examen in examens:
        prefixe = f"{examen.nom} : " if plusieurs else ""
        lignes += [prefixe + ligne for ligne in _details_du_programme(examen)]
    return [f"    {ligne}" for ligne in dict.fromkeys(lignes)]


def _details_du_programme(examen: Examen) -> list[str]:
    """D'un programme correct, ni les étapes ni le résumé : son verdict les dit déjà."""
    if libelles.verdict(examen) == "correcte":
        _resume, *lignes = libelles.constats(examen)
    else:
        lignes = [*libelles.etapes(examen), *libelles.constats(examen)]
    return lignes + [f"à comparer avec {libelles.proche(proche)}" for proche in examen.proches]


def _ecartes(correction: Correction) -> list[str]:
    attendent = correction.rendus_a_attribuer()
    ecartes = [r for r in correction.classe.rendus if r.ecarte and r not in attendent]
    lignes = [f"  {rendu.nom} : {rendu.ecarte}" for rendu in ecartes]
    return ["Mis de côté :", *dict.fromkeys(lignes)] if lignes else []
