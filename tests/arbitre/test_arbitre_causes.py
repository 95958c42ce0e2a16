"""La cause citée est la bonne, et la contradiction citée lui correspond."""

from itertools import islice

import pytest
from eleves import NOMS, CartesPerdues, Juste, Maniere, SansCarteCachee, dessin, transcrire

from bataille.arbitre.arbitrage import arbitrer


class NomsCompares(Juste):
    def comparer(self, carte1, carte2):
        return None if carte1[0] == carte2[0] else int(NOMS[carte2[0]] > NOMS[carte1[0]])


class BatailleSansFin(Juste):
    def poser(self, poses, visible):
        self.premiere = poses[0] if poses else None
        return super().poser(poses, visible)

    def comparer(self, carte1, carte2):
        return super().comparer(*(self.premiere or (carte1, carte2)))

    def manque_de_cartes(self):
        return False

    def defiler(self, place, poses):
        return self.tas[place].popleft()


class ComptesFauxApresUneBataille(Juste):
    def compter(self, *moments):
        if "apres" in moments:
            yield f"Cartes: {len(self.tas[0]) + self.batailles}   Cartes: {len(self.tas[1])}"


@pytest.mark.parametrize(
    ("classe", "maniere", "cause"),
    [
        (SansCarteCachee, Maniere(cachees="visibles"), "sans_carte_cachee"),
        (NomsCompares, Maniere(), "mauvais_gagnant"),
        (BatailleSansFin, Maniere(comptes="aucun", annonces=False), "bataille_sans_fin"),
    ],
)
def test_une_seule_cause_convient(classe, maniere, cause):
    verdicts = [arbitrer(islice(transcrire(classe(g, maniere)), 1500)) for g in range(8)]
    causes = [verdict.causes for verdict in verdicts if verdict.verdict == "fautive"]
    assert len(causes) >= 7
    assert causes == [[cause]] * len(causes)


def test_des_comptes_faux_sont_cites_eux_memes():
    for graine in range(8):
        verdict = arbitrer(ComptesFauxApresUneBataille(graine, Maniere(max_plis=80)))
        assert verdict.causes == ["comptes"]
        assert "Vu : des tas de" in verdict.explication


def test_des_cartes_qui_ne_reviennent_pas_sont_citees_des_leur_disparition():
    programme = CartesPerdues(2)
    verdict = arbitrer(transcrire(programme))
    assert (verdict.pli, verdict.causes) == (programme.premier_effet[0], ["cartes_perdues"])


def test_un_ecran_de_titre_ne_masque_pas_la_cause():
    partie = transcrire(CartesPerdues(2))
    assert arbitrer([*dessin(((12, 0), (12, 1)), -1), *partie]).causes == ["cartes_perdues"]


@pytest.mark.parametrize(
    ("lignes", "cause"),
    [
        (["A♠ - 7♠"] * 20, "carte_non_defilee"),
        (["A♠ - 7♠", "Joueur 1 gagne"] * 20, "carte_non_defilee"),
        (["A♠ - 7♠", *["K♠ - K♥", "Bataille !"] * 20], "bataille_sans_fin"),
        (["A♠ - 7♠", "Traceback (most recent call last):", "RecursionError: depth"], "recursion"),
    ],
)
def test_les_causes_qui_se_lisent_dans_le_texte(lignes, cause):
    assert arbitrer(lignes).causes == [cause]
