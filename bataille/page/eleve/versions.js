// Les versions du projet, gardées dans le navigateur. Un onglet n'écrit que dans la version qu'il a
// commencée : ni un dépôt ni un autre onglet ne peut donc en écraser une.
//
// Une version a ses `fichiers`, sa `date` et la `fiche` du groupe. Ses `fins` disent, par clé, ce qui a
// clos chacune des précédentes : une `action` de l'élève, ou rien si ce n'est que le temps qui passe.

const VERSION = `${PREFIXE}version:`;
const SANS_DATE = `${PREFIXE}fichiers`; // l'unique version que gardait la page 10e97cc
const DUREE_D_UNE_VERSION = 10 * 60_000;
const VERSIONS_VOULUES = 8;
const VERSIONS_RECENTES = 3; // elles restent toujours : c'est là qu'on revient après une erreur
const gardesDuDevoir = memoire("localStorage", PREFIXE);

/** Les lignes et les pièces d'une version. */
function elementsDe({ fichiers, colle = "" }) {
  const contenus = fichiers.map(({ nom, texte, renvoi }) =>
    texte === undefined || estUnCarnet(nom) ? `${renvoi}\n${texte ?? ""}` : texte,
  );
  return new Set([colle, ...contenus].join("\n").split("\n"));
}

/** Celle dont l'oubli coûte le moins, s'il y en a une. Ce qu'une action a ôté ne s'oublie jamais. */
function versionAOublier(versions) {
  const toutes = versions.map((version) => {
    // Sans `fins`, elle vient d'une page plus ancienne, qui promettait de tout garder.
    const fin = version.fins && versions[0].fins?.[version.cle];
    return { version, fin, estPassagere: fin && !fin.action, elements: elementsDe(version) };
  });
  // Une version passagère peut être oubliée à son tour : on ne compte pas sur elle.
  const durables = toutes.filter(({ estPassagere }) => !estPassagere);
  for (const une of toutes) {
    const autres = (une.estPassagere ? toutes : durables).filter((autre) => autre !== une);
    const estAilleurs = (element) => autres.some(({ elements }) => elements.has(element));
    une.perte = [...une.elements].filter((element) => !estAilleurs(element)).length;
  }
  const possibles = toutes
    .slice(VERSIONS_RECENTES)
    .filter(({ fin, estPassagere, perte }) => estPassagere || (fin && !fin.aConserver && !perte));
  return possibles.sort((a, b) => a.perte - b.perte || a.version.date - b.version.date)[0]?.version;
}

class Versions {
  /** `suivre` reçoit le projet qu'un autre onglet vient d'écrire, ou rien s'il a tout effacé. */
  constructor(pieces, suivre) {
    this.pieces = pieces;
    this.enMemoire = new Map(); // celles que le navigateur n'a pas pu garder
    this.refus = {}; // ses erreurs, pour les textes et pour les pièces
    this.derniere = this.lister()[0];
    this.date = this.derniere?.date ?? 0;
    addEventListener("storage", ({ key, newValue }) => {
      if (key === `${PREFIXE}oubli` && newValue) {
        this.oublier();
        suivre();
      }
      const version = key?.startsWith(VERSION) && this.lire(key);
      if (!version || version.date < this.date) return;
      Object.assign(this, { date: version.date, derniere: version, enCours: null });
      suivre(version);
    });
    addEventListener("beforeunload", (depart) => {
      if (this.enMemoire.size || pieces.enAttente.size) depart.preventDefault();
    });
  }

  /** De la plus récente à la plus ancienne. */
  lister() {
    const cles = clesGardees(PREFIXE).filter((cle) => cle.startsWith(VERSION) || cle === SANS_DATE);
    const gardees = cles.filter((cle) => !this.enMemoire.has(cle)).map((cle) => this.lire(cle));
    const toutes = [...gardees.filter(Boolean), ...structuredClone([...this.enMemoire.values()])];
    return toutes.sort((a, b) => b.date - a.date);
  }

  /** Cette version, ou null si elle est illisible. */
  lire(cle) {
    try {
      const lue = JSON.parse(localStorage.getItem(cle));
      const version = cle === SANS_DATE ? { date: 0, fichiers: lue } : lue;
      return { ...version, cle, fichiers: version.fichiers.map((f) => this.pieces.alleger(f)) };
    } catch {
      return null;
    }
  }

  /** La version en cours ne changera plus ; `aConserver`, elle ne sera jamais oubliée. */
  clore(action, aConserver = false) {
    const { cle, fins = {} } = this.derniere ?? {};
    const existe = ([une]) => this.enMemoire.has(une) || clesGardees(une).length;
    const toutes = Object.entries(cle ? { ...fins, [cle]: { action, aConserver } } : {});
    this.enCours = { cle: cleNeuve(VERSION), fins: Object.fromEntries(toutes.filter(existe)) };
    this.debut = null;
  }

  garder(projet) {
    this.date = Math.max(Date.now(), this.date + 1);
    if (!this.enCours || this.date > (this.debut ?? this.date) + DUREE_D_UNE_VERSION) {
      this.clore(null);
    }
    const estNeuve = !this.debut;
    this.debut ??= this.date;
    this.derniere = this.enCours;
    const fiche = gardesDuDevoir.lire("groupe");
    this.ecrire({ ...projet, ...this.enCours, date: this.date, fiche });
    if (estNeuve) this.eclaircir();
    if (estNeuve || this.refus.pieces) this.garderLesPieces(projet);
  }

  ecrire(version) {
    try {
      localStorage.setItem(version.cle, JSON.stringify(version));
      this.enMemoire.delete(version.cle);
      this.signaler({ textes: null });
    } catch (erreur) {
      this.enMemoire.set(version.cle, structuredClone(version));
      this.signaler({ textes: erreur });
    }
  }

  garderLesPieces({ fichiers }) {
    this.pieces.garder(renvoisDe(fichiers)).then(
      () => this.signaler({ pieces: null }),
      (erreur) => this.signaler({ pieces: erreur }),
    );
  }

  signaler(refus) {
    const { textes, pieces } = Object.assign(this.refus, refus);
    const erreur = textes ?? pieces;
    const cause =
      erreur?.name === "QuotaExceededError"
        ? "La mémoire du navigateur est pleine (« Versions… » peut faire de la place)"
        : `Ce navigateur refuse de garder ${textes ? "votre travail" : "vos images et vos documents"}`;
    const conseil = "téléchargez le zip, dans « Rendre », avant de quitter la page";
    parId("stockage").textContent = erreur ? insecable(`${cause} : ${conseil}.`) : "";
  }

  eclaircir() {
    let versions = this.lister();
    while (versions.length > VERSIONS_VOULUES) {
      const oubliee = versionAOublier(versions);
      if (!oubliee) return;
      versions = versions.filter((version) => version !== oubliee);
      this.effacer([oubliee], versions);
    }
  }

  /** Efface ces versions, et celles de leurs pièces qui ne servent pas aux `restantes`. */
  effacer(versions, restantes) {
    for (const { cle } of versions) {
      this.enMemoire.delete(cle);
      if (clesGardees(PREFIXE).includes(cle)) localStorage.removeItem(cle);
    }
    const renvois = (liste) => liste.flatMap(({ fichiers }) => renvoisDe(fichiers));
    const utiles = renvois(restantes);
    const inutiles = renvois(versions).filter((renvoi) => !utiles.includes(renvoi));
    if (!inutiles.length) return;
    // Si la base refuse d'effacer, elle n'a rien gardé non plus.
    this.pieces.effacer((renvoi) => inutiles.includes(renvoi)).catch(() => {});
  }

  /** Ne laisse que ce projet. */
  effacerLesAnciennes(projet) {
    this.effacer(this.lister(), [projet]);
    this.clore(null);
    this.garder(projet);
  }

  async toutEffacer() {
    const effacer = () => clesGardees(PREFIXE).forEach((cle) => localStorage.removeItem(cle));
    effacer();
    gardesDuDevoir.noter("oubli", true); // les autres onglets se vident aussi
    effacer();
    this.oublier();
    await this.pieces.effacer(() => true).catch(() => {});
  }

  oublier() {
    Object.assign(this, { enCours: null, derniere: undefined });
    this.enMemoire.clear();
    this.pieces.oublier(() => true);
    this.signaler({ textes: null, pieces: null });
  }
}
