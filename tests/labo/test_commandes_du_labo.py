import json
import re
import shlex
import shutil
import sys

import pytest
from lanceur import MAIN, RACINE, lancer, lancer_json, refus

from bataille import labo

PETIT = ["--jeu", "3x4", "--ramassage", "pose", "--graine", "3", "--moteur", "python"]
SANS_EXTRAS = [sys.executable, "-S", MAIN[1]]


@pytest.mark.parametrize("n", ["1200", "1_200", "1 200", "1,2e3", "12E2"])
def test_ecritures_de_n(n):
    assert lancer_json("simuler", "-n", n, "--jeu", "2x1", "--moteur", "python")["parties"] == 1200


@pytest.mark.parametrize(
    "commande",
    [
        "simuler -n 60 --jeu 3x4 --joueurs 3 --ramassage hasard",
        "simuler -n 60 --donne '1 2 4 / 3 5'",
        "enumerer --jeu 5x1",
    ],
)
def test_les_exemples_se_rejouent(commande):
    mots = shlex.split(commande) + ["--graine", "1"] * commande.startswith("simuler")
    bilan = lancer_json(*mots)
    regles = ["--ramassage", bilan["regles"]["ramassage"]]
    exemples = [e for e in (bilan["plus_longue"], bilan["exemple_infini"]) if e]
    parties = [
        lancer_json(*regles, "--donne", e["donne"], "--graine", e["graine"]) for e in exemples
    ]
    assert parties[0]["plis"] == bilan["plis"]["max"] == bilan["plus_longue"]["plis"]
    assert [p["issue"] for p in parties[1:]] == ["infinie"] * ("hasard" not in commande)

    proposees = re.findall(r"main\.py\"? (jouer .*)", lancer(*mots).stdout)
    assert [lancer_json(*shlex.split(c))["tas"] for c in proposees] == [p["tas"] for p in parties]


def test_le_texte_est_en_francais_et_dit_ce_que_la_moyenne_ecarte():
    texte = lancer("simuler", "-n", 1500, *PETIT).stdout
    assert texte.startswith("1 500 parties")
    assert "les parties infinies n'y sont pas comptées" in texte
    assert re.search(r"Moyenne +\d+,\d\d  plis", texte)


def test_une_enumeration_annonce_sa_taille():
    assert lancer("enumerer", "--jeu", "4x2").stderr.startswith("2 520 donnes à jouer.")


def test_comparer(tmp_path):
    options = ["simuler", "-n", 50, *PETIT, "--comparer", "penurie"]
    variantes = lancer_json(*options, "--csv", tmp_path / "d.csv")["variantes"]
    seule = lancer_json("simuler", "-n", 50, *PETIT, "--penurie", "nul")
    assert {**variantes["nul"], "secondes": 0} == {**seule, "secondes": 0}
    assert re.findall(r"(?m)^(\w+) .* %$", lancer(*options).stdout) == ["perd", "nul", "derniere"]

    lignes = [
        ligne.split(";") for ligne in (tmp_path / "d.csv").read_text("utf-8-sig").splitlines()
    ]
    assert lignes[0] == ["plis", "perd", "nul", "derniere"]
    assert sum(int(ligne[2]) for ligne in lignes[1:]) == 50 - seule["infinies"]


@pytest.mark.parametrize(
    ("nom", "debut", "options"),
    [
        ("g.png", b"\x89PNG", []),
        ("g.SVG", b"<?xml", ["--comparer", "cachees"]),
        ("g.pdf", b"%PDF", ["--max-plis", "1", "--cachees", "0", "--main", "3 3 2"]),
    ],
)
def test_graphique(tmp_path, nom, debut, options):
    pytest.importorskip("matplotlib", reason="l'extra « labo » manque")
    fini = lancer("simuler", "-n", 40, *PETIT, *options, "--graphique", tmp_path / nom)
    assert (fini.returncode, "Warning" in fini.stderr) == (0, False)
    assert (tmp_path / nom).read_bytes().startswith(debut)


@pytest.mark.parametrize("option", ["--csv", "--detail", "--graphique"])
def test_seul_un_fichier_du_labo_est_remplace(tmp_path, option):
    pytest.importorskip("matplotlib", reason="l'extra « labo » manque")
    nom = "notes.svg" if option == "--graphique" else "notes.csv"
    voisin = nom.replace(".", " (ancien).")
    (tmp_path / nom).write_bytes(b"Ana;12")
    assert voisin in lancer("simuler", "-n", 20, *PETIT, option, nom, dossier=tmp_path).stderr
    assert lancer("simuler", "-n", 30, *PETIT, option, nom, dossier=tmp_path).stderr == ""
    assert sorted(fichier.name for fichier in tmp_path.iterdir()) == [voisin, nom]
    assert (tmp_path / voisin).read_bytes() == b"Ana;12"


def test_tracer_dit_aussi_ce_qu_il_met_de_cote(tmp_path, capsys):
    pytest.importorskip("matplotlib", reason="l'extra « labo » manque")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG la classe")
    labo.tracer(labo.simuler(20, moteur="python"), tmp_path / "photo.png")
    assert f"« {tmp_path / 'photo (ancien).png'} »" in capsys.readouterr().err
    assert (tmp_path / "photo (ancien).png").read_bytes() == b"\x89PNG la classe"


def test_une_reprise_qui_n_est_pas_de_nous_est_refusee_avant_le_calcul(tmp_path):
    fichier = tmp_path / "notes.json"
    fichier.write_bytes(b'{"Ana": 12}')
    assert "laissé tel quel" in refus("simuler", "-n", "1e7", *PETIT, "--reprise", fichier)
    assert [f.read_bytes() for f in tmp_path.iterdir()] == [b'{"Ana": 12}']


def test_un_fichier_qui_a_le_nom_du_verrou_n_est_pas_efface(tmp_path):
    (tmp_path / ".r.verrou").write_bytes(b"le sien")
    assert lancer_json("simuler", "-n", 20, *PETIT, "--reprise", tmp_path / "r")["parties"] == 20
    assert (tmp_path / ".r.verrou").read_bytes() == b"le sien"


def test_sans_les_extras():
    fini = lancer("enumerer", "--jeu", "5x1", "--format", "json", commande=SANS_EXTRAS)
    assert json.loads(fini.stdout)["infinies"] == 30
    assert "install" not in fini.stderr  # le calcul est trop court pour le conseiller
    assert "install -U numba" in lancer("chercher", "-n", "1e7", commande=SANS_EXTRAS).stderr
    for options, extra in (
        ("--moteur rapide", "labo"),
        ("--graphique g.png", "labo"),
        ("--grappe x", "grappe"),
    ):
        assert f"« {extra} »" in refus("simuler", *options.split(), commande=SANS_EXTRAS)


def test_un_petit_calcul_ne_compile_rien(tmp_path):
    assert (
        lancer_json("simuler", "-n", 200, env={"NUMBA_CACHE_DIR": str(tmp_path)})["moteur"]
        == "python"
    )
    assert not list(tmp_path.iterdir())


def test_le_code_compile_est_garde_hors_du_programme(tmp_path):
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    copie = tmp_path / "programme"
    shutil.copytree(RACINE / "bataille", copie / "bataille", ignore=shutil.ignore_patterns("__py*"))
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
    commande = [sys.executable, "-B", "-m", "bataille", "simuler", "-n", "99", "--graine", "1"]

    def simuler():
        fini = lancer("--moteur", "rapide", commande=commande, dossier=copie, env=env)
        assert fini.returncode == 0
        dates = {f: f.stat().st_mtime_ns for f in sorted((tmp_path / "cache").rglob("*.bin"))}
        return fini.stderr, fini.stdout.splitlines()[:-1], dates

    annonce, bilan, dates = simuler()
    assert "Compilation" in annonce and not any("general" in f.name for f in dates)
    assert simuler() == ("", bilan, dates)
    assert not list(copie.rglob("__pycache__"))

    # Tronqué, ou troué de zéros par une coupure de courant : il est refait.
    for rang, fichier in enumerate(dates):
        moitie = fichier.read_bytes()[: fichier.stat().st_size // 2]
        fichier.write_bytes(moitie + bytes(len(moitie) * (rang % 2)))
    abimes = {fichier: fichier.read_bytes() for fichier in dates}
    assert simuler()[:2] == (annonce, bilan)
    assert all(fichier.read_bytes() != contenu for fichier, contenu in abimes.items())


def test_ni_les_coeurs_ni_le_processeur_ne_changent_rien():
    pytest.importorskip("numba", reason="l'extra « labo » manque")
    calcul = ["simuler", "-n", "2e5", "--graine", 1, "--ramassage", "joueurs", "--coeurs"]
    un = lancer_json(*calcul, 1)
    trois = lancer_json(*calcul, 3, env={"NUMBA_CPU_NAME": "generic"})  # des vecteurs étroits
    assert un["moteur"] == "rapide"
    assert {**un, "secondes": 0} == {**trois, "secondes": 0}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("simuler -n 0", "un entier de 1 à"),
        ("simuler -n 1.5e0", "un entier de 1 à"),
        ("simuler -n 1e13 --graphique g.jpg", ".png, .svg ou .pdf"),
        ("simuler -n 1e13 --csv absent/d.csv", "son dossier n'existe pas"),
        ("simuler --csv f --reprise f", "distincts"),
        ("simuler --csv f.csv --detail f.csv", "distincts"),
        ("simuler -n 1e7 --detail absent/d.csv", "son dossier n'existe pas"),
        ("simuler -n 1e13 --reprise absent/r", "son dossier n'existe pas"),
        ("simuler -n 4e6 --comparer penurie --detail d.csv", "la limite est de 10 000 000"),
        ("simuler --detail d.csv --reprise r", "retirez --reprise"),
        ("simuler --main A --donne 1/2", "incompatible"),
        ("simuler --comparer jeu --jeu 52", "retirez --jeu"),
        ("simuler --comparer jeu --donne 1/2", "--donne fixe"),
        ("enumerer", "hors de portée"),
        ("enumerer --jeu 3x4 --ramassage hasard", "ne s'énumère pas"),
    ],
)
def test_refus(options, message, tmp_path):
    assert message in refus(*options.split(), dossier=tmp_path)
