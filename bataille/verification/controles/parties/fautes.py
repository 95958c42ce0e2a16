"""Des contradictions de toutes les parties aux quelques fautes à corriger, avec leurs lignes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...causes import Cause
from ...constats import Constat, Exemple, Nature
from ...execution.mouvements import PartieJouee, Tas
from ...execution.parties import Parties
from ...execution.tas.ecarts import reunir
from ...execution.tas.faits import Faits
from ...execution.tas.plis import Contradiction
from ...explication.erreurs import expliquer_au_mieux
from ...explication.lignes import choisir_les_lignes
from ...explication.origine_des_erreurs.appels import ne_touche_pas_au_jeu
from ...explication.passage import Passage
from ...source.lieux import Lieu
from .contradictions import Contredite

_EXEMPLES = 4  # une borne de coût : chacun est rejoué ligne à ligne, et vote pour ses lignes
_FAUTES_MAX = _LIGNES_MAX = 3  # ce qu'un élève lit
_JUSQU_AU_BOUT = 10**9
_SANS_JOUER = (
    "Cette ligne rappelle {} sans fin, et sans qu'aucune carte soit jouée. Il lui faut un cas où "
    "elle ne se rappelle pas ; si elle mesure ou affiche un objet, partez de ses attributs."
)


def retenir(contredites: Sequence[Contredite], parties: Parties) -> list[Constat]:
    """Une faute par cause, la plus fréquente d'abord, sans celles qui en redisent une autre."""
    groupes = sorted(_grouper(contredites), key=_importance)
    fautes: list[Constat] = []
    premier: list[Contredite] = []
    citees: set[tuple[str, int]] = set()
    for groupe in groupes[: _FAUTES_MAX + 1]:  # l'un d'eux peut être écarté
        if fautes and _peut_decouler(groupe, premier[0]):
            continue
        faute = _situer_le_groupe(groupe, 1 if fautes else _EXEMPLES, parties)
        lignes = [(lieu.fichier, lieu.ligne) for lieu in faute.lieux] if faute else []
        if faute and not citees.intersection(lignes[:1]):
            premier = premier or groupe
            fautes.append(faute)
            citees.update(lignes)
    return fautes[:_FAUTES_MAX]


def _grouper(contredites: Sequence[Contredite]) -> list[list[Contredite]]:
    """Par cause et, pour un plantage, par ligne. Dans un groupe, la plus simple est la première."""
    groupes: dict[object, list[Contredite]] = {}
    for une in sorted(contredites, key=_simplicite):
        ou = une.suivi.partie.fin.appels[:1] if une.cause.cle == "plantage" else ()
        groupes.setdefault((une.cause, ou), []).append(une)
    return list(groupes.values())


def _simplicite(contredite: Contredite) -> tuple[object, ...]:
    """Une clé de tri : d'abord une partie tirée au hasard, que l'élève peut rejouer seul."""
    dues, numero = contredite.contradiction.faits.dues, contredite.contradiction.numero
    # Des plis faux peuvent avoir eu l'air d'une bataille juste, et fausser alors le numéro.
    apres_une_bataille = any(pli.poses > 1 for pli in contredite.suivi.plis[: numero - 1])
    return bool(contredite.suivi.partie.choisie), not dues, dues, apres_une_bataille, numero


def _importance(groupe: Sequence[Contredite]) -> tuple[object, ...]:
    """Une clé de tri : les causes fréquentes d'abord, celles de l'affichage en dernier."""
    return bool(groupe[0].contradiction.faits.affichage), -len(groupe)


def _peut_decouler(groupe: Sequence[Contredite], premiere: Contredite) -> bool:
    """Vrai si cette cause peut n'être que la première, vue dans une autre situation."""
    faits, siens = premiere.contradiction.faits, groupe[0].contradiction.faits
    if siens.affichage:
        return not (faits.fin or faits.affichage)
    distincte = faits.exception or faits.cachees_fausses
    return not (siens.exception or (distincte and len(groupe) > 1))


def _situer_le_groupe(
    groupe: Sequence[Contredite], exemples: int, parties: Parties
) -> Constat | None:
    """La faute, à la ligne que ses exemples désignent le plus ; None si elle tient à ce Python."""
    fautes = [_situer_l_exemple(contredite, parties) for contredite in groupe[:exemples]]
    votes: Counter[Lieu] = Counter()
    for faute in filter(None, fautes):
        for rang, lieu in enumerate(faute.lieux):
            votes[lieu] += _LIGNES_MAX + 1 - rang
    retenue = max(fautes, key=lambda une: votes[une.lieux[0]] if une and une.lieux else 0)
    if not (retenue and isinstance(retenue.preuve, Exemple)):
        return None
    lieux = list(dict.fromkeys([*retenue.lieux[:1], *(lieu for lieu, _n in votes.most_common())]))
    return retenue._replace(
        etape=_etape(groupe),
        lieux=lieux[:_LIGNES_MAX],
        preuve=retenue.preuve._replace(fois=len(groupe)),
    )


def _etape(groupe: Sequence[Contredite]) -> int:
    """La première où elle se voit : ce qui est faux dans un pli l'est aussi dans une bataille."""
    etapes = Counter(contredite.etape for contredite in groupe)
    return min(etapes) if not groupe[0].contradiction.faits.fin else etapes.most_common(1)[0][0]


def _situer_l_exemple(contredite: Contredite, parties: Parties) -> Constat | None:
    cause, suivi, contradiction = contredite
    mouvements = suivi.partie.mouvements
    debut, fin = mouvements[contradiction.debut].rang, mouvements[contradiction.fin].rang
    # L'erreur et l'arrêt peuvent venir bien après le dernier mouvement.
    rangs = range(debut, _JUSQU_AU_BOUT if contradiction.faits.fin else fin + 1)
    pas = parties.rejouer(suivi.partie, reunir(suivi.donne), rangs, contradiction.ecrit)
    passage = Passage(pas, suivi.partie, contradiction, parties.executeur.code, suivi)
    return _situer(cause, passage, Exemple(suivi.partie, 1, suivi, contradiction))


def situer_sans_les_tas(
    cause: Cause, faits: Faits, exemple: Exemple, parties: Parties, jeu: Tas = (), ecrit: int = 0
) -> Constat | None:
    """La faute d'une partie rejouée en entier, ou jusqu'à l'octet `ecrit` de son écran."""
    contradiction = Contradiction(faits, 0, 0, ((), ()), ((), ()), ecrit=ecrit)
    pas = parties.rejouer(exemple.partie, jeu, range(_JUSQU_AU_BOUT), ecrit)
    passage = Passage(pas, exemple.partie, contradiction, parties.executeur.code)
    return _situer(cause, passage, exemple)


def _situer(cause: Cause, passage: Passage, exemple: Exemple) -> Constat | None:
    """None si l'erreur tient à ce Python, et non à l'élève."""
    partie: PartieJouee = passage.partie
    fin = partie.fin if passage.contradiction.faits.fin else None
    programme = passage.code.programme
    explication = expliquer_au_mieux(fin and fin.erreur, _lignes_en_cause(passage), programme)
    if explication and explication.machine:
        return None
    lieux = choisir_les_lignes(passage, cause.indices)
    faute = Constat(Nature.FAUTE, cause.cle, None, lieux[:_LIGNES_MAX], exemple, fin)
    if explication and (sure := explication.lieu):
        autres = [un for un in lieux if (un.fichier, un.ligne) != (sure.fichier, sure.ligne)]
        return faute._replace(lieux=[sure, *autres][:_LIGNES_MAX], conseil=explication.texte)
    if explication and cause.cle == "plantage":
        return faute._replace(conseil=explication.texte)
    if cause.cle == "recursion" and lieux and passage.s_enfonce_sans_jouer():
        return faute._replace(conseil=_SANS_JOUER.format(lieux[0].fonction))
    return faute


def _lignes_en_cause(passage: Passage) -> list[Lieu]:
    """Celles du passage qui ont pu mener à la faute, la dernière d'abord."""
    executees = list(dict.fromkeys(pas.appels[0] for pas in reversed(passage.pas)))
    # Un affichage ou un compteur n'explique qu'un affichage faux, ou une fin mal placée.
    if not passage.faits.affichage and passage.faits.fin not in ("normale", "boucle"):
        programme = passage.code.programme
        executees = [lieu for lieu in executees if not ne_touche_pas_au_jeu(lieu, programme)]
    return [*passage.partie.fin.appels[:1], *executees]
