"""Ce que Chromium et Firefox donnent tous deux à bataille.html."""

import json
import re

from lanceur import lancer

JEU = """\
def pli(tas1, tas2):
    tapis = []
    while tas1 and tas2:
        a, b = tas1.pop(0), tas2.pop(0)
        tapis += [a, b]
        if a[0] > b[0]:
            tas1.extend(reversed(tapis))
            return
        if b[0] > a[0]:
            tas2.extend(tapis)
            return
        if tas1 and tas2:
            tapis += [tas1.pop(0), tas2.pop(0)]
"""
JEU_FAUTIF = JEU.replace("tas2.extend(tapis)", "tas2.extend(tapis[-2:])  # <b>é</b>")
MAIN = """\
import random
from jeu import pli

cartes = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(cartes)
tas1, tas2 = cartes[:16], cartes[16:]
while tas1 and tas2:
    pli(tas1, tas2)
"""

# Le texte de l'éditeur, s'il est court : CodeMirror ne dessine que les lignes proches de l'écran.
TEXTE = """() => {
  const lignes = document.getElementById("editeur").shadowRoot.querySelectorAll(".cm-line");
  return [...lignes].map((ligne) => ligne.textContent).join("\\n");
}"""

# Tout ce par quoi un worker pourrait sortir. Rend son origine, et ce qui a réussi.
SORTIES = """async (temoin) => {
  const attendre = (objet, succes) => new Promise((tenir, rompre) => {
    Object.assign(objet, { [succes]: tenir, onerror: rompre });
  });
  const essais = {
    // Firefox 115 bloque ces deux requêtes sans lever d'erreur.
    fetch: async () => (await fetch(`${temoin}/fetch`, { mode: "no-cors" })).clone(),
    xhr() {
      const requete = new XMLHttpRequest();
      requete.open("GET", `${temoin}/xhr`, false);
      requete.send();
      if (!requete.status) throw new Error();
    },
    websocket: () => attendre(new WebSocket(temoin.replace("http", "ws")), "onopen"),
    evenements: () => attendre(new EventSource(`${temoin}/evenements`), "onopen"),
    module: () => import(`${temoin}/module.js`),
    police: () => new FontFace("p", `url(${temoin}/police)`).load(),
    worker: () => new Worker("data:text/javascript,"),
    stockage: () => attendre(indexedDB.open("essai"), "onsuccess"),
    page: () => document.title,
  };
  const reussis = [];
  for (const [nom, essai] of Object.entries(essais)) {
    try { await essai(); reussis.push(nom); } catch {}
  }
  return [origin, reussis];
}"""


def ecrire_le_programme(dossier, jeu):
    dossier.mkdir(parents=True, exist_ok=True)
    (dossier / "main.py").write_text(MAIN, "utf-8")
    (dossier / "jeu.py").write_text(jeu, "utf-8")
    return dossier


def en_ligne_de_commande(*arguments, dossier=None):
    """La commande porte ici le nom que la page lui donne."""
    sortie = lancer(*arguments, "--format", "json", dossier=dossier).stdout
    return json.loads(re.sub(r"\S+ \S+main\.py(?= verifier)", "bataille", sortie))
