// Les octets des fichiers, en base 64. Ils vont dans IndexedDB : quelques captures d'écran
// rempliraient les 5 Mo de localStorage. Un fichier n'en garde que la clé, son `renvoi`.

const BASE_DES_PIECES = "bataille-pieces";
const OCTETS = `${PREFIXE}octets:`;

async function dansLesPieces(mode, demander) {
  const ouverture = indexedDB.open(BASE_DES_PIECES, 1);
  ouverture.onupgradeneeded = () => ouverture.result.createObjectStore("octets");
  const base = await resultatDe(ouverture);
  return dansUneTable(base, "octets", mode, demander).finally(() => base.close());
}

const renvoisDe = (fichiers) => fichiers.map(({ renvoi }) => renvoi).filter(Boolean);

class Pieces {
  constructor() {
    this.connues = new Map(); // les octets déjà vus par cet onglet, par renvoi
    this.enAttente = new Set(); // les renvois dont l'écriture n'a pas encore réussi
    this.migrer().catch(() => {}); // elles se liront encore là où elles sont
  }

  /** Les pages publiées jusqu'à 29e8f46 les gardaient dans localStorage. */
  async migrer() {
    for (const renvoi of clesGardees(OCTETS)) {
      const octets = await this.lire(renvoi);
      await dansLesPieces("readwrite", (table) => table.put(octets, renvoi));
      localStorage.removeItem(renvoi);
    }
  }

  /** Ce fichier, avec un renvoi à la place de ses octets. */
  alleger({ octets, ...fichier }) {
    if (octets === undefined) return fichier;
    const connue = [...this.connues].find(([, siens]) => siens === octets);
    const renvoi = connue?.[0] ?? cleNeuve(OCTETS);
    this.connues.set(renvoi, octets);
    return { ...fichier, renvoi };
  }

  /** Promet ces fichiers avec leurs octets, sauf ceux dont le navigateur n'a plus rien. */
  async completer(fichiers) {
    const completer = async ({ renvoi, ...fichier }) => {
      const octets = renvoi && (await this.lire(renvoi));
      return octets === undefined ? fichier : { ...fichier, octets };
    };
    const complets = await Promise.all(fichiers.map(completer));
    return complets.filter((fichier) => "texte" in fichier || "octets" in fichier);
  }

  /** Promet ces octets, ou undefined s'ils sont perdus. */
  async lire(renvoi) {
    if (this.connues.has(renvoi)) return this.connues.get(renvoi);
    const octets = clesGardees(OCTETS).includes(renvoi)
      ? localStorage.getItem(renvoi)
      : await dansLesPieces("readonly", (table) => table.get(renvoi)).catch(() => undefined);
    if (octets !== undefined) this.connues.set(renvoi, octets);
    return octets;
  }

  /** Écrit celles de ces pièces qui manquent dans la base. */
  async garder(renvois) {
    const connus = renvois.filter((renvoi) => this.connues.has(renvoi));
    this.enAttente = new Set(connus);
    for (const renvoi of connus) {
      const estGardee = await dansLesPieces("readonly", (table) => table.count(renvoi));
      const octets = this.connues.get(renvoi); // tout a pu être effacé entre-temps
      if (!estGardee && octets !== undefined) {
        await dansLesPieces("readwrite", (table) => table.put(octets, renvoi));
      }
      this.enAttente.delete(renvoi);
    }
  }

  /** Efface celles de ce devoir dont `estInutile` accepte le renvoi. */
  async effacer(estInutile) {
    this.oublier(estInutile);
    for (const renvoi of clesGardees(OCTETS).filter(estInutile)) localStorage.removeItem(renvoi);
    const duDevoir = clesCommencantPar(OCTETS);
    const renvois = await dansLesPieces("readonly", (table) => table.getAllKeys(duDevoir));
    await dansLesPieces("readwrite", (table) => {
      for (const renvoi of renvois.filter(estInutile)) table.delete(renvoi);
    });
  }

  /** Les ôte de la mémoire de cet onglet seulement. */
  oublier(estInutile) {
    for (const renvoi of [...this.connues.keys()].filter(estInutile)) {
      this.connues.delete(renvoi);
      this.enAttente.delete(renvoi);
    }
  }
}
