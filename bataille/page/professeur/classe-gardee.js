// Ce que le navigateur garde d'une classe. Les saisies vont dans localStorage, qui écrit aussitôt ;
// dépôts et résultats, trop gros pour lui, dans IndexedDB.

const [BASE_DE_LA_CLASSE, SAISIE] = ["bataille-classe", "bataille-classe:saisie:"];

class ClasseGardee {
  /** `suivre` est appelé quand un autre onglet change une saisie, et `recharger` pour le reste. */
  constructor(suivre, recharger) {
    this.saisies = {};
    this.refusee = false;
    this.relireLesSaisies();
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(SAISIE)) {
        this.relireLesSaisies();
        suivre();
      } else if (key === `${BASE_DE_LA_CLASSE}:depots`) recharger();
    });
    addEventListener("beforeunload", (depart) => this.refusee && depart.preventDefault());
  }

  clesDesSaisies() {
    return clesGardees(SAISIE);
  }

  relireLesSaisies() {
    const lire = (cle) => [cle.slice(SAISIE.length), JSON.parse(localStorage.getItem(cle))];
    const gardees = Object.fromEntries(this.clesDesSaisies().map(lire));
    this.saisies = this.refusee ? { ...gardees, ...this.saisies } : gardees;
  }

  saisir(cle, champs) {
    this.saisies[cle] = { ...this.saisies[cle], ...champs };
    try {
      localStorage.setItem(SAISIE + cle, JSON.stringify(this.saisies[cle]));
    } catch {
      this.signalerLeRefus();
    }
  }

  signalerLeRefus() {
    this.refusee = true;
    parId("stockage-de-la-classe").hidden = false;
  }

  /** Promet le résultat de cette requête, une fois écrit sur le disque. */
  async demander(table, mode, requete) {
    this.base ??= new Promise((tenir, rompre) => {
      const ouverture = indexedDB.open(BASE_DE_LA_CLASSE, 1);
      ouverture.onupgradeneeded = () => {
        ouverture.result.createObjectStore("depots", { keyPath: "date" });
        ouverture.result.createObjectStore("memoire", { keyPath: "cle" });
      };
      Object.assign(ouverture, { onsuccess: () => tenir(ouverture.result), onerror: rompre });
    });
    const transaction = (await this.base).transaction(table, mode);
    const demande = requete(transaction.objectStore(table));
    return new Promise((tenir, rompre) => {
      Object.assign(transaction, { oncomplete: () => tenir(demande.result), onabort: rompre });
    });
  }

  lire(table) {
    return this.demander(table, "readonly", (lignes) => lignes.getAll()).catch(() => []);
  }

  async changer(table, requete) {
    try {
      await this.demander(table, "readwrite", requete);
      if (table !== "depots") return;
      localStorage.setItem(`${BASE_DE_LA_CLASSE}:depots`, Math.random()); // pour les autres onglets
      localStorage.removeItem(`${BASE_DE_LA_CLASSE}:depots`);
    } catch {
      this.signalerLeRefus();
    }
  }

  /** Un résultat nul est oublié. */
  retenir(cle, resultat) {
    return this.changer("memoire", (lignes) =>
      resultat === null ? lignes.delete(cle) : lignes.put({ cle, resultat }),
    );
  }

  async effacer() {
    for (const cle of this.clesDesSaisies()) localStorage.removeItem(cle);
    for (const table of ["memoire", "depots"]) await this.changer(table, (lignes) => lignes.clear());
    this.saisies = {};
    this.refusee = false;
    parId("stockage-de-la-classe").hidden = true;
  }
}
