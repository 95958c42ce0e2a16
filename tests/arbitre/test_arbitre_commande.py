"""`bataille arbitrer`, vu d'un élève et d'un professeur."""

import io
import json
import subprocess
import sys
import zipfile
from itertools import count

import pytest
from eleves import Couleur, Juste, Maniere, transcrire
from lanceur import MAIN, RACINE, lancer, lancer_json, refus

JUSTE = "\n".join(transcrire(Juste(1))) + "\n"
FAUTIF = "\n".join(transcrire(Couleur(1))) + "\n"
EN_BOUCLE = next(
    graine
    for graine in count()
    if transcrire(programme := Juste(graine, Maniere(ramassage="pose"))) and not programme.finie
)


def test_une_partie_correcte():
    fini = lancer("arbitrer", entree=JUSTE)
    assert (fini.returncode, fini.stderr) == (0, "")
    assert fini.stdout.startswith("Verdict : correcte\nAucune faute en ")
    assert "« naturel »" in fini.stdout


def test_une_faute_en_json():
    fini = lancer("arbitrer", "-", "--format", "json", entree=FAUTIF)
    verdict = json.loads(fini.stdout)
    assert (fini.returncode, verdict["verdict"]) == (1, "fautive")
    assert FAUTIF.split("\n")[verdict["ligne"] - 1].endswith("gagne")
    assert "la couleur départage" in verdict["explication"]


@pytest.mark.parametrize(
    "octets",
    [
        JUSTE.encode("utf-8-sig"),
        JUSTE.replace("\n", "\r\n").encode("utf-16"),
        (JUSTE + "♠").encode()[:-1],
        "\r".join(transcrire(Juste(1, Maniere("phrase")))).encode("cp1252"),
        JUSTE.replace("gagne", "gagne\0", 1).encode(),
        ("x" * 3_000_000 + "\n" + JUSTE).encode(),
    ],
    ids=["bom", "utf-16", "dernier caractère coupé", "cp1252", "octet nul", "ligne démesurée"],
)
def test_les_encodages(octets):
    verdict = lancer_json("arbitrer", entree=octets)
    assert (verdict["verdict"], verdict["plis"]) == ("correcte", JUSTE.count(" gagne\n") + 1)


@pytest.mark.parametrize("sortie", ["utf-16", "ascii"], ids=[">", "|"])
@pytest.mark.parametrize("console", ["cp850", "cp437"])
@pytest.mark.parametrize(
    ("maniere", "encodage"),
    [(Maniere(), "utf-8"), (Maniere("phrase"), "utf-8"), (Maniere("phrase"), "cp1252")],
    ids=["dessins", "phrases", "phrases sans -X utf8"],
)
def test_un_texte_abime_par_powershell_5_n_est_pas_juge(maniere, encodage, console, sortie):
    ecrit = "\n".join(transcrire(Juste(1, maniere))).encode(encodage)
    message = refus("arbitrer", entree=ecrit.decode(console).encode(sortie, "replace"))
    assert "PowerShell 5" in message and "cmd /c" in message


def test_un_texte_qui_mele_deux_encodages_n_est_pas_juge():
    assert "deux encodages" in refus("arbitrer", entree="Zoé\n".encode("cp1252") + JUSTE.encode())


def test_ce_qui_depasse_la_limite_n_est_pas_lu_et_le_verdict_le_dit(tmp_path):
    (tmp_path / "partie.txt").write_bytes(JUSTE.encode() + b"x" * 2**25)
    verdict = lancer_json("arbitrer", tmp_path / "partie.txt")
    assert verdict["verdict"] == "correcte"
    assert "32 premiers Mo" in verdict["explication"] and "32 premiers Mo" in verdict["resume"]


@pytest.mark.parametrize("entree", ["", "Bonjour\n"])
def test_sans_carte_les_formes_comprises_sont_montrees(entree):
    assert "Dame de Carreau contre As de Pique" in refus("arbitrer", entree=entree)


def archiver(texte):
    octets = io.BytesIO()
    with zipfile.ZipFile(octets, "w") as archive:
        archive.writestr("partie.txt", texte)
    return octets.getvalue()


@pytest.mark.parametrize(
    "octets",
    [(RACINE / "docs/images/table.png").read_bytes(), b"%PDF-1.4\nAS KD\nAS KD", archiver(FAUTIF)],
    ids=["png", "pdf", "zip"],
)
def test_un_fichier_binaire_n_est_pas_juge(octets):
    assert "n'est pas du texte" in refus("arbitrer", entree=octets)


@pytest.mark.parametrize("entree", [FAUTIF, JUSTE[:900], "Bonjour"], ids=["faute", "coupé", "rien"])
def test_ce_que_le_texte_ne_dit_pas_est_renvoye_a_verifier(entree):
    fini = lancer("arbitrer", entree=entree)
    assert (fini.stdout + fini.stderr).endswith("main.py verifier mon_jeu.py\n")
    assert "|" not in fini.stdout + fini.stderr


def test_les_mauvais_arguments(tmp_path):
    assert "n'existe pas" in refus("arbitrer", tmp_path / "absent.txt")
    assert "aucune transcription" in refus("arbitrer", tmp_path)
    assert "n'exécute pas" in refus("arbitrer", RACINE / "main.py")
    assert "32" in refus("arbitrer", "--jeu", "4x4")


def test_une_classe_entiere(tmp_path):
    (tmp_path / "groupe2").mkdir()
    for nom, texte in {"a.txt": JUSTE, "groupe2/b.txt": FAUTIF, "jeu.py": "", ".c.txt": ""}.items():
        (tmp_path / nom).write_text(texte, encoding="utf-8")
    fini = lancer("arbitrer", ".", dossier=tmp_path)
    juste, fautif = fini.stdout.splitlines()
    assert fini.returncode == 1
    assert juste.split()[:2] == ["a.txt", "correcte"]
    assert fautif.split()[1] == "fautive" and fautif.endswith("la couleur départage les égalités.")

    fini = lancer("arbitrer", "jeu.py", "*.txt", "--format", "json", dossier=tmp_path)
    fiches = json.loads(fini.stdout)["fichiers"]
    assert fini.returncode == 2
    assert [(f["fichier"], f["verdict"]) for f in fiches] == [
        ("jeu.py", None),
        ("a.txt", "correcte"),
    ]


def test_le_message_d_un_plantage_ne_pilote_pas_le_terminal():
    trace = "A♠ - 7♠\nTraceback (most recent call last):\nValueError: \x1b]0;titre\x9b\n"
    fini = lancer("arbitrer", entree=trace)
    assert fini.returncode == 1
    assert "\x1b" not in fini.stdout and "\x9b" not in fini.stdout


def test_un_vrai_tube_sans_fin():
    code = (
        f"import sys; sys.path[:0] = {[str(RACINE), str(RACINE / 'tests' / 'arbitre')]}\n"
        "from eleves import *\n"
        f"for ligne in Juste({EN_BOUCLE}, Maniere(ramassage='pose', max_plis=10**9)): print(ligne)"
    )
    with subprocess.Popen(
        [sys.executable, "-X", "utf8", "-c", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as eleve:
        fini = subprocess.run(
            [*MAIN, "arbitrer", "--format=json"], stdin=eleve.stdout, capture_output=True
        )
        eleve.kill()
    assert (fini.returncode, json.loads(fini.stdout)["verdict"]) == (0, "infinie")


def test_un_fichier_est_lu_en_entier_meme_s_il_boucle(tmp_path):
    lignes = transcrire(Juste(EN_BOUCLE, Maniere("sigles", ramassage="pose", max_plis=2000)))
    (tmp_path / "partie.txt").write_text("\n".join([*lignes[:-1], "Joker - Joker"]), "utf-8")
    fini = lancer("arbitrer", tmp_path / "partie.txt", "--format", "json")
    assert json.loads(fini.stdout)["pli"] == 2001
