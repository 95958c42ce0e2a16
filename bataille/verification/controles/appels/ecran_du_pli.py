"""Juger ce qu'un petit pli dessine et annonce, une fois ses tas reconnus justes."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from ....arbitre.transcription.phrases import Phrase
from ...constats import Affiche, Cas, Dessine, Dessins
from ...execution.trace import Ecrit, PaireDessinee
from ...source.blocs import parmi
from ...source.lieux import Lieu
from ...source.noms_des_methodes import noms_possibles
from ...source.squelette import Squelette
from ...source.syntaxe import Instruction, nom_de
from ..phrases import RESULTAT, lire_la_ligne
from .essais import Echec, Epreuve, Essais, Version
from .petits_plis import Mains, PliJoue, jouer_un_pli

_GAGNANT_SEUL = re.compile(r"(?i)(?:le )?joueur ?[12] (?:a )?gagn\w*\W*")
_CARTE_ECRITE = re.compile(r"\(\d+, \d\)|\b\w+ ?(?:de )?[♠♥♦♣★]")  # « (3, 1) », ou « 10♥ »
_ORDINAIRE, _FACE_CACHEE = -1, 0  # deux valeurs de `visible`


def epreuve_de_l_ecran(cas: Sequence[Mains]) -> Epreuve:
    """Celle qui cherche un dessin ou une annonce qui serait faux, ou un dessin qui manque."""

    def eprouver(version: Version) -> Echec | None:
        squelette = version.essais.squelette
        for mains in cas:
            pli = jouer_un_pli(version, mains)
            if pli.trace.fin.genre != "normale":
                return Echec("", pli.cas, pli.trace)
            if echec := _dessins(pli, version.essais) or _gagnant(pli) or _tailles(pli, squelette):
                return echec
        return None

    return eprouver


def _dessins(pli: PliJoue, essais: Essais) -> Echec | None:
    """Chaque paire est dessinée du bon côté, et rien d'autre.

    Si le devoir n'exige pas Card, il suffit de ne pas dessiner d'autres cartes que celles du pli.
    """
    dessine_ailleurs = essais.partie.lit_la_valeur_du_pli and essais.partie.appelle_entre_deux_plis(
        "Card"
    )
    if pli.prevision.a_court or dessine_ailleurs or not essais.chargeur.card_intacte:
        return None
    attendus, dessins = list(_dessins_attendus(pli)), pli.trace.dessins
    obtenus = [Dessine(un.gauche, un.droite, un.visible) for un in dessins]
    cas = pli.cas._replace(
        attendu={"dessins": Dessins(attendus)}, obtenu={"dessins": Dessins(obtenus)}
    )
    for dessin in dessins:
        cause = _cause_du_dessin(dessin, attendus, obtenus)
        autres_cartes = cause == "cartes_affichees"  # elles peuvent venir d'une autre ligne
        if autres_cartes or (cause and essais.exige_card):
            return Echec(cause, cas, pli.trace, dessin.appels, a_retoucher=autres_cartes)
    return _dessin_manquant(pli, cas, obtenus, essais.squelette) if essais.exige_card else None


def _dessin_manquant(
    pli: PliJoue, cas: Cas, obtenus: Sequence[Dessine], squelette: Squelette
) -> Echec | None:
    manquant = next((un for un in _dessins_attendus(pli) if not _est_dessine(un, obtenus)), None)
    if manquant is None:
        return None
    cause = "sans_dessin" if manquant.visible == _ORDINAIRE else "bataille_sans_dessin"
    return Echec(cause, cas, pli.trace, _tirage(manquant.droite, pli, squelette))


def _dessins_attendus(pli: PliJoue) -> Iterator[Dessine]:
    for rang, (pose, paire) in enumerate(zip(pli.prevision.poses, pli.prevision.paires())):
        yield Dessine(*paire, int(pose.visible) if rang else _ORDINAIRE)


def _tirage(carte: object, pli: PliJoue, squelette: Squelette) -> list[Lieu]:
    """La ligne qui a défilé cette carte, si on la connaît."""
    appels = [lieu for geste in pli.trace.gestes if geste.element == carte for lieu in geste.appels]
    return parmi(appels, squelette.blocs_du_pli())[:1]


def _est_dessine(attendu: Dessine, obtenus: Sequence[Dessine]) -> bool:
    """Face cachée, toutes les cartes se valent."""
    if attendu.visible == _FACE_CACHEE:
        return any(un.visible == _FACE_CACHEE for un in obtenus)
    faces = [(un.gauche, un.droite) for un in obtenus if un.visible != _FACE_CACHEE]
    return (attendu.gauche, attendu.droite) in faces


def _cause_du_dessin(
    dessin: PaireDessinee, attendus: Sequence[Dessine], obtenus: Sequence[Dessine]
) -> str:
    """Rien s'il est juste. Une paire peut être dessinée d'un côté, puis de l'autre."""
    par_paire = {(un.gauche, un.droite): un for un in attendus}
    attendu = par_paire.get((dessin.gauche, dessin.droite))
    if attendu:
        if _est_dessine(attendu, obtenus):
            return ""
        return "dessin_face_cachee" if dessin.visible == _FACE_CACHEE else "dessin_face_visible"
    if dessin.visible == _FACE_CACHEE:
        return ""
    return "dessin_inverse" if (dessin.droite, dessin.gauche) in par_paire else "cartes_affichees"


def phrases(ecrits: Sequence[Ecrit]) -> Iterator[tuple[Ecrit, Phrase]]:
    """Celles de ces lignes qui parlent de cartes, d'un gagnant ou d'un nombre."""
    for ecrit in ecrits:
        if lue := lire_la_ligne(ecrit.texte.encode()):
            yield ecrit, lue[1]


def _sur_l_ecran(cause: str, pli: PliJoue, attendu: str, ecrits: Sequence[Ecrit]) -> Echec:
    obtenu = Affiche(" ".join(ecrit.texte.strip() for ecrit in ecrits))
    cas = pli.cas._replace(attendu={"écran": Affiche(attendu)}, obtenu={"écran": obtenu})
    return Echec(cause, cas, pli.trace, [lieu for ecrit in ecrits for lieu in ecrit.appels])


def _gagnant(pli: PliJoue) -> Echec | None:
    """Seule une phrase qui ne fait qu'annoncer un gagnant peut accuser."""
    if pli.prevision.gagnant is None:
        return None
    gagnant = pli.prevision.gagnant + 1
    for ecrit, phrase in phrases(pli.trace.ecrits):
        inconnu = re.search(r"(?i)joueur ?[3-9] gagne", ecrit.texte)
        if inconnu or (phrase.nette and phrase.gagnant != gagnant):
            return _sur_l_ecran("gagnant_annonce", pli, f"Joueur {gagnant} gagne", [ecrit])
    return None


def _tailles(pli: PliJoue, squelette: Squelette) -> Echec | None:
    """Des lignes qui mesurent les tas, et n'ont que deux nombres, disent leur taille."""
    attendu = _tailles_attendues(pli)
    methodes = [ecrit for ecrit in pli.trace.ecrits if "<bound method" in ecrit.texte]
    if methodes:
        return _sur_l_ecran("comptes", pli, attendu, methodes)
    mesures = dict(_mesures(pli, squelette))
    nombres = _nombres_par_joueur(list(mesures.values()))
    # Les tailles d'avant sont celles d'après le pli précédent.
    vraies = [[len(tas) for tas in mains] for mains in (pli.avant, pli.apres)]
    if len(nombres) != 2 or nombres in vraies or pli.prevision.a_court:
        return None
    poses = len(pli.prevision.poses)
    trop_tot = nombres == [len(tas) - poses for tas in pli.avant]
    return _sur_l_ecran("comptes_trop_tot" if trop_tot else "comptes", pli, attendu, list(mesures))


def _nombres_par_joueur(mesures: Sequence[Phrase]) -> list[int]:
    """Ceux de ces phrases, le joueur 1 d'abord ; aucun si elles disent aussi autre chose."""
    if any(phrase.gagnant is not None for phrase in mesures):
        return []
    nombres = [nombre for phrase in mesures for nombre in phrase.nombres]
    joueurs = re.findall(r"@(\d)", " ".join(phrase.forme for phrase in mesures))
    return nombres[::-1] if joueurs[:1] == ["2"] else nombres


def _mesures(pli: PliJoue, squelette: Squelette) -> Iterator[tuple[Ecrit, Phrase]]:
    """Les lignes qu'écrit une instruction qui demande sa longueur à un tas."""
    for ecrit, phrase in phrases(pli.trace.ecrits):
        if ecrit.appels and phrase.nombres and not phrase.cartes:
            lieu = ecrit.appels[0]
            une = squelette.programme.instructions(lieu.fichier).get(lieu.ligne)
            if une and _mesure_un_tas(une, squelette) and "tapis" not in une.lus:
                yield ecrit, phrase


def _mesure_un_tas(une: Instruction, squelette: Squelette) -> bool:
    """`len` mesure aussi des listes : il ne compte qu'avec un paramètre de `jouer_pli`."""
    mesures = une.lus & noms_possibles(squelette.noms, "longueur")
    if mesures != {"len"}:
        return bool(mesures)
    tas = set().union(*(bloc.parametres() for bloc in squelette.blocs_de("jouer_pli")[:1]))
    appels = [un for un in une.parties if isinstance(un, ast.Call) and nom_de(un.func) == "len"]
    return all(nom_de(argument) in tas for appel in appels for argument in appel.args)


def epreuve_des_annonces(premier: Mains, second: Mains, ordinaire: Mains | None = None) -> Epreuve:
    """Celle qui cherche une annonce qui manque, quels que soient les mots de l'élève.

    Le joueur 1 gagne le `premier` pli, et le joueur 2 le `second` : leurs textes doivent différer.
    Si ce sont des batailles, ils en disent plus que le pli `ordinaire`, que gagne le joueur 1.
    """

    def eprouver(version: Version) -> Echec | None:
        essais, squelette = version.essais, version.essais.squelette
        if essais.partie.lit_la_valeur_du_pli or essais.partie.appelle_entre_deux_plis("print"):
            return None  # le programme principal s'en charge peut-être
        plis = [jouer_un_pli(version, mains) for mains in (premier, second)]
        textes = [_textes(pli, squelette) for pli in plis]
        for joueur, (pli, siens, autres) in enumerate(zip(plis, textes, textes[::-1]), start=1):
            if siens <= autres:
                return _absente("gagnant_non_annonce", pli, f"Joueur {joueur} gagne", squelette)
        if ordinaire and _ne_dit_rien_de_plus(plis[0], jouer_un_pli(version, ordinaire), squelette):
            return _absente("bataille_non_annoncee", plis[0], "Bataille !", squelette)
        for mains, pli in zip((premier, second), plis):
            if not _depend_des_tailles(mains, version):
                return _absente("tailles_non_affichees", pli, _tailles_attendues(pli), squelette)
        return None

    return eprouver


def _ne_dit_rien_de_plus(bataille: PliJoue, ordinaire: PliJoue, squelette: Squelette) -> bool:
    en_plus = _textes(bataille, squelette) - _textes(ordinaire, squelette)
    return all(_GAGNANT_SEUL.fullmatch(texte.strip()) for texte in en_plus)


def _depend_des_tailles(mains: Mains, version: Version) -> bool:
    """Faux si ce pli affiche le même texte, avec une ou deux cartes de plus sous chaque tas."""
    gauche, droite = mains
    libres = [carte for carte in version.essais.cartes if carte not in (*gauche, *droite)]
    textes = []
    for combien in (1, 2):
        allonges = [*gauche, *libres[:combien]], [*droite, *libres[-combien:]]
        textes.append([ecrit.texte for ecrit in jouer_un_pli(version, allonges).trace.ecrits])
    return textes[0] != textes[1]


def _tailles_attendues(pli: PliJoue) -> str:
    return "Cartes: {}   Cartes: {}".format(*map(len, pli.apres))


def _textes(pli: PliJoue, squelette: Squelette) -> set[str]:
    """Ses lignes, sans celles qui ne donnent que la taille des tas."""
    tailles = [ecrit for ecrit, phrase in _mesures(pli, squelette) if phrase.gagnant is None]
    seules = [ecrit for ecrit in tailles if not RESULTAT.search(ecrit.texte)]
    textes = {ecrit.texte for ecrit in pli.trace.ecrits if ecrit not in seules}
    if "card" in squelette.programme.devoir.exige:
        return textes
    # Des cartes écrites à la place de leur dessin n'annoncent rien.
    return {_CARTE_ECRITE.sub("#", texte) for texte in textes}


def _absente(cause: str, pli: PliJoue, attendu: str, squelette: Squelette) -> Echec:
    """Sa place est là où l'on ramasse ou, pour une bataille, là où elle commence."""
    gestes = pli.trace.gestes
    geste = gestes[2:3] if cause == "bataille_non_annoncee" else gestes[-1:]
    lieux = parmi([lieu for un in geste for lieu in un.appels], squelette.blocs_du_pli())
    if cause == "gagnant_non_annonce":  # plutôt dans la fonction qui connaît le gagnant
        fonction = "jouer_bataille" if len(pli.prevision.poses) > 1 else "jouer_pli"
        lieux.sort(key=lambda lieu: lieu.fonction != fonction)
    echec = _sur_l_ecran(cause, pli, attendu, [un for un in pli.trace.ecrits if un.texte.strip()])
    return echec._replace(lieux=lieux[:1])
