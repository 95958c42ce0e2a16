// L'écran de l'élève : l'éditeur, et à côté le sujet, la console, le verdict, le rapport, le rendu.

const PAUSE = 400; // millisecondes sans frappe, avant de refaire le volet affiché

class Eleve {
  constructor(python) {
    this.python = python;
    this.editeur = new Editeur();
    this.groupe = new Groupe();
    this.versions = new ChoixDeVersion(this.editeur, this.groupe);
    this.travail = new Travail(python, this.editeur, this.groupe);
    this.reception = new Reception(this.travail);
    this.verdict = new Verdict(python, this.editeur);
    this.console = new Console(python);
    this.lecon = new Lecon(python, parId("volet-lecon"));
    this.rapport = new Rapport(python, {
      inserer: (texte) => this.insererDansLeRapport(texte),
      nomDuPdf: () => `rapport ${this.groupe.fiche?.eleve ?? ""}`.trim(),
    });
    this.rendu = new Rendu(this.travail, this.verdict, {
      verifier: () => void this.verdict.verifier({ enRetrait: true }),
      verdict: () => this.relireLeVerdict(),
      groupe: () => this.groupe.ouvrir(),
      rapport: () => this.choisir("rapport"),
      ouvrir: () => parId("choix-du-programme").click(),
    });
    this.brancherLesCommandes();
    this.suivreLeTravail();
    this.cacherLInutile();
    expliquerLaPageVide();
    this.montrer(this.editeur.vide ? "sujet" : "verdict");
    this.suivreLEditeur();
    this.accueillir();
    this.montrerLeSujet();
  }

  get releve() {
    return this.verdict.releve;
  }

  brancherLesCommandes() {
    const actions = {
      commencer: () => this.commencer(),
      executer: () => this.executer(),
      lancer: () => {
        if (this.verdict.interpreteur) this.verdict.interpreteur.arreter("la vérification est arrêtée");
        else this.verifier();
      },
      arbitrer: () => this.verifier({ duTexte: true }),
    };
    for (const [id, action] of Object.entries(actions)) brancher(parId(id), action);
    for (const bouton of parId("volets").children) {
      brancher(bouton, () => this.choisir(bouton.dataset.volet));
    }
    parId("verifier").addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (key !== "Enter" || !(ctrlKey || metaKey)) return;
      this.verifier({ duTexte: target.id === "texte-colle" });
    });
    // Avant l'éditeur, qui effacerait sa sélection.
    addEventListener("paste", (collage) => this.coller(collage), { capture: true });
    parId("jeu-du-sujet").value = preferences.lire("jeu-du-sujet") ?? "32";
    parId("jeu-du-sujet").addEventListener("change", ({ target }) => {
      preferences.noter("jeu-du-sujet", target.value);
      this.montrerLeSujet();
    });
  }

  suivreLeTravail() {
    const { editeur, groupe, travail, reception } = this;
    editeur.addEventListener("ouverture", () => this.suivreLEditeur());
    editeur.addEventListener("modification", () => {
      this.accueillir();
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.refaireLeVolet(), PAUSE);
    });
    let renommages = Promise.resolve(); // le second cherche le nom qu'a écrit le premier
    editeur.addEventListener("renommage", ({ detail: noms }) => {
      renommages = renommages
        .then(() => travail.renommerDansLeRapport(...noms))
        .catch(({ message }) => alerter(message));
    });
    editeur.addEventListener("oubli", () => {
      this.rapport.montrer([], parId("apercu-du-rapport"));
      const parties = [this.verdict, this.console, this.versions, this.rendu, groupe];
      for (const partie of parties) partie.effacer();
      this.accueillir();
      this.refaireLeVolet();
    });
    reception.addEventListener("changement", () => this.refaireLeVolet());
    reception.addEventListener("programme", () => this.verifier());
    reception.addEventListener("affichage", () => {
      parId("collage").open = true;
      this.verifier({ duTexte: true });
    });
  }

  /** Ce que le professeur a déjà décidé, ou qu'il ne demande pas. */
  cacherLInutile() {
    parId("jeu-du-sujet").hidden = DEVOIR.pourLesEleves;
    parId("choix-des-cachees").hidden = DEVOIR.cacheesImposees;
    document.querySelector("[data-volet=rapport]").hidden = !DEVOIR.avecRapport;
    for (const menu of this.groupe.auteurs) {
      menu.parentNode.hidden = DEVOIR.etapesFournies.includes(Number(menu.name));
    }
    if (!DEVOIR.avecSquelette) parId("commencer").textContent = "Commencer le projet";
  }

  accueillir() {
    parId("page-vide").hidden = !this.editeur.vide || Boolean(this.editeur.versions.derniere);
    if (this.editeur.trouver(RAPPORT)) this.groupe.demanderUneFois();
  }

  montrer(volet) {
    this.volet = volet;
    for (const bouton of parId("volets").children) {
      bouton.setAttribute("aria-pressed", bouton.dataset.volet === volet);
      parId(`volet-${bouton.dataset.volet}`).hidden = bouton.dataset.volet !== volet;
    }
    if (volet === "lecon") this.lecon.montrer(parId("jeu-du-sujet").value);
    this.refaireLeVolet({ verifier: true });
  }

  refaireLeVolet({ verifier = false } = {}) {
    if (this.volet === "rendre") this.rendu.controler({ verifier: verifier && !this.editeur.vide });
    if (this.volet === "rapport") {
      this.rapport.montrer(this.editeur.fichiersComplets(), parId("apercu-du-rapport"));
    }
  }

  async choisir(volet) {
    const { editeur } = this;
    if (volet === "rendre" && !editeur.vide) this.groupe.demanderUneFois();
    if (volet !== "rapport") return this.montrer(volet);
    if (!editeur.trouver(RAPPORT)) {
      const modele = (await this.travail.demander("depart")).find(aCeNom(RAPPORT));
      if (!editeur.trouver(RAPPORT)) editeur.placer(modele, `Ajout de ${RAPPORT}`);
    }
    editeur.ouvrir(editeur.trouver(RAPPORT));
    this.montrer(volet);
  }

  suivreLEditeur() {
    const { ouvert } = this.editeur;
    if (ouvert.nom === RAPPORT && this.dernierOuvert !== RAPPORT) this.montrer("rapport");
    if (this.volet === "rapport" && !this.editeur.trouver(RAPPORT)) this.montrer("sujet");
    this.dernierOuvert = ouvert.nom;
  }

  async montrerLeSujet() {
    const valeurs = [parId("jeu-du-sujet").value, DEVOIR.reglages];
    const enonce = this.python.table.demander("enonce", { valeurs });
    parId("enonce").innerHTML = await enonce.catch(() => ""); // la page dit déjà que Python manque
  }

  async commencer() {
    const fichiers = await this.travail.demander("depart");
    const question = "Le sujet remplacera vos fichiers. Ils resteront dans « Versions… ».";
    const libelle = parId("commencer").textContent;
    if (!this.editeur.vide && !(await poserUneQuestion(question, [{ libelle }]))) return;
    this.editeur.remplacer({ fichiers }, libelle, { aConserver: true });
    this.editeur.ouvrir(this.editeur.fichiers[0]);
    this.verdict.effacer();
    this.groupe.demanderUneFois();
  }

  insererDansLeRapport(texte) {
    this.editeur.ouvrir(this.editeur.trouver(RAPPORT));
    this.editeur.inserer(texte);
  }

  /** Une capture d'écran devient un fichier du projet, et entre dans le rapport s'il est à l'écran. */
  async coller(collage) {
    const image = !parId("verifier").hidden && imageCollee(collage);
    if (!image) return;
    collage.preventDefault();
    collage.stopPropagation();
    const { editeur } = this;
    const octets = await lireEnBase64(image).catch(({ message }) => alerter(message));
    if (!octets) return;
    const nom = nomLibre("capture", extensionDe(image.name), editeur.fichiers);
    editeur.placer({ nom, octets, date: Date.now() }, `Ajout de ${nom}`);
    const dansLeRapport = editeur.ouvert.nom === RAPPORT || this.volet === "rapport";
    if (dansLeRapport) this.insererDansLeRapport(`\n\n![](${nom})\n\n`);
    else editeur.ouvrir(editeur.trouver(nom));
  }

  verifier(quoi) {
    this.montrer("verdict");
    this.verdict.verifier(quoi);
    parId("suivi").scrollIntoView({ block: "nearest" });
  }

  /** Après un rechargement, ou celui d'un autre programme, il faut le refaire. */
  relireLeVerdict() {
    if (this.verdict.estCeluiDuProjet) this.montrer("verdict");
    else this.verifier();
  }

  async executer() {
    if (this.console.interpreteur) return this.console.arreter("le programme est arrêté");
    this.montrer("console");
    this.console.lancer(await this.editeur.fichiersComplets(), this.editeur.ouvert.nom);
    parId("affichage").scrollIntoView({ block: "nearest" });
  }
}
