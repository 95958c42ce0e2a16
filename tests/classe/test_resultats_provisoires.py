"""Ce qui a tenu à la machine n'est pas gardé comme le résultat de l'élève."""

import errno
import json
from pathlib import Path

import groupes
import pytest
from lanceur import NU, lancer

from bataille.arbitre.execution import sous_processus
from bataille.arbitre.serialisation import sans_verdict
from bataille.bac_a_sable.rendu import examiner
from bataille.classe.travaux import tout_examiner


def verdict(correction):
    (groupe,) = correction.groupes({})
    return groupe.programme and groupe.programme.verdict


@pytest.fixture
def correction(tmp_path):
    return groupes.corriger(tmp_path, groupes.ranger("Ana", groupes.programme()))[0]


def test_une_panne_passagere_est_rattrapee_aussitot(correction):
    pannes = [sans_verdict("arrêté", provisoire=True)]
    tout_examiner(correction, lambda *rendu: pannes.pop() if pannes else examiner(*rendu), print)
    assert (verdict(correction), correction.a_verifier()) == ("correcte", {})


@pytest.mark.parametrize("dossier", ["projet", "copie"])
def test_un_disque_plein_est_reessaye_la_fois_suivante(correction, dossier, monkeypatch):
    ecrire = Path.write_bytes

    def sans_place(chemin, contenu):
        if dossier in chemin.parts and chemin.name == "jeu.py":
            raise OSError(errno.ENOSPC, "No space left on device")
        return ecrire(chemin, contenu)

    with monkeypatch.context() as plein:
        plein.setattr(Path, "write_bytes", sans_place)
        tout_examiner(correction, examiner, print)
    assert "le disque est plein" in correction.groupes({})[0].erreur
    tout_examiner(correction, examiner, print)
    assert verdict(correction) == "correcte"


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
