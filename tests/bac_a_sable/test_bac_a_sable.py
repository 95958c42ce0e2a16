"""Le bac à sable de la commande : ce qu'il interdit, borne, et ne reproche pas."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from lanceur import MAIN, RACINE, attendre
from recursions import RECURSIONS

from bataille.bac_a_sable.rendu import examiner

pytest.importorskip("deno", reason="l'extra « classe » n'est pas installé")
psutil = pytest.importorskip("psutil", reason="l'extra « classe » n'est pas installé")

from bataille.bac_a_sable import processus  # noqa: E402
from bataille.bac_a_sable.lanceur import BacASable  # noqa: E402

JEU = (RACINE / "tests/verification/corpus/justes/listes_et_couples.py").read_text("utf-8")
SANS_RETOUR = "sum(range(10**15))"
# Ce que tenterait un programme qui serait sorti de Python.
SORTIES = """
const essais = {
  lire: () => Deno.readTextFile(secret),
  importer: () => import(`file://${secret}`, { with: { type: "json" } }),
  ecrire: () => Deno.writeTextFile(`${secret}.copie`, ""),
  reseau: () => fetch(temoin),
  lancer: () => new Deno.Command(python, { args: ["-V"] }).output(),
  environnement: () => Deno.env.toObject(),
};
const reussis = [];
for (const [nom, essai] of Object.entries(essais)) {
  try { await essai(); reussis.push(nom); } catch {}
}
console.log(JSON.stringify(reussis));
"""


@pytest.fixture(scope="module")
def bac():
    return BacASable(print)


@pytest.fixture
def juger(bac):
    return lambda code: bac.examiner("projet", {"main.py": code.encode()})


def son_deno(parent=None):
    enfants = psutil.Process(parent).children()
    return next((enfant for enfant in enfants if enfant.name().startswith("deno")), None)


@pytest.mark.parametrize(
    "lecture",
    [
        "texte = open(SECRET).read()",
        "import ctypes\nc, texte = ctypes.CDLL(None), ctypes.create_string_buffer(20)\n"
        "c.read(c.open(SECRET.encode(), 0), texte, 20)\ntexte = texte.value",
    ],
    ids=["open", "ctypes"],
)
def test_un_fichier_du_professeur_n_existe_pas(juger, lecture, tmp_path):
    (tmp_path / "notes.txt").write_text("Ana 17")
    code = f"SECRET = {str(tmp_path / 'notes.txt')!r}\n{lecture}\nraise ValueError(texte)"
    assert b"Ana 17" in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr
    resultat = juger(code)
    assert "verdict" in resultat and "Ana 17" not in json.dumps(resultat)


def test_deno_n_a_aucune_permission(temoin, tmp_path, monkeypatch):
    secret = tmp_path / "notes.json"
    secret.write_text("{}")
    valeurs = json.dumps([secret.as_posix(), temoin.adresse, sys.executable])
    script = f"const [secret, temoin, python] = {valeurs};{SORTIES}".encode()
    monkeypatch.setattr(processus, "ressource", lambda nom: script if "deno.js" in nom else b"")
    assert (json.loads(processus.interroger({}, None)), temoin.visites) == ([], [])

    monkeypatch.setattr(processus, "_OPTIONS", ["--allow-all"])
    assert len(json.loads(processus.interroger({}, None))) == 6  # chaque essai pouvait réussir


def test_un_rendu_ne_laisse_rien_au_suivant(juger):
    juger("import json\njson.trace = 1")
    assert juger(f"import json\nassert not hasattr(json, 'trace')\n{JEU}")["verdict"] == "correcte"


def test_un_calcul_sans_fin_est_arrete_pour_de_bon(juger, monkeypatch):
    monkeypatch.setattr(processus, "SILENCE_MAX", 3)
    attendu = {"erreur": "le programme prend trop de temps : il a été arrêté", "provisoire": False}
    assert juger(SANS_RETOUR) == attendu


def test_la_memoire_est_bornee_meme_hors_de_python(juger):
    resultat = juger("with open('a', 'w') as f:\n    while True:\n        f.write('x' * 10**7)")
    assert resultat == {"erreur": "le programme prend trop de mémoire", "provisoire": False}


def test_une_suspension_ne_compte_pas(juger, monkeypatch):
    monkeypatch.setattr(processus, "SILENCE_MAX", 8)
    with ThreadPoolExecutor() as fil:
        resultat = fil.submit(juger, JEU)
        deno = attendre(son_deno)
        deno.suspend()
        time.sleep(9)
        deno.resume()
    assert resultat.result()["verdict"] == "correcte"


def test_un_processus_tue_n_est_pas_le_resultat_de_l_eleve(juger):
    with ThreadPoolExecutor() as fil:
        resultat = fil.submit(juger, SANS_RETOUR)
        attendre(son_deno).kill()
    assert resultat.result()["provisoire"]


@pytest.mark.parametrize("nom", RECURSIONS)
def test_une_recursion_a_le_verdict_de_verifier(bac, nom):
    contenus = {fichier: code.encode() for fichier, code in RECURSIONS[nom].items()}
    (faute,) = bac.examiner("projet", contenus)["fautes"]
    (attendue,) = examiner("projet", contenus)["fautes"]
    assert faute["cause"] == attendue["cause"] == "recursion"
    assert faute["ligne"] == attendue["ligne"]
    assert "maximum recursion depth exceeded" in faute["explication"]


@pytest.mark.parametrize(
    "debut",
    [
        "import threading\nthreading.Thread(target=print).start()",
        "import asyncio\nasyncio.run(asyncio.sleep(0))",
        "import signal\nsignal.alarm(0)",
        "import random\nrandom.choice(range(10**10))",
        "def descendre(n):\n    return n and max(map(descendre, [n - 1]))\ndescendre(400)",
    ],
    ids=["threading", "asyncio", "signal", "range", "appels"],
)
def test_ce_que_webassembly_ne_sait_pas_faire_n_accuse_personne(juger, debut):
    resultat = juger(f"{debut}\n{JEU}")
    assert resultat["verdict"] == "incomplete" and "possible ici" in resultat["resume"]


def test_un_debordement_que_python_ne_voit_pas_est_dit_en_francais(juger):
    resultat = juger("chaine = None\nfor n in range(50_000):\n    chaine = (chaine,)\ndel chaine")
    assert "imbrique trop d'appels ou d'objets" in resultat["erreur"]


def test_un_elif_par_carte_se_compile(juger):
    cas = "".join(f"    elif n == {n}:\n        return {n}\n" for n in range(1, 108))
    code = f"def nom(n):\n    if n == 0:\n        return 0\n{cas}{JEU}"
    assert juger(code)["verdict"] == "correcte"


@pytest.mark.skipif(os.name == "nt", reason="envoie des signaux d'Unix")
@pytest.mark.parametrize("nom", ["SIGTERM", "SIGKILL"])
def test_aucun_processus_ne_survit_a_la_commande(nom, juger, tmp_path):
    (tmp_path / "r/Ana").mkdir(parents=True)
    (tmp_path / "r/Ana/main.py").write_text(SANS_RETOUR)
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([*MAIN, "corriger", "r"], cwd=tmp_path, env=env) as commande:
        premier = attendre(lambda: son_deno(commande.pid))  # il fait l'instantané
        attendre(lambda: not premier.is_running())
        deno = attendre(lambda: son_deno(commande.pid))
        attendre(lambda: deno.cpu_times().user > 3)
        commande.send_signal(getattr(signal, nom))
    attendre(lambda: not deno.is_running() or deno.status() == psutil.STATUS_ZOMBIE)
    assert commande.returncode == {"SIGTERM": 130, "SIGKILL": -9}[nom]
