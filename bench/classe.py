"""Mesure ce que publie docs/reference/correction.md.

python bench/classe.py            la durée de la correction de 30 groupes, dans le bac à sable et
                                  sans lui, puis d'une seconde
python bench/classe.py 300        la mémoire qu'il faut pour 30 groupes, puis pour ce nombre
python bench/classe.py DOSSIER    les ressemblances entre des programmes sans lien, un par
                                  sous-dossier, puis avec leurs copies ; aucun n'est exécuté
"""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import combinations, cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil

RACINE = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(RACINE), str(RACINE / "tests" / "classe")]

import groupes  # noqa: E402

from bataille.bac_a_sable import pyodide  # noqa: E402
from bataille.classe.archives import PROGRAMMES, lister_le_dossier  # noqa: E402
from bataille.classe.empreintes import empreinte  # noqa: E402
from bataille.classe.programmes import sources_de  # noqa: E402
from bataille.classe.ressemblances import empreinte_fournie, rapprocher  # noqa: E402
from bataille.devoir.devoir import Devoir  # noqa: E402
from bataille.verification.source.squelette import vient_du_squelette  # noqa: E402

GROUPES = 30
# La même commande, qui lit aussi les PDF, mais ne trouve pas Deno.
SANS_BAC_A_SABLE = "import sys, bataille.cli; sys.modules['deno'] = None; bataille.cli.demarrer()"
# Ce qu'on remplace dans un programme juste, pour en faire un fautif.
FAUTES = [
    ("jouer_bataille(tas1, tas2, [(carte1, carte2)])", "pass"),
    ("carte1[0] > carte2[0]", "carte1 > carte2"),
    ("tas1.enfiler(carte2)", "tas1.enfiler(carte1)"),
    ("if tas1.est_vide() or tas2.est_vide():", "if False:"),
    ("return self.contenu.pop(0)", "return self.contenu[0]"),
]


def programmes():
    corrige = {c.name: c.read_text("utf-8") for c in RACINE.glob("exemples/corrige/*.py")}
    juste = groupes.programme()
    yield from [corrige, *map(groupes.programme, groupes.BATAILLES)]
    for avant, apres in FAUTES:
        yield {**juste, "jeu.py": juste["jeu.py"].replace(avant, apres)}
    yield {"main.py": "while True:\n    pass\n"}


def zip_des_rendus(nombre):
    rapport = (RACINE / "docs" / "rapport-du-projet" / "rapport.pdf").read_bytes()
    fichiers = {}
    for numero, programme in enumerate(islice(cycle(programmes()), nombre), start=1):
        # Tout diffère d'un groupe à l'autre : rien n'est vérifié une fois pour deux.
        programme = {nom: f"{code}\nGROUPE = {numero}\n" for nom, code in programme.items()}
        rendu = {f"{n}.pdf": rapport + f"\n% {n} {numero}\n".encode() for n in "ab"}
        rendu["projet.zip"] = groupes.zipper(programme)
        fichiers.update(groupes.ranger(f"Groupe {numero}_{numero}_assignsubmission_file", rendu))
    return groupes.zipper(fichiers)


class Mesure(NamedTuple):
    secondes: float
    verdicts: list
    commande: int  # au plus fort, en Mo
    en_tout: int  # avec ses sous-processus


def corriger(dossier, sortie, lancement=("main.py",)):
    commande = [sys.executable, *lancement, "corriger", Path(dossier, "rendus.zip"), "--oui"]
    commande += ["-o", Path(dossier, sortie), "--format", "json"]
    debut, seule, en_tout = time.perf_counter(), 0, 0
    with tempfile.TemporaryFile() as reponse:
        processus = psutil.Popen(commande, cwd=RACINE, stdout=reponse)
        while processus.poll() is None:
            with suppress(psutil.Error):
                tailles = [p.memory_info().rss for p in [processus, *processus.children()]]
                seule, en_tout = max(seule, tailles[0]), max(en_tout, sum(tailles))
            time.sleep(0.1)
        secondes = time.perf_counter() - debut
        reponse.seek(0)
        verdicts = [(g["programme"] or {}).get("verdict") for g in json.load(reponse)["groupes"]]
    return Mesure(secondes, verdicts, seule // 2**20, en_tout // 2**20)


def vitesse():
    pyodide.obtenir(print)  # le téléchargement n'est pas mesuré
    with tempfile.TemporaryDirectory() as dossier:
        Path(dossier, "rendus.zip").write_bytes(zip_des_rendus(GROUPES))
        sans = corriger(dossier, "sans", ["-c", SANS_BAC_A_SABLE])
        avec, seconde = corriger(dossier, "avec"), corriger(dossier, "avec")
    print(f"{GROUPES} groupes sur {os.cpu_count()} cœurs :", dict(Counter(avec.verdicts)))
    print(f"Sans le bac à sable : {sans.secondes:.0f} s")
    print(f"Avec lui : {avec.secondes:.0f} s, soit {avec.secondes / sans.secondes:.2f} fois plus")
    print(f"Mêmes verdicts : {'oui' if avec.verdicts == sans.verdicts else 'non'}")
    print(f"La seconde fois : {seconde.secondes:.1f} s")


def memoire(nombre):
    for combien in (GROUPES, nombre):
        with tempfile.TemporaryDirectory() as dossier:
            Path(dossier, "rendus.zip").write_bytes(zip_des_rendus(combien))
            mesure = corriger(dossier, "correction")
        print(
            f"{combien} groupes : {mesure.commande} Mo pour la commande, {mesure.en_tout} en tout"
        )


def deguiser_si_possible(code):
    try:
        return groupes.deguiser(code)
    except SyntaxError:
        return ""


def codes_de(dossier):
    fichiers = {f.adresse: f for f in lister_le_dossier(dossier) if f.extension in PROGRAMMES}
    return sources_de(fichiers).values()


def ressemblances(dossier):
    fournie = empreinte_fournie(Devoir())
    codes = {d.name: codes_de(d) for d in sorted(dossier.iterdir()) if d.is_dir()}
    originaux = {nom: empreinte(siens) for nom, siens in codes.items()}
    du_squelette = {nom for nom, siens in codes.items() if vient_du_squelette("\n".join(siens))}
    tous = rapprocher(originaux, fournie, du_squelette)
    signales = {nom: proches for nom, proches in tous.items() if proches}
    paires = list(combinations(filter(None, originaux.values()), 2))
    pire = max(len(a & b) / min(len(a), len(b)) for a, b in paires)
    print(f"{len(originaux)} programmes, {len(paires)} paires, au plus {pire:.0%} en commun")
    print(f"Signalés : {len(signales)}", signales)
    manquees = []
    for nom, original in originaux.items():
        copie = empreinte(map(deguiser_si_possible, codes[nom]))
        les_deux = {nom, ""} if nom in du_squelette else set()
        proches = rapprocher({nom: original, "": copie}, fournie, les_deux)
        manquees.append(None if proches[nom] else nom)
    print(f"Copies signalées : {manquees.count(None)} sur {len(manquees)}", *filter(None, manquees))


if __name__ == "__main__":
    if not sys.argv[1:]:
        vitesse()
    elif sys.argv[1].isdigit():
        memoire(int(sys.argv[1]))
    else:
        ressemblances(Path(sys.argv[1]))
