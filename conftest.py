"""Réglages communs aux tests et aux exemples de la documentation."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Ni les tests ni leurs sous-processus n'écrivent dans le cache de l'utilisateur. Celui-ci reste
# d'une fois sur l'autre, pour ne pas recompiler le moteur rapide.
os.environ["XDG_CACHE_HOME"] = str(Path(__file__).resolve().parent / ".tests_cache")
os.environ.pop("NUMBA_CACHE_DIR", None)

settings.register_profile(
    "bataille",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("bataille")


def _refuser_le_saut(rapport):
    """L'intégration continue installe tout : un test sauté y est un échec."""
    if rapport.skipped and os.environ.get("BATAILLE_SANS_SAUT"):
        rapport.outcome = "failed"
    return rapport


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuser_le_saut((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuser_le_saut((yield))
