"""Un verdict ne dépend ni de l'heure, ni du hasard de la machine."""

import pytest

from bataille import verifier


@pytest.mark.parametrize(
    "valeur",
    [
        "time.time()",
        "time.time_ns()",
        "time.perf_counter_ns()",
        "time.localtime().tm_yday, time.strftime('%S'), time.ctime()",
        "datetime.datetime.now().microsecond, datetime.datetime.today().microsecond",
        "os.urandom(8), secrets.randbits(40), random.SystemRandom().random()",
        "random.seed(time.time()), random.random()",
        "random.seed(os.getpid()), random.random()",
        "random.Random(id(object())).random()",
    ],
)
def test_seule_notre_graine_change_ce_que_tire_le_programme(valeur, tmp_path):
    programme = tmp_path / "main.py"
    programme.write_text(f"import datetime, os, random, secrets, time\nraise ValueError({valeur})")
    textes = [verifier(programme, graine=graine).fautes[0].explication for graine in (1, 1, 50)]
    assert textes[0] == textes[1]
    assert textes[0] != textes[2] or "perf_counter" in valeur


def test_une_graine_redonne_sa_suite_et_une_autre_en_donne_une_autre(tmp_path):
    programme = tmp_path / "main.py"
    programme.write_text(
        "import random\n"
        "a, b, c = (random.Random(graine).random() for graine in (7, 8, 7))\n"
        "raise ValueError(a == b, a == c)"
    )
    assert "(False, True)" in verifier(programme).fautes[0].explication
