"""Un processus de Deno sans aucune permission ; temps et mémoire sont surveillés du dehors."""

from __future__ import annotations

import json
import os
import subprocess
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import ressource
from ..outils.lecteur import MEGAOCTET
from ..verification.execution.sous_processus import Panne, arretable
from . import deno
from .rendu import DUREE_MAX, SILENCE_MAX, dossier_temporaire

MEMOIRE_MAX = 1536 * MEGAOCTET  # le gigaoctet de Python, et la place de Deno
_SORTIE_MAX = 128 * MEGAOCTET
_PAUSE = 0.05  # secondes entre deux relevés
_ATTENTE_MAX = 3 * DUREE_MAX  # secondes, pour un processus qui ne calcule même pas
_OPTIONS = (
    *("--no-prompt", "--no-config", "--no-remote", "--no-npm", "--no-code-cache"),
    "--deny-import",  # la seule permission que Deno accorde d'office, à quelques sites
    "--v8-flags=--disallow-code-generation-from-strings",  # comme la politique de la page
)


class Depassement(ErreurBataille):
    """Le programme a pris plus de temps de calcul, ou de mémoire, qu'il n'en a."""


def interroger(fichiers: Mapping[str, bytes], rendu: list[object] | None) -> bytes:
    """Ce que deno.js répond, avec ces fichiers, à propos de ce rendu."""
    demande = {
        "script": ressource("bac_a_sable/fil.js").decode(),
        "noms": list(fichiers),
        "rendu": rendu,
    }
    with dossier_temporaire() as dossier:
        with _lancer(dossier) as processus, arretable(processus):
            surveillance = _Surveillance(processus)
            surveillance.start()
            _envoyer(processus, [json.dumps(demande).encode(), *fichiers.values()])
            sortie = _recevoir(processus, surveillance)
        surveillance.join()
    if surveillance.cause:
        raise surveillance.cause
    if processus.returncode:
        raise Panne(f"le bac à sable s'est arrêté (code {processus.returncode})")
    return sortie


def _lancer(dossier: Path) -> subprocess.Popen[bytes]:
    script = dossier / "rendu.mjs"
    script.write_bytes(ressource("bac_a_sable/interpreteur.js") + ressource("bac_a_sable/deno.js"))
    # Aucun réglage de l'utilisateur ne doit rendre une permission à Deno.
    variables = {nom: os.environ[nom] for nom in ("SYSTEMROOT",) if nom in os.environ}
    try:
        return subprocess.Popen(
            [deno.programme(), "run", *_OPTIONS, script.name],
            cwd=dossier,
            env={**variables, **deno.reglages(dossier)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as erreur:
        raise Panne(deno.ne_demarre_pas(erreur)) from None


def _envoyer(processus: subprocess.Popen[bytes], morceaux: list[bytes]) -> None:
    """L'entrée reste ouverte : sa fermeture dit à deno.js que la commande a disparu."""
    assert processus.stdin
    try:
        for morceau in morceaux:
            processus.stdin.write(len(morceau).to_bytes(4, "big"))
            processus.stdin.write(morceau)
        processus.stdin.flush()
    except OSError:  # il s'est arrêté : son code de sortie le dira
        with suppress(OSError):
            processus.stdin.close()


def _recevoir(processus: subprocess.Popen[bytes], surveillance: _Surveillance) -> bytes:
    """Sa sortie, sans les fins de ligne qui la précèdent : ce sont ses signes de vie."""
    assert processus.stdout
    sortie = bytearray()
    while morceau := os.read(processus.stdout.fileno(), MEGAOCTET):
        surveillance.noter_un_signe_de_vie()
        sortie += morceau
        if len(sortie) > _SORTIE_MAX:
            surveillance.arreter(Depassement("la vérification a rendu une réponse démesurée"))
            break
    processus.wait()
    return bytes(sortie.lstrip(b"\n"))


class _Surveillance(threading.Thread):
    """Elle compte le temps de calcul, que ne changent ni une mise en veille ni un poste chargé."""

    def __init__(self, processus: subprocess.Popen[bytes]) -> None:
        super().__init__(daemon=True)
        self._processus, self._mesures = processus, psutil.Process(processus.pid)
        self._calcul = self._dernier_signe = 0.0
        self.cause: ErreurBataille | None = None

    def noter_un_signe_de_vie(self) -> None:
        self._dernier_signe = self._calcul

    def arreter(self, cause: ErreurBataille) -> None:
        self.cause = cause
        self._processus.kill()

    def run(self) -> None:
        trop_long = "le programme prend trop de temps : il a été arrêté"
        with suppress(psutil.Error):  # il vient de finir
            for _releve in range(int(_ATTENTE_MAX / _PAUSE)):
                if self._processus.returncode is not None:
                    return
                temps = self._mesures.cpu_times()
                self._calcul = temps.user + temps.system
                if self._calcul > min(DUREE_MAX, self._dernier_signe + SILENCE_MAX):
                    return self.arreter(Depassement(trop_long))
                if self._mesures.memory_info().rss > MEMOIRE_MAX:
                    return self.arreter(Depassement("le programme prend trop de mémoire"))
                time.sleep(_PAUSE)
            self.arreter(Panne(trop_long))
