"""Mesure ce que publie docs/reference/correction.md.

python bench/classe.py            la durée de la correction de 30 groupes, puis d'une seconde
python bench/classe.py DOSSIER    les ressemblances entre des programmes sans lien, un par
                                  sous-dossier, puis avec leurs copies ; aucun n'est exécuté
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import combinations, cycle, islice
from pathlib import Path

RACINE = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(RACINE), str(RACINE / "tests" / "classe")]

import groupes  # noqa: E402

from bataille.classe.archives import PROGRAMMES, lister_le_dossier  # noqa: E402
from bataille.classe.empreintes import empreinte  # noqa: E402
from bataille.classe.programmes import sources_de  # noqa: E402
from bataille.classe.ressemblances import empreinte_fournie, rapprocher  # noqa: E402

GROUPES = 30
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


def vitesse():
    rapport = (RACINE / "docs" / "rapport-du-projet" / "rapport.pdf").read_bytes()
    fichiers = {}
    for numero, programme in enumerate(islice(cycle(programmes()), GROUPES), start=1):
        # Tout diffère d'un groupe à l'autre : rien n'est vérifié une fois pour deux.
        programme = {nom: f"{code}\nGROUPE = {numero}\n" for nom, code in programme.items()}
        rendu = {f"{n}.pdf": rapport + f"\n% {n} {numero}\n".encode() for n in "ab"}
        rendu["projet.zip"] = groupes.zipper(programme)
        fichiers.update(groupes.ranger(f"Groupe {numero}_{numero}_assignsubmission_file", rendu))
    with tempfile.TemporaryDirectory() as dossier:
        Path(dossier, "rendus.zip").write_bytes(groupes.zipper(fichiers))
        commande = [RACINE / "main.py", "corriger", "rendus.zip", "--oui", "--format", "json"]
        durees = []
        for _ in range(2):
            debut = time.perf_counter()
            fini = subprocess.run([sys.executable, *commande], cwd=dossier, stdout=subprocess.PIPE)
            durees.append(time.perf_counter() - debut)
    verdicts = Counter(
        (g["programme"] or {}).get("verdict") for g in json.loads(fini.stdout)["groupes"]
    )
    print(f"{GROUPES} groupes en {durees[0]:.0f} s sur {os.cpu_count()} cœurs", dict(verdicts))
    print(f"La seconde fois : {durees[1]:.1f} s, soit {durees[1] / durees[0]:.2f} fois la première")


def deguiser_si_possible(code):
    try:
        return groupes.deguiser(code)
    except SyntaxError:
        return ""


def codes_de(dossier):
    fichiers = {f.adresse: f for f in lister_le_dossier(dossier) if f.extension in PROGRAMMES}
    return sources_de(fichiers).values()


def ressemblances(dossier):
    fournie = empreinte_fournie()
    originaux = {d.name: empreinte(codes_de(d)) for d in sorted(dossier.iterdir()) if d.is_dir()}
    signales = {nom: proches for nom, proches in rapprocher(originaux, fournie).items() if proches}
    paires = list(combinations(filter(None, originaux.values()), 2))
    pire = max(len(a & b) / min(len(a), len(b)) for a, b in paires)
    print(f"{len(originaux)} programmes, {len(paires)} paires, au plus {pire:.0%} en commun")
    print(f"Signalés : {len(signales)}", signales)
    manquees = []
    for nom, original in originaux.items():
        copie = empreinte(map(deguiser_si_possible, codes_de(dossier / nom)))
        manquees.append(None if rapprocher({nom: original, "": copie}, fournie)[nom] else nom)
    print(f"Copies signalées : {manquees.count(None)} sur {len(manquees)}", *filter(None, manquees))


if __name__ == "__main__":
    ressemblances(Path(sys.argv[1])) if sys.argv[1:] else vitesse()
