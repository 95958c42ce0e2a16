"""Le code d'où partent les élèves : le squelette, et les modules qui leur sont fournis."""

from __future__ import annotations

from .carnets import carnet_du_projet
from .devoir import CARNET, LIBRE, Devoir, Module
from .gabarit import remplir
from .marque import marque_de

NOTRE_MODULE = "structures.py"
NOM_DU_CARNET = "projet.ipynb"
DU_SQUELETTE = ("jeu.py", "main.py", NOM_DU_CARNET)
OUTILS_DU_SUJET = ("verifier", "reunir", "lecon")  # le début du nom de ceux qui l'accompagnent


def modules_fournis(devoir: Devoir) -> list[Module]:
    """Ceux du professeur, puis les nôtres : les classes qui restent à fournir, et Card."""
    modules = list(devoir.modules)
    classes = [une for une in devoir.classes_fournies if une not in devoir.classes_du_professeur]
    if classes:
        est_pris = NOTRE_MODULE in [module.fichier.lower() for module in modules]
        fichier = f"autres_{NOTRE_MODULE}" if est_pris else NOTRE_MODULE
        code = remplir("structures.py.txt", devoir, pile="Pile" in classes, file="File" in classes)
        modules.append(Module(fichier, code, tuple(classes)))
    if devoir.forme == LIBRE and "card" in devoir.exige:  # sinon, elle est dans le squelette
        modules.append(Module("card.py", remplir("card.py.txt", devoir), ()))
    return modules


def importations(devoir: Devoir) -> list[str]:
    """Les lignes qui importent les classes fournies."""
    return [
        f"from {module.nom} import {', '.join(sorted(module.classes))}"
        for module in modules_fournis(devoir)
        if module.classes
    ]


def squelette(devoir: Devoir, dans_la_page: bool = False) -> dict[str, str]:
    """Le texte de jeu.py et de main.py. Le carnet et le corrigé en sont tirés.

    `dans_la_page` : il parle du bouton « Vérifier », et non de verifier.py.
    """
    card, lignes = remplir("card.py.txt", devoir).rstrip(), "\n".join(importations(devoir))
    return {
        "jeu.py": remplir(
            "jeu.py.txt",
            devoir,
            card=card,
            importations=lignes,
            marque=marque_de(devoir),
            dans_la_page=dans_la_page,
        ),
        "main.py": remplir("main.py.txt", devoir),
    }


def mettre_en_forme(
    code: dict[str, str], devoir: Devoir, dans_la_page: bool = False
) -> dict[str, str]:
    """Les fichiers du projet, par nom, d'après ce squelette ou ce corrigé."""
    if devoir.forme == CARNET:
        code = {NOM_DU_CARNET: carnet_du_projet(code, devoir, dans_la_page)}
    return {**code, **{module.fichier: module.code for module in modules_fournis(devoir)}}


def code_de_depart(devoir: Devoir, dans_la_page: bool = False) -> dict[str, str]:
    """Tout celui que reçoivent les élèves, par nom de fichier."""
    code = {} if devoir.forme == LIBRE else squelette(devoir, dans_la_page)
    return mettre_en_forme(code, devoir, dans_la_page)
