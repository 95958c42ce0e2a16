"""La vue d'ensemble, dans index.html comme dans bataille.html : ce qui est à attribuer, le
tableau des étapes, un bloc par équipe, les élèves sans rendu, et ce qui est mis de côté."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from ...outils.francais import de_qui, lister
from ...verification import vue_des_etapes
from ...verification.vue_html import echapper, exigences, liste, pastille
from .. import criteres, equipes, libelles
from ..attribution import auteurs_possibles, destinataires, nom_propose
from ..changements import A_REVOIR
from ..classe import Eleve, Rendu
from ..correction import EquipePossible, Examen, Ligne
from ..questions import citer_des_noms
from ..rapports import Rapport
from ..sans_liste import noms_de_ses_eleves
from ..verifications import EN_ATTENTE, cle_de
from . import champs, points, suivi
from .pages import Documents

_PRUDENCE = (
    "Une équipe réunit ceux qui se disent partenaires ou, à défaut, qui ont rendu ensemble ou le "
    "même programme. « À comparer avec » donne la part de code commune à deux équipes, sans les "
    "noms, les textes ni le code fourni : c'est une invitation à lire, pas une preuve. Les retours "
    "aux élèves n'en disent rien."
)
_SUGGESTIONS_MAX = 4


class Ensemble:
    def __init__(self, documents: Documents, avec_saisie: bool) -> None:
        """`avec_saisie` : dans la page, où les liens sont des boutons et la note un champ."""
        self.documents, self.avec_saisie = documents, avec_saisie
        self.correction, self.classe = documents.correction, documents.correction.classe

    def blocs(self) -> Iterator[tuple[str, str]]:
        """Chacun avec un nom qui le suit d'une fois sur l'autre."""
        if noms := libelles.d_un_autre_devoir(self.correction):
            alerte = echapper(f"{libelles.AUTRE_DEVOIR}\u00a0: {citer_des_noms(noms)}.")
            if self.avec_saisie:
                alerte += " Déposez ici la page ou le zip que vos élèves ont reçus."
            yield "autre-devoir", f'<p class="alerte">{alerte}</p>'
        attendent = self.correction.rendus_a_attribuer()
        if a_attribuer := self._a_attribuer(attendent):
            yield "attente", a_attribuer
        if tableau := suivi.tableau(self.correction):
            yield "suivi", tableau
        for numero, membres in self.correction.par_equipe().items():
            yield str(numero), self._equipe(numero, membres) if numero else self._absents(membres)
        for numero in equipes.sans_eleves(self.classe):
            yield str(numero), self._equipe_vide(numero)
        if ecartes := self._ecartes(attendent):
            yield "ecartes", ecartes
        yield "prudence", f'<p class="note">{_PRUDENCE}</p>'

    def _a_attribuer(self, attendent: Sequence[Rendu]) -> str:
        lignes = [self._rendu_a_attribuer(rendu) for rendu in attendent]
        lignes += [self._rapport_a_attribuer(*p) for p in self.correction.rapports_a_attribuer()]
        if not lignes:
            return ""
        contenu = "".join(f'<div class="attente">{ligne}</div>' for ligne in lignes)
        return f'<section class="a-attribuer"><h2>À attribuer</h2>{contenu}</section>'

    def _ecartes(self, attendent: Sequence[Rendu]) -> str:
        ecartes = [rendu for rendu in self.classe.rendus if rendu.ecarte and rendu not in attendent]
        if not ecartes:
            return ""
        titre = f"<summary>Mis de côté\u00a0: {len(ecartes)}</summary>"
        contenu = "".join(map(self._ecarte, ecartes))
        return f'<details class="ecartes">{titre}<ul>{contenu}</ul></details>'

    def _rendu_a_attribuer(self, rendu: Rendu) -> str:
        trouvee = destinataires(self.classe, rendu)
        possibles = self.correction.equipes_possibles(rendu)
        gestes = self._suggerer(rendu, "", self._suggestions(rendu, trouvee.eleves, possibles))
        if not (self.classe.a_une_liste or trouvee.sure or trouvee.ambigue or rendu.ecarte):
            gestes = self._nouvel_eleve(rendu) + gestes
        examen = self.correction.examens.get(rendu)
        programme = self._programme(examen) if examen and rendu.a_du_code else ""
        rapports = [self._rapport(examen, rapport) for rapport in examen.rapports] if examen else []
        pistes = [
            f"<p>{echapper(libelles.equipe_possible(self.classe, p))}.</p>" for p in possibles
        ]
        return (
            f'<div class="titre"><h3>{echapper(rendu.nom)}</h3>{gestes}</div>'
            f'<p class="note">{echapper(rendu.ecarte or libelles.fichiers(rendu))}</p>'
            + "".join([*pistes, programme, *rapports])
        )

    def _suggestions(
        self, rendu: Rendu, nommes: Sequence[Eleve], possibles: Sequence[EquipePossible]
    ) -> list[list[Eleve]]:
        """Ceux qu'il nomme, puis ceux qui n'ont rien rendu dans une équipe qui a son programme."""
        auteurs = [eleve for eleve in self.classe.eleves if eleve.numero in rendu.participants]
        attendus = [[eleve] for equipe in possibles for eleve in equipe.sans_rendu]
        return ([auteurs] if auteurs else [[eleve] for eleve in nommes]) + attendus

    def _nouvel_eleve(self, rendu: Rendu) -> str:
        """Le bouton qui en fait un, si ce rendu en nomme un seul."""
        noms = noms_de_ses_eleves(rendu)
        if len(noms) != 1:
            return ""
        lieu = {"rendu": rendu.numero, "rapport": "", "autre": noms[0]}
        return self._bouton(f"À {noms[0]}, nouvel élève", "donner", **lieu)

    def _rapport_a_attribuer(self, examen: Examen, rapport: Rapport) -> str:
        rendu, fichier = examen.rendu, rapport.document.fichier
        nommes = auteurs_possibles(self.classe, rendu, fichier).eleves
        sans_rapport = [
            self.classe.eleve(n) for n in rendu.eleves if n not in rendu.auteurs.values()
        ]
        gestes = self._suggerer(rendu, rapport.nom, [[eleve] for eleve in nommes or sans_rapport])
        if not (self.classe.a_une_liste or nommes) and (autre := nom_propose(fichier)):
            lieu = {"rendu": rendu.numero, "rapport": rapport.nom}
            gestes = (
                self._bouton(f"À {autre}, nouvel élève", "donner", autre=autre, **lieu) + gestes
            )
        dans = echapper(f"dans le rendu {de_qui(examen.nom)}")
        nom = f"{self._lien_du_rapport(examen, rapport)}, {dans}"
        return f'<div class="titre"><span>{nom}</span>{gestes}</div>'

    def _suggerer(self, rendu: Rendu, rapport: str, suggestions: Sequence[Sequence[Eleve]]) -> str:
        """Un bouton par suggestion, d'un ou de plusieurs élèves, puis celui de toute la liste."""
        noms = {}
        for eleves in suggestions[:_SUGGESTIONS_MAX]:
            numeros = " ".join(str(eleve.numero) for eleve in eleves)
            noms[numeros] = lister([self.classe.nom_de(eleve) for eleve in eleves])
        if not self.avec_saisie:
            possibles = echapper(" ou ".join(noms.values()))
            return f"<span>peut-être à {possibles}</span>" if possibles else ""
        lieu = {"rendu": rendu.numero, "rapport": rapport}
        boutons = [
            self._bouton(f"À {nom}", "donner", eleves=numeros, **lieu)
            for numeros, nom in noms.items()
        ]
        return " ".join([*boutons, self._bouton("Attribuer…", "attribuer", **lieu)])

    def _ecarte(self, rendu: Rendu) -> str:
        peut_revenir = any(fichier.somme for fichier in rendu.fichiers)
        bouton = self._bouton("Reprendre…", "attribuer", rendu=rendu.numero) if peut_revenir else ""
        return f"<li>{echapper(rendu.nom)}\u00a0: {echapper(rendu.ecarte)} {bouton}</li>"

    def _absents(self, lignes: Sequence[Ligne]) -> str:
        eleves = "".join(map(self._eleve, lignes))
        return f'<section class="equipe"><h2>Sans rendu</h2>{eleves}</section>'

    def _equipe_vide(self, numero: int) -> str:
        saisie = self.classe.equipes[numero]
        noms = filter(saisie.points_pour, criteres.criteres_connus(self.classe))
        par_critere = [f"{nom} : {saisie.points_pour(nom)}" for nom in noms]
        tapes = echapper("\n".join(filter(None, [saisie.note, *par_critere, saisie.commentaire])))
        contenu = (
            champs.de_l_equipe(self.classe, numero)
            if self.avec_saisie
            else f'<p class="commentaire">{tapes}</p>'
        )
        return (
            f'<section class="equipe"><h2>Équipe {numero}, sans élève</h2>'
            f'<p class="note">Sans élève, ceci ne va à personne.</p>'
            f"{contenu}</section>"
        )

    def _equipe(self, numero: int, membres: Sequence[Ligne]) -> str:
        communs = self._programmes(membres)
        for examen in dict.fromkeys(examen for membre in membres for examen in membre.rendus):
            if len(examen.rendu.eleves) > 1:
                communs.append(self._fichiers(examen.rendu, avec_son_nom=True))
                communs += [self._rapport(examen, r) for r in examen.rapports_sans_auteur]
        if self.avec_saisie:
            communs.append(champs.de_l_equipe(self.classe, numero))
        return (
            f'<section class="equipe"><h2>Équipe {numero}</h2>{self._a_regarder(membres)}'
            f'<div class="travail"><div class="programme">{"".join(communs)}</div>'
            f"<div>{''.join(map(self._eleve, membres))}</div></div></section>"
        )

    def _a_regarder(self, membres: Sequence[Ligne]) -> str:
        doutes = libelles.a_regarder(self.correction, [membre.eleve for membre in membres])
        alertes = [f'<p class="alerte">{echapper(doute)}</p>' for doute in doutes]
        conseil = f'<p class="note">{libelles.COMMENT_TRANCHER}.</p>' if doutes else ""
        return "".join([*alertes, conseil])

    def _programmes(self, membres: Sequence[Ligne]) -> list[str]:
        """Ils n'en ont presque toujours qu'un, qui n'est montré qu'une fois."""
        programmes: dict[object, list[Examen]] = {}
        for examen in dict.fromkeys(e for membre in membres for e in membre.programmes):
            cle = (examen.rendu.texte, *libelles.etapes(examen), *libelles.constats(examen))
            programmes.setdefault(cle, []).append(examen)
        blocs = []
        for examens in programmes.values():
            if len(programmes) > 1:
                blocs.append(f"<h3>{echapper(lister([examen.nom for examen in examens]))}</h3>")
            blocs.append(self._programme(examens[0]))
        return blocs

    def _programme(self, examen: Examen) -> str:
        liens = self.documents.liens[examen.nom]
        titre = [pastille(examen.programme), vue_des_etapes.en_marques(examen.programme)]
        if examen.code:
            titre.append(self._lien("Voir le code", liens.code))
            if examen.erreur == EN_ATTENTE:
                titre.append(self._bouton("Ne pas vérifier", "sauter", cle=cle_de(examen.code)))
            else:
                titre.append(
                    self._bouton("Vérifier de nouveau", "refaire", cle=cle_de(examen.code))
                )
        blocs = [
            f'<p class="titre">{" ".join(titre)}</p>',
            liste(libelles.constats(examen)) if examen.erreur != EN_ATTENTE else "",
            exigences(examen.programme) if examen.programme else "",
        ]
        if examen.proches:
            proches = [
                self._lien(libelles.proche(proche), liens.comparaisons.get(proche.nom))
                for proche in examen.proches
            ]
            blocs.append(f'<p><span class="alerte">À comparer avec</span> {lister(proches)}</p>')
        return "".join(blocs)

    def _eleve(self, ligne: Ligne) -> str:
        eleve = ligne.eleve
        titre = [
            f"<h3>{echapper(ligne.nom)}</h3>",
            self._lien("Son retour", self.documents.retours[eleve.numero]),
            self._bouton("Renommer…", "renommer", eleve=eleve.numero),
        ]
        if self.classe.a_une_liste and not eleve.sur_la_liste:
            titre.append('<span class="alerte">hors de la liste</span>')
        blocs = [f'<div class="titre">{"".join(titre)}</div>']
        blocs += [self._rendu_de_l_eleve(examen, ligne) for examen in ligne.rendus]
        blocs += self._declarations(ligne)
        if eleve.equipe and self.classe.devoir.rapport.pages and not ligne.rapports:
            blocs.append("<p>Aucun rapport.</p>")
        if eleve.note_de_moodle:
            blocs.append(f'<p class="note">Dans Moodle\u00a0: {echapper(eleve.note_de_moodle)}</p>')
        blocs.append(champs.de_l_eleve(self.classe, ligne) if self.avec_saisie else _saisie(ligne))
        return f'<div class="eleve">{"".join(blocs)}</div>'

    def _declarations(self, ligne: Ligne) -> list[str]:
        """Qui a écrit quoi, d'après lui ; ou, s'il n'a rien rendu, qui le cite."""
        partenaires, textes = self.correction.partenaires, []
        for declaration in partenaires.declarations:
            if declaration.eleve is ligne.eleve and (
                partage := libelles.partage(declaration.fiche)
            ):
                textes.append(f"Partage déclaré : {partage}.")
        citants = [self.classe.nom_de(citant) for citant in partenaires.cite_par[ligne.eleve]]
        if citants and not ligne.rendus:
            textes.append(f"N'a rien rendu, mais figure dans le groupe {de_qui(lister(citants))}.")
        return [f'<p class="note">{echapper(texte)}</p>' for texte in dict.fromkeys(textes)]

    def _rendu_de_l_eleve(self, examen: Examen, ligne: Ligne) -> str:
        """Ce qui n'y est qu'à lui : ce qui est à plusieurs est montré une fois, avec l'équipe."""
        rendu, eleve = examen.rendu, ligne.eleve
        siens = [r for r in examen.rapports if any(r is sien for sien in ligne.rapports)]
        blocs = []
        if rendu.eleves == [eleve.numero]:
            blocs.append(self._fichiers(rendu, avec_son_nom=rendu.nom != eleve.nom))
        else:
            siens = [rapport for rapport in siens if rendu.auteurs.get(rapport.nom)]
        blocs += [self._rapport(examen, rapport) for rapport in siens]
        return "".join(blocs)

    def _fichiers(self, rendu: Rendu, avec_son_nom: bool) -> str:
        texte = (f"{rendu.nom} : " if avec_son_nom else "") + libelles.fichiers(rendu)
        bouton = self._bouton("Attribuer…", "attribuer", rendu=rendu.numero)
        return f'<p class="note">{echapper(texte)} {bouton}</p>'

    def _rapport(self, examen: Examen, rapport: Rapport) -> str:
        etat = echapper(libelles.etat(rapport))
        if rapport.modele or rapport.copies:
            remarque = echapper(rapport.remarque or "")
            etat = etat.replace(remarque, f'<span class="alerte">{remarque}</span>')
        bouton = self._bouton(
            "Son auteur…", "attribuer", rendu=examen.rendu.numero, rapport=rapport.nom
        )
        return f"<p>{self._lien_du_rapport(examen, rapport)}\u00a0: {etat} {bouton}</p>"

    def _lien_du_rapport(self, examen: Examen, rapport: Rapport) -> str:
        return self._lien(rapport.nom, self.documents.liens[examen.nom].rapports.get(rapport.nom))

    def _lien(self, texte: str, chemin: str | None) -> str:
        if not chemin:
            return echapper(texte)
        if self.avec_saisie:
            return self._bouton(texte, "ouvrir", chemin=chemin)
        return f'<a href="{quote(chemin)}">{echapper(texte)}</a>'

    def _bouton(self, texte: str, action: str, **donnees: object) -> str:
        """Rien hors de la page."""
        if not self.avec_saisie:
            return ""
        attributs = "".join(f' data-{nom}="{html.escape(str(v))}"' for nom, v in donnees.items())
        return f'<button class="lien" data-action="{action}"{attributs}>{echapper(texte)}</button>'


def _saisie(ligne: Ligne) -> str:
    remarques = [ligne.note.erreur, A_REVOIR if ligne.a_revoir else ""]
    alertes = "".join(f' <span class="alerte">{echapper(r)}</span>' for r in remarques if r)
    note = f"<strong>Note\u00a0: {echapper(ligne.note.texte)}</strong>" if ligne.note.texte else ""
    blocs = [points.pour_le_professeur(ligne)]
    if note or alertes:
        blocs.append(f"<p>{note}{alertes}</p>")
    blocs += [f'<p class="commentaire">{echapper(texte)}</p>' for texte in ligne.commentaires]
    return "".join(blocs)
