// Les versions du projet, gardées dans le navigateur. Un onglet n'écrit que dans la version qu'il a
// commencée, et seul l'élève en efface : ni un dépôt ni un autre onglet ne peut donc en perdre une.

const [VERSION, OCTETS] = [`${PREFIXE}version:`, `${PREFIXE}octets:`];
const SANS_DATE = `${PREFIXE}fichiers`; // l'unique version que gardaient les pages précédentes
const DUREE_D_UNE_VERSION = 10 * 60_000;

const cleNeuve = (prefixe) => prefixe + crypto.getRandomValues(new Uint32Array(2)).join("-");

function clesGardees(prefixe = PREFIXE) {
  try {
    return Object.keys(localStorage).filter((cle) => cle.startsWith(prefixe));
  } catch {
    return []; // le navigateur refuse tout stockage : la première écriture le dira
  }
}

class Versions {
  /** `suivre` reçoit le projet qu'un autre onglet vient d'écrire, ou rien s'il a tout effacé. */
  constructor(suivre) {
    this.enMemoire = new Map(); // celles que le navigateur n'a pas pu garder
    this.clesDesOctets = new Map(); // une image n'est gardée qu'une fois pour toutes les versions
    this.date = this.lister()[0]?.date ?? 0;
    addEventListener("storage", ({ key, newValue }) => {
      if (key === `${PREFIXE}oubli` && newValue) {
        this.oublier();
        suivre();
      }
      const version = key?.startsWith(VERSION) && this.lire(key);
      if (!version || version.date < this.date) return;
      this.date = version.date;
      this.clore();
      suivre(version);
    });
    addEventListener("beforeunload", (depart) => this.enMemoire.size && depart.preventDefault());
  }

  /** De la plus récente à la plus ancienne. */
  lister() {
    const cles = clesGardees().filter((cle) => cle.startsWith(VERSION) || cle === SANS_DATE);
    const gardees = cles.filter((cle) => !this.enMemoire.has(cle)).map((cle) => this.lire(cle));
    const toutes = [...gardees.filter(Boolean), ...structuredClone([...this.enMemoire.values()])];
    return toutes.sort((a, b) => b.date - a.date);
  }

  /** Cette version, ou null si elle est illisible. */
  lire(cle) {
    try {
      const lue = JSON.parse(localStorage.getItem(cle));
      const version = cle === SANS_DATE ? { date: 0, fichiers: lue } : lue;
      const fichiers = version.fichiers.map(({ renvoi, ...fichier }) => {
        const octets = renvoi && localStorage.getItem(renvoi);
        if (typeof octets !== "string") return fichier;
        this.clesDesOctets.set(octets, renvoi);
        return { ...fichier, octets };
      });
      return { ...version, cle, fichiers: fichiers.filter((f) => "texte" in f || "octets" in f) };
    } catch {
      return null;
    }
  }

  /** La version en cours ne changera plus. */
  clore() {
    this.cle = null;
  }

  garder(projet) {
    this.date = Math.max(Date.now(), this.date + 1);
    if (!this.cle || this.date > this.debut + DUREE_D_UNE_VERSION) {
      [this.cle, this.debut] = [cleNeuve(VERSION), this.date];
    }
    const version = { ...projet, date: this.date, cle: this.cle };
    const refus = this.ecrire(version);
    if (refus) this.enMemoire.set(this.cle, structuredClone(version));
    else this.enMemoire.delete(this.cle);
    const cause =
      refus?.name === "QuotaExceededError"
        ? "La mémoire du navigateur est pleine (« Versions… » peut faire de la place)"
        : "Ce navigateur refuse de garder votre travail";
    const conseil = "téléchargez le zip, dans « Rendre », avant de quitter la page";
    parId("stockage").textContent = refus ? insecable(`${cause} : ${conseil}.`) : "";
  }

  /** L'erreur du navigateur, s'il n'a pas tout gardé. Les textes passent avant les images. */
  ecrire(version) {
    const aEcrire = new Map();
    const fichiers = version.fichiers.map(({ octets, ...fichier }) => {
      if (octets === undefined) return fichier;
      if (!this.clesDesOctets.has(octets)) this.clesDesOctets.set(octets, cleNeuve(OCTETS));
      aEcrire.set(this.clesDesOctets.get(octets), octets);
      return { ...fichier, renvoi: this.clesDesOctets.get(octets) };
    });
    let refus;
    try {
      const ecrire = () => localStorage.setItem(version.cle, JSON.stringify({ ...version, fichiers }));
      ecrire();
      const manquants = [...aEcrire].filter(([cle]) => !(cle in localStorage));
      for (const [cle, octets] of manquants.sort((a, b) => a[1].length - b[1].length)) {
        localStorage.setItem(cle, octets);
      }
      version.date = ++this.date; // les autres onglets la relisent, cette fois avec ses images
      if (manquants.length) ecrire();
    } catch (erreur) {
      refus = erreur;
    }
    return refus;
  }

  /** Ne laisse que ce projet. */
  effacerLesAnciennes(projet) {
    const utiles = projet.fichiers.map(({ octets }) => this.clesDesOctets.get(octets));
    for (const cle of clesGardees()) if (!utiles.includes(cle)) localStorage.removeItem(cle);
    this.enMemoire.clear();
    this.garder(projet);
  }

  toutEffacer() {
    const effacer = () => clesGardees().forEach((cle) => localStorage.removeItem(cle));
    effacer();
    memoire("localStorage", PREFIXE).noter("oubli", true); // les autres onglets se vident aussi
    effacer();
    this.oublier();
  }

  oublier() {
    this.clore();
    this.enMemoire.clear();
    this.clesDesOctets.clear();
    parId("stockage").textContent = "";
  }
}
