"""L'histogramme des durées, et l'image d'un bilan dans un carnet, où matplotlib peut manquer."""

from __future__ import annotations

from ..affichage.carnet import PAGE, TEINTES, image, legende
from ..outils.francais import accorder, nombre
from .bilan import Bilan
from .texte import decrire_le_calcul, pourcentage


def largeur_des_classes(limite: int, classes: int) -> int:
    """Les parties de longueur paire sont plus nombreuses : une largeur paire lisse ces dents."""
    return 1 if limite <= classes else 2 * -(-limite // (2 * classes))


def histogramme(bilan: Bilan, largeur: int, limite: int) -> list[float]:
    """La part de toutes les parties dans chaque classe de durées, jusqu'à celle de `limite`."""
    parts = [0.0] * -(-limite // largeur)
    for plis, parties in bilan.plis.repartition.items() if bilan.plis else ():
        if plis <= len(parts) * largeur:
            parts[(plis - 1) // largeur] += parties / bilan.parties
    return parts


def image_de_bilan(bilan: Bilan) -> str:
    issues = {f"joueur {joueur}": n for joueur, n in enumerate(bilan.victoires, start=1)}
    issues.update(nulles=bilan.nulles, infinies=bilan.infinies, interrompues=bilan.interrompues)
    formes = [legende(10, 20, f"{accorder(bilan.parties, 'partie')} : {decrire_le_calcul(bilan)}")]
    y = 30
    for nom, n in issues.items():
        if n:
            longueur = (PAGE - 200) * n / bilan.parties
            formes.append(legende(100, y + 13, nom, "end"))
            formes.append(_barre(110, y, longueur, 16, TEINTES[nom == "infinies"]))
            formes.append(legende(116 + longueur, y + 13, pourcentage(n / bilan.parties)))
            y += 22
    if not bilan.plis:
        return image(PAGE, y + 4, formes)

    limite = bilan.plis.centiles[99]
    largeur = largeur_des_classes(limite, classes=40)
    parts = histogramme(bilan, largeur, limite)
    pas, sol = (PAGE - 20) / len(parts), y + 160
    for rang, part in enumerate(parts):
        hauteur = 126 * part / max(parts)
        formes.append(_barre(10 + rang * pas, sol - hauteur, pas - 1, hauteur, TEINTES[2]))
    moyenne, mediane = nombre(bilan.plis.moyenne, 1), nombre(bilan.plis.mediane)
    formes += [
        legende(
            10, y + 22, f"Parties qui finissent : {moyenne} plis en moyenne, médiane {mediane}"
        ),
        legende(10, sol + 16, "1 pli"),
        legende(PAGE - 10, sol + 16, accorder(len(parts) * largeur, "pli"), "end"),
    ]
    return image(PAGE, sol + 26, formes)


def _barre(x: float, y: float, largeur: float, hauteur: float, teinte: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{largeur:g}" height="{hauteur:g}" fill="{teinte}"/>'
