// Parler à bureau.py, qui tient les classes, et garder de quoi les retrouver après un rechargement.

class Bureau {
  /** `afficher` est appelé chaque fois que change `etat`, ou ce que l'on sait de sa copie. */
  constructor(python, afficher) {
    Object.assign(this, { python, afficher });
    this.etat = null; // la dernière réponse de `montrer`
    this.frappes = new Map(); // ce qui est tapé, et que cet état n'a pas encore
    this.copie = new CopieChiffree();
    this.copieRefusee = false;
    this.attente = Promise.resolve();
    // Une autre page a pu effacer la copie pendant que celle-ci était cachée.
    addEventListener("focus", () => this.etat && this.enchainer());
  }

  get fiches() {
    return this.etat?.fiches ?? [];
  }

  /** Celle de la classe affichée. */
  get fiche() {
    return this.fiches.find(({ id }) => id === this.etat.courante);
  }

  demander(question, ...valeurs) {
    this.interpreteur ??= this.python.nouvelInterpreteur();
    return this.interpreteur.demander(`classe.${question}`, { valeurs });
  }

  /** Promet le dossier où Python trouvera ces fichiers. */
  confier(depot) {
    this.interpreteur ??= this.python.nouvelInterpreteur();
    return this.interpreteur.demander("classe.situer", { depot });
  }

  /** Promet le résultat de l'action. Elle attend la précédente et les frappes ; l'écran la suit. */
  enchainer(action) {
    const suite = this.attente.then(async () => {
      await this.transmettreLesFrappes();
      try {
        return await action?.();
      } finally {
        if (this.interpreteur) await this.rafraichir();
      }
    });
    this.attente = suite.catch(() => {}); // l'erreur est pour celui qui a demandé l'action
    return suite;
  }

  faire(question, ...valeurs) {
    return this.enchainer(() => this.demander(question, ...valeurs));
  }

  /** Comme `demander`, en posant au professeur les questions de Python. Rien s'il annule. */
  async demanderOuQuestionner(question, ...valeurs) {
    const donnees = [];
    let reponse = await this.demander(question, ...valeurs);
    while (reponse?.question) {
      const choix = reponse.reponses.map(([mot, sens]) => ({
        mot,
        libelle: insecable(majuscule(sens)),
      }));
      const pris = await poserUneQuestion(phrase(reponse.question), choix);
      if (!pris) return null;
      donnees.unshift(pris.mot);
      reponse = await this.demander(question, ...valeurs, ...donnees);
    }
    return reponse;
  }

  saisir(cible, champ, texte) {
    const enRoute = [...this.frappes.values()].some(({ transmise }) => !transmise);
    const valeurs = [this.etat.courante, cible, champ, texte];
    this.frappes.set(valeurs.slice(0, 3).join(" "), { valeurs });
    this.noter();
    this.afficher();
    if (!enRoute) this.enchainer().catch(({ message }) => alerter(message));
  }

  /** Ce que doit contenir ce champ. */
  texteDe(cible, champ) {
    const frappe = this.frappes.get([this.etat.courante, cible, champ].join(" "));
    return frappe ? frappe.valeurs.at(-1) : this.etat.champs[cible][champ];
  }

  async transmettreLesFrappes() {
    const nouvelles = [...this.frappes.values()].filter(({ transmise }) => !transmise);
    for (const frappe of nouvelles) frappe.transmise = true;
    for (const { valeurs } of nouvelles) {
      await this.demander("saisir", ...valeurs).catch(({ message }) => alerter(message));
    }
  }

  async rafraichir() {
    const [avant, etat] = [this.fiches, await this.demander("montrer")];
    const fermees = avant.filter(({ id }) => !etat.fiches.some((fiche) => fiche.id === id));
    this.copieRefusee = await this.copier(etat.fiches, fermees).then(
      () => false,
      () => true,
    );
    this.etat = etat;
    for (const [cle, { transmise }] of this.frappes) if (transmise) this.frappes.delete(cle);
    await this.noter();
    const aUneMigree = (fiches) => fiches.some(({ migree }) => migree);
    if (aUneMigree(avant) && !aUneMigree(etat.fiches)) effacerLAncienneClasse();
    this.afficher();
  }

  async copier(fiches, fermees) {
    for (const fiche of fermees) await this.copie.oublier(fiche);
    for (const fiche of fiches.filter(({ vide }) => !vide)) {
      await this.copie.completer(
        fiche,
        async (nom) => (await this.demander("partie", fiche.id, nom)).octets,
      );
    }
  }

  async noter() {
    const frappes = [...this.frappes.values()].map(({ valeurs }) => valeurs);
    const fiches = this.fiches.filter(({ vide }) => !vide);
    try {
      await this.copie.noter({ fiches, courante: this.etat.courante, frappes });
    } catch {
      this.copieRefusee = true;
    }
  }

  /** Rouvre les classes de cet onglet, et celle qu'une ancienne page a laissée. */
  async reprendre() {
    const { fiches = [], courante, frappes = [] } = (await this.copie.lire()) ?? {};
    for (const fiche of fiches) {
      montrerLeSuivi("avancement", "Reprise de la correction…");
      const rouvrir = async (depot) => this.demander("reprendre", await this.confier(depot), fiche);
      // Si la mémoire manque pour les rendus, il en reste pour les notes.
      await rouvrir(await this.copie.retrouver(fiche)).catch(() => rouvrir([]));
    }
    const estOuverte = (id) => fiches.some((fiche) => fiche.id === id);
    if (estOuverte(courante)) await this.demander("choisir", courante);
    for (const valeurs of frappes.filter(([id]) => estOuverte(id))) {
      this.frappes.set(valeurs.slice(0, 3).join(" "), { valeurs });
    }
    await this.transmettreLesFrappes();
    await this.copie.oublierLesVieilles().catch(() => {}); // sans stockage, il n'y en a pas
    const ancienne = fiches.some(({ migree }) => migree) ? null : await lireLAncienneClasse();
    if (ancienne) await this.migrer(ancienne);
  }

  async migrer({ depots, memoire, saisies }) {
    montrerLeSuivi("avancement", "Reprise de la correction…");
    const confies = [];
    for (const { genre, remplace, fichiers, date } of depots) {
      const dates = fichiers.map(({ nom, fichier }) => ({
        nom,
        fichier: new File([fichier], nom, { lastModified: date }),
      }));
      confies.push({ genre, remplace, dossier: await this.confier(dates) });
    }
    await this.demander("migrer", confies, memoire, saisies);
  }
}
