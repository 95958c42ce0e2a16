// Vérifier les programmes d'une classe, chacun dans son interpréteur, et lire ses rapports.

const EN_PARALLELE = Math.min(navigator.hardwareConcurrency ?? 1, 3);

class Verification {
  constructor(python, bureau) {
    Object.assign(this, { python, bureau });
    this.tournee = null; // celle qui est en cours
  }

  get restent() {
    const { programmes, rapports } = this.bureau.etat;
    return programmes.length + rapports.length;
  }

  /** Vérifie tout ce qui attend, ou seulement ces programmes. */
  async lancer(seuls) {
    if (this.tournee) return void this.tournee.seuls?.push(...(seuls ?? []));
    const { bureau } = this;
    const tournee = {
      classe: bureau.etat.courante,
      seuls,
      total: this.restent,
      interpreteurs: new Map(),
    };
    this.tournee = tournee;
    bureau.afficher();
    const examiner = (prises) =>
      this.vider(tournee, "programmes", prises, (cle) => this.examiner(tournee, cle));
    const lire = () =>
      this.vider(tournee, "rapports", new Set(), (cle) => bureau.demander("lire_un_pdf", cle));
    try {
      const prises = new Set();
      await Promise.all([...Array.from({ length: EN_PARALLELE }, () => examiner(prises)), lire()]);
      // Ce qui a tenu à la machine a une seconde chance, sans rien d'autre pour la charger.
      await examiner(new Set());
    } finally {
      if (this.tournee === tournee) this.arreter();
    }
  }

  /** Traite une à une les clés de cette liste de l'état, sauf celles qui sont déjà `prises`. */
  async vider(tournee, liste, prises, traiter) {
    const estLibre = (cle) => !prises.has(cle) && (tournee.seuls?.includes(cle) ?? true);
    while (this.tournee === tournee) {
      const cle = this.bureau.etat[liste].find(estLibre);
      if (!cle) return;
      prises.add(cle);
      const resultat = await traiter(cle);
      if (resultat) await this.bureau.faire("retenir", tournee.classe, cle, resultat);
    }
  }

  /** Promet son résultat, quoi qu'il arrive au programme ; rien si le professeur l'a arrêté. */
  async examiner({ interpreteurs }, cle) {
    const interpreteur = this.python.nouvelInterpreteur();
    interpreteurs.set(cle, interpreteur);
    try {
      const programme = await this.bureau.demander("extraire", cle);
      return programme && (await this.python.isoler(interpreteur, "examiner", programme));
    } catch (erreur) {
      return interpreteurs.has(cle) ? resultatDUnePanne(erreur) : null;
    } finally {
      interpreteur.arreter();
      interpreteurs.delete(cle);
    }
  }

  async refaire(cle) {
    await this.bureau.faire("retenir", this.bureau.etat.courante, cle, null);
    await this.lancer([cle]);
  }

  async sauter(cle) {
    await this.bureau.faire("sauter", cle);
    this.interrompre(cle);
  }

  interrompre(cle) {
    this.tournee?.interpreteurs.get(cle)?.arreter();
    this.tournee?.interpreteurs.delete(cle);
  }

  arreter() {
    for (const cle of this.tournee?.interpreteurs.keys() ?? []) this.interrompre(cle);
    this.tournee = null;
    this.bureau.afficher();
  }

  montrer() {
    const { courante, bilan } = this.bureau.etat;
    if (this.tournee && this.tournee.classe !== courante) return this.arreter();
    parId("tout-verifier").hidden = !this.restent || Boolean(this.tournee);
    parId("abandonner").hidden = !this.tournee;
    const total = Math.max(this.tournee?.total ?? 1, this.restent);
    montrerLeSuivi("avancement", insecable(bilan), total - this.restent, total);
    parId("avancement").lastElementChild.hidden = !this.tournee;
  }
}
