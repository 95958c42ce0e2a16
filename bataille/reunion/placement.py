"""Où ranger, dans mes fichiers, ce qui vient du partenaire."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from .morceaux import Morceau, Sorte, noms_affectes
from .projet import TITRE_DE_LA_PARTIE, Projet
from .tri import module_de

_INSTRUCTIONS = (Sorte.CONSTANTE, Sorte.ESSAI, Sorte.PROGRAMME)


class Placement:
    def __init__(self, mien: Projet, sien: Projet, fournis: Collection[str]) -> None:
        """Rien de nouveau n'entre dans les fichiers `fournis`."""
        self.mien, self.sien = mien, sien
        self._ouverts = [nom for nom in mien.fichiers if nom not in fournis] or list(mien.fichiers)
        self.recus: list[tuple[str, Morceau]] = []  # chacun après son fichier chez moi

    def homologue(self, sien: Morceau) -> Morceau | None:
        """Celui de mes morceaux qui a son nom."""
        if sien.sorte is Sorte.REPERE and sien.nom:
            return next((un for un in self.mien.morceaux() if un.nom == sien.nom), None)
        return self.mien.definitions().get(sien.nom)

    def hote(self, sien: Morceau) -> str:
        """Le fichier qui doit le recevoir."""
        hote = self._hote_de_ses_voisins(sien)
        modules = [nom for nom in self._ouverts if nom != self.mien.principal]
        principal = self.mien.principal
        if not modules or not principal or not sien.nom:
            return hote
        # Le programme principal importe les modules, jamais l'inverse.
        dans_les_modules = [morceau for nom in modules for morceau in self.mien.fichiers[nom]]
        if sien.nom in self.sien.besoins(dans_les_modules):
            return modules[0] if hote == principal else hote
        du_principal = {morceau.nom for morceau in self.mien.fichiers[principal]}
        return principal if self.sien.besoins([sien]) & du_principal else hote

    def ajouter(self, siens: Sequence[Morceau], hote: str, modele: Morceau) -> None:
        """À la place qu'a `modele` chez lui, mais après leurs besoins et avant leur emploi."""
        morceaux = self.mien.fichiers[hote]
        rang = self._rang_de_ses_voisins(modele, hote)
        if siens[0].sorte in _INSTRUCTIONS:
            rang = max(rang, self._apres_leurs_besoins(siens, hote))
        if siens[0].sorte is Sorte.ESSAI:
            while morceaux[rang].sorte is Sorte.ESSAI:  # les miens restent d'un seul tenant
                rang += 1
        for avant, morceau in enumerate(morceaux[:rang] if siens[0].nom else []):
            if morceau.sorte in _INSTRUCTIONS and siens[0].nom in self.mien.besoins([morceau]):
                rang = avant
                break
        self.inserer(siens, hote, rang)

    def remplacer_le_programme(self, siens: Sequence[Morceau], hote: str) -> None:
        """Ses premières instructions ne bougent pas, si ce sont déjà les miennes."""
        morceaux, phrases = self.mien.fichiers[hote], self.mien.origine.phrases
        miens, siens = self.mien.morceaux(Sorte.PROGRAMME), list(siens)
        rang = morceaux.index(miens[-1]) + 1 if miens else self._fin(hote)
        while miens and siens and miens[0].code == siens[0].code:
            if phrases(miens[:1]) != phrases(siens[:1]):
                break
            del miens[0], siens[0]
        if siens:
            self.inserer(siens, hote, max(rang, self._apres_leurs_besoins(siens, hote)))
        for ancien in miens:
            self.oter(ancien, hote)
        self.mien.principal = hote

    def inserer(self, siens: Sequence[Morceau], hote: str, rang: int) -> None:
        morceaux = self.mien.fichiers[hote]
        copies = [replace(sien) for sien in siens]
        if rang == 0 or morceaux[rang - 1].ouvre_une_cellule():
            copies[0].blancs = []
        elif not copies[0].blancs:
            copies[0].blancs = _blancs_entre(morceaux[rang - 1], copies[0])
        suivant = morceaux[rang]
        if suivant.lignes and not suivant.blancs and not suivant.ouvre_une_cellule():
            suivant.blancs = _blancs_entre(copies[-1], suivant)
        morceaux[rang:rang] = copies
        self.recus += [(hote, sien) for sien in siens]

    def oter(self, mien: Morceau, hote: str) -> None:
        morceaux = self.mien.fichiers[hote]
        rang = morceaux.index(mien)
        del morceaux[rang]
        if morceaux[rang].sorte is Sorte.PROGRAMME:
            morceaux[rang].blancs = mien.blancs

    def debut(self, hote: str) -> int:
        """Le rang de son premier morceau de code."""
        morceaux = self.mien.fichiers[hote]
        rangs = [rang for rang, un in enumerate(morceaux) if un.code or un.nom]
        return min(rangs, default=len(morceaux) - 1)

    def _fin(self, hote: str) -> int:
        """Le rang qui suit son dernier morceau, hors la cellule du vérificateur."""
        morceaux = self.mien.fichiers[hote]
        rangs = [rang for rang, un in enumerate(morceaux) if un.sorte is not Sorte.REPERE or un.nom]
        return rangs[-1] + 1 if rangs else len(morceaux) - 1

    def _voisins(self, sien: Morceau) -> tuple[list[Morceau], list[Morceau]]:
        """Mes homologues de ce qui le précède et de ce qui le suit, les plus proches d'abord."""
        morceaux = self.sien.fichiers[self.sien.fichier_de(sien)]
        rang = morceaux.index(sien)
        miens = {un.nom: un for un in self.mien.morceaux(Sorte.REPERE) if un.nom}
        miens.update(self.mien.definitions())
        avant = [miens[un.nom] for un in reversed(morceaux[:rang]) if un.nom in miens]
        return avant, [miens[un.nom] for un in morceaux[rang:] if un.nom in miens]

    def _hote_de_ses_voisins(self, sien: Morceau) -> str:
        source = module_de(self.sien.fichier_de(sien))
        avant, apres = self._voisins(sien)
        hotes = [nom for nom in self._ouverts if module_de(nom) == source]
        hotes += map(self.mien.fichier_de, [*avant, *apres])
        return next(nom for nom in [*hotes, *self._ouverts] if nom in self._ouverts)

    def _rang_de_ses_voisins(self, sien: Morceau, hote: str) -> int:
        morceaux = self.mien.fichiers[hote]
        avant, apres = ([un for un in cote if un in morceaux] for cote in self._voisins(sien))
        if avant:
            return morceaux.index(avant[0]) + 1
        if apres and apres[0].nom != TITRE_DE_LA_PARTIE:
            return morceaux.index(apres[0])
        rangs = [rang for rang, un in enumerate(morceaux) if un.sorte is Sorte.PROGRAMME]
        return min(rangs, default=self._fin(hote))

    def _apres_leurs_besoins(self, siens: Sequence[Morceau], hote: str) -> int:
        besoins = self.mien.besoins(siens)
        morceaux = self.mien.fichiers[hote]
        rangs = [rang + 1 for rang, un in enumerate(morceaux) if un.nom in besoins]
        if siens[0].sorte is Sorte.ESSAI:  # « print(tas1) » suit la distribution
            for rang, un in enumerate(morceaux):
                affectes = noms_affectes(un.tous_les_noeuds())
                if un.sorte is Sorte.PROGRAMME and affectes & besoins:
                    rangs.append(rang + 1)
                    besoins -= affectes
        return max(rangs, default=0)


def _blancs_entre(avant: Morceau, apres: Morceau) -> list[str]:
    if avant.sorte is Sorte.REPERE:
        return []
    if Sorte.DEFINITION in (avant.sorte, apres.sorte):
        return ["", ""]
    se_suivent = avant.sorte is apres.sorte
    return [] if se_suivent or (avant.sorte is Sorte.NOTE and not avant.noeuds) else [""]
