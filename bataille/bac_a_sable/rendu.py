"""Vérifier un rendu : le Python que la page et la commande font tourner dans le bac à sable."""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..arbitre import arbitrage  # noqa: F401
from ..coeur.erreurs import ErreurBataille
from ..devoir.transport import deballer
from ..outils.fichiers import expliquer

# Les deux modules chargés au dernier moment le sont ici une fois, dans l'instantané.
from ..verification import examen  # noqa: F401
from ..verification.execution.sous_processus import Avancement, Panne
from ..verification.lancement import conduire
from ..verification.options import Options
from ..verification.serialisation import emballer, sans_verdict

# Le vérificateur arrête une boucle sans fin, mais pas un seul calcul démesuré. En secondes :
DUREE_MAX, SILENCE_MAX = 120, 30  # en tout, et sans signe de vie


@contextmanager
def dossier_temporaire() -> Iterator[Path]:
    """Ce qu'on ne peut pas y écrire est une `Panne`."""
    try:
        with TemporaryDirectory(prefix="bataille-") as nom:
            yield Path(nom)
    except OSError as erreur:
        raise Panne(f"le dossier temporaire est inutilisable : {expliquer(erreur)}") from None


def arguments_pour(dossier: str, contenus: Mapping[str, bytes], devoir: str) -> list[object]:
    """Ceux d'`examiner`, tels que `repondre` les attend en JSON."""
    textes = {chemin: b64encode(octets).decode() for chemin, octets in contenus.items()}
    return [dossier, textes, devoir]


def repondre(_question: str, arguments: str, suivre: Avancement) -> str:
    """Le JSON de ce que rend `examiner`."""
    dossier, textes, devoir = json.loads(arguments)
    contenus = {chemin: b64decode(texte) for chemin, texte in textes.items()}
    return json.dumps(examiner(dossier, contenus, devoir, suivre))


def examiner(
    dossier: str, contenus: Mapping[str, bytes], devoir: str = "", suivre: Avancement | None = None
) -> dict[str, object]:
    """La vérification de ces fichiers, à `relire`, ou l'erreur qui l'a empêchée.

    `devoir` est celui du professeur, emballé : celui que contiendrait le rendu n'est pas lu.
    """
    try:
        with dossier_temporaire() as travail:
            racine = travail / dossier
            for chemin, contenu in contenus.items():
                (racine / chemin).parent.mkdir(parents=True, exist_ok=True)
                (racine / chemin).write_bytes(contenu)
            return emballer(conduire(racine, Options(devoir=deballer(devoir)), suivre))
    except Panne as erreur:
        return sans_verdict(str(erreur), provisoire=True)
    except ErreurBataille as erreur:
        return sans_verdict(str(erreur).replace(f"« {racine} »", "le rendu"))
    except Exception as erreur:  # quoi qu'il arrive à un rendu, les autres sont corrigés
        return sans_verdict(f"la vérification a échoué ({type(erreur).__name__})", provisoire=True)
