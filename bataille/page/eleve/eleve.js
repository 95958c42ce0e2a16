// L'écran de l'élève : l'éditeur, et à côté le sujet, la console, le verdict, le rapport, le rendu.

const RAPPORT = "rapport.md";
const PAUSE = 400; // millisecondes sans frappe, avant de refaire ses pages

class Eleve {
  constructor(python) {
    this.python = python;
    const editeur = (this.editeur = new Editeur());
    this.verdict = new Verdict(python, editeur);
    this.console = new Console(python);
    this.rapport = new Rapport(python, (texte) => {
      editeur.ouvrir(editeur.trouver(RAPPORT));
      editeur.inserer(texte);
    });
    const zone = { ecran: "verifier", bouton: "ouvrir", champ: "choix-du-programme" };
    // Un dépôt attend que le précédent soit rangé.
    let depots = Promise.resolve();
    accepterLesDepots({ ...zone, megaoctetsMax: 50 }, (depot) => {
      const recevoir = () => this.recevoir(depot);
      return (depots = depots.then(recevoir, recevoir));
    });
    const actions = {
      commencer: () => this.commencer(),
      executer: () => this.executer(),
      lancer: () => {
        if (this.verdict.interpreteur) this.verdict.interpreteur.arreter("la vérification est arrêtée");
        else this.verifier();
      },
      arbitrer: () => this.verifier({ duTexte: true }),
      telecharger: () => this.telecharger(null),
    };
    for (const [id, action] of Object.entries(actions)) this.brancher(parId(id), action);
    for (const bouton of parId("volets").children) {
      this.brancher(bouton, () => this.choisir(bouton.dataset.volet));
    }
    parId("verifier").addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (key !== "Enter" || !(ctrlKey || metaKey)) return;
      this.verifier({ duTexte: target.id === "texte-colle" });
    });
    parId("jeu-du-sujet").value = preferences.lire("jeu-du-sujet") ?? "32";
    parId("jeu-du-sujet").addEventListener("change", ({ target }) => {
      preferences.noter("jeu-du-sujet", target.value);
      this.montrerLeSujet();
    });
    editeur.addEventListener("ouverture", () => this.suivreLEditeur());
    editeur.addEventListener("modification", () => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.montrerLeRapport(), PAUSE);
    });
    editeur.addEventListener("oubli", () => {
      this.rapport.montrer([], parId("apercu-du-rapport"));
      this.verdict.effacer();
      this.console.effacer();
    });
    this.cacherLInutile();
    this.montrer(editeur.vide ? "sujet" : "verdict");
    this.suivreLEditeur();
    this.montrerLeSujet();
  }

  get releve() {
    return this.verdict.releve;
  }

  /** Ce que le professeur a déjà décidé, ou qu'il ne demande pas. */
  cacherLInutile() {
    parId("jeu-du-sujet").hidden = DEVOIR.pourLesEleves;
    parId("choix-des-cachees").hidden = DEVOIR.cacheesImposees;
    for (const element of document.querySelectorAll("[data-volet=rapport], #joindre-le-rapport")) {
      element.hidden = !DEVOIR.avecRapport;
    }
    if (!DEVOIR.avecSquelette) parId("commencer").textContent = "Commencer le projet";
  }

  brancher(bouton, action) {
    bouton.addEventListener("click", () => {
      alerter("");
      patienter(bouton, action()).catch(({ message }) => alerter(message));
    });
    return bouton;
  }

  demander(question, ...valeurs) {
    return this.python.table.demander(question, { valeurs });
  }

  montrer(volet) {
    this.volet = volet;
    for (const bouton of parId("volets").children) {
      bouton.setAttribute("aria-pressed", bouton.dataset.volet === volet);
      parId(`volet-${bouton.dataset.volet}`).hidden = bouton.dataset.volet !== volet;
    }
    this.montrerLeRapport();
  }

  montrerLeRapport() {
    if (this.volet !== "rapport") return;
    this.rapport.montrer(this.editeur.fichiers, parId("apercu-du-rapport"));
  }

  async choisir(volet) {
    if (volet !== "rapport") return this.montrer(volet);
    const modele = this.editeur.trouver(RAPPORT) ? [] : await this.squelette();
    if (this.editeur.trouver(RAPPORT)) this.editeur.ouvrir(this.editeur.trouver(RAPPORT));
    else this.editeur.creer(modele.find(({ nom }) => nom === RAPPORT));
    this.montrer(volet);
  }

  suivreLEditeur() {
    const { ouvert, fichiers } = this.editeur;
    if (ouvert.nom === RAPPORT && this.dernierOuvert !== RAPPORT) this.montrer("rapport");
    if (this.volet === "rapport" && !this.editeur.trouver(RAPPORT)) this.montrer("sujet");
    this.dernierOuvert = ouvert.nom;
    const bouton = ({ nom }) => this.brancher(creer("button", "", nom), () => this.telecharger(nom));
    parId("telechargements").replaceChildren(...fichiers.map(bouton));
  }

  async montrerLeSujet() {
    // Si Python ne démarre pas, la page le dit déjà.
    const enonce = this.demander("enonce", parId("jeu-du-sujet").value, DEVOIR.reglages);
    parId("enonce").innerHTML = await enonce.catch(() => "");
  }

  squelette() {
    return this.demander("squelette", parId("jeu-du-sujet").value, DEVOIR.reglages);
  }

  async commencer() {
    const fichiers = await this.squelette();
    const question = "Le sujet remplacera vos fichiers. Ils resteront dans « Versions… ».";
    const choix = [{ libelle: parId("commencer").textContent }];
    if (!this.editeur.vide && !(await poserUneQuestion(question, choix))) return;
    this.editeur.remplacer({ fichiers });
    this.editeur.ouvrir(this.editeur.fichiers[0]);
    this.verdict.effacer();
  }

  async recevoir(depot) {
    const recus = await patienter(parId("ouvrir"), this.python.table.demander("ouvrir", { depot }));
    let anciens, choisi;
    do {
      anciens = JSON.stringify(this.editeur.fichiers);
      const { question, choix } = await this.demander("proposer", JSON.parse(anciens), recus);
      choisi = question ? await poserUneQuestion(question, choix) : choix[0];
      if (!choisi) return;
    } while (anciens !== JSON.stringify(this.editeur.fichiers)); // retouchés entre-temps
    const { fichiers, colle, verifier } = choisi;
    this.editeur.remplacer(fichiers ? { fichiers } : { colle });
    if (!fichiers) parId("collage").open = true;
    if (verifier || !fichiers) this.verifier({ duTexte: !fichiers });
  }

  verifier(quoi) {
    this.montrer("verdict");
    this.verdict.verifier(quoi);
    parId("suivi").scrollIntoView({ block: "nearest" });
  }

  executer() {
    if (this.console.interpreteur) return this.console.arreter("le programme est arrêté");
    this.montrer("console");
    this.console.lancer(structuredClone(this.editeur.fichiers), this.editeur.ouvert.nom);
    parId("affichage").scrollIntoView({ block: "nearest" });
  }

  /** Le fichier de ce nom ; sans nom, le zip de tous. */
  async telecharger(nom) {
    const base64 = await this.demander("exporter", this.editeur.fichiers, nom);
    telecharger(nom?.split("/").pop() ?? "projet.zip", depuisBase64(base64));
  }
}
