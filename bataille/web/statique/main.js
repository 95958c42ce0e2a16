// Le point d'entrée : lire ce que Python a mis dans la page, et dresser la table.

function presenter({ partie, adresse, avertissements }) {
  const parametres = new URLSearchParams(adresse);
  const regles = ["cachees", "ramassage", "penurie", "graine"]
    .filter((nom) => parametres.has(nom))
    .map((nom) => `${nom} ${parametres.get(nom)}`);
  const cartes = accorder(partie.mains.flat().length, "carte");
  const mentions = [cartes, ...regles, ...avertissements];
  parId("sous-titre").textContent = parId("sous-titre").title = mentions.join(" · ");
  const joueurs = partie.noms.length === 2 ? partie.noms.join(" contre ") : lister(partie.noms);
  document.title = `Bataille : ${joueurs}`;
}

/** Ces boutons demandent une autre partie au serveur, en retouchant l'adresse de celle-ci. */
function brancherLesAutresParties({ servie, adresse, partie }) {
  const redistribuer = (parametres) => ["graine", "donne"].forEach((nom) => parametres.delete(nom));
  for (const [id, retoucher] of Object.entries({
    nouvelle: redistribuer,
    rejouer: redistribuer,
    rompre: (parametres) => parametres.set("ramassage", "hasard"),
  })) {
    parId(id).hidden = !servie || id === (partie?.resultat.cycle ? "rejouer" : "rompre");
    parId(id).addEventListener("click", () => {
      const parametres = new URLSearchParams(partie ? adresse : "");
      retoucher(parametres);
      location.assign(`/?${parametres}`);
    });
  }
}

const donnees = JSON.parse(parId("donnees").textContent);
if (donnees.partie) {
  // L'adresse reçoit la graine tirée au hasard : recharger la page rejoue la même partie.
  if (donnees.servie) history.replaceState(null, "", `?${donnees.adresse}`);
  presenter(donnees);
  new Pupitre(donnees.partie);
} else {
  for (const id of ["scene", "pupitre", "voir-files"]) parId(id).hidden = true;
}
brancherLesAutresParties(donnees);
new Reglages(donnees);
