"""Ce que le professeur tape ou choisit dans la page, traduit en décisions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...classe import decisions, libelles
from ...classe.attribution import auteurs_possibles, destinataires
from ...classe.classe import Classe, Eleve, Rendu, Saisie
from ...classe.correction import Correction
from ...classe.noms import meme_nom
from ...classe.notes import lire_le_maximum
from ...classe.questions import Question
from ...classe.vues.champs import nom_du_champ
from ...coeur.erreurs import ErreurBataille
from ...outils.francais import de_qui

SUIVRE, RESTER = "suivre", "rester"


def saisir(classe: Classe, cible: str, champ: str, texte: str) -> None:
    """`cible` est « classe », « eleve-3 » ou « equipe-1 »."""
    if cible == "classe":
        _regler(classe, champ, texte)
    elif champ == "equipe":
        eleve = classe.eleve(int(cible.partition("-")[2]))
        decisions.changer_d_equipe(classe, eleve, decisions.lire_une_equipe(texte))
    elif champ == "note":
        decisions.noter(classe, saisie_de(classe, cible), texte)
    elif champ == "commentaire":
        decisions.commenter(classe, saisie_de(classe, cible), texte)
    else:
        decisions.donner_les_points(
            classe, saisie_de(classe, cible), _critere(classe, champ), texte
        )


def _critere(classe: Classe, champ: str) -> str:
    """Le nom de celui qui a ce champ."""
    for critere in classe.devoir.bareme:
        if nom_du_champ(critere) == champ:
            return critere.nom
    raise ErreurBataille("ce critère n'est plus au barème")


def accepter(correction: Correction, cible: str, champ: str) -> None:
    """Les points proposés dans ce champ ou, pour la cible « classe », dans tous."""
    for ligne in correction.lignes:
        eleve = ligne.eleve
        if cible in ("classe", f"eleve-{eleve.numero}", f"equipe-{eleve.equipe}"):
            points = [un for un in ligne.points if champ in ("", nom_du_champ(un.critere))]
            decisions.accepter(correction.classe, eleve, points)


def _regler(classe: Classe, champ: str, texte: str) -> None:
    if champ == "nom":
        classe.nom = texte
    elif champ == "maximum":
        classe.echelle.maximum = lire_le_maximum(texte) if texte.strip() else None
    elif champ == "points_dans_les_retours":
        classe.points_dans_les_retours = bool(texte)
    else:
        classe.note_dans_les_retours = bool(texte)


def saisie_de(classe: Classe, cible: str) -> Saisie:
    genre, _tiret, numero = cible.partition("-")
    return classe.eleve(int(numero)).saisie if genre == "eleve" else classe.equipes[int(numero)]


def proposer(classe: Classe, numero: int, adresse: str) -> dict[str, object]:
    """De quoi choisir les élèves d'un rendu ou, s'il y a une `adresse`, l'auteur de ce rapport."""
    rendu = classe.rendu(numero)
    if adresse:
        rapport = next(fichier for fichier in rendu.fichiers if fichier.adresse == adresse)
        titre, detail = f"De qui est « {adresse} » ?", f"Il est dans le rendu {de_qui(rendu.nom)}."
        coches = [rendu.auteurs.get(adresse) or 0]
        suggeres = auteurs_possibles(classe, rendu, rapport).eleves
    else:
        titre, detail = f"À qui est « {rendu.nom} » ?", libelles.fichiers(rendu)
        coches = rendu.eleves or list(rendu.participants)
        suggeres = destinataires(classe, rendu).eleves

    def vient_apres(eleve: Eleve) -> bool:
        return eleve.numero not in [*coches, *rendu.eleves] and eleve not in suggeres

    return {
        "titre": titre,
        "detail": detail,
        "ecarte": bool(rendu.ecarte),
        "eleves": [
            {"numero": eleve.numero, "nom": classe.nom_de(eleve), "coche": eleve.numero in coches}
            for eleve in sorted(classe.eleves, key=vient_apres)
        ],
    }


def attribuer(
    classe: Classe, numero: int, adresse: str, choix: Mapping[str, Any], reponse: str
) -> None:
    """`choix` a les numéros des `eleves` et le nom d'un `autre`, ou dit d'`ecarter`."""
    rendu = classe.rendu(numero)
    if choix.get("ecarter") and adresse:
        return decisions.ecarter_le_rapport(classe, rendu, adresse)
    if choix.get("ecarter"):
        return decisions.ecarter(classe, rendu)
    eleves = [classe.eleve(sien) for sien in choix.get("eleves", [])]
    if choix.get("autre", "").strip():
        eleves = list(dict.fromkeys([*eleves, _eleve_nomme(classe, choix["autre"])]))
    if adresse:
        decisions.attribuer_le_rapport(classe, rendu, adresse, eleves[-1] if eleves else None)
    else:
        _demander_si_la_note_suit(classe, rendu, eleves, reponse)
        decisions.attribuer(classe, rendu, eleves)


def _demander_si_la_note_suit(
    classe: Classe, rendu: Rendu, eleves: Sequence[Eleve], reponse: str
) -> None:
    """Celle d'un élève de la liste, quand le rendu qui n'était qu'à lui passe à d'autres."""
    ancien = classe.eleve(rendu.eleves[0]) if len(rendu.eleves) == 1 else None
    if not (ancien and ancien.saisie) or ancien in eleves:
        return
    if ancien.saisie.rendu == rendu.numero or ancien.est_provisoire:
        return  # elle le suit d'elle-même
    if not reponse:
        nom = classe.nom_de(ancien)
        reponses = {SUIVRE: "cela va avec ce rendu", RESTER: f"cela reste à {nom}"}
        raise Question(f"vous avez noté ou commenté {nom}, qui n'aura plus ce rendu", reponses)
    if reponse == SUIVRE:
        ancien.saisie.rendu = rendu.numero


def _eleve_nomme(classe: Classe, texte: str) -> Eleve:
    """Un nouveau, sauf si le professeur a tapé le nom de l'un d'eux au lieu de le cocher."""
    nom = decisions.lire_un_nom(texte)
    connus = [eleve for eleve in classe.eleves if meme_nom(eleve.nom, nom)]
    return connus[0] if len(connus) == 1 else classe.ajouter_un_eleve(nom)
