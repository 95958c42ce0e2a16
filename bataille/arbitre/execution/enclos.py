"""Travailler sur une copie du dossier, dans un processus que l'on peut arrêter."""

from __future__ import annotations

import faulthandler
import os
import pickle
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Callable, TypeVar

from ...coeur.erreurs import ErreurBataille
from ...outils.lecteur import MEGAOCTET
from ..cliches import Site
from .gardes import borner_le_processus
from .programme import parcourir

T = TypeVar("T")
Suivre = Callable[[int, int], object]

DUREE_MAX, SILENCE_MAX = 120, 15  # en secondes : en tout, et sans qu'une instruction finisse
_COPIE_MAX = MEGAOCTET  # par fichier de données
_AMORCE = f"import sys; sys.path[0] = sys.argv[1]; from {__name__} import servir; servir()"
_APPEL = re.compile(r'File "(.*)", line (\d+) in (\S+)')


class Interruption(Exception):
    """Le processus a été arrêté ; `sites` dit où il en était."""

    def __init__(self, sites: list[Site], lent: bool) -> None:
        self.sites, self.lent = sites, lent


def enfermer(travail: Callable[[Suivre], T], origine: Path, dossier: str, suivre: Suivre) -> T:
    """`travail` tourne dans `dossier`, un sous-dossier de la copie d'`origine`."""
    with _copier(origine) as (echanges, copie):
        if sys.platform == "emscripten":  # pas de processus : le navigateur tient lieu d'enclos
            return _sur_place(travail, copie / dossier, suivre)
        (echanges / "travail").write_bytes(pickle.dumps((travail, dossier, SILENCE_MAX)))
        _lancer(echanges, copie, suivre)
        if (echanges / "resultat").exists():
            return pickle.loads((echanges / "resultat").read_bytes())  # type: ignore[no-any-return]
        journal = (echanges / "journal").read_text("utf-8", "replace")
        if journal.startswith("Traceback"):
            raise ErreurBataille(f"l'arbitre a échoué sur ce programme :\n{journal[-1500:]}")
        appels = [Site(f, int(n), nom) for f, n, nom in _APPEL.findall(journal)]
        raise Interruption(appels, lent="Fatal" not in journal)


@contextmanager
def _copier(origine: Path) -> Iterator[tuple[Path, Path]]:
    echanges = Path(mkdtemp(prefix="bataille-"))
    try:
        copie = echanges / "copie"
        copie.mkdir()
        for fichier in parcourir(origine):
            with suppress(OSError):
                if fichier.stat().st_size <= _COPIE_MAX:
                    cible = copie / fichier.relative_to(origine)
                    cible.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(fichier, cible)
        yield echanges, copie
    finally:
        shutil.rmtree(echanges, ignore_errors=True)


def _sur_place(travail: Callable[[Suivre], T], dossier: Path, suivre: Suivre) -> T:
    retour = os.getcwd()
    dossier.mkdir(parents=True, exist_ok=True)
    os.chdir(dossier)
    try:
        return travail(suivre)
    finally:
        os.chdir(retour)


def _lancer(echanges: Path, copie: Path, suivre: Suivre) -> None:
    paquet = Path(__file__).resolve().parents[3]
    reglages = {
        "PYTHONHASHSEED": "0",  # l'ordre d'un ensemble de textes ne change plus
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
        **dict.fromkeys(["TMPDIR", "TEMP", "MPLCONFIGDIR"], str(copie)),
    }
    with open(echanges / "journal", "wb") as journal, subprocess.Popen(
        [sys.executable, "-B", "-X", "utf8", "-W", "ignore", "-c", _AMORCE, str(paquet)],
        cwd=echanges,
        env={**os.environ, **reglages},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=journal,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as enfant:
        minuterie = threading.Timer(DUREE_MAX, enfant.kill)
        minuterie.start()
        try:
            for ligne in enfant.stdout or ():
                suivre(*map(int, ligne.split()))
        finally:
            minuterie.cancel()
            enfant.kill()


def servir() -> None:
    """Le processus enfant. Ses vraies sorties sont mises hors de portée du programme."""
    echanges = Path.cwd()
    travail, dossier, silence = pickle.loads((echanges / "travail").read_bytes())
    avancement, journal = os.dup(1), os.dup(2)
    for descripteur in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descripteur)
    sys.stderr = open(journal, "w", encoding="utf-8")  # noqa: SIM115
    faulthandler.enable(journal)
    borner_le_processus()

    def suivre(*etape: Any) -> None:
        faulthandler.dump_traceback_later(silence, exit=True, file=journal)
        os.write(avancement, b"%d %d\n" % etape)

    resultat = _sur_place(travail, echanges / "copie" / dossier, suivre)
    (echanges / "resultat").write_bytes(pickle.dumps(resultat))
    os._exit(0)  # sans attendre un fil d'exécution que le programme aurait laissé
