// La classe que la page 29e8f46 gardait en clair : ses saisies dans localStorage, ses dépôts et ce
// qu'elle en avait retenu dans IndexedDB.

const [ANCIENNE_BASE, ANCIENNE_SAISIE] = ["bataille-classe", "bataille-classe:saisie:"];

/** Promet ses `depots`, sa `memoire` et ses `saisies`, ou null s'il n'y en a pas. */
async function lireLAncienneClasse() {
  const saisies = {};
  for (const cle of clesGardees(ANCIENNE_SAISIE)) {
    saisies[cle.slice(ANCIENNE_SAISIE.length)] = JSON.parse(localStorage.getItem(cle));
  }
  const classe = { depots: [], memoire: {}, saisies };
  const base = await ouvrirLAncienneBase().catch(() => null);
  if (base) {
    const table = (nom) => base.transaction(nom).objectStore(nom);
    classe.depots = await resultatDe(table("depots").getAll());
    for (const cle of ["identites", "equipes"]) {
      classe.memoire[cle] = (await resultatDe(table("memoire").get(cle)))?.resultat;
    }
    base.close();
  }
  return classe.depots.length || Object.keys(saisies).length ? classe : null;
}

/** Échoue si elle n'existe pas, plutôt que de la créer. */
async function ouvrirLAncienneBase() {
  const ouverture = indexedDB.open(ANCIENNE_BASE);
  ouverture.onupgradeneeded = () => ouverture.transaction.abort();
  return resultatDe(ouverture);
}

function effacerLAncienneClasse() {
  for (const cle of clesGardees(ANCIENNE_SAISIE)) localStorage.removeItem(cle);
  indexedDB.deleteDatabase(ANCIENNE_BASE);
}
