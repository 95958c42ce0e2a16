"""Examiner un programme : suivre ses tas, à défaut juger ce qu'il affiche, à défaut le dire."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Callable, NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..coeur.regles import Regles
from ..outils.invocation import proteger
from .arbitrage import arbitrer
from .cliches import Fin, Site
from .constats import Defaut, Releve, Verification, lieu
from .diagnostic import synthese
from .diagnostic.conseils import CONSTATS
from .diagnostic.ecarts import Essai, grouper, relever_les_anomalies
from .diagnostic.lignes import Lignes
from .diagnostic.redaction import Redacteur
from .diagnostic.releve import relever_la_partie
from .diagnostic.verdicts import Verdict
from .essais import Banc, commence_bien
from .execution.enonce import exigences
from .execution.forces import Catalogue
from .execution.programme import Programme, fonctions_oubliees
from .execution.scene import Scene
from .reperage import Piste, reperer, suites_en_vue

PARTIES_PAR_DEFAUT = 30
PRINCIPAL = "\0"  # dans une commande, la place du fichier principal
_PAS_MAX = 6_000_000  # au-delà, un programme lent joue moins de parties
_PARTIES_MIN, _PARTIES_LUES, _TENTATIVES = 3, 12, 16
_TEXTE_LU = 250_000  # en caractères


class Consignes(NamedTuple):
    commande: str  # celle que l'élève tapera pour rejouer une faute
    parties: int = PARTIES_PAR_DEFAUT
    graine: int = 0
    cachees: int | None = None
    reponses: Sequence[str] = ()
    tas: Sequence[str] = ()


def examiner(
    programmes: Sequence[Programme], consignes: Consignes, suivre: Callable[[int, int], object]
) -> Verification:
    """Le premier de ces programmes qui joue, ou qui échoue en essayant."""
    muets = []
    for programme in programmes:
        examen = _Examen(programme, consignes, suivre)
        verification = examen.mener()
        if verification.methode or verification.fautes or examen.fin.exception == "SyntaxError":
            return verification
        oubliees = fonctions_oubliees(programme) if examen.fin.genre == "normale" else {}
        for nom in [nom for nom in oubliees if not oubliees[nom]][:3]:
            if (appelee := _Examen(programme, consignes, suivre, nom).mener()).methode:
                return synthese.sans_appel(appelee, nom)
        muets.append(synthese.sans_jeu(verification, oubliees))
    return muets[0]


def verification_vierge(programme: Programme) -> Verification:
    """Ce que l'on sait d'un programme sans l'exécuter."""
    sources = {fichier: programme.sources[fichier] for fichier in programme.employes()}
    return Verification(
        "incomplete", "", 0, programme.principal, None, [], [], exigences(programme), sources
    )


def _arrets(essais: Sequence[Essai]) -> list[Site]:
    fins = (essai.fin for essai in essais if essai.fin.genre != "normale")
    return list(dict.fromkeys(site for fin in fins for site in fin.sites[:1]))


class _Examen:
    def __init__(
        self,
        programme: Programme,
        consignes: Consignes,
        suivre: Callable[[int, int], object],
        appel: str = "",
    ) -> None:
        self.consignes, self.suivre, self.jouees = consignes, suivre, 0
        self.scene, self.catalogue = (
            Scene(programme, consignes.reponses, self._annoncer, appel),
            Catalogue(),
        )
        self.fin = Fin("normale")
        self.vierge = verification_vierge(programme)
        cachees = Regles.cachees if consignes.cachees is None else consignes.cachees
        commande = consignes.commande.replace(PRINCIPAL, proteger(programme.principal))
        self.redacteur = Redacteur(self.vierge.sources, commande, cachees)

    def mener(self) -> Verification:
        piste = self._chercher_les_tas()
        verification = (piste and self._par_les_tas(piste)) or self._par_le_texte()
        remarques = [*verification.remarques, *synthese.du_dialogue(self.scene.repondeur.dialogue)]
        return replace(verification, remarques=remarques)

    def _chercher_les_tas(self) -> Piste | None:
        """Une partie peut tourner court, et une réponse mener ailleurs qu'au jeu : on insiste."""
        repondeur, consignes = self.scene.repondeur, self.consignes
        meilleures, record = repondeur.refus.copy(), (-1, False, 0)
        for tentative in range(_TENTATIVES):
            depart, graine = self.scene.pas, consignes.graine + tentative
            piste, self.fin = reperer(self.scene, self.catalogue, graine, consignes.tas)
            if piste or self.fin.genre == "empechee":
                return piste
            lu = self._arbitrer("".join(self.scene.ecran))
            plis, bloque = min(lu.plis, 5) if lu else 0, self.fin.genre == "question"
            if (note := (plis, not bloque, self.scene.pas - depart)) > record:
                meilleures, record = repondeur.refus.copy(), note
            a_joue = (plis > 1 and not bloque) or (self.fin.genre == "plantage" and tentative < 4)
            autre_reponse = not a_joue and repondeur.changer(la_derniere=bloque)
            insister = tentative < (5 if self.fin.genre == "plantage" else 2) or autre_reponse
            if not insister or self.scene.pas > _PAS_MAX / 4:
                break
        repondeur.refus = meilleures
        return None

    def _graines(self, combien: int) -> Sequence[int]:
        return range(self.consignes.graine, self.consignes.graine + combien)

    def _annoncer(self) -> None:
        self.suivre(self.jouees, self.consignes.parties)

    def _continuer(self, jouees: int) -> bool:
        self.jouees = jouees
        budget = _PAS_MAX * max(1, self.consignes.parties / PARTIES_PAR_DEFAUT)
        return jouees < _PARTIES_MIN or self.scene.pas < budget

    def _par_les_tas(self, piste: Piste) -> Verification | None:
        banc = Banc(self.scene, self.catalogue, piste)
        banc.regler(self.consignes.graine)
        essais: list[Essai] = []
        ecrans = {}
        for graine in self._graines(self.consignes.parties):
            if self._continuer(len(essais)):
                essais.append(banc.au_hasard(graine))
                ecrans[graine] = banc.ecran if len(banc.ecran) < _TEXTE_LU else ""
        donnes = Counter(
            len(sum(e.suivi.donne, ())) for e in essais if e.suivi and all(e.suivi.donne)
        )
        if 3 * max(donnes.values(), default=0) < 2 * len(essais):
            return None  # de vrais tas reçoivent chaque fois autant de cartes
        self.jouees = self.consignes.parties
        modele = next((essai for essai in essais if commence_bien(essai.suivi)), essais[0])
        essais += banc.choisies(modele)

        forces = banc.forces
        redacteur = self.redacteur._replace(nommer=forces.nommer, mots=forces.mots)
        lignes = Lignes(banc.porteurs, (essai.suivi for essai in essais if essai.suivi))
        anomalies = [a for e in essais for a in relever_les_anomalies(e, self.consignes.cachees)]
        redigees = [redacteur.rediger(groupe, lignes) for groupe in grouper(anomalies)]
        fautes = [faute for faute, _exemple in redigees]
        if not fautes and forces.jeu in ("32", "54"):
            fautes = self._messages_faux(essais, ecrans, banc, lignes)
        verdict, resume, remarques = synthese.des_tas(
            essais, fautes, redacteur, self.consignes.cachees
        )
        remarques.append(synthese.de_la_piste([str(chemin) for chemin in piste.chemins], essais))

        releve: Releve | None = None
        essai, pli = redigees[0][1][1:3] if redigees else (essais[0], None)
        if essai.suivi and essai.suivi.depart is not None:
            texte = fautes[0].explication.split("\n") if redigees else [resume]
            titre = f"Faute : {fautes[0].resume}" if redigees else "Fin de la partie suivie"
            releve = relever_la_partie(essai.suivi, pli, forces.carte, forces.jeu, titre, texte)
        return replace(
            self.vierge,
            verdict=verdict,
            resume=resume,
            parties=len(essais),
            methode="tas",
            fautes=fautes,
            remarques=remarques,
            releve=releve,
            arrets=_arrets(essais),
        )

    def _messages_faux(
        self, essais: list[Essai], ecrans: dict[int, str], banc: Banc, lignes: Lignes
    ) -> list[Defaut]:
        """Avec des tas justes, on peut annoncer le mauvais gagnant : on lit quelques parties."""
        gagnees = [e for e in essais if e.suivi and e.suivi.issue == "victoire" and not e.epreuve]
        courtes = sorted(
            (e for e in gagnees if ecrans[e.graine]), key=lambda e: len(ecrans[e.graine])
        )
        par_gagnant = [[e for e in courtes if e.suivi and e.suivi.tas[j]][:2] for j in (0, 1)]
        lus = {
            e.graine: self._arbitrer(ecrans[e.graine], banc.cachees) for e in chain(*par_gagnant)
        }
        faux = {
            graine: lu
            for graine, lu in lus.items()
            if lu and lu.verdict == "fautive" and {*lu.causes[:1]} & {"mauvais_gagnant", "comptes"}
        }
        if len(faux) < 2:
            return []
        banc.au_hasard(min(faux))
        return [self._citer_le_texte(faux, lignes)]

    def _par_le_texte(self) -> Verification:
        essais: list[Essai] = []
        lus: dict[int, Verdict] = {}
        depart = self.scene.pas
        for graine in self._graines(self.consignes.parties):
            # Sans rien à lire, il reste à guetter un plantage, tant que cela coûte peu.
            utile = len(essais) < _PARTIES_LUES if lus else self.scene.pas < depart + _PAS_MAX / 20
            if self._continuer(len(essais)) and (utile or len(essais) < _PARTIES_MIN):
                essais.append(Essai(graine, self._jouer_sans_les_tas(graine)))
                if lu := self._arbitrer("".join(self.scene.ecran)):
                    lus[graine] = lu
                if essais[-1].fin.genre == "empechee":
                    break
        if self.scene.graphique and not lus and essais[0].fin.genre == "normale":
            essais = [Essai(essais[0].graine, Fin("empechee", message=self.scene.graphique))]
        self.fin = essais[0].fin
        lignes, devine = Lignes((), ()), self.scene.repondeur.devine and not lus
        # Une partie que l'on voit tourner en rond n'est pas une boucle mal écrite.
        surs = [e for e in essais if not (e.graine in lus and lus[e.graine].verdict == "infinie")]
        anomalies = [a for e in surs if not devine for a in relever_les_anomalies(e, None)]
        fautes = [self.redacteur.rediger(groupe, lignes)[0] for groupe in grouper(anomalies)]
        faux = {graine: lu for graine, lu in lus.items() if lu.verdict == "fautive"}
        causes = Counter(tuple(lu.causes[:1]) for lu in faux.values())
        for cause, n in causes.most_common(1):
            # Sans cause, le texte montre peut-être une autre règle : on n'accuse pas.
            if cause and n >= min(2, len(essais)):
                faux = {graine: lu for graine, lu in faux.items() if tuple(lu.causes[:1]) == cause}
                self._jouer_sans_les_tas(min(faux))
                fautes.insert(0, self._citer_le_texte(faux, lignes))
        verdict, resume, remarques = synthese.du_texte(
            essais, list(lus.values()), fautes, self.redacteur, bool(self.consignes.tas)
        )
        return replace(
            self.vierge,
            verdict=verdict,
            resume=resume,
            parties=len(essais) if lus or fautes else 0,
            methode="texte" if lus else None,
            arrets=_arrets(essais),
            fautes=fautes,
            remarques=remarques,
        )

    def _jouer_sans_les_tas(self, graine: int) -> Fin:
        """Une boucle n'est sans fin que si aucune suite de cartes ne change plus."""
        regards, vues, depart = 0, object(), self.scene.pas

        def regarder(cadre: object) -> None:
            nonlocal regards, vues
            if (regards := regards + 1) % 997 == 0:
                suites = suites_en_vue(self.scene, None).values()
                anciennes, vues = vues, list(map(self.catalogue.numeroter, suites))
                if vues != anciennes:
                    self.scene.relever()
                    if self.scene.pas - depart > 300_000:
                        self.scene.couper()

        return self.scene.jouer(graine, regarder)

    def _arbitrer(self, ecran: str, cachees: int | None = None) -> Verdict | None:
        with suppress(ErreurBataille):
            cachees = self.consignes.cachees if cachees is None else cachees
            lignes = ecran[:_TEXTE_LU].split("\n")
            self.scene.pas += 2 * min(len(ecran), _TEXTE_LU)  # lire coûte plus cher qu'exécuter
            return arbitrer(lignes[: -1 if len(ecran) > _TEXTE_LU else None], cachees=cachees)
        return None

    def _citer_le_texte(self, faux: dict[int, Verdict], lignes: Lignes) -> Defaut:
        """La scène vient de rejouer la première de ces parties."""
        graine, lu = min(faux.items())
        auteurs = self.scene.auteurs_de_la_ligne(lu.ligne or 0)
        du_jeu = (s for s in auteurs if lignes.est_du_jeu(s) and s.classe not in ("Card", "Carte"))
        site = min(du_jeu, key=lambda site: site.genre != "affiche", default=None)
        texte = [*(self.redacteur.citer(site) if site else ())]
        texte += [f"Cette ligne affiche ce qui trahit la faute, dans la partie de graine {graine}."]
        texte += [lu.explication, self.redacteur.rejouer(Essai(graine, self.fin))]
        cause = lu.causes[0]
        return Defaut(cause, *lieu(site), len(faux), CONSTATS[cause], "\n".join(texte))
