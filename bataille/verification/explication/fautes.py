"""D'un constat à la faute que lit l'élève. Elle finit sur sa ligne, puis sur le conseil."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..constats import Cas, Constat, Exemple
from ..execution.mouvements import Erreur, Fin
from ..options import Options
from ..resultat import Faute
from ..source.lieux import Lieu, citer, situer
from ..source.programme import Programme
from ..source.squelette import DONNE, FILE, PILE
from .conseils import RETOUCHES, Conseil, conseil_d_une_partie, conseil_pour
from .erreurs import expliquer
from .partie_entiere import raconter_l_exemple
from .petit_cas import raconter_le_cas
from .selon_le_devoir import adapter

_LIGNES_CITEES = 3
_SELON_L_ETAPE = {
    ("appels_sans_fin", PILE): "methode_recursive",
    ("appels_sans_fin", FILE): "methode_recursive",
    ("tas_vide", DONNE): "pile_vide",
}
_RETOUCHES_MUETTES = ("jumeau", "nombre", "signe", "oubli", "en_trop")


def rediger_la_faute(constat: Constat, programme: Programme, options: Options) -> Faute:
    conseil, preuve = _conseil(constat, options), constat.preuve
    lieux = _sans_redite(constat.lieux)[:_LIGNES_CITEES]
    texte = [*_raconter(constat, programme, options), *_citer(lieux, constat, programme)]
    texte.append(conseil.conseil)
    fichier, ligne, fonction = lieux[0] if lieux else (None, None, None)
    return Faute(
        cause=conseil.cle,
        fichier=fichier,
        ligne=ligne,
        fonction=fonction,
        parties=preuve.fois if isinstance(preuve, Exemple) else 0,
        resume=conseil.constat,
        explication="\n".join(filter(None, texte)),
        aussi=lieux[1:],
        etape=constat.etape,
    )


def _raconter(constat: Constat, programme: Programme, options: Options) -> Iterator[str]:
    preuve, fin = constat.preuve, constat.fin
    if isinstance(preuve, Cas):
        yield from raconter_le_cas(preuve)
    elif preuve:
        yield from raconter_l_exemple(constat, preuve, programme, options)
    if fin and fin.erreur:
        yield _dire(fin.erreur)
    elif fin and fin.genre == "boucle" and isinstance(preuve, Cas):
        yield "Le programme ne se termine pas."


def _citer(lieux: Sequence[Lieu], constat: Constat, programme: Programme) -> Iterator[str]:
    """La ligne à corriger vient en dernier."""
    en_cours = constat.fin.erreur.appels if constat.fin and constat.fin.erreur else ()
    for lieu in lieux[1:]:
        debut = "En passant par " if lieu in en_cours else "Voyez aussi "
        yield citer(programme.sources, lieu, debut)
    if lieux:
        yield citer(programme.sources, lieux[0], "À corriger : ")


def _conseil(constat: Constat, options: Options) -> Conseil:
    """Celui de sa cause, précisé par sa retouche ou par l'erreur de Python."""
    if isinstance(constat.preuve, Exemple):
        cle, resume, conseil = adapter(conseil_d_une_partie(constat.cause), constat.cause, options)
    else:
        cause = _SELON_L_ETAPE.get((constat.cause, constat.etape or 0), constat.cause)
        cle, resume, conseil = adapter(conseil_pour(cause), cause, options)
        resume, conseil = resume.format(**constat.details), conseil.format(**constat.details)
    if constat.cause == "plantage" and constat.fin and constat.fin.erreur:
        resume = f"le programme plante ({constat.fin.erreur.exception})."
    if retouche := constat.retouche:
        precis = RETOUCHES[retouche.sorte].format(ancien=retouche.ancien, nouveau=retouche.nouveau)
        if retouche.sorte == "couples":
            cle, resume, _general = conseil_pour("couleur")
        # Seules, ces retouches-là disent quoi écrire, mais pas pourquoi.
        conseil = f"{conseil} {precis}" if retouche.sorte in _RETOUCHES_MUETTES else precis
    return Conseil(cle, resume, constat.conseil or conseil)


def _sans_redite(lieux: Sequence[Lieu]) -> list[Lieu]:
    distincts: dict[tuple[str, int], Lieu] = {}
    for lieu in lieux:
        distincts.setdefault((lieu.fichier, lieu.ligne), lieu)
    return list(distincts.values())


def _dire(erreur: Erreur) -> str:
    return f"Python s'arrête sur {erreur.exception} : {erreur.message}".strip(" :")


def expliquer_l_arret(fin: Fin, programme: Programme) -> list[str]:
    """Pour un arrêt qui n'est pas une faute : le message de Python, sa ligne, et son sens."""
    erreur, sources = fin.erreur, programme.sources
    if not erreur or fin.raison:
        return [citer(sources, lieu) for lieu in fin.appels[:1]]
    explication = expliquer(erreur, programme)
    texte = [_dire(erreur)]
    if len(erreur.appels) > 1:
        depart = erreur.appels[-1]
        texte.append(f"L'appel vient de {situer(sources, depart.fichier, depart.ligne)}.")
    lieux = [explication.lieu] if explication and explication.lieu else erreur.appels[:1]
    texte += [citer(sources, lieu) for lieu in lieux]
    return [*texte, explication.texte] if explication else texte
