"""Réglages communs aux tests et aux exemples de la documentation."""

import os

import pytest
from hypothesis import HealthCheck, settings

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
