"""Ce que l'élève rend : son zip, et ce qu'il vaut mieux revoir avant. Rien n'est interdit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...classe.archives import nom_de_fichier
from ...classe.fiche_du_groupe import NOM_DE_LA_FICHE, ecrire_la_fiche
from ...classe.noms import sont_voisins
from ...classe.pdf import empreinte_du_texte, lire_le_pdf
from ...classe.proprietes_du_pdf import lire_les_proprietes
from ...classe.rapports import reste_du_modele
from ...classe.tri.sources import TAILLE_MAX
from ...coeur.erreurs import ErreurBataille
from ...devoir.sujet import rapport_de_depart
from ...outils.francais import accorder, de_qui, lister
from ...outils.lecteur import MEGAOCTET
from ..fichiers_en_memoire import chemin_de, depuis_base64, en_base64, en_zip
from . import projet, rapport
from .projet import RAPPORT, Fichier
from .signature import partenaire_qui_signe, signataire
from .travail import Travail, citation_de, lire_le_travail

_PRECISION = 2000  # millisecondes : un zip arrondit ses dates


class Point(NamedTuple):
    bon: bool | None  # None : ce n'est pas vérifié
    texte: str
    action: str = ""  # voir eleve.js
    libelle: str = ""  # celui de son bouton


def controler(champs: Mapping[str, Any]) -> list[dict[str, object]]:
    """Les points de la liste, sauf celui du code : il vient de la vérification."""
    travail = lire_le_travail(champs)
    points = [*_fichiers_en_attente(travail), _signature(travail), *_poids(travail)]
    if travail.devoir.rapport.pages:
        points += [*_texte_du_rapport(travail), *_pdf(travail)]
    return [point._asdict() for point in points]


def exporter(champs: Mapping[str, Any], nom: str | None) -> dict[str, str]:
    """Le `nom` à télécharger et ses `octets` en base 64 : ce fichier ou, sans nom, le zip."""
    fichiers, fiche = champs["fichiers"], lire_le_travail(champs).fiche
    contenus = projet.contenus(fichiers)
    if nom:
        if nom not in contenus:
            raise ErreurBataille(f"le navigateur n'a plus « {nom} » : rouvrez votre zip")
        return {"nom": nom.split("/")[-1], "octets": en_base64(contenus[nom])}
    if fiche:
        contenus.setdefault(NOM_DE_LA_FICHE, ecrire_la_fiche(fiche))
    entrees = [(chemin_de(chemin), octets) for chemin, octets in contenus.items()]
    dates = {chemin_de(f["nom"]): f["date"] / 1000 for f in fichiers if f.get("date")}
    radical = nom_de_fichier(fiche.eleve) if fiche else "projet"
    return {"nom": f"{radical}.zip", "octets": en_base64(en_zip(entrees, dates))}


def _fichiers_en_attente(travail: Travail) -> Iterator[Point]:
    for fichier in travail.fichiers:
        if "recu_de" in fichier:
            yield Point(False, f"« {fichier['nom']} » attend d'être réuni à votre code, ou retiré.")


def _signature(travail: Travail) -> Point:
    fiche = travail.fiche
    if not fiche:
        texte = "Sans votre nom, le professeur ne saura pas de qui est ce zip."
        return Point(False, texte, "groupe", "Donner mon nom")
    avec = f"avec {lister(fiche.partenaires)}" if fiche.partenaires else "sans partenaire"
    return Point(True, f"Le zip est au nom {de_qui(fiche.eleve)}, {avec}.", "groupe", "Modifier")


def _poids(travail: Travail) -> Iterator[Point]:
    if sum(map(len, projet.contenus(travail.fichiers).values())) > TAILLE_MAX:
        limite = f"Le projet dépasse {TAILLE_MAX // MEGAOCTET} Mo, et son zip ne se rouvrirait pas"
        yield Point(False, f"{limite} : retirez des images.")


def _source(travail: Travail) -> Fichier | None:
    """Le texte du rapport, si l'élève l'écrit dans la page et non dans un traitement de texte."""
    source = travail.trouver(RAPPORT)
    return source if source and not travail.est_intact(source) else None


def _texte_du_rapport(travail: Travail) -> Iterator[Point]:
    source = _source(travail)
    if not source:
        return
    nom = signataire(source)
    if travail.fiche and nom and not sont_voisins(nom, travail.fiche.eleve):
        texte = f"Le rapport est signé « {nom} » : est-ce bien le vôtre ?"
        yield Point(False, texte, "rapport", "Voir le rapport")
    compose: Any = rapport.composer(travail.fichiers, [], travail.reglages)
    defauts = [compose["erreur"]] if "erreur" in compose else compose["avertissements"]
    if defauts:
        autres = f" (et {accorder(len(defauts) - 1, 'autre remarque', 'autres remarques')})"
        texte = f"Dans {RAPPORT}, {defauts[0].rstrip('.')}{autres if defauts[1:] else ''}."
        yield Point(False, texte, "rapport", "Voir le rapport")


def _pdf(travail: Travail) -> Iterator[Point]:
    tous = [f for f in travail.fichiers if projet.extension_de(f["nom"]) == ".pdf"]
    if not tous:
        texte = "Il manque le PDF du rapport : imprimez-le depuis « Rapport », puis ajoutez-le."
        yield Point(False, texte, "ouvrir", "Ajouter le PDF…")
    if len(tous) > 1:
        noms = lister([pdf["nom"] for pdf in tous])
        yield Point(False, f"Il y a plusieurs PDF ({noms}) : ne rendez que votre rapport.")
    for pdf in tous:
        if partenaire := travail.fiche and partenaire_qui_signe(pdf, travail.fiche):
            texte = f"« {pdf['nom']} » est le rapport {de_qui(partenaire)} : rendez le vôtre."
            yield Point(False, texte, "ouvrir", "Le remplacer…")
            continue
        yield from _pages(pdf, travail)
        if source := _source(travail):
            yield _fraicheur(pdf, source, travail)


def _pages(pdf: Fichier, travail: Travail) -> Iterator[Point]:
    demande = travail.devoir.rapport
    lu = lire_le_pdf(depuis_base64(pdf["octets"]), demande.parties)
    if lu.pages is None:
        yield Point(False, f"« {pdf['nom']} » est {lu.remarque}.", "ouvrir", "Le remplacer…")
        return
    longueur = f"{accorder(lu.pages, 'page')}, sur {accorder(demande.pages, 'permise')}"
    yield Point(lu.pages <= demande.pages, f"« {pdf['nom']} » fait {longueur}.")
    if reste := reste_du_modele(lu, empreinte_du_texte(rapport_de_depart(travail.devoir))):
        yield Point(False, f"Ce PDF n'est pas fini : {reste}.", "ouvrir", "Le remplacer…")
    for partie in lu.parties_absentes or ():
        yield Point(False, f"La partie « {partie} » n'a pas été trouvée dans ce PDF.")


def _fraicheur(pdf: Fichier, source: Fichier, travail: Travail) -> Point:
    # Une copie, ou le sélecteur de fichiers d'une tablette, peut rajeunir la date d'un fichier.
    dates = [pdf.get("date"), 1000 * lire_les_proprietes(depuis_base64(pdf["octets"])).creation]
    imprime = min(filter(None, dates), default=None)
    if not imprime or not source.get("date"):
        return Point(None, f"Faute de dates, ce PDF n'a pas pu être comparé à {RAPPORT}.")
    cites = [f for f in travail.fichiers if citation_de(f["nom"]).search(source["texte"])]
    recents = [f["nom"] for f in [source, *cites] if f.get("date", 0) > imprime + _PRECISION]
    if not recents:
        return Point(True, f"Ce PDF est plus récent que {RAPPORT}.")
    texte = f"Ce PDF est plus ancien que {lister(recents)} : imprimez-le de nouveau."
    return Point(False, texte, "ouvrir", "Le remplacer…")
