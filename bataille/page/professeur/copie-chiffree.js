// Ce qui permet de recharger la page sans rien perdre. Dans Chromium, tous les fichiers HTML de
// l'ordinateur partagent le même stockage, ceux des élèves compris : tout y est donc chiffré, et la
// clé reste dans history.state, qu'aucune autre page ne voit et qui disparaît avec l'onglet.
//
// Les notes vont dans sessionStorage, hors d'atteinte des autres onglets. Les rendus et les
// résultats, trop gros pour lui, vont dans IndexedDB, et y sont remis si une autre page les efface.

const BASE_DES_COPIES = "bataille-copies";
const DUREE_D_UNE_COPIE = 30 * 24 * 3600 * 1000; // un navigateur peut rouvrir un onglet fermé
const LONGUEUR_DU_VECTEUR = 12; // en octets, pour AES-GCM

class CopieChiffree {
  constructor() {
    this.secret = history.state?.secret;
    this.ecritures = 0;
    this.refusees = new Set(); // les parties trop grosses : réessayer ralentirait chaque frappe
    // Suivre un lien de la page crée une entrée d'historique, qui n'a pas encore la clé.
    for (const nom of ["hashchange", "popstate"]) addEventListener(nom, () => this.garderLaCle());
  }

  garderLaCle() {
    if (!this.secret || String(history.state?.secret) === String(this.secret)) return;
    history.replaceState({ ...history.state, secret: this.secret }, "");
  }

  cle() {
    this.secret ??= [...crypto.getRandomValues(new Uint8Array(32))];
    this.garderLaCle();
    const usages = ["encrypt", "decrypt"];
    return crypto.subtle.importKey("raw", Uint8Array.from(this.secret), "AES-GCM", false, usages);
  }

  async chiffrer(octets) {
    const iv = crypto.getRandomValues(new Uint8Array(LONGUEUR_DU_VECTEUR));
    const chiffre = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await this.cle(), octets);
    return { iv, chiffre: new Uint8Array(chiffre) };
  }

  async dechiffrer({ iv, chiffre }) {
    return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await this.cle(), chiffre);
  }

  /** Promet ce qu'a reçu `noter`, ou null si cet onglet n'a rien gardé. */
  async lire() {
    const gardee = preferences.lire("classes");
    if (!gardee || !this.secret) return null;
    try {
      const clair = await this.dechiffrer({
        iv: depuisBase64(gardee[0]),
        chiffre: depuisBase64(gardee[1]),
      });
      return JSON.parse(new TextDecoder().decode(clair));
    } catch {
      return null; // elle est d'une visite précédente, faite dans le même onglet
    }
  }

  async noter(valeur) {
    const numero = ++this.ecritures;
    const { iv, chiffre } = await this.chiffrer(new TextEncoder().encode(JSON.stringify(valeur)));
    const enBase64 = (octets) =>
      btoa(Array.from(octets, (octet) => String.fromCharCode(octet)).join(""));
    if (numero !== this.ecritures) return;
    if (!preferences.noter("classes", [enBase64(iv), enBase64(chiffre)]))
      throw new Error("stockage refusé");
  }

  /** Promet le résultat de la requête que `demander` fait à la table, une fois tout écrit. */
  async dansLaBase(mode, demander) {
    if (!this.base) {
      const ouverture = indexedDB.open(BASE_DES_COPIES, 1);
      ouverture.onupgradeneeded = () =>
        ouverture.result.createObjectStore("parties").createIndex("date", "date");
      this.base = await resultatDe(ouverture);
      // Une autre page peut supprimer la base : il faudra la refaire.
      this.base.onversionchange = this.base.onclose = ({ target }) => {
        target.close();
        this.base = null;
      };
    }
    return dansUneTable(this.base, "parties", mode, demander);
  }

  /** Garde celles des parties de cette fiche qui manquent. `obtenir` en promet les octets. */
  async completer({ id, parties }, obtenir) {
    for (const [nom, version] of Object.entries(parties)) {
      const cle = `${id} ${nom} ${version}`;
      if (await this.dansLaBase("readonly", (table) => table.count(cle))) continue;
      if (this.refusees.has(cle)) throw new Error("stockage refusé");
      this.refusees.add(cle);
      const partie = { ...(await this.chiffrer(await obtenir(nom))), date: Date.now() };
      await this.dansLaBase("readwrite", (table) => {
        table.delete(clesCommencantPar(`${id} ${nom} `));
        return table.put(partie, cle);
      });
      this.refusees.delete(cle);
    }
  }

  /** Promet, comme un dépôt, les parties de cette fiche qui sont encore là. */
  async retrouver({ id, parties }) {
    const depot = [];
    for (const nom of Object.keys(parties)) {
      try {
        const partie = await this.dansLaBase("readonly", (table) =>
          table.get(clesCommencantPar(`${id} ${nom} `)),
        );
        depot.push({ nom, fichier: new Blob([await this.dechiffrer(partie)]) });
      } catch {
        continue; // effacée ou abîmée : chaque rendu dira qu'il faut le redonner
      }
    }
    return depot;
  }

  oublier({ id }) {
    return this.dansLaBase("readwrite", (table) => table.delete(clesCommencantPar(`${id} `)));
  }

  /** Celles d'un onglet fermé sont illisibles, mais prennent de la place. */
  async oublierLesVieilles() {
    const vieilles = IDBKeyRange.upperBound(Date.now() - DUREE_D_UNE_COPIE);
    const cles = await this.dansLaBase("readonly", (table) =>
      table.index("date").getAllKeys(vieilles),
    );
    for (const cle of cles) await this.dansLaBase("readwrite", (table) => table.delete(cle));
  }
}
