"""Interrompre, reprendre, et calculer sur une grappe."""

import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest
from lanceur import MAIN, RACINE, lancer_json, refus
from pseudo_terminal import Terminal

from bataille import ErreurBataille, Regles
from bataille.labo import simuler
from bataille.labo.calcul import Calcul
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


def test_un_second_calcul_sur_le_meme_fichier_est_refuse(tmp_path):
    fichier, messages = str(tmp_path / "reprise.json"), []
    second = ["simuler", "-n", 30, "--jeu", "3x4", "--reprise", fichier]

    def lancer_le_second(jouees):
        if not jouees:
            messages.append(refus(*second, commande=[sys.executable, "-S", MAIN[1]]))

    experiences = [simulation(300, Regles("3x4"), 1, None)]
    en_retard = Calcul(experiences, "python", reprise=fichier)
    Calcul(experiences, "python", reprise=fichier).mener(lancer_le_second)
    assert "sert déjà à un calcul en cours" in messages[0]
    suivies = []
    en_retard.mener(suivies.append)  # préparé avant, lancé après : il garde l'acquis
    assert suivies == [300]
    assert os.listdir(tmp_path) == ["reprise.json"]


def test_un_processus_de_calcul_est_tue():
    def tuer(jouees):
        if jouees:
            for processus in multiprocessing.active_children()[:1]:
                processus.kill()

    with pytest.raises(ErreurBataille, match="arrêté net"):
        Calcul([simulation(10**9, PETIT, 1, None)], "python", coeurs=2).mener(tuer)


def test_une_comparaison_reprend_la_ou_elle_en_etait(tmp_path):
    def interrompre(jouees):
        if jouees > 320:
            raise KeyboardInterrupt

    experiences = [simulation(300, r, 1, None) for r in (PETIT, Regles("5x1"), Regles("2x4"))]
    with pytest.raises(KeyboardInterrupt):
        Calcul(experiences, "python", reprise=str(tmp_path / "r")).mener(interrompre)
    suite = Calcul(experiences, "python", reprise=str(tmp_path / "r"))
    assert [bilan.partiel for bilan in suite.bilans()][::2] == [False, True]
    assert suite.mener() == Calcul(experiences, "python").mener()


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

        def dask(*arguments, projet=str(RACINE)):
            locales = [
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            processus = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *locales],
                env={**os.environ, "PYTHONPATH": projet},
                cwd=tmp_path,
                stderr=subprocess.DEVNULL,
            )
            pile.callback(processus.wait)
            pile.callback(processus.kill)
            return processus

        (tmp_path / "sans").mkdir()  # l'ordonnanceur n'a pas besoin du projet
        (tmp_path / "sans" / "bataille.py").write_text("raise ImportError")
        options = ["--port", "0", "--scheduler-file", fiche]
        ordonnanceur = dask("scheduler", *options, projet=str(tmp_path / "sans"))
        attendre(lambda: fiche.exists() and fiche.read_text().endswith("}"))
        adresse = json.loads(fiche.read_text())["address"]
        ajouter_un_ouvrier = partial(dask, "worker", adresse, "--nthreads", "1", "--no-nanny")
        ouvriers = [ajouter_un_ouvrier() for _ in range(2)]
        with distributed.Client(adresse) as client:
            client.wait_for_workers(2, timeout=120)
        yield adresse, ordonnanceur, ouvriers, ajouter_un_ouvrier


def test_la_grappe_perd_un_ouvrier_puis_l_autre_puis_l_ordonnanceur(grappe, monkeypatch, caplog):
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    adresse, ordonnanceur, ouvriers, ajouter_un_ouvrier = grappe
    n = 10**7
    attendu, tues = simuler(n, graine=4), []

    def tuer(processus):
        def suivre(jouees):
            if n / 10 < jouees and processus.poll() is None:
                processus.kill()
                tues.append(jouees)

        return suivre

    experiences = [simulation(n, Regles(), 4, None)]
    assert Calcul(experiences, grappe=adresse).mener(tuer(ouvriers[0])) == [attendu]
    assert tues[0] < n
    assert lancer_json("enumerer", "--jeu", "7x1", "--grappe", adresse)["infinies"] == 2304

    sans_fin = [simulation(10**12, Regles(), 4, None)]
    monkeypatch.setattr("bataille.labo.grappe._DELAI_DES_OUVRIERS", 1)
    with pytest.raises(ErreurBataille, match="aucun ouvrier"):
        Calcul(sans_fin, grappe=adresse).mener(tuer(ouvriers[1]))
    monkeypatch.setattr("bataille.labo.grappe._DELAI_DES_OUVRIERS", 120)
    ajouter_un_ouvrier()
    caplog.clear()
    with pytest.raises(ErreurBataille, match="ne répond plus"):
        Calcul(sans_fin, grappe=adresse).mener(tuer(ordonnanceur))
    assert caplog.text == ""


def test_un_ordonnanceur_injoignable():
    pytest.importorskip("distributed", reason="l'extra « grappe » manque")
    with socket.socket() as prise:  # réservée, mais personne n'y écoute
        prise.bind(("127.0.0.1", 0))
        adresse = f"tcp://127.0.0.1:{prise.getsockname()[1]}"
        assert "impossible de joindre" in refus("simuler", "--grappe", adresse)
    assert "impossible de joindre" in refus("simuler", "--grappe", "tcp://127.0.0.1:port")
