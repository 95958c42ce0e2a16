"""Interrompre, reprendre, et calculer sur une grappe."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from lanceur import MAIN, RACINE, lancer_json, refus
from pseudo_terminal import Terminal

from bataille import ErreurBataille, Regles
from bataille.labo import simuler
from bataille.labo.campagne import Campagne
from bataille.labo.experience import simulation

PETIT = Regles(jeu="3x4", ramassage="pose")


def attendre(condition):
    for _ in range(2400):
        if valeur := condition():
            return valeur
        time.sleep(0.05)
    pytest.fail("l'attente n'a pas abouti")


def parties_notees(fichier):
    return fichier.exists() and json.loads(fichier.read_text())["etapes"][0]["totaux"]["parties"]


def test_ctrl_c_rend_un_resultat_partiel():
    pytest.importorskip("tqdm", reason="l'extra « labo » manque")
    with Terminal("simuler", "-n", "1e12") as terminal:
        terminal.attendre("reste : ")
        terminal.taper("\x03")
        code, ecran = terminal.finir()
    assert code == 130
    assert "Résultat partiel" in ecran and "Moyenne" in ecran


def test_apres_un_arret_brutal_le_resultat_est_le_meme(tmp_path):
    fichier = tmp_path / "reprise.json"
    options = ["simuler", "--jeu", "3x4", "--moteur", "python"]  # sans graine : le fichier la garde
    with subprocess.Popen([*MAIN, *options, "-n", "1e9", "--reprise", fichier]) as calcul:
        try:
            attendre(lambda: parties_notees(fichier))
        finally:
            calcul.kill()
    options += ["-n", parties_notees(fichier) + 500]
    repris = lancer_json(*options, "--reprise", fichier)
    d_un_trait = lancer_json(*options, "--graine", repris["graine"])
    assert {**repris, "secondes": 0} == {**d_un_trait, "secondes": 0}


def test_une_comparaison_reprend_la_ou_elle_en_etait(tmp_path):
    def interrompre(jouees):
        if jouees > 320:
            raise KeyboardInterrupt

    experiences = [simulation(300, r, 1, None) for r in (PETIT, Regles("5x1"), Regles("2x4"))]
    with pytest.raises(KeyboardInterrupt):
        Campagne(experiences, "python", reprise=tmp_path / "r").mener(interrompre)
    suite = Campagne(experiences, "python", reprise=tmp_path / "r")
    assert [bilan.partiel for bilan in suite.bilans()][::2] == [False, True]
    assert suite.mener() == Campagne(experiences, "python").mener()


@pytest.mark.parametrize(
    ("changement", "retouche", "cause"),
    [
        ({"regles": Regles(jeu="3x4")}, None, "ramassage : pose, et non naturel"),
        ({"graine": 2}, None, "graine : 1, et non 2"),
        ({"n": 5}, None, "déjà 20 parties"),
        ({}, ('"version": 1', '"version": 2'), "autre version"),
        ({}, ('"parties": 20', '"parties": 19'), "abîmé"),
        ({}, ("{", "mes notes"), "pas un fichier de reprise"),
    ],
)
def test_un_autre_fichier_est_refuse_et_intact(tmp_path, changement, retouche, cause):
    fichier = tmp_path / "reprise.json"
    calcul = {"n": 20, "regles": PETIT, "graine": 1, "reprise": fichier}
    simuler(**calcul)
    contenu = fichier.read_text().replace(*retouche or ("", ""))
    fichier.write_text(contenu)
    with pytest.raises(ErreurBataille, match=cause):
        simuler(**{**calcul, **changement})
    assert fichier.read_text() == contenu


@pytest.fixture
def grappe(tmp_path):
    """Un vrai ordonnanceur et deux ouvriers, sur la boucle locale."""
    distributed = pytest.importorskip("distributed", reason="l'extra « grappe » manque")
    fiche = tmp_path / "ordonnanceur.json"
    with ExitStack() as pile:

        def dask(*arguments):
            locales = [
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            processus = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *locales],
                env={**os.environ, "PYTHONPATH": str(RACINE)},
                cwd=tmp_path,
                stderr=subprocess.DEVNULL,
            )
            pile.callback(processus.wait)
            pile.callback(processus.kill)
            return processus

        ordonnanceur = dask("scheduler", "--port", "0", "--scheduler-file", fiche)
        attendre(lambda: fiche.exists() and fiche.read_text().endswith("}"))
        adresse = json.loads(fiche.read_text())["address"]
        ouvriers = [dask("worker", adresse, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(adresse) as client:
            client.wait_for_workers(2, timeout=120)
        yield adresse, ordonnanceur, ouvriers


def test_la_grappe_survit_a_un_ouvrier_mais_pas_a_l_ordonnanceur(grappe):
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    adresse, ordonnanceur, ouvriers = grappe
    n = 10**7
    attendu, tues = simuler(n, graine=4), []

    def tuer(processus):
        def suivre(jouees):
            if n / 10 < jouees and processus.poll() is None:
                processus.kill()
                tues.append(jouees)

        return suivre

    experiences = [simulation(n, Regles(), 4, None)]
    assert Campagne(experiences, grappe=adresse).mener(tuer(ouvriers[0])) == [attendu]
    assert tues[0] < n
    assert lancer_json("enumerer", "--jeu", "7x1", "--grappe", adresse)["infinies"] == 2304
    with pytest.raises(ErreurBataille, match="ne répond plus"):
        Campagne([simulation(10**12, Regles(), 4, None)], grappe=adresse).mener(tuer(ordonnanceur))


def test_un_ordonnanceur_injoignable():
    pytest.importorskip("distributed", reason="l'extra « grappe » manque")
    with socket.socket() as prise:  # réservée, mais personne n'y écoute
        prise.bind(("127.0.0.1", 0))
        adresse = f"tcp://127.0.0.1:{prise.getsockname()[1]}"
        assert "impossible de joindre" in refus("simuler", "--grappe", adresse)
    assert "impossible de joindre" in refus("simuler", "--grappe", "tcp://127.0.0.1:port")
