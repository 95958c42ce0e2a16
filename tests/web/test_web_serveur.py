"""Le serveur et la commande `bataille web`, sans navigateur."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from queue import Queue
from urllib.parse import urlsplit

import pytest
from lanceur import MAIN, refus

from bataille.cli import main
from bataille.web import serveur as module_serveur


def demander(port, chemin, methode="GET", **en_tetes):
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connexion:
        connexion.request(methode, chemin, headers=en_tetes)
        reponse = connexion.getresponse()
        return reponse.status, reponse.read().decode(), reponse.headers


@contextmanager
def table_lancee(*options, commande=MAIN):
    arguments = [*commande, "web", "--port", "0", "--sans-navigateur", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as processus:
        try:
            yield urlsplit(processus.stdout.readline().strip())
        finally:
            processus.terminate()


def test_la_page_est_servie_a_cette_machine_seulement(serveur_web):
    assert serveur_web.socket.getsockname()[0] == "127.0.0.1"
    code, page, en_tetes = demander(serveur_web.port, "/?graine=1", Host="localhost:8032")
    assert code == 200
    assert "default-src 'none'" in en_tetes["Content-Security-Policy"]
    assert "unsafe" not in en_tetes["Content-Security-Policy"]
    code, corps, en_tetes = demander(serveur_web.port, "/?graine=1", "HEAD")
    assert (code, corps, int(en_tetes["Content-Length"])) == (200, "", len(page.encode()))


@pytest.mark.parametrize("hote", ["ailleurs.test", "127.0.0.1.ailleurs.test", "localhost@a", ""])
def test_un_hote_etranger_est_refuse(serveur_web, hote):
    code, message, _ = demander(serveur_web.port, "/", Host=hote)
    assert (code, message) == (403, "La table ne répond qu'aux adresses 127.0.0.1 et localhost.\n")


@pytest.mark.parametrize(
    ("methode", "chemin", "code", "cause"),
    [
        ("GET", "/../serveur.py", 404, "n'existe pas"),
        ("GET", "/statique/page.html", 404, "n'existe pas"),
        ("POST", "/", 405, "GET et HEAD"),
        ("POST", "/verifier", 405, "GET et HEAD"),
        ("GET /", "/", 400, "illisible"),
        ("GET", "/?joueurs=9", 400, "de 2 à 8"),
        ("GET", "/?donne=%FF", 400, "UTF-8"),
        pytest.param("GET", "/?donne=" + "7+" * 31_000, 400, "60 000 caractères", id="longue"),
        pytest.param("GET", "/?donne=" + "7+" * 33_000, 414, "trop longue", id="demesuree"),
    ],
)
def test_une_mauvaise_requete_recoit_un_4xx_en_francais(serveur_web, methode, chemin, code, cause):
    reponse = demander(serveur_web.port, chemin, methode)
    assert reponse[0] == code
    assert cause in reponse[1]


def test_verifier_donne_l_adresse_ou_les_erreurs(serveur_web):
    def verifier(requete):
        return json.loads(demander(serveur_web.port, f"/verifier?{requete}")[1])

    assert verifier("jeu=32&graine=0+5&donne=") == {
        "erreurs": {},
        "adresse": "graine=5",
        "joueurs": 2,
        "avertissements": [],
        "lue": "",
        "noms_de_la_donne": [],
    }
    assert set(verifier("jeu=33&cachees=9")["erreurs"]) == {"jeu", "cachees"}


def test_un_port_occupe_est_contourne_sauf_s_il_est_impose(serveur_web, monkeypatch):
    assert "déjà occupé" in refus("web", "--port", serveur_web.port, "--sans-navigateur")
    monkeypatch.setattr(module_serveur, "PORT_HABITUEL", serveur_web.port)
    with module_serveur.ouvrir() as autre:
        assert autre.port not in (0, serveur_web.port)


def test_la_commande_ecrit_d_abord_l_adresse_de_la_partie():
    with table_lancee("--cachees", "3", "--graine", "42", "--noms", "A", "B", "C") as adresse:
        assert adresse.hostname == "127.0.0.1"
        assert adresse.query == "joueurs=3&cachees=3&graine=42&noms=A&noms=B&noms=C"
        assert demander(adresse.port, f"/?{adresse.query}")[0] == 200


def test_la_table_est_servie_depuis_une_archive(archive):
    with table_lancee(commande=[sys.executable, "-I", str(archive)]) as adresse:
        assert (adresse.path, adresse.query) == ("/", "")
        assert "class Pupitre" in demander(adresse.port, "/")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--donne", "A K / Z"], "ligne 1 : « Z »"),
        (["--donne", " "], "la donne est vide"),
        (["--donne", "1 / 2", "--joueurs", "3"], "2 mains pour 3 joueurs"),
    ],
)
def test_une_mauvaise_option_est_refusee_avant_d_ouvrir_la_table(options, cause):
    assert cause in refus("web", "--port", 0, "--sans-navigateur", *options)


def test_le_navigateur_recoit_l_adresse_et_ctrl_c_arrete_la_table(monkeypatch, capsys):
    ouvertes = Queue()

    def interrompre(_serveur):
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", ouvertes.put)
    monkeypatch.setattr(module_serveur.Serveur, "serve_forever", interrompre)
    assert main(["web", "--port", "0", "--sans-navigateur", "--graine", "1"]) == 130
    assert main(["web", "--port", "0", "--graine", "2"]) == 130
    assert ouvertes.get(timeout=120) == capsys.readouterr().out.splitlines()[1]
    assert ouvertes.empty()
