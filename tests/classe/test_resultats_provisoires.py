"""Ce qui a tenu à la machine n'est pas gardé comme le résultat de l'élève."""

import errno
import json
from pathlib import Path

import groupes
import pytest
from lanceur import NU, lancer

from bataille.bac_a_sable.rendu import examiner
from bataille.classe.travaux import tout_examiner
from bataille.classe.verifications import Verifications
from bataille.verification.execution import sous_processus
from bataille.verification.serialisation import sans_verdict


@pytest.fixture
def verifications(tmp_path):
    fichiers = groupes.ranger("Ana", groupes.programme())
    return Verifications(groupes.former_la_classe(tmp_path, fichiers))


def verifier(verifications, examinateur=examiner):
    """Le verdict du seul programme de la classe, ou la raison de son absence."""
    tout_examiner(verifications, examinateur, verifications.classe.resultats.__setitem__, print)
    (code,) = verifications.codes.values()
    programme, erreur = verifications.verdict(code)
    return programme.verdict if programme else erreur


def test_une_panne_passagere_est_rattrapee_aussitot(verifications):
    pannes = [sans_verdict("arrêté", provisoire=True)]
    verdict = verifier(verifications, lambda *rendu: pannes.pop() if pannes else examiner(*rendu))
    assert (verdict, verifications.a_verifier()) == ("correcte", {})


@pytest.mark.parametrize("dossier", ["projet", "copie"])
def test_un_disque_plein_est_reessaye_la_fois_suivante(verifications, dossier, monkeypatch):
    ecrire = Path.write_bytes

    def sans_place(chemin, contenu):
        if dossier in chemin.parts and chemin.name == "jeu.py":
            raise OSError(errno.ENOSPC, "No space left on device")
        return ecrire(chemin, contenu)

    with monkeypatch.context() as plein:
        plein.setattr(Path, "write_bytes", sans_place)
        assert "le disque est plein" in verifier(verifications)
    assert verifier(verifications) == "correcte"


def test_un_programme_arrete_par_l_horloge_sera_reessaye(monkeypatch):
    monkeypatch.setattr(sous_processus, "SILENCE_MAX", 1)
    assert examiner("projet", {"main.py": b"sum(range(10**15))"})["provisoire"]
    assert not examiner("projet", {"main.py": b"1 / 0"})["provisoire"]


def test_un_module_installe_depuis_est_trouve(tmp_path):
    juste = groupes.programme()
    rendu = {**juste, "main.py": f"import cours\ncours.saluer()\n{juste['main.py']}"}
    groupes.ecrire(tmp_path / "r", groupes.ranger("Ana", rendu))
    ici = {
        "commande": NU,
        "env": {"PYTHONPATH": str(tmp_path / "modules")},
        "dossier": tmp_path,
    }

    def corriger():
        fini = lancer("corriger", "r", "--oui", "--format", "json", **ici)
        verdict = json.loads(fini.stdout)["groupes"][0]["programme"]["verdict"]
        return verdict, "relancez la commande" in fini.stderr

    assert corriger() == ("incomplete", True)
    groupes.ecrire(tmp_path, {"modules/cours.py": "saluer = print"})
    assert corriger() == ("correcte", False)
