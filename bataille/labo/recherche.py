"""Chercher des parties : l'expérience qui les retient, puis ce qu'elle a trouvé."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..coeur.erreurs import verifier_entier
from ..coeur.partie import Partie
from ..coeur.regles import Regles
from ..notation import ecrire_donne
from ..outils.francais import accorder, nombre
from ..outils.invocation import commande_pour_rejouer
from .calcul import Calcul
from .criteres import Criteres, Fiche
from .experience import Experience, simulation
from .moteurs import rapide_disponible, se_passe_du_coeur
from .texte import decrire_les_regles

COMBIEN_MAX = 10_000
# Par défaut : moins d'une minute avec 32 cartes.
ESSAIS_RAPIDES, ESSAIS_A_DEUX, ESSAIS_DU_COEUR = 10**7, 10**6, 10**5


def recherche(
    essais: int | None, regles: Regles, graine: int, criteres: Criteres, moteur: str
) -> Experience:
    combien = verifier_entier("combien", criteres.combien, 1, COMBIEN_MAX)
    criteres.verifier(regles)
    if essais is None and moteur != "python" and rapide_disponible():
        essais = ESSAIS_RAPIDES
    elif essais is None:
        essais = ESSAIS_A_DEUX if se_passe_du_coeur(regles, criteres) else ESSAIS_DU_COEUR
    experience = simulation(essais, regles, graine, None)
    return replace(experience, criteres=replace(criteres, combien=combien))


@dataclass(frozen=True)
class Recherche:
    """Les parties trouvées sont les premières qui conviennent, quel que soit le moteur."""

    regles: Regles
    graine: int
    essais: int  # jusqu'à la dernière trouvée, si l'on en a trouvé assez
    partiel: bool
    trouvees: tuple[Partie, ...] = field(repr=False, compare=False)
    moteur: str = field(compare=False)
    secondes: float = field(compare=False)
    _criteres: Criteres = field(repr=False)
    _fiches: tuple[Fiche, ...] = field(repr=False)

    def en_json(self) -> dict[str, Any]:
        """L'objet qu'écrit `--format json`."""
        champs = ("issue", "gagnant", "plis", "poses", "batailles", "batailles_de_suite")
        return {
            "essais": self.essais,
            "partiel": self.partiel,
            "trouvees": [
                {
                    "graine": partie.graine,
                    "donne": ecrire_donne(partie.donne),
                    **{nom: getattr(fiche, nom) for nom in champs},
                }
                for partie, fiche in zip(self.trouvees, self._fiches)
            ],
            "regles": asdict(self.regles),
            "graine": self.graine,
            "moteur": self.moteur,
            "secondes": round(self.secondes, 6),
        }

    def __str__(self) -> str:
        return "\n".join(self._lignes())

    def _lignes(self) -> Iterator[str]:
        n, voulues = len(self.trouvees), self._criteres.combien
        trouvees = (
            accorder(n, "partie trouvée", "parties trouvées") if n else "Aucune partie trouvée"
        )
        manque = f" sur {nombre(voulues)}" if 0 < n < voulues else ""
        yield f"{trouvees}{manque}, en {accorder(self.essais, 'essai')} (graine {self.graine})"
        yield f"Règles : {decrire_les_regles(self.regles)}"
        for partie, fiche in zip(self.trouvees, self._fiches):
            yield ""
            yield _resumer(fiche)
            yield f"  {commande_pour_rejouer(partie.regles, partie.graine)}"
        if not n:
            yield ""
            yield "Cela ne prouve rien : une telle partie peut exister, et être trop rare."
            yield "Essayez-en davantage avec -n, ou élargissez les critères."
            if self._criteres.issue == "infinie" and self.regles == Regles():
                yield "Avec ces règles, on en a construit une à dessein : jouer --exemple sans-fin."


def _resumer(fiche: Fiche) -> str:
    debut = {
        "victoire": f"Le joueur {fiche.gagnant} gagne en",
        "nulle": "Partie nulle en",
        "infinie": "Partie infinie : une position revient après",
        "interrompue": "Partie interrompue après",
    }[fiche.issue]
    suite = f", dont {fiche.batailles_de_suite} de suite" if fiche.batailles_de_suite > 1 else ""
    return (
        f"{debut} {accorder(fiche.plis, 'pli')} ; {accorder(fiche.batailles, 'bataille')}{suite}."
    )


def conclure(calcul: Calcul) -> Recherche:
    (experience,), ((totaux, secondes),) = calcul.experiences, calcul.acquis
    criteres = experience.criteres
    assert criteres and experience.graine is not None
    fiches = totaux.retenues[: criteres.combien]
    assez = len(fiches) == criteres.combien
    parties = tuple(experience.partie(fiche.numero) for fiche in fiches)
    return Recherche(
        regles=experience.regles,
        graine=experience.graine,
        essais=fiches[-1].numero + 1 if assez else totaux.parties,
        partiel=not assez and totaux.parties < experience.parties,
        trouvees=parties,
        moteur=calcul.moteur,
        secondes=secondes,
        _criteres=criteres,
        _fiches=tuple(map(_au_premier_retour, fiches, parties)),
    )


def _au_premier_retour(fiche: Fiche, partie: Partie) -> Fiche:
    """Le moteur a pu faire plusieurs tours d'une boucle avant de la reconnaître."""
    return Fiche._make((*fiche[:5], *partie.jouer()[2:6])) if fiche.issue == "infinie" else fiche
