// L'écran « Corriger une classe » : ses boutons, et ce que chacun demande au bureau.

const AIDE_DE_LA_LISTE =
  "Un élève par ligne, dans l'ordre où vous voulez les notes. Prénom ou nom d'abord, peu importe.";

class Correction {
  constructor(python, preparation) {
    const bureau = (this.bureau = new Bureau(python, () => this.montrer()));
    this.eleves = new Eleves(bureau);
    this.enregistrement = new Enregistrement(bureau);
    this.verification = new Verification(python, bureau);
    this.lecture = new Lecture(bureau);
    this.devoir = new DevoirDeLaClasse(bureau, preparation);
    const zone = { ecran: "corriger", bouton: "choisir", champ: "choix-de-la-classe" };
    accepterLesDepots({ ...zone, megaoctetsMax: 500 }, (depot) => this.recevoir(depot));
    parId("choix-du-modele").addEventListener("change", ({ target }) => {
      const depot = [...target.files].map((fichier) => ({ nom: fichier.name, fichier }));
      target.value = "";
      const fournir = async () => bureau.demander("fournir", await bureau.confier(depot));
      if (depot.length) bureau.enchainer(fournir).catch(({ message }) => alerter(message));
    });
    const actions = this.actions();
    parId("corriger").addEventListener("click", async ({ target, detail }) => {
      const action = actions[target.dataset.action];
      // Le second clic d'un double clic tomberait sur le bouton qui a pris la place du premier.
      if (!action || detail > 1) return;
      alerter("");
      await patienter(target, action(target.dataset, target)).catch(({ message }) =>
        alerter(message),
      );
    });
    bureau.enchainer(() => bureau.reprendre()).catch(({ message }) => alerter(message));
  }

  /** Par `data-action`. Chacune reçoit les autres données de son bouton, puis ce bouton. */
  actions() {
    const { bureau, enregistrement, verification, lecture, devoir } = this;
    return {
      creer: () => bureau.faire("creer"),
      choisir: ({ id }) => bureau.faire("choisir", id),
      fermer: () => this.fermerLaClasse(),
      enregistrer: () => enregistrement.choisirLeFichier(),
      telecharger: () => enregistrement.telecharger(),
      inscrire: async () => this.inscrire(await bureau.faire("liste")),
      modifier: () => devoir.modifier(),
      reporter: ({ critere }) => devoir.reporter(critere),
      accepter: ({ cible = "classe", champ = "" }, bouton) => this.accepter(cible, champ, bouton),
      fournir: () => parId("choix-du-modele").click(),
      retirer: ({ adresse }) => bureau.faire("retirer_le_fourni", adresse),
      verifier: () => verification.lancer(),
      arreter: () => verification.arreter(),
      sauter: ({ cle }) => verification.sauter(cle),
      refaire: ({ cle }) => verification.refaire(cle),
      donner: ({ rendu, rapport, eleves = "", autre }) =>
        bureau.faire("attribuer", Number(rendu), rapport, {
          eleves: eleves.split(" ").filter(Boolean).map(Number),
          autre,
        }),
      attribuer: ({ rendu, rapport = "" }) => this.attribuer(Number(rendu), rapport),
      renommer: ({ eleve }) => this.renommer(Number(eleve)),
      confirmer: ({ cible }) => bureau.faire("confirmer", cible),
      ouvrir: ({ chemin }, bouton) => lecture.ouvrir(chemin, bouton),
      revenir: () => lecture.revenir(),
      imprimer: () => print(),
      copier: ({ noms }) => this.copier(noms === "oui"),
      exporter: ({ nom }) =>
        bureau.faire("exporter", nom).then(({ octets }) => telecharger(nom, octets)),
    };
  }

  async recevoir(depot) {
    const { bureau } = this;
    this.lecture.revenir();
    montrerLeSuivi("avancement", "Ouverture du dépôt…");
    const recu = await bureau.enchainer(async () => {
      await this.devoir.transmettre();
      return bureau.demanderOuQuestionner("recevoir", await bureau.confier(depot));
    });
    parId("corriger").scrollTop = 0; // c'est là que s'affiche ce qui est arrivé
    if (recu?.noms) await this.inscrire(recu.noms);
  }

  /** Le professeur relit ces noms, ou colle les siens. S'ils sont refusés, il les retrouve. */
  async inscrire(noms, refus = "") {
    const aide = refus ? phrase(refus) : AIDE_DE_LA_LISTE;
    const texte = await demanderUnTexte({ titre: "La liste des élèves", texte: noms, aide });
    if (texte === null) return;
    const donner = async () => {
      await this.devoir.transmettre();
      return this.bureau.demanderOuQuestionner("inscrire", texte);
    };
    await this.bureau.enchainer(donner).catch(({ message }) => this.inscrire(texte, message));
  }

  async attribuer(rendu, rapport) {
    const choix = await demanderDesEleves(
      await this.bureau.faire("proposer", rendu, rapport),
      Boolean(rapport),
    );
    const donner = () => this.bureau.demanderOuQuestionner("attribuer", rendu, rapport, choix);
    if (choix) await this.bureau.enchainer(donner);
  }

  /** Le bouton va disparaître : le curseur passe à son champ, ou au bouton voisin. */
  async accepter(cible, champ, bouton) {
    const suivant = bouton.closest(".critere")?.querySelector("input") ?? parId("choisir");
    await this.bureau.faire("accepter", cible, champ);
    if ([bouton, document.body].includes(document.activeElement)) suivant.focus();
  }

  async renommer(eleve) {
    const nom = await demanderUnTexte({
      titre: "Le nom de l'élève",
      texte: await this.bureau.faire("nom_de", eleve),
    });
    if (nom !== null) await this.bureau.faire("renommer", eleve, nom);
  }

  async fermerLaClasse() {
    await this.bureau.enchainer(() => this.enregistrement.toutEcrire());
    const { nom, a_jour: aJour } = this.bureau.fiche;
    const question = `« ${nom} » n'est pas enregistrée : ce que vous y avez changé sera perdu.`;
    if (aJour || (await poserUneQuestion(question, [{ libelle: "Fermer sans enregistrer" }]))) {
      await this.bureau.faire("fermer");
    }
  }

  async copier(avecLesNoms) {
    const texte = await this.bureau.faire("copier", avecLesNoms);
    try {
      await navigator.clipboard.writeText(texte);
      parId("notes-copiees").textContent =
        `${accorder(texte.split("\n").length - 1, "ligne")} à coller.`;
    } catch {
      await demanderUnTexte({
        titre: "Les notes",
        texte,
        aide: "Ce navigateur ne les a pas copiées : copiez-les d'ici.",
      });
    }
  }

  montrer() {
    const { etat, fiche, fiches } = this.bureau;
    const commencee = etat.blocs.length > 0;
    parId("accueil").classList.toggle("entame", commencee);
    parId("choisir").textContent = commencee
      ? "Ajouter des rendus ou une feuille…"
      : "Choisir un fichier…";
    parId("choisir").classList.toggle("principal", !commencee);
    parId("reglages-de-la-classe").hidden = parId("sorties").hidden = !commencee;
    parId("pour-moodle").hidden = !etat.moodle;
    parId("a-relire").hidden = !etat.a_relire || Boolean(this.verification.tournee);
    parId("classes").hidden = fiches.length === 1 && fiche.vide;
    parId("creer-une-classe").hidden = fiche.vide;
    parId("notes-copiees").textContent = "";
    remplirLaListe(
      "classes-ouvertes",
      fiches.map(({ id, nom, a_jour: aJour }) => [id, nom, aJour, id === fiche.id]),
      ongletDeClasse,
    );
    remplirLaListe("fournis", etat.fournis, ligneDuCodeFourni);
    for (const id of ["avis", "avis-avant-d-imprimer"]) {
      remplirLaListe(id, etat.avis, (avis) => creer("li", "", phrase(avis)));
    }
    this.devoir.montrer();
    this.eleves.montrer();
    this.lecture.montrer();
    this.enregistrement.montrer();
    this.verification.montrer();
  }
}

/** Seulement si ses `donnees` ont changé : un clic se perdrait sur un bouton refait entre-temps. */
function remplirLaListe(id, donnees, fabriquer) {
  const [liste, texte] = [parId(id), JSON.stringify(donnees)];
  if (liste.dataset.contenu !== texte) liste.replaceChildren(...donnees.map(fabriquer));
  liste.dataset.contenu = texte;
}

function ongletDeClasse([id, nom, aJour, affichee]) {
  const bouton = creer("button", "discret", aJour || affichee ? nom : `${nom} (pas enregistrée)`);
  Object.assign(bouton.dataset, { action: "choisir", id });
  bouton.setAttribute("aria-current", affichee);
  return bouton;
}

function ligneDuCodeFourni(adresse) {
  const [ligne, bouton] = [
    creer("li", "", insecable(`Code fourni : ${adresse} `)),
    creer("button", "lien", "Retirer"),
  ];
  Object.assign(bouton.dataset, { action: "retirer", adresse });
  bouton.setAttribute("aria-label", `Retirer ${adresse}`);
  ligne.append(bouton);
  return ligne;
}
