"""Mesure ce que publie docs/reference/arbitrer.md : python bench/arbitre.py [PARTIES]"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random

RACINE = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(RACINE), str(RACINE / "tests" / "arbitre")]

import eleves  # noqa: E402

from bataille.arbitre.arbitrage import arbitrer  # noqa: E402
from bataille.outils.francais import nombre  # noqa: E402

# Les tests emploient les premières graines : la mesure porte sur d'autres.
PREMIERE_GRAINE = 100_000


def en_entier(graine):
    return eleves.transcrire(eleves.Juste(graine, eleves.maniere_au_hasard(graine)))


def avec_une_phrase_de_trop(graine):
    classe = eleves.avec_en_plus(eleves.Juste, Random(graine).choice(list(eleves.EN_PLUS)))
    return eleves.transcrire(classe(graine, eleves.maniere_au_hasard(graine, max_plis=300)))


def sans_le_debut(graine):
    """Le texte commence à une ligne quelconque de sa première moitié."""
    lignes = eleves.transcrire(eleves.Juste(graine, eleves.maniere_au_hasard(graine, max_plis=300)))
    return lignes[Random(graine).randrange(len(lignes) // 2) :]


def programmes_justes(transcrire, parties):
    graines = range(PREMIERE_GRAINE, PREMIERE_GRAINE + parties)
    verdicts = Counter(arbitrer(transcrire(g), tout_lire=True).verdict for g in graines)
    print(f"Justes, {transcrire.__name__} : {nombre(parties)} parties", dict(verdicts), flush=True)


def parties_fautives(classe, **imposes):
    for graine in count(PREMIERE_GRAINE):
        programme = classe(graine, eleves.maniere_au_hasard(graine, max_plis=300, **imposes))
        lignes = eleves.transcrire(programme)
        if eleves.a_eu_le_temps(programme):
            yield lignes


def programmes_fautifs(parties):
    colonnes = [
        {"comptes": "apres"},
        {"comptes": "aucun"},
        {"comptes": "aucun", "annonces": False},
    ]
    print("| Bogue | Avec comptes | Sans comptes | Cartes seules | Cause citée | Cause fausse |")
    for bogue, classe in eleves.FAUTIFS.items():
        taux, causes = [], []
        for imposes in colonnes:
            verdicts = map(arbitrer, islice(parties_fautives(classe, **imposes), parties))
            trouvees = [verdict.causes for verdict in verdicts if verdict.verdict == "fautive"]
            taux.append(len(trouvees) / parties)
            causes += trouvees
        taux.append(sum(bogue in citees for citees in causes) / len(causes))
        taux.append(sum(bool(citees) and bogue not in citees for citees in causes) / len(causes))
        print("|", " | ".join([bogue, *(f"{nombre(100 * t, 1)} %" for t in taux)]), "|", flush=True)


def graine_sans_fin():
    for graine in count():
        programme = eleves.Juste(graine, eleves.Maniere(ramassage="pose", max_plis=5000))
        if eleves.transcrire(programme) and not programme.finie:
            return graine


def vitesse(plis):
    """Un fichier est jugé jusqu'au bout, même si la partie boucle. Demande un système Unix."""
    programme = eleves.Juste(graine_sans_fin(), eleves.Maniere(ramassage="pose", max_plis=plis))
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as fichier:
        fichier.writelines(f"{ligne}\n" for ligne in programme)
        fichier.flush()
        chronometrer(fichier.name)


def chronometrer(chemin):
    commande = [sys.executable, RACINE / "main.py", "arbitrer", chemin, "--format", "json"]
    with subprocess.Popen(commande, stdout=subprocess.PIPE) as processus:
        verdict = json.load(processus.stdout)
        usage = os.wait4(processus.pid, 0)[2]
    memoire = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{nombre(verdict['plis'])} plis dessinés, {nombre(verdict['batailles'])} batailles, "
        f"{os.path.getsize(chemin) >> 20} Mo de texte : "
        f"{nombre(usage.ru_utime + usage.ru_stime, 1)} s de processeur, {memoire:.0f} Mo",
        flush=True,
    )


if __name__ == "__main__":
    parties = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    vitesse(100_000)
    programmes_justes(en_entier, 10 * parties)
    programmes_justes(avec_une_phrase_de_trop, 2 * parties)
    programmes_justes(sans_le_debut, 2 * parties)
    programmes_fautifs(parties)
