"""Un pli qui ne laisse pas les tas prévus : où il finit, et ce qu'il a fait des cartes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..mouvements import DeuxTas
from .ecarts import (
    PLACES,
    TasChange,
    cartes_prises,
    decouper,
    difference,
    gestes,
    ont_gagne,
    prevoir,
    reunir,
    tapis,
)
from .faits import Faits
from .valeurs_des_cartes import Valeurs

# Les mouvements accordés aux deux tas pour avoir joué autant. Sans attente, le pli est coupé trop
# tôt (tapis_jamais_vide.py, dans le corpus des tests) ; sans limite, il déborde sur les suivants
# (chacun_reprend_sa_carte.py).
_RETARD_MAX = 12
# Les cartes en trop qui closent un pli où rien n'est jamais défilé (tete_au_lieu_de_defiler.py).
_SURPLUS_MAX = 12
_DERNIER_GAIN = 2  # les cartes qu'un pli sans bataille laisse sous un tas
POSES_D_UNE_BATAILLE = 2  # une carte cachée et une visible : la marge laissée à un pli faux


def fin_du_pli(positions: Sequence[DeuxTas], avant: DeuxTas, debut: int) -> int:
    """Le rang où des cartes ont été ramassées, juste avant que l'on en retire de nouveau.

    Un programme peut enfiler avant de défiler : on attend un peu que les deux tas aient joué.
    """
    total = len(reunir(avant))
    premiere_fin = 0  # celle que l'on retient, si l'attente ne donne rien
    for rang, on_rejoue in _rangs_du_pli(positions, debut):
        surplus = len(reunir(positions[rang])) - total
        if on_rejoue:
            if tetes_retirees := _fin_du_retrait(avant, positions, rang):
                return tetes_retirees
            est_egal = _ont_joue_autant(avant, positions[debut : rang + 1])
            if est_egal and (not premiere_fin or surplus >= 0):
                return rang
            premiere_fin = premiere_fin or rang
        if premiere_fin and rang > premiere_fin + _RETARD_MAX:
            break
        if premiere_fin and all(ont_gagne(avant, positions[rang + 1])):
            break  # ce n'est plus le même pli
        if surplus > _SURPLUS_MAX:
            return premiere_fin or rang
    return premiere_fin or len(positions) - 1


def _rangs_du_pli(positions: Sequence[DeuxTas], debut: int) -> Iterator[tuple[int, bool]]:
    """Chaque rang, et si le mouvement suivant retire une carte alors que l'on a déjà ramassé."""
    a_ramasse = False
    for rang in range(debut, len(positions) - 1):
        suivants = gestes(positions[rang], positions[rang + 1])
        yield rang, a_ramasse and any(map(_retire_une_carte, suivants))
        a_ramasse = a_ramasse or any(geste.gain >= 0 for geste in suivants)


def _fin_du_retrait(avant: DeuxTas, positions: Sequence[DeuxTas], rang: int) -> int | None:
    """Si une carte ramassée est encore sur son tas, le rang où les deux têtes en sont sorties."""
    _perdues, en_trop = difference(avant, positions[rang])
    if set(tapis(positions[rang], 1)).isdisjoint(en_trop):
        return None
    gauche, droite = positions[rang]
    suivants = range(rang + 1, min(rang + 1 + len(PLACES), len(positions)))
    return next((un for un in suivants if positions[un] == (gauche[1:], droite[1:])), None)


def _retire_une_carte(geste: TasChange) -> bool:
    """Vrai aussi quand la même ligne défile une carte et en enfile une."""
    return geste.gain < 0 or (geste.gain == 0 and geste.avant[0] != geste.apres[0])


def _ont_joue_autant(avant: DeuxTas, pli: Sequence[DeuxTas]) -> bool:
    gauche, droite = (_cartes_jouees(avant, pli, place) for place in PLACES)
    return gauche == droite and gauche > 0


def comparer(
    positions: Sequence[DeuxTas],
    avant: DeuxTas,
    debut: int,
    fin: int,
    valeurs: Valeurs,
    cachees: int,
) -> Faits:
    """Ce que les mouvements de `debut` à `fin` ont fait des tas `avant`."""
    pli, apres = positions[debut : fin + 1], positions[fin]
    ses_gestes = [geste for un, suivant in zip(pli, pli[1:]) for geste in gestes(un, suivant)]
    dues, _gagnant = prevoir(avant, valeurs, cachees)
    prises = [_cartes_jouees(avant, pli, place) for place in PLACES]
    jouees = max(prises)
    perdues, en_trop = difference(avant, apres)
    return Faits(
        dues=dues,
        jouees=jouees,
        cachees=cachees,
        inegales=_sont_inegales(avant, prises),
        jamais_ramasse=all(geste.gain < 0 for geste in ses_gestes),
        intrus=not set(en_trop) <= set(reunir(avant)),
        pas_du_dessus=any(map(_prend_ailleurs_que_dessus, ses_gestes)),
        restee=0 in prises,
        en_trop=bool(en_trop),
        anciennes=_viennent_du_pli_precedent(en_trop, avant, max(jouees, dues)),
        perdues=bool(perdues),
        egalites_perdues=_sont_les_paires_a_egalite(perdues, avant, valeurs),
        sur_le_dessus=_a_ramasse_dessus(avant, apres) and jouees <= dues + POSES_D_UNE_BATAILLE,
        desordre=_a_change_l_ordre(ses_gestes, jouees, dues),
        rendues=list(map(sorted, avant)) == list(map(sorted, apres)),
    )


def _cartes_jouees(avant: DeuxTas, pli: Sequence[DeuxTas], place: int) -> int:
    """Le nombre de cartes sorties de ce tas, même si elles y sont revenues."""
    plus_petite_taille = min(len(tas[place]) for tas in pli)
    parties = cartes_prises(avant[place], pli[-1][place])
    return max(parties, len(avant[place]) - plus_petite_taille)


def _sont_inegales(avant: DeuxTas, prises: Sequence[int]) -> bool:
    """Vrai si un joueur a posé moins de cartes que l'autre, alors qu'il lui en restait."""
    return any(prises[place] < min(max(prises), len(avant[place])) for place in PLACES)


def _prend_ailleurs_que_dessus(geste: TasChange) -> bool:
    avant, apres = geste
    if geste.gain != -1 or apres == avant[1:]:
        return False
    return any(apres == avant[:k] + avant[k + 1 :] for k in range(len(avant)))


def _viennent_du_pli_precedent(en_trop: Sequence[int], avant: DeuxTas, poses: int) -> bool:
    """Vrai si l'une de ces cartes était sous un tas, et n'a pas été posée."""
    dessous = {carte for tas in avant for carte in tas[-_DERNIER_GAIN:]}
    return not (dessous - set(tapis(avant, poses))).isdisjoint(en_trop)


def _sont_les_paires_a_egalite(perdues: Sequence[int], avant: DeuxTas, valeurs: Valeurs) -> bool:
    """Vrai si ces cartes sont les premières des deux tas, et se valent deux à deux."""
    poses = len(perdues) // 2
    if not poses or sorted(perdues) != sorted(tapis(avant, poses)):
        return False
    paires = zip(avant[0][:poses], avant[1][:poses])
    return all(valeurs[gauche] == valeurs[droite] for gauche, droite in paires)


def _a_ramasse_dessus(avant: DeuxTas, apres: DeuxTas) -> bool:
    return any(venues for _prises, venues in map(decouper, avant, apres))


def _a_change_l_ordre(ses_gestes: Sequence[TasChange], jouees: int, dues: int) -> bool:
    """Vrai si un geste réordonne un tas, ou si trop de cartes ont bougé pour avoir été jouées."""
    for geste in ses_gestes:
        if sorted(geste.avant) == sorted(geste.apres) and not geste.passe_la_premiere_dessous:
            return True
    return jouees > dues + 2 * POSES_D_UNE_BATAILLE and len(ses_gestes) < jouees
