// L'écran « Préparer le devoir ». Il sert aussi à modifier le devoir d'une classe que l'on corrige.

const BROUILLON = "bataille-brouillon:";
const brouillons = memoire("localStorage", BROUILLON);

class Preparation {
  constructor(python) {
    this.python = python;
    this.brouillon = brouillons.lire(DEVOIR.somme); // null : le devoir de la page, tel quel
    this.classe = null; // celle dont on modifie le devoir, qui n'est pas le brouillon
    this.formulaire = new FormulaireDuDevoir(() => this.retenir());
    const zone = { ecran: "preparer", bouton: "ouvrir-un-devoir", champ: "choix-du-devoir" };
    accepterLesDepots({ ...zone, megaoctetsMax: 50 }, (depot) => this.recevoir(depot));
    parId("modele-de-devoir").addEventListener("change", ({ target }) => {
      const { value } = target;
      target.value = "";
      this.partirDe(value).catch(({ message }) => alerter(message));
    });
    brancher(parId("page-des-eleves"), () => this.telechargerLaPage());
    for (const bouton of parId("pour-les-eleves").querySelectorAll("[data-exporter]")) {
      brancher(bouton, () => this.exporter(bouton.dataset.exporter));
    }
    brancher(parId("appliquer-le-devoir"), async () => this.conclure(await this.reglages()));
    brancher(parId("annuler-le-devoir"), () => this.conclure(null));
    addEventListener("storage", ({ key, newValue }) => {
      if (key === BROUILLON + DEVOIR.somme && newValue) this.suivreUnAutreOnglet();
    });
    addEventListener("beforeunload", (depart) => {
      if (this.classe && this.aRetouche) depart.preventDefault();
    });
  }

  suivreUnAutreOnglet() {
    this.brouillon = brouillons.lire(DEVOIR.somme) ?? this.brouillon;
    if (this.classe || !this.rempli || !this.brouillon) return;
    this.rempli.then(() => this.remplir(this.brouillon)).catch(({ message }) => alerter(message));
  }

  demander(question, ...valeurs) {
    return this.python.table.demander(`preparation.${question}`, { valeurs });
  }

  /** Le formulaire ne se remplit qu'à la première visite : il lui faut Python. */
  ouvrir() {
    this.rempli ??= this.champsPrepares().then((champs) => this.remplir(champs));
    return this.rempli;
  }

  async champsPrepares() {
    return this.brouillon ?? this.demander("remplir", DEVOIR.reglages);
  }

  remplir(champs) {
    this.formulaire.remplir(champs);
    this.aRetouche = false;
    return this.montrerLApercu();
  }

  retenir() {
    this.aRetouche = true;
    if (!this.classe) {
      this.brouillon = this.formulaire.lire();
      brouillons.noter(DEVOIR.somme, this.brouillon);
    }
    this.montrerLApercu().catch(({ message }) => alerter(message));
  }

  /** Promet la réponse de `relire`. Après une erreur, le dernier énoncé reste, en grisé. */
  async montrerLApercu() {
    const demande = (this.demande = this.demander("relire", this.formulaire.lire()));
    parId("apercu-du-devoir").setAttribute("aria-busy", true);
    const lu = await demande;
    if (demande !== this.demande) return lu;
    parId("apercu-du-devoir").setAttribute("aria-busy", false);
    parId("apercu-du-devoir").classList.toggle("perime", Boolean(lu.erreur));
    parId("erreur-du-devoir").textContent = lu.erreur ? phrase(lu.erreur) : insecable(lu.avis);
    this.formulaire.marquer(lu);
    if (lu.erreur) return lu;
    parId("apercu-du-devoir").innerHTML = lu.html;
    parId("total-du-bareme").textContent = lu.total === "0" ? "" : `, sur ${lu.total}`;
    return lu;
  }

  /** Promet le devoir du formulaire, emballé ; s'il est faux, montre où. */
  async reglages() {
    await this.ouvrir();
    const lu = await this.montrerLApercu();
    if (!lu.erreur) return lu.reglages;
    this.formulaire.marquer(lu)?.scrollIntoView({ block: "center" });
    throw new Error(lu.erreur);
  }

  /** Promet le même, une fois essayé le module du professeur. */
  async reglagesADistribuer() {
    const reglages = await this.reglages();
    if (this.formulaire.lire().structures === "module") {
      await this.python.isoler(this.python.nouvelInterpreteur(), "essayer_les_modules", [reglages]);
    }
    return reglages;
  }

  async recevoir(depot) {
    await this.ouvrir();
    const champs = await this.python.table.demander("preparation.ouvrir", { depot });
    const actuels = this.formulaire.lire();
    const remplace = "bareme" in champs || ("texte" in champs && actuels.texte.trim());
    await this.remplacer({ ...actuels, ...champs }, remplace);
  }

  async partirDe(modele) {
    await this.ouvrir();
    let champs;
    if (modele === "prepare") champs = await this.champsPrepares();
    else if (modele === "vierge") champs = await this.demander("remplir", "");
    else champs = await this.demander("exemple", modele);
    await this.remplacer(champs, true);
  }

  /** `efface` : ce qui est tapé peut s'y perdre. */
  async remplacer(champs, efface) {
    const aDuTravail = this.classe ? this.aRetouche : this.brouillon;
    const question = "Cela remplace ce que contient le formulaire.";
    if (efface && aDuTravail && !(await poserUneQuestion(question, [{ libelle: "Remplacer" }]))) {
      return;
    }
    this.formulaire.remplir(champs);
    this.retenir();
  }

  async telechargerLaPage() {
    const devoirEnJson = await this.demander("pour_la_page", await this.reglagesADistribuer());
    telecharger("bataille.html", copierLaPage(devoirEnJson, await this.python.annexes));
  }

  async exporter(quoi) {
    const reglages = await (quoi === "dossier" ? this.reglagesADistribuer() : this.reglages());
    const { nom, base64 } = await this.demander("exporter", reglages, quoi);
    telecharger(nom, depuisBase64(base64));
  }

  // Pour « Corriger une classe »

  /** Promet le devoir préparé, emballé. */
  async devoir() {
    if (!this.brouillon) return DEVOIR.reglages;
    const { reglages, erreur } = await this.demander("relire", this.brouillon);
    if (erreur) throw new Error(`dans « Préparer le devoir », ${erreur}`);
    return reglages;
  }

  /** Promet ce devoir, une fois modifié par le professeur ; null s'il y renonce. */
  async modifier(reglages, nomDeLaClasse) {
    await this.ouvrir();
    const enCours = this.classe;
    const champs = await this.demander("remplir", reglages);
    enCours?.tenir(null);
    const modifie = new Promise((tenir) => (this.classe = { reglages, nomDeLaClasse, tenir }));
    const reprise = enCours?.reglages === reglages && enCours.nomDeLaClasse === nomDeLaClasse;
    if (!reprise) await this.remplir(champs);
    this.montrerLesBoutons();
    location.hash = "preparer";
    return modifie;
  }

  /** Quand on change d'écran : des retouches attendent, mais pas un formulaire intact. */
  quitter() {
    if (this.classe && !this.aRetouche) this.rendreALaClasse(null);
  }

  async conclure(reglages) {
    this.rendreALaClasse(reglages);
    location.hash = "corriger";
  }

  rendreALaClasse(reglages) {
    this.classe?.tenir(reglages);
    this.classe = this.rempli = null;
    this.montrerLesBoutons();
  }

  montrerLesBoutons() {
    const { classe } = this;
    parId("pour-les-eleves").hidden = Boolean(classe);
    parId("pour-la-classe").hidden = parId("devoir-prepare").hidden = !classe;
    const nom = abreger(classe?.nomDeLaClasse ?? "");
    parId("appliquer-le-devoir").textContent = insecable(`Appliquer à « ${nom} »`);
  }
}
