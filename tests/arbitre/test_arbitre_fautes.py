"""Chaque bogue est trouvé, situé et nommé ; chaque boucle est prouvée."""

from itertools import count, islice

import pytest
from eleves import FAUTIFS, Juste, Maniere, TasVide, a_eu_le_temps, maniere_au_hasard, transcrire

from bataille import Partie, Regles
from bataille.arbitre.arbitrage import arbitrer
from bataille.arbitre.transcription import parcours
from bataille.cli import main


@pytest.mark.parametrize("comptes", ["apres", "aucun"])
@pytest.mark.parametrize("bogue", FAUTIFS)
def test_chaque_bogue_est_trouve_et_nomme(bogue, comptes):
    def parties():
        for graine in count():
            maniere = maniere_au_hasard(graine, comptes=comptes, max_plis=120)
            programme = FAUTIFS[bogue](graine, maniere)
            lignes = transcrire(programme)
            if a_eu_le_temps(programme):
                yield programme, arbitrer(lignes)

    trouvees = [(p, v) for p, v in islice(parties(), 20) if v.verdict == "fautive"]
    assert len(trouvees) >= 19
    assert sum(bogue in verdict.causes for _programme, verdict in trouvees) >= 16
    assert all(verdict.pli >= programme.premier_effet[0] for programme, verdict in trouvees)


def juger(texte, **options):
    return arbitrer(texte.split(" ; "), **options)


TOUR = " ; ".join(  # 16 plis sans bataille, gagnés tour à tour
    f"{forte}{c} - {faible}{c} ; {faible2}{c} - {forte2}{c}"
    for c in "♠♥♦♣"
    for forte, faible, faible2, forte2 in [("A", 7, 8, "K"), ("Q", 9, 10, "J")]
)


@pytest.mark.parametrize(
    ("texte", "pli", "ligne", "vu"),
    [
        ("A♠ - 7♠ ; A♠ - 8♠", 2, 2, "A♠, qui se trouve dans le tas du joueur 1 depuis le pli 1"),
        ("A♠ - A♠", 1, 1, "A♠, qui se trouve sur le tapis"),
        (f"{TOUR} ; Q♠ - K♠", 17, 17, "Q♠, qui se trouve dans le tas du joueur 1 depuis le pli 3"),
        (f"{TOUR} ; K♠ - A♠", 17, 17, "K♠, qui se trouve dans le tas du joueur 2 depuis le pli 2"),
        ("A♠ - 7♠ ; Joueur 2 gagne", 1, 2, "le joueur 2 annoncé gagnant"),
        ("A♠ - A♥ ; Joueur 1 gagne", 1, 2, "le joueur 1 annoncé gagnant"),
        ("A♠ - 7♠ ; Cartes: 15  Cartes: 17", 1, 2, "15 et 17"),
        ("A♠ - 7♠ ; Cartes: 16  Cartes: 15", 1, 2, "31 en tout"),
        ("A♠ - A♥ ; K♠ - 7♠ ; Joueur 1 gagne ; Cartes: 18  Cartes: 14", 1, 4, "18 et 14"),
        # Les comptes sont d'abord pris après le pli, puis avant.
        ("A♠ - 7♠ ; Cartes: 17 Cartes: 15 ; K♠ - 8♠ ; Cartes: 17 Cartes: 15", 2, 4, "17 et 15"),
        ("Joker - 7♠ ; Joker - 2♠ ; Joker - 3♠", 3, 3, "Joker"),
    ],
)
def test_la_premiere_etape_impossible(texte, pli, ligne, vu):
    verdict = juger(texte)
    assert (verdict.verdict, verdict.pli, verdict.ligne) == ("fautive", pli, ligne)
    assert vu in verdict.explication.split("\nVu : ")[1]


@pytest.mark.parametrize(
    "annonce",
    [
        *("Le joueur 2 remporte le pli !", "J2 a gagné", "Gagnant : Joueur 2", "Player 2 wins"),
        *(
            "Victoire du joueur n°2",
            "Joueur 1 perd",
            "Le joueur B a gagné",
            "Pli remporté par le joueur 2",
        ),
        *("Le deuxième joueur l'emporte.", "joueur2 gagne 2 cartes", "=> JOUEUR 2 GAGNE <="),
    ],
)
def test_les_tournures_d_une_annonce(annonce):
    assert juger(f"A♠ - 7♠ ; {annonce}").verdict == "fautive"
    assert juger(f"7♠ - A♠ ; {annonce}").verdict == "incomplete"


def test_des_comptes_d_une_autre_forme_obligent_apres_avoir_fait_leurs_preuves():
    plis = ["A♠ - 7♠", "A♥ - 7♥", "7♦ - A♦", "A♣ - 7♣"]
    comptes = [f"Il reste {a} et {b} cartes" for a, b in [(17, 15), (18, 14), (17, 15), (19, 12)]]
    assert arbitrer(sum(zip(plis, comptes), ()), jeu=32).ligne == 8
    assert arbitrer([plis[0], comptes[3]]).verdict == "incomplete"


def test_les_options_tranchent():
    assert juger("A♠ - 2♠").jeu == 52
    assert "n'existe pas dans un jeu de 32" in juger("A♠ - 2♠", jeu=32).explication
    trois = type("Trois", (Juste,), {"cachees": 3})
    lignes = transcrire(trois(1))
    assert arbitrer(lignes, cachees=3).verdict == "correcte"
    assert arbitrer(lignes).causes == ["cartes_cachees"]


def test_la_fin_de_la_partie_est_verifiee():
    programme = Juste(2)
    *lignes, fin = transcrire(programme)
    assert not programme.a_sec
    perdant = fin.translate(str.maketrans("12", "21"))
    verdict = arbitrer([*lignes, perdant])
    assert (verdict.ligne, verdict.causes) == (len(lignes) + 1, ["mauvais_gagnant"])
    assert "aurait dû s'arrêter" in arbitrer([*lignes, *lignes[:7]]).explication


def test_une_faute_qu_aucun_bogue_n_explique_reste_sans_cause():
    lignes = transcrire(Juste(1, Maniere("sigles", comptes="aucun", annonces=False)))
    paires = [k for k, ligne in enumerate(lignes) if " - " in ligne]
    lignes[paires[30]] = " - ".join(reversed(lignes[paires[30]].split(" - ")))
    verdict = arbitrer(lignes)
    assert (verdict.verdict, verdict.ligne, verdict.causes) == ("fautive", paires[30] + 1, [])
    assert "Cause" not in verdict.explication


def trace(erreur):
    return ["Traceback (most recent call last):", '    print("Joueur 2 gagne")', erreur]


def test_un_plantage_est_une_faute_meme_quand_sa_trace_coupe_un_dessin():
    lignes = next(t for g in count() if "Error" in (t := transcrire(TasVide(g)))[-1])
    partie, (premiere, *suite) = lignes[:-4], lignes[-4:]
    melange = [*partie[:12], partie[12][:5] + premiere, *suite, partie[12][5:], *partie[13:]]
    assert arbitrer(lignes).causes == arbitrer(melange).causes == ["tas_vide"]
    ailleurs = arbitrer(["A♠ - 7♠", *trace("NameError: name 'x' is not defined")])
    assert (ailleurs.verdict, ailleurs.ligne, ailleurs.causes) == ("fautive", 2, [])


@pytest.mark.parametrize(
    ("erreur", "conseil"),
    [
        ("EOFError: EOF when reading a line", "clavier"),
        ("UnicodeEncodeError: 'charmap' codec can't encode character", "-X utf8"),
        ("KeyboardInterrupt", "arrêté"),
        ("ValueError: invalid literal for int() with base 10: ''", "nombre"),
    ],
)
def test_un_probleme_de_capture_n_est_pas_une_faute(erreur, conseil):
    verdict = arbitrer(["A♠ - 7♠", *trace(erreur)])
    assert verdict.verdict == "incomplete"
    assert "problème de capture" in verdict.explication and conseil in verdict.explication
    with pytest.raises(ValueError, match=conseil):
        arbitrer(trace(erreur))


@pytest.mark.parametrize("ramassage", ["pose", "joueurs"])
def test_une_partie_infinie_a_la_periode_que_trouve_le_moteur(capsys, ramassage):
    regles = Regles(ramassage=ramassage, max_plis=1000)
    cycles = ((graine, Partie(None, regles, graine).jouer().cycle) for graine in count())
    for graine, cycle in islice(((g, cycle) for g, cycle in cycles if cycle), 10):
        main(["jouer", "--graine", str(graine), "--ramassage", ramassage])
        verdict = arbitrer(capsys.readouterr().out.split("\n"))
        assert (verdict.verdict, verdict.periode) == ("infinie", cycle.periode)
        assert ramassage in verdict.ramassages


@pytest.mark.parametrize("ramassage", ["pose", "depile", "derniere_d_abord"])
def test_un_tube_sans_fin_est_quitte_de_lui_meme(ramassage):
    infinies = 0
    for graine in range(12):
        programme = Juste(graine, Maniere("sigles", ramassage=ramassage, max_plis=10**9))
        verdict = arbitrer(programme)
        assert verdict.verdict == ("correcte" if programme.finie else "infinie")
        if not programme.finie:
            infinies += 1
            assert "random.shuffle" in verdict.explication
            assert programme.plis < 20_000
    assert infinies


def test_la_lecture_s_arrete_a_max_plis():
    verdict = arbitrer(Juste(1, Maniere(ramassage="hasard", jeu=52)), max_plis=30)
    assert (verdict.verdict, verdict.plis) == ("incomplete", 30)
    assert "--max-plis" in verdict.explication


@pytest.mark.parametrize("rengaine", ["Bataille !", ""])
def test_un_programme_qui_boucle_sans_cartes_est_quitte(monkeypatch, rengaine):
    monkeypatch.setattr(parcours, "SILENCE_MAX", 5000)
    verdict = arbitrer(rengaine if k else "A♠ - A♥" for k in count())
    assert (verdict.verdict, verdict.causes) == ("incomplete", ["bataille_sans_fin"])
    assert "continue sans poser de carte depuis la ligne 1 du texte." in verdict.explication


def test_la_meme_paire_sans_fin_est_une_faute():
    assert arbitrer("A♠ - A♥" for _ in count()).verdict == "fautive"
