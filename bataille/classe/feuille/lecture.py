"""Reporter dans la classe ce que le professeur a changé dans une feuille, et cela seulement."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille, citer
from ...outils.francais import de_qui, en_francais, inoffensif
from .. import decisions
from ..changements import travail_de
from ..classe import Classe, Eleve
from ..equipes import nouvelle_equipe, sans_eleves
from ..noms import formes, se_ressemblent
from ..questions import GARDER, PRENDRE, Question, citer_des_noms
from . import cles
from .cles import Cle, lire_la_cle, resumer
from .colonnes import Feuille
from .ecriture import cases_modifiables
from .points import ColonnesDePoints, Rangee
from .titres import IDENTIFIANT, TITRES


class Relecture(NamedTuple):
    changees: int  # des lignes
    avis: list[str]
    inconnus: list[str]  # les lignes qui ne sont à aucun élève
    reste: str  # ce que la feuille contient d'autre, et qu'une nouvelle n'aura pas


def relire(classe: Classe, feuille: Feuille, reponse: str = "", sure: bool = False) -> Relecture:
    """`sure` : le professeur l'a mise dans le dossier de cette classe, même si elle est sans clé.

    La `reponse`, PRENDRE ou GARDER, dit qui a raison quand la feuille contredit la classe.
    Après une erreur ou une `Question`, la classe est à moitié changée : on la jette.
    """
    return _Lecture(classe, feuille, reponse).appliquer(sure)


class _Lecture:
    def __init__(self, classe: Classe, feuille: Feuille, reponse: str) -> None:
        self.classe, self.feuille, self.reponse = classe, feuille, reponse
        self.points = ColonnesDePoints(classe, feuille)
        self.rangees: dict[Eleve, Rangee] = {}
        self.inconnus: list[str] = []
        self.conflits: list[str] = []  # les cases qui ont changé dans la feuille et dans la classe
        self.avis: list[str] = []
        for cases in feuille.lignes:
            self._lire(cases)

    def appliquer(self, sure: bool) -> Relecture:
        if self.reponse != PRENDRE:
            self._demander_si_ce_sont_eux(sure)
        if self.conflits and self.reponse not in (PRENDRE, GARDER):
            constat = f"« {self.feuille.nom} » contredit la classe pour "
            reponses = {PRENDRE: "la feuille a raison", GARDER: "la classe a raison"}
            raise Question(constat + citer_des_noms(self.conflits), reponses)
        self._fixer_le_maximum()
        avant = {eleve: self._cases_de(eleve) for eleve in self.rangees}
        rangees = list(self.rangees.values())
        self._changer_les_equipes(rangees)
        self._noter_les_equipes(rangees)
        self._oter_les_notes_communes(rangees)
        self.points.reporter(rangees)
        for rangee in rangees:
            self._noter_l_eleve(rangee)
            for titre, texte in rangee.changees.items():
                if rangee.cle:
                    rangee.eleve.cases_lues[self._repere(rangee.cle, titre)] = resumer(texte)
        self._signaler_les_notes_a_part(rangees)
        self._signaler_les_colonnes_ajoutees()
        changees = [eleve for eleve in avant if self._cases_de(eleve) != avant[eleve]]
        return Relecture(len(changees), self.avis, self.inconnus, self._reste())

    def _cases_de(self, eleve: Eleve) -> dict[str, str]:
        """Ce que contiendraient aujourd'hui celles qui sont relues."""
        return {**cases_modifiables(self.classe, eleve), **self.points.cases_de(eleve)}

    def _erreur(self, cause: str) -> ErreurBataille:
        return ErreurBataille(f"dans « {self.feuille.nom} », {cause}")

    def _lire(self, cases: dict[str, str]) -> None:
        cle = lire_la_cle(cases.get(cles.CLE, ""))
        if cle and cle.classe != self.classe.cle:
            cle = None
        if cle:
            eleve = self._eleve_de_la_cle(cle, cases)
        else:
            eleve = self._eleve_du_nom(cases) or self._eleve_du_rendu(cases)
        if not eleve:
            if not cle or self._est_remplie(cases, cle):
                self.inconnus.append(cases[cles.NOM] or "une ligne sans nom")
            return
        rangee = Rangee(eleve, cases, cle, {})
        self._comparer(rangee)
        if self.rangees.setdefault(eleve, rangee).changees != rangee.changees:
            raise self._erreur(f"« {self.classe.nom_de(eleve)} » a deux lignes : gardez-en une")

    def _est_remplie(self, cases: dict[str, str], cle: Cle) -> bool:
        """Vrai si le professeur a tapé quelque chose sur cette ligne."""
        titres = cases.keys() & {*cles.MODIFIABLES, *self.feuille.criteres}
        return any(resumer(cases[titre]) != cle.au_depart(titre) for titre in titres)

    def _eleve_de_la_cle(self, cle: Cle, cases: dict[str, str]) -> Eleve | None:
        eleve = next((e for e in self.classe.eleves if e.numero == cle.eleve), None)
        renomme = resumer(cases[cles.NOM]) != cle.cases[cles.NOM]
        autre = self._eleve_du_nom(cases) if renomme else None
        if (
            autre
            and autre is not eleve
            and not decisions.peut_prendre_la_place(self.classe, eleve, autre)
        ):
            raise self._erreur(
                f"la ligne {de_qui(cases[cles.NOM])} a la clé d'un autre élève : si vous avez "
                f"trié ou recopié des colonnes, effacez la colonne « {cles.CLE} »"
            )
        return eleve

    def _eleve_du_nom(self, cases: dict[str, str]) -> Eleve | None:
        """Celui de ce numéro ou de ce nom."""
        nom, numero = cases[cles.NOM], cases.get(IDENTIFIANT)
        possibles = self.classe.eleves
        if numero and not any(eleve.groupe for eleve in possibles):
            possibles = [eleve for eleve in possibles if eleve.identifiant in (numero, None)]
            for eleve in possibles:
                if eleve.identifiant and se_ressemblent(eleve.nom, nom):
                    return eleve
        return self._seul_de_ce_nom(nom, possibles)

    def _seul_de_ce_nom(self, nom: str, possibles: Sequence[Eleve]) -> Eleve | None:
        """Excel change en « ? » une lettre rare."""
        classe = self.classe
        motif = re.compile(".".join(map(re.escape, nom.split("?"))))
        trouves = [
            eleve for eleve in possibles if motif.fullmatch(inoffensif(classe.nom_de(eleve)))
        ]
        trouves = trouves or [eleve for eleve in possibles if formes(eleve.nom) & formes(nom)]
        return trouves[0] if len(trouves) == 1 else None

    def _eleve_du_rendu(self, cases: dict[str, str]) -> Eleve | None:
        """Dans la version 29e8f46, une ligne portait le nom du rendu ou de son dossier."""
        nom, numero = cases[cles.NOM], cases.get(IDENTIFIANT) or None
        numeros = [
            eleve
            for rendu in self.classe.rendus_actifs
            if numero == rendu.identifiant
            and (nom == rendu.nom or {fichier.chemin[0] for fichier in rendu.fichiers} == {nom})
            for eleve in rendu.eleves
        ]
        return self.classe.eleve(numeros[0]) if len(numeros) == 1 else None

    def _comparer(self, rangee: Rangee) -> None:
        """Met dans ses `changees` les cases à reporter. Sans clé, une case vide n'efface rien."""
        eleve, cases, cle, changees = rangee
        for titre, actuelle in self._cases_de(eleve).items():
            if titre not in cases or not (cle or self._se_lit_sans_cle(rangee, titre)):
                continue
            depart, deja_lue = self._resumes_connus(rangee, titre)
            lue = resumer(cases[titre])
            if lue == deja_lue or (lue == resumer(actuelle) and titre != cles.EQUIPE):
                continue
            if _est_un_conflit(rangee, titre, resumer(actuelle), depart, deja_lue):
                self._noter_le_conflit(eleve, titre, actuelle, cases[titre])
                if self.reponse == GARDER:
                    continue
            changees[titre] = cases[titre]

    def _se_lit_sans_cle(self, rangee: Rangee, titre: str) -> bool:
        """Dans notes.csv, la colonne Note a aussi les sommes : elles n'ont pas été tapées."""
        if titre == cles.NOTE and not self.classe.note_de(rangee.eleve):
            return not self.points.a_la_somme_pour_note(rangee.eleve, rangee.cases)
        return titre not in (cles.NOM, cles.A_REVOIR)

    def _resumes_connus(self, rangee: Rangee, titre: str) -> tuple[str, str]:
        """Ceux de cette case quand la feuille a été écrite, puis à sa dernière lecture."""
        if not rangee.cle:
            return resumer(""), resumer("")
        depart = rangee.cle.au_depart(titre)
        return depart, rangee.eleve.cases_lues.get(self._repere(rangee.cle, titre), depart)

    def _noter_le_conflit(self, eleve: Eleve, titre: str, actuelle: str, tapee: str) -> None:
        avant, apres = (citer(texte) if texte else "rien" for texte in (actuelle, tapee))
        self.conflits.append(f"{self.classe.nom_de(eleve)} ({titre} : {apres} au lieu de {avant})")

    def _repere(self, cle: Cle, titre: str) -> str:
        """Le nom sous lequel l'élève retient ce qu'on a lu dans cette case de cette feuille."""
        return f"{cle.tirage} {os.path.splitext(self.feuille.nom)[1].lower()} {titre}"

    def _demander_si_ce_sont_eux(self, sure: bool) -> None:
        au_nom = []
        for eleve, cases, cle, changees in self.rangees.values():
            if cle or not changees.keys() - {cles.EQUIPE}:
                continue
            etrangere = lire_la_cle(cases.get(cles.CLE, ""))
            meme_travail = etrangere and etrangere.travail == resumer(
                travail_de(self.classe, eleve)
            )
            meme_numero = eleve.identifiant and eleve.identifiant == cases.get(IDENTIFIANT)
            if not (meme_travail or meme_numero or (sure and not etrangere)):
                au_nom.append(self.classe.nom_de(eleve))
        if au_nom:
            constat = (
                f"« {self.feuille.nom} » n'a pas été écrite pour cette classe, et seul le nom dit "
                f"que ses notes sont celles {de_qui(citer_des_noms(au_nom))}"
            )
            raise Question(constat, {PRENDRE: "ce sont les mêmes élèves : prendre ses notes"})

    def _fixer_le_maximum(self) -> None:
        echelle, maximum = self.classe.echelle, self.feuille.maximum
        if maximum and echelle.maximum and maximum != echelle.maximum:
            sur = f"sur {en_francais(maximum)}, et la classe sur {en_francais(echelle.maximum)}"
            raise self._erreur(f"les notes sont {sur}")
        echelle.maximum = maximum or echelle.maximum

    def _changer_les_equipes(self, rangees: Sequence[Rangee]) -> None:
        """Un numéro ne désigne une équipe de la classe que si la feuille le montrait."""
        classe = self.classe
        montres = {rangee.cle.cases[cles.EQUIPE] for rangee in rangees if rangee.cle}
        for numero, siennes in self._par_equipe_tapee(rangees).items():
            eleves = [rangee.eleve for rangee in siennes]
            if not siennes[0].cle and self._reste_telle_quelle(eleves):
                continue
            if self._est_a_d_autres(numero, eleves) and resumer(str(numero)) not in montres:
                numero = nouvelle_equipe(classe)
            for eleve in eleves:
                decisions.changer_d_equipe(classe, eleve, numero)

    def _est_a_d_autres(self, numero: int | None, eleves: Sequence[Eleve]) -> bool:
        """Vrai si cette équipe a d'autres membres, ou garde la note d'un autre travail."""
        classe = self.classe
        if set(classe.membres(numero)) - set(eleves):
            return True
        leurs = {rendu.equipe for eleve in eleves for rendu in classe.rendus_de(eleve)}
        return numero in sans_eleves(classe) and numero not in leurs

    def _par_equipe_tapee(self, rangees: Sequence[Rangee]) -> dict[int | None, list[Rangee]]:
        par_numero = defaultdict(list)
        for rangee in rangees:
            if cles.EQUIPE in rangee.changees:
                try:
                    numero = decisions.lire_une_equipe(rangee.changees[cles.EQUIPE])
                except ErreurBataille as erreur:
                    raise self._erreur(f"pour {rangee.cases[cles.NOM]}, {erreur}") from None
                par_numero[numero].append(rangee)
        return par_numero

    def _reste_telle_quelle(self, eleves: Sequence[Eleve]) -> bool:
        """L'équipe que leur donne une feuille sans clé ne défait pas une décision."""
        if set(eleves) == set(self.rangees).intersection(self.classe.membres(eleves[0].equipe)):
            return True
        if any(map(self._equipe_est_decidee, eleves)):
            self.avis.append(f"L'équipe {de_qui(self.classe.nom_de(eleves[0]))} reste telle quelle")
            return True
        return False

    def _equipe_est_decidee(self, eleve: Eleve) -> bool:
        """Vrai si le professeur a mis quelqu'un dans la sienne, l'a notée ou commentée."""
        choisie = any(membre.equipe_choisie for membre in self.classe.membres(eleve.equipe))
        return choisie or bool(self.classe.saisie_de_l_equipe(eleve))

    def _noter_les_equipes(self, rangees: Sequence[Rangee]) -> None:
        for titre, titre_d_equipe, mot, saisir in (
            (cles.NOTE, cles.NOTE_D_EQUIPE, "notes", decisions.noter),
            (cles.COMMENTAIRE, cles.COMMENTAIRE_D_EQUIPE, "commentaires", decisions.commenter),
        ):
            textes: dict[int, str] = {}
            for eleve, cases, _cle, changees in rangees:
                siens = [changees[titre_d_equipe]] if titre_d_equipe in changees else []
                if debut := cles.POUR_L_EQUIPE.match(changees.get(titre, "")):
                    siens.append(changees[titre][debut.end() :])
                for texte in siens:
                    if not eleve.equipe:
                        raise self._erreur(
                            f"{cases[cles.NOM]} n'a pas d'équipe : donnez-lui-en une"
                        )
                    if textes.setdefault(eleve.equipe, texte) != texte:
                        raise self._erreur(f"l'équipe {de_qui(cases[cles.NOM])} a deux {mot}")
            for numero, texte in textes.items():
                saisir(self.classe, self.classe.equipes[numero], texte)

    def _oter_les_notes_communes(self, rangees: Sequence[Rangee]) -> None:
        """« équipe : 15 », tapé sur un 14, remplace aussi le 14 des équipiers."""
        for eleve, _cases, _cle, changees in rangees:
            remplacee = eleve.saisie.note.strip()
            if remplacee and cles.POUR_L_EQUIPE.match(changees.get(cles.NOTE, "")):
                for membre in self.classe.membres(eleve.equipe):
                    if resumer(membre.saisie.note) == resumer(remplacee):
                        decisions.noter(self.classe, membre.saisie, "")

    def _signaler_les_notes_a_part(self, rangees: Sequence[Rangee]) -> None:
        classe = self.classe
        notees = {
            eleve.equipe
            for eleve, _cases, _cle, changees in rangees
            if changees.get(cles.NOTE_D_EQUIPE)
            or cles.POUR_L_EQUIPE.match(changees.get(cles.NOTE, ""))
        }
        a_part = [
            classe.nom_de(eleve)
            for eleve in classe.eleves
            if eleve.equipe in notees
            and resumer(classe.note_de(eleve)) != resumer(classe.saisie_de_l_equipe(eleve).note)
        ]
        if a_part:
            self.avis.append(
                f"Une note à part remplace celle de l'équipe : {citer_des_noms(a_part)}"
            )

    def _signaler_les_colonnes_ajoutees(self) -> None:
        """Là où il y a des points, l'une d'elles est peut-être un critère sous un autre nom."""
        lues = filter(None, (lire_la_cle(cases.get(cles.CLE, "")) for cases in self.feuille.lignes))
        if self.feuille.ajoutees and (self.classe.devoir.bareme or any(c.points for c in lues)):
            titres = citer_des_noms([citer(titre) for titre in self.feuille.ajoutees])
            self.avis.append(f"Colonne non lue, car le barème n'a pas ce critère : {titres}")

    def _noter_l_eleve(self, rangee: Rangee) -> None:
        classe, eleve, changees = self.classe, rangee.eleve, rangee.changees
        de_l_equipe = classe.saisie_de_l_equipe(eleve)
        if cles.NOTE in changees:
            note = changees[cles.NOTE]
            recopiee = not rangee.cle and resumer(note) == resumer(de_l_equipe.note)
            decisions.noter(classe, eleve.saisie, "" if recopiee else _pour_lui_seul(note))
            if not note and de_l_equipe.note:
                self.avis.append(f"Sans note à lui, {classe.nom_de(eleve)} a celle de son équipe")
        if cles.COMMENTAIRE in changees:
            decisions.commenter(classe, eleve.saisie, _pour_lui_seul(changees[cles.COMMENTAIRE]))
        if changees.get(cles.A_REVOIR) == "":
            decisions.confirmer(classe, eleve.saisie)
            decisions.confirmer(classe, de_l_equipe)
        if changees.get(cles.NOM):
            decisions.renommer(classe, eleve, changees[cles.NOM])

    def _reste(self) -> str:
        if self.inconnus:
            return f"aucun élève ne correspond à {citer_des_noms(self.inconnus)}"
        if self.conflits and self.reponse == GARDER:
            return "ce qui contredit la classe n'en est pas repris"
        retouchee = self.feuille.a_un_titre or any(map(self._est_retouchee, self.rangees.values()))
        notes = "points, notes" if self.feuille.criteres else "notes"
        return f"seuls ses noms, équipes, {notes} et commentaires sont repris" if retouchee else ""

    def _est_retouchee(self, rangee: Rangee) -> bool:
        """Vrai si le professeur a pu écrire dans une case qui n'est pas relue."""
        relues = (*cles.MODIFIABLES, *self.feuille.criteres, cles.CLE)
        autres = {titre: case for titre, case in rangee.cases.items() if titre not in relues}
        if any(case for titre, case in autres.items() if titre not in TITRES):
            return True
        return not rangee.cle or resumer(*autres.values()) != rangee.cle.reste


def _est_un_conflit(rangee: Rangee, titre: str, actuelle: str, depart: str, deja_lue: str) -> bool:
    """Pour une case changée. Les trois derniers sont les résumés de ce qu'elle a pu contenir."""
    lue = resumer(rangee.cases[titre])
    if titre == cles.A_REVOIR or lue == actuelle:
        return False
    if titre == cles.EQUIPE and not (rangee.cle and rangee.eleve.equipe_choisie):
        return False
    tapee_ailleurs = actuelle not in (deja_lue, resumer(""))
    return tapee_ailleurs or lue == depart  # c'est peut-être une copie restée intacte


def _pour_lui_seul(case: str) -> str:
    return "" if cles.POUR_L_EQUIPE.match(case) else case
