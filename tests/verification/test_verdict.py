"""Le verdict et l'état des étapes se déduisent des constats, et d'eux seuls."""

import pytest

from bataille.verification.constats import Constat, Nature
from bataille.verification.verdict import decider

EN_ENTIER = Constat(Nature.JUSTE)
SIX_JUSTES = [Constat(Nature.JUSTE, etape=numero) for numero in range(1, 7)]


@pytest.mark.parametrize(
    ("natures", "verdict"),
    [
        ([], "correcte"),
        ([Nature.REMARQUE, Nature.NON_ESSAYEE], "correcte"),
        ([Nature.SANS_FIN], "infinie"),
        ([Nature.SANS_FIN, Nature.DOUTE], "incomplete"),
        ([Nature.A_FAIRE], "incomplete"),
        (list(Nature), "fautive"),
    ],
)
def test_le_plus_grave_l_emporte(natures, verdict):
    assert decider([EN_ENTIER, *map(Constat, natures)]).verdict == verdict


def test_six_etapes_justes_ne_suffisent_pas_sans_partie_entiere():
    assert decider(SIX_JUSTES) == ("incomplete", ["faite"] * 6, None, ())


def test_chaque_etape_a_son_etat():
    natures = {2: Nature.DOUTE, 3: Nature.A_FAIRE, 5: Nature.FAUTE}
    constats = [*SIX_JUSTES[:5], *(Constat(nature, etape=n) for n, nature in natures.items())]
    decision = decider([*constats, Constat(Nature.NON_ESSAYEE, etape=6)])
    assert decision.etapes == ["faite", None, "a_faire", "faite", "fausse", None]
    assert decision.etape == 2
