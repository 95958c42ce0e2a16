"""Faire entrer dans mon projet ce qu'a écrit le partenaire."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.squelette import modules_fournis
from ..verification.source.squelette import ETAPE_DE
from ..verification.source.syntaxe import est_lisible
from .comparaison import LE_PROGRAMME, Comparaison
from .homonymes import Homonymes
from .importations import Importations, liaisons, sans_prefixe
from .morceaux import Morceau, Sorte, noms_affectes, note, rassembler
from .origine import Origine, origine_de, sans_diese
from .placement import Placement
from .projet import NOMMES, Projet, noms_atteints
from .resultat import Apport, Reunion
from .retraits import indenter, retrait_habituel
from .tri import Tri, en_python, trier

DES_ESSAIS = "des essais"


def reunir(
    miens: Mapping[str, str],
    siens: Mapping[str, str],
    devoir: Devoir,
    siens_choisis: Collection[str] = (),
    doubles: Collection[str] = (),
) -> Reunion:
    """Les programmes sont donnés par nom, un carnet étant mis à plat.

    Un désaccord garde ma version, sauf si sa clé est parmi les `siens_choisis`. Si elle est
    parmi les `doubles`, je garde les deux : la sienne prend son `autre_nom`.
    """
    reunion = _reunir(miens, siens, devoir, siens_choisis, {})
    noms = {
        un.titre: un.autre_nom for un in reunion.desaccords if un.cle in doubles and un.autre_nom
    }
    if not noms:
        return reunion
    doublee = _reunir(miens, siens, devoir, siens_choisis, noms)
    return replace(doublee, desaccords=reunion.desaccords)


def _reunir(
    miens: Mapping[str, str],
    siens: Mapping[str, str],
    devoir: Devoir,
    siens_choisis: Collection[str],
    autres_noms: Mapping[str, str],
) -> Reunion:
    origine = origine_de(devoir)
    tri = trier(miens, siens, origine)
    mien = Projet(tri.miens, origine)
    mes_etapes = mien.etapes_ecrites()
    comparaison = Comparaison(origine, siens_choisis)
    libres: dict[str, str] = {}
    if tri.a_fondre:
        sien = _lire_le_sien(tri, mien, origine)
        homonymes = Homonymes(mien, sien, tri.modules_fondus)
        homonymes.renommer(homonymes.deja_doubles())
        libres = homonymes.noms_libres()
        homonymes.renommer(autres_noms)
        fournis = [module.fichier for module in modules_fournis(devoir)]
        placement = Placement(mien, sien, fournis)
        _Fusion(placement, comparaison).faire(Importations(placement, tri.modules_fondus))
    textes = {nom: mien.texte(nom) for nom in tri.miens if mien.texte(nom) != miens[nom]}
    for nom, texte in textes.items():
        if not est_lisible(texte):
            raise ErreurBataille(
                f"« {nom} » ne peut pas recevoir ce code sans erreur de syntaxe : rien n'a changé"
            )
    ajouts = [un for ajoute in tri.a_ajouter.items() for un in _apports_de(*ajoute, origine)]
    return Reunion(
        {**textes, **tri.a_ajouter},
        [*comparaison.apports, *ajouts],
        [replace(un, autre_nom=libres.get(un.titre, "")) for un in comparaison.desaccords],
        tri.illisibles,
        mes_etapes,
    )


def _apports_de(fichier: str, texte: str, origine: Origine) -> list[Apport]:
    """Ceux d'un fichier ajouté en entier."""
    etapes = Projet({fichier: texte}, origine).etapes_ecrites()
    return [Apport(fichier, f"le fichier {fichier}", etapes[0] if len(etapes) == 1 else None)]


def _lire_le_sien(tri: Tri, mien: Projet, origine: Origine) -> Projet:
    """Son projet, écrit comme il le sera chez moi."""
    dans_un_carnet = all(nom.endswith(".ipynb") for nom in list(tri.miens)[:1])
    textes = {nom: en_python(texte, dans_un_carnet) for nom, texte in tri.a_fondre.items()}
    noms = {*Projet(textes, origine).definitions(), *mien.definitions()}
    disparus = [module for module in tri.modules_fondus if f"{module}.py" not in tri.miens]
    sien = Projet({nom: sans_prefixe(t, disparus, noms) for nom, t in textes.items()}, origine)
    sien.separer_les_essais()
    mon_retrait = retrait_habituel(mien.morceaux())
    for morceaux in sien.fichiers.values():
        morceaux[:] = [indenter(morceau, mon_retrait) for morceau in morceaux]
    return sien


class _Fusion:
    def __init__(self, placement: Placement, comparaison: Comparaison) -> None:
        self.placement, self.comparaison = placement, comparaison
        self.mien, self.sien, self.origine = placement.mien, placement.sien, comparaison.origine
        self.siennes = self.sien.definitions()
        self.miennes = self.mien.definitions()
        self.ecartes: set[str] = set()  # ses noms qui ne servent qu'à une version refusée
        self.preparatifs: list[Morceau] = []

    def faire(self, importations: Importations) -> None:
        importations.departager(self.comparaison)
        self._reunir_les_homonymes()
        self._reunir_le_programme()
        self._ajouter_les_definitions()
        self._ajouter_les_preparatifs()
        self._proposer_les_essais()
        importations.completer()
        self._ajouter_les_notes()

    def _reunir_les_homonymes(self) -> None:
        for nom, sien in self.siennes.items():
            if mien := self.miennes.get(nom):
                hote = self.mien.fichier_de(mien)
                reuni = self.comparaison.reunir(mien, sien, hote)
                morceaux = self.mien.fichiers[hote]
                rang = morceaux.index(mien)
                morceaux[rang] = reuni
                if reuni.code != mien.code:
                    self.placement.recus.append((hote, reuni))
                    for vide in morceaux[rang + 1 :]:  # Python garderait ce dernier
                        if vide.nom == nom and not self.origine.notes(vide):
                            self.placement.oter(vide, hote)

    def _reunir_le_programme(self) -> None:
        siens = self.sien.morceaux(Sorte.PROGRAMME)
        if not siens:
            return
        mien = rassembler(self.mien.morceaux(Sorte.PROGRAMME))
        hote = self.mien.principal or self.placement.hote(siens[0])
        if self.comparaison.prend_le_sien(mien, rassembler(siens), hote, LE_PROGRAMME):
            self.placement.remplacer_le_programme(siens, hote)
            notes = self.comparaison.notes_perdues(mien, siens)
            if notes and not self.origine.est_ecrit(mien):
                premier = self.mien.morceaux(Sorte.PROGRAMME)[0]
                self.placement.inserer([note(notes)], hote, self.mien.fichiers[hote].index(premier))

    def _ajouter_les_definitions(self) -> None:
        nouvelles = {nom: un for nom, un in self.siennes.items() if nom not in self.miennes}
        des_refuses = noms_atteints(self.comparaison.refuses, nouvelles) - ETAPE_DE.keys()
        voulues = [
            morceau
            for nom, morceau in nouvelles.items()
            if nom not in des_refuses and not self.origine.est_du_sujet(morceau)
        ]
        utiles = noms_atteints([*self.comparaison.acceptes, *voulues], nouvelles)
        siens = {*nouvelles, *_importes(self.sien)}
        self.ecartes = (des_refuses & siens) - utiles - _importes(self.mien)
        for nom, morceau in nouvelles.items():
            if morceau in voulues or nom in utiles:
                hote = self.placement.hote(morceau)
                self.placement.ajouter([morceau], hote, morceau)
                if not self.origine.est_du_sujet(morceau):
                    self.comparaison.apporter(morceau, hote, nom)

    def _ajouter_les_preparatifs(self) -> None:
        """Une instruction qui crée ou remplit une variable du code reçu n'est pas un essai."""
        besoins = self.sien.besoins(un for un in self.comparaison.acceptes if un.nom)
        constantes = {un.nom for un in self.sien.morceaux(Sorte.CONSTANTE)} - self.origine.noms
        mes_codes = {morceau.code for morceau in self.mien.morceaux()}
        for sien in self.sien.morceaux(Sorte.ESSAI):
            touches = noms_affectes(sien.tous_les_noeuds()) | sien.lus & constantes
            if touches & besoins and "print" not in sien.lus:
                self.preparatifs.append(sien)
                if sien.code not in mes_codes:
                    self.placement.ajouter([sien], self.placement.hote(sien), sien)

    def _proposer_les_essais(self) -> None:
        """Une question par fichier."""
        par_hote: dict[str, list[list[Morceau]]] = {}
        for essais in self._suites_d_essais():
            nouveaux = _sans_les_premiers(essais, self.mien.morceaux())
            if not all(map(self._est_sans_interet, nouveaux)) and not self._sont_notes(nouveaux):
                par_hote.setdefault(self.placement.hote(essais[0]), []).append(nouveaux)
        for hote, suites in par_hote.items():
            tous = rassembler([essai for suite in suites for essai in suite])
            if self.comparaison.demander(rassembler([]), tous, hote, DES_ESSAIS):
                for suite in suites:
                    self._ajouter_les_essais(suite, hote)

    def _ajouter_les_essais(self, essais: Sequence[Morceau], hote: str) -> None:
        """Ceux d'une version refusée arrivent en commentaires : ils pourraient planter."""
        douteux = (self.ecartes & self.siennes.keys()) | self.comparaison.noms_refuses
        if self.sien.besoins(essais) & douteux:
            self._ajouter_en_commentaires(essais, hote)
        else:
            self.placement.ajouter(essais, hote, essais[0])

    def _est_sans_interet(self, essai: Morceau) -> bool:
        est_une_magie = essai.lignes[-1].startswith(("%", "!"))
        return not est_une_magie and not self.origine.est_ecrit(essai)

    def _suites_d_essais(self) -> Iterator[list[Morceau]]:
        for morceaux in self.sien.fichiers.values():
            restants = [morceau for morceau in morceaux if morceau not in self.preparatifs]
            for sorte, suite in groupby(restants, lambda morceau: morceau.sorte):
                if sorte is Sorte.ESSAI:
                    yield list(suite)

    def _ajouter_en_commentaires(self, siens: Sequence[Morceau], hote: str) -> None:
        if not self._sont_notes(siens):
            self.placement.ajouter([morceau.en_commentaire() for morceau in siens], hote, siens[0])

    def _sont_notes(self, siens: Sequence[Morceau]) -> bool:
        """Vrai si je les ai déjà en commentaires."""
        phrases = self.origine.phrases(morceau.en_commentaire() for morceau in siens)
        return phrases <= self.origine.phrases(self.mien.morceaux())

    def _ajouter_les_notes(self) -> None:
        """Ce qu'il a écrit et qui n'a suivi aucun code : des commentaires, une ancienne version."""
        refusees = self.origine.phrases(self.comparaison.refuses)
        for sien in self.sien.morceaux():
            if self._est_ecarte(sien) or (
                sien.sorte is Sorte.REPERE and not (sien.nom or sien.code)
            ):
                continue
            if self._est_depasse(sien):
                self._ajouter_en_commentaires([sien], self.placement.hote(sien))
            elif self.origine.phrases([sien]) - refusees:
                notes = [un for un in self.origine.notes(sien) if sans_diese(un) not in refusees]
                self._ajouter_la_note(notes, sien)

    def _est_ecarte(self, sien: Morceau) -> bool:
        noms = {sien.nom, *(liaison.nom for liaison in liaisons(sien.noeuds))}
        return bool(noms & self.ecartes)

    def _est_depasse(self, sien: Morceau) -> bool:
        """Vrai pour une définition qu'une autre, différente, remplace dans son projet."""
        if sien.sorte not in NOMMES or not self.origine.est_ecrit(sien):
            return False
        connus = [self.siennes[sien.nom], *self.mien.morceaux()]
        return all(sien.code != morceau.code for morceau in connus)

    def _ajouter_la_note(self, notes: list[str], sien: Morceau) -> None:
        miennes = self.origine.phrases(self.mien.morceaux())
        # Une note peut être au bout d'une ligne de code, que j'ai reçue en commentaire.
        miennes.update([sans_diese(phrase.partition("#")[2]) for phrase in miennes])
        if all(sans_diese(une) in miennes for une in notes):
            return
        mien = self.placement.homologue(sien)
        if mien and mien.sorte is Sorte.REPERE and not self.origine.notes(mien):
            mien.lignes = sien.lignes  # il a annoté le titre d'une étape
        elif mien:
            notes = self.comparaison.notes_perdues(note(notes), [mien])
            morceaux = self.mien.fichiers[self.mien.fichier_de(mien)]
            morceaux[morceaux.index(mien)] = mien.recrit([*notes, *mien.lignes]) or mien
        elif sien.sorte is Sorte.NOTE and not sien.noeuds:
            self.placement.ajouter([sien], self.placement.hote(sien), sien)
        else:
            self.placement.ajouter([note(notes)], self.placement.hote(sien), sien)


def _importes(projet: Projet) -> set[str]:
    importations = projet.morceaux(Sorte.IMPORTATION)
    return {liaison.nom for morceau in importations for liaison in liaisons(morceau.noeuds)}


def _sans_les_premiers(essais: list[Morceau], miens: Sequence[Morceau]) -> list[Morceau]:
    """Rien si je les ai déjà tous ; leur fin, si l'une de mes suites d'essais est leur début."""
    restants = iter(map(_identite, miens))
    if all(_identite(essai) in restants for essai in essais):  # dans le même ordre
        return []
    siens = list(map(_identite, essais))
    for sorte, suite in groupby(miens, lambda morceau: morceau.sorte):
        debut = list(map(_identite, suite))
        if sorte is Sorte.ESSAI and siens[: len(debut)] == debut:
            return essais[len(debut) :]
    return essais


def _identite(morceau: Morceau) -> tuple[str, ...]:
    """Son code ; pour une magie de Jupyter, qui n'en a pas, sa ligne."""
    derniere = morceau.lignes[-1:]
    return tuple(derniere) if "".join(derniere).startswith(("%", "!")) else morceau.code
