"""Ce que le programme affiche : comparé à ses tas ou, s'ils sont introuvables, jugé seul."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...devoir.devoir import LIBRE
from ..causes import CAUSES, Indice
from ..constats import Constat, Exemple, Nature, doute, remarque
from ..execution.mouvements import PartieJouee
from ..execution.tas.faits import Faits
from ..source.squelette import BATAILLE, PARTIE, PLI
from .demarrage import faute_de_l_arret, tas_introuvables
from .parties.fautes import situer_sans_les_tas
from .parties.observations import Observations

if TYPE_CHECKING:
    from ...arbitre.diagnostic.verdicts import Verdict

_PARTIES_QUI_ACCUSENT = 2  # un seul écran peut avoir été mal lu


def observer(observations: Observations) -> list[Constat]:
    """Avec les tas, un affichage faux est la faute d'une étape : on dit seulement ce qu'on a lu."""
    if observations.lues:
        return _sans_les_tas(observations)
    if not observations.suivies or observations.a_une_faute():
        return []
    if observations.exigences.ecran_essaye:
        return []
    affichage, constats = observations.affichage, _annonces_absentes(observations)
    if affichage.verifie:
        return [*constats, remarque("affichage_verifie", sortes=affichage.verifie)]
    return [*constats, remarque("affichage_non_verifie")]


def _annonces_absentes(observations: Observations) -> list[Constat]:
    """Dans un devoir sans squelette, l'énoncé les demande, et rien d'autre ne les vérifie."""
    if set(observations.affichage.resultats.values()) != {False}:
        return []
    if observations.options.devoir.forme != LIBRE or observations.exigences.fins_essayees:
        return [remarque("resultat_non_annonce")]
    if any(suivi.partie.ecran for suivi in observations.suivies):
        return [doute("resultat_non_annonce")._replace(etape=PARTIE)]
    return [doute("rien_n_est_affiche")._replace(etape=etape) for etape in (PLI, BATAILLE, PARTIE)]


def _sans_les_tas(observations: Observations) -> list[Constat]:
    lues = [(partie, lu) for partie, lu in observations.lues if lu]
    plantees = [partie for partie, _lu in observations.lues if partie.fin.genre == "plantage"]
    fautes = [_faute_lue(lues, observations)]
    if plantees:
        fautes.append(faute_de_l_arret(plantees[0], len(plantees), observations))
    constats = list(filter(None, fautes)) or _conclure([lu for _partie, lu in lues])
    return [*constats, remarque("affichage_seul"), tas_introuvables(observations)]


def _faute_lue(
    lues: Sequence[tuple[PartieJouee, Verdict]], observations: Observations
) -> Constat | None:
    """Sans cause, le texte montre peut-être une autre règle : on n'accuse pas."""
    fautives = [(partie, lu) for partie, lu in lues if lu.verdict == "fautive" and lu.causes]
    if not fautives:
        return None
    cle, fois = Counter(lu.causes[0] for _partie, lu in fautives).most_common(1)[0]
    if fois < min(_PARTIES_QUI_ACCUSENT, len(observations.lues)):
        return None
    partie, lu = next((partie, lu) for partie, lu in fautives if lu.causes[0] == cle)
    ecrit = len(b"\n".join(partie.ecran.split(b"\n")[: lu.ligne or 1]))
    cause = CAUSES[cle]._replace(indices=(Indice.AFFICHAGE,))
    exemple = Exemple(partie, fois, lecture=lu.explication)
    faute = situer_sans_les_tas(cause, Faits(), exemple, observations.parties, ecrit=ecrit)
    return faute and faute._replace(lieux=faute.lieux[:1])


def _conclure(lus: Sequence[Verdict]) -> list[Constat]:
    bilan = Constat(Nature.JUSTE, "bilan_de_l_ecran", details={"parties": len(lus)})
    verdicts = {lu.verdict for lu in lus}
    if "fautive" in verdicts:
        resume = next(lu.resume for lu in lus if lu.verdict == "fautive")
        return [bilan, doute("ecran_inexplique", resume=resume)]
    if not (any(lu.batailles for lu in lus) and verdicts & {"correcte", "infinie"}):
        return [bilan, doute("ecran_insuffisant")]
    if "infinie" in verdicts:
        return [bilan, Constat(Nature.SANS_FIN, "sans_fin_a_l_ecran")]
    return [bilan]
