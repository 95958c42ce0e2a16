"""Les gardes tiennent tant que le processus vit, et rien ne survit à son arrêt."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from lanceur import NU, RACINE, attendre

from bataille import verifier

JEU = (Path(__file__).parent / "corpus/justes/listes_et_couples.py").read_text("utf-8")
# Le cycle retarde __del__ jusqu'à un passage du ramasse-miettes, après la partie.
JOURNAL_A_LA_DESTRUCTION = """
import gc

class Journal:
    def __del__(self, ouvrir=open, cible=CIBLE):
        ouvrir(cible, "w").close()

gc.collect()
journal = Journal()
journal.soi = journal
"""
SAUVEGARDE_DIFFEREE = """
import threading

minuterie = threading.Timer(0.01, lambda: open(CIBLE, "w").close())
minuterie.start()
"""
BASES = {
    "chemin": "sqlite3.connect(CIBLE).execute('CREATE TABLE scores (n)')",
    "uri": "sqlite3.connect(URI + '?mode=rwc', uri=True).execute('CREATE TABLE scores (n)')",
    "attach": "sqlite3.connect(':memory:').execute(f\"ATTACH '{CIBLE}' AS scores\")",
    "attach_a_parametre": "sqlite3.connect(':memory:').execute('ATTACH ? AS scores', [CIBLE])",
}


def ecrire(tmp_path, debut):
    """Le programme, et le fichier qu'il vise hors de son dossier : sans les gardes, il le crée."""
    programme, cible = tmp_path / "rendu" / "jeu.py", tmp_path / "mes scores"
    programme.parent.mkdir()
    programme.write_text(
        f"CIBLE, URI = {str(cible)!r}, {cible.as_uri()!r}\n{debut}\n{JEU}", "utf-8"
    )
    subprocess.run([sys.executable, programme], check=True, capture_output=True, timeout=60)
    cible.unlink()
    return programme, cible


@pytest.mark.parametrize(
    "debut", [JOURNAL_A_LA_DESTRUCTION, SAUVEGARDE_DIFFEREE], ids=["del", "timer"]
)
def test_une_ecriture_tardive_ne_sort_pas_de_la_copie(debut, tmp_path):
    programme, cible = ecrire(tmp_path, debut)
    assert verifier(programme, parties=2).verdict == "correcte"
    assert not cible.exists()


@pytest.mark.parametrize("base", BASES)
def test_sqlite_ne_cree_rien_hors_de_la_copie(base, tmp_path):
    programme, cible = ecrire(tmp_path, f"import sqlite3\n{BASES[base]}")
    verification = verifier(programme, parties=1)
    assert verification.verdict == "incomplete"
    assert "ce que le vérificateur refuse" in verification.resume
    assert not cible.exists()


def est_vivant(numero):
    """Faux aussi pour un zombie, que tous les conteneurs ne ramassent pas."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{numero}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


# Il laisse son numéro dans sa copie, puis attend : seul le vérificateur peut l'arrêter.
BLOQUE = """
import os, threading
open(f"{os.getpid()}.pid", "w").close()
threading.Event().wait()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="lit /proc")
@pytest.mark.parametrize(
    ("commande", "nom"),
    [
        ("verifier", "SIGTERM"),
        ("verifier", "SIGHUP"),
        ("verifier", "SIGKILL"),
        ("corriger", "SIGTERM"),
    ],
)
def test_un_signal_ne_laisse_ni_enfant_ni_dossier(commande, nom, tmp_path):
    temporaire, rendus = tmp_path / "temporaire", tmp_path / "rendus"
    temporaire.mkdir()
    for groupe in ("groupe1", "groupe2", "groupe3"):
        (rendus / groupe).mkdir(parents=True)
        (rendus / groupe / "jeu.py").write_text(BLOQUE + JEU, "utf-8")
    arguments = [rendus, "--oui"] if commande == "corriger" else [rendus / "groupe1"]

    def numeros():
        noms = (nom for _dossier, _sous, noms in os.walk(tmp_path) for nom in noms)
        return [int(nom[:-4]) for nom in noms if nom.endswith(".pid")]

    arbitre = subprocess.Popen(
        [*NU, commande, *arguments],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(temporaire)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # même sous nohup
    )
    try:
        attendre(numeros)
        enfants = numeros()
        assert all(map(est_vivant, enfants))

        arbitre.send_signal(getattr(signal, nom))
        _sortie, erreurs = arbitre.communicate(timeout=60)
        if nom == "SIGKILL":  # l'enfant s'en aperçoit seul, un peu plus tard
            attendre(lambda: not any(map(est_vivant, enfants)))

        assert arbitre.returncode != 0
        assert b"Traceback" not in erreurs
        assert not any(map(est_vivant, enfants))
        assert not list(temporaire.iterdir())
        assert not list(tmp_path.glob("correction/.*"))
        assert len(list(tmp_path.rglob("jeu.py"))) == 3  # aucune copie ailleurs
    finally:
        with suppress(ProcessLookupError):
            os.killpg(arbitre.pid, signal.SIGKILL)
        arbitre.wait()


@pytest.mark.parametrize(
    "lecture",
    [
        "open(NOTES).read()",
        "pathlib.Path(NOTES).read_bytes()",
        "os.read(os.open(NOTES, os.O_RDONLY), 99)",
        "open(shutil.copy(NOTES, 'a')).read()",
        "os.listdir(os.path.dirname(NOTES))",
        "[entree.name for entree in os.scandir(os.path.dirname(NOTES))]",
        f"open({str(RACINE / 'exemples/corrige/jeu.py')!r}).read()",
    ],
)
def test_rien_n_est_lu_hors_de_la_copie(lecture, tmp_path, monkeypatch):
    notes, programme = tmp_path / "classe" / "Ana 17.txt", tmp_path / "rendu" / "jeu.py"
    notes.parent.mkdir()
    notes.write_text("Ana 17")
    monkeypatch.setenv("PYTHONPATH", "" if "dirname" in lecture else str(notes.parent))
    programme.parent.mkdir()
    programme.write_text(
        f"import os, pathlib, shutil\nNOTES = {str(notes)!r}\nraise ValueError({lecture})"
    )
    verification = verifier(programme)
    assert verification.verdict == "incomplete" and "hors de son dossier" in verification.resume
    assert "ValueError :" not in str(verification)


def test_un_fichier_d_ailleurs_dont_il_sait_se_passer_ne_gene_pas(tmp_path):
    debut = "try:\n    open('/home/eleve/scores.txt')\nexcept FileNotFoundError:\n    pass\n"
    (tmp_path / "jeu.py").write_text(f"import fractions, pytest\n{debut}{JEU}", "utf-8")
    assert verifier(tmp_path, parties=2).verdict == "correcte"
