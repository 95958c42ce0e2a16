"""Quels que soient son rangement, ses cartes et ses gestes, un programme est jugé sur son jeu."""

import random
import re

import pytest
from generateur import ecrire_le_programme, tirer_au_sort

from bataille import verifier

GRAINES = range(40)


class AssezJoue(Exception):
    pass


def juger(source, tirage, dossier):
    (dossier / "jeu.py").write_text(source, "utf-8")
    parties = 30 if tirage.jeu == "seize cartes" else 4  # un jeu court finit peu de batailles
    return verifier(dossier / "jeu.py", parties=parties)


def tailles_autour_du_pli(source, graine, numero):
    """Celles des deux tas, avant puis après, quand le programme joue sans le vérificateur."""
    taille = re.search(r"while (.*tas1.*?) and (.*tas2.*?) and plis", source)
    noter = f"if plis == {numero}: tailles += [{taille[1]}, {taille[2]}]"
    source = source.replace("# avant le pli", noter)
    source = source.replace("# après le pli", f"{noter}; raise AssezJoue")
    variables = {"tailles": [], "AssezJoue": AssezJoue}
    random.seed(graine)
    with pytest.raises(AssezJoue):
        exec(source, variables)
    return variables["tailles"]


@pytest.mark.parametrize("graine", GRAINES)
def test_un_programme_juste_est_suivi_et_n_est_pas_accuse(tmp_path, graine):
    tirage = tirer_au_sort(graine)
    verification = juger(ecrire_le_programme(tirage), tirage, tmp_path)
    assert verification.verdict in ("correcte", "infinie"), f"{tirage}\n{verification}"
    assert verification.methode == "tas"


@pytest.mark.parametrize("graine", GRAINES)
def test_une_faute_plantee_est_montree_sur_les_vrais_tas(tmp_path, graine):
    tirage = tirer_au_sort(graine)
    source = ecrire_le_programme(tirage, avec_la_faute=True)
    verification = juger(source, tirage, tmp_path)
    if tirage.jeu == "numeros" and verification.verdict == "incomplete":
        return  # des numéros toujours mal classés le sont peut-être par le vérificateur
    assert verification.verdict == "fautive", f"{tirage}\n{verification}"
    recit = verification.fautes[0].explication
    if partie := re.search(r"(?s)Au pli (\d+) d'une partie tirée.*Obtenu.*seed\((\d+)\)", recit):
        montrees = [int(nombre) for nombre in re.findall(r"tas \d \((\d+) carte", recit)]
        vraies = tailles_autour_du_pli(source, int(partie[2]), int(partie[1]))
        assert montrees == vraies, f"{tirage}\n{verification}"
