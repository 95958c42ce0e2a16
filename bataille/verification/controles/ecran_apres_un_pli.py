"""Juger ce qu'un petit pli dessine et annonce, une fois ses tas reconnus justes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...arbitre.transcription.phrases import Phrase
from ..constats import Affiche, Dessine, Dessins
from ..execution.trace import Ecrit, PaireDessinee
from ..source.squelette import Squelette
from ..source.syntaxe import instructions
from .essais import Echec, Epreuve, Version, parmi
from .petits_plis import Mains, PliJoue, jouer, sa_valeur_sert
from .phrases import lire_la_ligne

_FACE_CACHEE = 0


def epreuve_de_l_ecran(cas: Sequence[Mains]) -> Epreuve:
    def eprouver(version: Version) -> Echec | None:
        for mains in cas:
            pli = next(jouer(version, mains))
            if pli.trace.fin.genre != "normale":
                return Echec("", pli.cas, pli.trace)
            echec = _dessins(pli, version) or _gagnant(pli) or _tailles(pli, version)
            if echec:
                return echec
        return None

    return eprouver


def _dessins(pli: PliJoue, version: Version) -> Echec | None:
    """Chaque paire est dessinée du bon côté, et rien d'autre."""
    squelette = version.essais.squelette
    if pli.prevision.a_court or _dessine_ailleurs(squelette):
        return None
    attendus = []
    for rang, (pose, paire) in enumerate(zip(pli.prevision.poses, pli.prevision.paires())):
        visible = int(pose.visible) if rang else -1
        attendus.append(Dessine(*paire, visible))
    obtenus = [Dessine(un.gauche, un.droite, un.visible) for un in pli.trace.dessins]
    cas = pli.cas._replace(
        attendu={"dessins": Dessins(attendus)}, obtenu={"dessins": Dessins(obtenus)}
    )
    for dessin in pli.trace.dessins:
        if cause := _cause_du_dessin(dessin, attendus, pli.trace.dessins):
            return Echec(cause, cas, pli.trace, dessin.appels)
    manquant = _premier_manquant(attendus, pli.trace.dessins)
    if manquant is None:
        return None
    tirages = [geste for geste in pli.trace.gestes if geste.element == manquant.droite]
    siens = squelette.blocs_de("jouer_pli", "jouer_bataille")
    lieux = parmi(tirages[0].appels if tirages else (), siens)
    cause = "sans_dessin" if manquant.visible == -1 else "bataille_sans_dessin"
    return Echec(cause, cas, pli.trace, lieux[:1])


def _dessine_ailleurs(squelette: Squelette) -> bool:
    """Vrai si c'est le programme principal qui dessine, d'après ce que renvoie `jouer_pli`."""
    principal = [bloc for bloc in squelette.blocs if not bloc.nom]
    return sa_valeur_sert(squelette) and any("affiche_bataille" in b.lus for b in principal)


def _cause_du_dessin(
    dessin: PaireDessinee, attendus: Sequence[Dessine], tous: Sequence[PaireDessinee]
) -> str:
    """Rien s'il est juste. Face cachée, toutes les cartes se valent."""
    paires = {(un.gauche, un.droite): un.visible for un in attendus}
    paire = dessin.gauche, dessin.droite
    if dessin.visible == _FACE_CACHEE:
        montree = any((un.gauche, un.droite) == paire and un.visible != 0 for un in tous)
        a_voir = paires.get(paire, _FACE_CACHEE) != _FACE_CACHEE
        return "dessin_face_cachee" if a_voir and not montree else ""
    if paire not in paires:
        return "dessin_inverse" if paire[::-1] in paires else "cartes_affichees"
    aucun_dos = all(un.visible != _FACE_CACHEE for un in tous)
    return "dessin_face_visible" if paires[paire] == _FACE_CACHEE and aucun_dos else ""


def _premier_manquant(
    attendus: Sequence[Dessine], dessins: Sequence[PaireDessinee]
) -> Dessine | None:
    faces = [(un.gauche, un.droite) for un in dessins if un.visible != _FACE_CACHEE]
    un_dos = any(un.visible == _FACE_CACHEE for un in dessins)
    for attendu in attendus:
        vu = (
            un_dos if attendu.visible == _FACE_CACHEE else (attendu.gauche, attendu.droite) in faces
        )
        if not vu:
            return attendu
    return None


def phrases(ecrits: Sequence[Ecrit]) -> Iterator[tuple[Ecrit, Phrase]]:
    """Celles de ces lignes qui parlent de cartes, d'un gagnant ou d'un nombre."""
    for ecrit in ecrits:
        if lue := lire_la_ligne(ecrit.texte.encode()):
            yield ecrit, lue[1]


def _gagnant(pli: PliJoue) -> Echec | None:
    """Seule une phrase qui ne fait qu'annoncer un gagnant peut accuser."""
    place = pli.prevision.gagnant
    for ecrit, phrase in phrases(pli.trace.ecrits):
        if phrase.nette and phrase.gagnant and place is not None and phrase.gagnant != place + 1:
            attendu = {"écran": Affiche(f"Joueur {place + 1} gagne")}
            cas = pli.cas._replace(attendu=attendu, obtenu={"écran": Affiche(ecrit.texte)})
            return Echec("gagnant_annonce", cas, pli.trace, ecrit.appels, a_retoucher=False)
    return None


def _tailles(pli: PliJoue, version: Version) -> Echec | None:
    """Les deux nombres qu'affichent des lignes qui mesurent un tas doivent avoir été vrais."""
    mesures = list(_mesures(pli, version.essais.squelette))
    nombres = tuple(nombre for _ecrit, phrase in mesures for nombre in phrase.nombres)
    methodes = [ecrit for ecrit in pli.trace.ecrits if "<bound method" in ecrit.texte]
    joueurs = re.findall(r"@(\d)", " ".join(phrase.forme for _ecrit, phrase in mesures))
    if joueurs[:1] == ["2"]:
        nombres = nombres[::-1]
    nomme_le_gagnant = any(phrase.gagnant is not None for _ecrit, phrase in mesures)
    fausses = len(nombres) == 2 and not nomme_le_gagnant and nombres not in _tailles_vraies(pli)
    if not (methodes or fausses):
        return None
    ecrits = methodes or [ecrit for ecrit, _phrase in mesures]
    attendu = Affiche("Cartes: {}   Cartes: {}".format(*map(len, pli.apres)))
    obtenu = Affiche(" ".join(ecrit.texte.strip() for ecrit in ecrits))
    cas = pli.cas._replace(attendu={"écran": attendu}, obtenu={"écran": obtenu})
    return Echec("comptes", cas, pli.trace, [lieu for ecrit in ecrits for lieu in ecrit.appels[:1]])


def _mesures(pli: PliJoue, squelette: Squelette) -> Iterator[tuple[Ecrit, Phrase]]:
    for ecrit, phrase in phrases(pli.trace.ecrits):
        if ecrit.appels and phrase.nombres and not phrase.cartes:
            fichier, ligne, _fonction = ecrit.appels[0]
            une = instructions(squelette.programme.sources[fichier]).get(ligne)
            if une and une.mesure and "tapis" not in une.lus:
                yield ecrit, phrase


def _tailles_vraies(pli: PliJoue) -> set[tuple[int, ...]]:
    """Celles des deux tas, à chaque moment du pli."""
    tailles = [len(main) for main in pli.avant]
    vraies = {tuple(tailles), tuple(map(len, pli.apres))}
    for geste in pli.trace.gestes:
        tailles[geste.place] += 1 if geste.ajoute else -1
        vraies.add(tuple(tailles))
    return vraies


def annonces_absentes(version: Version, premier: Mains, second: Mains) -> list[str]:
    """Ce que le sujet demande d'annoncer, et que ces deux plis opposés ne disent sûrement pas."""
    if sa_valeur_sert(version.essais.squelette):
        return []  # le programme principal s'en charge peut-être
    textes = []
    for mains in (premier, second):
        pli = next(jouer(version, mains))
        mesures = [ecrit for ecrit, _phrase in _mesures(pli, version.essais.squelette)]
        textes.append(
            [un.texte for un in pli.trace.ecrits if un.texte.strip() and un not in mesures]
        )
    if textes[0] == textes[1] or not all(textes):
        return ["gagnant_non_annonce"]
    return []
