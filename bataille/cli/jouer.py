"""Joue une partie de bataille. Au terminal, Entrée joue la carte suivante."""

from __future__ import annotations

import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from ..affichage.conclusion import conclure, en_json, resumer
from ..affichage.dessin import sait_dessiner
from ..affichage.recit import Recit
from ..coeur.erreurs import citer
from ..coeur.evenements import Resultat
from ..coeur.partie import Partie
from ..outils.fichiers import ecrire_fichier
from ..outils.francais import accorder, en_ascii, lister, nombre
from ..outils.invocation import commande_pour_rejouer
from .clavier import DELAI, Abandon, Rythme, SautALaFin, ouvrir_le_clavier
from .options import ajouter_partie, lire_la_demande
from .pas_a_pas import PasAPas
from .sortie import accepte_la_couleur, ecrire_json, signaler

_LIGNES_APRES_LA_FIN = 4  # la commande qui rejoue, souvent longue, puis l'invite du shell


def configurer(analyseur: ArgumentParser) -> None:
    ajouter_partie(analyseur)

    groupe = analyseur.add_argument_group("affichage")
    groupe.add_argument("--auto", action="store_true", help="joue sans attendre de touche")
    groupe.add_argument(
        "--delai",
        type=_secondes,
        metavar="S",
        help=f"joue une étape toutes les S secondes ({nombre(DELAI, 1)} avec --auto)",
    )
    groupe.add_argument(
        "--format",
        choices=("dessin", "compact", "resume", "json"),
        default="dessin",
        help="les cartes dessinées (par défaut), une ligne par pli, la fin seule, ou du JSON",
    )
    groupe.add_argument("--ascii", action="store_true", help="n'écrit que de l'ASCII")
    groupe.add_argument(
        "--couleur",
        choices=("auto", "toujours", "jamais"),
        default="auto",
        help="cœur et carreau en rouge (auto par défaut)",
    )
    groupe.add_argument(
        "--html", metavar="FICHIER", help="écrit la partie dans une page qui s'ouvre hors ligne"
    )


def executer(options: Namespace) -> int:
    demande = lire_la_demande(options)
    partie, noms = demande.partie, demande.noms
    if options.html is not None:
        from ..web.page import page_de_partie

        ecrire_fichier(options.html, page_de_partie(demande).encode("utf-8", "replace"))
        signaler(f"Partie écrite dans « {options.html} », à ouvrir dans un navigateur.")
    if options.format == "json":
        ecrire_json(en_json(partie, partie.jouer()), options.ascii)
        return 0

    if options.format == "resume" or (options.html and options.format == "dessin"):
        _ecrire(_conclure(partie, partie.jouer(), noms), options)
    else:
        try:
            _raconter(partie, noms, options)
        except SautALaFin:
            _ecrire(["", *_conclure(partie, partie.jouer(), noms)], options)
        except Abandon:
            _ecrire(["", "Partie abandonnée."], options)
    commande = commande_pour_rejouer(partie.regles, partie.graine, demande.donne)
    _ecrire([f"Pour rejouer cette partie : {commande}"], options)
    return 0


def _conclure(partie: Partie, resultat: Resultat, noms: Sequence[str]) -> list[str]:
    fin = conclure(partie, resultat, noms)
    position = [f"  {main}" for main in fin.position]
    lignes = [str(fin), fin.annonce, *position, fin.diagnostic, fin.remede, resumer(resultat)]
    return list(filter(None, lignes))


def _raconter(partie: Partie, noms: Sequence[str], options: Namespace) -> None:
    recit = Recit(
        partie.donne.jeu,
        noms,
        ascii_seul=options.ascii or not sait_dessiner(sys.stdout),
        en_couleur=accepte_la_couleur()
        if options.couleur == "auto"
        else options.couleur == "toujours",
        largeur=shutil.get_terminal_size().columns,
    )
    joueurs = " contre ".join(noms) if len(noms) == 2 else lister(noms)
    cartes = accorder(sum(map(len, partie.donne.mains)), "carte")
    with ouvrir_le_clavier() as clavier:
        ecran = PasAPas(
            Rythme(clavier, options.auto, options.delai),
            partie.regles.cachees,
            transcrire=en_ascii if options.ascii else str,
            par_etapes=clavier is not None and options.format == "dessin",
        )
        ecran.montrer([f"{joueurs} ({cartes}, graine {partie.graine})"])
        for numero, groupe in groupby(partie, key=lambda evenement: getattr(evenement, "pli", 0)):
            pli = list(groupe)
            if isinstance(pli[0], Resultat):
                ecran.montrer(["", *_conclure(partie, pli[0], noms)], _LIGNES_APRES_LA_FIN)
                return
            if numero > 1:
                ecran.attendre("pli suivant")
            if options.format == "dessin":
                ecran.jouer_le_pli(recit.en_dessins(pli))
            else:
                ecran.montrer([recit.en_bref(pli)])


def _ecrire(lignes: Iterable[str], options: Namespace) -> None:
    texte = "\n".join(lignes)
    print(en_ascii(texte) if options.ascii else texte)


def _secondes(texte: str) -> float:
    with suppress(ValueError):
        secondes = float(texte.replace(",", "."))
        if 0 <= secondes <= 3600:
            return secondes
    raise ArgumentTypeError(f"il faut une durée de 0 à 3 600 secondes, et non {citer(texte)}")
