"""Des moitiés de projet, tirées du corrigé, et de quoi les réunir."""

import re

from sujets import NOMS_DU_COURS, devoir_de

from bataille.devoir.corrige import _RAISE, _reponses
from bataille.devoir.devoir import Devoir
from bataille.devoir.squelette import NOM_DU_CARNET, mettre_en_forme, squelette
from bataille.reunion import reunir
from bataille.verification.source.carnets import mettre_a_plat
from bataille.verification.source.syntaxe import est_lisible

ORIGINE = Devoir()
ETAPES = (1, 2, 3, 4, 5, 6)
DEVOIRS = {
    "origine": ORIGINE,
    "52 cartes, 3 cachées": Devoir(jeu_impose="52", cachees_imposees=3),
    "carnet": Devoir(forme="carnet"),
    "structures fournies": Devoir(structures_fournies=True),
    "autres noms": devoir_de(NOMS_DU_COURS),
}


def ecrire(etapes, devoir=ORIGINE):
    """jeu.py et main.py, où ces étapes seules sont écrites."""
    reponses = _reponses(devoir)

    def remplir(vide):
        return reponses[vide[1]] if int(re.search(r"\d", vide[0])[0]) in etapes else vide[0]

    return {nom: _RAISE.sub(remplir, texte) for nom, texte in squelette(devoir).items()}


def moitie(etapes, devoir=ORIGINE):
    """Tous les programmes du projet, dans la forme que demande le devoir."""
    textes = mettre_en_forme(ecrire(etapes, devoir), devoir)
    if NOM_DU_CARNET in textes:
        textes.update(mettre_a_plat(textes[NOM_DU_CARNET], NOM_DU_CARNET))
    return textes


def en_carnet(textes, nom=NOM_DU_CARNET):
    return mettre_a_plat(mettre_en_forme(textes, DEVOIRS["carnet"])[NOM_DU_CARNET], nom)


def en_un_fichier(textes, nom="tout.py"):
    principal = re.sub(r'(?m)^(from jeu import|""").*\n', "", textes["main.py"])
    return {nom: textes["jeu.py"] + principal}


def changer(textes, avant, apres):
    """Les mêmes, où la première occurrence de `avant` est remplacée."""
    nom = next(nom for nom, texte in textes.items() if avant in texte)
    return {**textes, nom: textes[nom].replace(avant, apres, 1)}


def remplir(textes, quoi, code):
    """Les mêmes, où ce code remplace le « raise » qui demande d'écrire `quoi`."""
    (vide,) = re.findall(rf'raise \w+\("étape \d : écrivez {quoi}"\)', "".join(textes.values()))
    return changer(textes, vide, code)


def executer(texte):
    espace = {"__name__": "jeu"}
    exec(texte, espace)
    return espace


def ajouter(textes, nom, suite):
    return {**textes, nom: textes[nom] + suite}


def reunis(miens, siens, devoir=ORIGINE, choisis=(), doubles=()):
    """Mon projet après la réunion, et celle-ci. Il se lit, et la refaire n'y change rien."""
    reunion = reunir(miens, siens, devoir, choisis, doubles)
    textes = {**miens, **reunion.textes}
    assert all(map(est_lisible, reunion.textes.values()))
    seconde = reunir(textes, siens, devoir, choisis, doubles)
    assert (seconde.textes, seconde.apports) == ({}, [])
    return textes, reunion


def titres(elements):
    return [element.titre for element in elements]
