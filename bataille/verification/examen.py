"""Passer un programme par la liste des contrôles, dans le processus confiné."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .constats import DU_CODE_FOURNI, Constat, Nature, de_nature, doute, remarque
from .controles import (
    affichage,
    bataille,
    chargement,
    demarrage,
    donne,
    file,
    jeu_impose,
    partie,
    pile,
    pli,
)
from .controles.appels.essais import Essais
from .controles.code_fourni import disculper
from .controles.parties.contradictions import Exigences
from .controles.parties.observations import Observations
from .execution.chargement import Chargeur
from .execution.environnement_simule import Ecran
from .execution.executeur import Executeur
from .execution.parties import Parties
from .execution.sous_processus import Avancement
from .explication.redaction import Examen, rediger
from .options import Options
from .resultat import Verification
from .source.noms_du_sujet import est_rempli, noms_changes
from .source.programme import Programme, appels_oublies
from .source.squelette import BATAILLE, PARTIE, PLI, Squelette, lire_le_squelette

# Dans le squelette, les noms sont connus : chaque étape est appelée seule, sur quelques cartes.
ESSAIS = (
    pile.essayer,
    file.essayer,
    donne.essayer,
    pli.essayer,
    bataille.essayer,
    partie.essayer,
    chargement.essayer,
)
# Tout programme fini joue ensuite des parties entières.
CONTROLES_DU_JEU = (
    donne.observer,
    jeu_impose.observer,
    pli.observer,
    bataille.observer,
    partie.observer,
    affichage.observer,
    demarrage.observer,
)
CONTROLES_DES_STRUCTURES = (pile.observer, file.observer)

_APPELS_ESSAYES = 3  # une borne de coût : chacun joue toutes ses parties
_NOMS_CITES = 4
_PLIS_D_UNE_PARTIE = 3  # une fonction qui en joue moins n'est qu'un morceau du jeu


def examiner(programmes: Sequence[Programme], options: Options, suivre: Avancement) -> Verification:
    """La vérification du premier de ces programmes qui joue, ou qui échoue en essayant."""
    muets = []
    for programme in programmes:
        examen = _Examinateur(options, suivre).examiner(programme)
        if examen.du_squelette or examen.methode or examen.a_echoue():
            return rediger(examen, options)
        muets.append(examen)
    return rediger(muets[0], options)


class _Examinateur(NamedTuple):
    options: Options
    suivre: Avancement

    def examiner(self, programme: Programme) -> Examen:
        squelette = lire_le_squelette(programme)
        if not squelette:
            return self._librement(programme)
        noms = noms_changes(squelette)
        if noms and est_rempli(squelette):
            examen = self._librement(squelette.programme)
            return examen._replace(constats=[*examen.constats, remarque("noms_changes", noms=noms)])
        return self._par_etapes(squelette)

    def _par_etapes(self, squelette: Squelette) -> Examen:
        programme, options = squelette.programme, self.options
        executeur = Executeur(programme, options, lambda: self.suivre(0, options.parties))
        with executeur.simuler(options.graine, Ecran()):
            essais = Essais(Chargeur(squelette, executeur), options)
            for essayer in ESSAIS:
                self.suivre(0, options.parties)
                essais.constats += disculper(essayer(essais), programme)
        essais.constats = _malgre_la_syntaxe(essais.constats)
        natures = {constat.nature for constat in essais.constats}
        if natures & {Nature.FAUTE, Nature.A_FAIRE, Nature.DOUTE}:
            return Examen(programme, essais.constats, _methode(essais), du_squelette=True)
        essayee = all(map(essais.est_juste, (PLI, BATAILLE, PARTIE)))
        exigences = Exigences(
            options.cachees_exigees,
            du_sujet=True,
            fins_essayees=essayee,
            ecran_essaye=essayee and not essais.partie.appelle_entre_deux_plis("print"),
        )
        examen = _resumer(self._observer(programme, exigences))
        return examen._replace(constats=[*essais.constats, *examen.constats], du_squelette=True)

    def _librement(self, programme: Programme) -> Examen:
        observations = self._observer(programme, Exigences(self.options.cachees_exigees))
        fini_sans_jouer = not observations.a_joue and observations.premiere.fin.genre == "normale"
        if fini_sans_jouer and not observations.a_plusieurs:
            return self._avec_l_appel_oublie(observations) or _resumer(observations)
        return _resumer(observations)

    def _observer(
        self, programme: Programme, exigences: Exigences, ajout: str = ""
    ) -> Observations:
        parties = Parties(programme, self.options, self.suivre, ajout)
        observations = Observations(parties, self.options, exigences)
        for controler in CONTROLES_DU_JEU:
            observations.constats += map(demarrage.est_a_ecrire, controler(observations))
        des_structures = [
            c for controler in CONTROLES_DES_STRUCTURES for c in controler(observations)
        ]
        if de_nature(Nature.FAUTE, des_structures):
            observations.constats = []  # avec une pile ou une file fausse, le jeu ne prouve rien
        constats = disculper([*observations.constats, *des_structures], programme)
        # Et si c'est le code fourni qui est faux, rien de ce qui s'en sert ne prouve rien.
        observations.constats = [un for un in constats if un.cause in DU_CODE_FOURNI] or constats
        return observations

    def _avec_l_appel_oublie(self, sans_appel: Observations) -> Examen | None:
        """L'examen d'un jeu que rien n'appelle ; None si rien n'a l'air d'un tel jeu."""
        programme = sans_appel.programme
        appels = appels_oublies(programme)
        possibles = [(nom, appel) for nom, appel in appels.items() if appel]
        exigences = Exigences(self.options.cachees_exigees, en_entier=False)
        for nom, appel in possibles[:_APPELS_ESSAYES]:
            observations = self._observer(programme, exigences, appel)
            plis = [len(suivi.plis) for suivi in observations.suivies]
            enchaine = max(plis, default=_PLIS_D_UNE_PARTIE) >= _PLIS_D_UNE_PARTIE
            if observations.a_joue and (observations.a_une_faute() or enchaine):
                oubli = doute("appel_oublie", nom=nom, appel=appel, fichier=programme.principal)
                examen = _resumer(observations)
                return examen._replace(constats=[oubli._replace(etape=PARTIE), *examen.constats])
        if self.options.tas or sans_appel.parties.est_actif or not appels:
            return None
        noms = [f"{nom}()" for nom in appels][:_NOMS_CITES]
        return Examen(
            programme, [doute("rien_n_est_appele", noms=noms, fichier=programme.principal)]
        )


def _malgre_la_syntaxe(constats: list[Constat]) -> list[Constat]:
    """Ceux qui tiennent encore. Une erreur de syntaxe peut couper une classe, ou cacher un nom."""
    if not any(constat.cause == "syntaxe" and constat.etape != PARTIE for constat in constats):
        return constats
    surs = (Nature.JUSTE, Nature.DOUTE)
    return [
        constat for constat in constats if constat.nature in surs or constat.cause == "a_ecrire"
    ]


def _methode(essais: Essais) -> str | None:
    """« tas » dès que des plis ont été jugés, fût-ce sur quelques cartes."""
    juges = [un for un in essais.constats if un.nature in (Nature.JUSTE, Nature.FAUTE)]
    return "tas" if any(un.etape in (PLI, BATAILLE, PARTIE) for un in juges) else None


def _resumer(observations: Observations) -> Examen:
    programme, constats = observations.programme, observations.constats
    if observations.suivies:
        return Examen(programme, constats, "tas", len(observations.suivies))
    if observations.lues:
        return Examen(programme, constats, "texte", len(observations.lues))
    return Examen(programme, constats, None, len(de_nature(Nature.FAUTE, constats)))
