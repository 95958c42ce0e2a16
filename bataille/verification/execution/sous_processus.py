"""Travailler sur une copie du dossier, dans un processus que l'on peut arrêter."""

from __future__ import annotations

import _thread
import faulthandler
import gc
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic
from typing import Callable, TypeVar

from ...coeur.erreurs import ErreurBataille
from ...outils.lecteur import MEGAOCTET
from ..source.lieux import Lieu
from ..source.programme import Programme, parcourir
from .gardes import borner_le_processus, lever_les_gardes, poser_les_gardes
from .incidents import sauf_disque_plein

T = TypeVar("T")
Avancement = Callable[[int, int], object]

DUREE_MAX, SILENCE_MAX = 120, 15  # en secondes : en tout, et sans qu'une instruction finisse
_ENTRE_DEUX_SIGNES = 0.1  # en secondes : chaque signe de vie relance un fil d'exécution
# Les objets créés entre deux passages du ramasse-miettes. Avec les 700 de Python, il parcourt sans
# cesse les mouvements notés, qui restent utiles ; avec bien plus, il garderait trop de parties.
_OBJETS_PAR_COLLECTE = 10_000
_COPIE_MAX = MEGAOCTET  # par fichier de données
_JOURNAL_CITE = 1500  # en caractères : la fin d'une trace d'appels, qui dit l'erreur
# Le vérificateur est chargé avant les gardes, qui empêcheraient Python d'en écrire les .pyc.
# Le ramasse-miettes n'y trouverait rien à libérer : `servir` le remet en route.
_AMORCE = (
    "import gc, sys; gc.disable(); sys.path[0] = sys.argv[1]; "
    "import bataille.verification.examen; "
    f"from {__name__} import servir; servir()"
)
_APPEL = re.compile(r'File "(.*)", line (\d+) in (\S+)')

_enfants: set[subprocess.Popen[bytes]] = set()
_interrompu = threading.Event()


@contextmanager
def arreter_sur_signal() -> Iterator[None]:
    """SIGTERM et SIGHUP valent un Ctrl-C, qui arrête les enfants de tous les fils : chacun peut
    alors effacer sa copie."""

    def interrompre(*_signal: object) -> None:
        _interrompu.set()
        for enfant in list(_enfants):
            enfant.kill()
        raise KeyboardInterrupt

    with ExitStack() as pile:
        pile.callback(_interrompu.clear)
        for nom in ("SIGINT", "SIGTERM", "SIGHUP"):
            numero = getattr(signal, nom, None)
            if numero and signal.getsignal(numero) not in (signal.SIG_IGN, None):  # nohup
                with suppress(ValueError):  # hors du fil principal
                    pile.callback(signal.signal, numero, signal.signal(numero, interrompre))
        yield


@contextmanager
def arretable(enfant: subprocess.Popen[bytes]) -> Iterator[None]:
    """Cet enfant est arrêté à la sortie du bloc, ou plus tôt par `arreter_sur_signal`."""
    _enfants.add(enfant)
    try:
        if _interrompu.is_set():
            enfant.kill()
        yield
    finally:
        _enfants.discard(enfant)
        enfant.kill()


class Panne(ErreurBataille):
    """La vérification a échoué, et le programme n'y est peut-être pour rien."""


class Interruption(Exception):
    """Le processus a été arrêté ; `appels` dit où il en était."""

    def __init__(self, appels: list[Lieu], lent: bool) -> None:
        self.appels, self.lent = appels, lent


def confiner(
    travail: Callable[[Avancement], T], origine: Path, programme: Programme, suivre: Avancement
) -> T:
    """Ce que rend `travail`, exécuté dans une copie d'`origine`, qui est son dossier courant."""
    echanges = Path(mkdtemp(prefix="bataille-")).resolve()
    try:
        copie = echanges / "copie" / (programme.dossier or "projet")
        _copier(origine, programme, copie)
        if sys.platform == "emscripten":  # pas de processus : c'est le navigateur qui isole
            return _sur_place(travail, copie, suivre)
        (echanges / "travail").write_bytes(pickle.dumps((travail, copie, SILENCE_MAX)))
        _lancer(echanges, copie, suivre)
        with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError):
            return pickle.loads((echanges / "resultat").read_bytes())  # type: ignore[no-any-return]
        journal = (echanges / "journal").read_text("utf-8", "replace")
        journal = journal.replace(f"{copie}{os.sep}", "")
        if journal.startswith("Traceback"):
            raise Panne(f"le vérificateur a échoué sur ce programme :\n{journal[-_JOURNAL_CITE:]}")
        appels = [Lieu(Path(f).as_posix(), int(n), nom) for f, n, nom in _APPEL.findall(journal)]
        raise Interruption(appels, lent="Fatal" not in journal)
    finally:
        shutil.rmtree(echanges, ignore_errors=True)


def _copier(origine: Path, programme: Programme, copie: Path) -> None:
    """Les sources y sont écrites telles qu'elles ont été lues : en UTF-8, et sous leur vrai nom."""
    contenus = {}
    for fichier in parcourir(origine):
        with suppress(OSError):
            if fichier.stat().st_size <= _COPIE_MAX:
                contenus[fichier.relative_to(origine).as_posix()] = fichier.read_bytes()
    for nom, source in programme.noms_importables().items():
        texte = re.sub(r"(?m)^(\s*#.*?)coding[:=]", r"\1", programme.sources[source])
        contenus[nom] = texte.encode(errors="replace")
    for nom, contenu in contenus.items():
        with sauf_disque_plein():
            (copie / nom).parent.mkdir(parents=True, exist_ok=True)
            (copie / nom).write_bytes(contenu)


def _sur_place(travail: Callable[[Avancement], T], copie: Path, suivre: Avancement) -> T:
    retour = os.getcwd()
    os.chdir(copie)
    poser_les_gardes(str(copie))
    try:
        return travail(suivre)
    finally:
        gc.collect()  # un __del__ de l'élève s'exécute tant que les gardes sont là
        lever_les_gardes()
        os.chdir(retour)


def _lancer(echanges: Path, copie: Path, suivre: Avancement) -> None:
    paquet = Path(__file__).resolve().parents[3]
    reglages = {
        "PYTHONHASHSEED": "0",  # l'ordre d'un ensemble de textes ne change plus
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
        **dict.fromkeys(["TMPDIR", "TEMP", "MPLCONFIGDIR"], str(copie)),
    }
    with open(echanges / "journal", "wb") as journal, subprocess.Popen(
        [sys.executable, "-X", "utf8", "-W", "ignore", "-c", _AMORCE, str(paquet)],
        cwd=echanges,
        env={**os.environ, **reglages},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=journal,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as enfant, arretable(enfant):
        minuterie = threading.Timer(DUREE_MAX, enfant.kill)
        minuterie.start()
        try:
            for ligne in enfant.stdout or ():
                suivre(*map(int, ligne.split()))
        finally:
            minuterie.cancel()


class _SignesDeVie:
    """L'`Avancement` de l'enfant : il informe le parent, et repousse l'arrêt pour silence."""

    def __init__(self, vers_le_parent: int, journal: int, silence: float) -> None:
        self._vers_le_parent, self._journal, self._silence = vers_le_parent, journal, silence
        self._prochain = monotonic()
        self._ligne = b""

    def __call__(self, jouees: int, total: int) -> None:
        if monotonic() >= self._prochain:
            self._prochain = monotonic() + _ENTRE_DEUX_SIGNES
            delai = self._silence + _ENTRE_DEUX_SIGNES
            faulthandler.dump_traceback_later(delai, exit=True, file=self._journal)
        ligne = b"%d %d\n" % (jouees, total)
        if ligne != self._ligne:
            self._ligne = ligne
            with suppress(OSError):  # le parent a disparu : `finir_avec_le_parent` s'en charge
                os.write(self._vers_le_parent, ligne)


def servir() -> None:
    """Le processus enfant. Ses vraies sorties sont hors de portée, et ses gardes jamais levées."""
    echanges = Path.cwd()
    travail, copie, silence = pickle.loads((echanges / "travail").read_bytes())
    parent, avancement, journal = map(os.dup, (0, 1, 2))
    for descripteur in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descripteur)
    sys.stderr = open(journal, "w", encoding="utf-8")  # noqa: SIM115
    faulthandler.enable(journal)
    borner_le_processus()
    gc.freeze()
    gc.set_threshold(_OBJETS_PAR_COLLECTE)
    gc.enable()

    def finir_avec_le_parent(quitter: Callable[[int], object] = os._exit) -> None:
        os.read(parent, 1)  # ne rend la main que si le parent a été tué
        os.chdir(echanges)
        poser_les_gardes(str(echanges))
        shutil.rmtree(echanges, ignore_errors=True)
        quitter(1)

    if sys.platform != "win32":  # là, une lecture en attente bloque le chargement des DLL
        _thread.start_new_thread(finir_avec_le_parent, ())
    with open(echanges / "resultat", "wb") as resultat:
        os.chdir(copie)
        poser_les_gardes(str(copie))
        pickle.dump(travail(_SignesDeVie(avancement, journal, silence)), resultat)
    os._exit(0)  # sans attendre un fil d'exécution que le programme aurait laissé
