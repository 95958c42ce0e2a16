"""Le corrigé d'un devoir : son squelette, où chaque « raise » reçoit le code d'exemples/corrige.

bataille.pyz et la page laissent de côté tout dossier nommé « corrige ».
"""

from __future__ import annotations

import ast
import re

from ...outils.fichiers import fichier_d_exemple
from ...outils.lecteur import normaliser
from ..devoir import Devoir
from ..squelette import mettre_en_forme, squelette

_RAISE = re.compile(r'(?m)^ *raise NotImplementedError\("étape \d : écrivez (.*)"\)$')
# Ce qui, dans jouer_bataille, ne vaut que pour une seule carte face cachée.
_SANS_CARTE_CACHEE = {
    "    visible = 0  # on pose tour à tour face cachée (0) et face visible (1)\n": "",
    '        if visible == 0:\n            print("Bataille !")': '        print("Bataille !")',
    ", visible)\n            if visible == 1:\n    ": ", 1)\n",
    "            visible = 1 - visible\n": "",
}
_PLUSIEURS_CARTES_CACHEES = {
    "visible = 0  # on pose tour à tour face cachée (0) et face visible (1)": (
        "cachees = 0  # celles que chacun a posées depuis la dernière égalité"
    ),
    "if visible == 0:": "if cachees == 0:",
    "  Card(": "  visible = 1 if cachees == {cachees} else 0\n            Card(",
    "            visible = 1 - visible": (
        "                cachees = 0\n            else:\n                cachees += 1"
    ),
}


def corrige(devoir: Devoir) -> dict[str, str]:
    """Ses fichiers, par nom."""
    reponses = _reponses(devoir)
    code = {
        nom: _RAISE.sub(lambda vide: reponses[vide[1]], texte)
        for nom, texte in squelette(devoir).items()
    }
    return mettre_en_forme(code, devoir)


def _reponses(devoir: Devoir) -> dict[str, str]:
    """Le code qui remplace chaque « raise », d'après ce que celui-ci demande d'écrire."""
    jeu, principal = (_renommer(_lire(nom), devoir) for nom in ("jeu.py", "main.py"))
    fonctions = _corps_des_fonctions(jeu)
    aides = jeu[jeu.index("def comparer") : jeu.index("# Étape 5")].rstrip()
    return {
        **fonctions,
        "la classe Pile": fonctions["Pile.__init__"],
        "la classe File": fonctions["File.__init__"],
        "jouer_pli": f"{fonctions['jouer_pli']}\n\n\n{aides}",
        "jouer_bataille": _regler_la_bataille(fonctions["jouer_bataille"], devoir.cachees),
        "la partie": principal[principal.index("plis = 0") :].rstrip(),
    }


def _lire(nom: str) -> str:
    return normaliser(fichier_d_exemple(f"corrige/{nom}").decode())


def _renommer(code: str, devoir: Devoir) -> str:
    noms = devoir.noms._asdict()
    return re.sub(rf"(?:(?<=\.)|(?<=def ))({'|'.join(noms)})\b", lambda nom: noms[nom[1]], code)


def _corps_des_fonctions(code: str) -> dict[str, str]:
    """Ce qui suit la documentation de chacune, par nom : « en_file », « Pile.empiler »."""
    lignes, corps = code.split("\n"), {}
    for definition in ast.parse(code).body:
        est_une_classe = isinstance(definition, ast.ClassDef)
        prefixe = f"{getattr(definition, 'name', '')}." if est_une_classe else ""
        for fonction in ast.walk(definition):
            if isinstance(fonction, ast.FunctionDef):
                suite = lignes[fonction.body[0].end_lineno : fonction.end_lineno]
                corps[prefixe + fonction.name] = "\n".join(suite)
    return corps


def _regler_la_bataille(corps: str, cachees: int) -> str:
    if cachees == 1:
        return corps
    retouches = _PLUSIEURS_CARTES_CACHEES if cachees else _SANS_CARTE_CACHEE
    for avant, apres in retouches.items():
        corps = corps.replace(avant, apres.format(cachees=cachees))
    return corps
