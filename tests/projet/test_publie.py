"""Ce qui est publié reste vrai : on peut y ajouter, jamais en retirer.

`publie/` a été relevé sur la version publiée. Une ligne peut s'y ajouter ; aucune ne change.
"""

import inspect
import json
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from lanceur import lancer, lancer_json

import bataille
from bataille.web.serveur import ouvrir

DOSSIER = Path(__file__).with_name("publie")
PUBLIE = json.loads((DOSSIER / "interface.json").read_text("utf-8"))


def trouver(nom):
    objet = import_module("bataille.labo") and bataille
    for attribut in nom.split("."):
        objet = getattr(objet, attribut)
    return objet


def parametres(fonction):
    return [
        "*" * (p.kind == p.KEYWORD_ONLY) + p.name + f"={p.default!r}" * (p.default is not p.empty)
        for p in inspect.signature(fonction).parameters.values()
    ]


def options(commande):
    analyseur = ArgumentParser()
    import_module(f"bataille.cli.{commande}").configurer(analyseur)
    return {
        f"{nom} {choix}".strip()
        for action in analyseur._actions
        for nom in action.option_strings or [action.dest]
        for choix in action.choices or [""]
    }


def contient(obtenu, publie):
    """Un objet JSON peut gagner des clés."""
    if isinstance(publie, dict):
        return all(cle in obtenu and contient(obtenu[cle], v) for cle, v in publie.items())
    if isinstance(publie, list):
        return len(obtenu) == len(publie) and all(map(contient, obtenu, publie))
    return publie == "…" or obtenu == pytest.approx(publie)


@pytest.mark.parametrize(("nom", "publies"), PUBLIE["signatures"].items())
def test_les_signatures(nom, publies):
    actuels = parametres(trouver(nom))
    ajoutes = [p for p in actuels if p not in publies]
    assert [p for p in actuels if p in publies] == publies
    assert all("=" in p for p in ajoutes)
    par_position = [p for p in publies if p[0] != "*"]
    assert actuels[: len(par_position)] == par_position


@pytest.mark.parametrize(("nom", "champs"), PUBLIE["tuples"].items())
def test_les_evenements_se_deballent(nom, champs):
    assert issubclass(trouver(nom), tuple)
    assert list(trouver(nom)._fields) == champs


def test_les_cartes_et_l_erreur():
    assert [divmod(k, 4) for k in range(32)] == bataille.CARTES
    assert issubclass(bataille.ErreurBataille, ValueError)


@pytest.mark.parametrize(("commande", "publiees"), PUBLIE["options"].items())
def test_les_options(commande, publiees):
    assert set(publiees) <= options(commande)


@pytest.mark.parametrize(("commande", "publie"), PUBLIE["json"].items())
def test_les_graines_les_fichiers_et_le_json(commande, publie):
    obtenu = json.loads(lancer(*commande.split(), "--format", "json", dossier=DOSSIER).stdout)
    assert contient(obtenu, publie), obtenu


def test_un_fichier_de_reprise(tmp_path):
    copie = tmp_path / "reprise.json"
    copie.write_bytes((DOSSIER / "reprise-v1.json").read_bytes())
    commande = PUBLIE["reprise"].split()
    repris = lancer(*commande, "--reprise", copie, "--format", "json")
    assert "Reprise après" in repris.stderr
    assert contient(json.loads(repris.stdout), {**lancer_json(*commande), "secondes": "…"})


def test_une_source_de_rapport(tmp_path):
    pytest.importorskip("typst", reason="demande l'extra « rapport »")
    pypdf = pytest.importorskip("pypdf")
    assert lancer("rapport", DOSSIER / "rapport.md", "-o", tmp_path / "r.pdf").returncode == 0
    imprime = "".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "r.pdf").pages)
    assert [mot for mot in PUBLIE["rapport"] if mot not in imprime] == []


def test_les_routes_et_les_adresses():
    with ouvrir(0) as serveur:
        Thread(target=serveur.serve_forever, daemon=True).start()
        for route, (code, publie) in PUBLIE["routes"].items():
            try:
                reponse = build_opener(ProxyHandler({})).open(
                    f"http://127.0.0.1:{serveur.port}{route}"
                )
            except HTTPError as refus:
                reponse = refus
            with reponse:
                assert reponse.status == code, route
                assert publie is None or contient(json.load(reponse), publie), route
        serveur.shutdown()
