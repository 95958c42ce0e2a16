"""Un programme juste n'est jamais accusé, quelle que soit sa façon de raconter la partie."""

import runpy
import sys
from itertools import cycle
from random import Random, seed

import pytest
from eleves import Juste, Maniere, dessin, maniere_au_hasard, nom, sigle, transcrire
from lanceur import RACINE

from bataille import ErreurBataille, Partie, Regles
from bataille.arbitre.arbitrage import arbitrer
from bataille.cli import main
from bataille.coeur.regles import PENURIES, RAMASSAGES


def verifier(programme):
    verdict = arbitrer(transcrire(programme), tout_lire=True)
    assert verdict.verdict in (["correcte"] if programme.finie else ["incomplete", "infinie"]) or (
        programme.a_sec and verdict.verdict == "correcte"
    ), (programme.maniere, verdict)
    if not programme.a_sec:
        lu = verdict.jeu, verdict.plis, verdict.batailles
        assert lu == (programme.maniere.jeu, programme.plis, programme.batailles), verdict
    return verdict


@pytest.mark.parametrize("centaine", range(10))
def test_mille_parties_de_tous_les_styles(centaine):
    for graine in range(100 * centaine, 100 * centaine + 100):
        programme = Juste(graine, maniere_au_hasard(graine, max_plis=90))
        verdict = verifier(programme)
        if programme.maniere.ramassage in RAMASSAGES and verdict.plis > 60:
            assert programme.maniere.ramassage in verdict.ramassages, verdict


def variante(**methodes):
    return type("Variante", (Juste,), methodes)


def ecrit(*modeles, dos=()):
    """Une méthode `montrer` qui remplit ces modèles."""

    def montrer(self, pose, visible):
        a, b = pose
        champs = {"a": sigle(a), "b": sigle(b), "A": nom(a), "B": nom(b), "pli": self.plis}
        champs.update(n=len(self.tas[0]), m=len(self.tas[1]))
        return [modele.format(**champs) for modele in (modeles if visible else dos)]

    return montrer


def annonce(*modeles):
    def annoncer(self, gagnant, poses):
        forte, faible = poses[-1][gagnant], poses[-1][1 - gagnant]
        champs = {"g": gagnant + 1, "p": 2 - gagnant, "rang": gagnant, "n": 2 * len(poses)}
        champs.update(forte=nom(forte), faible=nom(faible), qui=["Nord", "Sud"][gagnant])
        champs.update(tapis=", ".join(map(sigle, sum(poses, ()))))
        return [modele.format(**champs) for modele in modeles]

    return annoncer


def precede_de(lignes):
    def __iter__(self):
        yield from lignes(self)
        yield from Juste.__iter__(self)

    return __iter__


def compte(*modeles):
    def compter(self, *moments):
        champs = {"n": len(self.tas[0]), "m": len(self.tas[1]), "pli": self.plis}
        champs.update(grand=max(map(len, self.tas)), petit=min(map(len, self.tas)))
        champs.update(tas1=[*map(sigle, self.tas[0])], tas2=[*map(sigle, self.tas[1])])
        return [modele.format(**champs) for modele in modeles if self.maniere.comptes in moments]

    return compter


def en_lettres(valeurs, couleurs):
    def ecrire(carte):
        return "Joker" if carte[0] == 13 else valeurs.split()[carte[0]] + couleurs[carte[1]]

    return lambda self, pose, visible: [" vs ".join(map(ecrire, pose))] * bool(visible)


def retouche(*remplacements):
    def montrer(self, pose, visible):
        texte = "\n".join(dessin(pose, visible))
        for avant, apres in remplacements:
            texte = texte.replace(avant, apres)
        return texte.split("\n")

    return montrer


def devoile_apres_le_pli(self, gagnant, poses):
    yield f"Joueur {gagnant + 1} gagne"
    for pose in poses[1::2] if self.maniere.cachees != "visibles" else []:
        yield from ["Cartes à gagner", *dessin(pose, 1)]


def annonce_puis_dessine(self, poses, visible):
    lignes = list(Juste.poser(self, poses, visible))
    gagnant = self.comparer(*poses[-1])
    return [f"Joueur {gagnant + 1} gagne", *lignes] if visible and gagnant is not None else lignes


def une_carte_a_la_fois(self, pose, visible):
    return [*dessin(pose[:1], visible), "contre", *dessin(pose[1:], visible)]


def bataille_en_texte(self, pose, visible):
    return dessin(pose, -1) if visible == -1 else ecrit("{A} contre {B}")(self, pose, visible)


def bataille_sur_une_ligne(self, poses, visible):
    list(Juste.poser(self, poses, visible))
    mains = [" puis ".join(map(sigle, cartes)) for cartes in zip(*poses[-2:])]
    return [f"Joueur 1 pose {mains[0]}, joueur 2 pose {mains[1]}"] if visible else []


def gains_en_colonne(self, gagnant, poses):
    yield f"Joueur {gagnant + 1} gagne les cartes :"
    yield from (f" - {nom(carte)}" for pose in poses for carte in pose)


class DernierGagnantDAbord(Juste):
    meneur = 0

    def montrer(self, pose, visible):
        lignes = ecrit("Carte de Nord : {A}", "Carte de Sud : {B}")(self, pose, visible)
        return lignes[::-1] if self.meneur else lignes

    def annoncer(self, gagnant, poses):
        self.meneur = gagnant
        return []


class Recursif(Juste):
    """Chaque niveau de la bataille rend ses propres cartes, puis affiche les comptes."""

    def ramasser(self, poses, gagnant):
        self.niveaux = [poses[-1:], *(poses[k : k + 2] for k in range(len(poses) - 3, -1, -2))]

    def annoncer(self, gagnant, poses):
        for niveau in self.niveaux:
            super().ramasser(niveau, gagnant)
            yield from super().annoncer(gagnant, poses)
            yield f"Cartes: {len(self.tas[0])}   Cartes: {len(self.tas[1])}"


class Score(Juste):
    ecart = 0

    def annoncer(self, gagnant, poses):
        self.ecart += 1 - 2 * gagnant
        yield f"Score : {self.maniere.jeu // 2 + self.ecart} - {self.maniere.jeu // 2 - self.ecart}"


UNE_PAR_LIGNE = ecrit("Joueur 1 : {A}", "Joueur 2 : {B}")
EXEMPLE = ((10, 2), (12, 0))
VARIANTES = {
    "etiquettes": variante(montrer=ecrit("Tour {pli} - J1 : {a} | J2 : {b}")),
    "joueur 2 cité d'abord": variante(montrer=ecrit("Joueur 2 pose {B}, joueur 1 pose {A}")),
    "joueur 2 joue d'abord": variante(montrer=ecrit("Joueur 2 : {b}", "Joueur 1 : {a}")),
    "joueurs nommés": variante(
        montrer=ecrit("Nord joue le {A}", "Sud joue le {B}"), annoncer=annonce("{qui} gagne !")
    ),
    "cartes nues": variante(montrer=ecrit("{a}", "{b}")),
    "reste dans la phrase": variante(
        montrer=ecrit("Joueur 1 ({n} cartes) : {A}", "Joueur 2 ({m} cartes) : {B}")
    ),
    "tableau": variante(montrer=ecrit("+-----+-----+", "| {a} | {b} |", "+-----+-----+")),
    "sigles anglais": variante(montrer=en_lettres("2 3 4 5 6 7 8 9 T J Q K A", "SHDC")),
    "sigles français": variante(montrer=en_lettres("2 3 4 5 6 7 8 9 10 V D R A", "PCKT")),
    "figures en nombres": variante(
        montrer=en_lettres("2 3 4 5 6 7 8 9 10 11 12 13 14", [" de ♠", " de ♥", " de ♦", " de ♣"])
    ),
    "dessin en lettres": variante(montrer=retouche(*zip("♠♥♦♣┌┐└┘─", "SHDC++++-"))),
    "dessin en français": variante(montrer=retouche(*zip("QKJ♠♥♦♣", "DRVPCKT"), ("Vo", "Jo"))),
    "dessin sans coins": variante(montrer=retouche(*zip("┌┐└┘─", "  ''-"))),
    "codes de couleur sans échappement": variante(montrer=retouche(("♥", "[31m♥[0m"))),
    "invite collée à une phrase": variante(montrer=ecrit("Appuyez sur Entrée{A} contre {B}")),
    "invite démesurée": variante(
        montrer=lambda self, pose, visible: ["." * 4096, *dessin(pose, visible)[1:]]
    ),
    "paire gagnée redessinée": variante(
        annoncer=lambda self, g, poses: [f"Joueur {g + 1} gagne", *dessin(poses[-1], 1)]
    ),
    "tas en colonne à chaque pli": variante(
        montrer=retouche(), compter=lambda self, *_: [f"|{sigle(c)}|" for c in self.tas[0]]
    ),
    "comparaison rappelée": variante(annoncer=annonce("{forte} > {faible} : joueur {g} gagne")),
    "bataille sur une ligne": variante(poser=bataille_sur_une_ligne),
    "dessin arrondi": variante(montrer=retouche(*zip("┌┐└┘|/", "╭╮╰╯│░"))),
    "dessin en couleur": variante(montrer=retouche(("♥", "\x1b[1;31m♥\ufe0f\x1b[0m"))),
    "dessin copié d'une page web": variante(montrer=retouche(("   ", " "), (" ", "\xa0"))),
    "dessin indenté et aéré": variante(montrer=retouche(("\n", "  \n\n\t  "))),
    "invite collée": variante(
        montrer=lambda self, pose, visible: [
            "Entrée pour jouer : " + dessin(pose, visible)[0],
            *dessin(pose, visible)[1:],
        ]
    ),
    "dos à chaque pli": variante(
        montrer=lambda self, pose, visible: dessin(pose, 0) + dessin(pose, visible)
    ),
    "dessin en double": variante(
        montrer=lambda self, pose, visible: dessin(pose, visible) + dessin(pose, abs(visible))
    ),
    "une carte à la fois": variante(montrer=une_carte_a_la_fois),
    "bataille en texte": variante(montrer=bataille_en_texte),
    "cachées dévoilées après le pli": variante(annoncer=devoile_apres_le_pli),
    "annonce avant le dessin": variante(poser=annonce_puis_dessine, annoncer=annonce()),
    "joueurs 0 et 1": variante(
        annoncer=annonce("Le joueur {rang} remporte le pli"),
        montrer=ecrit("Joueur 0 : {a}", "Joueur 1 : {b}"),
        conclure=lambda self: [],
    ),
    "gagnant cité d'abord": variante(annoncer=annonce("Joueur {g} gagne : {forte} bat {faible}")),
    "forte carte rappelée": variante(annoncer=annonce("Carte maîtresse : {forte}", "J{g} gagne")),
    "une carte rappelée": variante(montrer=UNE_PAR_LIGNE, annoncer=annonce("{forte} l'emporte")),
    "carte prise": variante(montrer=UNE_PAR_LIGNE, annoncer=annonce("J{g} prend le {faible}")),
    "gains en colonne": variante(montrer=UNE_PAR_LIGNE, annoncer=gains_en_colonne),
    "un seul numéro": variante(montrer=ecrit("Ordinateur : {B}", "Joueur 1 : {A}")),
    "un seul numéro, en ligne": variante(montrer=ecrit("Ordinateur : {B}, joueur 1 : {A}")),
    "dernier gagnant d'abord": DernierGagnantDAbord,
    "bataille récursive": Recursif,
    "score à un point par pli": Score,
    "écran de titre": variante(
        __iter__=precede_de(lambda self: ["BATAILLE", *dessin(((12, 0), (12, 1)), -1)])
    ),
    "tapis rappelé": variante(annoncer=annonce("Le joueur {g} ramasse {tapis} ({n} cartes)")),
    "perdant": variante(annoncer=annonce("Joueur {p} perd le pli", "Joueur {p} ne gagne rien")),
    "la partie pour le pli": variante(annoncer=annonce("Le joueur {g} a gagné la partie")),
    "bilan final": variante(
        conclure=lambda self: [
            *("Joueur 1 a gagné 12 plis", "Joueur 2 a remporté : 3 batailles"),
            *("Plis gagnés par le joueur 1 : 9", "Victoire joueur 2 : 4", "Cartes: 3 Cartes: 1"),
        ][: 4 + self.finie]
    ),
    "comptes sur deux lignes": variante(compter=compte("Cartes: {n}", "Cartes: {m}")),
    "comptes étiquetés": variante(compter=compte("Pli {pli} : J2 a {m} cartes, J1 en a {n}")),
    "comptes du meneur": variante(compter=compte("Le meneur a {grand} cartes, l'autre {petit}")),
    "nombres sans rapport": variante(compter=compte("Score : {pli} - 3", "Cartes en jeu : 2")),
    "tas à chaque pli": variante(compter=compte("Joueur 1 : {tas1}", "Joueur 2 : {tas2}")),
    "règle rappelée": variante(
        __iter__=precede_de(
            lambda self: ["Si le joueur 1 gagne, il ramasse.", "Exemple : As de Pique et 7 de Cœur"]
        )
    ),
    "mains affichées": variante(
        __iter__=precede_de(
            lambda self: [f"Joueur {k + 1} : {' '.join(map(sigle, self.tas[k]))}" for k in (0, 1)]
        )
    ),
    "mains en colonne": variante(
        __iter__=precede_de(lambda self: [nom(carte) for tas in self.tas for carte in tas])
    ),
}


@pytest.mark.parametrize("titre", VARIANTES)
def test_les_variantes_sont_lues_jusqu_au_bout(titre):
    for graine in range(8):
        maniere = maniere_au_hasard(graine, max_plis=80, annonces=True, penurie="perd")
        verifier(VARIANTES[titre](graine, maniere))


def test_les_essais_de_la_classe_card_ne_font_pas_partie_du_jeu():
    essais = [ligne for visible in (-1, 0, 1) for ligne in dessin(EXEMPLE, visible)]
    assert verifier(variante(__iter__=precede_de(lambda self: essais))(1)).verdict == "correcte"


def test_une_partie_ecourtee_peut_revenir_au_plus_gros_tas():
    fin = variante(conclure=lambda self: ["Joueur 1 a gagné !"])
    for plis in range(2, 12):
        verifier(fin(1, Maniere(annonces=False, max_plis=plis)))


def test_un_texte_coupe_n_importe_ou_n_est_pas_fautif():
    lignes = transcrire(Juste(3, Maniere(max_plis=20)))
    assert {arbitrer(lignes[:n]).verdict for n in range(7, len(lignes))} == {"incomplete"}


def test_un_texte_prive_de_son_debut_n_est_pas_fautif():
    lignes = transcrire(Juste(3, Maniere(max_plis=60, ramassage="hasard")))
    verdicts = [arbitrer(lignes[n:]) for n in range(45, 54)]
    assert "fautive" not in {verdict.verdict for verdict in verdicts}
    assert all("début" in verdict.explication for verdict in verdicts)


def test_seule_la_premiere_de_plusieurs_parties_est_jugee():
    premiere = Juste(2)
    verdict = arbitrer(transcrire(premiere) + transcrire(Juste(3)))
    assert (verdict.verdict, verdict.plis) == ("correcte", premiere.plis)
    assert "autre partie" in verdict.explication


def test_les_cartes_montrees_apres_la_fin_ne_sont_pas_jugees():
    programme = Juste(2, Maniere("deux_lignes"))
    *partie, _fin = transcrire(programme)
    main = [nom(carte) for tas in programme.tas for carte in tas]
    for suite in (main, ["On continue ?", *transcrire(Juste(3, Maniere(comptes="avant")))]):
        verdict = arbitrer(partie + suite)
        assert (verdict.verdict, verdict.plis) == ("correcte", programme.plis)


def test_une_partie_ecourtee_peut_etre_suivie_d_une_autre():
    lignes = [ligne for g in (2, 3) for ligne in transcrire(Juste(g, Maniere(max_plis=30)))]
    verdict = arbitrer(lignes)
    assert verdict.verdict == "incomplete"
    assert "après l'annonce de la fin" in verdict.explication


def test_le_joueur_2_a_gauche_interdit_de_conclure():
    verdict = arbitrer(["Joueur 2    Joueur 1", "A♠ - 7♠", "Joueur 2 gagne"])
    assert verdict.verdict == "incomplete"
    assert "à gauche" in verdict.explication


def test_des_parties_enchainees_sans_fin_sont_quittees_meme_apres_une_penurie():
    premiere = Juste(1)
    verdict = arbitrer(cycle(transcrire(premiere)))
    assert premiere.a_sec
    assert (verdict.verdict, verdict.plis) == ("correcte", premiere.plis)


def test_une_lettre_pour_deux_couleurs_interdit_de_conclure():
    programme = variante(montrer=en_lettres("2 3 4 5 6 7 8 9 10 V D R A", "PCCT"))(1)
    verdict = arbitrer(transcrire(programme))
    assert verdict.verdict == "incomplete"
    assert "cœur et carreau" in verdict.explication


@pytest.mark.parametrize(("juste", "faux"), [("Trèfle", "Trefl"), ("Valet", "Valais")])
def test_une_carte_mal_orthographiee_interdit_de_conclure(juste, faux):
    lignes = transcrire(Juste(2, Maniere("phrase")))
    verdict = arbitrer(ligne.replace(juste, faux) for ligne in lignes)
    assert verdict.verdict == "incomplete"
    assert "ne montre pas deux cartes" in verdict.explication


def test_le_gagnant_toujours_a_gauche_est_refuse():
    trie = variante(montrer=lambda self, pose, visible: dessin((max(pose), min(pose)), visible))
    with pytest.raises(ErreurBataille, match="toujours montrée en premier"):
        arbitrer(transcrire(trie(1)))


def jouer(capsys, *arguments):
    assert main(["jouer", *map(str, arguments)]) == 0
    return capsys.readouterr().out.split("\n")


@pytest.mark.parametrize("format_", ["dessin", "compact"])
def test_bataille_jouer_sous_toutes_les_regles(capsys, format_):
    noms = [("Zoé", "As de Pique"), ("Joueur 2", "Joueur 1"), ("Léa", "Léa"), ("7♠ - 8♠", "A"), ()]
    for graine in range(40):
        hasard = Random(graine)
        regles = Regles(
            hasard.choice([32, 52, 54]),
            cachees=hasard.choice([0, 1, 1, 2, 3, 5]),
            ramassage=hasard.choice(list(RAMASSAGES)),
            penurie=hasard.choice(PENURIES),
            max_plis=200,
        )
        options = [f"--{cle.replace('_', '-')}={valeur}" for cle, valeur in vars(regles).items()]
        options += hasard.choice([["--ascii"], ["--couleur=toujours"], []])
        if joueurs := hasard.choice(noms):
            options += ["--noms", *joueurs]
        verdict = arbitrer(jouer(capsys, "--graine", graine, "--format", format_, *options))
        resultat = Partie(None, regles, graine).jouer()
        assert verdict.verdict != "fautive", (options, graine, verdict)
        if resultat.issue in ("victoire", "nulle"):
            assert verdict.verdict == "correcte", (options, graine, verdict)
        if regles.penurie != "derniere":
            assert verdict.plis == resultat.plis, (options, graine, verdict)


def test_une_donne_imposee_irreguliere_n_est_pas_une_faute(capsys):
    donne = "A♠ A♠ K♥ 7♦ " * 4 + "/" + " 8♣ 9♥ Q♦ J♠" * 4
    verdict = arbitrer(jouer(capsys, "--donne", donne))
    assert verdict.verdict == "incomplete"
    assert "donne imposée" in verdict.explication


@pytest.mark.parametrize("options", ["--joueurs 3", "--jeu 4x4", "--jeu 8x4"])
def test_les_parties_hors_du_champ_sont_refusees(capsys, options):
    with pytest.raises(ErreurBataille, match=r"32, 52 ou 54 cartes|valeur et couleur"):
        arbitrer(jouer(capsys, "--graine", 1, *options.split()))


def test_le_corrige(capsys, monkeypatch):
    monkeypatch.syspath_prepend(RACINE / "exemples" / "corrige")
    monkeypatch.delitem(sys.modules, "jeu", raising=False)
    for graine in range(40):
        seed(graine)
        variables = runpy.run_path(str(RACINE / "exemples" / "corrige" / "main.py"))
        verdict = arbitrer(capsys.readouterr().out.split("\n"))
        assert (verdict.verdict, verdict.plis) == ("correcte", variables["plis"])
