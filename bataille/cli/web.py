"""Ouvre une table de jeu dans le navigateur. Elle ne sert que cette machine ; Ctrl-C l'arrête."""

from __future__ import annotations

import webbrowser
from argparse import ArgumentParser, Namespace
from threading import Thread

from ..web.adresse import PARAMETRES, ecrire_adresse, lire_adresse
from ..web.serveur import HOTE, PORT_HABITUEL, ouvrir
from .options import ajouter_partie, entier, lire_la_demande
from .sortie import signaler


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "--port",
        type=entier(0, 65535),
        metavar="N",
        help=f"0 choisit un port libre (par défaut : {PORT_HABITUEL}, s'il est libre)",
    )
    analyseur.add_argument(
        "--sans-navigateur", action="store_true", help="écrit l'adresse sans l'ouvrir"
    )
    ajouter_partie(analyseur)


def executer(options: Namespace) -> int:
    requete = _requete(options)
    with ouvrir(options.port) as serveur:
        adresse = f"http://{HOTE}:{serveur.port}/{requete}"
        print(adresse, flush=True)
        if options.port is None and serveur.port != PORT_HABITUEL:
            signaler(f"Le port {PORT_HABITUEL} est occupé : la table a pris le {serveur.port}.")
        signaler("La table est ouverte à cette adresse. Ctrl-C l'arrête.")
        if not options.sans_navigateur:
            # Certains navigateurs ne rendent la main qu'une fois fermés.
            Thread(target=webbrowser.open, args=(adresse,), daemon=True).start()
        serveur.serve_forever()
    return 0


def _requete(options: Namespace) -> str:
    """La fin de l'adresse, qui contient la partie demandée."""
    reglages = [nom.replace("-", "_") for nom in (*PARAMETRES, "fichier", "exemple")]
    if all(getattr(options, nom) is None for nom in reglages):
        return ""
    requete = ecrire_adresse(lire_la_demande(options))
    lire_adresse(requete)  # refuse dès maintenant une adresse trop longue
    return f"?{requete}"
