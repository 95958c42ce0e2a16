"""Exécuter les programmes d'une classe : dans le bac à sable ou, avec un accord, sans lui."""

from __future__ import annotations

import platform
import sys
from collections.abc import MutableMapping

from ...bac_a_sable.rendu import examiner as examiner_sur_place
from ...classe.travaux import Examiner, tout_examiner
from ...classe.verifications import Verifications, a_le_bac_a_sable
from ...coeur.erreurs import ErreurBataille
from ...outils.extras import installation
from ...outils.invocation import programme
from ...verification.execution.sous_processus import arreter_sur_signal
from ..sortie import est_un_terminal, signaler

_PYTHON_DE_DENO = (3, 10)  # pip ne l'installe pas sur un plus ancien


def exiger_le_bac_a_sable(accord: bool) -> None:
    """`accord` : le professeur accepte de s'en passer."""
    if accord or a_le_bac_a_sable():
        return
    if sys.version_info >= _PYTHON_DE_DENO:
        installer = f"installez l'extra « classe » :\n    {installation('classe')}"
    else:
        installer = (
            f"il faut Python 3.10 au moins, et celui-ci est le {platform.python_version()} : "
            "installez l'extra « classe » dans un nouvel environnement, créé par un plus récent."
        )
    raise ErreurBataille(
        "il manque le bac à sable, qui tient les programmes à l'écart de vos fichiers.\n"
        f"Pour l'avoir, {installer}\n"
        "Ou bien corrigez dans le navigateur, avec la page bataille.html qu'écrit :\n"
        f"    {programme()} page\n"
        "À défaut, --oui exécute les programmes sur cet ordinateur, avec vos droits."
    )


def tout_verifier(verifications: Verifications, memoire: MutableMapping[str, object]) -> None:
    """Chaque résultat va aussi dans `memoire`, qui l'écrit aussitôt."""

    def retenir(cle: str, resultat: object) -> None:
        memoire[cle] = verifications.classe.resultats[cle] = resultat

    examiner: Examiner = examiner_sur_place
    if verifications.a_verifier() and a_le_bac_a_sable():
        from ...bac_a_sable.lanceur import BacASable

        with arreter_sur_signal():
            examiner = BacASable(signaler).examiner
    tout_examiner(verifications, examiner, retenir, _montrer_l_avancement)


def _montrer_l_avancement(faits: int, total: int) -> None:
    if est_un_terminal(sys.stderr):
        ligne = f"Programmes et rapports vérifiés : {faits} sur {total}"
        ligne = ligne if faits < total else " " * len(ligne)
        print(ligne, end="\r", file=sys.stderr, flush=True)
