// L'écran « Corriger une classe ». Le partage des tâches entre interpréteurs est dit dans bureau.py.

const EN_PARALLELE = Math.min(navigator.hardwareConcurrency ?? 1, 3);
const PASSE = "ce programme a été passé";
const ROLES = { rendus: "", modele: " (code fourni)", moodle: " (feuille de Moodle)" };

class Correction {
  constructor(python) {
    Object.assign(this, { python, depots: [], programmes: [], rapports: [], interpreteurs: new Map() });
    this.gardee = new ClasseGardee(
      () => this.enchainer(() => this.montrer()),
      () => this.enchainer(() => this.reprendre()),
    );
    this.equipes = new Equipes(this.gardee);
    const zone = { ecran: "corriger", bouton: "choisir", champ: "choix-de-la-classe" };
    accepterLesDepots({ ...zone, megaoctetsMax: 500 }, (depot) => this.deposer(depot));
    parId("choix-du-modele").addEventListener("change", ({ target }) => {
      const depot = [...target.files].map((fichier) => ({ nom: fichier.name, fichier }));
      target.value = "";
      if (depot.length) this.enchainer(() => this.recevoir(depot, "modele"));
    });
    parId("groupes").addEventListener("change", ({ target }) => {
      if (target.name !== "equipe" || this.equipes.enTravaux) return;
      this.equipes.saisir(target);
      this.enchainer(() => this.montrer());
    });
    const actions = {
      verifier: () => this.verifier(),
      arreter: () => this.arreter(),
      modele: () => parId("choix-du-modele").click(),
      effacer: () => this.effacer(),
      retirer: (date) => this.retirer(Number(date)),
      passer: (cle) => this.passer(cle),
      refaire: (cle) => this.retenir(cle, null).then(() => this.verifier([cle])),
      copier: (_rien, bouton) => this.copier(this.equipes.cleDe(bouton)),
      ouvrir: (chemin, bouton) => this.ouvrir(chemin, bouton),
      fermer: () => this.fermer(),
      exporter: (nom) => this.exporter(nom),
    };
    parId("corriger").addEventListener("click", async ({ target, detail }) => {
      const [nom, valeur] = Object.entries(target.dataset)[0] ?? [];
      // Le second clic d'un double clic tomberait sur le bouton qui a pris la place du premier.
      if (target.localName !== "button" || !actions[nom] || detail > 1) return;
      alerter("");
      await patienter(target, actions[nom](valeur, target)).catch(({ message }) => alerter(message));
    });
    parId("document").addEventListener("keydown", ({ key }) => key === "Escape" && this.fermer());
    this.enchainer(() => this.reprendre());
  }

  /** Chaque changement de la classe attend la fin du précédent. */
  enchainer(action) {
    const suite = (this.attente ?? Promise.resolve()).then(action);
    return (this.attente = suite.catch(({ message }) => alerter(message)));
  }

  demander(question, ...valeurs) {
    return this.bureau.demander(`classe.${question}`, { valeurs });
  }

  confier(depot) {
    this.bureau ??= this.python.nouvelInterpreteur();
    return this.bureau.demander("classe.recevoir", { depot });
  }

  /** Revient à la classe que garde le navigateur. */
  async reprendre() {
    const gardes = await this.gardee.lire("depots");
    if (!gardes.length && !this.bureau) return;
    montrerLeSuivi("avancement", "Reprise de la correction…");
    const depots = [];
    for (const garde of gardes) {
      const connu = this.depots.find(({ date }) => date === garde.date);
      depots.push(connu ?? { ...garde, dossier: (await this.confier(garde.fichiers)).dossier });
    }
    const resultats = await this.gardee.lire("memoire");
    await this.trier(depots, Object.fromEntries(resultats.map((r) => [r.cle, r.resultat])));
  }

  async trier(depots, memoire = null) {
    const sansFichiers = depots.map((depot) => ({ ...depot, fichiers: null }));
    await this.demander("trier", sansFichiers, memoire);
    this.depots = depots;
    await this.montrer();
  }

  /** Une feuille déposée avec les rendus est reçue à part, après eux. */
  deposer(depot) {
    const feuilles = depot.filter(({ nom }) => /^[^/]*\.csv$/i.test(nom));
    const parts = [depot.filter((f) => !feuilles.includes(f)), ...feuilles.map((f) => [f])];
    for (const part of parts) if (part.length) this.enchainer(() => this.recevoir(part));
  }

  async recevoir(depot, role) {
    montrerLeSuivi("avancement", "Ouverture du dépôt…");
    try {
      // Une copie : le fichier d'origine peut changer, ou partir avec sa clé USB.
      const fichiers = [];
      for (const { nom, fichier } of depot) {
        fichiers.push({ nom, fichier: new Blob([await fichier.arrayBuffer()]) });
      }
      const { dossier, ...recu } = await this.confier(fichiers);
      if (recu.genre === "feuille") return await this.relire(dossier);
      const genre = recu.genre === "rendus" ? (role ?? "rendus") : recu.genre;
      const choix = genre === "rendus" ? await this.questionner(dossier) : {};
      if (!choix) return;
      const garde = { ...recu, genre, fichiers, remplace: Boolean(choix.remplace), date: Date.now() };
      await this.trier([...this.depots, { ...garde, dossier }]);
      await this.gardee.changer("depots", (lignes) => lignes.put(garde));
    } finally {
      this.montrerLesCommandes();
    }
  }

  async questionner(dossier) {
    const noms = await this.demander("homonymes", dossier);
    if (!noms.length) return {};
    return poserUneQuestion(`La classe a déjà un rendu du même nom pour ${lister(noms)}.`, [
      { libelle: "Ce sont les mêmes élèves : mettre à jour", remplace: true },
      { libelle: "Ce sont d'autres élèves : les ajouter" },
    ]);
  }

  async retirer(date) {
    const { nom } = this.depots.find((depot) => depot.date === date);
    const question = `Retirer « ${nom} » de la classe ? Vos notes reviendront avec lui.`;
    if (!(await poserUneQuestion(question, [{ libelle: "Retirer" }]))) return;
    await this.enchainer(async () => {
      await this.trier(this.depots.filter((depot) => depot.date !== date));
      await this.gardee.changer("depots", (lignes) => lignes.delete(date));
    });
  }

  async effacer() {
    const question = "Les rendus, vos notes et vos commentaires seront effacés de ce navigateur.";
    if (!(await poserUneQuestion(question, [{ libelle: "Effacer la classe" }]))) return;
    this.arreter();
    await this.enchainer(async () => {
      await this.gardee.effacer();
      await this.trier([], {});
    });
  }

  async montrer() {
    if (!this.bureau) return;
    const { blocs, a_garder: aGarder, ...etat } = await this.demander("montrer", this.gardee.saisies);
    Object.assign(this, etat);
    this.equipes.montrer(blocs);
    this.montrerLesCommandes();
    if (blocs.length) for (const paire of Object.entries(aGarder)) await this.gardee.retenir(...paire);
  }

  montrerLesCommandes() {
    const [ouverte, restent] = [Boolean(this.bilan), this.programmes.length + this.rapports.length];
    const avecMoodle = this.depots.some(({ genre }) => genre === "moodle");
    parId("accueil").classList.toggle("entame", ouverte);
    parId("choisir").textContent = ouverte ? "Ajouter un rendu ou une feuille…" : "Choisir le zip…";
    parId("choisir").classList.toggle("principal", !ouverte);
    parId("tout-verifier").hidden = parId("a-relire").hidden = !restent || Boolean(this.passe);
    parId("abandonner").hidden = !this.passe;
    parId("sorties").hidden = !ouverte;
    parId("effacer-la-classe").hidden = !this.depots.length && !this.gardee.clesDesSaisies().length;
    for (const bouton of parId("sorties").querySelectorAll(".moodle")) bouton.hidden = !avecMoodle;
    const total = Math.max(this.passe?.total ?? 1, restent);
    const texte = this.bilan ? insecable(this.bilan) : "";
    montrerLeSuivi("avancement", texte, this.passe ? total - restent : total, total);
    parId("avancement").lastElementChild.hidden = !this.passe;
    const ligne = ({ nom, genre, date }) => {
      const homonyme = this.depots.filter((depot) => depot.nom === nom).length > 1;
      const heure = homonyme ? `, déposé le ${new Date(date).toLocaleString("fr")}` : "";
      const [element, bouton] = [creer("li", "", `${nom}${ROLES[genre]}${heure} `), creer("button", "lien")];
      Object.assign(bouton, { textContent: "Retirer", ariaLabel: `Retirer ${nom}` });
      bouton.dataset.retirer = date;
      element.append(bouton);
      return element;
    };
    const dates = this.depots.map(({ date }) => date).join();
    if (dates !== this.dates) parId("depots").replaceChildren(...this.depots.map(ligne));
    this.dates = dates;
  }

  /** Vérifie tout ce qui attend, ou seulement ces programmes. */
  async verifier(seuls) {
    if (this.passe) return this.passe.seuls?.push(...(seuls ?? []));
    const passe = (this.passe = { seuls, total: this.programmes.length + this.rapports.length });
    this.montrerLesCommandes();
    const vider = async (restent, traiter, prises) => {
      const libre = (cle) => !prises.has(cle) && (passe.seuls?.includes(cle) ?? true);
      for (let cle; this.passe === passe && (cle = restent().find(libre)); ) {
        prises.add(cle);
        const resultat = await traiter(cle);
        if (resultat) await this.retenir(cle, resultat);
      }
    };
    const examiner = (prises) => vider(() => this.programmes, (cle) => this.examiner(cle), prises);
    const lire = () => vider(() => this.rapports, (cle) => this.demander("lire_un_pdf", cle), new Set());
    try {
      const prises = new Set();
      await Promise.all([...Array.from({ length: EN_PARALLELE }, () => examiner(prises)), lire()]);
      // Ce qui a tenu à la machine a une seconde chance, sans rien d'autre pour la charger.
      await examiner(new Set());
    } finally {
      if (this.passe === passe) this.arreter();
    }
  }

  /** Son résultat, quoi qu'il arrive au programme ; rien si le professeur l'a arrêté. */
  async examiner(cle) {
    const [passe, interpreteur] = [this.passe, this.python.nouvelInterpreteur()];
    this.interpreteurs.set(cle, interpreteur);
    try {
      return await this.python.isoler(interpreteur, "examiner", await this.demander("extraire", cle));
    } catch (erreur) {
      const arreteIci = this.passe !== passe || erreur.message === PASSE;
      return arreteIci ? null : resultatDUnePanne(erreur);
    } finally {
      interpreteur.arreter();
      if (this.interpreteurs.get(cle) === interpreteur) this.interpreteurs.delete(cle);
    }
  }

  async retenir(cle, resultat) {
    await this.gardee.retenir(cle, resultat);
    await this.demander("retenir", cle, resultat);
    await this.montrer();
  }

  passer(cle) {
    this.programmes = this.programmes.filter((autre) => autre !== cle);
    this.interpreteurs.get(cle)?.arreter(PASSE);
    return this.retenir(cle, { erreur: PASSE });
  }

  arreter() {
    this.passe = null;
    for (const interpreteur of this.interpreteurs.values()) interpreteur.arreter();
    this.montrerLesCommandes();
  }

  async copier(cle) {
    await this.changer(await this.demander("copier", cle, this.gardee.saisies));
  }

  async relire(dossier) {
    const { inconnus, ...changement } = await this.demander("relire", dossier, this.gardee.saisies);
    const changees = Object.keys(changement.saisies).length;
    if (!(await this.changer(changement))) return;
    const perdues = inconnus.length ? [`Ces lignes n'ont pas de rendu ici : ${lister(inconnus)}`] : [];
    this.avertir([`La feuille est lue : ${accorder(changees, "ligne")} à jour`, ...perdues]);
  }

  /** Vrai si le professeur l'a accepté. */
  async changer({ saisies, remplaces }) {
    const question = `Cela remplacera ce que vous avez tapé pour ${lister(remplaces)}.`;
    if (remplaces.length && !(await poserUneQuestion(question, [{ libelle: "Remplacer" }]))) return false;
    for (const [cle, champs] of Object.entries(saisies)) this.gardee.saisir(cle, champs);
    await this.montrer();
    return true;
  }

  avertir(messages) {
    parId("avis").replaceChildren(...messages.map((message) => creer("li", "", phrase(message))));
  }

  async ouvrir(chemin, bouton) {
    const { titre, corps, octets } = await this.demander("document", chemin, this.gardee.saisies);
    if (octets !== undefined) return telechargerOuMontrer(chemin.split("/").slice(1).join(" - "), octets);
    this.retour = { bouton, hauteur: parId("corriger").scrollTop };
    parId("titre-du-document").textContent = titre;
    parId("corps-du-document").innerHTML = corps;
    [parId("document").hidden, parId("bureau").hidden] = [false, true];
    parId("document").querySelector("button").focus();
    parId("corriger").scrollTop = 0;
  }

  fermer() {
    [parId("document").hidden, parId("bureau").hidden] = [true, false];
    parId("corps-du-document").replaceChildren();
    parId("corriger").scrollTop = this.retour.hauteur;
    this.retour.bouton.focus({ preventScroll: true });
  }

  async exporter(nom) {
    await this.attente;
    const { octets, avertissements } = await this.demander("exporter", nom, this.gardee.saisies);
    telechargerOuMontrer(nom, octets);
    this.avertir(avertissements);
  }
}

/** Un PDF s'ouvre dans un onglet, si le navigateur sait le montrer et le permet. */
function telechargerOuMontrer(nom, base64) {
  if (/\.pdf$/i.test(nom) && navigator.pdfViewerEnabled) {
    const onglet = open(adresseDe(base64, "application/pdf"));
    if (onglet) return void (onglet.opener = null);
  }
  telecharger(nom, base64);
}
