// Ce que plusieurs écrans demandent à localStorage et à IndexedDB.

const cleNeuve = (prefixe) => prefixe + crypto.getRandomValues(new Uint32Array(2)).join("-");

function clesGardees(prefixe) {
  try {
    return Object.keys(localStorage).filter((cle) => cle.startsWith(prefixe));
  } catch {
    return []; // le navigateur refuse tout stockage : la première écriture le dira
  }
}

const clesCommencantPar = (debut) => IDBKeyRange.bound(debut, `${debut}\uffff`);

/** Promet le résultat d'une requête à IndexedDB. */
function resultatDe(requete) {
  return new Promise((tenir, rompre) => {
    requete.onsuccess = () => tenir(requete.result);
    requete.onerror = () => rompre(requete.error);
  });
}

/** Promet le résultat de la requête que `demander` fait à cette table, une fois tout écrit. */
function dansUneTable(base, table, mode, demander) {
  const transaction = base.transaction(table, mode);
  const requete = demander(transaction.objectStore(table));
  return new Promise((tenir, rompre) => {
    transaction.oncomplete = () => tenir(requete?.result);
    transaction.onabort = () => rompre(transaction.error);
  });
}
