"""Une phrase de trop ou un début perdu ne font accuser personne, et ne cachent aucun bogue."""

from itertools import count

import pytest
from eleves import (
    EN_PLUS,
    EgaliteJetee,
    Juste,
    Maniere,
    avec_en_plus,
    maniere_au_hasard,
    nom,
    sigle,
    transcrire,
)

from bataille.arbitre.arbitrage import arbitrer
from bataille.arbitre.diagnostic.verdicts import TexteIllisible
from bataille.arbitre.transcription import texte


@pytest.mark.parametrize("cartes", ["dessin", "phrase", "deux_lignes"])
@pytest.mark.parametrize("titre", EN_PLUS)
def test_une_phrase_de_trop_ne_change_pas_le_verdict(titre, cartes):
    for graine in range(3):
        maniere = maniere_au_hasard(graine, cartes=cartes, jeu=32, ramassage="naturel")
        attendu = arbitrer(transcrire(Juste(graine, maniere)))
        verdict = arbitrer(transcrire(avec_en_plus(Juste, titre)(graine, maniere)))
        assert (verdict.verdict, verdict.plis) == ("correcte", attendu.plis), verdict


@pytest.mark.parametrize("titre", EN_PLUS)
def test_une_phrase_de_trop_ne_cache_pas_un_bogue(titre):
    programme = avec_en_plus(EgaliteJetee, titre)(2, Maniere("deux_lignes", max_plis=80))
    verdict = arbitrer(transcrire(programme))
    assert verdict.causes == ["egalite_jetee"]
    assert verdict.pli >= programme.premier_effet[0]


def test_la_relecture_va_plus_loin_que_la_memoire(monkeypatch):
    monkeypatch.setattr(texte, "_MEMOIRE", 30_000)
    maniere = Maniere("deux_lignes", ramassage="pose", max_plis=900)
    programmes = (avec_en_plus(Juste, "prochaine carte")(g, maniere) for g in count())
    lignes = next(lignes for p in programmes if (lignes := transcrire(p)) and not p.finie)
    verdict = arbitrer(iter(lignes), tout_lire=True)
    assert (verdict.verdict, verdict.plis) == ("infinie", 900)


def test_une_carte_de_trop_dans_la_phrase_d_une_pose_interdit_de_conclure():
    class Bavard(Juste):
        def montrer(self, pose, visible):
            for qui, carte, tas in zip(["Nord", "Sud"], pose, self.tas):
                yield from [f"{qui} joue {nom(carte)} et a {nom((tas or pose)[0])}"] * visible**2

    assert arbitrer(transcrire(Bavard(2))).resume.startswith("Impossible de conclure")


def test_une_tournure_qui_a_fait_ses_preuves_oblige():
    partie = transcrire(Juste(2, Maniere("sigles", comptes="aucun")))
    lignes = [f"Bien joué, {ligne}" if ligne.endswith("gagne") else ligne for ligne in partie]
    assert "vérifi" not in arbitrer(lignes).explication
    rang = [k for k, ligne in enumerate(lignes) if ligne.endswith("gagne")][20]
    lignes[rang] = lignes[rang].translate(str.maketrans("12", "21"))
    assert arbitrer(lignes).ligne == rang + 1


@pytest.mark.parametrize(
    ("annonce", "remarque"),
    [
        ("Zoé gagne", "gagnants annoncés comme à la ligne 2 du texte n'ont pas été vérifiés"),
        ("Pour l'instant, le joueur 2 gagne", "celle de la ligne 2 du texte n'ont pas été"),
    ],
)
def test_les_annonces_non_verifiees_sont_signalees(annonce, remarque):
    assert remarque in arbitrer(["A♠ - 7♠", annonce]).explication


@pytest.mark.parametrize("graine", range(8))
def test_un_texte_qui_commence_en_pleine_bataille_n_est_pas_fautif(graine):
    lignes = transcrire(Juste(graine, maniere_au_hasard(graine, max_plis=100)))
    bataille = [k for k, ligne in enumerate(lignes) if ligne == "Bataille !"][1]
    for debut in range(bataille - 1, bataille + 4):
        assert arbitrer(lignes[debut:]).verdict != "fautive", debut


@pytest.mark.parametrize("nombre", [4, 10, 32])
def test_des_mains_sans_partie_ne_font_aucun_pli(nombre):
    gauche, droite = ([*map(sigle, tas)][: nombre // 2 + 2] for tas in Juste(1).tas)
    with pytest.raises(TexteIllisible, match="aucune paire"):
        arbitrer(["Main 1", *gauche, "Main 2", *droite, "Nord a gagné en 10 tours."])


def test_les_couples_de_l_enonce_sont_des_cartes():
    def en_couples(classe):
        class Couples(classe):
            def montrer(self, pose, visible):
                return [" ".join(str((i - 5, j)) for i, j in pose)] * bool(visible)

        return arbitrer(transcrire(Couples(2, Maniere(max_plis=200))))

    assert en_couples(Juste)[5:] == arbitrer(transcrire(Juste(2)))[5:]
    assert en_couples(EgaliteJetee).causes == ["egalite_jetee"]
    assert "(Q♦ contre A♠)" in arbitrer(["(5, 2) (7,0)", "Joueur 1 gagne"]).explication
    with pytest.raises(TexteIllisible):
        arbitrer(f"Score : ({pli // 2}, {pli - pli // 2})" for pli in range(40))


@pytest.mark.parametrize(
    ("debut", "erreur"),
    [
        (["12 contre 3", "Traceback (most recent call last):"], "IndexError"),
        (["12 contre 3"], "SyntaxError"),
    ],
)
def test_un_plantage_est_cite_meme_sans_carte_lisible(debut, erreur):
    with pytest.raises(TexteIllisible) as refus:
        arbitrer([*debut, r'  File "C:\NSI\jeu.py", line 52', "    tas.pop(", f"{erreur}: aïe"])
    assert refus.value.cause.endswith(
        f"Le programme a planté (ligne 2 du texte) : {erreur} (aïe), à la ligne 52 de jeu.py."
    )
