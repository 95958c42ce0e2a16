"""Le serveur de la table. Il n'écoute que cette machine et ne lit aucun fichier à la demande."""

from __future__ import annotations

import errno
import json
import os
import re
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from ..coeur.erreurs import ErreurBataille
from ..notation.demande import DemandeRefusee
from ..outils.fichiers import expliquer
from .adresse import lire_adresse
from .api_de_la_table import PREMIERE_VISITE, donner_la_partie, donner_un_avis
from .page import page_de_partie, page_de_refus, politique_de_securite

HOTE = "127.0.0.1"
PORT_HABITUEL = 8032

_QUESTIONS = {"/verifier": donner_un_avis, "/partie": donner_la_partie}
_REFUS = {
    400: "Requête illisible.",
    403: f"La table ne répond qu'aux adresses {HOTE} et localhost.",
    404: "Cette page n'existe pas : la table est à l'adresse « / ».",
    405: "La table ne répond qu'aux méthodes GET et HEAD.",
    414: "L'adresse est trop longue.",
    431: "Les en-têtes de la requête sont trop longs.",
}


class Serveur(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # Windows laisserait deux serveurs sur le même port

    @property
    def port(self) -> int:
        return self.server_address[1]


def ouvrir(port: int | None = None) -> Serveur:
    """Sans `port`, prend le port habituel ou, s'il est occupé, n'importe quel port libre."""
    if port is None:
        with suppress(ErreurBataille):
            return ouvrir(PORT_HABITUEL)
    try:
        return Serveur((HOTE, port or 0), _Requete)
    except OSError as erreur:
        causes = {errno.EADDRINUSE: "il est déjà occupé", errno.EACCES: "il est réservé"}
        cause = causes.get(erreur.errno or 0) or expliquer(erreur)
        raise ErreurBataille(
            f"impossible d'ouvrir le port {port or 0} : {cause} (--port 0 en choisit un libre)"
        ) from None


class _Requete(BaseHTTPRequestHandler):
    timeout = 30  # un client muet ne retient pas son fil d'exécution
    default_request_version = "HTTP/1.0"  # même une requête illisible reçoit un code d'erreur

    def do_GET(self) -> None:
        # http.server lit en latin-1 : on rend ses octets à une adresse tapée sans %.
        chemin, _, requete = self.path.encode("latin-1").decode(errors="replace").partition("?")
        # Un site peut faire pointer son nom vers 127.0.0.1 ; il se trahit alors par Host.
        hote = ",".join(self.headers.get_all("Host", []))
        if not re.fullmatch(rf"({re.escape(HOTE)}|localhost)(:[0-9]+)?", hote.lower()):
            self.send_error(403)
        elif chemin in _QUESTIONS:
            self._repondre(200, "application/json", json.dumps(_QUESTIONS[chemin](requete)))
        elif chemin == "/":
            self._servir_la_table(requete)
        else:
            self.send_error(404)

    do_HEAD = do_GET

    def _servir_la_table(self, requete: str) -> None:
        try:
            demande = lire_adresse(requete or PREMIERE_VISITE)
        except DemandeRefusee as refus:
            if "text/html" in self.headers.get("Accept", ""):
                self._repondre(400, "text/html", page_de_refus(requete, refus))
            else:
                self._repondre(400, "text/plain", f"{refus}\n")
        else:
            self._repondre(200, "text/html", page_de_partie(demande, servie=True))

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """http.server répondrait en anglais, et par un code 5xx à certaines fautes du client."""
        code = 405 if code == 501 else code if code in _REFUS else 400
        self._repondre(code, "text/plain", f"{_REFUS[code]}\n")

    def _repondre(self, code: int, genre: str, texte: str) -> None:
        corps = texte.encode()
        self.send_response_only(code)
        for nom, valeur in {
            "Content-Type": f"{genre}; charset=utf-8",
            "Content-Length": str(len(corps)),
            "Content-Security-Policy": f"{politique_de_securite()}; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",  # sans graine, chaque visite est une autre partie
            "Allow": "GET, HEAD",
        }.items():
            self.send_header(nom, valeur)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(corps)

    def handle(self) -> None:
        with suppress(ConnectionError):  # l'onglet a été fermé avant la réponse
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Le terminal ne montre que l'adresse de la table."""
