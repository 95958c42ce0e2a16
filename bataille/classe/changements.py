"""Savoir qu'un travail a changé depuis qu'il a été noté."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import sha256

from .archives import PROGRAMMES
from .classe import Classe, Eleve, Saisie

A_REVOIR = "le travail a changé depuis la note"


def travail_de(classe: Classe, eleve: Eleve) -> str:
    """La signature de son programme et de ses rapports."""
    sommes = [
        fichier.somme
        for rendu in classe.programmes_de(eleve)
        for fichier in rendu.fichiers
        if fichier.extension in PROGRAMMES
    ]
    for rendu in classe.rendus_de(eleve):
        for rapport in rendu.rapports:
            auteur = rendu.auteurs.get(rapport.adresse)
            if auteur == eleve.numero or (auteur is None and eleve.numero in rendu.eleves):
                sommes.append(rapport.somme)
    return _signer(set(sommes))


def travail_de_l_equipe(classe: Classe, numero: int) -> str:
    """Il change aussi quand un élève la rejoint."""
    return _signer(f"{e.numero} {travail_de(classe, e)}" for e in classe.membres(numero))


def retenir_ce_qui_est_note(classe: Classe) -> None:
    """Chaque saisie qui vient d'être faite retient le travail sur lequel elle porte."""
    for eleve in classe.eleves:
        if eleve.saisie and eleve.saisie.travail is None:
            eleve.saisie.travail = travail_de(classe, eleve)
    for numero, saisie in classe.equipes.items():
        if saisie and saisie.travail is None:
            saisie.travail = travail_de_l_equipe(classe, numero)


def est_a_revoir(classe: Classe, eleve: Eleve) -> bool:
    """Vrai si son travail, ou celui de son équipe, a changé depuis la note."""
    return a_change(classe, eleve) or l_equipe_a_change(classe, eleve.equipe)


def a_change(classe: Classe, eleve: Eleve) -> bool:
    """Vrai si ce qui a été tapé pour lui seul porte sur un autre travail que le sien."""
    return _est_retenue(eleve.saisie) and eleve.saisie.travail != travail_de(classe, eleve)


def l_equipe_a_change(classe: Classe, numero: int | None) -> bool:
    if not numero or not classe.membres(numero) or not _est_retenue(classe.equipes[numero]):
        return False
    return classe.equipes[numero].travail != travail_de_l_equipe(classe, numero)


def _est_retenue(saisie: Saisie) -> bool:
    return bool(saisie) and saisie.travail is not None


def _signer(morceaux: Iterable[str]) -> str:
    return sha256(" ".join(sorted(morceaux)).encode()).hexdigest()[:16]
