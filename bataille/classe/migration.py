"""Reprendre ce que gardait la version 29e8f46, dans un dossier de correction ou dans le navigateur.

Elle rangeait une saisie par rendu, sous une clé ; `identites` disait d'où venait le rendu de chaque
clé, et `equipes` quelle équipe elle lui présumait.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from .archives import sans_zip
from .classe import Classe, Eleve, Rendu, Saisie
from .decisions import mettre_en_ordre
from .equipes import choisir_l_equipe, nouvelle_equipe
from .feuille import cles
from .feuille.colonnes import Feuille
from .feuille.titres import IDENTIFIANT
from .noms import auteur, meme_nom, se_ressemblent
from .programmes import programme_de
from .questions import D_AUTRES, LES_MEMES, REMPLACER, Question, citer_des_noms


class AncienRendu(NamedTuple):
    origine: str
    source: str
    nom: str
    identifiant: str | None
    equipe_presumee: int | None = None
    note: str = ""
    commentaire: str = ""
    equipe: str = ""  # celle que le professeur a tapée

    @property
    def est_saisi(self) -> bool:
        return bool(self.note or self.commentaire or self.equipe)

    @property
    def numero_d_equipe(self) -> int | None:
        tapee = re.fullmatch(r"[0-9]{1,6}", self.equipe)
        return int(self.equipe) if tapee else self.equipe_presumee

    @property
    def decide_de_son_equipe(self) -> bool:
        """Vrai si le professeur l'y a mis, ou a tapé sur sa ligne pour toute l'équipe."""
        textes = (self.note, self.commentaire)
        return bool(self.equipe) or any(map(cles.POUR_L_EQUIPE.match, textes))


def anciens_rendus(
    identites: Mapping[str, Sequence[str]],
    equipes: Mapping[str, int],
    saisies: Mapping[str, Mapping[str, str]],
) -> dict[str, AncienRendu]:
    """Par clé."""
    anciens = {}
    for cle in {**identites, **saisies}:
        origine, source, nom, identifiant = identites.get(cle) or (cle, "", cle, "")
        ancien = AncienRendu(origine, source, nom, identifiant or None, equipes.get(cle))
        saisie = saisies.get(cle, {})
        anciens[cle] = ancien._replace(
            note=saisie.get("note", ""),
            commentaire=saisie.get("commentaire", ""),
            equipe=saisie.get("equipe", "").strip(),
        )
    return anciens


def reporter_la_feuille(
    anciens: dict[str, AncienRendu], feuille: Feuille, lignes_ecrites: Sequence[Sequence[str]]
) -> None:
    """Chacune des `lignes_ecrites` a un nom, un identifiant et une clé."""
    avant = dict(anciens)
    for cases in feuille.lignes:
        nom, identifiant = cases[cles.NOM], cases.get(IDENTIFIANT)
        siennes = [cle for _n, i, cle in lignes_ecrites if identifiant and i == identifiant]
        if len(siennes) != 1:
            siennes = [cle for n, _i, cle in lignes_ecrites if cles.resumer(n) == cles.resumer(nom)]
        if len(siennes) != 1 or siennes[0] not in anciens:
            continue  # la feuille est gardée, avec cette ligne
        ancien = anciens[siennes[0]]
        equipe = cases.get(cles.EQUIPE, ancien.equipe)
        inchangee = not ancien.equipe and equipe == str(ancien.equipe_presumee)
        anciens[siennes[0]] = ancien._replace(
            note=cases.get(cles.NOTE, ancien.note),
            commentaire=cases.get(cles.COMMENTAIRE, ancien.commentaire),
            equipe="" if inchangee else equipe,
        )
    _oter_les_notes_communes(anciens, avant)


def _oter_les_notes_communes(
    anciens: dict[str, AncienRendu], avant: Mapping[str, AncienRendu]
) -> None:
    """« équipe : 15 », tapé sur un 14, remplaçait aussi le 14 que les équipiers avaient reçu."""
    remplacees = {
        (ancien.numero_d_equipe, avant[cle].note)
        for cle, ancien in anciens.items()
        if cles.POUR_L_EQUIPE.match(ancien.note)
    }
    for cle, ancien in anciens.items():
        if ancien.note == avant[cle].note and (ancien.numero_d_equipe, ancien.note) in remplacees:
            anciens[cle] = ancien._replace(note="")


def reprendre(
    classe: Classe,
    anciens: Sequence[AncienRendu],
    reponse: str = "",
    codes_vus: Container[str] | None = None,
) -> None:
    """Donne leurs saisies aux élèves d'une classe qui vient de recevoir les mêmes rendus.

    `codes_vus` : le texte des programmes qui avaient été vérifiés, si les rendus ont pu changer.
    """
    eleves = _retrouver_les_eleves(classe, anciens)
    changes = _changes_depuis_la_saisie(classe, eleves, codes_vus)
    if reponse != REMPLACER:
        _demander_si_ce_sont_eux(changes)
    if not (eleves or reponse):
        _demander_si_c_est_une_autre_classe(anciens)
    for ancien in filter(attrgetter("est_saisi"), anciens):
        if ancien not in eleves:  # son rendu reviendra peut-être
            eleves[ancien] = classe.ajouter_un_eleve(_nom_de_l_eleve(ancien, anciens))
            eleves[ancien].identifiant = ancien.identifiant
        travail = "" if ancien in changes else None
        eleves[ancien].saisie = Saisie(ancien.note, ancien.commentaire, travail)
        classe.decisions += 1
    _refaire_les_equipes(classe, eleves)
    for eleve in eleves.values():
        _donner_a_l_equipe(eleve.saisie, classe.equipes.get(eleve.equipe or 0))
    mettre_en_ordre(classe)


def _changes_depuis_la_saisie(
    classe: Classe, eleves: Mapping[AncienRendu, Eleve], codes_vus: Container[str] | None
) -> dict[AncienRendu, Eleve]:
    """Ceux qui ont une saisie, et dont le programme n'est plus celui qui avait été vérifié."""
    if codes_vus is None:
        return {}
    return {a: e for a, e in eleves.items() if a.est_saisi and _a_change(classe, e, codes_vus)}


def _retrouver_les_eleves(
    classe: Classe, anciens: Sequence[AncienRendu]
) -> dict[AncienRendu, Eleve]:
    eleves: dict[AncienRendu, Eleve] = {}
    for retrouver in (_a_sa_place, _de_son_nom):
        for ancien in anciens:
            rendu = None if ancien in eleves else retrouver(classe, ancien, anciens)
            if rendu and ancien.est_saisi and not (rendu.eleves or rendu.ecarte):
                rendu.eleves = [classe.ajouter_un_eleve(rendu.nom).numero]  # « projet » était noté
            if rendu and rendu.eleves and classe.eleve(rendu.eleves[0]) not in eleves.values():
                eleves[ancien] = classe.eleve(rendu.eleves[0])
    return eleves


def _demander_si_ce_sont_eux(changes: Mapping[AncienRendu, Eleve]) -> None:
    """Leur travail a changé : sans numéro de Moodle, ce sont peut-être d'autres élèves."""
    noms = [
        a.nom for a, e in changes.items() if not a.identifiant or a.identifiant != e.identifiant
    ]
    if noms:
        constat = f"ce dossier a déjà une note pour {citer_des_noms(noms)}, sur un autre travail"
        raise Question(constat, LES_MEMES)


def _demander_si_c_est_une_autre_classe(anciens: Sequence[AncienRendu]) -> None:
    """Aucun de ces rendus n'a été retrouvé."""
    if len(anciens) > 1 and any(ancien.est_saisi for ancien in anciens):
        raise Question("ce dossier a les notes d'élèves qui n'ont aucun de ces rendus", D_AUTRES)


def _nom_de_l_eleve(ancien: AncienRendu, anciens: Sequence[AncienRendu]) -> str:
    """« Zoé Petit », comme son rendu s'il revient, pour le « TP bataille » de Zoé Petit.zip."""
    seul = sum(autre.source == ancien.source for autre in anciens) == 1
    if seul and not auteur(ancien.nom) and ancien.source.lower().endswith(".zip"):
        return sans_zip(ancien.source.rpartition("/")[2])
    return ancien.nom


def _donner_a_l_equipe(sienne: Saisie, de_l_equipe: Saisie | None) -> None:
    """Ce que le professeur a fait précéder de « équipe : », dans une feuille pas encore relue."""
    if de_l_equipe is None:
        return
    if debut := cles.POUR_L_EQUIPE.match(sienne.note):
        note = sienne.note[debut.end() :]
        if de_l_equipe.note in ("", note):  # sinon, elle reste dans sa case, qui sera signalée
            de_l_equipe.note, sienne.note = note, ""
    if debut := cles.POUR_L_EQUIPE.match(sienne.commentaire):
        textes = dict.fromkeys([de_l_equipe.commentaire, sienne.commentaire[debut.end() :]])
        de_l_equipe.commentaire, sienne.commentaire = "\n".join(filter(None, textes)), ""


def _de_son_nom(
    classe: Classe, ancien: AncienRendu, anciens: Sequence[AncienRendu]
) -> Rendu | None:
    libres = [r for r in classe.rendus_actifs if not (r.identifiant and ancien.identifiant)]
    homonymes = [rendu for rendu in libres if meme_nom(rendu.nom, ancien.nom)]
    seul = sum(meme_nom(autre.nom, ancien.nom) for autre in anciens) == 1
    return homonymes[0] if len(homonymes) == 1 and seul else None


def _a_sa_place(
    classe: Classe, ancien: AncienRendu, anciens: Sequence[AncienRendu]
) -> Rendu | None:
    """Celui qui a son numéro, ou qui vient du même endroit."""
    for rendu in classe.rendus:
        meme_numero = ancien.identifiant and rendu.identifiant == ancien.identifiant
        if rendu.origine == ancien.origine or (
            meme_numero and se_ressemblent(rendu.nom, ancien.nom)
        ):
            return rendu
    # Seul dans son zip, un rendu portait le nom de son dossier, et non celui du zip.
    voisins = [rendu for rendu in classe.rendus_actifs if rendu.source == ancien.source]
    seul = sum(autre.source == ancien.source for autre in anciens) == 1
    return voisins[0] if len(voisins) == 1 and seul else None


def _a_change(classe: Classe, eleve: Eleve, codes_vus: Container[str]) -> bool:
    rendus = [rendu for rendu in classe.rendus_de(eleve) if rendu.a_du_code and not rendu.erreur]
    codes = [programme_de(rendu, ()) for rendu in rendus]
    return any(code and not all(t in codes_vus for t in code.sources.values()) for code in codes)


def _refaire_les_equipes(classe: Classe, eleves: Mapping[AncienRendu, Eleve]) -> None:
    """Seulement celles dont le professeur avait décidé."""
    membres = defaultdict(list)
    choisies = set()
    for ancien, eleve in eleves.items():
        if ancien.numero_d_equipe is not None:
            membres[ancien.numero_d_equipe].append(eleve)
            if ancien.decide_de_son_equipe:
                choisies.add(ancien.numero_d_equipe)
    for numero in sorted(choisies):
        libre = numero > 0 and set(classe.membres(numero)) <= set(membres[numero])
        nouveau = numero if libre else nouvelle_equipe(classe)
        for eleve in membres[numero]:
            choisir_l_equipe(classe, eleve, nouveau)
