"""Le devoir d'une classe, dans la page : d'où il vient, et ce qu'on en montre."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...classe import criteres, libelles
from ...classe.classe import Classe
from ...classe.notes import maximum_de
from ...classe.questions import Question
from ...coeur.erreurs import ErreurBataille
from ...devoir.devoir import Critere, Devoir
from ...devoir.resume import resumer
from ...devoir.transport import deballer
from .classe_ouverte import ClasseOuverte

_GARDER = "[garder]"  # aucun critère ne peut s'appeler ainsi


class DevoirPrepare(NamedTuple):
    """Celui de l'écran « Préparer le devoir »."""

    emballe: str = ""
    refus: str = ""  # si son formulaire a une erreur


def en_vigueur(ouverte: ClasseOuverte, prepare: DevoirPrepare) -> str:
    """Le sien, emballé, ou celui qu'elle va prendre."""
    return prepare.emballe if ouverte.attend_son_devoir else ouverte.classe.devoir_emballe


@contextmanager
def commencer(ouverte: ClasseOuverte, prepare: DevoirPrepare) -> Iterator[Classe]:
    """Comme `ouverte.changer`. Une classe qui reçoit son premier élève prend le devoir préparé."""
    attendait = ouverte.attend_son_devoir
    if attendait and prepare.refus:
        raise ErreurBataille(_expliquer(prepare))
    with ouverte.changer() as classe:
        if attendait:
            criteres.changer_le_devoir(classe, deballer(prepare.emballe))
        yield classe
        if attendait and not ouverte.est_commencee:  # une liste déposée reste à relire
            criteres.changer_le_devoir(classe, Devoir())


def _expliquer(prepare: DevoirPrepare) -> str:
    return f"le devoir préparé est à corriger ({prepare.refus})"


def montrer(ouverte: ClasseOuverte, prepare: DevoirPrepare) -> dict[str, object]:
    """`gardes` : chaque critère hors du barème, ce qu'on en dit, et s'il a pu être renommé."""
    classe = ouverte.classe
    if ouverte.attend_son_devoir and prepare.refus:
        resume = _expliquer(prepare)
    else:
        resume = resumer(deballer(en_vigueur(ouverte, prepare)))
    peut_etre_renomme = bool(criteres.sans_points(classe))
    return {
        "resume": resume,
        "a_un_bareme": bool(classe.devoir.bareme),
        "gardes": [
            [nom, libelles.points_gardes(nom), peut_etre_renomme]
            for nom in criteres.hors_du_bareme(classe)
        ],
    }


def modifier(ouverte: ClasseOuverte, emballe: str) -> tuple[list[str], list[str]]:
    """Rend ce qu'il faut en dire, puis les critères qui ont peut-être seulement changé de nom."""
    with ouverte.changer() as classe:
        avant = classe.devoir.bareme
        maximum = maximum_de(classe.echelle)
        criteres.changer_le_devoir(classe, deballer(emballe))
        avis = criteres.garder_le_maximum(classe, maximum)
    ouverte.a_choisi_son_devoir = True
    return avis, _peut_etre_renommes(classe, avant)


def _peut_etre_renommes(classe: Classe, avant: Sequence[Critere]) -> list[str]:
    """Les critères ôtés dont un nouveau a les points, les étapes et le genre."""
    noms = set(criteres.sans_points(classe)) - {critere.nom for critere in avant}
    nouveaux = [critere._replace(nom="") for critere in classe.devoir.bareme if critere.nom in noms]
    otes = [critere for critere in avant if critere.nom in criteres.hors_du_bareme(classe)]
    return [critere.nom for critere in otes if critere._replace(nom="") in nouveaux]


def reporter_les_points(classe: Classe, ancien: str, reponse: str) -> None:
    """Ceux d'un critère qui n'est plus au barème, sur celui que le professeur désignera."""
    possibles = criteres.sans_points(classe)
    if possibles and not reponse:
        reponses = {nom: f"il s'appelle maintenant « {nom} »" for nom in possibles}
        raise Question(
            f"« {ancien} » n'est plus au barème, et il a des points. L'avez-vous renommé ?",
            {**reponses, _GARDER: "non : garder ses points à part"},
        )
    if reponse in possibles:
        criteres.renommer(classe, ancien, reponse)
